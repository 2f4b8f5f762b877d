//! Finds the lines that misuse memory. Each is one loss, however many cases and blocks show it.

use super::Findings;
use crate::assignment::called_in;
use crate::compare::Verdict;
use crate::lang::Ability;
use crate::model::marks::{Evidence, Loss};
use crate::model::mistake::Mistake;
use crate::model::note::{Note, Place};
use crate::model::outcome::Why;
use crate::run::{Ending, MemoryFault, Misuse};
use crate::text::count;

/// One mistake, as the first case that shows it does.
struct Found<'v> {
    fault: MemoryFault,
    verdicts: Vec<&'v Verdict<'v>>,
}

/// Why the runs cannot tell whether memory is used well, if they cannot.
pub fn why_not_judged(findings: &Findings) -> Option<Why> {
    let runs = || findings.verdicts.iter().filter(|it| it.trial.was_run()).map(|it| &it.trial.actual);
    match () {
        () if !findings.language.can(Ability::Sanitize) => Some(Why::Language),
        () if runs().next().is_none() => Some(Why::NotReached),
        () if runs().all(|run| !run.heap.is_checked) => Some(Why::NoSanitizer),
        () if runs().all(|run| run.crash().is_some() && run.heap.faults.is_empty()) => Some(Why::Crashed),
        () => None,
    }
}

pub fn losses(findings: &Findings) -> Vec<Loss> {
    let mut verdicts: Vec<&Verdict> = findings.verdicts.iter().collect();
    // So that the order in which the cases are written moves no mark.
    verdicts.sort_by_key(|it| (it.trial.case.hidden, it.trial.case.name.len(), &it.trial.case.name));
    let mut all: Vec<Found> = Vec::new();
    for verdict in verdicts {
        let mut faults = errors(verdict);
        // After an error, what is left over may be no fault of its own.
        if faults.is_empty() {
            faults = leaks(verdict, findings);
        }
        for fault in faults {
            match all.iter_mut().find(|known| is_same_mistake(&known.fault, &fault)) {
                Some(known) if known.verdicts.iter().any(|it| std::ptr::eq(*it, verdict)) => {}
                Some(known) => known.verdicts.push(verdict),
                None => all.push(Found { fault, verdicts: vec![verdict] }),
            }
        }
    }
    leave_out_echoes(&mut all, findings);
    all.sort_by(|one, other| one.fault.at.cmp(&other.fault.at));
    all.iter().filter_map(loss).collect()
}

/// Advice for each line that opens a file which is still open when the program ends.
pub fn unclosed_files(verdicts: &[Verdict]) -> Vec<Note> {
    let faults = verdicts.iter().flat_map(|verdict| &verdict.trial.actual.heap.faults);
    let mut places: Vec<&Place> = faults
        .filter(|fault| fault.misuse == Misuse::UnclosedFile)
        .filter_map(|fault| fault.at.as_ref())
        .collect();
    places.sort();
    places.dedup();
    let text = "The file that is opened here is not always closed with `fclose`.";
    places.into_iter().map(|place| Note::at(&place.file, place.line, text)).collect()
}

/// A sentence on the line of an error. Leaks are no errors.
pub fn error(fault: &MemoryFault) -> Option<Note> {
    if let (None, Some(Place { file, line })) = (&fault.at, &fault.freed) {
        return Some(Note::at(file, *line, "This line frees a block that the course's library still needs."));
    }
    let (place, of) = (fault.at.as_ref()?, |other: &Option<Place>| other.as_ref().map(|it| line(it, fault)));
    let block = of(&fault.allocated).map(|it| format!("the block that was allocated on {it}"));
    let freed = of(&fault.freed).map(|it| format!(" on {it}")).unwrap_or_default();
    let or_given = block.as_deref().unwrap_or("a block that it was given");
    let text = match fault.misuse {
        Misuse::Overflow => format!("This line goes outside {}.", block.as_deref().unwrap_or("an array")),
        Misuse::UseAfterFree => format!("This line uses {or_given}, after it was freed{freed}."),
        Misuse::DoubleFree => format!("This line frees {or_given}, which was freed already{freed}."),
        Misuse::BadFree => "This line frees something that did not come from `malloc`.".to_owned(),
        Misuse::Leak | Misuse::GivenLeak | Misuse::UnclosedFile => return None,
    };
    Some(Note::at(&place.file, place.line, text))
}

/// An array that is too small is overrun on every line that uses it, and only the first counts. An overflow can also
/// spoil a link, so that the program then follows it to a freed block like it, or frees what is no block.
fn errors(verdict: &Verdict) -> Vec<MemoryFault> {
    let mut found: Vec<MemoryFault> = Vec::new();
    for fault in verdict.trial.actual.heap.faults.iter().filter(|fault| error(fault).is_some()) {
        let explains = |known: &MemoryFault| match (known.misuse, fault.misuse) {
            (Misuse::Overflow, Misuse::BadFree) => true,
            (Misuse::Overflow, Misuse::UseAfterFree) => {
                known.allocated.is_some() && known.allocated == fault.allocated
            }
            (one, other) => one == other && known.allocated == fault.allocated,
        };
        if !found.iter().any(explains) {
            found.push(fault.clone());
        }
    }
    found
}

/// Nobody is asked to free what the reference leaves. A function that gives the wrong list has lost nodes by that.
fn leaks(verdict: &Verdict, findings: &Findings) -> Vec<MemoryFault> {
    let (case, own) = (verdict.trial.case, &verdict.trial.actual.heap);
    let left = |misuse| verdict.trial.expected.as_ref().map_or(0, |it| it.heap.count(misuse));
    let has_ended = verdict.trial.expected.as_ref().is_none_or(|it| matches!(it.ending, Ending::Exited(_)));
    if !has_ended || case.is_call() && verdict.faults().any(|(_, it)| it.mistake == Mistake::WrongResult) {
        return vec![];
    }
    let function = findings.built.symbols.defined.iter().find(|it| case.setup.tests.contains(&it.name));
    let as_charged = |fault: &MemoryFault| match fault.misuse {
        Misuse::Leak if left(Misuse::Leak) == 0 && fault.at.is_some() => Some(fault.clone()),
        Misuse::GivenLeak if fault.blocks > left(Misuse::GivenLeak) => Some(MemoryFault {
            blocks: fault.blocks - left(Misuse::GivenLeak),
            at: function.and_then(|it| it.place.clone()),
            ..fault.clone()
        }),
        _ => None,
    };
    own.faults.iter().filter_map(as_charged).collect()
}

/// A function that does not free what it is given also leaks in every longer case that calls it. There the leak
/// shows under another function, or on the line that allocates.
fn leave_out_echoes(all: &mut Vec<Found>, findings: &Findings) {
    let calls = |verdict: &Verdict| {
        verdict.trial.case.written_call().map(|call| called_in(call, &findings.assignment.functions))
    };
    let culprit = |found: &Found| {
        let mut alone = found.verdicts.iter().filter_map(|it| calls(it)).filter(|names| names.len() == 1);
        alone.next().filter(|_| found.fault.misuse == Misuse::GivenLeak)?.pop()
    };
    let culprits: Vec<String> = all.iter().filter_map(culprit).collect();
    // A whole program may call any function.
    let may_call = |verdict: &&Verdict, name| calls(verdict).is_none_or(|names| names.contains(name));
    all.retain(|found| {
        let is_explained = |it: &&Verdict| culprits.iter().any(|name| may_call(it, name));
        !is_leak(&found.fault) || culprit(found).is_some() || !found.verdicts.iter().all(is_explained)
    });
}

fn is_leak(fault: &MemoryFault) -> bool {
    matches!(fault.misuse, Misuse::Leak | Misuse::GivenLeak)
}

/// A block that is too small, freed too early or never allocated is one mistake on whichever lines it shows.
fn is_same_mistake(one: &MemoryFault, other: &MemoryFault) -> bool {
    let share =
        |place: fn(&MemoryFault) -> &Option<Place>| place(one).is_some() && place(one) == place(other);
    is_leak(one) == is_leak(other) && one.at == other.at
        || [one.misuse, other.misuse] == [Misuse::Overflow; 2] && share(|it| &it.allocated)
        || share(|it| &it.freed)
        || [one.misuse, other.misuse] == [Misuse::BadFree; 2]
}

fn loss(found: &Found) -> Option<Loss> {
    let (fault, verdict) = (&found.fault, found.verdicts.first()?);
    // A case that frees all that it made has given it to other functions, and one of those is at fault.
    let has_steps = verdict.trial.case.written_call().is_some_and(|call| call.contains(';'));
    let after = if has_steps { " Look at the functions that take it out or end it." } else { "" };
    let (mistake, leak) = match fault.misuse {
        Misuse::Overflow => (Mistake::Overflow, None),
        Misuse::UseAfterFree => (Mistake::UseAfterFree, None),
        Misuse::DoubleFree => (Mistake::DoubleFree, None),
        Misuse::BadFree => (Mistake::BadFree, None),
        Misuse::Leak => (Mistake::Leak, Some(format!("What is allocated here is not always freed.{after}"))),
        Misuse::GivenLeak => {
            let tested = verdict.trial.case.setup.tests.join("`, `");
            (Mistake::Leak, Some(format!("`{tested}` does not free all that it should of what it is given.")))
        }
        Misuse::UnclosedFile => return None,
    };
    let note = leak.map(|text| Note { text, place: fault.at.clone() }).or_else(|| error(fault))?;
    let what = match fault.misuse {
        Misuse::GivenLeak => {
            format!("This case ends with {} that should have been freed.", count(fault.blocks, "block"))
        }
        _ => "This case shows it.".to_owned(),
    };
    let evidence = vec![Evidence { what, ..super::evidence(verdict, None) }];
    Some(Loss { cases: found.verdicts.len(), evidence, ..Loss::new(mistake, vec![note]) })
}

/// With its file only if that is another than the fault's.
fn line(place: &Place, fault: &MemoryFault) -> String {
    match fault.at.as_ref().is_some_and(|at| at.file == place.file) {
        true => format!("line {}", place.line),
        false => format!("line {} of {}", place.line, place.file),
    }
}
