//! Mends a typo in what a program prints, from the words that the open cases expect in its place.

use std::collections::BTreeMap;
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::draft::Draft;
use super::traced::Trace;
use crate::compare::{Verdict, readable, without_colours};
use crate::lang::{Catalogue, Change, Piece};
use crate::model::mistake::Mistake;
use crate::model::submission::Source;
use crate::run::Voice;

pub const TYPO: &str = "a message is not as the handout has it";
pub const NO_LAST_BRANCH: &str = "a last `else` is missing, so some values get no answer";

/// More than this is a program in its own words, and no slip.
const MOST_PIECES: usize = 8;
const MOST_CHARACTERS: usize = 45;
/// Each is tried with a build of its own.
const MOST_BRANCHES: usize = 2;
/// Lining up takes the square of the length.
const MOST_WORDS: usize = 1500;

pub enum Typos {
    None,
    Few(Vec<Change>),
    TooMany,
}

pub fn typos(draft: &Draft, traces: &[Trace], all: &Catalogue) -> Typos {
    // For each piece, how many of its printings ask for each wording. Those that are right vote too.
    let mut votes: BTreeMap<usize, BTreeMap<String, usize>> = BTreeMap::new();
    for (verdict, trace) in draft.verdicts.iter().zip(traces).filter(|(it, _)| !it.trial.case.hidden) {
        for (piece, wanted) in wanted_words(verdict, trace, &all.pieces).into_iter().flatten() {
            *votes.entry(piece).or_default().entry(wanted).or_default() += 1;
        }
    }
    let winner = |(piece, votes): (usize, BTreeMap<String, usize>)| {
        let (piece, total) = (&all.pieces[piece], votes.values().sum::<usize>());
        let (wanted, count) = votes.into_iter().max_by_key(|(_, count)| *count)?;
        (wanted != piece.printed && count * 2 > total).then_some((piece, wanted))
    };
    let changed: Vec<(&Piece, String)> = votes.into_iter().filter_map(winner).collect();
    let characters: usize =
        changed.iter().map(|(piece, wanted)| strsim::levenshtein(&piece.printed, wanted)).sum();
    let change = |(piece, wanted): &(&Piece, String)| Change {
        file: piece.file,
        range: piece.range.clone(),
        text: (piece.spell)(wanted),
    };
    match changed.len() {
        0 => Typos::None,
        count if count > MOST_PIECES || characters > MOST_CHARACTERS => Typos::TooMany,
        _ => Typos::Few(changed.iter().map(change).collect()),
    }
}

/// Whether it changes more than spaces and line breaks.
pub fn changes_words(change: &Change, sources: &[Source]) -> bool {
    let bare = |spelt: &str| spelt.replace(r"\n", "").replace(r"\t", "").replace(' ', "");
    bare(&sources[change.file].text[change.range.clone()]) != bare(&change.text)
}

/// Ways to say a message that an open case lacks, where a chain of tests has nothing for that case.
pub fn last_branches(draft: &Draft, traces: &[Trace], all: &Catalogue) -> Vec<Change> {
    let open = draft.verdicts.iter().zip(traces).filter(|(verdict, _)| !verdict.trial.case.hidden);
    let mut missing =
        open.flat_map(|(verdict, trace)| verdict.faults().map(move |(_, fault)| (fault, trace)));
    let is_message = |line: &&str| !line.contains(|c: char| c.is_ascii_digit());
    let found = missing.find_map(|(fault, trace)| {
        Some((
            fault.line.as_deref().filter(is_message).filter(|_| fault.mistake == Mistake::MissingMessage)?,
            trace,
        ))
    });
    let Some((line, trace)) = found else { return vec![] };
    let reached = all.open_ends.iter().filter(|end| trace.sites.contains(&end.site));
    reached
        .rev()
        .take(MOST_BRANCHES)
        .map(|end| Change { file: end.file, range: end.range.clone(), text: (end.spell)(line) })
        .collect()
}

/// Each printing of a piece in one case, with what stands in its place in the expected output.
fn wanted_words(verdict: &Verdict, trace: &Trace, pieces: &[Piece]) -> Option<Vec<(usize, String)>> {
    let trial = Some(&verdict.trial).filter(|it| it.actual.crash().is_none())?;
    let expected = trial
        .case
        .stated()
        .map(<[u8]>::to_vec)
        .or_else(|| Some(trial.expected.as_ref()?.all(Voice::Printed)))?;
    let expected = without_colours(readable(&expected));
    let (mut said, mut printings) = (String::new(), Vec::<(usize, Range<usize>)>::new());
    for (_, site, text) in &trace.printed {
        let mut from = 0;
        for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| Some(piece.site) == *site) {
            if let Some(at) = text[from..].find(&piece.printed) {
                printings.push((index, said.len() + from + at..said.len() + from + at + piece.printed.len()));
                from += at + piece.printed.len();
            }
        }
        said += text;
    }
    let (old, new) = (words(&said), words(&expected));
    if old.len().max(new.len()) > MOST_WORDS {
        return None;
    }
    let starts: Vec<usize> =
        old.iter().map(|word| word.as_ptr().addr() - said.as_ptr().addr()).chain([said.len()]).collect();
    let mut changes: Vec<Vec<(Range<usize>, String)>> = vec![vec![]; printings.len()];
    for step in
        capture_diff_slices(Algorithm::Myers, &old, &new).into_iter().filter(|it| it.tag() != DiffTag::Equal)
    {
        let (gone, wanted) =
            (starts[step.old_range().start]..starts[step.old_range().end], new[step.new_range()].concat());
        let holds = |(_, range): &(usize, Range<usize>)| range.start <= gone.start && gone.end <= range.end;
        // A number is a result, which is not to be written into a message.
        if let Some(at) =
            printings.iter().position(holds).filter(|_| !wanted.contains(|c: char| c.is_ascii_digit()))
        {
            changes[at].push((gone, wanted));
        }
    }
    let mut rewritten = Vec::new();
    for ((piece, range), changes) in printings.into_iter().zip(changes) {
        let mut text = said[range.clone()].to_owned();
        for (gone, wanted) in changes.iter().rev() {
            text.replace_range(gone.start - range.start..gone.end - range.start, wanted);
        }
        rewritten.push((piece, text));
    }
    Some(rewritten)
}

/// Runs of letters and digits, and single other characters.
fn words(text: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()).max(first.len_utf8());
        words.push(&rest[..length]);
        rest = &rest[length..];
    }
    words
}
