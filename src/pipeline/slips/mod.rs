//! Finds the slip: one or two small edits after which every case passes. `docs/slips.md` has the method.
//!
//! A `draft` is the program with some edits made. `traced` builds one with many more behind switches, `trials` tries
//! those, `words` mends what it prints, and `hunt` decides what to try next, within the budget that `cost` counts.
//! `luck` refuses a cure that only fits the cases.

mod cost;
mod draft;
mod hunt;
mod luck;
mod traced;
mod trials;
mod words;

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::lines;
use super::player::Player;
use super::search;
use super::stand_ins::Played;
use crate::assignment::{By, Compare, FileSet, Limits};
use crate::cache::{Cache, Key};
use crate::digest::Digest;
use crate::lang::{Ability, Obstacle};
use crate::model::explanation::Explanation;
use crate::model::marks::Marks;
use crate::model::note::Place;
use crate::model::points::Points;
use crate::model::slip::{Slip, Slips};
use crate::run::Runnable;
use crate::score::{self, Findings};
use draft::{Goal, is_scored};

/// All that the search depends on. Weights are no part of it.
#[derive(Serialize)]
struct SearchKey<'k> {
    build: Digest,
    files: [Digest; 2],
    reference: Vec<Digest>,
    cases: Vec<(&'k Compare, Vec<(&'k str, bool)>)>,
    limits: Limits,
    has_crash_criterion: bool,
    view: String,
}

impl Key for SearchKey<'_> {
    type Value = Outcome;
}

#[derive(Default, Serialize, Deserialize)]
struct Outcome {
    slips: Vec<Slip>,
    /// The program without them.
    mended: Option<Arc<Runnable>>,
    first_wrong_output: Option<Place>,
}

/// Whether a search has anything to find. No small edit writes a function that is not there.
pub fn may_have(player: &Player, played: &Played) -> bool {
    let (rubric, verdicts) = (&player.assignment.rubric, &played.judged.verdicts);
    let mut absent =
        player.inspection.obstacles.iter().filter(|(_, obstacle)| *obstacle != Obstacle::Changed);
    let is_needed =
        |name: &String| {
            player.assignment.cases.iter().any(|case| {
                case.setup.tests.contains(name) && case.criteria().any(|id| is_scored(rubric, id))
            })
        };
    player.language.can(Ability::Inspect)
        && verdicts.iter().any(|verdict| Goal::Everything.faults(rubric, verdict) > 0)
        && !absent.any(|(name, _)| is_needed(name))
}

/// `build` stands for the program in `cache`.
pub fn add<'a>(
    player: &mut Player<'_, 'a>,
    played: &Played<'a>,
    findings: &Findings,
    (cache, build): (&Cache, Digest),
    marks: &mut Marks,
) -> Result<()> {
    let (assignment, view) = (player.assignment, &played.view);
    let (rubric, digest) = (&assignment.rubric, |files: &FileSet| {
        Digest::of(&Vec::from_iter(files.iter().map(|(name, bytes)| (name, serde_bytes::Bytes::new(bytes)))))
    });
    let cases = assignment
        .cases
        .iter()
        .map(|case| (&case.compare, case.criteria().map(|id| (id, is_scored(rubric, id))).collect()));
    let key = SearchKey {
        build,
        files: [&assignment.files.cases, &assignment.files.reference].map(digest),
        reference: player.reference.setup(),
        cases: cases.collect(),
        limits: rubric.limits,
        has_crash_criterion: rubric.has(By::Crashes),
        view: format!("{:?} {} {}", rubric.readings, view.constants, view.way),
    };
    let outcome = cache.remember(&key, || hunt::search(player, played, &findings.built.sources))?;

    let mut without = Vec::new();
    if let Some(mended) = outcome.mended.filter(|_| rubric.slips.most.is_some()) {
        let mut player = player.with(player.program.variant(mended).recalled(cache, key.digest()));
        without = gains(&search::best(&mut player, &mut Explanation::default())?, findings, marks);
        player.program.save(cache);
    }
    let Outcome { slips: found, first_wrong_output, .. } = outcome;
    let (hint, most) = (rubric.slips.hint, rubric.slips.most);
    marks.slips = Slips { found, first_wrong_output, hint, most, without, is_rejected: false };
    lines::move_to_originals(marks.slips.places().collect(), &marks.sources, &findings.built.sources);
    Ok(())
}

/// The criteria that the mended program does better in, with its points. A bonus has to be earned.
fn gains(mended: &Played, findings: &Findings, marks: &Marks) -> Vec<(String, Points)> {
    let mut without = Marks::default();
    score::score(&Findings { verdicts: &mended.judged.verdicts, ..*findings }, &mut without);
    let better = without
        .criteria
        .into_iter()
        .zip(&marks.criteria)
        .filter(|(it, own)| it.points > own.points && !it.bonus);
    better.map(|(it, _)| (it.id, it.points)).collect()
}
