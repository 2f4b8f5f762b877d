//! What a language hands to the later stages, in terms that are the same for every language.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::symbols::Symbols;
use crate::model::flag::Flag;
use crate::model::marks::{Loss, Repair};
use crate::model::note::Note;
use crate::model::submission::Source;
use crate::run::Runnable;

/// The files of one program. A hand-in with several parts has one of these for each.
#[derive(Default, Serialize)]
pub struct Chosen {
    /// The main file comes first.
    pub sources: Vec<Source>,
    /// A program that was handed in ready to run, with its name.
    pub ready: Option<(String, ByteBuf)>,
    /// Set where other files could have been meant.
    pub flag: Option<Flag>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Built {
    /// As they were compiled, repairs included.
    pub sources: Vec<Source>,
    /// `None` if it does not compile.
    pub runnable: Option<Arc<Runnable>>,
    pub errors: Vec<Note>,
    /// Each with its kind, if that is one of those that can cost points.
    pub warnings: Vec<(Option<String>, Note)>,
    /// The compiler said something, and the language cannot tell whether it was a warning.
    pub has_unknown_warnings: bool,
    /// What this compiler refuses and another takes. It costs nothing.
    pub forgiven: Vec<Note>,
    pub repairs: Vec<Repair>,
    pub flags: Vec<Flag>,
    pub symbols: Symbols,
    /// For the `Inspection`, where only the build can find them.
    pub obstacles: Vec<(String, Obstacle)>,
    /// The commands that made it, as a shell would take them.
    pub commands: Vec<String>,
}

/// What was found in the source, as far as the rubric asks.
#[derive(Default)]
pub struct Inspection {
    /// The required functions that cannot be tested by themselves.
    pub obstacles: Vec<(String, Obstacle)>,
    /// The whole numbers that the source gives names to.
    pub constants: Vec<(String, i64)>,
    /// By the id of the criterion whose rules they break.
    pub breaches: BTreeMap<String, Vec<Loss>>,
    pub layout: Layout,
    pub lacks_comments: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    Missing,
    Empty,
    /// Its parameters are not those of the prototype.
    Changed,
}

#[derive(Debug, Default, PartialEq)]
pub struct Layout {
    /// One for each misplaced line, or run of lines that are misplaced alike.
    pub faults: Vec<Note>,
    /// The percentage of the deduction to take. It is 0 for a few faults.
    pub badness: usize,
}

/// A file with one mistake planted in it. A few do not compile, as when two `case` labels become equal.
#[derive(Debug, PartialEq, Deserialize)]
pub struct Mutant {
    pub line: usize,
    /// Such as "`<` became `<=`".
    pub what: String,
    pub text: String,
    /// It cuts a sort, or the like, down to one pass. No assignment that lets it survive is sound.
    pub is_grave: bool,
}

impl Built {
    /// For an instructor's program, which has to compile with no repair.
    pub fn as_written(&self) -> Result<Arc<Runnable>> {
        if let Some(Repair { place, what, .. }) = self.repairs.first() {
            bail!("{}:{}: it would if the grader {what}", place.file, place.line);
        }
        self.runnable.clone().with_context(|| self.errors.first().map(Note::to_string).unwrap_or_default())
    }
}

impl Chosen {
    /// The flag for choosing the first of several `files`, which all do `what`.
    pub fn rivals(files: &[Source], what: &str) -> Option<Flag> {
        let names: Vec<&str> = files.iter().map(|source| source.name.as_str()).collect();
        (names.len() > 1)
            .then(|| Flag::RivalPrograms(format!("{} all {what}; {} was graded", names.join(", "), names[0])))
    }
}
