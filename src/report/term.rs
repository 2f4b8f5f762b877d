//! The term in words: one person's term for the terminal and their page, and everyone's as CSV.

use anyhow::Result;
use serde::Serialize;

use super::class_table::losses;
use super::text::{BOLD, DIM, WARN, cell, paint, wrap};
use super::words;
use crate::model::points::Points;
use crate::printable::one_line;
use crate::term::{Cell, Column, Row, State, Term};
use crate::text::first_few;

/// The columns of the CSV that stand before the assignments', and those after.
const FIRST_COLUMNS: [&str; 2] = ["student", "name"];
const LAST_COLUMNS: [&str; 6] = ["total", "max", "pending", "to_review", "dropped", "note"];

/// All that is said of one person's term.
#[derive(Serialize)]
pub struct Statement<'a> {
    pub id: &'a str,
    pub name: Option<&'a str>,
    pub total: String,
    /// Nothing is pending, waiting for review or in doubt.
    pub is_settled: bool,
    pub lines: Vec<Line<'a>>,
    /// Sentences on what is pending, in doubt or worrying.
    pub warnings: Vec<String>,
}

/// One assignment of a statement.
#[derive(Serialize)]
pub struct Line<'a> {
    pub name: &'a str,
    pub title: &'a str,
    /// Such as "7 / 10", or why there is no mark.
    pub mark: String,
    /// What it adds to the total.
    pub adds: String,
    pub why: String,
}

impl<'a> Statement<'a> {
    pub fn new(term: &'a Term, row: &'a Row) -> Statement<'a> {
        let (pending, to_review, setbacks) = (pending(term, row), to_review(term, row), setbacks(term, row));
        let warnings = [
            (!pending.is_empty()).then(|| format!("pending, and not in the total: {pending}")),
            (!to_review.is_empty())
                .then(|| format!("not yet reviewed, so the total may change: {to_review}")),
            doubt(row),
            (!setbacks.is_empty()).then(|| format!("falling behind: {setbacks}")),
        ];
        Statement {
            id: &row.id,
            name: row.person.name.as_deref(),
            total: row.total.map_or("no mark".into(), |total| format!("{total} / {}", term.max)),
            is_settled: pending.is_empty() && to_review.is_empty() && row.may_be.is_empty(),
            lines: row
                .cells
                .iter()
                .zip(&term.columns)
                .map(|(cell, column)| line(row, cell, column))
                .collect(),
            warnings: warnings.iter().flatten().map(|warning| words::capitalised(warning) + ".").collect(),
        }
    }
}

/// What `grader show` prints of one person's term.
pub fn term_view(term: &Term, row: &Row) -> String {
    let Statement { id, name, total, is_settled, lines, warnings } = Statement::new(term, row);
    let who = name.map_or(id.to_owned(), |name| format!("{name} ({id})"));
    let mut view = paint(BOLD, format!("{}, the term: {total}", one_line(&who)));
    view += if is_settled { "\n\n" } else { ", not final\n\n" };
    let headings = ["assignment", "mark", "adds"].map(String::from);
    let rows: Vec<_> =
        lines.iter().map(|line| [one_line(line.name), line.mark.clone(), line.adds.clone()]).collect();
    let [first, second, third] = [0, 1, 2]
        .map(|at| rows.iter().chain([&headings]).map(|row| row[at].chars().count()).max().unwrap_or(0));
    let start =
        |[name, mark, adds]: &[String; 3]| format!("  {name:first$}  {mark:>second$}  {adds:>third$}");
    view += &(paint(DIM, start(&headings)) + "\n");
    for (row, line) in rows.iter().zip(&lines) {
        view += wrap(&(start(row) + "  "), &line.why).trim_end();
        view.push('\n');
    }
    for warning in warnings {
        view += &format!("\n{}", wrap(&paint(WARN, "! "), &warning));
    }
    view
}

/// A row for each person. A cell with no mark that counts is empty, and never 0.
pub fn term_csv(term: &Term) -> Result<Vec<u8>> {
    let heading =
        |column: &Column| match FIRST_COLUMNS.iter().chain(&LAST_COLUMNS).any(|it| *it == column.name) {
            true => format!("{} (assignment)", column.name),
            false => cell(column.name),
        };
    let mut csv = csv::Writer::from_writer(Vec::new());
    let (first, last) = (FIRST_COLUMNS.map(String::from), LAST_COLUMNS.map(String::from));
    csv.write_record(first.into_iter().chain(term.columns.iter().map(heading)).chain(last))?;
    for row in &term.rows {
        let marks = row.cells.iter().map(|cell| match cell.state {
            State::Marked(points) => points.to_string(),
            _ => String::new(),
        });
        let first = [cell(&row.id), cell(row.person.name.as_deref().unwrap_or_default())];
        let last = [
            row.total.map(|total| total.to_string()).unwrap_or_default(),
            term.max.to_string(),
            cell(&pending(term, row)),
            cell(&to_review(term, row)),
            cell(&names_of(term, row, |cell, _| cell.is_dropped_for_good())),
            cell(&doubt(row).unwrap_or_default()),
        ];
        csv.write_record(first.into_iter().chain(marks).chain(last))?;
    }
    Ok(csv.into_inner()?)
}

/// For the instructor who exports the term: what to see to before relying on its totals.
pub fn term_notices(term: &Term) -> Vec<String> {
    let students = |what: &str, fits: &dyn Fn(&Row) -> bool| {
        let ids: Vec<String> = term.rows.iter().filter(|row| fits(row)).map(|row| row.id.clone()).collect();
        (!ids.is_empty()).then(|| format!("{what}: {}", first_few(&ids, ", ")))
    };
    let lists = [
        students("these totals leave out what `pending` names", &|row| !pending(term, row).is_empty()),
        students("these rows were not matched for certain, as `note` says", &|row| doubt(row).is_some()),
        students("these totals may change, as `to_review` says", &|row| !to_review(term, row).is_empty()),
    ];
    term.notices().into_iter().chain(lists.into_iter().flatten()).collect()
}

/// The points, or a word for why none count.
pub fn short_mark(cell: &Cell) -> String {
    match cell.state {
        State::Marked(points) => points.to_string(),
        State::Held => "held".into(),
        State::Unmarked => cell.grade.map(|grade| words::total(&grade.marks)).unwrap_or_default(),
        State::Missing => "missing".into(),
        State::Uncertain => "uncertain".into(),
    }
}

/// What the total waits for, such as "lab2 (held), lab3 (missing)".
pub fn pending(term: &Term, row: &Row) -> String {
    let cells = row.cells.iter().zip(&term.columns).filter(|(cell, column)| cell.is_pending(column));
    let unassigned = row.unassigned.map(|_| "work whose assignment could not be told".to_owned());
    cells.map(|(cell, column)| named(cell, column)).chain(unassigned).collect::<Vec<_>>().join(", ")
}

/// The assignments whose marks count though no TA has looked at them.
pub fn to_review(term: &Term, row: &Row) -> String {
    names_of(term, row, |cell, column| cell.awaits_review() && column.weight > Points::ZERO)
}

/// Why they are taken to be falling behind, such as "lab2 (3 / 10), lab3 (missing)".
pub fn setbacks(term: &Term, row: &Row) -> String {
    row.setbacks.iter().map(|&at| named(&row.cells[at], &term.columns[at])).collect::<Vec<_>>().join(", ")
}

/// What is not certain about who this is.
pub fn doubt(row: &Row) -> Option<String> {
    match row.may_be.is_empty() {
        true => row.is_unlisted.then(|| "not on the roster".to_owned()),
        false => Some(format!("may be the same person as {}", first_few(&row.may_be, " or "))),
    }
}

fn names_of(term: &Term, row: &Row, fits: fn(&Cell, &Column) -> bool) -> String {
    let cells = row.cells.iter().zip(&term.columns).filter(|(cell, column)| fits(cell, column));
    cells.map(|(_, column)| column.name).collect::<Vec<_>>().join(", ")
}

fn named(cell: &Cell, column: &Column) -> String {
    format!("{} ({})", column.name, long_mark(cell))
}

fn long_mark(cell: &Cell) -> String {
    match (cell.state, cell.grade) {
        (State::Marked(_), Some(grade)) => words::total(&grade.marks),
        _ => short_mark(cell),
    }
}

fn line<'a>(row: &Row, cell: &Cell, column: &'a Column) -> Line<'a> {
    let adds = match cell.share(column) {
        _ if column.weight == Points::ZERO => "not counted".into(),
        _ if cell.is_pending(column) => "pending".into(),
        Some(share) if !cell.is_dropped_for_good() => format!("{share} / {}", column.weight),
        _ => "dropped".into(),
    };
    let mut why = Vec::new();
    if let Some(grade) = cell.grade.filter(|_| !matches!(cell.state, State::Missing | State::Uncertain)) {
        why.push(grade.held.as_ref().map_or_else(|| losses(grade), ToString::to_string));
        why.extend(cell.awaits_review().then(|| "to review".to_owned()));
        // It is the id that `grader override` takes.
        let id = &grade.marks.student.id;
        why.extend((*id != row.id).then(|| format!("handed in as {id}")));
    }
    why.retain(|part| !part.is_empty());
    Line { name: column.name, title: column.title, mark: long_mark(cell), adds, why: why.join("; ") }
}
