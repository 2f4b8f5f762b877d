//! Runs a submission's own Makefile, contained, to see whether it builds a program.
//!
//! It gets the sources as they were graded, so that an error which was repaired is not charged again, and nothing
//! that was compiled before. What it builds is never run.

use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use regex::Regex;
use serde::Serialize;

use crate::assignment::{Assignment, By};
use crate::cache::{Cache, Key};
use crate::intake::without_copy_number;
use crate::lang::Built;
use crate::machine::Machine;
use crate::model::marks::Loss;
use crate::model::mistake::Mistake;
use crate::model::note::Note;
use crate::model::submission::{Makefile, Source, Submission};
use crate::sandbox::{Finished, Job, Memory, Rights, Rlimits, Scratch, Tool, is_kill_signal};
use crate::score::Made;
use crate::text::base_name;

/// Whether these are there, and which they are, can decide what becomes of a Makefile.
const TOOLS: [&str; 6] = ["make", "cc", "gcc", "clang", "g++", "clang++"];
/// The first few messages are the ones to act on.
const LINES_KEPT: usize = 6;
const LONGEST_LINE: usize = 200;

/// All that running a Makefile depends on, apart from the sources and the assignment.
#[derive(Serialize)]
pub struct Setup<'s> {
    makefile: &'s Makefile,
    tools: Vec<Option<String>>,
}

#[derive(Serialize)]
struct MakeKey<'k> {
    setup: Setup<'k>,
    sources: &'k [Source],
    provided: &'k [Source],
    seconds: u32,
    containment: Vec<&'static str>,
}

impl Key for MakeKey<'_> {
    type Value = Vec<(Mistake, Vec<Note>)>;
}

/// `None` unless the rubric asks for a Makefile and there is one.
pub fn setup<'s>(
    machine: &Machine,
    assignment: &Assignment,
    submission: &'s Submission,
) -> Option<Setup<'s>> {
    let makefile = submission.makefile.as_ref().filter(|_| assignment.rubric.has(By::Makefile))?;
    Some(Setup {
        makefile,
        tools: TOOLS.iter().map(|name| machine.tool(name).ok().map(|it| it.stamp())).collect(),
    })
}

pub fn try_out(
    machine: &Machine,
    assignment: &Assignment,
    submission: &Submission,
    built: &Built,
    cache: &Cache,
) -> Result<Made> {
    let Some(setup) = setup(machine, assignment, submission) else {
        let note = Note::new("Hand in, or check, the whole folder with its Makefile.");
        return Ok(Ok(vec![Loss::new(Mistake::NoMakefile, vec![note])]));
    };
    let Ok(make) = machine.tool("make") else {
        return Ok(Err(vec![Note::new("`make` is not installed here.")]));
    };
    let (rubric, makefile) = (&assignment.rubric, setup.makefile);
    let provided: Vec<Source> =
        rubric.build.provided.iter().filter_map(|file| assignment.source(file)).collect();
    let sources = placed(makefile, submission, built, &provided);
    let (seconds, containment) = (rubric.limits.compile_seconds, machine.sandbox.layers());
    let key = MakeKey { setup, sources: &sources, provided: &provided, seconds, containment };

    let mut faults = cache.get(&key);
    if faults.is_none() {
        let scratch = machine.sandbox.scratch()?;
        lay_out(&scratch, makefile, &sources)?;
        let job = job(&make, &scratch, makefile, seconds);
        let finished = machine.sandbox.finish(&job)?;
        ensure!(!scratch.is_disk_full(), "the disk is full, so a Makefile could not be tried");
        ensure!(
            !was_killed(&finished, &job.limits),
            "something on this machine ended `make` before it was done"
        );
        if is_not_its_fault(&finished, &key, built) {
            return Ok(Err(said(&finished, &scratch)));
        }
        cache.put(&key, faults.insert(Vec::from_iter(fault(&finished, &scratch))));
    }
    Ok(Ok(faults.into_iter().flatten().map(|(mistake, notes)| Loss::new(mistake, notes)).collect()))
}

/// The sources where the Makefile expects them. Those that are provided take the place of the student's own.
fn placed(makefile: &Makefile, submission: &Submission, built: &Built, provided: &[Source]) -> Vec<Source> {
    let is_named = |name: &str| makefile.files.iter().any(|file| file.text.contains(stem(name)));
    let own = submission.mend.as_ref().map_or(&submission.sources, |mend| &mend.sources);
    let place = |source: &Source| {
        let graded = provided.iter().find(|it| it.name == base_name(&source.name));
        let graded = graded.or(built.sources.iter().find(|it| it.name == source.name)).unwrap_or(source);
        // A course site numbers a file that is handed in again, and the Makefile cannot know that.
        let is_meant = |plain: &String| {
            is_named(plain) && !is_named(&source.name) && own.iter().all(|it| it.name != *plain)
        };
        let name = without_copy_number(&source.name).filter(is_meant).unwrap_or_else(|| source.name.clone());
        Source { name: format!("{}{name}", makefile.sources_in), text: graded.text.clone() }
    };
    let missing = provided.iter().filter(|it| own.iter().all(|source| base_name(&source.name) != it.name));
    own.iter().chain(missing).map(place).collect()
}

fn lay_out(scratch: &Scratch, makefile: &Makefile, sources: &[Source]) -> Result<()> {
    let files = || makefile.files.iter().chain(sources);
    let mut paths: Vec<&str> = files().map(|file| file.name.as_str()).collect();
    // An archive can hold a file and a folder of one name, and a disk cannot.
    let is_folder =
        |name: &str, paths: &[&str]| paths.iter().any(|path| path.starts_with(&format!("{name}/")));
    for file in files().filter(|file| !is_folder(&file.name, &paths)) {
        scratch.write(&file.name, &file.text)?;
    }
    // The others only have to be there. They are older than any source, so that none passes for a finished target.
    let is_library = |name: &str| [".a", ".so", ".dylib"].iter().any(|end| name.ends_with(end));
    for name in makefile.others.iter().filter(|name| !is_library(name)) {
        let is_in_a_file = name.match_indices('/').any(|(end, _)| paths.contains(&&name[..end]));
        if !is_in_a_file && !paths.contains(&name.as_str()) && !is_folder(name, &paths) {
            File::open(scratch.write(name, "")?)?
                .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30))?;
            paths.push(name);
        }
    }
    Ok(())
}

fn job<'a>(make: &'a Tool, scratch: &'a Scratch, makefile: &Makefile, seconds: u32) -> Job<'a> {
    let main = makefile.files.first().map_or("", |file| file.name.as_str());
    let folder = format!("./{}", &main[..main.len() - base_name(main).len()]);
    Job {
        tool: make,
        args: ["--silent", "--no-print-directory", "-C", &folder, "-f", "Makefile"].map(Into::into).into(),
        scratch,
        readable: vec![],
        // So that a provided header is found in angle brackets too.
        environment: vec![("CPATH".into(), scratch.path().join(&makefile.sources_in).display().to_string())],
        limits: Rlimits {
            cpu_seconds: Some(seconds.into()),
            memory: Memory::Reserved(1024),
            file_mb: 32,
            processes: 32,
        },
        rights: Rights { skips_sleep: true, ..Rights::default() },
    }
}

/// The limit on time ends a process in the same way, but only after it has worked for long.
fn was_killed(finished: &Finished, limits: &Rlimits) -> bool {
    static KILLED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^make.*\] (Killed|Terminated)|: (Killed|Terminated) signal terminated")
            .expect("a fixed pattern")
    });
    let has_signal = finished.status.and_then(|status| status.signal()).is_some_and(is_kill_signal);
    (has_signal || KILLED.is_match(&finished.output)) && !finished.may_be_out_of_time(limits)
}

/// Whether it failed for want of something that the student's own machine has, or that containment refuses.
fn is_not_its_fault(finished: &Finished, key: &MakeKey, built: &Built) -> bool {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"(?m)(^|[ /])(cc|c99|gcc|clang|[cg]\+\+|clang\+\+|cmake|pkg-config|valgrind|clang-format)(-[0-9.]+)?: (No such file|[Cc]ommand not found|not found)",
            r"(?m): (Function not implemented|Permission denied|Operation not permitted|Resource temporarily unavailable|Input/output error)$|Cannot fork",
            r"(?m):[0-9]+:[0-9]+: error: ",
        ]
        .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
    });
    let [no_tool, refused, compile_error] = PATTERNS.each_ref().map(|it| it.is_match(&finished.output));
    let Some(status) = finished.status else { return true };
    let lacks_library =
        key.provided.iter().any(|file| finished.output.contains(&format!("-l{}", stem(&file.name))));
    !status.success() && (no_tool || refused || lacks_library || compile_error && !built.forgiven.is_empty())
}

fn fault(finished: &Finished, scratch: &Scratch) -> Option<(Mistake, Vec<Note>)> {
    if finished.status.is_some_and(|status| status.success()) {
        let is_built =
            |name: &String| !name.ends_with(".so") && scratch.read(name).is_some_and(|it| is_executable(&it));
        let note = Note::new("`make` ends with no error, but its first rule leaves no compiled program.");
        return (!scratch.files().keys().any(is_built)).then(|| (Mistake::MakeBuildsNothing, vec![note]));
    }
    let stopped = finished.output.trim().is_empty().then(|| Note::new("It took longer than is allowed."));
    Some((Mistake::MakeFails, said(finished, scratch).into_iter().chain(stopped).collect()))
}

/// The first errors, and the last line, in which `make` names the rule.
fn said(finished: &Finished, scratch: &Scratch) -> Vec<Note> {
    // The folder and the compiler's temporary files have other names on every run.
    static TEMPORARY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\./(cc\w{6}|\w+-[0-9a-f]{6})\.o").expect("a fixed pattern"));
    let output = finished.output.replace(&scratch.path().display().to_string(), ".");
    let output = TEMPORARY.replace_all(&output, "an object file");
    // What is indented quotes the source, and warnings are told elsewhere.
    let is_aside = |line: &str| {
        line.starts_with(' ')
            || [": warning: ", ": note: ", ": In function "].iter().any(|it| line.contains(it))
    };
    let mut lines: Vec<&str> = output.lines().filter(|line| !line.is_empty() && !is_aside(line)).collect();
    if lines.len() > LINES_KEPT {
        lines.drain(LINES_KEPT - 1..lines.len() - 1);
    }
    let note = |line: &str| Note::new(line.chars().take(LONGEST_LINE).collect::<String>());
    lines.into_iter().map(note).collect()
}

/// Whether these bytes are a linked program, and no mere object file: on Linux, or on a Mac.
fn is_executable(bytes: &[u8]) -> bool {
    match bytes {
        [0x7f, b'E', b'L', b'F', ..] => matches!(bytes.get(16), Some(2 | 3)),
        [0xcf, 0xfa, 0xed, 0xfe, ..] => bytes.get(12) == Some(&2),
        _ => bytes.starts_with(&[0xca, 0xfe, 0xba, 0xbe]),
    }
}

fn stem(path: &str) -> &str {
    base_name(path).rsplit_once('.').map_or(base_name(path), |(stem, _)| stem)
}
