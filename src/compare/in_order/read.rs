//! Reads one line: as a fact in its exact words, or else as the student's own words around some values.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::words::{squeezed, words};
use crate::assignment::{Facts, Phrase, ValueKind};
use crate::number::numbers_in;

/// Numbers with only one of these between them are a list, whose length is no part of the wording.
const LIST_SEPARATORS: [&str; 11] = ["", ",", ";", "x", "*", "+", "-", "->", "|", "/", ":"];

/// A way to say something: one fact's wording, or the student's own words with the values masked.
pub type Form = usize;

#[derive(Default)]
pub struct Parsed {
    /// The fact that it says in the exact words.
    pub fact: Option<usize>,
    pub form: Form,
    /// The form in which the numbers count as words, as they do in "Player 1 wins".
    pub verbatim: Form,
    /// Each with its place in the form. The numbers of a list share one.
    pub values: Vec<(usize, String)>,
}

/// Programs print the same few lines again and again, so this reads each of them only once.
pub struct Reader<'a> {
    pub facts: &'a Facts,
    /// The words of each form. The first forms are the facts, by their index.
    pub words: Vec<Vec<String>>,
    /// Every wording with its fact, the most definite first.
    phrases: Vec<(usize, &'a Phrase)>,
    forms: HashMap<String, Form>,
    only_signs: HashSet<Form>,
    exact: HashMap<String, Option<Rc<Parsed>>>,
    own: HashMap<String, Rc<Parsed>>,
}

impl<'a> Reader<'a> {
    pub fn new(facts: &'a Facts) -> Reader<'a> {
        let all = facts.all.iter().enumerate().filter(|(at, _)| Some(*at) != facts.block());
        let mut phrases: Vec<_> =
            all.flat_map(|(at, fact)| fact.phrases.iter().map(move |it| (at, it))).collect();
        phrases.sort_by_key(|(_, phrase)| std::cmp::Reverse(phrase.definiteness()));
        let words_of =
            |phrases: &[Phrase]| phrases.first().map(|it| words(&it.literal())).unwrap_or_default();
        let (forms, only_signs, exact, own) = Default::default();
        let words = facts.all.iter().map(|fact| words_of(&fact.phrases)).collect();
        Reader { facts, words, phrases, forms, only_signs, exact, own }
    }

    /// The line as a fact in its exact words, though in any spacing and letter case.
    pub fn exact(&mut self, text: &str) -> Option<Rc<Parsed>> {
        if let Some(known) = self.exact.get(text) {
            return known.clone();
        }
        let parsed = self.phrases.iter().find_map(|&(fact, phrase)| {
            let names = &self.facts.all[fact].values;
            let place = |at: usize| names.iter().position(|name| phrase.slots[at].names.contains(name));
            let values =
                values(phrase, text)?.into_iter().filter_map(|(at, value)| Some((place(at)?, value)));
            Some(Rc::new(Parsed { fact: Some(fact), form: fact, verbatim: fact, values: values.collect() }))
        });
        self.exact.insert(text.to_owned(), parsed.clone());
        parsed
    }

    /// The line as the student's own words around its numbers.
    pub fn own(&mut self, text: &str) -> Rc<Parsed> {
        if let Some(known) = self.own.get(text) {
            return known.clone();
        }
        let (mut masked, mut values, mut end) = (String::new(), Vec::<(usize, String)>::new(), 0);
        for number in numbers_in(text) {
            let between = &text[end..number.start()];
            let place = match values.last() {
                Some((place, _)) if LIST_SEPARATORS.contains(&between.trim()) => *place,
                last => {
                    masked.extend([between, "\0"]);
                    last.map_or(0, |(place, _)| place + 1)
                }
            };
            values.push((place, number.as_str().to_owned()));
            end = number.end();
        }
        masked += &text[end..];
        let parsed =
            Rc::new(Parsed { fact: None, form: self.form(&masked), verbatim: self.form(text), values });
        self.only_signs.extend((!text.contains(char::is_alphanumeric)).then_some(parsed.form));
        self.own.insert(text.to_owned(), parsed.clone());
        parsed
    }

    /// The line as the student's own words around values that are not all numbers.
    pub fn framed(&mut self, frame: &Phrase, text: &str) -> Option<Rc<Parsed>> {
        let values = values(frame, text)?;
        let form = self.form(&format!("\u{1}{}", frame.literal()));
        Some(Rc::new(Parsed { fact: None, form, verbatim: form, values }))
    }

    /// Whether this fact's wording has no word by which to know it, as with a bare number.
    pub fn is_bare(&self, fact: usize) -> bool {
        self.words[fact].is_empty() && !self.facts.all[fact].values.is_empty()
    }

    /// Whether it has no letter and no number, as a row of stars.
    pub fn is_only_signs(&self, form: Form) -> bool {
        self.only_signs.contains(&form)
    }

    /// The known prompts, with which a line can begin where the input was there already.
    pub fn prompts(&self) -> Vec<&'a Phrase> {
        let asks = |&&(fact, phrase): &&(usize, &Phrase)| {
            phrase.is_prompt() && !self.words[fact].is_empty() && self.facts.all[fact].is_message()
        };
        self.phrases.iter().filter(asks).map(|(_, phrase)| *phrase).collect()
    }

    fn form(&mut self, masked: &str) -> Form {
        *self.forms.entry(squeezed(masked).to_lowercase()).or_insert_with(|| {
            self.words.push(words(masked));
            self.words.len() - 1
        })
    }
}

/// Each value with the index of its slot, if the line is this phrase.
fn values(phrase: &Phrase, text: &str) -> Option<Vec<(usize, String)>> {
    let mut values = Vec::new();
    for (at, value) in phrase.whole(text)?.into_iter().enumerate() {
        match phrase.slots[at].kind {
            ValueKind::Numbers => values.extend(numbers_in(value).map(|it| (at, it.as_str().to_owned()))),
            _ => values.push((at, value.to_owned())),
        }
    }
    (!values.is_empty() || !phrase.literal().trim().is_empty()).then_some(values)
}
