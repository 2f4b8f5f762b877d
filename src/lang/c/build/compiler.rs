//! The system's C compiler, with options pinned so that marks do not move with its version.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::cache::Key;
use crate::digest::Digest;
use crate::lang::c::diagnostics::{self, Diagnostic};
use crate::lang::compile::{CompileEnding, compile};
use crate::machine::Machine;
use crate::model::submission::Source;
use crate::sandbox::{Job, Memory, Rights, Rlimits, Sandbox, Scratch, Tool};
use crate::text::base_name;

/// The default standard became C23 in gcc 15. C17 only corrects C11, and gcc 7 knows it by that name alone.
/// Calls must stay calls, so nothing is optimised.
const ALWAYS: [&str; 4] = ["-std=gnu11", "-O0", "-Wall", "-fdiagnostics-parseable-fixits"];

/// Each is used where the compiler takes it, since one that it does not know fails the compile.
const IF_KNOWN: [&str; 24] = [
    "-std=gnu17",
    // Warnings in gcc 12 that later compilers made errors.
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=return-mismatch",
    "-Wno-error=return-type",
    "-Wno-error=declaration-missing-parameter-type",
    "-Wno-error=parentheses",
    // Unlike gcc 12, gcc 16 counts a variable that is only added to as unused.
    "-Wunused-but-set-variable=1",
    // gcc refuses a non-breaking space, and clang only warns.
    "-Werror=unicode-whitespace",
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

/// A variable that is read before it is set goes wrong the same way every time.
const PATTERN: &str = "-ftrivial-auto-var-init=pattern";

/// Before version 16, clang takes the first only with the second.
const ZERO: [&str; 2] = [
    "-ftrivial-auto-var-init=zero",
    "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang",
];

/// The name by which every compiler that has any of it knows C23.
const C23: &str = "-std=gnu2x";

/// Fixed addresses keep runs alike, and the sanitizer needs them on some kernels.
const ON_LINUX: [&str; 1] = ["-fno-pie"];

/// Apple's headers fortify calls such as `strcpy` unless this says not to.
const ON_MACOS: [&str; 1] = ["-D_FORTIFY_SOURCE=0"];

/// There a division by zero gives 0 and goes on, unless the compiler adds a check.
const ON_ARM: [&str; 2] = ["-fsanitize=integer-divide-by-zero", "-fsanitize-undefined-trap-on-error"];

/// The first binds the library's functions at the start, which saves every forked case from doing it. The rest
/// make linking quicker.
const LINK_IF_KNOWN: [&str; 5] =
    ["-Wl,-z,now", "-fno-use-linker-plugin", "-fuse-ld=gold", "-Wl,--build-id=none", "-s"];

const HOW_TO_INSTALL: &str = "Install one with `sudo apt install build-essential` (Debian, Ubuntu, WSL), \
    `sudo dnf install gcc` (Fedora) or `xcode-select --install` (macOS), or name yours in the variable CC";

pub struct Compiler {
    tool: Tool,
    /// What follows its name, as in `CC="gcc -m64"`.
    own_args: Vec<String>,
    pub traits: Traits,
    /// Changes when the compiler, a program that it starts, or the options that it takes do.
    pub stamp: Digest,
}

#[derive(Serialize)]
struct ProbeKey {
    compiler: String,
    own_args: Vec<String>,
    containment: Vec<&'static str>,
}

impl Key for ProbeKey {
    type Value = Traits;
}

#[derive(Default, Serialize, Deserialize)]
pub struct Traits {
    pub version: String,
    pub flags: Vec<String>,
    /// What fills unset variables. Both are empty if it cannot.
    pub pattern_flags: Vec<String>,
    pub zero_flags: Vec<String>,
    pub c23_flag: Option<String>,
    pub link_flags: Vec<String>,
    /// The programs that do its work, with their stamps. A wrapper stays the same when these are replaced.
    parts: Vec<(PathBuf, String)>,
}

/// What one or more runs of the compiler said.
#[derive(Default)]
pub struct Messages {
    pub diagnostics: Vec<Diagnostic>,
    pub commands: Vec<String>,
    /// The source was too much for it, so that no line is at fault.
    pub gave_up: bool,
}

impl Messages {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Where the compiler works, and for how long it may.
pub struct Bench<'a> {
    pub sandbox: &'a Sandbox,
    pub scratch: &'a Scratch,
    /// The student's files, if any are being compiled.
    pub sources: &'a [Source],
    pub readable: Vec<PathBuf>,
    pub seconds: u32,
}

impl Compiler {
    /// `named` is the command that a rubric gives.
    pub fn find(machine: &Machine, named: Option<&str>) -> Result<Compiler> {
        let (tool, own_args) = match (named, std::env::var("CC").ok().filter(|name| !name.trim().is_empty())) {
            (Some(command), _) => command_of(command).with_context(|| {
                format!("the rubric's `build.compiler` names `{command}`, which is not installed or not on the PATH")
            }),
            (None, Some(command)) => command_of(&command)
                .with_context(|| format!("CC names `{command}`, which is no program. {HOW_TO_INSTALL}")),
            (None, None) => (["gcc", "clang", "cc"].into_iter().find_map(command_of))
                .with_context(|| format!("there is no C compiler on this machine. {HOW_TO_INSTALL}")),
        }?;
        let key = ProbeKey {
            compiler: tool.stamp(),
            own_args: own_args.clone(),
            containment: machine.sandbox.layers(),
        };
        let mut compiler = Compiler { tool, own_args, traits: Traits::default(), stamp: Digest::of(&()) };
        let is_current = |traits: &Traits| traits.parts.iter().all(|(path, stamp)| stamp_of(path) == *stamp);
        compiler.traits = match machine.cache.get(&key).filter(is_current) {
            Some(traits) => traits,
            None => {
                machine.cache.forget_old();
                compiler.probe(&machine.sandbox).inspect(|traits| machine.cache.put(&key, traits))?
            }
        };
        compiler.stamp = Digest::of(&(key, &compiler.traits));
        Ok(compiler)
    }

    /// Runs the compiler, and adds what it says to `messages`. It succeeded if none of that is an error.
    pub fn run(
        &self,
        bench: &Bench,
        args: impl IntoIterator<Item = impl AsRef<str>>,
        messages: &mut Messages,
    ) -> Result<()> {
        let compiled = compile(bench.sandbox, &self.job(bench, args), bench.sources)?;
        let mut found = diagnostics::parse(&compiled.output);
        match compiled.ending {
            CompileEnding::Succeeded => found.retain(|diagnostic| !diagnostic.is_error()),
            CompileEnding::Refused if found.iter().any(Diagnostic::is_error) => {}
            CompileEnding::Refused => found.push(
                unplaced_error(&compiled.output)
                    .with_context(|| format!("the compiler failed: {}", compiled.output.trim()))?,
            ),
            CompileEnding::GaveUp(why) => {
                found.push(Diagnostic::general(why));
                messages.gave_up = true;
            }
        }
        messages.diagnostics.extend(found);
        messages.commands.push(compiled.command);
        Ok(())
    }

    fn job<'a>(&'a self, bench: &Bench<'a>, args: impl IntoIterator<Item = impl AsRef<str>>) -> Job<'a> {
        Job {
            tool: &self.tool,
            args: self
                .own_args
                .iter()
                .map(Into::into)
                .chain(args.into_iter().map(|arg| arg.as_ref().into()))
                .collect(),
            scratch: bench.scratch,
            readable: bench.readable.clone(),
            // Fixes __DATE__ and __TIME__.
            environment: vec![("SOURCE_DATE_EPOCH".into(), "1700000000".into())],
            limits: Rlimits {
                cpu_seconds: Some(bench.seconds.into()),
                memory: Memory::Reserved(1024),
                file_mb: 32,
                processes: 16,
            },
            rights: Rights::default(),
        }
    }

    fn probe(&self, sandbox: &Sandbox) -> Result<Traits> {
        let scratch = sandbox.scratch()?;
        let bench = Bench { sandbox, scratch: &scratch, sources: &[], readable: vec![], seconds: 30 };
        let attempt = |args: &[&str]| -> Result<(bool, String)> {
            let compiled = compile(sandbox, &self.job(&bench, args), &[])?;
            Ok((compiled.ending == CompileEnding::Succeeded, compiled.output))
        };
        scratch.write("probe.c", "#include <stdio.h>\nint main(void) { return 0; }\n")?;
        scratch.write("empty.c", "typedef int nothing;\n")?;
        let on_linux = |flags: &'static [&'static str]| flags.iter().filter(|_| cfg!(target_os = "linux"));
        let mut traits = Traits {
            flags: ALWAYS.iter().chain(on_linux(&ON_LINUX)).map(|it| it.to_string()).collect(),
            ..Traits::default()
        };
        traits.link_flags.extend(on_linux(&["-no-pie"]).map(|it| it.to_string()));
        let pinned: Vec<&str> = traits.flags.iter().map(String::as_str).chain(["-c", "probe.c"]).collect();
        let linked: Vec<&str> = traits.link_flags.iter().map(String::as_str).chain(["probe.o"]).collect();
        for args in [&pinned, &linked] {
            if let (false, output) = attempt(args)? {
                bail!(
                    "{} cannot build an empty program:\n{output}\nThe grader needs gcc 7, clang 8 or later. {HOW_TO_INSTALL}",
                    self.tool.path.display()
                );
            }
        }
        // Some compilers say something on every run, so a flag is known if it succeeds and draws no word about itself.
        let takes = |flags: &[&'static str], rest: &[&str]| -> Result<bool> {
            let (has_succeeded, said) = attempt(&[flags, rest].concat())?;
            let name =
                |flag: &'static str| flag.rsplit([',', '=']).find(|part| part.len() > 3).unwrap_or(flag);
            Ok(has_succeeded && !flags.iter().any(|flag| said.contains(name(flag))))
        };
        let compiles = |flags: &[&'static str]| takes(flags, &["-Werror", "-fsyntax-only", "empty.c"]);
        let owned = |flags: &[&str]| flags.iter().map(|flag| flag.to_string()).collect::<Vec<_>>();
        let (mut flags, mut link_flags) = (Vec::new(), Vec::new());
        for flag in IF_KNOWN {
            flags.extend(compiles(&[flag])?.then_some(flag));
        }
        for flag in LINK_IF_KNOWN {
            link_flags.extend(takes(&[flag], &linked)?.then_some(flag));
        }
        traits.flags.extend(owned(&flags));
        traits.link_flags.extend(owned(&link_flags));
        if cfg!(target_os = "macos") {
            traits.flags.extend(owned(&ON_MACOS));
        }
        if cfg!(target_arch = "aarch64") && compiles(&ON_ARM)? {
            traits.flags.extend(owned(&ON_ARM));
        }
        traits.pattern_flags.extend(compiles(&[PATTERN])?.then(|| PATTERN.to_owned()));
        for flags in [&ZERO[..1], &ZERO] {
            if traits.zero_flags.is_empty() && compiles(flags)? {
                traits.zero_flags = owned(flags);
            }
        }
        traits.c23_flag = compiles(&[C23])?.then(|| C23.to_owned());
        // With `-###` it lists the commands that it would run, each on a line that starts with a space.
        let listed = attempt(&["-###", "probe.c"])?.1;
        let programs =
            listed.lines().filter_map(|line| shlex::split(line.strip_prefix(' ')?)?.into_iter().next());
        traits.parts = programs
            .filter_map(|name| Tool::find(&name))
            .map(|tool| (tool.path.clone(), tool.stamp()))
            .collect();
        traits.version = attempt(&["--version"])?.1.lines().next().unwrap_or_default().to_owned();
        Ok(traits)
    }
}

/// The compiler in a command line, and the words that follow it.
pub fn command_of(command: &str) -> Option<(Tool, Vec<String>)> {
    // A path may hold spaces.
    let words = if Path::new(command).is_file() { vec![command.to_owned()] } else { shlex::split(command)? };
    // These wrappers need the home folder, and would save nothing.
    let is_wrapper = |word: &String| matches!(base_name(word), "ccache" | "sccache" | "distcc");
    let mut words = words.into_iter().skip_while(is_wrapper);
    let tool = Tool::find(&words.next()?)?;
    let sdk = tool.apple_sdk.iter().flat_map(|sdk| ["-isysroot".to_owned(), sdk.display().to_string()]);
    let args = sdk.chain(words).collect();
    Some((tool, args))
}

fn stamp_of(path: &Path) -> String {
    Tool::built(path.to_owned()).stamp()
}

/// The line in which the assembler or the linker blames the source, though it names no line of it.
pub fn unplaced_error(output: &str) -> Option<Diagnostic> {
    let blames_source = |line: &&str| {
        ["multiple definition", "duplicate symbol", "Error: ", "relocation"]
            .iter()
            .any(|it| line.contains(it))
    };
    let line = output.lines().find(blames_source)?;
    let message = line.split_once(": ").map_or(line, |(_, rest)| rest);
    let message =
        ["error: ", "Error: "].iter().find_map(|label| message.strip_prefix(label)).unwrap_or(message);
    // gold names the file again, and it is one of ours.
    Some(Diagnostic::general(message.find("multiple definition").map_or(message, |at| &message[at..])))
}
