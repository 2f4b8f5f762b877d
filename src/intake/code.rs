//! The little that intake needs to know about C: what a file includes, and whether it is a program.

use crate::lang::c::syntax::tokens::{Kind, tokens};
use crate::lang::c::syntax::{self, defines_main};

/// The paths in `#include "..."` lines, with `/` between folders also where the student wrote `\`.
pub fn includes(text: &str) -> impl Iterator<Item = String> {
    let quoted = syntax::includes(text).into_iter().filter(|include| include.is_quoted);
    quoted.map(|include| include.name.replace('\\', "/"))
}

/// Whether `text` is C from its first word, as opposed to a report that quotes some.
pub fn is_c_program(text: &str) -> bool {
    let starts_as_c = || {
        let first = tokens(text).into_iter().find(|token| token.kind != Kind::Comment);
        first.is_some_and(|token| matches!(token.text, "#" | "int" | "void"))
    };
    text.contains("#include") && starts_as_c() && defines_main(text)
}
