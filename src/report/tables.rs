//! The marks for scripts and spreadsheets: `results.json` and `grades.csv`.

use anyhow::Result;
use serde::Serialize;

use super::text::cell;
use crate::model::flag::Flag;
use crate::model::marks::{Loss, Marks, Status};
use crate::model::note::Place;
use crate::model::outcome::NotJudged;
use crate::model::part::Part;
use crate::model::points::Points;
use crate::model::remark::Remark;
use crate::model::slip::Slip;
use crate::results::{Class, Grade, Pinned, Record};

/// The format of `results.json`. Fields are only ever added to it, so that scripts keep working.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Results<'a> {
    format: u32,
    assignments: &'a [Record],
    submissions: Vec<Submission<'a>>,
}

#[derive(Serialize)]
struct Submission<'a> {
    student: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    assignment: Option<&'a str>,
    status: Status,
    points: Option<Points>,
    max: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<&'a str>,
    review: Vec<String>,
    /// The code of each of `review`.
    review_codes: Vec<&'static str>,
    reviewed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    held: Option<String>,
    criteria: Vec<Criterion<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<PartMark<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    slips: Vec<SlipLine<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_wrong_output: Option<&'a Place>,
    /// By the limit on what a slip may cost. It is part of `points`.
    #[serde(skip_serializing_if = "Option::is_none")]
    given_back: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    late: Option<Lateness<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<&'a str>,
    fingerprint: &'a str,
}

#[derive(Serialize)]
struct Criterion<'a> {
    id: &'a str,
    points: Points,
    max: Points,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bonus: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mistakes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mistake_codes: Vec<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    not_judged: &'a [NotJudged],
    /// It is for a TA to mark, and none has.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    awaits_hand: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<&'a Remark>,
    #[serde(rename = "override", skip_serializing_if = "Option::is_none")]
    ruling: Option<Ruling<'a>>,
}

/// Its points are those that it gets alone.
#[derive(Serialize)]
struct PartMark<'a> {
    name: &'a str,
    /// `graded` or `missing`.
    status: Status,
    files: &'a [String],
    points: Points,
    max: Points,
    weight: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_wrong_output: Option<&'a Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given_back: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<&'a str>,
}

#[derive(Serialize)]
struct SlipLine<'a> {
    file: &'a str,
    line: usize,
    before: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<&'a str>,
    /// Counted from 1. One slip can take several lines.
    slip: usize,
    #[serde(skip_serializing_if = "str::is_empty")]
    what: &'a str,
}

#[derive(Serialize)]
struct Ruling<'a> {
    computed: Points,
    by: &'a str,
    at: jiff::Timestamp,
    why: &'a str,
}

#[derive(Serialize)]
struct Lateness<'a> {
    what: &'a str,
    percent: Points,
    points: Points,
}

pub fn results_json(class: &Class) -> Result<String> {
    let submissions = class.grades.iter().map(submission).collect();
    let results = Results { format: FORMAT, assignments: &class.records, submissions };
    Ok(serde_json::to_string_pretty(&results)? + "\n")
}

/// One of `results.json`'s submissions.
pub fn submission_json(marks: &Marks) -> Result<String> {
    Ok(serde_json::to_string_pretty(&submission(&Grade::from(marks.clone())))?)
}

/// A row for each submission, with a column for each part and each criterion of any assignment.
pub fn grades_csv(class: &Class) -> Result<Vec<u8>> {
    let mut ids = Vec::new();
    for (id, _) in class.grades.iter().filter(|it| it.is_itemised()).flat_map(|it| columns_of(&it.marks)) {
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
    let mut csv = csv::Writer::from_writer(Vec::new());
    let columns = ["student", "name", "assignment", "status", "points", "max", "late", "review"];
    csv.write_record(columns.into_iter().chain(ids.iter().map(|id| id.as_str())).map(cell))?;
    let number = |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    for grade in &class.grades {
        let marks = &grade.marks;
        let fixed = [
            cell(&marks.student.id),
            cell(marks.student.name.as_deref().unwrap_or_default()),
            cell(marks.assignment.as_deref().unwrap_or_default()),
            serde_json::to_value(marks.status)?.as_str().unwrap_or_default().to_owned(),
            number(marks.points()),
            number(marks.assignment.as_ref().map(|_| marks.max)),
            number(marks.late.as_ref().map(|_| -marks.late_penalty())),
            if grade.needs_review() { cell(&grade.reasons().join("; ")) } else { String::new() },
        ];
        let own: Vec<_> =
            columns_of(marks).filter(|_| marks.status == Status::Graded && grade.is_itemised()).collect();
        let points = |id: &&String| own.iter().find(|(own, _)| own == id);
        csv.write_record(fixed.into_iter().chain(ids.iter().map(|id| number(points(id).map(|it| it.1)))))?;
    }
    Ok(csv.into_inner()?)
}

fn columns_of(marks: &Marks) -> impl Iterator<Item = (&String, Points)> {
    let parts = marks.parts.iter().map(|part| (&part.name, marks.points_of(part)));
    parts.chain(marks.criteria.iter().map(|mark| (&mark.id, mark.points)))
}

fn submission(grade: &Grade) -> Submission<'_> {
    let marks = &grade.marks;
    let criteria = marks.criteria.iter().zip(&grade.computed).map(|(mark, &computed)| Criterion {
        id: &mark.id,
        points: mark.points,
        max: mark.max,
        bonus: mark.bonus,
        mistakes: mark.losses.iter().map(Loss::words).collect(),
        mistake_codes: mark.losses.iter().map(|loss| loss.mistake.code()).collect(),
        not_judged: &mark.not_judged,
        awaits_hand: grade.awaits_hand(mark),
        remarks: grade.given_under(&mark.id).map(|given| &given.remark).collect(),
        ruling: grade.ruling(mark).map(|it| Ruling { computed, by: &it.by, at: it.at, why: &it.why }),
    });
    Submission {
        student: &marks.student.id,
        name: marks.student.name.as_deref(),
        assignment: marks.assignment.as_deref(),
        status: marks.status,
        points: marks.points(),
        max: marks.max,
        problem: marks.problem.as_deref(),
        review: grade.reasons(),
        review_codes: marks.flags.iter().map(Flag::code).collect(),
        reviewed: grade.reviewed,
        held: grade.held.as_ref().map(Flag::to_string),
        criteria: criteria.collect(),
        parts: marks.parts.iter().map(|part| part_mark(marks, part)).collect(),
        slips: marks.standing_slips().zip(1..).flat_map(slip_lines).collect(),
        first_wrong_output: marks.slips.first_wrong_output.as_ref(),
        given_back: Some(marks.given_back()).filter(|it| *it > Points::ZERO),
        late: (marks.late.as_ref()).map(|late| Lateness {
            what: &late.what,
            percent: late.percent,
            points: -marks.late_penalty(),
        }),
        comments: grade.pinned.iter().map(Pinned::in_words).collect(),
        reading: marks.reading.as_deref(),
        fingerprint: &marks.fingerprint,
    }
}

fn part_mark<'a>(marks: &Marks, part: &'a Part) -> PartMark<'a> {
    let Marks { max, problem, slips, reading, .. } = &part.rest;
    PartMark {
        name: &part.name,
        status: if part.is_missing() { Status::Missing } else { Status::Graded },
        files: &part.files,
        points: marks.points_of(part),
        max: *max,
        weight: part.weight,
        problem: problem.as_deref(),
        first_wrong_output: slips.first_wrong_output.as_ref(),
        given_back: Some(slips.given_back(marks.criteria_of(part))).filter(|it| *it > Points::ZERO),
        reading: reading.as_deref(),
    }
}

fn slip_lines((slip, number): (&Slip, usize)) -> impl Iterator<Item = SlipLine<'_>> {
    slip.lines.iter().map(move |it| SlipLine {
        file: &it.place.file,
        line: it.place.line,
        before: &it.before,
        after: it.after.as_deref(),
        slip: number,
        what: &slip.what,
    })
}
