//! Writes the files for other tools: the feedback zip, JUnit XML, and the tree of sources.
//!
//! Each is written in full before it is moved into place, and replaces only an earlier one of its kind.

use std::fs::{self, File, Permissions};
use std::io::{BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, TempDir};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::junit::junit;
use crate::intake::EXPORT_MARKER;
use crate::model::marks::Status;
use crate::results::{FORMAT, Folder, Grade, slug};

/// The zip's comment, by which the grader knows it from the course site's download.
const FEEDBACK_COMMENT: &str = "grader feedback";

/// A page `STUDENT.html` for everyone who handed something in. Gives the number of pages.
pub fn feedback_zip(path: &Path, folder: &Folder, grades: &[&Grade]) -> Result<usize> {
    let is_ours = || {
        let zip = File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
        zip.is_some_and(|zip| zip.comment() == FEEDBACK_COMMENT.as_bytes())
    };
    let mut pages = 0;
    replace(path, is_ours, |file| {
        let mut zip = ZipWriter::new(BufWriter::new(file));
        zip.set_comment(FEEDBACK_COMMENT)?;
        for grade in grades.iter().filter(|grade| grade.marks.status != Status::Missing) {
            zip.start_file(format!("{}.html", slug(&grade.marks.student.id)), SimpleFileOptions::default())?;
            zip.write_all(folder.feedback(grade)?.as_bytes())?;
            pages += 1;
        }
        Ok(zip.finish()?.flush()?)
    })?;
    Ok(pages)
}

pub fn write_junit(path: &Path, folder: &Folder, assignment: &str, grades: &[&Grade]) -> Result<()> {
    let xml = junit(assignment, grades.iter().map(|grade| folder.in_full(grade)))?;
    let is_ours =
        || fs::read_to_string(path).is_ok_and(|old| old.starts_with("<?xml") && old.contains("<testsuites"));
    replace(path, is_ours, |file| Ok(file.write_all(xml.as_bytes())?))
}

/// A folder for each student who has sources, with those and nothing else. Gives the number of folders.
pub fn sources_tree(path: &Path, folder: &Folder, grades: &[&Grade]) -> Result<usize> {
    let is_free = !path.exists() || path.read_dir().is_ok_and(|mut files| files.next().is_none());
    ensure!(is_free, "{} already holds files: name a new folder for the sources", path.display());
    let cannot_write = || format!("cannot write {}", path.display());
    let staging = TempDir::new_in(parent(path)?).with_context(cannot_write)?;
    let tree = staging.path().join("tree");
    fs::create_dir(&tree).with_context(cannot_write)?;
    fs::write(tree.join(EXPORT_MARKER), format!("format = {FORMAT}\n")).with_context(cannot_write)?;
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
            parent(&file)?;
            fs::write(&file, source.text).with_context(cannot_write)?;
        }
    }
    fs::rename(&tree, path).with_context(cannot_write)?;
    Ok(students)
}

fn replace(
    path: &Path,
    is_ours: impl Fn() -> bool,
    write: impl FnOnce(&mut File) -> Result<()>,
) -> Result<()> {
    let is_free = path.symlink_metadata().map_or(true, |old| old.is_file() && (old.len() == 0 || is_ours()));
    ensure!(is_free, "{} exists, and is not an earlier export of this kind: name a new file", path.display());
    // As for any new file, the umask decides who may read it.
    let written = Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(parent(path)?)
        .map_err(anyhow::Error::from)
        .and_then(|mut file| {
            write(file.as_file_mut())?;
            Ok(file.persist(path).map(drop)?)
        });
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// The folder that `path` lies in, made if need be.
fn parent(path: &Path) -> Result<&Path> {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(parent).with_context(|| format!("cannot make the folder {}", parent.display()))?;
    Ok(parent)
}
