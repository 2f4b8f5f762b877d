//! What happened in one run, in bytes and in order, as it would look at a terminal.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::heap::Heap;
use crate::assignment::{Case, Input, is_meant};
use crate::model::crash::{Crash, Limit};
use crate::model::note::Place;
use crate::sandbox::is_kill_signal;

/// How much of an endless output is kept at each end.
const FLOOD_KEPT: usize = 2048;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conversation {
    pub events: Vec<(Voice, ByteBuf)>,
    pub ending: Ending,
    /// Each file that the case names, if it is there, and each that a pattern stands for, if the program wrote,
    /// changed or removed it.
    pub files: Vec<(String, Option<ByteBuf>)>,
    /// Some files that it wrote besides, one of which may be a missing file under another name.
    pub strays: Vec<(String, ByteBuf)>,
    /// Those of `files` that hold just what a data file was given with, each with that file's name.
    pub copies: Vec<(String, String)>,
    pub cpu: Duration,
    /// The most that it was seen to hold, in bytes.
    pub memory: u64,
    /// The limit that it came so close to, from either side, that another machine might have decided otherwise.
    pub near: Option<Limit>,
    /// How often it called `rand` and `srand`.
    pub draws: u32,
    pub seedings: u32,
    /// How many of those seedings would make it draw the same numbers again.
    pub restarts: u32,
    /// How many numbers it drew before it first called `srand`.
    pub early_draws: u32,
    /// What it last gave `srand`, unless that may have come from the clock.
    pub fixed_seed: Option<u32>,
    /// Whether it plainly gave `srand` the time, before any draw.
    pub is_well_seeded: bool,
    pub heap: Heap,
    /// What it drew from, such as "6" or "fractions", if its language tells.
    pub ranges: Vec<String>,
    /// That of the exception which ended it. It may quote the input, so it is no part of the `Crash`.
    pub message: String,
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

impl Default for Ending {
    fn default() -> Ending {
        Ending::Exited(0)
    }
}

impl Conversation {
    /// Before the program has done anything. Input that is given all at once is there from the start.
    pub fn opening(input: &Input) -> Conversation {
        let mut conversation = Conversation::default();
        if let Input::AllAtOnce(bytes) = input {
            conversation.push(Voice::Typed, bytes);
        }
        conversation
    }

    /// A run that prints just this.
    pub fn printing(input: &Input, output: &[u8]) -> Conversation {
        let mut conversation = Conversation::opening(input);
        conversation.push(Voice::Printed, output);
        conversation
    }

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

    /// All that it said in one voice.
    pub fn all(&self, voice: Voice) -> Vec<u8> {
        self.said(voice).collect::<Vec<_>>().concat()
    }

    /// What a driver proposed for the constants, likeliest first. Proposals that were made before a crash count too.
    pub fn proposals(&self) -> impl Iterator<Item = String> {
        self.said(Voice::Proposed).map(|proposal| String::from_utf8_lossy(proposal).into_owned())
    }

    /// Whether it left or removed a file that this entry of the case's `compare.files` stands for.
    pub fn has_written(&self, entry: &str, case: &Case) -> bool {
        let mut done = self.files.iter().filter(|(name, bytes)| bytes.is_some() || case.is_given(name));
        done.any(|(name, _)| is_meant(&[entry.to_owned()], name))
    }

    pub fn crash(&self) -> Option<&Crash> {
        match &self.ending {
            Ending::Crashed(crash, _) => Some(crash),
            _ => None,
        }
    }

    /// Whether the two runs went the same way. How much a program prints before a limit stops it is chance.
    pub fn is_like(&self, other: &Conversation) -> bool {
        match (self.crash(), other.crash()) {
            (Some(one), Some(other)) if one.is_runaway() => one == other,
            (Some(one), Some(another)) => one == another && self.events == other.events,
            _ => (&self.events, &self.files, &self.ending) == (&other.events, &other.files, &other.ending),
        }
    }

    /// Keeps the start and the end of what a runaway program printed after its last input.
    pub(super) fn trim_flood(&mut self) {
        let start =
            self.events.iter().rposition(|(voice, _)| *voice == Voice::Typed).map_or(0, |last| last + 1);
        if self.crash().is_none() {
            return;
        }
        let flood: Vec<u8> =
            self.events[start..].iter().flat_map(|(_, bytes)| bytes.iter().copied()).collect();
        if flood.len() > 4 * FLOOD_KEPT {
            self.events.truncate(start);
            let gap = format!("\n[{} bytes left out]\n", flood.len() - 2 * FLOOD_KEPT);
            self.push(
                Voice::Printed,
                &[&flood[..FLOOD_KEPT], gap.as_bytes(), &flood[flood.len() - FLOOD_KEPT..]].concat(),
            );
        }
    }
}

impl Ending {
    pub(super) fn of_signal(signal: i32) -> Ending {
        let crash = match signal {
            libc::SIGFPE => Crash::Division,
            libc::SIGABRT => Crash::Aborted,
            libc::SIGXFSZ => Crash::LargeFile,
            libc::SIGXCPU | libc::SIGPROF => Crash::Spun,
            _ if is_kill_signal(signal) => Crash::Killed,
            _ => Crash::BadAccess,
        };
        Ending::Crashed(crash, None)
    }
}
