//! Recognises how a download is laid out, and groups its files by student and attempt.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod layout;
mod moodle;
mod plain;

use regex::Regex;

pub use self::layout::Download;
use self::layout::{Sorted, top_names, unwrap};
use super::entry::{self, Content, Entry};
use super::handin::Upload;
use super::limits::Allowance;
use super::{archive, kinds};

/// How many folders, one within another, may lie around a site's download.
const MAX_WRAPPERS: usize = 3;

pub fn sort(entries: Vec<Entry>, download: &Download) -> Sorted {
    let mut files: Vec<Upload> =
        entries.into_iter().map(|entry| Upload { name: entry.path.clone(), entry }).collect();
    // Unpacking or zipping a download often puts it in a folder of its own, or in two.
    let mut wrapper = String::new();
    loop {
        let names = top_names(&files, &wrapper);
        if let Some(sort_site) = site_of(&names) {
            unwrap(&mut files, &wrapper);
            return sort_site(files, download);
        }
        match names.as_slice() {
            [only] if only.ends_with('/') && wrapper.matches('/').count() < MAX_WRAPPERS => wrapper += only,
            [only] if !download.is_archive && kinds::archive_stem(only).is_some() => {
                let inner = files.iter().find(|file| file.name.strip_prefix(&wrapper) == Some(only));
                let inner = inner.and_then(|file| download_in(&file.entry, download));
                return inner.unwrap_or_else(|| plain::sort(files, download));
            }
            _ => return plain::sort(files, download),
        }
    }
}

/// Sorts the only archive in a folder as the whole class, if it is a site's download. Any other archive
/// is one student's work.
fn download_in(archive: &Entry, download: &Download) -> Option<Sorted> {
    let Content::OnDisk(path) = &archive.content else { return None };
    let entries = archive::list(entry::open(path).ok()?, &mut Allowance::for_class()).ok()?;
    Some(sort(entries, &Download { is_archive: true, ..*download }))
        .filter(|inner| inner.layout != plain::ARCHIVE)
}

type SortSite = fn(Vec<Upload>, &Download) -> Sorted;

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
