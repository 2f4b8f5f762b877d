//! A case that is ready to use: one way to run a program, and one way to judge what it prints.

use std::sync::Arc;

use regex::Regex;

use super::compare::{Compare, Stderr};
use super::data::names_in_run;
use super::facts::Facts;
use super::rubric::{Criterion, Rubric};

/// The file of the cases that `grader new` found.
pub const FOUND: &str = "found.toml";

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub hidden: bool,
    /// `None` where facts name all the criteria.
    pub criterion: Option<String>,
    pub situation: Option<String>,
    /// The criterion that answers for wording and spacing.
    pub wording: Option<String>,
    /// With facts that are in order, the one that answers for spacing instead.
    pub spacing: Option<String>,
    pub setup: Setup,
    pub judge: Judge,
    /// Which differences count, and what is compared besides the output.
    pub compare: Compare,
    pub origin: CaseOrigin,
}

/// How the program is run.
#[derive(Clone)]
pub struct Setup {
    pub start: Start,
    /// The functions under test. Any other may be replaced by its stand-in.
    pub tests: Vec<String>,
    pub args: Vec<String>,
    pub input: Input,
    pub end_of_input: bool,
    /// Paths in the cases folder.
    pub files: Vec<String>,
    pub rolls: Rolls,
}

/// Where a run's random numbers come from.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Rolls {
    pub seed: u64,
    /// What is drawn first, counting from 1.
    pub draws: Vec<i32>,
    /// How many values each draw can have, repeated as often as needed. It is empty if that is not known.
    pub sides: Vec<i32>,
}

impl Rolls {
    pub fn sides_of(&self, draw: usize) -> Option<i32> {
        self.sides.get(draw.checked_rem(self.sides.len())?).copied()
    }
}

#[derive(Clone, PartialEq, Eq, serde::Serialize)]
pub enum Start {
    WholeProgram,
    /// This function of the driver, or else a call that is written out.
    Call(String),
}

#[derive(Clone, serde::Serialize)]
pub enum Input {
    Typed(Vec<String>),
    AllAtOnce(#[serde(with = "serde_bytes")] Vec<u8>),
}

/// How the output is judged. `stated` is output that the case gives in place of the reference's.
#[derive(Clone)]
pub enum Judge {
    /// As a whole, against the reference's.
    Reference,
    /// As a whole, against what the case says of it.
    Stated { stated: Option<Arc<[u8]>>, patterns: Patterns },
    /// Fact by fact.
    Facts { facts: Arc<Facts>, stated: Option<Arc<[u8]>> },
    /// By a command, which is shown the expected output.
    Checker { command: Vec<String>, stated: Option<Arc<[u8]>>, patterns: Patterns },
    /// Not at all, as where only surviving or a written file counts.
    Ignored,
}

#[derive(Clone, Default)]
pub struct Patterns {
    pub matches: Vec<Regex>,
    pub never: Vec<Regex>,
}

/// Where in the cases folder a case comes from.
#[derive(Clone)]
pub struct CaseOrigin {
    pub file: String,
    /// The name of its entry there, or else its first call. An entry may stand for many cases.
    pub entry: String,
    pub facts: Option<String>,
    /// Its `.in`, `.out` and `.args` files.
    pub data: Vec<String>,
}

/// Marks an error whose words may tell of a hidden case, so that a student is not shown them.
#[derive(Debug, thiserror::Error)]
#[error("the grader failed in a hidden case")]
pub struct InHiddenCase;

impl Case {
    /// For an error that names this case or quotes from it.
    pub fn in_error(&self, error: anyhow::Error) -> anyhow::Error {
        if self.hidden { error.context(InHiddenCase) } else { error }
    }

    /// Whether the program finds a data file of this name.
    pub fn is_given(&self, name: &str) -> bool {
        self.setup.files.iter().any(|path| names_in_run(path).contains(&name))
    }

    pub fn is_call(&self) -> bool {
        self.setup.start != Start::WholeProgram
    }

    pub fn call(&self) -> Option<&str> {
        if let Start::Call(name) = &self.setup.start { Some(name) } else { None }
    }

    /// Its call, if that is written out in the program's language and needs no driver.
    pub fn written_call(&self) -> Option<&str> {
        self.call().filter(|call| is_written(call))
    }

    pub fn facts(&self) -> Option<&Arc<Facts>> {
        if let Judge::Facts { facts, .. } = &self.judge { Some(facts) } else { None }
    }

    /// The criterion that answers for whatever names no other.
    pub fn usual_criterion(&self) -> &str {
        self.criterion.as_deref().or(self.wording.as_deref()).unwrap_or_default()
    }

    /// Whether every program is steered to the same draws in it.
    pub fn is_steered(&self) -> bool {
        !self.setup.rolls.sides.is_empty()
    }

    pub fn is_in_order(&self) -> bool {
        self.facts().is_some_and(|facts| facts.in_order)
    }

    pub fn checker(&self) -> Option<&[String]> {
        if let Judge::Checker { command, .. } = &self.judge { Some(command) } else { None }
    }

    pub fn stated(&self) -> Option<&[u8]> {
        match &self.judge {
            Judge::Stated { stated, .. } | Judge::Facts { stated, .. } | Judge::Checker { stated, .. } => {
                stated.as_deref()
            }
            Judge::Reference | Judge::Ignored => None,
        }
    }

    pub fn patterns(&self) -> Option<&Patterns> {
        match &self.judge {
            Judge::Stated { patterns, .. } | Judge::Checker { patterns, .. } => Some(patterns),
            Judge::Reference | Judge::Facts { .. } | Judge::Ignored => None,
        }
    }

    /// Whether one of its facts is a random move, so that the reference has to be played again for each program.
    pub fn follows_draws(&self) -> bool {
        self.facts().is_some_and(|facts| facts.draw().is_some())
    }

    /// Whether what is printed is compared with what the reference prints.
    pub fn follows_reference(&self) -> bool {
        matches!(self.judge, Judge::Reference | Judge::Facts { stated: None, .. })
    }

    pub fn needs_reference(&self) -> bool {
        self.follows_reference()
            || self.is_call()
            || self.compare.exit_status()
            || self.stderr() == Stderr::Compared
            || !self.compare.files().is_empty()
    }

    pub fn stderr(&self) -> Stderr {
        let is_typed = matches!(self.setup.input, Input::Typed(_));
        self.compare.stderr.unwrap_or(if is_typed { Stderr::WithOutput } else { Stderr::Ignored })
    }

    /// Whether it can cost no points.
    pub fn is_advice(&self, rubric: &Rubric) -> bool {
        self.criteria().all(|id| rubric.criterion(id).is_some_and(Criterion::is_advice))
    }

    /// Every criterion that the case can charge.
    pub fn criteria(&self) -> impl Iterator<Item = &str> {
        let own = self.criterion.iter().chain(&self.wording).chain(&self.spacing).map(String::as_str);
        own.chain(self.facts().into_iter().flat_map(|facts| facts.criteria()))
    }
}

/// The name of a driver's function has no parentheses.
pub(super) fn is_written(call: &str) -> bool {
    call.contains('(')
}
