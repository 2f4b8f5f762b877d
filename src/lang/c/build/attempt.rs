//! One try at building a program, with no repair: compile, wire and link.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_bytes::ByteBuf;

use super::assembly::Assembly;
use super::builder::Builder;
use super::compiler::{Bench, Messages};
use super::habits::Forgiven;
use super::wiring::{Unit, Wired, wire};
use super::{warnings, windows};
use crate::assignment::Unset;
use crate::lang::built::Built;
use crate::lang::c::diagnostics::Diagnostic;
use crate::lang::c::syntax::includes_file;
use crate::lang::symbols::Symbols;
use crate::model::flag::Flag;
use crate::model::submission::Source;
use crate::run::{Invocation, Linked, Runnable};
use crate::sandbox::Scratch;
use crate::text::base_name;

const SANITIZE: &str = "-fsanitize=address";
/// The program goes on after a memory error. A variable's scope is not watched, since compilers differ on that.
const RECOVER: [&str; 2] = ["-fsanitize-recover=address", "-fno-sanitize-address-use-after-scope"];
/// Forgiving one habit can bring the next to light.
const MOST_ROUNDS: usize = 8;

/// What is to come of an attempt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Only the compiler's messages.
    Syntax,
    Linked,
    /// Where the heap is watched it notes each memory error, and elsewhere it stops at the first.
    Sanitized,
    /// With no filling of unset variables. Unless it draws or reads the clock, also with nothing of ours at all.
    Plain,
}

#[derive(Default)]
pub struct Attempt {
    pub sources: Vec<Source>,
    pub messages: Messages,
    pub runnable: Option<Arc<Runnable>>,
    forgiven: Forgiven,
    symbols: Symbols,
    is_by_clang: bool,
}

impl Builder<'_> {
    pub(super) fn attempt(&self, sources: &[Source], goal: Goal) -> Result<Attempt> {
        self.attempt_from(sources, Forgiven::nothing(sources), goal)
    }

    pub(super) fn attempt_from(&self, sources: &[Source], forgiven: Forgiven, goal: Goal) -> Result<Attempt> {
        let mut attempt = self.attempt_with(sources, forgiven, goal)?;
        for _ in 0..MOST_ROUNDS {
            let Some(more) = attempt.forgiven.with(&attempt.messages.diagnostics) else { break };
            attempt = self.attempt_with(sources, more, goal)?;
        }
        Ok(attempt)
    }

    /// The names of our own files begin with a dot, which those of a submission never do.
    pub(super) fn attempt_with(&self, sources: &[Source], forgiven: Forgiven, goal: Goal) -> Result<Attempt> {
        let is_sanitized = goal == Goal::Sanitized || self.settings.asks_for_sanitizer();
        let (compiler, support, settings) = (self.compiler()?, self.support(is_sanitized)?, &self.settings);
        let scratch = self.machine.sandbox.scratch()?;
        let is_provided =
            |source: &Source| settings.provided.iter().any(|it| it.name == base_name(&source.name));
        let all: Vec<Source> = forgiven
            .sources
            .iter()
            .filter(|it| !is_provided(it))
            .chain(&settings.provided)
            .cloned()
            .collect();
        all.iter().try_for_each(|source| scratch.write(&source.name, &source.text).map(drop))?;
        let mut options = self.options(&all, &scratch, &support.headers, goal)?;
        options.extend(forgiven.options.iter().cloned());
        let mut bench = Bench {
            sandbox: &self.machine.sandbox,
            scratch: &scratch,
            sources,
            readable: vec![support.headers.path().to_owned()],
            seconds: settings.compile_seconds,
        };

        let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
        let is_by_clang = compiler.traits.version.contains("clang");
        let mut attempt = Attempt { sources: sources.to_vec(), forgiven, is_by_clang, ..Attempt::default() };
        let mut units = Vec::new();
        // Only lines are wanted, and in DWARF 4: clang 14 cannot assemble its own DWARF 5 for a path with `./`.
        let output: &[&str] = match goal {
            Goal::Syntax => &["-fsyntax-only"],
            _ => &["-gdwarf-4", "-g1", "-S", "-o", ".unit.s"],
        };
        for source in all.iter().filter(|source| source.is_c_file() && !is_included(source, &all)) {
            let path = format!("./{}", source.name);
            let args =
                options.iter().map(String::as_str).chain(output.iter().copied()).chain([path.as_str()]);
            compiler.run(&bench, args, &mut attempt.messages)?;
            let assembly =
                Assembly(String::from_utf8_lossy(&scratch.read(".unit.s").unwrap_or_default()).into_owned());
            if !is_provided(source) && !attempt.messages.has_errors() {
                assembly.add_symbols(&names, &mut attempt.symbols);
            }
            units.push(Unit { assembly, is_provided: is_provided(source) });
        }
        if goal == Goal::Syntax || attempt.messages.has_errors() {
            return Ok(attempt);
        }

        let Wired {
            units: wired,
            needs_descriptors,
            has_company,
            needs_fixed_world,
            needs_mathematics,
            own_functions,
        } = wire(sources, &attempt.symbols, &units, support, &self.prototypes, settings);
        bench.readable.clone_from(&support.objects);
        let libraries =
            [(has_company, "-pthread"), (needs_mathematics || settings.link_flags().next().is_some(), "-lm")];
        let libraries: Vec<String> = libraries.iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect();
        let objects = support.objects.iter().map(|object| object.display().to_string());
        let mut more: Vec<String> =
            objects.chain(is_sanitized.then(|| SANITIZE.to_owned())).chain(libraries.clone()).collect();
        if libraries.is_empty() && !is_sanitized {
            more.extend_from_slice(&compiler.traits.few_libraries);
        }
        let Some(program) = self.link(&bench, wired.iter(), &more, &mut attempt.messages)? else {
            return Ok(attempt);
        };
        let linked = Arc::new(Linked {
            program,
            host: None,
            files: names.into_iter().map(String::from).collect(),
            unset: settings.unset,
            is_sanitized,
            watches_heap: settings.watches_heap(),
            needs_descriptors: needs_descriptors || goal == Goal::Plain,
            has_company,
            flushes_keyboard: sources.iter().any(windows::flushes_keyboard),
            own_functions,
        });
        let plain = match goal == Goal::Plain && !is_sanitized && !needs_fixed_world {
            true => {
                self.link(&bench, units.iter().map(|it| &it.assembly), &libraries, &mut Messages::default())?
            }
            false => None,
        };
        attempt.runnable = Some(Arc::new(match plain {
            Some(program) => Runnable::Plain(Invocation::of_program(program), linked),
            None => Runnable::Linked(linked),
        }));
        Ok(attempt)
    }

    fn options(
        &self,
        sources: &[Source],
        scratch: &Scratch,
        headers: &Scratch,
        goal: Goal,
    ) -> Result<Vec<String>> {
        let (traits, settings) = (&self.compiler()?.traits, &self.settings);
        let mut options = traits.flags.clone();
        options.extend_from_slice(match settings.unset {
            _ if goal == Goal::Plain => &[],
            Unset::Pattern => &traits.pattern_flags,
            Unset::Zero => &traits.zero_flags,
        });
        options.extend(windows::options(sources, scratch, headers)?);
        let folders = sources.iter().filter_map(|source| source.name.rsplit_once('/'));
        options.extend(folders.map(|(folder, _)| format!("-I./{folder}")).collect::<BTreeSet<_>>());
        options.extend(settings.compile_flags());
        // A function that the compiler has inlined cannot be replaced by its stand-in, and nothing would show that.
        options.extend((!self.prototypes.is_empty()).then(|| "-O0".to_owned()));
        options.extend((goal == Goal::Sanitized).then(|| SANITIZE.to_owned()));
        if settings.watches_heap() && (goal == Goal::Sanitized || settings.asks_for_sanitizer()) {
            options.extend(RECOVER.map(String::from));
            // The sanitizer does not guard a global that several files may each define.
            let is_alone = sources.iter().filter(|source| source.is_c_file()).count() == 1;
            options.extend(is_alone.then(|| "-fno-common".to_owned()));
        }
        Ok(options)
    }

    /// Gives the program, unless the linker's errors in `messages` say why not.
    fn link<'u>(
        &self,
        bench: &Bench,
        units: impl Iterator<Item = &'u Assembly>,
        more: &[String],
        messages: &mut Messages,
    ) -> Result<Option<ByteBuf>> {
        let compiler = self.compiler()?;
        let mut args = compiler.traits.link_flags.clone();
        for (index, unit) in units.enumerate() {
            bench.scratch.write(&format!(".unit-{index}.s"), &unit.0)?;
            args.push(format!(".unit-{index}.s"));
        }
        // On macOS constructors run in the order of their files, and the runtime's must be the first.
        let at = if cfg!(target_os = "macos") { 0 } else { args.len() };
        args.splice(at..at, more.iter().filter(|it| *it != "-lm").cloned());
        args.extend(self.settings.link_flags());
        args.extend(more.iter().filter(|it| *it == "-lm").cloned());
        args.extend(["-o", ".program"].map(String::from));
        let of_compiler = messages.diagnostics.len();
        compiler.run(bench, args, messages)?;
        // The linker sees our assembly, so its lines and its names are not those of the student.
        let errors = messages.diagnostics.split_off(of_compiler).into_iter().filter(Diagnostic::is_error);
        messages
            .diagnostics
            .extend(errors.map(|it| Diagnostic::general(it.message.replace("grader_own_", ""))));
        if messages.has_errors() {
            return Ok(None);
        }
        Ok(Some(bench.scratch.read(".program").context("the linker wrote nothing")?.into()))
    }
}

impl Attempt {
    pub fn into_built(self, mut flags: Vec<Flag>) -> Built {
        let Messages { diagnostics, commands, .. } = self.messages;
        let inline_assembly = self.symbols.inline_assembly.clone().filter(|_| self.runnable.is_some());
        flags.extend(inline_assembly.map(Flag::InlineAssembly));
        let mut warnings = warnings::of(&diagnostics, &self.sources, self.is_by_clang);
        warnings.extend(self.forgiven.warnings.into_iter().map(|(kind, note)| (Some(kind.to_owned()), note)));
        Built {
            sources: self.sources,
            forgiven: if self.runnable.is_some() { self.forgiven.notes } else { vec![] },
            runnable: self.runnable,
            errors: diagnostics.iter().filter(|it| it.is_error()).map(Diagnostic::note).collect(),
            warnings,
            flags,
            symbols: self.symbols,
            commands,
            ..Built::default()
        }
    }
}

/// A `.c` file that another one includes is not compiled a second time.
fn is_included(source: &Source, all: &[Source]) -> bool {
    all.iter().any(|other| other.name != source.name && includes_file(&other.text, &source.name))
}
