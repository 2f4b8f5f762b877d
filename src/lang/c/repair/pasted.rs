//! Undoes what word processors and slides do to code. All characters of one kind are one mistake.

use super::draft::{Change, Fix, line_range, offset};
use super::scene::file_of;
use crate::lang::c::diagnostics::Diagnostic;
use crate::model::submission::Source;

/// How many characters are searched for a closing quote, which keeps a line full of quotes quick.
const LONGEST_LITERAL: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Quote,
    Space,
    Dash,
    FullWidth,
}

/// The fix for a pasted character on the line of `error`, and for all like it in any file.
pub fn fix(sources: &[Source], error: &Diagnostic) -> Option<Fix> {
    let file = file_of(sources, error)?;
    let text = &sources[file].text;
    let line = line_range(text, offset(text, error.line, 1));
    if text[line.clone()].is_ascii() {
        return None;
    }
    let (kind, _) = pasted(text, file).into_iter().find(|(_, change)| line.contains(&change.range.start))?;
    let files = sources.iter().enumerate().filter(|(_, source)| source.is_c());
    let all = files.flat_map(|(file, source)| pasted(&source.text, file));
    let what = match kind {
        Kind::Quote => "replaced curly quotes with straight ones",
        Kind::Space => "replaced non-breaking or invisible spaces with plain ones",
        Kind::Dash => "replaced long dashes with `-`",
        Kind::FullWidth => "replaced full-width characters with plain ones",
    };
    let changes = all.filter(|found| found.0 == kind).map(|found| found.1).collect();
    Some(Fix { changes, what: what.to_owned(), cost: 0 })
}

/// The pasted characters that stand in code. Those in comments and strings do no harm, so they stay.
fn pasted(text: &str, file: usize) -> Vec<(Kind, Change)> {
    let mut found = Vec::new();
    let mut note = |at: usize, c: char| {
        found
            .extend(plain(c).map(|(kind, text)| (kind, Change { file, range: at..at + c.len_utf8(), text })));
    };
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        note(at, c);
        at += if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else if let Some((end, closer)) = closing_quote(rest, c) {
            note(at + end, closer);
            end + closer.len_utf8()
        } else {
            c.len_utf8()
        };
    }
    found
}

/// Where the literal that `rest` starts with ends. A curly quote ends a straight one only if no straight one does.
fn closing_quote(rest: &str, opener: char) -> Option<(usize, char)> {
    let quote = straight(opener)?;
    let find = |closes: &dyn Fn(char) -> bool| {
        let mut is_escaped = false;
        let line = rest.char_indices().skip(1).take(LONGEST_LITERAL).take_while(|(_, c)| *c != '\n');
        line.into_iter().find(|&(_, c)| {
            let found = !is_escaped && closes(c);
            is_escaped = !is_escaped && c == '\\';
            found
        })
    };
    let exact = if opener == quote { find(&|c| c == quote) } else { None };
    exact.or_else(|| find(&|c| straight(c) == Some(quote)))
}

fn straight(c: char) -> Option<char> {
    match c {
        '"' | '“' | '”' | '„' | '″' => Some('"'),
        '\'' | '‘' | '’' | '‚' | '′' | '´' => Some('\''),
        _ => None,
    }
}

fn plain(c: char) -> Option<(Kind, String)> {
    Some(match c {
        _ if c.is_ascii() => return None,
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => (Kind::Space, String::new()),
        _ if c.is_whitespace() => (Kind::Space, " ".to_owned()),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => (Kind::Dash, "-".to_owned()),
        '\u{ff01}'..='\u{ff5e}' => (Kind::FullWidth, char::from_u32(u32::from(c) - 0xfee0)?.to_string()),
        _ => (Kind::Quote, straight(c)?.to_string()),
    })
}
