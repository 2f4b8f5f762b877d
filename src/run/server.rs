//! The fast way to run a linked program: one contained process, which forks for each case.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use anyhow::{Result, bail};

use super::conversation::{Conversation, Ending};
use super::linked::Installed;
use super::patience::{Patience, Stopped};
use super::protocol::{self, SUMMARY_SIZE, Summary};
use super::request::Request;
use crate::model::crash::Crash;
use crate::sandbox::{Child, Scratch, is_kill_signal, is_readable, nowhere};

const TIME_TO_START: Duration = Duration::from_secs(10);

pub struct Server<'a> {
    child: Child<'a>,
    requests: PipeWriter,
    replies: PipeReader,
    capacity: usize,
    has_started: bool,
}

pub enum Reply {
    Ran(Box<Conversation>),
    /// The program did something that a server's streams cannot stand in for.
    NeedsDescriptors,
}

impl<'a> Server<'a> {
    pub fn start(program: &Installed<'a>, scratch: &Scratch) -> Result<Server<'a>> {
        // Room for the output, and for the heads of its records.
        let capacity = program.limits.output_kb as usize * 1024 * 2 + (1 << 16);
        let mut job = program.job(scratch, capacity);
        job.args.push(capacity.to_string().into());
        let ((from_us, requests), (replies, to_us)) = (io::pipe()?, io::pipe()?);
        // A server that has stopped reading must not block the grader.
        rustix::io::ioctl_fionbio(&requests, true)?;
        let child = program.sandbox.spawn(&job, [from_us.into(), to_us.into(), nowhere()?])?;
        Ok(Server { child, requests, replies, capacity, has_started: false })
    }

    /// After an `Err` of either kind the server is of no more use.
    pub fn run(
        &mut self,
        program: &Installed,
        request: &Request,
        cpu: Duration,
    ) -> Result<Result<Reply, Stopped>> {
        let mut patience = Patience::behind_own_timer(cpu);
        let (mut head, mut records) = ([0; SUMMARY_SIZE], Vec::new());
        let mut exchange = || {
            if !self.has_started {
                // An interpreter imports what the program needs first, which is no part of any case's time.
                let to_start = if program.linked.host.is_some() { TIME_TO_START } else { cpu };
                self.receive(&mut [0], &mut Patience::behind_own_timer(to_start))?;
                self.has_started = true;
            }
            self.send(&protocol::encode(request, &program.linked, &program.limits, cpu), &mut patience)?;
            self.receive(&mut head, &mut patience)?;
            records.resize(Summary::of(&head).size_of_records.min(self.capacity), 0);
            self.receive(&mut records, &mut patience)
        };
        match exchange() {
            Ok(()) if Summary::of(&head).needs_descriptors() => Ok(Ok(Reply::NeedsDescriptors)),
            Ok(()) => {
                let summary = Summary::of(&head);
                let ending = match summary.status {
                    status @ 0.. => Ending::Exited(status),
                    signal => Ending::of_signal(signal.saturating_neg()),
                };
                let (cpu, memory) = (summary.cpu, summary.memory);
                let conversation =
                    Conversation { ending, cpu, memory, ..protocol::decode(&records, request) };
                Ok(Ok(Reply::Ran(Box::new(summary.added_to(conversation, &program.linked.files)))))
            }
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
