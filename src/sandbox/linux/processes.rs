//! Reads from `/proc` what a job is doing, so that nothing has to be guessed from how long it takes.

use std::fs;
use std::time::Duration;

use crate::sandbox::Activity;

/// Linux reports CPU time in hundredths of a second on every platform.
const TICK: Duration = Duration::from_millis(10);

pub fn activity(first: u32) -> (Activity, Duration) {
    let (mut is_busy, mut is_reading, mut cpu) = (false, false, Duration::ZERO);
    let mut processes = vec![first.to_string()];
    while let Some(process) = processes.pop() {
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let read = |name| fs::read_to_string(thread.path().join(name)).unwrap_or_default();
            // The name before the `)` is the program's to choose.
            let stat = read("stat");
            let fields: Vec<&str> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
            let ticks = |index: usize| fields.get(index).and_then(|field| field.parse().ok()).unwrap_or(0);
            cpu += TICK * ticks(11) + TICK * ticks(12);
            is_busy |= !matches!(fields.first(), Some(&"S"));
            is_reading |= reads_its_input(&process, &read("syscall"));
            processes.extend(read("children").split_whitespace().map(String::from));
        }
    }
    let activity = match (is_reading, is_busy) {
        (true, _) => Activity::Reading,
        (false, true) => Activity::Busy,
        (false, false) => Activity::Asleep,
    };
    (activity, cpu)
}

/// An upper bound for how many belong to this user.
pub fn threads_on_this_machine() -> u64 {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    load.split(['/', ' ']).nth(4).and_then(|count| count.parse().ok()).unwrap_or(4096)
}

/// `call` is the number and arguments of the call that a thread is blocked in.
fn reads_its_input(process: &str, call: &str) -> bool {
    call.starts_with(&format!("{} 0x0 ", libc::SYS_read))
        && fs::read_link(format!("/proc/{process}/fd/0")).is_ok_and(|input| input.starts_with("/dev/pts"))
}
