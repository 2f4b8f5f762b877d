//! The system's C compiler, with options pinned so that marks do not move with its version.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::cache::Cache;
use crate::lang::c::diagnostics::{self, Diagnostic};
use crate::sandbox::{Job, Rlimits, Sandbox, Scratch, Tool};

/// The default standard became C23 in gcc 15. Calls must stay calls, so nothing is optimised.
const ALWAYS: [&str; 4] = ["-std=gnu17", "-O0", "-Wall", "-fdiagnostics-parseable-fixits"];

/// Each is used where the compiler takes it, since one that it does not know fails the compile.
const IF_KNOWN: [&str; 22] = [
    // Warnings in gcc 12 that later compilers made errors.
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=return-mismatch",
    "-Wno-error=return-type",
    "-Wno-error=declaration-missing-parameter-type",
    // gcc refuses a non-breaking space, and clang only warns.
    "-Werror=unicode-whitespace",
    // A variable that is read before it is set goes wrong the same way every time.
    "-ftrivial-auto-var-init=pattern",
    // Defaults that differ between systems and processors.
    "-fsigned-char",
    "-fcommon",
    "-ffp-contract=off",
    "-fno-stack-protector",
    "-U_FORTIFY_SOURCE",
    // Messages that can be parsed, and not too many.
    "-fdiagnostics-column-unit=byte",
    "-fno-diagnostics-show-caret",
    "-fno-caret-diagnostics",
    "-fdiagnostics-color=never",
    "-fmax-errors=30",
    "-ferror-limit=30",
    "-fno-crash-diagnostics",
];

/// Before version 16, clang takes the first only with the second.
const ZERO: [&str; 2] = [
    "-ftrivial-auto-var-init=zero",
    "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang",
];

/// Fixed addresses keep runs alike, and the sanitizer needs them on some kernels.
const ON_LINUX: [&str; 1] = ["-fno-pie"];

/// Binding at once saves every forked case from doing it. The rest make linking quicker.
const LINK_IF_KNOWN: [&str; 5] =
    ["-Wl,-z,now", "-fno-use-linker-plugin", "-fuse-ld=gold", "-Wl,--build-id=none", "-s"];

const HOW_TO_INSTALL: &str = "Install one with `sudo apt install build-essential` (Debian, Ubuntu, WSL), \
    `sudo dnf install gcc` (Fedora) or `xcode-select --install` (macOS), or name yours in the variable CC";

pub struct Compiler {
    tool: Tool,
    pub traits: Traits,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Traits {
    pub version: String,
    pub flags: Vec<String>,
    /// What turns the pattern in unset variables into zeros.
    pub zero_flags: Vec<String>,
    pub link_flags: Vec<String>,
}

/// Where the compiler works, and for how long it may.
pub struct Bench<'a> {
    pub sandbox: &'a Sandbox,
    pub scratch: &'a Scratch,
    pub readable: Vec<PathBuf>,
    pub seconds: u32,
}

impl Compiler {
    pub fn find(sandbox: &Sandbox, cache: &Cache) -> Result<Compiler> {
        let tool = match std::env::var("CC").ok().filter(|name| !name.is_empty()) {
            Some(name) => Tool::find(&name)
                .with_context(|| format!("CC names `{name}`, which is no program. {HOW_TO_INSTALL}")),
            None => (["gcc", "clang", "cc"].into_iter().find_map(Tool::find))
                .with_context(|| format!("there is no C compiler on this machine. {HOW_TO_INSTALL}")),
        }?;
        let mut compiler = Compiler { tool, traits: Traits::default() };
        compiler.traits = cache.remember(Cache::key(&compiler.tool.stamp()), || {
            cache.forget_old();
            compiler.probe(sandbox)
        })?;
        Ok(compiler)
    }

    /// Runs the compiler. It succeeded if no diagnostic is an error.
    pub fn run(
        &self,
        bench: &Bench,
        args: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Diagnostic>> {
        let finished = bench.sandbox.finish(&self.job(bench, args))?;
        let mut found = diagnostics::parse(&finished.output);
        if finished.status.is_some_and(|status| status.success()) {
            found.retain(|diagnostic| !diagnostic.is_error());
        } else if !found.iter().any(Diagnostic::is_error) || is_machines_fault(&finished.output) {
            found.push(Diagnostic::general(cause_of_failure(&finished.output, finished.status.is_none())?));
        }
        Ok(found)
    }

    fn job<'a>(&'a self, bench: &Bench<'a>, args: impl IntoIterator<Item = impl AsRef<str>>) -> Job<'a> {
        Job {
            tool: &self.tool,
            args: args.into_iter().map(|arg| arg.as_ref().into()).collect(),
            scratch: bench.scratch,
            readable: bench.readable.clone(),
            // Fixes __DATE__ and __TIME__.
            environment: vec![("SOURCE_DATE_EPOCH".into(), "1700000000".into())],
            limits: Rlimits {
                cpu_seconds: Some(bench.seconds.into()),
                memory_mb: Some(1024),
                file_mb: 32,
                processes: 16,
            },
            skips_sleep: false,
        }
    }

    fn probe(&self, sandbox: &Sandbox) -> Result<Traits> {
        let scratch = sandbox.scratch()?;
        let bench = Bench { sandbox, scratch: &scratch, readable: vec![], seconds: 30 };
        let attempt = |args: &[&str]| -> Result<(bool, String)> {
            let finished = sandbox.finish(&self.job(&bench, args))?;
            Ok((finished.status.is_some_and(|status| status.success()), finished.output))
        };
        scratch.write("probe.c", "#include <stdio.h>\nint main(void) { return 0; }\n")?;
        scratch.write("empty.c", "typedef int nothing;\n")?;
        let on_linux = |flags: &'static [&'static str]| flags.iter().filter(|_| cfg!(target_os = "linux"));
        let mut traits = Traits {
            flags: ALWAYS.iter().chain(on_linux(&ON_LINUX)).map(|it| it.to_string()).collect(),
            ..Traits::default()
        };
        traits.link_flags.extend(on_linux(&["-no-pie"]).map(|it| it.to_string()));
        for args in [&["-c", "probe.c"][..], &["probe.o"]] {
            if let (false, output) = attempt(args)? {
                bail!(
                    "{} cannot build an empty program:\n{output}\n{HOW_TO_INSTALL}",
                    self.tool.path.display()
                );
            }
        }
        for flag in IF_KNOWN {
            if attempt(&["-Werror", flag, "-fsyntax-only", "empty.c"])? == (true, String::new()) {
                traits.flags.push(flag.to_owned());
            }
        }
        for flags in [&ZERO[..1], &ZERO] {
            if traits.zero_flags.is_empty() && attempt(&[flags, &["-fsyntax-only", "empty.c"]].concat())?.0 {
                traits.zero_flags = flags.iter().map(|flag| flag.to_string()).collect();
            }
        }
        for flag in LINK_IF_KNOWN {
            if attempt(&[flag, "probe.o"])? == (true, String::new()) {
                traits.link_flags.push(flag.to_owned());
            }
        }
        traits.version = attempt(&["--version"])?.1.lines().next().unwrap_or_default().to_owned();
        Ok(traits)
    }
}

/// These must never turn into a student's "does not compile".
fn is_machines_fault(output: &str) -> bool {
    let from_tools = |line: &&str| !line.contains("#error") && !line.contains("static assert");
    output.lines().filter(from_tools).any(|line| {
        ["No space left on device", "Disk quota exceeded", "Resource temporarily unavailable"]
            .iter()
            .any(|it| line.contains(it))
    })
}

/// Why a compile failed without naming a line, if the source is to blame.
fn cause_of_failure(output: &str, was_stopped: bool) -> Result<String> {
    let says = |words: &[&str]| words.iter().any(|word| output.contains(word));
    let blames_source = |line: &&str| {
        ["multiple definition", "duplicate symbol", "Error: ", "relocation"]
            .iter()
            .any(|it| line.contains(it))
    };
    if is_machines_fault(output) || was_stopped {
        bail!("the compiler could not do its work: {}", output.trim())
    } else if says(&["memory", "Memory", "bad_alloc"]) {
        Ok("compiling it needs more memory than is allowed".to_owned())
    } else if says(&["File size limit", "File too large"]) {
        Ok("the compiled program is larger than is allowed".to_owned())
    } else if output.is_empty() || says(&["Killed", "CPU time limit"]) {
        Ok("compiling it takes longer than is allowed".to_owned())
    } else if let Some(line) = output.lines().find(blames_source) {
        Ok(line.split_once(": ").map_or(line, |(_, rest)| rest).to_owned())
    } else {
        bail!("the compiler failed: {}", output.trim())
    }
}
