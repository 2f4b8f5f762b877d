//! The records that pass between the grader and a C program's runtime. `lang/c/runtime/runtime.h` is the other end.
//!
//! A reply comes from the student's process, so nothing in it is trusted: at worst it is a crash.

use std::time::Duration;

use super::conversation::{Conversation, Ending, Voice};
use super::request::Request;
use super::runnable::Linked;
use crate::assignment::{Input, Limits, Unset};
use crate::model::crash::Crash;
use crate::model::note::Place;

/// A summary is so many numbers, and a line of text.
const NUMBERS: usize = 11;
pub const SUMMARY_SIZE: usize = NUMBERS * 4 + 96;

/// The byte that gcc puts in unset variables.
const PATTERN: u8 = 0xFE;

/// What the runtime says of a case that has ended. A server's records follow it.
pub struct Summary {
    draws: u32,
    seedings: u32,
    restarts: u32,
    early_draws: u32,
    fixed_seed: Option<u32>,
    is_well_seeded: bool,
    /// The exit status, or a signal as a negative number.
    pub status: i32,
    pub cpu: Duration,
    pub memory: u64,
    pub size_of_records: usize,
    /// If the runtime ended the case: its verdict, and perhaps the numbers of a file and a line.
    ending: Vec<String>,
}

pub fn encode(request: &Request, linked: &Linked, limits: &Limits, cpu: Duration) -> Vec<u8> {
    let mut bytes = vec![0; 4];
    let mut put = |letter: u8, field: &[u8]| {
        bytes.push(letter);
        bytes.extend((field.len() as u32 + 1).to_ne_bytes());
        bytes.extend(field);
        bytes.push(0);
    };
    put(b's', request.seed.to_string().as_bytes());
    put(b't', cpu.as_millis().max(1).to_string().as_bytes());
    let most_output = request.switches.as_ref().map_or(u64::MAX, |it| it.most_output);
    put(b'm', most_output.min(u64::from(limits.output_kb) * 1024).to_string().as_bytes());
    if let Some(switches) = &request.switches {
        put(b'n', switches.most_steps.to_string().as_bytes());
        put(b'y', if switches.is_traced { b"1" } else { b"0" });
        switches
            .versions
            .iter()
            .for_each(|(site, version)| put(b'x', format!("{site} {version}").as_bytes()));
    }
    put(b'h', (u64::from(linked.watches_heap) * (u64::from(limits.memory_mb) << 20)).to_string().as_bytes());
    put(b'p', limits.processes.to_string().as_bytes());
    put(b'z', if request.end_of_input { b"1" } else { b"0" });
    put(b'f', if matches!(request.input, Input::AllAtOnce(_)) { b"1" } else { b"0" });
    put(b'o', if linked.has_company { b"1" } else { b"0" });
    put(b'l', if request.flush_drops_line { b"1" } else { b"0" });
    put(b'u', if linked.unset == Unset::Zero { 0 } else { PATTERN }.to_string().as_bytes());
    put(b'v', request.values.as_bytes());
    request.call.iter().for_each(|name| put(b'c', name.as_bytes()));
    request.stand_ins.iter().for_each(|name| put(b'w', name.as_bytes()));
    request.fixed.iter().for_each(|number| put(b'd', number.to_string().as_bytes()));
    [&request.name].into_iter().chain(&request.args).for_each(|arg| put(b'a', arg.as_bytes()));
    request.environment.iter().for_each(|(name, value)| put(b'E', format!("{name}={value}").as_bytes()));
    request.constants.iter().for_each(|(name, value)| put(b'k', format!("{value} {name}").as_bytes()));
    match &request.input {
        Input::Typed(lines) => lines.iter().for_each(|line| put(b'i', format!("{line}\n").as_bytes())),
        Input::AllAtOnce(input) => put(b'i', input),
    }
    let size = bytes.len() as u32 - 4;
    bytes[..4].copy_from_slice(&size.to_ne_bytes());
    bytes
}

/// A server's records.
pub fn decode(mut records: &[u8], request: &Request) -> Conversation {
    let mut conversation = Conversation::opening(&request.input);
    let mut typed = match &request.input {
        Input::Typed(lines) => lines.iter(),
        Input::AllAtOnce(_) => [].iter(),
    };
    while let Some(([letter, size @ ..], rest)) = records.split_first_chunk::<5>() {
        let Some((bytes, rest)) = rest.split_at_checked(u32::from_ne_bytes(*size) as usize) else { break };
        match letter {
            b'i' => {
                typed.next().into_iter().for_each(|line| conversation.push(Voice::Typed, line.as_bytes()))
            }
            b'e' if request.keeps_stderr_apart => conversation.push(Voice::Stderr, bytes),
            b'r' => conversation.push(Voice::Reported, bytes),
            b'p' => conversation.push(Voice::Proposed, bytes),
            _ => conversation.push(Voice::Printed, bytes),
        }
        records = rest;
    }
    conversation
}

impl Summary {
    pub fn of(bytes: &[u8; SUMMARY_SIZE]) -> Summary {
        let (numbers, text) = bytes.split_at(NUMBERS * 4);
        let number = |index: usize| u32::from_ne_bytes(numbers.as_chunks().0[index]);
        let ending = String::from_utf8_lossy(text.split(|byte| *byte == 0).next().unwrap_or_default());
        Summary {
            draws: number(1),
            seedings: number(2),
            restarts: number(3),
            early_draws: number(4),
            fixed_seed: number(5).checked_sub(1),
            is_well_seeded: number(6) != 0,
            status: number(7).cast_signed(),
            cpu: Duration::from_micros(number(8).into()),
            memory: u64::from(number(9)) * 1024,
            size_of_records: number(10) as usize,
            ending: ending.split_whitespace().map(String::from).collect(),
        }
    }

    pub fn needs_descriptors(&self) -> bool {
        self.ending.first().is_some_and(|verdict| verdict == "descriptors")
    }

    /// `sources` are the names of the program's files, in the order that the build numbered them.
    pub fn added_to(self, conversation: Conversation, sources: &[String]) -> Conversation {
        let number = |index: usize| self.ending.get(index)?.parse::<usize>().ok();
        let place = || Some(Place { file: sources.get(number(1)?)?.clone(), line: number(2)? });
        let ending = match self.ending.first().map(String::as_str) {
            Some("asked") => Ending::AskedForMore,
            Some(verdict) => Ending::Crashed(crash(verdict), place()),
            None => conversation.ending.clone(),
        };
        Conversation {
            ending,
            draws: self.draws,
            seedings: self.seedings,
            restarts: self.restarts,
            early_draws: self.early_draws,
            fixed_seed: self.fixed_seed,
            is_well_seeded: self.is_well_seeded,
            ..with_notes(conversation)
        }
    }
}

/// The runtimes of Python and C++ tell two things more, as proposals that begin with `!`.
fn with_notes(mut conversation: Conversation) -> Conversation {
    for (voice, bytes) in std::mem::take(&mut conversation.events) {
        let note = |start: &[u8]| {
            bytes.strip_prefix(start).filter(|_| voice == Voice::Proposed).map(String::from_utf8_lossy)
        };
        match (note(b"!range "), note(b"!message ")) {
            (Some(range), _) => conversation.ranges.push(range.into_owned()),
            (_, Some(message)) => conversation.message = message.trim_end_matches('.').to_owned(),
            _ => conversation.push(voice, &bytes),
        }
    }
    conversation
}

fn crash(verdict: &str) -> Crash {
    match verdict {
        "division" => Crash::Division,
        "null" => Crash::NullPointer,
        "stack" => Crash::StackOverflow,
        "abort" => Crash::Aborted,
        "assertion" => Crash::Assertion,
        "spun" => Crash::Spun,
        "waited" => Crash::Waited,
        "flooded" => Crash::Flooded,
        "memory" => Crash::OutOfMemory,
        "large-file" => Crash::LargeFile,
        _ if verdict.starts_with("raised:") => {
            Crash::Raised(verdict.replacen("raised:", "", 1).replace('-', " "))
        }
        _ => verdict
            .strip_prefix("sanitizer:")
            .map_or(Crash::BadAccess, |kind| Crash::Sanitizer(kind.replace('-', " "))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn a_forged_reply_cannot_add_typed_lines(summary in "[-0-9 a-z:]{0,96}", records in prop::collection::vec(prop::sample::select(b"ioer\0\0\0\0\x01\xff".to_vec()), 0..200)) {
            let mut head = [0; SUMMARY_SIZE];
            head[SUMMARY_SIZE - 96..][..summary.len()].copy_from_slice(summary.as_bytes());
            let request = Request::new(Input::Typed(vec!["one".into()]));
            let conversation = Summary::of(&head).added_to(decode(&records, &request), &[]);
            prop_assert!(conversation.said(Voice::Typed).count() <= 1);
        }
    }
}
