//! `grader export`: what is filled, what is held back, and the files for other tools.

use std::fs::{self, File};
use std::io::read_to_string;

use predicates::str::contains;
use zip::ZipArchive;

use crate::common::Course;
use crate::download::{BROKEN, RIGHT, SLIP};

fn graded() -> Course {
    let course = Course::new();
    course
        .run_zip(&[("ada.c", RIGHT), ("bo/lab/MAIN.C", SLIP), ("cy.c", BROKEN), ("dee/a.pdf", "%PDF")], &[]);
    course
}

#[test]
fn a_zero_is_sent_only_once_reviewed_or_asked_for_and_no_mark_is_never_a_zero() {
    let course = graded();
    let sheet = "Username,Grade\ncy,5\ndee,6\n";
    let (filled, account) = course.export_text(sheet, &[]);
    assert_eq!(filled, sheet);
    assert!(account.contains("--include-unreviewed-zeros sends them):\n  cy"), "{account}");
    let zeroed = "Username,Grade\ncy,0\ndee,6\n";
    assert_eq!(course.export_text(sheet, &["--include-unreviewed-zeros"]).0, zeroed);
    course.grader(&["override", "cy", "compiles", "0", "--why", "Not a program"]).assert().success();
    assert_eq!(course.export_text(sheet, &[]).0, zeroed);
}

#[test]
fn a_gradebook_keeps_the_form_that_it_was_saved_in() {
    let course = graded();
    for (sheet, filled) in [
        (
            &b"CS101;;\r\n\r\nUSERNAME;Note;GRADE\r\nbo;Zo\xeb;\r\n;;\r\n"[..],
            &b"CS101;;\r\n\r\nUSERNAME;Note;GRADE\r\nbo;Zo\xeb;9,52\r\n;;\r\n"[..],
        ),
        (b"Username,Quiz,Grade\nBO,\"7,5\",\n", b"Username,Quiz,Grade\nBO,\"7,5\",\"9,52\"\n"),
        (b"Username;Quiz;Grade\nbo;7.5;\nbo;7.5;", b"Username;Quiz;Grade\nbo;7.5;9.52\nbo;7.5;9.52"),
        (b"Username\tQuiz\tGrade\rbo\r", b"Username\tQuiz\tGrade\rbo\t\t9.52\r"),
    ] {
        let printed = course.export(sheet, &["--out-of", "10"]).0;
        assert_eq!(printed.escape_ascii().to_string(), filled.escape_ascii().to_string());
    }
}

#[test]
fn a_gradebook_that_cannot_be_filled_gets_the_cause_and_nothing_is_printed() {
    let course = graded();
    let two = "Username,Lab 1 [Total Pts: 0 Text] |1,Lab 2 [Total Pts: 5 Score] |2\nada,,\n";
    for (sheet, options, cause) in [
        (two, &[][..], "say which column to fill with --column: `Lab 1"),
        (two, &["--column", "Lab"], "could be any of"),
        (two, &["--column", "Lab 3"], "no column `Lab 3`"),
        (two, &["--column", "Lab 1"], "is worth no points"),
        (
            "Student,ID,Section,Lab (7)\nPoints Possible,,,\"1,000\"\n",
            &[],
            "from `1,000`; say it with --out-of",
        ),
        ("Username,Grade\neli,\n", &[], "none of the graded students is in it"),
        ("ada,5\nbo,6\n", &[], "no header row"),
        ("PK\x03\x04", &[], "save it as CSV"),
    ] {
        course.write("sheet.csv", sheet);
        let export = course.grader(&["export", "--gradebook", "sheet.csv"]).args(options).assert();
        export.code(2).stdout("").stderr(contains(cause));
    }
}

#[test]
fn feedback_junit_and_sources_are_written_for_the_whole_class() {
    let course = graded();
    course
        .grader(&["export", "--feedback-zip", "f.zip", "--junit", "j.xml", "--sources", "tree"])
        .assert()
        .success();

    let mut zip = ZipArchive::new(File::open(course.path("f.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 4);
    assert!(read_to_string(zip.by_name("dee.html").unwrap()).unwrap().contains("is a PDF"));

    let junit = course.read("j.xml");
    let suite =
        |name| junit.lines().find(|line| line.contains(&format!("<testsuite name=\"{name}\""))).unwrap();
    assert!(suite("ada").contains("failures=\"0\"") && suite("bo").contains("failures=\"1\""), "{junit}");
    assert!(suite("dee").contains("errors=\"1\""), "{junit}");

    assert_eq!(course.read("tree/bo/MAIN.c"), SLIP);
    assert!(!course.path("tree/dee").exists());
}

#[test]
fn an_export_replaces_only_an_earlier_export() {
    let course = graded();
    for _ in 0..2 {
        course.grader(&["export", "--feedback-zip", "f.zip", "--junit", "j.xml"]).assert().success();
    }
    let download = fs::read(course.path("download.zip")).unwrap();
    for option in ["--feedback-zip", "--junit", "--sources"] {
        course.grader(&["export", option, "download.zip"]).assert().code(2).stderr(contains("name a new"));
    }
    course
        .grader(&["export", "--sources", "grades"])
        .assert()
        .code(2)
        .stderr(contains("already holds files"));
    assert_eq!(fs::read(course.path("download.zip")).unwrap(), download);
}
