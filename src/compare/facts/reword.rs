//! Learns what one student's own wording means, from where it stands in all their runs.
//!
//! Patterns come first, since they know that "you lose" is no win even where it stands in place of one.
//! A line that no pattern knows is the fact that it always stands in place of, with that fact's values.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::pairing::{NEARBY, agrees};
use super::read::{Claim, Line, are_rivals, own_words};
use crate::assignment::{Compare, Facts, Means};
use crate::model::explanation::Ground;
use crate::number::is_number;

// Each threshold is a share of the places where lines of one shape stand.

/// A hint is sure if its values are the reference's this often. The rest can be the program's own mistakes.
const HINTED_VALUES_AGREE: f64 = 0.6;
/// A hint at a message must stand where that message or a rival is due nearly always. A message in the wrong
/// place is charged, and one that seems to take or refuse an input even ends the comparison.
const HINTED_MESSAGE_IS_DUE: f64 = 0.88;
/// A hint at a number needs less, since saying a number once too often is harmless.
const HINTED_NUMBER_IS_DUE: f64 = 0.5;
/// A token that varies is a fact's value if it equals that value this often.
const VARYING_TOKEN_AGREES: f64 = 0.5;
/// A token that never varies needs more, since the 1 of "from 1 to 9" equals some value now and then.
const CONSTANT_TOKEN_AGREES: f64 = 0.9;
/// A line with no hint and no value is a message if it stands where that is due as good as always.
const ALWAYS: f64 = 0.95;
/// Less is enough where the program says the rivals in other lines, but that is flagged if a mark turns on it.
const MOSTLY: f64 = 0.5;

/// These two bound the work on a program that prints something new every time, or one thing without end.
const MOST_SHAPES: usize = 200;
const MOST_SIGHTINGS: usize = 500;

/// The grounds in the order that they are tried. The surest go first, so that "from 1 to 9 points" cannot take
/// the place of a line with the real points.
const GROUNDS: [Ground; 5] =
    [Ground::PatternAndValues, Ground::Values, Ground::Pattern, Ground::Place, Ground::MostPlaces];

/// The reference's lines and the student's, in one turn.
pub type TurnPair<'a> = (&'a [Rc<Line>], &'a [Rc<Line>]);

/// What the student's own lines mean, by their shape.
#[derive(Default)]
pub struct Rewordings(BTreeMap<String, Vec<Meaning>>);

pub struct Meaning {
    pub fact: usize,
    pub ground: Ground,
    /// How many places it was learnt from, and in how many of them the fact was due.
    pub seen: usize,
    pub due: usize,
    slots: Slots,
}

/// Where a reworded fact has its values.
#[derive(PartialEq)]
enum Slots {
    /// Where the pattern that matched found them.
    FromPattern,
    /// For each value, the index of its token, if the line has it.
    Tokens(Vec<Option<usize>>),
}

/// One place where a shape stands, with the reference's facts that nothing there accounts for.
struct Sighting<'a> {
    line: &'a Line,
    open: Rc<[&'a Claim]>,
}

/// All the places of one shape, and what has been learnt so far.
struct Shape<'a> {
    facts: &'a Facts,
    known: &'a Rewordings,
    /// One of its lines.
    line: &'a Line,
    sightings: Vec<Sighting<'a>>,
}

impl Rewordings {
    /// `parting` are the turns in which the games parted. They count only for lines that are seen nowhere else.
    pub fn learn(facts: &Facts, in_step: &[TurnPair], parting: &[TurnPair]) -> Rewordings {
        let turns = [in_step, parting].concat();
        let (mut known, mut open_in) = (Rewordings::default(), HashMap::new());
        let shapes = places_of_shapes(&turns, in_step.len());
        for ground in GROUNDS {
            for places in &shapes {
                // One line can state several facts, so a shape is asked until it has no more to give.
                loop {
                    let sighting = |&(turn, line): &(usize, _)| {
                        let open = open_in.entry(turn).or_insert_with(|| known.open(facts, turns[turn]));
                        Sighting { line, open: Rc::clone(open) }
                    };
                    let (line, sightings) = (places[0].1, places.iter().map(sighting).collect());
                    let Some(meaning) = Shape { facts, known: &known, line, sightings }.meaning(ground)
                    else {
                        break;
                    };
                    known.0.entry(line.shape.clone()).or_default().push(meaning);
                    open_in.clear();
                }
            }
        }
        known
    }

    /// What a line of the student's says.
    pub fn claims(&self, line: &Line) -> Vec<Claim> {
        let meanings = self.of(line);
        let is_accepted = |claim: &&Claim| {
            claim.ideal.is_some()
                || meanings.iter().any(|it| it.fact == claim.fact && it.slots == Slots::FromPattern)
        };
        let mut claims: Vec<Claim> = line.loose.iter().filter(is_accepted).cloned().collect();
        for meaning in meanings {
            if let Slots::Tokens(slots) = &meaning.slots {
                let values = slots.iter().map(|slot| line.tokens.get((*slot)?).cloned()).collect();
                claims.push(Claim { fact: meaning.fact, span: 0..0, values, ideal: None });
            }
        }
        claims
    }

    /// Whether the line was taken for a fact although it also stands in place of others.
    pub fn is_guess(&self, line: &Line) -> bool {
        self.of(line).iter().any(|meaning| meaning.ground == Ground::MostPlaces)
    }

    pub fn of(&self, line: &Line) -> &[Meaning] {
        self.0.get(&line.shape).filter(|_| !line.is_known && !line.is_report).map_or(&[], Vec::as_slice)
    }

    /// The reference's claims in one turn that the student's lines do not account for.
    fn open<'a>(&self, facts: &Facts, (wanted, said): TurnPair<'a>) -> Rc<[&'a Claim]> {
        let mut open: Vec<&Claim> =
            wanted.iter().filter(|line| !line.is_report).flat_map(|line| &line.exact).collect();
        for claim in said.iter().flat_map(|line| self.claims(line)) {
            let equal =
                open.iter().take(NEARBY).position(|it| it.fact == claim.fact && it.values == claim.values);
            let filled = equal
                .or_else(|| open.iter().position(|it| it.fact == claim.fact))
                .or_else(|| open.iter().position(|it| are_rivals(facts, it.fact, claim.fact)));
            filled.map(|index| open.remove(index));
        }
        open.into()
    }
}

/// For each shape of line in the student's own words, the turns where it stands. None is empty.
fn places_of_shapes<'a>(turns: &[TurnPair<'a>], in_step: usize) -> Vec<Vec<(usize, &'a Line)>> {
    // The reference's own words keep their meaning where they are out of place.
    let of_reference = turns.iter().flat_map(|(wanted, _)| *wanted).filter(|line| line.exact.is_empty());
    let of_reference: HashSet<&str> = of_reference.map(|line| line.shape.as_str()).collect();
    let sighted = |range: std::ops::Range<usize>| {
        let mut seen: BTreeMap<&str, Vec<(usize, &Line)>> = BTreeMap::new();
        for (index, (wanted, said)) in range.clone().zip(&turns[range]) {
            for (_, line) in
                own_words(said, wanted).into_iter().filter(|it| !of_reference.contains(&*it.1.shape))
            {
                seen.entry(&line.shape).or_default().push((index, line));
            }
        }
        seen
    };
    let mut seen = sighted(in_step..turns.len());
    seen.extend(sighted(0..in_step));
    // The commonest go first, so that a line that is printed in every round outranks a banner that looks like it.
    let mut shapes: Vec<_> = seen.into_values().collect();
    shapes.sort_by_key(|places| std::cmp::Reverse(places.len()));
    let sample =
        |places: Vec<_>| places.iter().copied().step_by(places.len().div_ceil(MOST_SIGHTINGS)).collect();
    shapes.into_iter().take(MOST_SHAPES).map(sample).collect()
}

impl Shape<'_> {
    /// A fact that this shape states on this ground, and is not yet known to state.
    fn meaning(&self, ground: Ground) -> Option<Meaning> {
        let (fact, slots) = match ground {
            Ground::Words => return None,
            Ground::PatternAndValues => {
                (self.hinted().find(|fact| self.has_its_values(*fact))?, Slots::FromPattern)
            }
            Ground::Values => self.by_values()?,
            Ground::Pattern => (self.hinted().next()?, Slots::FromPattern),
            Ground::Place => (self.likeliest_message(ALWAYS)?, Slots::Tokens(vec![])),
            Ground::MostPlaces => (
                self.likeliest_message(MOSTLY).filter(|fact| self.is_one_of_rivals(*fact))?,
                Slots::Tokens(vec![]),
            ),
        };
        let due = self.sightings.iter().filter(|it| it.open.iter().any(|open| open.fact == fact)).count();
        Some(Meaning { fact, ground, seen: self.sightings.len(), due, slots })
    }

    fn share(&self, holds: impl Fn(&Sighting) -> bool) -> f64 {
        self.sightings.iter().filter(|sighting| holds(sighting)).count() as f64 / self.sightings.len() as f64
    }

    /// The share of its places where such a fact is due.
    fn share_due(&self, is_meant: impl Fn(usize) -> bool) -> f64 {
        self.share(|it| it.open.iter().any(|open| is_meant(open.fact)))
    }

    fn is_known_as(&self, fact: usize) -> bool {
        self.known.of(self.line).iter().any(|meaning| meaning.fact == fact)
    }

    /// The facts that a pattern hints at, where the line stands where that fact or a rival of it is due.
    fn hinted(&self) -> impl Iterator<Item = usize> {
        let holds = |index: &usize| {
            let fact = &self.facts.all[*index];
            let is_message = fact.values.is_empty() || fact.means.is_some();
            self.share_due(|due| due == *index || are_rivals(self.facts, due, *index))
                >= if is_message { HINTED_MESSAGE_IS_DUE } else { HINTED_NUMBER_IS_DUE }
        };
        let hints = self.line.loose.iter().filter(|claim| claim.ideal.is_none()).map(|claim| claim.fact);
        hints.filter(|fact| !self.is_known_as(*fact)).filter(holds)
    }

    fn has_its_values(&self, fact: usize) -> bool {
        let agrees = |it: &Sighting| {
            let mut hints = it.line.loose.iter().filter(|hint| hint.fact == fact);
            hints.any(|hint| {
                it.open.iter().any(|open| open.fact == fact && agrees(open, hint, &Compare::default()))
            })
        };
        self.facts.all[fact].values.is_empty() || self.share(agrees) >= HINTED_VALUES_AGREE
    }

    /// A line states a fact if its tokens mostly are that fact's values.
    fn by_values(&self) -> Option<(usize, Slots)> {
        let tokens = &self.line.tokens;
        let numbers: Vec<usize> = (0..tokens.len()).filter(|slot| is_number(&tokens[*slot])).collect();
        let explained: usize =
            self.known.claims(self.line).iter().map(|it| it.values.iter().flatten().count()).sum();
        if explained > 0 && explained >= numbers.len() {
            return None;
        }
        let candidate = |fact: usize| {
            let found: Vec<_> =
                (0..self.facts.all[fact].values.len()).map(|value| self.best_slot(fact, value)).collect();
            let strength = found.iter().flatten().map(|(share, _)| share).sum::<f64>();
            // With as many numbers as values, one that is always wrong must not pass for one that is left out.
            let slots = if found.len() > 1 && numbers.len() == found.len() {
                numbers.iter().copied().map(Some).collect()
            } else {
                found.iter().map(|it| it.map(|(_, slot)| slot)).collect()
            };
            (strength > 0.0).then_some((strength, (fact, Slots::Tokens(slots))))
        };
        // Where a pattern names a fact, a number that happens to agree with another fact does not overrule it.
        let hints = self.hinted().count();
        let is_open = |fact: &usize| !self.is_known_as(*fact) && (hints == 0 || numbers.len() > hints);
        let candidates = (0..self.facts.all.len()).filter(is_open).filter_map(candidate);
        candidates.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, meaning)| meaning)
    }

    /// The token that most often equals one of a fact's values, with how often it does.
    fn best_slot(&self, fact: usize, value: usize) -> Option<(f64, usize)> {
        let agreement = |slot: usize| {
            let equals = |it: &Sighting| {
                let mut values =
                    it.open.iter().filter(|open| open.fact == fact).flat_map(|open| &open.values[value]);
                values.any(|value| value.eq_ignore_ascii_case(&it.line.tokens[slot]))
            };
            let is_constant = self.sightings.iter().all(|it| it.line.tokens[slot] == self.line.tokens[slot]);
            let needed = if is_constant { CONSTANT_TOKEN_AGREES } else { VARYING_TOKEN_AGREES };
            Some((self.share(equals), slot)).filter(|(share, _)| *share >= needed)
        };
        let is_taken = |slot: usize| {
            let mut meanings = self.known.of(self.line).iter();
            meanings.any(|it| matches!(&it.slots, Slots::Tokens(slots) if slots.contains(&Some(slot))))
        };
        let free = (0..self.line.tokens.len()).filter(|slot| !is_taken(*slot));
        free.filter_map(agreement).max_by(|one, other| one.0.total_cmp(&other.0))
    }

    /// The fact with no values that is most often due where this line stands, if that is `often` enough.
    fn likeliest_message(&self, often: f64) -> Option<usize> {
        let is_message = |fact: &usize| self.facts.all[*fact].values.is_empty();
        let has_no_words = self.line.tokens.iter().all(|token| is_number(token));
        if has_no_words || self.known.claims(self.line).iter().any(|claim| is_message(&claim.fact)) {
            return None;
        }
        let shares = (0..self.facts.all.len())
            .filter(is_message)
            .map(|fact| (fact, self.share_due(|due| due == fact)));
        shares
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .filter(|(_, share)| *share >= often)
            .map(|(fact, _)| fact)
    }

    /// A heading also stands in most of the places where some message is due. So the program must be known to say
    /// that message's rivals in other lines. Refusals are exempt, since they are too rare for a heading to pass.
    fn is_one_of_rivals(&self, fact: usize) -> bool {
        let is_rival = |other: usize| are_rivals(self.facts, other, fact);
        let says_rival = self.known.0.values().flatten().any(|meaning| is_rival(meaning.fact));
        (says_rival || self.facts.all[fact].means == Some(Means::Refused))
            && self.share_due(is_rival) >= ALWAYS
    }
}
