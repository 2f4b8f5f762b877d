//! The cache saves all the work that it can, and never changes a mark.

use std::fs;

use crate::common::{Course, SMALL_RUBRIC, edited, printed, program, small};

const CASES: &str = "[[case]]\nname = 'one'\ntyped = [1]\n[[case]]\nname = 'two'\ntyped = [2]\n";

fn prints(value: &str) -> String {
    program(&format!("int n; scanf(\"%d\", &n); printf(\"%d\", {value});"))
}

/// Regrades, and checks both the work that was done and that a cold run gives the same results.
fn assert_regrade(course: &Course, compiled: usize, runs: usize) {
    let said = printed(&mut course.grader(&["run", "submissions"]));
    assert!(said.contains(&format!("Compiled: {compiled}. Cases run: {runs}.")), "{said}");
    course.grader(&["run", "submissions", "--out", "cold", "--jobs", "1"]).assert().success();
    assert_eq!(course.read("grades/results.json"), course.read("cold/results.json"));
    fs::remove_dir_all(course.path("cold")).unwrap();
}

#[test]
fn each_kind_of_change_redoes_only_what_it_touches() {
    let course = small("", CASES);
    course.write("reference/small/solution.c", prints("n * n"));
    course
        .write("submissions/a.c", prints("n * (n + 0)"))
        .write("submissions/b.c", prints("n"))
        .write("submissions/c.c", prints("n + n"));
    assert_regrade(&course, 3, 6);
    assert_regrade(&course, 0, 0);

    let reweighed = edited(SMALL_RUBRIC, &[("10", "25")]);
    assert_regrade(course.write("rubrics/small.toml", &reweighed), 0, 0);
    assert_regrade(course.write("submissions/b.c", prints("n * n + 0")), 1, 2);
    let more = course.read("cases/small/cases.toml") + "[[case]]\nname = 'three'\ntyped = [3]\n";
    assert_regrade(course.write("cases/small/cases.toml", more), 0, 3);
    assert_regrade(course.write("reference/small/solution.c", prints("2 * n")), 0, 0);
    assert_regrade(course.write("rubrics/small.toml", reweighed + "[build]\nflags = ['-DANY']\n"), 3, 9);
}

#[test]
fn any_change_to_a_data_file_is_a_change() {
    let course = small("", "[[case]]\nname = 'a'\ninput_file = 'text.md'\nexpect = '2'");
    course.write("submissions/a.c", program("int n = 0; while (getchar() != EOF) n++; printf(\"%d\", n);"));
    assert_regrade(course.write("cases/small/text.md", "a\n"), 1, 1);
    assert_regrade(course.write("cases/small/text.md", "a \n"), 0, 1);
}

#[test]
fn a_damaged_or_deleted_cache_only_costs_time() {
    let course = small("", CASES);
    course
        .write("reference/small/solution.c", prints("n * n"))
        .write("submissions/a.c", prints("n"))
        .write("submissions/b.c", prints("4"));
    assert_regrade(&course, 2, 4);
    for (index, entry) in fs::read_dir(course.path("grades/cache")).unwrap().enumerate() {
        let (path, mut bytes) = entry.map(|entry| (entry.path(), fs::read(entry.path()).unwrap())).unwrap();
        if index == 0 {
            bytes.truncate(10)
        } else {
            bytes[100] ^= 1
        }
        fs::write(path, bytes).unwrap();
    }
    assert_regrade(course.write("rubrics/small.toml", edited(SMALL_RUBRIC, &[("10", "11")])), 2, 4);
    fs::remove_dir_all(course.path("grades/cache")).unwrap();
    assert_regrade(course.write("rubrics/small.toml", SMALL_RUBRIC), 2, 4);
}

#[test]
fn another_compiler_starts_afresh() {
    let course = small("", "[[case]]\nname = 'a'\nexpect = '1'");
    course.write("submissions/a.c", program("printf(\"1\");")).run(&[]);
    course.tool("cc", "if [ \"$1\" = --version ]; then echo other; else exec cc \"$@\"; fi");
    assert!(
        printed(course.grader(&["run", "submissions"]).env("CC", course.path("tools/cc")))
            .contains("Compiled: 1.")
    );
    assert_eq!(course.results()["assignments"][0]["compiler"], "other");
}
