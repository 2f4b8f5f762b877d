//! Finds the way in which a program draws its random numbers, so that it can be steered into the solution's games.

use std::collections::BTreeSet;

use anyhow::Result;

use super::judge::judge;
use super::player::{Helpers, Player, View};
use super::stand_ins::{Played, play};
use crate::assignment::{Case, Rolls};
use crate::compare::{Fault, Finding, Verdict, first_difference, readable};
use crate::model::explanation::WayTried;
use crate::model::flag::Flag;
use crate::model::mistake::Mistake;
use crate::run::{Order, Reduction, Request, Voice, Way};

/// Every way is tried on this many cases, and this many of the best then on all of them.
const CASES_TRIED: usize = 6;
const FINALISTS: usize = 3;
/// How many of a case's draws are pushed past the end of their range.
const DRAWS_PUSHED: usize = 3;
/// The percentage of its case that a wrong range keeps.
const KEPT: u32 = 50;
/// An excused check counts as much as the mildest fault.
const LOSS_OF_AN_EXCUSE: u32 = 100;

const SITUATION: &str = "the random numbers";

/// `usual` is how the program did when it was steered in the usual way.
pub fn best<'a>(
    player: &mut Player<'_, 'a>,
    usual: Played<'a>,
    explained: &mut Vec<WayTried>,
) -> Result<Played<'a>> {
    let mut best = search(player, usual, explained)?;
    if !super::other_draws::leave_unjudged(player, &mut best)? {
        charge_way(player, &mut best)?;
    }
    charge_seeding(&mut best);
    Ok(best)
}

fn search<'a>(
    player: &mut Player<'_, 'a>,
    usual: Played<'a>,
    explained: &mut Vec<WayTried>,
) -> Result<Played<'a>> {
    let mut failed: Vec<&Case> = random(&usual).filter(|it| loss(it) > 0).map(|it| it.trial.case).collect();
    if failed.is_empty() {
        return Ok(usual);
    }
    failed.sort_by_key(|case| &case.name);
    failed.truncate(CASES_TRIED);
    let mut ranked = Vec::new();
    let fits = |way: &Way| {
        let fitting =
            |it: &&Verdict| way.fits(it.trial.actual.draws as usize, it.trial.case.setup.rolls.draws.len());
        random(&usual).filter(fitting).count() * 2 > random(&usual).count()
    };
    let has_drawn = random(&usual).any(|it| it.trial.actual.draws > 0);
    let to_beat = loss_on(player, &failed, &usual.view)?;
    for way in Way::others().into_iter().filter(|way| has_drawn && fits(way)) {
        ranked.push((loss_on(player, &failed, &View { way, ..usual.view.clone() })?, way));
    }
    ranked.sort_by_key(|(loss, _)| *loss);

    let total = |played: &Played| random(played).map(loss).sum::<u32>();
    let failing = |played: &Played| random(played).filter(|it| loss(it) > 0).count();
    let tried = |it: &Played| WayTried { way: it.view.way.to_string(), failing: failing(it), has_won: false };
    let mut best = usual;
    *explained = vec![tried(&best)];
    for (_, way) in ranked.into_iter().filter(|(loss, _)| *loss < to_beat).take(FINALISTS) {
        if total(&best) > 0 {
            let played = play(player, View { way, ..best.view.clone() })?;
            explained.push(tried(&played));
            // Another way gives other games, in which a mistake may happen to show less. So it must be clearly better.
            best = if total(&played) * 3 <= total(&best) * 2 { played } else { best };
        }
    }
    explained.iter_mut().for_each(|it| it.has_won = it.way == best.view.way.to_string());
    best.flags.extend((failing(&best) * 2 > random(&best).count()).then_some(Flag::UnsteeredDraws));
    Ok(best)
}

/// Steering hides it if a program would really draw the same numbers in every game, or in every round.
fn charge_seeding(played: &mut Played) {
    let drawing = || random(played).map(|it| &it.trial).filter(|it| it.actual.draws > 0);
    let seeds: BTreeSet<_> = drawing().map(|it| it.actual.fixed_seed).collect();
    let has_one_seed = drawing().count() > 1 && seeds.len() == 1 && !seeds.contains(&None);
    // A number that is drawn and thrown away, or that goes into the seed, may well come first.
    let uses_every_draw = drawing().all(|it| it.actual.draws as usize == it.case.setup.rolls.draws.len());
    let fault = |verdict: &Verdict| {
        let (actual, expected) = (&verdict.trial.actual, verdict.trial.expected.as_ref()?);
        let (mistake, what) = match (actual.seedings, expected.seedings) {
            _ if actual.draws == 0 => return None,
            (0, 1..) => {
                (Mistake::SameFirstDraw, "The program never calls srand, so every game would be the same.")
            }
            _ if expected.is_well_seeded && has_one_seed => (
                Mistake::SameFirstDraw,
                "The program always gives srand the same seed, so every game would be the same.",
            ),
            _ if expected.is_well_seeded && actual.early_draws > 0 && uses_every_draw => (
                Mistake::SameFirstDraw,
                "The program draws before it calls srand, so every game would begin in the same way.",
            ),
            (_, 1) if actual.restarts > 0 => (
                Mistake::DrawReused,
                "The program calls srand again with the same seed, so it would draw the same numbers again.",
            ),
            _ => return None,
        };
        Some(Fault::new(mistake, what.to_owned(), 0))
    };
    let mut verdicts = in_order_of_telling(played).into_iter();
    if let Some((fault, verdict)) = verdicts.find_map(|verdict| Some((fault(verdict)?, verdict))) {
        charge(verdict, fault);
    }
}

/// Two of the ways fit a wrong program as well as a right one.
fn charge_way<'a>(player: &mut Player<'_, 'a>, played: &mut Played<'a>) -> Result<()> {
    let view = played.view.clone();
    let verdicts = in_order_of_telling(played);
    let (way, fewest) = (view.way, verdicts.iter().map(|it| it.trial.actual.draws).min().unwrap_or(0));
    for verdict in
        verdicts.into_iter().take(if way.order == Order::Repeated { usize::MAX } else { CASES_TRIED })
    {
        let (case, draws) = (verdict.trial.case, verdict.trial.actual.draws);
        let fault = match (way.order, way.reduction) {
            (Order::Repeated, _) => (draws > fewest).then(|| {
                let what = format!(
                    "The program drew {draws} random numbers as the game went on, and should keep one."
                );
                Fault::new(Mistake::DrawnAgain, what, 0)
            }),
            (_, Reduction::Narrowed(_)) => outside_range(player, case, &view)?,
            _ => None,
        };
        fault.into_iter().for_each(|fault| charge(verdict, fault));
    }
    Ok(())
}

/// The random cases, with those first that students may see.
fn in_order_of_telling<'p, 'a>(played: &'p mut Played<'a>) -> Vec<&'p mut Verdict<'a>> {
    let mut verdicts: Vec<_> =
        played.judged.verdicts.iter_mut().filter(|it| it.trial.case.is_steered()).collect();
    verdicts.sort_by_key(|it| (it.trial.case.hidden, &it.trial.case.name));
    verdicts
}

fn charge(verdict: &mut Verdict, fault: Fault) {
    let case = verdict.trial.case;
    let criterion = case.usual_criterion();
    verdict.add_exactly(criterion, SITUATION, Finding::Wrong(Fault { kept: KEPT, ..fault }));
}

/// Given the number after the last legal one, a right program starts again from the first, or draws again. The
/// program is compared with itself, so this also finds a wrong range in a secret that is never shown.
fn outside_range(player: &mut Player, case: &Case, view: &View) -> Result<Option<Fault>> {
    let rolls = &case.setup.rolls;
    for at in 0..rolls.draws.len().min(DRAWS_PUSHED) {
        let sides = rolls.sides_of(at).unwrap_or(1);
        let mut run_with = |draw: i32| {
            let mut rolls: Rolls = rolls.clone();
            rolls.draws[at] = draw;
            let request =
                Request { fixed: view.way.numbers(&rolls), ..player.request(case, view, Helpers::Own) };
            player.budget.run_briefly(&mut player.program, &request).map(|it| it.conversation)
        };
        let (outside, inside) = view.way.past_the_end(sides);
        let (outside, inside) = (run_with(outside)?, run_with(inside)?);
        let [outside_text, inside_text] = [&outside, &inside].map(|run| readable(&run.all(Voice::Printed)));
        if outside.draws == inside.draws && outside_text != inside_text && inside.crash().is_none() {
            let difference = first_difference(&inside_text, &outside_text, &case.compare).0;
            let what = format!(
                "The program can draw more than the {sides} numbers that it should. With one of those: {difference}"
            );
            return Ok(Some(Fault::new(Mistake::IllegalDraw, what, 0)));
        }
    }
    Ok(None)
}

fn loss_on<'a>(player: &mut Player<'_, 'a>, cases: &[&'a Case], view: &View<'a>) -> Result<u32> {
    let trials = player.trials(cases, view, Helpers::Own)?;
    Ok(judge(player, &trials, view.reading)?.verdicts.iter().map(loss).sum())
}

/// How much is wrong in a case, wording aside. What a fault excuses counts too. Else a wrong way, which spoils the first
/// line and so excuses all the rest, would look as good as the program's own.
fn loss(verdict: &Verdict) -> u32 {
    let faults = verdict.faults().map(|(_, fault)| fault).chain(&verdict.crash);
    let own: u32 = faults.filter(|fault| !fault.mistake.is_wording()).map(|fault| 200 - fault.kept).sum();
    let excused = verdict.checks.iter().filter(|check| matches!(check.finding, Finding::NotJudged(_)));
    if own == 0 { 0 } else { own + excused.map(|_| LOSS_OF_AN_EXCUSE).sum::<u32>() }
}

fn random<'p, 'a>(played: &'p Played<'a>) -> impl Iterator<Item = &'p Verdict<'a>> {
    played.judged.verdicts.iter().filter(|it| it.trial.case.is_steered())
}
