//! Shares out CPU time among one program's runs, so that a program that hangs everywhere does not take minutes.
//!
//! The runs are taken in an order of their own, and the budget counts the time that was allowed, never the time
//! that was measured. So neither the order of the cases nor the cache nor the load changes what a run gets.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::conversation::Conversation;
use super::program::Program;
use super::request::Request;
use super::runnable::Runnable;
use crate::digest::Digest;
use crate::model::crash::Crash;

/// The brief time is this fraction of the full time. A program that is started anew for each case needs more.
const BRIEF_SERVED: u32 = 50;
const BRIEF_STARTED: u32 = 10;
/// The brief time is also at least this many times what the reference needs for its slowest case.
const SLOWER_THAN_REFERENCE: u32 = 10;
/// The runs for which the brief time was not enough share this many full times.
const SHARED_FULL_TIMES: u32 = 2;

pub struct TimeBudget {
    full: Duration,
    /// Enough for any ordinary run.
    brief: Duration,
    /// How many runs have hung with the full time to themselves.
    full_hangs: usize,
    left_to_share: Duration,
    settled: HashMap<Digest, Timed>,
}

#[derive(Clone)]
pub struct Timed {
    pub conversation: Arc<Conversation>,
    pub allowed: Duration,
}

impl Timed {
    fn has_hung(&self) -> bool {
        self.conversation.crash().is_some_and(Crash::is_hang)
    }
}

impl TimeBudget {
    pub fn new(full: Duration, runnable: &Runnable, slowest_reference: Duration) -> TimeBudget {
        let is_served = matches!(runnable, Runnable::Linked(linked) if !linked.needs_descriptors);
        let mut brief = full / if is_served { BRIEF_SERVED } else { BRIEF_STARTED };
        // Doubling gives the same answer for most measurements of the same reference.
        while brief < full && brief < slowest_reference * SLOWER_THAN_REFERENCE {
            brief = (brief * 2).min(full);
        }
        TimeBudget {
            full,
            brief,
            full_hangs: 0,
            left_to_share: full * SHARED_FULL_TIMES,
            settled: HashMap::new(),
        }
    }

    /// Gives one run for each request, in their order.
    pub fn run_all(&mut self, program: &mut Program, requests: &[Request]) -> Result<Vec<Timed>> {
        self.share_out(requests, |request, time| program.run_for(request, time))
    }

    /// For a program that only might be right, where a hang is not worth waiting for.
    pub fn hurried(&self) -> TimeBudget {
        let (full, settled) = (self.full.min(self.brief * 2), HashMap::new());
        TimeBudget { full, brief: self.brief, full_hangs: 0, left_to_share: Duration::ZERO, settled }
    }

    /// Enough for any ordinary run.
    pub fn brief(&self) -> Duration {
        self.brief
    }

    /// For a run that cannot cost a mark.
    pub fn run_briefly(&self, program: &mut Program, request: &Request) -> Result<Timed> {
        Ok(Timed { conversation: program.run_for(request, self.brief)?, allowed: self.brief })
    }

    /// Whether this run might have finished, had it been given the full time.
    fn was_cut_short(&self, run: &Timed) -> bool {
        run.has_hung() && run.allowed < self.full
    }

    fn share_out(
        &mut self,
        requests: &[Request],
        mut run_for: impl FnMut(&Request, Duration) -> Result<Arc<Conversation>>,
    ) -> Result<Vec<Timed>> {
        let mut run =
            |request, allowed| anyhow::Ok(Timed { conversation: run_for(request, allowed)?, allowed });
        let digests: Vec<Digest> = requests.iter().map(Digest::of).collect();
        let mut new: Vec<(Digest, &Request)> = digests.iter().copied().zip(requests).collect();
        new.retain(|(digest, _)| !self.settled.contains_key(digest));
        new.sort_by_key(|(digest, _)| *digest);
        new.dedup_by_key(|(digest, _)| *digest);

        // Every run gets the full time until one hangs. A program that never hangs needs no more than this.
        let mut runs = Vec::new();
        for (digest, request) in new {
            let timed = run(request, if self.full_hangs == 0 { self.full } else { self.brief })?;
            self.full_hangs += usize::from(self.full_hangs == 0 && timed.has_hung());
            runs.push((digest, request, timed));
        }
        // Those that were cut short get equal shares of the spare time, if that is worth another run.
        let mut slow: Vec<_> = runs.iter_mut().filter(|(.., timed)| self.was_cut_short(timed)).collect();
        let share = self.left_to_share.checked_div(slow.len() as u32).unwrap_or_default().min(self.full);
        for (_, request, timed) in slow.iter_mut().filter(|_| share >= (self.brief * 2).min(self.full)) {
            *timed = run(request, share)?;
            self.left_to_share -= if timed.has_hung() { share } else { Duration::ZERO };
        }
        // The rest may only be slow, so they get the full time until one more hangs.
        for (_, request, timed) in slow {
            if self.full_hangs == 1 && self.was_cut_short(timed) {
                *timed = run(request, self.full)?;
                self.full_hangs += usize::from(timed.has_hung());
            }
        }
        self.settled.extend(runs.into_iter().map(|(digest, _, timed)| (digest, timed)));
        Ok(digests.iter().filter_map(|digest| self.settled.get(digest).cloned()).collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::assignment::Input;
    use crate::run::Ending;

    const FOR_EVER: u64 = u64::MAX;

    /// Each case is an id and the milliseconds that it needs. Gives which hung, and the time that hangs took.
    fn hangs(cases: &[(usize, u64)]) -> (Vec<(usize, bool)>, Duration) {
        let mut budget =
            TimeBudget::new(Duration::from_secs(1), &Runnable::Linked(Arc::default()), Duration::ZERO);
        let request = |&(id, needs): &(usize, u64)| Request {
            seed: needs,
            ..Request::new(Input::Typed(vec![id.to_string()]))
        };
        let mut wasted = Duration::ZERO;
        let runs = budget.share_out(&cases.iter().map(request).collect::<Vec<_>>(), |request, allowed| {
            let has_hung = Duration::from_millis(request.seed) > allowed;
            wasted += if has_hung { allowed } else { Duration::ZERO };
            let ending = if has_hung { Ending::Crashed(Crash::Spun, None) } else { Ending::Exited(0) };
            Ok(Arc::new(Conversation { ending, ..Conversation::default() }))
        });
        let mut found: Vec<_> =
            cases.iter().zip(runs.unwrap()).map(|(case, run)| (case.0, run.has_hung())).collect();
        found.sort_unstable();
        (found, wasted)
    }

    fn count_hangs(needs: &[u64]) -> usize {
        hangs(&needs.iter().copied().enumerate().collect::<Vec<_>>())
            .0
            .iter()
            .filter(|(_, hung)| *hung)
            .count()
    }

    #[test]
    fn a_slow_case_passes_beside_cases_that_hang() {
        assert_eq!(count_hangs(&[FOR_EVER, FOR_EVER, 900]), 2);
        assert_eq!(count_hangs(&[[FOR_EVER; 10].as_slice(), &[150]].concat()), 10);
    }

    #[test]
    fn many_slow_cases_pass_beside_one_that_hangs() {
        assert_eq!(count_hangs(&[[900; 60].as_slice(), &[FOR_EVER]].concat()), 1);
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn the_order_changes_nothing_and_hangs_cost_a_bounded_time(
            cases in prop::collection::vec(prop::sample::select(vec![1, 30, 150, 900, FOR_EVER]), 1..60)
                .prop_map(|needs| needs.into_iter().enumerate().collect::<Vec<_>>())
                .prop_shuffle(),
        ) {
            let mut sorted = cases.clone();
            sorted.sort_unstable();
            let (found, wasted) = hangs(&cases);
            prop_assert_eq!(found, hangs(&sorted).0);
            prop_assert!(wasted <= Duration::from_millis(4000 + 20 * cases.len() as u64));
        }
    }
}
