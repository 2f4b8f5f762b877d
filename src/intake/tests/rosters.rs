//! Rosters as people save them, and what they add to a class.

use super::*;
use crate::text::Encoding;

fn with_roster(files: &[&str], roster: impl AsRef<[u8]>) -> anyhow::Result<Intake> {
    let files: Vec<_> = files.iter().map(|&name| (name, MAIN)).collect();
    let kept = folder_of(&[("roster.csv", roster)]);
    class(folder_of(&files).path(), &Options { skip: None, roster: Some(kept.path().join("roster.csv")) })
}

fn absent(class: &Intake) -> Vec<&str> {
    class.absent.iter().map(|student| student.name.as_ref().unwrap_or(&student.id).as_str()).collect()
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    for roster in [
        "Name,Username\nZoë Quill,zquill\nBo Marsh,bmarsh\n",
        "\u{feff}CS101 class list;;\r\n;;\r\nLAST NAME;FIRST NAME;USER NAME\r\nQuill;Zoë;ZQUILL\r\n;;\r\nMarsh;Bo;bmarsh\r\nTotal;2;\r\n",
        "sep=;\nstudent;e-mail\n\"Quill, Zoë\" ; zquill@example.edu\nMarsh, Bo;bmarsh@example.edu",
        "Name\tVorname\tLogin\rQuill\tZoë\tzquill\rMarsh\tBo\tbmarsh\r\u{1a}",
        "Intake,Name,Login\nProgramming 1,Zoë Quill,zquill\nClass,Name,Login\nProgramming 2,Bo Marsh,bmarsh\n",
        "```csv\nName,Login\n----,-----\nZoë Quill,zquill\nBo Marsh,bmarsh\n```\n",
        "zquill,Zoë Quill\nbmarsh,Bo Marsh\n",
        "# section 1\nQuill, Zoë <zquill@example.edu>\n\nBo Marsh (bmarsh)\n",
    ] {
        for encoding in [Encoding::Utf8, Encoding::Utf16Le, Encoding::Windows1252] {
            let text = if encoding == Encoding::Windows1252 {
                roster.trim_start_matches('\u{feff}')
            } else {
                roster
            };
            let class = with_roster(&["zquill.c"], encoding.encode(text)).unwrap();
            assert_eq!(class.submissions[0].student.name.as_deref(), Some("Zoë Quill"), "{roster}");
            assert_eq!((absent(&class), class.notices.len()), (vec!["Bo Marsh"], 0), "{roster}");
        }
    }
}

#[test]
fn a_roster_that_cannot_be_read_gets_the_cause() {
    for (roster, cause) in [
        (&zip_of(&[("xl/workbook.xml", "")])[..], "save it as CSV"),
        (b"Name,Email\n\n", "lists nobody"),
        (b"Name,Email\n\"Ada Quill,a@example.edu\n", "line 2: a quote is opened"),
        (b"Name,Email\nQuill, Ada,a@example.edu\n", "line 2 has more cells"),
    ] {
        let error = format!("{:#}", with_roster(&["ada.c"], roster).err().unwrap());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_uncertain_match_is_reported_and_its_candidates_are_not_called_absent() {
    let class = with_roster(&["ada.c", "eli.c"], "Ada Quill\nAda Reed\nBo Marsh\n").unwrap();
    assert_eq!((&class.submissions[0].student.name, absent(&class)), (&None, vec!["Bo Marsh"]));
    assert!(class.notices[0].starts_with("ada may be Ada Quill or Ada Reed"));
    assert_eq!(class.notices[1], "eli is not on the roster");
}

#[test]
fn a_group_accounts_for_all_its_members() {
    let roster = "Name,Canvas ID,Group\nAda Quill,41,Team Blue\nBo Marsh,42,Team Blue\nCy Reed,43,Team Red\n";
    let class = with_roster(&["teamblue_41_900_sum.c"], roster).unwrap();
    assert_eq!(class.absent.iter().map(|student| &student.id).collect::<Vec<_>>(), ["reedcy-43"]);
}

#[test]
fn another_assignments_moodle_worksheet_still_gives_names() {
    let roster = "Identifier,Full name,Email address\nParticipant 11,Ada Quill,a@example.edu\nParticipant 12,Bo Marsh,b@example.edu\n";
    let class = with_roster(&["Ada Quill_5501_assignsubmission_file/sum.c"], roster).unwrap();
    assert_eq!(class.submissions[0].student.known_as, ["moodle:5501", "a@example.edu"]);
    assert_eq!(absent(&class), ["Bo Marsh"]);
}

#[test]
fn absent_namesakes_get_the_first_ids_that_are_free() {
    let roster = format!("Name,Username\nBo Marsh,ada-quill-3\n{}", "Ada Quill,\n".repeat(3));
    let class = with_roster(&["ada-quill-3.c"], roster).unwrap();
    let ids: Vec<_> = class.absent.iter().map(|student| &student.id).collect();
    assert_eq!(ids, ["ada-quill", "ada-quill-2", "ada-quill-4"]);
}

#[test]
fn each_namesake_is_told_the_candidates_that_no_other_student_has_settled() {
    let roster: String = (1..=5).map(|n| format!("aq{n}, Ada Quill\n")).collect();
    let class = with_roster(&["aq2.c", "ada_quill.c", "quill_ada.c"], roster + "Bo Marsh\n").unwrap();
    let doubt = "may be Ada Quill (aq1) or Ada Quill (aq3) or Ada Quill (aq4)";
    assert!(class.notices[0].starts_with(&format!("ada_quill {doubt}")));
    assert!(class.notices[1].starts_with(&format!("quill_ada {doubt}")));
    assert_eq!(absent(&class), ["Bo Marsh"]);
}

#[test]
fn a_loose_document_is_a_student_only_if_the_roster_has_them_and_they_have_nothing_else() {
    let files = ["Ada Quill/sum.c", "aquill.pdf", "handout.pdf", "Marsh, Bo.docx"];
    let class = with_roster(&files, "aquill, Ada Quill\nbmarsh, Bo Marsh\n").unwrap();
    assert_eq!(
        outline(&class),
        ["Ada Quill: sum.c", "Marsh, Bo: Marsh, Bo.docx is a Word file, not source code"]
    );
    let unplaced: Vec<_> = class.notices.iter().filter_map(|it| it.split(" was not graded").next()).collect();
    assert_eq!(unplaced, ["aquill.pdf", "handout.pdf"]);
}
