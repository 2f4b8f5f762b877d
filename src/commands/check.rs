//! `grader check`: the student's command.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::Exit;
use crate::assignment::{Assignment, Coursework, Detector, Document, InHiddenCase, Origin, stem};
use crate::author::{Host, host_results};
use crate::machine::Machine;
use crate::model::marks::Marks;
use crate::model::note::Note;
use crate::model::slip::Hint;
use crate::model::submission::{Source, Submission};
use crate::pipeline::{self, Graders, Options};
use crate::text::base_name;
use crate::{intake, report};

const WATCH_EVERY: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 on full marks (bonus aside), 1 below.

Examples:
  grader check main.c
  grader check main.c --watch
  grader check main.c --explain
  grader check my-folder --assignment week3 --html feedback.html")]
pub struct Args {
    /// Your source file, folder or archive. One part's file or folder is checked alone
    file: PathBuf,
    /// A name or a rubric's path [default: told from the content]
    #[arg(long, short)]
    assignment: Option<String>,
    /// Print the marks as JSON
    #[arg(long, conflicts_with = "case")]
    json: bool,
    /// Print the marks as this host reads them. For Gradescope and Autolab, exit 0 whatever they are
    #[arg(long = "for", value_name = "HOST", conflicts_with_all = ["json", "case", "watch"])]
    host: Option<Host>,
    /// Also write the feedback as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replay one case, and show the whole conversation; on a sheet, PART/CASE
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Also say why each reading, rewording, constant and stand-in won, with the commands that were run
    #[arg(long, conflicts_with_all = ["json", "host"])]
    explain: bool,
    /// Check again on every save, until Ctrl-C
    #[arg(long)]
    watch: bool,
    /// Look for memory errors; they cost no points
    #[arg(long)]
    sanitize: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let submission = intake::single(&args.file)?;
    match check_until_done(&args, submission.clone()) {
        // A host shows its student whatever we print, and shows nothing useful if we print no result.
        Err(error) if args.host.is_some() => {
            let marks = pipeline::failed(&submission, None, &error).for_student();
            let (exit, error) = (show(&args, &marks)?, without_secrets(error));
            if args.host == Some(Host::Github) {
                return Err(error);
            }
            anstream::eprintln!("error: {error:#}");
            Ok(exit)
        }
        done => done.map_err(without_secrets),
    }
}

fn without_secrets(error: anyhow::Error) -> anyhow::Error {
    if error.is::<InHiddenCase>() {
        anyhow!("{InHiddenCase}; `grader run` shows an instructor the cause")
    } else {
        error
    }
}

fn check_until_done(args: &Args, mut submission: Submission) -> Result<Exit> {
    let Some(origin) = origin(args, &submission)? else { return untold(args, &submission) };
    // These two are done side by side, since a student waits for this on every save.
    let (coursework, machine) = rayon::join(|| Coursework::load(origin), Machine::new);
    let (coursework, machine) = (coursework?, machine?);
    let part = lone_part(args, &machine, &coursework, &submission)?;
    let (coursework, mut shown_case) = (part.as_ref().unwrap_or(&coursework), args.case.clone());
    if let Some(name) = &mut shown_case {
        *name = known_case(coursework, name)?;
    }
    let wants_slips = |it: &Assignment| it.rubric.slips.hint != Hint::None || it.rubric.slips.most.is_some();
    let finds_slips = args.case.is_none() && coursework.assignments().iter().any(wants_slips);
    let options = Options { sanitize: args.sanitize, finds_slips, shown_case, ..Options::default() };
    let grader = Graders::new(&machine, coursework, options)?;
    loop {
        let exit = check(args, &grader, &submission)?;
        if !args.watch {
            return Ok(exit);
        }
        anstream::eprintln!("\nWaiting for the next save. Ctrl-C stops.");
        submission = next_save(&args.file, &submission);
        if std::io::stdout().is_terminal() {
            print!("\x1b[2J\x1b[H");
        }
    }
}

/// A student who checks one part's file or folder wants to hear of that part, and not that the others are missing.
fn lone_part(
    args: &Args,
    machine: &Machine,
    coursework: &Coursework,
    submission: &Submission,
) -> Result<Option<Coursework>> {
    let Some(sheet) = coursework.sheet().filter(|_| args.host.is_none()) else { return Ok(None) };
    let path = std::path::absolute(&args.file)?;
    let mut names = path.iter().rev().map(|name| name.to_string_lossy());
    let (name, folder) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
    let named = |name: &str| sheet.rubric.part_named(name).map(|(part, _)| part);
    let found = || {
        let (marks, _) = Graders::new(machine, coursework, Options::default())?.grade(submission)?;
        anyhow::Ok(Vec::from_iter((0..marks.parts.len()).filter(|at| !marks.parts[*at].is_missing())))
    };
    let part = if is_lone_source(&path, &submission.sources) {
        let of_case = args.case.as_ref().and_then(|case| case.split_once('/'));
        let of_case = of_case.and_then(|(name, _)| sheet.rubric.parts.iter().position(|it| it.name == name));
        match of_case.or_else(|| named(stem(&name))).or_else(|| named(&folder)) {
            None => found()?.first().copied(),
            part => part,
        }
    } else {
        // A folder with one part's name may hold the whole sheet all the same.
        match named(&name).filter(|_| path.is_dir()) {
            Some(part) if found()?.len() <= 1 => Some(part),
            _ => None,
        }
    };
    part.map(|at| Coursework::load(sheet.assignments[at].origin.clone())).transpose()
}

/// A part's case is called PART/CASE on the sheet, and may be called so where the part is checked alone.
fn known_case(coursework: &Coursework, wanted: &str) -> Result<String> {
    let mut visible = Vec::new();
    for assignment in coursework.assignments() {
        for case in assignment.cases.iter().filter(|case| !case.hidden) {
            let in_full = format!("{}/{}", base_name(assignment.name()), case.name);
            let name = if coursework.sheet().is_some() { in_full.clone() } else { case.name.clone() };
            if name == wanted || in_full == wanted {
                return Ok(name);
            }
            visible.push(name);
        }
    }
    bail!("there is no case `{wanted}`; {}", Document::nearest(wanted, visible.iter().map(String::as_str)))
}

fn origin(args: &Args, submission: &Submission) -> Result<Option<Origin>> {
    if let Some(wanted) = &args.assignment {
        return Origin::find(wanted).map(Some);
    }
    Ok(Detector::new(Origin::all())?.detect(submission).map(|detected| detected.origin.clone()))
}

fn untold(args: &Args, submission: &Submission) -> Result<Exit> {
    let names: Vec<String> = Origin::all().into_iter().map(|origin| origin.name).collect();
    show(
        args,
        &pipeline::unassigned(submission, &format!("name one with --assignment: {}", names.join(", "))),
    )
}

fn check(args: &Args, grader: &Graders, submission: &Submission) -> Result<Exit> {
    // A student reads the marks while the search for slips goes on. A script wants all at once.
    let mut has_shown_marks = false;
    let (marks, explanation) = grader.grade_and_tell(submission, &mut |marks| {
        has_shown_marks = !args.json && args.host.is_none();
        if has_shown_marks { show(args, &for_student(args, grader, marks.clone())).map(drop) } else { Ok(()) }
    })?;
    let marks = for_student(args, grader, marks);
    let exit = match &explanation.shown_case {
        Some(evidence) => {
            write!(anstream::stdout(), "{}", report::evidence_view(evidence)).map(|()| exit(&marks))?
        }
        None if has_shown_marks => {
            write_page(args, &marks)?;
            write!(anstream::stdout(), "{}", report::slips_view(&marks)).map(|()| exit(&marks))?
        }
        None => show(args, &marks)?,
    };
    if args.explain {
        write!(anstream::stdout(), "{}", report::explanation_view(&explanation))?;
    }
    Ok(exit)
}

/// Not a folder or an archive.
fn is_lone_source(path: &Path, sources: &[Source]) -> bool {
    let name = path.file_name().unwrap_or_default();
    path.is_file() && sources.iter().any(|it| name.eq_ignore_ascii_case(&it.name))
}

fn for_student(args: &Args, grader: &Graders, marks: Marks) -> Marks {
    let mut marks = marks.for_student();
    marks.change_with_parts(|marks| {
        let own = grader
            .coursework
            .assignments()
            .iter()
            .filter(|it| marks.assignment.as_deref() == Some(it.name()));
        let unchecked = own.flat_map(|it| &it.kit).flat_map(|kit| &kit.unchecked);
        let advice: Vec<Note> =
            unchecked.map(|what| Note::new(format!("Not checked by this kit: {what}"))).collect();
        marks.advice.extend(advice);
    });
    // Any source after the first is a header that came with the lone file, and may stand for more code.
    if marks.problem.is_some() && marks.sources.len() > 1 && is_lone_source(&args.file, &marks.sources) {
        marks.advice.push(Note::new("Only this file was built. If your program has more, check its folder."));
    }
    if let Some(sheet) = grader.coursework.origin().sheet_name() {
        marks
            .advice
            .push(Note::new(format!("This is one part of {sheet}. Check your folder for the whole mark.")));
    }
    if let Some(assignment) = &args.assignment {
        for evidence in
            marks.criteria.iter_mut().flat_map(|mark| &mut mark.losses).flat_map(|loss| &mut loss.evidence)
        {
            evidence.replay.extend(["--assignment".to_owned(), assignment.clone()]);
        }
    }
    marks
}

fn write_page(args: &Args, marks: &Marks) -> Result<()> {
    if let Some(path) = &args.html {
        let is_page = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
        anyhow::ensure!(
            is_page || !path.is_file(),
            "{} exists and is no web page, so it was left alone",
            path.display()
        );
        std::fs::write(path, report::feedback_html(marks)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn show(args: &Args, marks: &Marks) -> Result<Exit> {
    write_page(args, marks)?;
    if let Some(host) = args.host {
        writeln!(anstream::stdout(), "{}", host_results(marks, host))?;
        // On GitHub the status becomes the tick or cross beside the commit.
        return Ok(if host == Host::Github { exit(marks) } else { Exit::Success });
    }
    let text = if args.json {
        report::submission_json(marks)?
    } else {
        report::student_view(marks, &args.file.to_string_lossy())
    };
    writeln!(anstream::stdout(), "{}", text.trim_end())?;
    Ok(exit(marks))
}

fn exit(marks: &Marks) -> Exit {
    if marks.is_full() { Exit::Success } else { Exit::FellShort }
}

/// Looks at the content, since editors save in too many ways, and waits until it has stopped changing.
fn next_save(path: &Path, checked: &Submission) -> Submission {
    let content = |submission: &Submission| (submission.digest(), submission.makefile.clone());
    let (checked, mut last) = (content(checked), content(checked));
    loop {
        std::thread::sleep(WATCH_EVERY);
        if let Ok(submission) = intake::single(path) {
            let now = content(&submission);
            if now != checked && now == last {
                return submission;
            }
            last = now;
        }
    }
}
