//! The one boundary between a language and the rest of the grader.

use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use super::built::{Built, Chosen, Inspection, Mutant};
use super::drafts::Drafts;
use super::edits::{Catalogue, Switched};
use super::trace::Probed;
use crate::cache::Key;
use crate::digest::Digest;
use crate::machine::Machine;
use crate::model::note::{Note, Place};
use crate::model::submission::{Source, Submission};
use crate::run::{Conversation, Runnable};

/// All that building one program depends on.
#[derive(Serialize)]
pub struct BuildKey<'c> {
    language: Digest,
    containment: Vec<&'static str>,
    pub chosen: &'c Chosen,
}

impl Key for BuildKey<'_> {
    type Value = Built;
}

impl<'c> BuildKey<'c> {
    pub fn new(machine: &Machine, language: &dyn Language, chosen: &'c Chosen) -> Result<BuildKey<'c>> {
        Ok(BuildKey { language: language.setup()?, containment: machine.sandbox.layers(), chosen })
    }
}

/// What a language may offer beyond building and running. What needs a missing one is not judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ability {
    /// It repairs minor compile errors.
    Repair,
    /// It can read the source, for rules and style.
    Inspect,
    /// A driver can call the program's functions, and stand-ins can replace them.
    CallFunctions,
    /// It tells how and on which line a program crashed. Otherwise a crash shows only as a failing exit status.
    NameLine,
    /// It can look for memory errors, on a machine that has a sanitizer.
    Sanitize,
}

/// How much a build does to make mistakes show.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Strictness {
    /// Nothing, as when the student builds it.
    Plain,
    /// Variables that are not set hold zero.
    Forgiving,
    /// As a submission is built.
    Usual,
    /// So that an overflow, a memory error or a variable that is not set shows.
    Strict,
}

/// How many times as long as in C some things take. The searches of learning divide their budgets by these.
#[derive(Clone, Copy)]
pub struct Pace {
    pub run: usize,
    /// From one probe to the next.
    pub step: u64,
    /// To build a program and start it.
    pub build: usize,
}

/// A language, set up for one assignment. An `Err` is the machine's or the assignment's fault, never the student's.
pub trait Language: Send + Sync {
    fn name(&self) -> String;

    fn can(&self, ability: Ability) -> bool;

    fn pace(&self) -> Pace {
        Pace { run: 1, step: 1, build: 1 }
    }

    /// The files of the program in this language, if the submission has one.
    fn choose(&self, submission: &Submission) -> Option<Chosen>;

    /// Stands for all that building and running depend on, apart from the program's own files.
    fn setup(&self) -> Result<Digest>;

    fn build(&self, chosen: &Chosen) -> Result<Built>;

    /// The compiler's own name for itself, for the record.
    fn version(&self) -> Result<Option<String>> {
        Ok(None)
    }

    /// Fails if the assignment's own code in this language does not fit its cases.
    fn check_assignment(&self) -> Result<()> {
        Ok(())
    }

    /// Fails if not even a right program runs here. It is asked before a program is blamed for crashing everywhere.
    fn check_machine(&self) -> Result<()> {
        Ok(())
    }

    /// What the rubric asks about the source. It is empty without `Ability::Inspect`.
    fn inspect(&self, _built: &Built) -> Inspection {
        Inspection::default()
    }

    /// Advice that these runs suggest. `failed` are those of them that went wrong.
    fn advice(&self, _runs: &[&Conversation], _failed: &[&Conversation]) -> Vec<Note> {
        Vec::new()
    }

    /// A variable that is added to before it has a value, and where.
    fn unset_sum(&self, _built: &Built) -> Option<(String, Place)> {
        None
    }

    /// What the program asks for that a contained one may not have. Each text follows "does not let a program".
    fn refusals(&self, _built: &Built) -> Vec<Note> {
        Vec::new()
    }

    /// Whether programs can be built so that they report memory errors, on this machine.
    fn can_sanitize(&self) -> bool {
        false
    }

    fn build_sanitized(&self, _built: &Built) -> Result<Option<Arc<Runnable>>> {
        Ok(None)
    }

    /// With no repair. Gives `None` if that does not compile, or if the language cannot build it so.
    fn build_as_it_is(&self, _sources: &[Source], _strictness: Strictness) -> Result<Option<Arc<Runnable>>> {
        Ok(None)
    }

    /// With probes that tell what it does. Gives `None` likewise.
    fn build_probed(&self, _sources: &[Source]) -> Result<Option<Probed>> {
        Ok(None)
    }

    /// The solution's functions, with calls to try on each. Gives `None` if the language has no function tests.
    fn draft_calls(&self, _sources: &[Source]) -> Result<Option<Drafts>> {
        Ok(None)
    }

    /// Whether the program looks after memory itself, so that there is something for `by = "memory"` to mark.
    fn allocates(&self, _built: &Built) -> bool {
        false
    }

    /// What might put these sources right. It is empty if the language cannot tell.
    fn catalogue(&self, _sources: &[Source]) -> Catalogue {
        Catalogue::default()
    }

    /// With those of the catalogue's edits that are `wanted` behind switches. Gives `None` if that does not compile.
    fn build_switched(
        &self,
        _sources: &[Source],
        _all: &Catalogue,
        _wanted: &[usize],
    ) -> Result<Option<Switched>> {
        Ok(None)
    }

    /// Versions of a file that each have one mistake, with which an assignment's cases are tried.
    fn plant(&self, _source: &Source) -> Vec<Mutant> {
        Vec::new()
    }

    /// A program that does nothing, which must not earn full marks.
    fn empty_program(&self) -> Option<Source> {
        None
    }
}
