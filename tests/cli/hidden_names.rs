//! `grader review --hide-names` on each course site's download.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::json;

use crate::browser::Browser;
use crate::classroom::{Classroom, RIGHT};
use crate::download::zip;
use crate::review_server::{find_all, get, own, request};

const NAMES: &str = r"(?i)jos[eé]|n[uú][nñ]ez|kimi|abbott|5501|5502";

const GRADESCOPE: &str = "submission_31:\n  :submitters:\n  - :name: José Núñez\n    :email: jnunez@example.edu\n\
    submission_32:\n  :submitters:\n  - :name: Kimi Abbott\n    :email: kabbott@example.edu\n";

const RECEIPTS: [(&str, &str); 2] = [
    ("Lab_jnunez_attempt_2026-10-05-21-14-07.txt", "Name: José Núñez (jnunez)\n"),
    ("Lab_kabbott_attempt_2026-10-05-21-14-07.txt", "Name: Kimi Abbott (kabbott)\n"),
];

/// What each site puts before the names of José's and Kimi's files, its own files, and a roster's ids.
type Site = ([&'static str; 2], &'static [(&'static str, &'static str)], [&'static str; 2]);

const SITES: [Site; 5] = [
    (["nunezjose_5501_9001_", "abbottkimi_LATE_5502_9002_"], &[], ["5501", "5502"]),
    (
        ["José Núñez_5501_assignsubmission_file/", "Kimi Abbott_5502_assignsubmission_file/"],
        &[],
        ["5501", "5502"],
    ),
    (
        ["Lab_jnunez_attempt_2026-10-05-21-14-07_", "Lab_kabbott_attempt_2026-10-05-21-14-07_"],
        &RECEIPTS,
        ["jnunez", "kabbott"],
    ),
    (
        ["5501-31877 - José Núñez - Oct 5, 2026 914 PM/", "5502-31877 - Kimi Abbott - Oct 5, 2026 914 PM/"],
        &[],
        ["5501", "5502"],
    ),
    (
        ["export/submission_31/", "export/submission_32/"],
        &[("export/submission_metadata.yml", GRADESCOPE)],
        ["jnunez", "kabbott"],
    ),
];

/// The two have put their names, and each other's, wherever students do.
fn graded(([jose, kimi], others, ids): Site, has_roster: bool) -> Classroom {
    let signed = RIGHT
        .replace("The sum is", "Jose Nunez says")
        .replace("int a = 0, b = 0;", "int a = 0, b = 0, jose_nunez;");
    let mut files = vec![
        (
            format!("{jose}JoseNunez.c"),
            format!("// JoseNunez.c, with thanks to Kimi\n#include \"nunez.h\"\n{signed}"),
        ),
        (format!("{jose}nunez.h"), "/* NÚÑEZ, José */\n".to_owned()),
        (format!("{kimi}KimiAbbott.c"), String::new()),
        (
            format!("{kimi}abbott_lab.c"),
            format!("// kimi abbott\n{}", RIGHT.replace("int a = 0, b = 0;", "KimiAbbott a, b;")),
        ),
        (format!("{kimi}Abbott report.pdf"), "%PDF-1.7".to_owned()),
    ];
    files.extend(others.iter().map(|(name, text)| (name.to_string(), text.to_string())));
    let room = Classroom::empty();
    room.write(
        "download.zip",
        zip(&files.iter().map(|(name, text)| (name.as_str(), text)).collect::<Vec<_>>()),
    );
    room.write(
        "roster.csv",
        format!("ID,Student\n{},\"Núñez, José\"\n{},\"Abbott, Kimi\"\n", ids[0], ids[1]),
    );
    room.enter(&format!(
        "run download.zip --assignment sums {}",
        if has_roster { "--roster roster.csv" } else { "" }
    ))
    .success();
    for result in room.results()["submissions"].as_array().unwrap() {
        let student = result["student"].as_str().unwrap();
        room.enter(&format!("override {student} adds 1 --why 'José, ask Kimi Abbott'")).success();
    }
    room
}

#[tokio::test]
async fn in_a_browser_no_page_has_a_name_from_any_site_with_or_without_a_roster() {
    let Some(browser) = Browser::start().await else { return };
    // A digest may hold any digits.
    let (names, digests) = (Regex::new(NAMES).unwrap(), Regex::new(r"[0-9a-f]{8,}").unwrap());
    for (site, has_roster) in SITES.into_iter().flat_map(|site| [(site, false), (site, true)]) {
        let room = graded(site, has_roster);
        assert!(names.is_match(&room.read("grades/index.html")));
        let review = room.review(&["--hide-names"]);
        let (mut waiting, mut seen) = (vec![review.address.clone()], BTreeSet::new());
        while let Some(address) = waiting.pop() {
            if !seen.insert(address.clone()) {
                continue;
            }
            browser.open(&address).await;
            let page = digests.replace_all(&browser.client.source().await.unwrap(), "").into_owned();
            let found = names.find(&page).map(|name| page.split_at(name.start()));
            assert_eq!(
                found.and_then(|(before, after)| before.lines().last().zip(after.lines().next())),
                None,
                "{site:?}"
            );
            let links = browser.script("return [...document.links].map(it => it.href.split('#')[0])").await;
            waiting.extend(serde_json::from_value::<Vec<String>>(links).unwrap());
        }
        // The class twice, and for each student their marks, their copy and the marking by hand.
        assert_eq!(seen.len(), 8, "{seen:?}");
    }
}

#[test]
fn a_mend_under_hidden_names_is_answered_without_them_and_keeps_them_in_the_students_copy() {
    let room = graded(SITES[0], false);
    let review = room.review(&["--hide-names"]);
    let pages = find_all(r#"<th><a href="([^"]+)""#, &get(&review, "index.html"));
    let page =
        pages.iter().map(|path| get(&review, path)).find(|page| page.contains("does not compile")).unwrap();
    let shown = find_all(r#"(?s)wrap="off">&#10;(.*?)</textarea>"#, &page).remove(0);
    let shown =
        shown.replace("&#60;", "<").replace("&#62;", ">").replace("&#34;", "\"").replace("&#38;", "&");
    let mend = |source: String| {
        let versions = find_all(r#"data-version="(\w+)""#, &page);
        let form = json!({ "action": "mend", "versions": versions, "sources": [source], "errors": "1" });
        request(&review.page("decide"), own, Some(&form))
    };
    let (refused, saved) = (
        mend(shown.replace("a, b;", "a;")),
        mend(shown.replace("‹name2› a, b;", "int a, b; // Not ‹name2›")),
    );
    assert_eq!([refused.0, saved.0], [422, 200], "{refused:?} {saved:?}");
    assert!(!Regex::new("(?i)kimi|abbott").unwrap().is_match(&(refused.1 + &saved.1)));

    let page = pages.iter().map(|path| get(&review, path)).find(|page| page.contains("Not ‹name")).unwrap();
    let versions = find_all(r#"data-version="(\w+)""#, &page);
    let line = (shown.lines().position(|it| it.contains("‹name2› a, b;")).unwrap() + 1).to_string();
    let why = "No type is called ‹name2›";
    let comment = json!({ "action": "comment", "versions": versions, "why": why, "file": "0", "line": line });
    let (status, answer) = request(&review.page("decide"), own, Some(&comment));
    assert!(status == 200 && !answer.contains("Kimi"), "{answer}");

    review.stop();
    let copy = room.read("grades/feedback/sums/abbottkimi-5502.html");
    assert!(copy.contains("No type is called KimiAbbott"), "{copy}");
    assert!(copy.contains("int a, b; // Not KimiAbbott") && !copy.contains("‹name"), "{copy}");
}
