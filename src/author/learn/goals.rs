//! What makes an input worth a case: a branch that it reaches, or a kind of input on which beginners slip.
//!
//! The solution's branches are not enough, since a student's program has other ones. A tie for the least of three
//! numbers is no branch of most solutions, and is where many students' programs go wrong.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::allowed::{Allowed, Class, Field, Token};
use super::solution::Run;
use crate::lang::{Conversion, ProbeKind, Survey};

/// With at most this many numbers, every way for them to tie for the least or the greatest is a goal.
const FEW_NUMBERS: usize = 4;

/// The most wanted first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Branch,
    Edge,
    Variety,
    /// Fills what room is left with ordinary inputs that are unlike each other.
    Breadth,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Goal {
    pub rank: Rank,
    /// What a case that meets it tests, in words for students. It is empty if there are none.
    pub name: &'static str,
    /// Tells apart goals of one name.
    key: u64,
}

struct Goals(BTreeSet<Goal>);

pub fn goals(survey: &Survey, allowed: &Allowed, run: &Run) -> Vec<Goal> {
    let (mut goals, tokens) = (Goals(BTreeSet::new()), allowed.tokens(survey, &run.answers.given));
    goals.of_branches(survey, run);
    goals.of_output(survey, run);
    goals.of_draws(survey, run);
    goals.of_divisions(survey, allowed, run, &tokens);
    goals.of_pairs(allowed, &tokens);
    goals.of_columns(survey, run, &tokens);
    for token in &tokens {
        match token.field.1 {
            Class::Number => goals.of_number(survey, allowed, token),
            Class::Word | Class::Prose if survey.looks_into_text => goals.of_text(survey, token),
            Class::Word | Class::Prose => {}
            Class::Choice => goals.add(Rank::Variety, "", (token.field, token.text)),
        }
    }
    let numbers = |is_in: &dyn Fn(&Token) -> bool| -> Vec<f64> {
        let all = tokens.iter().filter(|it| it.field.1 == Class::Number && is_in(it));
        all.filter_map(|it| it.text.parse().ok()).collect()
    };
    for field in tokens.iter().map(|it| it.field).collect::<BTreeSet<_>>() {
        goals.of_list(&numbers(&|it| it.field == field), field);
    }
    if tokens.iter().map(|it| it.field).collect::<BTreeSet<_>>().len() == tokens.len() {
        goals.of_few(&numbers(&|_| true));
    }
    goals.0.into_iter().collect()
}

impl Goals {
    fn add(&mut self, rank: Rank, name: &'static str, key: impl Hash) {
        self.0.insert(Goal { rank, name, key: BuildHasherDefault::<DefaultHasher>::default().hash_one(key) });
    }

    fn add_those(&mut self, rank: Rank, kinds: &[(&'static str, bool)], key: impl Hash) {
        kinds.iter().filter(|(_, holds)| *holds).for_each(|(name, _)| self.add(rank, name, &key));
    }

    fn of_branches(&mut self, survey: &Survey, run: &Run) {
        let mut path = Vec::new();
        for (at, (probe, counts)) in survey.probes.iter().zip(&run.trace.counts).enumerate() {
            if matches!(probe.kind, ProbeKind::Condition(_) | ProbeKind::Label(_)) {
                (0..2)
                    .filter(|outcome| counts[*outcome] > 0)
                    .for_each(|it| self.add(Rank::Branch, "", (at, it)));
                self.add(Rank::Variety, "", (at, counts.map(|count| count.min(2))));
                path.push(*counts);
            }
            let is_negative = matches!(probe.kind, ProbeKind::Sign) && counts[1] > 0;
            self.add_those(Rank::Branch, &[("a negative number", is_negative)], at);
        }
        // A program with no loop has few ways through it.
        if path.iter().all(|counts| counts[0] + counts[1] <= 1) {
            self.add(Rank::Variety, "", path);
        }
    }

    fn of_output(&mut self, survey: &Survey, run: &Run) {
        let (mut last, mut place) = (None, (0, 0));
        for printed in run.trace.printed() {
            if place.0 != printed.call
                && printed.text.contains(char::is_alphabetic)
                && printed.conversion.is_none()
            {
                self.add(Rank::Variety, "", (last, printed.site));
                last = printed.site;
            }
            place = (printed.call, if place.0 == printed.call { place.1 + 1 } else { 0 });
            let Some(value) = printed.conversion.map(|_| printed.text.trim()) else { continue };
            let number = value.parse::<f64>().ok();
            let kinds = [
                ("a result of zero", number == Some(0.0)),
                ("a negative result", number.is_some_and(|it| it < 0.0)),
                (
                    "a result with a zero in front",
                    value.starts_with('0') && number.is_some_and(|it| it >= 1.0),
                ),
            ];
            self.add_those(Rank::Edge, &kinds, (printed.site, place.1));
            self.add(
                Rank::Variety,
                "",
                (printed.site, place.1, value.is_empty(), number.map(|it| it.fract() == 0.0)),
            );
            let size = match (printed.conversion, number) {
                (Some(Conversion::Char), _) => value.bytes().next().map_or(0, |code| u32::from(code / 8)),
                (_, Some(number)) => (number.abs() as u64).saturating_add(1).ilog2(),
                _ if survey.looks_into_text => (value.len() + 1).ilog2(),
                _ => 0,
            };
            self.add(Rank::Breadth, "", (printed.site, place.1, size));
            // A word that the solution looks up, such as a month's name, is a branch in all but form.
            if survey.strings.iter().any(|it| it.trim() == value) {
                self.add(Rank::Variety, "", (printed.site, value));
            }
        }
    }

    /// A draw at either end of its range must be seen to matter, so it is wanted with everything that can be said.
    fn of_draws(&mut self, survey: &Survey, run: &Run) {
        let rolls = &run.sample.rolls;
        let sites: BTreeSet<_> = run.trace.printed().map(|it| it.site).collect();
        for (at, draw) in rolls.draws.iter().enumerate().take(2) {
            let ends =
                [("the lowest draw", *draw == 1), ("the highest draw", Some(*draw) == rolls.sides_of(at))];
            sites.iter().for_each(|site| self.add_those(Rank::Edge, &ends, (at, site)));
        }
        // A win on the last try is no branch of most solutions, and many students' programs take it for a loss.
        let tries = run.answers.given.len();
        if !rolls.draws.is_empty() && tries > 2 && survey.numbers.contains(&(tries as f64)) {
            self.add(Rank::Edge, "the last try", (tries, run.trace.printed().last().map(|it| it.site)));
        }
    }

    fn of_divisions(&mut self, survey: &Survey, allowed: &Allowed, run: &Run, tokens: &[Token]) {
        for [probe, dividend, divisor] in &run.trace.divisions {
            if survey.numbers.contains(&(*divisor as f64)) {
                // A solution that divides the input itself expects it to be greater than the divisor.
                let is_it = |it: &&Token| it.field.1 == Class::Number && it.text.parse() == Ok(*dividend);
                let typed = || tokens.iter().filter(is_it);
                let is_typed = typed().next().is_some()
                    && !typed().any(|it| allowed.is_below_a_band(it.field, *dividend as f64));
                let (rank, name) = match (dividend % divisor, dividend / divisor) {
                    (0, ..=2) if is_typed => (Rank::Branch, "nothing left over"),
                    (0, ..=2) => (Rank::Variety, "nothing left over"),
                    (0, _) => (Rank::Breadth, "nothing left over"),
                    _ => (Rank::Breadth, "one short of the next step"),
                };
                self.add(rank, name, (probe, dividend, divisor));
            }
        }
    }

    /// Each value of a number that has few, beside the greatest value of its neighbour, as each month is on its 31st.
    fn of_pairs(&mut self, allowed: &Allowed, tokens: &[Token]) {
        let are_two_numbers = |pair: &&[Token]| {
            pair[0].field != pair[1].field && pair.iter().all(|it| it.field.1 == Class::Number)
        };
        for pair in tokens.windows(2).filter(are_two_numbers) {
            for (few, other) in [(&pair[0], &pair[1]), (&pair[1], &pair[0])] {
                let is_greatest =
                    allowed.greatest_given(other.field).is_some_and(|it| other.text.parse() == Ok(it));
                if is_greatest && !few.text.contains('.') && allowed.has_few_values(few.field) {
                    self.add(Rank::Breadth, "", (few.field, few.text, other.field));
                }
            }
        }
    }

    /// The solution may check a line of numbers in a loop, where a student checks each by itself and forgets one.
    fn of_columns(&mut self, survey: &Survey, run: &Run, tokens: &[Token]) {
        let number = |token: &Token| token.text.parse::<f64>().ok();
        for limit in survey.numbers.iter().filter(|limit| **limit > 2.0) {
            let mut over = tokens.iter().filter(|it| number(it).is_some_and(|it| it > *limit || it < 1.0));
            if let (Some(only), None) = (over.next(), over.next()) {
                let before = run.answers.given[..=only.answer].iter().rev();
                let column = before.take_while(|it| it.gap == " ").count().min(FEW_NUMBERS);
                let kinds = [("just over a limit", number(only) == Some(limit + 1.0))];
                self.add_those(Rank::Variety, &kinds, (only.field, limit.to_bits(), column));
            }
        }
    }

    fn of_number(&mut self, survey: &Survey, allowed: &Allowed, token: &Token) {
        let Ok(number) = token.text.parse::<f64>() else { return };
        let digits = token.text.trim_start_matches('-');
        let edges = [
            ("zero", number == 0.0),
            ("one", number == 1.0),
            ("a negative number", number < 0.0),
            ("a fraction", number.fract() != 0.0),
        ];
        self.add_those(Rank::Edge, &edges, token.field);
        let is_long = allowed.range(token.field).is_some_and(|(least, most)| most.max(-least) >= 1000.0);
        let kinds = [
            ("a power of ten", digits.len() > 1 && digits.trim_end_matches('0') == "1"),
            ("a zero at the end", digits.len() > 1 && digits.ends_with('0')),
            ("a zero among the digits", digits.trim_matches('0').contains('0')),
            ("a single digit", digits.len() == 1),
        ];
        if is_long && !digits.contains('.') {
            self.add_those(Rank::Edge, &kinds, (token.field, number < 0.0));
            self.add(Rank::Variety, "", (token.field, digits.len()));
        }
        for limit in survey.numbers.iter().filter(|limit| **limit > 2.0) {
            self.add_those(
                Rank::Edge,
                &[("a number at a limit", number == *limit)],
                (token.field, limit.to_bits()),
            );
            let beside =
                [("just under a limit", number == limit - 1.0), ("just over a limit", number == limit + 1.0)];
            self.add_those(Rank::Variety, &beside, (token.field, limit.to_bits()));
        }
    }

    fn of_list(&mut self, numbers: &[f64], key: Field) {
        // The last may be what ends the list.
        let ends_list = |last: &f64| numbers.len() > 2 && (*last == 0.0 || *last == -1.0);
        let list = &numbers[..numbers.len() - usize::from(numbers.last().is_some_and(ends_list))];
        let (Some(least), Some(most), true) =
            (list.iter().copied().reduce(f64::min), list.iter().copied().reduce(f64::max), list.len() > 1)
        else {
            return;
        };
        let (times, last) =
            (|wanted: f64| list.iter().filter(|it| **it == wanted).count(), list[list.len() - 1]);
        let is_varied = least < most && list.len() > 2;
        let kinds = [
            ("all numbers equal", least == most),
            ("all numbers negative", most < 0.0),
            ("a tie for the greatest", is_varied && times(most) > 1),
            ("a tie for the least", is_varied && times(least) > 1),
            ("the greatest first", is_varied && list[0] == most && times(most) == 1),
            ("the greatest last", is_varied && last == most && times(most) == 1),
            ("the least first", is_varied && list[0] == least && times(least) == 1),
            ("the least last", is_varied && last == least && times(least) == 1),
            ("falling numbers", is_varied && list.is_sorted_by(|a, b| a > b)),
        ];
        self.add_those(Rank::Edge, &kinds, key);
    }

    fn of_few(&mut self, numbers: &[f64]) {
        if !(2..=FEW_NUMBERS).contains(&numbers.len()) {
            return;
        }
        for (is_least, extreme) in [(true, f64::min as fn(f64, f64) -> f64), (false, f64::max)] {
            let extreme = numbers.iter().copied().reduce(extreme);
            let places: Vec<bool> = numbers.iter().map(|it| Some(*it) == extreme).collect();
            let name = match (places.iter().filter(|it| **it).count(), is_least) {
                (1, _) => "another order",
                (count, _) if count == numbers.len() => "all numbers equal",
                (_, true) => "a tie for the least",
                (_, false) => "a tie for the greatest",
            };
            self.add(Rank::Edge, name, (is_least, places));
        }
        let ranks: Vec<usize> =
            numbers.iter().map(|one| numbers.iter().filter(|it| *it < one).count()).collect();
        self.add(Rank::Variety, "another order", ranks);
    }

    fn of_text(&mut self, survey: &Survey, token: &Token) {
        let text = token.text;
        let kinds = [
            ("empty text", text.is_empty()),
            ("a single character", text.len() == 1),
            ("two spaces in a row", text.contains("  ")),
            ("a capital first", text.starts_with(char::is_uppercase)),
            ("a capital inside", text.chars().skip(1).any(char::is_uppercase)),
            ("a digit", text.contains(char::is_numeric)),
            ("punctuation", text.contains(|c: char| c.is_ascii_punctuation())),
            ("no letters", !text.is_empty() && !text.contains(char::is_alphabetic)),
            ("a doubled character", text.as_bytes().windows(2).any(|it| it[0] == it[1] && it[0] != b' ')),
            ("the ends of the alphabet", text.contains('a') && text.contains('z')),
            ("the ends of the capitals", text.contains('A') && text.contains('Z')),
        ];
        self.add_those(Rank::Edge, &kinds, token.field);
        self.add(Rank::Variety, "", (token.field, text.len() % 2, text.len().min(3)));
        let named = survey.characters.iter().copied().chain(survey.compared.iter().flat_map(|it| it.chars()));
        let named: Vec<char> = named.filter(|c| c.is_ascii_graphic() && !('1'..='8').contains(c)).collect();
        let places = [
            ("a special character first", text.starts_with(&named[..])),
            ("a special character last", text.ends_with(&named[..])),
        ];
        self.add_those(Rank::Edge, &places, token.field);
        for c in text.chars().filter(|c| named.contains(&c.to_ascii_lowercase()) || named.contains(c)) {
            self.add(Rank::Variety, "a special character", (token.field, c));
        }
    }
}
