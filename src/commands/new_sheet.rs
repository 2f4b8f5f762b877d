//! What `grader new` does with a folder of several programs: it starts a sheet, with a part for each.

use std::io::Write;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::Exit;
use crate::assignment::Coursework;
use crate::author::{self, PartSolution, Wishes};
use crate::machine::Machine;
use crate::printable::printable;
use crate::text::count;

/// Nothing is written until every part is made.
pub fn run(machine: &Machine, name: &str, solutions: &[PartSolution], wishes: Wishes) -> Result<Exit> {
    let (mut package, mut summaries) = (author::new_sheet(name, solutions)?, Vec::new());
    let (tests, notes) = author::tests_of(solutions, wishes.io)?;
    for (solution, tests) in ProgressBar::new(solutions.len() as u64).wrap_iter(solutions.iter().zip(&tests))
    {
        let (part, summary) = author::from_solution(
            machine,
            &format!("{name}/{}", solution.name),
            &solution.path,
            Wishes { io: tests.as_deref(), ..wishes },
        )
        .with_context(|| format!("cannot make a part of {}", solution.file))?;
        package.files.extend(part.files);
        summaries.push(summary);
    }
    author::write_new(&package)?;

    let (sheet, mut out) = (Coursework::find(name)?, anstream::stdout());
    writeln!(
        out,
        "Wrote rubrics/{name}.toml, a sheet of {}, and those in rubrics/{name}/, cases/{name}/ and reference/{name}/.",
        count(solutions.len(), "part")
    )?;
    notes.iter().try_for_each(|note| writeln!(out, "To look at: {}", printable(note)))?;
    for (part, summary) in sheet.assignments().iter().zip(summaries) {
        writeln!(out, "\n{}: {}", part.name(), count(part.cases.len(), "case"))?;
        summary.lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        super::new::tell_doubts(machine, part.origin.clone(), summary.notes)?;
    }
    writeln!(
        out,
        "\nThe parts count alike; their weights are in rubrics/{name}.toml.\n\
         Next: `grader run submissions/ --assignment {name}`. `grader verify {name}` lists what the cases miss."
    )?;
    Ok(Exit::Success)
}
