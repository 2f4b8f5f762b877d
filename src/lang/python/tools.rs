//! Finds the Python interpreter, and has it answer questions about source. It is contained as a compiler is.

use anyhow::{Context, Result, anyhow, ensure};
use include_dir::{Dir, include_dir};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;

use crate::assignment::{Assignment, Limits};
use crate::cache::Key;
use crate::lang::compile::{CompileEnding, compile};
use crate::machine::Machine;
use crate::model::submission::Source;
use crate::run::Invocation;
use crate::sandbox::{Job, Memory, Rights, Rlimits, Scratch, Tool};

static RUNTIME: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lang/python/runtime");
static TOOLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lang/python/tools");

const USUAL: &str = "python3";
/// No packages from the user's home folder, no `__pycache__`, and UTF-8 whatever the locale is.
const OPTIONS: [&str; 4] = ["-s", "-B", "-X", "utf8"];

pub struct Interpreter<'a> {
    pub version: String,
    /// The command that runs a bundle, with the runtime's files.
    pub host: Invocation,
    /// Changes when the interpreter is replaced, or a package is installed for it.
    pub stamp: Vec<String>,
    machine: &'a Machine,
    tool: Tool,
    seconds: u32,
}

/// The runtime's own source is part of the grader, which every key holds.
#[derive(Serialize)]
struct RuntimeKey(String);

impl Key for RuntimeKey {
    type Value = (String, Vec<(String, ByteBuf)>);
}

impl<'a> Interpreter<'a> {
    pub fn find(machine: &'a Machine, assignment: Option<&Assignment>) -> Result<Interpreter<'a>> {
        // A student whose machine lacks the one that the rubric names can still check with another.
        let is_to_be_used =
            |name: &&str| assignment.is_some_and(|it| it.kit.is_none()) || machine.tool(name).is_ok();
        let name = assignment
            .and_then(|it| it.rubric.build.compiler.as_deref())
            .filter(is_to_be_used)
            .unwrap_or(USUAL);
        let tool = machine.tool(name)?;
        let seconds = assignment.map_or_else(Limits::default, |it| it.rubric.limits).compile_seconds;
        // Installed packages and warnings are left to the runtime, which starts sooner without them.
        let words =
            [name].into_iter().chain(OPTIONS).chain(["-S", "-W", "ignore", "{folder}/grader_server.pyc"]);
        let host = Invocation { command: words.map(String::from).collect(), files: vec![], readable: vec![] };
        let mut interpreter =
            Interpreter { version: String::new(), host, stamp: stamp(&tool), machine, tool, seconds };
        (interpreter.version, interpreter.host.files) = machine
            .cache
            .remember(&RuntimeKey(interpreter.tool.stamp()), || interpreter.compiled_runtime())?;
        Ok(interpreter)
    }

    /// `question` is a function of `tools/` and its arguments. The inner `Err` is the fault of `sources`.
    pub fn ask<T: DeserializeOwned>(
        &self,
        question: impl Serialize,
        sources: &[Source],
    ) -> Result<Result<T, String>> {
        self.ask_in(&self.machine.sandbox.scratch()?, question, sources)
    }

    fn ask_in<T: DeserializeOwned>(
        &self,
        scratch: &Scratch,
        question: impl Serialize,
        sources: &[Source],
    ) -> Result<Result<T, String>> {
        lay_out(&TOOLS, scratch)?;
        scratch.write("question.json", serde_json::to_vec(&question)?)?;
        let job = Job {
            tool: &self.tool,
            args: OPTIONS.iter().chain(&["tools.py"]).map(Into::into).collect(),
            scratch,
            readable: vec![],
            environment: vec![("PYTHONHASHSEED".into(), "0".into())],
            limits: Rlimits {
                cpu_seconds: Some(self.seconds.into()),
                memory: Memory::Writable(1024),
                file_mb: 64,
                processes: 16,
            },
            rights: Rights::default(),
        };
        let done = compile(&self.machine.sandbox, &job, sources)?;
        Ok(match done.ending {
            CompileEnding::Succeeded => {
                Ok(serde_json::from_slice(&scratch.read("answer.json").context("Python gave no answer")?)?)
            }
            CompileEnding::GaveUp(why) => Err(why.to_owned()),
            CompileEnding::Refused => Err(done.output.lines().last().unwrap_or_default().to_owned()),
        })
    }

    /// Compiling it anew would double the time that each program takes to start.
    fn compiled_runtime(&self) -> Result<(String, Vec<(String, ByteBuf)>)> {
        let (scratch, path) = (self.machine.sandbox.scratch()?, self.tool.path.display());
        let names = lay_out(&RUNTIME, &scratch)?;
        let version: String = (self.ask_in(&scratch, ("compile_runtime", &names), &[])?).map_err(|why| {
            anyhow!("{path} does not work here ({why}). The grader needs Python 3.9 or later")
        })?;
        ensure!(!version.is_empty(), "{path} is too old. The grader needs Python 3.9 or later");
        let compiled = |name: &String| Some((format!("{name}c"), scratch.read(&format!("{name}c"))?.into()));
        Ok((version, names.iter().filter_map(compiled).collect()))
    }
}

/// Gives the names of the files.
fn lay_out(folder: &Dir, scratch: &Scratch) -> Result<Vec<String>> {
    let write = |file: &include_dir::File| {
        let name = file.path().to_string_lossy().into_owned();
        scratch.write(&name, file.contents()).map(|_| name)
    };
    folder.files().map(write).collect()
}

fn stamp(tool: &Tool) -> Vec<String> {
    let top = tool.path.ancestors().nth(2).map(std::path::Path::to_owned).unwrap_or_default();
    let versions =
        ["lib", "local/lib"].into_iter().flat_map(|it| std::fs::read_dir(top.join(it))).flatten().flatten();
    let versions = versions.filter(|it| it.file_name().to_string_lossy().starts_with(USUAL));
    let packages =
        versions.flat_map(|it| ["site-packages", "dist-packages"].map(|name| it.path().join(name)));
    let mut stamps: Vec<String> =
        packages.map(|path| Tool::built(path).stamp()).chain([tool.stamp()]).collect();
    stamps.sort();
    stamps
}
