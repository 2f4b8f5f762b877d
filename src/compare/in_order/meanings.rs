//! Learns what the student's own lines stand for, from all the cases together.
//!
//! A line is placed by having a fact's words but for a typo, else by holding its values, else by coming in the same
//! cases and as often. Its words can overrule that, so that two swapped messages do not pass for other wording.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::align::{Answer, Step};
use super::read::{Form, Parsed, Reader};
use super::script::{Line, Part, Said, Script};
use super::words::{are_swapped, has_word, overlap, telling, typos};
use crate::assignment::{Facts, Slot, ValueKind};
use crate::compare::sentences::quoted;
use crate::model::explanation::{Ground, Rewording};
use crate::model::flag::Flag;
use crate::number::canonical;

/// A value or a line stands for something if that is due in this share of its places. The rest can be mistakes.
const MOSTLY: f64 = 0.5;
/// What never varies needs more, since the 1 of a menu equals some value now and then.
const NEARLY_ALWAYS: f64 = 0.85;
/// How much it counts, beside a perfect fit of 1, to come in the same turns, and to have words in common.
const WEIGHT_OF_TURNS: f64 = 0.2;
const WEIGHT_OF_WORDS: f64 = 0.05;
/// This bounds the work on a program that prints something new every time.
const MOST_KEYS: usize = 200;

/// One value of a form, by its place, or with `None` the whole line.
type Key = (Form, Option<usize>);

#[derive(Default)]
pub struct Meanings {
    learnt: BTreeMap<Key, Vec<Meaning>>,
    /// Messages that only their place tells from their alternatives.
    guesses: BTreeSet<Form>,
    /// Forms that come in a case where nothing is missing, and so are only more text.
    usual: HashSet<Form>,
}

#[derive(Clone, Copy)]
struct Meaning {
    part: Part,
    ground: Ground,
    seen: usize,
    due: usize,
}

/// How often each value comes in each case. A whole line has its turn in place of a value.
type Counts = HashMap<(usize, String), usize>;

struct Learner<'r, 'a> {
    reader: &'r Reader<'a>,
    /// What is still unexplained on each side.
    due: BTreeMap<Part, Counts>,
    said: BTreeMap<Key, Counts>,
    /// How often each key is said in all, and whether it always has the same value.
    totals: BTreeMap<Key, (usize, bool)>,
    /// The masked form of each verbatim one.
    masked: HashMap<Form, Form>,
    meanings: Meanings,
}

impl Meanings {
    pub fn learn(reader: &Reader, scripts: &[Script]) -> Meanings {
        let mut learner = Learner::new(reader, scripts);
        learner.by_words();
        learner.by_fit(Ground::Values);
        learner.by_fit(Ground::Place);
        learner.undo_swaps();
        learner.note_guesses();
        let cases_of =
            |form| scripts.iter().filter(|it| it.said.iter().any(|line| line.parsed.form == form)).count();
        let forms: HashSet<Form> = learner.totals.keys().map(|(form, _)| *form).collect();
        learner.meanings.usual =
            forms.into_iter().filter(|form| cases_of(*form) * 2 > scripts.len()).collect();
        learner.meanings
    }

    /// All that this saying can stand for.
    pub fn of(&self, facts: &Facts, said: &Said) -> Vec<Part> {
        let Parsed { fact, form, verbatim, .. } = *said.line.parsed;
        let is_part = |fact: &usize| {
            said.place.is_some() || facts.all[*fact].is_message() && facts.all[*fact].is_written()
        };
        let as_verbatim = self.learnt.get(&(verbatim, None)).filter(|_| said.place.is_none());
        let learnt = as_verbatim.or(self.learnt.get(&(form, said.place))).into_iter().flatten();
        fact.filter(is_part)
            .map(|fact| (fact, said.place))
            .into_iter()
            .chain(learnt.map(|it| it.part))
            .collect()
    }

    pub fn knows(&self, parsed: &Parsed) -> bool {
        self.of_line(parsed).next().is_some()
    }

    /// Why a person should look at how this case's words were taken, if a mark may turn on it.
    pub fn doubt(&self, reader: &Reader, script: &Script, steps: &[Step]) -> Option<Flag> {
        let name = |fact: usize| reader.facts.all[fact].name.clone();
        let guessed = |line: &Line| {
            let fact = name(self.of_line(&line.parsed).next()?.part.0);
            Some(Flag::GuessedMeaning { line: quoted(&line.text), fact })
        };
        let unplaced = script.said.iter().find(|line| {
            let parsed = &line.parsed;
            parsed.fact.is_none() && !self.knows(parsed) && !self.usual.contains(&parsed.form)
        });
        let by_place = |line: &&Line| self.of_line(&line.parsed).any(|it| it.ground == Ground::Place);
        let of_fault = steps.iter().find(|step| !step.is_right()).and_then(|step| match step.answer {
            _ if script.is_thinned => Some(Flag::LinesPassedOver),
            Answer::Missing => {
                Some(Flag::UnplacedLine { line: quoted(&unplaced?.text), fact: name(step.fact) })
            }
            _ => step.said.map(|at| &script.said[at]).filter(by_place).and_then(guessed),
        });
        let is_guess = |line: &&Line| {
            [line.parsed.form, line.parsed.verbatim].iter().any(|it| self.guesses.contains(it))
        };
        of_fault.or_else(|| script.said.iter().find(is_guess).and_then(guessed))
    }

    pub fn explained<'s>(&self, facts: &Facts, scripts: impl Iterator<Item = &'s Script>) -> Vec<Rewording> {
        let (mut told, mut rewordings) = (HashSet::new(), Vec::new());
        let has_words = |line: &&Line| line.text.contains(char::is_alphabetic);
        for line in scripts.flat_map(|script| &script.said).filter(has_words) {
            for it in self.of_line(&line.parsed).filter(|it| told.insert((line.parsed.form, it.part.0))) {
                let (line, fact) = (quoted(&line.text), facts.all[it.part.0].name.clone());
                rewordings.push(Rewording { line, fact, because: it.ground, seen: it.seen, due: it.due });
            }
        }
        rewordings
    }

    fn of_line(&self, parsed: &Parsed) -> impl Iterator<Item = &Meaning> {
        self.of_form(parsed.verbatim).chain(self.of_form(parsed.form))
    }

    fn of_form(&self, form: Form) -> impl Iterator<Item = &Meaning> {
        self.learnt.range((form, None)..(form + 1, None)).flat_map(|(_, all)| all)
    }
}

impl<'r, 'a> Learner<'r, 'a> {
    fn new(reader: &'r Reader<'a>, scripts: &[Script]) -> Learner<'r, 'a> {
        let (due, said, totals, masked, meanings) = Default::default();
        let mut learner = Learner { reader, due, said, totals, masked, meanings };
        let count = |counts: &mut Counts, case, value: &str| {
            *counts.entry((case, canonical(value))).or_default() += 1
        };
        for (case, script) in scripts.iter().enumerate() {
            // A block is known by its rows, and no other line can stand for it.
            for due in script.due.iter().filter(|due| !due.is_optional && due.kind != ValueKind::Block) {
                let value = value_or_turn(due.part.1, &due.value, &script.wanted[due.line]);
                count(learner.due.entry(due.part).or_default(), case, &value);
            }
            for said in script.sayings() {
                let Parsed { fact, form, verbatim, .. } = *said.line.parsed;
                let value = value_or_turn(said.place, said.value, said.line);
                if fact.is_none()
                    || said.place.is_some()
                    || fact.is_some_and(|it| reader.facts.all[it].is_message())
                {
                    count(learner.said.entry((form, said.place)).or_default(), case, &value);
                }
                if said.place.is_none() && verbatim != form {
                    count(learner.said.entry((verbatim, None)).or_default(), case, &value);
                    learner.masked.insert(verbatim, form);
                }
            }
        }
        let mut keys: Vec<Key> = learner.said.keys().copied().collect();
        keys.sort_by_key(|key| {
            (learner.masked.contains_key(&key.0), std::cmp::Reverse(total(&learner.said[key])))
        });
        for key in keys.split_off(keys.len().min(MOST_KEYS)) {
            learner.said.remove(&key);
        }
        for (key, counts) in &learner.said {
            let values: HashSet<&String> = counts.keys().map(|(_, value)| value).collect();
            learner.totals.insert(*key, (total(counts), values.len() == 1));
        }
        learner.settle_exact_words(scripts);
        learner
    }

    /// A fact that the program says in the exact words is looked for in no others, unless many are unaccounted for.
    fn settle_exact_words(&mut self, scripts: &[Script]) {
        let facts = self.reader.facts;
        for part in self.due.keys().copied().collect::<Vec<_>>() {
            let times_due = total(&self.due[&part]);
            if self.said.contains_key(&part) {
                self.take(part, part, true);
                self.take(part, part, false);
                if total(&self.due[&part]) as f64 <= times_due as f64 * (1.0 - NEARLY_ALWAYS) {
                    self.due.remove(&part);
                }
            }
        }
        self.said
            .retain(|(form, place), _| facts.all.get(*form).is_none_or(|it| place.is_some() && !it.is_text));
        // Bare numbers have no words to be known by, so they are taken to be what they are in the reference's output.
        let bare = scripts.iter().flat_map(|it| &it.due).filter_map(|due| Some((due.as_bare?, due.part)));
        for ((form, place), part) in bare.collect::<BTreeSet<_>>() {
            self.accept((form, Some(place)), part, Ground::Words);
        }
    }

    fn by_words(&mut self) {
        let (facts, words) = (self.reader.facts, &self.reader.words);
        let is_own =
            |key: &&Key| key.1.is_none() && key.0 >= facts.all.len() && !self.masked.contains_key(&key.0);
        for key in self.said.keys().filter(is_own).copied().collect::<Vec<_>>() {
            let text = words[key.0].join(" ");
            let distance = |fact: usize| match facts.all[fact].patterns.iter().any(|it| it.is_match(&text)) {
                true => Some(0),
                false => typos(&words[key.0], &words[fact]),
            };
            let mut near: Vec<_> =
                (0..facts.all.len()).filter_map(|fact| Some((distance(fact)?, fact))).collect();
            near.sort_unstable();
            match near[..] {
                [(least, _), (next, _), ..] if least == next => {}
                [(_, fact), ..] if facts.all[fact].is_text => self.said.retain(|it, _| it.0 != key.0),
                [(_, fact), ..] => self.accept_whole(key.0, fact),
                [] => {}
            }
        }
    }

    /// Takes a form for a fact value by value, if it has as many. Where the fact's own words hold a number, or two of
    /// its values read as a list, the places do not correspond, and the values have to decide.
    fn accept_whole(&mut self, form: Form, index: usize) {
        let fact = &self.reader.facts.all[index];
        let places = self.said.range((form, Some(0))..(form + 1, None)).count();
        let times = |place| self.totals.get(&(form, place)).map_or(0, |(times, _)| *times);
        let is_plain =
            |(at, slot): (usize, &Slot)| slot.kind == ValueKind::Numbers || times(Some(at)) == times(None);
        let corresponds = places == fact.values.len()
            && fact.slots().iter().enumerate().all(is_plain)
            && !fact.phrases.iter().any(|phrase| phrase.literal().contains(char::is_numeric));
        if fact.is_message() {
            self.accept((form, None), (index, None), Ground::Words);
        } else if corresponds {
            (0..places).for_each(|at| self.accept((form, Some(at)), (index, Some(at)), Ground::Words));
        }
    }

    /// Takes the best fit between something said and something due, again and again.
    fn by_fit(&mut self, ground: Ground) {
        let mut refused = HashSet::new();
        while let Some((key, part)) = self.best_fit(ground, &refused) {
            refused.insert((key, part));
            self.accept(key, part, ground);
        }
        // One label can stand for several facts, so only now does it show how often a key was right.
        for (key, meanings) in &mut self.meanings.learnt {
            let (times, is_constant) = self.totals.get(key).copied().unwrap_or_default();
            let needed = if is_constant && key.1.is_some() { NEARLY_ALWAYS } else { MOSTLY };
            let is_exact = key.0 < self.reader.facts.all.len();
            if !is_exact && (meanings.iter().map(|it| it.due).sum::<usize>() as f64) < times as f64 * needed {
                meanings.retain(|it| it.ground == Ground::Words);
            }
        }
        self.meanings.learnt.retain(|_, meanings| !meanings.is_empty());
    }

    fn best_fit(&self, ground: Ground, refused: &HashSet<(Key, Part)>) -> Option<(Key, Part)> {
        let by_value = ground == Ground::Values;
        let mut best: Option<(f64, Key, Part)> = None;
        for (part, due) in self.due.iter().filter(|(part, _)| !by_value || part.1.is_some()) {
            for (key, said) in self.said.iter().filter(|(key, _)| self.may_mean(**key, *part, ground)) {
                let in_turn = if key.1.is_none() { shared(said, due, true) } else { 0 };
                let shared = shared(said, due, by_value) as f64;
                let (of_said, of_due) =
                    (shared / total(said).max(1) as f64, shared / total(due).max(1) as f64);
                let is_enough = match (by_value, self.totals[key].1 && key.1.is_some()) {
                    (true, false) => {
                        of_said >= MOSTLY
                            || of_due >= NEARLY_ALWAYS
                            || self.is_known(*key) && of_due >= MOSTLY
                    }
                    (true, true) => of_said >= NEARLY_ALWAYS,
                    // One line with just these numbers is in the place of something now and then by chance.
                    (false, false) => {
                        of_said >= MOSTLY
                            && (key.1.is_none() && !self.masked.contains_key(&key.0) || of_due >= MOSTLY)
                    }
                    (false, true) => false,
                };
                let fit = of_said * of_due
                    + WEIGHT_OF_TURNS * in_turn as f64 / total(said).max(1) as f64
                    + WEIGHT_OF_WORDS * overlap(&self.reader.words[key.0], &self.reader.words[part.0]);
                if is_enough && !refused.contains(&(*key, *part)) && best.is_none_or(|best| fit > best.0) {
                    best = Some((fit, *key, *part));
                }
            }
        }
        best.map(|(_, key, part)| (key, part))
    }

    fn may_mean(&self, key: Key, part: Part, ground: Ground) -> bool {
        let facts = self.reader.facts;
        let is_known_at_all = |form: &Form| self.meanings.of_form(*form).next().is_some();
        key.1.is_some() == part.1.is_some()
            && match facts.all.get(key.0) {
                // One fact's label can serve for another too, if the program has no label for that one.
                Some(_) => {
                    ground == Ground::Values
                        && !self.totals.contains_key(&part)
                        && !facts.are_alternatives(key.0, part.0)
                }
                None if ground == Ground::Values => true,
                None if self.reader.is_only_signs(key.0) && !self.reader.words[part.0].is_empty() => false,
                None => !self.is_known(key) && !self.masked.get(&key.0).is_some_and(is_known_at_all),
            }
    }

    fn is_known(&self, key: Key) -> bool {
        self.meanings.learnt.contains_key(&key)
    }

    fn accept(&mut self, key: Key, part: Part, ground: Ground) {
        let seen = self.totals.get(&key).map_or(0, |(times, _)| *times);
        let due = self.take(key, part, true)
            + if ground == Ground::Values { 0 } else { self.take(key, part, false) };
        self.meanings.learnt.entry(key).or_default().push(Meaning { part, ground, seen, due });
        if let Some(masked) = self.masked.get(&key.0) {
            self.said.remove(&(*masked, None));
        }
    }

    /// Strikes out what the two have in common, and gives how much that was.
    fn take(&mut self, key: Key, part: Part, by_value: bool) -> usize {
        let (Some(said), Some(due)) = (self.said.get_mut(&key), self.due.get_mut(&part)) else { return 0 };
        let mut open: BTreeMap<(usize, &str), Vec<(&String, &mut usize)>> = BTreeMap::new();
        for ((case, value), times) in due.iter_mut() {
            open.entry((*case, if by_value { value } else { "" })).or_default().push((value, times));
        }
        open.values_mut().for_each(|all| all.sort_unstable());
        let mut offered: Vec<_> = said.iter_mut().collect();
        offered.sort_unstable();
        let mut taken = 0;
        for ((case, value), times) in offered {
            let same = open.get_mut(&(*case, if by_value { value } else { "" }));
            for (_, left) in same.into_iter().flatten() {
                let both = (*times).min(**left);
                (*times, **left, taken) = (*times - both, **left - both, taken + both);
            }
        }
        taken
    }

    /// Forms that stand for just one fact, with that fact.
    fn placed(&self) -> Vec<(Form, usize)> {
        let mut facts: BTreeMap<Form, BTreeSet<usize>> = BTreeMap::new();
        for ((form, _), meanings) in &self.meanings.learnt {
            let by_fit = meanings.iter().filter(|it| it.ground != Ground::Words);
            facts.entry(*form).or_default().extend(by_fit.map(|it| it.part.0));
        }
        facts
            .into_iter()
            .filter(|(_, all)| all.len() == 1)
            .filter_map(|(form, all)| Some((form, *all.first()?)))
            .collect()
    }

    fn undo_swaps(&mut self) {
        let (placed, words, facts) = (self.placed(), &self.reader.words, &self.reader.facts.all);
        for (at, &(form, fact)) in placed.iter().enumerate() {
            for &(other_form, other) in &placed[at + 1..] {
                let are_alike = facts[fact].values.len() == facts[other].values.len();
                if are_alike && are_swapped([&words[form], &words[other_form]], [&words[fact], &words[other]])
                {
                    for (form, meant) in [(form, other), (other_form, fact)] {
                        let all = self.meanings.learnt.range_mut((form, None)..(form + 1, None));
                        all.flat_map(|(_, all)| all).for_each(|it| it.part.0 = meant);
                        self.meanings.guesses.insert(form);
                    }
                }
            }
        }
    }

    /// Two alternatives in words that say nothing of which is which would look the same if they were swapped.
    fn note_guesses(&mut self) {
        let (facts, words) = (self.reader.facts, &self.reader.words);
        let mut messages = self.placed();
        messages.retain(|(_, fact)| facts.all[*fact].is_message());
        let tells = |form: Form, fact: usize, other: usize| {
            telling(&words[fact], &words[other]).any(|word| has_word(&words[form], word))
        };
        for &(form, fact) in &messages {
            let is_open = |&(other_form, other): &(Form, usize)| {
                fact != other
                    && facts.are_alternatives(fact, other)
                    && !tells(form, fact, other)
                    && !tells(other_form, other, fact)
            };
            self.meanings.guesses.extend(messages.iter().any(is_open).then_some(form));
        }
    }
}

fn value_or_turn(place: Option<usize>, value: &str, line: &Line) -> String {
    place.map_or_else(|| line.turn.to_string(), |_| value.to_owned())
}

fn total(counts: &Counts) -> usize {
    counts.values().sum()
}

/// How many the two have in common, case by case.
fn shared(one: &Counts, other: &Counts, by_value: bool) -> usize {
    if by_value {
        return one.iter().map(|(key, times)| other.get(key).map_or(0, |it| *it.min(times))).sum();
    }
    let by_case = |counts: &Counts| {
        let mut by_case: HashMap<usize, usize> = HashMap::new();
        counts.iter().for_each(|((case, _), times)| *by_case.entry(*case).or_default() += times);
        by_case
    };
    let other = by_case(other);
    by_case(one).iter().map(|(case, times)| other.get(case).map_or(0, |it| *it.min(times))).sum()
}
