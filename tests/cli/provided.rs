//! Programs that are built with a course's own library.

use predicates::str::contains;

use crate::common::{Course, lost, printed};
use crate::functions::assert_losses;

#[test]
fn a_speller_in_several_files_is_marked_with_the_library_and_checked_for_leaks() {
    let course = Course::with_copy_of("tests/assignments/speller", "");
    let provide = ["--provide", "library/course.h", "--provide", "library/course.c"];
    course
        .grader(&["new", "speller", "--from-solution", "solution", "--io", "tests"])
        .args(provide)
        .assert()
        .success();
    let expected = [
        ("ada", ""),
        ("bo", "memory"),
        ("cy", ""),
        ("di", "memory"),
        ("ed", "output"),
        ("fay", ""),
        ("gus", ""),
        ("hal", "memory"),
        ("ivy", "memory"),
    ];
    assert_losses(&course.run(&[]), &expected);
    assert!(
        printed(&mut course.grader(&["show", "gus-example"]))
            .contains("dictionary.c:14: The file that is opened")
    );
}

#[test]
fn questions_that_the_library_asks_are_learnt_and_varied() {
    let course = Course::with_copy_of("tests/assignments/stairs", "");
    let new = ["new", "stairs", "--from-solution", "stairs.c", "--io", "tests"];
    course.grader(&new).assert().code(2).stderr(contains("--provide"));
    course
        .grader(&new)
        .args(["--provide", "library"])
        .assert()
        .success()
        .stdout(contains("They reach every branch."));
    assert!(!course.read("rubrics/stairs.toml").contains("memory"));
    let results = course.run(&[]);
    assert_eq!(
        ["ada", "bo", "cy"].map(|it| lost(&results, &format!("{it}-example")).concat()),
        ["", "output", "wording"]
    );
}

#[test]
fn a_library_beside_the_solution_is_asked_about_and_can_be_left_out_of_it() {
    let course = Course::with_copy_of("tests/assignments/stairs/library", "answer/");
    course.write("answer/twice.c", "#include <stdio.h>\n#include \"ask.h\"\nint main(void) { printf(\"%d\\n\", 2 * (ask_int(\"? \") % 99)); }\n");
    course
        .grader(&["new", "whole", "--from-solution", "answer"])
        .assert()
        .success()
        .stdout(contains("--provide"));
    course
        .grader(&["new", "apart", "--from-solution", "answer", "--provide", "answer/ask.c"])
        .assert()
        .success();
    assert!(course.path("reference/apart/solution.c").exists() && course.path("cases/apart/ask.h").exists());
}
