//! Grades a whole class in parallel, and hands each result to the results folder as soon as it is made.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use super::grader::Options;
use super::graders::{Graders, GradersKey};
use super::unmarked;
use crate::assignment::{Coursework, Detector, Origin};
use crate::cache::Key;
use crate::intake::{Intake, LatePolicy};
use crate::lang::Language;
use crate::machine::Machine;
use crate::model::flag::Flag;
use crate::model::marks::{Late, Marks, Status};
use crate::model::submission::Submission;
use crate::results::{Grading, Record};

pub struct ClassOptions<'a> {
    /// `None` tells each submission's from its content.
    pub assignment: Option<Origin>,
    pub late_policy: Option<&'a LatePolicy>,
    /// Each assignment's own, for where there is no `late_policy`.
    pub late_policies: &'a BTreeMap<String, LatePolicy>,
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

/// All that one student's stored result depends on.
#[derive(Serialize)]
struct MarksKey<'s> {
    /// `None` where the assignment could not be told.
    grading: Option<GradersKey<'s>>,
    is_sure_of_assignment: bool,
    work: String,
    /// All that is copied into the result: the student's names, the flags on the hand-in and its lateness.
    passed_through: String,
}

impl Key for MarksKey<'_> {
    type Value = Marks;
}

pub fn grade_class(
    machine: &Machine,
    class: &Intake,
    grading: &Grading,
    options: &ClassOptions,
) -> Result<Graded> {
    let (told, assignments) = tell_assignments(class, options.assignment.as_ref())?;
    let (mut graded, mut graders) = (Graded::default(), BTreeMap::new());
    for assignment in &assignments {
        let grader = Graders::new(machine, assignment, options.options.clone())?;
        let handed_in = class.submissions.iter().zip(&told);
        let own =
            handed_in.filter(|(_, told)| told.as_ref().is_some_and(|told| told.name == assignment.name()));
        let languages = grader.languages_of(own.map(|(submission, _)| submission));
        graded.records.push(record(machine, assignment, &languages)?);
        for each in &grader.all {
            graded.notices.extend(each.reference.notes_on_facts()?);
        }
        if options.options.sanitize {
            let lacking = languages.iter().filter(|(_, language)| !language.can_sanitize());
            let lacking: BTreeSet<&String> = lacking.map(|(name, _)| name).collect();
            graded.notices.extend(
                lacking.iter().map(|name| format!("there is no sanitizer for {name} on this machine")),
            );
        }
        grading.keep_assignment(assignment.fingerprint(), &assignment.laid_out()?)?;
        graders.insert(assignment.name(), grader);
    }

    let bar = ProgressBar::new(class.submissions.len() as u64);
    bar.set_style(ProgressStyle::with_template("Grading {wide_bar} {pos} of {len}, {eta} left")?);
    let grade = |(submission, told): (&Submission, &Option<Told>)| {
        let policy = options.late_policy.or_else(|| options.late_policies.get(&told.as_ref()?.name));
        let told = told.as_ref().map(|told| (&graders[told.name.as_str()], told.is_sure));
        let has_lost_deadline = told.is_none() && !options.late_policies.is_empty();
        let doubt =
            has_lost_deadline.then(|| "its assignment was not known, so no deadline was applied".into());
        let lateness = policy.map_or((None, doubt), |policy| policy.judge(submission));
        grade_one(submission, told, lateness, grading).inspect(|_| bar.inc(1))
    };
    // They are handed out one at a time, so that a slow submission holds up no others.
    let failures: Result<Vec<_>> =
        class.submissions.par_iter().zip(&told).with_max_len(1).map(grade).collect();
    bar.finish_and_clear();

    // A few who hand in another week's work do not change what the absent have missed.
    let is_most = |it: &&Coursework| {
        told.iter().flatten().filter(|told| told.name == it.name()).count() * 2
            > told.iter().flatten().count()
    };
    let missed = assignments.iter().find(|it| assignments.len() == 1 || is_most(it));
    for student in &class.absent {
        let absent = Submission { student: student.clone(), ..Submission::default() };
        let marks = unmarked::blank(&absent, missed.map(Into::into));
        grading.put_missing(Marks {
            status: Status::Missing,
            problem: Some("nothing was handed in".to_owned()),
            ..marks
        });
    }
    graded.failures = failures?.into_iter().flatten().collect();
    let all = || graders.values().flat_map(|graders| &graders.all);
    graded.compiled = all().map(|grader| grader.compiled.load(Ordering::Relaxed)).sum();
    graded.runs = all().map(|grader| grader.runs.load(Ordering::Relaxed)).sum();
    graded.notices.extend(options.late_policy.iter().flat_map(|policy| policy.notices(&class.submissions)));
    Ok(graded)
}

/// Keeps the stored result if nothing that it depends on has changed. Gives the grader's failure, if it failed.
fn grade_one(
    submission: &Submission,
    told: Option<(&Graders, bool)>,
    (late, late_doubt): (Option<Late>, Option<String>),
    grading: &Grading,
) -> Result<Option<String>> {
    let (grader, is_sure) = (told.map(|(grader, _)| grader), told.is_some_and(|(_, is_sure)| is_sure));
    let name = grader.map(|grader| grader.coursework.name());
    let submission =
        &Submission { mend: name.and_then(|name| grading.mend_for(name, submission)), ..submission.clone() };
    let key = MarksKey {
        grading: grader.map(|grader| grader.key(submission)).transpose()?,
        is_sure_of_assignment: is_sure,
        work: submission.digest(),
        passed_through: serde_json::to_string(&(&submission.student, &submission.flags, &late, &late_doubt))?,
    };
    if grading.keep(name, &submission.student.id, key.digest()) {
        return Ok(None);
    }
    let (mut marks, failure) = match grader.map(|grader| (grader.coursework, grader.grade(submission))) {
        None => (unmarked::unassigned(submission, "grade it with --assignment"), None),
        Some((_, Ok((marks, _)))) => (marks, None),
        Some((assignment, Err(error))) => (
            unmarked::failed(submission, Some(assignment.into()), &error),
            Some(format!("{}: {error:#}", submission.student.id)),
        ),
    };
    if !is_sure && marks.points().is_some_and(|points| points * 2 < marks.max) {
        marks.flags.push(Flag::OtherAssignment);
    }
    marks.flags.extend(late_doubt.map(Flag::UncertainLateness));
    grading.put(Marks { late, ..marks }, key.digest())?;
    Ok(failure)
}

/// Fails if a compiler that the class needs is not there.
fn record(
    machine: &Machine,
    assignment: &Coursework,
    languages: &[(String, &dyn Language)],
) -> Result<Record> {
    let versions = languages.iter().map(|(_, language)| language.version()).collect::<Result<Vec<_>>>()?;
    Ok(Record {
        name: assignment.name().to_owned(),
        title: assignment.title().to_owned(),
        rubric: assignment.origin().rubric.clone(),
        fingerprint: assignment.fingerprint().to_owned(),
        compiler: versions.into_iter().flatten().next(),
        protections: machine.protections(),
    })
}

/// Also loads the assignments that are needed, so that a mistake in one shows before anyone is graded.
fn tell_assignments(class: &Intake, given: Option<&Origin>) -> Result<(Vec<Option<Told>>, Vec<Coursework>)> {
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
    Ok((told, needed.into_values().map(|origin| Coursework::load(origin.clone())).collect::<Result<_>>()?))
}
