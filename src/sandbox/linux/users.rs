//! Gives each job a user that no process has.
//!
//! The limit on processes counts all of a user's, so a job that shared one could not fork. That counts the dead
//! processes that a container's first process never clears away, and the jobs of a grader in another container.

use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::process::{Uid, getpriority_user};

/// Far above the ids that systems give out.
const SPARE: Range<u32> = 0x7100_0000..0x7900_0000;

/// Some sandboxes answer for any user that it has a process, so the search must end.
const MOST_TRIES: usize = 64;

pub fn unused() -> u32 {
    // The start is random, since other containers' processes cannot be seen, and process ids repeat between them.
    static NEXT: LazyLock<AtomicU32> =
        LazyLock::new(|| getrandom::u32().unwrap_or(std::process::id()).into());
    first_unused(|| SPARE.start + NEXT.fetch_add(1, Ordering::Relaxed) % SPARE.len() as u32)
}

fn first_unused(mut next: impl FnMut() -> u32) -> u32 {
    // Asking for a user's priority fails if it has no process.
    let found = (0..MOST_TRIES).map(|_| next()).find(|user| getpriority_user(Uid::from_raw(*user)).is_err());
    found.unwrap_or_else(next)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_user_that_has_a_process_is_passed_over() {
        let mut users = [rustix::process::getuid().as_raw(), SPARE.end].into_iter();
        assert_eq!(first_unused(|| users.next().unwrap()), SPARE.end);
    }

    #[test]
    fn no_user_comes_twice_in_a_large_class() {
        assert_eq!((0..20_000).map(|_| unused()).collect::<HashSet<_>>().len(), 20_000);
    }
}
