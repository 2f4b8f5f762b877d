//! Runs cases on one submission's program, and sets what it did beside what the reference did.

use anyhow::Result;

use super::checker;
use super::reference::Reference;
use crate::assignment::{Assignment, Case, Input, Reading};
use crate::compare::Trial;
use crate::lang::{Inspection, Language};
use crate::run::{Program, Request, TimeBudget, Timed, Way};

pub struct Player<'p, 'a> {
    pub assignment: &'a Assignment,
    pub reference: &'p Reference<'a>,
    pub language: &'p dyn Language,
    pub inspection: &'p Inspection,
    pub program: Program<'a>,
    pub budget: TimeBudget,
}

/// One way to understand a program.
#[derive(Clone)]
pub struct View<'a> {
    pub reading: &'a Reading,
    /// Its numbers for the assignment's constants, as "name=number name=number".
    pub constants: String,
    pub way: Way,
    /// Whether it was written where `fflush(stdin)` drops the typed line.
    pub flush_drops_line: bool,
}

/// Which versions of the functions that a case does not test are used.
#[derive(Clone, Copy, PartialEq)]
pub enum Helpers<'h> {
    Own,
    /// For these functions.
    StandIns(&'h [String]),
}

impl<'p, 'a> Player<'p, 'a> {
    pub fn new(
        reference: &'p Reference<'a>,
        language: &'p dyn Language,
        inspection: &'p Inspection,
        program: Program<'a>,
    ) -> Player<'p, 'a> {
        let assignment = reference.assignment;
        let budget = TimeBudget::new(assignment.rubric.limits.cpu(), &program.runnable, reference.slowest);
        Player { assignment, reference, language, inspection, program, budget }
    }

    /// For another build of the same program.
    pub fn with(&self, program: Program<'a>) -> Player<'p, 'a> {
        Player::new(self.reference, self.language, self.inspection, program)
    }

    /// One trial for each case, in their order.
    pub fn trials(&mut self, cases: &[&'a Case], view: &View, helpers: Helpers) -> Result<Vec<Trial<'a>>> {
        let rubric = &self.assignment.rubric;
        let scored = cases.iter().filter(|case| !case.is_advice(rubric));
        let requests: Vec<Request> = scored.map(|case| self.request(case, view, helpers)).collect();
        let mut scored_runs = self.budget.run_all(&mut self.program, &requests)?.into_iter();
        let mut trials = Vec::new();
        for case in cases {
            // A case that cannot cost a mark is not worth a long wait.
            let run = match (!case.is_advice(rubric)).then(|| scored_runs.next()) {
                Some(Some(run)) => run,
                _ => {
                    let request = self.request(case, view, helpers);
                    self.budget.run_briefly(&mut self.program, &request)?
                }
            };
            trials.push(self.trial(case, view, run)?);
        }
        Ok(trials)
    }

    pub fn trial(&mut self, case: &'a Case, view: &View, run: Timed) -> Result<Trial<'a>> {
        let expected = self.reference.run(case, view.reading, None)?;
        let example = self.reference.example(case, view.reading);
        let (actual, time_allowed) = (run.conversation, run.allowed);
        let mut trial = Trial { case, actual, time_allowed, expected, example, checker: None };
        trial.checker = checker::verdict(self.reference, &mut self.program, &trial)?;
        Ok(trial)
    }

    pub fn request(&self, case: &Case, view: &View, helpers: Helpers) -> Request {
        let mut request = Request::for_case(self.assignment, case, view.reading);
        if view.way != Way::default() && !case.setup.rolls.sides.is_empty() {
            request.fixed = view.way.numbers(&case.setup.rolls);
        }
        request.flush_drops_line = view.flush_drops_line && matches!(request.input, Input::Typed(_));
        let is_replaced = |name: &&String| {
            self.assignment.rubric.functions.given.contains(name)
                || matches!(helpers, Helpers::StandIns(names) if names.contains(name))
                    && !case.setup.tests.contains(name)
        };
        request.stand_ins = self.assignment.functions.iter().filter(is_replaced).cloned().collect();
        if helpers != Helpers::Own || case.is_call() {
            request.set_values(&view.constants, view.reading);
        }
        request
    }
}
