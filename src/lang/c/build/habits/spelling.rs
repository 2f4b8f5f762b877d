//! Habits that show in a few tokens: the words and signs of C23, and names that only some compilers allow.

use super::{Pardon, Scene};
use crate::lang::c::syntax::tokens::{Kind, Token};

/// gcc 15 knows these with no header.
const NEWER_KEYWORDS: [(&str, &str); 9] = [
    ("bool", "_Bool"),
    ("true", "1"),
    ("false", "0"),
    ("nullptr", "((void *)0)"),
    ("constexpr", "const"),
    ("static_assert", "_Static_assert"),
    ("alignas", "_Alignas"),
    ("alignof", "_Alignof"),
    ("thread_local", "_Thread_local"),
];

const STARTS_A_DECLARATION: [&str; 15] = [
    "int", "char", "float", "double", "long", "short", "unsigned", "signed", "const", "static", "struct",
    "enum", "union", "void", "_Bool",
];

pub fn newer_keyword(scene: &Scene) -> Option<Pardon> {
    let is_unknown = |word: &str| {
        let is_named = scene.quoted() == Some(word) && scene.says(&["undeclared", "unknown type name"]);
        // These two are followed by what looks like code, so the message is about something else.
        let starts_line =
            matches!(word, "constexpr" | "static_assert") && scene.word(scene.line().start) == word;
        is_named || starts_line && scene.error.is_error() && scene.word(scene.line().start + 1) != "="
    };
    let (word, older) = NEWER_KEYWORDS.into_iter().find(|(word, _)| is_unknown(word))?;
    let edits =
        scene.tokens.iter().filter(|token| token.text == word).map(|it| (it.range(), older.to_owned()));
    Pardon::new("words of C23, such as `bool` with no `#include <stdbool.h>`", edits)
}

/// In C23 `auto x = 1.5` is a `double`. Older compilers make it an `int`, and only warn.
pub fn inferred_type(scene: &Scene) -> Option<Pardon> {
    let is_inferred = |at: &usize| scene.word(*at) == "auto" && scene.word(at + 2) == "=";
    let at =
        scene.line().find(is_inferred).filter(|_| scene.error.flag.as_deref() == Some("implicit-int"))?;
    Pardon::new("`auto` in place of a type", [(scene.tokens[at].range(), "__auto_type".to_owned())])
}

pub fn digit_separator(scene: &Scene) -> Option<Pardon> {
    let is_split = |at: &usize| {
        let number = &scene.tokens[*at];
        let rest = scene.text[number.range().end..].strip_prefix('\'');
        number.kind == Kind::Number && rest.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_hexdigit()))
    };
    let start = scene.tokens[scene.line().find(is_split).filter(|_| scene.error.is_error())?].start;
    let rest = &scene.text[start..];
    let number = &rest
        [..rest.find(|c: char| !(c.is_ascii_alphanumeric() || c == '\'' || c == '.')).unwrap_or(rest.len())];
    let edit = (start..start + number.len(), number.replace('\'', ""));
    Pardon::new("a `'` between digits", (!number.ends_with('\'')).then_some(edit))
}

/// Before C23 a label needed a statement: neither a declaration nor the end of the block would do.
pub fn label_without_statement(scene: &Scene) -> Option<Pardon> {
    let is_label = |colon: usize| {
        let mut before =
            (0..colon).rev().map(|at| scene.word(at)).take_while(|it| !matches!(*it, ";" | "{" | "}" | ":"));
        let (count, is_case) = (before.clone().count(), before.clone().last() == Some("case"));
        (count == 1 || is_case) && before.all(|it| it != "?")
    };
    let is_bare = |colon: usize| {
        let is_word = |at: usize| scene.tokens.get(at).is_some_and(|it| it.kind == Kind::Word);
        let is_own_type = is_word(colon + 1)
            && !matches!(scene.word(colon + 1), "return" | "goto" | "case" | "do" | "else")
            && (is_word(colon + 2) || scene.word(colon + 2) == "*");
        scene.word(colon + 1) == "}" || STARTS_A_DECLARATION.contains(&scene.word(colon + 1)) || is_own_type
    };
    let near = scene.line().start.saturating_sub(1)..scene.line().end;
    let near = near.filter(|_| scene.says(&["label", "expected expression", "expected statement"]));
    let colons = near.filter(|at| scene.word(*at) == ":" && is_label(*at) && is_bare(*at));
    let edits = colons.map(|at| (scene.tokens[at].range(), ":;".to_owned()));
    Pardon::new("a declaration or a `}` straight after a label", edits)
}

/// Before version 10, gcc takes such letters in a name only by their numbers.
pub fn letter_beyond_ascii(scene: &Scene) -> Option<Pardon> {
    let has_one = |token: &&Token| token.kind == Kind::Word && !token.text.is_ascii();
    scene.tokens[scene.line()].iter().find(has_one).filter(|_| scene.says(&["stray"]))?;
    let spelt = |c: char| if c.is_ascii() { c.to_string() } else { format!("\\U{:08x}", u32::from(c)) };
    let edits =
        scene.tokens.iter().filter(has_one).map(|it| (it.range(), it.text.chars().map(spelt).collect()));
    Pardon::new("a name with letters beyond ASCII", edits)
}

/// clang will not let a variable have the name of a library function, even with its header left out.
pub fn name_of_a_built_in(scene: &Scene) -> Option<Pardon> {
    let name = scene.quoted().filter(|_| scene.says(&["as different kind of symbol"]))?;
    let pardon = Pardon::new("a variable with the name of a library function", [])?;
    let is_plain = name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    Some(Pardon {
        option: is_plain.then(|| format!("-fno-builtin-{name}")),
        warnings: &["builtin-declaration-mismatch"],
        ..pardon
    })
}
