//! What a function's own code tells of the arguments that it expects.

use std::collections::{BTreeSet, HashSet};

use crate::lang::c::calls::code::{closing, code_of};
use crate::lang::c::inspect::{Exported, Outline};
use crate::lang::c::syntax::tokens::{Kind, Token};

pub struct Clues<'a> {
    name: String,
    header: String,
    body: Vec<Token<'a>>,
    /// The words of its body, and of every function that it calls.
    reached: HashSet<&'a str>,
    /// The numbers in its body, those behind a name among them.
    pub numbers: Vec<i64>,
    /// Whether it uses a `static` variable of its file.
    pub has_state: bool,
    constants: Vec<(String, i64)>,
}

impl<'a> Clues<'a> {
    pub fn of(function: &Exported<'a>, outline: &Outline<'a>) -> Clues<'a> {
        let (name, constants) = (&function.prototype.name, outline.constants());
        let value = |token: &Token| {
            let named = constants.iter().find(|(name, _)| name == token.text).map(|(_, value)| *value);
            named.or(token
                .text
                .parse::<f64>()
                .ok()
                .filter(|_| token.kind == Kind::Number)
                .map(|it| it as i64))
        };
        let numbers: BTreeSet<i64> =
            function.body.iter().filter_map(value).filter(|it| (3..=10_000).contains(it)).collect();
        let reached = outline.words_reached(name);
        Clues {
            name: name.clone(),
            header: function.prototype.text.clone(),
            body: function.body.clone(),
            has_state: outline.private_variables().iter().any(|it| reached.contains(it)),
            reached,
            numbers: numbers.into_iter().collect(),
            constants,
        }
    }

    pub fn reaches(&self, word: &str) -> bool {
        self.reached.contains(word)
    }

    pub fn is_named(&self, parts: &[&str]) -> bool {
        let name = self.name.to_lowercase();
        parts.iter().any(|part| name.contains(part))
    }

    pub fn has(&self, text: &str) -> bool {
        self.body.iter().any(|token| token.text == text)
    }

    /// Whether the time that it takes may grow with a number.
    pub fn repeats(&self) -> bool {
        ["for", "while", self.name.as_str()].iter().any(|word| self.reaches(word))
    }

    pub fn has_bits(&self) -> bool {
        ["<<", ">>", ">>=", "<<=", "^", "|", "&="].iter().any(|sign| self.has(sign))
    }

    /// Whether it does more with spaces than count them.
    pub fn minds_gaps(&self) -> bool {
        self.is_named(&["word", "trim", "space", "squeeze"])
            && ["&&", "else", "strtok", "while"].iter().any(|it| self.has(it))
    }

    pub fn is_a_test(&self) -> bool {
        let name = self.name.to_lowercase();
        let gives_more =
            self.body.windows(2).any(|it| it[0].text == "return" && matches!(it[1].text, "-" | "2"));
        let starts = ["is_", "has_", "contains", "can_", "are_"]
            .iter()
            .any(|it| name.starts_with(it) || name.contains(&format!("_{it}")));
        let is_of_ctype = name.rsplit('_').next().is_some_and(|it| it.starts_with("is") && it.len() <= 8);
        (starts
            || is_of_ctype
            || self.name.strip_prefix("is").is_some_and(|it| it.starts_with(char::is_uppercase)))
            && !gives_more
    }

    pub fn needs_order(&self) -> bool {
        let is_compared =
            |three: &[Token]| three[0].text == "->" && matches!(three[2].text, "<" | ">" | "<=" | ">=");
        let finds_place = self.is_named(&["insert"])
            && self.has("next")
            && (self.body.windows(3).any(is_compared) || self.has("strcmp"));
        finds_place
            || self.is_named(&["sorted", "binary_s", "binarys", "bsearch", "merge", "ordered"])
                && !self.is_named(&["is_", "issorted", "merge_sort", "mergesort"])
            || self.is_named(&["search", "find"]) && (self.has("mid") || self.has("middle"))
    }

    /// The literals in its body that begin with this quote, without their quotes.
    pub fn literals(&self, quote: char) -> Vec<&'a str> {
        let quoted = self.body.iter().filter_map(|token| token.text.strip_prefix(quote)?.strip_suffix(quote));
        quoted
            .filter(|text| !text.is_empty() && text.is_ascii() && !text.contains(['\\', '%', '"', '\'']))
            .collect()
    }

    pub fn indexes(&self, name: &str) -> bool {
        let steps = |pair: &[Token]| pair[0].text == name && matches!(pair[1].text, "[" | "++" | "+");
        let is_read_through =
            |at: usize| at > 0 && self.body[at - 1].text == "*" && self.body[at + 1].text == "+";
        self.body.windows(2).enumerate().any(|(at, pair)| steps(pair) && !is_read_through(at))
            || !self.sizes(name).is_empty()
    }

    pub fn writes_to(&self, name: &str) -> bool {
        let is_set = |at: usize| {
            let end = closing(&self.body[at + 1..]).map_or(self.body.len(), |end| at + end + 2);
            self.body.get(end).is_some_and(|it| matches!(it.text, "=" | "++" | "+="))
        };
        self.body
            .windows(2)
            .enumerate()
            .any(|(at, pair)| pair[0].text == name && pair[1].text == "[" && is_set(at))
    }

    /// What the prototype has in each pair of brackets after a parameter.
    pub fn sizes(&self, name: &str) -> Vec<String> {
        let code = code_of(&self.header);
        let mut rest =
            code.iter().rposition(|token| token.text == name).map_or(&[][..], |at| &code[at + 1..]);
        let mut sizes = Vec::new();
        while let Some(end) = closing(rest).filter(|_| rest[0].text == "[") {
            sizes.push(rest[1..end].iter().map(|token| token.text).collect());
            rest = &rest[end + 1..];
        }
        sizes
    }

    pub fn value_of(&self, size: &str) -> Option<usize> {
        let named =
            self.constants.iter().find(|(name, _)| name == size).and_then(|(_, it)| (*it).try_into().ok());
        named.or(size.parse().ok())
    }

    /// Whether an `if` or a `?:` sets 0 apart for this parameter, which shows that the handout allows it.
    pub fn expects_zero(&self, name: &str) -> bool {
        let tests = [("==", "0"), ("!=", "0"), ("<=", "0"), (">", "0"), ("<", "1"), ("<=", "1"), ("<", "2")];
        self.tests(name, &tests)
            || self.body.windows(2).any(|pair| pair[0].text == "!" && pair[1].text == name)
    }

    pub fn expects_negative(&self, name: &str) -> bool {
        self.tests(name, &[("<", "0"), (">=", "0")])
    }

    fn tests(&self, name: &str, tests: &[(&str, &str)]) -> bool {
        let is_in_choice = |at: usize| {
            let is_edge = |token: &&Token| matches!(token.text, ";" | "{" | "}" | "if" | "while" | "?");
            self.body[..at].iter().rfind(is_edge).is_some_and(|it| it.text == "if")
                || self.body[at..].iter().find(is_edge).is_some_and(|it| it.text == "?")
        };
        let is_test =
            |three: &[Token]| three[0].text == name && tests.contains(&(three[1].text, three[2].text));
        self.body.windows(3).enumerate().any(|(at, three)| is_test(three) && is_in_choice(at))
    }
}
