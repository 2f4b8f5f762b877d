//! Compares what a call that is written out gave. Its reports read `CALL gave VALUE` or `CALL left NAME as VALUE`.

use super::plain::report_fault;
use super::text::is_same;
use super::verdict::Fault;
use crate::assignment::Compare;
use crate::model::mistake::Mistake;

/// Where the reference leaves an argument so, anything will do. What should be freed is a matter of memory.
const OF_NO_INTEREST: [&str; 3] = ["it was", "freed memory", "[freed memory]"];
/// It follows a string that is still the caller's own. To copy one is never wrong.
const NOT_COPIED: &str = " (not copied)";
/// It ends a new array whose last items are zeros, which may be only room to spare.
const MORE_ZEROS: &str = ", ...}";

/// In characters.
const LONGEST: usize = 200;

pub(super) fn fault(wanted: &[&str], said: &[&str], compare: &Compare) -> Option<Fault> {
    // Spaces and letter case are part of a value, whatever the rubric ignores in what is printed.
    let mut exact = Compare::ignoring(&[]);
    exact.tolerance = compare.tolerance;
    let is_right = |wanted: &str, said: &str| match (halves(wanted), halves(said)) {
        (Some((_, value)), _) if OF_NO_INTEREST.contains(&value) => true,
        _ if wanted.contains(NOT_COPIED) => {
            is_same(&wanted.replace(NOT_COPIED, ""), &said.replace(NOT_COPIED, ""), &exact)
        }
        (Some((_, value)), _) if value.starts_with(['"', '\'']) => wanted == said,
        (Some((_, value)), Some((_, own))) if value.ends_with(MORE_ZEROS) || own.ends_with(MORE_ZEROS) => {
            is_same(before_zeros(value), before_zeros(own), &exact)
        }
        _ => is_same(wanted, said, &exact),
    };
    let same = wanted.iter().zip(said).take_while(|(wanted, said)| is_right(wanted, said)).count();
    match (wanted.get(same).and_then(|it| halves(it)), said.get(same).and_then(|it| halves(it))) {
        (Some((start, value)), Some((own_start, own))) if start == own_start => {
            let alike = value.chars().zip(own.chars()).take_while(|(one, other)| one == other).count();
            let [value, own] = [value, own].map(|text| around(text, alike));
            let what = format!("{}{own}, not {value}.", around(start, 0));
            Some(Fault::new(Mistake::WrongResult, what, 0).about(said[same]))
        }
        (_, Some((start, own))) if start.ends_with(" as ") && said.len() > wanted.len() => {
            let what = format!("{}{}, and must not change it.", around(start, 0), around(own, 0));
            Some(Fault::new(Mistake::WrongResult, what, 0).about(said[same]))
        }
        _ => report_fault(&wanted[same..], &said[same..], &exact),
    }
}

/// A case's call on one line, and short enough for a sentence.
pub(super) fn shortened(call: &str) -> String {
    around(&call.lines().map(str::trim).collect::<Vec<_>>().join(" "), 0)
}

/// An array's items up to the last that is not zero.
fn before_zeros(array: &str) -> &str {
    let items =
        array.strip_suffix(MORE_ZEROS).map(|items| items.rsplit_once(", ").map_or("{", |(before, _)| before));
    items.or(array.strip_suffix('}')).unwrap_or(array)
}

/// All up to the value, and the value.
fn halves(report: &str) -> Option<(&str, &str)> {
    let (mut quote, mut is_escaped) = (None, false);
    for (at, c) in report.char_indices() {
        match (quote, c) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) if c == open => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, ' ') => {
                if let Some(verb) = [" gave ", " as "].into_iter().find(|verb| report[at..].starts_with(verb))
                {
                    return Some(report.split_at(at + verb.len()));
                }
            }
            _ => {}
        }
    }
    None
}

/// The part of a long text that has its character number `at` in it.
fn around(text: &str, at: usize) -> String {
    let start = if text.chars().count() <= LONGEST { 0 } else { at.saturating_sub(LONGEST / 2) };
    let mut rest = text.chars().skip(start);
    let kept: String = rest.by_ref().take(LONGEST).collect();
    format!("{}{kept}{}", if start > 0 { "..." } else { "" }, if rest.next().is_some() { "... " } else { "" })
}
