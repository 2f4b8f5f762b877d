//! `grader export`: marks into the course site's gradebook, the term's table, and files for other tools.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use anstream::{eprint, eprintln};
use anyhow::{Context, Result};

use super::Exit;
use crate::export;
use crate::intake::identity::Site;
use crate::intake::table::Table;
use crate::model::points::Points;
use crate::printable::one_line;
use crate::report;
use crate::results::{Class, Folder, Grade};
use crate::term::{Course, SamePerson, Term};
use crate::text::{count, first_few};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
#[command(after_help = "Examples:
  grader export --gradebook from-site.csv > to-site.csv
  grader export --gradebook from-site.csv --assignment week3 --column 'Lab 3' > to-site.csv
  grader export --term > term.csv")]
pub struct Args {
    /// Print this gradebook, exported from Canvas, Moodle, Blackboard or Brightspace, with each assignment's column filled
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
    /// Print the term as CSV: a row for each student, a column for each assignment, and the total
    #[arg(long, group = "what")]
    #[arg(conflicts_with_all = ["gradebook", "column", "out_of", "assignment", "feedback_zip", "junit", "sources"])]
    term: bool,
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
    // These are for one assignment, which is asked for before anything is printed.
    let writes_files = args.feedback_zip.is_some() || args.junit.is_some() || args.sources.is_some();
    let is_for_one =
        writes_files || args.assignment.is_some() || args.column.is_some() || args.out_of.is_some();
    let only =
        (is_for_one || class.assignments().len() < 2).then(|| class.assignment(args.assignment.as_deref()));
    let only = only.transpose()?;
    warn_of_unjudged(&only.map_or_else(|| class.grades.iter().collect(), |name| grades_of(&class, name)));
    if args.term {
        let term = Term::new(&class, super::course_for(&folder, super::course_here()?)?);
        print(&report::term_csv(&term)?)?;
        print_notices(&report::term_notices(&term));
    }
    if let Some(path) = &args.gradebook {
        let filled = fill(path, &args, &folder, &class, only)?;
        print(&filled.bytes)?;
        eprint!("{}", filled.account);
    }
    let Some(assignment) = only else { return Ok(Exit::Success) };
    let grades = grades_of(&class, assignment);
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

/// Fills the column of `only`, or else that of every assignment.
fn fill(
    path: &Path,
    args: &Args,
    folder: &Folder,
    class: &Class,
    only: Option<&str>,
) -> Result<export::Filled> {
    let table = Table::load(path)?;
    // A Moodle worksheet has the download's own numbers, and its one column is never named after the assignment.
    let is_worksheet = table.header.as_ref().is_some_and(|header| header.site == Some(Site::Moodle));
    let course =
        if is_worksheet { Course::default() } else { super::course_for(folder, super::course_here()?)? };
    let same_person = &SamePerson::new(&course, class);
    print_notices(&same_person.notices);
    let sending = |name| export::Sending {
        name,
        grades: grades_of(class, name),
        options: export::FillOptions {
            column: args.column.as_deref().or(course.column_of(name)),
            assignment: [class.record(Some(name)).map_or(name, |record| &record.title), name],
            out_of: args.out_of,
            includes_unreviewed_zeros: args.include_unreviewed_zeros,
            same_person,
        },
    };
    let filled = match only.map(sending) {
        // `course.toml` may list an assignment before the site has its column, so one that is only like it is not taken.
        Some(only)
            if only.options.column != args.column.as_deref()
                || course.lists(only.name) && args.column.is_none() && args.assignment.is_none() =>
        {
            export::fill_every_column(&table, folder, &[only])
        }
        Some(only) => export::fill(&table, folder, &only.grades, &only.options),
        None => {
            let mut all: Vec<_> = class.assignments().into_iter().map(sending).collect();
            all.sort_by_cached_key(|sending| course.place_of(sending.name));
            export::fill_every_column(&table, folder, &all)
        }
    };
    filled.with_context(|| path.display().to_string())
}

fn print_notices(notices: &[String]) {
    notices.iter().for_each(|notice| eprintln!("note: {}", one_line(notice)));
}

/// Not through `anstream`, which would take parts of UTF-16 for colour codes.
fn print(bytes: &[u8]) -> std::io::Result<()> {
    let mut stdout = std::io::stdout().lock();
    stdout.write_all(bytes)?;
    stdout.flush()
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
    let mut waiting: BTreeMap<(&str, &str), Vec<String>> = BTreeMap::new();
    for grade in grades {
        let assignment = grade.marks.assignment.as_deref().unwrap_or_default();
        for mark in grade.marks.criteria.iter().filter(|mark| grade.awaits_hand(mark)) {
            waiting.entry((assignment, &mark.id)).or_default().push(grade.marks.student.id.clone());
        }
    }
    for ((assignment, criterion), ids) in waiting {
        let (number, named) = (students(ids.len()), first_few(&ids, ", "));
        let line = format!(
            "{criterion} in {assignment} is not judged yet for {number}, so it costs a program that compiles nothing: {named}"
        );
        eprintln!("warning: {}\n  Judge it with `grader review`.", one_line(&line));
    }
}
