//! A template repository that runs a kit on each push, and the summary that its job shows.

use anyhow::{Result, ensure};

use super::Package;
use super::kit::kit;
use crate::assignment::Coursework;
use crate::model::marks::Marks;
use crate::pipeline::Graders;
use crate::printable::printable;
use crate::report;
use crate::text::shell;

/// Intake passes over hidden folders, so nothing in here is ever taken for the student's code or documents.
const KIT: &str = ".grader";

/// GitHub shows nothing of a summary that is larger than 1 MiB.
const SUMMARY_BYTES: usize = 500_000;

/// GitHub refuses a push that holds a larger file.
const FILE_MEGABYTES: usize = 100;

/// Also gives what the kit leaves unchecked. It holds nothing of the assignment that the kit does not.
pub fn template(graders: &Graders, program: &[u8]) -> Result<(Package, Vec<String>)> {
    ensure!(
        program.len() <= FILE_MEGABYTES << 20,
        "this grader is larger than the {FILE_MEGABYTES} MB that GitHub takes; give a release's build with --program"
    );
    let (kit, unchecked) = kit(graders)?;
    let mut package = kit.within(KIT);
    package.add(format!("{KIT}/grader"), program);
    // Git would otherwise change the line ends of a case's files, or skip those named `*.out`.
    package.add(format!("{KIT}/.gitattributes"), "* -text\n");
    package.add(format!("{KIT}/.gitignore"), "!*\n");
    package.add(".github/workflows/self-check.yml", include_str!("bundles/self-check.yml"));
    // GitHub shows it from here too. At the top it would pass for a README that the rubric asks for.
    package.add(".github/README.md", readme(graders.coursework));
    add_starting_files(&mut package, graders.coursework);
    Ok((package, unchecked))
}

/// The marks as Markdown. All that a student can influence is in one indented block, which GitHub shows as
/// it is. Unlike a fenced block, it cannot be closed from within.
pub fn summary(marks: &Marks) -> String {
    let view = report::student_view(marks, ".") + &report::slips_view(marks);
    let view = printable(&anstream::adapter::strip_str(&view).to_string());
    let total = marks.points().map_or("no mark".into(), |_| report::total(marks));
    let mut summary = format!(
        "## Self-check: {total}\n\nThis is not your grade. Your course marks the work separately.\n\n"
    );
    for line in view.trim_start_matches("., ").lines() {
        if summary.len() + line.len() > SUMMARY_BYTES {
            return summary + "\nThe rest is too long for this page. `grader check` shows it all.";
        }
        summary += &format!("    {line}\n");
    }
    summary
}

/// The starter and the course's own sources, where the student works. A part's starter gets the part's name.
fn add_starting_files(package: &mut Package, coursework: &Coursework) {
    for (at, assignment) in coursework.assignments().iter().enumerate() {
        let part = coursework.sheet().and_then(|sheet| sheet.rubric.parts.get(at));
        let starter = assignment.starter().unwrap_or_default();
        for source in &starter {
            let path = match part {
                None => source.name.clone(),
                Some(part) if starter.len() == 1 && part.file.contains('.') => part.file.clone(),
                Some(part) => format!("{}/{}", part.stem(), source.name),
            };
            package.add(path, &source.text);
        }
        for source in assignment.rubric.build.provided.iter().filter_map(|file| assignment.source(file)) {
            package.add(source.name, source.text);
        }
    }
}

fn readme(coursework: &Coursework) -> String {
    let parts = coursework.sheet().into_iter().flat_map(|sheet| &sheet.rubric.parts).map(|part| &part.file);
    let files: Vec<String> = parts.map(|file| format!("`{file}`")).collect();
    let files = if files.is_empty() { "your work".to_owned() } else { files.join(", ") };
    let rubric = format!("{KIT}/rubrics/{}.toml", coursework.name());
    format!(
        "# {}\n\n\
         Put {files} at the top of this repository. Where a file is there to start from, write in that file.\n\n\
         Each push is checked. To see the marks, open **Actions** and choose the latest run. \
         They are a self-check, and not your grade.\n\n\
         For the same check on your own machine, run `{}`.\n\n\
         The folder `{KIT}` holds the cases and any handout. Leave it as it is. \
         [Its README](../{KIT}/README.md) says where to get `grader`, and what is not checked.\n",
        coursework.title(),
        shell(&["grader", "check", ".", "--assignment", &rubric]),
    )
}
