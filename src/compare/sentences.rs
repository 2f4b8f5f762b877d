//! Quotes output in sentences, so that the part that differs is always in the quotation.

use super::text::{is_same, readable};
use super::verdict::Trial;
use crate::assignment::{Compare, Ignore, Stderr};
use crate::run::{Conversation, Voice};

/// In characters.
const LONGEST_QUOTE: usize = 100;
/// How much is quoted before the difference in a line that is too long.
const LEAD_IN: usize = 40;

/// In quotes, and short enough for a sentence.
pub fn quoted(text: &str) -> String {
    quoted_from(&with_single_spaces(text), 0)
}

/// Such as `Expected "3" after you typed 1, but got "4".` `when` may be empty.
pub fn expected_but_got(wanted: &str, when: &str, said: &str, compare: &Compare) -> String {
    let [wanted, said] = [wanted, said].map(with_single_spaces);
    let pairs = wanted.split(' ').zip(said.split(' '));
    let alike = pairs.clone().take_while(|(one, other)| is_same(one, other, compare)).count();
    let in_word = pairs
        .clone()
        .nth(alike)
        .map_or(0, |(a, b)| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count());
    let quote = |text: &str| {
        let at = text.split(' ').take(alike).map(|word| word.chars().count() + 1).sum::<usize>() + in_word;
        match text {
            "" => "an empty line".to_owned(),
            _ if at + LEAD_IN < LONGEST_QUOTE || text.chars().count() <= LONGEST_QUOTE => {
                quoted_from(text, 0)
            }
            _ => quoted_from(text, at - LEAD_IN),
        }
    };
    format!("Expected {}{when}, but got {}.", quote(&wanted), quote(&said))
}

/// A sentence, and the line that it is about.
pub fn first_difference(wanted: &str, said: &str, compare: &Compare) -> (String, String) {
    first_difference_shown([wanted, said], [wanted, said], compare)
}

/// Finds the first line that differs in `compared`, and tells of the same line of `shown_as`.
pub fn first_difference_shown<'t>(
    compared: [&'t str; 2],
    shown_as: [&'t str; 2],
    compare: &Compare,
) -> (String, String) {
    let skips_empty = compare.ignores(Ignore::EmptyLines) || compare.ignores(Ignore::LineBreaks);
    let [mut wanted, mut said] = [0, 1].map(|side| {
        let mut shown = shown_as[side].lines();
        let lines = compared[side].lines().map(move |line| (line, shown.next().unwrap_or(line)));
        lines.filter(move |(line, _)| !(skips_empty && line.trim().is_empty()))
    });
    loop {
        let ((one, shown_one), (other, shown_other)) = (wanted.next().unzip(), said.next().unzip());
        if one.zip(other).is_some_and(|(one, other)| is_same(one, other, compare)) {
            continue;
        }
        return match (shown_one, shown_other) {
            (Some(_), Some(shown)) if one.map(with_single_spaces) == other.map(with_single_spaces) => {
                (format!("The spacing of {} differs.", quoted(shown)), shown.into())
            }
            (Some(one), Some(other)) => (expected_but_got(one, "", other, compare), other.into()),
            (Some(one), None) => (format!("Expected {}, but nothing more came.", shown(one)), one.into()),
            (None, Some(other)) => {
                (format!("Expected nothing more, but got {}.", shown(other)), other.into())
            }
            (None, None) => ("The line break at the very end differs.".to_owned(), String::new()),
        };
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

/// For a program that says the right thing where the case does not look.
pub fn hint_on_stderr(trial: &Trial) -> Option<&'static str> {
    let on_stderr = readable(&trial.actual.all(Voice::Stderr));
    if trial.case.stderr() == Stderr::WithOutput || on_stderr.trim().is_empty() {
        return None;
    }
    let expected = trial
        .case
        .stated()
        .map(<[u8]>::to_vec)
        .or_else(|| Some(trial.expected.as_ref()?.all(Voice::Printed)))?;
    let printed = readable(&trial.actual.all(Voice::Printed));
    let is_astray = |line: &str| !line.is_empty() && on_stderr.contains(line) && !printed.contains(line);
    (readable(&expected).lines().map(str::trim).any(is_astray))
        .then_some("What is missing was printed to standard error, and belongs on standard output.")
}

fn with_single_spaces(text: &str) -> String {
    // A non-breaking space is kept, since it may be the very difference.
    text.split(|c: char| c.is_ascii_whitespace())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// `start` counts characters.
fn quoted_from(text: &str, start: usize) -> String {
    let mut rest = text.chars().skip(start);
    let kept: String = rest.by_ref().take(LONGEST_QUOTE).collect();
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    format!("\"{}{kept}{}\"", dots(start > 0), dots(rest.next().is_some()))
}

fn shown(line: &str) -> String {
    if line.trim().is_empty() { "an empty line".to_owned() } else { quoted(line) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn the_difference_is_quoted_wherever_it_is(before in "[a-cé ]{0,400}", after in "[a-c ]{0,400}") {
            let (sentence, _) = first_difference(&format!("{before}Q{after}"), &format!("{before}Z{after}"), &Compare::default());
            prop_assert!(sentence.contains('Q') && sentence.contains('Z') && sentence.len() < 500, "{sentence}");
        }
    }
}
