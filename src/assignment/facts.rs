//! Facts: the things that a program says, each with the criterion that answers for it.

use std::ops::Range;

use anyhow::Result;
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::document::Document;
use super::phrase::{self, Phrase, Slot, ValueKind};
use super::rubric::Rubric;

/// The situation of all that is no fact.
pub const OTHER_TEXT: &str = "the other text";

/// What a program says, so that a difference is charged to one criterion only.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Facts {
    /// The version of this file's format: 1 or 2.
    #[serde(rename = "format")]
    _format: u32,
    /// Compares the facts in the order that they are said, and not turn by turn.
    #[serde(default)]
    pub in_order: bool,
    /// With `in_order`: prompts and headings, for which only the wording's criterion answers.
    #[serde(default)]
    text: Vec<String>,
    #[serde(default)]
    pub ending: Ending,
    /// Where two fit a line, the first takes it. With `in_order`, the one with more fixed text does.
    #[serde(default, rename = "fact")]
    pub all: Vec<Fact>,
}

/// Who answers for a program that ends too early or too late.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub criterion: Option<String>,
    #[serde(default)]
    pub follows: Vec<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fact {
    pub name: String,
    /// The exact wording, or a list of right ones. `{name}` stands for a number, and `{name:word}` for a word.
    /// The other kinds are char, line, numbers and block. `{name?}` may be left out.
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "serde_json::Value")]
    says: Vec<String>,
    /// Patterns for the same thing in other words, with the same `{name}`s.
    #[serde(default)]
    like: Vec<String>,
    /// Facts of one group are alternatives: one comes in the place of another.
    pub group: Option<String>,
    /// The default is the case's.
    pub criterion: Option<String>,
    /// The criterion that answers for leaving it out, if another.
    pub missing: Option<String>,
    /// The default is the fact's name.
    situation: Option<String>,
    /// Another situation, for when it is said after the last input.
    pub last: Option<String>,
    /// Facts or groups after whose going wrong this one costs nothing.
    #[serde(default)]
    pub follows: Vec<String>,
    /// Has a situation for each fact that it follows: whichever came before it in the same turn.
    #[serde(default)]
    split: bool,
    pub means: Option<Means>,
    /// Its number is drawn at random.
    pub draw: Option<Draw>,

    #[serde(skip)]
    pub phrases: Vec<Phrase>,
    #[serde(skip)]
    pub patterns: Vec<Regex>,
    /// With `split`: the situation after each of `follows`, and then the one after none of them.
    #[serde(skip)]
    pub splits: Vec<String>,
    /// The names of its values, in the order of its first wording.
    #[serde(skip)]
    pub values: Vec<String>,
    /// The indices of the facts that it follows.
    #[serde(skip)]
    causes: Vec<usize>,
    /// Whether it stands for one of the file's lines of `text`.
    #[serde(skip)]
    pub is_text: bool,
}

/// What a fact shows about the game.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Means {
    /// The input was taken.
    Taken,
    /// The input was refused.
    Refused,
    /// The game is over.
    Over,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    pub from: i32,
    pub to: i32,
    /// A fact whose latest number lowers `to`.
    pub at_most: Option<String>,
}

impl Fact {
    pub fn situation(&self) -> &str {
        self.situation.as_ref().or(self.group.as_ref().filter(|_| self.is_message())).unwrap_or(&self.name)
    }

    /// The slots of its first wording.
    pub fn slots(&self) -> &[Slot] {
        self.phrases.first().map_or(&[], |phrase| &phrase.slots)
    }

    /// Whether all that it tells is that it is said.
    pub fn is_message(&self) -> bool {
        self.is_text || self.slots().iter().all(|slot| slot.is_optional)
    }

    /// Whether it is one of the file's own `[[fact]]`s.
    pub fn is_written(&self) -> bool {
        !self.is_text && !self.phrases.is_empty()
    }

    /// A key that has no meaning in this kind of file.
    fn idle_key(&self, in_order: bool) -> Option<&'static str> {
        let mut slots = self.phrases.iter().flat_map(|phrase| &phrase.slots);
        let of_order =
            slots.any(|it| it.is_optional || matches!(it.kind, ValueKind::Numbers | ValueKind::Block));
        let keys = [
            ("means", in_order && self.means.is_some()),
            ("draw", in_order && self.draw.is_some()),
            ("split", in_order && self.split),
            ("last", in_order && self.last.is_some()),
            ("group", !in_order && self.group.is_some()),
            ("says", !in_order && of_order),
        ];
        keys.into_iter().find_map(|(key, is_idle)| is_idle.then_some(key))
    }

    fn compile(&mut self, document: &Document) -> Result<()> {
        let bad =
            |text: &str, cause: String| document.error(&[&self.name, text], "this cannot be read", &cause);
        let phrases = self.says.iter().map(|text| Phrase::new(text).map_err(|cause| bad(text, cause)));
        let phrases = phrases.collect::<Result<Vec<_>>>()?;
        let patterns = self.like.iter().map(|text| phrase::pattern(text).map_err(|cause| bad(text, cause)));
        let patterns = patterns.collect::<Result<Vec<_>>>()?;
        let values = phrases.first().ok_or_else(|| bad("says", "give it a wording".into()))?.names();
        let mut used = patterns.iter().flat_map(|pattern| pattern.capture_names().flatten());
        if let Some(name) = used.find(|name| !values.iter().any(|value| value == name)) {
            return Err(bad("like", format!("`says` has no `{{{name}}}`")));
        }
        if self.draw.as_ref().is_some_and(|draw| values.len() != 1 || draw.from > draw.to) {
            return Err(bad("draw", "a draw says one number, and `from` is at most `to`".into()));
        }
        let is_block = |phrase: &Phrase| phrase.slots.iter().any(|slot| slot.kind == ValueKind::Block);
        if phrases.iter().any(|it| is_block(it) && (it.slots.len() > 1 || !it.literal().trim().is_empty())) {
            return Err(bad("says", "a block stands alone; put its heading under `text`".into()));
        }
        if self.split {
            let after = self.follows.iter().map(|cause| format!("{} after {cause}", self.situation()));
            self.splits = after.chain([format!("{} at the start", self.situation())]).collect();
        }
        (self.phrases, self.patterns, self.values) = (phrases, patterns, values);
        Ok(())
    }
}

impl Facts {
    pub fn load(document: &Document, rubric: &Rubric) -> Result<Facts> {
        let facts = Facts::read(document)?;
        for id in facts.criteria() {
            rubric.check_tested(id).map_err(|(message, hint)| document.error(&[id], &message, &hint))?;
        }
        Ok(facts)
    }

    /// Facts that belong to no rubric yet.
    pub fn drafted(text: &str) -> Result<Facts> {
        Facts::read(&Document::new("the learnt facts".to_owned(), text.as_bytes())?)
    }

    fn read(document: &Document) -> Result<Facts> {
        let mut facts: Facts = document.parse()?;
        facts.all.iter_mut().try_for_each(|fact| fact.compile(document))?;
        facts.check(document)?;
        for at in 0..facts.all.len() {
            facts.all[at].causes = facts.all[at].follows.iter().flat_map(|name| facts.named(name)).collect();
        }
        // The engine takes the text for facts too, with one more at the end for the lines that nothing knows.
        let other = || Fact { name: OTHER_TEXT.to_owned(), ..Fact::default() };
        for says in &facts.text {
            let mut text = Fact { says: vec![says.clone()], is_text: true, ..other() };
            text.compile(document)?;
            facts.all.push(text);
        }
        facts.all.extend(facts.in_order.then(other));
        Ok(facts)
    }

    fn check(&self, document: &Document) -> Result<()> {
        let idle = self.all.iter().find_map(|fact| Some((fact.name.as_str(), fact.idle_key(self.in_order)?)));
        if let Some((name, key)) = idle.or((!self.in_order && !self.text.is_empty()).then_some(("", "text")))
        {
            return Err(match self.in_order {
                true => document.error(
                    &[name, key],
                    &format!("`{key}` does nothing with `in_order`"),
                    "remove it",
                ),
                false => document.error(
                    &[name, key],
                    "this needs facts that are in order",
                    "add `in_order = true`",
                ),
            });
        }
        let mut blocks =
            self.all.iter().filter(|fact| fact.slots().iter().any(|it| it.kind == ValueKind::Block));
        if let Some(second) = blocks.nth(1) {
            return Err(document.error(
                &[&second.name],
                "only one fact can be a block",
                "it stands for them all",
            ));
        }
        let bounds = self.all.iter().filter_map(|fact| fact.draw.as_ref()?.at_most.as_ref());
        let mut named =
            self.all.iter().flat_map(|fact| &fact.follows).chain(&self.ending.follows).chain(bounds);
        if let Some(name) = named.find(|name| self.named(name).next().is_none()) {
            let hint = Document::nearest(name, self.all.iter().map(|fact| fact.name.as_str()));
            return Err(document.error(&[name], &format!("there is no fact `{name}`"), &hint));
        }
        if let Some((_, twin)) =
            self.all.iter().enumerate().find(|(at, fact)| self.index(&fact.name) != Some(*at))
        {
            return Err(document.error(&[&twin.name], "two facts have this name", "rename one"));
        }
        if let Some(second) = self.all.iter().filter(|fact| fact.draw.is_some()).nth(1) {
            return Err(document.error(
                &[&second.name],
                "only one fact can be a draw",
                "give one fact both wordings",
            ));
        }
        Ok(())
    }

    /// The fact of this name, or the facts of this group.
    fn named(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.all.len())
            .filter(move |at| self.all[*at].name == name || self.all[*at].group.as_deref() == Some(name))
    }

    pub fn follows(&self, fact: usize, cause: usize) -> bool {
        self.all[fact].causes.contains(&cause)
    }

    pub fn are_alternatives(&self, one: usize, other: usize) -> bool {
        self.all[one].group.is_some() && self.all[one].group == self.all[other].group
    }

    pub fn block(&self) -> Option<usize> {
        self.all
            .iter()
            .position(|fact| fact.slots().first().is_some_and(|slot| slot.kind == ValueKind::Block))
    }

    /// With `in_order`, the stand-in for a line of the reference's that no fact knows.
    pub fn other(&self) -> usize {
        self.all.len().saturating_sub(1)
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|fact| fact.name == name)
    }

    /// Where any fact stands in its exact words, in no particular order.
    pub fn spans<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.all.iter().flat_map(|fact| &fact.phrases).flat_map(|phrase| phrase.spans(text))
    }

    pub fn draw(&self) -> Option<(usize, &Draw)> {
        self.all.iter().enumerate().find_map(|(index, fact)| Some((index, fact.draw.as_ref()?)))
    }

    pub fn criteria(&self) -> impl Iterator<Item = &str> {
        let of_facts = self.all.iter().flat_map(|fact| fact.criterion.iter().chain(&fact.missing));
        of_facts.chain(&self.ending.criterion).map(String::as_str)
    }

    pub fn name_every_criterion(&self) -> bool {
        self.ending.criterion.is_some() && self.all.iter().all(|fact| fact.criterion.is_some())
    }
}

fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::String(one) => Ok(vec![one]),
        more => more.try_into().map_err(|_| serde::de::Error::custom("expected text, or a list of texts")),
    }
}
