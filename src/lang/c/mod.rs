//! C, which has every ability: it is built with the runtime linked in, repaired, inspected and called.

mod build;
mod choose;
mod diagnostics;
mod edits;
mod inspect;
mod probes;
mod refusals;
mod remarks;
mod repair;
pub mod syntax;

use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail, ensure};

use super::built::{Built, Chosen, Inspection, Mutant, Obstacle};
use super::edits::{Catalogue, Switched};
use super::language::{Ability, Language, Strictness};
use super::trace::Probed;
use crate::assignment::{Assignment, By, Document, Input, Limits};
use crate::digest::Digest;
use crate::machine::Machine;
use crate::model::note::Note;
use crate::model::submission::{Source, Submission};
use crate::run::{Conversation, Ending, Program, Request, Runnable};
use build::{Builder, Goal, Settings};
pub use choose::{c_files, why_not_c};
use inspect::{Fit, Outline, Prototype};

const EMPTY_PROGRAM: &str = "int main(void)\n{\n    return 0;\n}\n";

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
        let builder =
            Builder::new(machine, Settings::of(assignment), written.map(parse).collect::<Result<_>>()?);
        Ok(C { machine, assignment: Some(assignment), builder, runs_here: Default::default() })
    }

    /// With the default settings.
    pub fn alone(machine: &'a Machine) -> C<'a> {
        let builder = Builder::new(machine, Settings::default(), vec![]);
        C { machine, assignment: None, builder, runs_here: Default::default() }
    }

    /// With the settings that `grader new` writes.
    pub fn for_new_assignment(machine: &'a Machine) -> C<'a> {
        C { builder: Builder::new(machine, Settings::forgiving(), vec![]), ..C::alone(machine) }
    }

    /// Whether the compiler can put a pattern in unset variables.
    pub fn fills_unset_variables(&self) -> Result<bool> {
        Ok(!self.builder.compiler()?.traits.pattern_flags.is_empty())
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
        self.builder.setup()
    }

    fn build(&self, chosen: &Chosen) -> Result<Built> {
        self.builder.build(&chosen.sources)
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
        let calls = assignment.cases.iter().filter_map(|case| case.call());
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
        let Some(rubric) = self.assignment.map(|assignment| &assignment.rubric) else {
            return Inspection::default();
        };
        let prototypes = &self.builder.prototypes;
        if prototypes.is_empty()
            && rubric.functions.driver.is_empty()
            && !rubric.has(By::Rules)
            && !rubric.has(By::Style)
        {
            return Inspection::default();
        }
        let outline = Outline::of(&built.sources, &built.symbols);
        let obstacle = |wanted: &Prototype| match outline.definition(wanted, prototypes) {
            None => Some(Obstacle::Missing),
            Some(definition) if definition.is_empty => Some(Obstacle::Empty),
            Some(definition) => (definition.fit == Fit::Changed).then_some(Obstacle::Changed),
        };
        let with_rules = rubric.criteria.iter().filter(|criterion| criterion.by == By::Rules);
        Inspection {
            obstacles: prototypes.iter().filter_map(|it| Some((it.name.clone(), obstacle(it)?))).collect(),
            constants: if rubric.functions.constants.is_empty() { vec![] } else { outline.constants() },
            breaches: with_rules.map(|it| (it.id.clone(), it.rules.check(&outline, prototypes))).collect(),
            layout: if rubric.has(By::Style) { inspect::layout(&outline) } else { Default::default() },
            lacks_comments: inspect::lacks_comments(&outline),
        }
    }

    fn remarks(&self, runs: &[&Conversation], failed: &[&Conversation]) -> Vec<Note> {
        [remarks::on_seeding(runs), remarks::on_unset_variables(failed)]
            .into_iter()
            .flatten()
            .map(Note::new)
            .collect()
    }

    fn refusals(&self, built: &Built) -> Vec<Note> {
        let allowed = refusals::Allowed {
            processes: self.assignment.is_some_and(|it| it.rubric.limits.processes > 1),
            signals_to_children: self.machine.sandbox.lets_children_be_signalled(),
        };
        refusals::of(built, allowed)
    }

    fn can_sanitize(&self) -> bool {
        self.runs_here(true)
    }

    fn build_sanitized(&self, built: &Built) -> Result<Option<Arc<Runnable>>> {
        self.builder.as_it_is(&built.sources, Goal::Sanitized)
    }

    fn build_as_it_is(&self, sources: &[Source], strictness: Strictness) -> Result<Option<Arc<Runnable>>> {
        match strictness {
            Strictness::Plain => self.builder.as_it_is(sources, Goal::Plain),
            Strictness::Forgiving => self.builder.with_zeros().as_it_is(sources, Goal::Linked),
            Strictness::Usual => self.builder.as_it_is(sources, Goal::Linked),
            Strictness::Strict if self.can_sanitize() => {
                self.builder.strict().as_it_is(sources, Goal::Sanitized)
            }
            Strictness::Strict => self.builder.strict().as_it_is(sources, Goal::Linked),
        }
    }

    fn build_probed(&self, sources: &[Source]) -> Result<Option<Probed>> {
        let (sources, survey) = probes::with_probes(sources);
        Ok(self.builder.as_it_is(&sources, Goal::Linked)?.map(|runnable| Probed { runnable, survey }))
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
