//! One submission's page, for a TA and, with less in it, for the student.

use anyhow::Result;
use askama::Template;
use serde::Serialize;

use super::program::ProgramView;
use super::source::Listing;
use super::{Desk, Page, STYLE, Site, has_page, prose, student_path};
use crate::model::marks::{Mark, Marks, Status};
use crate::model::submission::Source;
use crate::report::{rows, words};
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
    view: MarksView<'a>,
}

#[derive(Template)]
#[template(path = "feedback.html", config = "src/report/html/askama.toml")]
struct FeedbackPage<'a> {
    style: &'a str,
    view: MarksView<'a>,
}

/// The marks, their reasons and the source.
#[derive(Template)]
#[template(path = "marks.html", config = "src/report/html/askama.toml")]
struct MarksView<'a> {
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
        view: MarksView { grade, marks: &grade.marks, is_for_ta: true, is_editable: site.desk.is_some() },
    };
    Ok(page.render()?)
}

pub fn feedback(grade: &Grade) -> Result<String> {
    let marks = &grade.marks.clone().for_student();
    let view = MarksView { grade, marks, is_for_ta: false, is_editable: false };
    Ok(FeedbackPage { style: STYLE, view }.render()?)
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

impl<'a> MarksView<'a> {
    fn programs(&self) -> impl Iterator<Item = ProgramView<'a>> {
        let MarksView { grade, marks, is_for_ta, is_editable } = *self;
        marks.programs().into_iter().map(move |(part, marks)| ProgramView {
            grade,
            marks,
            part,
            is_for_ta,
            is_editable,
        })
    }

    fn comments(&self) -> Vec<&'a Decision> {
        self.grade.standing(Action::Comment).collect()
    }

    /// The files that are in no part of a sheet.
    fn ungraded(&self) -> Vec<Listing<'a>> {
        let marks = self.marks;
        let is_graded = |source: &Source| marks.parts.iter().any(|part| part.files.contains(&source.name));
        let ungraded = marks.sources.iter().enumerate().filter(|(_, source)| !is_graded(source));
        ungraded.map(|(number, source)| Listing::new(marks, "", number, source)).collect()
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
