//! Gathers what is compared: this year's programs, those of earlier years, and the code that the course gave out.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::features::{Hash, hash};
use super::mistakes::{self, Showing};
use crate::assignment::{Assignment, Coursework};
use crate::files::RESULTS_MARKER;
use crate::intake;
use crate::lang::tokens_of;
use crate::model::marks::{Marks, Status};
use crate::model::submission::{Source, Submission};
use crate::results::{Class, Folder, Grade};
use crate::text::base_name;

/// One student's programs for the assignment.
pub struct Work {
    /// The student's id. For an earlier year its folder's name comes first, as in `2024/ada`.
    pub name: String,
    pub is_earlier: bool,
    /// One for each part of a sheet, or else just one. A missing part has no sources.
    pub programs: Vec<Program>,
}

pub struct Program {
    pub sources: Vec<Source>,
    /// Of the texts alone, so that it is the same whatever the files are called.
    pub(super) digest: Hash,
    pub(super) mistakes: BTreeMap<Hash, Showing>,
}

/// The works in a results folder that were graded as `assignment`, and have source that can be read.
pub fn graded_works(
    folder: &Folder,
    class: &Class,
    assignment: &str,
    coursework: &Coursework,
) -> Result<Vec<Work>> {
    let work = |grade: &Grade| {
        let marks = folder.in_full(grade)?.marks;
        let program = |(part, assignment): (usize, &Assignment)| match coursework.sheet() {
            None => Program::graded(&marks, assignment),
            Some(sheet) => {
                let part = marks.part(&sheet.rubric.parts[part].name);
                Program::graded(&part.map(|part| marks.of_part(part)).unwrap_or_default(), assignment)
            }
        };
        let programs = coursework.assignments().iter().enumerate().map(program).collect();
        Ok(Work::new(&marks.student.id, programs))
    };
    let grades = class.grades.par_iter().filter(|it| it.marks.assignment.as_deref() == Some(assignment));
    Ok(grades.map(work).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// `path` is a results folder, or anything that `grader run` takes. Also gives the students whose upload could not be
/// read.
pub fn earlier_works(path: &Path, coursework: &Coursework) -> Result<(Vec<Work>, Vec<String>)> {
    let (works, unread) = if path.join(RESULTS_MARKER).exists() {
        let folder = Folder::open(path)?;
        let class = folder.class()?;
        // The assignment may have had another name then.
        let name = class.assignment(None).or_else(|_| class.assignment(Some(coursework.name())));
        let name = name.with_context(|| path.display().to_string())?;
        (graded_works(&folder, &class, name, coursework)?, unread_in(&class, name))
    } else {
        let submissions = intake::class(path, &intake::Options::default())?.submissions;
        let unread = submissions.iter().filter(|it| it.unreadable.is_some()).map(|it| it.student.id.clone());
        (submissions.iter().filter_map(|it| ungraded_work(it, coursework)).collect(), unread.collect())
    };
    ensure!(!works.is_empty(), "{} has no programs for `{}`", path.display(), coursework.name());
    // The path as it was typed, since two years' folders are often both called `grades`.
    let year = path.display().to_string();
    let name = |student: &String| format!("{}/{student}", year.trim_end_matches('/'));
    let works = works.into_iter().map(|work| Work { name: name(&work.name), is_earlier: true, ..work });
    Ok((works.collect(), unread.iter().map(name).collect()))
}

/// The students who handed in something for `assignment` that could not be read.
pub fn unread_in(class: &Class, assignment: &str) -> Vec<String> {
    let marks = class.grades.iter().map(|grade| &grade.marks);
    let unread =
        marks.filter(|it| it.status == Status::Unreadable && it.assignment.as_deref() == Some(assignment));
    unread.map(|marks| marks.student.id.clone()).collect()
}

/// The starter, the provided files and the driver. The solution is not among them: no student should have it.
pub fn given_sources(assignment: &Assignment) -> Vec<Source> {
    let rubric = &assignment.rubric;
    let files = rubric.build.provided.iter().chain(&rubric.functions.driver);
    files.filter_map(|file| assignment.source(file)).chain(assignment.starter().unwrap_or_default()).collect()
}

/// Nothing is run, so a sheet's parts are told by their files' names alone.
fn ungraded_work(submission: &Submission, coursework: &Coursework) -> Option<Work> {
    let program = |(part, assignment): (usize, &Assignment)| {
        let is_of_part = |source: &&Source| {
            let sheet = coursework.sheet();
            sheet.is_none_or(|it| it.rubric.parts_in(&source.name).next().is_some_and(|(at, _)| at == part))
        };
        Program::new(submission.sources.iter().filter(is_of_part), assignment)
    };
    Work::new(&submission.student.id, coursework.assignments().iter().enumerate().map(program).collect())
}

impl Work {
    fn new(student: &str, programs: Vec<Program>) -> Option<Work> {
        let has_source = programs.iter().any(|program| !program.sources.is_empty());
        has_source.then(|| Work { name: student.to_owned(), is_earlier: false, programs })
    }
}

impl Program {
    fn graded(marks: &Marks, assignment: &Assignment) -> Program {
        Program { mistakes: mistakes::of(marks), ..Program::new(marks.sources.iter(), assignment) }
    }

    fn new<'a>(sources: impl Iterator<Item = &'a Source>, assignment: &Assignment) -> Program {
        let provided = &assignment.rubric.build.provided;
        let is_own = |source: &&Source| {
            tokens_of(&source.name, "").is_some()
                && !provided.iter().any(|file| base_name(file) == base_name(&source.name))
        };
        let sources: Vec<Source> = sources.filter(is_own).cloned().collect();
        let mut texts: Vec<&str> = sources.iter().map(|source| source.text.as_str()).collect();
        texts.sort_unstable();
        Program { digest: hash(&texts), sources, mistakes: BTreeMap::new() }
    }
}
