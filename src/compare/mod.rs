//! Compares what a program did with what it should have done, and says which criterion answers for each difference.

mod diff;
mod facts;
mod plain;
mod text;
mod verdict;

use std::sync::Arc;

use anyhow::Result;

use crate::assignment::{By, Case, Rubric};
use crate::run::{Conversation, Crash, Ending, Voice};
pub use diff::rows;
pub use text::readable;
pub use verdict::{Fault, Finding, Trial, Verdict};

/// The reference's conversation for a case, with these draws in place of the case's own.
pub type Expected<'a> = dyn Fn(&Case, Option<&[i32]>) -> Result<Option<Arc<Conversation>>> + 'a;

/// Gives one verdict for each trial, in their order.
pub fn judge<'a>(rubric: &Rubric, trials: &[Trial<'a>], expected: &Expected) -> Result<Vec<Verdict<'a>>> {
    let verdicts = judge_as_run(rubric, trials, expected)?;
    let crashed: Vec<Option<Trial>> = verdicts.iter().map(as_crashed).collect();
    if crashed.iter().all(Option::is_none) {
        return Ok(verdicts);
    }
    let trials: Vec<Trial> =
        crashed.into_iter().zip(trials).map(|(crashed, trial)| crashed.unwrap_or(trial.clone())).collect();
    judge_as_run(rubric, &trials, expected)
}

fn judge_as_run<'a>(rubric: &Rubric, trials: &[Trial<'a>], expected: &Expected) -> Result<Vec<Verdict<'a>>> {
    let has_crash_criterion = rubric.criteria.iter().any(|criterion| criterion.by == By::Crashes);
    let mut verdicts: Vec<Option<Verdict>> = trials.iter().map(|_| None).collect();
    for (index, trial) in trials.iter().enumerate() {
        match &trial.case.facts {
            _ if verdicts[index].is_some() => {}
            None => {
                let verdict =
                    verdicts[index].insert(Verdict::new(trial.clone(), expected(trial.case, None)?));
                plain::judge(verdict, has_crash_criterion);
            }
            Some(facts) => {
                let shares_facts = |at: &usize| {
                    trials[*at].case.facts.as_ref().is_some_and(|other| Arc::ptr_eq(facts, other))
                };
                let group: Vec<usize> = (index..trials.len()).filter(shares_facts).collect();
                let judged = facts::judge(
                    facts,
                    group.iter().map(|at| trials[*at].clone()).collect(),
                    expected,
                    has_crash_criterion,
                )?;
                group.into_iter().zip(judged).for_each(|(at, verdict)| verdicts[at] = Some(verdict));
            }
        }
    }
    Ok(verdicts.into_iter().flatten().collect())
}

/// An invoked program that got a case wrong and exited with a failure, where none was due, has crashed.
fn as_crashed<'a>(verdict: &Verdict<'a>) -> Option<Trial<'a>> {
    let trial = &verdict.trial;
    let was_to_succeed =
        verdict.expected.as_ref().is_none_or(|expected| expected.ending == Ending::Exited(0));
    if !(trial.is_invoked
        && was_to_succeed
        && matches!(trial.actual.ending, Ending::Exited(1..))
        && verdict.has_failed())
    {
        return None;
    }
    let said = trial.actual.said(Voice::Stderr).next_back().or(trial.actual.said(Voice::Printed).next_back());
    let said = readable(said.unwrap_or_default());
    let message = text::quoted(
        said.lines().rfind(|line| !line.trim().is_empty() && !line.starts_with("note:")).unwrap_or_default(),
    );
    let actual =
        Conversation { ending: Ending::Crashed(Crash::Error(message), None), ..(*trial.actual).clone() };
    Some(Trial { actual: Arc::new(actual), ..trial.clone() })
}
