//! `grader new`: starts an assignment in the current folder.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Exit;
use crate::assignment::Assignment;
use crate::author;
use crate::machine::Machine;
use crate::pipeline::{Grader, Options};
use crate::printable::printable;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader new week3 --from-solution answer.c
  grader new week3 --from-solution answer.c --io tests/")]
pub struct Args {
    name: String,
    /// Your own solution: a C file, or a folder of them
    #[arg(long, value_name = "FILE.c", required_unless_present = "like")]
    from_solution: Option<PathBuf>,
    /// A folder of *.in files, with or without *.out
    #[arg(long, value_name = "DIR", requires = "from_solution")]
    io: Option<PathBuf>,
    /// Copy a built-in, or any other assignment
    #[arg(long, value_name = "GAME", conflicts_with = "from_solution")]
    like: Option<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    let name = &args.name;
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    ensure!(is_plain, "`{name}` cannot be an assignment's name; use letters, digits, `-` and `_`");
    let machine = Machine::new()?;
    let package = match &args.from_solution {
        Some(solution) => author::from_solution(&machine, name, solution, args.io.as_deref())?,
        None => author::like(name, &Assignment::find(args.like.as_deref().unwrap_or_default())?)?,
    };
    author::write_new(name, &package)?;

    let (assignment, mut out) = (Assignment::find(name)?, anstream::stdout());
    writeln!(
        out,
        "Wrote rubrics/{name}.toml, cases/{name}/ and reference/{name}/. Cases: {}.",
        assignment.cases.len()
    )?;
    let proof = author::verify(&Grader::new(&machine, &assignment, Options::default())?, false)?;
    for step in proof.steps.iter().filter(|(_, holds)| !holds).map(|(step, _)| step).chain(&proof.notes) {
        writeln!(out, "To look at: {}", printable(step))?;
    }
    if let Some(file) = &assignment.rubric.functions.stand_ins {
        writeln!(
            out,
            "The solution is the reference. Functions are tested against cases/{name}/{file}, so change both."
        )?;
    }
    writeln!(out, "Next: `grader verify {name}`, then `grader run submissions/ --assignment {name}`.")?;
    Ok(Exit::Success)
}
