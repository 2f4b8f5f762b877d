//! The facts engine on conversations that are written out here, with no program behind them.

use super::*;
use crate::assignment::{CaseOrigin, Compare, Document, Draw, Input, Judge, Setup, Start};
use crate::model::crash::Crash;
use crate::model::explanation::Ground;
use crate::run::{Ending, Voice};

const RUBRIC: &str = "format = 1\ntitle = ''\npoints = 0\ncriterion = [
    { id = 'sum', for = '' }, { id = 'size', for = '' }, { id = 'input', for = '' }, { id = 'end', for = '' },
]";

/// A program that adds up numbers, refuses negative ones, and stops at 0.
const ADDER: &str = r#"
    ending = { criterion = "end" }
    fact = [
        { name = "refusal", says = "No negatives.", criterion = "input", means = "refused" },
        { name = "sum", says = "Sum: {n}", criterion = "sum", means = "taken", follows = ["sum"] },
        { name = "big", says = "That is big.", like = ["huge"], criterion = "size", follows = ["sum"] },
        { name = "small", says = "That is small.", like = ["tiny"], criterion = "size", follows = ["sum"] },
        { name = "bye", says = "Bye.", criterion = "end", means = "over" },
    ]
"#;

const GAMES: [&str; 3] = [
    "Number?|>4|Sum: 4|That is small.|>9|Sum: 13|That is big.|>0|Bye.",
    "Number?|>20|Sum: 20|That is big.|>1|Sum: 21|That is big.|>0|Bye.",
    "Number?|>-3|No negatives.|>2|Sum: 2|That is small.|>0|Bye.",
];

pub fn facts(text: &str) -> Facts {
    let document = |text: &str| Document::new(String::new(), text.as_bytes()).unwrap();
    Facts::load(&document(&format!("format = 1\n{text}")), &document(RUBRIC).parse().unwrap()).unwrap()
}

/// Lines end at `|`, a typed one starts with `>`, and `!` is a crash.
pub fn conversation(script: &str) -> Arc<Conversation> {
    let mut run = Conversation::default();
    for line in script.split('|') {
        match line.strip_prefix('>') {
            Some(typed) => run.push(Voice::Typed, typed.as_bytes()),
            None if line == "!" => run.ending = Ending::Crashed(Crash::Division, None),
            None => run.push(Voice::Printed, format!("{line}\n").as_bytes()),
        }
    }
    Arc::new(run)
}

pub fn case(facts: &Arc<Facts>) -> Case {
    let (tests, args, files, rolls) = Default::default();
    let input = Input::Typed(vec![]);
    Case {
        name: "a case".into(),
        hidden: false,
        criterion: None,
        situation: None,
        wording: Some("wording".into()),
        spacing: None,
        setup: Setup { start: Start::WholeProgram, tests, args, input, end_of_input: false, files, rolls },
        judge: Judge::Facts { facts: facts.clone(), stated: None },
        compare: Compare::default(),
        origin: CaseOrigin { file: String::new(), entry: String::new(), facts: None, data: vec![] },
    }
}

fn comparison<'a>(case: &'a Case, games: &[(String, String)]) -> Comparison<'a> {
    let trial = |(expected, actual): &(String, String)| Trial {
        actual: conversation(actual),
        expected: Some(conversation(expected)),
        ..Trial::not_run(case)
    };
    Comparison::new(case.facts().unwrap(), games.iter().map(trial).collect())
}

#[derive(Default)]
struct Found {
    /// Each is "criterion: mistake".
    faults: Vec<String>,
    /// Each is "situation: reason".
    not_judged: Vec<String>,
    flags: Vec<&'static str>,
    rewordings: Vec<(String, Ground)>,
}

fn judged(facts_text: &str, games: &[(String, String)]) -> Found {
    let case = case(&Arc::new(facts(facts_text)));
    let (verdicts, rewordings) = comparison(&case, games).verdicts(false);
    let mut found = Found {
        rewordings: rewordings.into_iter().map(|it| (it.fact, it.because)).collect(),
        ..Found::default()
    };
    found.flags.extend(verdicts.iter().filter_map(|verdict| verdict.flag.as_ref()).map(Flag::code));
    for check in verdicts.iter().flat_map(|verdict| &verdict.checks) {
        match &check.finding {
            Finding::Wrong(fault) => {
                found.faults.push(format!("{}: {}", check.criterion, fault.mistake.code()))
            }
            Finding::NotJudged(why) => found.not_judged.push(format!("{}: {why:?}", check.situation)),
            Finding::Right | Finding::RightByDefault => {}
        }
    }
    for list in [&mut found.faults, &mut found.not_judged] {
        list.sort();
        list.dedup();
    }
    found.flags.dedup();
    found
}

/// The adder's games, as a program with these differences would play them.
fn adder(edits: &[(&str, &str)]) -> Found {
    assert!(edits.iter().all(|(from, _)| GAMES.concat().contains(from)));
    let edit = |game: &str| edits.iter().fold(game.to_owned(), |game, (from, to)| game.replace(from, to));
    judged(ADDER, &GAMES.map(|game| (game.to_owned(), edit(game))))
}

#[test]
fn the_reference_itself_has_no_fault_and_is_wholly_judged() {
    let found = adder(&[]);
    assert!(found.faults.is_empty() && found.not_judged.is_empty() && found.rewordings.is_empty());
}

#[test]
fn what_follows_from_a_wrong_value_is_not_charged_again() {
    let found = adder(&[("Sum: 13|That is big.", "Sum: 9|That is small.")]);
    assert_eq!(found.faults, ["sum: wrong-value"]);
    assert_eq!(found.not_judged, ["big: FollowsMistake"]);
}

#[test]
fn a_wrong_message_after_a_right_value_is_charged() {
    assert_eq!(adder(&[("Sum: 13|That is big.", "Sum: 13|That is small.")]).faults, ["size: wrong-message"]);
    assert_eq!(adder(&[("Sum: 13|That is big.", "Sum: 13")]).faults, ["size: missing-message"]);
    assert_eq!(
        adder(&[("Sum: 2|That is small.", "Sum: 2|That is small.|That is big.")]).faults,
        ["size: stray-message"]
    );
}

#[test]
fn taking_a_bad_input_is_charged_once_and_ends_the_comparison() {
    let found = adder(&[("No negatives.|>2|Sum: 2", "Sum: -3|That is small.|>2|Sum: -1")]);
    assert_eq!(found.faults, ["input: input-not-refused"]);
    assert!(found.not_judged.contains(&"sum: NotReached".to_owned()));
}

#[test]
fn refusing_a_good_input_and_ending_early_have_their_own_owners() {
    assert_eq!(adder(&[("Sum: 20|That is big.", "No negatives.")]).faults, ["input: input-refused"]);
    assert_eq!(adder(&[("|>1|Sum: 21|That is big.|>0|Bye.", "")]).faults, ["end: ends-early"]);
}

#[test]
fn a_crash_costs_what_was_to_be_said_next() {
    let found = adder(&[("Sum: 13|That is big.|>0|Bye.", "Sum: 13|!")]);
    assert_eq!(found.faults, ["size: crashed"]);
    assert!(found.not_judged.contains(&"bye: Crashed".to_owned()));
}

#[test]
fn other_words_are_placed_by_pattern_value_and_place_and_cost_only_the_wording() {
    let found = adder(&[("Sum: ", "So far "), ("That is big.", "How huge"), ("That is small.", "Poca cosa")]);
    assert_eq!(found.faults, ["wording: reworded"]);
    let grounds = [("sum", Ground::Values), ("small", Ground::Place), ("big", Ground::PatternAndValues)];
    assert_eq!(found.rewordings, grounds.map(|(fact, ground)| (fact.to_owned(), ground)));
}

#[test]
fn a_pattern_keeps_swapped_messages_from_passing_for_a_rewording() {
    let found = adder(&[("That is big.", "How tiny"), ("That is small.", "How huge")]);
    assert_eq!(found.faults, ["size: wrong-message"]);
}

#[test]
fn a_wrong_value_in_other_words_is_still_wrong() {
    let found = adder(&[("Sum: 21", "Sum: 22"), ("Sum: ", "So far ")]);
    assert_eq!(found.faults, ["sum: wrong-value", "wording: reworded"]);
}

#[test]
fn a_message_that_only_mostly_stands_in_one_place_is_a_flagged_guess() {
    let found = adder(&[
        ("Sum: 2|That is small.", "Sum: 2|Mucho"),
        ("That is big.", "Mucho"),
        ("That is small.", "Poco"),
    ]);
    assert_eq!(
        (found.faults, found.flags),
        (vec!["size: wrong-message".to_owned(), "wording: reworded".into()], vec!["guessed-meaning"])
    );
}

#[test]
fn a_line_that_cannot_be_placed_where_a_fact_is_missing_is_flagged() {
    let found = judged(ROWS, &[("Row 20|Row 21".into(), "Row 20|twenty-one".into())]);
    assert_eq!(found.faults, ["sum: missing-message", "wording: other-text"]);
    assert_eq!(found.flags, ["unplaced-line"]);
}

const ROWS: &str = "fact = [{ name = 'row', says = 'Row {n}', criterion = 'sum' }]";

fn rows(numbers: impl Iterator<Item = usize>) -> String {
    numbers.map(|number| format!("Row {number}")).collect::<Vec<_>>().join("|")
}

#[test]
fn a_wrong_value_is_found_however_late_it_comes() {
    let wrong = rows((0..5000).map(|number| if number == 4321 { 1 } else { number }));
    assert_eq!(judged(ROWS, &[(rows(0..5000), wrong)]).faults, ["sum: wrong-value"]);
}

#[test]
fn one_row_too_few_or_too_many_does_not_shift_all_the_others() {
    let faults = |said: String| judged(ROWS, &[(rows(0..500), said)]).faults;
    assert_eq!(faults(rows((0..500).filter(|number| *number != 7))), ["sum: missing-message"]);
    assert_eq!(faults(rows([999].into_iter().chain(0..500))), ["wording: other-text"]);
}

#[test]
fn a_flood_of_debugging_lines_costs_only_the_wording_and_hides_no_mistake() {
    let alike: String = (0..3000).map(|number| format!("i = {number}|")).collect();
    let letters =
        |number: usize| number.to_string().bytes().map(|digit| char::from(digit + 49)).collect::<String>();
    let unlike: String = (0..3000).map(|number| format!("at {}|", letters(number))).collect();
    for flood in [alike, unlike] {
        let flooded = format!("{flood}Sum: ");
        let found = adder(&[("Sum: ", &flooded)]);
        assert_eq!((found.faults, found.flags), (vec!["wording: other-text".to_owned()], vec![]));
        let found = adder(&[("Sum: 21", "Sum: 22"), ("Sum: ", &flooded)]);
        assert_eq!(found.faults, ["sum: wrong-value", "wording: other-text"]);
        assert_eq!(found.flags, ["lines-passed-over"]);
    }
}

#[test]
fn facts_that_the_reference_never_says_leave_the_case_not_judged() {
    let found = judged(ROWS, &[("Line 1".into(), "Line 2".into())]);
    assert_eq!(found.not_judged, ["what the program says: NoFacts"]);
}

#[test]
fn a_move_in_other_words_is_looked_for_beside_them_but_not_in_an_echo() {
    let text =
        "fact = [{ name = 'roll', says = 'Rolled {n}', criterion = 'sum', draw = { from = 1, to = 6 } }]";
    let case = case(&Arc::new(facts(text)));
    let game =
        |(typed, roll)| (String::new(), format!(">{typed}|You said {typed}|The die shows {roll} of 600"));
    let mut comparison = comparison(&case, &[(1, 4), (2, 6), (3, 1)].map(game));
    let places = comparison.draw_places();
    assert_eq!(
        places.iter().map(|place| comparison.moves(1, place)).collect::<Vec<_>>(),
        [Some(vec![6]), None]
    );
    let misfits = [">2|Rolled 6", ">2|Rolled 5"].map(|replay| comparison.misfit(1, &conversation(replay)));
    assert_eq!(misfits, [0, 1]);
}

/// What is found about moves from 1 to `to`, in games of four moves.
fn randomness(to: i32, games: usize, moves: impl Fn(i32, i32) -> i32) -> Vec<&'static str> {
    let games: Vec<Vec<_>> =
        (0..games as i32).map(|game| (0..4).map(|round| (moves(game, round), to)).collect()).collect();
    let games: Vec<_> = games.iter().map(Vec::as_slice).collect();
    let code = |(_, finding)| match finding {
        Finding::Wrong(fault) => fault.mistake.code(),
        Finding::NotJudged(why) => why.into(),
        _ => "right",
    };
    draws::judge(&Draw { from: 1, to, at_most: None }, &games).into_iter().map(code).collect()
}

#[test]
fn moves_must_cover_their_range_and_vary() {
    let mixed = |game: i32, round: i32| game * 7 + round * round * (game % 5 + 1) + round;
    assert_eq!(randomness(6, 40, |game, round| mixed(game, round) % 6 + 1), ["right", "right"]);
    assert_eq!(randomness(6, 40, |game, round| mixed(game, round) % 5 + 1), ["never-drawn", "right"]);
    assert_eq!(randomness(4, 40, |_, round| round + 1), ["right", "same-first-draw"]);
    assert_eq!(randomness(6, 40, |game, _| game % 6 + 1), ["right", "draw-reused"]);
    assert_eq!(randomness(100, 40, |game, round| mixed(game, round) % 50 + 1), ["part-of-range", "right"]);
    assert_eq!(randomness(100, 40, |game, round| mixed(game, round) % 100 + 1), ["right"]);
}

#[test]
fn too_few_games_leave_the_randomness_not_judged() {
    assert_eq!(randomness(6, 3, |game, round| (game + round) % 6 + 1), ["too-few-draws"; 2]);
}
