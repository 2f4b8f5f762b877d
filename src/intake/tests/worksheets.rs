//! What Moodle's grading worksheet adds to a download: times, each student's own deadline, and drafts.

use super::*;
use crate::model::flag::Flag;

const HEADER: &str = "Identifier;Full name;Status;Allow submissions from;Due date;Cut-off date;Grade;Maximum grade;\
    Grade can be changed;Last modified (submission);Last modified (grade);Feedback comments";
const SUBMITTED: &str = "Submitted for grading";
const DEADLINE: &str = "Monday, 5 October 2026, 11:59 PM";
/// Under the policy alone, this costs 30%.
const THURSDAY: &str = "Thursday, 8 October 2026, 9:14 PM";
const FRIDAY: &str = "Friday, 9 October 2026, 5:00 PM";

/// Ada's download with a worksheet of this header and row.
fn class_with(header: &str, row: &str) -> Intake {
    let kept = folder_of(&[("sheet.csv", format!("{header}\n{row}\n"))]);
    let options = Options { skip: None, roster: Some(kept.path().join("sheet.csv")) };
    class(folder_of(&[("Ada Quill_5501_assignsubmission_file/sum.c", MAIN)]).path(), &options).unwrap()
}

fn row(status: &str, due: &str, handed_in: &str) -> String {
    format!(
        "Participant 5501;Ada Quill;{status};;{due};Friday, 30 October 2026, 5:00 PM;;20;Yes;{handed_in};-;"
    )
}

/// The penalty in percent, and the doubt about it.
fn penalty(class: &Intake, more_policy: &str) -> (String, String) {
    let policy =
        format!("deadline = 2026-10-05\ntime_zone = 'Europe/Rome'\npercent_per_day = 10\n{more_policy}");
    let policy = LatePolicy::load(&folder_of(&[("late.toml", policy)]).path().join("late.toml")).unwrap();
    let (late, doubt) = policy.judge(&class.submissions[0]);
    (late.map_or("0".into(), |late| late.percent.to_string()), doubt.unwrap_or_default())
}

#[test]
fn the_latest_of_the_policys_deadline_and_moodles_holds() {
    let extended = |until| format!("{SUBMITTED} - Graded - Extension granted until: {until} -  - ");
    let wednesday = "Wednesday, 7 October 2026, 11:59 PM";
    for (status, due, more_policy, percent) in [
        (format!("{SUBMITTED} - 2 days 21 hours late"), DEADLINE, "", "30"),
        (SUBMITTED.into(), "", "", "30"),
        (SUBMITTED.into(), FRIDAY, "", "0"),
        (SUBMITTED.into(), wednesday, "", "10"),
        (extended(FRIDAY), DEADLINE, "", "0"),
        (extended(wednesday), FRIDAY, "", "10"),
        (extended(wednesday), "", "[extensions]\n'Ada Quill' = '3 days'", "0"),
        (extended(FRIDAY), "", "[extensions]\n'Ada Quill' = '1 day'", "0"),
    ] {
        let class = class_with(HEADER, &row(&status, due, THURSDAY));
        assert_eq!(penalty(&class, more_policy), (percent.into(), String::new()), "{status}, {due}");
        assert!(class.notices.is_empty() && class.submissions[0].flags.is_empty());
    }
}

#[test]
fn an_extension_is_read_whatever_its_words_and_however_its_date_is_spelt() {
    for extension in [
        "Extension granted until: Friday, October 9, 2026, 5:00\u{202f}PM",
        "Verlängertes Abgabeende bis: Freitag, 9. Oktober 2026, 17:00",
        "Prolongation accordée jusqu’au\u{a0}: vendredi 9 octobre 2026, 17:00",
        "Extensão concedida até: sexta-feira, 9 out. 2026, 17:00",
    ] {
        let class = class_with(HEADER, &row(&format!("{SUBMITTED} - {extension}"), DEADLINE, THURSDAY));
        assert_eq!(penalty(&class, ""), ("0".into(), String::new()), "{extension}");
    }
}

#[test]
fn an_earlier_due_date_is_flagged_where_it_would_cost_more() {
    let judge =
        |handed_in| penalty(&class_with(HEADER, &row(SUBMITTED, "2 October 2026, 17:00", handed_in)), "");
    assert_eq!(judge("2 October 2026, 16:00"), ("0".into(), String::new()));
    let (percent, doubt) = judge("3 October 2026, 16:00");
    assert!(percent == "0" && doubt.contains("due at 2026-10-02 17:00"), "{doubt}");
}

#[test]
fn a_date_that_cannot_be_read_costs_nothing_and_is_quoted() {
    let unread = "09/10/2026 17:00";
    let extended = format!("{SUBMITTED} - More time until {unread}");
    for row in [row(SUBMITTED, "", unread), row(SUBMITTED, unread, THURSDAY), row(&extended, "", THURSDAY)] {
        let (percent, doubt) = penalty(&class_with(HEADER, &row), "");
        assert!(percent == "0" && doubt.contains(unread), "{doubt}");
    }
    let renamed = class_with(&HEADER.replace("Due date", "Deadline"), &row(SUBMITTED, FRIDAY, THURSDAY));
    assert!(penalty(&renamed, "").1.contains("no heading `Due date`"));
}

#[test]
fn work_that_is_not_submitted_is_flagged_in_moodles_words() {
    for status in ["Draft (not submitted)", "Reopened", "No submission"] {
        let class = class_with(HEADER, &row(&format!("{status} - 1 day late"), "", THURSDAY));
        assert_eq!(class.submissions[0].flags, [Flag::NotSubmitted(status.into())]);
    }
}

#[test]
fn the_due_date_is_not_mixed_up_with_the_cut_off_in_any_language() {
    for (headings, submitted, day) in [
        (
            "Estat;Data de venciment;Data límit;Darrera modificació (tramesa)",
            "S'ha tramès per qualificar",
            "d’octubre",
        ),
        (
            "Status;Uiterste inleverdatum;Afsluitdatum;Laatst gewijzigd (inzending)",
            "Opdracht ingestuurd om te beoordelen",
            "oktober",
        ),
        (
            "Statut;Date de remise;Date limite;Dernière modification (travail remis)",
            "Remis pour évaluation",
            "octobre",
        ),
        (
            "Statut;Date limite;Date butoir;Dernière modification (travail remis)",
            "Remis pour évaluation",
            "octobre",
        ),
        (
            "Estado;Data límite;Data límite;Última modificación (entrega)",
            "Entregado para cualificacións",
            "de outubro de",
        ),
        (
            "Status;Fälligkeitsdatum;Letzte Abgabemöglichkeit;Zuletzt geändert (Abgabe)",
            "Zur Bewertung abgegeben",
            "Oktober",
        ),
        (
            "Stato;Termine consegne;Data limite;Ultima modifica (consegna)",
            "Consegnato per la valutazione",
            "ottobre",
        ),
        (
            "Status;Data de entrega;Data limite;Última modificação (envio)",
            "Enviado para avaliação",
            "de outubro de",
        ),
        (
            "Estado;Fecha de entrega;Fecha límite;Última modificación (entrega)",
            "Enviado para calificar",
            "de octubre de",
        ),
        (
            "Status;Förfallodatum;Brytdatum;Senast modifierat (inlämning)",
            "Inlämnad för betygsättning",
            "oktober",
        ),
    ] {
        let row = format!(
            "Participant 5501;-;{submitted};7 {day} 2026, 23:59;30 {day} 2026, 23:59;8 {day} 2026, 21:14"
        );
        let class = class_with(&format!("ID;Name;{headings}"), &row);
        assert_eq!(penalty(&class, ""), ("10".into(), String::new()), "{headings}");
        assert!(class.notices.is_empty() && class.submissions[0].flags.is_empty(), "{headings}");
    }
}

#[test]
fn a_language_that_cannot_be_read_is_reported_and_costs_nothing() {
    let header = "Identificator;Nume complet;Status;Notă;Notă maximă;Ultima modificare (a răspunsului)";
    let class = class_with(
        header,
        "Participant 5501;Ada Quill;Trimis pentru notare;;20;joi, 8 octombrie 2026, 21:14",
    );
    assert!(class.notices[0].contains("times of handing in, extensions and drafts"), "{:?}", class.notices);
    let (percent, doubt) = penalty(&class, "");
    assert!(percent == "0" && !doubt.is_empty() && class.submissions[0].flags.is_empty());
}

#[test]
fn another_assignments_worksheet_gives_no_deadline_and_no_draft() {
    let class = class_with(HEADER, &row("Draft (not submitted)", FRIDAY, THURSDAY).replace("5501", "11"));
    assert!(class.submissions[0].due.is_none() && class.submissions[0].flags.is_empty());
    assert!(class.notices[0].contains("it is another assignment's"));
}

#[test]
fn a_group_whose_members_have_different_deadlines_is_flagged() {
    let rows = [row(SUBMITTED, FRIDAY, THURSDAY), row(SUBMITTED, DEADLINE, THURSDAY).replace("5501", "5502")];
    let class = class_with(&format!("{HEADER};Group"), &rows.map(|row| row + ";Ada Quill").join("\n"));
    let (percent, doubt) = penalty(&class, "");
    assert!(percent == "0" && doubt.contains("members have different dates"), "{doubt}");
}
