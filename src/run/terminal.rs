//! Sits at a program's pseudo-terminal, and types a line only when the program is ready to read it.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{
    LocalModes, OptionalActions, OutputModes, QueueSelector, tcflush, tcgetattr, tcsetattr,
};

use super::conversation::{Conversation, Ending, Voice};
use super::patience::{Patience, Stopped};
use super::request::Request;
use crate::assignment::{Input, Limits};
use crate::model::crash::Crash;
use crate::sandbox::{Child, MEGABYTE, Scratch, is_readable};

const CONTROL_D: u8 = 4;
const GLANCE: Duration = Duration::from_micros(500);
/// How long a program that is not seen to read must sleep before it is offered a line.
const FIRST_OFFER_AFTER: Duration = Duration::from_millis(2);
/// How long one thread must be seen to read while another works, before that is believed.
const READING_BESIDE_WORK: Duration = Duration::from_millis(100);

/// The grader's side of one run.
pub struct Talk<'a> {
    pub conversation: Conversation,
    /// The terminal's name, by which the program may open it again.
    pub path: PathBuf,
    keyboard: File,
    /// The program's end, opened apart so that it can be looked at without waiting.
    terminal: OwnedFd,
    outputs: Vec<(Voice, File)>,
    lines: &'a [String],
    end_of_input: bool,
    room: usize,
    most_memory: u64,
}

/// What a runtime in the program wants to be told. Other programs have none.
pub trait Listener {
    fn line_is_typed(&mut self) {}

    /// Whether the program goes on, though it has asked for more than there is.
    fn input_has_ended(&mut self, _: &Child) -> bool {
        false
    }
}

impl Listener for () {}

impl<'a> Talk<'a> {
    /// Also gives the program its three streams. Input that is given all at once becomes a file in `home`.
    pub fn new(request: &'a Request, limits: &Limits, home: &Scratch) -> Result<(Talk<'a>, [OwnedFd; 3])> {
        let (keyboard, path) = open_terminal()?;
        let theirs = open(&path, OFlags::empty())?;
        let mut outputs = vec![(Voice::Printed, keyboard.try_clone()?)];
        let (input, lines) = match &request.input {
            Input::Typed(lines) => (theirs.try_clone()?, lines.as_slice()),
            Input::AllAtOnce(bytes) => (File::open(home.write(".input", bytes)?)?.into(), [].as_slice()),
        };
        let errors = if request.keeps_stderr_apart {
            let (ours, theirs) = io::pipe()?;
            outputs.push((Voice::Stderr, OwnedFd::from(ours).into()));
            theirs.into()
        } else {
            theirs.try_clone()?
        };
        let talk = Talk {
            conversation: Conversation::opening(&request.input),
            terminal: open(&path, OFlags::NONBLOCK)?,
            path,
            keyboard,
            outputs,
            lines,
            end_of_input: request.end_of_input,
            room: limits.output_kb as usize * 1024,
            most_memory: u64::from(limits.memory_mb) * MEGABYTE,
        };
        talk.keep_quiet()?;
        Ok((talk, [input, theirs, errors]))
    }

    /// For a sanitizer, which needs memory of its own.
    pub fn with_any_memory(self) -> Talk<'a> {
        Talk { most_memory: u64::MAX, ..self }
    }

    /// Gives `None` if the program neither finished nor got its CPU time.
    pub fn hold(
        mut self,
        mut child: Child,
        patience: Patience,
        listener: &mut impl Listener,
    ) -> Result<Option<Conversation>> {
        let ending = match self.until_it_ends(&mut child, patience, listener)? {
            Err(Stopped::Overdue) => return Ok(None),
            Err(Stopped::By(crash)) => Ending::Crashed(crash, None),
            Ok(ending) => ending,
        };
        child.stop()?;
        Ok(Some(Conversation { ending, cpu: self.conversation.cpu.max(child.cpu()), ..self.conversation }))
    }

    fn until_it_ends(
        &mut self,
        child: &mut Child,
        mut patience: Patience,
        listener: &mut impl Listener,
    ) -> Result<Result<Ending, Stopped>> {
        let (mut reading_since, mut offer_after) = (None, FIRST_OFFER_AFTER);
        loop {
            // The order matters. Once it has read the last line and then blocked or ended, all its output is there.
            let has_read_all = self.has_read_all()?;
            let activity = child.activity();
            let is_reading = has_read_all && self.has_reader();
            let has_ended = child.has_ended();
            self.conversation.cpu = self.conversation.cpu.max(activity.cpu);
            self.conversation.memory = self.conversation.memory.max(activity.memory);
            if !self.listen()? {
                return Ok(Err(Stopped::By(Crash::Flooded)));
            } else if activity.memory > self.most_memory {
                return Ok(Err(Stopped::By(Crash::OutOfMemory)));
            } else if has_ended {
                let status = child.stop()?;
                let crashed = || Ending::of_signal(status.signal().unwrap_or(0));
                return Ok(Ok(status.code().map_or_else(crashed, Ending::Exited)));
            }

            reading_since = is_reading.then(|| reading_since.unwrap_or_else(Instant::now));
            let has_more = !self.lines.is_empty() || self.end_of_input;
            // While it is busy, the reader may only be finishing with the line before.
            if reading_since.is_some_and(|since| !activity.is_busy || since.elapsed() > READING_BESIDE_WORK) {
                if has_more {
                    self.press_keys(listener)?;
                    self.note_typed();
                } else if !listener.input_has_ended(child) {
                    return Ok(Ok(Ending::AskedForMore));
                }
                reading_since = None;
                patience.wake();
            } else if has_read_all && !activity.is_busy && patience.asleep_for() > offer_after {
                offer_after *= 2;
                if self.is_offer_taken(child, listener)? {
                    if !has_more {
                        return Ok(Ok(Ending::AskedForMore));
                    }
                    self.note_typed();
                    offer_after = FIRST_OFFER_AFTER;
                    patience.wake();
                }
            }
            if let Err(stopped) = patience.check(activity) {
                return Ok(Err(stopped));
            }
            is_readable(&self.keyboard, GLANCE)?;
        }
    }

    fn has_read_all(&self) -> io::Result<bool> {
        Ok(!is_readable(&self.terminal, Duration::ZERO)?)
    }

    /// Linux lets one reader at a time wait on a terminal, and turns away a second that will not wait, even if
    /// that asks for no bytes. So this needs no right to look into the program. Elsewhere it is always false.
    fn has_reader(&self) -> bool {
        rustix::io::read(&self.terminal, &mut [0_u8; 0]) == Err(rustix::io::Errno::AGAIN)
    }

    /// A program that waits in `poll` or `select` is only seen to sleep. So the next line is typed, and taken back
    /// if the program sleeps on.
    fn is_offer_taken(&mut self, child: &Child, listener: &mut impl Listener) -> Result<bool> {
        self.press_keys(&mut ())?;
        let started = Instant::now();
        while !self.has_read_all()? {
            let has_no_use_for_it = !child.activity().is_busy || started.elapsed() > READING_BESIDE_WORK;
            if has_no_use_for_it && !self.has_read_all()? {
                tcflush(&self.terminal, QueueSelector::IFlush)?;
                return Ok(false);
            }
            std::thread::sleep(GLANCE);
        }
        listener.line_is_typed();
        Ok(true)
    }

    /// The next line, or else the end of the input.
    fn press_keys(&mut self, listener: &mut impl Listener) -> io::Result<()> {
        self.keep_quiet()?;
        match self.lines.first() {
            Some(line) => {
                listener.line_is_typed();
                self.keyboard.write_all(format!("{line}\n").as_bytes())
            }
            None => self.keyboard.write_all(&[CONTROL_D]),
        }
    }

    fn note_typed(&mut self) {
        if let Some(line) = self.lines.split_off_first() {
            self.conversation.push(Voice::Typed, line.as_bytes());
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

    /// The terminal must echo nothing and add no carriage returns, whatever the program has set.
    fn keep_quiet(&self) -> io::Result<()> {
        let mut settings = tcgetattr(&self.terminal)?;
        let noisy = LocalModes::ECHO | LocalModes::ECHONL | LocalModes::ISIG;
        if settings.local_modes.intersects(noisy) || settings.output_modes.contains(OutputModes::OPOST) {
            settings.local_modes -= noisy;
            settings.output_modes -= OutputModes::OPOST;
            tcsetattr(&self.terminal, OptionalActions::Now, &settings)?;
        }
        Ok(())
    }
}

/// Gives the grader's end, and the name of the program's.
fn open_terminal() -> io::Result<(File, PathBuf)> {
    #[cfg(target_os = "linux")]
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
    #[cfg(not(target_os = "linux"))]
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&keyboard, rustix::io::FdFlags::CLOEXEC)?;
    grantpt(&keyboard)?;
    unlockpt(&keyboard)?;
    let name = ptsname(&keyboard, vec![])?;
    Ok((keyboard.into(), std::ffi::OsStr::from_bytes(name.as_bytes()).into()))
}

fn open(terminal: &Path, flags: OFlags) -> io::Result<OwnedFd> {
    Ok(rustix::fs::open(terminal, flags | OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?)
}
