//! `grader repair`, and repairs as they show in the marks.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::{Course, edited, losses, solution};

const RIGHT: &str = r#"#include <stdio.h>

int twice(int number) {
    return number * 2;
}

int main(void) {
    int total = twice(4);
    printf("total: %d\n", total);
    return 0;
}
"#;

fn repair_json(course: &Course, path: &str, status: i32) -> Value {
    let assert = course.grader(&["repair", path, "--json"]).assert().code(status);
    serde_json::from_slice(&assert.get_output().stdout).unwrap()
}

#[test]
fn repairs_are_listed_and_shown_as_a_diff_and_nothing_is_written() {
    let (course, wrong) = (Course::new(), edited(RIGHT, &[("2;\n}\n", "2;\n"), ("printf", "pritnf")]));
    course.write("main.c", &wrong);
    course.grader(&["repair", "main.c"]).assert().success().stdout(
        contains("main.c:4: added the missing `}`\nmain.c:8: changed `pritnf` to `printf`\n")
            .and(contains("     return number * 2;\n+}\n"))
            .and(contains("-    pritnf(\"total: %d\\n\", total);\n+    printf(")),
    );
    assert_eq!(course.read("main.c"), wrong);
    assert_eq!(std::fs::read_dir(course.path("")).unwrap().count(), 1);
}

#[test]
fn json_has_the_repaired_text_and_each_repair() {
    let course = Course::new();
    course.write("main.c", edited(RIGHT, &[("twice(4);", "twice(4)")]));
    let repair = json!({"file": "main.c", "line": 8, "what": "added the missing `;`",
        "before": "    int total = twice(4)", "after": "    int total = twice(4);"});
    assert_eq!(
        repair_json(&course, "main.c", 0),
        json!({"status": "repaired", "repairs": [repair], "doubt": null, "errors": [],
            "sources": [{"name": "main.c", "text": RIGHT}]})
    );
}

#[test]
fn a_program_that_compiles_is_neither_changed_nor_run() {
    let course = Course::new();
    course.write("main.c", edited(RIGHT, &[("return 0;", "for (;;) {}")]));
    course
        .grader(&["repair", "main.c"])
        .assert()
        .success()
        .stdout("It compiles, so there is nothing to repair.\n");
    assert_eq!(repair_json(&course, "main.c", 0)["status"], "compiles");
}

#[test]
fn an_error_that_is_not_minor_gives_status_1_and_the_compilers_words() {
    let (course, wrong) = (Course::new(), edited(RIGHT, &[("int total =", "total =")]));
    course.write("main.c", &wrong);
    course
        .grader(&["repair", "main.c"])
        .assert()
        .code(1)
        .stdout(contains("main.c:8: ").and(contains("undeclared")));
    let outcome = repair_json(&course, "main.c", 1);
    assert_eq!((&outcome["status"], &outcome["sources"][0]["text"]), (&json!("not-repaired"), &json!(wrong)));
}

#[test]
fn four_errors_are_too_many() {
    let course = Course::new();
    course.write("main.c", RIGHT.replace(';', ""));
    assert_eq!(repair_json(&course, "main.c", 1)["repairs"], json!([]));
}

#[test]
fn a_tie_is_told() {
    let course = Course::new();
    course.write("main.c", edited(RIGHT, &[("twice(4);", "(twice(4) + 1 * 2;")]));
    course
        .grader(&["repair", "main.c"])
        .assert()
        .success()
        .stdout(contains("several that differ in meaning"));
}

#[test]
fn a_folder_is_repaired_as_one_program() {
    let course = Course::new();
    course.write("work/main.c", "#include \"twice.h\"\nint main(void) {\n    return twice(0);\n}\n");
    course.write("work/twice.c", "int twice(int number) {\n    return numbr * 2;\n}\n");
    course.write("work/twice.h", "int twice(int number)\n");
    let outcome = repair_json(&course, "work", 0);
    let files: Vec<&Value> = outcome["repairs"].as_array().unwrap().iter().map(|it| &it["file"]).collect();
    assert_eq!(files, ["twice.c", "twice.h"]);
}

#[test]
fn curly_quotes_saved_by_a_windows_editor_are_one_repair() {
    let course = Course::new();
    let text = RIGHT.replace('\n', "\r\n");
    let mut quotes = [0x93, 0x94].into_iter();
    course.write(
        "main.c",
        Vec::from_iter(text.bytes().map(|it| if it == b'"' { quotes.next().unwrap() } else { it })),
    );
    let outcome = repair_json(&course, "main.c", 0);
    assert_eq!(outcome["sources"][0]["text"], RIGHT);
    assert_eq!(outcome["repairs"].as_array().unwrap().len(), 1);
}

#[test]
fn what_is_not_c_is_the_callers_mistake() {
    let course = Course::new();
    course.write("main.py", "print(1)\n");
    course.grader(&["repair", "main.py"]).assert().code(2).stderr(contains("no C file in main.py"));
    course.grader(&["repair", "absent.c"]).assert().code(2).stderr(contains("absent.c"));
}

#[test]
fn a_missing_brace_costs_once_and_nothing_for_style() {
    let (course, right) = (Course::new(), solution("guess"));
    let (at, _) = right.rmatch_indices("\n    }\n").next().unwrap();
    course.write("main.c", [&right[..at], &right[at + "\n    }".len()..]].concat());
    let assert = course.grader(&["check", "main.c", "--assignment", "guess", "--json"]).assert().code(1);
    let marks: Value = serde_json::from_slice(&assert.get_output().stdout).unwrap();
    assert_eq!(losses(&marks), "compiles=-5");
}
