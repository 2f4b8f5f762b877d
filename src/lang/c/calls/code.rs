//! Takes apart the few lines of C that a case consists of.

use crate::lang::c::syntax::tokens::{Kind, Token, tokens};

/// Tokens with no comments among them.
pub type Code<'c, 't> = &'c [Token<'t>];

/// These begin a statement that is passed on as it is.
pub const CONTROL: [&str; 7] = ["for", "while", "if", "else", "do", "switch", "{"];

pub fn code_of(text: &str) -> Vec<Token<'_>> {
    tokens(text).into_iter().filter(|token| token.kind != Kind::Comment).collect()
}

/// On one line, and spaced as it was written.
pub fn text(code: Code) -> String {
    let spaced = |(at, token): (usize, &Token)| {
        let is_apart = at > 0 && code[at - 1].range().end < token.start;
        format!("{}{}", if is_apart { " " } else { "" }, token.text)
    };
    code.iter().enumerate().map(spaced).collect()
}

/// How many brackets are open after each token.
fn depths(code: Code) -> impl Iterator<Item = isize> {
    code.iter().scan(0, |depth, token| {
        *depth += isize::from(matches!(token.text, "(" | "[" | "{"))
            - isize::from(matches!(token.text, ")" | "]" | "}"));
        Some(*depth)
    })
}

pub fn is_balanced(code: Code) -> bool {
    let mut closers = Vec::new();
    for token in code {
        match token.text {
            "(" => closers.push(")"),
            "[" => closers.push("]"),
            "{" => closers.push("}"),
            ")" | "]" | "}" if closers.pop() != Some(token.text) => return false,
            _ => {}
        }
    }
    closers.is_empty()
}

/// Where the bracket that it begins with is closed.
pub fn closing(code: Code) -> Option<usize> {
    depths(code).position(|depth| depth <= 0)
}

/// Whether its first bracket is closed by its last token.
pub fn is_opening(code: Code) -> bool {
    code.len() > 1 && closing(code) == Some(code.len() - 1)
}

/// Where a token that `is_wanted` stands outside all brackets.
pub fn find(code: Code, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
    depths(code).zip(code).position(|(depth, token)| depth == 0 && is_wanted(token.text))
}

/// Cuts it wherever `separator` stands outside all brackets. One at the very end adds no piece.
pub fn split<'c, 't>(mut code: Code<'c, 't>, separator: &str) -> Vec<Code<'c, 't>> {
    let mut pieces = Vec::new();
    while !code.is_empty() {
        let end = find(code, |text| text == separator).unwrap_or(code.len());
        pieces.push(&code[..end]);
        code = code.get(end + 1..).unwrap_or_default();
    }
    pieces
}

/// Without their semicolons. A loop ends with its block.
pub fn statements<'c, 't>(mut code: Code<'c, 't>) -> Vec<Code<'c, 't>> {
    let mut found = Vec::new();
    while let Some(first) = code.first() {
        let is_control = CONTROL.contains(&first.text);
        let end = find(code, |text| text == ";" || is_control && text == "}").unwrap_or(code.len());
        found.push(&code[..end + usize::from(code.get(end).is_some_and(|it| it.text == "}"))]);
        code = code.get(end + 1..).unwrap_or_default();
    }
    found.retain(|statement| !statement.is_empty());
    found
}

/// The function's name and the arguments, if it is one call and nothing else.
pub fn as_call<'c, 't>(code: Code<'c, 't>) -> Option<(&'t str, Vec<Code<'c, 't>>)> {
    let [name, rest @ ..] = code else { return None };
    let is_call =
        name.kind == Kind::Word && name.text != "sizeof" && rest.first()?.text == "(" && is_opening(rest);
    is_call.then(|| (name.text, split(&rest[1..rest.len() - 1], ",")))
}
