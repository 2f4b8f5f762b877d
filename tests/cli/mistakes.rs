//! A mistake in an assignment's files is shown with its file, its line and a hint, before anyone is graded.

use crate::common::{Course, SMALL_RUBRIC, edited, program, small};

const CASE: &str = "[[case]]\nname = \"a\"\nexpect = \"x\"\n";

fn assert_refused(course: &Course, wanted: &[&str]) {
    course.write("submissions/a.c", program(""));
    let output =
        course.grader(&["run", "submissions", "--assignment", "small"]).assert().code(2).get_output().clone();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(wanted.iter().all(|part| said.contains(part)), "{wanted:?} in:\n{said}");
    assert!(!course.path("grades/results.json").exists());
}

#[test]
fn mistakes_in_a_rubric() {
    for (from, to, wanted) in [
        ("for =", "fro =", ["rubrics/small.toml:7", "unknown key `fro`", "did you mean `for`?"]),
        (
            "points = 10\n\n",
            "points = 12\n\n",
            ["small.toml:3", "add up to 10 points, not 12", "change the total"],
        ),
        ("format = 1", "format = 3\nnew_key = 1", ["small.toml:1", "has format 3", "newer grader"]),
        ("format = 1\n", "", ["small.toml:1", "does not state its format", "format = 1"]),
        ("\"Small\"", "“Small”", ["small.toml:2", "curly quotes", "straight"]),
        ("points = 10\n\n", "points = 9,5\n\n", ["small.toml:3", "decimal point", "comma"]),
        (
            "[[criterion]]",
            "[[criterion]]\nid = \"extra\"\nfor = \"More\"\nbonus = 1\n[[criterion]]",
            ["small.toml:6", "nothing tests this criterion", "by = \"hand\""],
        ),
        (
            "[[criterion]]",
            "[limits]\ncpu_seconds = nan\n[[criterion]]",
            ["small.toml:6", "out of range", "limits"],
        ),
        (
            "[[criterion]]",
            "[build]\nprovided = [\"list.h\"]\n[[criterion]]",
            ["small.toml:6", "no file", "list.h"],
        ),
    ] {
        assert_refused(
            small("", CASE).write("rubrics/small.toml", edited(SMALL_RUBRIC, &[(from, to)])),
            &wanted,
        );
    }
}

#[test]
fn mistakes_in_cases() {
    for (more, wanted) in [
        (
            "criterion = \"outptu\"",
            ["cases/small/cases.toml:7", "no criterion `outptu`", "did you mean `output`?"],
        ),
        ("typed = [1.50]", ["cases.toml:7", "whole number", "quotes"]),
        ("matches = ['(']", ["cases.toml:7", "not a pattern", "unclosed"]),
        ("input_file = \"io\"", ["cases.toml:7", "no input at `io`", ".in"]),
        ("seeds = { from = 9, to = 1 }", ["cases.toml:7", "no usable range", "`from`"]),
        ("compare.ignore = [\"spaces\"]", ["cases.toml:7", "unknown choice `spaces`", "spacing"]),
        (CASE, ["cases.toml:5", "two cases are named `a`", "rename"]),
    ] {
        assert_refused(&small("", &format!("{CASE}{more}")), &wanted);
    }
}

#[test]
fn mistakes_in_facts() {
    let course = small("", "[[case]]\nname = 'a'\nfacts = 'facts.toml'");
    course.write(
        "cases/small/facts.toml",
        "format = 1\n[[fact]]\nname = 'the sum'\nsays = 'Sum: {n}'\nfollows = ['the sun']\n",
    );
    assert_refused(&course, &["cases/small/facts.toml:5", "did you mean `the sum`?"]);
}

#[test]
fn a_reference_that_is_missing_or_broken_stops_the_run() {
    let course = small("", "[[case]]\nname = 'a'");
    assert_refused(&course, &["nothing to be compared with", "reference/small/solution.c"]);
    assert_refused(
        course.write("reference/small/solution.c", program("puts(\"x\")")),
        &["does not compile", "solution.c"],
    );
    assert_refused(
        course.write("reference/small/solution.c", program("return 6 / (argc - 1);")),
        &["divided by zero in the case `a`"],
    );
}

#[test]
fn a_compared_file_that_is_never_written_is_a_typo() {
    let course = small("", "[[case]]\nname = 'a'\ncompare.files = ['output.txt']");
    course.write("reference/small/solution.c", program("fopen(\"out.txt\", \"w\");"));
    assert_refused(&course, &["output.txt", "never writes"]);
}

#[test]
fn files_saved_on_windows_are_the_same_assignment() {
    let course = small("", CASE);
    let listed = || crate::common::printed(&mut course.grader(&["list"]));
    let before = listed();
    let utf16: Vec<u8> = format!("\u{feff}{}", SMALL_RUBRIC.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    course.write("rubrics/small.toml", utf16);
    assert!(before.contains("Small"));
    assert_eq!(listed(), before);
}
