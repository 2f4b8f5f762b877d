//! C, which has every ability: it is built with the runtime linked in, repaired, inspected and called.

mod advice;
mod build;
mod calls;
mod choose;
pub(super) mod diagnostics;
mod edits;
mod inspect;
pub(super) mod probes;
mod refusals;
mod repair;
pub mod syntax;

use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail, ensure};

use super::built::{Built, Chosen, Inspection, Mutant, Obstacle};
use super::drafts::Drafts;
use super::edits::{Catalogue, Switched};
use super::language::{Ability, Language, Strictness};
use super::symbols::Symbols;
use super::trace::Probed;
use crate::assignment::{Assignment, By, Document, Input, Limits};
use crate::digest::Digest;
use crate::machine::Machine;
use crate::model::note::{Note, Place};
use crate::model::submission::{Source, Submission};
use crate::run::{Conversation, Ending, Program, Request, Runnable};
use crate::sandbox::is_turned_off;
pub(super) use build::{Assembly, Names, command_of, needs, runtime_file, unplaced_error};
use build::{Builder, Goal, Settings, Support};
pub use choose::{c_files, why_not_c};
pub(super) use inspect::mutants_with;
use inspect::{Fit, Outline, Prototype};
use syntax::tokens::tokens;

const EMPTY_PROGRAM: &str = "int main(void)\n{\n    return 0;\n}\n";

/// A solution that only frees what it is given has memory to get right too.
const ALLOCATING: [&str; 7] = ["malloc", "calloc", "realloc", "reallocarray", "strdup", "strndup", "free"];

pub struct C<'a> {
    machine: &'a Machine,
    /// `None` for a program that belongs to no assignment yet.
    assignment: Option<&'a Assignment>,
    builder: Builder<'a>,
    /// Whether a right program runs, without and with the sanitizer.
    runs_here: [OnceLock<bool>; 2],
}

impl<'a> C<'a> {
    pub fn new(machine: &'a Machine, assignment: &'a Assignment) -> Result<C<'a>> {
        let parse = |(text, name): (&String, &String)| {
            let refuse = |hint: &str| assignment.rubric_error(&[text], "this is not a prototype", hint);
            let prototype = Prototype::parse(text).map_err(|cause| refuse(&cause))?;
            if prototype.name == *name {
                Ok(prototype)
            } else {
                Err(refuse("write it without comments or macros"))
            }
        };
        let written = assignment.rubric.functions.prototypes.iter().zip(&assignment.functions);
        let prototypes = written.map(parse).collect::<Result<Vec<_>>>()?;
        let settings = Settings::of(assignment, calls::driver(assignment, &prototypes)?);
        let builder = Builder::new(machine, settings, prototypes);
        Ok(C { machine, assignment: Some(assignment), builder, runs_here: Default::default() })
    }

    /// With the default settings.
    pub fn alone(machine: &'a Machine) -> C<'a> {
        let builder = Builder::new(machine, Settings::default(), vec![]);
        C { machine, assignment: None, builder, runs_here: Default::default() }
    }

    /// With the settings that `grader new` writes.
    pub fn for_new_assignment(machine: &'a Machine, provided: &[Source]) -> C<'a> {
        C { builder: Builder::new(machine, Settings::forgiving(provided), vec![]), ..C::alone(machine) }
    }

    /// Whether the compiler can put a pattern in unset variables.
    pub fn fills_unset_variables(&self) -> Result<bool> {
        Ok(!self.builder.compiler()?.traits.pattern_flags.is_empty())
    }

    /// Where memory is marked, the one build has the sanitizer in it, which takes less time than a second would.
    fn usual_goal(&self) -> Goal {
        let is_marked = self.assignment.is_some_and(|it| it.rubric.has(By::Memory));
        if is_marked && self.can_sanitize() { Goal::Sanitized } else { Goal::Linked }
    }

    /// The required functions that cannot be called as the assignment declares them.
    fn obstacles(&self, assignment: &Assignment, built: &Built) -> Vec<(String, Obstacle)> {
        let (prototypes, headers) = (&self.builder.prototypes, &self.builder.settings().declarations);
        let (sources, none) = ([headers, &built.sources[..]].concat(), Symbols::default());
        let (outline, declared) = (Outline::of(&sources, &built.symbols), Outline::of(headers, &none));
        let mut other_globals = declared.externs();
        other_globals.retain(|name| outline.has_other_global(name, &declared));
        let needs_other_global = |wanted: &Prototype| {
            let own = assignment.cases.iter().filter(|case| case.setup.tests.contains(&wanted.name));
            own.flat_map(|case| tokens(case.written_call().unwrap_or_default()))
                .any(|it| other_globals.contains(&it.text))
        };
        let obstacle = |wanted: &Prototype| match outline.definition(wanted, prototypes) {
            None => Some(Obstacle::Missing),
            Some(definition) if definition.is_empty => Some(Obstacle::Empty),
            Some(definition) => {
                let is_adapted = self.builder.settings().has_written_calls
                    && outline.adapted(wanted, &definition).is_some();
                let is_changed = definition.fit == Fit::Changed && !is_adapted
                    || outline.has_other_members(wanted, &declared);
                (is_changed || needs_other_global(wanted)).then_some(Obstacle::Changed)
            }
        };
        prototypes.iter().filter_map(|it| Some((it.name.clone(), obstacle(it)?))).collect()
    }

    /// C++ is linked with it too.
    pub(super) fn runtime(&self) -> Result<&Support> {
        self.builder.support(false)
    }

    /// Tries a program that is known to be right. On some kernels the sanitizer crashes those too.
    fn runs_here(&self, sanitize: bool) -> bool {
        let run = || {
            let sources = [Source { name: "right.c".into(), text: EMPTY_PROGRAM.into() }];
            let builder = Builder::new(self.machine, self.builder.settings().compiler_alone(), vec![]);
            let runnable =
                builder.as_it_is(&sources, if sanitize { Goal::Sanitized } else { Goal::Linked }).ok()??;
            Program::new(self.machine, Limits::default(), runnable)
                .run(&Request::new(Input::Typed(vec![])))
                .ok()
        };
        *self.runs_here[usize::from(sanitize)]
            .get_or_init(|| run().is_some_and(|run| run.ending == Ending::Exited(0)))
    }
}

/// Only C's own code can ask this. The rest of the grader asks a `Language` what it can do.
impl Source {
    fn is_c(&self) -> bool {
        is_c_name(&self.name)
    }

    fn is_c_file(&self) -> bool {
        self.name.ends_with(".c")
    }
}

pub(super) fn is_c_name(file: &str) -> bool {
    file.ends_with(".c") || file.ends_with(".h")
}

impl Language for C<'_> {
    fn name(&self) -> String {
        "C".to_owned()
    }

    fn can(&self, _: Ability) -> bool {
        true
    }

    fn choose(&self, submission: &Submission) -> Option<Chosen> {
        choose::choose(submission, self.assignment)
    }

    fn setup(&self) -> Result<Digest> {
        Ok(Digest::of(&(self.builder.setup()?, self.usual_goal() == Goal::Sanitized)))
    }

    fn build(&self, chosen: &Chosen) -> Result<Built> {
        self.builder.build(&chosen.sources, self.usual_goal())
    }

    fn version(&self) -> Result<Option<String>> {
        Ok(Some(self.builder.compiler()?.traits.version.clone()))
    }

    fn check_assignment(&self) -> Result<()> {
        let Some(assignment) = self.assignment else { return Ok(()) };
        let functions = &assignment.rubric.functions;
        if functions.driver.is_empty() && functions.prototypes.is_empty() {
            return Ok(());
        }
        let names = self.builder.support_names()?;
        let entries: Vec<&str> = names.entries.iter().map(|(name, _)| name.as_str()).collect();
        let calls = assignment
            .cases
            .iter()
            .filter(|case| case.written_call().is_none())
            .filter_map(|case| case.call());
        if let Some(name) =
            calls.chain(functions.constants.iter().map(String::as_str)).find(|it| !entries.contains(it))
        {
            let hint = Document::nearest(name, entries);
            bail!("the driver of `{}` has no function `{name}`; {hint}", assignment.name());
        }
        match functions.given.iter().find(|name| !names.stand_ins.contains(*name)) {
            Some(name) => bail!("the assignment has no stand-in for the function `{name}`"),
            None => Ok(()),
        }
    }

    fn check_machine(&self) -> Result<()> {
        ensure!(self.runs_here(false), "not even a right C program runs on this machine");
        Ok(())
    }

    fn inspect(&self, built: &Built) -> Inspection {
        let Some(assignment) = self.assignment else { return Inspection::default() };
        let (rubric, prototypes) = (&assignment.rubric, &self.builder.prototypes);
        if prototypes.is_empty()
            && rubric.functions.driver.is_empty()
            && !rubric.has(By::Rules)
            && !rubric.has(By::Style)
        {
            return Inspection::default();
        }
        let outline = Outline::of(&built.sources, &built.symbols);
        let with_rules = rubric.criteria.iter().filter(|criterion| criterion.by == By::Rules);
        Inspection {
            obstacles: if prototypes.is_empty() { vec![] } else { self.obstacles(assignment, built) },
            constants: if rubric.functions.constants.is_empty() { vec![] } else { outline.constants() },
            breaches: with_rules.map(|it| (it.id.clone(), it.rules.check(&outline, prototypes))).collect(),
            layout: if rubric.has(By::Style) { inspect::layout(&outline) } else { Default::default() },
            lacks_comments: inspect::lacks_comments(&outline),
        }
    }

    fn advice(&self, runs: &[&Conversation], failed: &[&Conversation]) -> Vec<Note> {
        [advice::on_seeding(runs), advice::on_unset_variables(failed)]
            .into_iter()
            .flatten()
            .map(Note::new)
            .collect()
    }

    fn unset_sum(&self, built: &Built) -> Option<(String, Place)> {
        built.sources.iter().filter(|it| it.is_c_file()).find_map(advice::unset_sum)
    }

    fn refusals(&self, built: &Built) -> Vec<Note> {
        let allowed = refusals::Allowed {
            processes: self.assignment.is_some_and(|it| it.rubric.limits.processes > 1),
            signals_to_children: self.machine.sandbox.lets_children_be_signalled(),
        };
        refusals::of(built, allowed)
    }

    fn can_sanitize(&self) -> bool {
        !is_turned_off("sanitizer") && self.runs_here(true)
    }

    fn build_sanitized(&self, built: &Built) -> Result<Option<Arc<Runnable>>> {
        self.builder.as_it_is(&built.sources, Goal::Sanitized)
    }

    fn build_as_it_is(&self, sources: &[Source], strictness: Strictness) -> Result<Option<Arc<Runnable>>> {
        match strictness {
            Strictness::Plain => self.builder.as_it_is(sources, Goal::Plain),
            Strictness::Forgiving => self.builder.with_zeros().as_it_is(sources, Goal::Linked),
            Strictness::Usual => self.builder.as_it_is(sources, self.usual_goal()),
            Strictness::Strict if self.can_sanitize() => {
                self.builder.strict().as_it_is(sources, Goal::Sanitized)
            }
            Strictness::Strict => self.builder.strict().as_it_is(sources, Goal::Linked),
        }
    }

    fn build_probed(&self, sources: &[Source]) -> Result<Option<Probed>> {
        let provided = self.builder.settings().provided();
        let questions = probes::library::questions(provided);
        let (sources, survey) = probes::with_probes(sources, &questions);
        let telling = (!questions.is_empty())
            .then(|| self.builder.with_provided(provided.iter().map(probes::library::telling).collect()));
        Ok(telling
            .as_ref()
            .unwrap_or(&self.builder)
            .as_it_is(&sources, Goal::Linked)?
            .map(|runnable| Probed { runnable, survey }))
    }

    fn draft_calls(&self, sources: &[Source]) -> Result<Option<Drafts>> {
        Ok(Some(calls::draft(sources, self.builder.settings().provided())))
    }

    fn allocates(&self, built: &Built) -> bool {
        let mut used = built.symbols.defined.iter().flat_map(|symbol| &symbol.uses);
        used.any(|(name, _)| ALLOCATING.contains(&name.as_str()))
    }

    fn catalogue(&self, sources: &[Source]) -> Catalogue {
        edits::catalogue(sources)
    }

    fn build_switched(
        &self,
        sources: &[Source],
        all: &Catalogue,
        wanted: &[usize],
    ) -> Result<Option<Switched>> {
        edits::switched(sources, all, wanted, |sources| self.builder.quietly(sources))
    }

    fn plant(&self, source: &Source) -> Vec<Mutant> {
        if source.is_c() { inspect::mutants(&source.text) } else { vec![] }
    }

    fn empty_program(&self) -> Option<Source> {
        Some(Source { name: "empty.c".into(), text: EMPTY_PROGRAM.into() })
    }
}
