//! Finds the functions that a file defines, and what their bodies mention.
//!
//! This works on tokens, because a macro that hides syntax can make the syntax tree lose a whole function.

use std::collections::HashSet;

use super::prototype::Prototype;
use crate::lang::c::syntax::preprocess::Macros;
use crate::lang::c::syntax::tokens::{Kind, Token};
use crate::model::note::Place;

pub struct Function<'a> {
    pub name: &'a str,
    pub place: Place,
    /// All that stands before the body. Empty for a function that only the compiler found.
    pub header: Vec<Token<'a>>,
    /// Without its outer braces.
    pub body: Vec<Token<'a>>,
}

/// A call or a `goto`, on the line of the function where it or its macro stands.
pub struct Mention<'a> {
    pub word: &'a str,
    pub line: usize,
}

const STORAGE: [&str; 3] = ["static", "inline", "extern"];

/// How many tokens may stand between an old-style definition's `)` and its body.
const LONGEST_OLD_STYLE: usize = 100;

pub fn functions<'a>(file: &str, code: &[Token<'a>]) -> Vec<Function<'a>> {
    let mut found = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(token) = code.get(at) {
        let mut next = if matches!(token.text, "(" | "{") { closing(code, at) + 1 } else { at + 1 };
        if token.text == ";" {
            start = next;
        } else if token.text == "("
            && let [.., name] = &code[start..at]
            && name.kind == Kind::Word
            && let Some(open) = body_after(code, at, next)
        {
            let close = closing(code, open);
            found.push(Function {
                name: name.text,
                place: Place { file: file.to_owned(), line: name.line },
                header: code[start..open].to_vec(),
                body: code[open + 1..close].to_vec(),
            });
            (start, next) = (close + 1, close + 1);
        }
        at = next;
    }
    found
}

impl<'a> Function<'a> {
    /// The function's name and types, or `None` where macros hide them.
    pub fn prototype(&self, macros: &Macros<'a>) -> Option<Prototype> {
        let mut words = macros.expand(&self.header)?;
        words.retain(|word| !STORAGE.contains(word));
        if self.has_implicit_int() {
            words.insert(0, "int");
        }
        Prototype::of_header(&words.join(" "))
    }

    /// Whether it has no result type, as in `main() { ... }`, which tree-sitter cannot parse.
    pub fn has_implicit_int(&self) -> bool {
        self.header.iter().find(|token| !STORAGE.contains(&token.text)).is_some_and(|t| t.text == self.name)
    }

    /// Whether it is `static` or the like, so that the compiler may leave it out when nothing calls it.
    pub fn may_be_left_out(&self) -> bool {
        self.header.iter().any(|token| STORAGE.contains(&token.text))
    }

    /// Whether the body is as a template leaves it: nothing, or one fixed result whatever the arguments.
    pub fn is_empty(&self, takes_arguments: bool) -> bool {
        let words: Vec<&str> = self.body.iter().map(|token| token.text).collect();
        let is_placeholder = |word: &str| word == "NULL" || word == "false" || word.parse::<f32>().is_ok();
        !self.header.is_empty()
            && words.split(|word| *word == ";").all(|statement| match statement {
                [] | ["return"] | ["(", "void", ")", _] => true,
                ["return", value] | ["return", "-", value] | ["return", "(", value, ")"] => {
                    takes_arguments && is_placeholder(value)
                }
                _ => false,
            })
    }

    /// Its calls and `goto`s, also those inside the macros that it uses.
    pub fn mentions(&self, macros: &Macros<'a>) -> Vec<Mention<'a>> {
        let mut found = Vec::new();
        let mut opened = HashSet::new();
        for (at, outer) in self.body.iter().enumerate().filter(|(_, token)| token.kind == Kind::Word) {
            let mut pending = vec![(self.body.as_slice(), at, false)];
            while let Some((code, at, macro_is_called)) = pending.pop() {
                let word = code[at].text;
                let is_called = code.get(at + 1).map_or(macro_is_called, |next| next.text == "(");
                let is_member = code[..at].last().is_some_and(|before| matches!(before.text, "." | "->"));
                if word == "goto" || (is_called && !is_member) {
                    found.push(Mention { word, line: outer.line });
                }
                if let Some(used) = macros.get(word).filter(|used| is_called || !used.takes_arguments)
                    && opened.insert(word)
                {
                    pending.extend((0..used.body.len()).map(|at| (used.body.as_slice(), at, is_called)));
                }
            }
        }
        found
    }
}

/// The index of the bracket that closes the one at `open`, or the length of `code`.
pub fn closing(code: &[Token], open: usize) -> usize {
    let mut depth = 0_usize;
    let closes = |token: &Token| {
        match token.text {
            "(" | "{" | "[" => depth += 1,
            ")" | "}" | "]" => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    };
    code[open..].iter().position(closes).map_or(code.len(), |length| open + length)
}

/// Where the body opens, if the parentheses from `open` to before `after` are those of a definition.
fn body_after(code: &[Token], open: usize, after: usize) -> Option<usize> {
    if code[..open].last()?.text.starts_with("__attribute") {
        return None;
    }
    let length = code.get(after..)?.iter().take(LONGEST_OLD_STYLE).position(|token| token.text == "{")?;
    let (names, types) = (&code[open + 1..after - 1], &code[after..after + length]);
    let is_old_style = types.first().is_some_and(|token| token.kind == Kind::Word)
        && types.last().is_some_and(|token| token.text == ";")
        && names.iter().all(|token| token.kind == Kind::Word || token.text == ",");
    (length == 0 || is_old_style).then_some(after + length)
}
