//! Judges all the files that a program wrote in one case. However many are wrong, that is one fault.

use std::collections::BTreeSet;

use super::files::{difference, likeness};
use super::verdict::{Fault, Trial};
use crate::assignment::{Compare, Ignore};
use crate::model::mistake::Mistake;
use crate::run::{Conversation, Ending, Voice};
use crate::text::count;

/// The percentage that a file keeps if it is at least so alike the right one, where marks go by cases.
const NEAR_MISS: (f64, u32) = (0.8, 67);
const ATTEMPT: (f64, u32) = (0.4, 33);

/// What has become of one name.
#[derive(Clone, Copy, PartialEq)]
enum State<'r> {
    Absent,
    /// It is a data file, and as it was given.
    Untouched,
    Holds(&'r [u8]),
}

/// One file that is not as it should be.
struct Wrong<'r> {
    name: &'r str,
    what: String,
    kept: u32,
    is_due: bool,
}

/// Whether the reference leaves anything that a program which does nothing would not.
pub fn is_any_due(trial: &Trial) -> bool {
    trial.expected.as_deref().is_some_and(|expected| {
        expected.files.iter().any(|(name, bytes)| match bytes {
            Some(bytes) => !(bytes.is_empty() && has_given_up(expected)),
            None => trial.case.is_given(name),
        })
    })
}

/// Whether the files would all be right but for their spaces and empty lines.
pub fn is_only_spacing(trial: &Trial) -> bool {
    let mut loose = Compare::ignoring(&[Ignore::Spacing, Ignore::EmptyLines]);
    loose.tolerance = trial.case.compare.tolerance;
    let (wanted, written) = (trial.expected.as_ref().map_or(&[][..], |it| &it.files), &trial.actual.files);
    wanted.len() == written.len()
        && wanted.iter().zip(written).all(|pair| match pair {
            ((name, Some(due)), (own, Some(got))) => name == own && difference(due, got, &loose).is_none(),
            (due, got) => due == got,
        })
}

pub fn fault(trial: &Trial) -> Option<Fault> {
    let (expected, actual) = (trial.expected.as_deref()?, &*trial.actual);
    // A built-in game tells of no files at all.
    let is_known = |name: &&String| !expected.files.is_empty() || !trial.case.compare.files().contains(name);
    let names: BTreeSet<&String> =
        expected.files.iter().chain(&actual.files).map(|(name, _)| name).filter(is_known).collect();
    let mut wrong: Vec<Wrong> = names.iter().filter_map(|name| judged(trial, expected, name)).collect();
    let misplaced = find_misnamed(trial, expected, &mut wrong);
    wrong.retain(|it| it.is_due || !misplaced.contains(it.name));
    wrong.sort_by_key(|it| !it.is_due);

    let due = expected.files.iter().filter(|(_, bytes)| bytes.is_some()).count();
    let right = due.saturating_sub(wrong.iter().filter(|it| it.is_due).count());
    let kept = (100 * right + wrong.iter().filter(|it| it.is_due).map(|it| it.kept as usize).sum::<usize>())
        .checked_div(due)
        .map_or(NEAR_MISS.1, |kept| NEAR_MISS.1.min(kept as u32));
    let (first, others) = wrong.split_first()?;
    let what = match others {
        [] => first.what.clone(),
        [other] => format!("{} {}", first.what, other.what),
        [other, ..] => format!(
            "{} {} are wrong too, such as {}.",
            first.what,
            count(others.len(), "more file"),
            other.name
        ),
    };
    let last = actual.said(Voice::Typed).count();
    Some(Fault { kept, ..Fault::new(Mistake::WrittenFile, what, last).about(first.name) })
}

fn judged<'r>(trial: &Trial, expected: &Conversation, name: &'r str) -> Option<Wrong<'r>> {
    let (case, actual) = (trial.case, &*trial.actual);
    let was_given = case.is_given(name);
    // Whether a program opens its output before it finds that it cannot go on is nothing that a handout says.
    let is_lenient = case.is_in_order() || !case.compare.files().iter().any(|entry| entry == name);
    let state = |run| match state(run, name, was_given) {
        State::Holds([]) if is_lenient && !was_given && has_given_up(expected) => State::Absent,
        state => state,
    };
    let (due, got) = (state(expected), state(actual));
    let (what, kept) = match (due, got) {
        (State::Holds(wanted), State::Holds(written)) => {
            let what = difference(wanted, written, &case.compare)?;
            match actual.copies.iter().find(|(copy, _)| copy == name) {
                Some((_, original)) if original == name => (format!("The program did not change {name}."), 0),
                Some((_, original)) => {
                    (format!("In {name}: {what} It is an unchanged copy of {original}."), 0)
                }
                None if written.is_empty() => (format!("In {name}: {what} The file is empty."), 0),
                None => (format!("In {name}: {what}"), kept(likeness(wanted, written))),
            }
        }
        _ if due == got => return None,
        (State::Holds(_), State::Untouched) => (format!("The program did not change {name}."), 0),
        (State::Untouched, State::Holds(_)) => (format!("The program should not have changed {name}."), 0),
        (_, State::Absent) if was_given => (format!("The program should not have removed {name}."), 0),
        (_, State::Absent) => (format!("The program did not write {name}."), 0),
        _ if was_given => (format!("The program did not remove {name}."), 0),
        _ => (format!("The program should not have written {name}."), 0),
    };
    Some(Wrong { name, what, kept, is_due: matches!(due, State::Holds(_)) })
}

/// Tells of each file whose content has gone elsewhere, and gives the names of those places.
fn find_misnamed<'r>(trial: &'r Trial, expected: &Conversation, wrong: &mut [Wrong]) -> BTreeSet<&'r str> {
    let actual = &*trial.actual;
    let compared = actual.files.iter().filter(|(name, _)| wrong.iter().any(|it| it.name == name));
    let mut spare: Vec<(&str, &[u8])> = (compared.filter_map(|(name, bytes)| Some((name, bytes.as_ref()?))))
        .chain(actual.strays.iter().map(|(name, bytes)| (name, bytes)))
        .map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
        .collect();
    let mut places = BTreeSet::new();
    for file in wrong.iter_mut() {
        let (name, State::Holds(wanted)) = (file.name, state(expected, file.name, false)) else { continue };
        // Many files are told apart by their bytes alone, since comparing each pair as text would take long.
        let is_few = spare.len() <= 2;
        let holds_it = |(_, bytes): &(&str, &[u8])| {
            !wanted.is_empty()
                && (*bytes == wanted || is_few && difference(wanted, bytes, &trial.case.compare).is_none())
        };
        if let Some(at) = spare.iter().position(holds_it) {
            let (place, _) = spare.remove(at);
            (file.what, file.kept) = (format!("What belongs in {name} was written to {place}."), NEAR_MISS.1);
            places.insert(place);
        } else if let ([(stray, bytes), ..], State::Absent) = (&actual.strays[..], state(actual, name, false))
        {
            (file.what, file.kept) =
                (format!("{} It wrote {stray}.", file.what), kept(likeness(wanted, bytes)).min(ATTEMPT.1));
        }
    }
    places
}

fn state<'r>(run: &'r Conversation, name: &str, was_given: bool) -> State<'r> {
    match run.files.iter().find(|(file, _)| file == name) {
        Some((_, Some(bytes))) => State::Holds(bytes),
        None if was_given => State::Untouched,
        _ => State::Absent,
    }
}

/// Whether the reference refused the case: it wrote nothing, or only left an empty file when it failed.
fn has_given_up(expected: &Conversation) -> bool {
    let mut written = expected.files.iter().filter_map(|(_, bytes)| bytes.as_ref());
    matches!(expected.ending, Ending::Exited(1..)) || written.next().is_none()
}

fn kept(likeness: f64) -> u32 {
    [NEAR_MISS, ATTEMPT].into_iter().find(|(least, _)| likeness >= *least).map_or(0, |(_, kept)| kept)
}
