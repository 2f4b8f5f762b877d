//! The roster: gives students their real names, and tells who handed in nothing.

use std::collections::HashSet;
use std::path::Path;

use anyhow::ensure;

use super::attempts::first_few;
use super::identity::{self, MEMBER, Match, Person, Site, site_key};
use super::table::Table;
use super::{Class, columns, sites, unique_id};
use crate::model::submission::{HandedIn, Student};

pub struct Roster {
    people: Vec<Person>,
}

impl Roster {
    pub fn load(path: &Path) -> anyhow::Result<Roster> {
        let table = Table::load(path)?;
        let person = |row| {
            table.header.as_ref().map_or_else(|| columns::person_in_list(row), |header| header.person(row))
        };
        let mut people: Vec<Person> = table.rows.iter().filter_map(person).collect();
        // One person may be listed once for each section.
        let mut seen = HashSet::new();
        people.retain(|person| {
            !person.is_preview() && (person.keys.is_empty() || seen.insert(person.keys.clone()))
        });
        ensure!(!people.is_empty(), "the roster {} lists nobody", path.display());
        Ok(Roster { people })
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.people.iter().any(|person| person.keys.iter().any(|other| other == key))
    }

    pub fn apply(mut self, class: &mut Class) {
        let students: Vec<&Student> =
            class.submissions.iter().map(|submission| &submission.student).collect();
        let known_as: HashSet<&String> = students.iter().flat_map(|student| &student.known_as).collect();
        let site = known_as.iter().find_map(|key| site_key(key)).map(|(site, _)| site);
        // Moodle numbers its participants afresh for each assignment, and a roster may be last week's.
        let is_moodle = |key: &String| matches!(site_key(key), Some((Site::Moodle, _)));
        if !self
            .people
            .iter()
            .flat_map(|person| &person.keys)
            .any(|key| is_moodle(key) && known_as.contains(key))
        {
            for person in self.people.iter_mut().filter(|person| person.name.is_some()) {
                person.keys.retain(|key| !is_moodle(key));
                person.handed_in = None;
            }
        }
        let matches = identity::pair(&students, &self.people);
        let settled: HashSet<usize> = matches.iter().flat_map(Match::certain).copied().collect();
        let mut accounted_for = settled.clone();
        for (submission, found) in class.submissions.iter_mut().zip(matches) {
            let time = found.certain().iter().filter_map(|&person| self.people[person].handed_in).max();
            if let Some(time) = time.filter(|_| site == Some(Site::Moodle)) {
                submission.handed_in = HandedIn::AtLocal(time);
            }
            let student = &mut submission.student;
            match found {
                Match::Person(person) => introduce(student, &self.people[person]),
                Match::Group(members) => {
                    let keys = members.iter().flat_map(|&member| &self.people[member].keys);
                    student.known_as.extend(keys.map(|key| format!("{MEMBER}{key}")));
                }
                Match::Uncertain(mut candidates) => {
                    candidates.retain(|candidate| !settled.contains(candidate));
                    class.notices.push(self.doubt(student, &candidates));
                    accounted_for.extend(candidates);
                }
            }
        }
        let mut taken = class.submissions.iter().map(|submission| submission.student.id.clone()).collect();
        for (_, person) in self.people.into_iter().enumerate().filter(|(at, _)| !accounted_for.contains(at)) {
            let id = unique_id(&id_of(&person, site), &mut taken);
            class.absent.push(Student { id, name: person.name, known_as: person.keys });
        }
        class.absent.sort_by(|a, b| a.id.cmp(&b.id));
    }

    fn doubt(&self, student: &Student, candidates: &[usize]) -> String {
        let candidates: Vec<String> =
            candidates.iter().map(|&person| self.people[person].to_string()).collect();
        match candidates.is_empty() {
            true => format!("{} is not on the roster", student.id),
            false => format!(
                "{} may be {} on the roster; that is not certain, so they were not matched",
                student.id,
                first_few(&candidates, " or ")
            ),
        }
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

/// As near as can be to the id that the person will have once they hand something in on `site`.
fn id_of(person: &Person, site: Option<Site>) -> String {
    let name = person.name.as_deref().unwrap_or_default();
    let numbered = person.keys.iter().filter_map(|key| site_key(key)).find(|(other, _)| Some(*other) == site);
    let own_keys = person.keys.iter().filter(|key| site_key(key).is_none());
    let key = own_keys.min_by_key(|key| (identity::is_number(key), key.contains('@')));
    match (numbered, key) {
        (Some((Site::Canvas, number)), _) => {
            let (given, surname) = name.rsplit_once(' ').unwrap_or(("", name));
            sites::id_from(&columns::squashed(&format!("{surname}{given}")), number)
        }
        (Some((_, number)), _) => sites::id_from(name, number),
        (None, Some(key)) if identity::is_number(key) && !name.is_empty() => sites::id_from(name, key),
        (None, Some(key)) => key.replace(|letter: char| letter.is_control() || letter == '/', "-"),
        (None, None) => sites::id_from(name, ""),
    }
}
