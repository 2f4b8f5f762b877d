//! A helper that breaks its contract, and callers that agree with it, are one mistake among a program's several.

use predicates::str::contains;

use crate::common::{Course, edited, flags, losses, lost, printed, program, small, solution, student};

type Edits<'a> = &'a [(&'a str, &'a str)];

const VALID_IS_INVERTED: Edits = &[
    (
        "return row >= 0 && row < boardSize && col >= 0 && col < boardSize;",
        "return row < 0 || row >= boardSize || col < 0 || col >= boardSize;",
    ),
    ("if (!isValidSquare(", "if (isValidSquare("),
];
const HIDES_WITH_STARS: Edits = &[("'?' :", "'*' :")];
const FOUR_PICKS: Edits = &[("safePicks < PICKS_TO_WIN", "safePicks <= PICKS_TO_WIN")];
const REWORDED: Edits = &[("You are safe for now.", "Safe, so far.")];
const KEEPS_SMALL_LETTERS: Edits = &[
    (
        "            (*boardSize)++;",
        "            for (int at = 0; word[at]; at++) gameBoard[*boardSize][at] |= 32;\n            (*boardSize)++;",
    ),
    (": gameBoard[row][col]);", ": gameBoard[row][col] & ~32);"),
    ("%c\\n\", gameBoard[row][col]);", "%c\\n\", gameBoard[row][col] & ~32);"),
    ("case 'S':", "case 's':"),
    ("case 'B':", "case 'b':"),
    ("case 'C':", "case 'c':"),
];

#[test]
fn a_convention_costs_its_owner_and_hides_no_other_mistake() {
    let programs: [(&str, &[Edits], &[&str]); 4] = [
        ("wrong-helper-too", &[VALID_IS_INVERTED, HIDES_WITH_STARS], &["print-board", "main"]),
        ("wrong-caller-too", &[VALID_IS_INVERTED, FOUR_PICKS], &["play-rounds", "main"]),
        (
            "all-three",
            &[VALID_IS_INVERTED, HIDES_WITH_STARS, REWORDED],
            &["print-board", "play-output", "main"],
        ),
        ("own-storage", &[KEEPS_SMALL_LETTERS, FOUR_PICKS], &["read-board", "play-rounds"]),
    ];
    let course = Course::new();
    for (name, edits, _) in programs {
        course.write(&format!("submissions/{name}.c"), edited(&solution("guess"), &edits.concat()));
    }
    let results = course.run(&["--assignment", "guess"]);
    for (name, _, expected) in programs {
        assert_eq!(lost(&results, name), expected, "{name}");
    }
}

#[test]
fn a_run_with_stand_ins_is_quoted_only_where_it_has_to_be_and_says_so() {
    let (course, one_round_less) = (Course::new(), ("atoi(argv[3]);", "atoi(argv[3]) / 2;"));
    let shown = |edits: Edits| {
        let said = printed(&mut course.write("a.c", edited(&solution("rpsls"), edits)).grader(&[
            "check",
            "a.c",
            "--assignment",
            "rpsls",
        ]));
        said[said.find("✗ main:").unwrap()..].split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let own_words =
        shown(&[one_round_less, ("Sheldon won %d game(s), Leonard", "Sheldon took %d game(s), Leonard")]);
    assert!(own_words.contains("Sheldon took") && !own_words.contains("This run had"), "{own_words}");
    let replaced =
        shown(&[one_round_less, ("if (sheldonWins > leonardWins) {", "if (*(volatile int *)NULL) {")]);
    assert!(replaced.contains("This run had a right `displayResults` in place of yours."), "{replaced}");
}

#[test]
fn leaving_out_a_heading_and_what_it_heads_is_one_mistake() {
    let ending = ("    printf(\"The board game was\\n\");\n    printBoard(boardSize, gameBoard, 0);\n", "");
    let course = Course::new();
    let said = printed(&mut course.write("a.c", edited(&solution("guess"), &[ending])).grader(&[
        "check",
        "a.c",
        "--assignment",
        "guess",
    ]));
    assert!(
        said.contains("The final board: the message is missing") && !said.contains("The other text"),
        "{said}"
    );
}

#[test]
fn the_order_of_a_programs_constants_moves_no_mark() {
    let rubric = "[functions]\nprototypes = ['int yes(void)']\ndriver = ['driver.c']\nconstants = ['guess']";
    let course = small(rubric, "[[case]]\nname = 'a'\ncall = 'ask'\ntests = ['yes']");
    course.write(
        "cases/small/driver.c",
        "#include \"grader.h\"\nint yes(void);\n\
         void guess(void) { const char *n; long v; for (int i = 0; grader_constant(i, &n, &v); i++) grader_propose(\"yes=%ld\", v); }\n\
         void ask(void) { grader_report(\"%d\", yes() == grader_value(\"yes\")); }",
    );
    course.write("reference/small/solution.c", "#define YES 1\n#define NO 0\nint yes(void) { return YES; }");
    course.write("a.c", "#define NO 0\n#define YES 1\nint yes(void) { return YES; }");
    course.grader(&["check", "a.c", "--assignment", "small"]).assert().success().stdout(contains("10 / 10"));
}

#[test]
fn a_criterion_that_was_not_reached_gets_the_share_that_the_program_has_earned() {
    let course = Course::new();
    let criterion = |id: &str, more: &str| format!("[[criterion]]\nid = '{id}'\nfor = 'It'\n{more}\n");
    let criteria =
        [("first", "points = 6"), ("second", "points = 4"), ("runs", "deduct = 1\nby = 'crashes'")];
    course.write(
        "rubrics/two.toml",
        format!(
            "format = 1\ntitle = 'Two'\npoints = 10\n{}",
            criteria.map(|(id, more)| criterion(id, more)).concat()
        ),
    );
    let case = |id: &str, typed: u32| {
        format!("[[case]]\nname = '{id}'\ncriterion = '{id}'\ntyped = [{typed}]\nexpect = '6'\n")
    };
    course.write("cases/two/cases.toml", format!("format = 1\n{}{}", case("first", 2), case("second", 1)));
    course.write("submissions/half.c", program("int n; scanf(\"%d\", &n); printf(\"%d\\n\", 6 / (n - 1));"));
    course.write("submissions/nothing.c", program("abort();"));
    let results = course.run(&["--assignment", "two"]);
    assert_eq!(losses(student(&results, "half")), "second=2.4 runs=-1");
    assert_eq!(losses(student(&results, "nothing")), "first=0 second=0 runs=-1");
    assert_eq!(flags(student(&results, "half")), ["not-judged"]);
}
