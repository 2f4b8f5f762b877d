//! Chooses which rows of a long diff are in view.

use std::ops::Range;

use crate::marks::Evidence;

/// The longest run of lines that is looked for as a repeat.
const LONGEST_PERIOD: usize = 12;

#[derive(Debug, PartialEq)]
pub enum Piece {
    Row(usize),
    /// The `lines` rows before this came again, `times` times.
    Repeat {
        lines: usize,
        times: usize,
    },
}

/// The rows around the difference that was charged.
pub fn window(evidence: &Evidence, before: usize, after: usize) -> Range<usize> {
    let focus = evidence.focus.min(evidence.rows.len());
    focus.saturating_sub(before)..focus.saturating_add(after).saturating_add(1).min(evidence.rows.len())
}

/// The rows of `range` with repeats folded. The charged row is never folded away.
pub fn fold(evidence: &Evidence, range: Range<usize>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut at = range.start;
    while at < range.end {
        let end = if at < evidence.focus { evidence.focus.min(range.end) } else { range.end };
        let rest = &evidence.rows[at..end];
        let repeat = (1..=LONGEST_PERIOD.min(rest.len())).find_map(|lines| {
            let times = rest.chunks_exact(lines).skip(1).take_while(|next| *next == &rest[..lines]).count();
            // A few equal lines are easier to read than to be told of.
            (times >= 2 && lines * times >= 6).then_some((lines, times))
        });
        let (lines, times) = repeat.unwrap_or((1, 0));
        pieces.extend((at..at + lines).map(Piece::Row));
        pieces.extend((times > 0).then_some(Piece::Repeat { lines, times }));
        at += lines * (times + 1);
    }
    pieces
}

pub fn repeat_words(lines: usize, times: usize) -> String {
    match lines {
        1 => format!("the line above comes {times} more times"),
        _ => format!("the {lines} lines above come {times} more times"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marks::{Row, Span, SpanKind};

    fn evidence(lines: &str, focus: usize) -> Evidence {
        let span = |c: char| Span { kind: SpanKind::Printed, text: c.into() };
        let rows = lines.chars().map(|c| Row { actual: Some(vec![span(c)]), ..Row::default() }).collect();
        Evidence { rows, focus, ..Evidence::default() }
    }

    #[test]
    fn a_repeating_pair_of_lines_is_shown_once() {
        let pieces = fold(&evidence("xababababy", 0), 0..10);
        let repeat = Piece::Repeat { lines: 2, times: 3 };
        assert_eq!(pieces, [Piece::Row(0), Piece::Row(1), Piece::Row(2), repeat, Piece::Row(9)]);
    }

    #[test]
    fn the_charged_row_is_shown_even_inside_a_repeat() {
        assert!(fold(&evidence(&"a".repeat(40), 20), 0..40).contains(&Piece::Row(20)));
    }

    #[test]
    fn a_focus_past_the_end_shows_the_last_rows() {
        assert_eq!(window(&evidence("abcde", usize::MAX), 2, 2), 3..5);
    }
}
