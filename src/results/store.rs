//! The computed marks: one file for each result, and an index of those that count.
//!
//! A run adds files beside the earlier ones and replaces the index last. Until then the earlier results are
//! whole, and an interrupted run's files are there for the next to take up. Every file carries a checksum, so
//! that a slip of the hand or a bad copy never turns into a mark.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::entry::{Entry, FORMAT, file_name, outline, who};
use super::format_1;
use super::moves::Move;
use super::record::Record;
use crate::digest::Digest;
use crate::files::{self, UNFINISHED, check_format};
use crate::model::flag::Flag;
use crate::model::marks::{Marks, Status};

pub const INDEX: &str = "marks/index.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    pub records: Vec<Record>,
    /// In order of assignment and student.
    pub entries: Vec<Entry>,
    /// For each assignment, from the last run that moved anyone.
    pub moves: Vec<Move>,
    /// The stored index did not agree with its checksum or with the results, so this one was made from them.
    #[serde(skip)]
    pub was_damaged: bool,
}

/// The content of one result's file.
#[derive(Serialize, Deserialize)]
struct Stored<M> {
    mend: Option<String>,
    marks: M,
}

/// What every file is wrapped in. Format 1 had only the `format`, with its content beside it.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u32,
    #[serde(default)]
    checksum: String,
    #[serde(borrow)]
    content: Option<&'a RawValue>,
}

struct Opened<T> {
    content: T,
    format: u32,
    /// Its checksum is there and is right.
    is_sealed: bool,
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
        if let Ok(envelope) = serde_json::from_slice::<Envelope>(&bytes) {
            check_format(&path, envelope.format, FORMAT)?;
        }
        Ok(match open::<Index>(&bytes, format_1::upgrade_index) {
            Some(Opened { content, is_sealed: true, .. }) => content,
            Some(Opened { content, format, .. }) => {
                let index = self.checked(content);
                Index { was_damaged: index.was_damaged || format > 1, ..index }
            }
            None => self.salvaged(),
        })
    }

    /// Gives the entry for these marks. A dry run does not write them.
    pub fn add(&self, marks: Marks, key: Digest, mend: Option<String>, is_dry: bool) -> Result<Entry> {
        let bytes = seal(&Stored { mend: mend.clone(), marks: &marks })?;
        let file = file_name(&who(&marks), key);
        if !is_dry {
            files::replace(&self.path(&file), &bytes)?;
        }
        Ok(Entry {
            outline: outline(marks),
            file,
            format: FORMAT,
            checksum: checksum(&bytes),
            mend,
            failure: None,
        })
    }

    pub fn is_whole(&self, entry: &Entry) -> bool {
        fs::read(self.path(&entry.file)).is_ok_and(|bytes| checksum(&bytes) == entry.checksum)
    }

    /// The entry for a result's file, made from the file alone, if that is whole.
    pub fn take_up(&self, file: &str) -> Option<Entry> {
        let bytes = fs::read(self.path(file)).ok()?;
        let Opened { content: Stored { mend, marks }, format, is_sealed } = open_result(&bytes)?;
        let (file, checksum) = (file.to_owned(), checksum(&bytes));
        (is_sealed || format == 1).then(|| Entry {
            outline: outline(marks),
            file,
            format,
            checksum,
            mend,
            failure: None,
        })
    }

    pub fn marks(&self, entry: &Entry) -> Result<Marks> {
        if entry.file.is_empty() {
            return Ok(entry.outline.clone());
        }
        let path = self.path(&entry.file);
        let read = || {
            let bytes = fs::read(&path)?;
            ensure!(checksum(&bytes) == entry.checksum, "it was changed or damaged");
            open_result(&bytes).context("it is damaged")
        };
        let advice = || format!("cannot read {}; `grader run` makes it again", path.display());
        Ok(read().with_context(advice)?.content.marks)
    }

    /// Where the copy of one version of an assignment is kept.
    pub fn assignment_folder(&self, fingerprint: &str) -> PathBuf {
        self.path("assignments").join(super::slug::slug(fingerprint))
    }

    /// Removes the results that `index` has replaced, and the assignments that only those needed.
    /// What cannot be removed only takes room.
    pub fn sweep(&self, index: &Index) {
        let wanted: HashSet<_> = index.entries.iter().map(|entry| entry.file.as_str()).collect();
        for file in self.files().filter(|file| !wanted.contains(file.as_str())) {
            let _ = fs::remove_file(self.path(&file));
        }
        let versions: HashSet<_> = index.entries.iter().map(|entry| &entry.outline.fingerprint).collect();
        let wanted: Vec<_> = versions.into_iter().map(|it| self.assignment_folder(it)).collect();
        for copy in fs::read_dir(self.path("assignments")).into_iter().flatten().flatten() {
            if !wanted.contains(&copy.path()) {
                let _ = fs::remove_dir_all(copy.path());
            }
        }
    }

    /// An index that no checksum vouches for, with each entry made again from its file. One whose file does
    /// not vouch for it either is kept, but flagged.
    fn checked(&self, mut index: Index) -> Index {
        for entry in index.entries.iter_mut().filter(|entry| entry.outline.status != Status::Missing) {
            let from_file =
                self.take_up(&entry.file).filter(|it| it.format > 1 || it.checksum == entry.checksum);
            let checked = match from_file {
                Some(it) => Entry { mend: entry.mend.clone(), failure: entry.failure.clone(), ..it },
                None => Entry { failure: Some(Flag::DamagedMarks), ..entry.clone() },
            };
            index.was_damaged |= checked != *entry;
            *entry = checked;
        }
        index
    }

    /// An index in place of one that cannot be read at all: the newest result of each student.
    fn salvaged(&self) -> Index {
        let mut files: Vec<_> = self.files().filter(|file| !file.ends_with(UNFINISHED)).collect();
        files.sort_by_cached_key(|file| fs::metadata(self.path(file)).and_then(|it| it.modified()).ok());
        let entries = files.iter().filter_map(|file| self.take_up(file));
        let newest: BTreeMap<_, _> = entries.map(|entry| (who(&entry.outline), entry)).collect();
        Index { entries: newest.into_values().collect(), was_damaged: true, ..Index::default() }
    }

    /// The names of the results' files, finished or not.
    fn files(&self) -> impl Iterator<Item = String> {
        let is_digest = |stem: &str| stem.len() == 64 && stem.is_ascii();
        let names = fs::read_dir(self.root.join("marks")).into_iter().flatten().flatten();
        names.filter_map(|file| file.file_name().into_string().ok()).filter(move |name| {
            name.ends_with(UNFINISHED) || name.strip_suffix(".json").is_some_and(is_digest)
        })
    }

    fn path(&self, file: &str) -> PathBuf {
        self.root.join("marks").join(file)
    }
}

pub fn seal(content: &impl Serialize) -> Result<Vec<u8>> {
    let content = serde_json::value::to_raw_value(content)?;
    let checksum = checksum(content.get().as_bytes());
    Ok(serde_json::to_vec(&Envelope { format: FORMAT, checksum, content: Some(&content) })?)
}

/// `upgrade` rewrites a file of format 1 as today's content.
fn open<T: DeserializeOwned>(bytes: &[u8], upgrade: impl Fn(&mut Value)) -> Option<Opened<T>> {
    let envelope: Envelope = serde_json::from_slice(bytes).ok()?;
    let (content, is_sealed) = match (envelope.format, envelope.content) {
        (FORMAT, Some(raw)) => {
            (serde_json::from_str(raw.get()).ok()?, checksum(raw.get().as_bytes()) == envelope.checksum)
        }
        (1, _) => {
            let mut content = serde_json::from_slice(bytes).ok()?;
            upgrade(&mut content);
            (serde_json::from_value(content).ok()?, false)
        }
        _ => return None,
    };
    Some(Opened { content, format: envelope.format, is_sealed })
}

fn open_result(bytes: &[u8]) -> Option<Opened<Stored<Marks>>> {
    open(bytes, |stored| stored.get_mut("marks").into_iter().for_each(format_1::upgrade_marks))
}

fn checksum(bytes: &[u8]) -> String {
    Digest::of_bytes(bytes).short()
}
