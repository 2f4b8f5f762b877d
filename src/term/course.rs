//! What a term's totals need of `course.toml`, and the copy of that which the results folder keeps.
//!
//! With the copy, a TA's laptop draws the same pages though it has neither `course.toml` nor the roster.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::files::{Durability, Staged, check_format};
use crate::intake::identity::Person;
use crate::intake::matching::{self, Match};
use crate::model::points::Points;
use crate::model::submission::Student;
use crate::results::Folder;

const COPY: &str = "course.json";

/// The format of the copy.
const FORMAT: u32 = 1;

/// The default is a course with no `course.toml`: nobody is listed, and every assignment counts by its points.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub(super) roster: Vec<Listed>,
    /// In the order of the term.
    pub(super) assignments: Vec<Planned>,
    pub(super) drop_lowest: BTreeMap<String, usize>,
    pub(super) same_person: BTreeMap<String, String>,
}

/// A person on the roster.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Listed {
    name: Option<String>,
    keys: Vec<String>,
    group: Option<String>,
}

/// An assignment that `course.toml` names. It may not have been graded yet.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Planned {
    pub name: String,
    pub weight: Option<Points>,
    pub group: Option<String>,
    pub column: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored<C> {
    format: u32,
    course: C,
}

impl Course {
    /// The folder's copy, if a run had a `course.toml`.
    pub fn kept_in(folder: &Folder) -> Result<Option<Course>> {
        let path = folder.path().join(COPY);
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let damaged = || format!("{} is damaged; delete it, and `grader run` makes it again", path.display());
        // The format comes first, since a newer file would only look damaged.
        let stated: Stored<Option<serde::de::IgnoredAny>> =
            serde_json::from_slice(&bytes).with_context(damaged)?;
        check_format(&path, stated.format, FORMAT)?;
        Ok(Some(serde_json::from_slice::<Stored<Course>>(&bytes).with_context(damaged)?.course))
    }

    pub fn keep_in(&self, folder: &Folder) -> Result<()> {
        if Course::kept_in(folder)?.as_ref() == Some(self) {
            return Ok(());
        }
        let bytes = serde_json::to_vec_pretty(&Stored { format: FORMAT, course: self })?;
        Staged::new(folder.path(), folder.path().join(COPY), &bytes, Durability::Lasting)?.commit()
    }

    /// The gradebook's column that is set for an assignment.
    pub fn column_of(&self, assignment: &str) -> Option<&str> {
        self.planned(assignment)?.column.as_deref()
    }

    pub fn lists(&self, assignment: &str) -> bool {
        self.planned(assignment).is_some()
    }

    /// Whether it lists assignments, and not this one. A misspelt name would lose its deadline so.
    pub(super) fn leaves_out(&self, assignment: &str) -> bool {
        !self.assignments.is_empty() && !self.lists(assignment)
    }

    pub fn people(&self) -> Vec<Person> {
        self.roster.iter().map(Person::from).collect()
    }

    /// The one person on the roster who has this id, username, email or name.
    pub(super) fn listed_as(&self, who: &str) -> Option<Person> {
        let (mut roster, asked) = (self.people(), Student { id: who.to_owned(), ..Student::default() });
        let [Match::Person(at)] = matching::pair(&[&asked], &roster)[..] else { return None };
        Some(roster.swap_remove(at))
    }

    /// A key that sorts assignments into the order of the term: as they are listed, and then by name.
    pub fn place_of<'n>(&self, assignment: &'n str) -> impl Ord + use<'n> {
        let place = self.assignments.iter().position(|planned| planned.name == assignment);
        // Runs of digits go by their length first, so that `lab2` is before `lab10`.
        let runs = assignment.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let runs = runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run));
        (place.unwrap_or(usize::MAX), runs.collect::<Vec<_>>())
    }

    pub(super) fn planned(&self, assignment: &str) -> Option<&Planned> {
        self.assignments.iter().find(|planned| planned.name == assignment)
    }

    pub(super) fn has_weights(&self) -> bool {
        self.assignments.iter().any(|planned| planned.weight.is_some())
    }
}

impl From<&Person> for Listed {
    fn from(person: &Person) -> Listed {
        Listed { name: person.name.clone(), keys: person.keys.clone(), group: person.group.clone() }
    }
}

impl From<&Listed> for Person {
    fn from(listed: &Listed) -> Person {
        let Listed { name, keys, group } = listed.clone();
        Person { name, keys, group }
    }
}
