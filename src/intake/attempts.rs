//! Makes one student's submission out of their attempts, and says what became of each file.

use std::collections::HashSet;

use super::contents::{self, Item, What};
use super::handin::{Attempt, Fate, FileFate, Handin, Upload};
use super::{code, kinds, makefiles, names};
use crate::lang::c::syntax::defines_main;
use crate::model::flag::Flag;
use crate::model::submission::{Companion, Makefile, Source, Submission};
use crate::text::base_name;
use crate::text::first_few;

/// How long a chain of includes is followed into an earlier attempt.
const MAX_INCLUDE_DEPTH: usize = 8;

/// Uses the latest attempt, and takes from earlier ones only the files that it needs in order to build.
pub fn submission(handin: Handin) -> (Submission, Vec<FileFate>) {
    let Handin { student, mut attempts, flags } = handin;
    let mut submission = Submission { student, flags, ..Submission::default() };
    let latest = attempts.pop().unwrap_or_default();
    let (mut items, mut problem) = read(&latest);
    submission.handed_in = latest.handed_in;
    let (mut superseded, mut earlier_makefile) = (Vec::new(), None);
    for attempt in attempts.into_iter().rev() {
        let (mut earlier, earlier_problem) = read(&attempt);
        if let (Some(why), None) = (&problem, &earlier_problem) {
            let what = format!("an earlier attempt was graded, because in the latest {why}");
            submission.flags.push(Flag::EarlierAttempt(what));
            submission.handed_in = attempt.handed_in;
            problem = None;
            // A report that was sent on its own afterwards still goes with the work.
            superseded.extend(items.extract_if(.., |item| !matches!(item.what, What::Companion(_))));
            items.append(&mut earlier);
        } else if problem.is_none() {
            let borrowed = borrow(&mut items, &mut earlier);
            // An attempt that holds only what changed may lack the Makefile too.
            earlier_makefile =
                earlier_makefile.or_else(|| makefiles::of(&earlier).filter(|_| borrowed.is_some()));
            submission.flags.extend(borrowed.map(Flag::EarlierAttempt));
        }
        superseded.append(&mut earlier);
    }
    let makefile = makefiles::of(&items).or(earlier_makefile);
    let (sources_in, copies) = names::tidy(&mut items);
    submission.copies = copies;
    submission.makefile = makefile.map(|makefile| Makefile { sources_in, ..makefile });

    let id = submission.student.id.clone();
    let fate = |path, fate, why| FileFate { path, student: Some(id.clone()), fate, why };
    let mut fates = Vec::new();
    let mut faults = Vec::new();
    for Item { path, name, what, .. } in items {
        fates.push(match what {
            What::Source(text) if problem.is_none() => {
                let why = (base_name(&path) != base_name(&name)).then(|| format!("as {name}"));
                submission.sources.push(Source { name, text });
                fate(path, Fate::Graded, why)
            }
            What::Source(_) => fate(path, Fate::Ignored, Some("there is no code to grade".into())),
            What::Program(bytes) => {
                submission.companions.push(Companion { name, program: Some(bytes) });
                fate(path, Fate::Companion, Some("a program".into()))
            }
            What::Companion(_) | What::Misnamed(_) => {
                submission.companions.push(Companion { name, program: None });
                fate(path, Fate::Companion, None)
            }
            What::Ignored(why) => fate(path, Fate::Ignored, Some(why)),
            What::Faulty(why) => {
                if why != contents::EMPTY {
                    faults.push(format!("{name} {why}"));
                }
                fate(path, Fate::Ignored, Some(format!("it {why}")))
            }
        });
    }
    let other_attempt =
        |item: Item| fate(item.path, Fate::Ignored, Some("another attempt was graded".into()));
    fates.extend(superseded.into_iter().map(other_attempt));
    submission.sources.sort_by(|a, b| a.name.cmp(&b.name));
    submission.companions.sort_by(|a, b| a.name.cmp(&b.name));
    match &problem {
        Some(why) => submission.flags.push(Flag::Unreadable(why.clone())),
        None if faults.is_empty() => {}
        None => {
            submission.flags.push(Flag::PartlyRead(format!("not all was read: {}", first_few(&faults, "; "))))
        }
    }
    submission.unreadable = problem;
    (submission, fates)
}

/// An attempt's files, and why they cannot be graded, if so.
fn read(attempt: &Attempt) -> (Vec<Item>, Option<String>) {
    match contents::read(&attempt.uploads) {
        Ok(items) => {
            let problem = why_unreadable(&items);
            (items, problem)
        }
        Err(refusal) => {
            let refused = |upload: &Upload| Item {
                path: upload.entry.path.clone(),
                name: upload.name.clone(),
                what: What::Ignored(refusal.clone()),
                for_make: None,
            };
            (attempt.uploads.iter().map(refused).collect(), Some(refusal))
        }
    }
}

fn why_unreadable(items: &[Item]) -> Option<String> {
    let is_gradable = |item: &Item| match &item.what {
        What::Source(text) => !text.trim().is_empty() && !item.name.ends_with(".h"),
        what => matches!(what, What::Program(_)),
    };
    if items.iter().any(is_gradable) {
        return None;
    }
    let cause = |Item { name, what, .. }: &Item| match what {
        What::Faulty(why) => Some(format!("{name} {why}")),
        What::Companion(Some(kind)) => Some(format!("{name} is {kind}, not source code")),
        What::Source(text) if text.trim().is_empty() => Some(format!("{name} {}", contents::EMPTY)),
        What::Source(_) => Some(format!("{name} is a header, with no C file to go with it")),
        _ => None,
    };
    let causes: Vec<String> = items.iter().filter_map(cause).collect();
    if !causes.is_empty() {
        return Some(first_few(&causes, "; "));
    }
    let is_named =
        |item: &&Item| matches!(item.what, What::Companion(_)) || kinds::is_project_file(&item.name);
    let others: Vec<String> = items.iter().filter(is_named).map(|item| item.name.clone()).collect();
    Some(match others.is_empty() {
        true => "the submission is empty".into(),
        false => format!("there is no source code, only {}", first_few(&others, ", ")),
    })
}

/// Moves over the sources that `items` lacks, since a later attempt may hold only what changed.
fn borrow(items: &mut Vec<Item>, earlier: &mut Vec<Item>) -> Option<String> {
    let mut borrowed = Vec::new();
    // A borrowed file may itself include files that have to be borrowed.
    for _ in 0..MAX_INCLUDE_DEPTH {
        let sources = || items.iter().filter_map(|item| Some((base_name(&item.name), item.source()?)));
        let present: HashSet<&str> = sources().map(|(name, _)| name).collect();
        let included: HashSet<String> = sources()
            .flat_map(|(_, text)| code::includes(text))
            .map(|path| base_name(&path).into())
            .collect();
        let has_main = sources().any(|(_, text)| defines_main(text));
        let is_needed = |item: &mut Item| {
            let (name, Some(text)) = (base_name(&item.name), item.source()) else { return false };
            !present.contains(name)
                && match name.strip_suffix(".c") {
                    Some(_) if defines_main(text) => !has_main,
                    Some(stem) => included.contains(&format!("{stem}.h")),
                    None => included.contains(name),
                }
        };
        let needed: Vec<Item> = earlier.extract_if(.., is_needed).collect();
        if needed.is_empty() {
            break;
        }
        borrowed.extend(needed.iter().map(|item| item.name.clone()));
        items.extend(needed);
    }
    let list = first_few(&borrowed, ", ");
    (!borrowed.is_empty())
        .then(|| format!("the latest attempt lacks {list}, so an earlier attempt's was used"))
}
