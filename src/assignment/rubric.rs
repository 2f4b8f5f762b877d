//! A rubric file, as it is written. The comments here are the help that editors show.

use std::collections::BTreeMap;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::compare::Compare;
use super::document::Document;
use super::language::LanguageName;
use crate::model::points::Points;
use crate::model::remark::Remark;
use crate::model::slip::Hint;

/// What an assignment is worth, and how it is built and compared.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    /// The version of this file's format: 1 or 2.
    #[serde(rename = "format")]
    _format: u32,
    pub title: String,
    /// The total, which the criteria's `points` must add up to.
    pub points: Points,
    /// What submissions are compared with. The default is the solution.
    pub reference: Option<Reference>,
    /// Words by which a submission is known to be this assignment.
    #[serde(default)]
    pub keywords: Vec<String>,
    #[serde(default)]
    pub compare: Compare,
    #[serde(default)]
    pub build: Build,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub functions: Functions,
    #[serde(default)]
    pub slips: SlipSettings,
    #[serde(default, rename = "language")]
    pub languages: Vec<LanguageCommands>,
    #[serde(default, rename = "criterion")]
    pub criteria: Vec<Criterion>,
    #[serde(default, rename = "reading")]
    pub readings: Vec<Reading>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum Reference {
    /// A built-in game.
    Game(String),
    /// Any command. `{folder}` stands for the assignment's folder under `reference`.
    Command(Vec<String>),
}

/// One row of the rubric. It has one of `points`, `bonus` and `deduct`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Criterion {
    pub id: String,
    /// What the points are for.
    #[serde(rename = "for")]
    pub title: String,
    /// Criteria of one group are shown together.
    pub group: Option<String>,
    pub points: Option<Points>,
    /// Points on top of the total.
    pub bonus: Option<Points>,
    /// The most that can be taken off. 0 makes the criterion mere advice.
    pub deduct: Option<Points>,
    #[serde(default)]
    pub by: By,
    /// What one fault costs. The default is everything, but nothing with `by = "cases"`.
    pub each: Option<Points>,
    #[serde(default)]
    pub rules: Rules,
    #[serde(default)]
    pub documents: Vec<RequiredDocument>,
    /// With `by = "hand"`: the remarks that TAs start with.
    #[serde(default)]
    pub remarks: Vec<Remark>,
    /// For the cases that name this criterion.
    #[serde(default)]
    pub compare: Compare,
}

/// How a criterion is marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum By {
    /// By the share of its situations that are right.
    #[default]
    Share,
    /// By the share of what is right, counting each situation once in every case. Each mistake also costs `each`.
    Cases,
    /// All if every situation is right, two thirds if half are, one third if it was attempted.
    Levels,
    /// For each minor compile error.
    Errors,
    /// For each minor compile error and each kind of warning.
    ErrorsAndWarnings,
    /// For each place where the program crashes or hangs, which then costs nothing else.
    Crashes,
    /// For each line that leaks memory, overflows, or uses or frees what was freed.
    Memory,
    /// For each breach of `rules`.
    Rules,
    /// By how inconsistent the layout is.
    Style,
    /// For each of `documents` that is missing.
    Documents,
    /// By whether `make` builds a program with the student's own Makefile.
    Makefile,
    /// By a TA.
    Hand,
}

/// Rules for the source code. Each breach is one fault.
#[derive(Deserialize, JsonSchema, Default, Clone, Debug, PartialEq, Eq)]
#[serde(deny_unknown_fields, default)]
pub struct Rules {
    /// Names of required functions that must be defined, unchanged, and used by `main` or what it calls.
    pub prototypes: Vec<String>,
    /// Allows no function but `main` and those that the assignment has prototypes for.
    pub no_other_functions: bool,
    /// Allows no variable at file scope that is not `const`. A table of constant strings is fine.
    pub no_globals: bool,
    /// Allows no `goto`, also through a macro.
    pub no_goto: bool,
    /// Headers that must be included, such as "string.h".
    pub includes: Vec<String>,
    /// Functions that must be called. "fgets|getline" asks for either.
    pub calls: Vec<String>,
    /// Library functions that may not be called. The student's own function of that name is fine.
    pub no_calls: Vec<String>,
}

/// A file that must come with the source.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RequiredDocument {
    pub name: String,
    /// File extensions.
    pub types: Vec<String>,
    /// Words in a file's name that tell it from other documents of its type.
    #[serde(default)]
    pub words: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Build {
    pub language: LanguageName,
    /// The compiler or interpreter, such as "clang" or "python3.12". For C the default is CC, or else gcc or clang.
    pub compiler: Option<String>,
    /// More options for the C compiler and the linker.
    pub flags: Vec<String>,
    /// Headers and sources from the cases folder, built with every submission.
    pub provided: Vec<String>,
    pub unset: Unset,
}

/// What follows from finding the small edits that put a wrong program right.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct SlipSettings {
    /// The most points that one slip may cost. With none, slips change no mark.
    pub most: Option<Points>,
    pub hint: Hint,
}

/// What a variable holds before it is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Unset {
    /// A large number, so that reading it is a mistake that shows.
    #[default]
    Pattern,
    /// 0, as it often does by luck on the student's own machine.
    Zero,
}

/// How to build and run submissions that are not C. `{source}` stands for the main file.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LanguageCommands {
    /// Without the dot. Empty for a program that is handed in ready to run.
    pub extension: String,
    #[serde(default)]
    pub compile: Vec<String>,
    pub run: Vec<String>,
    /// Folders that the commands need, beyond their own installation.
    #[serde(default)]
    pub readable: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Limits {
    /// For one case.
    pub cpu_seconds: f64,
    pub memory_mb: u32,
    /// For all that one case prints.
    pub output_kb: u32,
    /// For each file that a program writes.
    pub file_mb: u32,
    pub processes: u32,
    pub compile_seconds: u32,
    pub source_kb: u32,
    /// How many minor compile errors are repaired.
    pub repairs: u8,
}

/// Functions that are tested one by one.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Functions {
    /// Their declarations.
    pub prototypes: Vec<String>,
    /// The C that the prototypes and the cases' calls need: includes, types, constants and `extern` globals.
    pub declarations: Option<String>,
    /// C files in the cases folder, whose functions a case can `call`.
    pub driver: Vec<String>,
    /// A C file in the cases folder with right versions of the functions. The default is the solution.
    pub stand_ins: Option<String>,
    /// Functions that the starter supplies, which are always replaced.
    pub given: Vec<String>,
    /// Functions of the driver that propose numbers for the student's constants.
    pub constants: Vec<String>,
}

/// One way to understand the handout. A submission is graded under the one that suits it best.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reading {
    pub name: String,
    /// Numbers for the reference and the stand-ins.
    #[serde(default)]
    pub settings: BTreeMap<String, i64>,
    /// A folder under the cases folder, whose files take the place of the cases' `files` of the same name.
    pub folder: Option<String>,
    /// Flag every submission that needs this reading.
    #[serde(default)]
    pub review: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            cpu_seconds: 1.0,
            memory_mb: 256,
            output_kb: 256,
            file_mb: 8,
            processes: 1,
            compile_seconds: 10,
            source_kb: 512,
            repairs: 3,
        }
    }
}

impl Limits {
    pub fn cpu(&self) -> Duration {
        Duration::from_secs_f64(self.cpu_seconds)
    }
}

impl Rules {
    pub fn is_empty(&self) -> bool {
        *self == Rules::default()
    }
}

impl Criterion {
    /// The most that the criterion can cost.
    pub fn worth(&self) -> Points {
        self.points.or(self.bonus).or(self.deduct).unwrap_or_default()
    }

    pub fn is_advice(&self) -> bool {
        self.deduct == Some(Points::ZERO)
    }

    pub fn is_tested_by_cases(&self) -> bool {
        matches!(self.by, By::Share | By::Cases | By::Levels)
    }
}

impl Rubric {
    pub fn has(&self, by: By) -> bool {
        self.criteria.iter().any(|criterion| criterion.by == by)
    }

    /// Gives a message and a hint unless cases can charge the criterion `id`.
    pub fn check_tested(&self, id: &str) -> Result<(), (String, String)> {
        match self.criterion(id) {
            Some(criterion) if criterion.is_tested_by_cases() => Ok(()),
            Some(_) => Err((
                format!("`{id}` is not marked by cases"),
                "name a criterion with no `by`, or `cases` or `levels`".into(),
            )),
            None => {
                let hint = Document::nearest(id, self.criteria.iter().map(|criterion| criterion.id.as_str()));
                Err((format!("the rubric has no criterion `{id}`"), hint))
            }
        }
    }

    pub fn criterion(&self, id: &str) -> Option<&Criterion> {
        self.criteria.iter().find(|criterion| criterion.id == id)
    }
}
