//! One failing case as two conversations side by side, open at the difference.

use std::ops::Range;

use askama::Template;

use super::prose;
use crate::model::marks::{Evidence, Span, SpanKind};
use crate::report::folding::{Piece, fold, repeat_words, sides, window};
use crate::report::words;

#[derive(Template)]
#[template(path = "diff.html", config = "src/report/html/askama.toml")]
pub struct Diff<'a> {
    evidence: &'a Evidence,
    replay: Option<String>,
    /// The rows before the difference, around it and after it.
    stretches: Vec<Stretch>,
}

struct Stretch {
    /// What to call it while it is folded. The one in view has no name.
    folded: Option<String>,
    lines: Vec<Line>,
}

enum Line {
    Pair { class: &'static str, sign: &'static str, sides: [Option<Vec<Span>>; 2] },
    Repeat(String),
}

impl Diff<'_> {
    pub fn new<'a>(evidence: &'a Evidence, file: &str) -> Diff<'a> {
        let shown = window(evidence, 5, 2);
        let (earlier, later) = (0..shown.start, shown.end..evidence.rows.len());
        let stretches = [(Some("earlier line"), earlier), (None, shown), (Some("later line"), later)];
        let stretches = stretches.into_iter().filter(|(_, rows)| !rows.is_empty()).map(|(noun, rows)| {
            Stretch { folded: noun.map(|noun| words::count(rows.len(), noun)), lines: lines(evidence, rows) }
        });
        Diff { evidence, replay: words::replay(file, evidence), stretches: stretches.collect() }
    }

    /// A case that only has patterns may have no run to show beside the student's.
    fn has_expected(&self) -> bool {
        self.evidence.rows.iter().any(|row| row.expected.is_some())
    }

    /// Only the rows around the difference, to stand for a group of students.
    pub fn excerpt(evidence: &Evidence) -> Diff<'_> {
        let stretch = Stretch { folded: None, lines: lines(evidence, window(evidence, 4, 1)) };
        Diff { evidence, replay: None, stretches: vec![stretch] }
    }
}

fn lines(evidence: &Evidence, rows: Range<usize>) -> Vec<Line> {
    let line = |piece| match piece {
        Piece::Repeat { lines, times } => Line::Repeat(repeat_words(lines, times)),
        Piece::Row(at) => {
            let row = &evidence.rows[at];
            let (class, sign) = match (row.differs, at == evidence.focus) {
                (true, true) => ("differs focus", "▶"),
                (true, false) => ("differs", "≠"),
                (false, _) => ("same", ""),
            };
            Line::Pair { class, sign, sides: sides(row) }
        }
    };
    fold(evidence, rows).into_iter().map(line).collect()
}
