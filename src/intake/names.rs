//! Gives a submission's sources the names that they had on the student's machine, made safe to build.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::contents::{Item, What};
use super::{code, kinds};
use crate::model::submission::Source;
use crate::text::base_name;

/// The most letters kept of a name and of its extension. File systems allow 255 bytes for the two.
const MAX_STEM: usize = 60;
const MAX_EXTENSION: usize = 8;

/// Drops exact copies, undoes renaming, removes the common folders, and leaves every name safe and unique.
/// Gives the folders that were removed, and the copies.
pub fn tidy(items: &mut [Item]) -> (String, Vec<Source>) {
    let copies = drop_copies(items);
    restore_names(items);
    let common = remove_common_folders(items);
    let (mut taken, mut numbers) = (HashSet::new(), 2..);
    for item in items.iter_mut().filter(|item| item.is_work()) {
        let name = safe(&item.name);
        let (stem, extension) = split_extension(&name);
        // Names are compared in lower case, because macOS would write `Sum.c` over `sum.c`.
        let mut choices =
            std::iter::once(name.clone()).chain(numbers.by_ref().map(|n| format!("{stem}_{n}{extension}")));
        item.name = choices.find(|choice| taken.insert(choice.to_lowercase())).unwrap_or_default();
    }
    let copy = |(at, text): (usize, String)| Source { name: safe(&items[at].name), text };
    (safe_folders(&common), copies.into_iter().map(copy).collect())
}

/// The name without the number that a course site (`list-2.h`) or a browser (`list (2).h`) adds to a copy.
pub fn without_copy_number(name: &str) -> Option<String> {
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(.+?)(?:-[0-9]{1,3}|-[0-9a-f-]{36}| ?\([0-9]{1,3}\))+(\.[^.]+)$")
            .expect("a valid pattern")
    });
    NUMBERED.captures(name).map(|parts| format!("{}{}", &parts[1], &parts[2]))
}

fn drop_copies(items: &mut [Item]) -> Vec<(usize, String)> {
    let mut sources: Vec<usize> = (0..items.len()).filter(|&at| items[at].source().is_some()).collect();
    if sources.len() < 2 {
        return Vec::new();
    }
    let mut neighbours: HashMap<&str, usize> = HashMap::new();
    for &at in &sources {
        *neighbours.entry(folder(&items[at].name)).or_default() += 1;
    }
    // The copy in the folder with the most sources is kept, as its `#include` lines are likeliest to work.
    sources.sort_by_key(|&at| (Reverse(neighbours[folder(&items[at].name)]), items[at].name.len()));
    let mut originals = HashMap::new();
    let mut copies = Vec::new();
    for at in sources {
        let Some(text) = items[at].source().filter(|text| !text.trim().is_empty()) else { continue };
        // A C or C++ source is a copy whatever it is called. Any other file is included or imported by
        // name, so it is a copy only if the name is the same too.
        let name = base_name(&items[at].name);
        let name = match kinds::extension(name).as_str() {
            extension @ ("c" | "cpp") => extension.to_owned(),
            _ => without_copy_number(name).unwrap_or_else(|| name.to_owned()),
        };
        let original = *originals.entry((text, name)).or_insert(at);
        if original != at {
            copies.push((at, format!("an exact copy of {}", items[original].name)));
        }
    }
    let drop = |(at, why): (usize, String)| match std::mem::replace(&mut items[at].what, What::Ignored(why)) {
        What::Source(text) => Some((at, text)),
        _ => None,
    };
    copies.into_iter().filter_map(drop).collect()
}

/// Undoes renaming. `lab-1.c` may be a real name, so a file only gets a name that the code itself uses.
fn restore_names(items: &mut [Item]) {
    let texts = || items.iter().filter_map(Item::source);
    let mut included: Vec<String> =
        texts().flat_map(code::includes).map(|path| base_name(&path).to_owned()).collect();
    included.sort();
    let by_lower_case: HashMap<String, &String> =
        included.iter().map(|name| (name.to_lowercase(), name)).collect();
    let mut present: HashSet<String> = items.iter().map(|item| item.name.clone()).collect();
    let mut words: Option<HashSet<&str>> = None;
    let mut renamed = Vec::new();
    for (at, item) in items.iter().enumerate().filter(|(_, item)| item.source().is_some()) {
        let name = base_name(&item.name);
        if included.binary_search_by(|other| other.as_str().cmp(name)).is_ok() {
            continue;
        }
        // Windows finds `list.h` for `#include "List.h"`, so the file gets the letter case of the include.
        let as_included = |name: &str| by_lower_case.get(&name.to_lowercase()).map(|&name| name.clone());
        let restored = as_included(name).or_else(|| {
            let plain = without_copy_number(name)?;
            let (stem, extension) = split_extension(&plain);
            let is_used = match extension {
                ".c" | ".h" => stem == "main" || as_included(&format!("{stem}.h")).is_some(),
                _ => words.get_or_insert_with(|| texts().flat_map(words_of).collect()).contains(stem),
            };
            as_included(&plain).or(is_used.then_some(plain))
        });
        let restored = restored.and_then(|name| kinds::source_name(&name));
        let restored = restored.map(|name| format!("{}{name}", folder(&item.name)));
        renamed.extend(restored.filter(|name| present.insert(name.clone())).map(|name| (at, name)));
    }
    for (at, name) in renamed {
        items[at].name = name;
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

fn remove_common_folders(items: &mut [Item]) -> String {
    let has_source = items.iter().any(|item| item.source().is_some());
    let names = items.iter().filter(|item| if has_source { item.source().is_some() } else { item.is_work() });
    let common = common_folder(names.map(|item| item.name.as_str())).to_owned();
    for item in items {
        if let Some(rest) = item.name.strip_prefix(&common) {
            item.name = rest.to_owned();
        }
    }
    common
}

/// The folders that all of `paths` begin with, the last `/` included.
fn common_folder<'a>(paths: impl Iterator<Item = &'a str>) -> &'a str {
    let shared = |mut common: &'a str, other: &'a str| {
        while !other.starts_with(common) {
            common = folder(&common[..common.len() - 1]);
        }
        common
    };
    paths.map(folder).reduce(shared).unwrap_or_default()
}

pub fn folder(path: &str) -> &str {
    &path[..path.len() - base_name(path).len()]
}

fn split_extension(path: &str) -> (&str, &str) {
    path.split_at(base_name(path).rfind('.').map_or(path.len(), |dot| folder(path).len() + dot))
}

/// A path that any disk takes and that no compiler mistakes for an option.
pub fn safe(path: &str) -> String {
    safe_folders(folder(path)) + &safe_part(base_name(path))
}

/// An archive can hold both a file `a.c` and a folder `a.c`. A disk cannot, so the folder gets a `_`.
fn safe_folders(folders: &str) -> String {
    let part = |name| safe_part(name) + if kinds::source_name(name).is_some() { "_" } else { "" } + "/";
    folders.split_terminator('/').map(part).collect()
}

fn safe_part(part: &str) -> String {
    let part = part.replace(['"', ':'], "_");
    let (stem, extension) = split_extension(&part);
    let stem = first_letters(stem, MAX_STEM);
    let extension = first_letters(extension, MAX_EXTENSION);
    let guard = if stem.is_empty() || stem.starts_with(['-', '@', '.']) { "_" } else { "" };
    format!("{guard}{stem}{extension}")
}

fn first_letters(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}
