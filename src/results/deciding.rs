//! Checks what a TA asks for, and records it as decisions.

use anyhow::{Context, Result, bail, ensure};

use super::book::{self, Book};
use super::class::criterion;
use super::decisions::{Action, Decision, mend_of, standing};
use super::entry::who;
use super::pinned::SourceLine;
use super::rulings::TOTAL;
use super::{Class, Folder, Grade};
use crate::digest::Digest;
use crate::model::flag::Flag;
use crate::model::marks::{Mark, Marks, Status};
use crate::model::points::Points;
use crate::model::remark::Remark;
use crate::model::submission::Mend;
use crate::printable::one_line;

/// Enough for sixteenths. More is a slip of the hand, or a float that a script did not round.
const MOST_PLACES: u32 = 4;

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
        line: Option<SourceLine>,
    },
    Reviewed,
    Reject {
        slip: String,
        why: String,
    },
    Withdraw {
        id: String,
    },
    Mend {
        mend: Mend,
        why: String,
    },
    /// Adds a remark to the criterion's list, or changes the one with its id.
    List {
        criterion: String,
        remark: Remark,
    },
    /// Takes a remark that a TA added off the list.
    Unlist {
        criterion: String,
        id: String,
    },
    Apply {
        criterion: String,
        remark: Remark,
        line: Option<SourceLine>,
    },
    /// Takes a remark from the student, on every line that it is on.
    TakeOff {
        criterion: String,
        id: String,
    },
}

impl Folder {
    /// Records every request about every one of `grades`, or none if any is refused. No report is drawn yet.
    pub fn decide(&self, by: &str, grades: &[&Grade], requests: &[DecisionRequest]) -> Result<Vec<Decision>> {
        let pairs = grades.iter().flat_map(|grade| requests.iter().map(move |request| (grade, request)));
        let made = pairs.map(|(grade, request)| decision(by, grade, request)).collect::<Result<Vec<_>>>()?;
        book::append(&self.root, by, &made).map(|()| made)
    }

    /// Makes it as if these decisions had never been made. Gives them.
    pub fn undo(&self, by: &str, class: &Class, ids: &[String]) -> Result<Vec<Decision>> {
        let lists = class.by_assignment().map(|grades| &grades[0].listings[..]);
        let all = class.grades.iter().map(|grade| &grade.decisions[..]).chain(lists).flat_map(standing);
        let undone: Vec<_> =
            all.filter(|it| it.action != Action::Undo && ids.contains(&it.id)).cloned().collect();
        ensure!(
            !ids.is_empty() && undone.len() == ids.len(),
            "That cannot be undone, since it has been changed again."
        );
        let undoing = |it: &Decision| {
            let Decision { id, assignment, student, work, criterion, .. } = it.clone();
            Ok(Decision {
                student,
                work,
                criterion,
                replaces: vec![id],
                ..Decision::blank(by, Action::Undo, assignment)?
            })
        };
        book::append(&self.root, by, &undone.iter().map(undoing).collect::<Result<Vec<_>>>()?)
            .map(|()| undone)
    }

    /// Stores the marks that work got with the mend that now stands for it, or with none. No report is drawn yet.
    pub fn put_mended(&self, marks: Marks, mend: Option<&Mend>) -> Result<()> {
        let lock = self.lock_for_writing()?;
        let (mut index, book, who) = (self.store().index()?, Book::read(&self.root)?, who(&marks));
        let standing = mend_of(book.about(&who), &marks.digest);
        let entry = index.entries.iter_mut().find(|it| super::entry::who(&it.outline) == who);
        // A run or another TA may have been quicker, and then these marks are not the ones that are wanted.
        let is_wanted = standing.and_then(|it| it.mend.as_ref()) == mend;
        let Some(entry) = entry.filter(|it| is_wanted && it.outline.digest == marks.digest) else {
            return Ok(());
        };
        let id = standing.map(|decision| decision.id.clone());
        *entry = self.store().add(marks, Digest::of(&(&id, &entry.file)), id, false)?;
        self.update(index, &book, lock)?.commit(|_| ()).map(drop)
    }
}

/// It replaces only decisions that `grade` holds, which are those that the TA could have seen.
pub(super) fn decision(by: &str, grade: &Grade, request: &DecisionRequest) -> Result<Decision> {
    let marks = &grade.marks;
    let about_nobody = |action| Decision::blank(by, action, marks.assignment.clone());
    let blank = |action, why: &str| {
        let (student, work, why) = (marks.student.id.clone(), marks.digest.clone(), why.trim().to_owned());
        anyhow::Ok(Decision { student, work, why, ..about_nobody(action)? })
    };
    let all_under = |id| ids(grade.under(id, Action::Set).chain(grade.under(id, Action::Apply)));
    let listed = |id: &str, remark: &str| {
        let found = grade.list(criterion(marks, id)?).into_iter().find(|it| it.remark.id == remark);
        anyhow::Ok(found.map(|it| it.decisions).unwrap_or_default())
    };
    Ok(match request {
        DecisionRequest::Set { criterion: id, points, why } => {
            let max = check_mark(grade, id, *points)?;
            ensure!(!why.trim().is_empty(), "say why: the student will read it");
            Decision {
                criterion: Some(id.clone()),
                points: Some(*points),
                max: Some(max),
                seen: Some(grade.mend_in_force().to_owned()),
                replaces: all_under(id),
                ..blank(Action::Set, why)?
            }
        }
        DecisionRequest::Clear { criterion: id, why } => {
            let replaces = all_under(id);
            if replaces.is_empty() {
                bail!("no TA has set {} for {}", criterion(marks, id)?.id, one_line(&marks.student.id));
            }
            Decision { criterion: Some(id.clone()), replaces, ..blank(Action::Withdraw, why)? }
        }
        DecisionRequest::Comment { text, line } => {
            ensure!(!text.trim().is_empty(), "the comment is empty");
            Decision { line: line.clone(), ..blank(Action::Comment, text)? }
        }
        DecisionRequest::Reviewed => {
            let is_judged_twice = marks.flags.iter().any(|flag| matches!(flag, Flag::JudgedTwice { .. }));
            Decision {
                seen: Some(grade.seen.clone()),
                replaces: ids(grade.standing(Action::Reviewed)),
                beside: ids(grade.standing(Action::Apply).filter(|_| is_judged_twice)),
                ..blank(Action::Reviewed, "")?
            }
        }
        DecisionRequest::Reject { slip, why } => {
            ensure!(marks.standing_slips().any(|it| it.id == *slip), "no such slip stands");
            Decision { slip: Some(slip.clone()), ..blank(Action::Reject, why)? }
        }
        DecisionRequest::Withdraw { id } => {
            let earlier = standing(&grade.decisions).find(|it| it.id == *id && !it.is_taking_back());
            let criterion = earlier.context("that decision no longer stands")?.criterion.clone();
            Decision { criterion, replaces: vec![id.clone()], ..blank(Action::Withdraw, "")? }
        }
        DecisionRequest::Mend { mend, why } => {
            let replaces = ids(grade.standing(Action::Mend));
            Decision { mend: Some(mend.clone()), replaces, ..blank(Action::Mend, why)? }
        }
        DecisionRequest::List { criterion: id, remark } => {
            check_remark(criterion(marks, id)?, remark)?;
            let in_rubric = criterion(marks, id)?.offered.iter().find(|it| it.id == remark.id);
            let (points, replaces) = (in_rubric.map(|it| it.deduct), listed(id, &remark.id)?);
            with_remark(Decision { points, replaces, ..about_nobody(Action::List)? }, id, remark)
        }
        DecisionRequest::Unlist { criterion: id, id: remark } => {
            let replaces = listed(id, remark)?;
            ensure!(!replaces.is_empty(), "no TA has added that remark");
            Decision { criterion: Some(id.clone()), replaces, ..about_nobody(Action::Withdraw)? }
        }
        DecisionRequest::Apply { criterion: id, remark, line } => {
            check_remark(criterion(marks, id)?, remark)?;
            let has_company = grade.under(id, Action::Apply).any(|it| it.by != by);
            let beside = ids(grade.under(id, Action::Apply).filter(|_| has_company));
            let replaces = ids(grade.under(id, Action::Set));
            with_remark(
                Decision { replaces, beside, line: line.clone(), ..blank(Action::Apply, "")? },
                id,
                remark,
            )
        }
        DecisionRequest::TakeOff { criterion: id, id: remark } => {
            let given = grade
                .given_under(id)
                .find(|it| it.remark.id == *remark)
                .context("that remark was not given")?;
            let (criterion, replaces) = (Some(id.clone()), given.decisions.clone());
            Decision { criterion, replaces, ..blank(Action::Withdraw, &given.remark.text)? }
        }
    })
}

fn with_remark(decision: Decision, criterion: &str, remark: &Remark) -> Decision {
    let Remark { id, text, deduct } = remark.clone();
    let (criterion, why) = (Some(criterion.to_owned()), text.trim().to_owned());
    Decision { criterion, remark: Some(id), deduct: Some(deduct), why, ..decision }
}

/// The criterion's maximum, if it can take these points.
fn check_mark(grade: &Grade, id: &str, points: Points) -> Result<Points> {
    let (marks, whole) = (&grade.marks, grade.whole().filter(|_| id == TOTAL));
    if marks.status != Status::Graded && whole.is_none() {
        let (student, problem) =
            (one_line(&marks.student.id), marks.problem.as_deref().unwrap_or("it was not graded"));
        bail!(
            "{student} has no marks to change: {}. To mark it as a whole, set `{TOTAL}`",
            one_line(problem)
        );
    }
    let &Mark { min, max, .. } = whole.as_ref().map_or_else(|| criterion(marks, id), Ok)?;
    let is_sign_missing = points > Points::ZERO && -points >= min;
    let hint = if is_sign_missing { format!("; to deduct {points}, give -{points}") } else { String::new() };
    ensure!(min <= points && points <= max, "{points} is out of range: {id} takes {min} to {max}{hint}");
    check_places(points).map(|()| max)
}

fn check_remark(mark: &Mark, Remark { text, deduct, .. }: &Remark) -> Result<()> {
    let (id, most) = (&mark.id, mark.max - mark.min);
    ensure!(mark.manual, "{id} is not marked by hand, so it has no remarks");
    ensure!(!text.trim().is_empty(), "the remark is empty");
    ensure!(
        (Points::ZERO..=most).contains(deduct),
        "a remark on {id} takes off from 0 to {most}, not {deduct}"
    );
    check_places(*deduct)
}

fn check_places(points: Points) -> Result<()> {
    ensure!(points.decimal_places() <= MOST_PLACES, "{points} has more than {MOST_PLACES} decimal places");
    Ok(())
}

fn ids<'a>(decisions: impl Iterator<Item = &'a Decision>) -> Vec<String> {
    decisions.map(|decision| decision.id.clone()).collect()
}
