//! The little that intake needs to know about C: what a file includes, and whether it is a program.

use std::sync::LazyLock;

use regex::Regex;

use crate::lang::c::syntax::tokens::{Kind, tokens};

/// The paths in `#include "..."` lines, with `/`.
pub fn includes(text: &str) -> impl Iterator<Item = String> {
    static INCLUDE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"#[ \t]*include[ \t]*"([^"\n]+)""#).expect("a valid pattern"));
    INCLUDE.captures_iter(text).map(|found| found[1].replace('\\', "/"))
}

pub fn has_main(text: &str) -> bool {
    let code: Vec<_> = tokens(text).into_iter().filter(|token| token.kind != Kind::Comment).collect();
    code.windows(2).any(|pair| pair[0].text == "main" && pair[1].text == "(")
}

/// Whether `text` is C from its first word, as opposed to a report that quotes some.
pub fn is_c_program(text: &str) -> bool {
    let starts_as_c = || {
        let first = tokens(text).into_iter().find(|token| token.kind != Kind::Comment);
        first.is_some_and(|token| matches!(token.text, "#" | "int" | "void"))
    };
    text.contains("#include") && starts_as_c() && has_main(text)
}
