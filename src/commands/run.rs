//! `grader run`: the instructor's command.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Exit;
use crate::assignment::Origin;
use crate::cache::Cache;
use crate::intake::{self, LatePolicy};
use crate::machine::Machine;
use crate::pipeline::{ClassOptions, Options, found_case_notices, grade_class};
use crate::printable::printable;
use crate::report::{self};
use crate::results::Folder;
use crate::term::{COURSE_FILE, Course, Settings};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader run submissions/
  grader run download.zip --assignment week3 --roster gradebook.csv
  grader run submissions/ --dry-run")]
pub struct Args {
    /// A folder with one folder or source file for each student, or a course site's download
    path: PathBuf,
    /// A name or a rubric's path [default: told from each submission's content]
    #[arg(long, short)]
    assignment: Option<String>,
    /// Where results go
    #[arg(long, short, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// A list of students, or the course site's gradebook export [default: course.toml's]
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// A TOML file with the deadline and the penalty [default: course.toml's]
    #[arg(long, value_name = "FILE")]
    late_policy: Option<PathBuf>,
    /// Show whose marks would move, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Look for memory errors in every program; they cost no points
    #[arg(long)]
    sanitize: bool,
    /// Grade even where programs cannot be kept from your files
    #[arg(long)]
    no_sandbox: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(args.jobs.map_or(0, |jobs| jobs.get().min(256)))
        .build_global()?;
    let assignment = args.assignment.as_deref().map(Origin::find).transpose()?;
    let late_policy = args.late_policy.as_deref().map(LatePolicy::load).transpose()?;
    let folder = Folder::create(&args.out)?;
    let (found, kept) = (Settings::find()?, Course::kept_in(&folder)?);
    let (has_course, mut settings) = (found.is_some(), found.unwrap_or_default());
    if late_policy.is_some() {
        settings.late_policies.clear();
    }
    if args.roster.is_some() {
        let people = settings.course.people();
        settings.late_policies.values_mut().for_each(|policy| policy.introduce(&people));
    }
    let roster = args.roster.or(settings.roster.take());
    let class = intake::class(&args.path, &intake::Options { skip: Some(args.out.clone()), roster })?;
    let machine = Machine::new()?;
    if !args.no_sandbox {
        let rubric = assignment.as_ref().and_then(|origin| origin.rubric.as_deref());
        let private = [&args.path, &args.out, &PathBuf::from(".")].map(|path| path.to_owned());
        machine
            .require_confinement(&private.iter().map(PathBuf::as_path).chain(rubric).collect::<Vec<_>>())?;
    }

    let grading = folder.begin(args.dry_run)?;
    let cache = Cache::at(folder.cache_dir(), args.dry_run);
    cache.forget_old();
    let options = Options { cache, sanitize: args.sanitize, finds_slips: true, shown_case: None };
    let graded = grade_class(
        &machine,
        &class,
        &grading,
        &ClassOptions {
            assignment,
            late_policy: late_policy.as_ref(),
            late_policies: &settings.late_policies,
            options,
        },
    )?;
    let mut on_course: Vec<_> =
        graded.records.iter().flat_map(|record| settings.notices(&record.name, &class.submissions)).collect();
    if !has_course && kept.is_some() {
        on_course.push(format!(
            "earlier runs had a {COURSE_FILE} and this folder has none, so its roster and deadlines were not used"
        ));
    }
    let (summary, update) = grading.finish(graded.records, &class.files)?;
    if has_course && !args.dry_run {
        settings.course.keep_in(&folder)?;
    }
    update.map(|update| super::with_mends_graded(&folder, report::publish(update)?)).transpose()?;

    let mut out = anstream::stdout();
    let (count, layout) = (class.submissions.len(), &class.layout);
    writeln!(
        out,
        "Submissions: {count}, in {layout}. Compiled: {}. Cases run: {}.\n",
        graded.compiled, graded.runs
    )?;
    write!(out, "{}", report::class_table(&summary))?;

    let on_found_cases = found_case_notices(summary.grades.iter().flat_map(|grade| grade.marks.and_parts()));
    for notice in class.notices.iter().chain(&graded.notices).chain(&on_course).chain(&on_found_cases) {
        anstream::eprintln!("note: {}", printable(notice));
    }
    if !summary.strays.is_empty() {
        let strays = printable(&summary.strays.join(", ")).to_string();
        anstream::eprintln!(
            "note: TAs' decisions about these count for nothing, since they have no result: {strays}"
        );
    }
    if !summary.displaced.is_empty() {
        anstream::eprintln!(
            "note: this work takes the place of earlier work whose assignment could not be told, for {}; \
             if that was for another assignment, grade it again with --assignment",
            printable(&summary.displaced.join(", "))
        );
    }
    super::warn_of_damage(summary.was_damaged);
    if !graded.failures.is_empty() {
        bail!(
            "the grader failed on these, which have no new mark:\n{}",
            printable(&graded.failures.join("\n"))
        );
    }
    Ok(Exit::Success)
}
