//! Brings a lecturer's folder of `.in`, `.out` and `.args` files into a new assignment, with the data that they need.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::data::{Search, Test, entries_for, out_of_reach};
use super::learn::{Sample, case_keys};
use super::{Package, toml_list, toml_text};
use crate::assignment::{DATA_FOLDER, DataFile, arguments_in, as_meant, names_in_run};
use crate::model::submission::Source;
use crate::run::Program;
use crate::text::{base_name, count};

const EXTENSIONS: [&str; 3] = ["in", "out", "args"];

#[derive(Default)]
pub struct Tests {
    folder: Option<PathBuf>,
    /// By their paths in the cases folder, such as `io/first.in`.
    files: BTreeMap<String, Vec<u8>>,
    /// The data files of each test, by its stem. With no tests, those of every input are under an empty one.
    data: BTreeMap<String, Vec<DataFile>>,
    /// What the solution writes in any of them.
    pub written: BTreeSet<String>,
    /// What the lecturer should look at.
    pub notes: Vec<String>,
}

impl Tests {
    pub fn read(folder: &Path) -> Result<Tests> {
        let mut files = BTreeMap::new();
        for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
            let path = entry.with_context(|| format!("cannot read {}", folder.display()))?.into_path();
            let extension = extension(&path);
            let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
            if path.is_file() && !is_hidden && is_of_a_test(path.strip_prefix(folder)?) {
                let copy = Path::new("io").join(path.strip_prefix(folder)?).with_extension(&extension);
                let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                if extension == "args" {
                    arguments_in(&bytes)
                        .with_context(|| format!("{} has a quote that is never closed", path.display()))?;
                    // A program that takes only arguments needs no input.
                    files.entry(copy.with_extension("in").display().to_string()).or_default();
                }
                files.insert(copy.display().to_string(), bytes);
            }
        }
        let tests = Tests { folder: Some(folder.to_owned()), files, ..Tests::default() };
        ensure!(tests.stems().next().is_some(), "there are no `.in` files in {}", folder.display());
        Ok(tests)
    }

    /// Tries the solution, which `program` runs, to see which files each test needs and writes.
    pub fn find_data(&mut self, program: Program, solution: &Path, sources: &[Source]) -> Result<()> {
        let mut stems: Vec<String> = self.stems().map(String::from).collect();
        let on_disk = |stem: &String| Some(self.folder.as_ref()?.join(stem.strip_prefix("io/")?));
        let mut tests: Vec<Test> = stems
            .iter()
            .zip(self.samples())
            .map(|(stem, sample)| Test { sample, stem: on_disk(stem) })
            .collect();
        if tests.is_empty() {
            stems.push(String::new());
            tests.push(Test { sample: Sample::default(), stem: None });
        }
        let needs = Search::new(program, solution, sources, self.folder.as_deref()).needs(&tests)?;
        for ((stem, test), needs) in stems.into_iter().zip(&tests).zip(needs) {
            let from = test.stem.iter().filter_map(|it| it.parent()).chain([Path::new("."), solution]);
            if let Some(file) = out_of_reach(&test.sample, &from.collect::<Vec<_>>()) {
                self.notes.push(format!(
                    "the test {} names {file}, and a program can open only what is in its own folder; name it by a path with no `..` and no `/` in front",
                    base_name(&stem)
                ));
            }
            // Such a file shows what the solution writes there, and not what it prints.
            let out_file = format!("{stem}.out");
            if needs.written.iter().any(|name| base_name(name) == base_name(&out_file)) {
                self.files.remove(&out_file);
            }
            self.written.extend(needs.written);
            self.data.insert(stem, needs.files);
        }
        self.notes.truncate(1);
        self.drop_mere_data();
        Ok(())
    }

    /// An `.in` file that stands alone, and that another test opens, is no test itself.
    fn drop_mere_data(&mut self) {
        let is_data = |stem: &&str| {
            let (file, others) = (format!("{stem}.in"), self.data.iter().filter(|(other, _)| other != stem));
            let is_it = |(path, bytes): &DataFile| {
                base_name(path) == base_name(&file) && **bytes == *self.files[&file]
            };
            ["out", "args"].iter().all(|it| !self.files.contains_key(&format!("{stem}.{it}")))
                && others.flat_map(|(_, files)| files).any(is_it)
        };
        let data: Vec<String> = self.stems().filter(is_data).map(String::from).collect();
        for stem in data.iter().take(self.stems().count().saturating_sub(1)) {
            self.files.remove(&format!("{stem}.in"));
            self.data.remove(stem);
        }
    }

    /// The data files for inputs that have to be invented.
    pub fn usual_data(&self) -> Vec<DataFile> {
        self.data_of("")
    }

    /// The rubric, so that it compares the files that the solution writes.
    pub fn comparing_written(&self, rubric: &str) -> String {
        if self.written.is_empty() {
            return rubric.to_owned();
        }
        let entries = toml_list(entries_for(&self.written, &self.samples()).iter().map(String::as_str));
        let keys =
            format!("[compare]\n# The files that the solution writes or changes.\nfiles = {entries}\n");
        rubric.replacen("format = 1", "format = 2", 1).replacen("[compare]\n", &keys, 1)
    }

    /// What was found out about files, for the lecturer.
    pub fn summary(&self) -> Vec<String> {
        let paths: BTreeSet<&str> = self.data.values().flatten().map(|(path, _)| path.as_str()).collect();
        let names: Vec<String> = paths.iter().map(|path| names_in_run(path)[0].to_owned()).collect();
        let data = format!(
            "Brought along {}: {}",
            count(names.len(), "data file"),
            crate::text::first_few(&names, ", ")
        );
        let written = format!(
            "The files that it writes are compared: {}",
            entries_for(&self.written, &self.samples()).join(", ")
        );
        let lines = [(!names.is_empty()).then_some(data), (!self.written.is_empty()).then_some(written)];
        lines.into_iter().flatten().collect()
    }

    pub fn samples(&self) -> Vec<Sample> {
        let sample = |stem: &str| Sample {
            args: self
                .files
                .get(&format!("{stem}.args"))
                .and_then(|bytes| arguments_in(bytes))
                .unwrap_or_default(),
            text: String::from_utf8_lossy(&as_meant(&self.files[&format!("{stem}.in")])).into_owned(),
            files: self.data_of(stem),
            ..Sample::default()
        };
        self.stems().map(sample).collect()
    }

    pub fn has_outputs(&self) -> bool {
        self.files.keys().any(|path| path.ends_with(".out"))
    }

    pub fn drop_outputs(&mut self) {
        self.files.retain(|path, _| !path.ends_with(".out"));
    }

    pub fn copy(&self, package: &mut Package, name: &str) {
        self.files.iter().for_each(|(path, bytes)| package.add(format!("cases/{name}/{path}"), bytes));
        for (path, bytes) in self.data.values().flatten().filter(|(path, _)| !path.ends_with('/')) {
            package.add(format!("cases/{name}/{path}"), bytes);
        }
    }

    /// One entry of a case file for each folder of tests, or for each test where their data files differ.
    pub fn entries(&self) -> String {
        let mut folders: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for stem in self.stems() {
            folders.entry(stem.rsplit_once('/').map_or("", |it| it.0)).or_default().push(stem);
        }
        let keys = |stem: &str| case_keys(&Sample { files: self.data_of(stem), ..Sample::default() });
        let of_folder = |(folder, stems): (&str, Vec<&str>)| {
            if stems.iter().all(|stem| keys(stem) == keys(stems[0])) {
                let comment = "# Each .in file there is a case. Its .out file is expected, or else the solution's output.";
                return format!("\n{comment}\n{}{}", entry(folder, folder), keys(stems[0]));
            }
            stems
                .iter()
                .map(|stem| format!("\n{}{}", entry(stem, &format!("{stem}.in")), keys(stem)))
                .collect()
        };
        folders.into_iter().map(of_folder).collect()
    }

    /// One entry for each test, with the draws of its sample.
    pub fn entries_with_draws(&self, samples: &[Sample]) -> String {
        let keys = |sample: &Sample| case_keys(&Sample { args: vec![], ..sample.clone() });
        self.stems()
            .zip(samples)
            .map(|(stem, it)| format!("\n{}{}", entry(stem, &format!("{stem}.in")), keys(it)))
            .collect()
    }

    fn data_of(&self, stem: &str) -> Vec<DataFile> {
        self.data.get(stem).cloned().unwrap_or_default()
    }

    fn stems(&self) -> impl Iterator<Item = &str> {
        self.files.keys().filter_map(|path| path.strip_suffix(".in"))
    }
}

/// Whether the file at this path in a folder of tests is an input, an output or arguments.
pub(super) fn is_of_a_test(path: &Path) -> bool {
    EXTENSIONS.contains(&extension(path).as_str())
        && !path.to_string_lossy().contains(&format!("{DATA_FOLDER}/"))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn entry(stem: &str, path: &str) -> String {
    let name = stem.replacen("io", "test", 1).replace('/', " ");
    format!("[[case]]\nname = {}\ninput_file = {}\n", toml_text(&name), toml_text(path))
}
