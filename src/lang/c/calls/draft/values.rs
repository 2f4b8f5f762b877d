//! Draws values of a type, as a case writes them. The same style always gives the same values.

use super::clues::Clues;
use super::sequences::ADDS;
use crate::lang::c::calls::names::is_length;
use crate::lang::c::inspect::{Members, Shape, TypeId, Types};
use crate::run::Dice;

/// How many items the first styles have. Later ones have any number up to the largest of these.
const SIZES: [usize; 10] = [3, 1, 0, 4, 5, 6, 2, 7, 4, 4];
const EMPTY: usize = 2;
pub const NEGATIVE: usize = 3;
const REPEATED: usize = 4;
const MIXED: usize = 5;
const RUNS: usize = 7;
const RISING: usize = 8;
const FALLING: usize = 9;

/// The largest is there twice, and at neither end.
const WITH_REPEATS: [i64; 5] = [2, 3, 1, 3, 2];

/// One for each of the first styles, and then those that are used only if they show a mistake.
const TEXTS: [&str; 20] = [
    "hello",
    "a",
    "",
    "An Odd Idea",
    "banana",
    "level",
    "noon",
    "Up at 7, Ezra!",
    "abca",
    "quiet you",
    "ab",
    "racecar",
    "aabbb",
    "one two three",
    "AEIOU and xyz",
    "room 101",
    "listen",
    "Hi, there!",
    "Abba",
    "two  spaces ",
];
const EXTREMES: [&str; 9] =
    ["max", "min", "largest", "smallest", "highest", "lowest", "best", "oldest", "youngest"];
const NAMES: [&str; 8] = ["Cy", "Ada", "Fay", "Bo", "Hal", "Di", "Gus", "Ed"];

/// No two neighbours in `WITH_REPEATS` are equal, and some here are.
const WITH_RUNS: [i64; 7] = [4, 4, 1, 6, 6, 6, 4];
/// For each of the first styles, a number for a function that looks for divisors, and one for a function of bits.
const WITH_DIVISORS: [i64; 10] = [7, 1, 12, 9, 2, 25, 36, 49, 97, 15];
const WITH_BITS: [i64; 10] = [5, 1, 0, 171, 2, 255, 128, 0x1234, 0x7654_3210, 0x1_0000];

pub struct Values<'v, 'a> {
    pub types: &'v Types,
    pub clues: &'v Clues<'a>,
    pub style: usize,
    /// How many items a sequence has.
    pub size: usize,
    dice: Dice<'static>,
    /// What has gone into this case's sequences, from which a value to look for is often taken.
    numbers: Vec<i64>,
    texts: Vec<String>,
    has_number: bool,
}

impl<'v, 'a> Values<'v, 'a> {
    pub fn new(types: &'v Types, clues: &'v Clues<'a>, style: usize) -> Values<'v, 'a> {
        let dice = Dice::new(style as u64, &[]);
        let mut values =
            Values { types, clues, style, size: 0, dice, numbers: vec![], texts: vec![], has_number: false };
        values.size = SIZES.get(style).copied().unwrap_or_else(|| values.between(1, 7) as usize);
        values
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + i64::from(self.dice.roll()) % (high - low + 1).max(1)
    }

    pub fn one_in(&mut self, times: i64) -> bool {
        self.between(1, times) == 1
    }

    pub fn one_of<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        all.get(self.between(0, all.len() as i64 - 1) as usize).cloned()
    }

    pub fn has_sequence(&self) -> bool {
        !self.numbers.is_empty() || !self.texts.is_empty()
    }

    /// Statements that set every global.
    pub fn globals(&mut self) -> Option<String> {
        let types = self.types;
        let arrays = types.globals.iter().filter_map(|(_, type_)| match types.shape(*type_) {
            Shape::Array { item, length } if types.shape(*item) != &Shape::Char => *length,
            _ => None,
        });
        let room = arrays.min();
        self.size = room.map_or(self.size, |room| self.size.clamp(1, room.max(1)));
        let has_count = types.globals.iter().any(|(name, _)| is_length(name));
        let set = |(name, type_): &(String, TypeId)| {
            let value = match types.shape(*type_) {
                Shape::Whole { .. } if is_length(name) && room.is_some() => self.size.to_string(),
                Shape::Array { item, .. } if has_count && room.is_some() => self.array(*item, self.size)?,
                _ => self.item(*type_, true)?,
            };
            Some(format!("{name} = {value}; "))
        };
        types.globals.iter().map(set).collect()
    }

    pub fn array(&mut self, item: TypeId, length: usize) -> Option<String> {
        Some(format!("{{{}}}", self.items(item, length)?.join(", ")))
    }

    /// A value that goes into a sequence or a struct. A member is some real thing's, so it is never negative.
    pub fn item(&mut self, type_: TypeId, is_member: bool) -> Option<String> {
        let types = self.types;
        Some(match types.shape(type_) {
            Shape::Bool => self.one_in(2).to_string(),
            Shape::Char => self.character(),
            Shape::Whole { is_signed } => self.whole_item(*is_signed && !is_member, is_member).to_string(),
            Shape::Enum(names) => self.one_of(names)?,
            Shape::Real => real(self.whole_item(!is_member, is_member), self.between(0, 3)),
            Shape::Struct(members) => self.members(members)?,
            Shape::Array { item, length } if types.shape(*item) == &Shape::Char => self.name((*length)?),
            Shape::Array { item, length } => self.array(*item, (*length).filter(|it| *it <= 32)?)?,
            Shape::Pointer { target, .. } => match types.node(type_) {
                Some(node) if node.links.len() == 1 => self.list(node, self.size)?,
                Some(node) => self.tree(node)?,
                None if types.shape(*target) == &Shape::Char => self.name(usize::MAX),
                None => return None,
            },
            Shape::Void | Shape::Hidden => return None,
        })
    }

    pub fn list(&mut self, node: &Members, length: usize) -> Option<String> {
        let items = match &node.values[..] {
            [(_, only)] => self.items(*only, length)?,
            _ => (0..length).map(|_| self.members(node)).collect::<Option<_>>()?,
        };
        Some(format!("[{}]", items.join(", ")))
    }

    /// A number that stands by itself. `most` has all the bits that its type has room for.
    pub fn number(&mut self, name: &str, is_signed: bool, most: i64) -> i64 {
        let clues = self.clues;
        let is_main_number =
            !self.has_sequence() && !self.is_amount(name) && !std::mem::replace(&mut self.has_number, true);
        if !self.numbers.is_empty() && !self.is_amount(name) {
            let (numbers, is_added) = (self.numbers.clone(), clues.is_named(&ADDS) && self.style % 2 == 1);
            let among = numbers.iter().min().map(|least| least + 1).filter(|_| is_added);
            return self.sought(&numbers).or(among).unwrap_or_else(|| self.between(0, 24));
        }
        let is_arithmetic =
            !clues.repeats() && !clues.has("%") && clues.numbers.is_empty() && !self.has_sequence();
        let has_large = clues.has("%") || clues.has("/") || !clues.repeats();
        match self.one_of(&clues.numbers) {
            _ if self.style == EMPTY
                && (is_arithmetic || clues.expects_zero(name) || self.is_amount(name)) =>
            {
                0
            }
            _ if self.is_often(NEGATIVE) && is_signed && (is_arithmetic || clues.expects_negative(name)) => {
                -self.between(1, 12)
            }
            _ if self.style == 1 => 1,
            _ if is_main_number && clues.has_bits() => self.by_style(&WITH_BITS, 0xFFFF) & most,
            _ if is_main_number && clues.has("%") && clues.numbers.is_empty() && clues.repeats() => {
                self.by_style(&WITH_DIVISORS, 100)
            }
            _ if self.is_often(REPEATED) => self.between(2, 3),
            _ if self.is_amount(name) || self.has_sequence() || clues.has_bits() => self.between(1, 5),
            Some(own) if clues.has("%") && self.one_in(2) => {
                own * self.between(1, 30) + self.between(0, 1) * self.between(0, 9)
            }
            Some(own) if self.one_in(2) => own + self.between(-1, 1),
            Some(own) if !clues.repeats() => self.between(1, own),
            _ if has_large && clues.numbers.is_empty() && self.one_in(2) => self.between(13, 100),
            _ => self.between(2, 12),
        }
    }

    pub fn real(&mut self, name: &str) -> String {
        let number = if self.has_sequence() { self.between(1, 9) } else { self.number(name, true, 0) };
        let is_exact = number == 0 || self.clues.numbers.contains(&number);
        real(number, if is_exact { 0 } else { self.between(0, 3) })
    }

    pub fn character(&mut self) -> String {
        let in_text: Vec<char> = self.texts.iter().flat_map(|text| text.chars()).collect();
        let own: Vec<char> = self.clues.literals('\'').concat().chars().collect();
        let any = "aezbAEZmQ079 !".chars().collect();
        let from = match self.sought(&in_text) {
            Some(sought) => vec![sought],
            None if !own.is_empty()
                && (self.clues.has("switch") && !self.clues.has("default") || self.one_in(2)) =>
            {
                own
            }
            None => any,
        };
        format!("'{}'", self.one_of(&from).unwrap_or('a'))
    }

    /// A string that stands by itself. One that follows another is often like it.
    pub fn text(&mut self) -> String {
        let (clues, earlier) = (self.clues, self.one_of(&self.texts.clone()));
        let own: Vec<char> = clues.literals('\'').concat().chars().filter(|c| *c != ' ').collect();
        let is_name = earlier.as_deref().is_some_and(|it| NAMES.contains(&it));
        let text = match earlier {
            Some(_) if is_name => {
                self.sought(&self.texts.clone()).unwrap_or(["Abe", "Ivy", "Bea"][self.style % 3].to_owned())
            }
            Some(other) if !other.is_empty() && self.style % 2 == 1 => match self.between(0, 3) {
                0 => other,
                1 => other.chars().rev().collect(),
                2 => other[..other.len() / 2 + 1].to_owned(),
                _ => other[other.len() / 2..].to_owned(),
            },
            _ if clues.is_named(&["atoi", "parse", "to_int", "toint", "from_bin", "binary_to"]) => {
                let highest = if clues.is_named(&["bin"]) { 1 } else { 9 };
                (0..self.size.max(1))
                    .map(|at| self.between(i64::from(at == 0), highest).to_string())
                    .collect()
            }
            _ if own.len() > 1
                && own.iter().all(|c| c.is_ascii_punctuation() || "ACGTUIVXLDM".contains(*c)) =>
            {
                (0..self.size).filter_map(|_| self.one_of(&own)).collect()
            }
            _ if self.style >= TEXTS.len() && self.one_in(4) => {
                self.one_of(&clues.literals('"')).unwrap_or("zoo").to_owned()
            }
            None if self.style == RUNS + 1 && clues.minds_gaps() => " far  apart ".to_owned(),
            None if self.style < TEXTS.len() => TEXTS[self.style].to_owned(),
            _ => self.one_of(&TEXTS).unwrap_or_default().to_owned(),
        };
        self.texts.push(text.clone());
        format!("\"{text}\"")
    }

    /// The length of the last string.
    pub fn last_length(&self) -> Option<usize> {
        self.texts.last().map(String::len)
    }

    /// The first styles look for the middle, the first and the last of a sequence, and for something else.
    fn sought<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        match self.style % SIZES.len() {
            // What is to be added is mostly new.
            style if style != REPEATED && self.clues.is_named(&ADDS) => None,
            0 => all.get(all.len() / 2).cloned(),
            // In both of these styles, that value is there more than once.
            REPEATED | RUNS => all.get(3).or(all.first()).cloned(),
            1 | 6 => all.first().cloned(),
            MIXED => all.last().cloned(),
            NEGATIVE | RISING => None,
            _ => self.one_of(all),
        }
    }

    fn by_style(&mut self, first: &[i64], most: i64) -> i64 {
        first.get(self.style).copied().unwrap_or_else(|| self.between(2, most))
    }

    fn is_amount(&self, name: &str) -> bool {
        ["times", "count", "exp", "power", "shift", "step"]
            .iter()
            .any(|part| name.to_lowercase().contains(part))
    }

    /// In that style, and in one in ten of the later ones.
    pub fn is_often(&self, style: usize) -> bool {
        self.style % SIZES.len() == style
    }

    fn items(&mut self, item: TypeId, length: usize) -> Option<Vec<String>> {
        let known = self.numbers.len();
        let mut items = (0..length).map(|_| self.item(item, false)).collect::<Option<Vec<_>>>()?;
        if self.clues.needs_order() {
            let number = |text: &String| text.parse::<f64>().unwrap_or_default();
            items.sort_by(|one, other| number(one).total_cmp(&number(other)).then(one.cmp(other)));
        }
        // Where a value is there twice, either place would be a right answer.
        let (numbers, is_record) =
            (&self.numbers[known..], matches!(self.types.shape(item), Shape::Struct(_)));
        let has_tie = (1..numbers.len()).any(|at| numbers[..at].contains(&numbers[at]));
        let picks_one = self.clues.is_named(&EXTREMES)
            && (is_record || self.clues.is_named(&["ind", "idx", "pos", "arg"]));
        (!has_tie || !self.clues.needs_order() && !picks_one).then_some(items)
    }

    fn whole_item(&mut self, is_signed: bool, is_member: bool) -> i64 {
        let own = self.one_of(&self.clues.numbers).filter(|it| *it <= 1000 && !is_member);
        let number = match own {
            // Any member may be the one by which records are in order, so each only rises.
            _ if is_member && self.clues.needs_order() => {
                self.numbers.last().copied().unwrap_or(0) + self.between(2, 4)
            }
            _ if is_member && self.clues.is_named(&EXTREMES) => self.between(1, 99),
            _ if self.style == RUNS && !is_member => WITH_RUNS[self.numbers.len() % WITH_RUNS.len()],
            _ if self.style == REPEATED => WITH_REPEATS[self.numbers.len() % WITH_REPEATS.len()],
            _ if self.is_often(REPEATED) => self.between(1, 3),
            _ if self.style == MIXED && self.numbers.len() == 2 && !is_member => 0,
            _ if self.style == RISING && !is_member => {
                self.numbers.last().copied().unwrap_or(0) + self.between(1, 5)
            }
            _ if self.style == FALLING && !is_member => {
                (self.numbers.last().copied().unwrap_or(25) - self.between(1, 5)).max(1)
            }
            Some(own) if self.one_in(2) => own + self.between(-1, 1),
            _ if self.is_often(NEGATIVE) && is_signed => -self.between(1, 20),
            _ if self.is_often(MIXED) && is_signed => self.between(-9, 9),
            _ => self.between(1, if is_member { 12 } else { 20 }),
        };
        self.numbers.push(number);
        number
    }

    /// No two in a case are the same.
    fn name(&mut self, room: usize) -> String {
        let (mut names, is_in_order) = (NAMES, self.clues.needs_order());
        if is_in_order {
            names.sort_unstable();
        }
        let name = names[(if is_in_order { 0 } else { self.style } + self.texts.len()) % names.len()];
        self.texts.push(name.chars().take(room.saturating_sub(1)).collect());
        format!("\"{}\"", self.texts[self.texts.len() - 1])
    }

    fn members(&mut self, members: &Members) -> Option<String> {
        let all = members.values.iter().map(|(_, type_)| self.item(*type_, true));
        Some(format!("{{{}}}", all.collect::<Option<Vec<_>>>()?.join(", ")))
    }

    /// A search tree, which also does for any function that takes any tree.
    fn tree(&mut self, node: &Members) -> Option<String> {
        let ([(_, key)], [_, _]) = (&node.values[..], &node.links[..]) else { return None };
        let Shape::Whole { is_signed } = self.types.shape(*key) else { return None };
        let keys: Vec<i64> = (0..self.size).map(|_| self.whole_item(*is_signed, false)).collect();
        Some(search_tree(&keys))
    }
}

fn search_tree(keys: &[i64]) -> String {
    let Some(root) = keys.first() else { return "NULL".to_owned() };
    let side =
        |order| search_tree(&keys.iter().copied().filter(|key| key.cmp(root) == order).collect::<Vec<_>>());
    match [std::cmp::Ordering::Less, std::cmp::Ordering::Greater].map(side) {
        [left, right] if left == "NULL" && right == "NULL" => format!("{{{root}}}"),
        [left, right] => format!("{{{root}, {left}, {right}}}"),
    }
}

/// Quarters are exact in binary, so that no two right programs round them differently.
fn real(whole: i64, quarters: i64) -> String {
    format!("{whole}.{}", ["0", "25", "5", "75"][quarters as usize % 4])
}
