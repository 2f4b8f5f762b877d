//! A built program, which remembers its runs and starts only when it is asked something new.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::conversation::{Conversation, Ending, Voice};
use super::request::Request;
use super::runnable::Runnable;
use super::{invoked, linked, written};
use crate::assignment::Limits;
use crate::cache::{Cache, Key};
use crate::digest::Digest;
use crate::machine::Machine;
use crate::model::crash::{Crash, Limit};
use crate::sandbox::{MEGABYTE, Scratch, has_used_up};
use crate::text::shell;

/// Every run holds this, so that one can be tried again with the machine to itself.
static MACHINE_IN_USE: RwLock<()> = RwLock::new(());

/// A run with the full time is stopped only at this multiple of it, to see whether it was about to finish.
const GRACE: f64 = 1.25;
/// From these shares of a limit on, a run is near it. Time varies the most between machines.
const NEAR_IN_TIME: f64 = 0.7;
const NEAR_IN_SIZE: f64 = 0.9;

pub struct Program<'a> {
    pub runnable: Arc<Runnable>,
    /// How many runs were not remembered.
    pub fresh_runs: usize,
    machine: &'a Machine,
    limits: Limits,
    key: Option<ProgramKey>,
    runs: HashMap<Digest, Arc<Conversation>>,
    process: Option<Process<'a>>,
}

/// What all the runs of one program depend on.
#[derive(Serialize)]
struct ProgramKey {
    /// The digest of the key from which the program was made, which holds the tools that run it.
    program: Digest,
    limits: Limits,
    containment: Vec<&'static str>,
}

impl Key for ProgramKey {
    type Value = HashMap<Digest, Arc<Conversation>>;
}

/// What one run depends on besides.
#[derive(Serialize)]
struct RunKey<'r> {
    request: &'r Request,
    time_allowed: Duration,
}

impl Key for RunKey<'_> {
    type Value = Conversation;
}

/// The runner is dropped, and so killed, before its folder is removed.
struct Process<'a> {
    runner: Runner<'a>,
    scratch: Scratch,
}

enum Runner<'a> {
    Linked(linked::Installed<'a>),
    Invoked(invoked::Installed<'a>),
}

impl<'a> Program<'a> {
    pub fn new(machine: &'a Machine, limits: Limits, runnable: Arc<Runnable>) -> Program<'a> {
        Program { runnable, fresh_runs: 0, machine, limits, key: None, runs: HashMap::new(), process: None }
    }

    /// Another build of the same source, with the same limits.
    pub fn variant(&self, runnable: Arc<Runnable>) -> Program<'a> {
        Program::new(self.machine, self.limits, runnable)
    }

    /// With the runs that `cache` has of the program that is made from `program`.
    pub fn recalled(self, cache: &Cache, program: Digest) -> Program<'a> {
        let key = ProgramKey { program, limits: self.limits, containment: self.machine.sandbox.layers() };
        Program { runs: cache.get(&key).unwrap_or_default(), key: Some(key), ..self }
    }

    pub fn save(&self, cache: &Cache) {
        if let Some(key) = self.key.as_ref().filter(|_| self.fresh_runs > 0) {
            cache.put(key, &self.runs);
        }
    }

    /// The command that each case's arguments are added to. A linked program has none, since it speaks the protocol.
    pub fn command_line(&self) -> Option<String> {
        let Runnable::Invoked(invocation) = &*self.runnable else { return None };
        Some(shell(&invocation.command.iter().map(|word| word.replace("{folder}", ".")).collect::<Vec<_>>()))
    }

    /// Roughly, counting a run in a server as 1.
    pub fn cost_of_a_run(&self) -> usize {
        if matches!(&*self.runnable, Runnable::Linked(it) if !it.needs_descriptors)
            && self.limits.processes == 1
        {
            1
        } else {
            10
        }
    }

    /// With the whole of the rubric's time.
    pub fn run(&mut self, request: &Request) -> Result<Arc<Conversation>> {
        self.run_for(request, self.limits.cpu())
    }

    pub fn run_for(&mut self, request: &Request, time_allowed: Duration) -> Result<Arc<Conversation>> {
        self.remember(&RunKey { request, time_allowed }, |program| program.run_anew(request, time_allowed))
    }

    /// For a run that will not be asked for again, so that it need not be kept. The default is the rubric's time.
    pub fn run_once(&mut self, request: &Request, time_allowed: Option<Duration>) -> Result<Conversation> {
        self.run_anew(request, time_allowed.unwrap_or(self.limits.cpu()))
    }

    /// Also keeps another program's run among this one's, such as a checker's verdict on it.
    pub fn remember(
        &mut self,
        key: &impl Key<Value = Conversation>,
        run: impl FnOnce(&mut Self) -> Result<Conversation>,
    ) -> Result<Arc<Conversation>> {
        let key = key.digest();
        if let Some(known) = self.runs.get(&key) {
            return Ok(known.clone());
        }
        let conversation = Arc::new(run(self)?);
        self.fresh_runs += 1;
        self.runs.insert(key, conversation.clone());
        Ok(conversation)
    }

    /// A run that the machine may have spoilt is tried again alone. A program that is killed both times has
    /// done that itself.
    fn run_anew(&mut self, request: &Request, cpu: Duration) -> Result<Conversation> {
        let mut finished = {
            let _shared = MACHINE_IN_USE.read().unwrap_or_else(PoisonError::into_inner);
            self.attempt(request, cpu)?
        };
        if finished.as_ref().is_none_or(|run| run.crash() == Some(&Crash::Killed)) {
            let _alone = MACHINE_IN_USE.write().unwrap_or_else(PoisonError::into_inner);
            finished = self.attempt(request, cpu)?;
        }
        let Some(conversation) = finished else {
            bail!("a case got too little CPU time to finish; is the machine overloaded?")
        };
        Ok(conversation)
    }

    /// Gives `None` if the program neither finished nor got its CPU time.
    fn attempt(&mut self, request: &Request, cpu: Duration) -> Result<Option<Conversation>> {
        let mut process = self.process_for(request)?;
        let Process { runner, scratch } = &mut process;
        request.lay_out(scratch)?;
        // A command's time is counted in coarse steps, so it gets up to twice as much, within the whole second.
        let whole_seconds = Duration::from_secs_f64(self.limits.cpu_seconds.ceil());
        let limit = if matches!(runner, Runner::Invoked(_)) { whole_seconds.min(cpu * 2) } else { cpu };
        let is_full = cpu == self.limits.cpu();
        let allowed = if is_full { limit.mul_f64(GRACE) } else { limit };
        let ran = match runner {
            Runner::Linked(installed) => installed.run(request, scratch, allowed)?,
            Runner::Invoked(installed) => installed.run(request, scratch, &self.limits, allowed)?,
        };
        let Some(mut conversation) = ran else { return Ok(None) };
        if conversation.crash().is_none() {
            conversation.near = self.near(&conversation, limit.max(self.limits.cpu()));
        }
        let has_overrun = is_full && conversation.crash().is_none() && conversation.cpu > limit;
        if has_overrun
            || conversation.crash() == Some(&Crash::Killed) && has_used_up(conversation.cpu, allowed)
        {
            conversation.ending = Ending::Crashed(Crash::Spun, None);
        }
        conversation.trim_flood();
        ensure!(
            request.wanted_files.is_empty() || !scratch.is_disk_full(),
            "the disk is full, so a program could not write its files"
        );
        written::read_back(request, scratch, &self.limits, &mut conversation);
        // A server whose case may have left processes behind is not used again.
        let has_left_one = matches!(runner, Runner::Linked(installed) if installed.has_left_a_process);
        if self.limits.processes == 1 && !has_left_one && scratch.empty().is_ok() {
            self.process = Some(process);
        }
        Ok(Some(conversation))
    }

    fn near(&self, run: &Conversation, time: Duration) -> Option<Limit> {
        let printed: usize = run.said(Voice::Printed).chain(run.said(Voice::Stderr)).map(<[u8]>::len).sum();
        let is_near = |used: u64, most: u64| used as f64 >= most as f64 * NEAR_IN_SIZE;
        match () {
            () if run.cpu >= time.mul_f64(NEAR_IN_TIME) => Some(Limit::Time),
            () if is_near(run.memory, u64::from(self.limits.memory_mb) * MEGABYTE) => Some(Limit::Memory),
            () if is_near(printed as u64, u64::from(self.limits.output_kb) * 1024) => Some(Limit::Output),
            () => None,
        }
    }

    fn process_for(&mut self, request: &Request) -> Result<Process<'a>> {
        // A plain program has two runners, and is rare enough to be put in place for each run.
        if let Some(process) = self.process.take().filter(|_| !matches!(*self.runnable, Runnable::Plain(..)))
        {
            return Ok(process);
        }
        let (machine, scratch) = (self.machine, self.machine.sandbox.scratch()?);
        let runner = match &*self.runnable {
            Runnable::Plain(it, _) if request.call.is_none() && request.stand_ins.is_empty() => {
                Runner::Invoked(invoked::Installed::new(machine, it, &scratch)?)
            }
            Runnable::Invoked(it) => Runner::Invoked(invoked::Installed::new(machine, it, &scratch)?),
            Runnable::Linked(it) | Runnable::Plain(_, it) => {
                Runner::Linked(linked::Installed::new(machine, it.clone(), &scratch, self.limits)?)
            }
        };
        Ok(Process { runner, scratch })
    }
}
