//! One submission's page, for a TA and, with less in it, for the student.

use anyhow::Result;
use askama::Template;
use serde::Serialize;

use super::diff::Diff;
use super::source::{Listing, anchor};
use super::{Desk, Page, STYLE, Site, has_page, prose, student_path};
use crate::model::marks::{Mark, Marks, Status};
use crate::model::outcome::Outcome;
use crate::model::points::Points;
use crate::model::slip::Slip;
use crate::model::submission::Source;
use crate::report::words;
use crate::results::{Action, Decision, Grade};

#[derive(Template)]
#[template(path = "student.html", config = "src/report/html/askama.toml")]
struct StudentPage<'a> {
    root: &'a str,
    desk: Option<&'a Desk>,
    assignment: &'a str,
    class_path: String,
    feedback_path: String,
    steps: Steps,
    sheet: Sheet<'a>,
}

#[derive(Template)]
#[template(path = "feedback.html", config = "src/report/html/askama.toml")]
struct FeedbackPage<'a> {
    style: &'a str,
    sheet: Sheet<'a>,
}

/// The marks, their reasons and the source.
#[derive(Template)]
#[template(path = "sheet.html", config = "src/report/html/askama.toml")]
struct Sheet<'a> {
    grade: &'a Grade,
    marks: &'a Marks,
    /// A student sees neither review flags nor the TAs' names and history.
    is_for_ta: bool,
    is_editable: bool,
}

/// The paths of the pages that the keyboard leads to.
#[derive(Serialize)]
pub struct Steps {
    previous: Option<String>,
    next: Option<String>,
    to_review: Option<String>,
}

pub fn page(site: &Site, grades: &[Grade], at: usize) -> Result<String> {
    let grade = &site.in_full_or_outline(&grades[at]);
    let page = StudentPage {
        root: "../../",
        desk: site.desk,
        assignment: site.title(grade),
        class_path: Page::Class(grades).path(),
        feedback_path: Page::Feedback(grade).path(),
        steps: Steps::new(site, grades, at),
        sheet: Sheet { grade, marks: &grade.marks, is_for_ta: true, is_editable: site.desk.is_some() },
    };
    Ok(page.render()?)
}

pub fn feedback(grade: &Grade) -> Result<String> {
    let marks = &grade.marks.clone().for_student();
    let sheet = Sheet { grade, marks, is_for_ta: false, is_editable: false };
    Ok(FeedbackPage { style: STYLE, sheet }.render()?)
}

impl Steps {
    pub fn new(site: &Site, grades: &[Grade], at: usize) -> Steps {
        // On file, only the queue links on through the queue. Else one review would redraw every page.
        let leads_on = site.desk.is_some() || grades[at].needs_review();
        let mut others = grades[at + 1..].iter().chain(&grades[..at]);
        Steps {
            previous: grades[..at].iter().rfind(|it| has_page(site.desk, it)).map(student_path),
            next: grades[at + 1..].iter().find(|it| has_page(site.desk, it)).map(student_path),
            to_review: leads_on.then(|| others.find(|it| site.is_in_queue(it)).map(student_path)).flatten(),
        }
    }
}

impl<'a> Sheet<'a> {
    fn groups(&self) -> impl Iterator<Item = &'a [Mark]> {
        let criteria = if self.marks.status == Status::Graded { &self.marks.criteria[..] } else { &[] };
        criteria.chunk_by(|a, b| a.group == b.group)
    }

    fn computed(&self, mark: &Mark) -> Points {
        let mut all = self.marks.criteria.iter().zip(&self.grade.computed);
        all.find(|(other, _)| other.id == mark.id).map_or(mark.points, |(_, computed)| *computed)
    }

    /// A student sees the decision that counts, and a TA also those that rival it.
    fn rulings(&self, mark: &'a Mark) -> Vec<&'a Decision> {
        if self.is_for_ta {
            self.grade.set_by(&mark.id).collect()
        } else {
            Vec::from_iter(self.grade.ruling(mark))
        }
    }

    /// A student who gets no hint has no lines.
    fn slips(&self) -> Vec<&'a Slip> {
        self.marks.slips.found.iter().filter(|slip| !slip.lines.is_empty()).collect()
    }

    fn comments(&self) -> Vec<&'a Decision> {
        self.grade.standing(Action::Comment).collect()
    }

    fn listings(&self) -> impl Iterator<Item = Listing<'a>> {
        let marks = self.marks;
        marks.sources.iter().enumerate().map(move |(number, source)| Listing::new(marks, number, source))
    }

    /// Where a mend starts from: the last one, or else the student's own sources.
    fn sources_to_mend(&self) -> &'a [Source] {
        self.grade.mend().map_or(&self.marks.sources, |mend| &mend.sources)
    }
}

/// The CSS class of a criterion.
pub fn state(mark: &Mark) -> &'static str {
    match mark {
        _ if words::is_in_doubt(mark) => "unsure",
        _ if mark.points >= mark.max => "full",
        Mark { bonus: true, .. } => "optional",
        _ => "lost",
    }
}
