//! What `grader run` prints: each assignment's marks, who to review and who moved.

use super::rows::{is_missing, rows};
use super::text::{BAD, BOLD, DIM, GOOD, WARN, paint, wrap};
use super::words;
use crate::model::marks::Mark;
use crate::model::points::Points;
use crate::printable::one_line;
use crate::results::{Grade, Summary};

/// A longer name pushes its own row out, and not the whole table.
const WIDEST_NAME: usize = 48;

pub fn class_table(summary: &Summary) -> String {
    let mut view = String::new();
    for grades in summary.grades.chunk_by(|a, b| a.marks.assignment == b.marks.assignment) {
        view += &table(grades);
    }
    view += &queue(&summary.grades);
    view += &moves(summary);
    let folder = one_line(&summary.folder.display().to_string());
    if summary.dry_run {
        return view + &format!("This was a dry run: nothing in {folder} was changed.\n");
    }
    let report = one_line(&summary.folder.join("index.html").display().to_string());
    view + &format!("Report: {}, with results.json and grades.csv beside it.\n", paint(BOLD, report))
}

fn table(grades: &[Grade]) -> String {
    let assignment = grades[0].marks.assignment.as_deref().unwrap_or("Assignment unknown");
    let totals: Vec<_> = grades.iter().filter_map(|grade| grade.marks.points()).collect();
    let mut view =
        format!("{}: {}", paint(BOLD, one_line(assignment)), words::count(grades.len(), "student"));
    if !totals.is_empty() {
        let mean = totals.iter().copied().sum::<Points>().share(1.into(), totals.len().into());
        let full = grades.iter().filter(|grade| grade.marks.reaches_max()).count();
        view += &format!(", mean {mean}, {full} with full marks");
    }
    view.push('\n');

    let name_width = name_width(grades.iter().map(|grade| grade.marks.student.id.as_str())).max(7);
    let graded = grades.iter().filter(|grade| grade.marks.points().is_some());
    let total_width = graded.map(|grade| words::total(&grade.marks).len()).max().unwrap_or(0).max(4);
    let is_sheet = grades.iter().any(|grade| !grade.marks.parts.is_empty());
    let what = if is_sheet { "parts that are not full" } else { "points lost or gained" };
    view += &paint(DIM, format!("  {:name_width$}  {:>total_width$}    {what}", "student", "mark"));
    view.push('\n');
    for grade in grades {
        let marks = &grade.marks;
        let style = if marks.reaches_max() {
            GOOD
        } else if marks.points().is_none() {
            BAD
        } else {
            BOLD
        };
        let total = paint(style, format!("{:>total_width$}", words::total(marks)));
        let flag = if grade.needs_review() { paint(WARN, "?") } else { " ".into() };
        let row = format!("  {:name_width$}  {total} {flag}  {}", one_line(&marks.student.id), losses(grade));
        view += row.trim_end();
        view.push('\n');
    }
    view + "\n"
}

pub fn losses(grade: &Grade) -> String {
    let marks = &grade.marks;
    if let Some(problem) = &marks.problem {
        return one_line(problem.lines().next().unwrap_or_default());
    }
    let change = |mark: &Mark| match mark.bonus {
        _ if is_missing(grade, mark) => None,
        _ if marks.part(&mark.id).is_some() => {
            (mark.points != mark.max).then(|| format!("{} {}", mark.id, words::points(mark)))
        }
        true => (mark.points > Points::ZERO).then(|| format!("{} +{}", mark.id, mark.points)),
        false => (mark.points < mark.max).then(|| format!("{} {}", mark.id, mark.points - mark.max)),
    };
    let rows = rows(marks);
    let missing: Vec<&str> =
        rows.iter().filter(|row| is_missing(grade, row)).map(|row| row.id.as_str()).collect();
    let missing = (!missing.is_empty()).then(|| format!("missing: {}", missing.join(" ")));
    let slips = words::giving_back(marks).map(|_| format!("slips +{}", marks.given_back()));
    let late = marks.late.as_ref().map(|_| format!("late {}", -marks.late_penalty()));
    one_line(
        &rows
            .iter()
            .filter_map(change)
            .chain(missing)
            .chain(slips)
            .chain(late)
            .collect::<Vec<_>>()
            .join(", "),
    )
}

fn queue(grades: &[Grade]) -> String {
    let waiting: Vec<_> = grades.iter().filter(|grade| grade.needs_review()).collect();
    if waiting.is_empty() {
        return String::new();
    }
    let width = name_width(waiting.iter().map(|grade| grade.marks.student.id.as_str()));
    let mut view =
        format!("{} (marked ?), with `grader review`\n", paint(BOLD, format!("{} to review", waiting.len())));
    for grade in waiting {
        view +=
            &wrap(&format!("  {:width$}  ", one_line(&grade.marks.student.id)), &grade.reasons().join("\n"));
    }
    view + "\n"
}

fn moves(summary: &Summary) -> String {
    let moved = if summary.dry_run { "would move" } else { "moved" };
    if summary.moves.is_empty() {
        return if summary.regraded > 0 { format!("Nobody {moved}.\n") } else { String::new() };
    }
    let width = name_width(summary.moves.iter().map(|it| it.student.as_str()));
    let mut view = paint(BOLD, format!("{} {moved}", words::count(summary.moves.len(), "student"))) + "\n";
    for it in &summary.moves {
        let (student, assignment) = (one_line(&it.student), one_line(it.assignment.as_deref().unwrap_or("")));
        let change = paint(if it.to < it.from { BAD } else { GOOD }, words::change(it));
        view += format!("  {student:width$}  {assignment}  {change}  {}", one_line(&words::causes(it)))
            .trim_end();
        view.push('\n');
    }
    view + "\n"
}

fn name_width<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    names.map(|name| one_line(name).chars().count()).max().unwrap_or(0).min(WIDEST_NAME)
}
