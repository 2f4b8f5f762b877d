//! Python. Its `runtime` speaks the protocol of C's, and its `tools` read source with Python's own parser.

mod bundle;
mod choose;
pub mod tokens;
mod tools;

use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde::Deserialize;

use super::built::{Built, Chosen, Inspection, Mutant, Obstacle};
use super::c::syntax::tokens::Kind;
use super::choosing;
use super::drafts::Drafts;
use super::language::{Ability, Language, Pace, Strictness};
use super::trace::{Probed, Survey};
use crate::assignment::{Assignment, Input, Limits};
use crate::digest::Digest;
use crate::machine::{Machine, once};
use crate::model::flag::Flag;
use crate::model::note::Note;
use crate::model::submission::{Source, Submission};
use crate::run::{Ending, Program, Request, Runnable};
use crate::text::base_name;
use bundle::{BRING_COMPANY, Bundle};
pub use choose::is_python_name;
use tools::Interpreter;

pub struct Python<'a> {
    machine: &'a Machine,
    /// `None` for a program that belongs to no assignment yet.
    assignment: Option<&'a Assignment>,
    provided: Vec<Source>,
    interpreter: OnceLock<Result<Interpreter<'a>>>,
    stand_ins: OnceLock<Result<Vec<(String, String)>>>,
}

#[derive(Deserialize)]
struct Checked {
    errors: Vec<Note>,
    warnings: Vec<Note>,
    /// The modules that it imports and that cannot be found.
    missing: Vec<String>,
    obstacles: Vec<(String, Obstacle)>,
}

#[derive(Deserialize)]
struct Rewritten {
    sources: Vec<Source>,
    survey: Survey,
}

/// The texts in quotes, without docstrings and without the names in an f-string's braces.
pub fn literals(text: &str) -> Vec<String> {
    static UNPRINTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{[^}]*\}|__main__").expect("a fixed pattern"));
    let literals = tokens::tokens(text).into_iter().filter(|it| it.kind == Kind::Literal);
    let quoted = literals.map(|it| it.text.trim_start_matches(char::is_alphabetic));
    let quoted = quoted.filter(|it| !it.starts_with("\"\"\"") && !it.starts_with("'''"));
    quoted.map(|it| UNPRINTED.replace_all(it, " ").into_owned()).collect()
}

impl<'a> Python<'a> {
    pub fn new(machine: &'a Machine, assignment: &'a Assignment) -> Python<'a> {
        Python {
            assignment: Some(assignment),
            ..Python::for_new_assignment(machine, &choosing::provided(assignment))
        }
    }

    pub fn for_new_assignment(machine: &'a Machine, provided: &[Source]) -> Python<'a> {
        Python {
            machine,
            assignment: None,
            provided: provided.to_vec(),
            interpreter: OnceLock::new(),
            stand_ins: OnceLock::new(),
        }
    }

    fn interpreter(&self) -> Result<&Interpreter<'a>> {
        once(&self.interpreter, || Interpreter::find(self.machine, self.assignment))
    }

    fn prototypes(&self) -> &[String] {
        self.assignment.map_or(&[], |it| &it.rubric.functions.prototypes)
    }

    fn stand_ins(&self) -> Result<&[(String, String)]> {
        let compile = || {
            let sources =
                self.assignment.filter(|_| !self.prototypes().is_empty()).and_then(Assignment::solution);
            let solution = Submission { sources: sources.unwrap_or_default(), ..Submission::default() };
            let Some(Chosen { sources, .. }) = self.choose(&solution) else { return Ok(vec![]) };
            // A solution that does not compile is refused when it is built.
            let codes: Vec<String> =
                self.interpreter()?.ask(("functions.compiled", &sources), &sources)?.unwrap_or_default();
            let module = |it: &Source| base_name(&it.name).trim_end_matches(".py").to_owned();
            Ok(sources.iter().map(module).zip(codes).collect())
        };
        once(&self.stand_ins, compile).map(Vec::as_slice)
    }

    fn bundle<'s>(&'s self, sources: &'s [Source]) -> Result<Bundle<'s>> {
        let (provided, prototypes, stand_ins) = (&self.provided, self.prototypes(), self.stand_ins()?);
        Ok(Bundle { sources, provided, has_probes: false, prototypes, stand_ins })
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
        matches!(ability, Ability::NameLine | Ability::CallFunctions)
    }

    fn pace(&self) -> Pace {
        Pace { run: 3, step: 20, build: 2 }
    }

    fn choose(&self, submission: &Submission) -> Option<Chosen> {
        choose::choose(submission, self.assignment)
    }

    fn setup(&self) -> Result<Digest> {
        Ok(Digest::of(&(&self.interpreter()?.stamp, &self.provided, self.prototypes(), self.stand_ins()?)))
    }

    fn build(&self, chosen: &Chosen) -> Result<Built> {
        let (bundle, built) =
            (self.bundle(&chosen.sources)?, Built { sources: chosen.sources.clone(), ..Built::default() });
        let question = ("check", Vec::from_iter(bundle.files()), bundle.imported(), self.prototypes());
        let Checked { errors, warnings, missing, obstacles } =
            match self.interpreter()?.ask(question, &chosen.sources)? {
                Ok(checked) => checked,
                Err(why) => return Ok(Built { errors: vec![Note::new(why)], ..built }),
            };
        let refused =
            |name| Flag::Refused(format!("import `{name}`, which is neither handed in nor installed here"));
        Ok(Built {
            runnable: errors.is_empty().then(|| self.runnable(&bundle)).transpose()?,
            warnings: warnings.into_iter().map(|note| (None, note)).collect(),
            flags: Vec::from_iter(missing.first().map(refused)),
            errors,
            obstacles,
            ..built
        })
    }

    fn check_assignment(&self) -> Result<()> {
        let prototypes = self.prototypes();
        let Some(assignment) = self.assignment.filter(|_| !prototypes.is_empty()) else { return Ok(()) };
        let (cases, calls): (Vec<_>, Vec<_>) =
            assignment.cases.iter().filter_map(|it| Some((it, it.call()?))).unzip();
        let fault = self.interpreter()?.ask(("functions.first_fault", prototypes, calls), &[])?;
        let Some((at, why)): Option<(usize, String)> = fault.map_err(anyhow::Error::msg)? else {
            return Ok(());
        };
        Err(match at.checked_sub(prototypes.len()).and_then(|at| cases.get(at)) {
            Some(case) => assignment.case_error(case, "this call is not Python", &why),
            None => {
                let trail = [prototypes.get(at).map_or("prototypes", String::as_str)];
                assignment.rubric_error(
                    &trail,
                    "this is not a prototype",
                    "write one such as `def mean(values)`",
                )
            }
        })
    }

    fn inspect(&self, built: &Built) -> Inspection {
        Inspection { obstacles: built.obstacles.clone(), ..Inspection::default() }
    }

    fn refusals(&self, built: &Built) -> Vec<Note> {
        let is_alone = self.assignment.is_none_or(|it| it.rubric.limits.processes == 1);
        let imported = self.bundle(&built.sources).map(|it| it.imported()).unwrap_or_default();
        let starter = BRING_COMPANY.iter().find(|it| is_alone && imported.contains(**it));
        Vec::from_iter(starter.map(|it| Note::new(format!("start threads or processes, as `{it}` may"))))
    }

    fn draft_calls(&self, sources: &[Source]) -> Result<Option<Drafts>> {
        let built = self.build(&Chosen { sources: sources.to_vec(), ..Chosen::default() })?;
        built.as_written().context("the solution does not compile")?;
        let bundle = self.bundle(sources)?;
        // One that cannot be loaded without running for ever is a program.
        Ok(self.interpreter()?.ask(("drafts.drafts", Vec::from_iter(bundle.files())), sources)?.ok())
    }

    fn version(&self) -> Result<Option<String>> {
        Ok(Some(self.interpreter()?.version.clone()))
    }

    fn check_machine(&self) -> Result<()> {
        let runnable = self.runnable(&self.bundle(&Vec::from_iter(self.empty_program()))?)?;
        let run = Program::new(self.machine, Limits::default(), runnable)
            .run(&Request::new(Input::Typed(vec![])))?;
        ensure!(run.ending == Ending::Exited(0), "not even a right Python program runs on this machine");
        Ok(())
    }

    /// There is only one way to run it. Its syntax is not checked, since planted mistakes have been already.
    fn build_as_it_is(&self, sources: &[Source], strictness: Strictness) -> Result<Option<Arc<Runnable>>> {
        (strictness == Strictness::Usual).then(|| self.runnable(&self.bundle(sources)?)).transpose()
    }

    fn build_probed(&self, sources: &[Source]) -> Result<Option<Probed>> {
        let Ok(Rewritten { sources, survey }) =
            self.interpreter()?.ask(("rewrite.with_probes", sources), sources)?
        else {
            return Ok(None);
        };
        let runnable = self.runnable(&Bundle { has_probes: true, ..self.bundle(&sources)? })?;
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
