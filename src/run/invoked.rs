//! Runs any command, at a terminal.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::conversation::Conversation;
use super::patience::Patience;
use super::request::Request;
use super::runnable::Invocation;
use super::terminal::Talk;
use crate::assignment::Limits;
use crate::machine::Machine;
use crate::sandbox::{Job, Memory, Rights, Rlimits, Scratch, Tool};

/// Threads count as processes, and many languages start some of their own.
const SPARE_THREADS: u64 = 32;
/// Interpreters set aside stacks and heaps that they never touch. What is really used is watched by the `Talk`.
const SPARE_MEMORY_MB: u64 = 2048;

/// A command whose files are in place.
pub struct Installed<'a> {
    machine: &'a Machine,
    /// The command's own arguments.
    args: Vec<String>,
    readable: Vec<PathBuf>,
    tool: Tool,
    home: Scratch,
}

impl<'a> Installed<'a> {
    pub fn new(machine: &'a Machine, invocation: &Invocation, scratch: &Scratch) -> Result<Installed<'a>> {
        let home = machine.sandbox.scratch_beside(scratch)?;
        let (tool, args) = invocation.install(machine, &home)?;
        let readable = invocation.readable.iter().map(Into::into).chain([home.path().into()]).collect();
        Ok(Installed { machine, args, readable, tool, home })
    }

    /// Gives `None` if the program neither finished nor got its CPU time.
    pub fn run(
        &self,
        request: &Request,
        scratch: &Scratch,
        limits: &Limits,
        cpu: Duration,
    ) -> Result<Option<Conversation>> {
        let (talk, streams) = Talk::new(request, limits, &self.home)?;
        // Node does not start if it cannot read the settings for OpenSSL.
        let fixed = [
            ("GRADER_SEED", request.seed.to_string()),
            ("PYTHONHASHSEED", "0".into()),
            ("OPENSSL_CONF", "/dev/null".into()),
        ];
        let job = Job {
            tool: &self.tool,
            args: self.args.iter().chain(&request.args).map(Into::into).collect(),
            scratch,
            readable: self.readable.clone(),
            environment: fixed
                .into_iter()
                .map(|(name, value)| (name.into(), value))
                .chain(request.environment.clone())
                .collect(),
            limits: Rlimits {
                // `Patience` gives the verdict. This limit can come early, so it stands well behind.
                cpu_seconds: Some((cpu * 2).as_secs() + 1),
                memory: Memory::Writable(u64::from(limits.memory_mb) + SPARE_MEMORY_MB),
                file_mb: limits.file_mb.into(),
                processes: u64::from(limits.processes) + SPARE_THREADS,
            },
            rights: Rights { skips_sleep: true, signals_itself: true, terminal: Some(talk.path.clone()) },
        };
        let child = self.machine.sandbox.spawn(&job, streams)?;
        let Some(mut conversation) = talk.hold(child, Patience::new(cpu, cpu), &mut ())? else {
            return Ok(None);
        };
        // Error messages name the program's files, and the folder's name is different every time.
        let folder = self.home.path().to_string_lossy();
        for (_, bytes) in &mut conversation.events {
            if let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.contains(&*folder)) {
                *bytes = text.replace(&format!("{folder}/"), "").into_bytes().into();
            }
        }
        Ok(Some(conversation))
    }
}
