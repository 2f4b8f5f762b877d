//! Splits C into tokens. Unlike a syntax tree, this is exact for code that does not compile.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    Number,
    /// A string or character literal. One that is not closed ends with its line.
    Literal,
    Comment,
    /// Punctuation, or a character that has no place in C.
    Sign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    /// Counted from 1.
    pub line: usize,
    /// Whether it is part of a preprocessor line, as the `#` itself is.
    pub in_directive: bool,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

const LONG_SIGNS: [&str; 23] = [
    "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=",
    "/=", "%=", "&=", "|=", "^=", "##",
];

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let (mut start, mut line, mut in_directive, mut line_is_fresh) = (0, 1, false, true);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        if rest.starts_with("\\\n") {
            (start, line) = (start + 2, line + 1);
        } else if first == '\n' {
            (start, line, in_directive, line_is_fresh) = (start + 1, line + 1, false, true);
        } else if first.is_ascii_whitespace() || first == '\x0b' {
            start += 1;
        } else {
            let (kind, length) = measure(rest, first);
            let text = &rest[..length];
            in_directive |= line_is_fresh && text == "#";
            line_is_fresh &= kind == Kind::Comment;
            found.push(Token { kind, text, start, line, in_directive });
            (start, line) = (start + length, line + text.matches('\n').count());
        }
    }
    found
}

/// The kind and length of the token that `rest` starts with.
fn measure(rest: &str, first: char) -> (Kind, usize) {
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    if let Some(comment) = rest.strip_prefix("/*") {
        (Kind::Comment, comment.find("*/").map_or(rest.len(), |end| end + 4))
    } else if rest.starts_with("//") {
        let end = rest.match_indices('\n').find(|(at, _)| !rest[..*at].ends_with('\\'));
        (Kind::Comment, end.map_or(rest.len(), |(at, _)| at))
    } else if first == '"' || first == '\'' {
        (Kind::Literal, literal_length(rest, first))
    } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
        let is_exponent_sign =
            |at: usize, c| matches!(c, '+' | '-') && rest[..at].ends_with(['e', 'E', 'p', 'P']);
        let end = rest.char_indices().find(|&(at, c)| !(in_word(c) || c == '.' || is_exponent_sign(at, c)));
        (Kind::Number, end.map_or(rest.len(), |(at, _)| at))
    } else if in_word(first) {
        (Kind::Word, rest.find(|c| !in_word(c)).unwrap_or(rest.len()))
    } else {
        let sign = LONG_SIGNS.iter().find(|sign| rest.starts_with(**sign));
        (Kind::Sign, sign.map_or(first.len_utf8(), |sign| sign.len()))
    }
}

fn literal_length(rest: &str, quote: char) -> usize {
    let mut chars = rest.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            '\n' => return at,
            _ if c == quote => return at + 1,
            _ => {}
        }
    }
    rest.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_hide_what_is_in_them() {
        let texts: Vec<_> =
            tokens("a /* b */ += \"c\\\"d\" // e\n1e-3").iter().map(|token| token.text).collect();
        assert_eq!(texts, ["a", "/* b */", "+=", "\"c\\\"d\"", "// e", "1e-3"]);
    }

    #[test]
    fn a_directive_runs_to_the_end_of_its_continued_line() {
        let found: Vec<_> = tokens("#define A \\\n b\nc").iter().map(|t| (t.line, t.in_directive)).collect();
        assert_eq!(found, [(1, true), (1, true), (1, true), (2, true), (3, false)]);
    }
}
