//! Who moved between two gradings, and under which criteria.

use serde::{Deserialize, Serialize};

use super::grade::Grade;
use crate::model::points::Points;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub assignment: Option<String>,
    pub student: String,
    pub from: Option<Points>,
    pub to: Option<Points>,
    pub shifts: Vec<Shift>,
    /// The work changed, and not only the grading.
    pub resubmitted: bool,
}

/// One criterion's part in a move. Points are `None` where the rubric had no such criterion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    pub criterion: String,
    pub from: Option<Points>,
    pub to: Option<Points>,
    /// Only the grader's own mark moved, beneath a TA's.
    pub overruled: bool,
}

impl Move {
    pub(super) fn between(before: &Grade, after: &Grade) -> Option<Move> {
        let (from, to) = (before.marks.points(), after.marks.points());
        let shifts = if from.is_some() && to.is_some() { shifts(before, after) } else { Vec::new() };
        (from != to || !shifts.is_empty()).then(|| Move {
            assignment: after.marks.assignment.clone(),
            student: after.marks.student.id.clone(),
            from,
            to,
            shifts,
            resubmitted: before.marks.digest != after.marks.digest,
        })
    }
}

fn shifts(before: &Grade, after: &Grade) -> Vec<Shift> {
    let points = |grade: &Grade, id: &str| {
        let mut marks = grade.marks.criteria.iter().zip(&grade.computed);
        marks.find(|(mark, _)| mark.id == id).map(|(mark, computed)| (mark.points, *computed)).unzip()
    };
    let removed = before.marks.criteria.iter().filter(|mark| points(after, &mark.id).0.is_none());
    let mut shifts = Vec::new();
    for mark in after.marks.criteria.iter().chain(removed) {
        let ((from, computed_from), (to, computed_to)) = (points(before, &mark.id), points(after, &mark.id));
        let criterion = mark.id.clone();
        if from.unwrap_or_default() != to.unwrap_or_default() {
            shifts.push(Shift { criterion, from, to, overruled: false });
        } else if computed_from.unwrap_or_default() != computed_to.unwrap_or_default() {
            shifts.push(Shift { criterion, from: computed_from, to: computed_to, overruled: true });
        }
    }
    let [slips, lateness] = [|it: &Grade| it.marks.given_back(), |it: &Grade| -it.marks.late_penalty()];
    for (name, of) in [("slips", slips), ("lateness", lateness)] {
        if of(before) != of(after) {
            shifts.push(Shift {
                criterion: name.into(),
                from: Some(of(before)),
                to: Some(of(after)),
                overruled: false,
            });
        }
    }
    shifts
}
