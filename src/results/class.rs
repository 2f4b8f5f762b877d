//! Everyone in a results folder, and finding one of them by what a person typed.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Result, anyhow, bail, ensure};

use super::book::Book;
use super::decisions::{Action, standing};
use super::entry::{Entry, Who, who};
use super::rulings::TOTAL;
use super::store::Index;
use super::{Grade, Move, Record};
use crate::model::marks::{Mark, Marks};
use crate::printable::one_line;

#[derive(Default)]
pub struct Class {
    pub records: Vec<Record>,
    /// In order of assignment and student.
    pub grades: Vec<Grade>,
    /// For each assignment, from the last run that moved anyone.
    pub moves: Vec<Move>,
    /// Students whom a decision names, but who have no result here.
    pub strays: Vec<String>,
    /// The index was changed or damaged, and the class was put together from the results' own files.
    pub was_damaged: bool,
}

impl Class {
    pub(super) fn new(index: &Index, book: &Book) -> Class {
        Class::renewed(index, book, Vec::new())
    }

    /// `earlier` were made from the same index. Those on which no decision has changed are used again.
    pub(super) fn renewed(index: &Index, book: &Book, earlier: Vec<Grade>) -> Class {
        let mut earlier: HashMap<_, _> =
            earlier.into_iter().map(|grade| (who(&grade.marks), grade)).collect();
        let indexed: HashSet<_> = index.entries.iter().map(|entry| who(&entry.outline)).collect();
        let mut grade = |entry: &Entry| {
            if let Some(placed) = placed_by_ta(entry, index, &indexed, book) {
                return Grade::new(placed, book);
            }
            let who = who(&entry.outline);
            let is_current = |it: &Grade| {
                it.decisions == book.about_work(&entry.outline) && it.listings == book.listings(&who.0)
            };
            earlier.remove(&who).filter(is_current).unwrap_or_else(|| Grade::new(entry.clone(), book))
        };
        let mut grades: Vec<_> = index.entries.iter().map(&mut grade).collect();
        grades.sort_by_cached_key(|grade| who(&grade.marks));
        let listed: BTreeSet<_> = grades.iter().map(|grade| who(&grade.marks)).collect();
        let strays = book.everyone().filter(|who| !listed.contains(who));
        let strays: BTreeSet<_> = strays
            .filter_map(|(assignment, student)| Some(format!("{student} ({})", assignment.as_ref()?)))
            .collect();
        let (records, moves) = (index.records.clone(), index.moves.clone());
        Class { records, grades, moves, strays: strays.into_iter().collect(), was_damaged: index.was_damaged }
    }

    /// The grades of each assignment in turn. None is empty.
    pub fn by_assignment(&self) -> impl Iterator<Item = &[Grade]> {
        self.grades.chunk_by(|a, b| a.marks.assignment == b.marks.assignment)
    }

    pub fn record(&self, assignment: Option<&str>) -> Option<&Record> {
        self.records.iter().find(|record| Some(record.name.as_str()) == assignment)
    }

    /// The student's work whose assignment could not be told, unless that could be several people's.
    pub fn unplaced(&self, student: &str) -> Option<&Grade> {
        let mut found =
            self.grades.iter().filter(|it| it.marks.assignment.is_none() && is_called(it, student));
        found.next().filter(|_| found.next().is_none())
    }

    /// `grade` as a TA's mark for all of it would have it. Work of no known assignment needs one to count for.
    pub fn placed(&self, grade: &Grade, assignment: Option<&str>) -> Result<Grade> {
        if grade.marks.assignment.is_some() {
            return Ok(grade.clone());
        }
        let (name, id) = (self.assignment(assignment)?, &grade.marks.student.id);
        let others =
            || self.grades.iter().map(|it| &it.marks).filter(|it| it.assignment.as_deref() == Some(name));
        ensure!(
            others().all(|it| it.student.id != *id),
            "{} has another result for {name}: mark that one",
            one_line(id)
        );
        Ok(grade.counted_for(name, others().map(|it| it.max).max().unwrap_or_default()))
    }

    /// The names of the assignments that have results.
    pub fn assignments(&self) -> Vec<&str> {
        self.by_assignment().filter_map(|all| all[0].marks.assignment.as_deref()).collect()
    }

    /// The assignment's name, given its name or its rubric's path. With `None`, the only one there is.
    pub fn assignment(&self, wanted: Option<&str>) -> Result<&str> {
        let names = self.assignments();
        let Some(wanted) = wanted else {
            return match names[..] {
                [only] => Ok(only),
                [] => bail!("nothing has been graded into this folder yet"),
                _ => bail!("say which assignment with --assignment: {}", names.join(", ")),
            };
        };
        let stem = wanted.strip_suffix(".toml").and_then(|path| path.rsplit('/').next());
        let found = names.iter().find(|name| **name == wanted || Some(**name) == stem);
        found.copied().ok_or_else(|| unknown("assignment", wanted, &names))
    }

    /// By id, or else by id, real name or site name in any letter case.
    pub fn find(&self, student: &str, assignment: Option<&str>) -> Result<&Grade> {
        let assignment = assignment.map(|wanted| self.assignment(Some(wanted))).transpose()?;
        let among = || {
            let all = self.grades.iter();
            all.filter(move |grade| assignment.is_none() || grade.marks.assignment.as_deref() == assignment)
        };
        let mut found: Vec<_> = among().filter(|grade| grade.marks.student.id == student).collect();
        if found.is_empty() {
            found.extend(among().filter(|grade| is_called(grade, student)));
        }
        let ids: BTreeSet<_> = found.iter().map(|grade| one_line(&grade.marks.student.id)).collect();
        match found[..] {
            [only] => Ok(only),
            [] => {
                let ids: Vec<_> = among().map(|grade| grade.marks.student.id.as_str()).collect();
                Err(unknown("student", student, &ids))
            }
            _ if ids.len() > 1 => {
                bail!("`{}` could be any of: {}", one_line(student), Vec::from_iter(ids).join(", "))
            }
            _ => {
                let names: Vec<_> = found.iter().filter_map(|it| it.marks.assignment.as_deref()).collect();
                let student = one_line(student);
                bail!("{student} has several results; say which with --assignment: {}", names.join(", "))
            }
        }
    }
}

fn is_called(grade: &Grade, wanted: &str) -> bool {
    let (it, wanted) = (&grade.marks.student, wanted.to_lowercase());
    [&it.id].into_iter().chain(&it.name).chain(&it.known_as).any(|it| it.to_lowercase() == wanted)
}

/// Work whose assignment could not be told, under the one for which a TA has given it a mark.
pub(super) fn placed_by_ta(
    entry: &Entry,
    index: &Index,
    indexed: &HashSet<Who>,
    book: &Book,
) -> Option<Entry> {
    let Marks { assignment: None, student, digest, .. } = &entry.outline else { return None };
    let candidates = index.records.iter().map(|record| (Some(record.name.clone()), student.id.clone()));
    let mut decisions =
        candidates.filter(|who| !indexed.contains(who)).flat_map(|who| standing(book.about(&who)));
    let set = decisions.find(|it| {
        it.action == Action::Set && it.criterion.as_deref() == Some(TOTAL) && it.work == *digest
    })?;
    let outline = Marks { assignment: set.assignment.clone(), max: set.max?, ..entry.outline.clone() };
    Some(Entry { outline, ..entry.clone() })
}

pub fn criterion<'a>(marks: &'a Marks, id: &str) -> Result<&'a Mark> {
    if let Some(part) = marks.part(id) {
        let ids: Vec<_> = marks.criteria_of(part).iter().map(|mark| mark.id.as_str()).collect();
        bail!("`{id}` is a part; name one of its criteria: {}", ids.join(", "));
    }
    let ids: Vec<_> = marks.criteria.iter().map(|mark| mark.id.as_str()).collect();
    marks.criteria.iter().find(|mark| mark.id == id).ok_or_else(|| unknown("criterion", id, &ids))
}

fn unknown(kind: &str, wanted: &str, known: &[&str]) -> anyhow::Error {
    let likeness = |name: &str| strsim::jaro_winkler(&name.to_lowercase(), &wanted.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest.map(|name| format!("; the nearest is `{}`", one_line(name))).unwrap_or_default();
    anyhow!("there is no {kind} `{}`{hint}", one_line(wanted))
}
