//! Data files and written files, from `grader new` to the marks.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{Course, losses, lost, printed, program, project_file, small, student};
use crate::delivery::unpacked;

pub const MAKEFILE: &str =
    "\n[[criterion]]\nid = \"makefile\"\nfor = \"The Makefile\"\ndeduct = 4\nby = \"makefile\"\n";

/// A copy of one of the sample assignments, some of whose files are not text.
fn sample(name: &str) -> Course {
    let (course, top) = (Course::new(), project_file(&format!("tests/assignments/{name}")));
    for entry in walkdir::WalkDir::new(&top).into_iter().map(Result::unwrap).filter(|it| it.path().is_file())
    {
        course.write(
            entry.path().strip_prefix(&top).unwrap().to_str().unwrap(),
            fs::read(entry.path()).unwrap(),
        );
    }
    course
}

fn new(course: &Course, name: &str, solution: &str, more: &[&str]) -> String {
    let said = course.grader(&["new", name, "--from-solution", solution]).args(more).assert().success();
    String::from_utf8_lossy(&said.get_output().stdout).into_owned()
}

fn points<const N: usize>(results: &Value, names: [&str; N]) -> [f64; N] {
    names.map(|name| student(results, &format!("{name}-example"))["points"].as_f64().unwrap().round())
}

/// What a TA is shown of one criterion, on one line.
fn shown(course: &Course, name: &str, criterion: &str) -> String {
    printed(&mut course.grader(&["show", name, criterion])).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn assert_shown(course: &Course, criterion: &str, all: &[(&str, &str)]) {
    for (name, words) in all {
        let said = shown(course, name, criterion);
        assert!(said.contains(words), "{name}: {said}");
    }
}

#[test]
fn a_program_that_changes_a_binary_file_is_marked_with_nothing_written_by_hand() {
    let course = sample("louder");
    // The lecturer's last try is still lying there.
    course.write("tests/out.wav", "left over");
    assert!(!new(&course, "louder", "solution.c", &["--io", "tests"]).contains("To look at"));
    assert!(!course.path("cases/louder/given.files/out.wav").exists());
    let results = course.run(&["--assignment", "louder"]);
    assert_eq!(
        points(&results, ["ada", "bo", "cy", "di", "ed", "flo", "gus"]),
        [100., 100., 69., 81., 39., 69., 26.]
    );
    assert_eq!(
        student(&results, "cy-example")["criteria"][0]["mistake_codes"],
        serde_json::json!(["written-file"])
    );
    let said = [
        ("cy-example", "It is right up to offset 124. It has 126 bytes, and should have 124."),
        ("di-example", "of its 124 bytes differ, the last at offset"),
        ("ed-example", "It is an unchanged copy of sounds/loud.wav."),
        ("flo-example", "What belongs in out.wav was written to result.dat."),
    ];
    assert_shown(&course, "output", &said);
}

#[test]
fn numbered_files_are_compared_by_a_pattern_and_in_a_kit_too() {
    let course = sample("salvage");
    course.write("000.jpg", "left over");
    assert!(new(&course, "salvage", "solution.c", &["--io", "tests"]).contains("are compared: *.jpg\n"));
    let results = course.run(&["--assignment", "salvage"]);
    assert_eq!(points(&results, ["ada", "bo", "cy", "di", "ed", "flo"]), [100., 72., 60., 48., 84., 36.]);
    let said = [
        ("bo-example", "What belongs in 000.jpg was written to 001.jpg. 4 more files are wrong too"),
        ("cy-example", "The program did not write 004.jpg."),
        ("ed-example", "The program should not have written start.jpg."),
    ];
    assert_shown(&course, "output", &said);

    let kit = unpacked(&course, "salvage", "students", "");
    kit.write("ada.c", course.read("submissions/ada-example.c"))
        .write("ed.c", course.read("submissions/ed-example.c"));
    kit.grader(&["check", "ada.c", "--assignment", "salvage"]).assert().success();
    kit.grader(&["check", "ed.c", "--assignment", "salvage"])
        .assert()
        .code(1)
        .stdout(contains("84.06 / 100"));
}

#[test]
fn a_program_in_several_files_reads_data_from_subfolders_and_has_its_makefile_tried() {
    let course = sample("spelling");
    assert!(new(&course, "spelling", "solution", &["--io", "tests"]).contains("`by = \"makefile\"`"));
    let given = crate::common::files(&course.path("cases/spelling/given.files"));
    assert_eq!(
        given.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" "),
        "dictionaries/large dictionaries/small texts/small texts/story.txt texts/unfinished.txt"
    );
    course.write("rubrics/spelling.toml", course.read("rubrics/spelling.toml") + MAKEFILE);
    let results = course.run(&[]);
    assert_eq!(
        ["ada", "bo", "cy", "di"].map(|name| lost(&results, &format!("{name}-example")).join(" ")),
        ["", "makefile", "output", "output makefile"]
    );
    assert_eq!(points(&results, ["ada", "bo", "cy", "di"]), [100., 96., 89., 81.]);
    assert_shown(&course, "makefile", &[("bo-example", "lookup"), ("di-example", "There is no Makefile")]);
    course.grader(&["verify", "--quick", "spelling"]).assert().success();
}

#[test]
fn learning_again_keeps_the_data_and_finds_no_dropped_case_again() {
    let course = sample("salvage");
    new(&course, "salvage", "solution.c", &["--io", "tests"]);
    let found = course.read("cases/salvage/found.toml");
    course.write("cases/salvage/found.toml", &found[..found.rfind("\n[[case]]").unwrap()]);
    course.grader(&["learn", "salvage"]).assert().success().stdout(contains("Found 0 new cases"));
}

#[test]
fn a_fixed_name_needs_no_tests_and_a_mistake_in_a_written_file_alone_counts_as_caught() {
    let course = Course::new();
    let doubles = r#"FILE *in = fopen("data/n.txt", "r"), *out = fopen("out/twice.txt", "w"); int n;
    while (fscanf(in, "%d", &n) == 1) fprintf(out, "%d\n", n * 2);"#;
    course
        .write("answer.c", program(doubles))
        .write("data/n.txt", "3 4 5")
        .write("out/twice.txt", "6\n8\n10\n");
    let said = new(&course, "twice", "answer.c", &[]);
    // It prints nothing, and the one survivor is a wrong exit status.
    assert!(said.contains("catch 6 of 7") && !said.contains("To look at"), "{said}");
    assert!(
        course.read("cases/twice/found.toml").contains(r#"["given.files/data/n.txt", "given.files/out/"]"#)
    );
    course.write("submissions/right.c", program(doubles)).write("submissions/idle.c", program(""));
    let results = course.run(&["--assignment", "twice"]);
    assert_eq!(["right", "idle"].map(|name| losses(student(&results, name))), ["", "output=0"]);
}

#[test]
fn each_test_gets_its_own_file_of_a_name_and_those_that_are_put_together_or_listed() {
    let course = Course::new();
    let body = r#"char name[99]; int level;
    scanf("%d", &level); sprintf(name, "maps/level%d.txt", level);
    fscanf(fopen(name, "r"), "%s", name); fscanf(fopen(name, "r"), "%s", name); puts(name);
    fscanf(fopen("conf/who.toml", "r"), "%s", name); puts(name);"#;
    course
        .write("answer.c", program(body))
        .write("maps/level1.txt", "cave.dat")
        .write("maps/level2.txt", "sea.dat");
    course
        .write("maps/level3.txt", "unused")
        .write("tests/deep/cave.dat", "bat")
        .write("tests/sea.dat", "eel");
    course
        .write("tests/a.in", "1\n")
        .write("tests/a.files/conf/who.toml", "ada")
        .write("tests/a.out", "bat\nada\n");
    course
        .write("tests/more/b.in", "2\n")
        .write("tests/more/conf/who.toml", "bo")
        .write("tests/more/b.out", "eel\nbo\n");
    assert!(!new(&course, "maps", "answer.c", &["--io", "tests", "--plain"]).contains("To look at"));
    let cases = course.read("cases/maps/cases.toml");
    assert!(
        cases.contains(
            r#"["given.files/cave.dat", "given.files/conf/who.toml", "given.files/maps/level1.txt"]"#
        ),
        "{cases}"
    );
    assert!(cases.contains("given-2.files/conf/who.toml") && !cases.contains("level3"), "{cases}");
}

#[test]
fn the_solution_is_never_a_data_file() {
    let course = Course::new();
    course.write("answer.c", program(r#"puts(fopen(argv[1], "r") ? "there" : "not there");"#));
    course.write("tests/own.args", "answer.c");
    assert!(
        new(&course, "peek", "answer.c", &["--io", "tests", "--plain"]).contains("never gets to open a file")
    );
    assert!(!course.path("cases/peek/given.files").exists());
}

#[test]
fn a_file_that_is_changed_or_removed_is_compared() {
    let course = Course::new();
    let (adds, removes) =
        (r#"fputs("more\n", fopen("list.txt", "a"));"#, r#"remove("old1.tmp"); remove("old2.tmp");"#);
    course.write("answer.c", program(&format!("{adds}{removes}"))).write("tests/a.in", "");
    course.write("tests/list.txt", "some\n").write("tests/old1.tmp", "1").write("tests/old2.tmp", "2");
    assert!(!new(&course, "tidy", "answer.c", &["--io", "tests", "--plain"]).contains("To look at"));
    course.write("submissions/adds.c", program(adds)).write("submissions/removes.c", program(removes));
    course.run(&["--assignment", "tidy"]);
    assert_shown(
        &course,
        "output",
        &[("adds", "did not remove old1.tmp"), ("removes", "did not change list.txt")],
    );
    let kit = unpacked(&course, "tidy", "students", "");
    kit.write("a.c", course.read("answer.c"))
        .grader(&["check", "a.c", "--assignment", "tidy"])
        .assert()
        .success();
}

#[test]
fn a_mistake_that_shows_in_a_file_and_sometimes_in_the_output_is_one_mistake() {
    let course = Course::new();
    let body = |most: u8| {
        program(&format!(
            r#"int n = atoi(argv[1]) % {most}; fprintf(fopen("n.txt", "w"), "%d", n); if (argc > 2) printf("Wrote %d\n", n);"#
        ))
    };
    course
        .write("answer.c", body(100))
        .write("tests/a.args", "17")
        .write("tests/b.args", "18 loudly")
        .write("tests/c.args", "3 loudly");
    new(&course, "keep", "answer.c", &["--io", "tests"]);
    fs::remove_file(course.path("cases/keep/found.toml")).unwrap();
    let results = course.write("submissions/ada-example.c", body(10)).run(&["--assignment", "keep"]);
    // Of the 90 points that one mistake leaves, it has two of five checks and a third of another.
    assert_eq!(points(&results, ["ada"]), [42.]);
}

#[test]
fn record_takes_a_pattern_and_a_file_in_a_folder_for_the_first_case() {
    let course = small("", "");
    let body = r#"int c = getc(fopen(argv[1], "r")); mkdir("out", 0777); putc(c, fopen("out/1.bin", "w")); fopen("log", "w");"#;
    let splits = |body: &str| format!("#include <sys/stat.h>\n{}", program(body));
    course.write("reference/small/solution.c", splits(body)).write("cards/a.raw", "\x01");
    let record = |writes: &str| {
        course
            .grader(&["record", "small", "--file", "cards/a.raw", "--writes", writes, "--", "cards/a.raw"])
            .assert()
    };
    record("../*.bin").code(2).stderr(contains("must lie in the program's folder"));
    record("*.bin").code(2).stderr(contains("did not write *.bin"));
    record("out/*.bin").success().stderr(contains("also wrote log"));
    course
        .grader(&["verify", "--quick", "small"])
        .assert()
        .success()
        .stdout(contains("writes log in the case"));
    // A later case finds the file that the assignment has already.
    course.grader(&["record", "small", "--writes", "**/*.bin", "--", "cards/a.raw"]).assert().success();
    course
        .write("submissions/right.c", splits(body))
        .write("submissions/wrong.c", splits(&body.replace("putc(c", "putc(2")));
    let results = course.run(&[]);
    assert_eq!(["right", "wrong"].map(|name| losses(student(&results, name))), ["", "output=0"]);
}

#[test]
fn writing_files_without_end_is_the_programs_fault() {
    let course = small("", "[[case]]\nname = 'a'\ncompare.files = ['*.txt']");
    let writes = |count: u32| {
        program(&format!(
            r#"char s[20]; for (int i = 0; i < {count}; i++) sprintf(s, "%d.txt", i), fclose(fopen(s, "w"));"#
        ))
    };
    course.write("reference/small/solution.c", writes(2)).write("a.c", writes(1001));
    course
        .grader(&["check", "a.c", "--assignment", "small"])
        .assert()
        .code(1)
        .stdout(contains("wrote too many files"));
}

#[test]
fn verify_fails_a_solution_that_never_gets_its_file_however_much_of_it_runs() {
    let course = small("", "[[case]]\nname = 'a'\nargs = ['n.txt']\n[[case]]\nname = 'no arguments'");
    let body = r#"if (argc < 2) { puts("which?"); return 1; }
    int n = 0; FILE *in = fopen(argv[1], "r");
    if (in == NULL) { puts("nada"); return 0; }
    fscanf(in, "%d", &n); printf("%d\n", n);"#;
    course.write("reference/small/solution.c", program(body));
    let said = course.grader(&["verify", "--quick", "small"]).assert().code(1);
    said.stdout(
        contains("ok   the cases run").and(contains("FAIL the solution never gets to open a file (line 9")),
    );

    let more = "\n[[case]]\nname = 'b'\nargs = ['n.txt']\nfiles = ['n.txt']";
    course
        .write("cases/small/n.txt", "7")
        .write("cases/small/cases.toml", course.read("cases/small/cases.toml") + more);
    course.grader(&["verify", "--quick", "small"]).assert().success();
}

#[test]
fn verify_fails_cases_that_a_sort_with_one_pass_gets_through() {
    let course = small("", "[[case]]\nname = 'a'\nargs = ['cab']");
    let sort = r#"char *s = argv[1];
    for (char *p = s; *p; p++)
        for (char *q = s + 1; *q; q++)
            if (q[-1] > *q) { char c = *q; *q = q[-1]; q[-1] = c; }
    puts(s);"#;
    course.write("reference/small/solution.c", program(sort));
    course
        .grader(&["verify", "small"])
        .assert()
        .code(1)
        .stdout(contains("FAIL one pass gets full marks (solution.c:10"));
    course.grader(&["record", "small", "--", "cba"]).assert().success();
    course.grader(&["verify", "small"]).assert().success();
}

#[test]
fn verify_fails_a_solution_in_any_language_that_has_one_answer_for_all() {
    let cases: String =
        ["a", "b", "c"].map(|it| format!("[[case]]\nname = '{it}'\nargs = ['{it}.txt']\n")).concat();
    let course = small("[[language]]\nextension = 'sh'\nrun = ['sh', '{source}']", &cases);
    course.write("reference/small/solution.sh", "if [ -f $1 ]; then wc -l < $1; else echo No $1 here; fi");
    let said = course.grader(&["verify", "--quick", "small"]).assert().code(1);
    said.stdout(contains(
        "FAIL the solution does the same whatever a case gives it, and ends with \"No c.txt here\"",
    ));
}

#[test]
fn a_text_file_that_is_wrong_only_in_its_spacing_costs_only_that() {
    let writing = |format: &str| {
        program(&format!(
            "int n = 0; scanf(\"%d\", &n); FILE *f = fopen(\"out.txt\", \"w\"); fprintf(f, \"{format}\", n % 7); fclose(f);"
        ))
    };
    let course = Course::new();
    course.write("answer.c", writing("Rest: %d")).write("tests/one.in", "12\n");
    course.grader(&["new", "rest", "--from-solution", "answer.c", "--io", "tests"]).assert().success();
    course
        .write("submissions/spaced.c", writing("Rest : %d"))
        .write("submissions/wrong.c", writing("Rest: 1%d"));
    let results = course.run(&[]);
    assert_eq!(["spaced", "wrong"].map(|name| lost(&results, name).concat()), ["spacing", "output"]);
}
