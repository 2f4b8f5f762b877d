//! The files in a program's folder: under which names it finds its data files, and which written files are meant.

use std::collections::HashSet;
use std::sync::Arc;

use glob::{MatchOptions, Pattern};

use crate::text::base_name;

/// A folder whose name ends so stands for the program's own folder.
pub const DATA_FOLDER: &str = ".files";
/// The pattern for whatever a program writes.
pub const ANY_FILE: &str = "**";

/// A path in the cases folder, and its content. One that ends in `/` is an empty folder.
pub type DataFile = (String, Arc<[u8]>);

/// The names under which a program finds the data file at this path, the fullest first.
pub fn names_in_run(path: &str) -> Vec<&str> {
    match path.split_once(&format!("{DATA_FOLDER}/")) {
        Some((_, name)) => vec![name],
        None if path.ends_with('/') || !path.contains('/') => vec![path],
        None => vec![path, base_name(path)],
    }
}

/// The files under the names that a program finds them by.
pub fn as_found(files: &[DataFile]) -> Vec<DataFile> {
    let named = |rank: usize| {
        let name =
            move |(path, bytes): &DataFile| Some((names_in_run(path).get(rank)?.to_string(), bytes.clone()));
        files.iter().rev().filter_map(name)
    };
    // A file that has a name as its own keeps it from one that lies in a folder.
    let mut names = HashSet::new();
    let mut found: Vec<DataFile> =
        named(0).chain(named(1)).filter(|(name, _)| names.insert(name.clone())).collect();
    // A bare name cannot also be a folder, and the file has the older claim to it.
    found.retain(|(path, _)| !path.match_indices('/').any(|(end, _)| names.contains(&path[..end])));
    found.sort();
    found
}

/// Whether a path stays within the folder that it starts from.
pub fn is_within(path: &str) -> bool {
    !path.contains('\0') && path.split('/').all(|part| !matches!(part, "" | "." | ".."))
}

/// Whether an entry of `compare.files` stands for many names.
pub fn is_pattern(entry: &str) -> bool {
    entry.contains(['*', '?'])
}

/// Why this cannot be an entry of `compare.files`, with a hint.
pub fn fault_in_entry(entry: &str) -> Option<(&'static str, &'static str)> {
    if !is_within(entry) {
        Some((
            "a compared file must lie in the program's folder",
            "give a path such as `out.txt` or `out/*.txt`",
        ))
    } else if is_pattern(entry) && Pattern::new(entry).is_err() {
        Some((
            "this is not a pattern for files",
            "`*` is any part of a name, `?` one character and `**/` any folders",
        ))
    } else {
        None
    }
}

/// Whether one of these entries of `compare.files` stands for the file.
pub fn is_meant(entries: &[String], name: &str) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let matches = |entry: &str| Pattern::new(entry).is_ok_and(|pattern| pattern.matches_with(name, options));
    entries.iter().any(|entry| entry == name || is_pattern(entry) && matches(entry))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(paths: &[&str]) -> Vec<String> {
        let files: Vec<DataFile> =
            paths.iter().map(|path| (path.to_string(), path.as_bytes().into())).collect();
        as_found(&files)
            .iter()
            .map(|(name, bytes)| format!("{name}={}", String::from_utf8_lossy(bytes)))
            .collect()
    }

    #[test]
    fn a_file_in_a_folder_never_hides_one_that_has_its_name() {
        assert_eq!(found(&["a", "x/b", "old/a"]), ["a=a", "b=x/b", "old/a=old/a", "x/b=x/b"]);
    }

    #[test]
    fn a_data_folder_stands_for_the_programs_own() {
        assert_eq!(found(&["io/t.files/x/a", "t.files/out/"]), ["out/=t.files/out/", "x/a=io/t.files/x/a"]);
    }

    #[test]
    fn a_star_stays_in_its_folder_and_two_do_not() {
        let means =
            |entry: &str| ["0.jpg", "out/1.jpg", "[0].txt"].map(|name| is_meant(&[entry.to_owned()], name));
        assert_eq!(means("*.jpg"), [true, false, false]);
        assert_eq!(means("out/?.jpg"), [false, true, false]);
        assert_eq!(means("**/*.jpg"), [true, true, false]);
        assert_eq!(means(ANY_FILE), [true, true, true]);
        assert_eq!(means("[0].txt"), [false, false, true]);
    }
}
