//! C++. It is linked with C's runtime, and `runtime/bridge.cpp` joins its streams and exceptions to that.

mod build;
mod compiler;
mod probes;
mod wiring;

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};

use super::built::{Built, Chosen, Mutant};
use super::c::C;
use super::c::syntax::defines_main;
use super::choosing::{self, likelihood, own_files, pass_over_starter};
use super::drafts::Drafts;
use super::language::{Ability, Language, Pace, Strictness};
use super::trace::Probed;
use crate::assignment::{Assignment, Input, Limits, Unset};
use crate::digest::Digest;
use crate::machine::Machine;
use crate::model::flag::Flag;
use crate::model::note::Note;
use crate::model::submission::{Source, Submission};
use crate::run::{Conversation, Ending, Program, Request, Runnable};
use build::{Recipe, Settings};
use compiler::Compiler;

const ENDINGS: [&str; 4] = [".cpp", ".cc", ".cxx", ".c++"];
const HEADER_ENDINGS: [&str; 4] = [".h", ".hpp", ".hh", ".hxx"];

pub struct Cpp<'a> {
    machine: &'a Machine,
    /// `None` for a program that belongs to no assignment yet.
    assignment: Option<&'a Assignment>,
    settings: Settings,
    /// For its runtime.
    c: C<'a>,
    compiler: OnceLock<Result<Compiler<'a>>>,
}

pub fn is_cpp_file(name: &str) -> bool {
    ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn is_cpp_name(name: &str) -> bool {
    is_cpp_file(name) || HEADER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn parse(text: &str) -> Option<tree_sitter::Tree> {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_cpp::LANGUAGE.into()).ok()?;
    parser.parse(text, None)
}

impl<'a> Cpp<'a> {
    pub fn new(machine: &'a Machine, assignment: &'a Assignment) -> Cpp<'a> {
        Cpp::with(machine, Some(assignment), choosing::provided(assignment))
    }

    /// With the settings that `grader new` writes.
    pub fn for_new_assignment(machine: &'a Machine, provided: &[Source]) -> Cpp<'a> {
        Cpp::with(machine, None, provided.to_vec())
    }

    fn with(machine: &'a Machine, assignment: Option<&'a Assignment>, provided: Vec<Source>) -> Cpp<'a> {
        let rubric = assignment.map(|it| &it.rubric);
        let settings = Settings {
            provided,
            flags: rubric.map(|it| it.build.flags.clone()).unwrap_or_default(),
            unset: rubric.map_or(Unset::Zero, |it| it.build.unset),
            seconds: rubric.map_or_else(Limits::default, |it| it.limits).compile_seconds,
        };
        Cpp { machine, assignment, settings, c: C::alone(machine), compiler: OnceLock::new() }
    }

    fn compiler(&self) -> Result<&Compiler<'a>> {
        crate::machine::once(&self.compiler, || Compiler::find(self.machine, self.assignment))
    }

    /// An old draft beside a finished program is no part of it.
    fn main_file_alone(&self, sources: &[Source]) -> Result<Option<Built>> {
        let is_other = |source: &Source| is_cpp_file(&source.name) && Some(source) != sources.first();
        let (others, kept): (Vec<Source>, Vec<Source>) = sources.iter().cloned().partition(is_other);
        let Some(other) = others.first() else { return Ok(None) };
        let alone = self.attempt(&kept, Recipe::Usual)?;
        Ok(alone
            .runnable
            .is_some()
            .then(|| Built { flags: vec![Flag::FileLeftOut(other.name.clone())], ..alone }))
    }

    /// As it is written, or else as another compiler would take it.
    fn leniently(&self, sources: &[Source], recipe: Recipe) -> Result<Built> {
        let first = self.attempt(sources, recipe)?;
        if first.runnable.is_some() || first.errors.iter().all(|it| it.place.is_none()) {
            return Ok(first);
        }
        let second = self.attempt_with(sources, recipe, true)?;
        let forgiven = |error: &Note| Note {
            text: format!(
                "This needs one more #include, or C++20, so only some compilers take it: {}",
                error.text
            ),
            place: error.place.clone(),
        };
        Ok(match second.runnable {
            Some(_) => Built { forgiven: first.errors.iter().take(1).map(forgiven).collect(), ..second },
            None => first,
        })
    }
}

impl Language for Cpp<'_> {
    fn name(&self) -> String {
        "C++".to_owned()
    }

    fn can(&self, ability: Ability) -> bool {
        ability == Ability::NameLine
    }

    fn pace(&self) -> Pace {
        Pace { run: 3, step: 1, build: 3 }
    }

    fn choose(&self, submission: &Submission) -> Option<Chosen> {
        let sources = own_files(submission, self.assignment, is_cpp_name);
        sources.iter().find(|it| is_cpp_file(&it.name))?;
        let (mut mains, others): (Vec<_>, Vec<_>) =
            sources.into_iter().partition(|it| is_cpp_file(&it.name) && defines_main(&it.text));
        pass_over_starter(&mut mains, self.assignment);
        mains.sort_by_cached_key(|it| Reverse(likelihood(it, self.assignment)));
        let flag = Chosen::rivals(&mains, "have a main function");
        mains.truncate(1);
        Some(Chosen { sources: [mains, others].concat(), ready: None, flag })
    }

    fn setup(&self) -> Result<Digest> {
        Ok(Digest::of(&(&self.settings, &self.compiler()?.stamp, self.c.setup()?)))
    }

    fn build(&self, chosen: &Chosen) -> Result<Built> {
        let built = self.leniently(&chosen.sources, Recipe::Usual)?;
        if built.runnable.is_some() {
            return Ok(built);
        }
        Ok(self.main_file_alone(&chosen.sources)?.unwrap_or(built))
    }

    fn version(&self) -> Result<Option<String>> {
        Ok(Some(self.compiler()?.traits.version.clone()))
    }

    fn check_machine(&self) -> Result<()> {
        let run = |runnable| {
            Program::new(self.machine, Limits::default(), runnable).run(&Request::new(Input::Typed(vec![])))
        };
        let run = self
            .attempt(&Vec::from_iter(self.empty_program()), Recipe::Usual)?
            .runnable
            .map(run)
            .transpose()?;
        ensure!(
            run.is_some_and(|it| it.ending == Ending::Exited(0)),
            "not even a right C++ program runs on this machine"
        );
        Ok(())
    }

    fn advice(&self, _: &[&Conversation], failed: &[&Conversation]) -> Vec<Note> {
        self.c.advice(&[], failed)
    }

    fn build_as_it_is(&self, sources: &[Source], strictness: Strictness) -> Result<Option<Arc<Runnable>>> {
        let recipe = match strictness {
            Strictness::Usual => Recipe::Usual,
            Strictness::Strict => Recipe::Strict,
            Strictness::Plain | Strictness::Forgiving => return Ok(None),
        };
        Ok(self.attempt(sources, recipe)?.runnable)
    }

    fn build_probed(&self, sources: &[Source]) -> Result<Option<Probed>> {
        let (sources, mut survey) = probes::with_probes(sources);
        let runnable = self.attempt(&sources, Recipe::Probed)?.runnable;
        runnable.iter().for_each(|it| probes::add_wants(it, &mut survey));
        Ok(runnable.map(|runnable| Probed { runnable, survey }))
    }

    fn draft_calls(&self, sources: &[Source]) -> Result<Option<Drafts>> {
        let has_main = sources.iter().chain(&self.settings.provided).any(|it| defines_main(&it.text));
        ensure!(has_main, "the solution has no `main`, and functions in C++ cannot be tested one by one");
        Ok(None)
    }

    fn plant(&self, source: &Source) -> Vec<Mutant> {
        // Nearly every `<<` and `>>` is a stream's, and the other one would not compile.
        let is_of_stream = |it: &Mutant| it.what.starts_with("`<<`") || it.what.starts_with("`>>`");
        let all =
            if is_cpp_name(&source.name) { super::c::mutants_with(&source.text, parse) } else { vec![] };
        all.into_iter().filter(|it| !is_of_stream(it)).collect()
    }

    fn empty_program(&self) -> Option<Source> {
        Some(Source { name: "empty.cpp".into(), text: "int main()\n{\n}\n".into() })
    }
}
