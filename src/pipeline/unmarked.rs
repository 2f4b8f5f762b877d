//! The results that are known before anything is built, and those that have no mark.

use anyhow::Error;

use super::lines;
use crate::assignment::{Assignment, By, Coursework};
use crate::model::flag::Flag;
use crate::model::marks::{Marks, Status};
use crate::model::points::Points;
use crate::model::submission::Submission;

/// What a result says of the assignment or the sheet that it is for.
#[derive(Clone, Copy)]
pub struct Heading<'a> {
    name: &'a str,
    fingerprint: &'a str,
    points: Points,
    needs_makefile: bool,
}

impl<'a> From<&'a Assignment> for Heading<'a> {
    fn from(it: &'a Assignment) -> Heading<'a> {
        Heading {
            name: it.name(),
            fingerprint: &it.fingerprint,
            points: it.rubric.points,
            needs_makefile: it.rubric.has(By::Makefile),
        }
    }
}

impl<'a> From<&'a Coursework> for Heading<'a> {
    fn from(it: &'a Coursework) -> Heading<'a> {
        match it {
            Coursework::Single(assignment) => Heading::from(&**assignment),
            Coursework::Sheet(_) => Heading {
                name: it.name(),
                fingerprint: it.fingerprint(),
                points: it.points(),
                needs_makefile: false,
            },
        }
    }
}

/// With no criterion marked yet.
pub fn blank(submission: &Submission, assignment: Option<Heading>) -> Marks {
    Marks {
        student: submission.student.clone(),
        assignment: assignment.map(|it| it.name.to_owned()),
        digest: submission.digest(),
        fingerprint: assignment.map(|it| it.fingerprint.to_owned()).unwrap_or_default(),
        max: assignment.map(|it| it.points).unwrap_or_default(),
        flags: submission.flags.clone(),
        sources: submission.sources.clone(),
        makefile: submission.makefile.clone().filter(|_| assignment.is_some_and(|it| it.needs_makefile)),
        repairs: submission
            .mend
            .as_ref()
            .map_or(vec![], |mend| lines::mends(&submission.sources, &mend.sources)),
        ..Marks::default()
    }
}

pub fn unreadable(mut marks: Marks, cause: String) -> Marks {
    if marks.flags.is_empty() {
        marks.flags.push(Flag::Unreadable(cause.clone()));
    }
    Marks { status: Status::Unreadable, problem: Some(cause), ..marks }
}

/// For work whose assignment could not be told. `advice` says how to name one.
pub fn unassigned(submission: &Submission, advice: &str) -> Marks {
    let mut marks = blank(submission, None);
    if let Some(cause) = &submission.unreadable {
        return unreadable(marks, cause.clone());
    }
    marks.flags.push(Flag::UnknownAssignment);
    let problem = format!("its assignment could not be told from its content; {advice}");
    Marks { status: Status::UnknownAssignment, problem: Some(problem), ..marks }
}

/// For work that the grader failed on.
pub fn failed(submission: &Submission, assignment: Option<Heading>, error: &Error) -> Marks {
    let (problem, flags) = (Some(format!("{error:#}")), vec![Flag::GraderFailed]);
    Marks { status: Status::Failed, problem, flags, ..blank(submission, assignment) }
}
