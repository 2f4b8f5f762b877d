//! What happened in one run, in bytes and in order, as it would look at a terminal.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::model::marks::Place;

/// How much of an endless output is kept at each end.
const FLOOD_KEPT: usize = 2048;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conversation {
    pub events: Vec<(Voice, ByteBuf)>,
    pub ending: Ending,
    /// The files that the case asked about, if they were written.
    pub files: Vec<(String, Option<ByteBuf>)>,
    pub cpu: Duration,
    /// How often it called `rand` and `srand`.
    pub draws: u32,
    pub seedings: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Voice {
    Printed,
    Stderr,
    Typed,
    /// A driver's line about what a function did.
    Reported,
    /// A driver's numbers for the student's constants.
    Proposed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// No crash and no time-out: the case had no more to type.
    AskedForMore,
    Crashed(Crash, Option<Place>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Crash {
    Division,
    NullPointer,
    BadAccess,
    StackOverflow,
    Aborted,
    Assertion,
    /// An invoked program's way to crash, with the last line that it printed.
    Error(String),
    Sanitizer(String),
    Spun,
    Waited,
    Flooded,
    OutOfMemory,
    LargeFile,
}

impl Default for Ending {
    fn default() -> Ending {
        Ending::Exited(0)
    }
}

impl Conversation {
    pub fn push(&mut self, voice: Voice, bytes: &[u8]) {
        match self.events.last_mut() {
            Some((last, text)) if *last == voice && matches!(voice, Voice::Printed | Voice::Stderr) => {
                text.extend(bytes)
            }
            _ => self.events.push((voice, bytes.to_vec().into())),
        }
    }

    pub fn said(&self, voice: Voice) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.events.iter().filter(move |(said, _)| *said == voice).map(|(_, bytes)| bytes.as_slice())
    }

    pub fn crash(&self) -> Option<&Crash> {
        match &self.ending {
            Ending::Crashed(crash, _) => Some(crash),
            _ => None,
        }
    }

    /// Keeps the start and the end of what a runaway program printed after its last input.
    pub(super) fn trim_flood(&mut self) {
        let start =
            self.events.iter().rposition(|(voice, _)| *voice == Voice::Typed).map_or(0, |last| last + 1);
        let flood: Vec<u8> =
            self.events[start..].iter().flat_map(|(_, bytes)| bytes.iter().copied()).collect();
        if self.crash().is_some() && flood.len() > 4 * FLOOD_KEPT {
            self.events.truncate(start);
            let gap = format!("\n[{} bytes left out]\n", flood.len() - 2 * FLOOD_KEPT);
            self.push(
                Voice::Printed,
                &[&flood[..FLOOD_KEPT], gap.as_bytes(), &flood[flood.len() - FLOOD_KEPT..]].concat(),
            );
        }
    }
}

impl Crash {
    /// In a first-year student's words, to follow "the program".
    pub fn what(&self) -> String {
        match self {
            Crash::Division => "divided by zero",
            Crash::NullPointer => "used a null pointer",
            Crash::BadAccess => "used memory that is not its own",
            Crash::StackOverflow => "ran out of stack (endless recursion, or a huge local array)",
            Crash::Aborted => "aborted",
            Crash::Assertion => "failed an assertion",
            Crash::Error(_) => "stopped with an error",
            Crash::Sanitizer(kind) => return format!("made a memory error ({kind})"),
            Crash::Spun => "spun for ever",
            Crash::Waited => "waited for ever",
            Crash::Flooded => "printed without end",
            Crash::OutOfMemory => "ran out of memory",
            Crash::LargeFile => "wrote a file larger than is allowed",
        }
        .to_owned()
    }

    /// Whether a limit stopped it, at some line of a loop rather than at the line that is wrong.
    pub fn is_runaway(&self) -> bool {
        matches!(
            self,
            Crash::Spun | Crash::Waited | Crash::Flooded | Crash::OutOfMemory | Crash::StackOverflow
        )
    }

    pub(super) fn of_signal(signal: i32) -> Crash {
        match signal {
            libc::SIGFPE => Crash::Division,
            libc::SIGABRT => Crash::Aborted,
            libc::SIGXFSZ => Crash::LargeFile,
            // Nothing in the sandbox can send SIGKILL but the limit on CPU time.
            libc::SIGKILL | libc::SIGXCPU | libc::SIGPROF => Crash::Spun,
            _ => Crash::BadAccess,
        }
    }
}
