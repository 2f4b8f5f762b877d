//! The evidence that only a grader has: two programs give the same rare wrong output, or make the same slip.

use std::collections::{BTreeMap, HashSet};

use super::features::{Hash, form, hash};
use super::pool::Pool;
use super::works::Program;
use crate::lang::c::syntax::tokens::Kind;
use crate::lang::{keywords, tokens_of};
use crate::model::marks::{Evidence, Marks, Span, SpanKind};
use crate::model::slip::EditedLine;

/// One bug can fail every case, and a page needs only a few of them.
const MOST_WRONG_OUTPUTS: usize = 3;

/// How a mistake shows in one program.
#[derive(Clone)]
pub enum Showing {
    WrongOutput { loss: String, case: String, expected: String, printed: String },
    Slip { what: String, line: EditedLine },
}

pub struct SameMistake {
    /// In each program of the pair.
    pub showings: [Showing; 2],
    /// How many programs have it, these two included.
    pub holders: usize,
}

/// Each by a hash that is equal where two programs make the same one.
pub fn of(marks: &Marks) -> BTreeMap<Hash, Showing> {
    let losses = marks.criteria.iter().flat_map(|mark| &mark.losses);
    let outputs =
        losses.flat_map(|loss| loss.evidence.iter().filter_map(|it| wrong_output(loss.words(), it)));
    let slips = marks.slips.standing().iter().filter_map(|it| slip(&it.what, it.lines.first()?));
    outputs.chain(slips).collect()
}

/// The rare mistakes that both make: the slips, and the rarest wrong output of each loss.
pub fn same([a, b]: [&Program; 2], pool: &Pool) -> Vec<SameMistake> {
    let same = |(key, showing): (&Hash, &Showing)| {
        let showings = [showing.clone(), b.mistakes.get(key)?.clone()];
        Some(SameMistake { showings, holders: pool.holders(*key)? })
    };
    let mut all: Vec<_> = a.mistakes.iter().filter_map(same).collect();
    all.sort_by_key(|it| (!it.is_slip(), it.holders));
    let mut losses = HashSet::new();
    all.retain(|it| match &it.showings[0] {
        Showing::WrongOutput { loss, .. } => losses.len() < MOST_WRONG_OUTPUTS && losses.insert(loss.clone()),
        Showing::Slip { .. } => true,
    });
    all
}

impl SameMistake {
    pub fn is_slip(&self) -> bool {
        matches!(self.showings[0], Showing::Slip { .. })
    }
}

/// Printing nothing and crashing have too many causes to be evidence.
fn wrong_output(loss: String, evidence: &Evidence) -> Option<(Hash, Showing)> {
    let row = evidence.rows.get(evidence.focus).filter(|row| row.differs)?;
    let text = |side: &Option<Vec<Span>>| -> String {
        let printed = side.iter().flatten().filter(|it| it.kind != SpanKind::Typed);
        printed.map(|span| span.text.as_str()).collect()
    };
    let is_told = |side: &Option<Vec<Span>>| side.iter().flatten().all(|it| it.kind == SpanKind::Told);
    let (case, expected, printed) = (evidence.case.clone(), text(&row.expected), text(&row.actual));
    if printed.trim().is_empty() || is_told(&row.actual) {
        return None;
    }
    Some((hash(&(&case, &printed)), Showing::WrongOutput { loss, case, expected, printed }))
}

/// Two slips are the same if their lines have the same form, both before the edit and after it.
fn slip(what: &str, line: &EditedLine) -> Option<(Hash, Showing)> {
    let file = &line.place.file;
    let form_of = |text: &str| {
        let mut tokens = tokens_of(file, text)?;
        tokens.retain(|it| it.kind != Kind::Comment && !matches!(it.text, "{" | "}"));
        Some(form(&tokens, |word| keywords(file).any(|keyword| keyword == word)).0)
    };
    let key = hash(&(form_of(&line.before)?, form_of(line.after.as_ref()?)?));
    Some((key, Showing::Slip { what: what.to_owned(), line: line.clone() }))
}
