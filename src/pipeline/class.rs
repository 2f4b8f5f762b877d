//! Grades a whole class in parallel, and hands each result to the results folder as soon as it is made.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::{Grader, Options, unassigned, unreadable};
use crate::assignment::{Assignment, Detector, Origin};
use crate::cache::Cache;
use crate::intake::{Class, LatePolicy};
use crate::machine::Machine;
use crate::model::marks::{Marks, Status};
use crate::model::submission::Submission;
use crate::results::{Grading, Record};

pub struct ClassOptions<'a> {
    /// `None` tells each submission's from its content.
    pub assignment: Option<Origin>,
    pub late_policy: Option<&'a LatePolicy>,
    pub options: Options,
}

#[derive(Default)]
pub struct Graded {
    pub records: Vec<Record>,
    pub compiled: usize,
    pub runs: usize,
    /// The faults of the grader's own, each with the student whom it kept from a mark.
    pub failures: Vec<String>,
    pub notices: Vec<String>,
}

/// Which assignment a submission is for.
struct Told {
    name: String,
    is_sure: bool,
}

pub fn grade_class(
    machine: &Machine,
    class: &Class,
    grading: &Grading,
    options: &ClassOptions,
) -> Result<Graded> {
    let (told, assignments) = tell_assignments(class, options.assignment.as_ref())?;
    let start = |assignment| {
        Ok((Assignment::name(assignment), Grader::new(machine, assignment, options.options.clone())?))
    };
    let graders: BTreeMap<&str, Grader> = assignments.iter().map(start).collect::<Result<_>>()?;
    let has_c = class.submissions.iter().flat_map(|it| &it.sources).any(|source| source.is_c_file());
    let compiler = (has_c && !graders.is_empty())
        .then(|| machine.compiler())
        .transpose()?
        .map(|compiler| &compiler.traits);

    let bar = ProgressBar::new(class.submissions.len() as u64);
    bar.set_style(ProgressStyle::with_template("Grading {wide_bar} {pos} of {len}, {eta} left")?);
    let grade_one = |(submission, told): (&Submission, &Option<Told>)| -> Result<Option<String>> {
        let grader = told.as_ref().map(|told| &graders[told.name.as_str()]);
        let name = grader.map(|grader| grader.assignment.name());
        let submission = Submission {
            mend: name.and_then(|name| grading.mend_for(name, submission)),
            ..submission.clone()
        };
        let (late, late_doubt) =
            options.late_policy.map(|policy| policy.judge(&submission)).unwrap_or_default();
        let is_sure = told.as_ref().is_some_and(|told| told.is_sure);
        let work = (
            submission.digest(),
            &submission.unreadable,
            &submission.review,
            &submission.mend,
            serde_json::to_string(&(&submission.student, &late))?,
        );
        let setting = (
            grader.map(Grader::stamp),
            compiler,
            machine.sandbox.layers(),
            options.options.sanitize,
            is_sure,
            &late_doubt,
        );
        let (key, mut failure) = (Cache::key(&(work, setting)), None);
        if !grading.keep(name, &submission.student.id, key) {
            let mut marks = match grader {
                None => untold(&submission),
                Some(grader) => grader.grade(&submission).unwrap_or_else(|error| {
                    failure = Some(format!("{}: {error:#}", submission.student.id));
                    let review = vec!["the grader failed, so there is no mark".to_owned()];
                    Marks {
                        status: Status::Failed,
                        problem: Some(format!("{error:#}")),
                        review,
                        ..grader.unmarked(&submission)
                    }
                }),
            };
            if !is_sure && marks.points().is_some_and(|points| points * 2 < marks.max) {
                marks.review.push("it may be meant for another assignment".to_owned());
            }
            marks.review.extend(late_doubt);
            grading.put(Marks { late, ..marks }, key)?;
        }
        bar.inc(1);
        Ok(failure)
    };
    // One at a time, so that a slow submission holds up no others.
    let failures: Result<Vec<_>> =
        class.submissions.par_iter().zip(&told).with_max_len(1).map(grade_one).collect();
    bar.finish_and_clear();

    let only = graders.values().next().filter(|_| graders.len() == 1);
    for student in &class.absent {
        let absent = Submission { student: student.clone(), ..Submission::default() };
        let marks = only.map_or_else(|| unassigned(&absent), |grader| grader.unmarked(&absent));
        let marks =
            Marks { status: Status::Missing, problem: Some("nothing was handed in".to_owned()), ..marks };
        grading.put(marks, Cache::key(&"missing"))?;
    }
    let record = |assignment: &Assignment| Record {
        name: assignment.name().to_owned(),
        title: assignment.rubric.title.clone(),
        rubric: assignment.origin.rubric.clone(),
        fingerprint: assignment.fingerprint.clone(),
        compiler: compiler.map(|traits| traits.version.clone()),
        protections: machine.protections(),
    };
    let lacks_sanitizer = options.options.sanitize && has_c && !machine.can_run_c(true);
    Ok(Graded {
        records: assignments.iter().map(record).collect(),
        compiled: graders.values().map(|grader| grader.compiled.load(Ordering::Relaxed)).sum(),
        runs: graders.values().map(|grader| grader.runs.load(Ordering::Relaxed)).sum(),
        failures: failures?.into_iter().flatten().collect(),
        notices: (options.late_policy.iter().flat_map(|policy| policy.notices(&class.submissions)))
            .chain(
                lacks_sanitizer
                    .then(|| "the sanitizer does not work on this machine, so it was not used".to_owned()),
            )
            .collect(),
    })
}

impl Grader<'_> {
    /// Changes with the assignment, and with the tools that its other languages need.
    fn stamp(&self) -> (&str, Vec<String>) {
        let commands =
            self.assignment.rubric.languages.iter().flat_map(|language| [&language.compile, &language.run]);
        let tools = commands.filter_map(|command| self.machine.tool(command.first()?).ok());
        (&self.assignment.fingerprint, tools.map(|tool| tool.stamp()).collect())
    }
}

/// Also loads the assignments that are needed, so that a mistake in one shows before anyone is graded.
fn tell_assignments(class: &Class, given: Option<&Origin>) -> Result<(Vec<Option<Told>>, Vec<Assignment>)> {
    let detector = Detector::new(if given.is_some() { vec![] } else { Origin::all() })?;
    let mut needed: BTreeMap<&str, &Origin> =
        given.iter().map(|origin| (origin.name.as_str(), *origin)).collect();
    let mut told = Vec::new();
    for submission in &class.submissions {
        let found = given
            .map(|origin| (origin, true))
            .or_else(|| detector.detect(submission).map(|it| (it.origin, it.is_sure)));
        needed.extend(found.map(|(origin, _)| (origin.name.as_str(), origin)));
        told.push(found.map(|(origin, is_sure)| Told { name: origin.name.clone(), is_sure }));
    }
    Ok((told, needed.into_values().map(|origin| Assignment::load(origin.clone())).collect::<Result<_>>()?))
}

fn untold(submission: &Submission) -> Marks {
    let mut marks = unassigned(submission);
    if let Some(cause) = &submission.unreadable {
        return unreadable(marks, cause.clone());
    }
    marks.review.push("its assignment could not be told".to_owned());
    let problem = "its assignment could not be told from its content; grade it with --assignment".to_owned();
    Marks { status: Status::UnknownAssignment, problem: Some(problem), ..marks }
}
