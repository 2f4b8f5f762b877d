//! `grader check`: the student's command.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::Exit;
use crate::assignment::{Assignment, Detector, Document, InHiddenCase, Origin};
use crate::author::{Host, host_results};
use crate::machine::Machine;
use crate::model::marks::Marks;
use crate::model::note::Note;
use crate::model::slip::Hint;
use crate::model::submission::Submission;
use crate::pipeline::{self, Grader, Options};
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
    /// Your source file, folder or archive
    file: PathBuf,
    /// A name or a rubric's path [default: told from the content]
    #[arg(long, short)]
    assignment: Option<String>,
    /// Print the marks as JSON
    #[arg(long, conflicts_with = "case")]
    json: bool,
    /// Print the marks as this host reads them, and exit 0 whatever they are
    #[arg(long = "for", value_name = "HOST", conflicts_with_all = ["json", "case", "watch"])]
    host: Option<Host>,
    /// Also write the feedback as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replay one case, and show the whole conversation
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
            anstream::eprintln!("error: {:#}", without_secrets(error));
            show(&args, &marks)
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
    let (assignment, machine) = rayon::join(|| Assignment::load(origin), Machine::new);
    let (assignment, machine) = (assignment?, machine?);
    if let Some(name) = &args.case {
        let visible = || assignment.cases.iter().filter(|case| !case.hidden).map(|case| case.name.as_str());
        if !visible().any(|known| known == name) {
            bail!("there is no case `{name}`; {}", Document::nearest(name, visible()));
        }
    }
    let slips = &assignment.rubric.slips;
    let finds_slips = args.case.is_none() && (slips.hint != Hint::None || slips.most.is_some());
    let options =
        Options { sanitize: args.sanitize, finds_slips, shown_case: args.case.clone(), ..Options::default() };
    let grader = Grader::new(&machine, &assignment, options)?;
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

fn check(args: &Args, grader: &Grader, submission: &Submission) -> Result<Exit> {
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

fn for_student(args: &Args, grader: &Grader, marks: Marks) -> Marks {
    let mut marks = marks.for_student();
    let unchecked = grader.assignment.kit.iter().flat_map(|kit| &kit.unchecked);
    marks.remarks.extend(unchecked.map(|what| Note::new(format!("Not checked by this kit: {what}"))));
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
        return Ok(Exit::Success);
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
