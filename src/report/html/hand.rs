//! One criterion that a TA marks by hand: a student's source beside the list of remarks.

use anyhow::{Context, Result};
use askama::Template;

use super::source::Listing;
use super::student::Comments;
use super::{Desk, Page, Site, hand_path, prose, student_path};
use crate::model::marks::Mark;
use crate::report::words;
use crate::results::{Action, Decision, Grade, Listed};

/// The remarks' keys, in the list's order. The letters are those that no other key of the page has.
const KEYS: &str = "123456789qwetyiopsdfghxvbm";

#[derive(Template)]
#[template(path = "hand.html", config = "src/report/html/askama.toml")]
struct HandPage<'a> {
    root: &'a str,
    desk: Option<&'a Desk>,
    assignment: &'a str,
    class_path: String,
    grade: &'a Grade,
    mark: &'a Mark,
    progress: Progress<'a>,
    previous: Option<String>,
    next: Option<String>,
    choices: Vec<Choice>,
    sets: Vec<&'a Decision>,
    listings: Vec<Listing<'a>>,
    comments: Comments<'a>,
}

/// A remark as this student's page offers it.
struct Choice {
    listed: Listed,
    key: Option<char>,
    is_given: bool,
    holders: usize,
}

/// How far the marking of one criterion has come, in the TA's share.
pub struct Progress<'a> {
    pub mark: &'a Mark,
    pub all: usize,
    pub left: usize,
    /// In the whole class.
    pub left_in_class: usize,
    /// The page of the next student who waits.
    pub waiting: Option<String>,
    pub first: Option<String>,
}

pub fn page(site: &Site, grades: &[Grade], at: usize, mark: &Mark) -> Result<String> {
    let grade = &site.in_full_or_outline(&grades[at]);
    let (marks, mark) = (&grade.marks, own(grade, mark).context("there is no such criterion")?);
    let part = marks.parts.iter().find(|part| part.holds(mark));
    let program = part.map_or_else(|| marks.clone(), |part| marks.of_part(part));
    let path =
        |grade: &Grade| own(grade, mark).filter(|_| site.is_in_share(grade)).map(|_| hand_path(grade, mark));
    let page = HandPage {
        root: "../../../",
        desk: site.desk,
        assignment: site.title(grade),
        class_path: Page::Class(grades).path(),
        grade,
        mark,
        progress: Progress::new(site, grades, Some(at), mark),
        previous: grades[..at].iter().rev().find_map(path),
        next: grades[at + 1..].iter().find_map(path),
        choices: choices(grades, grade, mark),
        sets: grade.under(&mark.id, Action::Set).collect(),
        listings: Listing::all(grade, &program, "", true, true),
        comments: Comments { grade, is_for_ta: true, is_editable: true, part },
    };
    Ok(page.render()?)
}

/// One for each criterion that is marked by hand, in the rubric's order.
pub fn progress<'a>(site: &Site, grades: &'a [Grade]) -> Vec<Progress<'a>> {
    let mut criteria: Vec<&Mark> = Vec::new();
    for mark in grades.iter().flat_map(|grade| &grade.marks.criteria).filter(|mark| mark.manual) {
        criteria.extend(criteria.iter().all(|it| it.id != mark.id).then_some(mark));
    }
    criteria.into_iter().map(|mark| Progress::new(site, grades, None, mark)).collect()
}

impl<'a> Progress<'a> {
    /// `at` is the student whose page this is.
    fn new(site: &Site, grades: &'a [Grade], at: Option<usize>, mark: &'a Mark) -> Progress<'a> {
        let waits = |grade: &&Grade| own(grade, mark).is_some_and(|own| grade.awaits_hand(own));
        let is_mine = |grade: &&Grade| site.is_in_share(grade) && own(grade, mark).is_some();
        let (before, after) = at.map_or((&grades[..0], grades), |at| (&grades[..at], &grades[at + 1..]));
        let path = |grade: &Grade| match site.desk {
            Some(_) => hand_path(grade, mark),
            None => format!("{}#c-{}", student_path(grade), mark.id),
        };
        Progress {
            mark,
            all: grades.iter().filter(is_mine).count(),
            left: grades.iter().filter(is_mine).filter(waits).count(),
            left_in_class: grades.iter().filter(waits).count(),
            waiting: after.iter().chain(before).filter(is_mine).find(waits).map(path),
            first: grades.iter().find(is_mine).map(path),
        }
    }
}

fn choices(grades: &[Grade], grade: &Grade, mark: &Mark) -> Vec<Choice> {
    let mut list = grade.list(mark);
    // A remark that has left the list must still be there to be taken off.
    for given in grade.given_under(&mark.id) {
        let left = Listed { remark: given.remark.clone(), decisions: Vec::new(), opinions: Vec::new() };
        list.extend(list.iter().all(|it| it.remark.id != given.remark.id).then_some(left));
    }
    let mut keys = KEYS.chars();
    let choice = |listed: Listed| Choice {
        key: keys.next(),
        is_given: grade.has_remark(&mark.id, &listed.remark.id),
        holders: grades.iter().filter(|it| it.has_remark(&mark.id, &listed.remark.id)).count(),
        listed,
    };
    list.into_iter().map(choice).collect()
}

fn is_offered(mark: &Mark, id: &str) -> bool {
    mark.offered.iter().any(|remark| remark.id == id)
}

/// This student's mark for the same criterion.
fn own<'g>(grade: &'g Grade, mark: &Mark) -> Option<&'g Mark> {
    grade.marks.criteria.iter().find(|own| own.manual && own.id == mark.id)
}
