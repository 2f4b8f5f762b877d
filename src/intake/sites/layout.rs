//! What the code for every layout shares: the download that it is given, and the result that it fills.

use std::collections::{BTreeMap, HashSet};

use regex::Regex;

use crate::intake::handin::{Fate, FileFate, Handin, Upload};
use crate::intake::identity::Person;
use crate::model::submission::Student;

/// A download, sorted by student.
pub struct Sorted {
    /// The layout that was recognised, such as "a Canvas download".
    pub layout: &'static str,
    pub handins: BTreeMap<String, Handin>,
    /// The files that are no student's.
    pub strays: Vec<FileFate>,
    pub notices: Vec<String>,
}

/// What is known about a download besides its files.
pub struct Download<'a> {
    /// The name of the folder, or of the archive without its ending.
    pub name: &'a str,
    pub is_archive: bool,
    /// Empty if none was given.
    pub roster: &'a [Person],
}

impl Sorted {
    pub fn new(layout: &'static str) -> Sorted {
        Sorted { layout, handins: BTreeMap::new(), strays: Vec::new(), notices: Vec::new() }
    }

    /// The hand-in of the student whom the site knows by `key`, which is added if it is new.
    pub fn handin(&mut self, key: &str, student: impl FnOnce() -> Student) -> &mut Handin {
        let new = || Handin { student: student(), attempts: Vec::new(), flags: Vec::new() };
        self.handins.entry(key.to_owned()).or_insert_with(new)
    }

    pub fn ignore(&mut self, file: Upload, why: &str) {
        self.strays.push(FileFate {
            path: file.entry.path,
            student: None,
            fate: Fate::Ignored,
            why: Some(why.into()),
        });
    }

    pub fn leave_unplaced(&mut self, file: Upload, why: &str) {
        if let Some(why) = file.entry.why_no_file() {
            return self.ignore(file, why);
        }
        self.strays.push(FileFate {
            path: file.entry.path,
            student: None,
            fate: Fate::Unplaced,
            why: Some(why.into()),
        });
    }
}

/// The names of what lies directly in the folder `wrapper`, other than litter. A folder's name ends in `/`.
pub fn top_names<'a>(files: &'a [Upload], wrapper: &str) -> Vec<&'a str> {
    let top = |file: &'a Upload| {
        let rest = file.name.strip_prefix(wrapper)?;
        rest.split_inclusive('/').next().filter(|top| top.ends_with('/') || file.entry.is_file())
    };
    let mut seen = HashSet::new();
    files.iter().filter_map(top).filter(|name| seen.insert(*name)).collect()
}

/// Takes the folder `wrapper` off the start of each name.
pub fn unwrap(files: &mut [Upload], wrapper: &str) {
    for file in files {
        if let Some(rest) = file.name.strip_prefix(wrapper) {
            file.name = rest.to_owned();
        }
    }
}

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}
