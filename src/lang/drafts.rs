//! What a language makes of a solution that is a set of functions: their declarations, and calls to try on them.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::model::submission::Source;

#[derive(Default, Deserialize)]
pub struct Drafts {
    /// Whether the solution can also be run as a program.
    pub has_main: bool,
    /// The solution with no `main`, where that is another text.
    pub without_main: Option<Vec<Source>>,
    pub functions: Vec<Drafted>,
    /// For the rubric's `declarations`.
    pub declarations: String,
    /// The solution's own headers, which every submission is built with.
    pub headers: Vec<Source>,
    /// What the lecturer should look at.
    pub notes: Vec<String>,
}

#[derive(Deserialize)]
pub struct Drafted {
    pub name: String,
    pub prototype: String,
    /// Where the solution defines it.
    pub file: String,
    pub lines: RangeInclusive<usize>,
    /// The first few are those that any test should have. The solution may fail some, which are then left out.
    pub calls: Vec<String>,
}
