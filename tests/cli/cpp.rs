//! Programs in C++, from `grader new` to their marks.

use predicates::str::contains;

use crate::common::{Course, flags, losses, lost, student};
use crate::python::{learnt, plain, shown};

fn program(body: &str) -> String {
    format!("#include <iostream>\nint main()\n{{\n    int a, b;\n    std::cin >> a >> b;\n    {body}\n}}\n")
}

#[test]
fn a_cpp_exercise_in_several_files_is_learnt_and_each_mistake_costs_once() {
    let course = learnt("cpp-bank", "solution");
    assert!(course.read("cases/x/facts.toml").contains("says = \"Balance: {n}\""));
    let results = course.run(&["--assignment", "x"]);
    let names = ["ada-example", "bo-example", "cy-example", "di-example"];
    assert_eq!(names.map(|name| lost(&results, name).concat()), ["", "", "output", "output"]);
    assert_eq!(names.map(|name| flags(student(&results, name)).concat()), ["", "", "", ""]);
    assert!(
        shown(&course, &["di-example"])
            .contains("di-example.cpp:23: The program stopped with an uncaught std::out_of_range here.")
    );
    assert!(shown(&course, &["bo-example"]).contains("Source.cpp:12: This needs one more #include"));
    assert!(shown(&course, &["ed-example"]).contains("ed-example.cpp:10: error:"));
    course.grader(&["check", "solution/main.cpp"]).assert().code(1).stdout(contains("check its folder"));
    course.grader(&["check", "solution", "--sanitize"]).assert().success().stdout(contains("only for C"));
}

#[test]
fn rand_and_the_random_header_are_steered_or_else_not_judged() {
    let course = learnt("cpp-guess", "solution.cpp");
    let results = course.run(&["--assignment", "x"]);
    let names = ["ada-example", "bo-example", "cy-example", "di-example", "ed-example"];
    assert_eq!(names.map(|name| lost(&results, name).concat()), ["", "", "", "output", "output"]);
    assert_eq!(names.map(|name| flags(student(&results, name)).concat()), ["", "", "not-judged", "", ""]);
}

/// They share their headers, so the later ones are built with those compiled ahead.
#[test]
fn a_cpp_crash_is_told_at_the_students_own_line() {
    let course = plain("sum.cpp", &program("std::cout << a + b;"));
    let programs = [
        ("divides", "std::cout << a / b;", "divides.cpp:6: The program divided by zero here."),
        ("null", "int *p = nullptr; std::cout << *p;", "null.cpp:6: The program used a null pointer here."),
        (
            "parses",
            "std::stoi(\"x\");",
            "parses.cpp:6: The program stopped with an uncaught std::invalid_argument here.",
        ),
        ("spins", "for (;;) a++;", "spins.cpp:6: The program spun for ever"),
        ("throws", "throw \"no good\";", "uncaught char const*: no good."),
    ];
    for (name, body, _) in &programs {
        course.write(&format!("submissions/{name}.cpp"), program(body));
    }
    course.run(&["--assignment", "x"]);
    for (name, _, sentence) in programs {
        let shown = shown(&course, &[name, "output"]);
        assert!(shown.contains(sentence), "{shown}");
    }
}

#[test]
fn provided_files_in_c_and_cpp_are_built_with_every_program() {
    let course = Course::new();
    course.write("lib/course.h", "extern \"C\" int twice(int n);\nint thrice(int n);\n");
    course
        .write("lib/twice.c", "int twice(int new) { return 2 * new; }\n")
        .write("lib/thrice.cpp", "int thrice(int n) { return 3 * n; }\n");
    let text = format!("#include \"course.h\"\n{}", program("std::cout << twice(a) + thrice(b);"));
    course.write("sum.cpp", &text).write("submissions/alone.cpp", &text).write("tests/a.in", "1 2\n");
    course
        .grader(&["new", "x", "--from-solution", "sum.cpp", "--io", "tests", "--plain", "--provide", "lib"])
        .assert()
        .success();
    assert_eq!(losses(student(&course.run(&["--assignment", "x"]), "alone")), "");
}

#[test]
fn cpp_functions_with_no_main_are_refused() {
    let course = Course::new();
    course.write("f.cpp", "int twice(int n) { return 2 * n; }\n");
    course
        .grader(&["new", "x", "--from-solution", "f.cpp"])
        .assert()
        .code(2)
        .stderr(contains("cannot be tested one by one"));
}
