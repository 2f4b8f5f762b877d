//! Starts a linked program anew for one case, on real descriptors. `lang/c/runtime/direct.c` is the other end.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Result;
use regex::bytes::Regex;
use rustix::process::Signal;

use super::conversation::{Conversation, Ending, Voice};
use super::linked::Installed;
use super::patience::Patience;
use super::protocol::{self, SUMMARY_SIZE, Summary};
use super::request::Request;
use super::terminal::{Listener, Talk};
use crate::model::crash::Crash;
use crate::sandbox::{Child, Rights, Scratch};

/// The file holds the runtime's log and then the request. The runtime removes it before the program can see it.
const EXCHANGE: &str = ".exchange";
const ROOM_FOR_LOG: usize = 256;
/// More than any driver needs. A program that ignores the signal must not be sent it for ever.
const MOST_ESCAPES: u32 = 256;

struct Runtime {
    exchange: File,
    lines_typed: u32,
    escapes_left: u32,
}

/// Gives `None` if the program neither finished nor got its CPU time.
pub fn run(
    program: &Installed,
    request: &Request,
    scratch: &Scratch,
    cpu: Duration,
) -> Result<Option<Conversation>> {
    let fields = protocol::encode(request, &program.linked, &program.limits, cpu);
    let path = scratch.write(EXCHANGE, [&[0; ROOM_FOR_LOG], fields.as_slice()].concat())?;
    let exchange = File::options().read(true).write(true).open(&path)?;
    let escapes_left = if request.call.is_some() { MOST_ESCAPES } else { 0 };
    let mut runtime = Runtime { exchange, lines_typed: 0, escapes_left };

    let (talk, streams) = Talk::new(request, &program.limits, &program.home)?;
    let talk = if program.linked.is_sanitized { talk.with_any_memory() } else { talk };
    let mut job = program.job(scratch, fields.len());
    job.readable.push(program.home.path().into());
    job.environment.push(("GRADER_EXCHANGE".into(), EXCHANGE.into()));
    job.rights = Rights { signals_itself: true, terminal: Some(talk.path.clone()), skips_sleep: false };
    // There is no server to count.
    job.limits.processes -= 1;
    let child = program.sandbox.spawn(&job, streams)?;
    let Some(mut conversation) = talk.hold(child, Patience::behind_own_timer(cpu), &mut runtime)? else {
        return Ok(None);
    };

    let mut head = [0; SUMMARY_SIZE];
    // A program that has cut the file short has only lost its own line number.
    let _ = runtime.exchange.read_exact_at(&mut head, 0);
    if path.metadata().is_ok_and(|it| it.len() == (ROOM_FOR_LOG + fields.len()) as u64) {
        // The runtime never started, because the program's variables left no room.
        let was_killed = conversation.crash() == Some(&Crash::Killed);
        conversation.ending =
            Ending::Crashed(if was_killed { Crash::Killed } else { Crash::OutOfMemory }, None);
    }
    Ok(Some(Summary::of(&head).added_to(with_reports(conversation), &program.linked.files)))
}

impl Listener for Runtime {
    fn line_is_typed(&mut self) {
        self.lines_typed += 1;
        let _ = self.exchange.write_all_at(&self.lines_typed.to_ne_bytes(), 0);
    }

    /// A driver may have asked for the function to be abandoned.
    fn input_has_ended(&mut self, child: &Child) -> bool {
        let Some(left) = self.escapes_left.checked_sub(1) else { return false };
        self.escapes_left = left;
        child.signal(Signal::URG);
        true
    }
}

/// Takes a driver's lines out of what was printed, among which they came.
fn with_reports(mut conversation: Conversation) -> Conversation {
    static REPORT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s-u)\x1B_grader ([rp])(.*?)\x1B\\").expect("a fixed pattern"));
    for (voice, bytes) in std::mem::take(&mut conversation.events) {
        let mut from = 0;
        for report in REPORT.captures_iter(&bytes).filter(|_| voice == Voice::Printed) {
            let whole = report.get_match();
            if whole.start() > from {
                conversation.push(voice, &bytes[from..whole.start()]);
            }
            conversation.push(if &report[1] == b"r" { Voice::Reported } else { Voice::Proposed }, &report[2]);
            from = whole.end();
        }
        if from == 0 || from < bytes.len() {
            conversation.push(voice, &bytes[from..]);
        }
    }
    conversation
}
