//! Checks what a TA asks for, and records it as decisions.

use anyhow::{Context, Result, bail, ensure};
use jiff::{Timestamp, Unit};

use super::batch::Batch;
use super::class::criterion;
use super::decisions::{self, Action, Book, Decision, standing};
use super::entry::who;
use super::{Folder, Grade, Update};
use crate::digest::Digest;
use crate::model::marks::{Marks, Status};
use crate::model::points::Points;
use crate::model::submission::Mend;
use crate::printable::one_line;

pub enum DecisionRequest {
    Set {
        criterion: String,
        points: Points,
        why: String,
    },
    /// Back to the grader's own mark.
    Clear {
        criterion: String,
        why: String,
    },
    Comment {
        text: String,
    },
    Reviewed,
    Reject {
        slip: String,
        why: String,
    },
    Withdraw {
        id: String,
    },
    /// With the marks that the mended sources got.
    Mend {
        mend: Mend,
        why: String,
        marks: Box<Marks>,
    },
}

impl Folder {
    /// Records every request about every one of `grades`, or none if any is refused.
    pub fn decide(&self, by: &str, grades: &[&Grade], requests: &[DecisionRequest]) -> Result<Update> {
        ensure!(!by.trim().is_empty(), "a decision needs the name of the TA: give it with --ta");
        let lock = self.lock_for_writing()?;
        let (mut index, mut book) = (self.store().index()?, Book::read(&self.root)?);
        let mut made = Vec::new();
        for grade in grades {
            let (who, student) = (who(&grade.marks), one_line(&grade.marks.student.id));
            let entry = index.entries.iter_mut().find(|entry| super::entry::who(&entry.outline) == who);
            let entry = entry.with_context(|| format!("{student} is no longer listed"))?;
            for request in requests {
                let decision = decision(by, grade, request)?;
                if let DecisionRequest::Mend { marks, .. } = request {
                    let key = Digest::of(&decision.id);
                    *entry = self.store().add((**marks).clone(), key, Some(decision.id.clone()), false)?;
                }
                book.add(decision.clone());
                made.push(decision);
            }
        }
        // The decisions are saved first and by themselves, so that they are kept even if no report can be written.
        let batch = Batch::new(&self.root)?;
        decisions::append(&batch, &self.root, by, &made)?;
        batch.commit()?;

        self.update(index, &book, lock)
    }
}

/// It replaces only decisions that `grade` holds, which are those that the TA could have seen.
fn decision(by: &str, grade: &Grade, request: &DecisionRequest) -> Result<Decision> {
    let marks = &grade.marks;
    let blank = |action, why: &str| {
        anyhow::Ok(Decision {
            id: format!("{:012x}", getrandom::u64().map_err(anyhow::Error::msg)? >> 16),
            by: by.to_owned(),
            at: Timestamp::now().round(Unit::Second)?,
            assignment: marks.assignment.clone(),
            student: marks.student.id.clone(),
            work: marks.digest.clone(),
            action,
            criterion: None,
            points: None,
            max: None,
            why: why.trim().to_owned(),
            seen: None,
            replaces: Vec::new(),
            mend: None,
            slip: None,
        })
    };
    Ok(match request {
        DecisionRequest::Set { criterion: id, points, why } => {
            let max = check_mark(marks, id, *points)?;
            ensure!(!why.trim().is_empty(), "say why: the student will read it");
            let (criterion, replaces) = (Some(id.clone()), ids(grade.set_by(id)));
            Decision {
                criterion,
                points: Some(*points),
                max: Some(max),
                replaces,
                ..blank(Action::Set, why)?
            }
        }
        DecisionRequest::Clear { criterion: id, why } => {
            let replaces = ids(grade.set_by(id));
            if replaces.is_empty() {
                bail!("no TA has set {} for {}", criterion(marks, id)?.id, one_line(&marks.student.id));
            }
            Decision { criterion: Some(id.clone()), replaces, ..blank(Action::Withdraw, why)? }
        }
        DecisionRequest::Comment { text } => {
            ensure!(!text.trim().is_empty(), "the comment is empty");
            blank(Action::Comment, text)?
        }
        DecisionRequest::Reviewed => {
            let replaces = ids(grade.standing(Action::Reviewed));
            Decision { seen: Some(grade.seen.clone()), replaces, ..blank(Action::Reviewed, "")? }
        }
        DecisionRequest::Reject { slip, why } => {
            ensure!(marks.standing_slips().any(|it| it.id == *slip), "no such slip stands");
            Decision { slip: Some(slip.clone()), ..blank(Action::Reject, why)? }
        }
        DecisionRequest::Withdraw { id } => {
            let earlier = standing(&grade.decisions).find(|decision| decision.id == *id);
            let criterion = earlier.context("that decision no longer stands")?.criterion.clone();
            Decision { criterion, replaces: vec![id.clone()], ..blank(Action::Withdraw, "")? }
        }
        DecisionRequest::Mend { mend, why, .. } => {
            let replaces = ids(grade.standing(Action::Mend));
            Decision { mend: Some(mend.clone()), replaces, ..blank(Action::Mend, why)? }
        }
    })
}

/// The criterion's maximum, if it can take these points.
fn check_mark(marks: &Marks, id: &str, points: Points) -> Result<Points> {
    if marks.status != Status::Graded {
        let problem = marks.problem.as_deref().unwrap_or("it was not graded");
        bail!("{} has no marks to change: {}", one_line(&marks.student.id), one_line(problem));
    }
    let mark = criterion(marks, id)?;
    let (min, max) = (mark.min, mark.max);
    let is_sign_missing = points > Points::ZERO && -points >= min;
    let hint = if is_sign_missing { format!("; to deduct {points}, give -{points}") } else { String::new() };
    ensure!(min <= points && points <= max, "{points} is out of range: {id} takes {min} to {max}{hint}");
    Ok(max)
}

fn ids<'a>(decisions: impl Iterator<Item = &'a Decision>) -> Vec<String> {
    decisions.map(|decision| decision.id.clone()).collect()
}
