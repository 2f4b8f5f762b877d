//! `grader reject`: a TA says that a slip which the grader found is not the real mistake.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Exit;
use super::override_mark::Ta;
use crate::printable::one_line;
use crate::report;
use crate::results::{DecisionRequest, Folder};

#[derive(clap::Args)]
pub struct Args {
    /// The student, as the class table names them
    student: String,
    /// A line of the slip, as `grader show` gives it
    line: usize,
    /// The reason, for the other TAs
    #[arg(long, value_name = "TEXT", default_value = "", allow_hyphen_values = true)]
    why: String,
    #[command(flatten)]
    ta: Ta,
    /// Which assignment, if the student has several
    #[arg(short, long, value_name = "A")]
    assignment: Option<String>,
    /// The results folder
    #[arg(short, long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = Folder::open(&args.out)?;
    let class = super::class_in(&folder)?;
    let before = class.find(&args.student, args.assignment.as_deref())?;
    let student = one_line(&before.marks.student.id);
    let slip = before
        .marks
        .slips
        .standing()
        .iter()
        .find(|slip| slip.lines.iter().any(|it| it.place.line == args.line));
    let slip = slip.with_context(|| format!("no slip of {student} stands on line {}", args.line))?;
    let request = DecisionRequest::Reject { slip: slip.id.clone(), why: args.why };
    let decided = report::publish_decided(folder.decide(&args.ta.name(), &[before], &[request])?)?;
    let after = decided.find(&before.marks.student.id, before.marks.assignment.as_deref())?;
    writeln!(anstream::stdout(), "{student}: the slip is rejected, total {}", report::total(&after.marks))?;
    Ok(Exit::Success)
}
