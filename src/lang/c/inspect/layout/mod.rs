//! Judges whether indentation and braces are consistent, in whichever style the student chose.
//!
//! `shape` notes where statements and braces stand, `conventions` learns the style from them, and `judge`
//! lists the departures from it.

mod conventions;
mod judge;
mod shape;
#[cfg(test)]
mod tests;

use super::Outline;
use crate::lang::built::Layout;
use crate::lang::c::syntax::tokens::{Kind, Token, tokens};
use crate::model::note::Note;
use conventions::Conventions;
use judge::{Departures, judge};
use shape::Statement;

/// Each width is tried, and the first that gives the fewest faults is taken to be the student's.
const TAB_WIDTHS: [usize; 4] = [4, 8, 2, 3];
const FREE_FAULTS: usize = 2;
/// A long program is allowed more faults: one in this many lines.
const LINES_PER_FREE_FAULT: usize = 40;
/// The whole deduction is taken when this percentage of the lines has a fault.
const MESS_PERCENT: usize = 35;
/// A program with this percentage of its statements not indented at all loses marks, however few its faults.
const FLAT_PERCENT: usize = 50;
/// A shorter program is measured as if it had this many lines, so that a third fault is not a mess.
const FEWEST_LINES: usize = 30;

pub fn layout(outline: &Outline) -> Layout {
    let mut all = Departures::default();
    let mut faults = Vec::new();
    for file in &outline.files {
        let functions = shape::functions(file);
        let widths = if file.source.text.contains('\t') { &TAB_WIDTHS[..] } else { &TAB_WIDTHS[..1] };
        let candidates = widths.iter().flat_map(|&tab| Conventions::of_file(&functions, tab));
        let verdicts = candidates.map(|conventions| judge_file(&functions, &conventions));
        let mut best = verdicts.min_by_key(Departures::cost).unwrap_or_default();
        best.faults.sort_by_key(|fault| fault.line);
        faults.extend(best.faults.iter().map(|f| Note::at(&file.source.name, f.line, f.to_string())));
        all.add(best);
    }
    Layout { faults, badness: badness(&all) }
}

/// Whether there is C source, and not one comment with a word in it.
pub fn lacks_comments(outline: &Outline) -> bool {
    let has_words = |token: &Token| token.kind == Kind::Comment && token.text.contains(char::is_alphabetic);
    !outline.files.is_empty()
        && !outline.files.iter().any(|file| tokens(&file.source.text).iter().any(has_words))
}

fn judge_file(functions: &[Statement], of_file: &Conventions) -> Departures {
    let mut all = Departures::default();
    for function in functions {
        let own = of_file.of_function(function);
        let mut verdict = judge(function, &Conventions { step: of_file.step, ..own });
        if own.step != of_file.step {
            // A function that keeps to a step of its own is one fault, not one for each block.
            let mut apart = judge(function, &own);
            apart.add_other_step(function.start.line, own.step, of_file.step);
            if apart.cost() <= verdict.cost() {
                verdict = apart;
            }
        }
        all.add(verdict);
    }
    all
}

fn badness(verdict: &Departures) -> usize {
    let free = FREE_FAULTS.max(verdict.lines / LINES_PER_FREE_FAULT);
    let charged = verdict.faults.len().saturating_sub(free);
    let by_faults = (charged * 100 * 100).div_ceil(verdict.lines.max(FEWEST_LINES) * MESS_PERCENT);
    // A program with no indentation has few faults, since each block is only one.
    let flat_percent = verdict.flat_statements * 100 / verdict.statements.max(1);
    let is_flat = verdict.flat_statements > FREE_FAULTS && flat_percent >= FLAT_PERCENT;
    by_faults.max(if is_flat { flat_percent } else { 0 }).min(100)
}
