//! Reads a roster or a gradebook as a spreadsheet saved it, keeping the place of every cell.
//!
//! The `csv` crate does not say where a cell lies or how it was quoted. Export needs both, to change
//! one cell and no other byte.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::columns::Header;
use super::kinds::Magic;
use super::{limits, listing};
use crate::text::{self, Encoding};

pub struct Table {
    pub encoding: Encoding,
    /// The whole file, with its BOM and line ends.
    pub text: String,
    pub separator: char,
    /// `None` for a plain list.
    pub header: Option<Header>,
    /// The rows below the header that are not empty.
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    /// Counted from 1.
    pub line: usize,
    /// Where it is in the text, its line end included.
    pub span: Range<usize>,
    pub cells: Vec<Cell>,
    /// A quote was opened and never closed.
    is_open: bool,
}

pub struct Cell {
    /// Without quotes or the space around it.
    pub text: String,
    /// Where it is in the text, with them.
    pub span: Range<usize>,
}

impl Table {
    pub fn load(path: &Path) -> anyhow::Result<Table> {
        let bytes = File::open(path).and_then(|file| listing::read_up_to(file, limits::LIST));
        let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
        Table::parse(&bytes).with_context(|| path.display().to_string())
    }

    pub fn parse(bytes: &[u8]) -> anyhow::Result<Table> {
        let encoding = Encoding::of(bytes);
        let text = encoding.decode(bytes);
        let is_text = Magic::of(bytes) == Magic::Unknown && !text::is_binary(text.trim_end_matches('\0'));
        ensure!(is_text, "this is not a text file; if it is a spreadsheet, save it as CSV");
        // The separator is the one that shows the header best. Commas also lie within names and numbers.
        let read = |separator| {
            let rows = split(&text, separator);
            let header = Header::find(&rows);
            let score = header.as_ref().map_or(0, |(_, header)| header.known_columns());
            (score, text.contains(separator), separator, header, rows)
        };
        let readings = [',', ';', '\t'].into_iter().map(read);
        let best = readings.max_by_key(|&(score, is_used, ..)| (score, is_used));
        let (_, _, separator, header, mut rows) = best.context("there is no separator to try")?;
        if let Some(row) = rows.iter().find(|row| row.is_open) {
            bail!("line {}: a quote is opened and never closed", row.line);
        }
        let header = header.map(|(at, header)| {
            rows.drain(..=at);
            header
        });
        if let Some(width) = header.as_ref().map(|header| header.names.len()).filter(|&width| width > 1)
            && let Some(row) =
                rows.iter().find(|row| row.cells.iter().skip(width).any(|cell| !cell.text.is_empty()))
        {
            bail!(
                "line {} has more cells than the header's {width}; a cell that holds `{separator}` needs quotes",
                row.line
            );
        }
        Ok(Table { encoding, text, separator, header, rows })
    }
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
fn split(text: &str, separator: char) -> Vec<Row> {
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
    // Two quotes in a row stand for one, which reads as one quoted part straight after another.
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
