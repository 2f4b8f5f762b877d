//! A criterion that asks for the student's own Makefile.

use std::fs;

use crate::common::{Course, SMALL_RUBRIC, flags, losses, lost, small, student};
use crate::course_files::{MAKEFILE, assert_shown};

const HELLO: &str = "#include <stdio.h>\nint main(void)\n{\n    puts(\"hello\");\n}\n";

fn with_makefiles(all: &[(&str, &str, &str)]) -> Course {
    let course = small("", "[[case]]\nname = 'a'\nexpect = \"hello\\n\"");
    course.write("rubrics/small.toml", SMALL_RUBRIC.replace("format = 1", "format = 2") + MAKEFILE);
    for (student, name, text) in all {
        course
            .write(&format!("submissions/{student}/{name}"), text)
            .write(&format!("submissions/{student}/hello.c"), HELLO);
    }
    course
}

#[test]
fn a_makefile_has_to_build_a_program_and_nothing_stale_passes_for_one() {
    let course = with_makefiles(&[
        ("library", "Makefile", "hello: all.a\n\tcc -o $@ $<\nall.a: hello.o\n\tar rcs $@ $<\n"),
        (
            "folder",
            "Makefile",
            "hello: obj/hello.o README\n\tcc -o $@ $<\nobj/hello.o: hello.c\n\tcc -c -o $@ $<\n",
        ),
        ("renamed", "Makefile-2.txt", "include rules.mk\r\n"),
        ("spaces", "Makefile", "hello: hello.c\n    cc -o hello hello.c\n"),
        ("stale", "Makefile", "hello: old.o\n\tcc -o hello old.o\n"),
        ("object", "Makefile", "hello.o: hello.c\n"),
        ("repaired", "Makefile", "hello: hello.o\n"),
    ]);
    let compiled = fs::read("/bin/sh").unwrap();
    course.write("submissions/folder/obj/hello.o", &compiled).write("submissions/folder/README", "Mine.");
    course.write("submissions/stale/hello", &compiled).write("submissions/stale/old.o", &compiled);
    course
        .write("submissions/object/hello", &compiled)
        .write("submissions/renamed/rules.mk", "hello: hello.o\n");
    course.write("submissions/repaired/hello.c", HELLO.replace(");", ")"));
    let results = course.run(&[]);
    let names = ["library", "folder", "renamed", "repaired", "spaces", "stale", "object"];
    assert_eq!(
        names.map(|name| lost(&results, name).concat()),
        ["", "", "", "", "makefile", "makefile", "makefile"]
    );
    assert!(names.iter().all(|name| !flags(student(&results, name)).contains(&"not-judged")), "{results:#}");
    let said = [
        ("spaces", "Makefile:2: *** missing separator"),
        ("stale", "No rule to make target"),
        ("object", "builds no program"),
    ];
    assert_shown(&course, "makefile", &said);
}

#[test]
fn a_changed_makefile_is_graded_again_and_a_decision_on_the_work_stands() {
    let course = with_makefiles(&[("ada", "Makefile", "hello: none.o\n")]);
    assert_eq!(losses(student(&course.run(&[]), "ada")), "makefile=-4");
    course.grader(&["override", "ada", "output", "9", "--why", "A reason"]).assert().success();
    let results = course.write("submissions/ada/Makefile", "hello: hello.o\n").run(&[]);
    assert_eq!(
        (losses(student(&results, "ada")).as_str(), flags(student(&results, "ada"))),
        ("output=9", vec![])
    );
}

#[test]
fn a_makefile_is_contained_and_what_the_machine_lacks_is_not_judged() {
    let course = with_makefiles(&[
        ("plain", "Makefile", "hello: hello.o\n"),
        ("other", "Makefile", "CC = gcc-999\nhello: hello.o\n"),
    ]);
    let outside = course.path("outside");
    course
        .write("submissions/leaves/Makefile", format!("all:\n\techo x > {}\n", outside.display()))
        .write("submissions/leaves/hello.c", HELLO);
    let results = course.run(&[]);
    assert!(!outside.exists());
    assert_eq!(["plain", "other"].map(|name| flags(student(&results, name))), [vec![], vec!["not-judged"]]);

    course.tool("gcc", "exec /usr/bin/cc \"$@\"");
    course
        .grader(&["run", "submissions"])
        .env("PATH", course.path("tools"))
        .env_remove("CC")
        .assert()
        .success();
    let results = course.results();
    assert_eq!(
        (losses(student(&results, "plain")).as_str(), flags(student(&results, "plain"))),
        ("", vec!["not-judged"])
    );
}

#[test]
fn a_makefile_that_never_ends_costs_only_its_criterion() {
    let course = with_makefiles(&[("ada", "Makefile", "all:\n\twhile :; do :; done\n")]);
    course.write("rubrics/small.toml", course.read("rubrics/small.toml") + "[limits]\ncompile_seconds = 2\n");
    assert_eq!(losses(student(&course.run(&[]), "ada")), "makefile=-4");
}
