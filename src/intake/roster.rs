//! The roster: gives students their real names, and tells who handed in nothing.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use anyhow::ensure;

use super::columns;
use super::identity::{self, MEMBER, Person, Site, site_key};
use super::ids::{TakenIds, id_from};
use super::matching::{self, Match};
use super::rows::Row;
use super::table::Table;
use super::worksheet::Worksheet;
use crate::model::flag::Flag;
use crate::model::submission::{HandedIn, Student, Submission};
use crate::text::first_few;

pub struct Roster {
    pub people: Vec<Person>,
    /// The row of each.
    rows: Vec<Row>,
    worksheet: Option<Worksheet>,
}

impl Roster {
    pub fn load(path: &Path) -> anyhow::Result<Roster> {
        let Table { header, rows, .. } = Table::load(path)?;
        let person = |row: &Row| {
            header.as_ref().map_or_else(|| columns::person_in_list(row), |header| header.person(row))
        };
        // One person may be listed once for each section.
        let mut seen = HashSet::new();
        let mut is_new = |person: &Person| {
            !person.is_preview() && (person.keys.is_empty() || seen.insert(person.keys.clone()))
        };
        let (people, rows): (Vec<_>, _) =
            rows.into_iter().filter_map(|row| Some((person(&row)?, row))).filter(|it| is_new(&it.0)).unzip();
        ensure!(!people.is_empty(), "the roster {} lists nobody", path.display());
        Ok(Roster { people, rows, worksheet: header.and_then(|header| header.worksheet) })
    }

    /// Adds what the roster knows to each submission, and returns the people who handed in nothing.
    pub fn apply(mut self, submissions: &mut [Submission], notices: &mut Vec<String>) -> Vec<Student> {
        let students: Vec<&Student> = submissions.iter().map(|submission| &submission.student).collect();
        let known_as: HashSet<&String> = students.iter().flat_map(|student| &student.known_as).collect();
        let site = known_as.iter().find_map(|key| site_key(key)).map(|(site, _)| site);
        // Moodle numbers its participants afresh for each assignment. If none of the roster's numbers is in
        // the download, it is another assignment's worksheet, and its numbers and times do not apply.
        let is_moodle = |key: &String| matches!(site_key(key), Some((Site::Moodle, _)));
        if !self
            .people
            .iter()
            .flat_map(|person| &person.keys)
            .any(|key| is_moodle(key) && known_as.contains(key))
        {
            for person in self.people.iter_mut().filter(|person| person.name.is_some()) {
                person.keys.retain(|key| !is_moodle(key));
            }
            if self.worksheet.take().is_some() && site == Some(Site::Moodle) {
                notices.push(
                    "the worksheet has none of the download's numbers, so its times, extensions and drafts were \
                     not used: it is another assignment's, or the work is by groups"
                        .into(),
                );
            }
        }
        notices.extend(self.worksheet.as_ref().and_then(Worksheet::gaps_as_roster));
        let matches = matching::pair(&students, &self.people);
        let settled: HashSet<usize> = matches.iter().flat_map(Match::certain).copied().collect();
        let accounted_for = matching::accounted_for(&matches);
        // Namesakes share one list of candidates, which is put into words only once.
        let mut doubts = HashMap::new();
        for (submission, found) in submissions.iter_mut().zip(&matches) {
            if let Some(worksheet) = &self.worksheet {
                let rows: Vec<&Row> = found.certain().iter().map(|&person| &self.rows[person]).collect();
                add_from_worksheet(submission, worksheet, &rows);
            }
            let student = &mut submission.student;
            match found {
                Match::Person(person) => introduce(student, &self.people[*person]),
                Match::Group(members) => {
                    let keys = members.iter().flat_map(|&member| &self.people[member].keys);
                    student.known_as.extend(keys.map(|key| format!("{MEMBER}{key}")));
                }
                Match::Uncertain(candidates) => {
                    let doubt = doubts
                        .entry(Rc::as_ptr(candidates))
                        .or_insert_with(|| self.doubt(candidates, &settled));
                    notices.push(format!("{} {doubt}", student.id));
                }
            }
        }
        let mut taken = TakenIds::new(submissions.iter().map(|submission| submission.student.id.clone()));
        let mut absent = Vec::new();
        for (_, person) in self.people.into_iter().enumerate().filter(|(at, _)| !accounted_for.contains(at)) {
            let id = taken.claim(&id_of(&person, site));
            absent.push(Student { id, name: person.name, known_as: person.keys });
        }
        absent.sort_by(|a, b| a.id.cmp(&b.id));
        absent
    }

    /// The end of a sentence about a student whose match is not certain.
    fn doubt(&self, candidates: &[usize], settled: &HashSet<usize>) -> String {
        let open = candidates.iter().filter(|person| !settled.contains(person));
        let names: Vec<String> = open.map(|&person| self.people[person].to_string()).collect();
        match names.is_empty() {
            true => "is not on the roster".into(),
            false => format!(
                "may be {} on the roster; that is not certain, so they were not matched",
                first_few(&names, " or ")
            ),
        }
    }
}

/// Moodle gives its times and statuses in the worksheet, and not in the download. A group has several rows.
fn add_from_worksheet(submission: &mut Submission, worksheet: &Worksheet, rows: &[&Row]) {
    let status = rows.iter().find_map(|row| worksheet.unsubmitted(row));
    submission.flags.extend(status.map(|status| Flag::NotSubmitted(status.to_owned())));
    let mut all = rows.iter().map(|row| worksheet.times(row));
    let Some(first) = all.next() else { return };
    if all.all(|other| other == first) {
        (submission.handed_in, submission.due) = (first.handed_in, first.due);
    } else {
        submission.handed_in =
            HandedIn::Unclear("the group's members have different dates in the worksheet".into());
    }
}

fn introduce(student: &mut Student, person: &Person) {
    student.name = person.name.clone().or(student.name.take());
    for key in &person.keys {
        if !student.known_as.contains(key) {
            student.known_as.push(key.clone());
        }
    }
}

/// An absent person's id. It is the best guess at the id that `site` will give them, so that a later
/// submission replaces their entry in the results.
fn id_of(person: &Person, site: Option<Site>) -> String {
    let name = person.name.as_deref().unwrap_or_default();
    let numbered = person.keys.iter().filter_map(|key| site_key(key)).find(|(other, _)| Some(*other) == site);
    let own_keys = person.keys.iter().filter(|key| site_key(key).is_none());
    let key = own_keys.min_by_key(|key| (identity::is_number(key), key.contains('@')));
    match (numbered, key) {
        (Some((Site::Canvas, number)), _) => {
            let (given, surname) = name.rsplit_once(' ').unwrap_or(("", name));
            id_from(&columns::squashed(&format!("{surname}{given}")), number)
        }
        (Some((_, number)), _) => id_from(name, number),
        (None, Some(key)) if identity::is_number(key) && !name.is_empty() => id_from(name, key),
        (None, Some(key)) => key.replace(|letter: char| letter.is_control() || letter == '/', "-"),
        (None, None) => id_from(name, ""),
    }
}
