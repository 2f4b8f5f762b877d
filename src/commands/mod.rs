//! The command line: one module per command, each with its `Args` and a `run`.

mod check;
mod doctor;
mod editors;
mod export;
mod learn;
mod list;
mod new;
mod new_sheet;
mod override_mark;
mod pack;
mod play;
mod record;
mod reject;
mod repair;
mod review;
mod run;
mod show;
mod similar;
mod verify;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::model::marks::Status;
use crate::pipeline::follow_mend;
use crate::printable::one_line;
use crate::report;
use crate::results::{Class, Folder, Grade};
use crate::term::{COURSE_FILE, Course, Settings, Term};

const EXAMPLES: &str = "Examples:
  grader run submissions/      an instructor grades a class
  grader review                a TA looks where judgement is needed
  grader check main.c          a student checks before handing in";

/// An autograder for first-year C courses. One mistake, one deduction.
#[derive(Parser)]
#[command(name = "grader", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Grade a class
    Run(run::Args),
    /// Check your own program before you hand it in
    Check(check::Args),
    /// Show how a C program's minor compile errors would be repaired
    Repair(repair::Args),
    /// Play a reference game
    Play(play::Args),
    /// Show one student's marks or term, or one criterion's diffs
    Show(show::Args),
    /// Set one mark, with a reason; it outlives regrading
    Override(override_mark::Args),
    /// Reject a slip that the grader found, and take back what its limit gave
    Reject(reject::Args),
    /// Open the report with editing, on 127.0.0.1
    Review(review::Args),
    /// Fill the course site's gradebook, or write the term's table, feedback, JUnit XML or the sources
    Export(export::Args),
    /// Find programs that are unusually alike, and show them side by side
    Similar(similar::Args),
    /// Start an assignment of your own
    New(new::Args),
    /// Learn an assignment again after its solution has changed
    Learn(learn::Args),
    /// Play against the reference, and keep the game as a case
    Record(record::Args),
    /// Prove that an assignment is sound
    Verify(verify::Args),
    /// Bundle an assignment for students, Gradescope, Autolab or GitHub
    Pack(pack::Args),
    /// List the assignments, with their fingerprints
    List(list::Args),
    /// Print a JSON Schema, for completion in editors
    Schema { kind: editors::FileKind },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Show the compiler and the protections that this machine offers
    Doctor,
    /// The sandbox starts these two itself
    #[command(hide = true)]
    InternalProbe { canary: std::path::PathBuf },
    #[command(hide = true)]
    InternalReap,
}

/// How a command that did its work ends. An `Err` is exit status 2: never a student's fault.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// Below full marks, or an unsound assignment.
    FellShort = 1,
}

pub fn main() -> ExitCode {
    match dispatch(Cli::parse().command) {
        Ok(exit) => ExitCode::from(exit as u8),
        // The reader, such as `head`, has seen enough.
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            anstream::eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Mends that were copied in are graded first, so that the marks follow them.
fn class_in(folder: &Folder) -> anyhow::Result<Class> {
    let class = folder.class()?;
    warn_of_damage(class.was_damaged);
    with_mends_graded(folder, class)
}

fn with_mends_graded(folder: &Folder, class: Class) -> anyhow::Result<Class> {
    let mut has_moved = false;
    for grade in class.grades.iter().filter(|grade| grade.awaits_regrade()) {
        match follow_mend(folder, &class, grade) {
            Ok(()) => has_moved = true,
            Err(error) => {
                anstream::eprintln!("note: {}", one_line(&format!("{}: {error:#}", grade.marks.student.id)))
            }
        }
    }
    if has_moved { report::publish_decided(folder) } else { Ok(class) }
}

/// One student's result. The term may know them by a name that this week's work does not have.
fn grade_of<'c>(
    folder: &Folder,
    class: &'c Class,
    student: &str,
    assignment: Option<&str>,
) -> anyhow::Result<&'c Grade> {
    let found = class.find(student, assignment);
    let wanted = match &found {
        Ok(grade) if grade.marks.status != Status::Missing => None,
        Ok(absent) => absent.marks.assignment.as_deref(),
        Err(_) => class.assignment(assignment).ok(),
    };
    if wanted.is_none() {
        return found;
    }
    let term = Term::new(class, course_for(folder, readable_course())?);
    term.find(student).ok().flatten().and_then(|row| row.grade_in(wanted)).map_or(found, Ok)
}

/// What the current folder's `course.toml` says. Marks that leave the grader must not go by an older one.
fn course_here() -> anyhow::Result<Option<Course>> {
    Ok(Settings::find()?.map(|settings| settings.course))
}

/// A TA may have `course.toml` without its roster, and can still look at the term by the results' copy.
fn readable_course() -> Option<Course> {
    course_here().unwrap_or_else(|error| {
        anstream::eprintln!("note: the term is shown as it was last graded, because of this:\n{error:#}");
        None
    })
}

/// The current folder's course if it has one, or else the results' copy.
fn course_for(folder: &Folder, here: Option<Course>) -> anyhow::Result<Course> {
    let kept = Course::kept_in(folder)?.unwrap_or_default();
    if here.as_ref().is_some_and(|here| *here != kept) {
        anstream::eprintln!(
            "note: {COURSE_FILE} or its roster has changed; the report's pages follow it after the next `grader run` or `grader review`"
        );
    }
    Ok(here.unwrap_or(kept))
}

fn warn_of_damage(was_damaged: bool) {
    if was_damaged {
        anstream::eprintln!(
            "note: marks/index.json was changed or damaged, so the marks were taken from the results' own files"
        );
    }
}

fn dispatch(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Run(args) => run::run(args),
        Command::Check(args) => check::run(args),
        Command::Repair(args) => repair::run(args),
        Command::Play(args) => play::run(args),
        Command::New(args) => new::run(args),
        Command::Learn(args) => learn::run(args),
        Command::Record(args) => record::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Pack(args) => pack::run(args),
        Command::List(args) => list::run(args),
        Command::Schema { kind } => editors::schema(kind),
        Command::Completions { shell } => editors::completions(shell),
        Command::Doctor => doctor::run(),
        Command::InternalProbe { canary } => {
            crate::sandbox::attempt_escapes(&canary);
            Ok(Exit::Success)
        }
        Command::InternalReap => {
            crate::sandbox::reap();
            Ok(Exit::Success)
        }
        Command::Export(args) => export::run(args),
        Command::Show(args) => show::run(args),
        Command::Similar(args) => similar::run(args),
        Command::Override(args) => override_mark::run(args),
        Command::Reject(args) => reject::run(args),
        Command::Review(args) => review::run(args),
    }
}
