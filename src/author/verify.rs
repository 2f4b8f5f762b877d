//! Proves an assignment: right work earns everything, and wrong work does not.

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::coverage::Coverage;
use crate::assignment::{ANY_FILE, By, Case, is_meant};
use crate::compare::{last_words, readable};
use crate::digest::Digest;
use crate::lang::{Chosen, Language, Mutant, Probed, Strictness, Trace};
use crate::model::flag::Flag;
use crate::model::marks::Marks;
use crate::model::outcome::Outcome;
use crate::model::outcome::Why;
use crate::model::submission::{Source, Submission};
use crate::number::is_number;
use crate::pipeline::Grader;
use crate::run::{Misuse, Program, Request, Voice};

/// One answer to this many different cases is no coincidence.
const QUESTIONS: usize = 3;

#[derive(Default)]
pub struct Proof {
    /// What was checked, and whether it holds.
    pub steps: Vec<(String, bool)>,
    /// Weak spots that do not make it unsound.
    pub notes: Vec<String>,
    /// The branches of the solution that no case takes.
    pub unreached: Vec<String>,
    pub planted: Vec<Planted>,
}

pub struct Planted {
    /// Such as "solution.c:12: `<` became `<=`".
    pub mistake: String,
    /// The criteria that it lost by how it behaves. None: it survived.
    pub lost: Vec<String>,
    is_grave: bool,
}

impl Proof {
    pub fn is_sound(&self) -> bool {
        self.steps.iter().all(|(_, holds)| *holds)
    }
}

pub fn verify(grader: &Grader, plants_mistakes: bool) -> Result<Proof> {
    let assignment = grader.assignment;
    let solution = assignment
        .solution()
        .with_context(|| format!("`{}` has no solution to verify it with", assignment.name()))?;
    let grade = |sources: &[Source]| grader.grade(&submission(sources)).map(|(marks, _)| marks);
    let (language, chosen) = grader
        .choose(&submission(&solution))
        .map_err(|cause| anyhow!("the solution cannot be built: {cause}"))?;
    let mut proof = Proof::default();

    let marks = grade(&solution)?;
    let faults = shortfalls(grader, &marks);
    proof.steps.push(match faults.is_empty() {
        true => ("the solution earns full marks".to_owned(), true),
        false => (format!("the solution does not earn full marks:\n{}", faults.join("\n")), false),
    });
    if marks.problem.is_some() {
        return Ok(proof);
    }
    proof.steps.push(match unsteady_case(grader, language, &chosen)? {
        None => ("the solution does the same on every run".to_owned(), true),
        Some(case) => (format!("the solution does something else on each run of the case `{case}`"), false),
    });
    proof.steps.extend(one_answer(grader)?.map(|said| {
        (format!("the solution does the same whatever a case gives it, and ends with {said}; is a file missing?"), false)
    }));
    proof.steps.extend(
        call_out_of_bounds(grader, language, &chosen)?.map(|call| {
            (format!("the solution goes outside an array in `{call}`; is a length wrong?"), false)
        }),
    );
    proof.notes = weak_spots(grader, &marks)?;
    if let Some(coverage) = coverage(grader, language, &chosen.sources)? {
        proof.steps.push((coverage.summary(), !coverage.is_mostly_unrun()));
        match coverage.unopened() {
            Some(opening) if coverage.always_lacks_a_file => {
                proof.steps.push((format!("{opening}; give the cases that file in `files`"), false))
            }
            opening => proof.notes.extend(opening),
        }
        proof.unreached = coverage.unreached();
    }
    let empty = grader.languages.all().find_map(Language::empty_program).map(|source| vec![source]);
    for (what, sources) in [("an empty program", empty), ("the starter", assignment.starter())] {
        if let Some(marks) = sources.as_deref().map(grade).transpose()? {
            let holds = marks.problem.is_some() || !lost_by_behaviour(grader, &marks).is_empty();
            proof.steps.push((
                format!("{what} gets {} of {}", marks.points().unwrap_or_default(), marks.max),
                holds,
            ));
        }
    }

    if plants_mistakes && proof.is_sound() {
        proof.planted = plant(grader, language, &solution)?;
        let (caught, all) =
            (proof.planted.iter().filter(|planted| !planted.lost.is_empty()).count(), proof.planted.len());
        // Some survivors change nothing, so a person has to read them. Half or more is no accident.
        proof.steps.push((
            format!("the cases catch {caught} of {all} planted mistakes"),
            all == 0 || caught * 2 > all,
        ));
        let unnoticed = proof.planted.iter().filter(|planted| planted.is_grave && planted.lost.is_empty());
        let step = |it: &Planted| {
            (format!("one pass gets full marks ({}); add a case that needs more", it.mistake), false)
        };
        proof.steps.extend(unnoticed.map(step));
    }
    Ok(proof)
}

/// A case in which two runs of the same program differ, if there is one.
fn unsteady_case<'a>(
    grader: &Grader<'a>,
    language: &dyn Language,
    chosen: &Chosen,
) -> Result<Option<&'a str>> {
    let assignment = grader.assignment;
    let Some(runnable) = language.build(chosen)?.runnable else { return Ok(None) };
    let [mut one, mut other] =
        [(); 2].map(|()| Program::new(grader.machine, assignment.rubric.limits, runnable.clone()));
    for case in &assignment.cases {
        let request = Request::for_case(assignment, case, &assignment.rubric.readings[0]);
        let (first, second) = (one.run(&request)?, other.run(&request)?);
        if (&first.events, &first.files) != (&second.events, &second.files) {
            return Ok(Some(&case.name));
        }
    }
    Ok(None)
}

/// What such a call expects is whatever lay beside the array. Where memory is marked, the solution's mark shows that.
fn call_out_of_bounds<'a>(
    grader: &Grader<'a>,
    language: &dyn Language,
    chosen: &Chosen,
) -> Result<Option<&'a str>> {
    let (assignment, rubric) = (grader.assignment, &grader.assignment.rubric);
    let calls: Vec<&Case> = assignment.cases.iter().filter(|case| case.written_call().is_some()).collect();
    if calls.is_empty() || rubric.has(By::Memory) || !language.can_sanitize() {
        return Ok(None);
    }
    let Some(strict) = language.build_as_it_is(&chosen.sources, Strictness::Strict)? else { return Ok(None) };
    let mut program = Program::new(grader.machine, rubric.limits, strict);
    for case in calls {
        let run = program.run_once(&Request::for_case(assignment, case, &rubric.readings[0]), None)?;
        if run.heap.count(Misuse::Overflow) > 0 {
            return Ok(Some(&case.name));
        }
    }
    Ok(None)
}

/// The reference's last words, if cases that differ all get one answer from it, apart from their arguments.
fn one_answer(grader: &Grader) -> Result<Option<String>> {
    let (assignment, reading) = (grader.assignment, &grader.assignment.rubric.readings[0]);
    let (mut questions, mut answers, mut said) = (BTreeSet::new(), BTreeSet::new(), None);
    for case in &assignment.cases {
        let Some(run) = grader.reference.run(case, reading, None)?.filter(|_| !case.is_call()) else {
            return Ok(None);
        };
        let printed = readable(&[run.all(Voice::Printed), run.all(Voice::Stderr)].concat());
        // An argument that is printed back may be the whole answer, but hardly if it is a file's name.
        let names = case.setup.args.iter().filter(|arg| arg.contains(['.', '/']) && !is_number(arg));
        let printed = names.fold(printed, |text, name| text.replace(name, ""));
        questions.insert(Digest::of(&(&case.setup.args, &case.setup.input)));
        answers.insert(Digest::of(&(&printed, &run.files, &run.ending)));
        said = Some(last_words(&run)).filter(|_| printed.contains(char::is_alphabetic));
    }
    Ok(said.filter(|_| questions.len() >= QUESTIONS && answers.len() == 1))
}

/// Gives `None` if the language cannot tell.
fn coverage(grader: &Grader, language: &dyn Language, sources: &[Source]) -> Result<Option<Coverage>> {
    let (assignment, rubric) = (grader.assignment, &grader.assignment.rubric);
    let Some(Probed { runnable, survey }) = language.build_probed(sources)? else { return Ok(None) };
    let mut program = Program::new(grader.machine, Probed::limits(rubric.limits), runnable);
    let mut traces = Vec::new();
    for case in &assignment.cases {
        // The probes take in all the input at the start, so it has to end.
        let request =
            Request { end_of_input: true, ..Request::for_case(assignment, case, &rubric.readings[0]) };
        traces.push(Trace { steps: vec![], ..Trace::of(&program.run_once(&request, None)?) });
    }
    Ok(traces.iter().any(|it| !it.counts.is_empty()).then(|| Coverage::of(&survey, traces.iter())))
}

fn weak_spots(grader: &Grader, of_solution: &Marks) -> Result<Vec<String>> {
    let situations = of_solution.criteria.iter().flat_map(|mark| &mark.situations);
    let unjudged = situations.filter(|situation| situation.outcome == Outcome::NotJudged(Why::TooFewDraws));
    let mut notes: Vec<String> = unjudged
        .map(|it| {
            format!("there are too few cases to judge whether {}, so every student is flagged", it.name)
        })
        .collect();
    notes.extend(grader.reference.notes_on_facts()?);
    notes.extend(grader.reference.note_on_leaks()?);
    let is_by_share = |id: &str| {
        grader.assignment.rubric.criterion(id).is_some_and(|it| it.by == By::Share && it.points.is_some())
    };
    for mark in of_solution.criteria.iter().filter(|mark| mark.situations.len() == 1 && is_by_share(&mark.id))
    {
        let cases = grader.assignment.cases.iter().filter(|case| case.criterion.as_ref() == Some(&mark.id));
        if cases.filter(|case| case.facts().is_some() && case.situation.is_none()).count() > 1 {
            notes.push(format!(
                "`{}` has one fact, so failing any one case costs all of it; `by = \"cases\"` gives a share",
                mark.id
            ));
        }
    }
    for case in grader.assignment.cases.iter().filter(|case| case.follows_reference()) {
        if !case.follows_draws()
            && !case.is_steered()
            && grader
                .reference
                .run(case, &grader.assignment.rubric.readings[0], None)?
                .is_some_and(|run| run.draws > 0)
        {
            let name = &case.name;
            notes.push(format!("the case `{name}` is random, so a right program that uses rand() in another way fails it; give it `sides`"));
            break;
        }
    }
    for case in &grader.assignment.cases {
        if let Some(file) = uncompared(grader, case)? {
            let name = &case.name;
            notes.push(format!("the solution writes {file} in the case `{name}`, and nothing compares it; add it to `compare.files`"));
            break;
        }
    }
    Ok(notes)
}

/// A file that the reference writes or changes in the case, and that the case does not compare.
pub fn uncompared(grader: &Grader, case: &Case) -> Result<Option<String>> {
    if !case.needs_reference() && !case.is_in_order() {
        return Ok(None);
    }
    let watched = Case { compare: case.compare.for_files(vec![ANY_FILE.to_owned()]), ..case.clone() };
    let run =
        grader.reference.run(&watched, &grader.assignment.rubric.readings[0], None)?.unwrap_or_default();
    Ok(run.files.iter().map(|(name, _)| name.clone()).find(|name| !is_meant(case.compare.files(), name)))
}

fn plant(grader: &Grader, language: &dyn Language, solution: &[Source]) -> Result<Vec<Planted>> {
    let files = solution.iter().enumerate();
    let all: Vec<_> = files
        .flat_map(|(file, source)| language.plant(source).into_iter().map(move |it| (file, it)))
        .collect();
    let bar = ProgressBar::new(all.len() as u64);
    let try_one = |(file, mutant): (usize, Mutant)| {
        let mut sources = solution.to_vec();
        sources[file].text = mutant.text;
        let (marks, _) = grader.grade(&submission(&sources))?;
        bar.inc(1);
        let mistake = format!("{}:{}: {}", sources[file].name, mutant.line, mutant.what);
        // One that does not compile as it is says nothing about the cases.
        Ok((marks.problem.is_none() && marks.repairs.is_empty()).then(|| Planted {
            mistake,
            lost: lost_by_behaviour(grader, &marks),
            is_grave: mutant.is_grave,
        }))
    };
    let planted: Result<Vec<Option<Planted>>> = all.into_par_iter().with_max_len(1).map(try_one).collect();
    bar.finish_and_clear();
    Ok(planted?.into_iter().flatten().collect())
}

fn submission(sources: &[Source]) -> Submission {
    Submission { sources: sources.to_vec(), ..Submission::default() }
}

/// A compiler warning or a source rule is no credit to the cases.
fn lost_by_behaviour(grader: &Grader, marks: &Marks) -> Vec<String> {
    let is_behaviour = |id: &str| {
        grader
            .assignment
            .rubric
            .criterion(id)
            .is_some_and(|it| it.is_tested_by_cases() || matches!(it.by, By::Crashes | By::Memory))
    };
    marks
        .criteria
        .iter()
        .filter(|mark| mark.points < mark.max && is_behaviour(&mark.id))
        .map(|mark| mark.id.clone())
        .collect()
}

/// A solution comes with no documents and no Makefile, so those are not held against it.
fn shortfalls(grader: &Grader, marks: &Marks) -> Vec<String> {
    let needs_documents = |id: &str| {
        grader.assignment.rubric.criterion(id).is_some_and(|it| matches!(it.by, By::Documents | By::Makefile))
    };
    let short = marks.criteria.iter().filter(|mark| mark.points < mark.max && !needs_documents(&mark.id));
    let reasons = short.flat_map(|mark| {
        mark.losses.iter().map(move |loss| {
            let detail = loss.evidence.first().map(|it| &it.what).or(loss.notes.first().map(|it| &it.text));
            format!("{}: {} {}", mark.id, loss.reason(), detail.cloned().unwrap_or_default())
        })
    });
    // Too few draws is a weak spot of the cases, and has a note of its own.
    let flags =
        marks.flags.iter().filter(|flag| !matches!(flag, Flag::NotJudged { why: Why::TooFewDraws, .. }));
    reasons.chain(marks.problem.clone()).chain(flags.map(Flag::to_string)).collect()
}
