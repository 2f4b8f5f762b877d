//! Decides what to try next, and when to stop.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;

use super::super::player::Player;
use super::super::stand_ins::Played;
use super::Outcome;
use super::cost;
use super::draft::{Draft, Goal, Step};
use super::traced::Traced;
use super::trials::{Edited, Half, Trials};
use super::words::{self, Typos};
use crate::compare::Verdict;
use crate::lang::{Catalogue, Change, Edit, Strictness};
use crate::model::note::Place;
use crate::model::submission::Source;
use crate::run::Way;

const MOST_SLIPS: usize = 2;

/// How many edits that need a build of their own are tried on one draft, and how many first edits are built on.
const MOST_OWN_BUILDS: usize = 5;
const MOST_HALVES: usize = 3;
/// Two slips together may be no rarer than this.
const RAREST_PAIR: u32 = 6;

struct Hunt<'h, 'p, 'a> {
    player: &'h mut Player<'p, 'a>,
    left: usize,
    first_wrong_output: Option<Place>,
}

/// A draft with its edits behind switches.
struct Prepared<'a> {
    all: Catalogue,
    traced: Traced<'a>,
}

/// An edit that cures some cases and breaks none, with the faults that it leaves in each.
type HalfCure = (Edit, Vec<usize>);

pub fn search<'a>(player: &mut Player<'_, 'a>, played: &Played<'a>, sources: &[Source]) -> Result<Outcome> {
    let own = Draft::new(player, played, sources.to_vec())?;
    let mut hunt = Hunt { player, left: cost::BUDGET, first_wrong_output: None };
    Ok(match hunt.mend(&own)? {
        Some(mended) => {
            Outcome { slips: mended.slips(sources), mended: Some(mended.runnable), first_wrong_output: None }
        }
        None => Outcome { first_wrong_output: hunt.first_wrong_output, ..Outcome::default() },
    })
}

impl<'a> Hunt<'_, '_, 'a> {
    fn mend(&mut self, own: &Draft<'a>) -> Result<Option<Draft<'a>>> {
        let goal = if own.faults(Goal::AllButWording) > 0 { Goal::AllButWording } else { Goal::Everything };
        // With few cases, a rare edit that fits them is as likely to be chance.
        let rarest = match own.verdicts.len() {
            0..=2 => 2,
            3..=7 => 3,
            _ => RAREST_PAIR,
        };
        let Some(mut prepared) = self.prepare(own, if goal == Goal::Everything { 0 } else { rarest })? else {
            return Ok(None);
        };
        self.first_wrong_output = prepared.traced.first_wrong_output(self.player, own, &prepared.all, goal);
        let typos = words::typos(own, &prepared.traced.traces, &prepared.all);
        if goal == Goal::Everything && matches!(typos, Typos::TooMany) {
            return Ok(None);
        }
        let retyped = self.retyped(own, typos)?;
        if let Some(retyped) = retyped.as_ref().filter(|it| it.faults(goal) < own.faults(goal)) {
            let found = self.with_one_more(retyped, goal, rarest.min(4))?;
            if found.is_some() || goal == Goal::Everything {
                return Ok(found);
            }
        }
        if goal == Goal::Everything {
            return self.with_one_more(own, goal, rarest.min(3));
        }
        let mut halves = Vec::new();
        if let Some(found) = self.try_edits(own, &mut prepared, goal, rarest, Some(&mut halves))? {
            return self.with_typos_mended(found).map(Some);
        }
        for change in words::last_branches(own, &prepared.traced.traces, &prepared.all) {
            if let Some(branched) = self.build(own, Step::of_words(words::NO_LAST_BRANCH, &[change]))?
                && branched.faults(goal) < own.faults(goal)
                && let Some(found) = self.with_one_more(&branched, goal, rarest.min(3))?
            {
                return self.with_typos_mended(found).map(Some);
            }
        }
        drop(prepared);
        for edit in most_promising(halves, rarest) {
            if let Some(half) = self.build(own, Step::of(&edit))?
                && let Some(found) = self.with_one_more(&half, goal, rarest - edit.rarity)?
            {
                return Ok(Some(found));
            }
        }
        // A typo cures no case by itself where another slip spoils the same ones.
        match retyped.filter(|it| it.faults(goal) == own.faults(goal)) {
            Some(retyped) => self.with_one_more(&retyped, goal, rarest.min(3)),
            None => Ok(None),
        }
    }

    fn with_one_more(&mut self, draft: &Draft<'a>, goal: Goal, rarest: u32) -> Result<Option<Draft<'a>>> {
        if draft.faults(goal) == 0 {
            return Ok(Some(draft.clone()));
        }
        let Some(mut prepared) = self.prepare(draft, rarest)? else { return Ok(None) };
        self.try_edits(draft, &mut prepared, goal, rarest, None)
    }

    fn with_typos_mended(&mut self, draft: Draft<'a>) -> Result<Draft<'a>> {
        if draft.faults(Goal::Everything) == 0 || draft.edits_made() == MOST_SLIPS {
            return Ok(draft);
        }
        let Some(Prepared { all, traced }) = self.prepare(&draft, 0)? else { return Ok(draft) };
        let retyped = self.retyped(&draft, words::typos(&draft, &traced.traces, &all))?;
        let is_better = |it: &Draft| {
            it.faults(Goal::AllButWording) == 0
                && it.faults(Goal::Everything) < draft.faults(Goal::Everything)
        };
        Ok(retyped.filter(is_better).unwrap_or(draft))
    }

    fn retyped(&mut self, draft: &Draft<'a>, typos: Typos) -> Result<Option<Draft<'a>>> {
        let Typos::Few(changes) = typos else { return Ok(None) };
        // The rubric may not mind spaces, so first see whether the words alone will do.
        let of_words: Vec<Change> =
            changes.iter().filter(|it| words::changes_words(it, &draft.sources)).cloned().collect();
        if !of_words.is_empty()
            && of_words.len() < changes.len()
            && let Some(retyped) = self.build(draft, Step::of_words(words::TYPO, &of_words))?
            && !retyped.verdicts.iter().flat_map(Verdict::faults).any(|(_, it)| it.mistake.is_wording())
        {
            return Ok(Some(retyped));
        }
        self.build(draft, Step::of_words(words::TYPO, &changes))
    }

    /// The first edit that meets the goal, the commonest slips on the most suspect lines first.
    fn try_edits(
        &mut self,
        draft: &Draft<'a>,
        Prepared { all, traced }: &mut Prepared<'a>,
        goal: Goal,
        rarest: u32,
        mut halves: Option<&mut Vec<HalfCure>>,
    ) -> Result<Option<Draft<'a>>> {
        let faults = draft.faults_by_case(&self.player.assignment.rubric, goal);
        let fails: Vec<bool> = faults.iter().map(|count| *count > 0).collect();
        let ranked = ranked(all, traced, &fails, rarest);
        let is_left_out = |index: &usize| {
            !all.edits[*index].sites.is_empty() && traced.switches.iter().all(|(built, _)| built != index)
        };
        // There was no room for all, and now it is known which deserve it.
        if ranked.iter().take(ranked.len() / 2).filter(|it| is_left_out(it)).count() * 10 > ranked.len()
            && let Some(again) = self.trace(draft, all, &ranked)?
        {
            *traced = again;
        }

        let Traced { program, switches, most_steps, traces } = traced;
        let mut trials = Trials::new(self.player, draft, traces, goal, faults)?;
        let mut own_builds = if halves.is_some() { MOST_OWN_BUILDS } else { MOST_OWN_BUILDS / 2 };
        for (index, edit) in ranked.into_iter().map(|index| (index, &all.edits[index])) {
            if !self.spend(std::mem::take(&mut trials.spent)) {
                break;
            }
            let half = match () {
                () if halves.is_none() => Half::No,
                () if edit.is_repeated && edit.rarity == 1 => Half::IfDifferent,
                () => Half::IfBetter,
            };
            // What is wrong may show only over all the games, or have misled the search for the program's way of drawing.
            let left = if edit.is_random && (trials.first.is_empty() || draft.view.way != Way::default()) {
                (edit.rarity <= 3).then(Vec::new)
            } else if trials.first.is_empty() {
                None
            } else if let Some((_, versions)) = switches.iter().find(|(built, _)| *built == index) {
                trials.of(
                    self.player,
                    &mut Edited { program, switches: Some((versions, *most_steps)) },
                    half,
                )?
            } else if edit.sites.is_empty() && own_builds > 0 && self.spend(cost::OF_A_BUILD) {
                own_builds -= 1;
                let built = self
                    .player
                    .language
                    .build_as_it_is(&Change::apply(&edit.changes, &draft.sources), Strictness::Usual)?;
                let Some(mut program) = built.map(|it| self.player.program.variant(it)) else { continue };
                trials.of(self.player, &mut Edited { program: &mut program, switches: None }, half)?
            } else {
                None
            };
            match (left, &mut halves) {
                (Some(left), _) if left.iter().all(|faults| *faults == 0) => {
                    if let Some(found) = self.build(draft, Step::of(edit))?.filter(|it| it.faults(goal) == 0)
                    {
                        return Ok(Some(found));
                    }
                }
                (Some(left), Some(halves)) => halves.push((edit.clone(), left)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// With the edits up to `rarest` behind switches.
    fn prepare(&mut self, draft: &Draft<'a>, rarest: u32) -> Result<Option<Prepared<'a>>> {
        let all = self.player.language.catalogue(&draft.sources);
        let mut wanted: Vec<usize> =
            (0..all.edits.len()).filter(|at| all.edits[*at].rarity <= rarest).collect();
        wanted.sort_by_key(|at| all.edits[*at].rarity);
        Ok(self.trace(draft, &all, &wanted)?.map(|traced| Prepared { all, traced }))
    }

    fn trace(&mut self, draft: &Draft<'a>, all: &Catalogue, wanted: &[usize]) -> Result<Option<Traced<'a>>> {
        if all.sites.is_empty() || !self.spend(cost::OF_A_BUILD) {
            return Ok(None);
        }
        let mut spent = 0;
        let traced = Traced::new(self.player, draft, all, wanted, &mut spent)?;
        self.spend(spent);
        Ok(traced)
    }

    fn build(&mut self, draft: &Draft<'a>, step: Step) -> Result<Option<Draft<'a>>> {
        if !self.spend(cost::OF_A_BUILD) {
            return Ok(None);
        }
        let mut spent = 0;
        let next = draft.with(self.player, step, &mut spent)?;
        self.spend(spent);
        Ok(next)
    }

    /// False once the budget is used up.
    fn spend(&mut self, cost: usize) -> bool {
        self.left = self.left.saturating_sub(cost);
        self.left > 0
    }
}

/// The edits that act where a failing case goes.
fn ranked(all: &Catalogue, traced: &Traced, fails: &[bool], rarest: u32) -> Vec<usize> {
    let scored =
        all.edits.iter().enumerate().filter(|(_, edit)| edit.rarity <= rarest).filter_map(|(index, edit)| {
            // What is wrong with the draws may show only over all the games, and then no case fails by itself.
            let is_suspect = |it: &f64| *it > 0.0 || edit.is_random && !fails.contains(&true);
            let suspicion = Some(traced.suspicion(edit, fails)).filter(is_suspect)?;
            let places = if edit.is_repeated { edit.changes.len().min(5) as u32 } else { 0 };
            Some((edit.rarity * 10 + places + ((1.0 - suspicion) * 15.0) as u32, index))
        });
    BTreeSet::from_iter(scored).into_iter().map(|(_, index)| index).collect()
}

/// Those that cure the most, and the widest of the repeated ones, which may cure nothing until a second joins it.
fn most_promising(mut halves: Vec<HalfCure>, rarest: u32) -> Vec<Edit> {
    halves.retain(|(edit, _)| edit.rarity < rarest);
    let repeated = halves.iter().map(|(edit, _)| edit).filter(|edit| edit.is_repeated && edit.rarity == 1);
    let widest = repeated.min_by_key(|edit| Reverse(edit.changes.len())).cloned();
    halves.sort_by_key(|(_, left)| (left.iter().filter(|it| **it > 0).count(), left.iter().sum::<usize>()));
    let mut seen = BTreeSet::new();
    let best = halves.into_iter().filter(|(_, left)| seen.insert(left.clone())).map(|(edit, _)| edit);
    let best =
        best.filter(|edit| widest.as_ref().is_none_or(|it| it.changes != edit.changes)).take(MOST_HALVES);
    widest.clone().into_iter().chain(best).collect()
}
