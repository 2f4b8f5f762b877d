//! Reads a roster or a gradebook as a spreadsheet saved it, in any of the usual encodings and separators.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::columns::Header;
use super::kinds::Magic;
use super::rows::{Row, split};
use super::{entry, limits};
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

impl Table {
    pub fn load(path: &Path) -> anyhow::Result<Table> {
        let bytes = File::open(path).and_then(|file| entry::read_up_to(file, limits::LIST));
        let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
        Table::parse(&bytes).with_context(|| path.display().to_string())
    }

    pub fn parse(bytes: &[u8]) -> anyhow::Result<Table> {
        let encoding = Encoding::of(bytes);
        let text = encoding.decode(bytes);
        let is_text = Magic::of(bytes) == Magic::Unknown && !text::is_binary(text.trim_end_matches('\0'));
        ensure!(is_text, "this is not a text file; if it is a spreadsheet, save it as CSV");
        // The separator is the one that yields the most known headings. Counting commas would mislead,
        // since they also occur within names and numbers.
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
