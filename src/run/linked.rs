//! Runs a program that has the runtime in it: through a `server` where it can, and else `direct`ly.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::conversation::{Conversation, Ending};
use super::patience::Stopped;
use super::request::Request;
use super::runnable::Linked;
use super::server::{Reply, Server};
use super::{direct, heap};
use crate::assignment::Limits;
use crate::machine::Machine;
use crate::sandbox::{Job, Memory, Rights, Rlimits, Sandbox, Scratch, Tool};

/// The sanitizer's own leak check does not work in a sandbox, and some of its other checks differ by version.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:symbolize=0:handle_segv=0:handle_sigfpe=0:handle_sigbus=0:\
    allocator_may_return_null=1:max_allocation_size_mb=256:detect_stack_use_after_return=0:\
    halt_on_error=0:malloc_context_size=0:detect_odr_violation=0:print_legend=0";

/// What each thread sets aside for its stack.
const STACK_MB: u64 = 8;
/// What an interpreter and its libraries hold before the program starts.
const HOST_MB: u64 = 64;

/// A linked program that is in place.
pub struct Installed<'a> {
    pub linked: Arc<Linked>,
    pub limits: Limits,
    pub sandbox: &'a Sandbox,
    server: Option<Server<'a>>,
    tool: Tool,
    /// An interpreter's arguments, which end with the program.
    args: Vec<String>,
    pub home: Scratch,
    /// A case that is killed with its server counts against the limit on processes until the system has cleared it away.
    pub has_left_a_process: bool,
}

impl<'a> Installed<'a> {
    pub fn new(
        machine: &'a Machine,
        linked: Arc<Linked>,
        scratch: &Scratch,
        limits: Limits,
    ) -> Result<Installed<'a>> {
        let (sandbox, home) = (&machine.sandbox, machine.sandbox.scratch_beside(scratch)?);
        let program = home.write("program", &*linked.program)?;
        let (tool, mut args) = match &linked.host {
            Some(host) => host.install(machine, &home)?,
            None => (Tool::built(program.clone()), vec![]),
        };
        args.extend(linked.host.as_ref().map(|_| program.display().to_string()));
        Ok(Installed { linked, limits, sandbox, server: None, tool, args, home, has_left_a_process: false })
    }

    /// Gives `None` if the program neither finished nor got its CPU time.
    pub fn run(
        &mut self,
        request: &Request,
        scratch: &Scratch,
        cpu: Duration,
    ) -> Result<Option<Conversation>> {
        Ok(self.converse(request, scratch, cpu)?.map(|it| heap::set_apart(it, &self.linked)))
    }

    fn converse(
        &mut self,
        request: &Request,
        scratch: &Scratch,
        cpu: Duration,
    ) -> Result<Option<Conversation>> {
        if self.linked.needs_descriptors {
            return direct::run(self, request, scratch, cpu);
        }
        let mut server = self.server.take().map_or_else(|| Server::start(self, scratch), Ok)?;
        match server.run(self, request, cpu)? {
            Ok(Reply::Ran(conversation)) => {
                self.server = Some(server);
                Ok(Some(*conversation))
            }
            Ok(Reply::NeedsDescriptors) => {
                drop(server);
                scratch.empty()?;
                request.lay_out(scratch)?;
                direct::run(self, request, scratch, cpu)
            }
            Err(Stopped::Overdue) => Ok(None),
            Err(Stopped::By(crash)) => {
                self.has_left_a_process = true;
                let ending = Ending::Crashed(crash, None);
                Ok(Some(Conversation { ending, ..Conversation::opening(&request.input) }))
            }
        }
    }

    /// `own_bytes` is the memory that the runtime needs for itself.
    pub(super) fn job<'j>(&'j self, scratch: &'j Scratch, own_bytes: usize) -> Job<'j> {
        let (limits, is_sanitized) = (&self.limits, self.linked.is_sanitized);
        let threads = u64::from(limits.processes).saturating_sub(1);
        let memory = u64::from(limits.memory_mb) + (own_bytes >> 20) as u64 + threads * STACK_MB;
        let sanitizer = is_sanitized.then(|| ("ASAN_OPTIONS".into(), SANITIZER_OPTIONS.into()));
        let is_hosted = self.linked.host.is_some();
        let hash_seed = is_hosted.then(|| ("PYTHONHASHSEED".into(), "0".into()));
        Job {
            tool: &self.tool,
            args: self.args.iter().map(Into::into).collect(),
            scratch,
            readable: is_sanitized
                .then(|| "/proc".into())
                .into_iter()
                .chain(is_hosted.then(|| self.home.path().into()))
                .collect(),
            environment: sanitizer.into_iter().chain(hash_seed).collect(),
            // The runtime limits each case's CPU time, and forbids it to fork unless the rubric allows.
            limits: Rlimits {
                cpu_seconds: None,
                memory: match () {
                    () if is_sanitized => Memory::Unlimited,
                    () if is_hosted => Memory::Writable(memory + HOST_MB),
                    () => Memory::Reserved(memory),
                },
                file_mb: limits.file_mb.into(),
                processes: u64::from(limits.processes) + 1,
            },
            rights: Rights::default(),
        }
    }
}
