//! Compares what a call that is written out gave. Its reports read `CALL gave VALUE` or `CALL left NAME as VALUE`.

use std::sync::LazyLock;

use regex::Regex;

use super::plain::report_fault;
use super::text::is_same;
use super::verdict::Fault;
use crate::assignment::Compare;
use crate::model::mistake::Mistake;

/// Where the reference leaves an argument so, anything will do. What should be freed is a matter of memory.
const OF_NO_INTEREST: [&str; 3] = ["it was", "freed memory", "[freed memory]"];
/// It follows a string that is still the caller's own. To copy one is never wrong.
const NOT_COPIED: &str = " (not copied)";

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
        (Some((_, value)), Some((_, own))) if ZEROS.is_match(value) || ZEROS.is_match(own) => {
            Array::of(value).zip(Array::of(own)).is_some_and(|(wanted, own)| own.does_for(&wanted, &exact))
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

/// How the runtime ends an array from `calloc`, as in `{1, 2, and 8 zeros}`.
static ZEROS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:^\{|, and )(\d+) zeros?\}$").expect("a fixed pattern"));

/// A new array whose length nothing tells.
struct Array<'t> {
    items: Vec<&'t str>,
    /// After the items. They may be meant, or only be room to spare.
    zeros: usize,
}

impl<'t> Array<'t> {
    fn of(value: &'t str) -> Option<Array<'t>> {
        let (start, zeros) = match ZEROS.captures(value) {
            Some(found) => (&value[..found.get(0)?.start().max(1)], found[1].parse().ok()?),
            None => (value.strip_suffix('}')?, 0),
        };
        Some(Array { items: start.strip_prefix('{')?.split_terminator(", ").collect(), zeros })
    }

    /// A caller cannot see spare room, so neither side's counts. But an array of only zeros is not all spare room.
    fn does_for(&self, wanted: &Array, compare: &Compare) -> bool {
        let needed = wanted.items.len().max(wanted.zeros.min(1));
        let is_right = |at| is_same(wanted.item(at), self.item(at), compare);
        self.items.len().saturating_add(self.zeros) >= needed
            && (0..self.items.len().max(wanted.items.len())).all(is_right)
    }

    fn item(&self, at: usize) -> &str {
        self.items.get(at).filter(|item| !["NULL", "false"].contains(item)).unwrap_or(&"0")
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zeros_from_calloc_are_spare_room_or_items_as_the_other_side_needs() {
        let mut compare = Compare::ignoring(&[]);
        compare.tolerance = Some(1e-9);
        for (wanted, said, is_right) in [
            ("{1, 2}", "{1, 2, and 8 zeros}", true),
            ("{1, and 2 zeros}", "{1}", true),
            ("{1, 0, 0}", "{1, and 2 zeros}", true),
            ("{1, 0, 0}", "{1, and 1 zero}", false),
            ("{1, 2}", "{1, and 1 zero}", false),
            ("{1, and 1 zero}", "{1, 2}", false),
            ("{0.1, -2.7e-17}", "{0.1, and 1 zero}", true),
            ("{1.5, -0.0}", "{1.5, and 1 zero}", true),
            (r#"{"a, b", NULL}"#, r#"{"a, b", and 3 zeros}"#, true),
            ("{3 zeros}", "{0, 0, 0}", true),
            ("{3 zeros}", "{}", false),
            ("{3 zeros}", "NULL", false),
        ] {
            let [wanted, said] = [wanted, said].map(|value| format!("f(3) gave {value}"));
            assert_eq!(fault(&[&wanted], &[&said], &compare).is_none(), is_right, "{wanted}; {said}");
        }
    }
}
