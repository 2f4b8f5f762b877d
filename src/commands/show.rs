//! `grader show`: one student's marks, or one criterion's diffs.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use crate::model::marks::Status;
use crate::report;
use crate::results::{self, Folder};

#[derive(clap::Args)]
pub struct Args {
    /// The student, as the class table names them
    student: String,
    /// Show this criterion's failing cases as diffs, or one part of a sheet
    criterion: Option<String>,
    /// Which assignment, if the student has several
    #[arg(short, long, value_name = "A")]
    assignment: Option<String>,
    /// The results folder
    #[arg(short, long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = Folder::open(&args.out)?;
    let grade = folder.in_full(super::class_in(&folder)?.find(&args.student, args.assignment.as_deref())?)?;
    let view = match args.criterion.filter(|_| grade.marks.status == Status::Graded) {
        Some(id) => match grade.marks.part(&id) {
            Some(part) => report::part_view(&grade, part),
            None => report::criterion_view(&grade, results::criterion(&grade.marks, &id)?),
        },
        None => report::ta_view(&grade),
    };
    anstream::stdout().write_all(view.as_bytes())?;
    Ok(Exit::Success)
}
