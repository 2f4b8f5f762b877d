//! Marking a criterion by hand with remarks, and comments on lines.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::classroom::{Classroom, RIGHT, Review};
use crate::review_server::{find_all, get, own, request};
use crate::sheets::{half, hand_in, lab, square};

fn quality(room: &Classroom, student: &str) -> Value {
    room.result(student)["criteria"][3]["points"].clone()
}

/// Sends what the student's page for `quality` would.
fn decide(review: &Review, student: &str, mut form: Value) -> (u16, String) {
    let page = get(review, &format!("hand/sums/{student}/quality.html"));
    form["versions"] = find_all(r#"data-version="(\w+)""#, &page).into();
    form["criterion"] = "quality".into();
    request(&review.page("decide"), own, Some(&form))
}

#[tokio::test]
async fn in_a_browser_a_class_is_marked_by_keyboard_at_three_keys_a_student_or_fewer() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    room.enter("export --junit marks.xml")
        .success()
        .stderr(contains("quality in sums is not judged yet for 4 students"));
    room.enter("show ada").stdout(contains("? quality"));
    room.enter("show ada quality").stdout(contains("? quality"));
    let review = room.review(&[]);
    browser.open(&review.address).await;
    browser.press('h').await;
    browser.sees("h1, #left", "ada|4 of 4 left").await;
    // Ada, Bob, Cy and Dee, with no pause for the pages.
    browser.keys(&["0", "1n", "12n", "0"].concat()).await;
    browser.sees("#hand .points", "0 of 4 left").await;

    review.stop();
    assert_eq!(
        ["ada", "bob", "cy", "dee"].map(|it| quality(&room, it)),
        [json!(0), json!(-1), json!(-1.5), json!(0)]
    );
    assert!(room.read("grades/feedback/sums/cy.html").contains("The layout is uneven"));
    room.enter("export --junit marks.xml").success().stderr(contains("not judged").not());
    room.enter("show ada").stdout(contains("✓ quality"));
}

#[tokio::test]
async fn in_a_browser_a_changed_remark_shows_who_moves_and_can_be_undone() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    let review = room.review(&[]);
    browser.open(&review.page("hand/sums/ada/quality.html")).await;
    browser.keys("aNo comments\n2\n").await;
    browser.sees("#mark, [aria-pressed=true] span", "-2|No comments").await;
    browser.keys("n13").await;
    browser.sees("h1, #mark", "bob|-2").await;

    browser.click(".choices li:last-child summary").await;
    browser.fill(".choices li:last-child [name=points]", "0.5\n").await;
    browser.sees(".question li, #mark", "-2|ada: 8 → 9.5|bob: 0 → 0.5").await;
    browser.keys("\n").await;
    browser.sees("#mark", "-1.5").await;
    room.enter("show ada").success().stdout(contains("quality: No comments (-0.5)"));
    browser.press('z').await;
    browser.sees("#mark, #toast span", "-2|Undone: saved a remark on quality.").await;
    browser.keys("31").await;
    browser.sees("#mark", "not judged").await;
}

#[tokio::test]
async fn in_a_browser_comments_on_lines_reach_the_student_and_follow_the_line() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    let review = room.review(&[]);
    browser.open(&review.page("hand/sums/ada/quality.html")).await;
    browser.keys("l4\n").await;
    browser.press(fantoccini::key::Key::Escape.into()).await;
    browser.press('1').await;
    browser.sees("#f0-4 .pinned span:not(.tag)", "The names say little").await;
    browser.keys("l6\ncCheck what scanf returns").await;
    browser.click("#f0-6 #comment button").await;
    browser.sees("#f0-6 .pinned span", "Check what scanf returns").await;
    review.stop();

    room.hand_in("ada", &format!("// One line more\n{RIGHT}"));
    room.grade().success();
    browser.open_file(&room, "feedback/sums/ada.html").await;
    browser
        .sees(
            "#f0-5 .pinned span:not(.tag), #f0-7 .pinned div",
            "The names say little|A TA: Check what scanf returns",
        )
        .await;
}

#[tokio::test]
async fn in_a_browser_two_tas_mark_their_shares_and_their_remarks_merge() {
    let Some(browser) = Browser::start().await else { return };
    let laptops = [Classroom::graded(), Classroom::graded()];
    let mut shares = Vec::new();
    for (room, [ta, part, remark]) in
        laptops.iter().zip([["ann", "1/2", "Too terse"], ["ben", "2/2", "too  terse"]])
    {
        let review = room.review(&["--ta", ta, "--part", part]);
        let share: usize = find_all(r"(\d) of \d left", &get(&review, "index.html"))[0].parse().unwrap();
        browser.open(&review.address).await;
        browser.press('h').await;
        browser.sees("#mark", "not judged").await;
        browser.keys(&format!("a{remark}\n1\n{}n", "n3".repeat(share - 1))).await;
        browser.sees("#hand .points", &format!("0 of {share} left")).await;
        shares.push(share);
        review.stop();
    }
    assert_eq!(shares.iter().sum::<usize>(), 4);

    let [anns, bens] = &laptops;
    fs::copy(anns.path("grades/decisions/ann.toml"), bens.path("grades/decisions/ann.toml")).unwrap();
    fs::copy(bens.path("grades/decisions/ben.toml"), anns.path("grades/decisions/ben.toml")).unwrap();
    for room in &laptops {
        let review = room.review(&[]);
        browser.open(&review.page("hand/sums/bob/quality.html")).await;
        browser
            .sees(
                "#left, .change summary",
                "0 of 4 left|0 students · change|0 students · change|4 students · change",
            )
            .await;
        assert_eq!(["ada", "bob", "cy", "dee"].map(|it| quality(room, it)), [-1; 4].map(Value::from));
    }
    assert_eq!(anns.results()["submissions"], bens.results()["submissions"]);
}

#[test]
fn one_student_judged_by_two_tas_is_held_until_one_of_them_has_seen_both() {
    let [anns, bens] = [Classroom::graded(), Classroom::graded()];
    for (room, ta, id) in [(&anns, "ann", "names"), (&bens, "ben", "layout")] {
        assert_eq!(
            decide(&room.review(&["--ta", ta]), "ada", json!({ "action": "give-remark", "id": id })).0,
            200
        );
    }
    fs::copy(bens.path("grades/decisions/ben.toml"), anns.path("grades/decisions/ben.toml")).unwrap();
    let review = anns.review(&[]);
    assert_eq!(
        (quality(&anns, "ada"), &anns.result("ada")["review_codes"]),
        (json!(-1.5), &json!(["judged-twice"]))
    );
    assert!(anns.result("ada")["held"].is_string());
    assert_eq!(decide(&review, "ada", json!({ "action": "reviewed" })).0, 200);
    review.stop();
    assert!(anns.result("ada")["held"].is_null());
}

#[test]
fn reviewing_a_disputed_mark_says_how_to_settle_it() {
    let [anns, bens] = [Classroom::graded(), Classroom::graded()];
    anns.enter("override bob adds 1 --why Little").success();
    bens.enter("override bob adds 4 --why Much --ta ben").success();
    fs::copy(bens.path("grades/decisions/ben.toml"), anns.path("grades/decisions/ben.toml")).unwrap();
    let (status, why) = decide(&anns.review(&[]), "bob", json!({ "action": "reviewed" }));
    assert!(status == 422 && why.contains("Set adds again"), "{status} {why}");
}

#[test]
fn what_a_remark_or_a_line_cannot_be_is_refused_with_the_cause() {
    let room = Classroom::graded();
    let review = room.review(&[]);
    for (form, cause) in [
        (json!({ "action": "add-remark", "why": "Long", "points": "3" }), "from 0 to 2, not 3"),
        (json!({ "action": "add-remark", "why": " ", "points": "1" }), "the remark is empty"),
        (json!({ "action": "add-remark", "why": "the names say little", "points": "2" }), "has that already"),
        (json!({ "action": "add-remark", "why": "Long", "points": "0.123456789" }), "decimal places"),
        (json!({ "action": "give-remark", "id": "gone" }), "no longer on the list"),
        (json!({ "action": "comment", "why": "Hm", "file": "0", "line": "99" }), "no line 99"),
        (json!({ "action": "undo", "undo": ["123"] }), "cannot be undone"),
    ] {
        let (status, why) = decide(&review, "ada", form);
        assert!(status == 422 && why.contains(cause), "{status} {why}");
    }
    assert!(room.snapshot("grades/decisions").is_empty());
    room.enter("review --ta ''").code(2).stderr(contains("needs the name"));
}

#[test]
fn a_mark_set_by_eye_is_flagged_after_a_mend_and_a_copied_mend_counts_at_once() {
    let [anns, bens] = [Classroom::graded(), Classroom::graded()];
    anns.enter("override dee adds 2 --why 'Reads right'").success();
    assert!(anns.read("grades/feedback/sums/dee.html").contains("A TA has marked this by eye"));
    let mend = json!({ "action": "mend", "sources": [RIGHT], "errors": "1" });
    assert_eq!(decide(&bens.review(&["--ta", "ben"]), "dee", mend).0, 200);
    fs::copy(bens.path("grades/decisions/ben.toml"), anns.path("grades/decisions/ben.toml")).unwrap();
    anns.enter("show dee")
        .success()
        .stdout(contains("6 / 10").and(contains("a mend has changed what is graded")));
    assert!(anns.result("dee")["held"].is_string());
}

#[test]
fn a_review_does_not_settle_a_doubt_that_another_tas_file_brings_later() {
    let [anns, bens] = [Classroom::graded(), Classroom::graded()];
    anns.enter("override dee adds 2 --why 'Reads right'").success();
    let review = bens.review(&["--ta", "ben"]);
    assert_eq!(decide(&review, "dee", json!({ "action": "mend", "sources": [RIGHT], "errors": "1" })).0, 200);
    assert_eq!(decide(&review, "dee", json!({ "action": "reviewed" })).0, 200);
    review.stop();
    fs::copy(anns.path("grades/decisions/ann.toml"), bens.path("grades/decisions/ann.toml")).unwrap();
    bens.grade().success();
    assert!(bens.result("dee")["held"].is_string());
    bens.enter("override dee adds 5 --why 'It runs now' --reviewed").success();
    assert_eq!((&bens.result("dee")["held"], &bens.result("dee")["reviewed"]), (&Value::Null, &json!(true)));
}

#[test]
fn nothing_to_deduct_says_what_it_replaced_and_releases_no_zero() {
    let room = Classroom::graded();
    let review = room.review(&[]);
    decide(&review, "dee", json!({ "action": "give-remark", "id": "names" }));
    let (_, receipt) = decide(&review, "dee", json!({ "action": "nothing-to-deduct" }));
    assert!(receipt.contains("in place of the remarks"), "{receipt}");
    let (filled, account) = room.export_text("Username,Sums\nada,\ndee,\n", &[]);
    assert_eq!(filled, "Username,Sums\nada,10\ndee,\n", "{account}");
}

#[test]
fn new_points_in_the_rubric_for_a_remark_that_a_ta_changed_are_settled_by_a_ta() {
    let room = Classroom::graded();
    let change = json!({ "action": "change-remark", "id": "names", "why": "Terse names", "points": "1", "confirmed": true });
    let mark_after = |form: &Value| {
        let review = room.review(&[]);
        assert_eq!(decide(&review, "ada", form.clone()).0, 200);
        review.stop();
        (quality(&room, "ada"), room.result("ada")["held"].is_string())
    };
    mark_after(&json!({ "action": "give-remark", "id": "names" }));
    assert_eq!(mark_after(&change), (json!(-1), false));
    room.write(
        "rubrics/sums.toml",
        room.read("rubrics/sums.toml").replace("deduct = 1 }", "deduct = 0.25 }"),
    );
    room.grade().success().stdout(contains("the rubric says 0.25"));
    assert_eq!((quality(&room, "ada"), room.result("ada")["held"].is_string()), (json!(-0.25), true));
    assert_eq!(mark_after(&change), (json!(-1), false));
}

#[tokio::test]
async fn in_a_browser_keys_for_fields_can_be_typed_ahead_of_the_page_too() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    let review = room.review(&[]);
    browser.open(&review.page("hand/sums/ada/quality.html")).await;
    browser.sees("h1", "ada").await;
    // They are pressed within one script, so all but the first are sure to wait.
    let keys = r#"["n", "l", "7", "Enter", "Escape", "a", "H", "x", "Backspace", "m", "Enter", "0", ".", "5", "Enter"]"#;
    let press = "document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))";
    browser.script(&format!("for (const key of {keys}) {press}")).await;
    browser.sees("h1, #mark, li:nth-child(7) .pinned div > span:not(.tag)", "bob|-0.5|Hm").await;
}

#[test]
fn on_a_sheet_a_remark_can_stand_only_in_the_files_of_its_part() {
    let course = lab();
    let style = "\n[[criterion]]\nid = 'style'\nfor = 'Style'\ndeduct = 2\nby = 'hand'\n";
    course.write("rubrics/lab/ex2.toml", course.read("rubrics/lab/ex2.toml") + style);
    hand_in(&course, "ada", &[("ex1.c", square()), ("ex2.c", half())]);
    course.run(&[]);
    let review = Review::in_folder(&course, &[]);
    let path = find_all(r#"href="(hand/.*?)""#, &get(&review, "index.html")).remove(0);
    assert_eq!(find_all("<option (.*?)</option>", &get(&review, &path)), ["value=\"1\">ex2.c"]);
}

#[test]
fn a_copied_mend_is_graded_by_a_run_over_somebody_elses_upload() {
    let room = Classroom::graded();
    let bens = Classroom::graded();
    let mend = json!({ "action": "mend", "sources": [RIGHT], "errors": "1" });
    assert_eq!(decide(&bens.review(&["--ta", "ben"]), "dee", mend).0, 200);
    room.write("grades/decisions/ben.toml", bens.read("grades/decisions/ben.toml"));
    room.enter("run class/ada.c --assignment sums").success();
    assert_eq!(room.result("dee")["points"], 9);
}
