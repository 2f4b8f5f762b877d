//! Bundles for Gradescope and Autolab, and marks in the form that each of them reads.

use anyhow::{Result, ensure};
use serde_json::json;

use super::Package;
use crate::assignment::Assignment;
use crate::model::flag::Flag;
use crate::model::marks::{Mark, Marks};
use crate::model::note::Note;
use crate::model::points::Points;
use crate::printable::printable;
use crate::report;

const X86_64: u8 = 62;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    Gradescope,
    Autolab,
}

/// The files to upload: the archive, and for Autolab a makefile too. `program` is the grader that goes in.
pub fn bundle(
    assignment: &Assignment,
    host: Host,
    program: &[u8],
) -> Result<(Vec<u8>, Option<&'static str>)> {
    check_portable(program, host)?;
    ensure!(assignment.kit.is_none(), "this is a student's kit; pack the whole assignment");
    let mut package = Package::of(assignment, assignment.name());
    package.add("grader", program);
    if host == Host::Gradescope {
        package.add("setup.sh", include_str!("bundles/setup.sh"));
        package.add("run_autograder", include_str!("bundles/run_autograder"));
        return Ok((package.zip()?, None));
    }
    package.add("autolab.sh", include_str!("bundles/autolab.sh"));
    let files = package.files.into_iter().map(|(path, bytes)| (format!("autograde/{path}"), bytes)).collect();
    Ok((Package { files }.tar()?, Some(include_str!("bundles/autograde-Makefile"))))
}

/// Criteria that a TA judges are left to the host's own marking.
pub fn host_results(marks: &Marks, host: Host) -> String {
    let mut marks = marks.clone();
    marks.criteria.retain(|mark| !mark.manual);
    let score = marks.points().unwrap_or_default();
    let slips = Some(anstream::adapter::strip_str(report::slips_view(&marks).trim()).to_string());
    let remarks = marks.remarks.iter().map(Note::to_string).chain(slips.filter(|it| !it.is_empty()));
    let flags: Vec<String> = marks.flags.iter().map(Flag::to_string).collect();
    let review = flags.iter().map(|why| format!("A person should look at this: {why}."));
    let summary =
        printable(&marks.problem.iter().cloned().chain(review).chain(remarks).collect::<Vec<_>>().join("\n"));
    match host {
        Host::Gradescope => {
            let tests: Vec<_> = marks.criteria.iter().map(gradescope_test).collect();
            // The default format is HTML, in which `<stdio.h>` would vanish.
            let extra_data =
                json!({ "review": flags, "status": marks.status, "fingerprint": marks.fingerprint });
            json!({ "score": score, "output": summary, "output_format": "text", "test_output_format": "text", "tests": tests, "extra_data": extra_data }).to_string()
        }
        Host::Autolab => {
            let feedback = |mark: &Mark| {
                format!("{}: {} of {}\n{}\n", mark.id, mark.points, mark.max, report::plain_feedback(mark))
            };
            let feedback: String = marks.criteria.iter().map(feedback).collect();
            format!("{feedback}{summary}\n{}", json!({ "scores": { "Autograded": score } }))
        }
    }
}

fn gradescope_test(mark: &Mark) -> serde_json::Value {
    json!({
        "name": format!("{}: {}", mark.id, mark.title),
        "score": mark.points,
        "max_score": if mark.bonus { Points::ZERO } else { mark.max },
        "status": if mark.points >= mark.max { "passed" } else { "failed" },
        "output": report::plain_feedback(mark),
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
    };
    ensure!(
        needed <= offered,
        "this grader needs glibc 2.{needed}, and {image} has only 2.{offered}; {WAY_OUT}"
    );
    Ok(())
}
