//! A language that the rubric gives as two commands: one that compiles, if need be, and one that runs.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_bytes::ByteBuf;

use super::built::{Built, Chosen};
use super::compile::{CompileEnding, compile};
use super::language::{Ability, Language};
use crate::assignment::{LanguageCommands, Limits};
use crate::digest::Digest;
use crate::machine::Machine;
use crate::model::flag::Flag;
use crate::model::note::Note;
use crate::model::submission::{Source, Submission};
use crate::run::{Invocation, Runnable};
use crate::sandbox::{Job, Memory, Rights, Rlimits};

/// Files that a program includes, whatever the ending of its main file is.
const HEADER_ENDINGS: [&str; 4] = [".h", ".hh", ".hpp", ".hxx"];
const LINES_OF_ERRORS_KEPT: usize = 20;

pub struct Commands<'a> {
    pub machine: &'a Machine,
    pub commands: &'a LanguageCommands,
    pub limits: Limits,
}

#[derive(Serialize)]
struct Setup<'a> {
    commands: &'a LanguageCommands,
    /// The stamps of the compiler and the interpreter.
    tools: Vec<String>,
    compile_seconds: u32,
}

type Files = Vec<(String, ByteBuf)>;

impl Language for Commands<'_> {
    fn name(&self) -> String {
        match self.commands.extension.as_str() {
            "" => "a program that is ready to run".to_owned(),
            extension => format!("the rubric's language for .{extension} files"),
        }
    }

    fn can(&self, _: Ability) -> bool {
        false
    }

    fn choose(&self, submission: &Submission) -> Option<Chosen> {
        if self.commands.extension.is_empty() {
            let mut programs =
                submission.companions.iter().filter_map(|it| Some((&it.name, it.program.as_ref()?)));
            let ready = programs.next().map(|(name, bytes)| (name.clone(), bytes.clone().into()))?;
            let rival =
                programs.next().map(|(other, _)| format!("{other} is a program too, and was not run"));
            return Some(Chosen {
                sources: vec![],
                ready: Some(ready),
                flag: rival.map(Flag::RivalPrograms),
            });
        }
        let ending = format!(".{}", self.commands.extension.to_lowercase());
        let (mut sources, others): (Vec<Source>, Vec<Source>) =
            submission.sources.iter().cloned().partition(|it| it.name.to_lowercase().ends_with(&ending));
        let is_main = |source: &Source| source.name.to_lowercase() == format!("main{ending}");
        sources.sort_by_key(|source| (!is_main(source), std::cmp::Reverse(source.text.len())));
        let flag =
            if is_main(sources.first()?) { None } else { Chosen::rivals(&sources, "could be the main file") };
        sources
            .extend(others.into_iter().filter(|it| HEADER_ENDINGS.iter().any(|end| it.name.ends_with(end))));
        Some(Chosen { sources, ready: None, flag })
    }

    fn setup(&self) -> Result<Digest> {
        let programs = [&self.commands.compile, &self.commands.run].into_iter().filter_map(|it| it.first());
        // A name that is no tool is one of the program's own files, or else fails when it is started.
        let tools =
            programs.filter_map(|name| self.machine.tool(name).ok()).map(|tool| tool.stamp()).collect();
        Ok(Digest::of(&Setup {
            commands: self.commands,
            tools,
            compile_seconds: self.limits.compile_seconds,
        }))
    }

    fn build(&self, chosen: &Chosen) -> Result<Built> {
        let sources = chosen.sources.iter().map(|it| (it.name.clone(), it.text.clone().into_bytes().into()));
        let files: Files = chosen.ready.clone().into_iter().chain(sources).collect();
        let main = files.first().context("a program has a main file")?.0.clone();
        let mut built = Built { sources: chosen.sources.clone(), ..Built::default() };
        let Some(files) = self.compiled(files, &main, &mut built)? else { return Ok(built) };
        let in_folder = |word: &String| match word.strip_prefix("./") {
            Some(name) => format!("{{folder}}/{name}"),
            None => word.replace("{source}", &format!("{{folder}}/{main}")),
        };
        let (command, readable) =
            (self.commands.run.iter().map(in_folder).collect(), self.commands.readable.clone());
        Ok(Built {
            runnable: Some(Arc::new(Runnable::Invoked(Invocation { command, files, readable }))),
            ..built
        })
    }
}

impl Commands<'_> {
    /// All the files that are there after compiling, or `None` if that failed. `built` gets what was said.
    fn compiled(&self, files: Files, main: &str, built: &mut Built) -> Result<Option<Files>> {
        let Some((program, args)) = self.commands.compile.split_first() else { return Ok(Some(files)) };
        let scratch = self.machine.sandbox.scratch()?;
        files.iter().try_for_each(|(name, bytes)| scratch.write(name, bytes).map(drop))?;
        let job = Job {
            tool: &self.machine.tool(program)?,
            args: args.iter().map(|arg| arg.replace("{source}", &format!("./{main}")).into()).collect(),
            scratch: &scratch,
            readable: self.commands.readable.iter().map(Into::into).collect(),
            environment: vec![],
            limits: Rlimits {
                cpu_seconds: Some(self.limits.compile_seconds.into()),
                memory: Memory::Unlimited,
                file_mb: 64,
                processes: 256,
            },
            rights: Rights::default(),
        };
        let compiled = compile(&self.machine.sandbox, &job, &built.sources)?;
        built.commands.push(compiled.command);
        let said = compiled.output.lines().take(LINES_OF_ERRORS_KEPT).collect::<Vec<_>>().join("\n");
        match compiled.ending {
            CompileEnding::GaveUp(why) => built.errors.push(Note::new(why)),
            CompileEnding::Refused => built.errors.push(Note::new(format!("{program} failed: {said}"))),
            CompileEnding::Succeeded if said.trim().is_empty() => {}
            CompileEnding::Succeeded => {
                built.has_unknown_warnings = true;
                built.warnings.push((None, Note::new(format!("{program} says: {said}"))));
            }
        }
        let made = walkdir::WalkDir::new(scratch.path()).sort_by_file_name().into_iter().flatten();
        let names =
            made.filter_map(|it| Some(it.path().strip_prefix(scratch.path()).ok()?.to_str()?.to_owned()));
        let files = names.filter_map(|name| Some((name.clone(), scratch.read(&name)?.into())));
        Ok(built.errors.is_empty().then(|| files.collect()))
    }
}
