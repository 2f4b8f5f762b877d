//! Matches the facts that a program said in one turn with those that the reference said.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::read::{Claim, Line, are_rivals};
use crate::assignment::{Compare, Facts, Ignore, Means};
use crate::number::{is_number, is_within};

/// Where the order no longer says which claim answers which, an equal one is looked for this far to either side.
pub const NEARBY: usize = 50;

/// The lines of one turn, and the facts in them.
pub struct Side<'a> {
    pub lines: &'a [Rc<Line>],
    /// Each with the index of its line.
    pub claims: Vec<(usize, Claim)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    /// The student's claim of the same fact.
    Same(usize),
    /// The student's claim of a rival fact.
    Rival(usize),
    Missing,
}

pub struct Pairing {
    /// One for each of the reference's claims.
    pub answers: Vec<Answer>,
    /// The student's claims that say something untrue. Others that are left over only repeat something.
    pub strays: Vec<usize>,
}

impl<'a> Side<'a> {
    pub fn new(lines: &'a [Rc<Line>], claims_of: impl Fn(&Line) -> Vec<Claim>) -> Side<'a> {
        let claims = lines
            .iter()
            .enumerate()
            .flat_map(|(index, line)| claims_of(line).into_iter().map(move |claim| (index, claim)));
        Side { lines, claims: claims.collect() }
    }

    pub fn claim(&self, index: usize) -> &Claim {
        &self.claims[index].1
    }

    pub fn line(&self, index: usize) -> &Line {
        &self.lines[self.claims[index].0]
    }

    /// The first claim with this meaning.
    pub fn meaning(&self, facts: &Facts, means: Means) -> Option<usize> {
        self.claims.iter().position(|(_, claim)| facts.all[claim.fact].means == Some(means))
    }

    /// Drops the claims after the last one that answers the input, since they depend on whether the game goes on.
    pub fn keep_only_answer(&mut self, facts: &Facts) {
        let last =
            self.claims.iter().rposition(|(_, claim)| facts.all[claim.fact].means == Some(Means::Taken));
        self.claims.truncate(last.map_or(0, |last| last + 1));
    }

    fn all_of(&self, fact: usize, is_report: bool) -> Vec<usize> {
        (0..self.claims.len())
            .filter(|at| self.claim(*at).fact == fact && self.line(*at).is_report == is_report)
            .collect()
    }
}

impl Pairing {
    pub fn of(facts: &Facts, wanted: &Side, said: &Side, compare: &Compare) -> Pairing {
        let mut answers = vec![Answer::Missing; wanted.claims.len()];
        let kind = |at: usize| (wanted.claim(at).fact, wanted.line(at).is_report);
        let kinds: BTreeSet<(usize, bool)> = (0..wanted.claims.len()).map(kind).collect();
        for &(fact, is_report) in &kinds {
            let (mut due, mut offered) = (wanted.all_of(fact, is_report), said.all_of(fact, is_report));
            let is_exact = |at: &usize| said.claim(*at).ideal.is_some() && said.line(*at).is_known;
            if offered.iter().filter(|at| is_exact(at)).count() >= due.len() {
                offered.retain(is_exact);
            }
            // With one left out or one too many, the order no longer says which is which.
            if offered.len() != due.len() {
                let mut near = 0_usize;
                due.retain(|at| {
                    let mut nearby = near.saturating_sub(NEARBY)..offered.len().min(near + NEARBY);
                    let equal =
                        nearby.find(|other| agrees(wanted.claim(*at), said.claim(offered[*other]), compare));
                    near = equal.unwrap_or(near + 1).min(offered.len());
                    equal.map(|equal| answers[*at] = Answer::Same(offered.remove(equal))).is_none()
                });
            }
            due.iter().zip(offered).for_each(|(at, other)| answers[*at] = Answer::Same(other));
        }

        let is_stray = |at: &usize| {
            let (index, fact) = (said.claim(*at).fact, &facts.all[said.claim(*at).fact]);
            fact.means.map_or(fact.values.is_empty(), |means| means != Means::Over)
                && !kinds.iter().any(|(due, _)| *due == index)
        };
        let mut strays: Vec<usize> = (0..said.claims.len()).filter(is_stray).collect();
        for (at, answer) in answers.iter_mut().enumerate().filter(|(_, answer)| **answer == Answer::Missing) {
            let rival = strays
                .iter()
                .position(|stray| are_rivals(facts, wanted.claim(at).fact, said.claim(*stray).fact));
            *answer = rival.map_or(Answer::Missing, |rival| Answer::Rival(strays.remove(rival)));
        }
        Pairing { answers, strays }
    }
}

/// Whether every value that the student gives is the reference's.
pub fn agrees(wanted: &Claim, said: &Claim, compare: &Compare) -> bool {
    // Values that were found by their place are known only in lower case.
    let ignores_case = compare.ignores(Ignore::LetterCase) || said.ideal.is_none();
    let word = |text: &'_ str| text.trim_matches(|c: char| c.is_ascii_punctuation()).to_owned();
    wanted.values.iter().zip(&said.values).all(|pair| match pair {
        (Some(one), Some(other)) if one == other => true,
        (Some(one), Some(other)) if is_number(one) => is_within(one, other, compare.tolerance.unwrap_or(0.0)),
        (Some(one), Some(other)) => {
            word(one) == word(other) || ignores_case && word(one).eq_ignore_ascii_case(&word(other))
        }
        _ => true,
    })
}
