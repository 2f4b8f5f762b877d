//! The term's table, which the home page holds, and each person's page across the term.

use anyhow::Result;
use askama::Template;

use super::class::FIRST_ROWS;
use super::{Desk, Site, has_page, prose, student_path};
use crate::digest::Digest;
use crate::model::points::Points;
use crate::report::term::{Statement, doubt, pending, setbacks, short_mark, to_review};
use crate::results::slug;
use crate::term::{Cell, LATEST, Row, SETBACKS, State, Term};

/// The folder of the people's pages. No assignment's folder starts with `_`.
pub const PEOPLE: &str = "report/_term/";

#[derive(Template)]
#[template(path = "term.html", config = "src/report/html/askama.toml")]
pub struct TermTable<'a> {
    term: &'a Term<'a>,
    desk: Option<&'a Desk>,
    behind: Vec<&'a Row<'a>>,
    doubted: Vec<(&'a Row<'a>, String)>,
}

#[derive(Template)]
#[template(path = "term_person.html", config = "src/report/html/askama.toml")]
pub struct PersonPage<'a> {
    root: &'a str,
    desk: Option<&'a Desk>,
    statement: Statement<'a>,
    /// For each of the statement's lines: the submission's page, the CSS class, and the percent of full marks.
    drawn: Vec<(Option<String>, &'static str, Option<Points>)>,
    unassigned: Option<String>,
}

impl<'a> TermTable<'a> {
    pub fn new(site: &Site<'a>, term: &'a Term<'a>) -> TermTable<'a> {
        let mut behind: Vec<_> = term.rows.iter().filter(|row| !row.setbacks.is_empty()).collect();
        behind.sort_by_key(|row| row.total);
        let doubted = term.rows.iter().filter_map(|row| Some((row, doubt(row)?))).collect();
        TermTable { term, desk: site.desk, behind, doubted }
    }

    /// A word on where the person stands, which a search of the table finds too.
    fn standing(&self, row: &Row) -> String {
        let words = [
            (!row.setbacks.is_empty(), "behind"),
            (!pending(self.term, row).is_empty(), "pending"),
            (!to_review(self.term, row).is_empty(), "to review"),
        ];
        words.iter().filter(|(applies, _)| *applies).map(|(_, word)| *word).collect::<Vec<_>>().join(", ")
    }
}

impl<'a> PersonPage<'a> {
    pub fn new(site: &Site<'a>, term: &'a Term<'a>, row: &'a Row<'a>) -> PersonPage<'a> {
        let percent = |cell: &Cell| match (cell.state, cell.grade) {
            (State::Marked(points), Some(grade)) => Some(points.share(100.into(), grade.marks.max)),
            _ => None,
        };
        PersonPage {
            root: "../../",
            desk: site.desk,
            statement: Statement::new(term, row),
            drawn: row.cells.iter().map(|cell| (link(site.desk, cell), state(cell), percent(cell))).collect(),
            unassigned: row.unassigned.map(student_path),
        }
    }

    /// Of this person alone, so that a decision on one student redraws nobody else's page.
    pub fn digest(&self) -> Digest {
        Digest::of(&(&self.statement, &self.drawn, &self.unassigned))
    }

    pub fn html(&self) -> Result<String> {
        Ok(self.render()?)
    }
}

pub fn person_path(row: &Row) -> String {
    format!("{PEOPLE}{}.html", slug(&row.id))
}

fn link(desk: Option<&Desk>, cell: &Cell) -> Option<String> {
    cell.grade.filter(|grade| has_page(desk, grade)).map(student_path)
}

/// The CSS class of a mark.
fn state(cell: &Cell) -> &'static str {
    match cell.state {
        _ if cell.is_dropped_for_good() => "dropped",
        _ if cell.is_setback() => "low",
        State::Marked(_) => "marked",
        _ => "waiting",
    }
}
