//! Whose each file is, in a plain folder and in each site's download.

use super::*;
use crate::model::submission::HandedIn;

const USES_LIST: &str = "#include \"list.h\"\nint main(void) { return size(); }\n";

fn local(time: &str) -> HandedIn {
    HandedIn::AtLocal(time.parse().unwrap())
}

#[test]
fn each_subfolder_and_each_loose_source_is_a_student() {
    let class = class_of(&[
        ("Ada Quill/lab/sum.c", MAIN),
        ("bo.c", USES_LIST),
        ("bo-design.pdf", "%PDF"),
        ("list.h", "int size(void);"),
        ("cy.py", "print(1)"),
        ("dee/", ""),
        ("eli.docx", "PK"),
        ("fay.txt", MAIN),
        ("notes.md", "to do"),
        (".DS_Store", ""),
    ]);
    assert_eq!(
        outline(&class),
        ["Ada Quill: sum.c", "bo: bo.c list.h", "cy: cy.py", "dee: the submission is empty", "fay: fay.c"]
    );
    assert_eq!(class.submissions[1].companions[0].name, "bo-design.pdf");
    assert_eq!(class.files.len(), 10);
    let unplaced: Vec<_> = class.notices.iter().filter_map(|it| it.split(" was not graded").next()).collect();
    assert_eq!(unplaced, ["eli.docx", "notes.md"]);
}

#[test]
fn a_folder_and_a_loose_file_of_one_name_are_kept_apart() {
    let class = class_of(&[("ada/sum.c", MAIN), ("ada.c", MAIN)]);
    assert_eq!(outline(&class), ["ada: sum.c", "ada.c: ada.c"]);
    assert_eq!(class.notices.len(), 1);
}

#[test]
fn dates_in_file_names_are_not_taken_for_canvas_numbers() {
    let class = class_of(&[("ada_2026_10_05.c", MAIN), ("bo_2026_10_06.c", MAIN)]);
    assert_eq!(class.layout, "a plain folder");
    assert_eq!(outline(&class)[0], "ada_2026_10_05: ada_2026_10_05.c");
}

#[test]
fn the_graders_own_output_is_not_a_student() {
    let files = [
        ("ada.c", MAIN),
        ("old/.grader-results", ""),
        ("old/x.c", MAIN),
        ("bo/tree/.grader-export", ""),
        ("bo/tree/x.c", "int x;"),
        ("bo/bo.c", MAIN),
    ];
    assert_eq!(outline(&class_of(&files)), ["ada: ada.c", "bo: bo.c"]);
    let folder = folder_of(&[("ada.c", MAIN), ("new/", "")]);
    let options = Options { skip: Some(folder.path().join("new")), roster: None };
    assert_eq!(outline(&class(folder.path(), &options).unwrap()), ["ada: ada.c"]);
}

#[test]
fn a_zipped_folder_is_the_class_that_it_holds() {
    let zip = zip_of(&[("lab/ada.c", MAIN), ("lab/bo/sum.c", MAIN), ("__MACOSX/lab/._ada.c", "")]);
    let folder = folder_of(&[("all.zip", zip)]);
    let class = class(&folder.path().join("all.zip"), &Options::default()).unwrap();
    assert_eq!(outline(&class), ["ada: ada.c", "bo: sum.c"]);
}

#[test]
fn a_folder_that_holds_only_a_download_is_that_download() {
    let zip = zip_of(&[("quillada_41_901_sum.c", MAIN), ("marshbo_42_902_sum.c", MAIN)]);
    let class = class(folder_of(&[("submissions.zip", zip)]).path(), &Options::default()).unwrap();
    assert_eq!(outline(&class), ["marshbo-42: sum.c", "quillada-41: sum.c"]);
}

#[test]
fn canvas_names_are_undone_and_namesakes_kept_apart() {
    let class = class_of(&[
        ("in/quillada_4101_900017_main-1.c", USES_LIST),
        ("in/quillada_4101_900018_list-2.h", "int size(void);"),
        ("in/quillada_LATE_4102_900033_lab-1.c", MAIN),
        ("in/quillada_4103_900034_2026_sum.c", MAIN),
        ("in/team_7_4104_900070_sum.c", MAIN),
        ("in/LATE_anon_x7Kp2_900061_sum.c", MAIN),
        ("in/marshbo_4105_text.html", "<p>sorry</p>"),
        ("in/stray.c", MAIN),
    ]);
    assert_eq!(
        outline(&class),
        [
            "anon-x7Kp2: sum.c",
            "marshbo-4105: text.html is text or a link typed into the course site, not source code",
            "quillada-4101: list.h main.c",
            "quillada-4102: lab-1.c",
            "quillada-4103: 2026_sum.c",
            "team-7-4104: sum.c"
        ]
    );
    let late: Vec<_> =
        class.submissions.iter().map(|it| it.handed_in == HandedIn::Marked { late: true }).collect();
    assert_eq!(late, [true, false, false, true, false, false]);
    assert!(class.notices[0].starts_with("in/stray.c was not graded"));
}

#[test]
fn moodle_is_read_in_each_of_its_forms() {
    let class = class_of(&[
        ("Ada Quill_5501_assignsubmission_file_sum.c", MAIN),
        ("Ada Quill_5502_assignsubmission_file_/src/sum.c", MAIN),
        ("Zoë Reed_5503_assignsubmission_file/sum.c", MAIN),
        ("Zoë Reed_5503_assignsubmission_onlinetext/onlinetext.html", "<p>hello</p>"),
        ("Participant_5504_assignsubmission_file/", ""),
        ("Default group_assignsubmission_file/sum.c", MAIN),
    ]);
    assert_eq!(
        outline(&class),
        [
            "ada-quill-5501: sum.c",
            "ada-quill-5502: sum.c",
            "default-group: sum.c",
            "participant-5504: the submission is empty",
            "zoe-reed-5503: sum.c"
        ]
    );
}

#[test]
fn a_blackboard_receipt_gives_names_and_time_whatever_the_students_comment_says() {
    let receipt = "Name: Ada Quill (a_quill)\nAssignment: Lab_3\nDate Submitted: Monday, October 5, 2026 9:14:07 PM EDT\n\n\
        Comments:\nName: Bo Marsh (bmarsh)\nDate Submitted: Monday, June 1, 2026 9:00:00 AM EDT\n\nFiles:\n\
        \tOriginal filename: my sum.c\n\tFilename: Lab_3_a_quill_attempt_2026-10-05-20-00-00_my20sum.c\n\n";
    let class = class_of(&[
        ("Lab_3_a_quill_attempt_2026-10-04-08-00-00_old.c", MAIN),
        ("Lab_3_a_quill_attempt_2026-10-05-20-00-00.txt", receipt),
        ("Lab_3_a_quill_attempt_2026-10-05-20-00-00_my20sum.c", MAIN),
        ("Lab_3_b_marsh_attempt_2026-10-05-22-00-00_sum.c.txt", MAIN),
    ]);
    assert_eq!(outline(&class), ["a_quill: my sum.c", "b_marsh: sum.c"]);
    assert_eq!(class.submissions[0].student.name.as_deref(), Some("Ada Quill"));
    assert_eq!(class.submissions[0].handed_in, local("2026-10-05 21:14:07"));
}

#[test]
fn brightspace_attempts_are_ordered_by_time_and_not_by_text() {
    let class = class_of(&[
        ("702-318 - Ada Quill-Reed - Oct 5, 2026 914 PM/old.c", MAIN),
        ("702-318 - Ada Quill-Reed - Oct 5, 2026 1114 PM - lab - new.c", MAIN),
        ("702-318 - Ada Quill-Reed - Sep 30, 2026 1205 AM/older.c", MAIN),
        ("index.html", "<html>"),
    ]);
    assert_eq!(outline(&class), ["ada-quill-reed-702: lab - new.c"]);
    assert_eq!(class.submissions[0].handed_in, local("2026-10-05 23:14"));
    assert!(class.notices.is_empty() && class.submissions[0].flags.is_empty());
}

#[test]
fn a_later_attempt_with_only_what_changed_is_completed_and_flagged() {
    let class = class_of(&[
        ("1-9 - Ada Quill - Oct 4, 2026 914 PM/main.c", USES_LIST),
        ("1-9 - Ada Quill - Oct 4, 2026 914 PM/list.h", "int size(void);"),
        ("1-9 - Ada Quill - Oct 4, 2026 914 PM/list.c", "int size(void) { return 1; }"),
        ("1-9 - Ada Quill - Oct 5, 2026 914 PM/list.c", "int size(void) { return 2; }"),
        ("2-9 - Bo Marsh - Oct 4, 2026 914 PM/sum.c", MAIN),
        ("2-9 - Bo Marsh - Oct 7, 2026 914 PM/report.pdf", "%PDF"),
    ]);
    assert_eq!(outline(&class), ["ada-quill-1: list.c list.h main.c", "bo-marsh-2: sum.c"]);
    assert!(class.submissions[0].sources[0].text.contains("return 2"));
    assert_eq!(class.submissions[1].handed_in, local("2026-10-04 21:14"));
    assert!(class.submissions.iter().all(|submission| submission.flags.len() == 1));
}

#[test]
fn gradescope_metadata_names_every_member_and_its_history_is_passed_over() {
    let metadata = "---\nsubmission_31:\n  :submitters:\n  - :name: 'Ada O''Dell'\n    :sid: '00123'\n    :email: ada@example.edu\n  \
        - :name: Bo Marsh\n    :sid:\n    :email: bo@example.edu\n  :created_at: 2026-10-06 01:14:07.123456000 Z\n  \
        :results:\n    tests:\n    - name: empty list\n      output: |\n        ...\n  :history:\n  \
        - :submitters:\n    - :name: Cy Reed\n    :created_at: 2026-10-01 22:40:51.000000000 Z\n...\n\
        submission_32:\n  :submitters:\n  - :name: Dee Fox\n    :sid: 77\n  :created_at: 2026-10-05 18:00:00.000000000 -07:00\n";
    let class = class_of(&[
        ("assignment_1_export/submission_metadata.yml", metadata),
        ("assignment_1_export/submission_31/sum.c", MAIN),
        ("assignment_1_export/submission_32/sum.c", MAIN),
    ]);
    assert_eq!(outline(&class), ["ada@example.edu: sum.c", "bo@example.edu: sum.c", "dee-fox-77: sum.c"]);
    assert_eq!(class.submissions[0].student.name.as_deref(), Some("Ada O'Dell"));
    assert_eq!(class.submissions[1].handed_in, HandedIn::At("2026-10-06T01:14:07.123456Z".parse().unwrap()));
    assert_eq!(class.submissions[2].handed_in, HandedIn::At("2026-10-06T01:00Z".parse().unwrap()));
}

#[test]
fn git_clones_are_named_by_login_and_their_history_is_not_read() {
    let class = class_of(&[
        ("lab-3-submissions/lab-3-ada-quill/.git/hooks/x.sh", "exit"),
        ("lab-3-submissions/lab-3-ada-quill/sum.c", MAIN),
    ]);
    assert_eq!(
        (class.layout.as_str(), outline(&class)),
        ("a folder of git clones", vec!["ada-quill: sum.c".into()])
    );
}

#[test]
fn a_student_number_beside_a_brightspace_name_is_a_key_and_not_the_name() {
    for (who, keys) in [
        ("N0123456 - Ada Quill-Reed-", "N0123456"),
        ("20261234 - Ada Quill-Reed -", "20261234"),
        ("Ada Quill-Reed - 20261234 -", "20261234"),
        ("aquill - Ada Quill-Reed -", "aquill"),
        ("Ada Quill-Reed-", ""),
    ] {
        let class = class_of(&[(&format!("70211-55012 - {who} Oct 5, 2026 914 PM - main.c"), MAIN)]);
        assert_eq!(outline(&class), ["ada-quill-reed-70211: main.c"], "{who}");
        let Submission { student, handed_in, .. } = &class.submissions[0];
        assert_eq!((student.known_as[1..].concat(), handed_in), (keys.into(), &local("2026-10-05 21:14")));
    }
}
