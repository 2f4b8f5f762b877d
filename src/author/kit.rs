//! A student's copy of an assignment. Files go in by name, so that nothing private can come along by accident.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::{Context, Result, ensure};
use toml::{Table, Value};

use super::Package;
use crate::assignment::{Assignment, By, Case, Coursework, Kit, Reference, is_toml};
use crate::lang::c::syntax::includes_file;
use crate::lang::c::syntax::tokens::{Kind, tokens};
use crate::model::submission::Source;
use crate::pipeline::{Grader, Graders, recording};
use crate::text::base_name;

/// A run of this many tokens in common with the solution is no coincidence.
const COPIED_TOKENS: usize = 30;

const GETTING_GRADER: &str = "and the program `grader`, on Linux, macOS or WSL 2. Your course may \
    have it installed, or hand it out beside this kit: it is one file, to put anywhere on your PATH. Otherwise build it \
    from its source with `cargo install --path . --locked`. `grader doctor` then says whether all is well.";

/// Also gives what the kit leaves unchecked.
pub fn kit(graders: &Graders) -> Result<(Package, Vec<String>)> {
    let (coursework, mut package, mut unchecked) = (graders.coursework, Package::default(), Vec::new());
    for grader in &graders.all {
        let (own, left_out) = files_of(grader)?;
        let part = coursework.sheet().map(|_| format!("{}: ", base_name(grader.assignment.name())));
        package.files.extend(own.files);
        unchecked
            .extend(left_out.iter().map(|what| format!("{}{what}", part.as_deref().unwrap_or_default())));
    }
    if let Some(sheet) = coursework.sheet() {
        package.add(format!("rubrics/{}.toml", coursework.name()), sheet.rubric_text()?);
    }
    package.add("README.md", readme(coursework, &unchecked));
    Ok((package, unchecked))
}

/// One assignment's files in a kit, and what they leave unchecked.
fn files_of(grader: &Grader) -> Result<(Package, Vec<String>)> {
    let (assignment, name) = (grader.assignment, grader.assignment.name());
    ensure!(assignment.kit.is_none(), "this is a student's kit already");
    let support = driver_files(assignment);
    let is_driver_private =
        holds_solution(assignment, support.iter().filter_map(|file| assignment.source(file)));
    let (mut cases, mut left_out): (Vec<&Case>, BTreeMap<&str, usize>) = Default::default();
    for case in &assignment.cases {
        match why_left_out(assignment, case, is_driver_private) {
            Some(why) => *left_out.entry(why).or_default() += 1,
            None => cases.push(case),
        }
    }
    let mut unchecked: Vec<String> = left_out.iter().map(|(why, count)| format!("{why} ({count})")).collect();
    if cases.iter().any(|case| !case.setup.tests.is_empty()) {
        unchecked
            .push("which function is at fault when one calls a wrong one, so both may fail here".to_owned());
    }

    ensure!(
        !cases.is_empty(),
        "a kit of `{name}` could run no case, since it has to leave out: {}",
        unchecked.join("; ")
    );

    let mut package = Package::default();
    let mut public: BTreeSet<String> = assignment.rubric.build.provided.iter().cloned().collect();
    public.extend(support.into_iter().filter(|_| !is_driver_private));
    for case in &cases {
        let folders = assignment.rubric.readings.iter().filter_map(|reading| reading.folder.as_ref());
        public.extend(folders.flat_map(|folder| {
            case.setup.files.iter().map(move |file| format!("{folder}/{}", base_name(file)))
        }));
        public.extend(case.setup.files.iter().chain(&case.origin.data).chain(&case.origin.facts).cloned());
    }
    for (path, bytes) in &assignment.files.cases {
        if public.contains(path) && assignment.rubric.functions.driver.contains(path) {
            let is_private = |entry: &&str| cases.iter().all(|case| case.call() != Some(entry));
            let private: Vec<&str> =
                assignment.cases.iter().filter_map(|case| case.call()).filter(is_private).collect();
            package.add(
                format!("cases/{name}/{path}"),
                without_functions(&crate::text::decode(bytes).unwrap_or_default(), &private),
            );
        } else if public.contains(path) {
            package.add(format!("cases/{name}/{path}"), bytes);
        } else if is_toml(path) && cases.iter().any(|case| case.origin.file == *path) {
            let is_kept = |entry: &str| {
                cases.iter().any(|case| case.origin.file == *path && case.origin.entry == entry)
            };
            package.add(format!("cases/{name}/{path}"), only_cases(table(bytes)?, is_kept).to_string());
        }
    }
    let is_handed_out =
        |path: &str| ["handout", "starter", "samples/"].iter().any(|start| path.starts_with(start));
    for (path, bytes) in assignment.files.reference.iter().filter(|(path, _)| is_handed_out(path)) {
        package.add(format!("reference/{name}/{path}"), bytes);
    }
    package.add(format!("rubrics/{name}.toml"), public_rubric(assignment, is_driver_private)?.to_string());
    let kit = Kit {
        format: Kit::FORMAT,
        fingerprint: assignment.fingerprint.clone(),
        unchecked,
        recordings: recordings(grader, &cases)?,
    };
    package.add(format!("cases/{name}/{}", Kit::FILE), serde_json::to_vec(&kit)?);
    Ok((package, kit.unchecked))
}

fn why_left_out(assignment: &Assignment, case: &Case, is_driver_private: bool) -> Option<&'static str> {
    let reasons = [
        (case.hidden, "hidden cases"),
        (case.checker().is_some(), "cases that the instructor's checker judges"),
        (
            case.is_call() && case.written_call().is_none() && is_driver_private,
            "function tests, whose driver holds part of the solution",
        ),
        (
            case.follows_draws() && !is_played_live(assignment, case),
            "cases that replay your random moves with the solution",
        ),
    ];
    reasons.into_iter().find_map(|(holds, why)| holds.then_some(why))
}

fn is_played_live(assignment: &Assignment, case: &Case) -> bool {
    !case.is_call() && matches!(assignment.rubric.reference, Some(Reference::Game(_)))
}

/// The driver, and the headers that it includes at any depth.
fn driver_files(assignment: &Assignment) -> Vec<String> {
    let mut files = assignment.rubric.functions.driver.clone();
    let is_included = |files: &[String], header: &str| {
        files.iter().filter_map(|file| assignment.source(file)).any(|it| includes_file(&it.text, header))
    };
    let headers = || assignment.files.cases.keys().filter(|path| path.ends_with(".h"));
    while let Some(header) = headers().find(|header| !files.contains(header) && is_included(&files, header)) {
        files.push(header.clone());
    }
    files
}

/// Whether the files repeat code from within the solution's functions.
fn holds_solution(assignment: &Assignment, files: impl Iterator<Item = Source>) -> bool {
    let runs = |sources: Vec<Source>| -> HashSet<String> {
        let of_source = |source: &Source| {
            let mut depth = 0_usize;
            let code = tokens(&source.text).into_iter().filter(|token| token.kind != Kind::Comment);
            let in_bodies = code.filter(|token| {
                depth =
                    (depth + usize::from(token.text == "{")).saturating_sub(usize::from(token.text == "}"));
                depth > 0
            });
            in_bodies
                .map(|token| token.text)
                .collect::<Vec<_>>()
                .windows(COPIED_TOKENS)
                .map(|run| run.join(" "))
                .collect::<Vec<_>>()
        };
        sources.iter().flat_map(of_source).collect()
    };
    let private = runs(assignment.solution().unwrap_or_default());
    let public = runs(assignment.starter().unwrap_or_default());
    runs(files.collect()).iter().any(|run| private.contains(run) && !public.contains(run))
}

/// Cuts these functions out of a C file, with the comments above them.
fn without_functions(source: &str, names: &[&str]) -> String {
    let (mut kept, mut start, mut depth, mut is_cut) = (String::new(), 0, 0_usize, false);
    for token in tokens(source) {
        is_cut |= depth == 0 && names.contains(&token.text);
        depth = (depth + usize::from(token.text == "{")).saturating_sub(usize::from(token.text == "}"));
        if depth == 0 && (token.in_directive || matches!(token.text, ";" | "}")) {
            kept += if std::mem::take(&mut is_cut) { "" } else { &source[start..token.range().end] };
            start = token.range().end;
        }
    }
    kept + &source[start..]
}

fn recordings(
    grader: &Grader,
    cases: &[&Case],
) -> Result<BTreeMap<String, BTreeMap<String, crate::assignment::Recording>>> {
    let mut all: BTreeMap<String, BTreeMap<_, _>> = BTreeMap::new();
    for reading in &grader.assignment.rubric.readings {
        for case in cases.iter().filter(|case| !is_played_live(grader.assignment, case)) {
            let expected = grader.reference.run(case, reading, None)?;
            all.entry(reading.name.clone())
                .or_default()
                .extend(expected.map(|it| (case.name.clone(), recording(&it, case))));
        }
    }
    Ok(all)
}

fn table(bytes: &[u8]) -> Result<Table> {
    Ok(crate::text::decode(bytes).context("not a text file")?.parse()?)
}

/// Going through a table also drops the comments, which may speak of hidden cases.
fn only_cases(mut file: Table, is_kept: impl Fn(&str) -> bool) -> Table {
    let mut entries = file.remove("case").and_then(|cases| cases.as_array().cloned()).unwrap_or_default();
    entries.retain(|entry| {
        let call = entry.get("call").map(|calls| calls.get(0).unwrap_or(calls));
        entry
            .get("name")
            .map_or(call.and_then(Value::as_str).map(str::trim), Value::as_str)
            .is_some_and(&is_kept)
    });
    if let Some(Value::Table(all)) = file.get_mut("all") {
        all.retain(|key, _| key == "compare" || entries.iter().any(|entry| entry.get(key).is_none()));
    }
    file.insert("case".into(), entries.into());
    file
}

fn public_rubric(assignment: &Assignment, is_driver_private: bool) -> Result<Table> {
    let mut rubric = table(&assignment.files.rubric)?;
    if !matches!(assignment.rubric.reference, Some(Reference::Game(_))) {
        rubric.remove("reference");
    }
    if let Some(Value::Table(functions)) = rubric.get_mut("functions") {
        functions.retain(|key, _| {
            key != "stand_ins" && !(is_driver_private && (key == "driver" || key == "constants"))
        });
    }
    ensure!(
        assignment.rubric.functions.given.is_empty() || assignment.starter().is_some(),
        "the rubric says that some functions are given, but there is no starter.c that gives them"
    );
    Ok(rubric)
}

fn readme(coursework: &Coursework, unchecked: &[String]) -> String {
    let languages: Vec<_> =
        coursework.assignments().iter().map(|it| it.rubric.build.language.tool_and_ending()).collect();
    let tools: BTreeSet<&str> = languages.iter().map(|it| it.0).collect();
    let (tools, ending) = (Vec::from_iter(tools).join(", "), languages.first().map_or("c", |it| it.1));
    let how = match coursework.sheet() {
        Some(sheet) => {
            let files: Vec<String> =
                sheet.rubric.parts.iter().map(|part| format!("`{}`", part.file)).collect();
            format!(
                "Put {} in a folder of their own. In this folder, `grader check YOUR-FOLDER/FILE` checks one part, and \
                 `grader check YOUR-FOLDER` the whole sheet. Under the sheet's marks",
                files.join(", ")
            )
        }
        None => {
            let has_makefile = coursework.assignments().iter().any(|it| it.rubric.has(By::Makefile));
            let work = if has_makefile { "YOUR-FOLDER".to_owned() } else { format!("YOUR-FILE.{ending}") };
            format!("In this folder, run `grader check {work}`. Under the marks")
        }
    };
    let unchecked: String = unchecked.iter().map(|what| format!("- {what}\n")).collect();
    format!(
        "# {}\n\nYou need {tools} {GETTING_GRADER}\n\n{how} it should show the fingerprint {}.\n\n{}\n",
        coursework.title(),
        coursework.fingerprint(),
        if unchecked.is_empty() {
            "This kit has all the cases.".to_owned()
        } else {
            format!("This kit does not check:\n\n{unchecked}")
        }
        .trim_end(),
    )
}
