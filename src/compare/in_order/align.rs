//! Answers each thing that is due in one case with one that the program said, keeping their order.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};

use super::closeness::{Closeness, closeness, is_right, lacks_zero};
use super::meanings::Meanings;
use super::script::{Due, Part, Said, Script};
use crate::assignment::{Compare, Facts};
use crate::number::{canonical, numbers_in};
use crate::run::may_be_own_name;

// What a pair is worth. The line-up with the greatest sum is taken.
const RIGHT: u32 = 8;
const WRONG: u32 = 3;
const SAME_TURN: u32 = 3;
/// Lining up takes the square of this in time, so a long output is lined up a stretch at a time.
const STRETCH: usize = 200;

/// What became of one thing that was due, or of one that was said and not due.
pub struct Step {
    pub fact: usize,
    /// Its index among those that are due, and the index of the student's line.
    pub due: Option<usize>,
    pub said: Option<usize>,
    pub value: String,
    pub answer: Answer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Right,
    WrongValue(Closeness),
    /// This other fact was said in its place.
    Instead(usize),
    Missing,
    Stray,
}

impl Step {
    pub fn is_right(&self) -> bool {
        self.answer == Answer::Right
    }
}

struct Lineup<'s> {
    facts: &'s Facts,
    script: &'s Script,
    compare: &'s Compare,
    /// Only the sayings that stand for something, each with all that it can stand for.
    said: Vec<(Said<'s>, Vec<Part>)>,
    /// For each thing that is due, its saying.
    answers: Vec<Option<usize>>,
}

pub fn steps(facts: &Facts, meanings: &Meanings, script: &Script, compare: &Compare) -> Vec<Step> {
    let said = script.sayings().into_iter().map(|said| (meanings.of(facts, &said), said));
    let said = said.filter(|(parts, _)| !parts.is_empty()).map(|(parts, said)| (said, parts)).collect();
    let mut lineup = Lineup { facts, script, compare, said, answers: vec![None; script.due.len()] };
    lineup.in_order();
    lineup.allow_other_order();
    lineup.steps()
}

impl Lineup<'_> {
    fn is_right(&self, due: &Due, at: usize) -> bool {
        let (said, parts) = &self.said[at];
        parts.contains(&due.part)
            && is_right(due.kind, &due.value, said.value, self.compare)
            && !lacks_zero(&due.value, said.value, &said.line.text)
    }

    fn worth(&self, due: &Due, at: usize) -> u32 {
        let (said, parts) = &self.said[at];
        let is_rival = |part: &Part| {
            part.1.is_none() && due.part.1.is_none() && self.facts.are_alternatives(part.0, due.part.0)
        };
        let worth = match () {
            () if self.is_right(due, at) => RIGHT,
            () if parts.contains(&due.part) || parts.iter().any(is_rival) => WRONG,
            () => return 0,
        };
        let worth = worth + if said.line.turn == self.script.wanted[due.line].turn { SAME_TURN } else { 0 };
        if due.is_optional { worth / 2 } else { worth }
    }

    fn in_order(&mut self) {
        let (due, mut from) = (&self.script.due, (0, 0));
        while from.0 < due.len() && from.1 < self.said.len() {
            if self.is_right(&due[from.0], from.1) {
                self.answers[from.0] = Some(from.1);
                from = (from.0 + 1, from.1 + 1);
                continue;
            }
            let size = ((due.len() - from.0).min(STRETCH), (self.said.len() - from.1).min(STRETCH));
            let mut best = vec![vec![0; size.1 + 1]; size.0 + 1];
            for (i, j) in (0..size.0).rev().flat_map(|i| (0..size.1).rev().map(move |j| (i, j))) {
                let paired = best[i + 1][j + 1] + self.worth(&due[from.0 + i], from.1 + j);
                best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
            }
            // The far half of a stretch that is cut off is lined up again with what follows it.
            let end = |size: usize| if size == STRETCH { STRETCH / 2 } else { size };
            let (mut i, mut j) = (0, 0);
            while i < end(size.0) && j < end(size.1) {
                let worth = self.worth(&due[from.0 + i], from.1 + j);
                if worth > 0 && best[i][j] == best[i + 1][j + 1] + worth {
                    self.answers[from.0 + i] = Some(from.1 + j);
                    (i, j) = (i + 1, j + 1);
                } else if best[i][j] == best[i + 1][j] {
                    i += 1;
                } else {
                    j += 1;
                }
            }
            from = (from.0 + i, from.1 + j);
        }
    }

    /// Giving the largest before the smallest is wording. The order counts only within one fact and its alternatives.
    fn allow_other_order(&mut self) {
        let lane = |(fact, place): Part| match &self.facts.all[fact].group {
            Some(group) if place.is_none() => (Err(group), None),
            _ => (Ok(fact), place),
        };
        let mut lanes: BTreeMap<_, (Vec<usize>, Vec<usize>)> = BTreeMap::new();
        for (at, due) in self.script.due.iter().enumerate() {
            lanes.entry(lane(due.part)).or_default().0.push(at);
        }
        for (at, (_, parts)) in self.said.iter().enumerate().filter(|(_, (_, parts))| parts.len() == 1) {
            lanes.entry(lane(parts[0])).or_default().1.push(at);
        }
        for (due, said) in lanes.into_values().filter(|(due, said)| due.len() == said.len()) {
            // One of a group of alternatives that comes in another turn answers another input.
            let is_moved = |(due, said): (&usize, &usize)| {
                let due = &self.script.due[*due];
                self.facts.all[due.part.0].group.is_none()
                    || self.script.wanted[due.line].turn == self.said[*said].0.line.turn
            };
            if due.iter().any(|at| self.answers[*at].is_none()) && due.iter().zip(&said).all(is_moved) {
                due.into_iter().zip(said).for_each(|(due, said)| self.answers[due] = Some(said));
            }
        }
    }

    fn steps(&self) -> Vec<Step> {
        let mut is_used = vec![false; self.said.len()];
        self.answers.iter().flatten().for_each(|at| is_used[*at] = true);
        self.echoes(&is_used).into_iter().for_each(|at| is_used[at] = true);
        let (mut steps, mut missing, mut passed) = (Vec::new(), Vec::new(), 0);
        for (at, (due, answer)) in self.script.due.iter().zip(&self.answers).enumerate() {
            match *answer {
                None if due.is_optional => {}
                None => missing.push(at),
                // A prompt's number must not part a missing fact from the one that is said in its place.
                Some(said)
                    if due.is_optional && (self.is_right(due, said) || may_be_own_name(&due.value)) => {}
                Some(said) => {
                    let strays = (passed..said).filter(|it| !is_used[*it]);
                    steps.extend(self.gap(std::mem::take(&mut missing), strays));
                    steps.push(self.step(at, said));
                    passed = passed.max(said);
                }
            }
        }
        steps.extend(self.gap(missing, (passed..self.said.len()).filter(|it| !is_used[*it])));
        steps
    }

    /// The sayings that only repeat the input in a line which gives another fact, as in "day 74 of 2023".
    fn echoes(&self, is_used: &[bool]) -> Vec<usize> {
        let answered = self.script.due.iter().zip(&self.answers);
        let facts: BTreeMap<usize, usize> =
            answered.filter_map(|(due, said)| Some((self.said[(*said)?].0.at, due.part.0))).collect();
        let typed = self.script.turns.iter().filter_map(|turn| turn.typed.as_deref()).flat_map(numbers_in);
        let typed = LazyCell::new(|| HashSet::<_>::from_iter(typed.map(|it| canonical(it.as_str()))));
        let is_echo = |at: &usize| {
            let (said, parts) = &self.said[*at];
            facts.get(&said.at).is_some_and(|fact| parts.iter().all(|part| part.0 != *fact))
                && typed.contains(&canonical(said.value))
        };
        (0..self.said.len()).filter(|at| !is_used[*at]).filter(is_echo).collect()
    }

    fn step(&self, at: usize, answer: usize) -> Step {
        let (due, (said, parts)) = (&self.script.due[at], &self.said[answer]);
        let answer = match () {
            () if self.is_right(due, answer) => Answer::Right,
            () if !parts.contains(&due.part) => Answer::Instead(parts[0].0),
            () => Answer::WrongValue(closeness(due.kind, &due.value, said.value)),
        };
        Step { fact: due.part.0, due: Some(at), said: Some(said.at), value: said.value.to_owned(), answer }
    }

    /// Between two answers, what is stray was said in place of what is missing.
    fn gap(&self, missing: Vec<usize>, strays: impl Iterator<Item = usize>) -> Vec<Step> {
        let is_optional = |(fact, place): Part| {
            let fact = &self.facts.all[fact];
            fact.is_text || place.and_then(|at| fact.slots().get(at)).is_some_and(|slot| slot.is_optional)
        };
        let mut strays = strays.filter(|at| !self.said[*at].1.iter().all(|part| is_optional(*part)));
        let mut steps = Vec::new();
        for at in missing {
            let (fact, value) = (self.script.due[at].part.0, String::new());
            let nothing = Step { fact, due: Some(at), said: None, value, answer: Answer::Missing };
            steps.push(strays.next().map_or(nothing, |stray| self.step(at, stray)));
        }
        steps.extend(strays.map(|at| {
            let (said, parts) = &self.said[at];
            Step {
                fact: parts[0].0,
                due: None,
                said: Some(said.at),
                value: said.value.to_owned(),
                answer: Answer::Stray,
            }
        }));
        steps
    }
}
