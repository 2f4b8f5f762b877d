//! `grader doctor`: what this machine offers, and whether right programs get full marks on it.

use std::io::Write;

use anyhow::Result;
use serde::Deserialize;

use super::Exit;
use crate::assignment::{Assignment, Origin};
use crate::lang::Language;
use crate::lang::c::C;
use crate::machine::Machine;
use crate::model::submission::{Source, Submission};
use crate::pipeline::{Grader, Options};
use crate::printable::one_line;

#[derive(Deserialize)]
struct Programs {
    program: Vec<RightProgram>,
}

#[derive(Deserialize)]
struct RightProgram {
    language: String,
    /// C names none, since the grader is of no use without it.
    tool: Option<String>,
    /// As `[build] language` names it, unless the rubric has commands for it.
    built_in: Option<String>,
    file: String,
    text: String,
}

pub fn run() -> Result<Exit> {
    let (machine, mut out) = (Machine::new()?, anstream::stdout());
    writeln!(out, "grader {}", env!("CARGO_PKG_VERSION"))?;
    let layers = machine.sandbox.layers();
    writeln!(
        out,
        "Containment: {}\n",
        if layers.is_empty() { "resource limits only".to_owned() } else { layers.join(", ") }
    )?;
    for (name, holds, meaning) in machine.sandbox.protections.all() {
        writeln!(out, "  {name:<10} {:<4} {meaning}", if holds { "yes" } else { "NO" })?;
    }
    if !machine.sandbox.protections.files {
        writeln!(
            out,
            "\n`grader run` will refuse to grade here without --no-sandbox. `grader check` still works."
        )?;
    }
    let c = C::alone(&machine);
    writeln!(out, "\nCompiler: {}", c.version()?.unwrap_or_default())?;
    if !c.fills_unset_variables()? {
        writeln!(
            out,
            "It cannot fill unset variables with a pattern, so it may miss that mistake. gcc 12 and clang can."
        )?;
    }
    grade_right_programs(&machine, &mut out)
}

fn grade_right_programs(machine: &Machine, out: &mut impl Write) -> Result<Exit> {
    let folder = machine.sandbox.scratch()?;
    folder.write("cases/sum/cases.toml", include_str!("cases.toml"))?;
    let Programs { program: programs } = toml::from_str(include_str!("programs.toml"))?;

    writeln!(out, "\nA small right program gets full marks in:\n")?;
    let mut exit = Exit::Success;
    for RightProgram { language, tool, built_in, file, text } in programs {
        if tool.as_ref().is_some_and(|tool| machine.tool(tool).is_err()) {
            continue;
        }
        let rubric = format!(
            "{}\n[build]\nlanguage = {:?}\n",
            include_str!("rubric.toml"),
            built_in.as_deref().unwrap_or("c")
        );
        let assignment = Assignment::load(Origin::at(&folder.write("rubrics/sum.toml", rubric)?)?)?;
        let grader = Grader::new(machine, &assignment, Options::default())?;
        let submission = Submission { sources: vec![Source { name: file, text }], ..Submission::default() };
        match trouble(&grader, &submission) {
            None if built_in.is_some() => {
                let version = grader.languages.all().next().map(Language::version).transpose()?.flatten();
                writeln!(out, "  {language:<13} yes  {}", version.unwrap_or_default())?
            }
            None => writeln!(out, "  {language:<13} yes")?,
            Some(trouble) => {
                writeln!(out, "  {language:<13} NO   {}", one_line(&trouble))?;
                exit = if tool.is_none() { Exit::FellShort } else { exit };
            }
        }
    }
    Ok(exit)
}

/// Why a right program did not simply get full marks.
fn trouble(grader: &Grader, submission: &Submission) -> Option<String> {
    let marks = match grader.grade(submission) {
        Ok((marks, _)) => marks,
        Err(error) => return Some(format!("{error:#}")),
    };
    let loss = marks.criteria.iter().flat_map(|mark| &mark.losses).flat_map(|loss| &loss.evidence).next();
    let of_compiler = marks.problem.as_ref().and(marks.advice.first()).map(ToString::to_string);
    loss.map(|it| it.what.clone()).or(of_compiler).or_else(|| marks.flags.first().map(ToString::to_string))
}
