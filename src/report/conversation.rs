//! One failing case in the terminal: the conversation, with the expected line above the line that came.

use std::ops::Range;

use anstyle::Style;

use super::folding::{Piece, fold, repeat_words, sides, window};
use super::text::{BAD, BOLD, DIM, GOOD, TYPED, paint, wrap};
use super::words;
use crate::model::marks::{Evidence, Span, SpanKind};
use crate::printable::one_line;

/// The whole of one case.
pub fn evidence_view(evidence: &Evidence) -> String {
    whole(evidence, "")
}

pub fn whole(evidence: &Evidence, indent: &str) -> String {
    heading(evidence, indent) + &rows(evidence, 0..evidence.rows.len(), indent)
}

/// The few lines around the difference, and the input that led there.
pub fn excerpt(evidence: &Evidence, indent: &str) -> String {
    let mut view = heading(evidence, indent);
    let (shown, typed) = (window(evidence, 4, 1), words::typed(evidence));
    let mut out_of_view = evidence.rows[..shown.start].iter().flat_map(|row| row.actual.iter().flatten());
    if out_of_view.any(|span| span.kind == SpanKind::Typed) {
        let lines: Vec<_> = typed.iter().map(|line| format!("‹{}›", one_line(line))).collect();
        view += &wrap(&format!("{indent}Typed so far: "), &lines.join(" "));
    }
    view + &rows(evidence, shown, indent)
}

pub fn heading(evidence: &Evidence, indent: &str) -> String {
    let hidden = if evidence.hidden { " (hidden)" } else { "" };
    let mut view = format!("{indent}Case: {}{hidden}\n", paint(BOLD, one_line(&evidence.case)));
    if !evidence.what.is_empty() {
        view += &wrap(indent, &evidence.what);
    }
    if !evidence.args.is_empty() {
        view += &format!("{indent}{}: {}\n", words::given(evidence), one_line(&words::shell(&evidence.args)));
    }
    view
}

fn rows(evidence: &Evidence, range: Range<usize>, indent: &str) -> String {
    let line = |label: &str, style, text: &str| {
        format!("{indent}{} {} {text}\n", paint(style, format!("{label:>10}")), paint(DIM, "│"))
    };
    let aside = |text: String| line("", DIM, &paint(DIM, format!("… {text}")));
    let mut view = String::new();
    if range.start > 0 {
        view += &aside(words::count(range.start, "earlier line"));
    }
    for piece in fold(evidence, range) {
        let at = match piece {
            Piece::Row(at) => at,
            Piece::Repeat { lines, times } => {
                view += &aside(repeat_words(lines, times));
                continue;
            }
        };
        let [expected, actual] = &sides(&evidence.rows[at]);
        if !evidence.rows[at].differs {
            if let Some(spans) = actual.as_ref().or(expected.as_ref()) {
                view += &line("", DIM, &draw(spans, Style::new()).0);
            }
            continue;
        }
        let arrow = if at == evidence.focus { "> " } else { "" };
        if let Some(spans) = expected {
            let label = if actual.is_some() { "expected" } else { "missing" };
            view += &line(&format!("{arrow}{label}"), GOOD, &draw(spans, GOOD.bold()).0);
        }
        if let Some(spans) = actual {
            let (text, carets) = draw(spans, BAD.bold());
            let is_told = spans.iter().any(|span| span.kind == SpanKind::Told);
            view += &line(
                &format!("{arrow}{}", if expected.is_some() || is_told { "got" } else { "extra" }),
                BAD,
                &text,
            );
            if at == evidence.focus && expected.is_some() && !carets.is_empty() {
                view += &line("", DIM, &paint(BAD, carets));
            }
        }
    }
    view
}

/// The line, and a line of `^` to go under its changed parts.
fn draw(spans: &[Span], changed: Style) -> (String, String) {
    let (mut line, mut carets) = (String::new(), String::new());
    for span in spans {
        let (text, style, under) = match span.kind {
            SpanKind::Printed => (span.text.clone(), Style::new(), " "),
            SpanKind::Changed => (span.text.clone(), changed, "^"),
            SpanKind::Typed => (format!("‹{}›", span.text), TYPED, " "),
            SpanKind::Told => (span.text.clone(), Style::new().italic(), " "),
        };
        carets += &under.repeat(text.chars().count());
        line += &paint(style, text);
    }
    (line, carets.trim_end().to_owned())
}
