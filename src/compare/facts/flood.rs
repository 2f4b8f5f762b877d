//! Thins out a turn that has far more lines than the reference's, so that a debugging loop costs little time.
//!
//! A flood is many lines that differ only in their numbers. The lines that matter state a fact or are rare, so
//! those are kept. Some of the flood is always kept too, so that it still counts as extra text.

use std::collections::HashMap;

use crate::assignment::Facts;
use crate::compare::text::Turn;

/// A turn is left whole if it has at most this many times the words and lines of the reference's longest.
const TIMES_THE_REFERENCE: usize = 2;
/// It is also left whole if it has at most this many lines.
const LEAST_ROOM: usize = 100;
/// A long line takes the room of one line for each this many bytes.
const BYTES_PER_LINE: usize = 80;
/// How many of the kinds of line that do not fit keep their first line.
const SAMPLES: usize = 8;

/// The lines of one turn that differ only in their digits and spaces.
struct Kind {
    lines: Vec<usize>,
    size: usize,
    states_fact: bool,
}

/// How many lines a turn may have, where the reference has these turns.
pub fn room(reference: &[Turn]) -> usize {
    let size = |turn: &Turn| turn.printed.split_whitespace().count() + size(&turn.printed);
    (reference.iter().map(size).max().unwrap_or(0) * TIMES_THE_REFERENCE).max(LEAST_ROOM)
}

/// Gives whether any line was passed over.
pub fn thin(turn: &mut Turn, room: usize, facts: &Facts) -> bool {
    let text = &turn.printed;
    if text.len() < room || size(text) <= room {
        return false;
    }
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut kinds = kinds(&lines, &lines_with_facts(text, &lines, facts));
    kinds.sort_by_key(|kind| (!kind.states_fact, kind.size));
    let (mut kept, mut room, mut samples) = (Vec::new(), room, 0..SAMPLES);
    for kind in kinds {
        match room.checked_sub(kind.size) {
            Some(left) => {
                room = left;
                kept.extend(kind.lines);
            }
            None => kept.extend(samples.next().and(kind.lines.first())),
        }
    }
    kept.sort_unstable();
    let is_thinned = kept.len() < lines.len();
    turn.printed = kept.into_iter().map(|at| lines[at]).collect();
    is_thinned
}

fn size(text: &str) -> usize {
    text.bytes().filter(|byte| *byte == b'\n').count() + text.len() / BYTES_PER_LINE
}

fn lines_with_facts(text: &str, lines: &[&str], facts: &Facts) -> Vec<bool> {
    let ends = lines.iter().scan(0, |end, line| {
        *end += line.len();
        Some(*end)
    });
    let ends: Vec<usize> = ends.collect();
    let mut has_fact = vec![false; lines.len()];
    for span in facts.spans(text) {
        has_fact
            [ends.partition_point(|end| *end <= span.start)..=ends.partition_point(|end| *end < span.end)]
            .fill(true);
    }
    has_fact
}

/// In the order of their first lines.
fn kinds(lines: &[&str], has_fact: &[bool]) -> Vec<Kind> {
    let (mut kinds, mut places, mut key) = (Vec::<Kind>::new(), HashMap::<Vec<u8>, usize>::new(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        key.clear();
        key.extend(line.bytes().filter(|byte| !byte.is_ascii_digit() && !byte.is_ascii_whitespace()));
        // A line of bare numbers is not a blank one.
        key.push(u8::from(line.trim().is_empty()) + 2 * u8::from(has_fact[at]));
        let place = places.get(&key).copied().unwrap_or_else(|| {
            places.insert(key.clone(), kinds.len());
            kinds.push(Kind { lines: vec![], size: 0, states_fact: has_fact[at] });
            kinds.len() - 1
        });
        kinds[place].lines.push(at);
        kinds[place].size += if has_fact[at] { 1 } else { 1 + line.len() / BYTES_PER_LINE };
    }
    kinds
}
