//! The pipeline for one submission: build, run, compare, score.

mod class;
mod constants;
mod lines;
mod reference;
mod sanitize;
mod trials;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::assignment::{Assignment, Case, Document, Origin, Reading};
use crate::cache::Cache;
use crate::lang::c::build::{self, Builder};
use crate::lang::c::inspect::Outline;
use crate::machine::Machine;
use crate::model::marks::{Evidence, Marks, Status};
use crate::model::points::Points;
use crate::model::submission::{Mend, Submission};
use crate::results::Record;
use crate::run::{Conversation, Program, Request};
use crate::score::{self, Findings};
pub use class::{ClassOptions, grade_class};
use reference::Reference;
pub use reference::recording;
use trials::Trials;

/// Grades submissions to one assignment, on any number of threads.
pub struct Grader<'a> {
    pub assignment: &'a Assignment,
    machine: &'a Machine,
    options: Options,
    builder: Builder<'a>,
    reference: Reference<'a>,
    /// The CPU time of the reference's slowest case.
    slowest: Duration,
    /// How many programs were compiled, and how many runs made, rather than remembered.
    pub compiled: AtomicUsize,
    pub runs: AtomicUsize,
}

#[derive(Clone, Default)]
pub struct Options {
    /// For the submissions' programs and runs.
    pub cache: Cache,
    pub sanitize: bool,
    /// A case whose diff is wanted even if it passes.
    pub shown_case: Option<String>,
}

impl<'a> Grader<'a> {
    /// Runs the reference first, so that a broken assignment stops here and costs nobody a mark.
    pub fn new(machine: &'a Machine, assignment: &'a Assignment, options: Options) -> Result<Grader<'a>> {
        let mut grader = Grader {
            assignment,
            machine,
            options,
            builder: Builder::new(machine, assignment),
            reference: Reference::new(machine, assignment),
            slowest: Duration::ZERO,
            compiled: AtomicUsize::new(0),
            runs: AtomicUsize::new(0),
        };
        grader.check_driver()?;
        let mut is_written: BTreeMap<String, bool> = BTreeMap::new();
        for case in &assignment.cases {
            let Some(expected) = grader.expected(case, &assignment.rubric.readings[0])? else { continue };
            grader.slowest = grader.slowest.max(expected.cpu);
            for (file, content) in &expected.files {
                *is_written.entry(file.clone()).or_default() |= content.is_some();
            }
        }
        if let Some((file, _)) =
            is_written.iter().find(|(_, is_written)| !**is_written && assignment.kit.is_none())
        {
            bail!(
                "the cases of `{}` compare the file {file}, which its reference never writes",
                assignment.name()
            );
        }
        Ok(grader)
    }

    /// An `Err` is the grader's or the assignment's fault, never the student's.
    pub fn grade(&self, submission: &Submission) -> Result<Marks> {
        self.grade_and_show(submission).map(|(marks, _)| marks)
    }

    /// Also gives the diff of the options' `shown_case`.
    pub fn grade_and_show(&self, submission: &Submission) -> Result<(Marks, Option<Evidence>)> {
        let (assignment, mut marks) = (self.assignment, self.unmarked(submission));
        let graded = mended(submission);
        let chosen = match submission
            .unreadable
            .clone()
            .map_or_else(|| build::choose(&graded, &assignment.rubric), Err)
        {
            Ok(chosen) => chosen,
            Err(cause) => return Ok((unreadable(marks, cause), None)),
        };
        let (limits, key) = (assignment.rubric.limits, self.builder.key(&chosen)?);
        let mut program =
            Program::recall(self.machine, limits, &self.options.cache, key, || self.builder.build(&chosen))?;
        let (built, mut shown) = (program.built.clone(), None);

        if built.runnable.is_some() {
            let is_c = chosen.language.is_none();
            let outline = (is_c && assignment.rubric.looks_at_source())
                .then(|| Outline::of(&built.sources, &built.symbols));
            let played = Trials::new(self, &mut program, outline.as_ref()).best()?;
            let findings = Findings {
                assignment,
                submission,
                built: &built,
                outline: outline.as_ref(),
                verdicts: &played.verdicts,
            };
            let never_ran = played.verdicts.iter().all(|it| it.trial.actual.crash().is_some());
            ensure!(
                !(is_c && never_ran) || self.machine.can_run_c(false),
                "not even a right C program runs on this machine"
            );
            score::score(&findings, &mut marks);
            if is_c {
                marks.remarks.extend(sanitize::remarks(self, &mut program, &played)?);
            }
            shown = self.note_trials(played, &mut marks);
        } else {
            score::uncompiled(assignment, &built, &mut marks);
        }

        program.save(&self.options.cache);
        self.compiled.fetch_add(program.was_built_now.into(), Ordering::Relaxed);
        self.runs.fetch_add(program.fresh_runs, Ordering::Relaxed);
        marks.review.extend(chosen.doubt);
        marks.repairs.extend(built.repairs.iter().cloned());
        lines::point_at_originals(&mut marks, &built.sources);
        if marks.points() == Some(Points::ZERO) && marks.problem.is_none() {
            marks.review.insert(0, "the whole assignment gets 0".to_owned());
        }
        Ok((marks, shown))
    }

    /// What the reference does in a case, if the case needs one.
    pub fn expected(&self, case: &Case, reading: &Reading) -> Result<Option<Arc<Conversation>>> {
        self.reference.run(&self.builder, case, reading, None)
    }

    /// A case in which two runs of the same program differ, if there is one.
    pub fn unsteady_case(&self, submission: &Submission) -> Result<Option<&'a str>> {
        let Ok(chosen) = build::choose(submission, &self.assignment.rubric) else { return Ok(None) };
        let start = || {
            self.builder
                .build(&chosen)
                .map(|built| Program::new(self.machine, self.assignment.rubric.limits, built))
        };
        let (mut one, mut other) = (start()?, start()?);
        for case in &self.assignment.cases {
            let request = Request::for_case(self.assignment, case, &self.assignment.rubric.readings[0]);
            let (first, second) = (one.run(&request)?, other.run(&request)?);
            if (&first.events, &first.files) != (&second.events, &second.files) {
                return Ok(Some(&case.name));
            }
        }
        Ok(None)
    }

    /// All that is known before anything is built.
    fn unmarked(&self, submission: &Submission) -> Marks {
        Marks {
            assignment: Some(self.assignment.name().to_owned()),
            fingerprint: self.assignment.fingerprint.clone(),
            max: self.assignment.rubric.points,
            repairs: submission
                .mend
                .as_ref()
                .map_or(vec![], |mend| lines::mends(&submission.sources, &mend.sources)),
            ..unassigned(submission)
        }
    }

    fn note_trials(&self, played: trials::Played, marks: &mut Marks) -> Option<Evidence> {
        marks.reading = (self.assignment.rubric.readings.len() > 1).then(|| played.reading.name.clone());
        marks.review.extend(
            played.reading.review.then(|| format!("graded under the reading: {}", played.reading.name)),
        );
        marks.review.extend(played.doubts);
        let shown = played
            .verdicts
            .iter()
            .find(|it| Some(&it.trial.case.name) == self.options.shown_case.as_ref())?;
        let fault = shown
            .faults()
            .map(|(_, fault)| fault)
            .chain(&shown.crash)
            .max_by_key(|fault| std::cmp::Reverse(fault.turn));
        Some(score::evidence(shown, fault))
    }

    fn check_driver(&self) -> Result<()> {
        let (assignment, functions) = (self.assignment, &self.assignment.rubric.functions);
        if functions.driver.is_empty() && functions.prototypes.is_empty() {
            return Ok(());
        }
        let entries = self.builder.c.entries()?;
        let mut called =
            assignment.cases.iter().filter_map(|case| case.call.as_ref()).chain(&functions.constants);
        if let Some(name) = called.find(|name| !entries.contains(&name.as_str())) {
            bail!(
                "the driver of `{}` has no function `{name}`; {}",
                assignment.name(),
                Document::nearest(name, entries)
            );
        }
        self.builder.c.check_stand_ins(&functions.given)
    }
}

impl Drop for Grader<'_> {
    fn drop(&mut self) {
        self.reference.save();
    }
}

/// Grades stored work again with a TA's mend, under the rubric and protections that it was graded with.
pub fn again(record: &Record, marks: &Marks, mend: Mend) -> Result<Marks> {
    let origin = match &record.rubric {
        Some(path) => Origin::at(path)?,
        None => Origin::built_in(&record.name)
            .with_context(|| format!("`{}` is not built into this grader", record.name))?,
    };
    let (assignment, machine) = (Assignment::load(origin)?, Machine::new()?);
    if record.protections.iter().any(|name| name == "files") {
        machine.require_confinement(&[])?;
    }
    let found = marks.companions.iter().filter_map(|check| check.found.clone());
    let submission = Submission {
        student: marks.student.clone(),
        sources: marks.sources.clone(),
        companions: found.map(|name| crate::model::submission::Companion { name, program: None }).collect(),
        mend: Some(mend),
        ..Submission::default()
    };
    let graded = Grader::new(&machine, &assignment, Options::default())?.grade(&submission)?;
    Ok(Marks { digest: marks.digest.clone(), late: marks.late.clone(), ..graded })
}

fn unassigned(submission: &Submission) -> Marks {
    Marks {
        student: submission.student.clone(),
        digest: submission.digest(),
        review: submission.review.clone(),
        sources: submission.sources.clone(),
        ..Marks::default()
    }
}

fn unreadable(mut marks: Marks, cause: String) -> Marks {
    if marks.review.is_empty() {
        marks.review.push(cause.clone());
    }
    Marks { status: Status::Unreadable, problem: Some(cause), ..marks }
}

fn mended(submission: &Submission) -> Cow<'_, Submission> {
    match &submission.mend {
        Some(mend) => Cow::Owned(Submission { sources: mend.sources.clone(), ..submission.clone() }),
        None => Cow::Borrowed(submission),
    }
}
