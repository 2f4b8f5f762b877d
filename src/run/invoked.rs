//! Runs any command at a pseudo-terminal, and types a line only when it is seen to be reading.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};

use super::conversation::{Conversation, Ending, Voice};
use super::patience::{Patience, Stopped};
use super::request::Request;
use super::runnable::Invocation;
use crate::assignment::{Input, Limits};
use crate::machine::Machine;
use crate::model::crash::Crash;
use crate::sandbox::{Activity, Child, Job, Rlimits, Scratch, Tool, is_readable};

/// Threads count as processes, and many languages start some of their own.
const SPARE_THREADS: u64 = 32;
const CONTROL_D: u8 = 4;

/// A command whose files are in place.
pub struct Installed<'a> {
    machine: &'a Machine,
    /// The command's own arguments.
    args: Vec<String>,
    readable: Vec<PathBuf>,
    tool: Tool,
    home: Scratch,
}

/// The grader's side of one run.
struct Talk<'a> {
    keyboard: File,
    /// The program's end, kept to see whether a typed line is still unread.
    terminal: OwnedFd,
    outputs: Vec<(Voice, File)>,
    lines: std::slice::Iter<'a, String>,
    conversation: Conversation,
    room: usize,
}

impl<'a> Installed<'a> {
    pub fn new(machine: &'a Machine, invocation: &Invocation, scratch: &Scratch) -> Result<Installed<'a>> {
        let home = machine.sandbox.scratch_beside(scratch)?;
        invocation.files.iter().try_for_each(|(name, bytes)| home.write(name, bytes).map(drop))?;
        let folder = home.path().to_string_lossy();
        let args = invocation.command.iter().skip(1).map(|arg| arg.replace("{folder}", &folder)).collect();
        let readable = invocation.readable.iter().map(Into::into).chain([home.path().into()]).collect();
        Ok(Installed { machine, args, readable, tool: invocation.tool(machine, &folder)?, home })
    }

    pub fn run(
        &self,
        request: &Request,
        scratch: &Scratch,
        limits: &Limits,
        cpu: Duration,
    ) -> Result<Result<Conversation, Stopped>> {
        let folder = self.home.path().to_string_lossy();
        let fixed = [("GRADER_SEED", request.seed.to_string()), ("PYTHONHASHSEED", "0".into())];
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
                cpu_seconds: Some(limits.cpu_seconds.ceil() as u64),
                memory_mb: Some(limits.memory_mb.into()),
                file_mb: limits.file_mb.into(),
                processes: u64::from(limits.processes) + SPARE_THREADS,
            },
            skips_sleep: true,
        };
        let (mut talk, streams) = Talk::new(request, limits)?;
        let mut child = self.machine.sandbox.spawn(&job, streams)?;
        let ending = match talk.hold(&mut child, request.end_of_input, Patience::new(cpu))? {
            Err(Stopped::Overdue) => return Ok(Err(Stopped::Overdue)),
            Err(Stopped::By(crash)) => Ending::Crashed(crash, None),
            Ok(ending) => ending,
        };
        // Error messages name the program's files, and the folder's name is different every time.
        for (_, bytes) in &mut talk.conversation.events {
            if let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.contains(&*folder)) {
                *bytes = text.replace(&format!("{folder}/"), "").into_bytes().into();
            }
        }
        Ok(Ok(Conversation { ending, ..talk.conversation }))
    }
}

impl<'a> Talk<'a> {
    /// Also gives the program its three streams.
    fn new(request: &'a Request, limits: &Limits) -> Result<(Talk<'a>, [OwnedFd; 3])> {
        let (keyboard, terminal) = open_terminal()?;
        let mut outputs = vec![(Voice::Printed, keyboard.try_clone()?)];
        let (input, lines) = match &request.input {
            Input::Typed(lines) => (terminal.try_clone()?, lines.iter()),
            Input::AllAtOnce(bytes) => {
                let mut file = tempfile::tempfile()?;
                file.write_all(bytes)?;
                file.rewind()?;
                (file.into(), [].iter())
            }
        };
        let errors = if request.keeps_stderr_apart {
            let (ours, theirs) = io::pipe()?;
            outputs.push((Voice::Stderr, OwnedFd::from(ours).into()));
            theirs.into()
        } else {
            terminal.try_clone()?
        };
        let streams = [input, terminal.try_clone()?, errors];
        let (conversation, room) = (Conversation::opening(&request.input), limits.output_kb as usize * 1024);
        Ok((Talk { keyboard, terminal, outputs, lines, conversation, room }, streams))
    }

    fn hold(
        &mut self,
        child: &mut Child,
        end_of_input: bool,
        mut patience: Patience,
    ) -> Result<Result<Ending, Stopped>> {
        loop {
            // The order matters. Once it has read the last line and then blocked or ended, all its output is there.
            let has_read_all = !is_readable(&self.terminal, Duration::ZERO)?;
            let (activity, cpu) = child.activity();
            let has_ended = child.has_ended();
            self.conversation.cpu = self.conversation.cpu.max(cpu);
            if !self.listen()? {
                return Ok(Err(Stopped::By(Crash::Flooded)));
            } else if has_ended {
                let status = child.stop()?;
                let crashed = || Ending::of_signal(status.signal().unwrap_or(0));
                return Ok(Ok(status.code().map_or_else(crashed, Ending::Exited)));
            } else if has_read_all && activity == Activity::Reading {
                match self.lines.next() {
                    Some(line) => {
                        self.conversation.push(Voice::Typed, line.as_bytes());
                        self.keyboard.write_all(format!("{line}\n").as_bytes())?;
                        continue;
                    }
                    None if end_of_input => self.keyboard.write_all(&[CONTROL_D])?,
                    None => return Ok(Ok(Ending::AskedForMore)),
                }
            }
            if let Err(stopped) = patience.check((activity, cpu)) {
                return Ok(Err(stopped));
            }
            is_readable(&self.keyboard, Duration::from_micros(500))?;
        }
    }

    /// Takes in all that has been printed. False once that is too much.
    fn listen(&mut self) -> io::Result<bool> {
        let mut buffer = [0; 4096];
        for (voice, output) in &mut self.outputs {
            while is_readable(&*output, Duration::ZERO)? {
                let count = output.read(&mut buffer)?;
                if count == 0 {
                    break;
                }
                self.conversation.push(*voice, &buffer[..count.min(self.room)]);
                let Some(room) = self.room.checked_sub(count) else { return Ok(false) };
                self.room = room;
            }
        }
        Ok(true)
    }
}

/// A terminal that echoes nothing and adds no carriage returns.
fn open_terminal() -> io::Result<(File, OwnedFd)> {
    #[cfg(target_os = "linux")]
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
    #[cfg(not(target_os = "linux"))]
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&keyboard, rustix::io::FdFlags::CLOEXEC)?;
    grantpt(&keyboard)?;
    unlockpt(&keyboard)?;
    let terminal = rustix::fs::open(
        ptsname(&keyboard, vec![])?,
        OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
        Mode::empty(),
    )?;
    let mut settings = tcgetattr(&terminal)?;
    settings.local_modes -= LocalModes::ECHO | LocalModes::ISIG;
    settings.output_modes -= OutputModes::OPOST;
    tcsetattr(&terminal, OptionalActions::Now, &settings)?;
    Ok((keyboard.into(), terminal))
}
