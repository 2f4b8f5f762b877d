//! Reads from `/proc` what a job is doing, so that nothing has to be guessed from how long it takes.
//!
//! Only files that anyone may read are used, since root in a container has no right to trace.

use std::fs;
use std::time::Duration;

use crate::sandbox::Activity;

/// Linux reports CPU time in hundredths of a second on every platform.
const TICK: Duration = Duration::from_millis(10);

pub fn activity(first: u32) -> Activity {
    let (mut activity, mut processes) = (Activity::default(), vec![first.to_string()]);
    while let Some(process) = processes.pop() {
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let read = |name| fs::read_to_string(thread.path().join(name)).unwrap_or_default();
            // The name before the `)` is the program's to choose.
            let stat = read("stat");
            let fields: Vec<&str> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
            let number = |index: usize| fields.get(index).and_then(|field| field.parse().ok()).unwrap_or(0);
            activity.cpu += TICK * number(11) + TICK * number(12);
            activity.memory = activity.memory.max(u64::from(number(21)) * rustix::param::page_size() as u64);
            // Asleep, ended but not yet waited for, or stopped.
            activity.is_busy |= !matches!(fields.first(), Some(&("S" | "Z" | "T")));
            processes.extend(read("children").split_whitespace().map(String::from));
        }
    }
    activity
}

/// An upper bound for how many belong to this user.
pub fn threads_on_this_machine() -> u64 {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    load.split(['/', ' ']).nth(4).and_then(|count| count.parse().ok()).unwrap_or(4096)
}
