//! A file of cases, as it is written. The comments here are the help that editors show.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

use super::compare::Compare;

/// Cases: what a program is given, and how what it does is judged.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    /// The version of this file's format: 1 or 2.
    #[serde(rename = "format")]
    _format: u32,
    /// Keys for every case in this file that does not set them itself.
    #[serde(default)]
    pub all: Entry,
    #[serde(default, rename = "case")]
    pub cases: Vec<Entry>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: Option<String>,
    /// The criterion that the case tests. Facts can charge others too.
    pub criterion: Option<String>,
    /// Cases of one situation count as one. The default is the case's name, or each fact's.
    pub situation: Option<String>,
    /// The criterion that answers for wording and spacing, if not the case's own.
    pub wording: Option<String>,
    /// With facts that are `in_order`, the criterion that answers for spacing, if not the wording's.
    pub spacing: Option<String>,
    /// Keeps its input and output from students.
    pub hidden: Option<bool>,

    pub args: Option<Vec<Word>>,
    /// Lines, each given when the program reads.
    pub typed: Option<Vec<Word>>,
    /// Input that is given all at once.
    pub input: Option<String>,
    /// A file of such input, or a folder in which each `.in` file is a case and its `.out` file what is expected.
    /// An `.args` file beside it holds the arguments.
    pub input_file: Option<String>,
    /// Whether the input ends, rather than waits for more. The default is false for `typed`, else true.
    pub end_of_input: Option<bool>,
    /// Files from the cases folder, which the program finds beside it. One that ends in `/` is a whole folder.
    pub files: Option<Vec<String>>,
    pub seed: Option<u64>,
    /// Repeats the case with each of these seeds.
    pub seeds: Option<Seeds>,
    /// What `rand() % n + 1` gives first.
    pub draws: Option<Vec<i32>>,
    /// How many values each draw can have, repeated as often as needed. Every program is then steered to the same draws.
    pub sides: Option<Vec<i32>>,
    /// What to run in place of `main`: a call such as `largest({3, 9, 2}, 3)`, a few statements, or a function of the
    /// driver. A list of calls makes a case of each.
    pub call: Option<Calls>,
    /// The functions under test. If the case fails, it is tried again with stand-ins for all the others.
    /// The default for a call that is written out is the function that the criterion is named for, or else the last called.
    pub tests: Option<Vec<String>>,

    /// The expected output, in place of the reference's.
    pub expect: Option<String>,
    /// Patterns that the output must match, in place of being compared with the reference's.
    pub matches: Option<Vec<String>>,
    /// Patterns that the output must not match, likewise.
    pub never: Option<Vec<String>>,
    /// A file whose name ends in `facts.toml`.
    pub facts: Option<String>,
    #[serde(default)]
    pub compare: Compare,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seeds {
    pub from: u64,
    pub to: u64,
}

/// Text, which needs no quotes if it is a whole number.
#[derive(Clone)]
pub struct Word(pub String);

/// One call, which needs no brackets, or several.
#[derive(Clone)]
pub struct Calls(pub Vec<String>);

impl Entry {
    /// This entry, with `all` filling in what it leaves out.
    pub fn over(self, all: Entry) -> Entry {
        Entry {
            name: self.name,
            criterion: self.criterion.or(all.criterion),
            situation: self.situation.or(all.situation),
            wording: self.wording.or(all.wording),
            spacing: self.spacing.or(all.spacing),
            hidden: self.hidden.or(all.hidden),
            args: self.args.or(all.args),
            typed: self.typed.or(all.typed),
            input: self.input.or(all.input),
            input_file: self.input_file.or(all.input_file),
            end_of_input: self.end_of_input.or(all.end_of_input),
            files: self.files.or(all.files),
            seed: self.seed.or(all.seed),
            seeds: self.seeds.or(all.seeds),
            draws: self.draws.or(all.draws),
            sides: self.sides.or(all.sides),
            call: self.call.or(all.call),
            tests: self.tests.or(all.tests),
            expect: self.expect.or(all.expect),
            matches: self.matches.or(all.matches),
            never: self.never.or(all.never),
            facts: self.facts.or(all.facts),
            compare: self.compare.over(&all.compare),
        }
    }
}

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Word, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => Ok(Word(text)),
            toml::Value::Integer(number) => Ok(Word(number.to_string())),
            // 1.50 would lose its last digit.
            _ => Err(de::Error::custom("put anything but a whole number in quotes")),
        }
    }
}

impl JsonSchema for Word {
    fn schema_name() -> Cow<'static, str> {
        "Word".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["string", "integer"] })
    }
}

impl<'de> Deserialize<'de> for Calls {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Calls, D::Error> {
        let all = match toml::Value::deserialize(deserializer)? {
            toml::Value::Array(all) => all,
            one => vec![one],
        };
        let texts = all.iter().map(|call| call.as_str().map(|text| text.trim().to_owned()));
        texts.collect::<Option<_>>().map(Calls).ok_or_else(|| de::Error::custom("put each call in quotes"))
    }
}

impl JsonSchema for Calls {
    fn schema_name() -> Cow<'static, str> {
        "Calls".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["string", "array"], "items": { "type": "string" } })
    }
}
