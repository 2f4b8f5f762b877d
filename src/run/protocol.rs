//! The records that pass between the grader and a C program's runtime. `lang/c/runtime/runtime.h` is the other end.
//!
//! A reply comes from the student's process, so nothing in it is trusted: at worst it is a crash.

use std::time::Duration;

use super::conversation::{Conversation, Ending, Voice};
use super::request::Request;
use crate::assignment::{Input, Limits};
use crate::model::crash::Crash;
use crate::model::note::Place;

/// A reply starts with the size of its records and a line of text.
pub const REPLY_HEAD: usize = 4 + 160;

pub fn encode(request: &Request, limits: &Limits, cpu: Duration) -> Vec<u8> {
    let mut bytes = vec![0; 4];
    let mut put = |letter: u8, field: &[u8]| {
        bytes.push(letter);
        bytes.extend((field.len() as u32 + 1).to_ne_bytes());
        bytes.extend(field);
        bytes.push(0);
    };
    put(b's', request.seed.to_string().as_bytes());
    put(b't', cpu.as_millis().max(1).to_string().as_bytes());
    put(b'm', (u64::from(limits.output_kb) * 1024).to_string().as_bytes());
    put(b'p', limits.processes.to_string().as_bytes());
    put(b'z', if request.end_of_input { b"1" } else { b"0" });
    put(b'v', request.values.as_bytes());
    request.call.iter().for_each(|name| put(b'c', name.as_bytes()));
    request.stand_ins.iter().for_each(|name| put(b'w', name.as_bytes()));
    request.fixed.iter().for_each(|number| put(b'd', number.to_string().as_bytes()));
    request.args.iter().for_each(|arg| put(b'a', arg.as_bytes()));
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

pub fn records_size(head: &[u8; REPLY_HEAD]) -> usize {
    u32::from_ne_bytes([head[0], head[1], head[2], head[3]]) as usize
}

/// `sources` are the names of the program's files, in the order that the build numbered them.
pub fn decode(
    head: &[u8; REPLY_HEAD],
    mut records: &[u8],
    request: &Request,
    sources: &[String],
) -> Conversation {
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

    let summary = String::from_utf8_lossy(head[4..].split(|byte| *byte == 0).next().unwrap_or_default());
    let words: Vec<&str> = summary.split_whitespace().collect();
    let number = |index: usize| words.get(index).and_then(|word| word.parse::<u32>().ok());
    let place = || Some(Place { file: sources.get(number(6)? as usize)?.clone(), line: number(7)? as usize });
    conversation.cpu = Duration::from_micros(number(1).unwrap_or(0).into());
    (conversation.draws, conversation.seedings) = (number(2).unwrap_or(0), number(3).unwrap_or(0));
    conversation.restarts = number(4).unwrap_or(0);
    conversation.ending = match (words.get(5), words.first().and_then(|status| status.parse::<i32>().ok())) {
        (Some(&"asked"), _) => Ending::AskedForMore,
        (Some(verdict), _) => Ending::Crashed(crash(verdict), place()),
        (None, Some(status @ 0..)) => Ending::Exited(status),
        (None, signal) => Ending::of_signal(signal.unwrap_or(0).saturating_neg()),
    };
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
        fn a_forged_reply_cannot_add_typed_lines(summary in "[-0-9 a-z:]{0,150}", records in prop::collection::vec(prop::sample::select(b"ioer\0\0\0\0\x01\xff".to_vec()), 0..200)) {
            let mut head = [0; REPLY_HEAD];
            head[4..4 + summary.len()].copy_from_slice(summary.as_bytes());
            let request = Request::new(Input::Typed(vec!["one".into()]));
            let conversation = decode(&head, &records, &request, &[]);
            prop_assert!(conversation.said(Voice::Typed).count() <= 1);
        }
    }
}
