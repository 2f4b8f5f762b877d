//! Has each trial compared, and replays the reference where the program has made random moves.

use std::sync::Arc;

use anyhow::Result;

use super::player::Player;
use crate::assignment::{By, Case, Facts, Reading};
use crate::compare::facts::{Comparison, DrawPlace};
use crate::compare::{Trial, Verdict, in_order, plain};
use crate::lang::Ability;
use crate::model::crash::Crash;
use crate::model::explanation::{DrawsTried, Rewording};
use crate::run::{Conversation, Ending};

/// This many games are enough to tell which number is the move.
const GAMES_TO_TRY: usize = 16;

#[derive(Default)]
pub struct Judged<'a> {
    pub verdicts: Vec<Verdict<'a>>,
    pub rewordings: Vec<Rewording>,
    pub draws: Vec<DrawsTried>,
}

/// Gives one verdict for each trial, in their order.
pub fn judge<'a>(player: &Player<'_, 'a>, trials: &[Trial<'a>], reading: &Reading) -> Result<Judged<'a>> {
    let judged = as_they_ended(player, trials, reading)?;
    if player.language.can(Ability::NameLine) || !judged.verdicts.iter().any(Verdict::is_error_exit) {
        return Ok(judged);
    }
    // In such a language a crash shows only once the output is known to be wrong, so those are judged again.
    let crashed = |(verdict, trial): (&Verdict, &Trial<'a>)| match verdict.is_error_exit() {
        true => {
            let ending = Ending::Crashed(Crash::Error, None);
            Trial { actual: Arc::new(Conversation { ending, ..(*trial.actual).clone() }), ..trial.clone() }
        }
        false => trial.clone(),
    };
    as_they_ended(player, &judged.verdicts.iter().zip(trials).map(crashed).collect::<Vec<_>>(), reading)
}

fn as_they_ended<'a>(player: &Player<'_, 'a>, trials: &[Trial<'a>], reading: &Reading) -> Result<Judged<'a>> {
    let has_crash_criterion = player.assignment.rubric.has(By::Crashes);
    let (mut judged, mut verdicts) = (Judged::default(), Vec::from_iter(trials.iter().map(|_| None)));
    for (index, trial) in trials.iter().enumerate() {
        match trial.case.facts() {
            _ if verdicts[index].is_some() => {}
            None => verdicts[index] = Some(plain::judge(trial.clone(), has_crash_criterion)),
            Some(facts) => {
                let shares_facts =
                    |at: &usize| trials[*at].case.facts().is_some_and(|it| Arc::ptr_eq(facts, it));
                let mut group: Vec<usize> = (index..trials.len()).filter(shares_facts).collect();
                // They go in order of name, so that the order in which the cases are written moves no mark.
                group.sort_by_key(|at| &trials[*at].case.name);
                let cases: Vec<&Case> = group.iter().map(|at| trials[*at].case).collect();
                let together = group.iter().map(|at| trials[*at].clone()).collect();
                let (found, rewordings) = if facts.in_order {
                    in_order::judge(facts, together, has_crash_criterion)
                } else {
                    let mut comparison = Comparison::new(facts, together);
                    judged.draws.extend(replay_moves(player, facts, &cases, reading, &mut comparison)?);
                    comparison.verdicts(has_crash_criterion)
                };
                judged.rewordings.extend(rewordings);
                group.into_iter().zip(found).for_each(|(at, verdict)| verdicts[at] = Some(verdict));
            }
        }
    }
    Ok(Judged { verdicts: verdicts.into_iter().flatten().collect(), ..judged })
}

/// Has the reference play each case with the moves that the program announced. Where the wording leaves a choice,
/// the moves are the numbers with which the reference plays the most alike.
fn replay_moves(
    player: &Player,
    facts: &Facts,
    cases: &[&Case],
    reading: &Reading,
    comparison: &mut Comparison,
) -> Result<Vec<DrawsTried>> {
    let Some((fact, _)) = facts.draw() else { return Ok(vec![]) };
    let replay = |comparison: &Comparison, at: usize, place: &DrawPlace| {
        player.reference.run(cases[at], reading, comparison.moves(at, place).as_deref())
    };
    let places = comparison.draw_places();
    let mut misfits = vec![0; places.len()];
    for (place, misfit) in places.iter().zip(&mut misfits).filter(|_| places.len() > 1) {
        for at in (0..cases.len()).step_by(cases.len().div_ceil(GAMES_TO_TRY)) {
            let replayed = replay(comparison, at, place)?.unwrap_or_default();
            *misfit += comparison.misfit(at, &replayed);
        }
    }
    let Some(best) = (0..places.len()).min_by_key(|at| misfits[*at]) else { return Ok(vec![]) };
    for at in 0..cases.len() {
        let replayed = replay(comparison, at, &places[best])?;
        comparison.expect(at, replayed);
    }
    // A place is named by the program's own words, which it may have printed in a hidden case alone.
    let is_open = |place: &DrawPlace| {
        !matches!(place, DrawPlace::Beside(_))
            || (0..cases.len())
                .any(|at| !cases[at].hidden && comparison.moves(at, place).is_some_and(|it| !it.is_empty()))
    };
    let tried = places.iter().zip(misfits).enumerate().filter(|(_, (place, _))| is_open(place));
    let explained = |(at, (place, misfit)): (usize, (&DrawPlace, usize))| DrawsTried {
        fact: facts.all[fact].name.clone(),
        place: place.to_string(),
        misfit: (places.len() > 1).then_some(misfit),
        has_won: at == best,
    };
    Ok(tried.map(explained).collect())
}
