//! Makes a new input from an old one by one small change, and invents answers where there is no example.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::allowed::{Allowed, Class, FEW_VALUES, Field, Token, wants};
use super::answers::{Answer, Asker};
use super::solution::Run;
use crate::assignment::Rolls;
use crate::lang::{Step, Survey, Wanted};
use crate::number::numbers_in;
use crate::run::Dice;

/// For a solution that comes with no tests.
const WORDS: [&str; 6] = ["apple", "Banana", "level", "fig", "Orange42", "strawberry"];
const LINES: [&str; 5] = [
    "The quick brown fox jumps over the lazy dog",
    "Hello, World!",
    "never odd or even",
    "room 101 is next door",
    "one",
];
/// A larger constant is the size of a buffer or a first guess at a minimum, and no likely input.
const LARGEST_INVENTED: f64 = 10_000.0;
/// How many values a sweep tries for one number.
const MOST_SWEPT: usize = 60;

/// An input before it has been tried, when its answers may no longer fit the solution's questions.
#[derive(Clone)]
pub struct Plan {
    pub answers: Vec<Answer>,
    pub rolls: Rolls,
}

pub struct Variator<'v> {
    pub survey: &'v Survey,
    pub allowed: &'v Allowed,
    pub dice: &'v mut Dice<'static>,
    /// Whether to try what the examples do not show to be allowed.
    pub is_daring: bool,
}

/// For each number of the input, each value in turn that the solution may test it for: those within the examples'
/// range, or if `is_daring` those outside it. Each plan comes with the run that it varies.
pub fn sweep(
    survey: &Survey,
    allowed: &Allowed,
    models: &[Rc<Run>],
    is_daring: bool,
) -> Vec<(Rc<Run>, Plan)> {
    let (mut plans, mut swept) = (Vec::new(), BTreeSet::new());
    // The example that does the most has its other numbers in order, so that they do not hide this one.
    let mut models: Vec<&Rc<Run>> = models.iter().collect();
    models.sort_by_key(|run| std::cmp::Reverse(run.reach()));
    for run in models {
        let tokens = allowed.tokens(survey, &run.answers.given);
        for token in tokens.iter().filter(|it| it.field.1 == Class::Number && swept.insert(it.field)) {
            let Some((least, most)) = allowed.range(token.field) else { continue };
            let named = [0.0]
                .iter()
                .chain(&survey.numbers)
                .filter(|it| it.fract() == 0.0 && **it <= LARGEST_INVENTED);
            let few = (0..FEW_VALUES)
                .map(|at| least + f64::from(at))
                .filter(|_| allowed.has_few_values(token.field));
            // A test such as `year % 400` can be met within the range, so that no year 0 has to be dared.
            let multiples =
                named.clone().filter(|it| **it > 1.0 && **it < least).map(|it| (most / it).floor() * it);
            let numbers =
                named.flat_map(|it| [it + 1.0, *it, it - 1.0, it * 2.0]).chain(few).chain(multiples);
            let numbers = numbers.filter(|it| (least..=most).contains(it) != is_daring).take(MOST_SWEPT);
            // Being equal to another number is a departure too, where the examples keep an order.
            let beside = tokens.iter().filter(|it| is_daring && it.answer == token.answer);
            for number in numbers.chain(beside.filter_map(|it| it.text.parse().ok())) {
                let mut plan = Plan::of(run);
                plan.answers[token.answer]
                    .text
                    .replace_range(token.span.clone(), &allowed.written(token.field, number));
                plans.push((run.clone(), plan));
            }
        }
    }
    plans
}

impl Plan {
    pub fn of(run: &Run) -> Plan {
        Plan { answers: run.answers.given.clone(), rolls: run.sample.rolls.clone() }
    }
}

impl Variator<'_> {
    pub fn vary(&mut self, run: &Run) -> Plan {
        let mut plan = Plan::of(run);
        let count = plan.answers.len();
        match self.below(12) {
            0 | 1 if !run.trace.draws.is_empty() => self.vary_draws(&mut plan.rolls, run),
            2 if count > 0 => drop(plan.answers.remove(self.below(count))),
            3 if count > 0 => {
                let (from, length) = (self.below(count), 1 + self.below(3));
                let copied = plan.answers[from..count.min(from + length)].to_vec();
                plan.answers.splice(from..from, copied);
            }
            4 if count > 0 => {
                let at = self.below(count);
                plan.answers[at] = self.fresh(plan.answers[at].asker);
            }
            5 if self.is_daring && self.survey.takes_arguments => {
                let at = run.sample.args.len();
                plan.answers.insert(at, self.fresh(Asker::argument(at)));
            }
            6 => self.rearrange(&mut plan),
            7 if !self.is_daring => (0..2 + self.below(4)).for_each(|_| self.vary_token(&mut plan, run)),
            _ => self.vary_token(&mut plan, run),
        }
        plan
    }

    /// An answer from the examples, or else a plain one of the kind that is asked for.
    pub fn fresh(&mut self, asker: Asker) -> Answer {
        let alike = || {
            self.allowed
                .answers
                .iter()
                .filter(|(it, _)| wants(self.survey, **it) == wants(self.survey, asker))
        };
        let known = self.allowed.answers.get(&asker).or(alike().next_back().map(|(_, texts)| texts));
        let text = known.and_then(|texts| self.pick(texts)).unwrap_or_else(|| self.invented(asker));
        Answer { asker, text, gap: String::new(), step: 0 }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.dice.roll() as usize % count.max(1)
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        all.get(self.below(all.len())).cloned()
    }

    fn invented(&mut self, asker: Asker) -> String {
        let survey = self.survey;
        let word = |this: &mut Self, usual: &[&str]| match this.below(3) {
            0 | 1 if survey.parses_numbers => this.invented_number().to_string(),
            0 if !survey.compared.is_empty() => this.pick(&survey.compared).unwrap_or_default(),
            _ => this.pick(usual).unwrap_or_default().to_owned(),
        };
        let mut text = String::new();
        for wanted in wants(survey, asker) {
            let is_joined = matches!(wanted, Wanted::Exactly(_)) || text.ends_with([':', '/', ',']);
            text += if text.is_empty() || is_joined { "" } else { " " };
            text += &match wanted {
                Wanted::Whole | Wanted::Real => self.invented_number().to_string(),
                Wanted::Word => word(self, &WORDS),
                Wanted::Char => self.pick(&survey.characters).unwrap_or('a').to_string(),
                Wanted::Exactly(sign) => sign.to_string(),
            };
        }
        if text.is_empty() { word(self, &LINES) } else { text }
    }

    /// When daring, also the 0 and -1 that end a list.
    fn invented_number(&mut self) -> i64 {
        let named = self.survey.numbers.iter().filter(|it| (1.0..=LARGEST_INVENTED).contains(*it));
        let named = self.pick(&named.map(|it| *it as i64).collect::<Vec<_>>()).unwrap_or(10);
        match self.below(if self.is_daring { 8 } else { 6 }) as i64 {
            0 | 1 => 1 + self.below(9) as i64,
            2 | 3 => named,
            4 => named * (2 + self.below(4) as i64) + self.below(2) as i64,
            5 => 10 + self.below(90) as i64,
            end => 6 - end,
        }
    }

    fn vary_draws(&mut self, rolls: &mut Rolls, run: &Run) {
        let at = self.below(rolls.draws.len());
        let typed: Vec<i32> =
            numbers_in(&run.sample.text).filter_map(|it| it.as_str().parse().ok()).collect();
        let Some(sides) = rolls.sides_of(at).filter(|_| at < rolls.draws.len() && self.below(4) > 0) else {
            return *rolls =
                Rolls { seed: self.below(100_000) as u64, draws: vec![], sides: rolls.sides.clone() };
        };
        let choices = [1, sides, self.pick(&typed).unwrap_or(1), self.pick(&rolls.draws).unwrap_or(1)];
        rolls.draws[at] = self.pick(&choices).unwrap_or(1).clamp(1, sides);
    }

    /// Swaps two of one asker's numbers, or makes them all equal, or sorts them, or makes them all negative.
    fn rearrange(&mut self, plan: &mut Plan) {
        let mut tokens = self.allowed.tokens(self.survey, &plan.answers);
        tokens.retain(|it| it.field.1 == Class::Number);
        let Some(asker) = tokens.get(self.below(tokens.len())).map(|it| it.field.0) else { return };
        let is_list = tokens.iter().filter(|it| it.field.0 == asker).count() > 1;
        tokens.retain(|it| it.field.0 == asker || !is_list);
        let mut texts: Vec<String> = tokens.iter().map(|it| it.text.to_owned()).collect();
        // The last may be what ends the list.
        let end = texts.len() - usize::from(texts.len() > 2 && self.below(2) == 0);
        let (one, other, number) =
            (self.below(end), self.below(end), |text: &String| text.parse().unwrap_or(0.0_f64));
        match self.below(6) {
            0 => texts[..end].fill(tokens[one].text.to_owned()),
            1 => texts[..end].sort_by(|a, b| number(a).total_cmp(&number(b))),
            2 => texts[..end].sort_by(|a, b| number(b).total_cmp(&number(a))),
            3 => {
                let least = self.allowed.range(tokens[one].field).map_or(0.0, |(least, _)| least.min(-1.0));
                texts[..end]
                    .iter_mut()
                    .for_each(|it| *it = (-1.0 - (number(it).abs() % -least).floor()).to_string());
            }
            _ => texts.swap(one, other),
        }
        let places: Vec<_> = tokens.iter().map(|it| (it.answer, it.span.clone())).collect();
        for ((answer, span), text) in places.into_iter().zip(texts).rev() {
            plan.answers[answer].text.replace_range(span, &text);
        }
    }

    fn vary_token(&mut self, plan: &mut Plan, run: &Run) {
        let tokens = self.allowed.tokens(self.survey, &plan.answers);
        let Some(token) = tokens.get(self.below(tokens.len())) else { return };
        let text = match token.field.1 {
            Class::Number => self.number(token, &tokens, run),
            Class::Choice => self.choice(token.field),
            Class::Word | Class::Prose => self.text(token, &tokens),
        };
        let (answer, span) = (token.answer, token.span.clone());
        text.into_iter().for_each(|text| plan.answers[answer].text.replace_range(span.clone(), &text));
    }

    fn number(&mut self, token: &Token, tokens: &[Token], run: &Run) -> Option<String> {
        let now: f64 = token.text.parse().ok()?;
        let (least, most) = self.allowed.range(token.field).unwrap_or((1.0, now.max(9.0)));
        let takes_fraction = self.allowed.takes_fraction(self.survey, token.field);
        let typed: Vec<f64> = tokens.iter().filter_map(|it| it.text.parse().ok()).collect();
        let (printed, drawn) = (
            printed_numbers(run, run.answers.given.get(token.answer).map_or(0, |it| it.step)),
            &run.sample.rolls.draws,
        );
        for _ in 0..12 {
            let named = self.pick(&self.survey.numbers).unwrap_or(0.0);
            let anywhere = (least + (most - least + 1.0) * self.below(10_000) as f64 / 10_000.0).floor();
            let ten = 10_f64.powi(self.below(now.abs().max(1.0).log10() as usize + 2) as i32);
            let near = match self.below(14) {
                0 | 1 => named,
                2 => self.pick(&[least, most, 0.0, 1.0, 2.0, -1.0, -now, -named])?,
                3 | 4 => self.pick(&typed)?,
                5 | 6 if !printed.is_empty() => self.pick(&printed)?,
                7 if !drawn.is_empty() => f64::from(self.pick(drawn)?),
                8 if named > 1.0 => anywhere - anywhere % named,
                9 => self.pick(&[
                    ten,
                    anywhere - anywhere % ten,
                    now - (now % (ten * 10.0) - now % ten),
                    (now / 10.0).trunc(),
                ])?,
                10 if self.is_daring => (most * (1.0 + self.below(30) as f64 / 10.0)).floor(),
                10 => now,
                _ => anywhere,
            };
            let steps: &[f64] = if takes_fraction {
                &[0.0, 0.0, 0.0, 1.0, -1.0, 0.5, -0.5, 0.25]
            } else {
                &[0.0, 0.0, 0.0, 1.0, -1.0]
            };
            let number = ((near + self.pick(steps)?) * 100.0).round() / 100.0 + 0.0;
            let is_inside = (least..=most).contains(&number);
            if number != now
                && is_inside != self.is_daring
                && (takes_fraction || number.fract() == 0.0)
                && number.abs() < 2e9
            {
                return Some(self.allowed.written(token.field, number));
            }
        }
        None
    }

    fn choice(&mut self, field: Field) -> Option<String> {
        let seen = self.allowed.values.get(&field)?;
        match (self.is_daring, seen[0].len()) {
            (false, _) => self.pick(seen),
            (true, 1) => self.pick(&[&self.survey.characters[..], &['?']].concat()).map(String::from),
            (true, _) => self.pick(&[&self.survey.compared[..], &["other".to_owned()]].concat()),
        }
    }

    fn text(&mut self, token: &Token, tokens: &[Token]) -> Option<String> {
        let mut text: Vec<char> = token.text.chars().collect();
        let (at, alphabet) = (self.below(text.len()), self.allowed.alphabet(self.survey, token.field));
        let mut named = self.survey.characters.clone();
        named.extend(self.survey.compared.iter().flat_map(|it| it.chars()).filter(char::is_ascii_graphic));
        named.extend("azAZ09".chars());
        named.retain(|c| self.is_daring || alphabet.contains(c));
        let new = if self.is_daring || self.below(2) == 0 { self.pick(&named) } else { None }
            .or(self.pick(&alphabet))?;
        let spaces: Vec<usize> = (0..text.len()).filter(|at| text[*at] == ' ').collect();
        match self.below(12) {
            _ if text.is_empty() => text.push(new),
            0 => text.insert(at, new),
            1 => text[0] = new,
            2 => *text.last_mut()? = new,
            3 => text.truncate(at + usize::from(!self.is_daring)),
            4 => drop(text.drain(..self.pick(&spaces).map_or(at, |space| space + 1))),
            5 if !spaces.is_empty() => text.insert(self.pick(&spaces)?, ' '),
            6 => {
                text[at] = if text[at].is_uppercase() {
                    text[at].to_ascii_lowercase()
                } else {
                    text[at].to_ascii_uppercase()
                }
            }
            7 => {
                text = text[..at / 2 + 1].iter().chain(text[..at.div_ceil(2)].iter().rev()).copied().collect()
            }
            8 => text.insert(at, text[at]),
            9 => {
                return tokens
                    .get(self.below(tokens.len()))
                    .filter(|it| it.field.1 == token.field.1)
                    .map(|it| it.text.to_owned());
            }
            10 if self.is_daring => return self.pick(&self.survey.compared),
            _ => text[at] = new,
        }
        Some(text.into_iter().collect())
    }
}

/// The numbers that are printed around this step, and what the last two before it come to, as in a quiz.
fn printed_numbers(run: &Run, step: usize) -> Vec<f64> {
    let numbers = |steps: &[Step]| -> Vec<f64> {
        let values = steps.iter().filter_map(|it| if let Step::Printed(it) = it { Some(it) } else { None });
        values.filter(|it| it.conversion.is_some()).filter_map(|it| it.text.trim().parse().ok()).collect()
    };
    let (before, after) = run.trace.steps.split_at(step.min(run.trace.steps.len()));
    let before = numbers(before);
    let mut near: Vec<f64> =
        before.iter().rev().take(2).copied().chain(numbers(after).into_iter().take(2)).collect();
    if let [.., one, other] = before[..] {
        near.extend([one + other, one - other, one * other]);
    }
    near
}
