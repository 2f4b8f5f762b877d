//! The short feedback that goes into Moodle's worksheet beside a mark.

use crate::printable::one_line;
use crate::report;
use crate::results::Grade;

/// Starts the grader's part of a cell, so that the next export replaces that part and no other.
const OPENING: &str = "Autograder:";

/// What the teacher wrote in `cell`, followed by the student's marks and why points were lost.
pub fn comment(cell: &str, grade: &Grade) -> String {
    let marks = &grade.marks;
    let mut lines = vec![format!("{OPENING} {}", report::total(marks))];
    lines.extend(marks.problem.clone());
    for mark in marks.criteria.iter().filter(|mark| mark.points < mark.max && !mark.bonus) {
        let mut line = format!("{} ({})", mark.id, mark.points - mark.max);
        if grade.ruling(mark).is_none() && !mark.losses.is_empty() {
            let reasons: Vec<&str> = mark.losses.iter().take(3).map(|loss| loss.reason.as_str()).collect();
            line += &format!(": {}", reasons.join(" "));
        }
        lines.push(line);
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

const BREAK: &str = " <br>";
