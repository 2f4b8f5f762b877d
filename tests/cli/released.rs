//! What users stored with a released grader opens whole and gives the same marks. See `tests/released`.

use std::fs;

use predicates::str::contains;
use serde_json::Value;

use crate::common::{Course, printed, project_file, student};

const REGRADE: [&str; 4] = ["--assignment", "change", "--late-policy", "late.toml"];
const REVIEWED: [&str; 6] = ["cy", "di", "fay", "gus", "hal", "ivy"];

fn course() -> Course {
    Course::with_copy_of("tests/released/format-1/course", "")
}

/// Later releases may add fields and flags, and may reword a sentence. All else must be as it was.
fn assert_keeps(released: &Value, now: &Value, path: &str) {
    match released {
        Value::Object(fields) => {
            let is_fixed = |name: &&String| !["review", "problem", "mistakes"].contains(&name.as_str());
            for name in fields.keys().filter(is_fixed) {
                assert_keeps(&released[name], &now[name], &format!("{path}.{name}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(Some(items.len()), now.as_array().map(Vec::len), "{path}");
            for (at, item) in items.iter().enumerate() {
                assert_keeps(item, &now[at], &format!("{path}[{at}]"));
            }
        }
        _ => assert_eq!(released, now, "{path}"),
    }
}

fn assert_same_marks(released: &Value, now: &Value) {
    assert_keeps(&released["submissions"], &now["submissions"], "submissions");
    for name in REVIEWED {
        assert_eq!(student(now, name)["reviewed"], true, "{name}");
    }
}

#[test]
fn a_results_folder_opens_with_its_evidence_and_every_kind_of_decision() {
    let course = course();
    for (args, text) in [
        (&["show", "bo"][..], "ann set amount to 5"),
        (&["show", "bo", "amount"], "Change: 75"),
        (&["show", "ada"], "ann withdrew a decision on quality"),
        (&["show", "cy"], "1 compile error was repaired"),
        (&["show", "di"], "ann mended 3 errors"),
        (&["show", "eve"], "Keep to the words of the handout"),
        (&["show", "eve"], "15.6 / 20"),
    ] {
        course.grader(args).assert().success().stdout(contains(text)).stderr("");
    }
}

#[test]
fn a_new_decision_in_a_released_folder_changes_nothing_else() {
    let course = course();
    let (mut released, decided) = (course.results(), course.read("grades/decisions/ann.toml"));
    let args = ["override", "eve", "quality", "0", "--why", "Fine", "--ta", "ann", "--reviewed"];
    course.grader(&args).assert().success();
    released["submissions"][4]["reviewed"] = true.into();
    assert_same_marks(&released, &course.results());
    for name in REVIEWED {
        assert_eq!(student(&released, name)["review"], student(&course.results(), name)["review"]);
    }
    assert!(course.read("grades/decisions/ann.toml").starts_with(&decided));
    assert!(course.read("grades/feedback/change/bo.html").contains("Only the constant is wrong"));
    // That review was made before the upgraded grader had graded anything, and must last as well.
    assert_same_marks(&released, &course.run(&REGRADE));
}

#[test]
fn a_regrade_gives_the_same_marks_and_finished_reviews_stay_finished() {
    let course = course();
    let released = course.results();
    let said = printed(course.grader(&["run", "submissions"]).args(REGRADE));
    assert!(said.contains("Nobody moved."), "{said}");
    assert_same_marks(&released, &course.results());
}

#[test]
fn the_decisions_alone_are_enough_to_make_the_results_again() {
    let course = course();
    let released = course.results();
    fs::remove_dir_all(course.path("grades/marks")).unwrap();
    assert_same_marks(&released, &course.run(&REGRADE));
}

#[test]
fn a_kit_gives_the_same_marks() {
    let kit = Course::with_copy_of("tests/released/format-1/kit", "");
    let released: Value =
        serde_json::from_slice(&fs::read(project_file("tests/released/format-1/kit-marks.json")).unwrap())
            .unwrap();
    let submissions = fs::read_dir(project_file("tests/released/format-1/course/submissions")).unwrap();
    let files: Vec<String> = submissions.map(|file| file.unwrap().path().display().to_string()).collect();
    for (name, marks) in released.as_object().unwrap() {
        let file = files.iter().find(|file| file.contains(&format!("_{name}_attempt"))).unwrap();
        let now = serde_json::from_str(&printed(&mut kit.grader(&["check", file, "--json"]))).unwrap();
        assert_keeps(marks, &now, name);
    }
}

#[test]
fn a_learnt_assignment_and_its_kit_give_the_same_marks() {
    let (course, kit) =
        ["course", "kit"].map(|it| Course::with_copy_of(&format!("tests/released/format-2/{it}"), "")).into();
    let released = course.results();
    course.grader(&["show", "bo", "output"]).assert().success().stdout(contains("A double!"));
    assert_keeps(&released["submissions"], &course.run(&[])["submissions"], "submissions");
    for name in ["ada", "bo", "cy"] {
        let file = course.path(&format!("submissions/{name}.c")).display().to_string();
        let now: Value =
            serde_json::from_str(&printed(&mut kit.grader(&["check", &file, "--json"]))).unwrap();
        assert_keeps(&student(&released, name)["criteria"], &now["criteria"], name);
    }
    course.grader(&["learn", "dice"]).assert().success();
}

#[test]
fn a_sheet_with_functions_memory_and_python_and_its_kit_give_the_same_marks() {
    let (course, kit) = ["sheet", "sheet-kit"]
        .map(|it| Course::with_copy_of(&format!("tests/released/format-2/{it}"), ""))
        .into();
    let released = course.results();
    course
        .grader(&["show", "bo", "copy.memory"])
        .assert()
        .success()
        .stdout(contains("goes outside the block"));
    assert_keeps(&released["submissions"], &course.run(&[])["submissions"], "submissions");
    for name in ["ada", "bo"] {
        let folder = course.path(&format!("submissions/{name}")).display().to_string();
        let now: Value =
            serde_json::from_str(&printed(&mut kit.grader(&["check", &folder, "--json"]))).unwrap();
        assert_keeps(&student(&released, name)["criteria"], &now["criteria"], name);
    }
}

#[test]
fn remarks_and_comments_on_lines_open_and_outlive_a_regrade() {
    let course = Course::with_copy_of("tests/released/format-2/decided", "").with_slips();
    let released = course.results();
    for (student, text) in [
        ("bo", "This multiplies"),
        ("cy", "quality: The comment says nothing new (-1)"),
        ("eli", "Read on paper"),
    ] {
        course.grader(&["show", student]).assert().success().stdout(contains(text));
    }
    fs::remove_dir_all(course.path("grades/marks")).unwrap();
    assert_keeps(&released["submissions"], &course.run(&[])["submissions"], "submissions");
}
