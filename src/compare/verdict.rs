//! What comparing finds in one case: which situations of which criteria were right.

use std::sync::Arc;

use super::text::{Turn, quoted};
use crate::assignment::{Case, Input};
use crate::run::{Conversation, Crash, Ending, Voice};

/// One case, as a submission played it.
#[derive(Clone)]
pub struct Trial<'a> {
    pub case: &'a Case,
    pub actual: Arc<Conversation>,
    /// The run of the case's checker command on it.
    pub checker: Option<Arc<Conversation>>,
    /// Other languages crash by printing an error and exiting with a failure.
    pub is_invoked: bool,
}

pub struct Verdict<'a> {
    pub trial: Trial<'a>,
    pub expected: Option<Arc<Conversation>>,
    pub checks: Vec<Check<'a>>,
    /// A crash that the rubric's criterion for crashes answers for.
    pub crash: Option<Fault>,
    /// Why a person should look, if the marks turn on it.
    pub doubt: Option<String>,
}

pub struct Check<'a> {
    pub criterion: &'a str,
    pub situation: &'a str,
    pub finding: Finding,
}

pub enum Finding {
    Right,
    /// Right also for a program that makes no attempt, such as one that refuses no good input.
    RightByDefault,
    NotReached,
    Wrong(Fault),
}

#[derive(Clone, Default)]
pub struct Fault {
    /// The kind of fault, in words that tell nothing of the case.
    pub kind: String,
    /// What was expected and what happened. Empty if the case could not be run.
    pub what: String,
    pub turn: usize,
    /// The line that it is about, from either conversation.
    pub line: Option<String>,
    /// Whether it shows that the student tried, as a wrong value does and silence does not.
    pub is_attempt: bool,
}

impl<'a> Verdict<'a> {
    pub fn new(trial: Trial<'a>, expected: Option<Arc<Conversation>>) -> Verdict<'a> {
        Verdict { trial, expected, checks: vec![], crash: None, doubt: None }
    }

    /// The case's own situation stands for all that it finds about its own criterion.
    pub fn add(&mut self, criterion: &'a str, situation: &'a str, finding: Finding) {
        let case = self.trial.case;
        let own = case.situation.as_deref().filter(|_| case.criterion.as_deref() == Some(criterion));
        self.add_exactly(criterion, own.unwrap_or(situation), finding);
    }

    pub fn add_exactly(&mut self, criterion: &'a str, situation: &'a str, finding: Finding) {
        let is_alike = |check: &Check| {
            (check.criterion, check.situation) == (criterion, situation)
                && std::mem::discriminant(&check.finding) == std::mem::discriminant(&finding)
        };
        if !self.checks.iter().any(is_alike) {
            self.checks.push(Check { criterion, situation, finding });
        }
    }

    pub fn faults(&self) -> impl Iterator<Item = (&Check<'a>, &Fault)> {
        self.checks.iter().filter_map(|check| match &check.finding {
            Finding::Wrong(fault) => Some((check, fault)),
            _ => None,
        })
    }

    pub fn has_failed(&self) -> bool {
        self.crash.is_some() || self.faults().next().is_some()
    }

    /// Whether the program took part and then came to an end, or only waited for a last key.
    pub fn has_ended_well(&self) -> bool {
        let inputs = |conversation: &Conversation| conversation.said(Voice::Typed).count();
        let (actual, wanted) = (&self.trial.actual, self.expected.as_deref().map_or(0, inputs));
        match actual.ending {
            Ending::Exited(_) => inputs(actual) >= wanted.min(1),
            Ending::AskedForMore => {
                self.expected.is_some() && !self.faults().any(|(_, fault)| fault.kind == GOES_ON)
            }
            Ending::Crashed(..) => false,
        }
    }
}

pub const GOES_ON: &str = "the program asks for more input when it should end";

impl Fault {
    pub fn new(kind: &str, what: String, turn: usize) -> Fault {
        Fault { kind: kind.to_owned(), what, turn, line: None, is_attempt: true }
    }

    pub fn about(self, line: &str) -> Fault {
        Fault { line: Some(line.to_owned()), ..self }
    }

    pub fn with_no_attempt(self) -> Fault {
        Fault { is_attempt: false, ..self }
    }

    pub fn of_crash(crash: &Crash, case: &Case, turns: &[Turn]) -> Fault {
        let last = turns.len().saturating_sub(1);
        let detail = if let Crash::Error(message) = crash { format!(": {message}") } else { String::new() };
        let what = format!("The program {}{}{detail}.", crash.what(), when(case, turns, last));
        let kind = format!("the program {}", crash.what());
        Fault::new(&kind, what, last).about(&kind).with_no_attempt()
    }
}

/// Such as " after you typed 3", to go at the end of a clause.
pub fn when(case: &Case, turns: &[Turn], turn: usize) -> String {
    match (&case.input, turns.get(turn).and_then(|turn| turn.typed.as_ref())) {
        (Input::Typed(_), Some(typed)) if super::text::is_number(typed) => {
            format!(" after you typed {typed}")
        }
        (Input::Typed(_), Some(typed)) => format!(" after you typed {}", quoted(typed)),
        (Input::Typed(lines), None) if !lines.is_empty() => " at the start".to_owned(),
        _ => String::new(),
    }
}
