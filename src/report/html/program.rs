//! One program's criteria, reasons and source on a submission's page. A sheet's page has this once for each part.

use std::borrow::Cow;

use askama::Template;

use super::diff::Diff;
use super::source::{Listing, anchor};
use super::student::{is_overruled, state};
use super::{hand_path, prose};
use crate::model::marks::{Mark, Marks, Status};
use crate::model::outcome::Outcome;
use crate::model::part::Part;
use crate::model::points::Points;
use crate::model::slip::Slip;
use crate::model::submission::Mend;
use crate::report::words;
use crate::results::{Action, Decision, Given, Grade};

/// More notes than this are folded, since each also stands on its line.
const FIRST_NOTES: usize = 5;

#[derive(Template)]
#[template(path = "program.html", config = "src/report/html/askama.toml")]
pub struct ProgramView<'a> {
    pub grade: &'a Grade,
    /// Those of this program alone.
    pub marks: Cow<'a, Marks>,
    pub part: Option<&'a Part>,
    pub is_for_ta: bool,
    pub is_editable: bool,
}

impl ProgramView<'_> {
    /// A part that is simply right starts folded.
    pub fn is_worth_opening(&self) -> bool {
        let marks = &self.marks;
        let needs_a_look = |mark: &Mark| mark.manual || !mark.not_judged.is_empty();
        !marks.is_full()
            || marks.criteria.iter().any(needs_a_look)
            || self.has_ruling()
            || !marks.advice.is_empty()
    }

    /// A missing part's criteria are only there for a TA to set.
    fn has_rubric(&self) -> bool {
        let is_missing = self.part.is_some_and(Part::is_missing);
        self.marks.status == Status::Graded && (!is_missing || self.is_editable || self.has_ruling())
    }

    fn has_ruling(&self) -> bool {
        self.marks.criteria.iter().any(|mark| self.grade.ruling(mark).is_some())
    }

    fn scope(&self) -> String {
        scope(self.part)
    }

    fn groups(&self) -> impl Iterator<Item = &[Mark]> {
        self.marks.criteria.chunk_by(|a, b| a.group == b.group)
    }

    fn computed(&self, mark: &Mark) -> Points {
        let mut all = self.grade.marks.criteria.iter().zip(&self.grade.computed);
        all.find(|(other, _)| other.id == mark.id).map_or(mark.points, |(_, computed)| *computed)
    }

    /// A student sees the decision that counts, and a TA also those that rival it.
    fn sets<'s>(&'s self, mark: &'s Mark) -> Vec<&'s Decision> {
        let sets = self.grade.under(&mark.id, Action::Set);
        if self.is_for_ta {
            sets.collect()
        } else {
            sets.filter(|it| it.points == Some(mark.points)).take(1).collect()
        }
    }

    fn given<'s>(&'s self, mark: &'s Mark) -> Vec<&'s Given> {
        let counts = self.is_for_ta || self.sets(mark).is_empty();
        self.grade.given_under(&mark.id).filter(|_| counts).collect()
    }

    /// What a mend that is being edited has charged so far.
    fn errors_charged(&self) -> usize {
        let charged = |mend: &Mend| {
            self.part.map_or(Some(mend.errors), |part| mend.errors_by_part.get(&part.name).copied())
        };
        self.grade.mend().and_then(charged).unwrap_or(1)
    }

    /// A student who gets no hint has no lines.
    fn slips(&self) -> Vec<&Slip> {
        self.marks.slips.found.iter().filter(|slip| !slip.lines.is_empty()).collect()
    }

    fn listings(&self) -> Vec<Listing<'_>> {
        Listing::all(self.grade, &self.marks, &self.scope(), self.is_for_ta, self.is_editable)
    }
}

/// What the ids on a page begin with, so that two parts do not share one.
pub fn scope(part: Option<&Part>) -> String {
    part.map(|part| part.id_of("")).unwrap_or_default()
}
