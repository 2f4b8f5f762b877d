//! `grader new`: starts an assignment in the current folder.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Exit;
use crate::assignment::{Assignment, Origin};
use crate::author::{self, Summary, Wishes};
use crate::machine::Machine;
use crate::pipeline::{Grader, Options};
use crate::printable::printable;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader new week3 --from-solution answer.c
  grader new week3 --from-solution answer.c --io tests/
  grader new week7 --from-solution list.c
  grader new week8 --from-solution speller/ --provide cs50.h --provide cs50.c")]
pub struct Args {
    name: String,
    /// Your own solution: a program, or functions with no main, in a file or a folder. Several make a sheet
    #[arg(long, value_name = "PATH", required_unless_present = "like")]
    from_solution: Option<PathBuf>,
    /// A folder of *.in files, with or without *.out and *.args
    #[arg(long, value_name = "DIR", requires = "from_solution")]
    io: Option<PathBuf>,
    /// Compare the whole output exactly, and learn nothing
    #[arg(long, requires = "from_solution")]
    plain: bool,
    /// A course's own header or source, built with every program and never graded
    #[arg(long, value_name = "FILE", requires = "from_solution")]
    provide: Vec<PathBuf>,
    /// Test the solution's functions one by one, although it has a main
    #[arg(long, requires = "from_solution", conflicts_with_all = ["io", "plain"])]
    functions: bool,
    /// Copy a built-in, or any other assignment
    #[arg(long, value_name = "GAME", conflicts_with = "from_solution")]
    like: Option<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    let name = &args.name;
    // A further part of a sheet is named SHEET/PART.
    let of_sheet =
        name.split_once('/').filter(|(sheet, _)| Origin::find(sheet).is_ok_and(|it| it.is_sheet()));
    let own = of_sheet.map_or(name.as_str(), |(_, part)| part);
    let is_plain = own.starts_with(char::is_alphanumeric)
        && own.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    ensure!(is_plain, "`{name}` cannot be an assignment's name; use letters, digits, `-` and `_`");
    author::refuse_existing(name)?;
    let (machine, provided) = (Machine::new()?, author::read_provided(&args.provide)?);
    let wishes = Wishes {
        io: args.io.as_deref(),
        provided: &provided,
        is_plain: args.plain,
        tests_functions: args.functions,
    };
    let (package, summary) = match &args.from_solution {
        Some(solution) => match author::several_solutions(solution, wishes)? {
            Some(several) => return super::new_sheet::run(&machine, name, &several, wishes),
            None => author::from_solution(&machine, name, solution, wishes)?,
        },
        None => (
            author::like(name, &Assignment::find(args.like.as_deref().unwrap_or_default())?)?,
            Summary::default(),
        ),
    };
    author::write_new(&package)?;

    let (assignment, mut out) = (Assignment::find(name)?, anstream::stdout());
    writeln!(
        out,
        "Wrote rubrics/{name}.toml, cases/{name}/ and reference/{name}/. Cases: {}.",
        assignment.cases.len()
    )?;
    summary.lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    tell_doubts(&machine, assignment.origin.clone(), summary.notes)?;
    if let Some(file) = &assignment.rubric.functions.stand_ins {
        writeln!(
            out,
            "The solution is the reference. Functions are tested against cases/{name}/{file}, so change both."
        )?;
    }
    writeln!(
        out,
        "Next: `grader run submissions/ --assignment {name}`. `grader verify {name}` lists what the cases miss."
    )?;
    Ok(Exit::Success)
}

/// Prints these notes, and whatever a quick proof of the assignment finds.
pub(super) fn tell_doubts(machine: &Machine, origin: Origin, notes: Vec<String>) -> Result<()> {
    let assignment = Assignment::load(origin)?;
    let proof = author::verify(&Grader::new(machine, &assignment, Options::default())?, false)?;
    let failed = proof.steps.iter().filter(|(_, holds)| !holds).map(|(step, _)| step);
    for note in notes.iter().chain(failed).chain(&proof.notes) {
        writeln!(anstream::stdout(), "To look at: {}", printable(note))?;
    }
    Ok(())
}
