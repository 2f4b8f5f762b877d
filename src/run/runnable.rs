//! The two kinds of program that can be run. Every language builds one or the other.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::assignment::{FileSet, Unset};
use crate::machine::Machine;
use crate::sandbox::Tool;

#[derive(Serialize, Deserialize)]
pub enum Runnable {
    Linked(Linked),
    Invoked(Invocation),
}

/// A program with the grader's runtime in it, which speaks the `protocol`.
#[derive(Serialize, Deserialize)]
pub struct Linked {
    pub program: ByteBuf,
    /// The names of its source files, in the order by which the runtime numbers them.
    pub files: Vec<String>,
    pub unset: Unset,
    pub is_sanitized: bool,
}

/// A command, and the files of its folder, for which `{folder}` stands.
#[derive(Serialize, Deserialize)]
pub struct Invocation {
    pub command: Vec<String>,
    pub files: Vec<(String, ByteBuf)>,
    pub readable: Vec<String>,
}

impl Invocation {
    /// One of the assignment's own commands, with one of its folders.
    pub fn of(command: &[String], folder: &FileSet) -> Invocation {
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
