//! Finds the mistakes in a rubric that are not in its syntax, before anyone is graded.

use std::collections::BTreeSet;

use anyhow::Result;

use super::compare::{Ignore, WORDING_WITHOUT_FACTS};
use super::rubric::{By, Criterion, Limits, Reference};
use super::{Assignment, Case, Document, Stage};
use crate::model::points::Points;

pub(super) fn rubric(assignment: &Assignment, document: &Document, stage: Stage) -> Result<()> {
    let rubric = &assignment.rubric;
    for (index, criterion) in rubric.criteria.iter().enumerate() {
        let is_repeated = rubric.criteria[..index].iter().any(|earlier| earlier.id == criterion.id);
        let fault = is_repeated.then_some(("two criteria have this id", "rename one"));
        if let Some((message, hint)) = fault.or_else(|| criterion_fault(assignment, criterion, stage)) {
            return Err(document.error(&["[[criterion]]", &criterion.id], message, hint));
        }
    }
    let sum: Points = rubric.criteria.iter().filter_map(|criterion| criterion.points).sum();
    if sum != rubric.points {
        let message = format!("the criteria add up to {sum} points, not {}", rubric.points);
        return Err(document.error(&["points ="], &message, "change the total, or a criterion's points"));
    }
    if let Some(key) = bad_limit(&rubric.limits) {
        return Err(document.error(&[key], "this limit is out of range", "see the limits in the manual"));
    }
    if rubric.slips.most.is_some_and(|most| most <= Points::ZERO) {
        return Err(document.error(
            &["[slips]", "most"],
            "a slip must cost something",
            "give more than 0, or leave this out",
        ));
    }
    super::language::check(assignment, document)?;
    names(assignment, document)?;
    ignored_wording(assignment, document)?;
    commands(assignment, document)
}

fn criterion_fault(
    assignment: &Assignment,
    criterion: &Criterion,
    stage: Stage,
) -> Option<(&'static str, &'static str)> {
    let amounts: Vec<Points> =
        [criterion.points, criterion.bonus, criterion.deduct].into_iter().flatten().collect();
    let is_tested = assignment.cases.iter().any(|case| case.criteria().any(|id| id == criterion.id));
    let counts_faults = !matches!(criterion.by, By::Share | By::Levels | By::Style | By::Makefile | By::Hand);
    let is_plain_id =
        !criterion.id.is_empty() && criterion.id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let remarks = &criterion.remarks;
    let remark_ids: BTreeSet<&String> = remarks.iter().map(|remark| &remark.id).collect();
    let faults = [
        (!is_plain_id, "this is no usable id", "use letters, digits and dashes"),
        (amounts.len() != 1, "a criterion has exactly one amount", "give it `points`, `bonus` or `deduct`"),
        (
            amounts.iter().chain(&criterion.each).any(|it| *it < Points::ZERO),
            "an amount is below 0",
            "write a deduction as `deduct = 5`",
        ),
        (
            criterion.each.is_some() && !counts_faults,
            "`each` does nothing here",
            "it is for criteria that count faults",
        ),
        (
            (criterion.by == By::Rules) == criterion.rules.is_empty(),
            "`by = \"rules\"` and `rules` go together",
            "add the other",
        ),
        (
            (criterion.by == By::Documents) == criterion.documents.is_empty(),
            "`by = \"documents\"` and `documents` go together",
            "add the other",
        ),
        (
            criterion.by != By::Hand && !remarks.is_empty(),
            "`remarks` are for a criterion that a TA marks",
            "add `by = \"hand\"`",
        ),
        (remark_ids.len() < remarks.len(), "two remarks have one id", "rename one"),
        (
            remarks.iter().any(|it| it.id.trim().is_empty() || it.text.trim().is_empty()),
            "a remark has an empty `id` or `text`",
            "fill it in",
        ),
        (
            remarks.iter().any(|it| it.deduct < Points::ZERO || it.deduct > criterion.worth()),
            "a remark takes off less than 0, or more than the criterion is worth",
            "write what it takes off as `deduct = 2`",
        ),
        // A student's kit lacks the hidden cases.
        (
            criterion.is_tested_by_cases()
                && !is_tested
                && assignment.kit.is_none()
                && stage == Stage::Finished,
            "nothing tests this criterion",
            "name it in a case's `criterion`, or mark it `by = \"hand\"`",
        ),
    ];
    faults.into_iter().find_map(|(is_so, message, hint)| is_so.then_some((message, hint)))
}

fn bad_limit(limits: &Limits) -> Option<&'static str> {
    let ranges = [
        ("cpu_seconds", (0.01..=3600.0).contains(&limits.cpu_seconds)),
        ("output_kb", (1..=65536).contains(&limits.output_kb)),
        ("memory_mb", limits.memory_mb >= 16),
        ("processes", (1..=1024).contains(&limits.processes)),
        ("compile_seconds", (1..=3600).contains(&limits.compile_seconds)),
        ("repairs", limits.repairs <= 10),
    ];
    ranges.into_iter().find_map(|(key, is_in_range)| (!is_in_range).then_some(key))
}

/// Every file, function and game that the rubric names must exist.
fn names(assignment: &Assignment, document: &Document) -> Result<()> {
    let (rubric, functions) = (&assignment.rubric, &assignment.rubric.functions);
    let one_of = |kind: &str, name: &str, known: &[&str]| {
        if known.contains(&name) {
            return Ok(());
        }
        let hint = Document::nearest(name, known.iter().copied());
        Err(document.error(&[name], &format!("there is no {kind} `{name}`"), &hint))
    };

    let files: Vec<&str> = assignment.files.cases.keys().map(String::as_str).collect();
    let stand_ins = functions.stand_ins.iter().filter(|_| assignment.kit.is_none());
    for file in rubric.build.provided.iter().chain(&functions.driver).chain(stand_ins) {
        one_of("file in the cases folder named", file, &files)?;
    }
    let folders: Vec<&str> = files.iter().filter_map(|file| Some(file.rsplit_once('/')?.0)).collect();
    for folder in rubric.readings.iter().filter_map(|reading| reading.folder.as_ref()) {
        if assignment.kit.is_none() {
            one_of("folder in the cases folder named", folder, &folders)?;
        }
    }
    let declared: Vec<&str> = assignment.functions.iter().map(String::as_str).collect();
    for function in rubric.criteria.iter().flat_map(|it| &it.rules.prototypes).chain(&functions.given) {
        one_of("prototype under `[functions]` for", function, &declared)?;
    }
    if let Some(Reference::Game(game)) = &rubric.reference {
        one_of("built-in game", game, &crate::reference::GAMES.map(|(name, _)| name))?;
    }
    Ok(())
}

/// A rubric may ignore the wording for the sake of some cases only, but then some case must have facts.
fn ignored_wording(assignment: &Assignment, document: &Document) -> Result<()> {
    let ignoring = || assignment.cases.iter().filter(|case| case.compare.ignores(Ignore::Wording));
    let has_facts = |case: &Case| case.facts().is_some_and(|facts| !facts.all.is_empty());
    let Some(case) = ignoring().next().filter(|_| !ignoring().any(has_facts) && assignment.kit.is_none())
    else {
        return Ok(());
    };
    let rubric = &assignment.rubric;
    let mut in_rubric = rubric.criteria.iter().map(|criterion| &criterion.compare).chain([&rubric.compare]);
    let file = &case.origin.file;
    let case_file = Document::new(assignment.origin.case_path(file), &assignment.files.cases[file])?;
    let document = if in_rubric.any(|it| it.ignores(Ignore::Wording)) { document } else { &case_file };
    Err(document.error(&["ignore", "wording"], WORDING_WITHOUT_FACTS, "give the cases facts, or take it out"))
}

fn commands(assignment: &Assignment, document: &Document) -> Result<()> {
    let rubric = &assignment.rubric;
    if rubric.languages.iter().any(|language| language.run.is_empty()) {
        return Err(document.error(
            &["[[language]]", "run"],
            "this command is empty",
            "give the program, then its arguments",
        ));
    }
    let needs_solution =
        |case: &&Case| case.is_call() || case.needs_reference() && rubric.reference.is_none();
    match assignment.cases.iter().find(needs_solution) {
        Some(case) if assignment.kit.is_none() && assignment.solution().is_none() => {
            let message = format!("the case `{}` has nothing to be compared with", case.name);
            let hint =
                format!("add reference/{}/solution.c, or state what the case expects", assignment.name());
            Err(document.error(&["title"], &message, &hint))
        }
        _ => Ok(()),
    }
}
