//! Finds facts in lines of output: in their exact words, and by the patterns for other words.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use crate::assignment::{Fact, Facts};
use crate::compare::text::{Turn, words_and_numbers};
use crate::number::is_number;

/// In bytes. A longer line is no sentence, so it is searched only for facts in their exact words.
const LONGEST_SENTENCE: usize = 2000;

/// Part of a line that may state a fact.
#[derive(Clone)]
pub struct Claim {
    pub fact: usize,
    pub span: Range<usize>,
    /// In the fact's order. `None` where this wording leaves one out.
    pub values: Vec<Option<String>>,
    /// The exact wording with these values, if the line has its words.
    pub ideal: Option<String>,
}

pub struct Line {
    pub text: String,
    pub is_report: bool,
    /// Its words and numbers, in lower case.
    pub tokens: Vec<String>,
    /// The same for lines that differ only in their numbers.
    pub shape: String,
    /// Claims in the exact words.
    pub exact: Vec<Claim>,
    /// Those, and the hints: claims in other words, which count only once they are learnt as a rewording.
    pub loose: Vec<Claim>,
    /// Whether the exact claims leave no word over.
    pub is_known: bool,
}

/// The lines of each turn of one conversation.
pub type Lines = Vec<Vec<Rc<Line>>>;

/// Programs print the same few lines again and again, so this reads each of them only once.
pub struct LineReader<'a> {
    pub facts: &'a Facts,
    /// Printed lines, and a driver's reports.
    known: [HashMap<String, Rc<Line>>; 2],
}

impl<'a> LineReader<'a> {
    pub fn new(facts: &'a Facts) -> LineReader<'a> {
        LineReader { facts, known: Default::default() }
    }

    pub fn read(&mut self, turns: &[Turn]) -> Lines {
        turns.iter().map(|turn| self.lines(turn)).collect()
    }

    fn lines(&mut self, turn: &Turn) -> Vec<Rc<Line>> {
        let rejoined = self.rejoined(&turn.printed);
        let texts = rejoined.as_ref().unwrap_or(&turn.printed).split('\n');
        let mut lines: Vec<Rc<Line>> = texts.map(|text| self.line(text, false)).collect();
        lines.extend(turn.reports.iter().map(|(_, text)| self.line(text, true)));
        lines
    }

    /// The text with each line break inside a fact turned into `\r`, which is spacing but ends no line.
    fn rejoined(&self, text: &str) -> Option<String> {
        let mut rejoined: Option<String> = None;
        for span in self.facts.spans(text).filter(|span| text[span.clone()].contains('\n')) {
            let joined = text[span.clone()].replace('\n', "\r");
            rejoined.get_or_insert_with(|| text.to_owned()).replace_range(span, &joined);
        }
        rejoined
    }

    fn line(&mut self, text: &str, is_report: bool) -> Rc<Line> {
        if let Some(known) = self.known[usize::from(is_report)].get(text) {
            return known.clone();
        }
        let is_sentence = text.len() <= LONGEST_SENTENCE;
        let tokens: Vec<String> = match is_sentence {
            true => words_and_numbers(text).map(|token| token.as_str().to_lowercase()).collect(),
            false => vec![text.to_lowercase()],
        };
        let shape = tokens
            .iter()
            .map(|token| if is_number(token) { "#" } else { token })
            .collect::<Vec<_>>()
            .join(" ");
        let exact = self.claims(text, false);
        let is_claimed = |at: usize| {
            exact
                .get(exact.partition_point(|claim| claim.span.end <= at))
                .is_some_and(|it| it.span.contains(&at))
        };
        let is_known = words_and_numbers(text).all(|token| is_claimed(token.start()));
        let loose =
            if is_known || is_report || !is_sentence { exact.clone() } else { self.claims(text, true) };
        let line = Rc::new(Line { text: text.to_owned(), is_report, tokens, shape, exact, loose, is_known });
        self.known[usize::from(is_report)].insert(text.to_owned(), line.clone());
        line
    }

    /// In the order of the line. Where two overlap, the fact that comes first in the file has it.
    fn claims(&self, text: &str, with_hints: bool) -> Vec<Claim> {
        let mut by_start: BTreeMap<(usize, usize), Claim> = BTreeMap::new();
        let is_free = |claims: &BTreeMap<(usize, usize), Claim>, new: &Claim| {
            let before_its_end = claims.range(..(new.span.end, 0)).next_back();
            before_its_end.is_none_or(|(_, claim)| claim.span.end <= new.span.start)
        };
        let key = |claim: &Claim| (claim.span.start, claim.span.end);
        for (index, fact) in self.facts.all.iter().enumerate() {
            for claim in exact_claims(index, fact, text) {
                if is_free(&by_start, &claim) {
                    by_start.insert(key(&claim), claim);
                }
            }
            // "Error: too few" fits the patterns of two errors, but it says only one of them.
            let is_said = |claim: &Claim| claim.fact == index || are_rivals(self.facts, claim.fact, index);
            if with_hints && !by_start.values().any(is_said) {
                let hint = hints(index, fact, text).find(|hint| is_free(&by_start, hint));
                by_start.extend(hint.map(|hint| (key(&hint), hint)));
            }
        }
        by_start.into_values().collect()
    }
}

/// The lines of a turn that are in the student's own words, each with its index.
pub fn own_words<'l>(said: &'l [Rc<Line>], wanted: &[Rc<Line>]) -> Vec<(usize, &'l Rc<Line>)> {
    let plain: HashSet<&[String]> =
        wanted.iter().filter(|line| line.exact.is_empty()).map(|line| line.tokens.as_slice()).collect();
    let is_own = |line: &Line| !line.is_known && !line.is_report && !plain.contains(line.tokens.as_slice());
    said.iter().enumerate().filter(|(_, line)| is_own(line)).collect()
}

/// Whether a program that says one of these facts says it in place of the other.
pub fn are_rivals(facts: &Facts, one: usize, other: usize) -> bool {
    let (one, other) = (&facts.all[one], &facts.all[other]);
    one.values.is_empty() && other.values.is_empty() && one.criterion == other.criterion
}

fn exact_claims(index: usize, fact: &Fact, text: &str) -> Vec<Claim> {
    let claim = |found: crate::assignment::Found| {
        let value = |name: &String| {
            found.values.iter().find(|(known, _)| known == name).map(|(_, value)| value.clone())
        };
        Claim {
            fact: index,
            values: fact.values.iter().map(value).collect(),
            span: found.span,
            ideal: Some(found.ideal),
        }
    };
    fact.phrases.iter().flat_map(|phrase| phrase.find(text)).map(claim).collect()
}

fn hints(index: usize, fact: &Fact, text: &str) -> impl Iterator<Item = Claim> {
    fact.patterns.iter().filter_map(move |pattern| pattern.captures(text)).map(move |parts| {
        let values =
            fact.values.iter().map(|name| parts.name(name).map(|value| value.as_str().to_owned())).collect();
        Claim { fact: index, span: parts.get_match().range(), values, ideal: None }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::compare::facts::tests::facts;

    const FACTS: &str = r#"
        [[fact]]
        name = "the grand total"
        says = "Grand total is {sum} of {most}"
        [[fact]]
        name = "the total"
        says = "Total is {sum}"
        like = ['sum\D*{sum}']
        [[fact]]
        name = "the end"
        says = "All done!"
    "#;

    fn read(printed: String) -> Vec<(usize, String)> {
        let facts = facts(FACTS);
        let lines = LineReader::new(&facts).lines(&Turn { printed, ..Turn::default() });
        for line in &lines {
            assert!(line.loose.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
            assert!(line.loose.iter().all(|claim| line.text.get(claim.span.clone()).is_some()));
        }
        let values = |claim: &Claim| claim.values.iter().flatten().cloned().collect::<Vec<_>>().join(" ");
        lines.iter().flat_map(|line| &line.loose).map(|claim| (claim.fact, values(claim))).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded(48))]

        #[test]
        fn facts_are_read_with_their_whole_values_in_any_spacing(
            numbers: [i32; 3],
            gaps in prop::collection::vec("[ \t]{1,3}|\n|\n\n", 11),
        ) {
            let [one, sum, most] = numbers;
            let text = format!("Total is {one} Grand total is {sum} of {most} All done!");
            let spaced = text.split(' ').zip(&gaps).flat_map(|(word, gap)| [word, gap]).collect();
            let expected = [(1, one.to_string()), (0, format!("{sum} {most}")), (2, String::new())];
            prop_assert_eq!(read(spaced), expected);
        }

        #[test]
        fn claims_never_overlap_whatever_is_printed(noise in "(Total is |Grand |sum|-|7|of|é|İ|\n|\r| ){0,40}") {
            let claims = read(noise + "\nAll done!");
            prop_assert_eq!(claims.last(), Some(&(2, String::new())));
        }
    }
}
