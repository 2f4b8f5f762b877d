//! Weighs what the compiler said about one fix: whether it repaired the error, and how sure we can be of it.

use super::draft::Draft;
use super::rank::{Candidate, DEAREST};
use super::scene::file_of;
use crate::lang::c::diagnostics::Diagnostic;
use crate::model::marks::Repair;
use crate::model::note::Place;

/// Fixes whose scores are this close cannot be told apart.
pub const TIE: u32 = 2;
/// A fix whose [`Candidate::strain`] is higher than this is still made, but carries a doubt.
const SURE: u32 = 11;
/// The most strain allowed for a second fix on a line. It is low, since enough edits make any line compile.
const LIKELY: u32 = 6;
/// What a fix's score rises by if it leaves an error that the grammar did not foresee.
const NEW_ERROR: u32 = 10;
/// What a fix's score rises by if a warning suggests that its line is still not what was meant.
const WARNING: u32 = 7;
/// How much of a rival's line a doubt quotes.
const QUOTED_WORDS: usize = 30;
const TELLING_WARNINGS: [&str; 10] = [
    "format",
    "format-extra-args",
    "format-insufficient-args",
    "int-conversion",
    "incompatible-pointer-types",
    "unused-value",
    "unused-comparison",
    "implicit-int",
    "multichar",
    "excess-initializers",
];

/// A fix, the draft that it made, and what the compiler said of that.
pub struct Step {
    pub candidate: Candidate,
    pub draft: Draft,
    pub diagnostics: Vec<Diagnostic>,
}

/// How the error was detected, which decides what the compiler must say for a fix to count as working.
#[derive(Clone, Copy)]
pub enum Detection {
    /// Only the compiler sees it, so the compiler's first error must go away.
    Compiler,
    /// The grammar sees it too. The first error may be another one on that line, but some error must go.
    Grammar,
    /// It is an error whatever the compiler reports first, as a block that is left open is.
    Certain,
}

impl Step {
    /// This step with the compiler's answer in its score, or `None` if it has not repaired the error.
    pub fn judged(mut self, old: &Draft, before: &[Diagnostic], detection: Detection) -> Option<Step> {
        if !self.candidate.is_plain && self.is_warned_about() {
            self.candidate.score += WARNING;
            self.candidate.strain = self.candidate.strain.max(self.candidate.fix.cost + WARNING);
        }
        let Some(error) = first_error(&self.diagnostics) else { return Some(self) };
        let is_same =
            |it: &Diagnostic| it.message == error.message && place(old, it) == place(&self.draft, error);
        let is_stuck =
            first_error(before).is_some_and(|first| is_same(first) && first.column == error.column);
        let errors = |diagnostics: &[Diagnostic]| diagnostics.iter().filter(|it| it.is_error()).count();
        let has_failed = match detection {
            Detection::Compiler => is_stuck,
            // Clang says nothing of the rest of a statement after an undeclared name.
            Detection::Grammar if error.message.contains("undeclared") => {
                is_stuck && errors(&self.diagnostics) > errors(before)
            }
            Detection::Grammar => is_stuck && errors(&self.diagnostics) >= errors(before),
            Detection::Certain => false,
        };

        let is_elsewhere =
            place(&self.draft, error).as_ref() != self.draft.repairs.last().map(|it| &it.place);
        let is_foreseen = self.candidate.more_to_come && is_elsewhere
            || error.undefined_name().is_some()
            || before.iter().any(is_same);
        self.candidate.score += if is_foreseen { 0 } else { NEW_ERROR };
        (!has_failed).then_some(self)
    }

    pub fn is_minor(&self) -> bool {
        let most = if self.is_crowded() && !self.candidate.is_plain { LIKELY } else { DEAREST };
        self.candidate.strain <= most && !self.has_moved_brace()
    }

    pub fn ties_with(&self, best: &Step) -> bool {
        self.candidate.score <= best.candidate.score + TIE
    }

    /// A sentence for whoever reviews the repair, unless it is beyond doubt. `next` is the next best step.
    pub fn doubt(&self, next: Option<&Step>) -> Option<String> {
        let Place { file, line } = &self.draft.repairs.last()?.place;
        if let Some(rival) = next.filter(|it| it.ties_with(self)).and_then(|it| it.draft.repairs.last()) {
            let code: Vec<&str> = rival.after.split_whitespace().take(QUOTED_WORDS).collect();
            let other = match rival.place.line {
                same if same == *line => format!("read `{}`", code.join(" ")),
                other => format!("{} on line {other}", rival.what),
            };
            return Some(format!(
                "The repair on line {line} of {file} is one of several that differ in meaning: another would have {other}."
            ));
        }
        let is_strained = self.candidate.strain > SURE || self.is_crowded() && !self.candidate.is_plain;
        is_strained.then(|| format!("The repair on line {line} of {file} may not be what was meant."))
    }

    /// Whether an earlier fix changed the same line.
    fn is_crowded(&self) -> bool {
        let repairs = self.draft.repairs.split_last();
        repairs.is_some_and(|(last, earlier)| earlier.iter().any(|other| other.place == last.place))
    }

    /// Whether this and an earlier fix in its function cancel out. Moving a brace changes the logic, so it is no minor repair.
    fn has_moved_brace(&self) -> bool {
        let balance = |text: &str| text.matches('{').count() as i64 - text.matches('}').count() as i64;
        let shift = |repair: &Repair| balance(&repair.after) - balance(&repair.before);
        let Some((last, earlier)) = self.draft.repairs.split_last() else { return false };
        let source = self.draft.sources.iter().find(|source| source.name == last.place.file);
        let shares_function = |other: &Repair| {
            let (from, to) = (other.place.line.min(last.place.line), other.place.line.max(last.place.line));
            let mut between =
                source.iter().flat_map(|it| it.text.lines()).take(to + earlier.len()).skip(from);
            other.place.file == last.place.file && !between.any(|line| line.starts_with(char::is_alphabetic))
        };
        earlier.iter().any(|other| shift(other) * shift(last) < 0 && shares_function(other))
    }

    fn is_warned_about(&self) -> bool {
        let repaired = self.draft.repairs.last().map(|repair| &repair.place);
        let is_telling =
            |it: &Diagnostic| it.flag.as_deref().is_some_and(|flag| TELLING_WARNINGS.contains(&flag));
        self.diagnostics.iter().any(|it| is_telling(it) && place(&self.draft, it).as_ref() == repaired)
    }
}

pub fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|diagnostic| diagnostic.is_error())
}

/// Where a message about `draft` points in the original.
fn place(draft: &Draft, diagnostic: &Diagnostic) -> Option<Place> {
    file_of(&draft.sources, diagnostic).map(|file| draft.place(file, diagnostic.line))
}
