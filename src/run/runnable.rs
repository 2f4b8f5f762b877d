//! The kinds of program that can be run.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::assignment::{FileSet, Unset};
use crate::machine::Machine;
use crate::sandbox::{Scratch, Tool};

#[derive(Serialize, Deserialize)]
pub enum Runnable {
    Linked(Arc<Linked>),
    Invoked(Invocation),
    /// One program twice: with nothing of ours in it, and linked for the runs that call or replace its functions.
    Plain(Invocation, Arc<Linked>),
}

/// A program with the grader's runtime in it, which speaks the `protocol`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Linked {
    pub program: ByteBuf,
    /// The interpreter and runtime that `program` is given to, unless it is one that starts by itself.
    pub host: Option<Invocation>,
    /// The names of its source files, in the order by which the runtime numbers them.
    pub files: Vec<String>,
    pub unset: Unset,
    pub is_sanitized: bool,
    /// Whether the runtime keeps track of its blocks, so that a memory error is noted and does not stop it.
    pub watches_heap: bool,
    /// Whether it uses anything that could tell a server's streams from real ones.
    pub needs_descriptors: bool,
    /// Whether it has processes, threads, alarms or signals, so that its sleeps and its process id matter.
    pub has_company: bool,
    /// Whether it has `fflush(stdin)`, whose meaning depends on the system that it was written on.
    pub flushes_keyboard: bool,
    /// The required functions of which it has a version of its own that can be called.
    pub own_functions: Vec<String>,
}

/// A command, and the files of its folder, for which `{folder}` stands.
#[derive(Clone, Serialize, Deserialize)]
pub struct Invocation {
    pub command: Vec<String>,
    pub files: Vec<(String, ByteBuf)>,
    pub readable: Vec<String>,
}

impl Runnable {
    pub fn own_functions(&self) -> &[String] {
        match self {
            Runnable::Linked(linked) | Runnable::Plain(_, linked) => &linked.own_functions,
            Runnable::Invoked(_) => &[],
        }
    }
}

impl Invocation {
    /// One of the assignment's own commands, with one of its folders.
    pub fn of(command: &[String], folder: &FileSet) -> Invocation {
        let files = folder.iter().map(|(name, bytes)| (name.clone(), bytes.to_vec().into())).collect();
        Invocation { command: command.to_vec(), files, readable: vec![] }
    }

    /// A program that is all in one file.
    pub fn of_program(program: ByteBuf) -> Invocation {
        Invocation {
            command: vec!["{folder}/program".into()],
            files: vec![("program".into(), program)],
            readable: vec![],
        }
    }

    /// Puts its files in `home`, and gives what to start and its arguments.
    pub(super) fn install(&self, machine: &Machine, home: &Scratch) -> Result<(Tool, Vec<String>)> {
        self.files.iter().try_for_each(|(name, bytes)| home.write(name, bytes).map(drop))?;
        let folder = home.path().to_string_lossy();
        let args = self.command.iter().skip(1).map(|arg| arg.replace("{folder}", &folder)).collect();
        Ok((self.tool(machine, &folder)?, args))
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
