//! Splits CSV text into rows and cells, keeping the place of each in the text.
//!
//! The `csv` crate does not say where a cell lies or how it was quoted. Export needs both, to change
//! one cell and no other byte.

use std::ops::Range;

#[derive(Default)]
pub struct Row {
    /// Counted from 1.
    pub line: usize,
    /// Where it is in the text, its line end included.
    pub span: Range<usize>,
    pub cells: Vec<Cell>,
    /// A quote was opened and never closed.
    pub is_open: bool,
}

pub struct Cell {
    /// Without quotes or the space around it.
    pub text: String,
    /// Where it is in the text, including any quotes and space.
    pub span: Range<usize>,
}

impl Row {
    /// A cell's text. Spreadsheets leave out the empty cells at the end of a row.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.as_str()).filter(|text| !text.is_empty())
    }
}

/// The rows that are not empty.
pub fn split(text: &str, separator: char) -> Vec<Row> {
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    let mut at = text.len() - text.trim_start_matches('\u{feff}').len();
    let (mut rows, mut line) = (Vec::new(), 1);
    while at < text.len() {
        let mut row = Row { line, span: at..at, ..Row::default() };
        loop {
            let (cell, is_open) = cell_at(text, at, separator);
            at = cell.span.end;
            row.is_open |= is_open;
            row.cells.push(cell);
            if !text[at..].starts_with(separator) {
                break;
            }
            at += 1;
        }
        at += ["\r\n", "\n", "\r"].into_iter().find(|end| text[at..].starts_with(end)).map_or(0, str::len);
        row.span.end = at;
        line += text[row.span.clone()].matches('\n').count().max(1);
        if row.is_open || row.filled().any(|cell| cell != "\u{1a}") {
            rows.push(row);
        }
    }
    rows
}

/// The cell that starts at `start`, and whether its quote is left open.
fn cell_at(text: &str, start: usize, separator: char) -> (Cell, bool) {
    let mut rest = text[start..].trim_start_matches(' ');
    let mut value = String::new();
    let mut is_open = false;
    // CSV writes a quote as two. That looks like one quoted part straight after another, so the parts
    // are joined with a quote between them.
    let mut parts = 0;
    while let Some(quoted) = rest.strip_prefix('"') {
        let (part, after) = quoted.split_once('"').unwrap_or((quoted, ""));
        is_open = part.len() == quoted.len();
        value += if parts > 0 { "\"" } else { "" };
        value += part;
        (rest, parts) = (after, parts + 1);
    }
    let (tail, rest) = rest.split_at(rest.find([separator, '\r', '\n']).unwrap_or(rest.len()));
    value += tail;
    let value = value
        .trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}'));
    (Cell { text: value.to_owned(), span: start..text.len() - rest.len() }, is_open)
}
