//! The results that are known before anything is built, and those that have no mark.

use anyhow::Error;

use super::lines;
use crate::assignment::{Assignment, By};
use crate::model::flag::Flag;
use crate::model::marks::{Marks, Status};
use crate::model::submission::Submission;

/// With no criterion marked yet.
pub fn blank(submission: &Submission, assignment: Option<&Assignment>) -> Marks {
    Marks {
        student: submission.student.clone(),
        assignment: assignment.map(|it| it.name().to_owned()),
        digest: submission.digest(),
        fingerprint: assignment.map(|it| it.fingerprint.clone()).unwrap_or_default(),
        max: assignment.map(|it| it.rubric.points).unwrap_or_default(),
        flags: submission.flags.clone(),
        sources: submission.sources.clone(),
        makefile: submission
            .makefile
            .clone()
            .filter(|_| assignment.is_some_and(|it| it.rubric.has(By::Makefile))),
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
pub fn failed(submission: &Submission, assignment: Option<&Assignment>, error: &Error) -> Marks {
    let (problem, flags) = (Some(format!("{error:#}")), vec![Flag::GraderFailed]);
    Marks { status: Status::Failed, problem, flags, ..blank(submission, assignment) }
}
