//! Learns what one student's own wording means, from where it stands in all their runs.
//!
//! Patterns come first, since they know that "you lose" is no win even where it stands in place of one.
//! A line that no pattern knows is the fact that it always stands in place of, with that fact's values.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::pairing::agrees;
use super::read::{Claim, Line, are_rivals};
use crate::assignment::{Compare, Facts, Means};
use crate::compare::text::is_number;

/// Bounds the work on a program that prints something new every time.
const MOST_SHAPES: usize = 200;

/// The reference's lines and the student's, in one turn.
pub type TurnPair<'a> = (&'a [Rc<Line>], &'a [Rc<Line>]);

#[derive(Default)]
pub struct Lexicon {
    meanings: BTreeMap<String, Vec<Meaning>>,
}

struct Meaning {
    fact: usize,
    /// Which token gives each value. `None` takes them from the pattern that matched.
    slots: Option<Vec<Option<usize>>>,
    /// It stands in place of other facts too.
    is_doubtful: bool,
}

/// One place where a shape stands, with the reference's facts that nothing there accounts for.
struct Sighting<'a> {
    line: &'a Line,
    open: Vec<&'a Claim>,
}

impl Lexicon {
    /// The turns after the first `in_step` are those in which the games parted. They count only for lines that
    /// are seen nowhere else.
    pub fn learn(facts: &Facts, turns: &[TurnPair], in_step: usize) -> Lexicon {
        let references: HashSet<&str> = turns
            .iter()
            .flat_map(|(wanted, _)| *wanted)
            .filter(|line| line.exact.is_empty())
            .map(|line| line.shape.as_str())
            .collect();
        let sighted = |range: std::ops::Range<usize>| {
            let mut seen: BTreeMap<&str, Vec<(usize, &Line)>> = BTreeMap::new();
            for (index, (wanted, said)) in range.clone().zip(&turns[range]) {
                // The reference's own words keep their meaning where they are out of place.
                let is_own =
                    |line: &&Rc<Line>| is_strange(line, wanted) && !references.contains(line.shape.as_str());
                for line in said.iter().filter(is_own) {
                    seen.entry(&line.shape).or_default().push((index, line));
                }
            }
            seen
        };
        let mut seen = sighted(in_step..turns.len());
        seen.extend(sighted(0..in_step));
        // The commonest first: a line that is printed in every round outranks a banner that looks like it.
        let mut shapes: Vec<_> = seen.into_iter().collect();
        shapes.sort_by_key(|(_, places)| std::cmp::Reverse(places.len()));
        shapes.truncate(MOST_SHAPES);

        let mut lexicon = Lexicon::default();
        let rules: [Rule; 5] = [by_pattern_and_values, by_values, by_pattern, by_place, by_most_places];
        for rule in rules {
            for (shape, places) in &shapes {
                loop {
                    let sightings: Vec<Sighting> = places
                        .iter()
                        .map(|&(turn, line)| Sighting { line, open: lexicon.open(facts, turns[turn]) })
                        .collect();
                    let Some(meaning) = rule(facts, &lexicon, &sightings) else { break };
                    lexicon.meanings.entry(shape.to_string()).or_default().push(meaning);
                }
            }
        }
        lexicon
    }

    /// What a line of the student's says.
    pub fn claims(&self, line: &Line) -> Vec<Claim> {
        let meanings = self.of(line);
        let is_accepted = |claim: &&Claim| {
            claim.ideal.is_some() || meanings.iter().any(|it| it.fact == claim.fact && it.slots.is_none())
        };
        let mut claims: Vec<Claim> = line.loose.iter().filter(is_accepted).cloned().collect();
        for meaning in meanings {
            let value = |slot: &Option<usize>| line.tokens.get((*slot)?).cloned();
            let claim = |slots: &Vec<_>| Claim {
                fact: meaning.fact,
                span: 0..0,
                values: slots.iter().map(value).collect(),
                ideal: None,
            };
            claims.extend(meaning.slots.as_ref().map(claim));
        }
        claims
    }

    pub fn doubts(&self, line: &Line) -> bool {
        self.of(line).iter().any(|meaning| meaning.is_doubtful)
    }

    fn of(&self, line: &Line) -> &[Meaning] {
        self.meanings
            .get(&line.shape)
            .filter(|_| !line.is_known && !line.is_report)
            .map_or(&[], Vec::as_slice)
    }

    fn open<'a>(&self, facts: &Facts, (wanted, said): TurnPair<'a>) -> Vec<&'a Claim> {
        let mut open: Vec<&Claim> =
            wanted.iter().filter(|line| !line.is_report).flat_map(|line| &line.exact).collect();
        for claim in said.iter().flat_map(|line| self.claims(line)) {
            let find = |fits: &dyn Fn(&Claim) -> bool| open.iter().position(|it| fits(it));
            let filled = find(&|it| it.fact == claim.fact && it.values == claim.values)
                .or_else(|| find(&|it| it.fact == claim.fact))
                .or_else(|| find(&|it| are_rivals(facts, it.fact, claim.fact)));
            filled.map(|index| open.remove(index));
        }
        open
    }

    fn knows(&self, line: &Line, fact: usize) -> bool {
        self.of(line).iter().any(|meaning| meaning.fact == fact)
    }
}

impl Meaning {
    fn hinted(fact: usize) -> Meaning {
        Meaning { fact, slots: None, is_doubtful: false }
    }
}

/// Whether a line is the student's own wording, and not the reference's.
pub fn is_strange(line: &Line, wanted: &[Rc<Line>]) -> bool {
    !line.is_known
        && !line.is_report
        && !wanted.iter().any(|other| other.exact.is_empty() && other.tokens == line.tokens)
}

type Rule = fn(&Facts, &Lexicon, &[Sighting]) -> Option<Meaning>;

fn share(sightings: &[Sighting], holds: impl Fn(&Sighting) -> bool) -> f64 {
    sightings.iter().filter(|sighting| holds(sighting)).count() as f64 / sightings.len().max(1) as f64
}

/// The surest hints go first, so that "from 1 to 9 points" cannot take the place of a line with the real points.
fn by_pattern_and_values(facts: &Facts, lexicon: &Lexicon, sightings: &[Sighting]) -> Option<Meaning> {
    let agrees = |fact: usize, it: &Sighting| {
        let mut hints = it.line.loose.iter().filter(|hint| hint.fact == fact);
        hints.any(|hint| {
            it.open.iter().any(|open| open.fact == fact && agrees(open, hint, &Compare::default()))
        })
    };
    let is_sure =
        |fact: &usize| facts.all[*fact].values.is_empty() || share(sightings, |it| agrees(*fact, it)) >= 0.6;
    hinted(facts, lexicon, sightings).find(is_sure).map(Meaning::hinted)
}

fn by_pattern(facts: &Facts, lexicon: &Lexicon, sightings: &[Sighting]) -> Option<Meaning> {
    hinted(facts, lexicon, sightings).next().map(Meaning::hinted)
}

/// A pattern's hint holds if the line stands where that fact, or a rival of it, is due.
fn hinted(facts: &Facts, lexicon: &Lexicon, sightings: &[Sighting]) -> impl Iterator<Item = usize> {
    let holds = |index: &usize| {
        let is_due = |it: &Sighting| {
            it.open.iter().any(|open| open.fact == *index || are_rivals(facts, open.fact, *index))
        };
        // Saying a number once too often is harmless. Seeming to take or refuse an input is not.
        let fact = &facts.all[*index];
        share(sightings, is_due) >= if fact.values.is_empty() || fact.means.is_some() { 0.88 } else { 0.5 }
    };
    let claims =
        sightings.first().into_iter().flat_map(|it| it.line.loose.iter().map(|claim| (it.line, claim)));
    let hints = claims.filter(|(line, claim)| claim.ideal.is_none() && !lexicon.knows(line, claim.fact));
    hints.map(|(_, claim)| claim.fact).filter(holds)
}

/// A line states a fact if its tokens mostly are that fact's values.
fn by_values(facts: &Facts, lexicon: &Lexicon, sightings: &[Sighting]) -> Option<Meaning> {
    let line = sightings.first()?.line;
    let used: Vec<usize> =
        lexicon.of(line).iter().flat_map(|it| it.slots.iter().flatten().flatten().copied()).collect();
    let numbers: Vec<usize> = (0..line.tokens.len()).filter(|slot| is_number(&line.tokens[*slot])).collect();
    let taken_by_patterns: usize =
        lexicon.claims(line).iter().map(|claim| claim.values.iter().flatten().count()).sum();
    if taken_by_patterns > 0 && taken_by_patterns >= numbers.len() {
        return None;
    }
    let candidate = |fact: usize| {
        let agreement = |value: usize, slot: usize| {
            let agrees = |it: &Sighting| {
                let is_token = |open: &&Claim| {
                    open.fact == fact
                        && open.values[value]
                            .as_ref()
                            .is_some_and(|v| v.eq_ignore_ascii_case(&it.line.tokens[slot]))
                };
                it.open.iter().any(is_token)
            };
            // The 1 of "from 1 to 9" agrees with some value now and then.
            let is_constant = sightings.iter().all(|it| it.line.tokens[slot] == line.tokens[slot]);
            Some(share(sightings, agrees)).filter(|share| *share >= if is_constant { 0.9 } else { 0.5 })
        };
        let best = |value: usize| {
            let slots = (0..line.tokens.len()).filter(|slot| !used.contains(slot));
            slots
                .filter_map(|slot| Some((agreement(value, slot)?, slot)))
                .max_by(|one, other| one.0.total_cmp(&other.0))
        };
        let found: Vec<Option<(f64, usize)>> = (0..facts.all[fact].values.len()).map(best).collect();
        let strength = found.iter().flatten().map(|(share, _)| share).sum::<f64>();
        // With as many numbers as values, one that is always wrong must not pass for left out.
        let slots = if found.len() > 1 && numbers.len() == found.len() {
            numbers.iter().copied().map(Some).collect()
        } else {
            found.iter().map(|it| it.map(|(_, slot)| slot)).collect()
        };
        (strength > 0.0).then_some((strength, Meaning { fact, slots: Some(slots), is_doubtful: false }))
    };
    // Where a pattern names a fact, a number that happens to agree with another does not overrule it.
    let hints: Vec<usize> = hinted(facts, lexicon, sightings).collect();
    let is_open =
        |fact: &usize| !lexicon.knows(line, *fact) && (hints.is_empty() || numbers.len() > hints.len());
    let candidates = (0..facts.all.len()).filter(is_open).filter_map(candidate);
    candidates.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, meaning)| meaning)
}

/// A line states a fact with no values if it stands nowhere else.
fn by_place(facts: &Facts, lexicon: &Lexicon, sightings: &[Sighting]) -> Option<Meaning> {
    let (fact, _) = likeliest(facts, lexicon, sightings).filter(|(_, share)| *share >= 0.95)?;
    Some(Meaning { fact, slots: Some(vec![]), is_doubtful: false })
}

/// Where the program is known to say that fact's rivals, most of the time is enough, and the rest is its mistake.
fn by_most_places(facts: &Facts, lexicon: &Lexicon, sightings: &[Sighting]) -> Option<Meaning> {
    let (fact, _) = likeliest(facts, lexicon, sightings).filter(|(_, share)| *share >= 0.5)?;
    // A heading stands in every round, so it would pass. Refusals are too rare for that.
    let says_rival = facts.all[fact].means == Some(Means::Refused)
        || lexicon.meanings.values().flatten().any(|meaning| are_rivals(facts, meaning.fact, fact));
    let rival_is_due =
        share(sightings, |it| it.open.iter().any(|open| are_rivals(facts, open.fact, fact))) >= 0.95;
    (says_rival && rival_is_due).then_some(Meaning { fact, slots: Some(vec![]), is_doubtful: true })
}

fn likeliest(facts: &Facts, lexicon: &Lexicon, sightings: &[Sighting]) -> Option<(usize, f64)> {
    let line = sightings.first()?.line;
    let has_no_values = |fact: &usize| facts.all[*fact].values.is_empty();
    if line.tokens.iter().all(|token| is_number(token))
        || lexicon.claims(line).iter().any(|claim| has_no_values(&claim.fact))
    {
        return None;
    }
    let due = |fact: usize| (fact, share(sightings, |it| it.open.iter().any(|open| open.fact == fact)));
    (0..facts.all.len()).filter(has_no_values).map(due).max_by(|one, other| one.1.total_cmp(&other.1))
}
