//! Whether a value is right, and if not, whether it is close enough to show a real attempt.

use std::sync::LazyLock;

use regex::Regex;

use super::words::squeezed;
use crate::assignment::{Compare, Ignore, ValueKind};
use crate::compare::text::is_same;
use crate::number::is_within;

/// A number is close if it is off by at most 1, or by at most this factor.
const CLOSE_FACTOR: f64 = 2.0;
/// A text is close if at least this share of it needs no edit.
const CLOSE_SHARE: f64 = 0.5;
/// Only so many characters are compared for closeness, since that takes their square in time.
const COMPARED: usize = 400;

/// How near a wrong value comes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closeness {
    /// It was worked out rightly, and only its format is wrong.
    OtherForm,
    Near,
    Far,
}

pub fn is_right(kind: ValueKind, due: &str, said: &str, compare: &Compare) -> bool {
    due == said
        || match kind {
            ValueKind::Number | ValueKind::Numbers => is_within(due, said, compare.tolerance.unwrap_or(0.0)),
            ValueKind::Block => is_same(&unindented(due), &unindented(said), compare),
            ValueKind::Char if compare.ignores(Ignore::LetterCase) => due.eq_ignore_ascii_case(said),
            ValueKind::Char => false,
            ValueKind::Word | ValueKind::Line => is_same(due, said, compare),
        }
}

/// 7 is as good as 07, but 10:7 is no time of day.
pub fn lacks_zero(due: &str, said: &str, line: &str) -> bool {
    let is_minutes = |(at, _): (usize, &str)| {
        let is_digit = |c: char| c.is_ascii_digit();
        line[..at].ends_with(is_digit) && !line[at + 1 + said.len()..].starts_with(is_digit)
    };
    due.strip_prefix('0') == Some(said) && line.match_indices(&format!(":{said}")).any(is_minutes)
}

pub fn closeness(kind: ValueKind, due: &str, said: &str) -> Closeness {
    let has_other_form = match kind {
        ValueKind::Number | ValueKind::Numbers => has_other_decimals(due, said),
        ValueKind::Block => has_other_gaps(due, said),
        _ => false,
    };
    match () {
        () if has_other_form => Closeness::OtherForm,
        () if is_close(kind, due, said) => Closeness::Near,
        () => Closeness::Far,
    }
}

/// Whether one is the other, rounded. Both need a point, since a fraction that is lost altogether is no matter of form.
fn has_other_decimals(due: &str, said: &str) -> bool {
    let decimals = |number: &str| number.split_once('.').map(|(_, decimals)| decimals.len());
    let Some((one, other)) = decimals(due).zip(decimals(said)) else { return false };
    let half_a_step = 0.5 / 10_f64.powf(one.min(other) as f64);
    one != other && is_within(due, said, half_a_step)
}

/// Whether it is the same table with other widths, or the same drawing with a space after each sign.
fn has_other_gaps(due: &str, said: &str) -> bool {
    let [due, said] = [due, said].map(unindented);
    let cells = |block: &str| {
        Vec::from_iter(block.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")))
    };
    let spread = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(" ");
    let is_spread = |tight: &str, wide: &str| tight.lines().map(spread).eq(wide.lines());
    is_table(&due) && cells(&due) == cells(&said) || is_spread(&due, &said) || is_spread(&said, &due)
}

/// Whether every row has several cells, and each column lines up on one side. A hollow shape's do not.
fn is_table(block: &str) -> bool {
    static CELL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\S+").expect("a fixed pattern"));
    let rows =
        Vec::from_iter(block.lines().map(|row| Vec::from_iter(CELL.find_iter(row).map(|it| it.range()))));
    let lines_up = |column: usize| {
        let cells = || rows.iter().filter_map(|row| row.get(column));
        let neighbours = || cells().zip(cells().skip(1));
        neighbours().all(|(a, b)| a.start == b.start) || neighbours().all(|(a, b)| a.end == b.end)
    };
    block.contains(char::is_alphanumeric)
        && rows.iter().all(|row| row.len() > 1)
        && (0..rows.iter().map(Vec::len).max().unwrap_or(0)).all(lines_up)
}

fn is_close(kind: ValueKind, due: &str, said: &str) -> bool {
    let is_alike = |due: &str, said: &str| {
        let [due, said] = [due, said].map(|it| it.to_lowercase().chars().take(COMPARED).collect::<String>());
        strsim::normalized_levenshtein(&due, &said) >= CLOSE_SHARE
    };
    match (kind, due.parse::<f64>(), said.parse::<f64>()) {
        (ValueKind::Number | ValueKind::Numbers, Ok(due), Ok(said)) => {
            (due - said).abs() <= 1.0 || (1.0 / CLOSE_FACTOR..=CLOSE_FACTOR).contains(&(said / due).abs())
        }
        (ValueKind::Char, ..) => !said.is_empty(),
        (ValueKind::Block, ..) => is_alike(due, said) || squeezed(due) == squeezed(said),
        _ => is_alike(due, said) || is_alike(due, &said.chars().rev().collect::<String>()),
    }
}

/// A block that only sits further left or right is the same block, and the spacing's criterion judges where it sits.
fn unindented(block: &str) -> String {
    let indent = |row: &str| row.len() - row.trim_start_matches(' ').len();
    let least = block.lines().filter(|row| !row.trim().is_empty()).map(indent).min().unwrap_or(0);
    block.lines().map(|row| row.get(least..).unwrap_or_default().trim_end()).collect::<Vec<_>>().join("\n")
}
