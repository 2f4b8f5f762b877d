//! Output as text, and when two texts count as the same.

use std::sync::LazyLock;

use regex::Regex;

use crate::assignment::{Compare, Ignore};
use crate::number::{self, is_within};
use crate::run::{Conversation, Voice};

/// In characters.
const LONGEST_QUOTE: usize = 100;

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
    let (one, other) = (normalised(one, compare), normalised(other, compare));
    one == other || compare.tolerance.is_some_and(|tolerance| is_close(&one, &other, tolerance))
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

/// In quotes, and short enough for a sentence.
pub fn quoted(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// The last line that a program printed, which for most languages is the error that ended it.
pub fn last_words(run: &Conversation) -> String {
    let said = readable(
        run.said(Voice::Stderr).next_back().or(run.said(Voice::Printed).next_back()).unwrap_or_default(),
    );
    quoted(
        said.lines().rfind(|line| !line.trim().is_empty() && !line.starts_with("note:")).unwrap_or_default(),
    )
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
    NUMBER.split(one).eq(NUMBER.split(other))
        && NUMBER
            .find_iter(one)
            .zip(NUMBER.find_iter(other))
            .all(|(a, b)| is_within(a.as_str(), b.as_str(), tolerance))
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
