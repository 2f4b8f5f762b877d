//! Starts a sheet from a folder of solutions. Each part is started just as one solution alone would be.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::{Package, Wishes, toml_text};
use crate::assignment::{Sheet, closest, is_part_name, natural_order, stem};
use crate::intake;
use crate::lang::{ProgramFiles, programs};
use crate::model::submission::{Companion, Source, Submission};
use crate::text::base_name;

/// One program of a folder of solutions.
pub struct PartSolution {
    /// The name of its part.
    pub name: String,
    /// What students are asked to call it.
    pub file: String,
    /// A file or a folder that reads as this program and no other.
    pub path: PathBuf,
    is_c: bool,
    _copy: Option<TempDir>,
}

/// The folder's programs, if it holds several. A course's own files are none of them.
pub fn several_solutions(folder: &Path, wishes: Wishes) -> Result<Option<Vec<PartSolution>>> {
    if !folder.is_dir() {
        return Ok(None);
    }
    let all = solutions(folder, wishes.provided)?;
    // Beside a lone C program, a file in another language most likely makes its tests, unless it has tests of its own.
    let (in_c, others): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.is_c);
    let has_tests = |it: &&PartSolution| wishes.io.is_some_and(|io| io.join(&it.name).is_dir());
    let is_one = all.len() < 2 || in_c.len() == 1 && !others.iter().any(has_tests);
    Ok((!is_one).then_some(all))
}

/// In the order of their names.
fn solutions(path: &Path, provided: &[Source]) -> Result<Vec<PartSolution>> {
    let Submission { mut sources, companions, .. } = intake::single(path)?;
    // A solution would count as a mere helper of its own tests.
    let stems: Vec<String> = sources.iter().map(|it| stem(&it.name).to_owned()).collect();
    let is_test =
        |name: &str| stems.iter().any(|it| name == format!("test_{it}") || name == format!("{it}_test"));
    let is_provided =
        |name: &str| !name.ends_with(".h") && provided.iter().any(|it| it.name == base_name(name));
    sources.retain(|it| !is_test(stem(&it.name)) && !is_provided(&it.name));
    let file_of = |program: &ProgramFiles| sources[program.files[0]].name.as_str();
    let mut found = programs(&sources);
    // A script beside the solutions is there to build or test them.
    found.retain(|it| !it.is_helper && !file_of(it).ends_with(".sh"));
    // Files beside a `main.c` belong to it, even those that it does not use.
    let folder_of = |program: &ProgramFiles| file_of(program).rsplit_once('/').map_or("", |it| it.0);
    let with_main: Vec<&str> = found.iter().filter(|it| stem(file_of(it)) == "main").map(folder_of).collect();
    found.retain(|it| !it.lacks_main || !with_main.contains(&folder_of(it)));

    let solution = |program: &ProgramFiles| {
        let (file, folder) = (file_of(program), folder_of(program));
        let has_own_folder =
            !folder.is_empty() && found.iter().filter(|it| folder_of(it) == folder).count() == 1;
        let (name, asked) = match has_own_folder && stem(file) != base_name(folder) {
            true => (base_name(folder), format!("{}/", base_name(folder))),
            false => (stem(file), base_name(file).to_owned()),
        };
        let name: String =
            name.chars().map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' }).collect();
        let own: Vec<&Source> = program.files.iter().map(|at| &sources[*at]).collect();
        let (path, _copy) = match in_place(path, &own) {
            Some(path) => (path, None),
            None => copied(path, &own, &companions).map(|copy| (copy.path().to_owned(), Some(copy)))?,
        };
        Ok(PartSolution { name, file: asked, path, is_c: file.ends_with(".c"), _copy })
    };
    let mut all: Vec<PartSolution> = found.iter().map(solution).collect::<Result<_>>()?;
    all.sort_by_cached_key(|it| natural_order(&it.name));
    Ok(all)
}

/// The program's main file or its folder, if that brings just these sources. Its data files are then beside it still.
fn in_place(top: &Path, sources: &[&Source]) -> Option<PathBuf> {
    let main = on_disk(top, &sources[0].name)?;
    let is_just_those = |path: &&Path| {
        let found = intake::single(path).map(|it| it.sources).unwrap_or_default();
        found.len() == sources.len() && sources.iter().all(|own| found.iter().any(|it| it.text == own.text))
    };
    main.ancestors().take(2).find(is_just_those).map(Path::to_owned)
}

/// For a program of several files that lies among others. The other files come along, since they may be its data.
fn copied(top: &Path, sources: &[&Source], others: &[Companion]) -> Result<TempDir> {
    let copy = tempfile::tempdir().context("cannot make a temporary folder")?;
    for source in sources {
        crate::files::replace(&copy.path().join(&source.name), source.text.as_bytes())?;
    }
    for Companion { name, .. } in others.iter().filter(|it| it.program.is_none()) {
        if let Some(bytes) = on_disk(top, name).and_then(|path| fs::read(path).ok()) {
            crate::files::replace(&copy.path().join(name), &bytes)?;
        }
    }
    Ok(copy)
}

/// Intake leaves out the folders that all the sources lie in.
fn on_disk(top: &Path, name: &str) -> Option<PathBuf> {
    let all = walkdir::WalkDir::new(top).into_iter().flatten().filter(|it| it.path().ends_with(name));
    all.min_by_key(walkdir::DirEntry::depth).map(walkdir::DirEntry::into_path)
}

/// Each part's folder of tests, and a note on each folder that is no part's.
pub fn tests_of(
    solutions: &[PartSolution],
    io: Option<&Path>,
) -> Result<(Vec<Option<PathBuf>>, Vec<String>)> {
    let (mut of_parts, mut notes) = (vec![None; solutions.len()], Vec::new());
    let Some(io) = io else { return Ok((of_parts, notes)) };
    let entries = fs::read_dir(io).with_context(|| format!("cannot read {}", io.display()))?;
    let mut folders = Vec::new();
    for path in entries.flatten().map(|entry| entry.path()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if path.is_dir() && !name.starts_with('.') {
            folders.push((closest(&name, solutions.iter().map(|it| it.name.as_str())), path));
        } else if name.ends_with(".in") {
            notes.push(format!("{} is in no part's folder, so it was left out", path.display()));
        }
    }
    folders.sort_by_cached_key(|(part, path)| (std::cmp::Reverse(part.map(|it| it.1)), path.clone()));
    for (part, path) in folders {
        match part.filter(|(at, _)| of_parts[*at].is_none()) {
            Some((at, _)) => of_parts[at] = Some(path),
            None => notes.push(format!("{} holds no part's tests, so it was left out", path.display())),
        }
    }
    ensure!(
        of_parts.iter().any(Option::is_some),
        "there are several programs, so each needs its tests in a folder of its own, such as {}",
        io.join(&solutions[0].name).display()
    );
    notes.sort();
    Ok((of_parts, notes))
}

/// The sheet's own rubric, to which the parts' files are still to be added.
pub fn new_sheet(name: &str, solutions: &[PartSolution]) -> Result<Package> {
    ensure!(!name.contains('/'), "a part is one program, and this folder holds several");
    let folder = format!("rubrics/{name}");
    ensure!(
        fs::symlink_metadata(&folder).is_err(),
        "{folder} exists already, so nothing was written; choose another name"
    );
    let mut rubric = format!(
        "format = 2\ntitle = {}\npoints = 100\n\n\
         # Each part is an ordinary assignment, with its rubric in {folder}/. The mark is their mean, by weight.\n",
        toml_text(name)
    );
    for (at, PartSolution { name, file, .. }) in solutions.iter().enumerate() {
        ensure!(is_part_name(name), "{file} gives no name for a part; begin it with a letter or a digit");
        if closest(name, solutions.iter().map(|it| it.name.as_str())).is_none_or(|it| it.0 != at) {
            bail!(
                "{file} has too nearly the name of another solution; rename one, or take it out of the folder"
            );
        }
        let gap = if at == 0 { "" } else { "\n" };
        rubric +=
            &format!("{gap}[[part]]\nname = {}\nfile = {}\nweight = 1\n", toml_text(name), toml_text(file));
    }
    let mut package = Package::default();
    package.add(format!("rubrics/{name}.toml"), rubric);
    Ok(package)
}

/// The new solution of each part, where `path` has one.
pub fn solutions_by_part(sheet: &Sheet, path: &Path) -> Result<Vec<Option<PartSolution>>> {
    let given = sheet
        .assignments
        .iter()
        .flat_map(|it| it.rubric.build.provided.iter().filter_map(|path| it.source(path)));
    let (provided, sheet): (Vec<Source>, _) = (given.collect(), &sheet.rubric);
    let mut of_parts: Vec<Option<PartSolution>> = sheet.parts.iter().map(|_| None).collect();
    for solution in solutions(path, &provided)? {
        let (file, part) = (solution.file.clone(), sheet.part_named(&solution.name));
        let (at, _) =
            part.with_context(|| format!("{file} has no part's name; name the part, as SHEET/PART"))?;
        if let Some(other) = of_parts[at].replace(solution) {
            bail!("{file} and {} could both be the solution of {}", other.file, sheet.parts[at].name);
        }
    }
    ensure!(of_parts.iter().any(Option::is_some), "{} holds no solution", path.display());
    Ok(of_parts)
}
