//! Bundles for Gradescope, Autolab and GitHub, and marks in the form that each host reads.

use anyhow::{Result, ensure};
use serde_json::json;

use super::{Package, github};
use crate::assignment::Coursework;
use crate::model::flag::Flag;
use crate::model::marks::{Mark, Marks};
use crate::model::note::Note;
use crate::model::part::Part;
use crate::model::points::Points;
use crate::pipeline::Graders;
use crate::printable::printable;
use crate::report;

const X86_64: u8 = 62;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    Gradescope,
    Autolab,
    Github,
}

pub struct Bundle {
    pub archive: Vec<u8>,
    /// Autolab takes it beside the archive.
    pub makefile: Option<&'static str>,
    /// What the kit leaves unchecked, where the bundle is one. `None` where it holds the whole assignment.
    pub unchecked: Option<Vec<String>>,
}

/// The files to upload. `program` is the grader that goes in.
pub fn bundle(graders: &Graders, host: Host, program: &[u8]) -> Result<Bundle> {
    check_portable(program, host)?;
    Ok(match host {
        Host::Gradescope => {
            let mut package = whole(graders.coursework, program)?;
            package.add("setup.sh", include_str!("bundles/setup.sh"));
            package.add("run_autograder", include_str!("bundles/run_autograder"));
            Bundle { archive: package.zip()?, makefile: None, unchecked: None }
        }
        Host::Autolab => {
            let mut package = whole(graders.coursework, program)?;
            package.add("autolab.sh", include_str!("bundles/autolab.sh"));
            let makefile = Some(include_str!("bundles/autograde-Makefile"));
            Bundle { archive: package.within("autograde").tar()?, makefile, unchecked: None }
        }
        Host::Github => {
            let (package, unchecked) = github::template(graders, program)?;
            Bundle { archive: package.zip()?, makefile: None, unchecked: Some(unchecked) }
        }
    })
}

fn whole(coursework: &Coursework, program: &[u8]) -> Result<Package> {
    ensure!(
        coursework.assignments().iter().all(|it| it.kit.is_none()),
        "this is a student's kit; pack the whole assignment"
    );
    let mut package = Package { files: coursework.laid_out()? };
    package.add("grader", program);
    Ok(package)
}

pub fn host_results(marks: &Marks, host: Host) -> String {
    match host {
        Host::Gradescope => gradescope_results(&automatic(marks)),
        Host::Autolab => autolab_results(&automatic(marks)),
        Host::Github => github::summary(marks),
    }
}

/// Criteria that a TA judges are left to the host's own marking.
fn automatic(marks: &Marks) -> Marks {
    let mut marks = marks.clone();
    marks.criteria.retain(|mark| !mark.manual);
    marks
}

fn gradescope_results(marks: &Marks) -> String {
    let tests: Vec<_> = tests(marks).iter().map(gradescope_test).collect();
    let flags: Vec<String> = marks.flags.iter().map(Flag::to_string).collect();
    json!({
        "score": marks.points().unwrap_or_default(),
        "output": overall(marks),
        // The default format is HTML, in which `<stdio.h>` would vanish.
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
        "extra_data": { "review": flags, "status": marks.status, "fingerprint": marks.fingerprint },
    })
    .to_string()
}

fn autolab_results(marks: &Marks) -> String {
    let feedback = |(mark, feedback): &(Mark, String)| {
        format!("{}: {} of {}\n{feedback}\n", mark.id, mark.points, mark.max)
    };
    let feedback: String = tests(marks).iter().map(feedback).collect();
    let scores = json!({ "scores": { "Autograded": marks.points().unwrap_or_default() } });
    format!("{feedback}{}\n{scores}", overall(marks))
}

/// What there is to say of the work as a whole.
fn overall(marks: &Marks) -> String {
    let slips = Some(anstream::adapter::strip_str(report::slips_view(marks).trim()).to_string());
    let advice = marks
        .and_parts()
        .flat_map(|it| &it.advice)
        .map(Note::to_string)
        .chain(slips.filter(|it| !it.is_empty()));
    let review = marks.flags.iter().map(|why| format!("A person should look at this: {why}."));
    printable(&marks.problem.iter().cloned().chain(review).chain(advice).collect::<Vec<_>>().join("\n"))
}

/// What a host lists, each with its feedback: the criteria, or a sheet's parts with their shares of its points.
fn tests(marks: &Marks) -> Vec<(Mark, String)> {
    if marks.parts.is_empty() {
        return marks.criteria.iter().map(|mark| (mark.clone(), report::plain_feedback(mark))).collect();
    }
    let test = |part: &Part| {
        let share = |points| marks.weighed(|it| if it.name == part.name { points } else { Points::ZERO });
        let title = if part.is_missing() { "missing".to_owned() } else { part.files.join(", ") };
        let (points, max) = (share(marks.points_of(part)), share(part.rest.max));
        (
            Mark { id: part.name.clone(), title, points, max, ..Mark::default() },
            report::plain_part_feedback(marks, part),
        )
    };
    marks.parts.iter().map(test).collect()
}

fn gradescope_test((mark, feedback): &(Mark, String)) -> serde_json::Value {
    json!({
        "name": format!("{}: {}", mark.id, mark.title),
        "score": mark.points,
        "max_score": if mark.bonus { Points::ZERO } else { mark.max },
        "status": if mark.points >= mark.max { "passed" } else { "failed" },
        "output": feedback,
    })
}

fn check_portable(program: &[u8], host: Host) -> Result<()> {
    const WAY_OUT: &str =
        "give a static x86-64 Linux build with --program: that of a release, or of .ci/build-static";
    ensure!(
        program.starts_with(b"\x7fELF") && program.get(18) == Some(&X86_64),
        "the hosts run x86-64 Linux, and this grader does not; {WAY_OUT}"
    );
    // The versions of the C library that a program needs stand in its string table.
    let versions = regex::bytes::Regex::new(r"\x00GLIBC_2\.([0-9]{2})")?;
    let needed = versions
        .captures_iter(program)
        .filter_map(|found| str::from_utf8(&found[1]).ok()?.parse::<u32>().ok())
        .max();
    let is_dynamic = program.windows(8).take(4096).any(|bytes| bytes == b"ld-linux");
    let needed = needed.filter(|_| is_dynamic).unwrap_or(0);
    let (image, offered) = match host {
        Host::Gradescope => ("Gradescope's default image, Ubuntu 22.04,", 35),
        Host::Autolab => ("Autolab's default image, Ubuntu 18.04,", 27),
        Host::Github => ("GitHub's runner, Ubuntu 24.04,", 39),
    };
    ensure!(
        needed <= offered,
        "this grader needs glibc 2.{needed}, and {image} has only 2.{offered}; {WAY_OUT}"
    );
    Ok(())
}
