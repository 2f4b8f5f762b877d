//! `grader learn`: learns an assignment again after its solution has changed, and keeps the lecturer's edits.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use crate::assignment::Origin;
use crate::author;
use crate::machine::Machine;
use crate::printable::printable;

#[derive(clap::Args)]
#[command(
    after_help = "Your own cases, your changes to the facts and the cases that you dropped all stay as they are.

Examples:
  grader learn week3
  grader learn week3 --from-solution answer.c"
)]
pub struct Args {
    /// A name or a rubric's path
    assignment: String,
    /// A new solution, to take the place of the one in the reference folder
    #[arg(long, value_name = "FILE.c")]
    from_solution: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let (origin, machine) = (Origin::find(&args.assignment)?, Machine::new()?);
    let summary = author::learn_again(&machine, origin.clone(), args.from_solution.as_deref())?;
    writeln!(anstream::stdout(), "{}", printable(&summary.lines.join("\n")))?;
    super::new::tell_doubts(&machine, origin, summary.notes)?;
    Ok(Exit::Success)
}
