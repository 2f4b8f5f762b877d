//! Leaves random games unjudged where a program may be right, and only draws in a way that cannot be steered.

use anyhow::Result;

use super::judge::judge;
use super::player::{Helpers, Player, View};
use super::stand_ins::Played;
use crate::assignment::{Case, LanguageName};
use crate::compare::{Check, Finding, Verdict};
use crate::model::flag::Flag;
use crate::model::mistake::Mistake;
use crate::model::outcome::Why;

/// It is only a seed, unless the program draws nothing else.
const DEVICE: &str = "device";
/// No way steers a list in another order or a seed of the program's own, so even one odd game may come of those.
const UNSTEERABLE: [&str; 2] = ["list ", "seed "];
/// To be right in this many games, just when it has their draws, is no luck.
const ENOUGH_GAMES: usize = 4;

/// `played` is the best that any way gives. Gives whether any game was left unjudged.
///
/// A program in C does not tell what it draws from, and is only flagged.
pub fn leave_unjudged<'a>(player: &mut Player<'_, 'a>, played: &mut Played<'a>) -> Result<bool> {
    let verdicts = &played.judged.verdicts;
    let random: Vec<&Verdict> = verdicts.iter().filter(|it| is_random(it)).collect();
    if player.assignment.rubric.build.language == LanguageName::C || !random.iter().any(|it| differs(it)) {
        return Ok(false);
    }
    let most_differ = random.iter().filter(|it| differs(it)).count() * 2 > random.len();
    let is_in_doubt = most_differ && !follows_steering(player, &random, &played.view)?;
    let mut has_left_any = false;
    for verdict in &mut played.judged.verdicts {
        if is_random(verdict) && differs(verdict) && may_draw_otherwise(verdict, is_in_doubt) {
            for check in verdict.checks.iter_mut().filter(|it| fault_of(it).is_some()) {
                check.finding = Finding::NotJudged(Why::OtherDraws);
            }
            (verdict.flag, has_left_any) = (None, true);
        }
    }
    played.flags.retain(|flag| *flag != Flag::UnsteeredDraws || is_in_doubt && !has_left_any);
    Ok(has_left_any)
}

/// Where the reference replays the moves that a program announces, it is no matter how they were drawn.
fn is_random(verdict: &Verdict) -> bool {
    let case = verdict.trial.case;
    !case.follows_draws()
        && (case.is_steered() || verdict.trial.expected.as_ref().is_some_and(|it| it.draws > 0))
}

/// A crash is wrong whatever was drawn.
fn fault_of<'c>(check: &'c Check) -> Option<&'c Mistake> {
    let Finding::Wrong(fault) = &check.finding else { return None };
    Some(&fault.mistake).filter(|it| !matches!(it, Mistake::Crashed(_)))
}

fn differs(verdict: &Verdict) -> bool {
    verdict.checks.iter().filter_map(fault_of).any(|it| !it.is_wording())
}

/// Whether the program gets something right in every game, and gets it wrong when it is given other draws.
fn follows_steering<'a>(
    player: &mut Player<'_, 'a>,
    random: &[&Verdict<'a>],
    view: &View<'a>,
) -> Result<bool> {
    let cases: Vec<&Case> = random.iter().map(|it| it.trial.case).filter(|it| it.is_steered()).collect();
    let trials = player.trials(&cases, &View { way: view.way.shifted(), ..view.clone() }, Helpers::Own)?;
    let misled = judge(player, &trials, view.reading)?.verdicts;
    let is_wrong_in = |verdict: &Verdict, check: &Check| {
        verdict.faults().any(|(it, _)| (it.criterion, it.situation) == (check.criterion, check.situation))
    };
    let mut checks = misled.iter().flat_map(Verdict::faults).filter(|(_, fault)| !fault.mistake.is_wording());
    Ok(checks.any(|(check, _)| {
        misled.iter().filter(|it| is_wrong_in(it, check)).count() >= ENOUGH_GAMES
            && !random.iter().any(|it| is_wrong_in(it, check))
    }))
}

/// A program that draws from just what the solution does, or draws nothing, is simply wrong.
fn may_draw_otherwise(verdict: &Verdict, is_in_doubt: bool) -> bool {
    let (case, actual) = (verdict.trial.case, &verdict.trial.actual);
    let is_solutions = |range: &String| {
        case.setup.rolls.sides.iter().any(|sides| sides.to_string() == *range)
            || verdict.trial.expected.as_ref().is_some_and(|it| it.ranges.contains(range))
    };
    let mut ranges = actual.ranges.iter().filter(|it| *it != DEVICE).peekable();
    match ranges.peek() {
        _ if actual.draws == 0 => actual.ranges.iter().any(|it| it == DEVICE),
        None => is_in_doubt,
        // With only a seed to go by, even the same ranges in another order give another game.
        Some(_) if !case.is_steered() => is_in_doubt || !ranges.all(is_solutions),
        Some(_) => ranges.any(|it| {
            !is_solutions(it) && (is_in_doubt || UNSTEERABLE.iter().any(|start| it.starts_with(start)))
        }),
    }
}
