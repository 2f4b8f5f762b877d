//! The files of decisions: an append-only TOML file for each TA, under `decisions/`.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::decisions::{Action, Decision, standing};
use super::entry::{Who, who};
use super::lock::Lock;
use super::slug::slug;
use crate::files::{Durability, Staged, cannot_write, check_format};
use crate::model::marks::Marks;

/// A file stays in format 1, which every release reads, until it holds a decision that needs more.
const FORMAT: u32 = 2;
const FIRST_FORMAT: u32 = 1;

/// Every TA's decisions, by student, oldest first.
#[derive(Default)]
pub struct Book(HashMap<Who, Arc<Vec<Decision>>>);

/// The files as they were last read. They only grow, so reading one again takes only parsing its new end.
#[derive(Default)]
pub struct Shelf(BTreeMap<PathBuf, (String, Vec<Decision>)>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DecisionsFile {
    format: Option<u32>,
    #[serde(default)]
    decision: Vec<Decision>,
}

impl Book {
    pub fn read(root: &Path) -> Result<Book> {
        let mut shelf = Shelf::default();
        shelf.read(root)?;
        shelf.book()
    }

    pub fn about(&self, who: &Who) -> &[Decision] {
        self.0.get(who).map_or(&[], |decisions| decisions)
    }

    /// Those about the student, and what was said of this very work before its assignment was known.
    pub fn about_work(&self, marks: &Marks) -> Vec<Decision> {
        let unplaced =
            marks.assignment.as_ref().map_or(&[][..], |_| self.about(&(None, marks.student.id.clone())));
        let earlier = unplaced.iter().filter(|it| it.work == marks.digest && it.action != Action::Reviewed);
        earlier.chain(self.about(&who(marks))).cloned().collect()
    }

    /// The changes to an assignment's lists of remarks.
    pub fn listings(&self, assignment: &Option<String>) -> Arc<Vec<Decision>> {
        self.0.get(&(assignment.clone(), String::new())).cloned().unwrap_or_default()
    }

    /// Those about whom a decision stands that would show in their marks or their feedback.
    pub fn everyone(&self) -> impl Iterator<Item = &Who> {
        let shows =
            |it: &Decision| !it.is_taking_back() && !matches!(it.action, Action::Reviewed | Action::List);
        self.0.iter().filter(move |(_, decisions)| standing(decisions).any(shows)).map(|(who, _)| who)
    }
}

impl Shelf {
    /// Says whether anything has changed. A file that cannot be read is an error: going on without it would change
    /// marks silently.
    pub fn read(&mut self, root: &Path) -> Result<bool> {
        let folder = root.join("decisions");
        let files = match fs::read_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            files => files
                .and_then(Iterator::collect)
                .with_context(|| format!("cannot read {}", folder.display()))?,
        };
        let (mut earlier, mut has_changed) = (std::mem::take(&mut self.0), false);
        for path in files.iter().map(fs::DirEntry::path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if name.starts_with('.') || !name.ends_with(".toml") {
                continue;
            }
            let text =
                fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let known = earlier.remove(&path);
            has_changed |= known.as_ref().is_none_or(|(known, _)| *known != text);
            let grown = known.and_then(|(known, mut decisions)| {
                decisions.extend(added(text.strip_prefix(&known)?)?);
                Some(decisions)
            });
            let decisions = grown.map_or_else(|| parse(&text, &path), Ok)?;
            decisions.iter().try_for_each(|decision| check_is_whole(decision, &path))?;
            self.0.insert(path, (text, decisions));
        }
        Ok(has_changed || !earlier.is_empty())
    }

    pub fn book(&self) -> Result<Book> {
        let mut by_id = BTreeMap::new();
        for (path, (_, decisions)) in &self.0 {
            for decision in decisions {
                // A copy of a file repeats its decisions, which is harmless.
                let copy = *by_id.entry(&decision.id).or_insert(decision);
                let (path, id) = (path.display(), &decision.id);
                ensure!(copy == decision, "{path}: the id `{id}` belongs to another decision too");
            }
        }
        let mut all: Vec<_> = by_id.into_values().collect();
        all.sort_by_key(|decision| decision.at);
        let mut book = Book::default();
        for decision in all {
            let who = (decision.assignment.clone(), decision.student.clone());
            Arc::make_mut(book.0.entry(who).or_default()).push(decision.clone());
        }
        Ok(book)
    }
}

/// Adds to the end of the TA's file. The whole file is replaced, so that no crash leaves half a decision.
pub fn append(root: &Path, by: &str, decisions: &[Decision]) -> Result<()> {
    let folder = root.join("decisions");
    let path = folder.join(format!("{}.toml", slug(by)));
    // It is not the lock on the reports, so that a TA never waits for those to be drawn.
    let opened = fs::create_dir_all(&folder)
        .and_then(|()| File::open(&folder))
        .with_context(|| cannot_write(&folder))?;
    let _lock = Lock::wait_for(opened, &folder)?;
    let mut text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            format!("# One TA's decisions. The grader only ever adds to the end.\nformat = {FIRST_FORMAT}\n")
        }
        text => text.with_context(|| format!("cannot read {}", path.display()))?,
    };
    if !decisions.iter().all(Decision::fits_first_format) {
        static FIRST: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^format\s*=\s*1\b").expect("a fixed pattern"));
        text = FIRST.replace(&text, format!("format = {FORMAT}")).into_owned();
    }
    text.push('\n');
    text += &toml::to_string(&DecisionsFile { format: None, decision: decisions.to_vec() })?;
    Staged::new(&folder, path, text.as_bytes(), Durability::Lasting)?.commit()
}

/// Looks only at the `format` line, since the rest of a newer file may not be readable.
pub fn check_stated_format(text: &str, path: &Path, newest: u32) -> Result<()> {
    let format = text.lines().find_map(|line| line.strip_prefix("format = ")?.trim().parse().ok());
    check_format(path, format.unwrap_or(newest), newest)
}

fn parse(text: &str, path: &Path) -> Result<Vec<Decision>> {
    let file: DecisionsFile = toml::from_str(text).or_else(|error| {
        check_stated_format(text, path, FORMAT)?;
        bail!("cannot read the decisions in {}: {error}", path.display())
    })?;
    let format =
        file.format.with_context(|| format!("{} lacks `format = {FIRST_FORMAT}`", path.display()))?;
    check_format(path, format, FORMAT).map(|()| file.decision)
}

/// The decisions in the new end of a file, if it is as `append` writes one.
fn added(end: &str) -> Option<Vec<Decision>> {
    let is_appended = end.is_empty() || end.starts_with("\n[[decision]]");
    Some(toml::from_str::<DecisionsFile>(end).ok().filter(|_| is_appended)?.decision)
}

fn check_is_whole(decision: &Decision, path: &Path) -> Result<()> {
    use Action::*;
    let lacking = match decision.action {
        Set | List | Apply if decision.criterion.is_none() => "criterion",
        Set if decision.points.is_none() => "points",
        List | Apply if decision.remark.is_none() => "remark",
        List | Apply if decision.deduct.is_none() => "deduct",
        Mend if decision.mend.is_none() => "mend",
        Reject if decision.slip.is_none() => "slip",
        Set | Comment | Reviewed | Mend | Reject | Apply if decision.student.is_empty() => "student",
        _ => return Ok(()),
    };
    bail!("{}: the decision `{}` lacks `{lacking}`", path.display(), decision.id)
}
