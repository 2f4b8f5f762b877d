//! `grader export`: marks into the course site's gradebook, and files for other tools.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::path::PathBuf;

use anstream::{eprint, eprintln};
use anyhow::{Context, Result};

use super::Exit;
use crate::export;
use crate::intake::table::Table;
use crate::model::points::Points;
use crate::printable::one_line;
use crate::results::{Class, Folder, Grade};
use crate::text::count;

const MOST_NAMED: usize = 8;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
#[command(after_help = "Example: grader export --gradebook from-site.csv --column 'Lab 3' > to-site.csv")]
pub struct Args {
    /// Print this gradebook, exported from Canvas, Moodle, Blackboard or Brightspace, with one column filled
    #[arg(long, value_name = "FILE", group = "what")]
    gradebook: Option<PathBuf>,
    /// The column to fill, if the gradebook has several
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Scale to this maximum instead of the one that the gradebook states
    #[arg(long, value_name = "POINTS", requires = "gradebook")]
    out_of: Option<Points>,
    /// Also fill in totals of 0 that nobody has reviewed
    #[arg(long, requires = "gradebook")]
    include_unreviewed_zeros: bool,
    /// Write every student's feedback page into this zip
    #[arg(long, value_name = "FILE", group = "what")]
    feedback_zip: Option<PathBuf>,
    /// Write the marks to this file as JUnit XML
    #[arg(long, value_name = "FILE", group = "what")]
    junit: Option<PathBuf>,
    /// Write each student's sources into this new folder, for Dolos, JPlag or MOSS
    #[arg(long, value_name = "DIR", group = "what")]
    sources: Option<PathBuf>,
    /// Which assignment, if the results hold several
    #[arg(short, long, value_name = "A")]
    assignment: Option<String>,
    /// The results folder
    #[arg(short, long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = Folder::open(&args.out)?;
    let class = super::class_in(&folder)?;
    let assignment = class.assignment(args.assignment.as_deref())?;
    let grades = grades_of(&class, assignment);
    warn_of_unjudged(&grades);
    if let Some(path) = &args.gradebook {
        let title = class.record(Some(assignment)).map_or(assignment, |record| &record.title);
        let request = export::FillOptions {
            column: args.column.as_deref(),
            assignment: &[title, assignment],
            out_of: args.out_of,
            includes_unreviewed_zeros: args.include_unreviewed_zeros,
        };
        let filled = export::fill(&Table::load(path)?, &folder, &grades, &request);
        let filled = filled.with_context(|| path.display().to_string())?;
        // Not through `anstream`, which would take parts of UTF-16 for colour codes.
        let mut stdout = std::io::stdout().lock();
        stdout.write_all(&filled.bytes)?;
        stdout.flush()?;
        eprint!("{}", filled.account);
    }
    if let Some(path) = &args.feedback_zip {
        let pages = export::feedback_zip(path, &folder, &grades)?;
        eprintln!("Wrote feedback for {} to {}", students(pages), path.display());
    }
    if let Some(path) = &args.junit {
        export::write_junit(path, &folder, assignment, &grades)?;
        eprintln!("Wrote the marks of {} to {}", students(grades.len()), path.display());
    }
    if let Some(path) = &args.sources {
        let folders = export::sources_tree(path, &folder, &grades)?;
        eprintln!("Wrote the sources of {} to {}", students(folders), path.display());
    }
    Ok(Exit::Success)
}

/// The assignment's grades, and those of the other students whose assignment could not be told.
fn grades_of<'a>(class: &'a Class, assignment: &str) -> Vec<&'a Grade> {
    let of = |wanted| class.grades.iter().filter(move |grade| grade.marks.assignment.as_deref() == wanted);
    let listed: HashSet<&String> = of(Some(assignment)).map(|grade| &grade.marks.student.id).collect();
    of(Some(assignment)).chain(of(None).filter(|grade| !listed.contains(&grade.marks.student.id))).collect()
}

fn students(number: usize) -> String {
    count(number, "student")
}

/// What no TA has marked by hand goes out as full marks, which must not happen without a word.
fn warn_of_unjudged(grades: &[&Grade]) {
    let mut waiting: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
    for grade in grades {
        let assignment = grade.marks.assignment.as_deref().unwrap_or_default();
        for mark in grade.marks.criteria.iter().filter(|mark| grade.awaits_hand(mark)) {
            waiting.entry((assignment, &mark.id)).or_default().push(&grade.marks.student.id);
        }
    }
    for ((assignment, criterion), ids) in waiting {
        let more = if ids.len() > MOST_NAMED { ", …" } else { "" };
        let (number, named) = (students(ids.len()), ids[..ids.len().min(MOST_NAMED)].join(", "));
        let line = format!(
            "{criterion} in {assignment} is not judged yet for {number}, who lose nothing there: {named}{more}"
        );
        eprintln!("warning: {}\n  Judge it with `grader review`.", one_line(&line));
    }
}
