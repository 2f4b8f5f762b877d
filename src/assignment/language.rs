//! The languages that a rubric can name, and what it may not ask of each.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rubric::{By, Unset};
use super::{Assignment, Document};

/// The language of the solution and the submissions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum LanguageName {
    #[default]
    C,
    #[serde(rename = "c++")]
    #[strum(to_string = "C++")]
    Cpp,
    Python,
}

impl LanguageName {
    /// What a student needs for it, and how its files' names end.
    pub fn tool_and_ending(self) -> (&'static str, &'static str) {
        match self {
            LanguageName::C => ("a C compiler", "c"),
            LanguageName::Cpp => ("a C and C++ compiler", "cpp"),
            LanguageName::Python => ("Python 3.9 or later", "py"),
        }
    }
}

/// Refuses what would otherwise go unjudged for every student.
pub(super) fn check(assignment: &Assignment, document: &Document) -> Result<()> {
    let (rubric, language) = (&assignment.rubric, assignment.rubric.build.language);
    if language == LanguageName::C {
        return Ok(());
    }
    for criterion in &rubric.criteria {
        let (what, hint) = match criterion.by {
            By::Rules => ("check rules", "mark it `by = \"hand\"`"),
            By::Memory => ("mark memory", "take this criterion out"),
            By::Makefile if language == LanguageName::Python => ("try a Makefile", "take this criterion out"),
            By::Style => ("judge style", "mark it `by = \"hand\"`"),
            By::ErrorsAndWarnings => ("weigh warnings", "mark it `by = \"errors\"`"),
            _ => continue,
        };
        let message = format!("the grader cannot {what} in {language}");
        return Err(document.error(&["[[criterion]]", &criterion.id, "by"], &message, hint));
    }
    let (functions, is_python) = (&rubric.functions, language == LanguageName::Python);
    let refused = [
        (rubric.slips.most.is_some(), "[slips]", "look for slips"),
        (!functions.driver.is_empty() || !functions.constants.is_empty(), "[functions]", "use a driver"),
        (
            functions.stand_ins.is_some() || !functions.given.is_empty(),
            "[functions]",
            "take stand-ins from anywhere but the solution",
        ),
        (!is_python && !functions.prototypes.is_empty(), "prototypes", "test functions"),
        (functions.declarations.is_some(), "declarations", "use declarations"),
        (is_python && !rubric.build.flags.is_empty(), "flags", "use a compiler's flags"),
        (is_python && rubric.build.unset == Unset::Zero, "unset", "fill unset variables"),
    ];
    match refused.into_iter().find(|(is_asked, ..)| *is_asked) {
        Some((_, key, what)) => {
            Err(document.error(&[key], &format!("the grader cannot {what} in {language}"), "take this out"))
        }
        None => Ok(()),
    }
}
