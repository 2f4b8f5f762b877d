//! `grader reject`: a TA says that a slip which the grader found is not the real mistake.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Exit;
use super::override_mark::Ta;
use crate::model::slip::EditedLine;
use crate::printable::one_line;
use crate::report;
use crate::results::{DecisionRequest, Folder};

#[derive(Clone)]
struct Line {
    /// A file or a part.
    within: Option<String>,
    number: usize,
}

#[derive(clap::Args)]
pub struct Args {
    /// The student, as the class table names them
    student: String,
    /// A line of the slip, as `grader show` gives it: 12, or on a sheet also circle.c:12 or circle:12
    #[arg(value_parser = line)]
    line: Line,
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
    let before = super::grade_of(&folder, &class, &args.student, args.assignment.as_deref())?;
    let student = one_line(&before.marks.student.id);
    let (Line { within, number }, mut found) = (&args.line, Vec::new());
    for (part, marks) in before.marks.programs() {
        let part = part.map(|it| &it.name);
        let is_meant = |EditedLine { place, .. }: &EditedLine| {
            place.line == *number && within.as_ref().is_none_or(|it| *it == place.file || Some(it) == part)
        };
        let slip = marks.slips.standing().iter().find(|slip| slip.lines.iter().any(is_meant));
        found.extend(
            slip.map(|slip| (slip.id.clone(), format!("{}:{number}", part.map_or("", String::as_str)))),
        );
    }
    let slip = match &found[..] {
        [(id, _)] => id.clone(),
        [] => bail!("no slip of {student} stands on line {number}"),
        several => {
            let ways: Vec<&str> = several.iter().map(|(_, way)| way.as_str()).collect();
            bail!("several parts have a slip on that line; say which: {}", ways.join(", "))
        }
    };
    let request = DecisionRequest::Reject { slip, why: args.why };
    folder.decide(&args.ta.name(), &[before], &[request])?;
    let decided = report::publish_decided(&folder)?;
    let after = decided.find(&before.marks.student.id, before.marks.assignment.as_deref())?;
    writeln!(anstream::stdout(), "{student}: the slip is rejected, total {}", report::total(&after.marks))?;
    Ok(Exit::Success)
}

fn line(text: &str) -> Result<Line, &'static str> {
    let (within, number) =
        text.rsplit_once(':').map_or((None, text), |(file, it)| (Some(file.to_owned()), it));
    Ok(Line { within, number: number.parse().map_err(|_| "write it as 12, or as circle.c:12")? })
}
