//! `grader schema` and `grader completions`: help for editors and shells, made from the program's own types.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use schemars::generate::SchemaSettings;

use super::{Cli, Exit};
use crate::assignment::{CaseFile, Facts, Rubric, SheetRubric};
use crate::term::CourseFile;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum FileKind {
    Rubric,
    Cases,
    Facts,
    Sheet,
    Course,
}

pub fn schema(kind: FileKind) -> Result<Exit> {
    // The draft that TOML editors know best.
    let generator = SchemaSettings::draft07().into_generator();
    let schema = match kind {
        FileKind::Rubric => generator.into_root_schema_for::<Rubric>(),
        FileKind::Cases => generator.into_root_schema_for::<CaseFile>(),
        FileKind::Facts => generator.into_root_schema_for::<Facts>(),
        FileKind::Sheet => generator.into_root_schema_for::<SheetRubric>(),
        FileKind::Course => generator.into_root_schema_for::<CourseFile>(),
    };
    writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&schema)?)?;
    Ok(Exit::Success)
}

pub fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "grader", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}
