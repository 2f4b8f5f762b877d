//! Splits a C file into code and directives, and reads each directive. `preprocess` decides which are live.

use super::tokens::{Kind, Token, tokens};

/// One directive, or all the code between two. Comments are left out.
pub enum Part<'a> {
    Code(Vec<Token<'a>>),
    /// `#if`, `#ifdef`, `#ifndef`, `#elif`, `#else` or `#endif`, of which `word` is the name.
    Conditional {
        word: Token<'a>,
        condition: Vec<Token<'a>>,
    },
    Define(Macro<'a>),
    Undefine(&'a str),
    Include(Include<'a>),
}

#[derive(Clone)]
pub struct Macro<'a> {
    pub name: Token<'a>,
    pub takes_arguments: bool,
    pub body: Vec<Token<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Include<'a> {
    /// The path as it is written, without its `<>` or quotes.
    pub name: &'a str,
    pub is_quoted: bool,
}

/// The parts of `source` in order, without the directives that are unknown or cannot be read.
pub fn parts(source: &str) -> Vec<Part<'_>> {
    let same_part = |a: &Token, b: &Token| {
        a.in_directive == b.in_directive
            && !(a.in_directive && source[a.range().end..b.start].replace("\\\n", "").contains('\n'))
    };
    let read = |run: &[_]| {
        let run: Vec<Token> =
            run.iter().copied().filter(|token: &Token| token.kind != Kind::Comment).collect();
        if run.first()?.in_directive { directive(source, &run) } else { Some(Part::Code(run)) }
    };
    tokens(source).chunk_by(same_part).filter_map(read).collect()
}

fn directive<'a>(source: &'a str, line: &[Token<'a>]) -> Option<Part<'a>> {
    let [_hash, word, rest @ ..] = line else { return None };
    match word.text {
        "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => {
            Some(Part::Conditional { word: *word, condition: rest.to_vec() })
        }
        "define" => definition(rest).map(Part::Define),
        "undef" => Some(Part::Undefine(rest.first()?.text)),
        "include" => include(&source[rest.first()?.start..rest.last()?.range().end]).map(Part::Include),
        _ => None,
    }
}

fn definition<'a>(words: &[Token<'a>]) -> Option<Macro<'a>> {
    let (name, mut body) = words.split_first()?;
    let takes_arguments = body.first().is_some_and(|next| next.text == "(" && next.start == name.range().end);
    if takes_arguments {
        body = &body[body.iter().position(|token| token.text == ")")? + 1..];
    }
    Some(Macro { name: *name, takes_arguments, body: body.to_vec() })
}

/// The closing `>` or quote may be missing, because repair may yet add it.
fn include(written: &str) -> Option<Include<'_>> {
    let name = written.strip_prefix(['<', '"'])?.split(['>', '"']).next()?.trim();
    (!name.is_empty()).then_some(Include { name, is_quoted: written.starts_with('"') })
}
