//! The flags for whatever the cases could not judge, or could not be sure of.

use std::collections::BTreeMap;

use crate::assignment::Rubric;
use crate::compare::{Finding, Verdict};
use crate::model::crash::Crash;
use crate::model::flag::Flag;
use crate::model::marks::Mark;
use crate::model::outcome::{NotJudged, Why};
use crate::text::count;

/// One flag for each reason why something was not judged.
pub fn of_criteria(criteria: &[Mark], verdicts: &[Verdict]) -> Vec<Flag> {
    let mut by_reason: BTreeMap<Why, Vec<String>> = BTreeMap::new();
    for mark in criteria {
        // A student's own check with a kit gives no mark that a TA will ever see.
        for NotJudged { why, count, of } in mark.not_judged.iter().filter(|part| part.why != Why::NotInKit) {
            let extent = if count == of { String::new() } else { format!(" ({count} of {of} situations)") };
            by_reason.entry(*why).or_default().push(format!("`{}`{extent}", mark.id));
        }
    }
    let is_left =
        |it: &&Verdict| it.checks.iter().any(|it| matches!(it.finding, Finding::NotJudged(Why::OtherDraws)));
    if let left @ 1.. = verdicts.iter().filter(is_left).count() {
        by_reason.insert(Why::OtherDraws, vec![format!("{left} of {}", count(verdicts.len(), "case"))]);
    }
    // Other cases may have judged every situation, and still a wrong answer would have cost more than the crash.
    let crashed =
        verdicts.iter().filter(|verdict| verdict.crash.is_some() && !verdict.is_all_judged()).count();
    let is_unflagged = crashed > 0 && !by_reason.contains_key(&Why::Crashed);
    let flags = by_reason.into_iter().map(|(why, parts)| Flag::NotJudged { why, parts });
    flags.chain(is_unflagged.then_some(Flag::CrashedCases { crashed, of: verdicts.len() })).collect()
}

pub fn of_runs(rubric: &Rubric, verdicts: &[Verdict]) -> Vec<Flag> {
    // Flags reach students too, so a line from a hidden case stays out of them.
    let doubted =
        verdicts.iter().filter_map(|verdict| Some((verdict.trial.case.hidden, verdict.flag.as_ref()?)));
    let wording = doubted.min_by_key(|(is_hidden, _)| *is_hidden).map(|(is_hidden, flag)| match flag {
        Flag::UnplacedLine { .. } | Flag::GuessedMeaning { .. } if is_hidden => Flag::HiddenWording,
        flag => flag.clone(),
    });
    let was_cut_short = |verdict: &&Verdict| {
        let trial = &verdict.trial;
        trial.actual.crash().is_some_and(Crash::is_hang)
            && trial.time_allowed < rubric.limits.cpu()
            && !trial.case.is_advice(rubric)
    };
    let cut_short = verdicts.iter().filter(was_cut_short).count();
    let scored = verdicts.iter().filter(|verdict| !verdict.trial.case.is_advice(rubric));
    let near = scored.filter_map(|verdict| verdict.trial.actual.near).min().map(Flag::NearLimit);
    wording.into_iter().chain((cut_short > 0).then_some(Flag::CutShort(cut_short))).chain(near).collect()
}
