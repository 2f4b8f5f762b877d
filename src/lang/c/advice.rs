//! Advice that a C program's runs suggest. It costs nothing.

use crate::run::Conversation;

/// gcc's and clang's patterns for an unset `int`, less the last digits, which arithmetic changes.
const UNSET_INTS: [&str; 2] = ["-168430", "-14316557"];

pub fn on_seeding(runs: &[&Conversation]) -> Option<&'static str> {
    match runs.iter().filter(|run| run.draws > 0).map(|run| run.seedings).max()? {
        0 => Some("The program never calls srand, so it would draw the same numbers every time."),
        1 => None,
        _ => Some("The program calls srand more than once. Once, at the start, is enough."),
    }
}

pub fn on_unset_variables(failed: &[&Conversation]) -> Option<&'static str> {
    let mut said = failed.iter().flat_map(|run| &run.events).map(|(_, bytes)| String::from_utf8_lossy(bytes));
    said.any(|text| UNSET_INTS.iter().any(|number| text.contains(number))).then_some(
        "A huge negative number in the output comes from a variable that is read before it is set.",
    )
}
