//! What comparing finds in one case: which situations of which criteria were right, wrong or not judged.

use std::sync::Arc;
use std::time::Duration;

use super::sentences::{last_words, quoted};
use super::text::{Turn, readable};
use crate::assignment::{Case, Input};
use crate::model::crash::Crash;
use crate::model::flag::Flag;
use crate::model::mistake::Mistake;
use crate::model::outcome::Why;
use crate::number::is_number;
use crate::run::{Conversation, Ending, Voice};

/// One case, as a submission played it.
#[derive(Clone)]
pub struct Trial<'a> {
    pub case: &'a Case,
    pub actual: Arc<Conversation>,
    pub time_allowed: Duration,
    /// What the reference did, if the case needs one.
    pub expected: Option<Arc<Conversation>>,
    /// The reference's run in a case that is judged by patterns. It is only shown, and never compared.
    pub example: Option<Arc<Conversation>>,
    /// The run of the case's checker on `actual`.
    pub checker: Option<Arc<Conversation>>,
}

#[derive(Clone)]
pub struct Verdict<'a> {
    pub trial: Trial<'a>,
    pub checks: Vec<Check<'a>>,
    /// A crash that the rubric's criterion for crashes answers for.
    pub crash: Option<Fault>,
    /// A doubt about the wording on which the marks turn. It may quote this case's output.
    pub flag: Option<Flag>,
}

#[derive(Clone)]
pub struct Check<'a> {
    pub criterion: &'a str,
    pub situation: &'a str,
    pub finding: Finding,
}

#[derive(Clone)]
pub enum Finding {
    Right,
    /// Right, but it would be so for a program that makes no attempt, such as one that never refuses any input.
    RightByDefault,
    Wrong(Fault),
    NotJudged(Why),
}

/// A mistake as it showed in one case.
#[derive(Clone)]
pub struct Fault {
    pub mistake: Mistake,
    /// What was expected and what happened. It is empty if the case could not be run.
    pub what: String,
    pub turn: usize,
    /// The line that it is about, from either conversation.
    pub line: Option<String>,
    /// Whether it shows that the student tried, as a wrong value does and silence does not.
    pub is_attempt: bool,
    /// The percentage of its situation that this case still earns, where a criterion is marked by cases.
    pub kept: u32,
    /// False where it seems to be one more showing of a mistake that another situation is charged for.
    pub is_own_mistake: bool,
}

impl<'a> Trial<'a> {
    /// For a case that cannot be run on this program.
    pub fn not_run(case: &'a Case) -> Trial<'a> {
        Trial {
            case,
            actual: Arc::default(),
            time_allowed: Duration::ZERO,
            expected: None,
            example: None,
            checker: None,
        }
    }

    pub fn was_run(&self) -> bool {
        !self.time_allowed.is_zero()
    }

    /// Puts the output that a case states, as in an `.out` file, in the place of the reference's.
    pub(super) fn with_stated_output(self) -> Trial<'a> {
        let Some(stated) = self.case.stated() else { return self };
        let mut expected = self.expected.as_deref().cloned().unwrap_or_default();
        // Where the two agree, the reference's run also shows when each line is read.
        let is_alike = readable(&expected.all(Voice::Printed)).trim_end() == readable(stated).trim_end();
        if self.expected.is_some() && self.case.is_in_order() && is_alike {
            return self;
        }
        expected.events.retain(|(voice, _)| !matches!(voice, Voice::Printed | Voice::Typed));
        expected.events.splice(0..0, Conversation::printing(&self.case.setup.input, stated).events);
        Trial { expected: Some(Arc::new(expected)), ..self }
    }
}

impl<'a> Verdict<'a> {
    pub fn new(trial: Trial<'a>) -> Verdict<'a> {
        Verdict { trial, checks: vec![], crash: None, flag: None }
    }

    /// A case that names its situation puts all that it finds about its own criterion there, and not in `situation`.
    pub fn add(&mut self, criterion: &'a str, situation: &'a str, finding: Finding) {
        let case = self.trial.case;
        let own = case.situation.as_deref().filter(|_| case.criterion.as_deref() == Some(criterion));
        self.add_exactly(criterion, own.unwrap_or(situation), finding);
    }

    /// Only the first finding of each kind is kept for a situation.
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

    pub fn is_all_judged(&self) -> bool {
        !self.checks.iter().any(|check| matches!(check.finding, Finding::NotJudged(_)))
    }

    /// Whether the program took part and then came to an end, or only waited for a last key.
    pub fn has_ended_well(&self) -> bool {
        let inputs = |conversation: &Conversation| conversation.said(Voice::Typed).count();
        let Trial { actual, expected, .. } = &self.trial;
        match actual.ending {
            Ending::Exited(_) => inputs(actual) >= expected.as_deref().map_or(0, inputs).min(1),
            Ending::AskedForMore => {
                expected.is_some() && !self.faults().any(|(_, fault)| fault.mistake == Mistake::GoesOn)
            }
            Ending::Crashed(..) => false,
        }
    }

    /// Whether the program got the case wrong and exited with a failure where none was due.
    pub fn is_error_exit(&self) -> bool {
        let Trial { actual, expected, .. } = &self.trial;
        let was_to_succeed = expected.as_ref().is_none_or(|expected| expected.ending == Ending::Exited(0));
        was_to_succeed && matches!(actual.ending, Ending::Exited(1..)) && self.has_failed()
    }
}

impl Check<'_> {
    pub fn is_about_all_draws(&self) -> bool {
        matches!(&self.finding, Finding::Wrong(fault) if fault.is_about_all_draws())
    }
}

impl Fault {
    /// Whether it is in how the random moves are spread, which no one game shows.
    pub fn is_about_all_draws(&self) -> bool {
        use Mistake::*;
        matches!(self.mistake, PartOfRange | NeverDrawn | SameFirstDraw | DrawReused)
    }

    pub fn new(mistake: Mistake, what: String, turn: usize) -> Fault {
        Fault { mistake, what, turn, line: None, is_attempt: true, kept: 0, is_own_mistake: true }
    }

    pub fn about(self, line: &str) -> Fault {
        Fault { line: Some(line.to_owned()), ..self }
    }

    pub fn with_no_attempt(self) -> Fault {
        Fault { is_attempt: false, ..self }
    }

    pub fn of_crash(crash: &Crash, trial: &Trial, turns: &[Turn]) -> Fault {
        let last = turns.len().saturating_sub(1);
        let detail = match crash {
            Crash::Error => format!(": {}", last_words(&trial.actual)),
            Crash::Raised(_) if !trial.actual.message.is_empty() => format!(": {}", trial.actual.message),
            _ => String::new(),
        };
        let subject =
            trial.case.written_call().map_or("The program".to_owned(), super::written_call::shortened);
        let what = format!("{subject} {crash}{}{detail}.", when(trial.case, turns, last));
        Fault::new(Mistake::Crashed(crash.clone()), what, last)
            .about(&format!("the program {crash}"))
            .with_no_attempt()
    }
}

/// Such as " after you typed 3", to go at the end of a clause.
pub fn when(case: &Case, turns: &[Turn], turn: usize) -> String {
    match (&case.setup.input, turns.get(turn).and_then(|turn| turn.typed.as_ref())) {
        (Input::Typed(_), Some(typed)) if is_number(typed) => format!(" after you typed {typed}"),
        (Input::Typed(_), Some(typed)) => format!(" after you typed {}", quoted(typed)),
        (Input::Typed(lines), None) if !lines.is_empty() => " at the start".to_owned(),
        _ => String::new(),
    }
}
