//! Writes the first files of a new assignment.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::DocumentMut;

use super::{Package, toml_list, toml_text};
use crate::assignment::{Assignment, Input, Limits, Reference};
use crate::lang::c::syntax::tokens::{Kind, tokens};
use crate::lang::c::{C, c_files};
use crate::lang::{Chosen, Language};
use crate::machine::Machine;
use crate::model::submission::Source;
use crate::run::{Ending, Program, Request, Runnable, Voice};

/// First guesses at input, for a solution that comes with no tests.
const SAMPLES: [(&str, &[&str]); 4] = [
    ("small numbers", &["3", "1", "2", "5", "4", "2", "1", "0"]),
    ("larger numbers", &["5", "42", "17", "99", "23", "8", "64", "0"]),
    ("equal numbers", &["2", "2", "2", "2", "2", "2", "2", "0"]),
    ("ones", &["1", "1", "1", "1", "1", "1", "1", "0"]),
];
/// A solution may well hang on input that was not meant for it, and that is not worth a long wait.
const TIME_FOR_A_SAMPLE: Duration = Duration::from_millis(100);
const MOST_KEYWORDS: usize = 8;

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

pub fn from_solution(machine: &Machine, name: &str, solution: &Path, io: Option<&Path>) -> Result<Package> {
    let sources = c_files(&crate::intake::single(solution)?);
    let sources = sources.with_context(|| format!("{} holds no C source", solution.display()))?;
    let built = C::alone(machine).build(&Chosen { sources: sources.clone(), ..Chosen::default() })?;
    let runnable = built.as_written().context("the solution does not compile")?;
    ensure!(built.sources == sources, "the solution's C files do not compile together");

    let mut package = Package::default();
    match &sources[..] {
        [only] => package.add(format!("reference/{name}/solution.c"), &only.text),
        several => several
            .iter()
            .for_each(|it| package.add(format!("reference/{name}/solution/{}", it.name), &it.text)),
    }
    let cases = match io {
        Some(folder) => imported_cases(folder, name, &mut package)?,
        None => sample_cases(machine, runnable)?,
    };
    let keywords = keywords(&sources);
    let rubric = include_str!("bundles/rubric.toml").replace("\"TITLE\"", &toml_text(name));
    package.add(
        format!("rubrics/{name}.toml"),
        rubric.replace("[\"KEYWORDS\"]", &toml_list(keywords.iter().map(String::as_str))),
    );
    package.add(format!("cases/{name}/cases.toml"), format!("{}{cases}", include_str!("bundles/cases.toml")));
    Ok(package)
}

/// Writes under the current folder, unless any part of the assignment is there already.
pub fn write_new(name: &str, package: &Package) -> Result<()> {
    for path in [format!("rubrics/{name}.toml"), format!("cases/{name}"), format!("reference/{name}")] {
        ensure!(
            fs::symlink_metadata(&path).is_err(),
            "{path} exists already, so nothing was written; choose another name"
        );
    }
    for (path, bytes) in &package.files {
        let write = || {
            Path::new(path).parent().map_or(Ok(()), fs::create_dir_all)?;
            File::create_new(path)?.write_all(bytes)
        };
        write().with_context(|| format!("cannot write {path}"))?;
    }
    Ok(())
}

/// Copies the tests as they are, and gives one entry for each folder of them.
fn imported_cases(io: &Path, name: &str, package: &mut Package) -> Result<String> {
    let mut folders = BTreeSet::new();
    for entry in walkdir::WalkDir::new(io).follow_links(true).sort_by_file_name() {
        let path = entry.with_context(|| format!("cannot read {}", io.display()))?.into_path();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        if path.is_file() && !is_hidden && (extension == "in" || extension == "out") {
            let copy = Path::new("io").join(path.strip_prefix(io)?).with_extension(&extension);
            folders.extend(copy.parent().filter(|_| extension == "in").map(|it| it.display().to_string()));
            package.add(format!("cases/{name}/{}", copy.display()), fs::read(&path)?);
        }
    }
    ensure!(!folders.is_empty(), "there are no `.in` files in {}", io.display());
    let entry = |folder: &String| {
        let name = toml_text(&folder.replacen("io", "test", 1).replace('/', " "));
        format!(
            "\n# Each .in file there is a case. Its .out file is expected, or else the solution's output.\n[[case]]\nname = {name}\ninput_file = {}\n",
            toml_text(folder)
        )
    };
    Ok(folders.iter().map(entry).collect())
}

/// Keeps the samples that the solution gets through, each with the lines that it read.
fn sample_cases(machine: &Machine, runnable: Arc<Runnable>) -> Result<String> {
    let mut program = Program::new(machine, Limits::default(), runnable);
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
    let literals = sources
        .iter()
        .flat_map(|source| tokens(&source.text))
        .filter(|it| it.kind == Kind::Literal && !it.in_directive);
    let texts: Vec<String> =
        literals.map(|literal| literal.text.replace("\\n", " ").replace("\\t", " ").to_lowercase()).collect();
    let words =
        texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphabetic())).filter(|word| word.len() > 3);
    let mut words: Vec<String> = words.map(String::from).collect::<BTreeSet<_>>().into_iter().collect();
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    words.truncate(MOST_KEYWORDS);
    words
}
