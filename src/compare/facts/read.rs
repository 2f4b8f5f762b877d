//! Finds facts in lines of output: in their exact words, and by the patterns for other words.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use crate::assignment::{Fact, Facts};
use crate::compare::text::{Turn, is_number, words_and_numbers};

/// More lines than any turn of a first-year program has. Only a flood is cut.
const MOST_LINES: usize = 2000;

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
    /// Those, and claims in other words, which are only hints until a `Lexicon` accepts them.
    pub loose: Vec<Claim>,
    /// Whether the exact claims leave no word over.
    pub is_known: bool,
}

/// Programs print the same few lines again and again, so each is read once.
pub struct Reader<'a> {
    pub facts: &'a Facts,
    lines: [HashMap<String, Rc<Line>>; 2],
}

impl<'a> Reader<'a> {
    pub fn new(facts: &'a Facts) -> Reader<'a> {
        Reader { facts, lines: Default::default() }
    }

    pub fn lines(&mut self, turn: &Turn) -> Vec<Rc<Line>> {
        let rejoined = self.rejoined(&turn.printed);
        let texts = rejoined.as_ref().unwrap_or(&turn.printed).split('\n').take(MOST_LINES);
        let mut lines: Vec<Rc<Line>> = texts.map(|text| self.line(text, false)).collect();
        lines.extend(turn.reports.iter().map(|(_, text)| self.line(text, true)));
        lines
    }

    /// The text with line breaks inside a fact turned into `\r`, which is spacing but ends no line.
    fn rejoined(&self, text: &str) -> Option<String> {
        let phrases = self.facts.all.iter().flat_map(|fact| &fact.phrases);
        let broken: Vec<_> = phrases
            .flat_map(|phrase| phrase.spans(text))
            .filter(|span| text[span.clone()].contains('\n'))
            .collect();
        let mend = |(at, c): (usize, char)| {
            if c == '\n' && broken.iter().any(|span| span.contains(&at)) { '\r' } else { c }
        };
        (!broken.is_empty()).then(|| text.char_indices().map(mend).collect())
    }

    fn line(&mut self, text: &str, is_report: bool) -> Rc<Line> {
        if let Some(known) = self.lines[usize::from(is_report)].get(text) {
            return known.clone();
        }
        let tokens: Vec<String> =
            words_and_numbers(text).map(|token| token.as_str().to_lowercase()).collect();
        let shape = tokens
            .iter()
            .map(|token| if is_number(token) { "#" } else { token })
            .collect::<Vec<_>>()
            .join(" ");
        let exact = self.claims(text, false);
        let is_known = words_and_numbers(text)
            .all(|token| exact.iter().any(|claim| claim.span.contains(&token.start())));
        let loose = if is_known || is_report { exact.clone() } else { self.claims(text, true) };
        let line = Rc::new(Line { text: text.to_owned(), is_report, tokens, shape, exact, loose, is_known });
        self.lines[usize::from(is_report)].insert(text.to_owned(), line.clone());
        line
    }

    fn claims(&self, text: &str, in_other_words: bool) -> Vec<Claim> {
        let mut claims: Vec<Claim> = Vec::new();
        for (index, fact) in self.facts.all.iter().enumerate() {
            let is_free = |claims: &[Claim], new: &Claim| {
                claims
                    .iter()
                    .all(|claim| claim.span.end <= new.span.start || new.span.end <= claim.span.start)
            };
            for claim in exact_claims(index, fact, text) {
                if is_free(&claims, &claim) {
                    claims.push(claim);
                }
            }
            // "Error: too few" fits the patterns of two errors, but says one.
            if in_other_words
                && !claims
                    .iter()
                    .any(|claim| claim.fact == index || are_rivals(self.facts, claim.fact, index))
            {
                let hint = hints(index, fact, text).find(|hint| is_free(&claims, hint));
                claims.extend(hint);
            }
        }
        claims.sort_by_key(|claim| claim.span.start);
        claims
    }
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
    use crate::assignment::Document;

    const FACTS: &str = r#"format = 1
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
        let document = |text: &str| Document::new(String::new(), text.as_bytes()).unwrap();
        let rubric = document("format = 1\ntitle = ''\npoints = 0").parse().unwrap();
        let facts = Facts::load(&document(FACTS), &rubric).unwrap();
        let lines = Reader::new(&facts).lines(&Turn { printed, ..Turn::default() });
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
