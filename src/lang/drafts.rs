//! What a language makes of a solution that is a set of functions: their declarations, and calls to try on them.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::model::submission::Source;

const TRIES_IN_A_ROW: usize = 3;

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

impl Drafted {
    /// Cases that make one call, then another, then the first again. Every case starts afresh, so only these show a
    /// function that keeps something from its last call. There are a few, since the solution may fail some calls.
    pub fn calls_in_a_row(&self) -> Vec<String> {
        let single: Vec<&String> = self.calls.iter().filter(|call| !call.contains([';', '\n'])).collect();
        let in_a_row = |two: &[&String]| format!("{0}; {1}; {0}", two[0], two[two.len() - 1]);
        single.chunks(2).take(TRIES_IN_A_ROW).map(in_a_row).collect()
    }
}
