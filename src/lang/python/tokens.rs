//! Splits Python into the same tokens as C. It needs no interpreter, and works for code that has errors.

use std::sync::LazyLock;

use regex::Regex;

use crate::lang::c::syntax::tokens::{Kind, Token};

pub const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else \
    except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        // A literal that is never closed is still one. Otherwise each quote in it would start a new search.
        let long = r#"""".*?(?:"""|\z)|'''.*?(?:'''|\z)"#;
        let short = r#""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"#;
        let literal = format!("[rbufRBUF]{{0,2}}(?s:{long}|{short})");
        let sign = r"(?:\*\*|//|<<|>>)=?|->|[-+*/%&|^<>=!:]=|\S";
        Regex::new(&format!(r"#.*|{literal}|\.?[0-9][\w.]*|\w+|{sign}")).expect("a fixed pattern")
    });
    let (mut line, mut counted) = (1, 0);
    let token = |found: regex::Match| {
        let (start, text) = (found.start(), &source[found.range()]);
        line += source[counted..start].matches('\n').count();
        counted = start;
        Token { kind: kind(text), text, start, line, in_directive: false }
    };
    TOKEN.find_iter(source).map(token).collect()
}

fn kind(text: &str) -> Kind {
    match () {
        () if text.starts_with('#') => Kind::Comment,
        () if text.contains(['"', '\'']) => Kind::Literal,
        () if text.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit()) => Kind::Number,
        () if text.starts_with(|c: char| c.is_alphabetic() || c == '_') => Kind::Word,
        () => Kind::Sign,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_hide_what_is_in_them() {
        let found = tokens("a //= f'#{b}' # it's\n'''c\n\"d''' 1.5");
        let found: Vec<_> = found.iter().map(|it| (it.kind, it.text, it.line)).collect();
        let expected = [
            (Kind::Word, "a", 1),
            (Kind::Sign, "//=", 1),
            (Kind::Literal, "f'#{b}'", 1),
            (Kind::Comment, "# it's", 1),
            (Kind::Literal, "'''c\n\"d'''", 2),
            (Kind::Number, "1.5", 3),
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_literal_that_is_not_closed_ends_with_its_line() {
        let found: Vec<_> = tokens("a = 'b \\' c\nd").iter().map(|it| it.text).collect();
        assert_eq!(found, ["a", "=", "'b \\' c", "d"]);
    }
}
