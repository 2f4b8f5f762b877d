//! `grader check --explain` gives the reason for every choice, and tells nothing of a hidden case.

use crate::common::{Course, edited, printed, program, small, solution};

/// The explanation alone, on one line.
fn explained(course: &Course, source: String) -> String {
    let said = printed(&mut course.write("main.c", source).grader(&["check", "main.c", "--explain"]));
    said.split_once("How it was graded").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn assert_says(explanation: &str, parts: &[&str]) {
    for part in parts {
        assert!(explanation.contains(part), "no `{part}` in: {explanation}");
    }
}

#[test]
fn commands_rewordings_and_the_place_of_the_moves_are_explained() {
    let edits =
        [("Value played", "La macchina gioca"), ("Player wins this round!", "Bravo"), ("Score is", "Punti")];
    assert_says(
        &explained(&Course::new(), edited(&solution("duel"), &edits)),
        &[
            "-S -o .unit.s ./main.c",
            "-o .program",
            "won the computer's move is read from the number beside \"la macchina gioca\": the replay is off by 0",
            "lost the computer's move is read from nowhere",
            "\"Bravo\" is a win, because it stands where that is due",
            "is the score, because it holds that fact's values",
        ],
    );
}

#[test]
fn constants_readings_and_stand_ins_are_explained() {
    let edits = [("game < numberGames", "game <= numberGames"), ("(*pTieCount)++", "(*pTieCount) += 2")];
    assert_says(
        &explained(&Course::new(), edited(&solution("rpsls"), &edits)),
        &[
            "Constants The numbers that earn the most win",
            "won rock=",
            "won playGame plays one round more than ROUNDS",
            "lost exactly ROUNDS rounds",
            "Passed with them, so the mistake is a helper's",
            "Failed with them too",
        ],
    );
}

#[test]
fn a_hidden_case_stays_hidden() {
    let cases = "facts = 'facts.toml'\n[[case]]\nname = 'open'\ntyped = ['a']\n\
        [[case]]\nname = 'SECRET'\nhidden = true\ntyped = ['SECRET']\n\
        [[case]]\nname = 'SECRET too'\nhidden = true\ntyped = ['hang']";
    let course = small("[limits]\ncpu_seconds = 0.05\n", cases);
    course.write("cases/small/facts.toml", "format = 1\n[[fact]]\nname = 'the length'\nsays = 'Length {n}'");
    let reading = |then: &str| program(&format!(r#"char s[9]; scanf("%8s", s); {then}"#));
    course.write("reference/small/solution.c", reading(r#"printf("Length %zu", strlen(s));"#));
    let explanation =
        explained(&course, reading(r#"while (*s == 'h') {} printf("%s has %zu", s, strlen(s));"#));
    assert_says(&explanation, &["\"a has 1\" is the length"]);
    assert!(!explanation.to_lowercase().contains("secret"), "{explanation}");
}
