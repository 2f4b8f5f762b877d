//! Plays all the cases against one program, and gives it the benefit of every doubt that the rubric allows:
//! its own constants, right helpers in place of wrong ones, and the reading that suits it best.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::{Grader, constants, reference};
use crate::assignment::{Case, Input, Reading};
use crate::compare::{self, Fault, Finding, Trial, Verdict};
use crate::digest::Digest;
use crate::lang::c::build::{Invocation, Runnable};
use crate::lang::c::inspect::{Fit, Outline};
use crate::model::marks::Outcome;
use crate::model::points::Points;
use crate::run::{Conversation, Ending, Program, Request, Voice};
use crate::score::Tally;

const MOST_PROPOSALS: usize = 40;

pub struct Played<'a> {
    pub reading: &'a Reading,
    pub verdicts: Vec<Verdict<'a>>,
    /// Why a person should look.
    pub doubts: Vec<String>,
    pub constants: String,
    earned: Points,
    /// How many criteria lost points, bonuses among them.
    losing: usize,
}

/// Why a required function cannot be tested by itself.
#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    Missing,
    Empty,
    Changed,
}

pub struct Trials<'g, 'a> {
    grader: &'g Grader<'a>,
    program: &'g mut Program<'a>,
    outline: Option<&'g Outline<'g>>,
    obstacles: Vec<(&'a str, Obstacle)>,
}

impl<'g, 'a> Trials<'g, 'a> {
    /// `outline` is needed only where the rubric has required functions.
    pub fn new(
        grader: &'g Grader<'a>,
        program: &'g mut Program<'a>,
        outline: Option<&'g Outline<'g>>,
    ) -> Trials<'g, 'a> {
        let prototypes = &grader.assignment.prototypes;
        let obstacle = |wanted| match outline.and_then(|outline| outline.definition(wanted, prototypes)) {
            None => Some(Obstacle::Missing),
            Some(definition) if definition.is_empty => Some(Obstacle::Empty),
            Some(definition) => matches!(definition.fit, Fit::Changed).then_some(Obstacle::Changed),
        };
        let obstacles = prototypes.iter().filter_map(|it| Some((it.name.as_str(), obstacle(it)?))).collect();
        Trials { grader, program, outline, obstacles }
    }

    pub fn best(mut self) -> Result<Played<'a>> {
        let readings = &self.grader.assignment.rubric.readings;
        let mut best = self.with_best_constants(&readings[0])?;
        for reading in &readings[1..] {
            if best.losing > 0 {
                let played = self.play(reading, &best.constants)?;
                best = if played.earned > best.earned { played } else { best };
            }
        }
        Ok(best)
    }

    fn with_best_constants(&mut self, reading: &'a Reading) -> Result<Played<'a>> {
        let (mut best, mut tried): (Option<Played>, Vec<String>) = (None, vec![]);
        let entries = &self.grader.assignment.rubric.functions.constants;
        for (entry, outline) in entries.iter().zip(self.outline.iter().copied().cycle()).collect::<Vec<_>>() {
            for proposal in constants::proposals(self.program, entry, outline)? {
                if tried.len() < MOST_PROPOSALS && !tried.contains(&proposal) {
                    let played = self.play(reading, &proposal)?;
                    tried.push(proposal);
                    // Wrong numbers would have broken more than one function.
                    let is_settled = played.losing <= 1;
                    let leader = best.take().filter(|best| best.earned >= played.earned).unwrap_or(played);
                    if is_settled {
                        return Ok(leader);
                    }
                    best = Some(leader);
                }
            }
        }
        best.map_or_else(|| self.play(reading, ""), Ok)
    }

    fn play(&mut self, reading: &'a Reading, constants: &str) -> Result<Played<'a>> {
        let (grader, assignment) = (self.grader, self.grader.assignment);
        let expected =
            |case: &Case, draws: Option<&[i32]>| grader.reference.run(&grader.builder, case, reading, draws);
        let (blocked, open): (Vec<&Case>, Vec<&Case>) =
            assignment.cases.iter().partition(|case| self.obstacle(case).is_some());
        let mut trials = open
            .iter()
            .map(|case| self.trial(case, reading, constants, false))
            .collect::<Result<Vec<_>>>()?;
        let mut verdicts = compare::judge(&assignment.rubric, &trials, &expected)?;

        let mut doubts = Vec::new();
        let may_blame_helpers = |verdict: &Verdict| {
            verdict.has_failed() && !verdict.trial.case.tests.is_empty() && assignment.kit.is_none()
        };
        if verdicts.iter().any(may_blame_helpers) {
            for (trial, _) in
                trials.iter_mut().zip(&verdicts).filter(|(_, verdict)| may_blame_helpers(verdict))
            {
                *trial = self.trial(trial.case, reading, constants, true)?;
            }
            let isolated = compare::judge(&assignment.rubric, &trials, &expected)?;
            let is_required = |case: &Case| {
                case.criteria().any(|id| assignment.rubric.criterion(id).is_some_and(|it| it.bonus.is_none()))
            };
            let mut faulty = isolated
                .iter()
                .filter(|it| it.has_failed())
                .map(|it| it.trial.case)
                .chain(blocked.iter().copied());
            if faulty.any(is_required)
                || !verdicts.iter().any(|it| it.has_failed() && is_required(it.trial.case))
            {
                verdicts =
                    verdicts.into_iter().zip(isolated).map(|(own, isolated)| kinder(own, isolated)).collect();
            } else {
                // No helper is to blame, so forgiving the caller would leave the mistake uncharged.
                doubts.push(
                    "each function passes alone, but they fail together; the caller was charged".to_owned(),
                );
            }
        }

        let whole: Vec<bool> =
            verdicts.iter().filter(|it| it.trial.case.call.is_none()).map(Verdict::has_failed).collect();
        let works_as_a_whole = whole.iter().filter(|has_failed| **has_failed).count() * 2 < whole.len();
        for case in blocked {
            verdicts.push(self.untested(case, works_as_a_whole, &mut doubts));
        }
        let tested =
            assignment.rubric.criteria.iter().filter(|it| it.is_tested_by_cases() && !it.is_remark());
        let tallies: Vec<_> = tested.map(|criterion| (criterion, Tally::of(criterion, &verdicts))).collect();
        let earned = tallies.iter().map(|(criterion, tally)| tally.earned(criterion)).sum();
        let losing = tallies
            .iter()
            .filter(|(_, tally)| tally.count(Outcome::Wrong) + tally.count(Outcome::NotReached) > 0)
            .count();
        Ok(Played { reading, verdicts, doubts, constants: constants.to_owned(), earned, losing })
    }

    /// `is_isolated` puts stand-ins in the place of all functions but those under test.
    fn trial(
        &mut self,
        case: &'a Case,
        reading: &Reading,
        constants: &str,
        is_isolated: bool,
    ) -> Result<Trial<'a>> {
        let (grader, assignment) = (self.grader, self.grader.assignment);
        let mut request = Request::for_case(assignment, case, reading);
        let is_replaced = |name: &&String| {
            assignment.rubric.functions.given.contains(name) || is_isolated && !case.tests.contains(name)
        };
        request.stand_ins = assignment
            .prototypes
            .iter()
            .map(|prototype| &prototype.name)
            .filter(is_replaced)
            .cloned()
            .collect();
        if is_isolated || case.call.is_some() {
            request.values = constants::values(constants, reading);
        }
        self.program.allow_for(grader.slowest);
        let is_remark =
            case.criteria().all(|id| assignment.rubric.criterion(id).is_some_and(|it| it.is_remark()));
        let actual = if is_remark { self.program.run_briefly(&request) } else { self.program.run(&request) }?;
        let checker = case
            .compare
            .checker
            .as_ref()
            .map(|command| self.check(command, case, reading, &actual))
            .transpose()?;
        Ok(Trial {
            case,
            actual,
            checker,
            is_invoked: matches!(self.program.built.runnable, Some(Runnable::Invoked(_))),
        })
    }

    /// Runs a checker in a folder that holds `input`, `output`, `expected` and the files that were compared.
    fn check(
        &mut self,
        command: &[String],
        case: &Case,
        reading: &Reading,
        actual: &Conversation,
    ) -> Result<Arc<Conversation>> {
        let (grader, assignment) = (self.grader, self.grader.assignment);
        let printed =
            |conversation: &Conversation| conversation.said(Voice::Printed).collect::<Vec<_>>().concat();
        let reference = grader.reference.run(&grader.builder, case, reading, None)?;
        let expected = case
            .expect
            .as_ref()
            .map(|stated| stated.to_vec())
            .or(reference.map(|it| printed(&it)))
            .unwrap_or_default();
        let input = match &case.input {
            Input::Typed(lines) => {
                lines.iter().flat_map(|line| [line, "\n"]).collect::<String>().into_bytes()
            }
            Input::AllAtOnce(bytes) => bytes.clone(),
        };
        let mut request = Request {
            args: case.args.clone(),
            keeps_stderr_apart: true,
            ..Request::new(Input::Typed(vec![]))
        };
        request
            .files
            .extend(actual.files.iter().filter_map(|(name, bytes)| Some((name.clone(), bytes.clone()?))));
        request.files.extend(
            [("input", input), ("output", printed(actual)), ("expected", expected)]
                .map(|(name, it)| (name.into(), it.into())),
        );

        let scripts = assignment
            .files
            .cases
            .iter()
            .filter(|(name, _)| !name.contains('/') && !crate::assignment::is_toml(name));
        let invocation =
            Invocation::of(command, &scripts.map(|(name, bytes)| (name.clone(), bytes.clone())).collect());
        self.program.remember(Digest::of(&(&invocation, &request)), |_| {
            let verdict =
                reference::command_program(grader.machine, assignment, invocation)?.run(&request)?;
            // An exception ends most languages with status 1 too, but on standard error.
            let errors = verdict.said(Voice::Stderr).collect::<Vec<_>>().concat();
            if verdict.ending != Ending::Exited(0)
                && (verdict.ending != Ending::Exited(1) || !errors.is_empty())
            {
                bail!(
                    "the checker failed in the case `{}`: {}",
                    case.name,
                    compare::readable(&errors).trim()
                );
            }
            Ok((*verdict).clone())
        })
    }

    fn obstacle(&self, case: &Case) -> Option<(&'a str, Obstacle)> {
        let in_the_way =
            self.obstacles.iter().filter(|(name, _)| case.tests.iter().any(|tested| tested == name));
        let in_the_way = in_the_way.min_by_key(|(_, obstacle)| *obstacle == Obstacle::Changed).copied();
        in_the_way
            .or((case.call.is_some() && self.outline.is_none())
                .then_some(("The C function", Obstacle::Missing)))
    }

    /// A changed declaration is one mistake, which a rule charges. The function keeps its marks if the program works.
    fn untested(&self, case: &'a Case, works_as_a_whole: bool, doubts: &mut Vec<String>) -> Verdict<'a> {
        let mut verdict =
            Verdict::new(Trial { case, actual: Arc::default(), checker: None, is_invoked: false }, None);
        let Some((name, obstacle)) = self.obstacle(case) else { return verdict };
        let doubt =
            format!("{name} is declared differently, so it was tested only through the whole program");
        if obstacle == Obstacle::Changed && !doubts.contains(&doubt) {
            doubts.push(doubt);
        }
        for criterion in case.criteria() {
            let lacking = |how: &str| {
                Finding::Wrong(Fault::new(&format!("{name} is {how}"), String::new(), 0).with_no_attempt())
            };
            let finding = match obstacle {
                Obstacle::Missing => lacking("not there"),
                Obstacle::Empty => lacking("empty"),
                Obstacle::Changed if works_as_a_whole => Finding::Right,
                Obstacle::Changed => Finding::NotReached,
            };
            verdict.add(criterion, &case.name, finding);
        }
        verdict
    }
}

/// The run with stand-ins, unless the program does better with helpers that share its habits.
fn kinder<'a>(own: Verdict<'a>, isolated: Verdict<'a>) -> Verdict<'a> {
    let charged = |verdict: &Verdict<'a>| {
        verdict
            .faults()
            .map(|(check, _)| (check.criterion, check.situation))
            .collect::<std::collections::BTreeSet<_>>()
    };
    let (of_own, of_isolated) = (charged(&own), charged(&isolated));
    let ran_through = own.trial.actual.crash().is_none()
        && !own.checks.iter().any(|it| matches!(it.finding, Finding::NotReached));
    if ran_through && !of_own.is_empty() && of_own.len() < of_isolated.len() && of_own.is_subset(&of_isolated)
    {
        own
    } else {
        isolated
    }
}
