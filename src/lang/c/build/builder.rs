//! Builds one C program: as it is if that works, and else with a stray file left out or with repairs.

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::attempt::{Attempt, Goal};
use super::compiler::Compiler;
use super::habits::Forgiven;
use super::settings::Settings;
use super::support::{Names, Support};
use crate::digest::Digest;
use crate::lang::built::Built;
use crate::lang::c::diagnostics::Diagnostic;
use crate::lang::c::inspect::{Outline, Prototype};
use crate::lang::c::repair::{self, Depth, Repaired};
use crate::lang::c::syntax::tokens::tokens;
use crate::lang::symbols::Symbols;
use crate::machine::{Machine, once};
use crate::model::flag::Flag;
use crate::model::note::Note;
use crate::model::submission::Source;
use crate::run::Runnable;

pub struct Builder<'a> {
    pub prototypes: Vec<Prototype>,
    pub(super) machine: &'a Machine,
    pub(super) settings: Settings,
    /// Looked for only when needed, since a class in another language needs none.
    compiler: OnceLock<Result<Compiler>>,
    /// Without and with the sanitizer.
    support: [OnceLock<Result<Support>>; 2],
}

impl<'a> Builder<'a> {
    pub fn new(machine: &'a Machine, settings: Settings, prototypes: Vec<Prototype>) -> Builder<'a> {
        Builder { prototypes, machine, settings, compiler: OnceLock::new(), support: Default::default() }
    }

    pub fn strict(&self) -> Builder<'a> {
        Builder::new(self.machine, self.settings.strict(), self.prototypes.clone())
    }

    pub fn with_zeros(&self) -> Builder<'a> {
        Builder::new(self.machine, self.settings.with_zeros(), self.prototypes.clone())
    }

    pub fn with_provided(&self, provided: Vec<Source>) -> Builder<'a> {
        let mut settings = self.settings.clone();
        settings.provided = provided;
        Builder::new(self.machine, settings, self.prototypes.clone())
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn compiler(&self) -> Result<&Compiler> {
        once(&self.compiler, || match Compiler::find(self.machine, self.settings.compiler.as_deref()) {
            Err(_) if self.settings.takes_any_compiler => Compiler::find(self.machine, None),
            found => found,
        })
    }

    pub fn setup(&self) -> Result<Digest> {
        Ok(Digest::of(&(&self.settings, self.compiler()?.stamp)))
    }

    pub fn support_names(&self) -> Result<&Names> {
        Ok(&self.support(false)?.names)
    }

    pub fn build(&self, sources: &[Source], goal: Goal) -> Result<Built> {
        let first = self.attempt(sources, goal)?;
        if first.runnable.is_some() || first.messages.gave_up {
            return Ok(first.into_built(vec![]));
        }
        if let Some(built) = self.without_spare_files(sources, goal)? {
            return Ok(built);
        }
        if let Some(built) = self.repaired(&first, goal)? {
            return Ok(built);
        }
        Ok(self.as_c23(sources, goal)?.unwrap_or(first).into_built(vec![]))
    }

    /// With no repair. Gives `None` if it does not compile.
    pub fn as_it_is(&self, sources: &[Source], goal: Goal) -> Result<Option<Arc<Runnable>>> {
        Ok(self.attempt(sources, goal)?.runnable)
    }

    /// For generated sources: with no warnings, and with every error.
    pub fn quietly(&self, sources: &[Source]) -> Result<Result<Arc<Runnable>, Vec<Diagnostic>>> {
        let limits = self.compiler()?.traits.flags.iter().filter_map(|flag| flag.strip_suffix("=30"));
        let options = limits.map(|flag| format!("{flag}=0")).chain(["-w".to_owned()]).collect();
        let attempt =
            self.attempt_from(sources, Forgiven { options, ..Forgiven::nothing(sources) }, Goal::Linked)?;
        Ok(attempt.runnable.ok_or(attempt.messages.diagnostics))
    }

    /// gcc 15 reads C23 unless told otherwise, and there is more to it than `habits` knows.
    fn as_c23(&self, sources: &[Source], goal: Goal) -> Result<Option<Attempt>> {
        let Some(option) = &self.compiler()?.traits.c23_flag else { return Ok(None) };
        let notes = vec![Note::new(
            "The grader built the program as C23, which only some compilers do by themselves.",
        )];
        let forgiven = Forgiven { options: vec![option.clone()], notes, ..Forgiven::nothing(sources) };
        Ok(Some(self.attempt_with(sources, forgiven, goal)?).filter(|it| it.runnable.is_some()))
    }

    /// An old draft beside a finished program is no part of it, and nor is the program that tries out a set of functions.
    fn without_spare_files(&self, sources: &[Source], goal: Goal) -> Result<Option<Built>> {
        let is_spare = |source: &Source| match self.settings.needs_main {
            true => Some(source) != sources.first(),
            false => {
                let (source, symbols) = (std::slice::from_ref(source), Symbols::default());
                let outline = Outline::of(source, &symbols);
                self.prototypes.iter().all(|it| outline.definition(it, &self.prototypes).is_none())
            }
        };
        let (others, kept): (Vec<Source>, Vec<Source>) =
            sources.iter().cloned().partition(|source| source.is_c_file() && is_spare(source));
        let Some(other) = others.first().filter(|_| kept.iter().any(Source::is_c_file)) else {
            return Ok(None);
        };
        let alone = self.attempt(&kept, goal)?;
        Ok(alone.runnable.is_some().then(|| alone.into_built(vec![Flag::FileLeftOut(other.name.clone())])))
    }

    fn repaired(&self, first: &Attempt, goal: Goal) -> Result<Option<Built>> {
        let (sources, mut last_that_built) = (&first.sources, None);
        let most = self.settings.repairs.into();
        let repaired = repair::repair(sources, &first.messages.diagnostics, most, &mut |sources, depth| {
            let attempt = self.attempt(sources, if depth == Depth::Syntax { Goal::Syntax } else { goal })?;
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
            None => self.attempt(&sources, goal)?,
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

    pub fn support(&self, sanitize: bool) -> Result<&Support> {
        let build = || Support::new(self.machine, self.compiler()?, &self.settings.support, sanitize);
        once(&self.support[usize::from(sanitize)], build)
    }
}
