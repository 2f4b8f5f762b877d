//! Nothing passes in silence: it is judged, refused when the assignment is read, or shown as not judged and flagged.

use predicates::str::contains;
use serde_json::json;

use crate::common::{Course, edited, flags, losses, printed, program, small, student};

const WORDS: &str = "[[criterion]]\nid = 'words'\nfor = 'The words'\ndeduct = 2\n";
const SQUARE: &str = "format = 1\n[[fact]]\nname = 'the square'\nsays = 'Square is {n}'\n";

fn prints(format: &str, value: &str) -> String {
    program(&format!(r#"int n = 0; scanf("%d", &n); printf("{format}\n", {value});"#))
}

#[test]
fn facts_are_read_from_out_files_too() {
    let course =
        small(WORDS, "facts = 'facts.toml'\nwording = 'words'\n[[case]]\nname = 'a'\ninput_file = 'io'");
    course.write("cases/small/facts.toml", SQUARE);
    for n in 3..6 {
        course.write(&format!("cases/small/io/{n}.in"), format!("{n}\n"));
        course.write(&format!("cases/small/io/{n}.out"), format!("Square is {}\n", n * n));
    }
    course.write("submissions/right.c", prints("Square is %d", "n * n"));
    course.write("submissions/reworded.c", prints("It makes %d", "n * n"));
    course.write("submissions/wrong.c", prints("Square is %d", "n * 3"));
    let results = course.run(&[]);
    assert_eq!(
        ["right", "reworded", "wrong"].map(|name| losses(student(&results, name))),
        ["", "words=-2", "output=0"]
    );
}

#[test]
fn a_wrong_line_is_found_and_shown_however_late_it_comes() {
    let table = |value: &str| {
        program(&format!(r#"for (int n = 0; n < 5000; n++) printf("Square is %d\n", {value});"#))
    };
    for keys in ["facts = 'facts.toml'\n", ""] {
        let course = small("", &format!("{keys}[[case]]\nname = 'a'"));
        course.write("cases/small/facts.toml", SQUARE).write("reference/small/solution.c", table("n * n"));
        course.write("submissions/ada.c", table("n == 4321 ? 7 : n * n"));
        assert_ne!(losses(student(&course.run(&[]), "ada")), "");
        assert!(printed(&mut course.grader(&["show", "ada", "output"])).contains("> got │ Square is 7\n"));
    }
}

#[test]
fn ten_thousand_typed_lines_are_all_compared() {
    let typed: Vec<String> = (0..10_000).map(|n| n.to_string()).collect();
    let course =
        small("", &format!("facts = 'facts.toml'\n[[case]]\nname = 'a'\ntyped = [{}]", typed.join(",")));
    let squares = |value: &str| {
        program(&format!(r#"for (int n; scanf("%d", &n);) printf("Square is %d\n", {value});"#))
    };
    course.write("cases/small/facts.toml", SQUARE).write("reference/small/solution.c", squares("n * n"));
    course
        .write("submissions/right.c", squares("n * n"))
        .write("submissions/wrong.c", squares("n * n + (n == 9998)"));
    let results = course.run(&[]);
    assert_eq!(["right", "wrong"].map(|name| student(&results, name)["points"] == 10), [true, false]);
    course.grader(&["show", "wrong", "output"]).assert().stdout(contains("after you typed 9998"));
}

#[test]
fn what_a_language_cannot_do_is_not_judged_in_every_report() {
    let more = "[[criterion]]\nid = 'jumps'\nfor = 'No goto'\ndeduct = 5\nby = 'rules'\nrules.no_goto = true\n\
        [[criterion]]\nid = 'layout'\nfor = 'Tidy'\ndeduct = 5\nby = 'style'\n\
        [[language]]\nextension = 'sh'\nrun = ['sh', '{source}']\n";
    let course = small(more, "[[case]]\nname = 'a'\nexpect = '1'");
    course
        .write("submissions/ada/main.sh", ". \"${0%/*}/words.h\"; echo $ONE")
        .write("submissions/ada/words.h", "ONE=1");
    let results = course.run(&[]);
    let ada = student(&results, "ada");
    assert_eq!((&ada["points"], flags(ada)), (&10.into(), vec!["not-judged"]));
    assert_eq!(ada["criteria"][1]["not_judged"], json!([{ "why": "language", "count": 1, "of": 1 }]));

    course.grader(&["export", "--junit", "marks.xml"]).assert().success();
    let commands: [&[&str]; 6] = [
        &["run", "submissions"],
        &["show", "ada"],
        &["show", "ada", "layout"],
        &["check", "submissions/ada"],
        &["check", "submissions/ada", "--for", "gradescope"],
        &["check", "submissions/ada", "--for", "autolab"],
    ];
    let files = [
        "grades/index.html",
        "grades/report/small/ada.html",
        "grades/feedback/small/ada.html",
        "grades/grades.csv",
        "marks.xml",
    ];
    let reports = commands
        .map(|args| printed(&mut course.grader(args)))
        .into_iter()
        .chain(files.map(|it| course.read(it)));
    for report in reports {
        assert!(report.contains("ot judged, because the grader cannot check this"), "{report}");
    }
}

#[test]
fn a_function_test_is_not_judged_in_a_language_that_cannot_be_called() {
    let course = Course::with_copy_of("tests/released/format-1/course", "");
    let language = "[[language]]\nextension = 'sh'\nrun = ['sh', '{source}']\n";
    course
        .write("rubrics/change.toml", course.read("rubrics/change.toml") + language)
        .write("main.sh", "echo Price:");
    let marks = printed(&mut course.grader(&["check", "main.sh", "--json"]));
    let coins = &serde_json::from_str::<serde_json::Value>(&marks).unwrap()["criteria"][1];
    assert_eq!(
        (&coins["not_judged"], &coins["mistakes"]),
        (&json!([{ "why": "language", "count": 2, "of": 2 }]), &json!(null))
    );
}

#[test]
fn a_crash_that_hides_cases_is_flagged() {
    let crashes = "[[criterion]]\nid = 'runs'\nfor = 'No crash'\ndeduct = 3\nby = 'crashes'\neach = 1\n";
    let cases: String = (1..=4).map(|n| format!("[[case]]\nname = 'n is {n}'\ntyped = [{n}]\n")).collect();
    for (keys, flag) in [("", "not-judged"), ("situation = 'any number'\n", "crashed-cases")] {
        let course = small(crashes, &format!("{keys}{cases}"));
        course.write("reference/small/solution.c", prints("%d", "n"));
        course.write("submissions/ada.c", prints("%d", "n % 2 ? n : *(volatile int *)0"));
        assert_eq!(flags(student(&course.run(&[]), "ada")), [flag]);
    }
}

#[test]
fn settings_that_would_check_nothing_are_refused_with_their_line() {
    let refusals = [
        ("", "facts = 'odd-facts.toml'", "`banana` is no kind of value", "odd-facts.toml:4"),
        ("[compare]\nignore = ['wording']", "", "leaves only the facts", "small.toml:10"),
        ("", "compare.ignore = ['wording']", "leaves only the facts", "cases.toml:6"),
        (
            "",
            "facts = 'no-facts.toml'\ncompare.ignore = ['wording']",
            "leaves only the facts",
            "cases.toml:7",
        ),
        ("", "expect = '1'\ncompare.ignore = ['output']", "`expect` would check nothing", "cases.toml:6"),
        ("[compare]\nignore = ['output']", "never = ['x']", "`never` would check nothing", "cases.toml:6"),
        ("", "facts = 'facts.toml'\ncompare.checker = ['true']", "both facts and a checker", "cases.toml:6"),
        ("", "expect = '1'\ninput_file = 'io'", "an `.out` file say what is expected", "cases.toml:6"),
    ];
    for (rubric, keys, message, place) in refusals {
        let course = small(rubric, &format!("[[case]]\nname = 'a'\n{keys}"));
        course
            .write("reference/small/solution.c", program(""))
            .write("cases/small/no-facts.toml", "format = 1");
        course
            .write("cases/small/facts.toml", SQUARE)
            .write("cases/small/io/1.in", "")
            .write("cases/small/io/1.out", "");
        if keys.contains("odd") {
            course.write("cases/small/odd-facts.toml", edited(SQUARE, &[("{n}", "{n:banana}")]));
        }
        course.grader(&["list"]).assert().code(2).stderr(contains(message)).stderr(contains(place));
    }
}

#[test]
fn a_fact_that_the_reference_never_says_is_pointed_out() {
    let course = small("", "facts = 'facts.toml'\n[[case]]\nname = 'a'\ntyped = [3]");
    course.write("cases/small/facts.toml", edited(SQUARE, &[("Square", "Sqare")]));
    course.write("reference/small/solution.c", prints("Square is %d", "n * n"));
    course.write("submissions/ada.c", prints("Square is %d", "n * n"));
    course
        .grader(&["run", "submissions"])
        .assert()
        .success()
        .stderr(contains("says `the square` in no case"));
    assert_eq!(student(&course.results(), "ada")["criteria"][0]["not_judged"][0]["why"], "no-facts");
}
