//! What `grader run` leaves in the results folder, and what it never does to it.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use assert_cmd::prelude::*;
use predicates::prelude::*;
use predicates::str::{contains, is_match};

use crate::classroom::{Classroom, RIGHT};
use crate::common::has_number;

#[test]
fn a_regrade_says_who_moved_and_a_dry_run_says_so_without_changing_anything() {
    let room = Classroom::graded();
    room.hand_in("bob", RIGHT);
    let before = room.snapshot("grades");
    let moved = || is_match(r"bob +sums +2 → 10 \(\+8\) +adds 0 → 5, negatives 0 → 3").unwrap();
    room.enter("run class --assignment sums --dry-run")
        .success()
        .stdout(moved().and(contains("1 student would")));
    assert!(room.snapshot("grades") == before);

    room.grade().success().stdout(moved().and(contains("1 student moved")));
    room.grade().success().stdout(contains("Nobody moved"));
    assert!(room.read("grades/index.html").contains("adds 0 → 5"));
}

#[test]
fn a_dry_run_makes_no_folder() {
    let room = Classroom::empty();
    room.hand_in("ada", RIGHT);
    room.enter("run class --assignment sums --dry-run").success().stdout(contains("10 / 10"));
    assert!(!room.path("grades").exists());
}

#[test]
fn grading_an_unchanged_class_rewrites_only_what_was_damaged() {
    let room = Classroom::graded();
    let damaged = room.path("grades/report/sums/bob.html");
    let inodes = || {
        let others = room.snapshot("grades").into_keys().filter(|path| *path != damaged);
        others.map(|path| (fs::metadata(&path).unwrap().ino(), path)).collect::<Vec<_>>()
    };
    let (before, page) = (inodes(), fs::read(&damaged).unwrap());
    fs::write(&damaged, &page[..page.len() / 2]).unwrap();
    room.grade().success();
    assert_eq!(inodes(), before);
    assert!(fs::read(&damaged).unwrap() == page);
}

#[test]
fn other_work_graded_into_the_same_folder_keeps_the_rest() {
    let room = Classroom::graded();
    room.write("late/eve.c", RIGHT);
    room.enter("run late --assignment sums").success();
    assert_eq!((&room.result("eve")["points"], &room.result("bob")["points"]), (&10.into(), &2.into()));

    for file in ["rubrics/sums.toml", "cases/sums/cases.toml", "reference/sums/solution.c"] {
        room.write(&file.replace("sums", "week2"), room.read(file));
    }
    room.enter("run late --assignment week2").success();
    room.enter("show bob").success();
    room.enter("show eve").success().stdout(contains("eve, the term"));
    room.enter("show eve adds").code(2).stderr(contains("--assignment: sums, week2"));
    room.enter("show eve --assignment week2").success();
}

#[test]
fn a_folder_that_is_not_the_graders_own_is_left_alone() {
    let room = Classroom::empty();
    room.hand_in("ada", RIGHT);
    room.write("grades/index.html", "my course's home page");
    let before = room.snapshot("grades");
    room.grade().code(2).stderr(contains("did not write"));
    assert!(room.snapshot("grades") == before);
}

#[test]
fn two_runs_cannot_write_one_folder() {
    let room = Classroom::graded();
    let marker = fs::File::open(room.path("grades/.grader-results")).unwrap();
    marker.lock().unwrap();
    room.grade().code(2).stderr(contains("another `grader run`"));
}

#[test]
fn when_files_cannot_be_written_the_results_stay_whole_and_the_decision_is_kept() {
    let room = Classroom::graded();
    let without_decisions = || {
        let mut files = room.snapshot("grades");
        files.retain(|path, _| !path.starts_with(room.path("grades/decisions")));
        files
    };
    let before = without_decisions();
    // A limit on file size fails a write halfway, as a full disk does.
    let script = r#"trap '' XFSZ; ulimit -f 4; exec "$0" override bob adds 3 --why Close"#;
    let mut limited = Command::new("sh");
    limited.args(["-c", script, env!("CARGO_BIN_EXE_grader")]).current_dir(room.path(""));
    limited.assert().code(2).stderr(contains("the decision is saved"));
    assert!(without_decisions() == before);
    room.grade().success();
    assert_eq!(room.result("bob")["points"], 5);
}

#[test]
fn a_students_copy_has_no_hidden_case_no_classmate_and_no_outside_file() {
    let room = Classroom::graded();
    assert!(has_number(&room.read("grades/report/sums/bob.html"), 7741));
    room.enter("check class/bob.c --assignment sums --html own.html").code(1);
    for page in [room.read("grades/feedback/sums/bob.html"), room.read("own.html")] {
        assert!(page.contains("small numbers"));
        assert!(!has_number(&page, 7741));
        for secret in ["a secret pair", ".html", "<script", "<link"] {
            assert!(!page.contains(secret), "{secret}");
        }
    }
}

#[test]
fn a_students_text_stays_text_in_terminals_spreadsheets_and_file_names() {
    let room = Classroom::empty();
    let name = "=1+1 <u>\x1b[31m";
    room.hand_in(name, &RIGHT.replace("The sum", r"\033]0;title\007 <u>The sum"));
    let table = room.command().args(["run", "class", "-a", "sums"]).env("CLICOLOR_FORCE", "1").assert();
    table.success().stdout(contains("<u>\x1b[31m").not());

    let results = room.results();
    let id = results["submissions"][0]["student"].as_str().unwrap();
    let diff = room.command().args(["show", id, "adds"]).env("CLICOLOR_FORCE", "1").assert();
    diff.success().stdout(contains("<ESC>").and(contains("\x1b]").not()));
    assert!(room.read("grades/grades.csv").contains("\n'=1+1"));
    let pages = room.snapshot("grades/report").into_iter().chain(room.snapshot("grades/feedback"));
    for (path, page) in pages {
        assert!(!path.file_name().unwrap().to_str().unwrap().contains(['=', '<', ' ', '\x1b']), "{path:?}");
        assert!(!String::from_utf8(page).unwrap().contains("<u>"), "{path:?}");
    }
}

#[test]
fn only_students_who_are_listed_with_work_have_files() {
    let course = crate::common::Course::new();
    course.write("submissions/ada.c", "int main(void) { return 0; }").write("roster.txt", "ada\nbo\n");
    course.run(&[]);
    assert!(course.path("grades/report/_unknown/ada.html").exists());
    let results = course.run(&["--assignment", "duel", "--roster", "roster.txt"]);
    assert_eq!(crate::common::student(&results, "bo")["status"], "missing");
    let names: Vec<String> =
        crate::common::files(&course.path("grades/report")).into_iter().map(|it| it.0).collect();
    assert_eq!(names, ["duel/ada.html", "duel.html", "report.js", "style.css"]);
    assert!(!course.read("grades/index.html").contains("bo.html"));
    course.grader(&["show", "bo"]).assert().success().stdout(contains("Nothing was handed in"));
}
