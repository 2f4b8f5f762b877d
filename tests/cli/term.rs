//! A term of three assignments: from its downloads to the report, the table and one filled gradebook.

use std::fs;
use std::os::unix::fs::MetadataExt;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::browser::Browser;
use crate::classroom::Review;
use crate::common::{Course, SMALL_RUBRIC, flags, printed, project_file};
use crate::download::zip;
use crate::review_server::{find_all, get, own, request};

/// They earn 10 and 2.5 of 10.
const RIGHT: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n";
const POOR: &str = "#include <stdio.h>\nint main(void) { puts(\"2\"); }\n";

const TABLE: &str = "student,name,lab1,lab2,project,total,max,pending,to_review,dropped,note
aquill,Ada Quill,10,10,10,100,100,,,lab1,
bmarsh,Bo Marsh,9,2.5,8,84,100,,,lab2,
creed,Cy Reed,10,,,40,100,project (unreadable),,lab2,
dfox,Dee Fox,2.5,,2.5,25,100,,,lab2,
";

/// The three assignments, which all ask for twice a number.
fn course() -> Course {
    let course = Course::new();
    let case = |n| format!("[[case]]\nname = 'of {n}'\ninput = \"{n}\\n\"\nexpect = \"{}\\n\"\n", 2 * n);
    for name in ["lab1", "lab2", "project"] {
        course.write(&format!("rubrics/{name}.toml"), SMALL_RUBRIC);
        let cases = format!("format = 1\n[all]\ncriterion = 'output'\n{}", [1, 2, 3, 4].map(case).concat());
        course.write(&format!("cases/{name}/cases.toml"), cases);
    }
    course
}

fn frozen(name: &str) -> Vec<u8> {
    fs::read(project_file(&format!("tests/released/term-1/{name}"))).unwrap()
}

fn grade(course: &Course, assignment: &str, files: &[(&str, &str)]) -> assert_cmd::assert::Assert {
    course.write("download.zip", zip(files));
    course.grader(&["run", "download.zip", "--assignment", assignment]).assert().success()
}

/// Each week comes from another site, so that nobody keeps their id.
fn graded_term() -> Course {
    let course = course();
    course.write("course.toml", frozen("course.toml")).write("roster.csv", frozen("roster.csv"));
    let blackboard = [
        ("Lab_aquill_attempt_2026-10-05-20-00-00_main.c", RIGHT),
        ("Lab_bmarsh_attempt_2026-10-06-20-00-00_main.c", RIGHT),
        ("Lab_creed_attempt_2026-10-06-20-00-00_main.c", RIGHT),
        ("Lab_dfox_attempt_2026-10-05-20-00-00_main.c", POOR),
    ];
    let moodle = [
        ("Ada Quill_5501_assignsubmission_file/main.c", RIGHT),
        ("Bobby March_5502_assignsubmission_file/main.c", POOR),
    ];
    let brightspace = [
        ("71-9 - Ada Quill - Nov 2, 2026 914 PM/main.c", RIGHT),
        ("72-9 - Bo Marsh - Nov 4, 2026 914 PM/main.c", RIGHT),
        ("73-9 - Cy Reed - Nov 2, 2026 914 PM/main.pdf", "%PDF"),
        ("74-9 - Dee Fox - Nov 2, 2026 914 PM/main.c", POOR),
    ];
    for (assignment, files) in [("lab1", &blackboard[..]), ("lab2", &moodle), ("project", &brightspace)] {
        grade(&course, assignment, files);
    }
    course
}

fn table(course: &Course) -> String {
    printed(&mut course.grader(&["export", "--term"]))
}

#[test]
fn a_term_goes_from_three_downloads_to_one_filled_gradebook() {
    let course = graded_term();
    assert_eq!(table(&course), TABLE);

    let heading = "Student,ID,SIS Login ID,Section,Lab 1: Doubling (11),Lab 10 (12),Lab 2 (13),Final work (14)\n\
        Points Possible,,,,20,5,10,100\n";
    let blank = "\"Quill, Ada\",1,aquill,A,,4,,\n\"Marsh, Bo\",2,bmarsh,A\n\"Reed, Cy\",3,creed,A,,,,\n\"Fox, Dee\",4,dfox,A,,,EX,\n";
    let full = "\"Quill, Ada\",1,aquill,A,20,4,10,100\n\"Marsh, Bo\",2,bmarsh,A,18,,2.5,80\n\
        \"Reed, Cy\",3,creed,A,20,,,\n\"Fox, Dee\",4,dfox,A,5,,EX,25\n";
    let (filled, account) = course.export_text(&format!("{heading}{blank}"), &[]);
    assert_eq!(filled, format!("{heading}{full}"));
    for part in ["project: Filled 3 marks in the Canvas column `Final work`", "cy-reed-73: main.pdf is a PDF"]
    {
        assert!(account.contains(part), "{account}");
    }

    let home = course.read("grades/index.html");
    let behind = home.split("id=\"behind\"").nth(1).unwrap().split("</section>").next().unwrap();
    assert_eq!(find_all(r#"href="(.*?)""#, behind), ["report/_term/dfox.html"]);
    for link in find_all(r#"href="\.\./\.\./(.*?)[#"]"#, &course.read("grades/report/_term/bmarsh.html")) {
        assert!(course.path(&format!("grades/{link}")).exists(), "{link}");
    }
    let show = |args: &[&str]| course.grader(&["show"]).args(args).assert();
    show(&["cy reed"])
        .success()
        .stdout(contains("the term: 40 / 100").and(contains("Pending, and not in the total")));
    show(&["bmarsh", "output", "-a", "lab2"]).success().stdout(contains("2.5 / 10"));
    show(&["bo-marsh-72"]).success().stdout(contains("21 hours late").and(contains("the term: 84 / 100")));
    show(&["dfx"]).code(2).stderr(contains("the nearest is `dfox`"));
}

#[test]
fn a_gradebook_that_lacks_a_namesake_or_a_column_gets_no_mark_for_either() {
    let course = course();
    let settings = "format = 1\nroster = 'roster.csv'\n[[assignment]]\nname = 'project'\ncolumn = 'Final'\n";
    course.write("course.toml", settings);
    course.write("roster.csv", "Name,Username\nAda Quill,aq\nBo Marsh,bm1\nBo Marsh,bm2\n");
    let moodle = ["Ada Quill_1", "Bo Marsh_2"].map(|who| format!("{who}_assignsubmission_file/main.c"));
    grade(&course, "lab2", &[(&moodle[0], RIGHT), (&moodle[1], RIGHT)]);
    grade(&course, "project", &[("aq.c", RIGHT), ("bm1.c", POOR)]);

    let heading = "Name,Username,Lab 2,Final proposal";
    let section = format!("{heading}\nAda Quill,aq,,\nBo Marsh,bm1,,\n");
    let (filled, account) = course.export_text(&section, &[]);
    assert_eq!(filled, format!("{heading}\nAda Quill,aq,10,\nBo Marsh,bm1,,\n"));
    let unfilled = "project: no column is named `Final`, though it may be `Final proposal`";
    for part in ["bo-marsh-2 may be Bo Marsh (bm1)", "lab2: `Lab 2`, not scaled", unfilled] {
        assert!(account.contains(part), "{account}");
    }
    course.write("section.csv", &section);
    let alone = course.grader(&["export", "--gradebook", "section.csv", "-a", "project"]).assert();
    alone.code(2).stderr(contains(unfilled));

    course.write("course.toml", format!("{settings}[same_person]\nbo-marsh-2 = 'bm1'\n"));
    let (filled, _) = course.export_text(&section.replace(" proposal", ""), &[]);
    assert!(filled.ends_with("Bo Marsh,bm1,10,2.5\n"), "{filled}");
}

#[test]
fn a_late_upload_is_graded_alone_and_a_flag_overrules_the_course() {
    let course = graded_term();
    let upload = [("Lab_dfox_attempt_2026-10-07-20-00-00_main.c", RIGHT)];
    grade(&course, "lab1", &upload);
    assert_eq!(table(&course), TABLE.replace("Dee Fox,2.5,,2.5,25,", "Dee Fox,8,,2.5,47,"));

    course.write("late.toml", "deadline = 2026-10-07\ntime_zone = 'UTC'\npercent_per_day = 10\n");
    course.grader(&["run", "download.zip", "-a", "lab1", "--late-policy", "late.toml"]).assert().success();
    assert_eq!(table(&course), TABLE.replace("Dee Fox,2.5,,2.5,25,", "Dee Fox,10,,2.5,55,"));

    course.write("course.toml", course.read("course.toml").replace("lab1", "lab01"));
    grade(&course, "lab1", &upload).stderr(contains("`lab1` is not in course.toml"));
}

#[test]
fn a_laptop_with_only_the_results_has_the_same_term() {
    let course = graded_term();
    fs::remove_file(course.path("roster.csv")).unwrap();
    let shown = course.grader(&["show", "dfox"]).assert().success();
    shown.stdout(contains("the term: 25 / 100")).stderr(contains("as it was last graded"));
    course.grader(&["export", "--term"]).assert().code(2).stderr(contains("cannot read roster.csv"));
    fs::remove_file(course.path("course.toml")).unwrap();
    assert_eq!(table(&course), TABLE);
    course.write("grades/course.json", frozen("course.json"));
    assert_eq!(table(&course), TABLE);

    let file = |id: &str| fs::metadata(course.path(&format!("grades/report/_term/{id}.html"))).unwrap().ino();
    let untouched = file("aquill");
    course.grader(&["override", "dee-fox-74", "output", "10", "--why", "Seen"]).assert().success();
    assert!(course.read("grades/report/_term/dfox.html").contains("70 / 100"));
    assert_eq!(file("aquill"), untouched, "only the pages that changed are drawn again");

    assert!(get(&Review::in_folder(&course, &[]), "report/_term/dfox.html").contains("70 / 100"));
    let hidden = Review::in_folder(&course, &["--hide-names"]);
    let home = get(&hidden, "index.html");
    assert!(home.contains("not shown while names are hidden") && !home.contains("dfox"), "{home}");
    assert_eq!(request(&hidden.page("report/_term/dfox.html"), own, None).0, 404);

    grade(&course, "lab2", &[("dfox.c", RIGHT)]).stderr(contains("its roster and deadlines were not used"));
    course.write("grades/course.json", r#"{"format": 2}"#);
    course.grader(&["export", "--term"]).assert().code(2).stderr(contains("install a newer grader"));
}

#[test]
fn a_mark_that_waits_for_a_ta_is_never_given_as_final() {
    let course = course();
    grade(&course, "lab1", &[("ada.c", RIGHT), ("bo.c", RIGHT), ("cy.c", RIGHT)]);
    grade(&course, "lab2", &[("ada.c", "int main(void) { return 0; }\n"), ("bo.c", POOR), ("cy.c", RIGHT)]);
    // The mark was set for work that has since been replaced, so it is held.
    course.grader(&["override", "bo", "output", "7", "--why", "Seen", "-a", "lab2"]).assert().success();
    grade(&course, "lab2", &[("ada.c", "int main(void) { return 0; }\n"), ("bo.c", RIGHT), ("cy.c", RIGHT)]);
    let rows = || table(&course).lines().skip(1).collect::<Vec<_>>().join("\n");
    assert_eq!(rows(), "ada,,10,0,10,20,,lab2,,\nbo,,10,,10,20,lab2 (held),,,\ncy,,10,10,20,20,,,,");
    for (id, is_open) in [("ada", true), ("bo", true), ("cy", false)] {
        assert_eq!(printed(&mut course.grader(&["show", id])).contains("not final"), is_open);
        assert_eq!(course.read(&format!("grades/report/_term/{id}.html")).contains("not final"), is_open);
    }
    let (filled, _) = course.export_text("Username,Lab 1,Lab 2\nada,,\nbo,,\ncy,,\n", &[]);
    assert_eq!(filled, "Username,Lab 1,Lab 2\nada,10,\nbo,10,\ncy,10,10\n");

    for (id, points) in [("ada", "0"), ("bo", "9")] {
        course
            .grader(&["override", id, "output", points, "--why", "Seen", "-a", "lab2", "--reviewed"])
            .assert()
            .success();
    }
    assert_eq!(rows(), "ada,,10,0,10,20,,,,\nbo,,10,9,19,20,,,,\ncy,,10,10,20,20,,,,");
}

#[test]
fn a_total_is_not_final_until_all_is_marked_by_hand() {
    let course = course();
    let style = "[[criterion]]\nid = 'style'\nfor = 'Style'\ndeduct = 2\nby = 'hand'\n";
    course.write("rubrics/lab2.toml", format!("{SMALL_RUBRIC}{style}"));
    for assignment in ["lab1", "lab2"] {
        grade(&course, assignment, &[("ada.c", RIGHT), ("bo.c", RIGHT)]);
    }
    course.grader(&["override", "bo", "style", "-1", "--why", "Terse", "-a", "lab2"]).assert().success();
    let exported = course.grader(&["export", "--term"]).assert().success();
    exported
        .stdout(contains("ada,,10,10,20,20,,lab2,,\nbo,,10,9,19,20,,,,"))
        .stderr(contains("style in lab2 is not judged yet for 1 student"));
}

#[tokio::test]
async fn in_a_browser_the_terms_pages_lead_to_the_search_and_to_what_waits() {
    let Some(browser) = Browser::start().await else { return };
    let course = graded_term();
    let open = |path| format!("file://{}", course.path(path).display());
    browser.open(&open("grades/report/_term/aquill.html")).await;
    browser.press('/').await;
    browser.sees("h1", "The term").await;
    browser.keys("fox\n").await;
    browser.sees("h1", "Dee Fox").await;
    browser.press('n').await;
    browser.sees("h1", "Cy Reed").await;
}

#[test]
fn a_term_needs_no_course_file_and_fills_no_column_on_a_guess() {
    let course = course();
    for (assignment, ada, bo) in
        [("lab1", "Ada Quill_11", "Bo Marsh_12"), ("lab2", "Ada Quill_22", "Bo Marsch_21")]
    {
        let [ada, bo] = [ada, bo].map(|who| format!("{who}_assignsubmission_file/main.c"));
        grade(&course, assignment, &[(&ada, RIGHT), (&bo, POOR)]);
    }
    course
        .grader(&["export", "--term"])
        .assert()
        .success()
        .stderr(contains("not matched for certain"))
        .stdout(
            "student,name,lab1,lab2,total,max,pending,to_review,dropped,note
ada-quill,Ada Quill,10,10,20,20,,,,
bo-marsch-21,Bo Marsch,,2.5,2.5,20,lab1 (uncertain),,,may be the same person as bo-marsh-12
bo-marsh-12,Bo Marsh,2.5,,2.5,20,lab2 (uncertain),,,may be the same person as bo-marsch-21
",
        );

    let (filled, account) = course.export_text("Name,Lab 1,Lab 2 (a),Lab 2 - b\nAda Quill,,,\n", &[]);
    assert_eq!(filled, "Name,Lab 1,Lab 2 (a),Lab 2 - b\nAda Quill,10,,\n");
    assert!(account.contains("lab2: it could be any of `Lab 2 (a)`, `Lab 2 - b`"), "{account}");
    let (filled, _) = course.export_text("Name,Lab 1: Loops,Quiz\nAda Quill,,\n", &["-a", "lab1"]);
    assert_eq!(filled, "Name,Lab 1: Loops,Quiz\nAda Quill,10,\n");
    let worksheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant 22,Ada Quill,,50\n";
    let (filled, account) = course.export_text(worksheet, &[]);
    assert!(filled.ends_with("Ada Quill,50,50\n") && account.starts_with("lab2: "), "{account}");
    for (sheet, cause) in [
        ("Name,Grade\nAda Quill,\n", "lab1: no column is named after it"),
        ("Name,Pre-lab 1,Lab 2 quiz\nAda Quill,3,4\n", "lab2: no column is named after it"),
        ("Name,Small\nAda Quill,\n", "`Small` fits another assignment too"),
        (&worksheet.replace("22", "99"), "say which with --assignment: lab1, lab2"),
    ] {
        course.write("sheet.csv", sheet);
        course
            .grader(&["export", "--gradebook", "sheet.csv"])
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(cause));
    }

    // The manual's own file gives weights, which count at once and are in the report once it is opened for review.
    let manual = fs::read_to_string(project_file("docs/term.md")).unwrap();
    let example = |at| manual.split("```").nth(at).unwrap().trim_start_matches("toml");
    course.write("course.toml", example(1));
    course.write("roster.csv", frozen("roster.csv"));
    let export = course.grader(&["export", "--term"]).assert().success();
    export.stdout(contains("Ada Quill,10,10,40,40,")).stderr(contains("after the next `grader run`"));
    let blank = "Name,Lab 1,Lab 2\nBo Marsh,,\n";
    assert_eq!(course.export_text(blank, &[]).0, "Name,Lab 1,Lab 2\nBo Marsh,2.5,\n");
    course.write("course.toml", course.read("course.toml") + example(3));
    assert!(table(&course).contains("bo-marsh,Bo Marsh,2.5,2.5,10,40,,,lab1,\n"));
    assert_eq!(course.export_text(blank, &[]).0, "Name,Lab 1,Lab 2\nBo Marsh,2.5,2.5\n");
    course.grader(&["run", "download.zip", "--assignment", "lab2", "--dry-run"]).assert().success();
    assert!(!course.path("grades/course.json").exists());
    assert!(get(&Review::in_folder(&course, &[]), "index.html").contains("Not graded yet: project."));
}

#[test]
fn a_mark_for_missing_work_waits_for_what_may_be_the_work_and_gives_way_to_it() {
    let course = course();
    let listed = "format = 1\nroster = 'roster.csv'\n";
    course
        .write("course.toml", listed)
        .write("roster.csv", "Name,Username\nAda Quill,aquill\nBo Marsh,bmarsh\n");
    grade(&course, "lab1", &[("aquill.c", RIGHT), ("bmarsh.c", RIGHT)]);
    grade(&course, "lab2", &[("aquill.c", RIGHT)]);
    course.grader(&["override", "bmarsh", "total", "1", "--why", "Missing", "-a", "lab2"]).assert().success();
    let sent = || course.export_text("Name,Username,Lab 1,Lab 2\nBo Marsh,bmarsh,,\n", &[]).0;
    assert!(table(&course).contains("Bo Marsh,10,1,11,20,,") && sent().ends_with(",10,1\n"));

    grade(&course, "lab2", &[("Bo Marsch_7_assignsubmission_file/main.c", RIGHT)]);
    assert!(table(&course).contains("Bo Marsh,10,,10,20,lab2"), "{}", table(&course));
    assert!(sent().ends_with(",10,\n"), "{}", sent());
    course.write("course.toml", format!("{listed}[same_person]\nbo-marsch-7 = 'bmarsh'\n"));
    assert!(table(&course).contains("Bo Marsh,10,10,20,20,,"), "{}", table(&course));
    assert!(sent().ends_with(",10,10\n"), "{}", sent());
}

/// Each assignment is told by its keyword, so a Word file is of none.
fn told_by_keywords() -> (Course, [String; 2]) {
    let course = course();
    let sources = [("lab1", "giraffe"), ("lab2", "walrus")].map(|(name, word)| {
        course.write(
            &format!("rubrics/{name}.toml"),
            format!("keywords = ['{word} one', '{word} two']\n{SMALL_RUBRIC}"),
        );
        format!("{RIGHT}const char *about = \"{word} one, {word} two\";\n")
    });
    (course, sources)
}

fn grade_untold(course: &Course, files: &[(&str, &str)]) -> assert_cmd::assert::Assert {
    course.write("download.zip", zip(files));
    course.grader(&["run", "download.zip"]).assert().success()
}

#[test]
fn unmarked_work_of_no_known_assignment_outlives_next_weeks_upload_or_is_named() {
    let (course, [first, second]) = told_by_keywords();
    let named = |who: &str| contains(format!("could not be told, for {who};"));
    grade_untold(&course, &[("ada/lab.docx", "PK"), ("bo/main.c", &first), ("cy/lab.docx", "PK")]);
    grade_untold(&course, &[("ada/main.c", &second), ("bo/main.c", &second), ("cy/other.docx", "PK")])
        .stderr(named("cy"));
    assert!(table(&course).contains("ada,,,10,10,20,\"lab1 (uncertain)"), "{}", table(&course));

    grade_untold(&course, &[("ada/main.c", &first)]).stderr(named("ada"));
    assert!(table(&course).contains("ada,,10,10,20,20,,"), "{}", table(&course));
    assert!(!course.path("grades/report/_unknown/ada.html").exists());
}

#[test]
fn work_that_a_ta_placed_keeps_its_mark_and_comments_after_next_weeks_run() {
    let (course, [first, second]) = told_by_keywords();
    let late = "[late]\ntime_zone = 'UTC'\npercent_per_day = 10\n[[assignment]]\nname = 'lab1'\ndeadline = 2026-10-05\n";
    course.write("course.toml", format!("format = 1\n{late}[[assignment]]\nname = 'lab2'\n"));
    grade_untold(&course, &[("ada/lab.docx", "PK"), ("bo/main.c", &first)]);
    assert!(flags(&course.result("ada")).contains(&"uncertain-lateness"));
    let review = Review::in_folder(&course, &[]);
    let path = find_all(r#"href="(report/[^"]*/ada.html)""#, &get(&review, "index.html")).remove(0);
    let versions = find_all(r#"data-version="(\w+)""#, &get(&review, &path));
    let form = json!({ "action": "comment", "versions": versions, "why": "Send C next time" });
    assert_eq!(request(&review.page("decide"), own, Some(&form)).0, 200);
    review.stop();
    course.grader(&["override", "ada", "total", "7", "--why", "Read", "-a", "lab1"]).assert().success();

    grade_untold(&course, &[("ada/main.c", &second), ("bo/main.c", &second)]);
    assert!(table(&course).contains("ada,,7,10,17,20"), "{}", table(&course));
    assert!(course.read("grades/feedback/lab1/ada.html").contains("Send C next time"));
}

#[test]
fn one_stray_upload_keeps_no_other_mark_from_the_gradebook_or_the_absent_from_a_mark() {
    let (course, [first, second]) = told_by_keywords();
    course
        .write("course.toml", "format = 1\nroster = 'roster.csv'\n")
        .write("roster.csv", frozen("roster.csv"));
    let at = |name: &str, number: u32, file: &str| format!("{name}_{number}_assignsubmission_file/{file}");
    let week = |files: &[(String, &str)]| {
        grade_untold(&course, &files.iter().map(|(name, text)| (name.as_str(), *text)).collect::<Vec<_>>());
    };
    week(&[(at("Ada Quill", 1, "a.c"), &first), (at("Bo Marsh", 2, "a.c"), &first)]);
    week(&[
        (at("Cy Reed", 13, "a.c"), &second),
        (at("Dee Fox", 14, "a.c"), &second),
        (at("Ada Quill", 11, "a.c"), &first),
    ]);
    course.grader(&["override", "Bo Marsh", "total", "8", "--why", "Shown", "-a", "lab2"]).assert().success();
    week(&[(at("Bo Marsh", 22, "a.docx"), "PK")]);
    let (filled, account) = course.export_text("Name,Username,Lab 1,Lab 2\nBo Marsh,bmarsh,,\n", &[]);
    assert!(filled.ends_with("bmarsh,10,8\n"), "{filled}{account}");
}

#[test]
fn in_week_one_an_extension_is_found_through_the_courses_roster_and_no_column_is_guessed() {
    let course = course();
    course.write("course.toml", frozen("course.toml")).write("roster.csv", frozen("roster.csv"));
    let row =
        |number, name| format!("Participant {number},{name},,10,\"Tuesday, 6 October 2026, 9:14 PM\"\n");
    let head = "Identifier,Full name,Grade,Maximum grade,Last modified (submission)\n";
    course.write("sheet.csv", format!("{head}{}{}", row(1, "Cy Reed"), row(2, "Dee Fox")));
    let files =
        [("Cy Reed_1_assignsubmission_file/a.c", RIGHT), ("Dee Fox_2_assignsubmission_file/a.c", RIGHT)];
    course.write("download.zip", zip(&files));
    course.grader(&["run", "download.zip", "-a", "lab1", "--roster", "sheet.csv"]).assert().success();
    assert_eq!(
        ["cy-reed-1", "dee-fox-2"].map(|id| course.result(id)["points"].clone()),
        [json!(10), json!(9)]
    );

    course.write("book.csv", "Name,Pre-lab 1,Quiz\nCy Reed,,\n");
    course
        .grader(&["export", "--gradebook", "book.csv"])
        .assert()
        .code(2)
        .stderr(contains("no column was filled"));
}

#[test]
fn an_extension_reaches_work_that_the_course_says_is_that_students() {
    let course = course();
    let settings = String::from_utf8(frozen("course.toml")).unwrap();
    course.write("roster.csv", frozen("roster.csv"));
    let upload = |who| format!("Lab_{who}_attempt_2026-10-06-20-00-00_main.c");
    for (who, points) in [("bmarsh", 9), ("creed", 10), ("Cy Reed", 10)] {
        course.write(
            "course.toml",
            settings.replace("[same_person]", &format!("[same_person]\nguest4 = '{who}'")),
        );
        grade(
            &course,
            "lab1",
            &[(&upload("guest4"), RIGHT), (&upload("guest5"), RIGHT), (&upload("creed"), RIGHT)],
        )
        .stderr(contains("extension").not());
        assert_eq!(["guest4", "guest5"].map(|id| course.result(id)["points"].clone()), [points, 9], "{who}");
    }
}

#[test]
fn a_mark_is_set_by_any_name_that_the_term_knows() {
    let course = graded_term();
    let set = ["override", "bmarsh", "output", "7", "--why", "Close", "-a", "lab2"];
    course.grader(&set).assert().success().stdout(contains("bobby-march-5502: output 2.5 → 7"));
}
