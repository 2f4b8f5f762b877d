//! The system's C compiler: finding it, and running it contained.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

use super::traits::Traits;
use crate::cache::Key;
use crate::digest::Digest;
use crate::lang::c::diagnostics::{self, Diagnostic};
use crate::lang::compile::{CompileEnding, compile};
use crate::machine::Machine;
use crate::model::submission::Source;
use crate::sandbox::{Job, Memory, Rights, Rlimits, Sandbox, Scratch, Tool};
use crate::text::base_name;

pub(super) const HOW_TO_INSTALL: &str = "Install one with `sudo apt install build-essential` (Debian, Ubuntu, WSL), \
    `sudo dnf install gcc` (Fedora) or `xcode-select --install` (macOS), or name yours in the variable CC";

pub struct Compiler {
    pub(super) tool: Tool,
    /// What follows its name, as in `CC="gcc -m64"`.
    own_args: Vec<String>,
    pub traits: Traits,
    /// Changes when the compiler, a program that it starts, or the options that it takes do.
    pub stamp: Digest,
}

#[derive(Serialize)]
struct ProbeKey {
    compiler: String,
    own_args: Vec<String>,
    containment: Vec<&'static str>,
}

impl Key for ProbeKey {
    type Value = Traits;
}

/// What one or more runs of the compiler said.
#[derive(Default)]
pub struct Messages {
    pub diagnostics: Vec<Diagnostic>,
    pub commands: Vec<String>,
    /// The source was too much for it, so that no line is at fault.
    pub gave_up: bool,
}

impl Messages {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Where the compiler works, and for how long it may.
pub struct Bench<'a> {
    pub sandbox: &'a Sandbox,
    pub scratch: &'a Scratch,
    /// The student's files, if any are being compiled.
    pub sources: &'a [Source],
    pub readable: Vec<PathBuf>,
    pub seconds: u32,
}

impl Compiler {
    /// `named` is the command that a rubric gives.
    pub fn find(machine: &Machine, named: Option<&str>) -> Result<Compiler> {
        let (tool, own_args) = match (named, std::env::var("CC").ok().filter(|name| !name.trim().is_empty())) {
            (Some(command), _) => command_of(command).with_context(|| {
                format!("the rubric's `build.compiler` names `{command}`, which is not installed or not on the PATH")
            }),
            (None, Some(command)) => command_of(&command)
                .with_context(|| format!("CC names `{command}`, which is no program. {HOW_TO_INSTALL}")),
            (None, None) => (["gcc", "clang", "cc"].into_iter().find_map(command_of))
                .with_context(|| format!("there is no C compiler on this machine. {HOW_TO_INSTALL}")),
        }?;
        let key = ProbeKey {
            compiler: tool.stamp(),
            own_args: own_args.clone(),
            containment: machine.sandbox.layers(),
        };
        let mut compiler = Compiler { tool, own_args, traits: Traits::default(), stamp: Digest::of(&()) };
        let is_current = |traits: &Traits| traits.parts.iter().all(|(path, stamp)| stamp_of(path) == *stamp);
        compiler.traits = match machine.cache.get(&key).filter(is_current) {
            Some(traits) => traits,
            None => {
                machine.cache.forget_old();
                Traits::probe(&compiler, &machine.sandbox)
                    .inspect(|traits| machine.cache.put(&key, traits))?
            }
        };
        compiler.stamp = Digest::of(&(key, &compiler.traits));
        Ok(compiler)
    }

    /// Runs the compiler, and adds what it says to `messages`. It succeeded if none of that is an error.
    pub fn run(
        &self,
        bench: &Bench,
        args: impl IntoIterator<Item = impl AsRef<str>>,
        messages: &mut Messages,
    ) -> Result<()> {
        let compiled = compile(bench.sandbox, &self.job(bench, args), bench.sources)?;
        let mut found = diagnostics::parse(&compiled.output);
        match compiled.ending {
            CompileEnding::Succeeded => found.retain(|diagnostic| !diagnostic.is_error()),
            CompileEnding::Refused if found.iter().any(Diagnostic::is_error) => {}
            CompileEnding::Refused => found.push(
                unplaced_error(&compiled.output)
                    .with_context(|| format!("the compiler failed: {}", compiled.output.trim()))?,
            ),
            CompileEnding::GaveUp(why) => {
                found.push(Diagnostic::general(why));
                messages.gave_up = true;
            }
        }
        messages.diagnostics.extend(found);
        messages.commands.push(compiled.command);
        Ok(())
    }

    pub(super) fn job<'a>(
        &'a self,
        bench: &Bench<'a>,
        args: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Job<'a> {
        Job {
            tool: &self.tool,
            args: self
                .own_args
                .iter()
                .map(Into::into)
                .chain(args.into_iter().map(|arg| arg.as_ref().into()))
                .collect(),
            scratch: bench.scratch,
            readable: bench.readable.clone(),
            // Fixes __DATE__ and __TIME__.
            environment: vec![("SOURCE_DATE_EPOCH".into(), "1700000000".into())],
            limits: Rlimits {
                cpu_seconds: Some(bench.seconds.into()),
                memory: Memory::Reserved(1024),
                file_mb: 32,
                processes: 16,
            },
            rights: Rights::default(),
        }
    }
}

/// The compiler in a command line, and the words that follow it.
pub fn command_of(command: &str) -> Option<(Tool, Vec<String>)> {
    // A path may hold spaces.
    let words = if Path::new(command).is_file() { vec![command.to_owned()] } else { shlex::split(command)? };
    // These wrappers need the home folder, and would save nothing.
    let is_wrapper = |word: &String| matches!(base_name(word), "ccache" | "sccache" | "distcc");
    let mut words = words.into_iter().skip_while(is_wrapper);
    let tool = Tool::find(&words.next()?)?;
    let sdk = tool.apple_sdk.iter().flat_map(|sdk| ["-isysroot".to_owned(), sdk.display().to_string()]);
    let args = sdk.chain(words).collect();
    Some((tool, args))
}

fn stamp_of(path: &Path) -> String {
    Tool::built(path.to_owned()).stamp()
}

/// The line in which the assembler or the linker blames the source, though it names no line of it.
pub fn unplaced_error(output: &str) -> Option<Diagnostic> {
    let blames_source = |line: &&str| {
        ["multiple definition", "duplicate symbol", "Error: ", "relocation"]
            .iter()
            .any(|it| line.contains(it))
    };
    let line = output.lines().find(blames_source)?;
    let message = line.split_once(": ").map_or(line, |(_, rest)| rest);
    let message =
        ["error: ", "Error: "].iter().find_map(|label| message.strip_prefix(label)).unwrap_or(message);
    // gold names the file again, and it is one of ours.
    Some(Diagnostic::general(message.find("multiple definition").map_or(message, |at| &message[at..])))
}
