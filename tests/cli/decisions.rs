//! `grader show`, `grader override`, and what regrading does to decisions.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{Classroom, RIGHT};

#[test]
fn show_gives_a_criterions_diff_with_the_typed_input_in_place() {
    let room = Classroom::graded();
    room.enter("show bob").success().stdout(contains("bob, sums: 2 / 10").and(contains("✗ adds")));
    let diff =
        contains("First: ‹2›").and(contains("expected │ The sum is 5")).and(contains("got │ The sum is 6"));
    room.enter("show bob adds").success().stdout(diff);
}

#[test]
fn colour_is_for_terminals_unless_forced_and_no_color_wins() {
    let room = Classroom::graded();
    let has_colour = |variables: &[&str]| {
        let output = room.command().args(["show", "bob"]).envs(variables.iter().map(|it| (it, "1"))).output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn an_override_shows_everywhere_at_once_and_outlives_a_regrade_from_nothing() {
    let room = Classroom::graded();
    room.enter("override bob adds 2.5 --why 'One slip'").success().stdout(contains("adds 0 → 2.5"));
    assert_eq!(room.result("bob")["points"], 4.5);
    assert!(room.read("grades/grades.csv").contains("bob,,sums,graded,4.5,10"));
    assert!(room.read("grades/feedback/sums/bob.html").contains("One slip"));

    fs::remove_dir_all(room.path("grades/marks")).unwrap();
    room.grade().success();
    let adds = &room.result("bob")["criteria"][1];
    assert_eq!(adds["points"], 2.5);
    assert_eq!((&adds["override"]["computed"], &adds["override"]["by"]), (&0.into(), &"ann".into()));
}

#[test]
fn a_deduction_is_set_below_zero_and_clearing_it_only_adds_to_the_file() {
    let room = Classroom::graded();
    room.enter("override ada quality -2 --why 'No comments'").success();
    assert_eq!(room.result("ada")["points"], 8);
    let before = room.read("grades/decisions/ann.toml");
    room.enter("override ada quality --clear --why 'Too harsh'").success();
    assert_eq!(room.result("ada")["points"], 10);
    assert!(room.read("grades/decisions/ann.toml").strip_prefix(&before).unwrap().contains("Too harsh"));
}

#[test]
fn a_bad_override_is_refused_with_a_way_forward_and_changes_nothing() {
    let room = Classroom::graded();
    let before = room.snapshot("grades");
    for (line, message) in [
        ("bbo adds 1 --why x", "the nearest is `bob`"),
        ("bob add 1 --why x", "the nearest is `adds`"),
        ("bob adds 1 --why x --assignment sum", "the nearest is `sums`"),
        ("bob adds 6 --why x", "adds takes 0 to 5"),
        ("bob adds -1 --why x", "adds takes 0 to 5"),
        ("bob quality 1 --why x", "give -1"),
        ("bob adds NaN --why x", "not a number of points"),
        ("bob adds 1 --why ' '", "say why"),
        ("bob adds --clear --why x", "no TA has set adds"),
        ("bob adds 1 --why x --out elsewhere", "no results in elsewhere"),
    ] {
        room.enter(&format!("override {line}")).code(2).stderr(contains(message));
    }
    assert!(room.snapshot("grades") == before);
}

#[test]
fn a_decision_on_work_that_has_since_changed_is_kept_and_flagged() {
    let room = Classroom::graded();
    room.enter("override bob adds 3 --why Close").success();
    room.hand_in("bob", RIGHT);
    room.grade().success().stdout(contains("adds 0 → 5 (a TA's mark stands)"));
    let bob = room.result("bob");
    assert_eq!(bob["points"], 8);
    assert_eq!(bob["review"][0], "ann set adds to 3, and the submission has changed since");
}

#[test]
fn two_tas_merge_by_copying_files_and_both_are_shown_where_they_disagree() {
    let (ann, ben) = (Classroom::graded(), Classroom::graded());
    ann.enter("override bob adds 1 --why Wrong").success();
    ben.enter("override bob adds 4 --why Nearly --ta ben").success();
    ben.enter("override cy adds 2 --why Half --ta ben").success();
    ann.write("grades/decisions/ben.toml", ben.read("grades/decisions/ben.toml"));

    ann.enter("show bob")
        .stdout(contains("TAs disagree on adds").and(contains("Wrong")).and(contains("Nearly")));
    ann.grade().success();
    assert_eq!(ann.result("cy")["points"], 4);
    ann.write("book.csv", "Student,Sums\nbob,\ncy,\n");
    ann.enter("export --gradebook book.csv --column Sums").stdout(contains("bob,\ncy,4\n"));
}

#[test]
fn a_broken_decisions_file_stops_a_run_and_names_its_line() {
    let room = Classroom::graded();
    room.write("grades/decisions/ben.toml", "format = 1\n<<<<<<< HEAD\n");
    room.grade().code(2).stderr(contains("ben.toml").and(contains("line 2")));
}

#[test]
fn overrides_made_at_one_moment_are_all_kept() {
    let room = Classroom::graded();
    let students = ["ada", "bob", "cy", "dee"];
    std::thread::scope(|scope| {
        for student in students {
            let room = &room;
            scope.spawn(move || room.enter(&format!("override {student} adds 1 --why x")).success());
        }
    });
    assert!(students.iter().all(|student| room.result(student)["criteria"][1]["points"] == 1));
}
