//! Runs a program that has the runtime in it: one contained process, which forks for each case.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use anyhow::{Result, bail};

use super::conversation::Conversation;
use super::patience::{Patience, Stopped};
use super::protocol::{self, REPLY_HEAD};
use super::request::Request;
use super::runnable::Linked;
use crate::assignment::{Limits, Unset};
use crate::model::crash::Crash;
use crate::sandbox::{Child, Job, Rlimits, Sandbox, Scratch, Tool, is_kill_signal, is_readable, nowhere};

/// Memory limits and leak checks do not work under the sanitizer, and its other checks differ by version.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:symbolize=0:handle_segv=0:handle_sigfpe=0:handle_sigbus=0:\
    allocator_may_return_null=1:max_allocation_size_mb=256:detect_stack_use_after_return=0";

/// The byte that gcc puts in unset variables.
const PATTERN: usize = 0xFE;

pub struct Server<'a> {
    child: Child<'a>,
    requests: PipeWriter,
    replies: PipeReader,
    capacity: usize,
    files: Vec<String>,
    has_started: bool,
    _home: Scratch,
}

impl<'a> Server<'a> {
    pub fn start(
        sandbox: &'a Sandbox,
        linked: &Linked,
        scratch: &Scratch,
        limits: &Limits,
    ) -> Result<Server<'a>> {
        let is_sanitized = linked.is_sanitized;
        let home = sandbox.scratch_beside(scratch)?;
        let tool = Tool::built(home.write("program", &linked.program)?);
        // Room for the output, and for the heads of its records.
        let capacity = limits.output_kb as usize * 1024 * 2 + (1 << 16);
        let job = Job {
            tool: &tool,
            args: [capacity, if linked.unset == Unset::Zero { 0 } else { PATTERN }]
                .map(|it| it.to_string().into())
                .into(),
            scratch,
            readable: is_sanitized.then(|| "/proc".into()).into_iter().collect(),
            environment: is_sanitized
                .then(|| ("ASAN_OPTIONS".into(), SANITIZER_OPTIONS.into()))
                .into_iter()
                .collect(),
            // The runtime limits each case's CPU time, and forbids it to fork unless the rubric allows.
            limits: Rlimits {
                cpu_seconds: None,
                memory_mb: (!is_sanitized).then_some(u64::from(limits.memory_mb) + (capacity >> 20) as u64),
                file_mb: limits.file_mb.into(),
                processes: u64::from(limits.processes) + 1,
            },
            skips_sleep: false,
        };
        let ((from_us, requests), (replies, to_us)) = (io::pipe()?, io::pipe()?);
        // A server that has stopped reading must not block the grader.
        rustix::io::ioctl_fionbio(&requests, true)?;
        let child = sandbox.spawn(&job, [from_us.into(), to_us.into(), nowhere()?])?;
        Ok(Server {
            child,
            requests,
            replies,
            capacity,
            files: linked.files.clone(),
            has_started: false,
            _home: home,
        })
    }

    /// After an `Err` of either kind the server is of no more use.
    pub fn run(
        &mut self,
        request: &Request,
        limits: &Limits,
        cpu: Duration,
    ) -> Result<Result<Conversation, Stopped>> {
        let mut patience = Patience::new(cpu);
        let (mut head, mut records) = ([0; REPLY_HEAD], Vec::new());
        let mut exchange = || {
            if !self.has_started {
                self.receive(&mut [0], &mut patience)?;
                self.has_started = true;
            }
            self.send(&protocol::encode(request, limits, cpu), &mut patience)?;
            self.receive(&mut head, &mut patience)?;
            records.resize(protocol::records_size(&head).min(self.capacity), 0);
            self.receive(&mut records, &mut patience)
        };
        match exchange() {
            Ok(()) => Ok(Ok(protocol::decode(&head, &records, request, &self.files))),
            Err(Some(stopped)) => Ok(Err(stopped)),
            Err(None) => match self.child.stop()? {
                status if status.signal().is_some_and(is_kill_signal) && !self.has_started => {
                    Ok(Err(Stopped::By(Crash::Killed)))
                }
                status if self.has_started => bail!("a program's runtime stopped unexpectedly ({status})"),
                // The program's variables left no room. If no program runs here at all, the pipeline finds that out.
                status if matches!(status.code(), None | Some(1 | 127)) => {
                    Ok(Err(Stopped::By(Crash::OutOfMemory)))
                }
                _ => Ok(Err(Stopped::By(Crash::Aborted))),
            },
        }
    }

    /// Fails with `None` if the server has gone.
    fn send(&mut self, mut bytes: &[u8], patience: &mut Patience) -> Result<(), Option<Stopped>> {
        while !bytes.is_empty() {
            match self.requests.write(bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    std::thread::sleep(Duration::from_micros(200));
                    patience.check(self.child.activity())?;
                }
                Err(_) => return Err(None),
            }
        }
        Ok(())
    }

    fn receive(&mut self, mut bytes: &mut [u8], patience: &mut Patience) -> Result<(), Option<Stopped>> {
        while !bytes.is_empty() {
            if is_readable(&self.replies, Patience::STEP).map_err(|_| None)? {
                let count = self.replies.read(bytes).ok().filter(|count| *count > 0).ok_or(None)?;
                bytes = &mut bytes[count..];
            } else {
                patience.check(self.child.activity())?;
            }
        }
        Ok(())
    }
}
