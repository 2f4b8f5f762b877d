//! Writes the first files of a new assignment.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::DocumentMut;

use super::functions::of_functions;
use super::learn::{Subject, learn, write_down};
use super::solution::Solution;
use super::tests_folder::Tests;
use super::{Package, Summary, toml_list, toml_text};
use crate::assignment::{Assignment, Input, Limits, Reference};
use crate::lang::{self, Language, Strictness};
use crate::machine::Machine;
use crate::model::submission::Source;
use crate::run::{Ending, Program, Request, Voice};

/// First guesses at input, for a plain assignment whose solution comes with no tests.
const SAMPLES: [(&str, &[&str]); 4] = [
    ("small numbers", &["3", "1", "2", "5", "4", "2", "1", "0"]),
    ("larger numbers", &["5", "42", "17", "99", "23", "8", "64", "0"]),
    ("equal numbers", &["2", "2", "2", "2", "2", "2", "2", "0"]),
    ("ones", &["1", "1", "1", "1", "1", "1", "1", "0"]),
];
/// A solution may well hang on input that was not meant for it, and that is not worth a long wait.
const TIME_FOR_A_SAMPLE: Duration = Duration::from_millis(100);
const MOST_KEYWORDS: usize = 8;
pub(super) const MEMORY_CRITERION: &str = include_str!("bundles/memory.toml");

pub fn like(name: &str, model: &Assignment) -> Result<Package> {
    let mut package = Package::of(model, name);
    // A built-in game cannot be edited, so the copy's solution takes its place.
    if matches!(model.rubric.reference, Some(Reference::Game(_))) && model.solution().is_some() {
        let mut rubric: DocumentMut = crate::text::decode(&model.files.rubric).unwrap_or_default().parse()?;
        rubric.remove("reference");
        package.add(format!("rubrics/{name}.toml"), rubric.to_string());
    }
    Ok(package)
}

/// How an assignment is to be started from a solution.
#[derive(Clone, Copy, Default)]
pub struct Wishes<'w> {
    /// A folder of tests.
    pub io: Option<&'w Path>,
    pub provided: &'w [Source],
    pub is_plain: bool,
    /// Test the functions, although there is a `main`.
    pub tests_functions: bool,
}

pub fn from_solution(
    machine: &Machine,
    name: &str,
    path: &Path,
    wishes: Wishes,
) -> Result<(Package, Summary)> {
    let solution = Solution::read(machine, path, wishes.provided)?;
    match solution.language.draft_calls(&solution.sources)? {
        Some(drafts) if wishes.tests_functions || !drafts.has_main => {
            ensure!(
                wishes.io.is_none(),
                "the solution's functions are tested by calls, so there is no use for --io"
            );
            of_functions(machine, name, solution, drafts)
        }
        None if wishes.tests_functions => {
            bail!("functions in {} cannot be tested one by one", solution.language.name())
        }
        _ if wishes.is_plain => Ok((plain(machine, name, &solution, wishes.io)?, Summary::default())),
        _ => learnt(machine, name, &solution, wishes.io),
    }
}

/// An assignment that is marked by learnt facts, with found cases beside the lecturer's own.
fn learnt(
    machine: &Machine,
    name: &str,
    solution: &Solution,
    io: Option<&Path>,
) -> Result<(Package, Summary)> {
    let (language, sources, built) = (&*solution.language, &solution.sources, solution.build()?);
    let mut tests = io.map(Tests::read).transpose()?.unwrap_or_default();
    tests.find_data(program_of(machine, language, sources)?, &solution.path, sources)?;
    let (examples, limits) = (tests.samples(), Limits::default());
    let subject = Subject {
        machine,
        language,
        sources,
        limits,
        examples,
        data: tests.usual_data(),
        kept: vec![],
        dropped: vec![],
    };
    let lesson = learn(&subject)?;
    let mut summary = Summary::of(&lesson, &format!("cases/{name}/"), vec![]);
    tests.written.extend(lesson.written.iter().cloned());
    summary.lines.splice(0..0, tests.summary());
    summary.notes.append(&mut tests.notes);
    let makefile =
        "A criterion with `by = \"makefile\"` would ask that students' Makefiles build their programs.";
    summary.lines.extend(solution.path.join("Makefile").is_file().then(|| makefile.to_owned()));
    if lesson.is_random && tests.has_outputs() {
        tests.drop_outputs();
        summary.notes.push("the .out files were left out, since they show other draws".to_owned());
    }

    let mut rubric = tests.comparing_written(include_str!("bundles/rubric.toml"));
    rubric.extend(language.allocates(&built).then_some(MEMORY_CRITERION));
    summary.notes.extend(solution.doubt());
    if lesson.has_failing_exit {
        rubric = rubric.replace("# exit_status", "exit_status");
    }
    // An .out file has only what went to the standard output.
    if lesson.uses_stderr && tests.has_outputs() {
        rubric = rubric.replace("with-output", "ignored");
    }
    let entries = if lesson.is_random { tests.entries_with_draws(&lesson.examples) } else { tests.entries() };
    let mut package =
        package(name, solution, &rubric, &(include_str!("bundles/cases.toml").to_owned() + &entries));
    tests.copy(&mut package, name);
    for (file, text) in write_down(&lesson, |_| None, BTreeSet::new())?.files {
        package.add(format!("cases/{name}/{file}"), text);
    }
    Ok((package, summary))
}

/// An assignment that compares the whole output, with nothing learnt.
fn plain(machine: &Machine, name: &str, solution: &Solution, io: Option<&Path>) -> Result<Package> {
    solution.build()?;
    let mut tests = io.map(Tests::read).transpose()?.unwrap_or_default();
    let program = program_of(machine, &*solution.language, &solution.sources)?;
    let entries = match io {
        Some(_) => tests.find_data(program, &solution.path, &solution.sources).map(|()| tests.entries())?,
        None => sample_cases(program)?,
    };
    let cases = include_str!("bundles/plain-cases.toml").to_owned() + &entries;
    let rubric = tests.comparing_written(include_str!("bundles/plain-rubric.toml"));
    let mut package = package(name, solution, &rubric, &cases);
    tests.copy(&mut package, name);
    Ok(package)
}

fn package(name: &str, solution: &Solution, rubric: &str, cases: &str) -> Package {
    let mut package = solution.package(name);
    let rubric = titled(rubric, name, &keywords(&solution.sources));
    package.add(format!("rubrics/{name}.toml"), solution.with_provided(&rubric));
    package.add(format!("cases/{name}/cases.toml"), cases);
    package
}

pub(super) fn titled(rubric: &str, name: &str, keywords: &[String]) -> String {
    let rubric = rubric.replace("\"TITLE\"", &toml_text(name));
    rubric.replace("[\"KEYWORDS\"]", &toml_list(keywords.iter().map(String::as_str)))
}

/// Fails if any part of the assignment is under the current folder already.
pub fn refuse_existing(name: &str) -> Result<()> {
    for path in [format!("rubrics/{name}.toml"), format!("cases/{name}"), format!("reference/{name}")] {
        ensure!(
            fs::symlink_metadata(&path).is_err(),
            "{path} exists already, so nothing was written; choose another name, or use `grader learn {name}`"
        );
    }
    Ok(())
}

/// Writes under the current folder, and never over a file.
pub fn write_new(package: &Package) -> Result<()> {
    for (path, bytes) in &package.files {
        let write = || {
            Path::new(path).parent().map_or(Ok(()), fs::create_dir_all)?;
            File::create_new(path)?.write_all(bytes)
        };
        write().with_context(|| format!("cannot write {path}"))?;
    }
    Ok(())
}

fn program_of<'a>(machine: &'a Machine, language: &dyn Language, sources: &[Source]) -> Result<Program<'a>> {
    let runnable =
        language.build_as_it_is(sources, Strictness::Usual)?.context("the solution does not compile")?;
    Ok(Program::new(machine, Limits::default(), runnable))
}

/// Keeps the samples that the solution gets through, each with the lines that it read.
fn sample_cases(mut program: Program) -> Result<String> {
    let mut cases = String::new();
    for end_of_input in [false, true] {
        let mut outputs = BTreeSet::new();
        for (name, lines) in SAMPLES {
            let typed = Input::Typed(lines.iter().map(|line| line.to_string()).collect());
            let run = program.run_for(&Request { end_of_input, ..Request::new(typed) }, TIME_FOR_A_SAMPLE)?;
            let read = &lines[..run.said(Voice::Typed).count()];
            if matches!(run.ending, Ending::Exited(_)) && outputs.insert(run.all(Voice::Printed)) {
                cases += &match read {
                    [] => "\n[[case]]\nname = \"no input\"\n".to_owned(),
                    _ => format!("\n[[case]]\nname = {}\ntyped = [{}]\n", toml_text(name), read.join(", ")),
                };
                cases.extend(end_of_input.then_some("end_of_input = true\n"));
            }
        }
        if !cases.is_empty() {
            return Ok(format!(
                "\n# These are only first guesses. Add real cases here, or with `grader record`.{cases}"
            ));
        }
    }
    bail!("the solution crashes or hangs on simple numbers; give it real input with --io")
}

/// The longest words that the solution prints, which a right program prints too.
fn keywords(sources: &[Source]) -> Vec<String> {
    let literals = sources.iter().flat_map(lang::literals);
    let texts: Vec<String> =
        literals.map(|it| it.replace("\\n", " ").replace("\\t", " ").to_lowercase()).collect();
    let words =
        texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphabetic())).filter(|word| word.len() > 3);
    let mut words: Vec<String> = words.map(String::from).collect::<BTreeSet<_>>().into_iter().collect();
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    words.truncate(MOST_KEYWORDS);
    words
}
