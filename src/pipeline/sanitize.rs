//! Runs cases again under AddressSanitizer, to name the line of a memory error. It never moves a mark.

use anyhow::Result;

use super::Grader;
use super::trials::Played;
use crate::digest::Digest;
use crate::lang::c::repair::Depth;
use crate::model::marks::Note;
use crate::model::submission::Source;
use crate::run::{Conversation, Crash, Ending, Program, Request};

const MOST_REMARKS: usize = 5;

/// Tries every case if the instructor asked for that, and else those that crashed.
pub fn remarks<'a>(grader: &Grader<'a>, program: &mut Program<'a>, played: &Played) -> Result<Vec<Note>> {
    let crashed = |run: &Conversation| matches!(run.crash(), Some(Crash::BadAccess | Crash::Aborted));
    let chosen = played.verdicts.iter().filter(|it| grader.options.sanitize || crashed(&it.trial.actual));
    let (mut sanitized, mut remarks) = (None, Vec::new());
    for verdict in chosen.filter(|verdict| !verdict.trial.actual.crash().is_some_and(Crash::is_runaway)) {
        let mut request = Request::for_case(grader.assignment, verdict.trial.case, played.reading);
        request.values = super::constants::values(&played.constants, played.reading);
        // Kept among the plain program's runs, so that a regrade need not build it again.
        let run = program.remember(Digest::of(&("sanitized", &request)), |program| {
            let sanitized = match &mut sanitized {
                Some(sanitized) => sanitized,
                None => sanitized.insert(if grader.machine.can_run_c(true) {
                    build(grader, &program.built.sources).ok()
                } else {
                    None
                }),
            };
            let run = sanitized.as_mut().and_then(|sanitized| sanitized.run(&request).ok());
            Ok(Conversation {
                ending: run.map(|run| run.ending.clone()).unwrap_or_default(),
                ..Conversation::default()
            })
        })?;
        if let Ending::Crashed(Crash::Sanitizer(kind), place @ Some(_)) = &run.ending {
            let note = Note {
                text: format!("The sanitizer found a memory error here: {kind}."),
                place: place.clone(),
            };
            remarks.extend((!remarks.contains(&note) && remarks.len() < MOST_REMARKS).then_some(note));
        }
    }
    Ok(remarks)
}

fn build<'a>(grader: &Grader<'a>, sources: &[Source]) -> Result<Program<'a>> {
    let built = grader.builder.c.attempt(sources, Depth::Link, true)?;
    Ok(Program::new(grader.machine, grader.assignment.rubric.limits, built))
}
