//! Compares a file that a program wrote: as text if the reference's is text, and else byte by byte.

use super::sentences::first_difference;
use super::text::{is_same, readable};
use crate::assignment::Compare;
use crate::model::marks::{Row, Span, SpanKind};
use crate::text::count;

/// Few enough for two to stand side by side.
const BYTES_IN_A_ROW: usize = 8;
const ROWS_BEFORE: usize = 4;
const ROWS_SHOWN: usize = 16;
/// Text in an older encoding has a letter here and there that is not UTF-8. More than one byte in this many is data.
const ONE_STRAY_IN: usize = 5;

/// A sentence, unless the two count as the same.
pub fn difference(wanted: &[u8], written: &[u8], compare: &Compare) -> Option<String> {
    if is_text(wanted) {
        let (wanted, written) = (readable(wanted), readable(written));
        return (!is_same(&wanted, &written, compare))
            .then(|| first_difference(&wanted, &written, compare).0);
    }
    let at = first_differing(wanted, written)?;
    let what = match (wanted.get(at), written.get(at)) {
        (Some(one), Some(other)) => {
            format!("Expected the byte {one:#04x} at offset {at}, but got {other:#04x}.")
        }
        _ => format!("It is right up to offset {at}."),
    };
    Some(match wanted.len() == written.len() {
        true => what,
        false => format!("{what} It has {}, and should have {}.", count(written.len(), "byte"), wanted.len()),
    })
}

pub fn is_text(bytes: &[u8]) -> bool {
    let strays: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    strays * ONE_STRAY_IN <= bytes.len()
        && !bytes.iter().any(|byte| matches!(byte, 0..=6 | 14..=26 | 28..=31))
}

/// The bytes around the first difference, in hexadecimal.
pub fn hex_rows(wanted: &[u8], written: &[u8]) -> Vec<Row> {
    let first = (first_differing(wanted, written).unwrap_or(0) / BYTES_IN_A_ROW).saturating_sub(ROWS_BEFORE);
    let row = |start: usize| {
        let side = |bytes: &[u8], other: &[u8]| {
            let byte = |at: usize| {
                let kind = if bytes.get(at) == other.get(at) { SpanKind::Printed } else { SpanKind::Changed };
                let space = Span { kind: SpanKind::Printed, text: " ".to_owned() };
                Some([space, Span { kind, text: format!("{:02x}", bytes.get(at)?) }])
            };
            let offset = Span { kind: SpanKind::Printed, text: format!("{start:>6}:") };
            let spans = [offset].into_iter().chain((start..start + BYTES_IN_A_ROW).map_while(byte).flatten());
            (start < bytes.len()).then(|| spans.collect())
        };
        let differs = (start..start + BYTES_IN_A_ROW).any(|at| wanted.get(at) != written.get(at));
        Row { expected: side(wanted, written), actual: side(written, wanted), differs }
    };
    (first * BYTES_IN_A_ROW..wanted.len().max(written.len()))
        .step_by(BYTES_IN_A_ROW)
        .take(ROWS_SHOWN)
        .map(row)
        .collect()
}

fn first_differing(wanted: &[u8], written: &[u8]) -> Option<usize> {
    (0..wanted.len().max(written.len())).find(|at| wanted.get(*at) != written.get(*at))
}
