//! Repairs minor compile errors, one at a time from the first. `docs/repair.md` says what counts as minor.
//!
//! For each error, `scene` finds its place; `punctuation`, `spelling`, `quotes`, `directives` and `pasted` list
//! possible fixes; `rank` orders them with `grammar`; `search` has the compiler try the best; and `step`
//! weighs its answer.

mod directives;
mod draft;
mod edit;
mod grammar;
mod nesting;
mod pasted;
mod punctuation;
mod quotes;
mod rank;
mod scene;
mod search;
mod spelling;
mod step;
#[cfg(test)]
mod tests;
mod unit;
mod vocabulary;

use crate::lang::c::diagnostics::Diagnostic;
use crate::model::marks::Repair;
use crate::model::submission::Source;

/// First-year programs are far smaller than this, so anything larger is left to a person.
const MOST_BYTES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// A quick check with `-fsyntax-only`.
    Syntax,
    /// A real compile and link.
    Link,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repaired {
    pub sources: Vec<Source>,
    /// One for each mistake, in order of place.
    pub repairs: Vec<Repair>,
    /// Why the repaired program may not be the one that the student meant.
    pub doubt: Option<String>,
}

/// Builds sources. They have built when no diagnostic is an error.
pub type Compile<'a> = dyn FnMut(&[Source], Depth) -> anyhow::Result<Vec<Diagnostic>> + 'a;

/// Makes `sources`, whose build failed with `diagnostics`, build with at most `most` fixes.
///
/// The last [`Depth::Link`] call to `compile` is a build of the result.
pub fn repair(
    sources: &[Source],
    diagnostics: &[Diagnostic],
    most: usize,
    compile: &mut Compile,
) -> anyhow::Result<Option<Repaired>> {
    let bytes: usize = sources.iter().filter(|source| source.is_c()).map(|source| source.text.len()).sum();
    if bytes > MOST_BYTES {
        return Ok(None);
    }
    search::run(sources, diagnostics, most, compile)
}
