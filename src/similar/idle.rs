//! Finds the statements that do nothing, which are added to a copy to make it look different.
//!
//! A statement is needed if it has an effect, sets a name that a needed one uses, or is the head of a needed one.
//! Names are taken to be the same throughout a program, which errs towards keeping a statement.

use std::collections::HashMap;

use super::statements::Statement;
use crate::lang::c::syntax::tokens::{Kind, Token};

/// Words and signs that act wherever they stand. Calls and assignments are told apart from these.
const ACTIONS: [&str; 15] = [
    "return", "break", "continue", "goto", "case", "throw", "delete", "raise", "yield", "assert", "del",
    "<<", ">>", "++", "--",
];
const NOT_CALLS: [&str; 9] = ["if", "elif", "while", "switch", "for", "sizeof", "and", "or", "not"];

enum Deed<'a> {
    Nothing,
    Sets(&'a str),
    Effect,
}

/// For each statement, whether the program would be another without it.
pub fn needed(statements: &[Statement]) -> Vec<bool> {
    let mut setters = HashMap::<&str, Vec<usize>>::new();
    let (mut waiting, mut is_unreachable) = (Vec::new(), Vec::<bool>::new());
    for (at, statement) in statements.iter().enumerate() {
        let never_runs = statement.parent.is_some_and(|head| is_unreachable[head]) || is_never_so(statement);
        is_unreachable.push(never_runs);
        let has_body = statements.get(at + 1).is_some_and(|next| next.parent == Some(at));
        match deed(&statement.tokens) {
            _ if never_runs => {}
            // This is the end of a `do`.
            _ if statement.tokens[0].text == "while" && !has_body => waiting.push(at),
            Deed::Effect => waiting.push(at),
            Deed::Sets(name) => setters.entry(name).or_default().push(at),
            Deed::Nothing => {}
        }
    }
    let mut is_needed = vec![false; statements.len()];
    while let Some(at) = waiting.pop() {
        if !std::mem::replace(&mut is_needed[at], true) {
            let names = statements[at].tokens.iter().flat_map(names_in);
            waiting.extend(names.filter_map(|name| setters.remove(name)).flatten());
            waiting.extend(statements[at].parent);
        }
    }
    is_needed
}

fn is_never_so(statement: &Statement) -> bool {
    let mut words = statement.tokens.iter().map(|it| it.text).filter(|it| !matches!(*it, "(" | ")" | ":"));
    matches!(
        [words.next(), words.next(), words.next()],
        [Some("if" | "while"), Some("0" | "false" | "False"), None]
    )
}

fn deed<'a>(tokens: &[Token<'a>]) -> Deed<'a> {
    match tokens {
        [name, sign, value] if changes_nothing(name.text, sign.text, value.text) => Deed::Nothing,
        [name, sign, value @ ..] if name.kind == Kind::Word && is_assignment(sign) && !has_effect(value) => {
            Deed::Sets(name.text)
        }
        _ if has_effect(tokens) => Deed::Effect,
        _ => Deed::Nothing,
    }
}

fn changes_nothing(name: &str, sign: &str, value: &str) -> bool {
    matches!((sign, value), ("+=" | "-=", "0") | ("*=" | "/=", "1")) || (sign, value) == ("=", name)
}

fn has_effect(tokens: &[Token]) -> bool {
    let is_call = |pair: &[Token]| {
        pair[0].kind == Kind::Word && pair[1].text == "(" && !NOT_CALLS.contains(&pair[0].text)
    };
    tokens.windows(2).any(is_call) || tokens.iter().any(|it| is_assignment(it) || ACTIONS.contains(&it.text))
}

fn is_assignment(token: &Token) -> bool {
    token.kind == Kind::Sign && token.text.ends_with('=') && !matches!(token.text, "==" | "!=" | "<=" | ">=")
}

/// Python's f-strings have names within them.
fn names_in<'a>(token: &Token<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let has_names = token.kind == Kind::Word || token.text.starts_with(['f', 'F']);
    let text = if has_names { token.text } else { "" };
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::similar::statements::tests::{read, words};

    fn kept(file: &str, text: &str) -> Vec<String> {
        let all = read(file, text);
        all.iter().zip(needed(&all)).filter(|(_, is_needed)| *is_needed).map(|(it, _)| words(it)).collect()
    }

    #[test]
    fn what_reaches_no_effect_is_dropped() {
        let text = "int a = 1, b = a; int c = b * 2; c++; b = b; b += 0; (void)c; ; if (c > 2) { c = 0; }
            for (int k = 0; k < 3; k++) c += k; if (0) { puts(\"never\"); } if (a) f(b);";
        assert_eq!(kept("a.c", text), ["a=1", "b=a", "if(a)", "f(b)"]);
    }

    #[test]
    fn loops_that_only_count_are_kept_if_the_count_is_used() {
        let text = "for (n = 0; s[n]; n++); do { s[0] = n; } while (m);";
        assert_eq!(kept("a.c", text), ["n=0", "while(s[n])", "n+=1", "do", "s[0]=n", "while(m)"]);
    }

    #[test]
    fn a_name_in_an_f_string_is_used_and_a_docstring_does_nothing() {
        let text = "'''About.'''\na = 1\nb = 2\nif False:\n  print(b)\nprint(f'{a:3}')";
        assert_eq!(kept("a.py", text), ["a=1", "print(f'{a:3}')"]);
    }
}
