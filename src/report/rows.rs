//! What a summary of some marks has a row for: each criterion, or on a sheet each part.

use std::borrow::Cow;

use crate::model::marks::{Mark, Marks};
use crate::model::part::Part;
use crate::results::Grade;

pub fn rows(marks: &Marks) -> Cow<'_, [Mark]> {
    if marks.parts.is_empty() {
        return Cow::Borrowed(&marks.criteria);
    }
    marks.parts.iter().map(|part| row_of(marks, part)).collect()
}

/// A whole part as if it were one criterion.
pub fn row_of(marks: &Marks, part: &Part) -> Mark {
    let criteria = marks.criteria_of(part);
    let is_whole = criteria.iter().all(|mark| mark.losses.is_empty()) && part.rest.problem.is_none();
    Mark {
        id: part.name.clone(),
        title: part.name.clone(),
        points: marks.points_of(part),
        max: part.rest.max,
        not_judged: criteria.iter().filter(|_| is_whole).flat_map(|mark| mark.not_judged.clone()).collect(),
        ..Mark::default()
    }
}

/// The criteria that a row stands for.
pub fn criteria_in<'m>(marks: &'m Marks, row: &'m Mark) -> &'m [Mark] {
    marks.part(&row.id).map_or(std::slice::from_ref(row), |part| marks.criteria_of(part))
}

pub fn is_set_by_ta(grade: &Grade, row: &Mark) -> bool {
    criteria_in(&grade.marks, row).iter().any(|mark| grade.ruling(mark).is_some())
}

/// Whether it is a part that was not handed in, and that no TA has marked all the same.
pub fn is_missing(grade: &Grade, row: &Mark) -> bool {
    grade.marks.part(&row.id).is_some_and(Part::is_missing) && !is_set_by_ta(grade, row)
}
