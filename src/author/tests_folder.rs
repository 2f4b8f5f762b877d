//! Brings a lecturer's folder of `.in`, `.out` and `.args` files into a new assignment.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::learn::{Sample, case_keys};
use super::{Package, toml_text};
use crate::assignment::{arguments_in, as_meant};

const EXTENSIONS: [&str; 3] = ["in", "out", "args"];

/// The files by their paths in the cases folder, such as `io/first.in`.
#[derive(Default)]
pub struct Tests(BTreeMap<String, Vec<u8>>);

impl Tests {
    pub fn read(folder: &Path) -> Result<Tests> {
        let mut files = BTreeMap::new();
        for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
            let path = entry.with_context(|| format!("cannot read {}", folder.display()))?.into_path();
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
            if path.is_file() && !is_hidden && EXTENSIONS.contains(&extension.as_str()) {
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
        let tests = Tests(files);
        ensure!(tests.stems().next().is_some(), "there are no `.in` files in {}", folder.display());
        Ok(tests)
    }

    pub fn samples(&self) -> Vec<Sample> {
        let sample = |stem: &str| Sample {
            args: self
                .0
                .get(&format!("{stem}.args"))
                .and_then(|bytes| arguments_in(bytes))
                .unwrap_or_default(),
            text: String::from_utf8_lossy(&as_meant(&self.0[&format!("{stem}.in")])).into_owned(),
            ..Sample::default()
        };
        self.stems().map(sample).collect()
    }

    pub fn has_outputs(&self) -> bool {
        self.0.keys().any(|path| path.ends_with(".out"))
    }

    pub fn drop_outputs(&mut self) {
        self.0.retain(|path, _| !path.ends_with(".out"));
    }

    pub fn copy(&self, package: &mut Package, name: &str) {
        self.0.iter().for_each(|(path, bytes)| package.add(format!("cases/{name}/{path}"), bytes));
    }

    /// One entry of a case file for each folder of tests.
    pub fn entries(&self) -> String {
        let folders: BTreeSet<&str> =
            self.stems().filter_map(|stem| Some(stem.rsplit_once('/')?.0)).collect();
        let comment =
            "# Each .in file there is a case. Its .out file is expected, or else the solution's output.";
        folders.into_iter().map(|folder| format!("\n{comment}\n{}", entry(folder, folder))).collect()
    }

    /// One entry for each test, with the draws of its sample.
    pub fn entries_with_draws(&self, samples: &[Sample]) -> String {
        let keys = |sample: &Sample| case_keys(&Sample { rolls: sample.rolls.clone(), ..Sample::default() });
        self.stems()
            .zip(samples)
            .map(|(stem, it)| format!("\n{}{}", entry(stem, &format!("{stem}.in")), keys(it)))
            .collect()
    }

    fn stems(&self) -> impl Iterator<Item = &str> {
        self.0.keys().filter_map(|path| path.strip_suffix(".in"))
    }
}

fn entry(stem: &str, path: &str) -> String {
    let name = stem.replacen("io", "test", 1).replace('/', " ");
    format!("[[case]]\nname = {}\ninput_file = {}\n", toml_text(&name), toml_text(path))
}
