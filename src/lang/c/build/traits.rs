//! The options that keep marks from moving with the compiler's version, and finding out which of them it takes.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::compiler::{Bench, Compiler, HOW_TO_INSTALL};
use crate::lang::compile::{CompileEnding, compile};
use crate::machine::both;
use crate::sandbox::{Sandbox, Scratch, Tool};

/// The default standard became C23 in gcc 15. C17 only corrects C11, and gcc 7 knows it by that name alone.
/// Calls must stay calls, so nothing is optimised.
const ALWAYS: [&str; 4] = ["-std=gnu11", "-O0", "-Wall", "-fdiagnostics-parseable-fixits"];

/// Each is used where the compiler takes it, since one that it does not know fails the compile.
const IF_KNOWN: [&str; 25] = [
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
    // Saves following every folder of every header's path, a twentieth of a small compile.
    "-fno-canonical-system-headers",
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

/// Unless told this, the linker reads the compiler's own library twice, and then its shared copy twice.
const FEW_LIBRARIES: [&str; 3] = ["-nodefaultlibs", "-lc", "-lgcc"];

const CHECKING: [&str; 3] = ["-Werror", "-fsyntax-only", "empty.c"];

#[derive(Default, Serialize, Deserialize)]
pub struct Traits {
    pub version: String,
    pub flags: Vec<String>,
    /// What fills unset variables. Both are empty if it cannot.
    pub pattern_flags: Vec<String>,
    pub zero_flags: Vec<String>,
    pub c23_flag: Option<String>,
    pub link_flags: Vec<String>,
    /// For a program that uses only the C library. Empty if it cannot link so.
    pub few_libraries: Vec<String>,
    /// The programs that do its work, with their stamps. A wrapper stays the same when these are replaced.
    pub(super) parts: Vec<(PathBuf, String)>,
}

/// A folder in which the compiler is tried.
struct Probe<'a> {
    compiler: &'a Compiler,
    sandbox: &'a Sandbox,
    scratch: Scratch,
}

impl Traits {
    pub fn probe(compiler: &Compiler, sandbox: &Sandbox) -> Result<Traits> {
        let on_linux = |flags: &'static [&'static str]| if cfg!(target_os = "linux") { flags } else { &[] };
        let (pinned, linking) = ([&ALWAYS, on_linux(&ON_LINUX)].concat(), on_linux(&["-no-pie"]));
        let (of_linker, flags) = both(
            || Probe::new(compiler, sandbox)?.link(&pinned, linking),
            || Probe::new(compiler, sandbox)?.known(&IF_KNOWN, &CHECKING),
        );
        let (mut traits, mut flags) = (of_linker?, [pinned, flags?].concat());
        let probe = Probe::new(compiler, sandbox)?;
        if cfg!(target_os = "macos") {
            flags.extend(ON_MACOS);
        }
        if cfg!(target_arch = "aarch64") && probe.takes(&ON_ARM, &CHECKING)? {
            flags.extend(ON_ARM);
        }
        traits.flags = owned(&flags);
        traits.pattern_flags = probe.first_taken(&[&[PATTERN]], &CHECKING)?;
        traits.zero_flags = probe.first_taken(&[&ZERO[..1], &ZERO], &CHECKING)?;
        traits.c23_flag = probe.first_taken(&[&[C23]], &CHECKING)?.pop();
        Ok(traits)
    }
}

impl<'a> Probe<'a> {
    fn new(compiler: &'a Compiler, sandbox: &'a Sandbox) -> Result<Probe<'a>> {
        let scratch = sandbox.scratch()?;
        scratch.write("probe.c", "#include <stdio.h>\nint main(void) { return 0; }\n")?;
        scratch.write("empty.c", "typedef int nothing;\n")?;
        Ok(Probe { compiler, sandbox, scratch })
    }

    /// Builds a whole program, and gives all that is found out that way.
    fn link(&self, pinned: &[&str], linking: &[&'static str]) -> Result<Traits> {
        let linked = [linking, &["probe.o"]].concat();
        for args in [&[pinned, &["-c", "probe.c"]].concat(), &linked] {
            if let (false, output) = self.run(args)? {
                bail!(
                    "{} cannot build an empty program:\n{output}\nThe grader needs gcc 7, clang 8 or later. {HOW_TO_INSTALL}",
                    self.compiler.tool.path.display()
                );
            }
        }
        let link_flags = [linking, &self.known(&LINK_IF_KNOWN, &linked)?].concat();
        let has_few = cfg!(target_os = "linux")
            && self.run(&[&link_flags, &["probe.o"][..], &FEW_LIBRARIES].concat())?.0;
        // With `-###` it lists the commands that it would run, each on a line that starts with a space.
        let listed = self.run(&["-###", "probe.c"])?.1;
        let programs =
            listed.lines().filter_map(|line| shlex::split(line.strip_prefix(' ')?)?.into_iter().next());
        let tools = programs.filter_map(|name| Tool::find(&name));
        Ok(Traits {
            version: self.run(&["--version"])?.1.lines().next().unwrap_or_default().to_owned(),
            link_flags: owned(&link_flags),
            few_libraries: owned(if has_few { &FEW_LIBRARIES } else { &[] }),
            parts: tools.map(|tool| (tool.path.clone(), tool.stamp())).collect(),
            ..Traits::default()
        })
    }

    /// Those of `flags` that it takes. They are tried together, and then alone only if its complaint names them.
    fn known(&self, flags: &[&'static str], rest: &[&str]) -> Result<Vec<&'static str>> {
        let (has_succeeded, said) = self.run(&[flags, rest].concat())?;
        let (mut doubted, mut others): (Vec<_>, Vec<_>) = flags.iter().partition(|flag| names(&said, flag));
        if doubted.is_empty() && has_succeeded {
            return Ok(others);
        } else if doubted.is_empty() {
            doubted = std::mem::take(&mut others);
        }
        let mut known = if others.is_empty() { others } else { self.known(&others, rest)? };
        for flag in doubted {
            known.extend(self.takes(&[flag], rest)?.then_some(flag));
        }
        Ok(flags.iter().copied().filter(|flag| known.contains(flag)).collect())
    }

    fn first_taken(&self, choices: &[&[&str]], rest: &[&str]) -> Result<Vec<String>> {
        for flags in choices {
            if self.takes(flags, rest)? {
                return Ok(owned(flags));
            }
        }
        Ok(Vec::new())
    }

    /// Some compilers say something on every run, so a flag is taken if it succeeds and draws no word about itself.
    fn takes(&self, flags: &[&str], rest: &[&str]) -> Result<bool> {
        let (has_succeeded, said) = self.run(&[flags, rest].concat())?;
        Ok(has_succeeded && !flags.iter().any(|flag| names(&said, flag)))
    }

    /// Whether it succeeded, and what it said.
    fn run(&self, args: &[&str]) -> Result<(bool, String)> {
        let Probe { compiler, sandbox, scratch } = self;
        let bench = Bench { sandbox, scratch, sources: &[], readable: vec![], seconds: 30 };
        let compiled = compile(sandbox, &compiler.job(&bench, args), &[])?;
        Ok((compiled.ending == CompileEnding::Succeeded, compiled.output))
    }
}

fn names(said: &str, flag: &str) -> bool {
    said.contains(flag.rsplit([',', '=']).find(|part| part.len() > 3).unwrap_or(flag))
}

fn owned(flags: &[&str]) -> Vec<String> {
    flags.iter().map(|flag| flag.to_string()).collect()
}
