//! Tells which part of a sheet a file's or a folder's name stands for, forgiving small differences.

use crate::text::base_name;

/// In a shorter name, one other letter makes another word.
const SHORTEST_WITH_TYPO: usize = 5;
/// More words than this make no name, and trying every run of them would take long.
const MOST_WORDS: usize = 24;

/// How near a name is to a part's, the nearest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    /// `cirlce`, `exercise1` or `1`, for `circle` or `ex1`.
    Similar,
    /// `ada_ex1` or `ex1 (2)`. It holds the length of the part's name, so that `ex1b` is nearer than `ex1`.
    Contains(usize),
    /// `Ex_1` or `ex01`.
    Same,
}

/// A file's name with no folders and no extension.
pub fn stem(path: &str) -> &str {
    let name = base_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    joined(&words(one)) == joined(&words(other))
}

/// The place among `known` of the one that `name` is closest to. A tie gives none.
pub fn closest<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> Option<(usize, Closeness)> {
    let name = words(name);
    let all: Vec<_> =
        known.enumerate().filter_map(|(at, it)| Some((at, closeness(&name, &words(it))?))).collect();
    let best = all.iter().copied().max_by_key(|(_, closeness)| *closeness)?;
    (all.iter().filter(|(_, closeness)| *closeness == best.1).count() == 1).then_some(best)
}

pub fn last_number(name: &str) -> Option<String> {
    words(name).into_iter().rfind(|word| is_number(word))
}

/// Puts `ex2` before `ex10`.
pub fn natural_order(name: &str) -> Vec<String> {
    words(name).into_iter().map(|word| if is_number(&word) { format!("{word:0>20}") } else { word }).collect()
}

fn closeness(name: &[String], part: &[String]) -> Option<Closeness> {
    let (own, wanted) = (joined(name), joined(part));
    if own.is_empty() || wanted.is_empty() {
        return None;
    }
    if own == wanted {
        return Some(Closeness::Same);
    }
    if runs(name).any(|run| joined(run) == wanted) {
        return Some(Closeness::Contains(wanted.len()));
    }
    let numbers = |words: &[String]| words.iter().filter(|it| is_number(it)).cloned().collect::<Vec<_>>();
    let letters = |words: &[String]| words.iter().filter(|it| !is_number(it)).cloned().collect::<String>();
    let (has_same_numbers, ours, theirs) = (numbers(name) == numbers(part), letters(name), letters(part));
    let is_abbreviated =
        !numbers(part).is_empty() && (ours.starts_with(&theirs) || theirs.starts_with(&ours));
    let has_typo = theirs.len() >= SHORTEST_WITH_TYPO && strsim::damerau_levenshtein(&ours, &theirs) <= 1;
    let is_its_end = (1..part.len()).any(|from| joined(&part[from..]) == own);
    (has_same_numbers && (is_abbreviated || has_typo) || is_its_end).then_some(Closeness::Similar)
}

/// In lower case, with each number a word of its own that has no zeros in front.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let go_together = |a: &char, b: &char| {
        a.is_ascii_digit() && b.is_ascii_digit()
            || a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let word = |letters: &[char]| {
        let word = String::from_iter(letters).to_lowercase();
        word.parse::<u64>().map_or(word, |number| number.to_string())
    };
    letters.chunk_by(go_together).filter(|it| it[0].is_alphanumeric()).map(word).take(MOST_WORDS).collect()
}

/// So that `sum_digits` is `sumdigits`, but `ex1_2` is not `ex12`.
fn joined(words: &[String]) -> String {
    words.iter().map(|word| if is_number(word) { format!("#{word}") } else { word.clone() }).collect()
}

fn runs(words: &[String]) -> impl Iterator<Item = &[String]> {
    (1..=words.len()).flat_map(|length| words.windows(length))
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    const PARTS: [&str; 8] = ["ex01", "ex1b", "ex02", "ex10", "circle", "sum_digits", "lab3_q7", "max"];

    fn part(name: &str) -> Option<&'static str> {
        closest(name, PARTS.into_iter()).map(|(at, _)| PARTS[at])
    }

    #[test]
    fn small_differences_are_forgiven() {
        let names = [
            ("ex01", &["ex1", "Ex_1", "EX 001", "ex1 (2)", "lab2-ex1", "ex01-ada-10", "exercise1"][..]),
            ("ex1b", &["ex1_b", "ada_ex01b"]),
            ("ex10", &["ex10", "Exercise_10", "10"]),
            ("circle", &["Circle", "cirlce", "circles", "myCircle", "circle-1"]),
            ("sum_digits", &["sumdigits", "SumDigits", "sum-digit"]),
            ("lab3_q7", &["q7", "Q_07"]),
        ];
        for (wanted, names) in names {
            names.iter().for_each(|name| assert_eq!(part(name), Some(wanted), "{name}"));
        }
    }

    #[test]
    fn another_number_another_word_or_two_parts_at_once_name_no_part() {
        for name in ["ex3", "ex12", "ex100", "task2", "main", "mix", "maximum", "ex1_ex2", "", "_"] {
            assert_eq!(part(name), None, "{name}");
        }
    }
}
