//! Recognises how a download is laid out, and groups its files by student and attempt.

mod blackboard;
mod brightspace;
mod canvas;
pub mod dates;
mod gradescope;
mod moodle;
mod plain;

use std::collections::{BTreeMap, HashSet};

use regex::Regex;

use super::limits::Allowance;
use super::listing::{self, Content, Entry};
use super::roster::Roster;
use super::{Fate, FileFate, archive, identity, kinds};
use crate::model::submission::{HandedIn, Student};

/// A download, sorted by student.
pub struct Sorted {
    /// Such as "a Canvas download".
    pub layout: &'static str,
    pub handins: BTreeMap<String, Handin>,
    /// The files that are no student's.
    pub strays: Vec<FileFate>,
    pub notices: Vec<String>,
}

/// Everything that one student handed in.
pub struct Handin {
    pub student: Student,
    /// Oldest first.
    pub attempts: Vec<Attempt>,
    pub review: Vec<String>,
}

#[derive(Default)]
pub struct Attempt {
    pub handed_in: HandedIn,
    pub uploads: Vec<Upload>,
}

#[derive(Clone)]
pub struct Upload {
    /// What the student called it.
    pub name: String,
    pub entry: Entry,
}

/// Where the entries came from.
pub struct Origin<'a> {
    /// The name of the folder, or of the archive without its ending.
    pub name: &'a str,
    pub is_archive: bool,
    pub roster: Option<&'a Roster>,
}

pub fn sort(entries: Vec<Entry>, origin: &Origin) -> Sorted {
    let mut files: Vec<Upload> =
        entries.into_iter().map(|entry| Upload { name: entry.path.clone(), entry }).collect();
    // Unpacking or zipping a download often puts it in a folder of its own, or in two.
    let mut wrapper = String::new();
    loop {
        let names = top_names(&files, &wrapper);
        if let Some(sort_site) = site_of(&names) {
            unwrap(&mut files, &wrapper);
            return sort_site(files, origin);
        }
        match names.as_slice() {
            [only] if only.ends_with('/') && wrapper.matches('/').count() < 3 => wrapper += only,
            [only] if !origin.is_archive && kinds::archive_stem(only).is_some() => {
                let inner = files.iter().find(|file| file.name.strip_prefix(&wrapper) == Some(only));
                let inner = inner.and_then(|file| download_in(&file.entry, origin));
                return inner.unwrap_or_else(|| plain::sort(files, origin));
            }
            _ => return plain::sort(files, origin),
        }
    }
}

/// A folder that holds just a site's download stands for that download, not for one student.
fn download_in(archive: &Entry, origin: &Origin) -> Option<Sorted> {
    let Content::OnDisk(path) = &archive.content else { return None };
    let entries = archive::list(listing::open(path).ok()?, &mut Allowance::for_class()).ok()?;
    Some(sort(entries, &Origin { is_archive: true, ..*origin }))
        .filter(|inner| inner.layout != plain::ARCHIVE)
}

type SortSite = fn(Vec<Upload>, &Origin) -> Sorted;

/// The site whose way of naming fits at least half of what is at the top of the download.
fn site_of(names: &[&str]) -> Option<SortSite> {
    let fits = |pattern: &Regex| {
        let count = names.iter().filter(|name| pattern.is_match(name)).count();
        count > 0 && count * 2 >= names.len()
    };
    if names.contains(&gradescope::METADATA) {
        Some(gradescope::sort)
    } else if fits(&moodle::NAME) {
        Some(moodle::sort)
    } else if fits(&blackboard::NAME) {
        Some(blackboard::sort)
    } else if fits(&brightspace::NAME) {
        Some(brightspace::sort)
    } else if fits(&canvas::NAME) && names.iter().any(|name| canvas::is_telling(name)) {
        Some(canvas::sort)
    } else {
        None
    }
}

/// What lies directly in `wrapper`, litter aside. A folder's name ends in `/`.
fn top_names<'a>(files: &'a [Upload], wrapper: &str) -> Vec<&'a str> {
    let top = |file: &'a Upload| {
        let rest = file.name.strip_prefix(wrapper)?;
        rest.split_inclusive('/').next().filter(|top| top.ends_with('/') || file.entry.is_file())
    };
    let mut seen = HashSet::new();
    files.iter().filter_map(top).filter(|name| seen.insert(*name)).collect()
}

fn unwrap(files: &mut [Upload], wrapper: &str) {
    for file in files {
        if let Some(rest) = file.name.strip_prefix(wrapper) {
            file.name = rest.to_owned();
        }
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// An id such as `ada-quill-4101`. The site's number is always part of it, so that it stays the same
/// when a second Ada Quill hands in.
pub fn id_from(name: &str, number: &str) -> String {
    let mut words = identity::words(name);
    words.extend((!number.is_empty()).then(|| number.to_owned()));
    if words.is_empty() { "unnamed".into() } else { words.join("-") }
}

impl Sorted {
    fn new(layout: &'static str) -> Sorted {
        Sorted { layout, handins: BTreeMap::new(), strays: Vec::new(), notices: Vec::new() }
    }

    /// The student whom the site knows by `key`.
    fn handin(&mut self, key: &str, student: impl FnOnce() -> Student) -> &mut Handin {
        let new = || Handin { student: student(), attempts: Vec::new(), review: Vec::new() };
        self.handins.entry(key.to_owned()).or_insert_with(new)
    }

    fn ignore(&mut self, file: Upload, why: &str) {
        self.strays.push(FileFate {
            path: file.entry.path,
            student: None,
            fate: Fate::Ignored,
            why: Some(why.into()),
        });
    }

    fn leave_unplaced(&mut self, file: Upload, why: &str) {
        if let Some(why) = super::why_no_file(&file.entry) {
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

impl Handin {
    /// The attempt made at that time.
    fn attempt(&mut self, handed_in: HandedIn) -> &mut Attempt {
        let order = |handed_in: &HandedIn| match *handed_in {
            HandedIn::At(time) => Some(jiff::tz::Offset::UTC.to_datetime(time)),
            HandedIn::AtLocal(time) => Some(time),
            HandedIn::Unknown | HandedIn::Marked { .. } => None,
        };
        let found =
            self.attempts.binary_search_by_key(&order(&handed_in), |attempt| order(&attempt.handed_in));
        let at = found.unwrap_or_else(|at| {
            self.attempts.insert(at, Attempt { handed_in, uploads: Vec::new() });
            at
        });
        &mut self.attempts[at]
    }
}

impl Attempt {
    fn add(&mut self, name: &str, entry: Entry) {
        // A site's prefix hides that a file is litter until it is taken off.
        let is_litter = entry.is_file() && name.split('/').any(kinds::is_litter);
        let entry = if is_litter { Entry { content: Content::Litter, ..entry } } else { entry };
        self.uploads.push(Upload { name: listing::safe_path(name), entry });
    }

    /// Notes something typed into the site, which is a page of HTML and not a source file.
    fn add_typed(&mut self, name: &str, entry: Entry) {
        self.add(name, Entry { content: Content::Typed, ..entry });
    }
}
