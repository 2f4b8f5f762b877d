//! Tries one edit on a draft's cases, with as few runs as will tell.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

use super::super::judge::judge;
use super::super::player::Player;
use super::cost;
use super::draft::{Draft, Goal};
use super::traced::{self, Trace};
use crate::compare::Trial;
use crate::digest::Digest;
use crate::run::{Conversation, Program, Switches, Timed};

/// A line in a program's own words is understood with the help of this many other cases.
const CONTEXT: usize = 6;

pub struct Trials<'t, 'a> {
    draft: &'t Draft<'a>,
    traces: &'t [Trace],
    goal: Goal,
    /// How many faults each case has in the draft.
    faults: Vec<usize>,
    /// The failing cases that every edit is tried on first. They can be judged by themselves.
    pub first: Vec<usize>,
    /// The one that last caught an edit comes first.
    passing: Vec<usize>,
    /// Many edits lead to the same output.
    judged: HashMap<(usize, Digest), usize>,
    pub spent: usize,
}

/// One edit, ready to run.
pub struct Edited<'e, 'a> {
    pub program: &'e mut Program<'a>,
    /// `None` where the edit has a build of its own.
    pub switches: Option<(&'e [(usize, usize)], u64)>,
}

impl<'t, 'a> Trials<'t, 'a> {
    pub fn new(
        player: &mut Player<'_, 'a>,
        draft: &'t Draft<'a>,
        traces: &'t [Trace],
        goal: Goal,
        faults: Vec<usize>,
    ) -> Result<Trials<'t, 'a>> {
        let (mut failing, passing): (Vec<usize>, Vec<usize>) =
            (0..faults.len()).partition(|at| faults[*at] > 0);
        let mut trials =
            Trials { draft, traces, goal, faults, first: vec![], passing, judged: HashMap::new(), spent: 0 };
        failing.sort_by_key(|at| (traced::size(&draft.verdicts[*at]), &draft.verdicts[*at].trial.case.name));
        // The shortest, and then the one that goes most differently, since it may show another slip.
        for _ in 0..2 {
            if let Some(first) = trials.first.first() {
                failing.sort_by_cached_key(|at| {
                    std::cmp::Reverse(traces[*at].sites.symmetric_difference(&traces[*first].sites).count())
                });
            }
            for at in failing.iter().copied().take(CONTEXT) {
                if !trials.first.contains(&at)
                    && trials.judge(player, at, (*draft.verdicts[at].trial.actual).clone())? > 0
                {
                    trials.first.push(at);
                    break;
                }
            }
        }
        Ok(trials)
    }

    /// The faults that each case is left with, or `None` if the edit breaks a case or shows no promise.
    /// One that `may_be_half` of what is needed shows promise by less.
    pub fn of(
        &mut self,
        player: &mut Player<'_, 'a>,
        edited: &mut Edited<'_, 'a>,
        may_be_half: Half,
    ) -> Result<Option<Vec<usize>>> {
        let mut shows_promise = false;
        for at in self.first.clone() {
            let (faults, has_changed) = self.in_case(player, edited, at)?;
            shows_promise = match may_be_half {
                Half::No => faults == 0,
                Half::IfBetter => faults < self.faults[at],
                Half::IfDifferent => faults < self.faults[at] || has_changed && faults <= self.faults[at] + 1,
            };
            if shows_promise || may_be_half == Half::No {
                break;
            }
        }
        for index in (0..self.passing.len()).filter(|_| shows_promise) {
            if self.in_case(player, edited, self.passing[index])?.0 > 0 {
                self.passing[..=index].rotate_right(1);
                return Ok(None);
            }
        }
        let mut left = vec![0; self.faults.len()];
        for at in (0..left.len()).filter(|_| shows_promise) {
            left[at] = if self.faults[at] > 0 { self.in_case(player, edited, at)?.0 } else { 0 };
            if left[at] > 0 && may_be_half == Half::No {
                return Ok(None);
            }
        }
        Ok(shows_promise.then_some(left))
    }

    /// Also gives whether the run went another way.
    fn in_case(
        &mut self,
        player: &mut Player<'_, 'a>,
        edited: &mut Edited<'_, 'a>,
        at: usize,
    ) -> Result<(usize, bool)> {
        let verdict = &self.draft.verdicts[at];
        if edited.switches.is_some_and(|(versions, _)| {
            !versions.iter().any(|(site, _)| self.traces[at].sites.contains(site))
        }) {
            return Ok((self.faults[at], false));
        }
        let switches = edited.switches.map(|(versions, most_steps)| Switches {
            versions: versions.to_vec(),
            most_steps,
            ..traced::switches(verdict)
        });
        let run = traced::run(edited.program, player, self.draft, verdict, switches, &mut self.spent)?;
        if run.is_like(&verdict.trial.actual) {
            return Ok((self.faults[at], false));
        }
        Ok((self.judge(player, at, run)?, true))
    }

    fn judge(&mut self, player: &mut Player<'_, 'a>, at: usize, run: Conversation) -> Result<usize> {
        let (draft, rubric) = (self.draft, &player.assignment.rubric);
        let (own, key) = (
            &draft.verdicts[at],
            (at, Digest::of(&(&run.events, &run.files, run.crash().is_some(), &run.ending))),
        );
        if let Some(known) = self.judged.get(&key) {
            return Ok(*known);
        }
        let timed = Timed { conversation: Arc::new(run), allowed: own.trial.time_allowed };
        let mut trials: Vec<Trial> = vec![player.trial(own.trial.case, &draft.view, timed)?];
        let has_crashed = trials[0].actual.crash().is_some();
        if (draft.has_own_words || own.trial.case.follows_draws()) && !has_crashed {
            let mut others: Vec<usize> = (0..self.faults.len())
                .filter(|other| {
                    *other != at
                        && draft.verdicts[*other].trial.case.origin.facts == own.trial.case.origin.facts
                })
                .collect();
            others.sort_by_cached_key(|other| {
                (
                    self.faults[*other] > 0,
                    self.traces[at].sites.difference(&self.traces[*other].sites).count(),
                )
            });
            let step = (others.len() / (2 * CONTEXT)).max(1);
            trials.extend(
                others
                    .into_iter()
                    .step_by(step)
                    .take(CONTEXT)
                    .map(|other| draft.verdicts[other].trial.clone()),
            );
        }
        self.spent += cost::of_judging(&trials);
        // An edit may not spoil even the wording of a case that was wholly right.
        let goal = if Goal::Everything.faults(rubric, own) == 0 { Goal::Everything } else { self.goal };
        let mut verdicts = judge(player, &trials, draft.view.reading)?.verdicts;
        // What many games show together is charged to the first, and is not this case's own.
        verdicts[0].checks.retain(|check| !check.is_about_all_draws());
        let faults = goal.faults(rubric, &verdicts[0]);
        self.judged.insert(key, faults);
        Ok(faults)
    }
}

/// When an edit that does not cure the first failing case is still worth building on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    No,
    IfBetter,
    IfDifferent,
}
