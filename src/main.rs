//! `grader`: an autograder for first-year C courses. `docs/architecture.md` maps the code.

mod assignment;
mod author;
mod cache;
mod commands;
mod compare;
mod digest;
mod export;
mod files;
mod intake;
mod lang;
mod machine;
mod model;
mod number;
mod pipeline;
mod printable;
#[path = "../reference/mod.rs"]
mod reference;
mod report;
mod results;
mod review;
mod run;
mod sandbox;
mod score;
mod similar;
mod term;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::main()
}

/// Property tests try the same inputs on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
