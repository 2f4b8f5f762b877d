//! Turns a submission into something that can be run: C with the runtime linked in, or a command to invoke.

mod assembly;
mod c;
mod choose;
mod compiler;
mod support;
pub mod warnings;
mod windows;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::assignment::{Assignment, Language, Limits, Unset};
use crate::cache::Cache;
use crate::digest::Digest;
use crate::lang::c::diagnostics::Diagnostic;
use crate::lang::c::symbols::Symbols;
use crate::machine::Machine;
use crate::model::marks::Repair;
use crate::model::submission::Source;
use crate::sandbox::{Job, Rlimits, Tool};
pub use c::CBuilder;
pub use choose::{Chosen, choose};
pub use compiler::Compiler;

#[derive(Default, Serialize, Deserialize)]
pub struct Built {
    /// As they were compiled, repairs included.
    pub sources: Vec<Source>,
    pub diagnostics: Vec<Diagnostic>,
    pub repairs: Vec<Repair>,
    /// Why the repairs may not be what the student meant.
    pub doubt: Option<String>,
    pub symbols: Symbols,
    pub is_sanitized: bool,
    pub unset: Unset,
    /// `None` if it does not compile.
    pub runnable: Option<Runnable>,
}

#[derive(Serialize, Deserialize)]
pub enum Runnable {
    /// A C program with the runtime in it.
    Linked(ByteBuf),
    Invoked(Invocation),
}

/// A command, and the files of its folder, for which `{folder}` stands.
#[derive(Serialize, Deserialize)]
pub struct Invocation {
    pub command: Vec<String>,
    pub files: Vec<(String, ByteBuf)>,
    pub readable: Vec<String>,
}

pub struct Builder<'a> {
    pub c: CBuilder<'a>,
    machine: &'a Machine,
    limits: Limits,
    /// Everything of the assignment that a build depends on. Weights and cases are no part of it.
    settings: Digest,
}

impl<'a> Builder<'a> {
    pub fn new(machine: &'a Machine, assignment: &'a Assignment) -> Builder<'a> {
        let (c, rubric) = (CBuilder::new(machine, Some(assignment)), &assignment.rubric);
        let settings = Digest::of(&(
            &c.recipe,
            &c.provided,
            &c.flags,
            c.unset,
            c.needs_main,
            &rubric.functions,
            rubric.limits,
        ));
        Builder { c, machine, limits: rubric.limits, settings }
    }

    /// Names the program that `build` would make, under the protections in force.
    pub fn key(&self, chosen: &Chosen) -> Result<Digest> {
        let tools = match chosen.language {
            None => vec![Digest::of(&self.machine.compiler()?.traits).to_string()],
            Some(language) => {
                let programs =
                    [&language.compile, &language.run].into_iter().filter_map(|command| command.first());
                programs.filter_map(|name| self.machine.tool(name).ok()).map(|tool| tool.stamp()).collect()
            }
        };
        let program = chosen.program.map(|(name, bytes)| (name, Digest::of_bytes(bytes)));
        Ok(Cache::key(&(
            self.settings,
            tools,
            self.machine.sandbox.layers(),
            chosen.language,
            &chosen.sources,
            program,
        )))
    }

    pub fn build(&self, chosen: &Chosen) -> Result<Built> {
        match chosen.language {
            None => self.c.build(&chosen.sources),
            Some(language) => self.build_other(chosen, language),
        }
    }

    fn build_other(&self, chosen: &Chosen, language: &Language) -> Result<Built> {
        let sources = chosen.sources.iter().map(|source| (source.name.as_str(), source.text.as_bytes()));
        let mut files: Vec<(String, ByteBuf)> = chosen
            .program
            .into_iter()
            .chain(sources)
            .map(|(name, bytes)| (name.to_owned(), bytes.to_vec().into()))
            .collect();
        let main = files.first().context("a program has a main file")?.0.clone();
        let mut built = Built { sources: chosen.sources.clone(), ..Built::default() };

        if let Some((program, args)) = language.compile.split_first() {
            let scratch = self.machine.sandbox.scratch()?;
            files.iter().try_for_each(|(name, bytes)| scratch.write(name, bytes).map(drop))?;
            let finished = self.machine.sandbox.finish(&Job {
                tool: &self.machine.tool(program)?,
                args: args.iter().map(|arg| arg.replace("{source}", &format!("./{main}")).into()).collect(),
                scratch: &scratch,
                readable: language.readable.iter().map(Into::into).collect(),
                environment: vec![],
                limits: Rlimits {
                    cpu_seconds: Some(self.limits.compile_seconds.into()),
                    memory_mb: None,
                    file_mb: 64,
                    processes: 256,
                },
                skips_sleep: false,
            })?;
            if !finished.status.is_some_and(|status| status.success()) {
                let said: Vec<&str> = finished.output.lines().take(20).collect();
                built.diagnostics.push(Diagnostic::general(format!("{program} failed: {}", said.join("\n"))));
                return Ok(built);
            }
            let made = walkdir::WalkDir::new(scratch.path()).sort_by_file_name().into_iter().flatten();
            let names = made.filter_map(|entry| {
                Some(entry.path().strip_prefix(scratch.path()).ok()?.to_str()?.to_owned())
            });
            files = names.filter_map(|name| Some((name.clone(), scratch.read(&name)?.into()))).collect();
        }
        let in_folder = |word: &String| match word.strip_prefix("./") {
            Some(name) => format!("{{folder}}/{name}"),
            None => word.replace("{source}", &format!("{{folder}}/{main}")),
        };
        let command = language.run.iter().map(in_folder).collect();
        built.runnable =
            Some(Runnable::Invoked(Invocation { command, files, readable: language.readable.clone() }));
        Ok(built)
    }
}

impl Invocation {
    /// One of the assignment's own commands, with one of its folders.
    pub fn of(command: &[String], folder: &crate::assignment::Folder) -> Invocation {
        let files = folder.iter().map(|(name, bytes)| (name.clone(), bytes.to_vec().into())).collect();
        Invocation { command: command.to_vec(), files, readable: vec![] }
    }

    pub fn tool(&self, machine: &Machine, folder: &str) -> Result<Tool> {
        let program = self.command.first().context("a command is empty")?;
        if program.contains("{folder}") {
            Ok(Tool::built(program.replace("{folder}", folder).into()))
        } else {
            machine.tool(program)
        }
    }
}
