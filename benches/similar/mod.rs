//! Times `grader similar` on a large class in which every student has close matches, so that it writes every page.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::{Bench, grader, project_file};

const CLASS: usize = 1000;
const FUNCTIONS_EACH: usize = 4;
const STATEMENTS_EACH: usize = 12;

/// Each program is one of the labelled `duel` programs, right or wrong, with functions that no other has.
pub fn measure(bench: &Bench) -> Result<()> {
    let labelled =
        walkdir::WalkDir::new(project_file("benches/labelled/one-mistake/duel")).sort_by_file_name();
    let paths = labelled.into_iter().flatten().filter(|it| it.path().extension().is_some_and(|it| it == "c"));
    // One that hangs would only make the grading slow, which is not what is timed.
    let paths = paths.filter(|it| !it.file_name().to_string_lossy().contains("for-ever"));
    let originals: Vec<String> = paths.filter_map(|it| fs::read_to_string(it.path()).ok()).collect();
    fs::create_dir(bench.path("alike"))?;
    let mut lines = 0;
    for (number, original) in originals.iter().cycle().take(CLASS).enumerate() {
        let program = format!("{original}\n{}", own_functions(number));
        lines += program.lines().count();
        fs::write(bench.path(&format!("alike/s{number}.c")), program)?;
    }
    let mut run = grader(&["run", "alike", "--assignment", "duel", "--out", "alike-grades"]);
    bench.measure(run.env("GRADER_WITHOUT", "slips"), 0)?;

    let measured = bench.measure(&mut grader(&["similar", "--json", "--out", "alike-grades"]), 0)?;
    let found: serde_json::Value = serde_json::from_str(&measured.said)?;
    let pages = found["pairs"].as_array().context("no pairs")?.len();
    ensure!(pages == CLASS, "only {pages} pairs were found");
    println!(
        "similar, {CLASS} programs of {} lines, {pages} pages: {:.1} s; {:.0} MB",
        lines / CLASS,
        measured.seconds,
        measured.peak_mb
    );
    Ok(())
}

fn own_functions(student: usize) -> String {
    // A linear congruential generator, so that every run has the same class.
    let mut state = student as u32;
    let mut draw = |below: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as usize % below
    };
    let mut text = String::new();
    for function in 0..FUNCTIONS_EACH {
        text += &format!("int own_{function}(int a, int b, int c)\n{{\n");
        for _ in 0..STATEMENTS_EACH {
            let [x, y, z] = [(); 3].map(|()| ["a", "b", "c"][draw(3)]);
            let (sign, number) = (["+", "-", "*", "&"][draw(4)], draw(20));
            text += &format!("    if ({x} > {number})\n        {y} = {z} {sign} {};\n", draw(20));
        }
        text += "    return a + b + c;\n}\n";
    }
    text
}
