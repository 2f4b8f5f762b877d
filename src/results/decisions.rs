//! What TAs decided: one append-only TOML file each, under `decisions/`.
//!
//! A decision names the ones that it replaces. So files from several laptops merge in any order, no clock
//! is trusted, and two decisions made without sight of each other both stand.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::entry::Who;
use super::slug::slug;
use crate::files::check_format;
use crate::model::points::Points;
use crate::model::submission::Mend;

/// A file stays in format 1, which every release reads, until it holds a rejected slip.
const FORMAT: u32 = 2;
const FIRST_FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    pub id: String,
    pub by: String,
    pub at: Timestamp,
    pub assignment: Option<String>,
    pub student: String,
    /// The digest of the work that the TA had before them.
    pub work: String,
    pub action: Action,
    pub criterion: Option<String>,
    pub points: Option<Points>,
    /// The criterion's maximum at the time.
    pub max: Option<Points>,
    /// The reason, or the text of a comment.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub why: String,
    /// For `reviewed`: a digest of the computed marks and the kinds of flag that were looked at.
    pub seen: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    pub mend: Option<Mend>,
    /// For `reject`: the slip's id.
    pub slip: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Set,
    Comment,
    Reviewed,
    Mend,
    /// A slip that the grader found is not the real mistake.
    Reject,
    /// Only takes back the decisions that it replaces.
    Withdraw,
}

/// Every TA's decisions, by student, oldest first.
#[derive(Default)]
pub struct Book(HashMap<Who, Vec<Decision>>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DecisionsFile {
    format: Option<u32>,
    #[serde(default)]
    decision: Vec<Decision>,
}

impl Book {
    /// A file that cannot be read is an error: going on without it would change marks silently.
    pub fn read(root: &Path) -> Result<Book> {
        let folder = root.join("decisions");
        let files = match fs::read_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Book::default()),
            files => files.with_context(|| format!("cannot read {}", folder.display()))?,
        };
        let mut by_id = BTreeMap::new();
        for file in files {
            let path = file?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if name.starts_with('.') || !name.ends_with(".toml") {
                continue;
            }
            for decision in read_file(&path)? {
                // A copy of a file repeats its decisions, which is harmless.
                let copy = by_id.entry(decision.id.clone()).or_insert_with(|| decision.clone());
                let (path, id) = (path.display(), &decision.id);
                ensure!(*copy == decision, "{path}: the id `{id}` belongs to another decision too");
            }
        }
        let mut all: Vec<_> = by_id.into_values().collect();
        all.sort_by_key(|decision| decision.at);
        let mut book = Book::default();
        all.into_iter().for_each(|decision| book.add(decision));
        Ok(book)
    }

    pub fn add(&mut self, decision: Decision) {
        self.0.entry((decision.assignment.clone(), decision.student.clone())).or_default().push(decision);
    }

    pub fn about(&self, who: &Who) -> &[Decision] {
        self.0.get(who).map_or(&[], Vec::as_slice)
    }

    pub fn everyone(&self) -> impl Iterator<Item = &Who> {
        self.0.keys()
    }
}

/// Those of one student's decisions that no other has replaced.
pub fn standing(decisions: &[Decision]) -> impl Iterator<Item = &Decision> {
    decisions.iter().filter(|decision| !decisions.iter().any(|other| other.replaces.contains(&decision.id)))
}

/// The mend to grade in place of `work`. One made for other work would undo a resubmission.
pub fn mend_of<'a>(decisions: &'a [Decision], work: &str) -> Option<&'a Decision> {
    standing(decisions).filter(|decision| decision.action == Action::Mend && decision.work == work).last()
}

/// Adds to the end of the TA's file. The whole file is replaced, so that no crash leaves half a decision.
pub fn append(batch: &Batch, root: &Path, by: &str, decisions: &[Decision]) -> Result<()> {
    let name = format!("decisions/{}.toml", slug(by));
    let mut text = match fs::read_to_string(root.join(&name)) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            format!("# One TA's decisions. The grader only ever adds to the end.\nformat = {FIRST_FORMAT}\n")
        }
        text => text.with_context(|| format!("cannot read {}", root.join(&name).display()))?,
    };
    if decisions.iter().any(|decision| decision.action == Action::Reject) {
        static FIRST: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^format\s*=\s*1\b").expect("a fixed pattern"));
        text = FIRST.replace(&text, format!("format = {FORMAT}")).into_owned();
    }
    text.push('\n');
    text += &toml::to_string(&DecisionsFile { format: None, decision: decisions.to_vec() })?;
    batch.add_lasting(&name, text.as_bytes())
}

/// Looks only at the `format` line, since the rest of a newer file may not be readable.
pub fn check_stated_format(text: &str, path: &Path, newest: u32) -> Result<()> {
    let format = text.lines().find_map(|line| line.strip_prefix("format = ")?.trim().parse().ok());
    check_format(path, format.unwrap_or(newest), newest)
}

fn read_file(path: &Path) -> Result<Vec<Decision>> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let file: DecisionsFile = toml::from_str(&text).or_else(|error| {
        check_stated_format(&text, path, FORMAT)?;
        bail!("cannot read the decisions in {}: {error}", path.display())
    })?;
    let format =
        file.format.with_context(|| format!("{} lacks `format = {FIRST_FORMAT}`", path.display()))?;
    check_format(path, format, FORMAT)?;
    for decision in &file.decision {
        let lacking = match decision.action {
            Action::Set if decision.criterion.is_none() => "criterion",
            Action::Set if decision.points.is_none() => "points",
            Action::Mend if decision.mend.is_none() => "mend",
            Action::Reject if decision.slip.is_none() => "slip",
            _ => continue,
        };
        bail!("{}: the decision `{}` lacks `{lacking}`", path.display(), decision.id);
    }
    Ok(file.decision)
}
