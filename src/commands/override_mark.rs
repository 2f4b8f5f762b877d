//! `grader override`: a TA sets one mark.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use crate::model::points::Points;
use crate::printable::one_line;
use crate::report;
use crate::results::{self, Action, DecisionRequest, Folder, TOTAL};

#[derive(clap::Args)]
pub struct Args {
    /// The student, as the class table names them
    student: String,
    /// The criterion's id, or `total` for work that has no mark
    criterion: String,
    /// The new mark; 0 or less for a deduction
    #[arg(allow_negative_numbers = true, required_unless_present = "clear")]
    points: Option<Points>,
    /// The reason, which the student will read
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    why: String,
    /// Go back to the grader's own mark
    #[arg(long, conflicts_with = "points")]
    clear: bool,
    /// Also take the submission off the review queue
    #[arg(long)]
    reviewed: bool,
    #[command(flatten)]
    ta: Ta,
    /// Which assignment, if the student has several
    #[arg(short, long, value_name = "A")]
    assignment: Option<String>,
    /// The results folder
    #[arg(short, long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
}

#[derive(clap::Args)]
pub struct Ta {
    /// Your name, which signs your decisions and names their file [default: $GRADER_TA, or your login]
    #[arg(long, value_name = "NAME", value_parser = signature)]
    ta: Option<String>,
}

impl Ta {
    pub fn name(self) -> String {
        let set = |variable| std::env::var(variable).ok().filter(|name| !name.trim().is_empty());
        self.ta.or_else(|| ["GRADER_TA", "USER", "LOGNAME"].into_iter().find_map(set)).unwrap_or("ta".into())
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = Folder::open(&args.out)?;
    let class = super::class_in(&folder)?;
    let assignment = args.assignment.as_deref();
    let unplaced = class.unplaced(&args.student).filter(|_| args.criterion == TOTAL);
    let before = &match (super::grade_of(&folder, &class, &args.student, assignment), unplaced) {
        (Ok(found), _) if found.marks.assignment.is_some() => found.clone(),
        (_, Some(unplaced)) => class.placed(unplaced, assignment)?,
        (found, None) => found?.clone(),
    };
    let (criterion, why) = (args.criterion.clone(), args.why);
    let mut requests = vec![match args.points {
        Some(points) => DecisionRequest::Set { criterion, points, why },
        None => DecisionRequest::Clear { criterion, why },
    }];
    requests.extend(args.reviewed.then_some(DecisionRequest::Reviewed));
    folder.decide(&args.ta.name(), &[before], &requests)?;
    let (decided, id) = (report::publish_decided(&folder)?, &before.marks.student.id);
    // Clearing its total puts work of no known assignment back where it was.
    let after = decided
        .find(id, before.marks.assignment.as_deref())
        .or_else(|error| decided.unplaced(id).ok_or(error))?;

    let points = |grade: &results::Grade| {
        let mark = results::criterion(&grade.marks, &args.criterion);
        mark.map_or("none".into(), |mark| mark.points.to_string())
    };
    let (student, total) = (&after.marks.student.id, report::total(&after.marks));
    let mut lines =
        vec![format!("{student}: {} {} → {}, total {total}", args.criterion, points(before), points(after))];
    lines.extend(
        [Action::Set, Action::Apply]
            .into_iter()
            .flat_map(|action| before.under(&args.criterion, action))
            .map(|old| format!("This replaces: {} ({})", report::deed(old), old.why)),
    );
    for line in lines {
        writeln!(anstream::stdout(), "{}", one_line(&line))?;
    }
    Ok(Exit::Success)
}

fn signature(name: &str) -> Result<String, &'static str> {
    if name.trim().is_empty() { Err("a decision needs the name of the TA") } else { Ok(name.to_owned()) }
}
