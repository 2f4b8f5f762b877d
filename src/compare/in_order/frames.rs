//! Finds the student's own words around a value that is text, as in "Backwards that is olleh!".
//!
//! A number is known by its digits, but a text is known only by being the one that is due. Words that stand around
//! different right values are a frame, and then show where the wrong values are too.

use std::collections::{BTreeMap, BTreeSet};

use super::script::{Line, Script};
use crate::assignment::{Facts, Phrase, ValueKind};

/// These bound the work on a program that prints a great deal.
const MOST_FRAMES: usize = 12;
const LINES_SEARCHED: usize = 60;
const LONGEST_LINE: usize = 400;

/// Those that hold the most different right values come first.
pub fn learn(facts: &Facts, scripts: &[Script]) -> Vec<Phrase> {
    let with_texts = |script| lines_with_texts(facts, script).map(move |(line, texts)| (script, line, texts));
    let all: Vec<_> = scripts.iter().flat_map(with_texts).collect();
    let is_said = |script: &Script, due: &Line| {
        script
            .said
            .iter()
            .any(|it| it.parsed.fact == due.parsed.fact && it.parsed.values == due.parsed.values)
    };
    let in_exact_words: BTreeSet<_> = all
        .iter()
        .filter(|(script, due, _)| is_said(script, due))
        .map(|(_, due, _)| due.parsed.fact)
        .collect();

    let mut held: BTreeMap<(String, Option<usize>), BTreeSet<&[&str]>> = BTreeMap::new();
    let mut variety: BTreeMap<Option<usize>, BTreeSet<&[&str]>> = BTreeMap::new();
    for (script, due, texts) in all.iter().filter(|(_, due, _)| !in_exact_words.contains(&due.parsed.fact)) {
        variety.entry(due.parsed.fact).or_default().insert(texts);
        let is_open = |line: &&Line| line.parsed.fact.is_none_or(|fact| Some(fact) == due.parsed.fact);
        let lines = script.said.iter().filter(is_open).filter(|line| line.text.len() <= LONGEST_LINE);
        for line in lines.take(LINES_SEARCHED) {
            for frame in [false, true].into_iter().filter_map(|is_last| frame(&line.text, texts, is_last)) {
                held.entry((frame, due.parsed.fact)).or_default().insert(texts);
            }
        }
    }
    let mut frames: Vec<_> = held.into_iter().collect();
    frames.retain(|((_, fact), texts)| texts.len() >= variety[fact].len().min(2));
    frames.sort_by_key(|(_, texts)| std::cmp::Reverse(texts.len()));
    frames.iter().take(MOST_FRAMES).filter_map(|((frame, _), _)| Phrase::new(frame).ok()).collect()
}

fn lines_with_texts<'s>(facts: &Facts, script: &'s Script) -> impl Iterator<Item = (&'s Line, Vec<&'s str>)> {
    let with_texts = |line: &'s Line| {
        let slots = facts.all[line.parsed.fact?].slots();
        let is_text = |at: usize| {
            slots
                .get(at)
                .is_some_and(|it| matches!(it.kind, ValueKind::Word | ValueKind::Char | ValueKind::Line))
        };
        let texts = line.parsed.values.iter().filter(|(at, text)| is_text(*at) && !text.is_empty());
        Some((line, texts.map(|(_, text)| text.as_str()).collect::<Vec<_>>())).filter(|it| !it.1.is_empty())
    };
    script.wanted.iter().filter_map(with_texts).take(LINES_SEARCHED)
}

/// The line as a phrase, with a slot where each of these texts first stands, or last stands.
fn frame(line: &str, texts: &[&str], is_last: bool) -> Option<String> {
    let mut spans: Vec<std::ops::Range<usize>> = Vec::new();
    for text in texts {
        let mut places = line.match_indices(text).map(|(at, _)| at..at + text.len()).filter(|span| {
            !line[..span.start].ends_with(char::is_alphanumeric)
                && !line[span.end..].starts_with(char::is_alphanumeric)
                && spans.iter().all(|taken| taken.end <= span.start || span.end <= taken.start)
        });
        let place = if is_last { places.last() } else { places.next() };
        spans.extend(place);
    }
    spans.sort_by_key(|span| span.start);
    let (mut frame, mut end) = (String::new(), 0);
    for span in &spans {
        frame += &(Phrase::around_numbers(&line[end..span.start]) + "{text:line}");
        end = span.end;
    }
    (!spans.is_empty()).then(|| frame + &Phrase::around_numbers(&line[end..]))
}
