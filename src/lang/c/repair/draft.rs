//! The sources with the fixes made so far, and the record of those fixes in the original's line numbers.

use std::ops::Range;

use super::unit::is_word_character;
use crate::model::marks::Repair;
use crate::model::note::Place;
use crate::model::submission::Source;

/// The correction of one error, which may touch several places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The changes are in source order and do not overlap.
    pub changes: Vec<Change>,
    pub what: String,
    /// How unlikely it is that someone made this error. A semicolon missing at the end of a line costs 0.
    pub cost: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// An index into the sources.
    pub file: usize,
    pub range: Range<usize>,
    pub text: String,
}

#[derive(Clone)]
pub struct Draft {
    pub sources: Vec<Source>,
    pub repairs: Vec<Repair>,
    /// The file and line, as they are now, of each line that a fix added.
    added: Vec<(usize, usize)>,
}

impl Fix {
    pub fn new(file: usize, range: Range<usize>, text: &str, what: String, cost: u32) -> Fix {
        Fix { changes: vec![Change { file, range, text: text.to_owned() }], what, cost }
    }

    pub fn applied_to(&self, sources: &[Source]) -> Vec<Source> {
        let mut sources = sources.to_vec();
        for Change { file, range, text } in self.changes.iter().rev() {
            let source = &mut sources[*file].text;
            let would_join = text.is_empty()
                && source[..range.start].ends_with(is_word_character)
                && source[range.end..].starts_with(is_word_character)
                && source[range.clone()].is_ascii();
            source.replace_range(range.clone(), if would_join { " " } else { text });
        }
        sources
    }
}

impl Draft {
    pub fn new(sources: &[Source]) -> Draft {
        Draft { sources: sources.to_vec(), repairs: Vec::new(), added: Vec::new() }
    }

    pub fn with(&self, fix: &Fix) -> Draft {
        let mut next = Draft { sources: fix.applied_to(&self.sources), ..self.clone() };
        let (mut before, mut after, mut place) = (Vec::new(), Vec::<&str>::new(), None);
        for changes in fix.changes.chunk_by(|a, b| a.file == b.file) {
            let file = changes[0].file;
            let old: Vec<&str> = self.sources[file].text.split('\n').collect();
            let new: Vec<&str> = next.sources[file].text.split('\n').collect();
            let mut grown = 0;
            for (line, breaks) in touched_lines(&self.sources[file].text, changes) {
                place.get_or_insert_with(|| self.place(file, line));
                before.push(old[line - 1]);
                after.extend(&new[line - 1 + grown..=line - 1 + grown + breaks]);
                for _ in 0..breaks {
                    let moved = next.added.iter_mut().filter(|it| it.0 == file && it.1 > line + grown);
                    moved.for_each(|it| it.1 += 1);
                    grown += 1;
                    next.added.push((file, line + grown));
                }
            }
        }
        let (what, before, after) = (fix.what.clone(), before.join("\n"), after.join("\n"));
        next.repairs.extend(place.map(|place| Repair { place, what, before, after }));
        next
    }

    /// Where `line` of this draft was in the original.
    pub fn place(&self, file: usize, line: usize) -> Place {
        let added = self.added.iter().filter(|it| it.0 == file && it.1 <= line).count();
        Place { file: self.sources[file].name.clone(), line: line.saturating_sub(added) }
    }
}

pub fn line_range(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[at..].find('\n').map_or(text.len(), |newline| at + newline)
}

/// The byte at a compiler's line and column, kept within that line.
pub fn offset(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let at = start.saturating_add(column.saturating_sub(1)).min(line_range(text, start).end);
    (start..=at).rfind(|at| text.is_char_boundary(*at)).unwrap_or(start)
}

/// Each line that `changes` touch, and how many line breaks they put into it. No change removes a break.
fn touched_lines(text: &str, changes: &[Change]) -> Vec<(usize, usize)> {
    let mut lines: Vec<(usize, usize)> = Vec::new();
    let (mut line, mut counted) = (1, 0);
    for change in changes {
        line += text[counted..change.range.start].matches('\n').count();
        counted = change.range.start;
        let breaks = change.text.matches('\n').count();
        match lines.last_mut() {
            Some(last) if last.0 == line => last.1 += breaks,
            _ => lines.push((line, breaks)),
        }
    }
    lines
}
