//! The losses that need no run: compile errors, warnings, broken rules and missing documents.

use std::collections::BTreeMap;

use crate::assignment::{Assignment, Criterion};
use crate::lang::c::build::{Built, warnings};
use crate::lang::c::diagnostics::{Diagnostic, Severity};
use crate::lang::c::inspect::Outline;
use crate::model::marks::{CompanionCheck, Loss, Note};
use crate::model::submission::Submission;

/// The first few messages are the ones to act on.
const NOTES_KEPT: usize = 10;

/// How a note on a repair begins. Unlike others, it has its line in the original already.
pub const REPAIR_NOTE: &str = "To compile it, the grader";

pub fn repairs(built: &Built, mended: usize) -> Vec<Loss> {
    let repaired = built.repairs.iter().map(|repair| {
        let note =
            Note { text: format!("{REPAIR_NOTE} {}.", repair.what), place: Some(repair.place.clone()) };
        Loss { notes: vec![note], ..plain("a minor compile error") }
    });
    repaired
        .chain(std::iter::repeat_n(plain("a compile error, which a TA mended"), mended.min(100)))
        .collect()
}

pub fn errors(built: &Built) -> Loss {
    let notes = built
        .diagnostics
        .iter()
        .filter(|it| it.is_error())
        .take(NOTES_KEPT)
        .map(|it| note(it, "error"))
        .collect();
    Loss { notes, ..plain("the program does not compile") }
}

/// One loss for each kind on the fixed list.
pub fn listed_warnings(built: &Built) -> Vec<Loss> {
    let mut by_kind: BTreeMap<&str, Vec<Note>> = BTreeMap::new();
    for diagnostic in &built.diagnostics {
        if let Some(kind) = warnings::kind(diagnostic, &built.diagnostics) {
            by_kind.entry(kind).or_default().push(note(diagnostic, "warning"));
        }
    }
    let loss = |(kind, notes): (&str, Vec<Note>)| Loss {
        notes: notes.into_iter().take(NOTES_KEPT).collect(),
        ..plain(&format!("a compiler warning ({kind})"))
    };
    by_kind.into_iter().map(loss).collect()
}

/// The warnings that cost nothing.
pub fn free_warnings(built: &Built, are_listed_scored: bool) -> Vec<Note> {
    let is_free = |it: &&Diagnostic| {
        let is_scored = are_listed_scored && warnings::kind(it, &built.diagnostics).is_some();
        it.severity == Severity::Warning && !is_scored && it.flag.as_deref() != Some("unknown-pragmas")
    };
    built.diagnostics.iter().filter(is_free).take(NOTES_KEPT).map(|it| note(it, "warning")).collect()
}

pub fn broken_rules(assignment: &Assignment, criterion: &Criterion, outline: &Outline) -> Vec<Loss> {
    let findings = criterion.rules.check(outline, &assignment.prototypes).into_iter();
    findings.map(|finding| Loss { notes: vec![finding.note], ..plain(&finding.mistake) }).collect()
}

/// Gives each file to one document: first where its name says so, then wherever its type fits.
pub fn documents(criterion: &Criterion, submission: &Submission) -> Vec<CompanionCheck> {
    let mut files: Vec<&str> = submission.companions.iter().map(|file| file.name.as_str()).collect();
    let mut checks: Vec<_> =
        criterion.documents.iter().map(|it| CompanionCheck { name: it.name.clone(), found: None }).collect();
    for needs_word in [true, false] {
        for (document, check) in
            criterion.documents.iter().zip(&mut checks).filter(|(_, check)| check.found.is_none())
        {
            let fits = |file: &&str| {
                let name = crate::assignment::base_name(file).to_lowercase();
                document.types.iter().any(|kind| name.ends_with(&format!(".{}", kind.to_lowercase())))
                    && (!needs_word || document.words.iter().any(|word| name.contains(&word.to_lowercase())))
            };
            check.found = files.iter().position(fits).map(|index| files.remove(index).to_owned());
        }
    }
    checks
}

pub fn plain(mistake: &str) -> Loss {
    Loss { mistake: mistake.to_owned(), reason: super::sentence(mistake), ..Loss::default() }
}

fn note(diagnostic: &Diagnostic, severity: &str) -> Note {
    let text = format!("{severity}: {}", diagnostic.message.chars().take(2000).collect::<String>());
    if diagnostic.line == 0 { Note::new(text) } else { Note::at(&diagnostic.file, diagnostic.line, text) }
}
