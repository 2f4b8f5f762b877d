//! Runs a program on a case and records the conversation. Nothing here judges it.

mod conversation;
mod dice;
mod game;
mod invoked;
mod linked;
mod patience;
mod protocol;
mod request;

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::assignment::{Input, Limits};
use crate::cache::Cache;
use crate::digest::Digest;
use crate::lang::c::build::{Built, Runnable};
use crate::machine::Machine;
use crate::sandbox::Scratch;
pub use conversation::{Conversation, Crash, Ending, Voice};
pub use dice::Dice;
pub use game::play;
use patience::Stopped;
pub use request::{Request, draw_offset};

/// How many cases a program may hang in at full length. After that it gets a short time for each.
const FULL_HANGS: usize = 2;

/// Every run holds this, so that one can be tried again with the machine to itself.
static MACHINE_IN_USE: RwLock<()> = RwLock::new(());

/// A built program, which remembers its runs and starts only when it is asked something new.
pub struct Program<'a> {
    pub built: Arc<Built>,
    /// How many runs were not remembered.
    pub fresh_runs: usize,
    pub was_built_now: bool,
    machine: &'a Machine,
    limits: Limits,
    /// Its name in the cache.
    key: Option<Digest>,
    runs: HashMap<Digest, Arc<Conversation>>,
    hangs: usize,
    /// The most CPU time that a run has needed in order to finish.
    slowest: Duration,
    process: Option<Process<'a>>,
}

/// The runner is dropped, and so killed, before its folder is removed.
struct Process<'a> {
    runner: Runner<'a>,
    scratch: Scratch,
}

enum Runner<'a> {
    Linked(linked::Server<'a>),
    Invoked(invoked::Installed<'a>),
}

impl<'a> Program<'a> {
    pub fn new(machine: &'a Machine, limits: Limits, built: Built) -> Program<'a> {
        Program {
            built: Arc::new(built),
            fresh_runs: 0,
            was_built_now: true,
            machine,
            limits,
            key: None,
            runs: HashMap::new(),
            hangs: 0,
            slowest: Duration::ZERO,
            process: None,
        }
    }

    /// Takes the program and its earlier runs from the cache, or else builds it.
    pub fn recall(
        machine: &'a Machine,
        limits: Limits,
        cache: &Cache,
        key: Digest,
        build: impl FnOnce() -> Result<Built>,
    ) -> Result<Program<'a>> {
        let known: Option<(Built, Vec<(Digest, Conversation)>)> = cache.get(key);
        let was_built_now = known.is_none();
        let (built, runs) = known.map_or_else(|| build().map(|built| (built, vec![])), Ok)?;
        let runs =
            runs.into_iter().map(|(request, conversation)| (request, Arc::new(conversation))).collect();
        Ok(Program { was_built_now, key: Some(key), runs, ..Program::new(machine, limits, built) })
    }

    pub fn save(&self, cache: &Cache) {
        if let Some(key) = self.key.filter(|_| self.was_built_now || self.fresh_runs > 0) {
            let runs: Vec<(&Digest, &Conversation)> =
                self.runs.iter().map(|(request, run)| (request, &**run)).collect();
            cache.put(key, &(&*self.built, runs));
        }
    }

    pub fn run(&mut self, request: &Request) -> Result<Arc<Conversation>> {
        self.run_within(request, self.hangs >= FULL_HANGS)
    }

    /// For a run that cannot cost a mark, and is not worth a long wait.
    pub fn run_briefly(&mut self, request: &Request) -> Result<Arc<Conversation>> {
        self.run_within(request, true)
    }

    /// Remembers another program's run among this one's, such as a checker's verdict on it.
    pub fn remember(
        &mut self,
        key: Digest,
        run: impl FnOnce(&mut Self) -> Result<Conversation>,
    ) -> Result<Arc<Conversation>> {
        if let Some(known) = self.runs.get(&key) {
            return Ok(known.clone());
        }
        let conversation = Arc::new(run(self)?);
        self.fresh_runs += 1;
        self.runs.insert(key, conversation.clone());
        Ok(conversation)
    }

    /// Keeps the short time from being less than a case honestly needs.
    pub fn allow_for(&mut self, cpu: Duration) {
        self.slowest = self.slowest.max(cpu);
    }

    fn run_within(&mut self, request: &Request, is_hurried: bool) -> Result<Arc<Conversation>> {
        let full = Duration::from_secs_f64(self.limits.cpu_seconds);
        // Interpreters need time just to start.
        let fraction = if matches!(self.built.runnable, Some(Runnable::Linked(_))) { 50 } else { 10 };
        let cpu = if is_hurried { (full / fraction).max(self.slowest * 10).min(full) } else { full };
        let conversation = self.remember(Digest::of(request), |program| program.run_anew(request, cpu))?;
        match conversation.crash() {
            Some(Crash::Spun | Crash::Waited) => self.hangs += usize::from(!is_hurried),
            Some(_) => {}
            None => self.allow_for(conversation.cpu),
        }
        Ok(conversation)
    }

    fn run_anew(&mut self, request: &Request, cpu: Duration) -> Result<Conversation> {
        let mut outcome = {
            let _shared = MACHINE_IN_USE.read().unwrap_or_else(PoisonError::into_inner);
            self.attempt(request, cpu)?
        };
        if matches!(outcome, Err(Stopped::Overdue)) {
            let _alone = MACHINE_IN_USE.write().unwrap_or_else(PoisonError::into_inner);
            outcome = self.attempt(request, cpu)?;
        }
        match outcome {
            Ok(conversation) => Ok(conversation),
            Err(Stopped::By(crash)) => Ok(linked::cut_short(request, crash)),
            Err(Stopped::Overdue) => {
                anyhow::bail!("a case got too little CPU time to finish; is the machine overloaded?")
            }
        }
    }

    fn attempt(&mut self, request: &Request, cpu: Duration) -> Result<Result<Conversation, Stopped>> {
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let Process { runner, scratch } = &mut process;
        request.files.iter().try_for_each(|(name, bytes)| scratch.write(name, bytes).map(drop))?;
        let sources: Vec<String> = self.built.sources.iter().map(|source| source.name.clone()).collect();
        let mut outcome = match runner {
            Runner::Linked(server) => server.run(request, &self.limits, cpu, &sources)?,
            Runner::Invoked(installed) => installed.run(request, scratch, &self.limits, cpu)?,
        };
        if let Ok(conversation) = &mut outcome {
            conversation.trim_flood();
            conversation.files = request
                .wanted_files
                .iter()
                .map(|name| (name.clone(), scratch.read(name).map(Into::into)))
                .collect();
            // A server whose case may have left processes behind is not used again.
            if self.limits.processes == 1 && scratch.empty().is_ok() {
                self.process = Some(process);
            }
        }
        Ok(outcome)
    }

    fn start(&self) -> Result<Process<'a>> {
        let scratch = self.machine.sandbox.scratch()?;
        let runner =
            match self.built.runnable.as_ref().context("a program that did not compile cannot be run")? {
                Runnable::Linked(program) => Runner::Linked(linked::Server::start(
                    &self.machine.sandbox,
                    program,
                    &scratch,
                    &self.limits,
                    &self.built,
                )?),
                Runnable::Invoked(invocation) => {
                    Runner::Invoked(invoked::Installed::new(self.machine, invocation, &scratch)?)
                }
            };
        Ok(Process { runner, scratch })
    }
}

/// Input that is given all at once is there before the program prints anything.
fn opening(request: &Request) -> Conversation {
    let mut conversation = Conversation::default();
    if let Input::AllAtOnce(input) = &request.input {
        conversation.push(Voice::Typed, input);
    }
    conversation
}
