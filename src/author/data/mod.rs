//! What the names of files say: which data files a new case needs, and which patterns stand for written files.
//!
//! `search` finds out both for a lecturer's tests, by trying the solution.

mod search;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use self::search::{Search, Test};
use super::learn::Sample;
use crate::assignment::{Assignment, Case, DataFile, is_meant, is_within, names_in_run};
use crate::text::base_name;

/// Whether a test gives this as a file's name. A plain word of the input is more likely just a word.
pub fn is_named(sample: &Sample, name: &str) -> bool {
    let is_it = |word: &str| word.strip_prefix("./").unwrap_or(word) == name;
    sample.args.iter().any(|arg| is_it(arg) || arg.split_once('=').is_some_and(|(_, value)| is_it(value)))
        || name.contains(['.', '/']) && sample.text.split_whitespace().chain(sample.text.lines()).any(is_it)
}

/// The data files of `others` that a new sample lacks: those that it names, and those that some have without naming
/// them. Of several with one name, the first is taken.
pub fn lacking<'s>(sample: &Sample, others: impl Iterator<Item = &'s Sample> + Clone) -> Vec<DataFile> {
    let names = |sample: &Sample, (path, _): &DataFile| {
        let folders = |name: &'_ str| {
            name.match_indices('/')
                .any(|(end, _)| is_named(sample, &name[..end]) || is_named(sample, &name[..=end]))
        };
        names_in_run(path).into_iter().any(|name| is_named(sample, name) || folders(name))
    };
    let named = others.clone().flat_map(|other| &other.files).filter(|file| names(sample, file));
    let unnamed = others.flat_map(|other| other.files.iter().filter(move |file| !names(other, file)));
    let mut taken: BTreeSet<&str> = sample.files.iter().flat_map(|(path, _)| names_in_run(path)).collect();
    let mut files: Vec<DataFile> =
        named.chain(unnamed).filter(|(path, _)| taken.insert(names_in_run(path)[0])).cloned().collect();
    files.sort();
    files
}

/// The same for a case. One that students see gets nothing that only hidden ones have.
pub fn data_for(assignment: &Assignment, others: &[Case], case: &Case) -> Vec<String> {
    let others = others.iter().filter(|it| !it.is_call() && (case.hidden || !it.hidden));
    let others: Vec<Sample> = others.map(|it| Sample::of(assignment, it)).collect();
    lacking(&Sample::of(assignment, case), others.iter()).into_iter().map(|(path, _)| path).collect()
}

/// An argument that names a file where no contained program can reach it.
pub fn out_of_reach<'t>(sample: &'t Sample, from: &[&Path]) -> Option<&'t String> {
    let is_outside = |arg: &&String| !is_within(arg.strip_prefix("./").unwrap_or(arg));
    sample.args.iter().filter(is_outside).find(|arg| from.iter().any(|folder| folder.join(arg).is_file()))
}

/// The entries of `compare.files` for these files. Names that vary get a pattern, which will do for new cases too.
pub fn entries_for(written: &BTreeSet<String>, tests: &[Sample]) -> Vec<String> {
    let numbered = |name: &str| {
        let (stem, extension) = split_extension(name);
        let pieces: Vec<&str> = stem.split(|c: char| c.is_ascii_digit()).collect();
        let inner = |at: usize| at > 0 && at + 1 < pieces.len();
        let kept = pieces.iter().enumerate().filter(|(at, piece)| !piece.is_empty() || !inner(*at));
        kept.map(|(_, piece)| *piece).collect::<Vec<_>>().join("*") + extension
    };
    let of_its_kind = |name: &str| {
        let (folder, (_, extension)) = (&name[..name.len() - base_name(name).len()], split_extension(name));
        if extension.is_empty() { name.to_owned() } else { format!("{folder}*{extension}") }
    };
    let merged = |names: &BTreeSet<String>, pattern: &dyn Fn(&str) -> String| -> BTreeSet<String> {
        let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
        names.iter().for_each(|name| groups.entry(pattern(name)).or_default().push(name.clone()));
        let is_pattern_for = |pattern: &String, names: &[String]| names.len() > 1 && !pattern.contains('[');
        groups
            .into_iter()
            .flat_map(|(it, names)| if is_pattern_for(&it, &names) { vec![it] } else { names })
            .collect()
    };
    // A name that a test chooses will be another in the next test. Those that the solution knows stay as they are.
    let (chosen, own) = written.iter().cloned().partition(|name| tests.iter().any(|it| is_named(it, name)));
    let mut entries = merged(&chosen, &of_its_kind);
    let others: Vec<String> = entries.iter().cloned().collect();
    entries.extend(merged(&own, &numbered).into_iter().filter(|entry| !is_meant(&others, entry)));
    entries.into_iter().collect()
}

fn split_extension(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').filter(|dot| !name[*dot..].contains('/')).unwrap_or(name.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_vary_become_a_pattern() {
        let tests =
            [Sample { args: ["a.wav", "b.wav", "x", "y"].map(String::from).into(), ..Sample::default() }];
        let entries = |names: &[&str]| entries_for(&names.iter().map(|it| it.to_string()).collect(), &tests);
        assert_eq!(entries(&["out.mp3", "log.txt", "sum.txt"]), ["log.txt", "out.mp3", "sum.txt"]);
        assert_eq!(
            entries(&["000.jpg", "012.jpg", "out/p1-1.txt", "out/p2-10.txt"]),
            ["*.jpg", "out/p*-*.txt"]
        );
        assert_eq!(entries(&["a.wav", "b.wav", "c.wav", "x", "y"]), ["*.wav", "x", "y"]);
    }
}
