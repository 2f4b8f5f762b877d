//! Grades stored work again with a TA's mend, under the assignment and the protections that it was graded with.

use std::collections::HashSet;

use anyhow::{Context, Result};

use super::grader::Options;
use super::graders::Graders;
use crate::assignment::{Coursework, Origin};
use crate::machine::Machine;
use crate::model::marks::Marks;
use crate::model::submission::{Companion, Mend, Submission};
use crate::results::{Class, Folder, Grade, Record};

/// Grades work whose mend was withdrawn, or was copied in from another laptop.
pub fn follow_mend(folder: &Folder, class: &Class, grade: &Grade) -> Result<()> {
    let record = class.record(grade.marks.assignment.as_deref()).context("its assignment is not known")?;
    let marks = grade_mend(folder, record, &folder.in_full(grade)?.marks, grade.mend().cloned())?;
    folder.put_mended(marks, grade.mend())
}

/// `marks` must be in full.
pub fn grade_mend(folder: &Folder, record: &Record, marks: &Marks, mend: Option<Mend>) -> Result<Marks> {
    let (assignment, machine) = (as_graded(folder, record, &marks.fingerprint)?, Machine::new()?);
    if record.protections.iter().any(|name| name == "files") {
        machine.require_confinement(&[])?;
    }
    let checks = marks.and_parts().flat_map(|marks| &marks.companions);
    let mut found: Vec<String> = checks.filter_map(|check| check.found.clone()).collect();
    let mut seen = HashSet::new();
    found.retain(|name| seen.insert(name.clone()));
    let submission = Submission {
        student: marks.student.clone(),
        sources: marks.sources.clone(),
        companions: found.into_iter().map(|name| Companion { name, program: None }).collect(),
        makefile: marks.makefile.clone(),
        flags: marks.flags.iter().filter(|flag| flag.is_about_hand_in()).cloned().collect(),
        mend,
        ..Submission::default()
    };
    let (graded, _) =
        Graders::new(&machine, &assignment, Options { finds_slips: true, ..Options::default() })?
            .grade(&submission)?;
    Ok(Marks { digest: marks.digest.clone(), late: marks.late.clone(), ..graded })
}

/// The results folder has a copy of the assignment. One of format 1 has none, so the assignment is looked for
/// where it was and by its name. Whichever is found must be the very version that the work was graded with.
pub fn as_graded(folder: &Folder, record: &Record, fingerprint: &str) -> Result<Coursework> {
    let copy = Origin::in_course(&folder.assignment_copy(fingerprint), &record.name);
    let origins = [copy].into_iter().chain(record.rubric.iter().filter_map(|path| Origin::at(path).ok()));
    let origins = origins.chain(Origin::find(&record.name).ok()).chain(Origin::built_in(&record.name));
    let mut loaded = origins.filter_map(|origin| Coursework::load(origin).ok());
    loaded.find(|assignment| assignment.fingerprint() == fingerprint).with_context(|| {
        format!(
            "this work was graded with version {fingerprint} of `{}`, which is not here: use `grader run` again first",
            record.name
        )
    })
}
