//! Answers questions about brackets and lines by counting, which works even where the grammar has stopped.

use super::unit::Piece;

/// Whether text can go before position `at`, which it cannot inside a macro.
pub fn is_gap(pieces: &[Piece], at: usize) -> bool {
    pieces.get(at).is_none_or(|next| next.file != pieces[at - 1].file || next.start >= pieces[at - 1].end)
}

pub fn ends_line(pieces: &[Piece], at: usize) -> bool {
    pieces.get(at + 1).is_none_or(|next| next.starts_line)
}

pub fn text_at<'a>(pieces: &[Piece<'a>], at: usize) -> &'a str {
    pieces.get(at).map_or("", |piece| piece.text)
}

/// The position of the `opener` that is still open before `at`.
pub fn unclosed(pieces: &[Piece], at: usize, opener: &str, closer: &str) -> Option<usize> {
    let mut open = 1;
    pieces[..at].iter().rposition(|piece| {
        open += i32::from(piece.text == closer) - i32::from(piece.text == opener);
        open == 0
    })
}

/// The `{` of the block that is open before `at`.
pub fn innermost_opener(pieces: &[Piece], at: usize) -> Option<usize> {
    unclosed(pieces, at, "{", "}")
}

/// The keyword of the `if (...)`, `else` or loop header that ends at `at`.
pub fn header_keyword(pieces: &[Piece], at: usize) -> Option<usize> {
    let keyword = if pieces[at].text == ")" { unclosed(pieces, at, "(", ")")?.checked_sub(1)? } else { at };
    let fitting: &[&str] = if keyword == at { &["else", "do"] } else { &["if", "for", "while", "switch"] };
    fitting.contains(&pieces[keyword].text).then_some(keyword)
}

pub fn ends_header(pieces: &[Piece], at: usize) -> bool {
    header_keyword(pieces, at).is_some()
}

/// Whether the piece at `at` is a brace, or a semicolon that cuts a block off from its header.
pub fn shapes_block(pieces: &[Piece], at: usize) -> bool {
    matches!(pieces[at].text, "{" | "}") || pieces[at].text == ";" && at > 0 && ends_header(pieces, at - 1)
}
