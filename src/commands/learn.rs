//! `grader learn`: learns an assignment again after its solution has changed, and keeps the lecturer's edits.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Exit;
use crate::assignment::{Coursework, Origin};
use crate::author;
use crate::machine::Machine;
use crate::printable::printable;

#[derive(clap::Args)]
#[command(
    after_help = "Your own cases, your changes to the facts and the cases that you dropped all stay as they are.

Examples:
  grader learn week3
  grader learn week3 --from-solution answer.c
  grader learn lab2 --from-solution solutions/"
)]
pub struct Args {
    /// A name or a rubric's path
    assignment: String,
    /// A new solution, to take the place of the one in the reference folder; for a sheet, one or a folder of them
    #[arg(long, value_name = "FILE.c")]
    from_solution: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let (origin, machine) = (Origin::find(&args.assignment)?, Machine::new()?);
    let Coursework::Sheet(sheet) = Coursework::load(origin.clone())? else {
        return learn(&machine, origin, args.from_solution.as_deref()).map(|()| Exit::Success);
    };
    let solutions = args.from_solution.map(|path| author::solutions_by_part(&sheet, &path)).transpose()?;
    let mut has_learnt = false;
    for (at, part) in sheet.assignments.iter().enumerate() {
        let solution = solutions.as_ref().and_then(|all| all[at].as_ref());
        // With new solutions, the other parts have not changed. A part that was written by hand has nothing to learn.
        if solution.is_some() || solutions.is_none() && part.cases.iter().any(|case| case.is_in_order()) {
            writeln!(anstream::stdout(), "{}{}", if has_learnt { "\n" } else { "" }, part.name())?;
            learn(&machine, part.origin.clone(), solution.map(|it| it.path.as_path()))
                .with_context(|| format!("cannot learn {} again", part.name()))?;
            has_learnt = true;
        }
    }
    ensure!(has_learnt, "no part of `{}` was learnt from a solution", origin.name);
    Ok(Exit::Success)
}

fn learn(machine: &Machine, origin: Origin, solution: Option<&Path>) -> Result<()> {
    let summary = author::learn_again(machine, origin.clone(), solution)?;
    writeln!(anstream::stdout(), "{}", printable(&summary.lines.join("\n")))?;
    super::new::tell_doubts(machine, origin, summary.notes)
}
