//! The system's C++ compiler, with options pinned so that marks do not move with its version.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::assignment::Assignment;
use crate::cache::Key;
use crate::lang::c::{command_of, runtime_file};
use crate::lang::compile::{CompileEnding, Compiled, compile};
use crate::machine::Machine;
use crate::model::submission::Source;
use crate::sandbox::{Job, Memory, Rights, Rlimits, Scratch, Tool};

static HEADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lang/cpp/include");

/// `-Wall` finds fault with nearly every loop over a vector, which is of no help to a beginner.
const ALWAYS: [&str; 5] = ["-std=gnu++17", "-O0", "-Wall", "-Wno-sign-compare", "-D_GLIBCXX_NO_ASSERTIONS"];

/// Each is used where the compiler takes it.
const IF_KNOWN: [&str; 14] = [
    // Defaults that differ between systems, processors and versions.
    "-fsigned-char",
    "-ffp-contract=off",
    "-fno-stack-protector",
    "-U_FORTIFY_SOURCE",
    "-fno-unreachable-traps",
    "-fno-strict-return",
    "-Wno-error=narrowing",
    // Messages that can be parsed, and not too many.
    "-fno-diagnostics-show-caret",
    "-fno-caret-diagnostics",
    "-fdiagnostics-color=never",
    "-fmax-errors=10",
    "-ferror-limit=10",
    "-fno-crash-diagnostics",
    // C's runtime is built so.
    if cfg!(target_os = "linux") { "-fno-pie" } else { "-O0" },
];
/// There a division by zero gives 0 and goes on, unless the compiler adds a check.
const ON_ARM: [&str; 2] = ["-fsanitize=integer-divide-by-zero", "-fsanitize-undefined-trap-on-error"];
/// The second binds the library's functions at the start, which saves every forked case from doing it.
const LINK_IF_KNOWN: [&str; 6] =
    ["-no-pie", "-Wl,-z,now", "-fno-use-linker-plugin", "-fuse-ld=gold", "-Wl,--build-id=none", "-s"];
/// A compiler that is installed apart, as by conda, keeps its libraries where a contained program cannot read them.
const OWN_LIBRARIES: [&str; 2] = ["-static-libstdc++", "-static-libgcc"];
const FILLS: [&str; 2] = ["-ftrivial-auto-var-init=pattern", "-ftrivial-auto-var-init=zero"];

/// Headers are compiled ahead once they have been met this often, since that takes as long as a few programs do.
const MEETINGS: usize = 3;
/// Each takes tens of megabytes.
const MOST_PREPARED: usize = 6;

const HOW_TO_INSTALL: &str = "Install one with `sudo apt install g++` (Debian, Ubuntu, WSL), \
    `sudo dnf install gcc-c++` (Fedora) or `xcode-select --install` (macOS), or name yours in the variable CXX";

pub struct Compiler<'a> {
    pub traits: Traits,
    pub stamp: (String, Vec<String>),
    /// Holds `include/`, which comes before the system's headers.
    pub headers: Scratch,
    machine: &'a Machine,
    tool: Tool,
    prepared: Mutex<HashMap<Vec<String>, Preparation>>,
}

/// How often some headers have been met, and the folder in which they are compiled.
type Preparation = (usize, Arc<OnceLock<Option<Scratch>>>);

#[derive(Default, Serialize, Deserialize)]
pub struct Traits {
    pub version: String,
    pub flags: Vec<String>,
    /// What fills unset variables with a pattern, and with zeros.
    pub fills: [Option<String>; 2],
    pub link_flags: Vec<String>,
    /// `runtime/bridge.cpp`, compiled.
    pub bridge: ByteBuf,
}

#[derive(Serialize)]
struct TraitsKey<'k>(&'k (String, Vec<String>), Vec<&'static str>);

impl Key for TraitsKey<'_> {
    type Value = Traits;
}

impl<'a> Compiler<'a> {
    pub fn find(machine: &'a Machine, assignment: Option<&Assignment>) -> Result<Compiler<'a>> {
        // A student whose machine lacks the one that the rubric names can still check with another.
        let is_to_be_used =
            |it: &String| assignment.is_some_and(|it| it.kit.is_none()) || command_of(it).is_some();
        let named = assignment.and_then(|it| it.rubric.build.compiler.clone()).filter(is_to_be_used);
        let (tool, own_args) = match named
            .or_else(|| std::env::var("CXX").ok().filter(|it| !it.trim().is_empty()))
        {
            Some(command) => command_of(&command)
                .with_context(|| format!("the C++ compiler `{command}` is not installed or not on the PATH")),
            None => (["g++", "clang++", "c++"].into_iter().find_map(command_of))
                .with_context(|| format!("there is no C++ compiler on this machine. {HOW_TO_INSTALL}")),
        }?;
        let headers = machine.sandbox.shared()?;
        for file in HEADERS.files() {
            headers.write(&file.path().to_string_lossy(), file.contents())?;
        }
        let (stamp, traits, prepared) = ((tool.stamp(), own_args), Traits::default(), Mutex::default());
        let mut compiler = Compiler { traits, stamp, headers, machine, tool, prepared };
        compiler.traits = machine
            .cache
            .remember(&TraitsKey(&compiler.stamp, machine.sandbox.layers()), || compiler.probe())?;
        Ok(compiler)
    }

    /// `sources` are the student's files, if any are being compiled.
    pub fn run(
        &self,
        scratch: &Scratch,
        args: &[String],
        readable: &[PathBuf],
        seconds: u32,
        sources: &[Source],
    ) -> Result<Compiled> {
        let job = Job {
            tool: &self.tool,
            args: self.stamp.1.iter().chain(args).map(Into::into).collect(),
            scratch,
            readable: readable.iter().cloned().chain([self.headers.path().into()]).collect(),
            // Fixes __DATE__ and __TIME__.
            environment: vec![("SOURCE_DATE_EPOCH".into(), "1700000000".into())],
            limits: Rlimits {
                cpu_seconds: Some(seconds.into()),
                memory: Memory::Reserved(2048),
                file_mb: 256,
                processes: 16,
            },
            rights: Rights::default(),
        };
        compile(&self.machine.sandbox, &job, sources)
    }

    /// A file that includes just these standard headers, and lies beside its compiled form. Reading the headers is
    /// most of the time that a small program takes, and a class or a solution's mistakes use the same ones again.
    pub fn prepared(&self, includes: &[&str], options: &[String], readable: &[PathBuf]) -> Option<PathBuf> {
        let cell = {
            let mut all = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
            let has_room = all.values().filter(|it| it.0 >= MEETINGS).count() < MOST_PREPARED;
            let key = includes.iter().map(|it| it.to_string()).chain(options.iter().cloned()).collect();
            let (meetings, cell) = all.entry(key).or_default();
            *meetings += usize::from(has_room);
            (*meetings >= MEETINGS && !includes.is_empty()).then(|| cell.clone())?
        };
        let prepare = || {
            let (scratch, folder) =
                (self.machine.sandbox.scratch().ok()?, self.machine.sandbox.shared().ok()?);
            let text: String = includes.iter().map(|name| format!("#include <{name}>\n")).collect();
            let path = folder.write("ahead.h", text).ok()?.display().to_string();
            let args =
                [options, &["-x", "c++-header", &path, "-o", "ahead.h.gch"].map(String::from)].concat();
            let compiled =
                self.run(&scratch, &args, &[readable, &[folder.path().into()]].concat(), 60, &[]).ok()?;
            (compiled.ending == CompileEnding::Succeeded && compiled.output.is_empty()).then_some(())?;
            folder.write("ahead.h.gch", scratch.read("ahead.h.gch")?).ok().map(|_| folder)
        };
        cell.get_or_init(prepare).as_ref().map(|folder| folder.path().join("ahead.h"))
    }

    fn probe(&self) -> Result<Traits> {
        let scratch = self.machine.sandbox.scratch()?;
        let attempt = |args: &[&[&str]]| -> Result<(bool, String)> {
            let args: Vec<String> = args.concat().into_iter().map(String::from).collect();
            let compiled = self.run(&scratch, &args, &[], 60, &[])?;
            Ok((compiled.ending == CompileEnding::Succeeded, compiled.output))
        };
        scratch.write("empty.cpp", "int main() {}\n")?;
        scratch.write("bridge.cpp", include_str!("runtime/bridge.cpp"))?;
        scratch.write("runtime.h", runtime_file("runtime.h"))?;
        for header in ["grader.h", "grader_calls.h"] {
            scratch.write(header, runtime_file(&format!("include/{header}")))?;
        }
        let (mut flags, mut link_flags) = (ALWAYS.to_vec(), Vec::new());
        let compiles =
            |flags: &[&str]| anyhow::Ok(attempt(&[flags, &["-Werror", "-fsyntax-only", "empty.cpp"]])?.0);
        for flag in IF_KNOWN {
            flags.extend(compiles(&[flag])?.then_some(flag));
        }
        if cfg!(target_arch = "aarch64") && compiles(&ON_ARM)? {
            flags.extend(ON_ARM);
        }
        for args in [&["-c", "empty.cpp"][..], &["-O1", "-c", "bridge.cpp"]] {
            if let (false, output) = attempt(&[&flags, args])? {
                bail!("{} cannot build C++17:\n{output}\n{HOW_TO_INSTALL}", self.tool.path.display());
            }
        }
        let is_systems = ["/usr/bin", "/bin"].iter().any(|folder| self.tool.path.starts_with(folder));
        for flag in LINK_IF_KNOWN.into_iter().chain(OWN_LIBRARIES.into_iter().filter(|_| !is_systems)) {
            let (has_linked, said) = attempt(&[&link_flags, &[flag, "empty.o"]])?;
            link_flags.extend((has_linked && !said.contains(flag)).then_some(flag));
        }
        let [pattern, zero] = FILLS.map(|flag| anyhow::Ok(compiles(&[flag])?.then(|| flag.to_owned())));
        Ok(Traits {
            version: attempt(&[&["--version"]])?.1.lines().next().unwrap_or_default().to_owned(),
            flags: flags.into_iter().map(String::from).collect(),
            fills: [pattern?, zero?],
            link_flags: link_flags.into_iter().map(String::from).collect(),
            bridge: scratch.read("bridge.o").context("the C++ compiler wrote nothing")?.into(),
        })
    }
}
