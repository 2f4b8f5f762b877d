//! An assignment is data: a rubric, cases and a reference. This reads them and checks that they fit together.

mod case;
mod case_file;
mod check;
mod compare;
mod detect;
mod document;
mod facts;
mod files;
mod kit;
mod phrase;
mod rubric;

use std::sync::Arc;

use anyhow::Result;

use crate::lang::c::inspect::Prototype;
use crate::model::submission::Source;
pub use case::{Case, Input};
pub use case_file::CaseFile;
pub use check::check_tested;
pub use compare::{Compare, Ignore, Stderr};
pub use detect::Detector;
pub use document::Document;
pub use facts::{Draw, Fact, Facts, Means};
pub use files::{Files, Folder, Origin, is_toml};
pub use kit::{Kit, Recording};
pub use phrase::Found;
pub use rubric::{By, Criterion, Language, Limits, Reading, Reference, Rubric, Unset};

pub struct Assignment {
    pub origin: Origin,
    /// Changes whenever the marks could.
    pub fingerprint: String,
    pub rubric: Rubric,
    pub prototypes: Vec<Prototype>,
    pub cases: Vec<Case>,
    pub files: Files,
    /// Present in a student's copy, which has no solution.
    pub kit: Option<Kit>,
}

impl Assignment {
    pub fn find(wanted: &str) -> Result<Assignment> {
        Assignment::load(Origin::find(wanted)?)
    }

    pub fn load(origin: Origin) -> Result<Assignment> {
        let files = origin.read()?;
        let document = Document::new(origin.rubric_path(), &files.rubric)?;
        let mut rubric: Rubric = document.parse()?;
        if rubric.readings.is_empty() {
            rubric.readings.push(Reading::default());
        }
        let parse = |text: &String| {
            Prototype::parse(text)
                .map_err(|cause| document.mistake(&[text], "this is not a prototype", &cause))
        };
        let prototypes = rubric.functions.prototypes.iter().map(parse).collect::<Result<Vec<_>>>()?;
        let cases = case::load(&origin, &files.cases, &rubric, &prototypes)?;
        let kit = Kit::load(&origin, &files.cases)?;
        let fingerprint = kit.as_ref().map_or_else(|| files.fingerprint(), |kit| kit.fingerprint.clone());
        let assignment = Assignment { origin, fingerprint, rubric, prototypes, cases, files, kit };
        check::rubric(&assignment, &document)?;
        Ok(assignment)
    }

    pub fn name(&self) -> &str {
        &self.origin.name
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

    /// The files that a case's program finds beside it.
    pub fn case_files(&self, case: &Case, reading: &Reading) -> Vec<(String, Arc<[u8]>)> {
        let read = |path: &String| {
            let name = base_name(path);
            let replaced =
                reading.folder.as_ref().and_then(|folder| self.files.cases.get(&format!("{folder}/{name}")));
            Some((name.to_owned(), replaced.or(self.files.cases.get(path))?.clone()))
        };
        case.files.iter().filter_map(read).collect()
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

pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
