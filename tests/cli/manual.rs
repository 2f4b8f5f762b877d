//! The manual's commands work, and its TOML is valid.
//!
//! A page's `sh` blocks run in order in one folder. A `toml` or `c` block that begins with a comment naming a
//! path is saved there first.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::common::{Course, files, lost, project_file, solution, student};

fn follow(page: &str, course: &Course) {
    let (text, mut commands) = (fs::read_to_string(project_file(page)).unwrap(), 0);
    let programs = Path::new(env!("CARGO_BIN_EXE_grader")).parent().unwrap().display();
    for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        let named =
            block.lines().next().and_then(|line| line.strip_prefix("# ").or(line.strip_prefix("// ")));
        match (language, named) {
            ("toml" | "c", Some(path)) if !path.contains(' ') => drop(course.write(path, block)),
            ("sh", _) => {
                let mut shell = Command::new("sh");
                shell.args(["-ec", block]).current_dir(course.path(""));
                shell.envs(course.process(&[]).get_envs().filter_map(|(name, value)| Some((name, value?))));
                shell.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
                assert_cmd::Command::from_std(shell)
                    .write_stdin("")
                    .assert()
                    .append_context("block", block.to_owned())
                    .success();
                commands += 1;
            }
            _ => {}
        }
    }
    assert!(commands > 0, "{page} has no commands");
}

#[test]
fn the_tutorial_gives_the_marks_that_it_tells_of() {
    let course = Course::with_copy_of("examples/rainfall", "");
    follow("examples/rainfall/README.md", &course);
    let shown =
        course.read("README.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap().to_owned();
    assert!(course.read("cases/rainfall/facts.toml").contains(&shown));
    let results = course.results();
    assert_eq!(
        ["ada-example", "bo-example", "cy-example"].map(|name| lost(&results, name).concat()),
        ["output", "wording", ""]
    );
    // Her one mistake shows in the output and in the written file, and is charged for only the first.
    assert_eq!(student(&results, "ada-example")["criteria"][0]["mistake_codes"], json!(["wrong-value"]));
}

#[test]
fn the_instructors_page_can_be_followed() {
    follow(
        "docs/instructor.md",
        Course::with_copy_of("examples/submissions", "submissions/").write("answer.c", solution("duel")),
    );
}

#[test]
fn the_sheet_of_six_gives_the_marks_that_its_page_tells_of() {
    let course = Course::with_copy_of("examples/lab-sheet", "").with_slips();
    follow("docs/sheets.md", &course);
    crate::sheets::assert_marks_of_the_example(&course.results());
}

#[test]
fn the_students_page_can_be_followed() {
    follow("docs/student.md", Course::new().write("main.c", solution("duel")));
}

#[test]
fn the_page_on_files_can_be_followed() {
    follow("docs/course-files.md", &Course::new());
}

#[test]
fn the_page_on_languages_can_be_followed() {
    follow("docs/languages.md", &Course::with_copy_of("tests/assignments/python-marks", ""));
}

#[test]
fn the_reference_shows_an_assignment_that_is_sound() {
    follow("docs/formats.md", &Course::new());
}

#[test]
fn the_reference_names_every_key() {
    let page = fs::read_to_string(project_file("docs/formats.md")).unwrap();
    for kind in ["rubric", "cases", "facts", "sheet", "course"] {
        let schema: serde_json::Value =
            serde_json::from_str(&crate::common::printed(&mut Course::new().grader(&["schema", kind])))
                .unwrap();
        let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
        for key in tables.filter_map(|table| table["properties"].as_object()).flat_map(|keys| keys.keys()) {
            assert!(
                [format!("`{key}`"), format!("[{key}]"), format!("{key} =")]
                    .iter()
                    .any(|it| page.contains(it)),
                "{kind}: {key}"
            );
        }
    }
}

#[test]
fn the_page_on_functions_can_be_followed() {
    let course = Course::with_copy_of("examples/strings", "strings/");
    for (name, text) in files(&project_file("examples/linked-list")) {
        course.write(&format!("linked-list/{name}"), text);
    }
    follow("docs/functions.md", &course);
}
