//! `grader show`: one student's marks or whole term, or one criterion's diffs.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use crate::model::marks::Status;
use crate::report;
use crate::results::{self, Class, Folder, Grade};
use crate::term::Term;

#[derive(clap::Args)]
pub struct Args {
    /// The student, by id, name, username or email
    student: String,
    /// Show this criterion's failing cases as diffs, or one part of a sheet
    criterion: Option<String>,
    /// Show this assignment, and not the whole term
    #[arg(short, long, value_name = "A")]
    assignment: Option<String>,
    /// The results folder
    #[arg(short, long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = Folder::open(&args.out)?;
    anstream::stdout().write_all(view(&args, &folder, &super::class_in(&folder)?)?.as_bytes())?;
    Ok(Exit::Success)
}

fn view(args: &Args, folder: &Folder, class: &Class) -> Result<String> {
    let show = |grade: &Grade| result_view(&folder.in_full(grade)?, args.criterion.as_deref());
    let found = class.find(&args.student, args.assignment.as_deref());
    let wants_term = args.assignment.is_none() && args.criterion.is_none();
    let is_work = found.as_ref().is_ok_and(|grade| grade.marks.status != Status::Missing);
    if class.assignments().len() < 2 || is_work && !wants_term {
        return show(found?);
    }
    let term = Term::new(class, super::course_for(folder, super::readable_course())?);
    match (found, term.find(&args.student)) {
        // The person may have had another id that week.
        (found, Ok(Some(row))) if !wants_term => {
            let wanted = match &found {
                Ok(grade) => grade.marks.assignment.as_deref(),
                Err(_) => Some(class.assignment(args.assignment.as_deref())?),
            };
            show(row.grade_in(wanted).map_or(found, Ok)?)
        }
        // What names one result shows that result, whatever else its author handed in.
        (Ok(grade), Ok(Some(row))) if is_work => {
            Ok(format!("{}\n{}", show(grade)?, report::term_view(&term, row)))
        }
        (_, Ok(Some(row))) => Ok(report::term_view(&term, row)),
        (Ok(grade), _) => show(grade),
        (Err(error), Ok(None)) | (_, Err(error)) => Err(error),
    }
}

fn result_view(grade: &Grade, criterion: Option<&str>) -> Result<String> {
    Ok(match criterion.filter(|_| grade.marks.status == Status::Graded) {
        Some(id) => match grade.marks.part(id) {
            Some(part) => report::part_view(grade, part),
            None => report::criterion_view(grade, results::criterion(&grade.marks, id)?),
        },
        None => report::ta_view(grade),
    })
}
