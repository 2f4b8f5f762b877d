//! `grader`: an autograder for first-year C courses. `docs/architecture.md` maps the code.

mod c;
mod commands;
mod digest;
mod export;
mod grades;
mod inspect;
mod intake;
mod marks;
mod points;
mod repair;
mod report;
mod review;
mod submission;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::main()
}
