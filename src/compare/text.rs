//! Output as text, and when two texts count as the same.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use crate::assignment::{Compare, Ignore};
use crate::number::{self, is_within};
use crate::run::{Conversation, Voice};
use crate::text::Encoding;

/// What follows one typed line, or comes before the first.
#[derive(Default)]
pub struct Turn {
    pub typed: Option<String>,
    pub printed: String,
    /// A driver's lines, each with how much had been printed before it.
    pub reports: Vec<(usize, String)>,
}

/// Bytes that are not UTF-8 become `\xNN`, and Windows line ends become plain ones.
pub fn readable(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    if text.contains('\r') { text.replace("\r\n", "\n") } else { text }
}

/// There is always a first turn, even if it is empty.
pub fn turns(conversation: &Conversation) -> Vec<Turn> {
    let (mut done, mut turn) = (Vec::new(), Turn::default());
    for (voice, bytes) in &conversation.events {
        match voice {
            Voice::Typed => done
                .push(std::mem::replace(&mut turn, Turn { typed: Some(readable(bytes)), ..Turn::default() })),
            Voice::Printed => turn.printed += &without_colours(readable(bytes)),
            Voice::Reported => turn.reports.push((turn.printed.len(), readable(bytes))),
            Voice::Stderr | Voice::Proposed => {}
        }
    }
    done.push(turn);
    done
}

pub fn is_same(one: &str, other: &str, compare: &Compare) -> bool {
    if one == other {
        return true;
    }
    let [one, other] = [one, other].map(|text| normalised(&in_one_spelling(text), compare));
    one == other || compare.tolerance.is_some_and(|tolerance| is_close(&one, &other, tolerance))
}

/// Takes out the differences that no reader would call one: an accent as a character of its own, a letter in
/// Windows's encoding, and a minus sign on what was rounded to zero or is not a number.
fn in_one_spelling(text: &str) -> Cow<'_, str> {
    static VARIANT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\\x([89A-F][0-9A-F])|(?-u:\B)-(0\.0+|nan)(?-u:\b)").expect("a fixed pattern")
    });
    if text.is_ascii() && !text.contains(['\\', '-']) {
        return text.into();
    }
    let usual = |found: &Captures| match found.get(1).and_then(|it| u8::from_str_radix(it.as_str(), 16).ok())
    {
        Some(byte) => Encoding::Windows1252.decode(&[byte]),
        None => found[0][1..].to_owned(),
    };
    let text = VARIANT.replace_all(text, usual);
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// Drops what `compare` ignores.
pub fn normalised(text: &str, compare: &Compare) -> String {
    let ignores = |what| compare.ignores(what);
    let text = if ignores(Ignore::LetterCase) { text.to_lowercase() } else { text.to_owned() };
    let mut lines: Vec<&str> = text.split('\n').collect();
    if ignores(Ignore::TrailingSpaces) || ignores(Ignore::Spacing) {
        lines.iter_mut().for_each(|line| *line = line.trim_end());
        lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
    }
    if ignores(Ignore::EmptyLines) || ignores(Ignore::LineBreaks) {
        lines.retain(|line| !line.trim().is_empty());
    }
    let text = if ignores(Ignore::LineBreaks) {
        lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ")
    } else {
        lines.join("\n")
    };
    if ignores(Ignore::Spacing) { without_spaces(&text) } else { text }
}

/// Whole numbers and decimals, and words of letters. All else is left out.
pub fn words_and_numbers(text: &str) -> impl Iterator<Item = regex::Match<'_>> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&[number::IN_TEXT, r"[A-Za-z\x80-\x{10FFFF}]+"].join("|")).expect("a fixed pattern")
    });
    TOKEN.find_iter(text)
}

/// Keeps one space between digits, since `1 2` is not `12`.
fn without_spaces(text: &str) -> String {
    let (mut kept, mut follows_space) = (String::with_capacity(text.len()), false);
    for c in text.chars() {
        let is_space = c != '\n' && c.is_whitespace();
        if follows_space && c.is_ascii_digit() && kept.ends_with(|last: char| last.is_ascii_digit()) {
            kept.push(' ');
        }
        kept.extend((!is_space).then_some(c));
        follows_space = is_space;
    }
    kept
}

/// Colours and clearing the screen are not text.
pub fn without_colours(text: String) -> String {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b\[[0-9;?]*[A-Za-z]").expect("a fixed pattern"));
    if text.contains('\x1b') { ESCAPE.replace_all(&text, "").into_owned() } else { text }
}

fn is_close(one: &str, other: &str, tolerance: f64) -> bool {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(number::WITH_EXPONENT).expect("a fixed pattern"));
    let [ones, others] =
        [one, other].map(|text| NUMBER.find_iter(text).map(|it| it.as_str()).collect::<Vec<_>>());
    let growth = |at: Option<usize>| {
        at.and_then(|at| Some(others.get(at)?.len().cast_signed() - ones.get(at)?.len().cast_signed()))
            .unwrap_or(0)
    };
    // In a column of fixed width, a number that is one digit longer has one space less beside it.
    let is_same_between = |(at, (a, b)): (usize, (&str, &str))| {
        let (before, after) = (growth(at.checked_sub(1)), growth(Some(at)));
        let shrinking = a.len().cast_signed() - b.len().cast_signed();
        a == b
            || a.trim_matches(' ') == b.trim_matches(' ')
                && shrinking != 0
                && [before, after, before + after].contains(&shrinking)
    };
    ones.len() == others.len()
        && NUMBER.split(one).zip(NUMBER.split(other)).enumerate().all(is_same_between)
        && ones.iter().zip(&others).all(|(a, b)| is_within(a, b, tolerance))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use Ignore::*;

    fn same(one: &str, other: &str, ignore: &[Ignore]) -> bool {
        is_same(one, other, &Compare::ignoring(ignore))
    }

    #[test]
    fn each_setting_ignores_only_what_it_names() {
        let pairs = [
            (TrailingSpaces, "a b \nc\n\n"),
            (Spacing, " ab\n\tc"),
            (EmptyLines, "a b\n\nc"),
            (LineBreaks, "a\nb c"),
            (LetterCase, "A b\nC"),
        ];
        for (setting, text) in pairs {
            assert!(same("a b\nc", text, &[setting]), "{setting:?}");
            assert!(!same("a b\nc", text, &[]), "{setting:?}");
        }
        assert!(!same("a b\nc", "A b\nC", &[Spacing, LineBreaks, EmptyLines]));
    }

    #[test]
    fn spacing_never_joins_two_numbers() {
        assert!(!same("1 2", "12", &[Spacing, LineBreaks]));
        assert!(same("1 2", "1\n\t2", &[Spacing, LineBreaks]));
    }

    #[test]
    fn numbers_may_differ_by_the_tolerance_and_no_more() {
        assert!(is_close("mean 0.3 of 2", "mean 0.31 of 2.00", 0.01));
        assert!(!is_close("mean 0.3", "mean 0.32", 0.01));
        assert!(!is_close("mean 0.3", "mean 0.3 1", 0.01));
    }

    #[test]
    fn a_column_may_move_only_by_the_length_of_its_number() {
        assert!(is_close("a   10.000 |9.999  |", "a    9.999 |10.000 |", 0.01));
        assert!(is_close("is 0.10, up 2", "is .10, up +2", 0.01));
        assert!(!is_close("a   10.000", "a     9.999", 0.01) && !is_close("a 10.000", "a  10.000", 0.01));
    }

    #[test]
    fn text_is_the_same_however_it_is_spelt() {
        assert!(
            same("caf\u{e9} 0.00 nan", "cafe\u{301} -0.00 -nan", &[])
                && same("caf\u{e9}", &readable(b"caf\xe9"), &[])
        );
        assert!(
            !same("0.001", "-0.001", &[]) && !same("1-0.0", "10.0", &[]) && !same("caf\u{e9}", "cafe", &[])
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn normalising_twice_changes_nothing_more(text in "[aB1 \t\n.é]{0,30}", ignore in prop::sample::subsequence(vec![TrailingSpaces, Spacing, EmptyLines, LineBreaks, LetterCase], 0..=5)) {
            let compare = Compare::ignoring(&ignore);
            let once = normalised(&text, &compare);
            prop_assert_eq!(normalised(&once, &compare), once);
        }

        #[test]
        fn normalising_keeps_every_visible_character(text in "[ab1 \t\n.é]{0,30}") {
            let visible = |text: &str| text.replace([' ', '\t', '\n'], "");
            prop_assert_eq!(visible(&normalised(&text, &Compare::ignoring(&[Spacing, LineBreaks]))), visible(&text));
        }
    }
}
