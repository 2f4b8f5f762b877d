//! What each piece of the search costs, in short runs. These are counts, so that every machine finds the same slips.

use std::time::Duration;

use crate::compare::Trial;
use crate::model::crash::Crash;
use crate::run::{Conversation, Program};
use crate::sandbox::has_used_up;

/// The whole search.
pub const BUDGET: usize = 8_000;
/// Each edit that it has behind a switch costs one more.
pub const OF_A_BUILD: usize = 150;
const OF_A_CHECKER: usize = 60;

/// Each of these is about as long as one short run.
const STEPS_IN_A_RUN: u64 = 40_000;
const BYTES_IN_A_RUN: usize = 8_000;
const BYTES_JUDGED_IN_A_RUN: usize = 3_000;
const TIME_OF_A_RUN: Duration = Duration::from_micros(500);

/// A run that is stopped costs what it was allowed: its `time` if that ran out, and else its `steps`.
pub fn of_run(program: &Program, run: &Conversation, time: Duration, steps: u64) -> usize {
    let spinning = match run.crash() {
        Some(Crash::Spun) if has_used_up(run.cpu, time) => of_time(time),
        Some(Crash::Spun) => (steps / STEPS_IN_A_RUN) as usize,
        _ => 0,
    };
    program.cost_of_a_run() + size(run) / BYTES_IN_A_RUN + spinning
}

pub fn of_judging(trials: &[Trial]) -> usize {
    let length = |it: &Trial| size(&it.actual).max(it.expected.as_deref().map_or(0, size));
    1 + trials.iter().map(length).sum::<usize>() / BYTES_JUDGED_IN_A_RUN + checkers(trials) * OF_A_CHECKER
}

/// All that a new `program` has run and had judged so far, taking each of its runs to be like those of `trials`.
pub fn of_marking(program: &Program, trials: &[Trial]) -> usize {
    let of_trial = |trial: &Trial| of_run(program, &trial.actual, trial.time_allowed, 0);
    let once = trials.iter().map(of_trial).sum::<usize>() + of_judging(trials);
    // A checker's verdicts are counted among the program's runs.
    once * program.fresh_runs / (trials.len() + checkers(trials)).max(1)
}

/// How much was typed and printed.
pub fn size(run: &Conversation) -> usize {
    run.events.iter().map(|(_, bytes)| bytes.len()).sum()
}

fn checkers(trials: &[Trial]) -> usize {
    trials.iter().filter(|it| it.checker.is_some()).count()
}

fn of_time(time: Duration) -> usize {
    time.div_duration_f64(TIME_OF_A_RUN) as usize
}
