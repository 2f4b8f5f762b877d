//! Runs cases again under a sanitizer, to name the line of a memory error. It never moves a mark.

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::player::{Helpers, Player};
use super::stand_ins::Played;
use crate::assignment::By;
use crate::cache::Key;
use crate::lang::{Ability, Built};
use crate::model::crash::Crash;
use crate::model::note::Note;
use crate::run::{Conversation, Ending, Program, Request};
use crate::score;

const MOST_NOTES: usize = 5;

/// These runs are kept among those of the plain program, so that a regrade need not build it again.
#[derive(Serialize)]
struct SanitizedKey<'r>(&'r Request);

impl Key for SanitizedKey<'_> {
    type Value = Conversation;
}

/// Tries every case if that `was_asked` for, and else those that crashed.
pub fn advice(player: &mut Player, built: &Built, played: &Played, was_asked: bool) -> Vec<Note> {
    // There the runs have been looked at already, and `score::memory` tells what they showed.
    if player.assignment.rubric.has(By::Memory) {
        return vec![];
    }
    let unchecked =
        |error| was_asked.then(|| Note::new(format!("Memory errors were not looked for: {error}.")));
    memory_errors(player, built, played, was_asked).unwrap_or_else(|error| Vec::from_iter(unchecked(error)))
}

fn memory_errors(player: &mut Player, built: &Built, played: &Played, tries_all: bool) -> Result<Vec<Note>> {
    ensure!(player.language.can(Ability::Sanitize), "the grader does that only for C");
    let is_worth_trying = |run: &Conversation| match run.crash() {
        Some(Crash::BadAccess | Crash::Aborted) => true,
        crash => tries_all && !crash.is_some_and(Crash::is_runaway),
    };
    let (language, mut sanitized, mut notes) = (player.language, None::<Program>, Vec::new());
    for verdict in played.judged.verdicts.iter().filter(|it| is_worth_trying(&it.trial.actual)) {
        let request = player.request(verdict.trial.case, &played.view, Helpers::Own);
        let run = player.program.remember(&SanitizedKey(&request), |plain| {
            if sanitized.is_none() && language.can_sanitize() {
                sanitized = language.build_sanitized(built)?.map(|runnable| plain.variant(runnable));
            }
            let sanitized =
                sanitized.as_mut().context("there is no sanitizer for this program on this machine")?;
            let run = sanitized.run(&request)?;
            Ok(Conversation { ending: run.ending.clone(), heap: run.heap.clone(), ..Conversation::default() })
        })?;
        let noted = run.heap.faults.iter().filter_map(score::memory_error);
        for note in noted.filter(|note| !notes.contains(note)).take(1).collect::<Vec<_>>() {
            notes.extend((notes.len() < MOST_NOTES).then_some(note));
        }
        if let Ending::Crashed(Crash::Sanitizer(kind), place @ Some(_)) = &run.ending {
            let note = Note {
                text: format!("The sanitizer found a memory error here: {kind}."),
                place: place.clone(),
            };
            notes.extend((!notes.contains(&note) && notes.len() < MOST_NOTES).then_some(note));
        }
    }
    Ok(notes)
}
