//! The computed marks: one file for each result, and an index of those that count.
//!
//! A result's file is named by what it was made from, so a run adds files beside the earlier ones and
//! replaces the index last. Until then the earlier results are whole, and an interrupted run's files are
//! there for the next to take up.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{FORMAT, Move, Record};
use crate::digest::Digest;
use crate::files::{self, UNFINISHED, check_format};
use crate::model::marks::{Loss, Mark, Marks};

pub const INDEX: &str = "marks/index.json";

/// An assignment, if it could be told, and a student.
pub type Who = (Option<String>, String);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Index {
    format: u32,
    pub records: Vec<Record>,
    /// In order of assignment and student.
    pub entries: Vec<Entry>,
    /// For each assignment, from the last run that moved anyone.
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The marks without sources and evidence, so that a whole class is small.
    pub outline: Marks,
    pub file: String,
    pub checksum: String,
    /// The id of the decision whose mend was graded.
    pub mend: Option<String>,
    /// Why a later run could not grade this student.
    pub failure: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored<M> {
    format: u32,
    mend: Option<String>,
    marks: M,
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

pub struct Store {
    root: PathBuf,
}

impl Store {
    pub fn new(root: &Path) -> Store {
        Store { root: root.to_owned() }
    }

    pub fn index(&self) -> Result<Index> {
        let path = self.root.join(INDEX);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Index::default()),
            bytes => bytes.with_context(|| format!("cannot read {}", path.display()))?,
        };
        if let Ok(index) = serde_json::from_slice::<Index>(&bytes) {
            return check_format(&path, index.format, FORMAT).map(|()| index);
        }
        if let Ok(Versioned { format }) = serde_json::from_slice(&bytes) {
            check_format(&path, format, FORMAT)?;
        }
        Ok(self.salvage())
    }

    pub fn write(&self, file: &str, bytes: &[u8]) -> Result<()> {
        files::replace(&self.path(file), bytes)
    }

    pub fn is_whole(&self, entry: &Entry) -> bool {
        fs::read(self.path(&entry.file)).is_ok_and(|bytes| checksum(&bytes) == entry.checksum)
    }

    /// The entry for a file that no index lists, if the file is whole.
    pub fn take_up(&self, file: &str) -> Option<Entry> {
        let bytes = fs::read(self.path(file)).ok()?;
        let stored: Stored<Marks> = serde_json::from_slice(&bytes).ok()?;
        (stored.format == FORMAT).then(|| Entry::of(stored.marks, file.to_owned(), &bytes, stored.mend))
    }

    pub fn marks(&self, entry: &Entry) -> Result<Marks> {
        let path = self.path(&entry.file);
        let read = || anyhow::Ok(serde_json::from_slice::<Stored<Marks>>(&fs::read(&path)?)?);
        let advice = || format!("cannot read {}; `grader run` makes it again", path.display());
        Ok(read().with_context(advice)?.marks)
    }

    /// Removes the results that `index` has replaced.
    pub fn sweep(&self, index: &Index) {
        let wanted: HashSet<_> = index.entries.iter().map(|entry| entry.file.as_str()).collect();
        for file in self.files().filter(|file| !wanted.contains(file.as_str())) {
            // One that stays only takes room.
            let _ = fs::remove_file(self.path(&file));
        }
    }

    /// An index in place of a damaged one: the newest result of each student.
    fn salvage(&self) -> Index {
        let mut files: Vec<_> = self.files().collect();
        files.sort_by_cached_key(|file| fs::metadata(self.path(file)).and_then(|it| it.modified()).ok());
        let entries = files.iter().filter_map(|file| self.take_up(file));
        let newest: BTreeMap<_, _> = entries.map(|entry| (who(&entry.outline), entry)).collect();
        Index { entries: newest.into_values().collect(), ..Index::default() }
    }

    fn files(&self) -> impl Iterator<Item = String> {
        let names = fs::read_dir(self.root.join("marks")).into_iter().flatten().flatten();
        names.filter_map(|file| file.file_name().into_string().ok()).filter(|name| {
            name.ends_with(UNFINISHED)
                || name.split_once('.').is_some_and(|(stem, _)| stem.len() == 64 && stem.is_ascii())
        })
    }

    fn path(&self, file: &str) -> PathBuf {
        self.root.join("marks").join(file)
    }
}

impl Index {
    pub fn encode(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(&Index { format: FORMAT, ..self.clone() })?)
    }
}

impl Entry {
    /// The entry, and the bytes of its file.
    pub fn new(marks: Marks, key: Digest, mend: Option<String>) -> Result<(Entry, Vec<u8>)> {
        let bytes = serde_json::to_vec(&Stored { format: FORMAT, mend: mend.clone(), marks: &marks })?;
        let file = file_name(&who(&marks), key);
        Ok((Entry::of(marks, file, &bytes, mend), bytes))
    }

    fn of(marks: Marks, file: String, bytes: &[u8], mend: Option<String>) -> Entry {
        Entry { outline: outline(marks), file, checksum: checksum(bytes), mend, failure: None }
    }
}

pub fn who(marks: &Marks) -> Who {
    (marks.assignment.clone(), marks.student.id.clone())
}

pub fn file_name(who: &Who, key: Digest) -> String {
    format!("{}.json", Digest::of(&(who, key)))
}

fn checksum(bytes: &[u8]) -> String {
    Digest::of_bytes(bytes).short()
}

fn outline(marks: Marks) -> Marks {
    let loss = |loss: Loss| Loss { mistake: loss.mistake, cases: loss.cases, ..Loss::default() };
    let mark = |mark: Mark| Mark {
        situations: Vec::new(),
        losses: mark.losses.into_iter().map(loss).collect(),
        ..mark
    };
    Marks {
        criteria: marks.criteria.into_iter().map(mark).collect(),
        remarks: Vec::new(),
        sources: Vec::new(),
        repairs: Vec::new(),
        ..marks
    }
}
