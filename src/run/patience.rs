//! Decides when a run has gone on too long, by what it does rather than by the clock, so that load moves no mark.

use std::time::{Duration, Instant};

use crate::model::crash::Crash;
use crate::sandbox::Activity;

pub struct Patience {
    most_cpu: Duration,
    most_sleep: Duration,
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

    pub fn new(most_cpu: Duration, most_sleep: Duration) -> Patience {
        Patience { most_cpu, most_sleep, started: Instant::now(), asleep: None, first_seen_using: None }
    }

    /// Twice the CPU time, since a linked program's own timer comes first and can name the line.
    pub fn behind_own_timer(cpu: Duration) -> Patience {
        Patience::new(cpu * 2, cpu)
    }

    pub fn asleep_for(&self) -> Duration {
        self.asleep.map(|(since, _)| since.elapsed()).unwrap_or_default()
    }

    /// It has been given what it was waiting for.
    pub fn wake(&mut self) {
        self.asleep = None;
    }

    pub fn check(&mut self, Activity { is_busy, cpu: used, .. }: Activity) -> Result<(), Stopped> {
        let since =
            self.asleep.filter(|(_, before)| *before == used).map_or_else(Instant::now, |(since, _)| since);
        self.asleep = (!is_busy).then_some((since, used));
        if used.saturating_sub(*self.first_seen_using.get_or_insert(used))
            > self.most_cpu + Patience::STEP * 2
        {
            Err(Stopped::By(Crash::Spun))
        } else if self.asleep_for() > self.most_sleep {
            Err(Stopped::By(Crash::Waited))
        } else if self.started.elapsed() > Duration::from_secs(60) + self.most_sleep * 20 {
            Err(Stopped::Overdue)
        } else {
            Ok(())
        }
    }
}
