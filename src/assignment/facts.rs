//! Facts: the things that a program says, each with the criterion that answers for it.

use std::ops::Range;

use anyhow::Result;
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::document::Document;
use super::phrase::{self, Phrase};
use super::rubric::Rubric;

/// What a program says, so that a difference is charged to one criterion only.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Facts {
    /// The version of this file's format: 1.
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    pub ending: Ending,
    /// Where two fit a line, the first takes it.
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

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fact {
    pub name: String,
    /// The exact wording, or a list of right ones. `{name}` stands for a number and `{name:word}` for a word.
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "serde_json::Value")]
    says: Vec<String>,
    /// Patterns for the same thing in other words, with the same `{name}`s.
    #[serde(default)]
    like: Vec<String>,
    /// The default is the case's.
    pub criterion: Option<String>,
    /// The criterion that answers for leaving it out, if another.
    pub missing: Option<String>,
    /// The default is the fact's name.
    situation: Option<String>,
    /// Another situation, for when it is said after the last input.
    pub last: Option<String>,
    /// Facts after whose going wrong this one costs nothing.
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
        self.situation.as_ref().unwrap_or(&self.name)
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
        let mut facts: Facts = document.parse()?;
        facts.all.iter_mut().try_for_each(|fact| fact.compile(document))?;
        for id in facts.criteria() {
            rubric.check_tested(id).map_err(|(message, hint)| document.error(&[id], &message, &hint))?;
        }
        let bounds = facts.all.iter().filter_map(|fact| fact.draw.as_ref()?.at_most.as_ref());
        let mut named =
            facts.all.iter().flat_map(|fact| &fact.follows).chain(&facts.ending.follows).chain(bounds);
        if let Some(name) = named.find(|name| facts.index(name).is_none()) {
            let hint = Document::nearest(name, facts.all.iter().map(|fact| fact.name.as_str()));
            return Err(document.error(&[name], &format!("there is no fact `{name}`"), &hint));
        }
        if let Some((_, twin)) =
            facts.all.iter().enumerate().find(|(at, fact)| facts.index(&fact.name) != Some(*at))
        {
            return Err(document.error(&[&twin.name], "two facts have this name", "rename one"));
        }
        if let Some(second) = facts.all.iter().filter(|fact| fact.draw.is_some()).nth(1) {
            return Err(document.error(
                &[&second.name],
                "only one fact can be a draw",
                "give one fact both wordings",
            ));
        }
        Ok(facts)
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
