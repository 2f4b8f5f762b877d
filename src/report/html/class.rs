//! One assignment's page, and the page that leads to each.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;

use super::charts::{self, Bar, Tally};
use super::diff::Diff;
use super::student::state;
use super::{Desk, Page, Site, prose, student_path};
use crate::grades::{Grade, Move, Record};
use crate::marks::{Evidence, Mark};
use crate::points::Points;
use crate::report::words;

/// Each example means reading a student's whole result, so only the largest groups have one.
const EXAMPLES: usize = 30;

#[derive(Template)]
#[template(path = "home.html", config = "src/report/html/askama.toml")]
struct HomePage<'a> {
    root: &'a str,
    desk: Option<&'a Desk>,
    overviews: Vec<Overview<'a>>,
}

#[derive(Template)]
#[template(path = "class.html", config = "src/report/html/askama.toml")]
struct ClassPage<'a> {
    root: &'a str,
    desk: Option<&'a Desk>,
    has_siblings: bool,
    record: Option<&'a Record>,
    overview: Overview<'a>,
    tallies: Vec<Tally<'a>>,
    mistakes: Vec<Mistake<'a>>,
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
}

/// The students who lost points under one criterion in the same way.
struct Mistake<'a> {
    words: &'a str,
    members: Vec<(&'a Grade, &'a Mark)>,
    example: Option<Evidence>,
}

pub fn home(site: &Site) -> Result<String> {
    let assignments: Vec<_> = site.class.by_assignment().collect();
    if let [only] = assignments[..] {
        return page(site, only, "");
    }
    let mut overviews: Vec<_> = assignments.into_iter().map(|grades| Overview::new(site, grades)).collect();
    overviews.sort_by_key(|overview| overview.grades[0].marks.assignment.is_none());
    Ok(HomePage { root: "", desk: site.desk, overviews }.render()?)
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
    let page = ClassPage {
        root,
        desk: site.desk,
        has_siblings: grades.len() < site.class.grades.len(),
        record,
        overview: Overview::new(site, grades),
        tallies: charts::tallies(grades),
        mistakes: mistakes(site, grades),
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
            full: grades.iter().filter(|grade| grade.marks.is_full()).count(),
            queue: grades.iter().filter(|grade| site.is_in_queue(grade)).collect(),
            reviewed: grades.iter().filter(|grade| grade.reviewed).count(),
        }
    }
}

impl Mistake<'_> {
    fn mark(&self) -> &Mark {
        self.members[0].1
    }
}

/// Largest first. Leaving out a bonus is no mistake, so those groups come last.
fn mistakes<'a>(site: &Site, grades: &'a [Grade]) -> Vec<Mistake<'a>> {
    let mut groups: BTreeMap<(&str, &str), Vec<(&Grade, &Mark)>> = BTreeMap::new();
    for grade in grades {
        for mark in &grade.marks.criteria {
            for loss in &mark.losses {
                let members = groups.entry((&mark.id, &loss.mistake)).or_default();
                if !members.last().is_some_and(|(last, _)| std::ptr::eq(*last, grade)) {
                    members.push((grade, mark));
                }
            }
        }
    }
    let mut mistakes: Vec<_> =
        groups.into_iter().map(|((_, words), members)| Mistake { words, members, example: None }).collect();
    mistakes.sort_by_key(|mistake| (mistake.mark().bonus, Reverse(mistake.members.len())));
    for mistake in mistakes.iter_mut().take(EXAMPLES) {
        let (grade, mark) = mistake.members[0];
        let criteria = site.in_full_or_outline(grade).marks.criteria.into_iter();
        let mut losses = criteria.filter(|it| it.id == mark.id).flat_map(|it| it.losses);
        let loss = losses.find(|loss| loss.mistake == mistake.words);
        mistake.example = loss.and_then(|loss| loss.evidence.into_iter().next());
    }
    mistakes
}

fn mark_for<'a>(grade: &'a Grade, tally: &Tally) -> Option<&'a Mark> {
    grade.marks.points().and(grade.marks.criteria.iter().find(|mark| mark.id == tally.mark.id))
}

/// A word on where the submission stands, which a search of the table finds too.
fn standing(grade: &Grade) -> &'static str {
    let is_unjudged = |mark: &Mark| mark.manual && grade.ruling(mark).is_none();
    match grade {
        _ if grade.needs_review() => "to review",
        Grade { reviewed: true, .. } => "reviewed",
        _ if grade.marks.points().is_some() && grade.marks.criteria.iter().any(is_unjudged) => "not judged",
        _ => "",
    }
}
