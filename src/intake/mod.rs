//! Intake: from a folder or a course site's download to one `Submission` per student.
//!
//! `listing` and `archive` find the files, `sites` groups them by student, `attempts` reads each
//! student's files through `contents` and `names`, and `roster` says who the students are through
//! `matching`. A roster or a gradebook is read by `table`, with `rows`, `columns` and `worksheet`.

mod archive;
mod attempts;
mod code;
pub mod columns;
mod contents;
mod dates;
mod entry;
mod handin;
pub mod identity;
mod ids;
mod kinds;
mod late;
mod limits;
mod listing;
mod makefiles;
pub mod matching;
mod names;
mod roster;
pub mod rows;
mod sites;
pub mod table;
#[cfg(test)]
mod tests;
pub mod worksheet;

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use rayon::prelude::*;

use self::entry::{Content, Entry};
use self::handin::{Attempt, Fate, FileFate, Handin, Upload};
pub use self::ids::{TakenIds, id_from};
use self::kinds::Magic;
pub use self::kinds::may_hold_code;
pub use self::late::LatePolicy;
use self::limits::Allowance;
pub use self::names::without_copy_number;
pub use self::roster::Roster;
use self::sites::Download;
use crate::files::RESULTS_MARKER;
use crate::model::submission::{Student, Submission};
use crate::text;

#[derive(Default)]
pub struct Options {
    /// The results folder, which is left out if it lies among the submissions.
    pub skip: Option<PathBuf>,
    pub roster: Option<PathBuf>,
}

pub struct Intake {
    /// The layout that was recognised, such as "a Canvas download".
    pub layout: String,
    /// In order of id.
    pub submissions: Vec<Submission>,
    /// The people on the roster who handed in nothing.
    pub absent: Vec<Student>,
    /// For the instructor: unplaced files and uncertain matches.
    pub notices: Vec<String>,
    /// In order of path.
    pub files: Vec<FileFate>,
}

/// Reads a whole class from a folder or an archive. A lone source file is a class of one.
pub fn class(path: &Path, options: &Options) -> anyhow::Result<Intake> {
    let roster = options.roster.as_deref().map(Roster::load).transpose()?;
    let (real, name) = locate(path)?;
    let (mut entries, is_archive) = list_class(path, &real, &name, options)?;
    if let Some(roster) = options.roster.as_ref().and_then(|roster| roster.canonicalize().ok()) {
        entries.retain(|entry| !matches!(&entry.content, Content::OnDisk(path) if *path == roster));
    }
    let name = kinds::archive_stem(&name).unwrap_or(&name);
    let people = roster.as_ref().map_or(&[][..], |roster| &roster.people);
    let sorted = sites::sort(entries, &Download { name, is_archive, roster: people });
    let mut handins: Vec<Handin> = sorted.handins.into_values().collect();
    ensure!(
        !handins.is_empty(),
        "there are no submissions in {}: it should hold a folder or a source file for each student, \
         or be a course site's download",
        path.display()
    );
    let mut taken = TakenIds::default();
    for handin in &mut handins {
        handin.student.id = taken.claim(&handin.student.id);
    }
    handins.sort_by(|a, b| a.student.id.cmp(&b.student.id));

    let (mut submissions, fates): (Vec<_>, Vec<_>) =
        handins.into_par_iter().map(attempts::submission).unzip();
    let mut files: Vec<FileFate> = fates.into_iter().flatten().chain(sorted.strays).collect();
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let mut notices = sorted.notices;
    let unplaced = files.iter().filter(|file| file.fate == Fate::Unplaced);
    notices
        .extend(unplaced.map(|file| {
            format!("{} was not graded: {}", file.path, file.why.as_deref().unwrap_or_default())
        }));
    let absent = roster.map(|roster| roster.apply(&mut submissions, &mut notices)).unwrap_or_default();
    Ok(Intake { layout: sorted.layout.into(), submissions, absent, notices, files })
}

/// Reads one student's file, folder or archive. A lone source file brings the headers that it includes.
pub fn single(path: &Path) -> anyhow::Result<Submission> {
    let (real, name) = locate(path)?;
    let (id, entries) = match real.is_dir() {
        true => (name, listing::folder(&real, None)?),
        false => (kinds::stem(&name), with_headers(&real, &name)),
    };
    let uploads = entries.into_iter().map(|entry| Upload { name: entry.path.clone(), entry }).collect();
    let student = Student { id: TakenIds::default().claim(&id), ..Student::default() };
    let attempts = vec![Attempt { uploads, ..Attempt::default() }];
    Ok(attempts::submission(Handin { student, attempts, flags: Vec::new() }).0)
}

/// Whether these are the bytes of a compiled program.
pub fn is_program(bytes: &[u8]) -> bool {
    Magic::of(bytes) == Magic::Program
}

/// The real path and the name of `path`. The user may name a link, though no link below it is followed.
fn locate(path: &Path) -> anyhow::Result<(PathBuf, String)> {
    let real = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(real.is_dir() || real.is_file(), "{} {}", path.display(), entry::SPECIAL);
    let name = path.file_name().or(real.file_name()).unwrap_or_default();
    let name = listing::name_of(Path::new(name));
    Ok((real, name))
}

/// The files of the class, and whether they came from an archive.
fn list_class(path: &Path, real: &Path, name: &str, options: &Options) -> anyhow::Result<(Vec<Entry>, bool)> {
    if real.is_dir() {
        if real.join(RESULTS_MARKER).exists() {
            bail!("{} holds the grader's results, not submissions", path.display());
        }
        return Ok((listing::folder(real, options.skip.as_deref())?, false));
    }
    let mut file = entry::open(real).with_context(|| format!("cannot read {}", path.display()))?;
    let start = entry::read_up_to(&mut file, limits::START)?;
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
