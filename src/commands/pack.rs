//! `grader pack`: bundles an assignment for students, Gradescope, Autolab or GitHub.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Exit;
use crate::assignment::Coursework;
use crate::author::{self, Host};
use crate::machine::Machine;
use crate::pipeline::{Graders, Options};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader pack week3 --for students -o week3-kit.zip
  grader pack week3 --for gradescope -o autograder.zip
  grader pack week3 --for autolab -o autograde.tar
  grader pack week3 --for github -o template.zip")]
pub struct Args {
    /// A name or a rubric's path
    assignment: String,
    #[arg(long = "for", value_name = "WHOM")]
    audience: Audience,
    /// The zip to write; for Autolab a tar, with autograde-Makefile beside it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The Linux build of the grader to put in a host's bundle [default: this one]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Audience {
    Students,
    Gradescope,
    Autolab,
    Github,
}

pub fn run(args: Args) -> Result<Exit> {
    let (assignment, machine, mut out) =
        (Coursework::find(&args.assignment)?, Machine::new()?, anstream::stdout());
    if let Some(sheet) = assignment.origin().sheet_name() {
        bail!("`{}` is one part of a sheet; pack `{sheet}`", assignment.name());
    }
    let is_archive = |bytes: Vec<u8>| {
        bytes.is_empty() || bytes.starts_with(b"PK") || bytes.get(257..262) == Some(b"ustar")
    };
    ensure!(
        fs::read(&args.output).map_or(true, is_archive),
        "{} exists and is no archive, so it was left alone",
        args.output.display()
    );
    let graders = Graders::new(&machine, &assignment, Options::default())?;
    let host = match args.audience {
        Audience::Gradescope => Host::Gradescope,
        Audience::Autolab => Host::Autolab,
        Audience::Github => Host::Github,
        Audience::Students => {
            let (package, unchecked) = author::kit(&graders)?;
            write(&args.output, &package.zip()?)?;
            return list_unchecked(&unchecked);
        }
    };
    let program = args.program.map_or_else(std::env::current_exe, Ok)?;
    let program = fs::read(&program).with_context(|| format!("cannot read {}", program.display()))?;
    let bundle = author::bundle(&graders, host, &program)?;
    write(&args.output, &bundle.archive)?;
    if let Some(unchecked) = bundle.unchecked {
        writeln!(out, "Unzip it into the template repository, and commit its hidden folders too.")?;
        return list_unchecked(&unchecked);
    }
    if let Some(makefile) = bundle.makefile {
        write(&args.output.with_file_name("autograde-Makefile"), makefile.as_bytes())?;
        writeln!(out, "In Autolab, give the assessment one problem, named Autograded.")?;
    }
    writeln!(out, "It holds the solution and any hidden cases: keep it from students.")?;
    Ok(Exit::Success)
}

fn list_unchecked(unchecked: &[String]) -> Result<Exit> {
    unchecked.iter().try_for_each(|what| writeln!(anstream::stdout(), "It does not check: {what}"))?;
    Ok(Exit::Success)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(writeln!(anstream::stdout(), "Wrote {}", path.display())?)
}
