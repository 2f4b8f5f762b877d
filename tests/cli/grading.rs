//! `run`, `show` and `check`, as their three users meet them.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Course, edited, losses, project_file, solution, student};

#[test]
fn the_example_class_is_graded_with_no_flag() {
    let course = Course::new();
    course
        .grader(&["run"])
        .arg(project_file("examples/submissions"))
        .assert()
        .success()
        .stdout(contains("\x1b").not());
    let results = course.results();
    for (name, assignment, lost) in [
        ("ada-example", "duel", ""),
        ("bo-example", "duel", "display=1"),
        ("cy-example", "duel", "compiles=2 winner=2"),
        ("di-example", "duel", "runs=2 validation=2"),
        ("fay-example", "rpsls", "better-shape=8"),
        ("gus-example", "rpsls", "update-scores=3.33 display-results=8"),
        ("hal-example", "guess", "play-rounds=17.86 no-globals=-10"),
        ("ivy-example", "guess", "main=21.88"),
    ] {
        let found = student(&results, name);
        assert_eq!(
            (found["assignment"].as_str().unwrap(), losses(found).as_str()),
            (assignment, lost),
            "{name}"
        );
    }
    assert!(course.read("grades/grades.csv").contains("ada-example"));
    course
        .grader(&["show", "cy-example", "winner"])
        .assert()
        .success()
        .stdout(contains("Draw! No one wins this round!").and(contains("Enter value: ")));
}

#[test]
fn odd_submissions_get_their_own_line_and_never_a_zero() {
    let course = Course::new();
    course.write("submissions/right.c", solution("duel")).write("submissions/empty.c", "");
    course
        .write("submissions/binary/main.c", [0_u8, 159, 146, 150, 0, 1, 2])
        .write("submissions/sourceless/notes.txt", "soon");
    course
        .write("submissions/hello.c", "int main(void) { return 0; }")
        .write("submissions/plus/game.cpp", solution("duel"));
    course
        .write("submissions/rivals/a.c", solution("duel"))
        .write("submissions/rivals/test.c", "int main(void) { return 0; }");
    let results = course.run(&[]);
    for (name, status) in [
        ("empty", "unreadable"),
        ("binary", "unreadable"),
        ("sourceless", "unreadable"),
        ("plus", "unreadable"),
        ("hello", "unknown-assignment"),
    ] {
        let found = student(&results, name);
        assert_eq!((found["status"].as_str(), found["points"].is_null()), (Some(status), true), "{name}");
    }
    assert!(student(&results, "plus")["review"][0].as_str().unwrap().contains("C++"));
    assert_eq!(
        (&student(&results, "right")["points"], &student(&results, "rivals")["points"]),
        (&21.into(), &21.into())
    );
    assert!(student(&results, "rivals")["review"][0].as_str().unwrap().contains("main function"));
}

#[test]
fn check_explains_a_loss_gives_a_command_that_replays_it_and_writes_nothing() {
    let course = Course::new();
    course
        .write("right.c", solution("duel"))
        .grader(&["check", "right.c"])
        .assert()
        .code(0)
        .stdout(contains("fingerprint"));
    course.write(
        "my game.c",
        edited(&solution("duel"), &[("score++;", "score = score / (player_value - 3);")]),
    );
    let checked = course
        .grader(&["check", "my game.c"])
        .assert()
        .code(1)
        .stdout(contains("divided by zero after you typed 3"));
    let said = String::from_utf8(checked.get_output().stdout.clone()).unwrap();
    let replay = shlex::split(said.lines().find_map(|line| line.split_once(": grader ")).unwrap().1).unwrap();
    course
        .grader(&[])
        .args(replay)
        .assert()
        .code(1)
        .stdout(contains("Game starting").and(contains("divided by zero")));

    let json = course.grader(&["check", "my game.c", "--json"]).output().unwrap().stdout;
    assert_eq!(losses(&serde_json::from_slice(&json).unwrap()), "runs=2 score=2");
    assert_eq!(std::fs::read_dir(course.path("")).unwrap().count(), 2);
}

#[test]
fn watch_checks_again_on_every_save() {
    let course = Course::new();
    course.write("a.c", edited(&solution("duel"), &[("score++", "score--")]));
    let mut watching = course
        .process(&["check", "a.c", "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut totals = BufReader::new(watching.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.starts_with("a.c, duel:"));
    let first = totals.next();
    course.write("a.c", solution("duel"));
    let second = totals.next();
    watching.kill().unwrap();
    watching.wait().unwrap();
    assert_eq!(
        (first.as_deref(), second.as_deref()),
        (Some("a.c, duel: 20 / 21"), Some("a.c, duel: 21 / 21"))
    );
}

#[test]
fn a_missing_compiler_says_how_to_install_one() {
    let course = Course::new();
    course.write("submissions/a.c", solution("duel"));
    course
        .grader(&["run", "submissions"])
        .env("PATH", "")
        .env_remove("CC")
        .assert()
        .code(2)
        .stderr(contains("apt install"));
}

#[test]
fn one_setting_makes_line_breaks_count_and_another_scores_a_hang_on_letters() {
    let course = Course::new();
    let rubric = std::fs::read_to_string(project_file("rubrics/duel.toml")).unwrap();
    course.write(
        "rubrics/duel.toml",
        edited(&rubric, &[("\"spacing\", \"line-breaks\"]", "\"spacing\"]"), ("deduct = 0", "deduct = 1.5")]),
    );
    course.write("submissions/right.c", solution("duel"));
    course.write("submissions/joined.c", edited(&solution("duel"), &[("Player:\\n", "Player:")]));
    course.write(
        "submissions/hangs.c",
        edited(&solution("duel"), &[("return LOWEST_VALUE - 1;", "for (;;) {}")]),
    );
    let results = course.run(&[]);
    assert_eq!(
        ["right", "joined", "hangs"].map(|name| losses(student(&results, name))),
        ["", "display=2", "letters=-1.5"]
    );
}
