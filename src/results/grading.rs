//! One run's work on the results folder: what it keeps, what it adds, and how that joins earlier results.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use serde::Serialize;

use super::book::Book;
use super::class::placed_by_ta;
use super::decisions::mend_of;
use super::entry::{Entry, Who, file_name, who};
use super::lock::Lock;
use super::store::Index;
use super::{Class, FORMAT, Folder, Grade, Move, Record, Update};
use crate::digest::Digest;
use crate::files;
use crate::intake::identity::{MEMBER, Site, site_key};
use crate::model::flag::Flag;
use crate::model::marks::{Marks, Status};
use crate::model::submission::{Mend, Student, Submission};

pub struct Grading {
    folder: Folder,
    /// Keeps other runs out. A dry run, which writes nothing, has none.
    lock: Option<Lock>,
    earlier: BTreeMap<Who, Entry>,
    /// Who handed in the earlier work, by its assignment and each key that is theirs.
    authors: HashMap<(Option<String>, String), Student>,
    book: Book,
    results: Mutex<BTreeMap<Who, Entry>>,
}

/// What one run did.
pub struct Summary {
    /// The students of this run, in order of assignment and student.
    pub grades: Vec<Grade>,
    pub moves: Vec<Move>,
    /// Students whom a decision names, but who have no result here.
    pub strays: Vec<String>,
    /// Students whose work of no known assignment gave way to other work of theirs, and never had a mark.
    pub displaced: Vec<String>,
    /// How many of `grades` had a result before.
    pub regraded: usize,
    pub folder: PathBuf,
    pub dry_run: bool,
    pub was_damaged: bool,
}

#[derive(Serialize)]
struct IntakeFile<T> {
    format: u32,
    files: T,
}

impl Grading {
    pub(super) fn new(folder: Folder, lock: Option<Lock>) -> Result<Grading> {
        let earlier = by_student(folder.store().index()?.entries);
        let book = Book::read(&folder.root)?;
        Ok(Grading {
            folder,
            lock,
            authors: authors(earlier.values()),
            earlier,
            book,
            results: Mutex::default(),
        })
    }

    /// A TA's mend of this very work, to be graded in its place.
    pub fn mend_for(&self, assignment: &str, submission: &Submission) -> Option<Mend> {
        let decisions = self.book.about(&(Some(assignment.to_owned()), submission.student.id.clone()));
        if decisions.is_empty() {
            return None;
        }
        mend_of(decisions, &submission.digest())?.mend.clone()
    }

    /// Whether marks made from `key` are stored and whole. If so they are this run's result too.
    pub fn keep(&self, assignment: Option<&str>, student: &str, key: Digest) -> bool {
        let who = (assignment.map(str::to_owned), student.to_owned());
        let (store, file) = (self.folder.store(), file_name(&who, key));
        let found = match self.earlier.get(&who).filter(|entry| entry.file == file) {
            Some(entry) => store.is_whole(entry).then(|| entry.clone()),
            None => store.take_up(&file),
        };
        let Some(entry) = found.filter(|entry| entry.outline.status != Status::Failed) else { return false };
        let mend = self.mend_id(&entry.outline);
        self.results().insert(who, Entry { failure: None, mend, ..entry });
        true
    }

    pub fn put(&self, marks: Marks, key: Digest) -> Result<()> {
        // A failure gets a file of its own, so that it cannot take the place of marks from the same key.
        let key = if marks.status == Status::Failed { Digest::of(&(key, "failed")) } else { key };
        let mend = self.mend_id(&marks);
        let entry = self.folder.store().add(marks, key, mend, self.lock.is_none())?;
        self.results().insert(who(&entry.outline), entry);
        Ok(())
    }

    /// For a student who handed in nothing, once all the work is in. The index says it all, so no file is written.
    pub fn put_missing(&self, mut marks: Marks) {
        // The roster can only guess at an id, so the one under which they handed in earlier comes first.
        let author = |key: &String| {
            let author = self.authors.get(&(marks.assignment.clone(), key.clone()))?;
            // Moodle can give a group and a participant the same number.
            let may_be_another =
                matches!(site_key(key), Some((Site::Moodle, _))) && author.known_as.contains(key);
            (!may_be_another || author.name == marks.student.name).then(|| author.id.clone())
        };
        // If this run has work under that id, a corrected roster has given it to somebody else.
        let is_free = |id: &String| {
            let now = self.results().get(&(marks.assignment.clone(), id.clone())).map(|it| it.outline.status);
            now.is_none_or(|status| status == Status::Missing)
        };
        if let Some(id) = marks.student.known_as.iter().find_map(author).filter(is_free) {
            marks.student.id = id;
        }
        self.results().entry(who(&marks)).or_insert_with(|| Entry::without_file(marks));
    }

    /// Keeps a copy of the assignment, so that a mend is graded as the work was, on any laptop.
    pub fn keep_assignment(&self, fingerprint: &str, files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
        let folder = self.folder.assignment_copy(fingerprint);
        for (name, bytes) in files.iter().filter(|_| self.lock.is_some()) {
            if !std::fs::read(folder.join(name)).is_ok_and(|old| old == *bytes) {
                files::replace(&folder.join(name), bytes)?;
            }
        }
        Ok(())
    }

    /// Joins this run's results to the earlier ones, without writing anything yet. A dry run gives no update.
    pub fn finish(self, records: Vec<Record>, files: &impl Serialize) -> Result<(Summary, Option<Update>)> {
        let Grading { folder, lock, earlier, results, .. } = self;
        drop(earlier);
        let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        let in_run: HashSet<_> = results.keys().cloned().collect();

        // Read again, since a TA may have decided or mended something during the run.
        let write_lock = lock.as_ref().map(|_| folder.lock_for_writing()).transpose()?;
        let (mut index, book) = (folder.store().index()?, Book::read(&folder.root)?);
        let mut entries = by_student(placed(&index, &book));
        let regraded = results.keys().filter(|who| entries.contains_key(who)).count();
        let unplaced = work_of(entries.values().filter(|it| it.outline.assignment.is_none()));
        let moves = join(&mut entries, results, &book);
        drop_placeholders(&mut entries, &in_run);
        let displaced =
            (&unplaced - &work_of(entries.values())).into_iter().map(|(student, _)| student).collect();
        index.entries = entries.into_values().collect();
        index.records.retain(|old| records.iter().all(|new| new.name != old.name));
        index.records.extend(records);
        index.records.sort_by(|a, b| a.name.cmp(&b.name));
        let moved: HashSet<_> = moves.iter().map(|it| &it.assignment).collect();
        index.moves.retain(|old| !moved.contains(&old.assignment));
        index.moves.extend(moves.iter().cloned());

        let Class { mut grades, strays, .. } = Class::new(&index, &book);
        grades.retain(|grade| in_run.contains(&who(&grade.marks)));
        let summary = Summary {
            grades,
            moves,
            strays,
            displaced,
            regraded,
            folder: folder.root.clone(),
            dry_run: lock.is_none(),
            was_damaged: index.was_damaged,
        };
        let Some((run_lock, write_lock)) = lock.zip(write_lock) else { return Ok((summary, None)) };
        let mut update = folder.update(index, &book, write_lock)?;
        update.ends_run = true;
        update._locks.push(run_lock);
        let intake = serde_json::to_vec_pretty(&IntakeFile { format: FORMAT, files })?;
        update.batch.add_lasting("intake.json", &intake)?;
        Ok((summary, Some(update)))
    }

    fn mend_id(&self, marks: &Marks) -> Option<String> {
        mend_of(self.book.about(&who(marks)), &marks.digest).map(|decision| decision.id.clone())
    }

    fn results(&self) -> MutexGuard<'_, BTreeMap<Who, Entry>> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn by_student(entries: Vec<Entry>) -> BTreeMap<Who, Entry> {
    entries.into_iter().map(|entry| (who(&entry.outline), entry)).collect()
}

fn authors<'e>(entries: impl Iterator<Item = &'e Entry>) -> HashMap<(Option<String>, String), Student> {
    let mut authors = HashMap::new();
    for Marks { assignment, student, .. } in
        entries.map(|it| &it.outline).filter(|it| it.status != Status::Missing)
    {
        for key in student.known_as.iter().map(|key| key.strip_prefix(MEMBER).unwrap_or(key)) {
            authors.insert((assignment.clone(), key.to_owned()), student.clone());
        }
    }
    authors
}

/// Each hand-in, as its student and its digest.
fn work_of<'e>(entries: impl Iterator<Item = &'e Entry>) -> BTreeSet<(String, String)> {
    let handed_in = entries.map(|entry| &entry.outline).filter(|marks| marks.status != Status::Missing);
    handed_in.map(|marks| (marks.student.id.clone(), marks.digest.clone())).collect()
}

/// Work that a TA has marked for an assignment is that assignment's from now on, so next week's cannot replace it.
fn placed(index: &Index, book: &Book) -> Vec<Entry> {
    let indexed = index.entries.iter().map(|entry| who(&entry.outline)).collect();
    let place = |entry: &Entry| placed_by_ta(entry, index, &indexed, book).unwrap_or_else(|| entry.clone());
    index.entries.iter().map(place).collect()
}

fn join(entries: &mut BTreeMap<Who, Entry>, results: BTreeMap<Who, Entry>, book: &Book) -> Vec<Move> {
    let mut moves = Vec::new();
    for (who, new) in results {
        let Some(old) = entries.get_mut(&who) else {
            entries.insert(who, new);
            continue;
        };
        match (old.outline.status, new.outline.status) {
            (Status::Graded, Status::Failed) => {
                let cause = new.outline.problem.unwrap_or_default();
                old.failure =
                    Some(Flag::EarlierMark { cause, is_same_work: old.outline.digest == new.outline.digest });
            }
            // A run over one late upload finds everyone else on the roster missing.
            (status, Status::Missing) if status != Status::Missing => {}
            _ if *old == new => {}
            _ => {
                let grade = |entry: &Entry| Grade::new(entry.clone(), book);
                moves.extend(Move::between(&grade(old), &grade(&new)));
                *old = new;
            }
        }
    }
    moves
}

/// Takes out "missing" and "unknown assignment" where the student's work is now listed properly.
fn drop_placeholders(entries: &mut BTreeMap<Who, Entry>, in_run: &HashSet<Who>) {
    let aliases = |it: &Student| Vec::from_iter(it.known_as.iter().chain([&it.id]).chain(&it.name).cloned());
    let (mut handed_in, mut placed_now) = (HashSet::new(), HashSet::new());
    for (who, Entry { outline, .. }) in entries.iter().filter(|(_, it)| it.outline.status != Status::Missing)
    {
        for name in aliases(&outline.student) {
            handed_in.extend([(who.0.clone(), name.clone()), (None, name)]);
        }
        placed_now.extend((who.0.is_some() && in_run.contains(who)).then(|| who.1.clone()));
    }
    let placed_work = work_of(entries.values().filter(|it| it.outline.assignment.is_some()));
    let assignments: HashSet<_> = entries.keys().map(|(assignment, _)| assignment.clone()).collect();
    entries.retain(|who, Entry { outline, .. }| match who {
        _ if outline.status == Status::Missing => {
            // A roster cannot always tell the id that the course site will give.
            let Student { known_as, name, .. } = &outline.student;
            let mut aliases = known_as.iter().chain(name.iter().filter(|_| known_as.is_empty()));
            let has_other_id = aliases.any(|alias| handed_in.contains(&(who.0.clone(), alias.clone())));
            !handed_in.contains(who) && (in_run.contains(who) || !has_other_id)
        }
        (None, student) => {
            // While the student has no work for some assignment, this may be that work.
            let has_work = |assignment: &Option<String>| {
                aliases(&outline.student)
                    .into_iter()
                    .any(|name| handed_in.contains(&(assignment.clone(), name)))
            };
            let is_replaced =
                placed_now.contains(student) && !in_run.contains(who) && assignments.iter().all(has_work);
            !is_replaced && !placed_work.contains(&(student.clone(), outline.digest.clone()))
        }
        _ => true,
    });
}
