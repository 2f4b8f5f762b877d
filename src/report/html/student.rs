//! One submission's page, for a TA and, with less in it, for the student.

use anyhow::Result;
use askama::Template;
use serde::Serialize;

use super::program::ProgramView;
use super::source::Listing;
use super::{Desk, Page, STYLE, Site, has_page, prose, student_path};
use crate::model::marks::{Mark, Marks, Status};
use crate::model::part::Part;
use crate::model::points::Points;
use crate::model::submission::Source;
use crate::report::{rows, words};
use crate::results::{Grade, Pinned};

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
    /// What work of no known assignment could count for.
    assignments: Vec<&'a str>,
}

/// The comments that stand on no line, and the form for any comment.
#[derive(Template)]
#[template(path = "comments.html", config = "src/report/html/askama.toml")]
pub struct Comments<'a> {
    pub grade: &'a Grade,
    pub is_for_ta: bool,
    pub is_editable: bool,
    /// The part of a sheet, if the page shows only its files.
    pub part: Option<&'a Part>,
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
        view: MarksView {
            grade,
            marks: &grade.marks,
            is_for_ta: true,
            is_editable: site.desk.is_some(),
            assignments: site.class.assignments(),
        },
    };
    Ok(page.render()?)
}

pub fn feedback(grade: &Grade) -> Result<String> {
    let marks = &grade.marks.clone().for_student();
    let view = MarksView { grade, marks, is_for_ta: false, is_editable: false, assignments: Vec::new() };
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
        let MarksView { grade, marks, is_for_ta, is_editable, .. } = *self;
        marks.programs().into_iter().map(move |(part, marks)| ProgramView {
            grade,
            marks,
            part,
            is_for_ta,
            is_editable,
        })
    }

    fn comments(&self) -> Comments<'a> {
        Comments { grade: self.grade, is_for_ta: self.is_for_ta, is_editable: self.is_editable, part: None }
    }

    /// The maximum, if the work has no mark and this TA can give it one.
    fn most_as_a_whole(&self) -> Option<Points> {
        (self.is_editable && self.marks.status != Status::Graded && !self.assignments.is_empty())
            .then_some(self.marks.max)
    }

    /// The files that are in no part of a sheet.
    fn ungraded(&self) -> Vec<Listing<'a>> {
        let marks = self.marks;
        let is_graded = |source: &Source| marks.parts.iter().any(|part| part.files.contains(&source.name));
        let ungraded = marks.sources.iter().enumerate().filter(|(_, source)| !is_graded(source));
        let listing = |(number, source)| {
            Listing::new(marks, "", number, source).with_comments(
                self.grade,
                self.is_for_ta,
                self.is_editable,
            )
        };
        ungraded.map(listing).collect()
    }
}

impl<'a> Comments<'a> {
    /// Those that a comment can stand in, each with its place among all the sources.
    fn files(&self) -> Vec<(usize, &String)> {
        let names = self.grade.marks.sources.iter().map(|source| &source.name).enumerate();
        names.filter(|(_, name)| self.part.is_none_or(|part| part.files.contains(name))).collect()
    }

    fn loose(&self) -> Vec<&'a Pinned> {
        self.grade.pinned.iter().filter(|it| it.place.is_none()).collect()
    }
}

/// Whether a TA has given points to a program that the grader could give none.
pub fn is_overruled(grade: &Grade, program: &Marks) -> bool {
    program
        .criteria
        .iter()
        .any(|mark| mark.max > Points::ZERO && !mark.manual && grade.ruling(mark).is_some())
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
