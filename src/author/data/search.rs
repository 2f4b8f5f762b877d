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

use super::is_named;
use crate::assignment::{ANY_FILE, DATA_FOLDER, DataFile};
use crate::author::learn::Sample;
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
        let (mut tried, mut outputs) = (Vec::new(), BTreeSet::new());
        for test in tests {
            let offered = self.candidates(test);
            let mut folder = offered.clone();
            let named =
                |name: &String| is_named(&test.sample, name) || test.stem.is_none() && self.quotes(name);
            let files = folder.keys().filter(|name| !name.ends_with('/'));
            let (named, others): (Vec<String>, Vec<String>) = files.cloned().partition(named);
            self.thin_out(&test.sample, &mut folder, &others)?;
            for name in named {
                let run = self.without(&test.sample, &folder, std::slice::from_ref(&name))?;
                outputs.extend(run.filter(|run| written(run).any(|it| *it == name)).map(|_| name));
            }
            tried.push((offered, folder));
        }
        let needed = tried.iter().flat_map(|(_, folder)| folder.keys());
        let fixed: BTreeSet<String> = needed.filter(|name| self.quotes(name)).cloned().collect();

        let (mut stored, mut all) = (Folder::new(), Vec::new());
        for (test, (offered, mut folder)) in tests.iter().zip(tried) {
            // A student may open a file of a fixed name sooner than the solution does, so every test gets it.
            folder.extend(offered.into_iter().filter(|(name, _)| fixed.contains(name)));
            // A test may name a file that was left by an earlier run, even if it then never comes to write it.
            let spare = folder.keys().filter(|name| outputs.contains(*name) || name.ends_with('/'));
            let spare: Vec<String> = spare.cloned().collect();
            self.thin_out(&test.sample, &mut folder, &spare)?;
            let written = written(&self.run(&test.sample, &folder)?).cloned().collect();
            let files = folder.iter().map(|(name, bytes)| store(&mut stored, name, bytes)).collect();
            all.push(Needs { files, written });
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
        // A file that is there to be removed is needed, although it is gone at the end either way.
        let ends_alike = |name: &String| {
            let end = at_the_end(&with, folder, name);
            end == at_the_end(&without, &fewer, name) && (end.is_some() || !names.contains(name))
        };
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
                let is_of_test = crate::author::tests_folder::is_of_a_test(Path::new(name));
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

fn written(run: &Conversation) -> impl Iterator<Item = &String> {
    run.files.iter().map(|(name, _)| name)
}

fn at_the_end<'r>(run: &'r Conversation, given: &'r Folder, name: &str) -> Option<&'r [u8]> {
    match run.files.iter().find(|(written, _)| written == name) {
        Some((_, bytes)) => bytes.as_ref().map(|it| it.as_slice()),
        None => given.get(name).map(|it| &**it),
    }
}
