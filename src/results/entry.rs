//! One student's result as the index lists it, and the file that holds it in full.

use serde::{Deserialize, Serialize};

use super::format_1;
use crate::digest::Digest;
use crate::model::flag::Flag;
use crate::model::marks::{Loss, Mark, Marks};
use crate::model::points::Points;

/// An assignment, if it could be told, and a student.
pub type Who = (Option<String>, String);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The marks without sources and evidence, so that a whole class is small.
    pub outline: Marks,
    /// Empty for a student who handed in nothing.
    pub file: String,
    /// The format of that file, and the checksum of its bytes.
    pub format: u32,
    pub checksum: String,
    /// The id of the decision whose mend was graded.
    pub mend: Option<String>,
    /// Why these marks may be out of date: a later run failed, or their file is damaged.
    pub failure: Option<Flag>,
}

/// The format of the index and of the results' files.
pub const FORMAT: u32 = 2;

impl Entry {
    pub fn without_file(outline: Marks) -> Entry {
        Entry {
            outline,
            file: String::new(),
            format: FORMAT,
            checksum: String::new(),
            mend: None,
            failure: None,
        }
    }

    /// What a review of these marks records.
    pub fn seen(&self) -> String {
        if self.format == 1 {
            // Its flags are bare sentences. This digest is the one that the next run can arrive at too.
            return self.seen_in_format_1();
        }
        let marks = &self.outline;
        let criteria: Vec<_> = marks.criteria.iter().map(|mark| (&mark.id, mark.points, mark.max)).collect();
        let mut flags: Vec<_> = marks.flags.iter().chain(&self.failure).map(Flag::identity).collect();
        flags.sort_unstable();
        match marks.given_back() {
            none if none == Points::ZERO => Digest::of(&(&marks.digest, criteria, flags)).short(),
            given_back => Digest::of(&(&marks.digest, criteria, flags, given_back)).short(),
        }
    }

    pub fn seen_in_format_1(&self) -> String {
        format_1::seen(&self.outline, self.failure.as_ref())
    }
}

pub fn who(marks: &Marks) -> Who {
    (marks.assignment.clone(), marks.student.id.clone())
}

/// Named by what the marks were made from, so that a run adds its files beside the earlier ones.
pub fn file_name(who: &Who, key: Digest) -> String {
    format!("{}.json", Digest::of(&(who, key)))
}

pub fn outline(mut marks: Marks) -> Marks {
    marks.parts.iter_mut().for_each(|part| part.rest = outline(std::mem::take(&mut part.rest)));
    let loss = |loss: Loss| Loss { notes: Vec::new(), evidence: Vec::new(), ..loss };
    let mark = |mark: Mark| Mark {
        situations: Vec::new(),
        losses: mark.losses.into_iter().map(loss).collect(),
        ..mark
    };
    Marks {
        criteria: marks.criteria.into_iter().map(mark).collect(),
        advice: Vec::new(),
        sources: Vec::new(),
        makefile: None,
        repairs: Vec::new(),
        ..marks
    }
}
