//! Writes the files for other tools: the feedback zip, JUnit XML, and the tree of sources.
//!
//! Each is written in full before it is moved into place, and replaces only an earlier one of its kind.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::junit::junit;
use crate::files::{Durability, EXPORT_MARKER, Staged, cannot_write, made_parent};
use crate::model::marks::Status;
use crate::report;
use crate::results::{Folder, Grade, slug};
use crate::sandbox::Staging;

/// The zip's comment, by which the grader knows it from the course site's download.
const FEEDBACK_COMMENT: &str = "grader feedback";

/// A page `STUDENT.html` for everyone who handed something in. Gives the number of pages.
pub fn feedback_zip(path: &Path, folder: &Folder, grades: &[&Grade]) -> Result<usize> {
    let is_ours = || {
        let zip = File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
        zip.is_some_and(|zip| zip.comment() == FEEDBACK_COMMENT.as_bytes())
    };
    let handed_in: Vec<_> = grades.iter().filter(|grade| grade.marks.status != Status::Missing).collect();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(FEEDBACK_COMMENT)?;
    for grade in &handed_in {
        zip.start_file(format!("{}.html", slug(&grade.marks.student.id)), SimpleFileOptions::default())?;
        zip.write_all(report::feedback_page(&folder.in_full(grade)?)?.as_bytes())?;
    }
    replace(path, is_ours, zip.finish()?.get_ref())?;
    Ok(handed_in.len())
}

pub fn write_junit(path: &Path, folder: &Folder, assignment: &str, grades: &[&Grade]) -> Result<()> {
    let xml = junit(assignment, grades.iter().map(|grade| folder.in_full(grade)))?;
    let is_ours =
        || fs::read_to_string(path).is_ok_and(|old| old.starts_with("<?xml") && old.contains("<testsuites"));
    replace(path, is_ours, xml.as_bytes())
}

/// A folder for each student who has sources, with those and nothing else. Gives the number of folders.
pub fn sources_tree(path: &Path, folder: &Folder, grades: &[&Grade]) -> Result<usize> {
    let is_free = !path.exists() || path.read_dir().is_ok_and(|mut files| files.next().is_none());
    ensure!(is_free, "{} already holds files: name a new folder for the sources", path.display());
    let cannot_write = || cannot_write(path);
    let staging = Staging::within(made_parent(path)?).with_context(cannot_write)?;
    let tree = staging.path().join("tree");
    fs::create_dir(&tree).with_context(cannot_write)?;
    fs::write(tree.join(EXPORT_MARKER), "format = 1\n").with_context(cannot_write)?;
    let mut students = 0;
    for grade in grades {
        let marks = folder.in_full(grade)?.marks;
        students += usize::from(!marks.sources.is_empty());
        for source in marks.sources {
            // The results folder may have come from someone else.
            let is_safe =
                Path::new(&source.name).components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(is_safe, "the results for {} name a file outside their folder", marks.student.id);
            let file = tree.join(slug(&marks.student.id)).join(&source.name);
            made_parent(&file)?;
            fs::write(&file, source.text).with_context(cannot_write)?;
        }
    }
    fs::rename(&tree, path).with_context(cannot_write)?;
    Ok(students)
}

fn replace(path: &Path, is_ours: impl Fn() -> bool, bytes: &[u8]) -> Result<()> {
    let is_free = path.symlink_metadata().map_or(true, |old| old.is_file() && (old.len() == 0 || is_ours()));
    ensure!(is_free, "{} exists, and is not an earlier export of this kind: name a new file", path.display());
    let staging = Staging::within(made_parent(path)?).with_context(|| cannot_write(path))?;
    Staged::new(staging.path(), path.to_owned(), bytes, Durability::Replaceable)?.commit()
}
