//! Lab sheets: making one, telling which file is which part, and the one mark that the parts make.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::{Course, flags, printed, program, student};

pub fn square() -> String {
    reads_n(r#"printf("Perfect square: %d\n", n * n);"#)
}

pub fn half() -> String {
    reads_n(r#"printf("Rounded half: %d\n", n / 2);"#)
}

/// It prints no words, so only running it tells what it is.
pub fn next() -> String {
    reads_n(r#"printf("%d\n", n + 1);"#)
}

pub fn reads_n(body: &str) -> String {
    program(&format!("int n;\n    scanf(\"%d\", &n);\n    {body}"))
}

/// With the sheet `lab`, whose parts are `ex1`, `ex2` and `ex10`.
pub fn lab() -> Course {
    let course = Course::new();
    for (name, source) in [("ex1", square()), ("ex2", half()), ("ex10", next())] {
        course.write(&format!("solutions/{name}.c"), source);
        for input in ["3", "8", "21", "50"] {
            course.write(&format!("tests/{name}/{input}.in"), input);
        }
    }
    let new = ["new", "lab", "--from-solution", "solutions", "--io", "tests", "--plain"];
    course.grader(&new).assert().success().stdout(contains("a sheet of 3 parts"));
    course
}

pub fn hand_in(course: &Course, name: &str, files: &[(&str, String)]) {
    for (file, source) in files {
        course.write(&format!("submissions/{name}/{file}"), source);
    }
}

/// Each part as `file=points`, or as `missing`.
pub fn parts(submission: &Value) -> String {
    let part = |part: &Value| match part["files"][0].as_str() {
        Some(file) => format!("{file}={}", part["points"]),
        None => part["status"].as_str().unwrap().to_owned(),
    };
    let all = submission["parts"].as_array().unwrap_or_else(|| panic!("no parts in {submission:#}"));
    all.iter().map(part).collect::<Vec<_>>().join(" ")
}

fn assert_graded(results: &Value, name: &str, wanted: &str, flagged: &[&str]) {
    let submission = student(results, name);
    assert_eq!((parts(submission).as_str(), &flags(submission)[..]), (wanted, flagged), "{name}");
}

/// For `examples/lab-sheet`, whose page in the manual makes and grades it.
pub fn assert_marks_of_the_example(results: &Value) {
    // In the order circle, digits, largest, leap, negative, vowels.
    let (full, one_mistake) = ((100.0, 100.0), (75.0, 90.0));
    let expected = [
        ("ada", [full; 6], &[][..]),
        ("bo", [full; 6], &["matched-by-content"]),
        ("cy", [(0.0, 0.0), full, full, full, full, full], &[]),
        ("di", [full, full, full, full, full, (0.0, 0.0)], &["does-not-compile"]),
        ("fay", [(75.0, 75.0), full, one_mistake, full, full, full], &[]),
        ("gus", [(90.0, 99.0), full, full, one_mistake, (95.0, 95.0), full], &["repaired"]),
    ];
    for (name, ranges, flagged) in expected {
        let submission = student(results, &format!("{name}-example"));
        let points = (0..6).map(|at| submission["parts"][at]["points"].as_f64().unwrap());
        let is_fair =
            points.clone().zip(ranges).all(|(points, (least, most))| least <= points && points <= most);
        assert!(is_fair && flags(submission) == flagged, "{submission:#}");
        assert!((submission["points"].as_f64().unwrap() - points.sum::<f64>() / 6.0).abs() < 0.0051);
    }
    assert_eq!(student(results, "cy-example")["parts"][0]["status"], "missing");
}

#[test]
fn small_differences_in_names_and_a_folder_for_each_part_are_not_flagged() {
    let course = lab();
    hand_in(&course, "exact", &[("ex1.c", square()), ("ex2.c", half()), ("ex10.c", next())]);
    hand_in(&course, "near", &[("Ex_01.c", square()), ("ada-ex2 (1).c", half()), ("Exercise10.C", next())]);
    hand_in(&course, "folders", &[("ex1/main.c", square()), ("EX02/a.c", half()), ("ex10/src/b.c", next())]);
    let spares =
        [("ex1.c", square()), ("ex1_old.c", "int main(".into()), ("ex2.c", half()), ("ex10.c", next())];
    hand_in(&course, "spares", &spares);
    let results = course.run(&[]);
    assert_graded(&results, "exact", "ex1.c=100 ex2.c=100 ex10.c=100", &[]);
    assert_graded(&results, "near", "Ex_01.c=100 ada-ex2 (1).c=100 Exercise10.c=100", &[]);
    assert_graded(&results, "folders", "ex1/main.c=100 EX02/a.c=100 ex10/src/b.c=100", &[]);
    assert_graded(&results, "spares", "ex1.c=100 ex2.c=100 ex10.c=100", &[]);
    assert_eq!(
        [&student(&results, "exact")["assignment"], &student(&results, "exact")["points"]],
        [&json!("lab"), &json!(100)]
    );
}

#[test]
fn a_part_takes_the_files_that_it_needs_and_no_broken_neighbour() {
    let course = lab();
    let header = || "#include <stdio.h>\nint ask(void);\n".to_owned();
    let ask = || "#include \"ask.h\"\nint ask(void) { int n; scanf(\"%d\", &n); return n; }\n".to_owned();
    let main = |body: &str| format!("#include \"ask.h\"\nint main(void) {{ int n = ask(); {body} }}\n");
    let (one, ten) = (main(r#"printf("Perfect square: %d\n", n * n);"#), main(r#"printf("%d\n", n + 1);"#));
    let broken = "def half(n):\n    return n // 2\n".to_owned();
    let shared = [
        ("ask.h", header()),
        ("ask.c", ask()),
        ("ex1.c", one.clone()),
        ("ex2.c", broken),
        ("ex10.c", ten.clone()),
    ];
    hand_in(&course, "shared", &shared);
    let copies = [
        ("ex1/ask.h", header()),
        ("ex1/ask.c", ask()),
        ("ex1/main.c", one),
        ("ex10/ask.h", header()),
        ("ex10/ask.c", ask()),
        ("ex10/main.c", ten),
    ];
    hand_in(&course, "copies", &copies);
    let main = program(r#"int square(int), n; scanf("%d", &n); printf("Perfect square: %d\n", square(n));"#);
    let split = [
        ("main.c", format!("int square(int);\n{main}")),
        ("ex1.c", "int square(int n) { return n * n; }\n".into()),
    ];
    hand_in(&course, "split", &split);
    let menu = format!(
        "int square(int), half(int);\n{}",
        reads_n(r#"printf("Perfect square: %d\n", square(n) + half(0));"#)
    );
    hand_in(
        &course,
        "menu",
        &[("main.c", menu), split[1].clone(), ("ex2.c", "int half(int n) { return n / 2; }\n".into())],
    );
    let results = course.run(&["-a", "lab"]);
    assert_graded(&results, "menu", "main.c=100 missing missing", &["uncertain-match"]);
    assert_graded(&results, "shared", "ex1.c=100 ex2.c=0 ex10.c=100", &["does-not-compile"]);
    assert_eq!(student(&results, "shared")["points"], 66.67);
    assert_graded(&results, "copies", "ex1/main.c=100 missing ex10/main.c=100", &[]);
    assert_graded(&results, "split", "main.c=100 missing missing", &[]);
}

#[test]
fn a_file_with_another_name_is_told_by_its_content_and_flagged() {
    let course = lab();
    hand_in(&course, "letters", &[("a.c", next()), ("b.c", square()), ("c.c", half())]);
    hand_in(&course, "swapped", &[("ex1.c", half()), ("ex2.c", square()), ("ex10.c", next())]);
    hand_in(&course, "wrong", &[("ex1.c", square()), ("b.c", half().replace("n / 2", "n * 3"))]);
    let results = course.run(&["-a", "lab"]);
    assert_graded(&results, "letters", "b.c=100 c.c=100 a.c=100", &["matched-by-content"]);
    assert_graded(&results, "swapped", "ex2.c=100 ex1.c=100 ex10.c=100", &["matched-by-content"]);
    assert_graded(&results, "wrong", "ex1.c=100 b.c=0 missing", &["matched-by-content", "zero"]);
    assert_eq!(
        student(&results, "swapped")["review"][0],
        "told by content, not by name: ex2.c as ex1, ex1.c as ex2"
    );
}

#[test]
fn a_missing_part_is_called_missing_and_no_other_file_stands_in_for_it() {
    let course = lab();
    hand_in(&course, "skipped", &[("ex2.c", half()), ("ex10.c", next())]);
    let others =
        [("ex2.c", half()), ("old.c", format!("// Old\n{}", half())), ("hello.c", program("puts(\"Hi\");"))];
    hand_in(&course, "others", &others);
    hand_in(
        &course,
        "rivals",
        &[("ex1-a.c", square().replace("n * n", "9")), ("ex1-b.c", square().replace("n * n", "0"))],
    );
    let results = course.run(&["-a", "lab"]);
    assert_graded(&results, "skipped", "missing ex2.c=100 ex10.c=100", &[]);
    assert_eq!(student(&results, "skipped")["parts"][0]["problem"], "it is missing: there is no ex1.c");
    assert_graded(&results, "others", "missing ex2.c=100 missing", &["uncertain-match"]);
    assert_graded(&results, "rivals", "ex1-a.c=25 missing missing", &["uncertain-match"; 2]);
    assert_eq!(
        student(&results, "rivals")["review"][0],
        "ex1-a.c was graded as ex1, and ex1-b.c could be meant"
    );
}

#[test]
fn a_part_that_was_also_saved_under_another_parts_name_still_counts() {
    let course = lab();
    hand_in(&course, "ada", &[("ex1.c", next()), ("backup/ex1.c", next())]);
    assert_graded(&course.run(&["-a", "lab"]), "ada", "missing missing ex1.c=100", &["matched-by-content"]);
    hand_in(&course, "ada", &[("ex10.c", next())]);
    assert_graded(&course.run(&["-a", "lab"]), "ada", "ex1.c=0 missing ex10.c=100", &["zero"]);
}

#[test]
fn one_file_never_serves_two_parts() {
    let course = lab();
    course.write("reference/lab/ex2/solution.c", square());
    hand_in(&course, "named", &[("ex2.c", square())]);
    hand_in(&course, "unnamed", &[("both.c", square())]);
    let results = course.run(&["-a", "lab"]);
    assert_graded(&results, "named", "missing ex2.c=100 missing", &[]);
    assert_graded(&results, "unnamed", "both.c=100 missing missing", &["matched-by-content"]);
}

#[test]
fn each_part_gets_what_it_gets_alone_and_a_new_weight_compiles_nothing() {
    let course = lab();
    let wrong = square().replace("n * n", "n > 10 ? 0 : n * n").replace("int n;", "int n");
    hand_in(&course, "ada", &[("ex1.c", wrong.clone()), ("ex2.c", half())]);
    course.write("alone/ada/ex1.c", wrong);
    let results = course.run(&[]);
    course.grader(&["run", "alone", "-a", "rubrics/lab/ex1.toml", "-o", "alone-grades"]).assert().success();
    let alone: Value = serde_json::from_str(&course.read("alone-grades/results.json")).unwrap();
    let (alone, ada) = (student(&alone, "ada"), student(&results, "ada"));
    assert_eq!(
        [&alone["assignment"], &alone["points"], &ada["parts"][0]["points"]],
        [&json!("lab/ex1"), &json!(45), &json!(45)]
    );
    let own = Value::from(&ada["criteria"].as_array().unwrap()[..3]).to_string();
    assert_eq!(own.replace("\"ex1.", "\""), alone["criteria"].to_string());

    course.grader(&["run", "submissions"]).assert().stdout(contains("Compiled: 0. Cases run: 0."));
    let rubric = course.read("rubrics/lab.toml").replacen("weight = 1", "weight = 2", 1);
    course.write("rubrics/lab.toml", rubric.replace("points = 100", "points = 20"));
    course
        .grader(&["run", "submissions"])
        .assert()
        .stdout(contains("Compiled: 0.").and(contains("48.33 → 9.5")));
    course.write("reference/lab/ex2/solution.c", half().replace("n / 2", "(n + 1) / 2"));
    assert_eq!(parts(student(&course.run(&[]), "ada")), "ex1.c=45 ex2.c=50 missing");
}

#[test]
fn parts_may_ask_for_functions_or_be_in_another_language() {
    let course = lab();
    let more = "[functions]\nprototypes = ['int twice(int n)']\ndriver = ['driver.c']\n";
    course.write("rubrics/lab/twice.toml", format!("{}{more}", crate::common::SMALL_RUBRIC));
    course.write(
        "cases/lab/twice/cases.toml",
        "format = 1\n[[case]]\nname = 'a'\ncall = 'try'\ncriterion = 'output'",
    );
    let driver =
        "#include \"grader.h\"\nint twice(int);\nvoid try(void) { grader_report(\"%d\", twice(4)); }\n";
    course.write("cases/lab/twice/driver.c", driver);
    course.write("reference/lab/twice/solution.c", "int twice(int n) { return 2 * n; }\n");
    let part = "[[part]]\nname = 'twice'\nfile = 'twice.c'\nweight = 1\n";
    course.write("rubrics/lab.toml", course.read("rubrics/lab.toml") + part);
    let python = "[[language]]\nextension = 'py'\nrun = ['python3', '{source}']\n";
    course.write("rubrics/lab/ex10.toml", course.read("rubrics/lab/ex10.toml") + python);

    let twice = || "int twice(int n) { return n + n; }\n".to_owned();
    let own_test = format!("int twice(int);\n{}", program("return twice(0);"));
    let files = [
        ("ex1.c", square()),
        ("ex2.c", half()),
        ("ex10.py", "print(int(input()) + 1)\n".into()),
        ("twice.c", twice()),
        ("try.c", own_test),
    ];
    hand_in(&course, "ada", &files);
    hand_in(&course, "bo", &[("ex1.py", "print(9)\n".into()), ("ex2.c", half()), ("functions.c", twice())]);
    let results = course.run(&["-a", "lab"]);
    assert_graded(&results, "ada", "ex1.c=100 ex2.c=100 ex10.py=100 twice.c=10", &[]);
    assert_eq!(student(&results, "ada")["points"], 100);
    assert_graded(
        &results,
        "bo",
        "ex1.py=0 ex2.c=100 missing functions.c=10",
        &["matched-by-content", "unreadable"],
    );
}

#[test]
fn of_two_sheets_with_the_same_file_names_the_keywords_decide() {
    let course = lab();
    let (cube, tenth) =
        (square().replace("Perfect square", "Third power"), half().replace("Rounded half", "Small portion"));
    course.write("more/ex1.c", &cube).write("more/ex2.c", &tenth);
    course.grader(&["new", "other", "--from-solution", "more", "--plain"]).assert().success();
    hand_in(&course, "ada", &[("ex1.c", square()), ("ex2.c", half())]);
    hand_in(&course, "bo", &[("ex1.c", cube), ("ex2.c", tenth)]);
    hand_in(&course, "cy", &[("ex1.c", crate::common::solution("duel"))]);
    let results = course.run(&[]);
    assert_eq!(
        ["ada", "bo", "cy"].map(|name| student(&results, name)["assignment"].as_str()),
        ["lab", "other", "duel"].map(Some)
    );
}

#[test]
fn a_folder_makes_a_sheet_only_if_it_holds_several_programs() {
    let course = Course::new();
    let (main, library) = (
        format!("#include \"twice.h\"\n{}", reads_n(r#"printf("%d\n", twice(n));"#)),
        "int twice(int n) { return 2 * n; }\n",
    );
    for folder in ["one", "several/double"] {
        course.write(&format!("{folder}/main.c"), &main).write(&format!("{folder}/twice.c"), library);
        course.write(&format!("{folder}/twice.h"), "int twice(int n);\n");
    }
    course.write("one/unused.c", "int unused(void) { return 0; }\n").write("several/square.c", square());
    course.write("one/make_tests.py", "print(3)\n");
    let new = |name, folder, more: &[&str]| {
        course.grader(&["new", name, "--from-solution", folder, "--plain"]).args(more).assert()
    };
    new("single", "one", &[]).success();
    assert!(!course.read("rubrics/single.toml").contains("[[part]]"));

    course.write("tests/1.in", "3");
    new("sheet", "several", &["--io", "tests"]).code(2).stderr(contains("such as tests/double"));
    course
        .write("tests/Square/1.in", "3")
        .write("tests/cube/1.in", "3")
        .write("several/wrong.c", "int main( {");
    new("sheet", "several", &["--io", "tests"]).code(2).stderr(contains("cannot make a part of wrong.c"));
    assert!(!course.path("rubrics/sheet").exists() && !course.path("cases/sheet").exists());
    std::fs::remove_file(course.path("several/wrong.c")).unwrap();
    new("sheet", "several", &["--io", "tests"])
        .success()
        .stdout(contains("tests/cube holds no part's tests"));
    assert!(course.read("rubrics/sheet.toml").contains("name = \"double\"\nfile = \"double/\""));
    assert_eq!(course.read("reference/sheet/double/solution/twice.c"), library);
    assert_eq!(course.read("cases/sheet/square/io/1.in"), "3");
    assert!(
        printed(&mut course.grader(&["check", "several", "-a", "sheet"]))
            .starts_with("several, sheet: 100 / 100")
    );
}

#[test]
fn solutions_in_one_folder_may_share_a_library_and_have_tests_of_their_own() {
    let course = Course::new();
    let using = |body| format!("#include \"twice.h\"\n{}", reads_n(body));
    course
        .write("all/twice.h", "int twice(int n);\n")
        .write("all/twice.c", "int twice(int n) { return 2 * n; }\n");
    course
        .write("all/a.c", using(r#"printf("%d", twice(n));"#))
        .write("all/b.c", using(r#"printf("%d", twice(twice(n)));"#));
    course.write("all/test_twice.c", using("return twice(n) != n + n;"));
    course
        .grader(&["new", "lab", "--from-solution", "all", "--plain"])
        .assert()
        .success()
        .stdout(contains("2 parts"));
    let names: Vec<String> =
        crate::common::files(&course.path("reference/lab/b/solution")).into_iter().map(|it| it.0).collect();
    assert_eq!(names, ["b.c", "twice.c", "twice.h"]);
    course.grader(&["check", "all"]).assert().success();
}

#[test]
fn a_new_sheet_takes_solutions_with_no_main_and_a_provided_library() {
    let course = Course::new();
    let library =
        "#include <stdio.h>\n#include \"ask.h\"\nint ask(void) { int n = 0; scanf(\"%d\", &n); return n; }\n";
    let asking = |value| {
        format!("#include \"ask.h\"\n{}", program(&format!("int n = ask(); printf(\"%d\", {value});")))
    };
    course
        .write("all/ask.h", "int ask(void);\n")
        .write("all/ask.c", library)
        .write("all/double.c", asking("2 * n"));
    course
        .write("all/sign.c", "int sign(int n) { return (n > 0) - (n < 0); }\n")
        .write("tests/double/1.in", "4");
    let new = ["new", "lab", "--from-solution", "all", "--io", "tests", "--provide", "all/ask.c"];
    course.grader(&new).assert().success().stdout(contains("2 parts"));
    let sign = format!("int sign(int n) {{ return n < 0 ? -1 : n != 0; }}\n{}", program("sign(1);"));
    hand_in(&course, "ada", &[("double.c", asking("n + n")), ("sign.c", sign)]);
    hand_in(&course, "bo", &[("double.c", asking("n << 1")), ("ask.c", "// Changed\n".into())]);
    let results = course.run(&[]);
    assert_graded(&results, "ada", "double.c=100 sign.c=100", &[]);
    assert_graded(&results, "bo", "double.c=100 missing", &[]);
}

#[test]
fn a_mistake_in_a_sheet_is_shown_with_its_line() {
    let course = lab();
    let rubric = course.read("rubrics/lab.toml");
    let mistakes = [
        ("name = \"ex2\"", "name = \"ex3\"", "there is no rubrics/lab/ex3.toml"),
        ("name = \"ex2\"", "name = \"../lab\"", "this is no usable name"),
        ("name = \"ex2\"", "name = \"ex1\"", "two parts have this name"),
        ("ex2.c", "Ex_01.c", "cannot be told from an earlier part's"),
        ("weight = 1", "weight = 0", "a part must count for something"),
        ("weight =", "wieght =", "did you mean `weight`?"),
    ];
    for (from, to, message) in mistakes {
        course.write("rubrics/lab.toml", rubric.replacen(from, to, 1));
        course
            .grader(&["verify", "lab"])
            .assert()
            .code(2)
            .stderr(contains(message).and(contains("rubrics/lab.toml:")));
    }
    course.write("rubrics/lab.toml", rubric);
    course.grader(&["record", "lab", "--name", "a"]).assert().code(2).stderr(contains("such as `lab/ex1`"));
    course.grader(&["verify", "lab/ex3"]).assert().code(2).stderr(contains("did you mean `lab/ex"));
}

#[test]
fn a_poor_attempt_is_told_by_its_number_and_a_file_with_no_ending_is_named() {
    let course = lab();
    let poor = reads_n(r#"printf("%d\n", n > 3 ? n : n + 1);"#);
    hand_in(&course, "ada", &[("ex1.c", square()), ("ex2.c", half()), ("q10.c", poor)]);
    hand_in(&course, "bo", &[("ex1.c", square()), ("ex2.c", half()), ("ex10", next())]);
    let results = course.run(&["--assignment", "lab"]);
    assert!(parts(student(&results, "ada")).contains("q10.c="), "{}", parts(student(&results, "ada")));
    assert_eq!(flags(student(&results, "ada")), ["matched-by-content"]);
    course.grader(&["show", "bo"]).assert().stdout(contains("ex10 has the name of ex10"));
}
