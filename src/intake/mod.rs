//! Intake: from a folder or a course site's download to one `Submission` per student.
//!
//! `listing` and `archive` find the files, `sites` groups them by student, `attempts` reads each
//! student's files through `contents` and `names`, and `roster` says who the students are.

mod archive;
mod attempts;
mod code;
pub mod columns;
mod contents;
pub mod identity;
mod kinds;
mod late;
mod limits;
mod listing;
mod names;
mod roster;
mod sites;
pub mod table;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use rayon::prelude::*;
use serde::Serialize;

use self::kinds::Magic;
pub use self::late::LatePolicy;
use self::limits::Allowance;
use self::listing::{Content, Entry};
use self::roster::Roster;
use self::sites::{Attempt, Handin, Origin, Upload};
use crate::files::RESULTS_MARKER;
use crate::model::submission::{Student, Submission};
use crate::text;

#[derive(Default)]
pub struct Options {
    /// A folder to leave out: the one that the results go to.
    pub skip: Option<PathBuf>,
    pub roster: Option<PathBuf>,
}

pub struct Class {
    /// Such as "a Canvas download".
    pub layout: String,
    /// In order of id.
    pub submissions: Vec<Submission>,
    /// On the roster, with nothing handed in.
    pub absent: Vec<Student>,
    /// For the instructor: unplaced files and uncertain matches.
    pub notices: Vec<String>,
    /// In order of path.
    pub files: Vec<FileFate>,
}

/// What became of one file of the download.
#[derive(Clone, Debug, Serialize)]
pub struct FileFate {
    pub path: String,
    pub student: Option<String>,
    pub fate: Fate,
    pub why: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Graded,
    Companion,
    Ignored,
    /// May be someone's work, but whose cannot be told.
    Unplaced,
}

/// Reads a whole class from a folder or an archive. A lone source file is a class of one.
pub fn class(path: &Path, options: &Options) -> anyhow::Result<Class> {
    let roster = options.roster.as_deref().map(Roster::load).transpose()?;
    let (real, name) = locate(path)?;
    let (mut entries, is_archive) = list_class(path, &real, &name, options)?;
    if let Some(roster) = options.roster.as_ref().and_then(|roster| roster.canonicalize().ok()) {
        entries.retain(|entry| !matches!(&entry.content, Content::OnDisk(path) if *path == roster));
    }
    let name = kinds::archive_stem(&name).unwrap_or(&name);
    let sorted = sites::sort(entries, &Origin { name, is_archive, roster: roster.as_ref() });
    let mut handins: Vec<Handin> = sorted.handins.into_values().collect();
    ensure!(
        !handins.is_empty(),
        "there are no submissions in {}: it should hold a folder or a source file for each student, \
         or be a course site's download",
        path.display()
    );
    let mut taken = HashSet::new();
    for handin in &mut handins {
        handin.student.id = unique_id(&handin.student.id, &mut taken);
    }
    handins.sort_by(|a, b| a.student.id.cmp(&b.student.id));

    let (submissions, fates): (Vec<_>, Vec<_>) = handins.into_par_iter().map(attempts::submission).unzip();
    let mut files: Vec<FileFate> = fates.into_iter().flatten().chain(sorted.strays).collect();
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let mut notices = sorted.notices;
    let unplaced = files.iter().filter(|file| file.fate == Fate::Unplaced);
    notices
        .extend(unplaced.map(|file| {
            format!("{} was not graded: {}", file.path, file.why.as_deref().unwrap_or_default())
        }));
    let mut class = Class { layout: sorted.layout.into(), submissions, absent: Vec::new(), notices, files };
    if let Some(roster) = roster {
        roster.apply(&mut class);
    }
    Ok(class)
}

/// Reads one student's file, folder or archive. A lone source file brings the headers that it includes.
pub fn single(path: &Path) -> anyhow::Result<Submission> {
    let (real, name) = locate(path)?;
    let (id, entries) = match real.is_dir() {
        true => (name, listing::folder(&real, None)?),
        false => (kinds::stem(&name), with_headers(&real, &name)),
    };
    let uploads = entries.into_iter().map(|entry| Upload { name: entry.path.clone(), entry }).collect();
    let student = Student { id: unique_id(&id, &mut HashSet::new()), ..Student::default() };
    let attempts = vec![Attempt { uploads, ..Attempt::default() }];
    Ok(attempts::submission(Handin { student, attempts, review: Vec::new() }).0)
}

/// The real path and the name of what the user named. That may be a link, though nothing in it may.
fn locate(path: &Path) -> anyhow::Result<(PathBuf, String)> {
    let real = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(real.is_dir() || real.is_file(), "{} {}", path.display(), listing::SPECIAL);
    let name = path.file_name().or(real.file_name()).unwrap_or_default();
    let name = listing::name_of(Path::new(name));
    Ok((real, name))
}

/// The entries, and whether they are an archive's.
fn list_class(path: &Path, real: &Path, name: &str, options: &Options) -> anyhow::Result<(Vec<Entry>, bool)> {
    if real.is_dir() {
        if real.join(RESULTS_MARKER).exists() {
            bail!("{} holds the grader's results, not submissions", path.display());
        }
        return Ok((listing::folder(real, options.skip.as_deref())?, false));
    }
    let mut file = listing::open(real).with_context(|| format!("cannot read {}", path.display()))?;
    let start = listing::read_up_to(&mut file, 1024)?;
    if kinds::archive_stem(name).is_none() && !Magic::of(&start).is_archive() {
        return Ok((with_headers(real, name), false));
    }
    let entries = archive::list(file, &mut Allowance::for_class());
    Ok((entries.map_err(|why| anyhow!("{} {why}", path.display()))?, true))
}

/// A file, and the headers beside or below it that it includes, directly or not.
fn with_headers(file: &Path, name: &str) -> Vec<Entry> {
    let folder = file.parent().unwrap_or(file);
    let mut entries = vec![Entry { path: name.to_owned(), content: Content::OnDisk(file.to_owned()) }];
    let mut read = 0;
    while let Some(entry) = entries.get(read) {
        let text = entry.read(limits::SOURCE).ok().and_then(|bytes| text::decode(&bytes)).unwrap_or_default();
        let from = Path::new(&entry.path).parent().unwrap_or(Path::new("")).to_owned();
        for include in code::includes(&text).filter(|include| kinds::source_name(include).is_some()) {
            let Some(found) = find_below(folder, &from.join(include)) else { continue };
            let path = listing::name_of(found.strip_prefix(folder).unwrap_or(&found));
            if entries.iter().all(|entry| entry.path != path) {
                entries.push(Entry { path, content: Content::OnDisk(found) });
            }
        }
        read += 1;
    }
    entries
}

/// The file at `relative`, in any letter case, if no link and no `..` lies on the way to it.
fn find_below(folder: &Path, relative: &Path) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in relative.iter().filter(|part| *part != ".") {
        let alike =
            path.read_dir().ok()?.flatten().filter(|found| found.file_name().eq_ignore_ascii_case(part));
        let found = alike.min_by_key(|found| (found.file_name() != part, found.file_name()))?;
        path = found.file_type().is_ok_and(|kind| !kind.is_symlink()).then(|| found.path())?;
    }
    path.is_file().then_some(path)
}

/// `wanted`, or failing that the first of `wanted-2`, `wanted-3` and so on that is free.
fn unique_id(wanted: &str, taken: &mut HashSet<String>) -> String {
    let wanted = if wanted.trim().is_empty() { "unnamed" } else { wanted };
    let mut choices = std::iter::once(wanted.to_owned()).chain((2..).map(|n| format!("{wanted}-{n}")));
    choices.find(|id| taken.insert(id.clone())).unwrap_or_default()
}

/// Why an entry is nobody's work, if so.
fn why_no_file(entry: &Entry) -> Option<&'static str> {
    match entry.content {
        Content::EmptyFolder => Some("an empty folder"),
        Content::Litter => Some("left by an operating system, an editor or a tool"),
        Content::OwnOutput => Some("the grader's own output"),
        _ => None,
    }
}
