//! Finds the data files that a solution needs in each test, and the files that it writes.
//!
//! A program has to get a file's name from somewhere, so only files whose names are spelt in the test, the solution or
//! another such file are tried. Of those, a test keeps the ones that it names and the ones without which the solution
//! does something else. That works in any language, and leaves behind what an earlier run of the solution wrote.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::learn::Sample;
use crate::assignment::{
    ANY_FILE, Assignment, Case, DATA_FOLDER, DataFile, is_meant, is_within, names_in_run,
};
use crate::intake::is_program;
use crate::model::submission::Source;
use crate::run::{Conversation, Program, Request};
use crate::text::base_name;

/// Where a new assignment keeps its data files, within the cases folder. `DATA_FOLDER` follows.
const GIVEN: &str = "given";
/// How deep below a folder data is looked for.
const DEPTH: usize = 6;
/// How many data files in a row may name the next.
const HOPS: usize = 3;
/// A larger file is not searched for the names of others.
const LARGEST_LIST: usize = 64 * 1024;
/// A larger file is not data, since every run gets a copy.
const LARGEST: u64 = 128 << 20;

/// Files by the name that a program would open them by. A name that ends in `/` is an empty folder.
type Folder = BTreeMap<String, Arc<[u8]>>;

/// A test, and where its own files are.
pub struct Test {
    pub sample: Sample,
    /// Its path without the extension. `None` where there are no tests.
    pub stem: Option<PathBuf>,
}

pub struct Search<'s, 'a> {
    program: Program<'a>,
    sources: &'s [Source],
    tests_folder: Option<&'s Path>,
    solution_folder: &'s Path,
    /// The paths below each folder that has been listed.
    listed: BTreeMap<PathBuf, Vec<String>>,
    read: BTreeMap<PathBuf, Option<Arc<[u8]>>>,
    /// All the text in which a folder's name has to be, for the folder beside the solution to be entered.
    all_text: String,
}

/// What one test needs and does.
pub struct Needs {
    /// By their paths in the cases folder.
    pub files: Vec<DataFile>,
    /// The files that the solution writes, changes or removes.
    pub written: Vec<String>,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(
        program: Program<'a>,
        solution: &'s Path,
        sources: &'s [Source],
        tests_folder: Option<&'s Path>,
    ) -> Self {
        let beside = solution.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let solution_folder = if solution.is_dir() { solution } else { beside };
        let (listed, read, all_text) = Default::default();
        Search { program, sources, tests_folder, solution_folder, listed, read, all_text }
    }

    pub fn needs(mut self, tests: &[Test]) -> Result<Vec<Needs>> {
        self.all_text = tests.iter().map(|test| said_in(&test.sample)).chain([self.code()]).collect();
        let (mut folders, mut outputs) = (Vec::new(), BTreeSet::new());
        for test in tests {
            let mut folder = self.candidates(test);
            let named =
                |name: &String| is_named(&test.sample, name) || test.stem.is_none() && self.quotes(name);
            let (named, others): (Vec<String>, Vec<String>) = folder.keys().cloned().partition(named);
            self.thin_out(&test.sample, &mut folder, &others)?;
            for name in named {
                let run = self.without(&test.sample, &folder, std::slice::from_ref(&name))?;
                outputs.extend(run.filter(|run| written(run).any(|it| *it == name)).map(|_| name));
            }
            folders.push(folder);
        }
        let mut stored = Folder::new();
        let mut all = Vec::new();
        for (test, mut folder) in tests.iter().zip(folders) {
            // A test may name a file that was left by an earlier run, even if it then never comes to write it.
            let stale: Vec<String> = folder.keys().filter(|name| outputs.contains(*name)).cloned().collect();
            self.thin_out(&test.sample, &mut folder, &stale)?;
            let written = written(&self.run(&test.sample, &folder)?).cloned().collect();
            let is_implied = |name: &str| {
                name.ends_with('/') && folder.keys().any(|it| it != name && it.starts_with(name))
            };
            let kept = folder.iter().filter(|(name, _)| !is_implied(name));
            all.push(Needs {
                files: kept.map(|(name, bytes)| store(&mut stored, name, bytes)).collect(),
                written,
            });
        }
        Ok(all)
    }

    /// Removes those of `names` that make no difference. Files go before folders, since a file brings its folder.
    fn thin_out(&mut self, sample: &Sample, folder: &mut Folder, names: &[String]) -> Result<()> {
        let mut names = names.to_vec();
        names.sort_by_key(|name| name.ends_with('/'));
        let mut groups = vec![&names[..]];
        while let Some(group) = groups.pop().filter(|group| !group.is_empty()) {
            if self.without(sample, folder, group)?.is_some() {
                folder.retain(|name, _| !group.contains(name));
            } else if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                groups.extend([second, first]);
            }
        }
        Ok(())
    }

    /// The run without these files, if it comes to the same as the run with them.
    fn without(
        &mut self,
        sample: &Sample,
        folder: &Folder,
        names: &[String],
    ) -> Result<Option<Conversation>> {
        let mut fewer = folder.clone();
        fewer.retain(|name, _| !names.contains(name));
        let (with, without) = (self.run(sample, folder)?, self.run(sample, &fewer)?);
        let ends_alike =
            |name: &String| at_the_end(&with, folder, name) == at_the_end(&without, &fewer, name);
        let is_same = match with.crash() {
            Some(_) => with.is_like(&without),
            None => {
                (&with.events, &with.ending) == (&without.events, &without.ending)
                    && written(&with).chain(written(&without)).all(ends_alike)
            }
        };
        Ok(is_same.then_some(without))
    }

    fn run(&mut self, sample: &Sample, folder: &Folder) -> Result<Conversation> {
        let files = folder.iter().map(|(name, bytes)| (name.clone(), bytes.to_vec().into())).collect();
        self.program
            .run_once(&Request { files, wanted_files: vec![ANY_FILE.to_owned()], ..sample.request() }, None)
    }

    fn candidates(&mut self, test: &Test) -> Folder {
        let places = self.places(test);
        let (mut text, mut folder) = (said_in(&test.sample) + &self.code(), Folder::new());
        for _ in 0..HOPS {
            let known = folder.len();
            for (name, path) in &places {
                if folder.contains_key(name) || !is_spelt_in(&text, name) && !is_in_named_folder(&text, name)
                {
                    continue;
                }
                let is_blocked = |other: &String| {
                    other.starts_with(&format!("{name}/")) || name.starts_with(&format!("{other}/"))
                };
                if let Some(bytes) = self.content(path).filter(|_| !folder.keys().any(is_blocked)) {
                    text.extend(str::from_utf8(&bytes).ok().filter(|it| it.len() <= LARGEST_LIST));
                    folder.insert(name.clone(), bytes);
                }
            }
            if folder.len() == known {
                break;
            }
        }
        folder
    }

    /// Each name that a file could be opened by, with the file. The nearest to the test comes first.
    fn places(&mut self, test: &Test) -> Vec<(String, PathBuf)> {
        let mut roots: Vec<PathBuf> = Vec::new();
        if let (Some(stem), Some(top)) = (&test.stem, self.tests_folder) {
            let mut own = stem.clone().into_os_string();
            own.push(DATA_FOLDER);
            roots.extend([own.into(), stem.clone()]);
            roots.extend(stem.ancestors().skip(1).take_while(|it| it.starts_with(top)).map(Path::to_owned));
        }
        let in_tests = roots.len();
        // Tests are often written to be run from the folder above their own.
        roots.push(self.solution_folder.to_owned());
        roots.extend(self.tests_folder.map(|top| top.join("..")));

        let (mut places, mut bare) = (Vec::new(), Vec::new());
        for (at, root) in roots.iter().enumerate() {
            for name in &self.list(root, at < in_tests) {
                // Of the tests' own files, only one that is named is data, or each test would be tried with them all.
                let is_of_test = super::tests_folder::is_of_a_test(Path::new(name));
                if is_of_test && !is_named(&test.sample, name) && !self.quotes(name) {
                    continue;
                }
                places.push((name.clone(), root.join(name)));
                let is_anothers = name.contains(&format!("{DATA_FOLDER}/"));
                if at + 1 == in_tests && name.contains('/') && !name.ends_with('/') && !is_anothers {
                    bare.push((base_name(name).to_owned(), root.join(name)));
                }
            }
        }
        // A bare name stands for a file in some subfolder of the tests, if there is only one such.
        let is_alone = |name: &String| bare.iter().filter(|(other, _)| other == name).count() == 1;
        places.extend(bare.iter().filter(|(name, _)| is_alone(name)).cloned());
        places
    }

    /// What cannot be listed holds no data. The folder beside a solution may be a whole home folder.
    fn list(&mut self, root: &Path, enters_all: bool) -> Vec<String> {
        let is_entered = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_str().unwrap_or(".");
            !name.starts_with('.')
                && (enters_all || !entry.file_type().is_dir() || is_spelt_in(&self.all_text, name))
        };
        self.listed
            .entry(root.to_owned())
            .or_insert_with(|| {
                let walk = walkdir::WalkDir::new(root)
                    .min_depth(1)
                    .max_depth(DEPTH)
                    .follow_links(true)
                    .sort_by_file_name();
                let name = |entry: walkdir::DirEntry| {
                    let (path, kind) = (entry.path().strip_prefix(root).ok()?.to_str()?, entry.file_type());
                    (kind.is_dir() || kind.is_file())
                        .then(|| format!("{path}{}", if kind.is_dir() { "/" } else { "" }))
                };
                walk.into_iter().filter_entry(is_entered).flatten().filter_map(name).collect()
            })
            .clone()
    }

    /// Students get the data files, so the solution is never one, whether as source or compiled.
    fn content(&mut self, path: &Path) -> Option<Arc<[u8]>> {
        let read = || {
            let details = fs::metadata(path).ok().filter(|it| it.len() <= LARGEST)?;
            let bytes = if details.is_dir() { vec![] } else { fs::read(path).ok()? };
            let is_source = |text: String| !text.is_empty() && self.sources.iter().any(|it| it.text == text);
            (!is_program(&bytes) && !crate::text::decode(&bytes).is_some_and(is_source)).then(|| bytes.into())
        };
        self.read.entry(path.to_owned()).or_insert_with(read).clone()
    }

    fn code(&self) -> String {
        self.sources.iter().map(|source| format!("{}\n", source.text)).collect()
    }

    fn quotes(&self, name: &str) -> bool {
        let is_quoted = |source: &Source| {
            ['"', '\''].iter().any(|mark| source.text.contains(&format!("{mark}{name}{mark}")))
        };
        self.sources.iter().any(is_quoted)
    }
}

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

/// Gives the file's path in the cases folder. Tests may have different files of one name.
fn store(stored: &mut Folder, name: &str, bytes: &Arc<[u8]>) -> DataFile {
    let path_in = |number: usize| match number {
        1 => format!("{GIVEN}{DATA_FOLDER}/{name}"),
        _ => format!("{GIVEN}-{number}{DATA_FOLDER}/{name}"),
    };
    let is_in_the_way = |one: &str, other: &str| other.starts_with(&format!("{one}/"));
    let is_free = |path: &String| {
        stored.get(path).is_none_or(|there| there == bytes)
            && !stored.keys().any(|other| is_in_the_way(other, path) || is_in_the_way(path, other))
    };
    let path = (1..).map(path_in).find(is_free).unwrap_or_default();
    stored.insert(path.clone(), bytes.clone());
    (path, bytes.clone())
}

fn said_in(sample: &Sample) -> String {
    format!("{}\n{}\n", sample.args.join("\n"), sample.text)
}

/// Whether each word of the name is in the text, as those of `maps/level2.txt` are in `"maps/level%d.txt"`.
fn is_spelt_in(text: &str, name: &str) -> bool {
    name.split(|c: char| !c.is_alphabetic()).all(|word| text.contains(word))
}

/// A program that is told a folder may read whatever is in it.
fn is_in_named_folder(text: &str, name: &str) -> bool {
    let Some((folder, _)) = name.rsplit_once('/') else { return false };
    let is_edge = |c: char| c.is_whitespace() || "\"'".contains(c);
    text.split(is_edge).any(|word| word.trim_start_matches("./").trim_end_matches('/') == folder)
}

fn split_extension(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').filter(|dot| !name[*dot..].contains('/')).unwrap_or(name.len()))
}

fn written(run: &Conversation) -> impl Iterator<Item = &String> {
    run.files.iter().map(|(name, _)| name)
}

fn at_the_end<'r>(run: &'r Conversation, given: &'r Folder, name: &str) -> Option<&'r [u8]> {
    match run.files.iter().find(|(written, _)| written == name) {
        Some((_, bytes)) => bytes.as_ref().map(|it| it.as_slice()),
        None => given.get(name).map(|it| &**it),
    }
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
