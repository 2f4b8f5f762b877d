//! Intake from files on disk to submissions. `tests/cli` follows the same path on to the marks.

mod layouts;
mod rosters;
mod uploads;
mod worksheets;

use std::fs;
use std::io::{Cursor, Write};

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const MAIN: &str = "#include <stdio.h>\nint main(void) { return 0; }\n";

/// A name that ends in `/` is an empty folder.
fn folder_of(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let (inner, file) = name.rsplit_once('/').unwrap_or(("", name));
        fs::create_dir_all(folder.path().join(inner)).unwrap();
        if !file.is_empty() {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
    }
    folder
}

fn zip_of(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The class that these files make, which must be the same as a folder and as a zip.
fn class_of(files: &[(&str, impl AsRef<[u8]>)]) -> Intake {
    let from_folder = class(folder_of(files).path(), &Options::default()).unwrap();
    let zipped = folder_of(&[("download.zip", zip_of(files))]);
    let from_zip = class(&zipped.path().join("download.zip"), &Options::default()).unwrap();
    assert_eq!(outline(&from_folder), outline(&from_zip));
    from_folder
}

fn submission_of(files: &[(&str, impl AsRef<[u8]>)]) -> Submission {
    single(folder_of(files).path()).unwrap()
}

fn names(submission: &Submission) -> String {
    submission.sources.iter().map(|source| source.name.as_str()).collect::<Vec<_>>().join(" ")
}

/// For each student, their id and their sources or why they have none.
fn outline(class: &Intake) -> Vec<String> {
    let line = |submission: &Submission| {
        format!("{}: {}", submission.student.id, submission.unreadable.clone().unwrap_or(names(submission)))
    };
    class.submissions.iter().map(line).collect()
}
