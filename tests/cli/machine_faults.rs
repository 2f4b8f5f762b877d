//! What goes wrong on the machine is never a mark and is never kept. What a student's files do is never exit status 2.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{Course, flags, printed, program, small, student};

const CASE: &str = "[[case]]\nname = 'a'\nexpect = '1'\n";

fn right() -> String {
    program(r#"printf("1");"#)
}

fn assert_failed(course: &Course) {
    let results = course.results();
    let ada = student(&results, "ada");
    assert_eq!(
        (&ada["status"], &ada["points"], flags(ada)),
        (&"failed".into(), &Value::Null, vec!["grader-failed"])
    );
}

#[test]
fn a_compiler_that_is_killed_gives_no_mark_and_nothing_of_it_is_kept() {
    let deaths = [
        "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1",
        "echo 'collect2: fatal error: ld terminated with signal 9 [Killed]' >&2; exit 1",
        "echo 'ada.c:9:1: fatal error: error writing to .unit.s: No space left on device' >&2; exit 1",
        "exit 137",
    ];
    let course = small("", CASE);
    // A source may use these words too. The folder tells the compiler how to fail, without its file changing.
    course.write("submissions/ada.c", right() + "// Killed\n");
    let fail = deaths.iter().enumerate().map(|(at, death)| {
        format!("if [ -e {} ]; then {death}; fi", course.path(&format!("tools/{at}")).display())
    });
    let cc = course.tool(
        "cc",
        &format!("case \"$*\" in *ada.c*) {};; esac\nexec cc \"$@\"", fail.collect::<Vec<_>>().join("; ")),
    );
    for at in 0..deaths.len() {
        course.write(&format!("tools/{at}"), "");
        course
            .grader(&["run", "submissions"])
            .env("CC", &cc)
            .assert()
            .code(2)
            .stderr(contains("could not do its work"));
        assert_failed(&course);
        fs::remove_file(course.path(&format!("tools/{at}"))).unwrap();
    }
    course.grader(&["run", "submissions"]).env("CC", &cc).assert().success();
    let results = course.results();
    assert_eq!((&student(&results, "ada")["points"], flags(student(&results, "ada"))), (&10.into(), vec![]));
}

#[test]
fn another_languages_compiler_with_a_full_disk_gives_no_mark() {
    let course = Course::new();
    let compiler = course.tool("compile", "echo 'error: No space left on device' >&2; exit 1");
    let language = format!("[[language]]\nextension = 'rs'\ncompile = ['{compiler}']\nrun = ['./a']\n");
    course.write("rubrics/small.toml", [crate::common::SMALL_RUBRIC, &language].concat());
    course.write("cases/small/cases.toml", format!("format = 1\n{CASE}criterion = 'output'"));
    course.write("submissions/ada.rs", "fn main() {}");
    course.grader(&["run", "submissions"]).assert().code(2);
    assert_failed(&course);
}

#[test]
fn a_source_that_is_too_much_for_the_compiler_flags_only_its_student() {
    let course = small("[limits]\ncompile_seconds = 1\n", CASE);
    let nested = format!("int n = {}1{};", "(".repeat(50_000), ")".repeat(50_000));
    course.write("submissions/nested.c", program(&nested)).write("submissions/right.c", right());
    let doubling: String = (1..40).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    course.write("submissions/slow.c", format!("#define M0\n{doubling}M39\n{}", right()));
    course.write("submissions/words.c", format!("#error No space left on device\n{}", right()));
    course.write("submissions/folders/main.c", right());
    for number in 0..300 {
        course.write(&format!("submissions/folders/f{number}/h{number}.h"), format!("// {number}"));
    }
    let results = course.run(&["--assignment", "small"]);
    let found =
        ["nested", "slow", "words", "folders", "right"].map(|name| flags(student(&results, name)).concat());
    assert_eq!(found, ["does-not-compile", "does-not-compile", "does-not-compile", "unreadable", ""]);
}

#[test]
fn a_checker_that_fails_on_a_hidden_case_tells_only_the_instructor_why() {
    let cases = "[[case]]\nname = 'SECRET case'\nhidden = true\ninput = 'SECRET input'\nexpect = ''\n";
    let course = small("[compare]\nchecker = ['sh', '{folder}/check.sh']\n", cases);
    course.write("cases/small/check.sh", "cat input >&2; exit 1").write("submissions/ada.c", right());
    course.grader(&["run", "submissions"]).assert().code(2).stderr(contains("SECRET input"));
    assert_failed(&course);
    course.grader(&["show", "ada"]).assert().stdout(contains("SECRET input"));

    course.grader(&["export", "--junit", "marks.xml", "--feedback-zip", "copies.zip"]).assert().success();
    let mut zip = zip::ZipArchive::new(fs::File::open(course.path("copies.zip")).unwrap()).unwrap();
    let zipped = std::io::read_to_string(zip.by_name("ada.html").unwrap()).unwrap();
    for copy in [course.read("grades/feedback/small/ada.html"), course.read("marks.xml"), zipped] {
        assert!(copy.contains("grader failed on this work") && !copy.contains("SECRET"), "{copy}");
    }
    let is_discreet = || contains("hidden case").and(contains("SECRET").not());
    course.grader(&["check", "submissions/ada.c"]).assert().code(2).stderr(is_discreet());
    for host in ["gradescope", "autolab"] {
        let answer = course
            .grader(&["check", "submissions/ada.c", "--for", host])
            .assert()
            .success()
            .stderr(is_discreet());
        let said = String::from_utf8(answer.get_output().stdout.clone()).unwrap();
        assert!(said.contains("grader failed") && !said.contains("SECRET"), "{said}");
        assert!(serde_json::from_str::<Value>(said.lines().last().unwrap()).unwrap().is_object());
    }
}

#[test]
fn a_changed_digit_in_the_stored_marks_is_noticed() {
    let course = small("", CASE);
    course.write("submissions/ada.c", right()).write("other/bo.c", right()).run(&[]);
    let index = course.read("grades/marks/index.json");
    course.write(
        "grades/marks/index.json",
        crate::common::edited(&index, &[("\"points\":10", "\"points\":19")]),
    );
    course.grader(&["run", "other"]).assert().success().stderr(contains("index.json was changed or damaged"));
    assert_eq!(student(&course.results(), "ada")["points"], 10);
    course.grader(&["show", "ada"]).assert().stdout(contains("10 / 10")).stderr("");

    for (name, text) in crate::common::files(&course.path("grades/marks")) {
        course.write(&format!("grades/marks/{name}"), text.replace("\"points\":10", "\"points\":9"));
    }
    course.grader(&["show", "ada"]).assert().code(2).stderr(contains("changed or damaged"));
    course.grader(&["run", "other"]).assert().success();
    let results = course.results();
    assert_eq!(flags(student(&results, "ada")), ["damaged-marks"]);
    assert!(student(&results, "ada")["held"].is_string() && student(&results, "bo")["points"] == 10);
    assert!(flags(student(&course.run(&[]), "ada")).is_empty());
}

#[test]
fn an_export_that_is_killed_leaves_nothing_behind() {
    let course = small("", CASE);
    course.write("submissions/ada.c", right()).run(&[]);
    // The export waits for ever on this pipe, once it has begun to write.
    let marks = fs::read_dir(course.path("grades/marks")).unwrap().map(|file| file.unwrap().path());
    let result = marks.max_by_key(|path| path.as_os_str().len()).unwrap();
    fs::remove_file(&result).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&result).status().unwrap().success());
    let mut export = course.process(&["export", "--sources", "out/sources"]).spawn().unwrap();
    let wait_for = |count: usize| {
        let has_count = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            fs::read_dir(course.path("out")).is_ok_and(|files| files.count() == count)
        };
        (0..3000).any(has_count)
    };
    let has_begun = wait_for(1);
    export.kill().unwrap();
    export.wait().unwrap();
    assert!(has_begun && wait_for(0));
}

#[test]
fn a_notice_of_the_late_policy_is_printed_once() {
    let course = small("", CASE);
    let policy = "format = 1\ndeadline = '2026-10-05'\ntime_zone = 'UTC'\npercent_per_day = 10\n[extensions]\nzed = '1 day'";
    course.write("submissions/ada.c", right()).write("late.toml", policy);
    let output = course.grader(&["run", "submissions", "--late-policy", "late.toml"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("extension for `zed`").count(), 1);
    assert!(printed(&mut course.grader(&["show", "ada"])).contains("10 / 10"));
}
