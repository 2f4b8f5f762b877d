//! The short feedback that goes into Moodle's worksheet beside a mark.

use crate::model::marks::{Loss, Mark, Marks};
use crate::model::outcome::NotJudged;
use crate::printable::one_line;
use crate::report;
use crate::results::Grade;

/// Starts the grader's part of a cell, so that the next export replaces that part and no other.
const OPENING: &str = "Autograder:";

const REASONS_SHOWN: usize = 3;

/// What the teacher wrote in `cell`, followed by the student's marks and why points were lost.
pub fn comment(cell: &str, grade: &Grade) -> String {
    let marks = &grade.marks.clone().for_student();
    let mut lines = vec![format!("{OPENING} {}", report::total(marks))];
    for (part, own) in marks.programs() {
        let why = reasons(&own, grade);
        lines.extend(
            part.filter(|_| !why.is_empty()).map(|part| format!("{}: {}", part.name, report::total(&own))),
        );
        // Where a part has nothing to grade, its problem says it all.
        lines.extend(why.into_iter().take(if part.is_some_and(|it| it.is_missing()) {
            1
        } else {
            usize::MAX
        }));
    }
    lines.extend(marks.late.iter().map(|late| format!("Late ({}): {}", -marks.late_penalty(), late.what)));
    lines.extend(grade.comments());
    // Moodle shows the cell as HTML, where `<stdio.h>` would vanish and a line break is a space.
    let escape = |line: &String| one_line(line).replace('&', "&amp;").replace('<', "&lt;");
    let ours = lines.iter().map(escape).collect::<Vec<_>>().join(BREAK);
    match cell.split(OPENING).next().unwrap_or_default().trim_end().trim_end_matches(BREAK.trim()).trim_end()
    {
        "" => ours,
        theirs => format!("{theirs}{BREAK}{ours}"),
    }
}

/// Why one program lost points.
fn reasons(marks: &Marks, grade: &Grade) -> Vec<String> {
    let mut lines = Vec::from_iter(marks.problem.clone());
    let is_in_doubt = |mark: &Mark| !mark.not_judged.is_empty() && marks.problem.is_none();
    let is_worth_a_line = |mark: &&Mark| !mark.bonus && (mark.points < mark.max || is_in_doubt(mark));
    for mark in marks.criteria.iter().filter(is_worth_a_line) {
        let mut line = format!("{} ({})", mark.id, mark.points - mark.max);
        let losses = mark.losses.iter().take(REASONS_SHOWN).map(Loss::reason);
        let reasons: Vec<String> = losses.chain(mark.not_judged.iter().map(NotJudged::to_string)).collect();
        if grade.ruling(mark).is_none() && !reasons.is_empty() {
            line += &format!(": {}", reasons.join(" "));
        }
        lines.push(line);
    }
    lines.extend(report::giving_back(marks).map(|why| format!("Slips (+{}): {why}", marks.given_back())));
    lines
}

const BREAK: &str = " <br>";
