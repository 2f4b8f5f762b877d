//! From each course site's download to its filled gradebook.

use crate::common::{Course, flags};
use crate::download::{BROKEN, RIGHT, SLIP, utf16};

const POLICY: &str =
    "deadline = \"2026-10-05 23:59\"\ntime_zone = \"America/New_York\"\npercent_per_day = 10\n";

/// `text` with each `{}` filled in turn.
fn with(text: &str, cells: &[&str]) -> String {
    cells.iter().fold(text.to_owned(), |text, cell| text.replacen("{}", cell, 1))
}

#[test]
fn a_canvas_download_fills_its_gradebook() {
    let sheet = "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (77001),Lab 10 (77012),Current Score\r\n\
        ,,,,,Manual Posting,,\r\n    Points Possible,,,,,42.00,5.00,(read only)\r\n\
        \"Quill, Ada\",4101,004102,aquill,CS101,{},4.00,92.50\r\n\
        \"Quill, Ada\",4102,004101,aquill2,CS101,{},,\r\n\
        \"Marsh, Bo\",4103,00125,bmarsh,CS101,EX,,\r\n\
        \"Reed, Cy\",4104,00126,creed,CS101,7.00,,\r\n\
        \"Fox, Dee\",4105,00127,dfox,CS101,,,\r\n\
        \"Stone, Eli\",4106,00128,estone,CS101,,,\r\n\
        \"Student, Test\",4999,,5f1c0a,CS101,,,\r\n";
    let course = Course::new();
    course.write("roster.csv", with(sheet, &["", ""]));
    course.write("late.toml", POLICY);
    let files = [
        ("quillada_4101_900017_main-1.c", RIGHT),
        ("quillada_LATE_4102_900018_main.c", SLIP),
        ("marshbo_4103_900019_main.c", RIGHT),
        ("reedcy_4104_900020_main.pdf", "%PDF-1.7"),
        ("foxdee_4105_900021_main.c", BROKEN),
    ];
    let printed = course.run_zip(&files, &["--roster", "roster.csv", "--late-policy", "late.toml"]);
    assert!(printed.contains("a Canvas download"), "{printed}");
    assert_eq!(course.result("stoneeli-4106")["status"], "missing");
    assert!(course.result("quillada-4102")["review"].to_string().contains("gives no time"));

    let (filled, account) = course.export_text(&with(sheet, &["", ""]), &["--column", "lab 1"]);
    assert_eq!(filled, with(sheet, &["42.00", "40.00"]));
    for left_out in ["foxdee-4105", "reedcy-4104: main.pdf is a PDF", "marshbo-4103", "Eli Stone"] {
        assert!(account.contains(left_out), "{account}");
    }
}

#[test]
fn a_moodle_download_fills_its_worksheet_with_marks_and_feedback() {
    let sheet = "\u{feff}Identifier;\"Full name\";Grade;\"Maximum Grade\";\"Last modified (submission)\";\"Feedback comments\"\n\
        \"Participant 5501\";\"Zoë Quill\";{};10,50;\"Monday, 5 October 2026, 9:14 PM\";{}\n\
        \"Participant 5502\";\"Bo Marsh\";{};10,50;\"Tuesday, 6 October 2026, 1:14 AM\";{}\n\
        \"Participant 5503\";\"Cy Reed\";;10,50;-;\"See me\"\n";
    let blank = with(sheet, &["", "\"Well done.\"", "", ""]);
    let course = Course::new();
    course.write("roster.csv", &blank);
    course.write("late.toml", POLICY);
    let files = [
        ("Zoë Quill_5501_assignsubmission_file/main.c", RIGHT),
        ("Bo Marsh_5502_assignsubmission_file_/main.c", SLIP),
    ];
    let printed = course.run_zip(&files, &["--roster", "roster.csv", "--late-policy", "late.toml"]);
    assert!(printed.contains("a Moodle download"), "{printed}");

    let (filled, _) = course.export_text(&blank, &[]);
    let comment = filled.lines().nth(2).unwrap().split_once("AM\";").unwrap().1;
    assert_eq!(filled, with(sheet, &["10,50", "\"Well done. <br>Autograder: 21 / 21\"", "9,00", comment]));
    for part in ["\"Autograder: 18 / 21", "compiles (-1): ", "Late (-2): 1 hour and 15 minutes late"] {
        assert!(comment.contains(part), "{comment}");
    }
    assert_eq!(course.export_text(&filled, &[]).0, filled, "a second export adds nothing");
}

#[test]
fn a_blackboard_download_fills_its_utf16_gradebook() {
    let receipt = "Name: Ada Quill (a_quill)\nAssignment: Lab 3\nDate Submitted: Monday, October 5, 2026 9:14:07 PM EDT\n";
    let course = Course::new();
    course.write("late.toml", POLICY);
    let files = [
        ("Lab 3_a_quill_attempt_2026-10-04-10-00-00_main.c", BROKEN),
        ("Lab 3_a_quill_attempt_2026-10-05-21-14-07.txt", receipt),
        ("Lab 3_a_quill_attempt_2026-10-05-21-14-07_main.c", SLIP),
        ("Lab 3_bmarsh_attempt_2026-10-07-08-00-00_main.c", RIGHT),
    ];
    assert!(course.run_zip(&files, &["--late-policy", "late.toml"]).contains("a Blackboard download"));

    let sheet = "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Total [Total Pts: up to 30 Score] |660000\"\t\"Lab 3 [Total Pts: 20 Score] |660001\"\r\n\
        \"Quill\"\t\"Ada\"\t\"a_quill\"\t\"\"\t\"{}\"\r\n\"Marsh\"\t\"Bo\"\t\"bmarsh\"\t\"\"\t\"{}\"\r\n";
    let (filled, _) = course.export(utf16(&with(sheet, &["Needs Grading", ""])), &[]);
    assert_eq!(filled, utf16(&with(sheet, &["19.05", "16"])));
}

#[test]
fn a_brightspace_download_fills_its_gradebook_and_namesakes_wait_for_a_roster() {
    let course = Course::new();
    let files = [
        ("70211-31877 - Ada Quill - Oct 5, 2026 914 PM/main.c", BROKEN),
        ("70211-31877 - Ada Quill - Oct 5, 2026 1114 PM/main.c", RIGHT),
        ("70212-31877 - Bo Marsh - Oct 5, 2026 914 PM/main.c", RIGHT),
        ("70213-31877 - Bo Marsh - Oct 5, 2026 915 PM/main.c", SLIP),
        ("index.html", "<html></html>"),
    ];
    assert!(course.run_zip(&files, &[]).contains("a Brightspace download"));
    let sheet = "OrgDefinedId,Username,Last Name,First Name,Lab 3 Points Grade <Numeric MaxPoints:42 Weight:10>,End-of-Line Indicator\n\
        #00123,#aquill,Quill,Ada,{},#\n#00124,#bmarsh,Marsh,Bo,{},#\n#00125,#bmarsh2,Marsh,Bo,{},#\n";
    let blank = with(sheet, &["", "", ""]);
    let (filled, account) = course.export_text(&blank, &[]);
    assert_eq!(filled, with(sheet, &["42", "", ""]));
    assert!(account.contains("bo-marsh-70212 may be Bo Marsh (00124) or Bo Marsh (00125)"), "{account}");

    course.write("roster.csv", "Brightspace ID,Username\n70211,aquill\n70212,bmarsh2\n70213,bmarsh\n");
    course.run_on("download.zip", &["--roster", "roster.csv"]);
    assert_eq!(course.export_text(&blank, &[]).0, with(sheet, &["42", "40", "42"]));
}

#[test]
fn a_gradescope_export_gives_each_member_of_a_group_the_mark() {
    let metadata = "submission_31:\n  :submitters:\n  - :name: Ada Quill\n    :sid: '00123'\n    :email: ada@example.edu\n  \
        - :name: Bo Marsh\n    :email: bmarsh@example.edu\n  :created_at: 2026-10-06 03:58:07.123456000 Z\n";
    let course = Course::new();
    course.write("late.toml", POLICY);
    let files = [
        ("assignment_7_export/submission_metadata.yml", metadata),
        ("assignment_7_export/submission_31/main.c", SLIP),
    ];
    assert!(course.run_zip(&files, &["--late-policy", "late.toml"]).contains("a Gradescope export"));
    let sheet = "Student,ID,SIS User ID,SIS Login ID,Section,Duel (7),Essay (8)\n    Points Possible,,,,,21,10\n\
        \"Quill, Ada\",41,123,aq,A,{},\n\"Marsh, Bo\",42,124,bmarsh,A,{},\n";
    assert_eq!(course.export_text(&with(sheet, &["", ""]), &[]).0, with(sheet, &["20", "20"]));
}

#[test]
fn a_folder_of_git_clones_fills_a_gradebook_through_the_roster() {
    let course = Course::new();
    course.write("lab-3-submissions/lab-3-ada-q/.git/HEAD", "ref: refs/heads/main\n");
    course.write("lab-3-submissions/lab-3-ada-q/src/main.c", SLIP);
    course.write("roster.csv", "github_username,roster_identifier\nada-q,00123\n");
    assert!(
        course.run_on("lab-3-submissions", &["--roster", "roster.csv"]).contains("a folder of git clones")
    );
    let sheet = "OrgDefinedId,Lab 3 Points Grade <Numeric MaxPoints:21>,End-of-Line Indicator\n#00123,{},#\n";
    assert_eq!(course.export_text(&with(sheet, &[""]), &[]).0, with(sheet, &["20"]));
}

#[test]
fn an_extension_that_fits_nobody_is_reported() {
    let course = Course::new();
    course.write("late.toml", utf16(&format!("{POLICY}[Extensions]\r\naqill = \"2 days\"\r\n")));
    let printed = course.run_zip(
        &[("Lab_aquill_attempt_2026-10-06-08-00-00_main.c", RIGHT)],
        &["--late-policy", "late.toml"],
    );
    assert!(printed.contains("an extension for `aqill`"), "{printed}");
    assert_eq!(course.result("aquill")["points"], 18.9);
}

#[test]
fn a_moodle_worksheet_in_another_language_is_filled_for_a_whole_group() {
    let course = Course::new();
    course.run_zip(&[("Team Blau_5503_assignsubmission_file/main.c", SLIP)], &[]);
    let sheet = "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert\n\
        Teilnehmer/in5501,Ada Quill,Abgegeben,Team Blau,{},\"42,00\",-\n\
        Teilnehmer/in5502,Bo Marsh,Abgegeben,Team Blau,{},\"42,00\",-\n\
        Teilnehmer/in5503,Cy Reed,Keine Abgabe,Team Rot,,\"42,00\",-\n";
    assert_eq!(course.export_text(&with(sheet, &["", ""]), &[]).0, with(sheet, &["\"40,00\""; 2]));
}

#[test]
fn a_missing_student_who_hands_in_later_is_listed_once() {
    let course = Course::new();
    course.write("roster.txt", "Ada Quill\nBo Marsh\n");
    let files = [
        ("1-9 - Ada Quill - Oct 5, 2026 914 PM/a.pdf", "%PDF"),
        ("2-9 - Bo Marsh - Oct 6, 2026 914 PM/a.pdf", "%PDF"),
    ];
    course.run_zip(&files[..1], &["--roster", "roster.txt"]);
    assert_eq!(course.result("bo-marsh")["status"], "missing");
    course.run_zip(&files, &["--roster", "roster.txt"]);
    assert_eq!(course.results()["submissions"].as_array().unwrap().len(), 2);
}

#[test]
fn one_late_upload_makes_nobody_missing_whose_id_the_roster_cannot_guess() {
    let course = Course::new();
    course.write(
        "roster.csv",
        "Student,ID,SIS Login ID\n\"de la Fake, Mo\",41,mfake\n\"Quill, Ada\",42,aquill\n",
    );
    for file in ["delafakemo_41_900_a.c", "quillada_42_901_a.c"] {
        course.run_zip(&[(file, "int main(void) {}")], &["--roster", "roster.csv"]);
    }
    let results = course.results();
    let students =
        results["submissions"].as_array().unwrap().iter().map(|it| it["student"].as_str().unwrap());
    assert_eq!(Vec::from_iter(students), ["delafakemo-41", "quillada-42"]);
}

#[test]
fn a_student_whose_work_a_corrected_roster_gives_to_another_is_missing() {
    let course = Course::new();
    for (ada, bo) in [("work1", ""), ("", "work1")] {
        course.write(
            "roster.csv",
            format!("Name,Username,Folder\nAda Quill,aquill,{ada}\nBo Marsh,bmarsh,{bo}\n"),
        );
        course.run_zip(&[("work1.c", "int main(void) {}")], &["--roster", "roster.csv"]);
    }
    assert_eq!(course.result("aquill")["status"], "missing");
}

#[test]
fn moodles_own_deadlines_hold_and_a_draft_is_pointed_out() {
    let sheet = "Identifier;Full name;Status;Due date;Grade;Maximum grade;Grade can be changed;Last modified (submission)\n\
        Participant 1;Ada Quill;Submitted for grading;Friday, 9 October 2026, 5:00 PM;{};21;Yes;THURSDAY\n\
        Participant 2;Bo Marsh;Submitted for grading - Extension granted until: Friday, 9 October 2026, 5:00 PM;MONDAY;{};21;Yes;THURSDAY\n\
        Participant 3;Cy Reed;Draft (not submitted) - 2 days 21 hours late;MONDAY;{};21;Yes;THURSDAY\n"
        .replace("MONDAY", "Monday, 5 October 2026, 11:59 PM")
        .replace("THURSDAY", "Thursday, 8 October 2026, 9:14 PM");
    let (course, blank) = (Course::new(), with(&sheet, &["", "", ""]));
    course.write("roster.csv", &blank).write("late.toml", POLICY);
    let files = [
        ("Ada Quill_1_assignsubmission_file/main.c", RIGHT),
        ("Bo Marsh_2_assignsubmission_file/main.c", RIGHT),
        ("Cy Reed_3_assignsubmission_file/main.c", RIGHT),
    ];
    let printed = course.run_zip(&files, &["--roster", "roster.csv", "--late-policy", "late.toml"]);
    assert!(printed.contains("gives ada-quill-1, bo-marsh-2 a later deadline"), "{printed}");
    assert_eq!(flags(&course.result("cy-reed-3")), ["not-submitted"]);
    let (filled, account) = course.export_text(&blank, &[]);
    assert_eq!(filled, with(&sheet, &["21", "21", "14,7"]));
    assert!(account.contains("as submitted:\n  cy-reed-3: Draft (not submitted)"), "{account}");
    assert!(!account.contains("late penalty"), "{account}");

    let extended = "Extension granted until: Friday, 9 October 2026, 5:00 PM";
    let (_, account) = course.export_text(&blank.replace("2 days 21 hours late", extended), &[]);
    assert!(account.contains("on time (grade again with this --roster):\n  cy-reed-3\n"), "{account}");
}

#[test]
fn locks_and_feedback_are_found_in_other_languages_or_else_reported() {
    let course = Course::new();
    let files = [
        ("Ada Quill_1_assignsubmission_file/main.c", RIGHT),
        ("Bo Marsh_2_assignsubmission_file/main.c", RIGHT),
    ];
    course.run_zip(&files, &[]);
    let sheet = |headings: &str, yes: &str, no: &str| {
        format!(
            "ID;Name;{headings}\nParticipant 1;Ada Quill;{{}};21;{yes};{{}}\nParticipant 2;Bo Marsh;;21;{no};\n"
        )
    };
    for sheet in [
        sheet("Bewertung;Bestwertung;Bewertung kann geändert werden;Feedback als Kommentar", "Ja", "Nein"),
        sheet("Valutazione;Valutazione massima;La valutazione può essere cambiata;Commenti", "Sì", "No"),
        sheet(
            "Qualificació;Qualificació màxima;Es pot canviar la qualificació;Comentaris de retroacció.",
            "Sí",
            "No",
        ),
    ] {
        let (filled, account) = course.export_text(&with(&sheet, &["", ""]), &[]);
        assert_eq!(filled, with(&sheet, &["21", "\"Autograder: 21 / 21\""]));
        assert!(account.contains("Filled 1 mark ") && account.contains("locked:\n  bo-marsh-2"), "{account}");
    }
    let turkish = sheet("Not;Enyüksek not;Not değiştirilebilir;Geri bildirim yorumları", "Evet", "Hayır");
    let (_, account) = course.export_text(&with(&turkish, &["", ""]), &[]);
    assert!(account.contains("could be read for: locked marks, drafts, feedback"), "{account}");
}

#[test]
fn a_student_number_in_a_brightspace_download_tells_namesakes_apart() {
    let course = Course::new();
    let files = [
        ("70211-55012 - N0123456 - Ada Quill- Oct 5, 2026 914 PM - main.c", RIGHT),
        ("70212-55012 - N0123457 - Ada Quill- Oct 7, 2026 914 PM - main.c", RIGHT),
    ];
    course.write("late.toml", POLICY).run_zip(&files, &["--late-policy", "late.toml"]);
    let sheet = "OrgDefinedId,Lab 3 Points Grade <Numeric MaxPoints:21>,End-of-Line Indicator\n\
        #N0123457,{},#\n#N0123456,{},#\n";
    assert_eq!(course.export_text(&with(sheet, &["", ""]), &[]).0, with(sheet, &["16.8", "21"]));
    assert_eq!(course.result("ada-quill-70211")["name"], "Ada Quill");
}
