//! The losses that need no run: compile errors, warnings and missing documents.

use std::collections::BTreeMap;

use crate::assignment::Criterion;
use crate::lang::Built;
use crate::model::marks::{CompanionCheck, Loss};
use crate::model::mistake::Mistake;
use crate::model::note::Note;
use crate::model::submission::Submission;
use crate::text::base_name;

/// The first few messages are the ones to act on.
const NOTES_KEPT: usize = 10;
/// No rubric tells apart more errors than this, and each is listed.
const MOST_MENDED: usize = 100;

/// `mended` is the number of errors that a TA asked to be charged.
pub fn repairs(built: &Built, mended: usize) -> Vec<Loss> {
    let repaired = built.repairs.iter().map(|repair| {
        let text = format!("To compile it, the grader {}.", repair.what);
        Loss::new(Mistake::RepairedError, vec![Note { text, place: Some(repair.place.clone()) }])
    });
    repaired
        .chain(std::iter::repeat_n(Loss::new(Mistake::MendedError, vec![]), mended.min(MOST_MENDED)))
        .collect()
}

pub fn errors(built: &Built) -> Loss {
    Loss::new(Mistake::DoesNotCompile, labelled("error", &built.errors))
}

/// One loss for each kind of warning that can cost points.
pub fn listed_warnings(built: &Built) -> Vec<Loss> {
    let mut by_kind: BTreeMap<&String, Vec<&Note>> = BTreeMap::new();
    for (kind, note) in built.warnings.iter().filter_map(|(kind, note)| Some((kind.as_ref()?, note))) {
        by_kind.entry(kind).or_default().push(note);
    }
    by_kind
        .into_iter()
        .map(|(kind, notes)| Loss::new(Mistake::Warning(kind.clone()), labelled("warning", notes)))
        .collect()
}

/// The warnings that cost nothing.
pub fn free_warnings(built: &Built, are_listed_scored: bool) -> Vec<Note> {
    let free = built.warnings.iter().filter(|(kind, _)| kind.is_none() || !are_listed_scored);
    let mut notes = labelled("warning", free.map(|(_, note)| note));
    notes.dedup();
    notes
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
                let name = base_name(file).to_lowercase();
                document.types.iter().any(|kind| name.ends_with(&format!(".{}", kind.to_lowercase())))
                    && (!needs_word || document.words.iter().any(|word| name.contains(&word.to_lowercase())))
            };
            check.found = files.iter().position(fits).map(|index| files.remove(index).to_owned());
        }
    }
    checks
}

fn labelled<'a>(label: &str, notes: impl IntoIterator<Item = &'a Note>) -> Vec<Note> {
    let label = |note: &Note| Note { text: format!("{label}: {}", note.text), place: note.place.clone() };
    notes.into_iter().take(NOTES_KEPT).map(label).collect()
}
