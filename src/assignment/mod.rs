//! An assignment is data: a rubric, cases and a reference. This reads them and checks that they fit together.

mod case;
mod case_file;
mod case_loader;
mod check;
mod compare;
mod data;
mod detect;
mod document;
mod facts;
mod files;
mod kit;
mod language;
mod part_names;
mod phrase;
mod rubric;
mod sheet;
mod written_call;

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail};
use regex::Regex;

use crate::model::submission::Source;
use crate::text::base_name;
#[cfg(test)]
pub use case::CaseOrigin;
pub use case::{Case, FOUND, InHiddenCase, Input, Judge, Patterns, Rolls, Setup, Start};
pub use case_file::CaseFile;
pub use case_loader::{arguments_in, as_meant};
pub use compare::{Compare, Ignore, Stderr};
pub use data::{
    ANY_FILE, DATA_FOLDER, DataFile, as_found, fault_in_entry, is_meant, is_pattern, is_within, names_in_run,
};
pub use detect::{Detector, has_keywords};
pub use document::Document;
pub use facts::{Draw, Fact, Facts, Means, OTHER_TEXT};
pub use files::{FileSet, Files, Origin, is_toml};
pub use kit::{Kit, Recording};
pub use language::LanguageName;
pub use part_names::{Closeness, closest, last_number, natural_order, stem};
pub use phrase::{Found, Phrase, Slot, ValueKind};
pub use rubric::{By, Criterion, LanguageCommands, Limits, Reading, Reference, Rubric, Rules, Unset};
pub use sheet::{Coursework, PartEntry, Sheet, SheetRubric, is_part_name};
pub use written_call::called_in;

pub struct Assignment {
    pub origin: Origin,
    /// Names this version for people. It changes whenever the marks could.
    pub fingerprint: String,
    pub rubric: Rubric,
    /// The names of the required functions, in the order of their prototypes.
    pub functions: Vec<String>,
    pub cases: Vec<Case>,
    pub files: Files,
    /// Present in a student's copy, which has no solution.
    pub kit: Option<Kit>,
}

/// Whether every criterion must have its cases by now.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unfinished,
    Finished,
}

impl Assignment {
    pub fn find(wanted: &str) -> Result<Assignment> {
        Assignment::load(Origin::find(wanted)?)
    }

    pub fn load(origin: Origin) -> Result<Assignment> {
        let files = origin.read()?;
        Assignment::of(origin, files, Stage::Finished)
    }

    /// One whose criteria need not have their cases yet.
    pub fn load_unfinished(origin: Origin) -> Result<Assignment> {
        let files = origin.read()?;
        Assignment::of(origin, files, Stage::Unfinished)
    }

    /// It gets a case with no input if it has none, so that there is one to model others on.
    pub fn load_for_recording(origin: Origin) -> Result<Assignment> {
        let loaded = Assignment::load_unfinished(origin.clone())?;
        if loaded.cases.iter().any(|case| !case.is_call()) {
            return Ok(loaded);
        }
        let is_of_cases =
            |name: &&String| is_toml(name) && !name.contains('/') && !name.ends_with("facts.toml");
        let first = loaded.files.cases.keys().find(is_of_cases).filter(|_| loaded.cases.is_empty());
        let with_model = |keys: String| {
            let (mut files, file) = (origin.read()?, first.map_or("model.toml", String::as_str));
            let head = files.cases.get(file).and_then(|bytes| crate::text::decode(bytes));
            let text =
                format!("{}\n[[case]]\nname = \"a model\"\n{keys}", head.as_deref().unwrap_or("format = 1"));
            files.cases.insert(file.to_owned(), text.into_bytes().into());
            Assignment::of(origin.clone(), files, Stage::Unfinished)
        };
        let tested = loaded.rubric.criteria.iter().find(|criterion| criterion.is_tested_by_cases());
        with_model(String::new())
            .or_else(|error| with_model(format!("criterion = {:?}", tested.ok_or(error)?.id)))
    }

    fn of(origin: Origin, files: Files, stage: Stage) -> Result<Assignment> {
        let document = Document::new(origin.rubric_path(), &files.rubric)?;
        let mut rubric: Rubric = document.parse().or_else(|error| match SheetRubric::read(&origin)? {
            Some(sheet) => bail!(
                "`{0}` is a sheet; name one of its parts, such as `{0}/{1}`",
                origin.name,
                sheet.parts[0].name
            ),
            None => Err(error),
        })?;
        if rubric.readings.is_empty() {
            rubric.readings.push(Reading::default());
        }
        let name = |prototype: &String| {
            let hint = "write one such as `int count(const char *text)`";
            function_name(prototype)
                .ok_or_else(|| document.error(&[prototype], "this is not a prototype", hint))
        };
        let functions = rubric.functions.prototypes.iter().map(name).collect::<Result<Vec<_>>>()?;
        let cases = case_loader::load(&origin, &files.cases, &rubric, &functions)?;
        let kit = Kit::load(&origin, &files.cases)?;
        let data = cases.iter().flat_map(|case| case.setup.files.iter().chain(&case.origin.data));
        let data: HashSet<&str> = data.map(|path| base_name(path)).collect();
        let fingerprint =
            kit.as_ref().map_or_else(|| files.fingerprint(&data), |kit| kit.fingerprint.clone());
        let assignment = Assignment { origin, fingerprint, rubric, functions, cases, files, kit };
        check::rubric(&assignment, &document, stage)?;
        Ok(assignment)
    }

    pub fn name(&self) -> &str {
        &self.origin.name
    }

    /// An error that shows its place in the rubric, for what only a language can find out.
    pub fn rubric_error(&self, trail: &[&str], message: &str, hint: &str) -> anyhow::Error {
        Document::new(self.origin.rubric_path(), &self.files.rubric)
            .map_or_else(|error| error, |document| document.error(trail, message, hint))
    }

    /// Likewise for a case.
    pub fn case_error(&self, case: &Case, message: &str, hint: &str) -> anyhow::Error {
        let (file, call) = (&case.origin.file, case.call().and_then(|call| call.lines().next()));
        let bytes = self.files.cases.get(file).map_or(&[][..], |bytes| bytes);
        let error = Document::new(self.origin.case_path(file), bytes).map_or_else(
            |error| error,
            |it| it.error(&[&case.name, call.unwrap_or_default()], message, hint),
        );
        case.in_error(error)
    }

    pub fn solution(&self) -> Option<Vec<Source>> {
        self.program("solution")
    }

    pub fn starter(&self) -> Option<Vec<Source>> {
        self.program("starter")
    }

    /// A source file from the cases folder, under its own name alone.
    pub fn source(&self, path: &str) -> Option<Source> {
        Some(Source {
            name: base_name(path).to_owned(),
            text: crate::text::decode(self.files.cases.get(path)?)?,
        })
    }

    /// A case's data files, by their paths in the cases folder.
    pub fn case_files(&self, case: &Case, reading: &Reading) -> Vec<DataFile> {
        let read = |path: &String| {
            let name = base_name(path);
            let replaced =
                reading.folder.as_ref().and_then(|folder| self.files.cases.get(&format!("{folder}/{name}")));
            let bytes = replaced.or(self.files.cases.get(path)).cloned();
            Some((path.clone(), bytes.or(path.ends_with('/').then(Arc::default))?))
        };
        case.setup.files.iter().filter_map(read).collect()
    }

    /// `NAME.c` (or another language's file) in the reference folder, or the files in a folder `NAME` there.
    fn program(&self, name: &str) -> Option<Vec<Source>> {
        let source = |(path, bytes): (&String, &Arc<[u8]>)| {
            let rest = path.strip_prefix(name)?;
            let name = rest.strip_prefix('/').or(rest.starts_with('.').then_some(path))?;
            Some(Source { name: name.to_owned(), text: crate::text::decode(bytes)? })
        };
        Some(self.files.reference.iter().filter_map(source).collect::<Vec<_>>())
            .filter(|sources| !sources.is_empty())
    }
}

/// The word before the parameters. Whether the rest makes sense is for the language to say.
fn function_name(prototype: &str) -> Option<String> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\w+)\s*\(\s*[^*\s]").expect("a fixed pattern"));
    NAME.captures(prototype).map(|found| found[1].to_owned())
}
