//! What the terminal's diffs and the pages' share: which rows are in view, and how a line is spelt.

use std::ops::Range;

use crate::model::marks::{Evidence, Repair, Row, Span, SpanKind};
use crate::printable::one_line;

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

/// The expected and the actual line, safe to show. White space is drawn where it may be the difference,
/// and the grader's own words are in brackets.
pub fn sides(row: &Row) -> [Option<Vec<Span>>; 2] {
    let is_paired = row.expected.is_some() && row.actual.is_some();
    let spell = |span: &Span| {
        let is_telling = span.kind == SpanKind::Changed && (is_paired || span.text.trim().is_empty());
        let text = if is_telling { with_spaces_drawn(&span.text) } else { span.text.replace('\t', "    ") };
        Span { kind: span.kind, text: one_line(&text) }
    };
    let told = |text: &str| Span { kind: SpanKind::Told, text: text.to_owned() };
    [&row.expected, &row.actual].map(|side| {
        let mut spans: Vec<_> = side.as_ref()?.iter().map(spell).collect();
        // A changed phrase reads better as one stretch than word by word.
        for at in 1..spans.len().saturating_sub(1) {
            if spans[at].text == " " && [at - 1, at + 1].iter().all(|at| spans[*at].kind == SpanKind::Changed)
            {
                spans[at].kind = SpanKind::Changed;
            }
        }
        if spans.is_empty() && row.differs {
            spans.push(told("an empty line"));
        }
        if spans.iter().any(|span| span.kind == SpanKind::Told) {
            let end = spans.iter().position(|span| span.kind == SpanKind::Typed).unwrap_or(spans.len());
            spans.insert(end, told("]"));
            spans.insert(0, told("["));
        }
        Some(spans)
    })
}

/// A repair's lines, each with `-`, `+` or, if it stays, a space.
pub fn repair_lines(repair: &Repair) -> Vec<(char, &str)> {
    let [before, after] = [&repair.before, &repair.after].map(|text| text.lines().collect::<Vec<_>>());
    let steps = similar::capture_diff_slices(similar::Algorithm::Myers, &before, &after);
    let changes = steps.iter().flat_map(|step| step.iter_changes(&before, &after));
    let sign = |tag| match tag {
        similar::ChangeTag::Equal => ' ',
        similar::ChangeTag::Delete => '-',
        similar::ChangeTag::Insert => '+',
    };
    changes.map(|change| (sign(change.tag()), change.value())).collect()
}

/// One space between two words can be seen as it is.
fn with_spaces_drawn(text: &str) -> String {
    if text.trim() != text || text.contains("  ") { text.replace(' ', "·") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_space_is_drawn_only_where_it_is_the_difference() {
        let line = |end: &str| {
            let spans = [(SpanKind::Printed, "\ta b"), (SpanKind::Changed, end)];
            Some(spans.map(|(kind, text)| Span { kind, text: text.into() }).to_vec())
        };
        let row = Row { expected: line("c d"), actual: line(" \t\r"), differs: true };
        let texts =
            sides(&row).map(|side| side.unwrap().into_iter().map(|span| span.text).collect::<String>());
        assert_eq!(texts, ["    a bc d", "    a b·<TAB><CR>"]);
    }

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
