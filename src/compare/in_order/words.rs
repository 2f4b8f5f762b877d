//! What the words of a line tell about which fact it is.

use crate::compare::text::words_and_numbers;
use crate::number::is_number;

/// A shorter word is too easily turned into another one by a single letter.
const SHORTEST_MISSPELT: usize = 4;

/// In lower case, without the numbers.
pub fn words(text: &str) -> Vec<String> {
    words_as_written(text).map(str::to_lowercase).collect()
}

pub fn words_as_written(text: &str) -> impl Iterator<Item = &str> {
    words_and_numbers(text).map(|it| it.as_str()).filter(|it| !is_number(it))
}

/// The text with no spacing at all.
pub fn squeezed(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace()).collect()
}

/// How many letters are wrong, if these are the same words but for at most one letter in each.
pub fn typos(one: &[String], other: &[String]) -> Option<usize> {
    if one.len() != other.len() || one.is_empty() {
        return None;
    }
    let distances: Vec<usize> = one.iter().zip(other).map(|(a, b)| strsim::osa_distance(a, b)).collect();
    let letters: usize = one.iter().map(String::len).sum();
    let wrong: usize = distances.iter().sum();
    (distances.iter().all(|it| *it <= 1) && wrong * SHORTEST_MISSPELT <= letters).then_some(wrong)
}

pub fn has_word(words: &[String], word: &str) -> bool {
    words
        .iter()
        .any(|it| it == word || word.len() >= SHORTEST_MISSPELT && strsim::osa_distance(it, word) <= 1)
}

/// The words of `one` that `other` lacks, which are those that tell the two apart.
pub fn telling<'w>(one: &'w [String], other: &'w [String]) -> impl Iterator<Item = &'w String> {
    one.iter().filter(|word| !other.contains(word))
}

/// Whether each of two lines has all the words that tell the other's fact from its own, and not the reverse.
pub fn are_swapped(lines: [&[String]; 2], facts: [&[String]; 2]) -> bool {
    let names = |line: usize, fact: usize| {
        let mut telling = telling(facts[fact], facts[1 - fact]).peekable();
        telling.peek().is_some().then(|| telling.all(|word| has_word(lines[line], word)))
    };
    let crossed = [names(0, 1), names(1, 0)];
    crossed.contains(&Some(true))
        && !crossed.contains(&Some(false))
        && ![names(0, 0), names(1, 1)].contains(&Some(true))
}

/// The share of their words that two lines have in common.
pub fn overlap(one: &[String], other: &[String]) -> f64 {
    let shared = one.iter().filter(|word| has_word(other, word)).count();
    shared as f64 / one.len().max(other.len()).max(1) as f64
}
