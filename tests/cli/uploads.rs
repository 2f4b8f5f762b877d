//! Files as students really send them, and the limits on archives.

use std::fs;
use std::os::unix::fs::symlink;

use predicates::str::contains;

use crate::common::Course;
use crate::download::{RIGHT, SLIP, tar_gz, utf16, zip};

#[track_caller]
fn assert_unreadable(course: &Course, student: &str, cause: &str) {
    let result = course.result(student);
    assert!(result["status"] == "unreadable" && result["points"].is_null(), "{result}");
    assert!(result["review"].to_string().contains(cause), "{result}");
}

#[test]
fn odd_files_get_the_same_marks_as_a_clean_one() {
    let project = zip(&[
        ("Lab/Lab.sln", "Microsoft Visual Studio Solution File"),
        ("Lab/Lab/Source.c", SLIP),
        ("Lab/Lab/x64/Debug/Lab.exe", "MZ\0"),
        ("Lab/.vs/Lab/v17/old.c", "int main() {}"),
        ("__MACOSX/Lab/Lab/._Source.c", "\0\x05\x16\x07"),
    ]);
    let files = [
        ("clean/main.c", SLIP.into()),
        ("crlf/main.c", SLIP.replace('\n', "\r\n").into()),
        ("bom/main.c", format!("\u{feff}{SLIP}").into()),
        ("utf16/main.c", utf16(SLIP)),
        ("windows-1252/main.c", [SLIP.as_bytes(), b"// Zo\xeb\n"].concat()),
        ("ctrl-z/main.c", format!("{SLIP}\u{1a}").into()),
        ("capitals/MAIN.C", SLIP.into()),
        ("notepad/game.c.txt", SLIP.into()),
        ("-odd name/-o my gáme.c", SLIP.into()),
        ("nested/a/b/c/main.c", SLIP.into()),
        ("tar/lab.tar.gz", tar_gz("lab/main.c", SLIP.as_bytes())),
        ("renamed-tar/lab.tar-1.gz", tar_gz("main.c", SLIP.as_bytes())),
        ("twice/lab.zip", zip(&[("main.c", SLIP), ("copy/main.c", SLIP)])),
        ("project.zip", project),
    ];
    let course = Course::new();
    course.run_zip(&files, &[]);
    let (results, clean) = (course.results(), course.result("clean"));
    assert_eq!(clean["points"], 20);
    assert_eq!(results["submissions"].as_array().unwrap().len(), files.len());
    for result in results["submissions"].as_array().unwrap() {
        assert_eq!(
            (&result["criteria"], &result["review"]),
            (&clean["criteria"], &clean["review"]),
            "{result}"
        );
    }
}

#[test]
fn what_is_not_c_gets_its_cause_and_a_flag_and_the_class_goes_on() {
    let course = Course::new();
    let cpp = "#include <iostream>\nint main() { std::cout << 1; }\n";
    let files = [
        ("right.c", RIGHT),
        ("word/lab.docx", "PK"),
        ("pdf/main.c", "%PDF-1.7"),
        ("empty.c", ""),
        ("cpp/main.cpp", cpp),
        ("rivals/first.c", RIGHT),
        ("rivals/second.c", SLIP),
    ];
    course.run_zip(&files, &[]);
    assert_eq!(course.result("right")["points"], 21);
    assert_unreadable(&course, "word", "is a Word file");
    assert_unreadable(&course, "pdf", "is a PDF");
    assert_unreadable(&course, "empty", "is empty");
    assert!(course.result("cpp")["review"].to_string().contains("C++"));
    assert!(course.result("rivals")["review"].to_string().contains("main"));
}

#[test]
fn an_archive_past_a_limit_affects_only_its_student() {
    let course = Course::new();
    let nest = |depth| (1..depth).fold(zip(&[("main.c", RIGHT)]), |inner, _| zip(&[("in.zip", inner)]));
    course.write("class/three-deep.zip", nest(3));
    course.write("class/four-deep.zip", nest(4));
    course.write("class/large.zip", zip(&[("main.c", vec![b' '; 5 << 20])]));
    let mut many = tar::Builder::new(Vec::new());
    for number in 0..10_001 {
        let mut header = tar::Header::new_gnu();
        header.set_size(0);
        many.append_data(&mut header, format!("{number}.c"), &[][..]).unwrap();
    }
    course.write("class/many.tar", many.into_inner().unwrap());
    // Gzip files can be joined end to end, which makes a large one cheaply.
    let mut header = tar::Header::new_gnu();
    header.set_path("scan.pdf").unwrap();
    header.set_size(300 << 20);
    header.set_cksum();
    course.write(
        "class/swells.tar.gz",
        [gzip(header.as_bytes()), gzip(&vec![0; 1 << 20]).repeat(301)].concat(),
    );
    course.write("class/cut.zip", &nest(1)[..200]);
    course.run_on("class", &[]);
    assert_eq!(course.result("three-deep")["points"], 21);
    assert_unreadable(&course, "four-deep", "limit of 3 deep");
    assert_unreadable(&course, "large", "limit of 4 MB");
    assert_unreadable(&course, "many", "limit of 10000 files");
    assert_unreadable(&course, "swells", "limit of 256 MB");
    assert_unreadable(&course, "cut", "is damaged");
}

#[test]
fn an_archive_writes_nothing_outside_its_folder() {
    let course = Course::new();
    let outside = course.path("outside.h");
    let names = [("../../main.c", RIGHT), ("../../up.h", "int up;"), (outside.to_str().unwrap(), "int x;")];
    course.write("class/ada.zip", zip(&names));
    course.run_on("class", &[]);
    course.grader(&["export", "--sources", "tree"]).assert().success();
    assert_eq!(course.result("ada")["points"], 21);
    assert!(course.path("tree/ada/up.h").exists());
    assert!(!outside.exists() && !course.path("up.h").exists());
    assert_eq!(fs::read_dir(course.path("class")).unwrap().count(), 1);
}

#[test]
fn links_are_not_followed_and_pipes_do_not_block() {
    let course = Course::new();
    course.write("class/right/main.c", RIGHT);
    symlink("right/main.c", course.path("class/file-link.c")).unwrap();
    symlink("right", course.path("class/folder-link")).unwrap();
    assert!(
        std::process::Command::new("mkfifo").arg(course.path("class/pipe.c")).status().unwrap().success()
    );
    course.run_on("class", &[]);
    assert_unreadable(&course, "file-link", "is a link");
    assert_unreadable(&course, "folder-link", "is a link");
    assert_unreadable(&course, "pipe", "is a pipe");
    course.grader(&["check", "class/pipe.c"]).assert().code(2).stderr(contains("is a pipe"));
}

#[test]
fn the_graders_own_output_is_never_graded_and_every_file_is_accounted_for() {
    let course = Course::new();
    course.write("ada.c", RIGHT);
    course.write("notes.md", "to do");
    course.run_on(".", &[]);
    course.grader(&["export", "--sources", "tree"]).assert().success();
    assert!(course.run_on(".", &[]).contains("notes.md was not graded"));
    let intake: serde_json::Value = serde_json::from_str(&course.read("grades/intake.json")).unwrap();
    let fates =
        intake["files"].as_array().unwrap().iter().map(|file| format!("{} {}", file["path"], file["fate"]));
    let fates: Vec<_> = fates.map(|fate| fate.replace('"', "")).collect();
    assert_eq!(fates, ["ada.c graded", "grades ignored", "notes.md unplaced", "tree ignored"]);
    assert_eq!(course.read("ada.c"), RIGHT);
}

#[test]
fn a_download_that_is_cut_short_is_refused_with_the_cause() {
    let course = Course::new();
    course.write("download.zip", &zip(&[("ada.c", RIGHT)])[..200]);
    course.grader(&["run", "download.zip"]).assert().code(2).stderr(contains("download.zip is damaged"));
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    std::io::copy(&mut flate2::read::GzEncoder::new(bytes, flate2::Compression::fast()), &mut packed)
        .unwrap();
    packed
}
