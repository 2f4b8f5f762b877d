//! Runs a compiler of any language, and tells the source's faults from the machine's.

use std::os::unix::process::ExitStatusExt;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::Regex;

use crate::model::submission::Source;
use crate::sandbox::{Finished, Job, Memory, Sandbox, is_kill_signal};

pub struct Compiled {
    pub command: String,
    pub output: String,
    pub ending: CompileEnding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompileEnding {
    Succeeded,
    /// It found errors, and the output says which.
    Refused,
    /// The source is too much for it. No line is at fault, so there is nothing to repair.
    GaveUp(&'static str),
}

const CRASHED: CompileEnding =
    CompileEnding::GaveUp("the compiler crashes on it; is something nested very deeply?");

/// A shell reports a program that a signal ended as this plus the signal, and one that it cannot start as one or two less.
const SHELL_SIGNALS_FROM: i32 = 128;

/// An `Err` is the machine's fault. `sources` are the files that a student wrote.
pub fn compile(sandbox: &Sandbox, job: &Job, sources: &[Source]) -> Result<Compiled> {
    let attempt = || {
        let finished = sandbox.finish(job)?;
        anyhow::Ok((ending(&finished, job, sources)?, finished.output))
    };
    let (ending, output) = match attempt()? {
        // A crash is laid on the source only if it comes again.
        (ending, _) if ending == CRASHED => attempt()?,
        other => other,
    };
    Ok(Compiled { command: job.command_line(), output, ending })
}

fn ending(finished: &Finished, job: &Job, sources: &[Source]) -> Result<CompileEnding> {
    static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
        [
            r"(?m)(Killed|Terminated|Interrupt|Hangup)( signal terminated| \(program)|terminated with signal (1|2|9|15)\b|execute command: (Killed|Terminated|Interrupt|Hangup)|\(signal: (1|2|9|15),|^Killed$",
            r"No space left on device|Disk quota exceeded|Resource temporarily unavailable|Input/output error|Too many open files in system|cannot execute '",
            r"out of memory|memory exhausted|Cannot allocate memory|bad_alloc|memory allocation of",
            r"File size limit exceeded|File too large",
            r"internal compiler error|Segmentation fault|command failed due to signal|SIGSEGV|overflowed its stack",
        ]
        .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
    });
    let [killed, machine_trouble, no_memory, too_large, crashed] = &*PATTERNS;
    // Compilers quote the source, and a student's own words must not pass for the machine's.
    let says = |pattern: &Regex| {
        let is_quoted =
            |words: &str| sources.iter().any(|it| it.text.contains(words) || it.name.contains(words));
        pattern.find_iter(&finished.output).any(|found| !is_quoted(found.as_str()))
    };
    let Some(status) = finished.status else { bail!("the compiler stopped working, and was ended") };
    if status.success() {
        return Ok(CompileEnding::Succeeded);
    }
    let signal = status.signal().or(status.code().map(|code| code - SHELL_SIGNALS_FROM).filter(|it| *it > 0));
    let was_killed = signal.is_some_and(is_kill_signal) || says(killed);
    let is_out_of_time = finished.may_be_out_of_time(&job.limits);
    let could_not_start = matches!(status.code().map(|code| SHELL_SIGNALS_FROM - code), Some(1 | 2));
    // Where no limit of ours is in the way, it is the machine's memory that has run out.
    let lacks_memory = says(no_memory) && job.limits.memory == Memory::Unlimited;
    Ok(match () {
        () if is_out_of_time && (was_killed || signal.is_some()) => {
            CompileEnding::GaveUp("compiling it takes longer than is allowed")
        }
        () if was_killed || could_not_start || lacks_memory || says(machine_trouble) => {
            let said: Vec<&str> = finished.output.lines().rev().take(3).collect();
            let said: Vec<&str> = said.into_iter().rev().collect();
            bail!("the compiler could not do its work ({status}): {}", said.join("\n"))
        }
        () if says(no_memory) => CompileEnding::GaveUp("compiling it needs more memory than is allowed"),
        () if says(too_large) || signal == Some(libc::SIGXFSZ) => {
            CompileEnding::GaveUp("the compiled program is larger than is allowed")
        }
        () if says(crashed) || status.signal().is_some() => CRASHED,
        () => CompileEnding::Refused,
    })
}
