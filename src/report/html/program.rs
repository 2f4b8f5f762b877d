//! One program's criteria, reasons and source on a submission's page. A sheet's page has this once for each part.

use std::borrow::Cow;

use askama::Template;

use super::diff::Diff;
use super::prose;
use super::source::{Listing, anchor};
use super::student::state;
use crate::model::marks::{Mark, Marks, Status};
use crate::model::outcome::Outcome;
use crate::model::part::Part;
use crate::model::points::Points;
use crate::model::slip::Slip;
use crate::report::words;
use crate::results::{Decision, Grade};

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
            || !marks.remarks.is_empty()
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
    fn rulings<'s>(&'s self, mark: &'s Mark) -> Vec<&'s Decision> {
        if self.is_for_ta {
            self.grade.set_by(&mark.id).collect()
        } else {
            Vec::from_iter(self.grade.ruling(mark))
        }
    }

    /// A student who gets no hint has no lines.
    fn slips(&self) -> Vec<&Slip> {
        self.marks.slips.found.iter().filter(|slip| !slip.lines.is_empty()).collect()
    }

    fn listings(&self) -> impl Iterator<Item = Listing<'_>> {
        let (marks, scope) = (&*self.marks, self.scope());
        marks
            .sources
            .iter()
            .enumerate()
            .map(move |(number, source)| Listing::new(marks, &scope, number, source))
    }
}

/// What the ids on a page begin with, so that two parts do not share one.
pub fn scope(part: Option<&Part>) -> String {
    part.map(|part| part.id_of("")).unwrap_or_default()
}
