//! Learns an assignment again, from its solution and its cases as they are now.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::learn::{EVER_FOUND, FACTS, Sample, Subject, earlier_finds, learn, write_down};
use super::solution::{Solution, add_solution};
use super::{Package, Summary};
use crate::assignment::{Assignment, Case, FOUND, Origin};
use crate::lang::Languages;
use crate::machine::Machine;
use crate::model::submission::Submission;

/// Nothing is written until all has been learnt.
pub fn learn_again(machine: &Machine, origin: Origin, new_solution: Option<&Path>) -> Result<Summary> {
    let assignment = Assignment::load(origin)?;
    let (name, cases) = (assignment.name(), &assignment.cases);
    let is_learnt =
        |case: &&Case| case.is_in_order() && case.origin.facts.as_deref() == Some(FACTS) && !case.is_call();
    ensure!(
        !cases.iter().all(Case::is_call),
        "`{name}` is marked by calls, which take their answers from the solution, so there is nothing to learn; \
         put a new solution in reference/{name}, and use `grader verify {name}`"
    );
    let root = assignment.origin.root().filter(|_| cases.iter().any(|case| is_learnt(&case)));
    let root = root
        .with_context(|| format!("`{name}` was not learnt from a solution; start one with `grader new`"))?;
    ensure!(assignment.kit.is_none(), "this is a student's kit, which has no solution to learn from");

    let provided: Vec<_> =
        assignment.rubric.build.provided.iter().filter_map(|it| assignment.source(it)).collect();
    let given = new_solution.map(|path| Solution::read(machine, path, &provided)).transpose()?;
    given.as_ref().map(Solution::build).transpose()?;
    let sources = given.map(|it| it.sources).or_else(|| assignment.solution());
    let submission = Submission { sources: sources.unwrap_or_default(), ..Submission::default() };
    let languages = Languages::new(machine, &assignment)?;
    let (language, chosen) = languages
        .choose(&submission)
        .map_err(|cause| anyhow::anyhow!("the solution cannot be built: {cause}"))?;
    language.build(&chosen)?.as_written().context("the solution does not compile")?;

    let folder = root.join("cases").join(name);
    let read = |file: &str| crate::text::decode(&fs::read(folder.join(file)).ok()?);
    let samples = |is_found: bool| -> Vec<Sample> {
        let those = cases.iter().filter(is_learnt).filter(|case| (case.origin.file == FOUND) == is_found);
        those.map(|case| Sample::of(&assignment, case)).collect()
    };
    let (examples, kept) = (samples(false), samples(true));
    let mut dropped = read(EVER_FOUND)
        .map(|text| earlier_finds(&text, &assignment.files.cases))
        .transpose()?
        .unwrap_or_default();
    dropped.retain(|old| {
        !kept
            .iter()
            .any(|it| (&it.args, &it.text, &it.rolls.draws) == (&old.args, &old.text, &old.rolls.draws))
    });
    let (limits, data) =
        (assignment.rubric.limits, kept.first().map(|it| it.files.clone()).unwrap_or_default());
    let lesson = learn(&Subject {
        machine,
        language,
        sources: &chosen.sources,
        limits,
        examples,
        data,
        kept,
        dropped,
    })?;
    let written = write_down(&lesson, read, cases.iter().map(|case| case.name.clone()).collect())?;

    if new_solution.is_some() {
        replace_solution(&assignment, root, &chosen.sources)?;
    }
    for (file, text) in &written.files {
        crate::files::replace(&folder.join(file), text.as_bytes())?;
    }
    Ok(Summary::of(&lesson, &format!("{}/", assignment.origin.case_path("")), written.changes))
}

fn replace_solution(
    assignment: &Assignment,
    root: &Path,
    sources: &[crate::model::submission::Source],
) -> Result<()> {
    let (name, mut package) = (assignment.name(), Package::default());
    add_solution(&mut package, name, sources);
    let is_of_solution = |path: &&String| path.starts_with("solution.") || path.starts_with("solution/");
    let old = assignment
        .files
        .reference
        .keys()
        .filter(is_of_solution)
        .map(|path| format!("reference/{name}/{path}"));
    let left_over: Vec<String> = old.filter(|path| !package.files.contains_key(path)).collect();
    ensure!(
        left_over.is_empty(),
        "the new solution has nothing to take the place of {}; remove that first",
        left_over.join(", ")
    );
    package.files.iter().try_for_each(|(path, bytes)| crate::files::replace(&root.join(path), bytes))
}
