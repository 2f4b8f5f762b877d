//! An instructor's own assignment: `new`, `record`, `verify`, and help for editors.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Course, edited, losses, printed, program, small, solution, student};

fn sign(test: &str) -> String {
    program(&format!(
        "int n;\n    printf(\"Number? \");\n    scanf(\"%d\", &n);\n    puts({test} ? \"positive\" : \"other\");"
    ))
}

#[test]
fn a_solution_alone_gives_a_plain_assignment_that_works_at_once() {
    let course = Course::new();
    course.write("answer.c", program(r#"int a, b; scanf("%d %d", &a, &b); printf("Product: %d\n", a * b);"#));
    course
        .grader(&["new", "times", "--from-solution", "answer.c", "--plain"])
        .assert()
        .success()
        .stdout(contains("To look at").not());
    course.write("submissions/right.c", course.read("answer.c"));
    course.write("submissions/adds.c", edited(&course.read("answer.c"), &[("a * b", "a + b")]));
    course.write("submissions/spaced.c", edited(&course.read("answer.c"), &[(": %d", " : %d")]));
    let results = course.run(&[]);
    assert_eq!(
        ["right", "adds", "spaced"].map(|name| losses(student(&results, name))),
        ["", "output=25", "spacing=-10"]
    );

    let before = course.read("rubrics/times.toml");
    course.grader(&["new", "times", "--like", "duel"]).assert().code(2).stderr(contains("exists already"));
    assert_eq!(course.read("rubrics/times.toml"), before);
    course.grader(&["new", "../out", "--like", "duel"]).assert().code(2);
}

#[test]
fn hundreds_of_existing_tests_come_in_as_they_are() {
    let course = Course::new();
    for number in -100..200 {
        course.write(&format!("old/t{number}.in"), format!("{number}\r\n"));
        if number % 2 == 0 {
            course.write(
                &format!("old/t{number}.out"),
                if number > 0 { "Number? positive\r\n" } else { "Number? other" },
            );
        }
    }
    course
        .write("answer.c", sign("n > 0"))
        .write("submissions/a.c", sign("n > 3"))
        .write("submissions/b.c", sign("0"));
    course
        .grader(&["new", "sign", "--from-solution", "answer.c", "--io", "old", "--plain"])
        .assert()
        .success()
        .stdout(contains("Cases: 300"));
    let results = course.run(&[]);
    assert_eq!(["a", "b"].map(|name| losses(student(&results, name))), ["output=99", "output=33.67"]);
}

#[test]
fn a_copy_of_a_built_in_follows_its_own_solution() {
    let course = Course::new();
    course
        .grader(&["new", "long-duel", "--like", "duel"])
        .assert()
        .success()
        .stdout(contains("To look at").not());
    course.write("reference/long-duel/solution.c", edited(&solution("duel"), &[("score++", "score += 2")]));
    course.write("submissions/old.c", solution("duel"));
    let results = course.run(&[]);
    assert_eq!(
        (student(&results, "old")["assignment"].as_str(), losses(student(&results, "old")).as_str()),
        (Some("long-duel"), "score=2")
    );
}

#[test]
fn the_copy_of_a_game_with_readings_follows_its_own_solution_under_each_of_them() {
    let course = Course::new();
    let said = course.grader(&["new", "mine", "--like", "rpsls"]).assert().success();
    said.stdout(contains("To look at").not()).stdout(contains("stand-ins.c, so change both"));
    let longer = edited(&solution("rpsls"), &[("atoi(argv[3])", "atoi(argv[3]) + 10")]);
    course.write("reference/mine/solution.c", &longer).write("submissions/old.c", solution("rpsls"));
    course
        .write("submissions/one-more.c", edited(&longer, &[("+ 10", "+ 11")]))
        .write("submissions/new.c", longer);
    let results = course.run(&["--assignment", "mine"]);
    let keeps_main = |name| !losses(student(&results, name)).contains("main=");
    assert_eq!(["old", "new", "one-more"].map(keeps_main), [false, true, true]);
    assert_eq!(student(&results, "one-more")["reading"], "main asks for one round more than ROUNDS");
}

#[test]
fn verify_lists_a_survivor_until_a_recorded_case_catches_it() {
    let course = small(
        "",
        "compare.tolerance = 0.5\n[[case]]\nname = 'five'\ntyped = [5]\n[[case]]\nname = 'below'\ntyped = [-5]",
    );
    course.write("reference/small/solution.c", sign("n > 0"));
    let survivors = || {
        printed(&mut course.grader(&["verify"]))
            .split_once("Survived")
            .map(|(_, rest)| rest.to_owned())
            .unwrap_or_default()
    };
    assert!(survivors().contains("solution.c:11: `>` became `>=`"), "{}", survivors());

    course
        .grader(&["record", "small", "--name", "zero"])
        .write_stdin("0\n")
        .assert()
        .success()
        .stdout("Number? other\n");
    assert!(course.read("cases/small/recorded.toml").contains("typed = [\"0\"]\ncompare.tolerance = 0.5"));
    assert!(!survivors().contains(">="));
    course.grader(&["verify", "small"]).assert().success().stdout(contains("`>` became `>=`  -> output"));
}

#[test]
fn record_can_make_the_first_case_and_refuses_a_file_that_is_not_written() {
    let course = small("", "");
    course.write("reference/small/solution.c", sign("n > 0"));
    let refused = course.grader(&["record", "small", "--writes", "*.bin"]).write_stdin("1\n").assert();
    refused.code(2).stderr(contains("did not write *.bin"));
    course.grader(&["record", "small"]).write_stdin("1\n").assert().success();
    course.write("submissions/right.c", sign("n > 0")).write("submissions/wrong.c", sign("n > 1"));
    let results = course.run(&[]);
    assert_eq!(["right", "wrong"].map(|name| losses(student(&results, name))), ["", "output=0"]);
}

#[test]
fn verify_fails_cases_that_leave_most_of_the_solution_unrun() {
    let course = small("", "[[case]]\nname = 'a'");
    let sum = r#"FILE *in = fopen("data.txt", "r");
    if (!in) { puts("could not load"); return 1; }
    int n, sum = 0, count = 0;
    while (fscanf(in, "%d", &n) == 1) { sum += n; count++; }
    fclose(in);
    printf("%d\n", sum);
    printf("%d\n", count);"#;
    course.write("reference/small/solution.c", program(sum));
    let said = course.grader(&["verify", "--quick", "small"]).assert().code(1);
    said.stdout(contains("FAIL the cases run")).stdout(contains("`!in` is never false"));
}

#[test]
fn verify_plants_a_loop_that_runs_once() {
    let course = small("", "[[case]]\nname = 'a'\ntyped = [1]");
    let count = r#"int n; scanf("%d", &n); for (int i = 0; i < n; i++) { puts("again"); }"#;
    course.write("reference/small/solution.c", program(count));
    let said = printed(&mut course.grader(&["verify", "small"]));
    assert!(said.split_once("Survived").is_some_and(|(_, survivors)| survivors.contains("once")), "{said}");
}

#[test]
fn verify_fails_an_assignment_that_is_unsound() {
    for (case, solution, why) in [
        ("expect = 'x'", "puts(\"y\");", "does not earn full marks"),
        ("never = ['x']", "puts(\"y\");", "FAIL an empty program gets 10 of 10"),
        (
            "matches = ['[0-9]']",
            "long n; fread(&n, 8, 1, fopen(\"/dev/urandom\", \"r\")); printf(\"%ld\", n);",
            "something else on each run",
        ),
        ("", "abort();", "aborted in the case `a`"),
    ] {
        let course = small("", &format!("[[case]]\nname = 'a'\n{case}"));
        course
            .write("reference/small/solution.c", program(solution))
            .grader(&["verify", "small"])
            .assert()
            .code(1)
            .stdout(contains(why));
    }
}

#[test]
fn the_built_in_assignments_are_sound() {
    let said = printed(&mut Course::new().grader(&["verify", "--quick"]));
    assert!(
        ["duel", "rpsls", "guess"].iter().all(|name| said.contains(&format!("{name} is sound"))),
        "{said}"
    );
    assert!(
        said.contains("the starter gets 0 of 100") && said.contains("an empty program gets 3 of 21"),
        "{said}"
    );
}

#[test]
fn editors_and_shells_get_their_help() {
    let course = Course::new();
    for (kind, key) in [("rubric", "criterion"), ("cases", "case"), ("facts", "fact")] {
        let schema: serde_json::Value =
            serde_json::from_str(&printed(&mut course.grader(&["schema", kind]))).unwrap();
        assert!(schema["properties"][key].is_object() && schema["properties"]["format"].is_object());
        assert_eq!(schema["additionalProperties"], false);
    }
    course.grader(&["completions", "bash"]).assert().success().stdout(contains("--from-solution"));
    course.grader(&["list", "--handout", "guess"]).assert().success().stdout(contains("# The hidden board"));
}
