//! Python. Its `runtime` speaks the protocol of C's, and its `tools` read source with Python's own parser.

mod bundle;
mod choose;
mod tools;

use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Result, ensure};
use regex::Regex;
use serde::Deserialize;

use super::built::{Built, Chosen, Mutant};
use super::choosing;
use super::language::{Ability, Language, Pace, Strictness};
use super::trace::{Probed, Survey};
use crate::assignment::{Assignment, Input, Limits};
use crate::digest::Digest;
use crate::machine::{Machine, once};
use crate::model::flag::Flag;
use crate::model::note::Note;
use crate::model::submission::{Source, Submission};
use crate::run::{Ending, Program, Request, Runnable};
use bundle::Bundle;
pub use choose::is_python_name;
use tools::Interpreter;

pub struct Python<'a> {
    machine: &'a Machine,
    /// `None` for a program that belongs to no assignment yet.
    assignment: Option<&'a Assignment>,
    provided: Vec<Source>,
    interpreter: OnceLock<Result<Interpreter<'a>>>,
}

#[derive(Deserialize)]
struct Checked {
    errors: Vec<Note>,
    warnings: Vec<Note>,
    /// The modules that it imports and that cannot be found.
    missing: Vec<String>,
}

#[derive(Deserialize)]
struct Rewritten {
    sources: Vec<Source>,
    survey: Survey,
}

/// The texts in quotes, without docstrings and without the names in an f-string's braces.
pub fn literals(text: &str) -> Vec<String> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r#"#.*|(?s:""".*?"""|'''.*?''')|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"#, r"\{[^}]*\}|__main__"]
            .map(|it| Regex::new(it).expect("a fixed pattern"))
    });
    let [token, unprinted] = &*PATTERNS;
    token
        .captures_iter(text)
        .filter_map(|it| Some(unprinted.replace_all(it.get(1)?.as_str(), " ").into_owned()))
        .collect()
}

impl<'a> Python<'a> {
    pub fn new(machine: &'a Machine, assignment: &'a Assignment) -> Python<'a> {
        Python { assignment: Some(assignment), ..Python::for_new_assignment(machine, &choosing::provided(assignment)) }
    }

    pub fn for_new_assignment(machine: &'a Machine, provided: &[Source]) -> Python<'a> {
        Python { machine, assignment: None, provided: provided.to_vec(), interpreter: OnceLock::new() }
    }

    fn interpreter(&self) -> Result<&Interpreter<'a>> {
        once(&self.interpreter, || Interpreter::find(self.machine, self.assignment))
    }

    fn bundle<'s>(&'s self, sources: &'s [Source]) -> Bundle<'s> {
        Bundle { sources, provided: &self.provided, has_probes: false }
    }

    fn runnable(&self, bundle: &Bundle) -> Result<Arc<Runnable>> {
        Ok(Arc::new(bundle.runnable(self.interpreter()?.host.clone())))
    }
}

impl Language for Python<'_> {
    fn name(&self) -> String {
        "Python".to_owned()
    }

    fn can(&self, ability: Ability) -> bool {
        ability == Ability::NameLine
    }

    fn pace(&self) -> Pace {
        Pace { run: 2, step: 20, build: 2 }
    }

    fn choose(&self, submission: &Submission) -> Option<Chosen> {
        choose::choose(submission, self.assignment)
    }

    fn setup(&self) -> Result<Digest> {
        Ok(Digest::of(&(&self.interpreter()?.stamp, &self.provided)))
    }

    fn build(&self, chosen: &Chosen) -> Result<Built> {
        let (mut built, bundle) =
            (Built { sources: chosen.sources.clone(), ..Built::default() }, self.bundle(&chosen.sources));
        let own: Vec<String> = bundle
            .modules()
            .into_iter()
            .flat_map(|(name, _)| name.split('.').next().map(String::from))
            .collect();
        let all: Vec<&Source> = bundle.files().collect();
        let checked: Checked = match self.interpreter()?.ask(("check", all, own), &chosen.sources)? {
            Ok(checked) => checked,
            Err(why) => return Ok(Built { errors: vec![Note::new(why)], ..built }),
        };
        built.warnings = checked.warnings.into_iter().map(|note| (None, note)).collect();
        let refused =
            |name| Flag::Refused(format!("import `{name}`, which is neither handed in nor installed here"));
        built.flags.extend(checked.missing.first().map(refused));
        built.runnable = checked.errors.is_empty().then(|| self.runnable(&bundle)).transpose()?;
        Ok(Built { errors: checked.errors, ..built })
    }

    fn version(&self) -> Result<Option<String>> {
        Ok(Some(self.interpreter()?.version.clone()))
    }

    fn check_machine(&self) -> Result<()> {
        let runnable = self.runnable(&self.bundle(&Vec::from_iter(self.empty_program())))?;
        let run = Program::new(self.machine, Limits::default(), runnable)
            .run(&Request::new(Input::Typed(vec![])))?;
        ensure!(run.ending == Ending::Exited(0), "not even a right Python program runs on this machine");
        Ok(())
    }

    /// There is only one way to run it. Its syntax is not checked, since planted mistakes have been already.
    fn build_as_it_is(&self, sources: &[Source], strictness: Strictness) -> Result<Option<Arc<Runnable>>> {
        (strictness == Strictness::Usual).then(|| self.runnable(&self.bundle(sources))).transpose()
    }

    fn build_probed(&self, sources: &[Source]) -> Result<Option<Probed>> {
        let Ok(Rewritten { sources, survey }) =
            self.interpreter()?.ask(("rewrite.with_probes", sources), sources)?
        else {
            return Ok(None);
        };
        let runnable = self.runnable(&Bundle { has_probes: true, ..self.bundle(&sources) })?;
        Ok(Some(Probed { runnable, survey }))
    }

    fn plant(&self, source: &Source) -> Vec<Mutant> {
        let ask = || self.interpreter().ok()?.ask(("mutants.mutants", &source.text), &[]).ok()?.ok();
        is_python_name(&source.name).then(ask).flatten().unwrap_or_default()
    }

    fn empty_program(&self) -> Option<Source> {
        Some(Source { name: "empty.py".into(), text: "pass\n".into() })
    }
}
