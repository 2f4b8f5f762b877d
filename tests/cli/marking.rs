//! One mistake, one deduction: each program here is a solution with one thing changed.

use serde_json::Value;

use crate::common::{Course, edited, losses, printed, solution, student};

/// A name, the edits to the solution, and the marks that are lost.
type Variant<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a str);

fn assert_marks(game: &str, variants: &[Variant]) -> (Course, Value) {
    let course = Course::new();
    for (name, edits, _) in variants {
        course.write(&format!("submissions/{name}.c"), edited(&solution(game), edits));
    }
    let results = course.run(&["--assignment", game]);
    let found: Vec<_> = variants.iter().map(|(name, ..)| (*name, losses(student(&results, name)))).collect();
    let wrong: Vec<_> = found.iter().zip(variants).filter(|(found, (.., lost))| found.1 != *lost).collect();
    assert!(
        wrong.is_empty(),
        "{:#?}",
        wrong.iter().map(|(found, (.., lost))| format!("{found:?}, not {lost:?}")).collect::<Vec<_>>()
    );
    (course, results)
}

fn review(results: &Value, name: &str) -> String {
    student(results, name)["review"].as_array().unwrap().iter().map(|why| why.as_str().unwrap()).collect()
}

fn shown(course: &Course, name: &str) -> String {
    printed(&mut course.grader(&["show", name]))
}

const DRAW: &str = "return rand() % highest + LOWEST_VALUE;";

#[test]
fn every_legal_way_to_draw_is_right_and_every_other_is_caught() {
    let (course, results) = assert_marks(
        "duel",
        &[
            ("remainder", &[], ""),
            ("scaled", &[(DRAW, "return (int)(rand() / (RAND_MAX + 1.0) * highest) + 1;")], ""),
            ("again", &[(DRAW, "int n; do { n = random() % 3 + 1; } while (n > highest); return n;")], ""),
            (
                "capped",
                &[(DRAW, "int n = rand() % 10 < 2 ? 1 : 2 + rand() % 2; return n > highest ? highest : n;")],
                "",
            ),
            ("reseeded", &[(DRAW, "srand(time(0)); return rand() % highest + 1;")], ""),
            ("unseeded", &[("srand((unsigned)time(NULL));", "")], ""),
            ("from-zero", &[(DRAW, "return rand() % (highest + 1);")], "flow=2"),
            ("overspends", &[(DRAW, "return rand() % 3 + (highest > 0);")], "flow=2"),
            ("never-two", &[(DRAW, "return highest == 3 && rand() % 2 ? 3 : 1;")], "flow=2"),
            ("timid-at-the-end", &[(DRAW, "return highest < 3 ? 1 : rand() % 3 + 1;")], "flow=2"),
            ("constant", &[(DRAW, "return highest > 0;")], "flow=2"),
            (
                "drawn-once",
                &[(DRAW, "static int n = -1; if (n < 0) n = rand(); return n % highest + 1;")],
                "flow=2",
            ),
        ],
    );
    assert!(
        ["remainder", "scaled", "again", "capped", "reseeded"]
            .iter()
            .all(|name| review(&results, name).is_empty())
    );
    assert!(shown(&course, "unseeded").contains("never calls srand"));
    assert!(shown(&course, "reseeded").contains("more than once"));
}

#[test]
fn a_mistake_costs_its_own_criterion_and_not_those_that_follow() {
    assert_marks(
        "duel",
        &[
            ("tie-wins", &[("player_value > computer_value", "player_value >= computer_value")], "winner=2"),
            (
                "swapped",
                &[
                    ("player_value > computer_value", "computer_value  > player_value"),
                    ("player_value < computer_value", "computer_value < player_value"),
                ],
                "winner=1",
            ),
            ("two-a-win", &[("score++", "score += 2")], "score=2"),
            ("unset-score", &[("int score = 0;", "int score;")], "score=1"),
            ("nine-points", &[("STARTING_POINTS 10", "STARTING_POINTS 9")], "flow=2"),
            (
                "plays-on",
                &[
                    ("player_points > 0 && computer_points > 0", "player_points > 0"),
                    (DRAW, "return highest < 1 ? 0 : rand() % highest + 1;"),
                ],
                "flow=2",
            ),
            ("takes-four", &[("value > HIGHEST_VALUE", "value > 4")], "validation=2"),
            ("refuses-three", &[("value > HIGHEST_VALUE", "value >= HIGHEST_VALUE")], "validation=2"),
            (
                "takes-anything",
                &[("value < LOWEST_VALUE || value > HIGHEST_VALUE", "0"), ("value > points", "0")],
                "validation=0",
            ),
            ("silent-draw", &[("printf(\"Draw! No one wins this round!\\n\");", "")], "winner=2"),
            ("no-stop", &[("included.", "included")], "display=2"),
            (
                "keeps-refused",
                &[(
                    "points.\\n\");\n        } else {",
                    "points.\\n\");\n            printf(\"Enter value: \");\n            read_number();\n            return value;\n        } else {",
                )],
                "validation=2",
            ),
            (
                "total-every-round",
                &[(
                    "        player_points -= player_value;",
                    "        player_points -= player_value;\n        if (player_points > 7) printf(\"Player's Final Score is %d + 0 = %d\\n\", score, score);",
                )],
                "display=2",
            ),
            ("one-line", &[("\\n", " ")], ""),
            ("broken-lines", &[("Score is %d\\n", "Score\\nis\\n%d\\n\\n")], ""),
            (
                "holds-the-window",
                &[("    return 0;\n}", "    getchar();\n    getchar();\n    return 0;\n}")],
                "",
            ),
        ],
    );
}

const OTHER_WORDS: [(&str, &str); 11] = [
    ("Player's Final Score is", "Ende:"),
    ("Score is", "Stand"),
    ("Points remaining:", "Rest"),
    ("Value played:", "Zug"),
    ("Enter value:", "Zahl von 1 bis 3?"),
    ("ERROR: you do not have enough points.", "ERROR: zu teuer"),
    ("ERROR: enter values between %d and %d included.", "ERROR: so nicht%.0d%.0d"),
    ("LOWEST_VALUE, HIGHEST_VALUE);", "0, 0);"),
    ("Player wins this round!", "Gut gemacht"),
    ("Computer wins this round!", "Schade"),
    ("Draw! No one wins this round!", "Gleichstand"),
];

#[test]
fn other_words_cost_only_the_wording_and_hide_no_mistake() {
    let with = |more: (&'static str, &'static str)| [&OTHER_WORDS[..], &[more]].concat();
    let (scaled, miscounts) = (
        with((DRAW, "return rand() / (RAND_MAX / highest + 1) + 1;")),
        with(("score++", "score += player_value - computer_value")),
    );
    let (_, results) = assert_marks(
        "duel",
        &[
            ("all", &OTHER_WORDS, "display=1"),
            ("scaled", &scaled, "display=1"),
            ("miscounts", &miscounts, "score=2 display=1"),
            (
                "echoes",
                &[(
                    "int computer_value =",
                    "printf(\"You played %d\\n\", player_value); int computer_value =",
                )],
                "display=2",
            ),
            (
                "wrong-way-round",
                &[("Player wins this round!", "You lose."), ("Computer wins this round!", "You win!")],
                "winner=1",
            ),
            (
                "vague",
                &[
                    ("Player wins this round!", "Next."),
                    ("Computer wins this round!", "Next."),
                    ("Draw! No one wins this round!", "Next."),
                ],
                "winner=0 display=2",
            ),
        ],
    );
    assert_eq!(review(&results, "all"), "");
    assert!(review(&results, "vague").contains("could not be placed"));
}

#[test]
fn crashes_count_by_place_and_warnings_by_kind() {
    let divides =
        ("int highest =", "if (points < 3) return 6 / (points - points * (points > 0));\n    int highest =");
    let (course, results) = assert_marks(
        "duel",
        &[
            ("one-place", &[divides], "runs=2"),
            (
                "two-places",
                &[
                    divides,
                    ("} else if (value > points) {", "} else if (value > points) {\n*(volatile int *)0 = 1;"),
                ],
                "runs=1",
            ),
            ("never-ends-well", &[("    return 0;\n}", "    abort();\n}")], "runs=0"),
            (
                "dies-at-once",
                &[("    srand(", "    abort();\n    srand(")],
                "runs=0 validation=0 score=0 winner=0 flow=0 display=0",
            ),
            ("unused", &[("int score = 0;", "int score = 0, one, two;")], "compiles=2"),
            ("no-include", &[("#include <stdlib.h>", "#define EXIT_SUCCESS 0")], "compiles=2"),
            ("typo", &[("printf(\"Game", "prinft(\"Game")], "compiles=2"),
            (
                "own-names",
                &[("read_number", "read"), ("ask_player", "mmap"), ("pick_for_computer", "getch")],
                "",
            ),
            ("hangs-on-letters", &[("return LOWEST_VALUE - 1;", "for (;;) {}")], ""),
            (
                "hopeless",
                &[
                    ("int main(void)", "begin the game here"),
                    ("while (1)", "repeat for ever until it is right"),
                ],
                "compiles=0 runs=0 validation=0 score=0 winner=0 flow=0 display=0",
            ),
        ],
    );
    assert_eq!(review(&results, "typo"), "1 compile error was repaired");
    assert!(
        review(&results, "dies-at-once")
            .ends_with("crashed or hung first: `validation`, `score`, `winner`, `flow`, `display`")
    );
    assert!(review(&results, "hopeless").contains("does not compile"));
    assert!(shown(&course, "one-place").contains("divided by zero"));
    assert!(shown(&course, "hangs-on-letters").contains("spun for ever after you typed \"two\""));
}

#[test]
fn each_function_is_judged_alone_with_the_students_own_constants() {
    let bare_numbers = [
        (
            "enum { UNKNOWN_SHAPE, ROCK, PAPER, SCISSORS, LIZARD, SPOCK };",
            "enum { UNKNOWN_SHAPE, A = 7, B = 14, C = 21, D = 28, E = 35 };",
        ),
        ("ROCK", "A"),
        ("PAPER", "B"),
        ("SCISSORS", "C"),
        ("return LIZARD;\n    }\n    if", "return E;\n    }\n    if"),
        ("LIZARD", "D"),
        ("SPOCK", "E"),
    ];
    let (_, results) = assert_marks(
        "rpsls",
        &[
            ("right", &[], ""),
            (
                "other-numbers",
                &[("TIE, SHELDON_WINS, LEONARD_WINS", "LEONARD_WINS = -1, TIE = 'x', SHELDON_WINS = 1 << 8")],
                "",
            ),
            (
                "static-helper",
                &[
                    ("int getBetterShape(", "static int getBetterShape("),
                    ("        return PAPER;\n    case PAPER:", "        return SPOCK;\n    case PAPER:"),
                ],
                "better-shape=8",
            ),
            (
                "winners-swapped",
                &[("? SHELDON_WINS : LEONARD_WINS", "? LEONARD_WINS : SHELDON_WINS")],
                "determine-winner=2.5",
            ),
            ("no-ties", &[("return TIE;", "return LEONARD_WINS;")], "determine-winner=12.5"),
            ("bare-numbers", &bare_numbers, "convert-shape=8"),
            ("crashes", &[("(*pTieCount)++;", "*(volatile int *)0 = *pTieCount;")], "update-scores=3.33"),
            ("spins", &[("game++", "game += 0")], "play-game=3"),
            (
                "debug-line",
                &[("int sheldonWins;\n", "int sheldonWins;\n    puts(\"here\");\n")],
                "determine-winner=12.86",
            ),
            ("misspelt", &[("getBetterShape", "getBeterShape")], "prototypes=-5"),
            (
                "not-lowered",
                &[("strlwr(argv[2])", "argv[2]"), ("leonardsShape == UNKNOWN_SHAPE", "0")],
                "main=12.86",
            ),
            ("one-more", &[("game < numberGames", "game <= numberGames")], ""),
            ("one-more-in-main", &[("atoi(argv[3])", "atoi(argv[3]) + 1")], ""),
        ],
    );
    assert_eq!(review(&results, "right"), "");
    assert!(review(&results, "one-more").contains("playGame plays one round more"));
    assert!(review(&results, "one-more-in-main").contains("main asks for one round more"));
}

#[test]
fn a_function_that_calls_a_wrong_one_keeps_its_marks() {
    let only_sized = (
        "    *boardSize = 0;\n",
        "    fscanf(filePtr, \"%d\", boardSize);\n    for (int i = 0; i < *boardSize * *boardSize; i++) {\n        fscanf(filePtr, \" %c\", &gameBoard[i / *boardSize][i % *boardSize]);\n    }\n    return;\n",
    );
    let (course, results) = assert_marks(
        "guess",
        &[
            ("right", &[], ""),
            ("own-menu", &[("R does not count.", "You have hit a bad square.")], ""),
            ("size-line", &[only_sized], ""),
            ("shows-all", &[("useQuestionMark ? '?' :", "useQuestionMark > 1 ? '?' :")], "print-board=6.5"),
            ("one-past", &[("row < boardSize && col", "row <= boardSize && col")], "main=21.88"),
            ("mirrored", &[("&row, &col) != 2", "&col, &row) != 2")], "play-square=8.33"),
            ("two-picks", &[("PICKS_TO_WIN 3", "PICKS_TO_WIN 2")], "play-rounds=7.14"),
            (
                "no-tile-line",
                &[("printf(\"The game board tile was %c\\n\", gameBoard[row][col]);", "")],
                "play-output=12.5",
            ),
            (
                "counts-from-one",
                &[(
                    "        if (!isValidSquare(",
                    "        row--;\n        col--;\n        if (!isValidSquare(",
                )],
                "play-square=6.67",
            ),
            ("tile-as-number", &[("tile was %c", "tile was %d")], "play-output=12.5"),
            ("size-not-set", &[("    *boardSize = 0;\n", "")], "main=20"),
            ("off-the-array", &[("r >= 0 && r < BOARD_SIZE &&", "")], "bonus=2"),
            (
                "goto",
                &[
                    ("            continue;", "            goto again;"),
                    ("    while (safePicks <", "again:\n    while (safePicks <"),
                ],
                "no-goto=-10",
            ),
            (
                "changed",
                &[
                    (
                        "int isValidSquare(int row, int col, int boardSize)",
                        "int isValidSquare(int boardSize, long row, long col)",
                    ),
                    ("isValidSquare(row, col, boardSize)", "isValidSquare(boardSize, row, col)"),
                ],
                "prototypes=-5",
            ),
        ],
    );
    assert!(shown(&course, "size-line").contains("starts with a line that gives the size"));
    assert!(review(&results, "size-not-set").contains("fail together"));
    assert!(review(&results, "changed").contains("could not be tested by itself"));
}

#[test]
fn the_sanitizer_names_a_line_and_moves_no_mark() {
    let course = Course::new();
    let overflows = edited(
        &solution("duel"),
        &[("    srand(", "    char *name = malloc(4);\n    name[score + 4] = 0;\n    srand(")],
    );
    let line = overflows.lines().position(|line| line.contains("name[score")).unwrap() + 1;
    course.write("a.c", overflows).write("right.c", solution("duel"));
    let advice = |args: &[&str]| {
        String::from_utf8(course.grader(args).assert().success().get_output().stdout.clone()).unwrap()
    };
    assert!(
        advice(&["check", "a.c", "--sanitize"])
            .contains(&format!("a.c:{line}: The sanitizer found a memory error here: heap buffer overflow"))
    );
    assert!(!advice(&["check", "right.c", "--sanitize"]).contains("sanitizer"));
}
