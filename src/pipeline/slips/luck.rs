//! Tells a cure from an edit that passes the cases only by luck.

use crate::compare::facts::{Comparison, DrawPlace};
use crate::compare::{Trial, Verdict};

/// The range of a draw is cut into equal parts, in each of which this many draws or more are to be expected.
const DRAWS_IN_A_PART: usize = 12;
/// No part may get fewer than one in this many of those.
const MOST_UNEVEN: usize = 4;

/// The cases ask only that every move comes up, so they pass a program in which a move that never came up is now rare.
pub fn only_just_cures_draws(before: &[Verdict], after: &[Verdict]) -> bool {
    let draws_badly =
        |all: &[Verdict]| all.iter().flat_map(|it| &it.checks).any(|it| it.is_about_all_draws());
    draws_badly(before) && !draws_badly(after) && draws_unevenly(after)
}

fn draws_unevenly(verdicts: &[Verdict]) -> bool {
    let trials = || verdicts.iter().map(|it| &it.trial).filter(|it| it.case.follows_draws());
    let Some(facts) = trials().next().and_then(|it| it.case.facts()) else { return false };
    let Some((_, draw)) = facts.draw() else { return false };
    // The reference has replayed the program's moves, and says them in the exact words.
    let replays: Vec<Trial> =
        trials().filter_map(|it| Some(Trial { actual: it.expected.clone()?, ..it.clone() })).collect();
    let (games, comparison) = (0..replays.len(), Comparison::new(facts, replays));
    let moves = games.filter_map(|at| comparison.moves(at, &DrawPlace::Exact)).flatten();
    let moves: Vec<i32> = moves.filter(|it| (draw.from..=draw.to).contains(it)).collect();

    let range = draw.to.abs_diff(draw.from) as usize + 1;
    let mut parts = vec![0; range.min(moves.len() / DRAWS_IN_A_PART).max(1)];
    let count = parts.len();
    moves.iter().for_each(|it| parts[it.abs_diff(draw.from) as usize * count / range] += 1);
    parts.iter().any(|drawn| drawn * count * MOST_UNEVEN < moves.len())
}
