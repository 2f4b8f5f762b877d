//! One assignment's page, and the page that leads to each.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;

use super::charts::{self, Bar, CriterionChart};
use super::diff::Diff;
use super::hand::{self, Progress};
use super::mistakes::{Group, by_slip, mistakes};
use super::program::scope;
use super::student::state;
use super::term::TermTable;
use super::{Desk, Page, Site, has_page, prose, student_path};
use crate::model::marks::Mark;
use crate::model::points::Points;
use crate::model::slip::Slip;
use crate::report::{rows, words};
use crate::results::{Grade, Move, Record};

/// The rows of the table that are there at once, so that a class of thousands opens quickly.
pub const FIRST_ROWS: usize = 100;

/// With more criteria than this, their headings stand upright, so that all the columns fit.
const MOST_LEVEL_HEADINGS: usize = 9;

#[derive(Template)]
#[template(path = "home.html", config = "src/report/html/askama.toml")]
struct HomePage<'a> {
    root: &'a str,
    desk: Option<&'a Desk>,
    overviews: Vec<Overview<'a>>,
    term: Option<TermTable<'a>>,
    hides_term: bool,
    /// The page of the first submission that waits, in any assignment.
    to_review: Option<String>,
}

#[derive(Template)]
#[template(path = "class.html", config = "src/report/html/askama.toml")]
struct ClassPage<'a> {
    root: &'a str,
    desk: Option<&'a Desk>,
    has_siblings: bool,
    is_sheet: bool,
    record: Option<&'a Record>,
    overview: Overview<'a>,
    tallies: Vec<CriterionChart>,
    /// The id of the row that cost the class most.
    worst: Option<String>,
    mistakes: Vec<Group<'a>>,
    slips: Vec<(&'a str, Vec<(&'a Grade, &'a Slip)>)>,
    moves: Vec<(&'a Grade, &'a Move)>,
    /// How many were graded with another version of the assignment than the last.
    outdated: usize,
    strays: &'a [String],
}

struct Overview<'a> {
    title: &'a str,
    path: String,
    grades: &'a [Grade],
    totals: Vec<Points>,
    max: Points,
    full: usize,
    histogram: Vec<Bar>,
    queue: Vec<&'a Grade>,
    reviewed: usize,
    by_hand: Vec<Progress<'a>>,
}

pub fn home(site: &Site) -> Result<String> {
    let assignments: Vec<_> = site.class.by_assignment().collect();
    if let [only] = assignments[..] {
        return page(site, only, "");
    }
    let mut overviews: Vec<_> = assignments.into_iter().map(|grades| Overview::new(site, grades)).collect();
    overviews.sort_by_key(|overview| {
        let name = overview.grades[0].marks.assignment.as_deref();
        (name.is_none(), site.term.and_then(|term| term.columns.iter().position(|it| Some(it.name) == name)))
    });
    let term = site.shown_term().map(|term| TermTable::new(site, term));
    Ok(HomePage {
        root: "",
        desk: site.desk,
        to_review: overviews.iter().find_map(|it| it.queue.first()).map(|grade| student_path(grade)),
        overviews,
        hides_term: site.term.is_some() && term.is_none(),
        term,
    }
    .render()?)
}

/// `root` leads from the page back to the results folder.
pub fn page(site: &Site, grades: &[Grade], root: &str) -> Result<String> {
    let assignment = &grades[0].marks.assignment;
    let record = site.class.record(assignment.as_deref());
    let by_id: BTreeMap<_, _> = grades.iter().map(|grade| (&grade.marks.student.id, grade)).collect();
    let moves = site.class.moves.iter().filter(|moved| moved.assignment == *assignment);
    let is_outdated = |grade: &&Grade| {
        grade.marks.points().is_some() && record.is_some_and(|it| it.fingerprint != grade.marks.fingerprint)
    };
    let tallies = charts::tallies(grades);
    let page = ClassPage {
        root,
        desk: site.desk,
        has_siblings: grades.len() < site.class.grades.len(),
        is_sheet: grades.iter().any(|grade| !grade.marks.parts.is_empty()),
        record,
        overview: Overview::new(site, grades),
        worst: charts::worst(&tallies).map(|tally| tally.mark.id.clone()),
        tallies,
        mistakes: mistakes(site, grades),
        slips: by_slip(grades),
        moves: moves.filter_map(|moved| Some((*by_id.get(&moved.student)?, moved))).collect(),
        outdated: grades.iter().filter(is_outdated).count(),
        strays: &site.class.strays,
    };
    Ok(page.render()?)
}

impl<'a> Overview<'a> {
    fn new(site: &'a Site, grades: &'a [Grade]) -> Overview<'a> {
        let totals: Vec<_> = grades.iter().filter_map(|grade| grade.marks.points()).collect();
        let max = grades.iter().map(|grade| grade.marks.max).max().unwrap_or_default();
        Overview {
            title: site.title(&grades[0]),
            path: Page::Class(grades).path(),
            grades,
            histogram: charts::histogram(&totals, max),
            totals,
            max,
            full: grades.iter().filter(|grade| grade.marks.reaches_max()).count(),
            by_hand: hand::progress(site, grades),
            queue: grades.iter().filter(|grade| site.is_in_queue(grade)).collect(),
            reviewed: grades.iter().filter(|grade| grade.reviewed).count(),
        }
    }

    fn left_by_hand(&self) -> usize {
        self.by_hand.iter().map(|progress| progress.left).sum()
    }
}

fn mark_for<'a>(grade: &'a Grade, tally: &CriterionChart) -> Option<Cow<'a, Mark>> {
    let (marks, id) = (&grade.marks, &tally.mark.id);
    let part = marks.part(id).map(|part| Cow::Owned(rows::row_of(marks, part)));
    marks.points().and(part.or_else(|| marks.criteria.iter().find(|mark| mark.id == *id).map(Cow::Borrowed)))
}

/// What the ids begin with on the student's page, where the slip is shown.
fn scope_of(grade: &Grade, slip: &Slip) -> String {
    scope(grade.marks.parts.iter().find(|part| part.rest.slips.found.contains(slip)))
}

/// Where the submission stands, in words that a search of the table finds too.
fn standing(grade: &Grade) -> String {
    let review = if grade.needs_review() { Some("to review") } else { grade.reviewed.then_some("reviewed") };
    Vec::from_iter(review.into_iter().chain(grade.unjudged().next().map(|_| "not judged"))).join(", ")
}
