//! What a student handed in, before any of it is read, and what became of each file afterwards.

use serde::Serialize;

use super::entry::{Content, Entry};
use super::{kinds, listing};
use crate::model::flag::Flag;
use crate::model::submission::{HandedIn, Student};

/// Everything that one student handed in.
pub struct Handin {
    pub student: Student,
    /// Oldest first.
    pub attempts: Vec<Attempt>,
    pub flags: Vec<Flag>,
}

#[derive(Default)]
pub struct Attempt {
    pub handed_in: HandedIn,
    pub uploads: Vec<Upload>,
}

#[derive(Clone)]
pub struct Upload {
    /// What the student called it.
    pub name: String,
    pub entry: Entry,
}

/// What became of one file of the download.
#[derive(Clone, Debug, Serialize)]
pub struct FileFate {
    pub path: String,
    pub student: Option<String>,
    pub fate: Fate,
    pub why: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Graded,
    Companion,
    Ignored,
    /// The file may be a student's work, but nothing says whose.
    Unplaced,
}

impl Handin {
    /// The attempt that was made at that time, which is added if it is new.
    pub fn attempt(&mut self, handed_in: HandedIn) -> &mut Attempt {
        let order = |handed_in: &HandedIn| match *handed_in {
            HandedIn::At(time) => Some(jiff::tz::Offset::UTC.to_datetime(time)),
            HandedIn::AtLocal(time) => Some(time),
            HandedIn::Unknown | HandedIn::Unclear(_) | HandedIn::Marked { .. } => None,
        };
        let found =
            self.attempts.binary_search_by_key(&order(&handed_in), |attempt| order(&attempt.handed_in));
        let at = found.unwrap_or_else(|at| {
            self.attempts.insert(at, Attempt { handed_in, uploads: Vec::new() });
            at
        });
        &mut self.attempts[at]
    }
}

impl Attempt {
    pub fn add(&mut self, name: &str, entry: Entry) {
        // Litter such as `.DS_Store` can only be recognised now that the site's prefix is off its name.
        let is_litter = entry.is_file() && name.split('/').any(kinds::is_litter);
        let entry = if is_litter { Entry { content: Content::Litter, ..entry } } else { entry };
        self.uploads.push(Upload { name: listing::safe_path(name), entry });
    }

    /// Notes something typed into the site, which is a page of HTML and not a source file.
    pub fn add_typed(&mut self, name: &str, entry: Entry) {
        self.add(name, Entry { content: Content::Typed, ..entry });
    }
}
