//! What the handout is taken to allow: whatever keeps to all that the examples have in common.
//!
//! That is the range and sign of each number, their order, the characters and length of each text, and the layout.
//! An input that departs from it is used only if the solution shows that it was written with such input in mind.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::answers::{Answer, Asker};
use super::solution::Run;
use crate::lang::{Conversion, Survey, Wanted};
use crate::number::{self, is_number};

/// Positive examples allow everything down to 1 if the least is at most this, and else down to half of it.
const SMALL: f64 = 20.0;
/// Examples are a band, as years are, if their range ends within this many times its start.
const WIDEST_BAND: f64 = 3.0;
/// Where a number has at most this many values, as a month has, each of them is worth trying.
pub const FEW_VALUES: u8 = 14;
/// No input is longer than this many answers, or than the longest example.
const MOST_ANSWERS: usize = 16;
/// A number past the examples' range is at most this many times the greatest of them, or `SMALL` times it squared.
const TIMES_BEYOND: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    Number,
    /// One of a few that the solution knows: a command, an operator or the letter of a choice.
    Choice,
    Word,
    /// A whole line of free text.
    Prose,
}

/// One place in the input: who asks, what for, and which of those it is in the answer.
pub type Field = (Asker, Class, usize);

pub struct Token<'a> {
    pub field: Field,
    /// The index of its answer, and where it stands in that.
    pub answer: usize,
    pub span: Range<usize>,
    pub text: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Departure {
    /// A number is somewhat outside the examples' range.
    OfRange,
    /// Two numbers come in an order that no example has.
    OfOrder,
    Other,
}

#[derive(Default)]
pub struct Allowed {
    pub answers: BTreeMap<Asker, Vec<String>>,
    pub values: BTreeMap<Field, Vec<String>>,
    gaps: BTreeMap<(Asker, Asker), String>,
    /// Where the examples let the input end.
    pub ends: BTreeSet<Asker>,
    pub takes_fractions: bool,
    /// Each rule that gives how many answers to an asker stand on a line, in all the examples.
    line_lengths: BTreeMap<Asker, Vec<LineLength>>,
    /// For each asker, which of the tokens of its answers are numbers.
    shapes: BTreeMap<Asker, BTreeSet<Vec<bool>>>,
    /// The fields that come more than once in an example.
    lists: BTreeSet<Field>,
    greatest: BTreeMap<Field, f64>,
    /// How the answers to each asker are cut into tokens.
    cuts: BTreeMap<Asker, Cut>,
    argument_counts: BTreeSet<usize>,
    most_answers: usize,
    /// Which of less, equal and greater has been seen between two fields, and in how many examples.
    orders: BTreeMap<(Field, Field), (BTreeSet<std::cmp::Ordering>, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Prose,
    /// At spaces.
    Words,
    /// Around every number and sign too.
    Fine,
}

#[derive(Clone, Copy, PartialEq)]
enum LineLength {
    Fixed(usize),
    /// The number at this place in the latest answer to an asker, as with the columns of a table.
    Typed(Asker, usize),
}

impl LineLength {
    fn all_that_give(length: usize, before: &[Answer]) -> Vec<LineLength> {
        let places = |answer: &Answer| {
            let words = answer.text.split_whitespace().enumerate();
            let equal = words.filter(|(_, word)| word.parse() == Ok(length));
            equal.map(|(at, _)| LineLength::Typed(answer.asker, at)).collect::<Vec<_>>()
        };
        [LineLength::Fixed(length)]
            .into_iter()
            .chain(before.iter().take(MOST_ANSWERS).flat_map(places))
            .collect()
    }

    fn after(self, before: &[&Answer]) -> Option<usize> {
        match self {
            LineLength::Fixed(length) => Some(length),
            LineLength::Typed(asker, at) => {
                before.iter().rfind(|it| it.asker == asker)?.text.split_whitespace().nth(at)?.parse().ok()
            }
        }
    }
}

impl Allowed {
    /// `earlier` is what was allowed before the latest of the examples were added.
    pub fn by(survey: &Survey, examples: &[&Run], earlier: Allowed) -> Allowed {
        let mut allowed =
            Allowed { most_answers: MOST_ANSWERS, greatest: earlier.greatest, ..Allowed::default() };
        for run in examples {
            let given = &run.answers.given;
            given.iter().for_each(|it| allowed.answers.entry(it.asker).or_default().push(it.text.clone()));
            for pair in given.windows(2).filter(|pair| !pair[0].asker.is_argument()) {
                allowed.gaps.entry((pair[0].asker, pair[1].asker)).or_insert_with(|| pair[1].gap.clone());
            }
            let mut start = 0;
            for line in given.chunk_by(|one, next| one.asker == next.asker && !next.gap.contains('\n')) {
                let fitting = LineLength::all_that_give(line.len(), &given[..start]);
                let known = allowed.line_lengths.entry(line[0].asker).or_insert_with(|| fitting.clone());
                known.retain(|it| fitting.contains(it));
                start += line.len();
            }
            allowed.ends.extend(run.answers.unanswered.filter(|_| run.exit_status == 0));
            allowed.argument_counts.insert(run.sample.args.len());
            allowed.most_answers = allowed.most_answers.max(given.len());
            let is_fraction = |it: &crate::lang::Printed| {
                matches!(it.conversion, Some(Conversion::Real(_))) && it.text.contains('.')
            };
            allowed.takes_fractions |= run.trace.printed().any(is_fraction);
        }
        allowed.cuts =
            allowed.answers.iter().map(|(asker, texts)| (*asker, cut(survey, *asker, texts))).collect();
        for run in examples {
            let tokens = allowed.tokens(survey, &run.answers.given);
            for token in &tokens {
                allowed.takes_fractions |= token.field.1 == Class::Number && token.text.contains('.');
                allowed.values.entry(token.field).or_default().push(token.text.to_owned());
            }
            for (asker, shape) in shapes(&tokens) {
                allowed.shapes.entry(asker).or_default().insert(shape);
            }
            let mut seen = BTreeSet::new();
            allowed.lists.extend(tokens.iter().map(|it| it.field).filter(|field| !seen.insert(*field)));
            let mut counted = BTreeSet::new();
            for (fields, order) in orders(&tokens) {
                let (seen, times) = allowed.orders.entry(fields).or_default();
                seen.insert(order);
                *times += usize::from(counted.insert(fields));
            }
        }
        for field in allowed.values.keys() {
            if let Some((_, most)) = allowed.range(*field) {
                allowed.greatest.entry(*field).or_insert(most);
            }
        }
        allowed
    }

    /// What stands between the last of these answers and the next.
    pub fn gap(&self, before: &[&Answer], next: Asker) -> &str {
        let in_a_row = before.iter().rev().take_while(|it| it.asker == next).count();
        let length = self.line_lengths.get(&next).and_then(|all| all.first()?.after(before));
        let is_full = length.is_some_and(|it| in_a_row > 0 && in_a_row.is_multiple_of(it));
        let known = before.last().and_then(|last| self.gaps.get(&(last.asker, next)));
        known.filter(|_| !is_full).map_or("\n", String::as_str)
    }

    pub fn tokens<'a>(&self, survey: &Survey, answers: &'a [Answer]) -> Vec<Token<'a>> {
        static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
            [r"(?s)^.*", r"\S+", &format!(r"{}|[^\W\d]\w*|\S", number::IN_TEXT)]
                .map(|it| Regex::new(it).expect("a fixed pattern"))
        });
        let mut tokens = Vec::new();
        for (answer, Answer { asker, text, .. }) in answers.iter().enumerate() {
            let cut = self
                .cuts
                .get(asker)
                .copied()
                .unwrap_or_else(|| cut(survey, *asker, std::slice::from_ref(text)));
            let (start, wants) = (tokens.len(), wants(survey, *asker));
            for found in PATTERNS[cut as usize].find_iter(text) {
                let (text, is_known) =
                    (found.as_str(), survey.compared.iter().any(|it| it == found.as_str()));
                let class = match () {
                    () if cut == Cut::Prose => Class::Prose,
                    () if is_number(text) && (cut == Cut::Fine || survey.parses_numbers) => Class::Number,
                    () if is_known
                        || text.len() == 1 && (cut == Cut::Fine || !wants.contains(&Wanted::Word)) =>
                    {
                        Class::Choice
                    }
                    () => Class::Word,
                };
                let before = tokens[start..].iter().filter(|it: &&Token| it.field.1 == class).count();
                let at = if wants.is_empty() { before.min(3) } else { before };
                tokens.push(Token { field: (*asker, class, at), answer, span: found.range(), text });
            }
        }
        tokens
    }

    pub fn numbers(&self, field: Field) -> Vec<f64> {
        self.values.get(&field).into_iter().flatten().filter_map(|it| it.parse().ok()).collect()
    }

    /// The least and the greatest number, apart from a -1 that only ends a list.
    pub fn range(&self, field: Field) -> Option<(f64, f64)> {
        let mut numbers = self.numbers(field);
        if self.lists.contains(&field)
            && numbers.iter().all(|it| *it >= 0.0 || *it == -1.0)
            && numbers.iter().filter(|it| **it > 1.0).count() > 1
        {
            numbers.retain(|it| *it != -1.0);
        }
        let (least, most) =
            (numbers.iter().copied().reduce(f64::min)?, numbers.iter().copied().reduce(f64::max)?);
        let start = if least > SMALL { (least / 2.0).floor() } else { least.min(1.0) };
        // A band keeps its number of digits, since a handout's `yyyy` may count on that.
        let is_band = least > SMALL && most <= start * WIDEST_BAND;
        Some((if is_band { start.max(10_f64.powf(least.log10().floor())) } else { start }, most))
    }

    /// Whether the examples are a band, and the number is below it.
    pub fn is_below_a_band(&self, field: Field, number: f64) -> bool {
        self.range(field).is_some_and(|(least, most)| number < least && most <= least * WIDEST_BAND)
    }

    pub fn has_few_values(&self, field: Field) -> bool {
        self.range(field).is_some_and(|(least, most)| most - least < FEW_VALUES.into())
    }

    /// The greatest number of the first examples that came to this field, which are the lecturer's own.
    pub fn greatest_given(&self, field: Field) -> Option<f64> {
        self.greatest.get(&field).copied()
    }

    /// With zeros in front, if the examples have those.
    pub fn written(&self, field: Field, number: f64) -> String {
        let is_padded = |it: &&String| it.starts_with('0') && it.len() > 1 && !it.contains('.');
        let padded = self.values.get(&field).into_iter().flatten().find(is_padded);
        format!("{number:0width$}", width = padded.map_or(0, String::len))
    }

    /// Whether a number here can have a fraction: it is read as one, and the examples or their output have some.
    pub fn takes_fraction(&self, survey: &Survey, field: Field) -> bool {
        let mut numbers =
            wants(survey, field.0).iter().filter(|it| matches!(it, Wanted::Whole | Wanted::Real));
        self.takes_fractions && numbers.nth(field.2) == Some(&Wanted::Real)
            || self.numbers(field).iter().any(|it| it.fract() != 0.0)
    }

    /// The characters that a text here can be made of. One letter or digit allows its whole kind, and a sign only itself.
    pub fn alphabet(&self, survey: &Survey, field: Field) -> Vec<char> {
        let mut seen: BTreeSet<char> =
            self.values.get(&field).into_iter().flatten().flat_map(|it| it.chars()).collect();
        let count = |is_of: fn(&char) -> bool| seen.iter().filter(|c| is_of(c)).count();
        // A few different ones may be all that there are, as in a binary number or a strand of DNA.
        let [small, capital, digit] =
            [char::is_ascii_lowercase, char::is_ascii_uppercase, char::is_ascii_digit].map(count);
        let is_text = small + capital > 6;
        seen.extend(('a'..='z').filter(|_| is_text && (small > 0 || survey.minds_letter_case)));
        seen.extend(('A'..='Z').filter(|_| is_text && (capital > 0 || survey.minds_letter_case)));
        seen.extend(('0'..='9').filter(|_| digit > 4 || is_text && (digit > 0 || survey.minds_digits)));
        seen.extend(
            ['.', '!'].into_iter().filter(|_| is_text && survey.minds_signs && field.1 == Class::Prose),
        );
        seen.into_iter().collect()
    }

    pub fn departures(&self, survey: &Survey, run: &Run) -> Vec<Departure> {
        let tokens = self.tokens(survey, &run.answers.given);
        let mut by_field: BTreeMap<Field, Departure> = BTreeMap::new();
        by_field
            .extend(tokens.iter().filter_map(|token| Some((token.field, self.departure(survey, token)?))));
        let breaks_order = |(fields, order)| {
            self.orders.get(&fields).is_some_and(|(seen, times): &(BTreeSet<_>, usize)| {
                let is_kept = !(seen.contains(&std::cmp::Ordering::Less)
                    && seen.contains(&std::cmp::Ordering::Greater));
                is_kept && *times >= 3 && !seen.contains(&order)
            })
        };
        let others = [
            orders(&tokens).into_iter().any(breaks_order).then_some(Departure::OfOrder),
            (!self.argument_counts.contains(&run.sample.args.len())).then_some(Departure::Other),
        ];
        by_field.into_values().chain(others.into_iter().flatten()).collect()
    }

    /// Whether the input is not too long, and neither ends nor makes a `scanf` fail where no example does. A careful
    /// solution tests for those two, but that is no sign that the handout asks students to.
    pub fn is_whole(&self, survey: &Survey, run: &Run) -> bool {
        let is_well_formed = |(asker, shape): (Asker, Vec<bool>)| {
            let reads_numbers =
                wants(survey, asker).iter().any(|it| matches!(it, Wanted::Whole | Wanted::Real));
            !reads_numbers || self.shapes.get(&asker).is_none_or(|seen| seen.contains(&shape))
        };
        run.answers.given.len() <= self.most_answers
            && !run.sample.args.iter().any(String::is_empty)
            && shapes(&self.tokens(survey, &run.answers.given)).all(is_well_formed)
            && run.answers.unanswered.is_none_or(|it| self.ends.contains(&it))
    }

    pub fn has_room(&self, answers: usize) -> bool {
        answers <= self.most_answers
    }

    fn departure(&self, survey: &Survey, token: &Token) -> Option<Departure> {
        // A question that no example comes to has only the plain answers that `vary` gives it.
        self.answers.get(&token.field.0)?;
        let Some(seen) = self.values.get(&token.field) else { return Some(Departure::Other) };
        if seen.iter().any(|it| it == token.text) {
            return None;
        }
        let is_fine = match (token.field.1, token.text.parse::<f64>(), self.range(token.field)) {
            (Class::Number, Ok(number), Some((least, most))) => {
                let is_binary = |text: &str| text.bytes().all(|c| c == b'0' || c == b'1');
                let must_be_binary = most >= 100.0 && seen.len() > 2 && seen.iter().all(|it| is_binary(it));
                let is_formed = (number.fract() == 0.0 || self.takes_fraction(survey, token.field))
                    && (!must_be_binary || is_binary(token.text));
                let is_near = number.abs() <= (most.abs().max(least.abs()) * TIMES_BEYOND).max(SMALL)
                    && (number > 0.0 || least < 0.0);
                if is_formed && is_near && !(least..=most).contains(&number) {
                    return Some(Departure::OfRange);
                }
                is_formed && (least..=most).contains(&number)
            }
            (Class::Word | Class::Prose, ..) => self.fits_text(survey, token, seen),
            _ => false,
        };
        (!is_fine).then_some(Departure::Other)
    }

    fn fits_text(&self, survey: &Survey, token: &Token, seen: &[String]) -> bool {
        let (alphabet, text) = (self.alphabet(survey, token.field), token.text);
        let lengths: BTreeSet<usize> = seen.iter().map(String::len).collect();
        let is_fixed = lengths.len() == 1 && seen.len() > 2;
        let oddities: [fn(&str) -> bool; 4] = [
            str::is_empty,
            |it| it.starts_with(' '),
            |it| it.ends_with(' '),
            |it| it.starts_with('0') && it.len() > 1,
        ];
        text.chars().all(|c| alphabet.contains(&c))
            && (if is_fixed { lengths.contains(&text.len()) } else { lengths.last() >= Some(&text.len()) })
            && oddities.iter().all(|is_odd| !is_odd(text) || seen.iter().any(|it| is_odd(it)))
    }
}

pub fn wants(survey: &Survey, asker: Asker) -> &[Wanted] {
    match asker {
        Asker::Read { site, .. } => survey.reads.get(site).map_or(&[], |it| &it.wants),
        Asker::Argument(_) => &[Wanted::Word],
    }
}

/// A line is free text unless the examples look like commands, or like numbers that the solution takes apart.
fn cut(survey: &Survey, asker: Asker, texts: &[String]) -> Cut {
    let wants = wants(survey, asker);
    if !wants.is_empty() {
        return if wants.iter().all(|it| *it == Wanted::Word) { Cut::Words } else { Cut::Fine };
    }
    let mostly =
        |holds: &dyn Fn(&str) -> bool| texts.iter().filter(|it| holds(it)).count() * 3 > texts.len() * 2;
    let is_command = |text: &str| {
        let first = text.split_whitespace().next().unwrap_or_default();
        survey.compared.iter().any(|it| it.trim() == first)
            || first.len() == 1 && first.starts_with(&survey.characters[..])
    };
    let is_sum = |text: &str| number::numbers_in(text).count() > 1 && !text.contains(char::is_alphabetic);
    let has_number = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let is_formed = mostly(&|it| {
        is_command(it) || it.len() == 1 || is_sum(it) || survey.parses_numbers && has_number(it)
    });
    if is_formed { Cut::Fine } else { Cut::Prose }
}

fn shapes(tokens: &[Token]) -> impl Iterator<Item = (Asker, Vec<bool>)> {
    let answers = tokens.chunk_by(|one, next| one.answer == next.answer);
    answers.map(|all| (all[0].field.0, all.iter().map(|it| it.field.1 == Class::Number).collect()))
}

/// How neighbours compare: numbers of one answer or one list by their size, and words that stand alone by their length.
fn orders(tokens: &[Token]) -> Vec<((Field, Field), std::cmp::Ordering)> {
    let is_alone = |token: &Token| tokens.iter().filter(|it| it.field == token.field).count() == 1;
    let order = |pair: &[Token]| {
        let (one, other) = (&pair[0], &pair[1]);
        let order = match (one.field.1, other.field.1) {
            (Class::Number, Class::Number)
                if one.field.0 == other.field.0 || is_alone(one) && is_alone(other) =>
            {
                one.text.parse::<f64>().ok()?.partial_cmp(&other.text.parse().ok()?)?
            }
            (Class::Word, Class::Word) if one.text.len() == other.text.len() => std::cmp::Ordering::Equal,
            (Class::Word, Class::Word) => std::cmp::Ordering::Less,
            _ => return None,
        };
        Some(((one.field, other.field), order))
    };
    tokens.windows(2).filter_map(order).collect()
}
