//! Decides when a run has gone on too long, by what it does rather than by the clock, so that load moves no mark.

use std::time::{Duration, Instant};

use crate::model::crash::Crash;
use crate::sandbox::Activity;

pub struct Patience {
    cpu: Duration,
    started: Instant,
    /// Since when it has been seen asleep every time, and the CPU time that it had used by then.
    asleep: Option<(Instant, Duration)>,
    first_seen_using: Option<Duration>,
}

pub enum Stopped {
    By(Crash),
    /// It neither slept nor used its CPU time, so the machine is probably overloaded.
    Overdue,
}

impl Patience {
    /// How often to look at a run that is silent.
    pub const STEP: Duration = Duration::from_millis(10);

    pub fn new(cpu: Duration) -> Patience {
        Patience { cpu, started: Instant::now(), asleep: None, first_seen_using: None }
    }

    pub fn check(&mut self, (activity, used): (Activity, Duration)) -> Result<(), Stopped> {
        let since =
            self.asleep.filter(|(_, before)| *before == used).map_or_else(Instant::now, |(since, _)| since);
        self.asleep = (activity != Activity::Busy).then_some((since, used));
        // Twice the limit, since a C program's own timer comes first and can name the line.
        if used.saturating_sub(*self.first_seen_using.get_or_insert(used)) > self.cpu * 2 + Patience::STEP * 2
        {
            Err(Stopped::By(Crash::Spun))
        } else if self.asleep.is_some() && since.elapsed() > self.cpu {
            Err(Stopped::By(Crash::Waited))
        } else if self.started.elapsed() > Duration::from_secs(60) + self.cpu * 20 {
            Err(Stopped::Overdue)
        } else {
            Ok(())
        }
    }
}
