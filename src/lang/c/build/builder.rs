//! Builds one C program: as it is if that works, and else with a stray file left out or with repairs.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use serde::Serialize;

use super::assembly::Assembly;
use super::compiler::{Bench, Compiler, Messages};
use super::support::{Names, Recipe, Support};
use super::wiring::wire;
use super::{warnings, windows};
use crate::assignment::{Assignment, Limits, Unset};
use crate::digest::Digest;
use crate::lang::built::Built;
use crate::lang::c::diagnostics::Diagnostic;
use crate::lang::c::inspect::Prototype;
use crate::lang::c::repair::{self, Depth, Repaired};
use crate::lang::c::syntax::includes_file;
use crate::lang::c::syntax::tokens::tokens;
use crate::lang::symbols::Symbols;
use crate::machine::{Machine, once};
use crate::model::flag::Flag;
use crate::model::submission::Source;
use crate::run::{Linked, Runnable};
use crate::sandbox::Scratch;

const SANITIZE: &str = "-fsanitize=address";
/// These stop the program on the spot, so they need no library.
const TRAPS: [&str; 2] =
    ["-fsanitize=signed-integer-overflow,bounds,shift", "-fsanitize-undefined-trap-on-error"];

/// All of the assignment that a build depends on. Weights and cases are no part of it.
#[derive(Clone, Serialize)]
pub struct Settings {
    support: Recipe,
    provided: Vec<Source>,
    flags: Vec<String>,
    unset: Unset,
    needs_main: bool,
    prototypes: Vec<String>,
    compile_seconds: u32,
    repairs: u8,
}

pub struct Builder<'a> {
    pub prototypes: Vec<Prototype>,
    machine: &'a Machine,
    settings: Settings,
    /// Looked for only when needed, since a class in another language needs none.
    compiler: OnceLock<Result<Compiler>>,
    /// Without and with the sanitizer.
    support: [OnceLock<Result<Support>>; 2],
}

/// One try at building, with no repair.
#[derive(Default)]
struct Attempt {
    sources: Vec<Source>,
    messages: Messages,
    symbols: Symbols,
    runnable: Option<Arc<Runnable>>,
}

impl Settings {
    pub fn forgiving() -> Settings {
        Settings { unset: Unset::Zero, ..Settings::default() }
    }

    pub fn of(assignment: &Assignment) -> Settings {
        let rubric = &assignment.rubric;
        Settings {
            support: Recipe::of(assignment),
            provided: rubric.build.provided.iter().filter_map(|file| assignment.source(file)).collect(),
            flags: rubric.build.flags.clone(),
            unset: rubric.build.unset,
            needs_main: assignment.cases.iter().any(|case| !case.is_call()),
            prototypes: rubric.functions.prototypes.clone(),
            compile_seconds: rubric.limits.compile_seconds,
            repairs: rubric.limits.repairs,
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        let Limits { compile_seconds, repairs, .. } = Limits::default();
        let (support, provided, flags, unset, prototypes) = Default::default();
        Settings { support, provided, flags, unset, needs_main: true, prototypes, compile_seconds, repairs }
    }
}

impl<'a> Builder<'a> {
    pub fn new(machine: &'a Machine, settings: Settings, prototypes: Vec<Prototype>) -> Builder<'a> {
        Builder { prototypes, machine, settings, compiler: OnceLock::new(), support: Default::default() }
    }

    /// One whose programs crash on an overflow, and go wrong on a variable that is not set.
    pub fn strict(&self) -> Builder<'a> {
        let mut settings = Settings { unset: Unset::Pattern, ..self.settings.clone() };
        settings.flags.extend(TRAPS.map(String::from));
        Builder::new(self.machine, settings, self.prototypes.clone())
    }

    pub fn compiler(&self) -> Result<&Compiler> {
        once(&self.compiler, || Compiler::find(self.machine))
    }

    pub fn setup(&self) -> Result<Digest> {
        Ok(Digest::of(&(&self.settings, self.compiler()?.stamp)))
    }

    pub fn support_names(&self) -> Result<&Names> {
        Ok(&self.support(false)?.names)
    }

    pub fn build(&self, sources: &[Source]) -> Result<Built> {
        let first = self.attempt(sources, Depth::Link, false)?;
        if first.runnable.is_some() || first.messages.gave_up {
            return Ok(first.into_built(vec![]));
        }
        if let Some(built) = self.main_file_alone(sources)? {
            return Ok(built);
        }
        Ok(self.repaired(&first)?.unwrap_or_else(|| first.into_built(vec![])))
    }

    /// With no repair. Gives `None` if it does not compile.
    pub fn as_it_is(&self, sources: &[Source], sanitize: bool) -> Result<Option<Arc<Runnable>>> {
        Ok(self.attempt(sources, Depth::Link, sanitize)?.runnable)
    }

    /// An old draft beside a finished program is no part of it.
    fn main_file_alone(&self, sources: &[Source]) -> Result<Option<Built>> {
        let is_other = |source: &Source| source.is_c_file() && Some(source) != sources.first();
        let (others, kept): (Vec<Source>, Vec<Source>) = sources.iter().cloned().partition(is_other);
        let Some(other) = others.first().filter(|_| self.settings.needs_main && kept[0].is_c_file()) else {
            return Ok(None);
        };
        let alone = self.attempt(&kept, Depth::Link, false)?;
        Ok(alone.runnable.is_some().then(|| alone.into_built(vec![Flag::FileLeftOut(other.name.clone())])))
    }

    fn repaired(&self, first: &Attempt) -> Result<Option<Built>> {
        let (sources, mut last_that_built) = (&first.sources, None);
        let most = self.settings.repairs.into();
        let repaired = repair::repair(sources, &first.messages.diagnostics, most, &mut |sources, depth| {
            let attempt = self.attempt(sources, depth, false)?;
            let diagnostics = attempt.messages.diagnostics.clone();
            last_that_built = attempt.runnable.is_some().then_some(attempt).or(last_that_built.take());
            Ok(diagnostics)
        })?;
        // The name of a required function is never a misspelling, however much it looks like one.
        let has = |sources: &[Source], name: &str| {
            sources.iter().any(|it| tokens(&it.text).iter().any(|token| token.text == name))
        };
        let keeps_names = |repaired: &Repaired| {
            self.prototypes.iter().all(|it| has(&repaired.sources, &it.name) || !has(sources, &it.name))
        };
        let Some(Repaired { sources, repairs, doubt }) = repaired.filter(keeps_names) else {
            return Ok(None);
        };
        let attempt = match last_that_built.filter(|attempt| attempt.sources == sources) {
            Some(attempt) => attempt,
            None => self.attempt(&sources, Depth::Link, false)?,
        };
        let flags =
            [Flag::Repaired(repairs.len())].into_iter().chain(doubt.map(Flag::DoubtfulRepair)).collect();
        let built = attempt.into_built(flags);
        Ok(Some(Built {
            repairs,
            commands: [first.messages.commands.clone(), built.commands].concat(),
            ..built
        }))
    }

    /// The names of our own files begin with a dot, which those of a submission never do.
    fn attempt(&self, sources: &[Source], depth: Depth, sanitize: bool) -> Result<Attempt> {
        let (compiler, support, settings) = (self.compiler()?, self.support(sanitize)?, &self.settings);
        let scratch = self.machine.sandbox.scratch()?;
        let is_provided = |source: &Source| settings.provided.iter().any(|it| it.name == source.name);
        let all: Vec<Source> =
            sources.iter().filter(|it| !is_provided(it)).chain(&settings.provided).cloned().collect();
        all.iter().try_for_each(|source| scratch.write(&source.name, &source.text).map(drop))?;
        let options = self.options(&all, &scratch, sanitize)?;
        let mut bench = Bench {
            sandbox: &self.machine.sandbox,
            scratch: &scratch,
            sources,
            readable: vec![support.headers.path().to_owned()],
            seconds: settings.compile_seconds,
        };

        let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
        let (mut attempt, mut units) =
            (Attempt { sources: sources.to_vec(), ..Attempt::default() }, Vec::new());
        // Only lines are wanted, and in DWARF 4: clang 14 cannot assemble its own DWARF 5 for a path with `./`.
        let goal: &[&str] = match depth {
            Depth::Link => &["-gdwarf-4", "-g1", "-S", "-o", ".unit.s"],
            Depth::Syntax => &["-fsyntax-only"],
        };
        for source in all.iter().filter(|source| source.is_c_file() && !is_included(source, &all)) {
            let path = format!("./{}", source.name);
            let args = options.iter().map(String::as_str).chain(goal.iter().copied()).chain([path.as_str()]);
            compiler.run(&bench, args, &mut attempt.messages)?;
            let unit =
                Assembly(String::from_utf8_lossy(&scratch.read(".unit.s").unwrap_or_default()).into_owned());
            if !is_provided(source) && !attempt.messages.has_errors() {
                unit.add_symbols(&names, &mut attempt.symbols);
            }
            units.push(unit);
        }
        if depth == Depth::Syntax || attempt.messages.has_errors() {
            return Ok(attempt);
        }

        let wired = wire(sources, &attempt.symbols, &units, support, &self.prototypes, settings.needs_main);
        bench.readable.clone_from(&support.objects);
        self.link(&bench, &wired, sanitize, &mut attempt.messages)?;
        if !attempt.messages.has_errors() {
            let program = scratch.read(".program").context("the linker wrote nothing")?.into();
            let files = names.into_iter().map(String::from).collect();
            let linked = Linked { program, files, unset: settings.unset, is_sanitized: sanitize };
            attempt.runnable = Some(Arc::new(Runnable::Linked(linked)));
        }
        Ok(attempt)
    }

    fn options(&self, sources: &[Source], scratch: &Scratch, sanitize: bool) -> Result<Vec<String>> {
        let (traits, settings) = (&self.compiler()?.traits, &self.settings);
        let mut options = traits.flags.clone();
        options.extend(traits.zero_flags.iter().filter(|_| settings.unset == Unset::Zero).cloned());
        options.extend(windows::options(sources, scratch, &self.support(sanitize)?.headers)?);
        let folders = sources.iter().filter_map(|source| source.name.rsplit_once('/'));
        options.extend(folders.map(|(folder, _)| format!("-I./{folder}")).collect::<BTreeSet<_>>());
        options.extend(settings.flags.iter().filter(|flag| !is_for_linker(flag)).cloned());
        // A function that the compiler has inlined cannot be replaced by its stand-in, and nothing would show that.
        options.extend((!self.prototypes.is_empty()).then(|| "-O0".to_owned()));
        options.extend(sanitize.then(|| SANITIZE.to_owned()));
        Ok(options)
    }

    fn link(&self, bench: &Bench, units: &[Assembly], sanitize: bool, messages: &mut Messages) -> Result<()> {
        let compiler = self.compiler()?;
        let mut args = compiler.traits.link_flags.clone();
        for (index, unit) in units.iter().enumerate() {
            bench.scratch.write(&format!(".unit-{index}.s"), &unit.0)?;
            args.push(format!(".unit-{index}.s"));
        }
        args.extend(self.support(sanitize)?.objects.iter().map(|object| object.display().to_string()));
        args.extend(self.settings.flags.iter().filter(|flag| is_for_linker(flag)).cloned());
        args.extend(
            ["-o", ".program", "-lm"].into_iter().chain(sanitize.then_some(SANITIZE)).map(String::from),
        );
        let of_compiler = messages.diagnostics.len();
        compiler.run(bench, args, messages)?;
        // The linker sees our assembly, so its lines and its names are not those of the student.
        let errors = messages.diagnostics.split_off(of_compiler).into_iter().filter(Diagnostic::is_error);
        messages
            .diagnostics
            .extend(errors.map(|it| Diagnostic::general(it.message.replace("grader_own_", ""))));
        Ok(())
    }

    fn support(&self, sanitize: bool) -> Result<&Support> {
        let build = || Support::new(self.machine, self.compiler()?, &self.settings.support, sanitize);
        once(&self.support[usize::from(sanitize)], build)
    }
}

impl Attempt {
    fn into_built(self, mut flags: Vec<Flag>) -> Built {
        let Messages { diagnostics, commands, .. } = self.messages;
        flags.extend(
            self.symbols
                .inline_assembly
                .clone()
                .filter(|_| self.runnable.is_some())
                .map(Flag::InlineAssembly),
        );
        Built {
            sources: self.sources,
            runnable: self.runnable,
            errors: diagnostics.iter().filter(|it| it.is_error()).map(Diagnostic::note).collect(),
            warnings: warnings::of(&diagnostics),
            flags,
            symbols: self.symbols,
            commands,
            ..Built::default()
        }
    }
}

fn is_for_linker(flag: &str) -> bool {
    ["-l", "-L", "-Wl,"].iter().any(|start| flag.starts_with(start))
}

/// A `.c` file that another one includes is not compiled a second time.
fn is_included(source: &Source, all: &[Source]) -> bool {
    all.iter().any(|other| other.name != source.name && includes_file(&other.text, &source.name))
}
