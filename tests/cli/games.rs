//! The reference games: they reproduce the handouts, and agree with their C solutions on any input.

use std::process::Command;

use predicates::str::{contains, ends_with};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::common::{Course, solution};

/// Gives the solutions their draws from the environment, and the one Windows function that they use.
const SHIM: &str = r#"#include <ctype.h>
#include <stdlib.h>
static int next_draw(void) { static int at; return getenv("DRAWS")[2 * at++] - '1'; }
static char *strlwr(char *text) { for (char *c = text; *c; c++) *c = (char)tolower(*c); return text; }
#define rand next_draw
"#;

/// The solution built by the plain compiler, with nothing of the grader in it.
fn with_solution(game: &str) -> Course {
    let course = Course::new();
    course.write("solution.c", format!("{SHIM}{}", solution(game)));
    assert!(
        Command::new("cc")
            .args(["solution.c", "-o", "solution"])
            .current_dir(course.path(""))
            .status()
            .unwrap()
            .success()
    );
    course
}

fn assert_agree(course: &Course, game: &str, args: &[String], draws: &str, typed: &str) {
    let mut native = assert_cmd::Command::new(course.path("solution"));
    let native = native
        .args(args)
        .env("DRAWS", draws)
        .current_dir(course.path(""))
        .write_stdin(typed)
        .output()
        .unwrap();
    let played =
        course.grader(&["play", game, "--draws", draws]).args(args).write_stdin(typed).output().unwrap();
    assert!(!native.stdout.is_empty());
    assert_eq!(String::from_utf8_lossy(&played.stdout), String::from_utf8_lossy(&native.stdout));
}

fn for_all<S: Strategy>(inputs: S, test: impl Fn(S::Value)) {
    let config =
        Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        test(input);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn duel_reproduces_the_two_examples() {
    let course = Course::new();
    for (typed, last) in [("0\n4\n3\n3\n3\n3\n0\n1\n", "2 + 0 = 2\n"), ("1\n1\n1\n1\n", "0 + 6 = 6\n")] {
        course
            .grader(&["play", "duel", "--draws", "2,2,3,3"])
            .write_stdin(typed)
            .assert()
            .success()
            .stdout(ends_with(last));
    }
}

#[test]
fn a_seed_always_gives_the_same_game() {
    let course = Course::new();
    let play = |seed| {
        course
            .grader(&["play", "duel", "--seed", seed])
            .write_stdin("1\n".repeat(10))
            .output()
            .unwrap()
            .stdout
    };
    assert_eq!(play("5"), play("5"));
    assert_ne!(play("5"), play("6"));
}

#[test]
fn rpsls_reproduces_the_examples() {
    let examples = [
        ("SPOCK rock 4", [2, 1, 1]),
        ("spock rock 3", [2, 1, 0]),
        ("rock lizard 3", [1, 1, 1]),
        ("paper lizard 5", [0, 5, 0]),
        ("spock spock 2", [0, 0, 2]),
    ];
    for (args, [sheldon, leonard, ties]) in examples {
        let counts = format!(
            "Sheldon won {sheldon} game(s), Leonard won {leonard} game(s), and they tied {ties} game(s)\n"
        );
        Course::new()
            .grader(&["play", "rpsls"])
            .args(args.split(' '))
            .assert()
            .success()
            .stdout(ends_with(counts));
    }
    Course::new()
        .grader(&["play", "rpsls", "stone", "rock", "1"])
        .assert()
        .code(1)
        .stdout(contains("a shape is rock"));
}

#[test]
fn guess_takes_boards_as_editors_save_them_and_names_what_is_wrong() {
    let course = Course::new();
    for (board, said) in [
        ("SSS\nSRS\nSBS\n", "You've lost the game.\nThe board game was\nSSS\nSRS\nSBS\n"),
        ("\u{feff}3\r\nSSS\r\nSRS\r\nSBS", "You've lost the game.\nThe board game was\nSSS\nSRS\nSBS\n"),
        ("SS\nS\n", "row 1 has 1 squares, not 2\n"),
        ("SS\nSX\n", "row 1 holds 'X', which is not S, B, R or C\n"),
    ] {
        course
            .write("board.txt", board)
            .grader(&["play", "guess"])
            .write_stdin("board.txt\n3 0\n1 1\n2 1\n")
            .assert()
            .stdout(ends_with(said));
    }
}

#[test]
fn duel_agrees_with_its_solution() {
    let course = with_solution("duel");
    for_all(("([123]\n|[123]\n|-?[0-9]\n|[a-z]{1,3}\n){0,16}", "[123](,[123]){9}"), |(typed, draws)| {
        assert_agree(&course, "duel", &[], &draws, &typed)
    });
}

#[test]
fn rpsls_agrees_with_its_solution() {
    let course = with_solution("rpsls");
    for_all("((rock|Paper|scissors|LIZARD|spock) ){2}[0-9]{1,2}( more){0,1}", |line| {
        let args: Vec<String> = line.split(' ').map(String::from).collect();
        assert_agree(&course, "rpsls", &args[..3], "1", "");
        assert_agree(&course, "rpsls", &args[1..], "1", "");
    });
}

#[test]
fn guess_agrees_with_its_solution() {
    let course = with_solution("guess");
    for_all(
        (1..=6_usize, "[SSRRBC]{36}", any::<bool>(), "((-1|[0-5]) [0-5]\n){0,25}"),
        |(size, squares, has_size, picks)| {
            let rows: String = (0..size).map(|row| format!("{}\n", &squares[row * size..][..size])).collect();
            course.write("board.txt", if has_size { format!("{size}\n{rows}") } else { rows });
            assert_agree(&course, "guess", &[], "1", &format!("board.txt\n{picks}"));
        },
    );
}
