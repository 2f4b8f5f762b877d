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
    let (shorter, surplus) = (wanted.len().min(written.len()), wanted.len().abs_diff(written.len()));
    let sizes = format!("It has {}, and should have {}.", count(written.len(), "byte"), wanted.len());
    let Some((one, other)) = wanted.get(at).zip(written.get(at)) else {
        return Some(format!("It is right up to offset {at}. {sizes}"));
    };
    let first = format!("Expected the byte {one:#04x} at offset {at}, but got {other:#04x}.");
    let differing: Vec<usize> = (at..shorter).filter(|at| wanted[*at] != written[*at]).collect();
    let rest = match differing[..] {
        _ if surplus > 0 && at + alike_at_end(wanted, written) >= shorter => {
            let fault = if wanted.len() > written.len() { "left out" } else { "put in" };
            format!("The rest is right, but for {} {fault} there.", count(surplus, "byte"))
        }
        _ if surplus > 0 => sizes,
        [_, .., last] => {
            format!("In all, {} of its {shorter} bytes differ, the last at offset {last}.", differing.len())
        }
        _ => "All the others are right.".to_owned(),
    };
    Some(format!("{first} {rest}"))
}

/// How much of the two is alike, from 0 to 1: by words in a text, and else by bytes.
pub fn likeness(wanted: &[u8], written: &[u8]) -> f64 {
    if !is_text(wanted) {
        return share_alike(wanted, written);
    }
    let [wanted, written] = [wanted, written].map(|bytes| readable(bytes).to_lowercase());
    let [wanted, written] = [&wanted, &written].map(|text| text.split_whitespace().collect::<Vec<_>>());
    share_alike(&wanted, &written)
}

/// Counts from the start, or if something was put in or left out, from the end once the two have parted.
fn share_alike<T: PartialEq>(wanted: &[T], written: &[T]) -> f64 {
    let start = wanted.iter().zip(written).take_while(|(one, other)| one == other).count();
    let (wanted_rest, rest) = (&wanted[start..], &written[start..]);
    let forwards = wanted_rest.iter().zip(rest).filter(|(one, other)| one == other).count();
    let backwards =
        wanted_rest.iter().rev().zip(rest.iter().rev()).filter(|(one, other)| one == other).count();
    (start + forwards.max(backwards)) as f64 / wanted.len().max(written.len()).max(1) as f64
}

fn alike_at_end(wanted: &[u8], written: &[u8]) -> usize {
    wanted.iter().rev().zip(written.iter().rev()).take_while(|(one, other)| one == other).count()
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
