//! Does as much of the preprocessor's work as the grader needs: which lines are live, and what the macros are.
//!
//! System headers are not read, so a name that only they define counts as undefined.

use std::collections::HashMap;
use std::ops::Range;

use super::arithmetic;
use super::directives::{Macro, Part, parts};
use super::tokens::Token;

/// Steps through one file, so that the caller can read an included file at the place of its `#include`.
pub struct Preprocessor<'a> {
    parts: std::vec::IntoIter<Part<'a>>,
    open: Vec<Conditional>,
    branches: Vec<Range<usize>>,
}

/// A file without its comments, its directives and the branches that `#if` leaves out.
#[derive(Default)]
pub struct Preprocessed<'a> {
    pub code: Vec<Token<'a>>,
    /// `code` with spaces for all else, so that offsets and lines are those of the source.
    pub text: String,
    pub defines: Vec<Macro<'a>>,
    /// The names of the included files, without their `<>` or quotes.
    pub includes: Vec<&'a str>,
    /// The bytes of each branch of an `#if` that was taken.
    pub branches: Vec<Range<usize>>,
}

#[derive(Clone, Default)]
pub struct Macros<'a>(HashMap<&'a str, Macro<'a>>);

/// The macros that gcc and clang predefine, as far as students test for them.
const PREDEFINED: [(&str, i64); 7] = [
    ("__STDC__", 1),
    ("__STDC_VERSION__", 201_710),
    ("__GNUC__", 12),
    ("__unix__", !cfg!(target_os = "macos") as i64),
    ("__linux__", cfg!(target_os = "linux") as i64),
    ("__linux", cfg!(target_os = "linux") as i64),
    ("__APPLE__", cfg!(target_os = "macos") as i64),
];

/// Macros that double at each level would otherwise fill the memory.
const MOST_EXPANSION_STEPS: usize = 2000;

/// Reads `source`, starting from `macros` and leaving there those that it defines.
pub fn preprocess<'a>(source: &'a str, macros: &mut Macros<'a>) -> Preprocessed<'a> {
    let mut file = Preprocessed::default();
    let mut preprocessor = Preprocessor::new(source);
    while let Some(part) = preprocessor.next_live(macros) {
        match part {
            Part::Code(code) => file.code.extend(code),
            Part::Define(defined) => file.defines.push(defined),
            Part::Include(include) => file.includes.push(include.name),
            Part::Conditional { .. } | Part::Undefine(_) => {}
        }
    }
    file.branches = preprocessor.branches;
    let mut text: Vec<u8> = source.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect();
    for token in &file.code {
        text[token.range()].copy_from_slice(token.text.as_bytes());
    }
    file.text = String::from_utf8(text).unwrap_or_default();
    file
}

/// The name of a header without the `<>` or quotes that a rubric may put around it.
pub fn header_name(spelt: &str) -> &str {
    spelt.trim_matches(['<', '>', '"', ' '])
}

impl<'a> Preprocessor<'a> {
    pub fn new(source: &'a str) -> Preprocessor<'a> {
        Preprocessor { parts: parts(source).into_iter(), open: Vec::new(), branches: Vec::new() }
    }

    /// The next part that no `#if` leaves out. `macros` decides the conditions, and is kept up to date.
    pub fn next_live(&mut self, macros: &mut Macros<'a>) -> Option<Part<'a>> {
        loop {
            let part = self.parts.next()?;
            match &part {
                Part::Conditional { word, condition } => {
                    self.follow(word, condition, macros);
                    continue;
                }
                _ if !self.is_live() => continue,
                Part::Define(defined) => macros.define(defined),
                Part::Undefine(name) => drop(macros.0.remove(name)),
                Part::Code(_) | Part::Include(_) => {}
            }
            return Some(part);
        }
    }

    /// The byte of the word `if` in the outermost `#if` that has had no `#endif` so far.
    pub fn unclosed_if(&self) -> Option<usize> {
        self.open.first().map(|conditional| conditional.start)
    }

    fn is_live(&self) -> bool {
        self.open.last().is_none_or(|conditional| conditional.live_from.is_some())
    }

    fn follow(&mut self, word: &Token, condition: &[Token<'a>], macros: &Macros<'a>) {
        let (start, is_settled) = if word.text.starts_with("if") {
            (word.start, !self.is_live())
        } else {
            let Some(ended) = self.open.pop() else { return };
            self.branches.extend(ended.live_from.map(|start| start..word.start));
            (ended.start, ended.is_settled)
        };
        let is_defined = || condition.first().is_some_and(|name| macros.is_defined(name.text));
        let is_taken = match word.text {
            "endif" => return,
            _ if is_settled => false,
            "ifdef" => is_defined(),
            "ifndef" => !is_defined(),
            "else" => true,
            _ => macros.holds(condition),
        };
        let live_from = is_taken.then_some(word.start);
        self.open.push(Conditional { start, is_settled: is_settled || is_taken, live_from });
    }
}

impl<'a> Preprocessed<'a> {
    /// Takes some of the tokens out of `text`.
    pub fn hide(&mut self, code: &[Token]) {
        for token in code {
            let blank: String =
                token.text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
            self.text.replace_range(token.range(), &blank);
        }
    }

    /// The tokens that start within `bytes`.
    pub fn code_in(&self, bytes: Range<usize>) -> &[Token<'a>] {
        let index = |byte| self.code.partition_point(|token| token.start < byte);
        self.code.get(index(bytes.start)..index(bytes.end)).unwrap_or_default()
    }
}

impl<'a> Macros<'a> {
    pub fn define(&mut self, defined: &Macro<'a>) {
        self.0.insert(defined.name.text, defined.clone());
    }

    pub fn get(&self, name: &str) -> Option<&Macro<'a>> {
        self.0.get(name)
    }

    /// `code` with the macros that take no arguments replaced, or `None` if that is too long.
    pub fn expand(&self, code: &[Token<'a>]) -> Option<Vec<&'a str>> {
        let mut expanded = Vec::new();
        let mut stack = vec![("", code.iter())];
        for _ in 0..MOST_EXPANSION_STEPS {
            let Some((_, rest)) = stack.last_mut() else { return Some(expanded) };
            let Some(token) = rest.next() else {
                stack.pop();
                continue;
            };
            match self.get(token.text) {
                Some(found)
                    if !found.takes_arguments && stack.iter().all(|(name, _)| *name != token.text) =>
                {
                    stack.push((token.text, found.body.iter()));
                }
                _ => expanded.push(token.text),
            }
        }
        None
    }

    fn is_defined(&self, name: &str) -> bool {
        self.0.contains_key(name) || predefined(name) != 0
    }

    fn holds(&self, condition: &[Token<'a>]) -> bool {
        let mut answered = condition.to_vec();
        for at in (0..condition.len()).rev().filter(|&at| condition[at].text == "defined") {
            // `defined(X)` becomes `+(1)`, which keeps the parentheses in pairs.
            answered[at].text = "+";
            if let Some(name) = answered[at..].iter_mut().skip(1).find(|token| token.text != "(") {
                name.text = if self.is_defined(name.text) { "1" } else { "0" };
            }
        }
        let value = |words: Vec<&str>| arithmetic::value(&words, &|name| Some(predefined(name)));
        self.expand(&answered).and_then(value).is_some_and(|value| value != 0)
    }
}

/// An `#if` whose `#endif` has not come yet.
struct Conditional {
    start: usize,
    /// Whether no later branch can be taken.
    is_settled: bool,
    /// The byte at which the present branch starts, if that branch is taken.
    live_from: Option<usize>,
}

fn predefined(name: &str) -> i64 {
    PREDEFINED.iter().find(|(known, _)| *known == name).map_or(0, |(_, value)| *value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::c::syntax::tokens::tokens;

    fn kept(source: &str) -> String {
        preprocess(source, &mut Macros::default()).code.iter().map(|token| token.text).collect()
    }

    #[test]
    fn only_the_branch_that_the_compiler_takes_is_kept() {
        assert_eq!(kept("#if 0\na\n#if 1\nb\n#else\nc\n#endif\n#elif 2 > 1\nd\n#else\ne\n#endif\nf"), "df");
        assert_eq!(kept("#ifdef _WIN32\na\n#else\nb\n#endif\n#ifndef _WIN32\nc\n#endif"), "bc");
        assert_eq!(kept("#define L 2\n#if defined(L) && !defined M && L == 2\na\n#endif"), "a");
        assert_eq!(kept("#define L\n#undef L\n#ifdef L\na\n#endif\n#if __GNUC__\nb\n#endif"), "b");
    }

    #[test]
    fn what_is_kept_stays_in_its_place() {
        let file =
            preprocess("#include <a/b.h> // é\n/* c */ x;\n#define A \\\n 1\ny", &mut Macros::default());
        assert_eq!(file.text, format!("{:22}\n        x;\n{:11}\n  \ny", "", ""));
        assert_eq!(file.includes, ["a/b.h"]);
    }

    #[test]
    fn a_macro_that_names_itself_or_explodes_ends() {
        let mut source = String::from("#define SELF SELF + 1\n#define M0 1\n");
        source.extend((1..60).map(|n| format!("#define M{n} M{0} + M{0}\n", n - 1)));
        let mut macros = Macros::default();
        preprocess(&source, &mut macros);
        assert_eq!(macros.expand(&tokens("SELF")), Some(vec!["SELF", "+", "1"]));
        assert_eq!(macros.expand(&tokens("M59")), None);
    }
}
