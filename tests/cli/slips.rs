//! Finding the small edits that put a wrong program right, and what each person is then told.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::{Course, edited, flags, has_number, printed, small, solution, student};

const MEAN: &str = r#"#include <stdio.h>
int main(void)
{
    int count, sum = 0;
    scanf("%d", &count);
    for (int i = 1; i <= count; i++) {
        int mark;
        scanf("%d", &mark);
        sum += mark;
    }
    if (count == 0)
        printf("No marks\n");
    else
        printf("Mean: %.1f\n", (double)sum / count);
    return 0;
}
"#;
const NO_AMPERSAND: (&str, &str) = ("&count", "count");
const STOPS_EARLY: (&str, &str) = ("<= count", "< count");
const LIMIT: &str = "[slips]\nmost = 2\n";

fn course(more_rubric: &str) -> Course {
    let inputs = ["0", "1 7", "2 3 4", "2 8 2", "3 1 2 4", "3 9 9 9", "4 0 5 5 1", "5 1 2 3 4 31337"];
    let case = |(at, input): (usize, &&str)| {
        format!("[[case]]\nname = 'c{at}'\ninput = '{input}'\nhidden = {}\n", at == 7)
    };
    let course = small(more_rubric, &inputs.iter().enumerate().map(case).collect::<String>()).with_slips();
    course.write("reference/small/solution.c", MEAN);
    course
}

fn hand_in(course: &Course, name: &str, edits: &[(&str, &str)]) {
    course.write(&format!("submissions/{name}.c"), edited(MEAN, edits));
}

/// A graded class in which `a` and `b` lack an `&`, which costs 2 of 10 with the limit.
pub fn graded_with_a_slip() -> Course {
    let course = course(LIMIT);
    ["a", "b"].iter().for_each(|name| hand_in(&course, name, &[NO_AMPERSAND]));
    run(&course);
    course
}

fn run(course: &Course) -> Value {
    course.run(&["--assignment", "small"])
}

/// Each line of a submission's slips, as it is once mended.
fn mended(submission: &Value) -> Vec<(u64, &str)> {
    let lines = submission["slips"].as_array().into_iter().flatten();
    lines.map(|it| (it["line"].as_u64().unwrap(), it["after"].as_str().unwrap().trim())).collect()
}

#[test]
fn one_slip_two_slips_and_a_typo_are_found_and_a_wrong_idea_is_only_pointed_at() {
    let course = course("");
    hand_in(&course, "right", &[]);
    hand_in(&course, "crashes", &[NO_AMPERSAND]);
    hand_in(&course, "two", &[("(double)sum / count", "(double)(sum / count)"), ("== 0", "== -1")]);
    hand_in(&course, "typo", &[("Mean:", "Maen:"), STOPS_EARLY]);
    hand_in(&course, "repaired", &[("    }\n    if", "    if"), ("sum = 0", "sum = 1")]);
    hand_in(
        &course,
        "largest",
        &[("sum += mark", "sum = mark > sum ? mark : sum"), ("(double)sum / count", "sum * 1.0")],
    );
    let results = run(&course);
    let of = |name| student(&results, name);

    let line = json!({"file": "crashes.c", "line": 5, "before": "    scanf(\"%d\", count);", "after": "    scanf(\"%d\", &count);",
        "slip": 1, "what": "the `&` is missing in `scanf`"});
    assert_eq!(of("crashes")["slips"], json!([line]));
    assert_eq!(mended(of("two")).iter().map(|it| it.0).collect::<Vec<_>>(), [11, 14]);
    let typo = r#"printf("Mean: %.1f\n", (double)sum / count);"#;
    assert_eq!(mended(of("typo")), [(6, "for (int i = 1; i <= count; i++) {"), (14, typo)]);
    assert_eq!(mended(of("repaired")), [(4, "int count, sum = 0;")]);
    assert!(of("right").get("slips").is_none() && of("largest").get("slips").is_none());
    assert_eq!(of("largest")["first_wrong_output"], json!({"file": "largest.c", "line": 14}));
    // This rubric sets no limit.
    assert_eq!(of("crashes")["points"], 0);
}

#[test]
fn a_limit_gives_points_back_until_a_ta_rejects_the_slip_or_sets_the_mark() {
    let course = course(LIMIT);
    ["a", "b", "c"].iter().for_each(|name| hand_in(&course, name, &[NO_AMPERSAND]));
    let results = run(&course);
    let a = student(&results, "a");
    assert_eq!(
        (&a["points"], &a["given_back"], &a["criteria"][0]["points"]),
        (&json!(8), &json!(8), &json!(0))
    );
    assert!(!flags(a).contains(&"zero"));
    let why = "The mark by the cases is 0. One slip costs 10 there, and a slip may cost at most 2.";
    assert!(
        course.read("grades/report/small/a.html").contains(why)
            && course.read("grades/feedback/small/a.html").contains(why)
    );
    assert!(
        course
            .read("grades/index.html")
            .contains("<b class=\"count\" title=\"Students\">3</b> <span>The <code")
    );

    course
        .grader(&["reject", "a", "4", "--ta", "kim"])
        .assert()
        .code(2)
        .stderr(contains("no slip of a stands on line 4"));
    course.grader(&["override", "b", "output", "5", "--why", "Nearly", "--ta", "kim"]).assert().success();
    assert!(course.read("grades/decisions/kim.toml").contains("format = 1"));
    course.grader(&["reject", "a", "5", "--ta", "kim"]).assert().success().stdout(contains("total 0 / 10"));
    assert!(course.read("grades/decisions/kim.toml").contains("format = 2"));
    assert!(!course.read("grades/feedback/small/a.html").contains("Slip"));

    // A new limit needs no new search, and the decisions outlast it.
    course.write("rubrics/small.toml", course.read("rubrics/small.toml").replace("most = 2", "most = 3"));
    let results = run(&course);
    assert_eq!(["a", "b", "c"].map(|name| student(&results, name)["points"].as_i64().unwrap()), [0, 5, 7]);
    assert!(student(&results, "a").get("slips").is_none());
}

#[test]
fn a_student_gets_the_marks_first_and_then_as_much_of_a_hint_as_the_rubric_allows() {
    let told = |hint: &str| {
        let course = course(&format!("{LIMIT}{hint}"));
        hand_in(&course, "a", &[STOPS_EARLY]);
        run(&course);
        let check =
            |more: &[&str]| printed(course.grader(&["check", "submissions/a.c", "-a", "small"]).args(more));
        let said = check(&[]);
        assert!(said.find("Total: ") < said.find("Total with the limit on slips: 8 / 10"), "{said}");
        let all = [
            said,
            check(&["--json"]),
            check(&["--for", "autolab"]),
            course.read("grades/feedback/small/a.html"),
        ];
        assert!(all.iter().all(|it| !has_number(it, 31337)));
        let has_change = |it: &String| it.replace("&lt;", "<").replace("&#60;", "<").contains("i <= count");
        all.map(|it| {
            [
                ["a.c:6", "\"line\": 6", ">line&nbsp;6<"].iter().any(|place| it.contains(place)),
                has_change(&it),
                it.contains("one too early"),
            ]
        })
    };
    assert_eq!(told("hint = 'none'"), [[false; 3]; 4]);
    assert_eq!(told(""), [[true, false, false]; 4]);
    assert_eq!(told("hint = 'change'"), [[true; 3]; 4]);
}

#[test]
fn with_one_case_an_edit_that_merely_fits_it_is_not_offered() {
    let course = small("", "[[case]]\nname = 'a'\ninput = '5'\nexpect = '10'").with_slips();
    course.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * n); }",
    );
    course
        .grader(&["check", "a.c", "-a", "small"])
        .assert()
        .stdout(contains("Slips").not().and(contains("a.c:2 printed the first wrong")));
}

#[test]
fn slips_are_found_in_games_and_in_functions() {
    let course = Course::new().with_slips();
    let slips = [
        ("duel", "value > HIGHEST_VALUE", "value >= HIGHEST_VALUE"),
        (
            "rpsls",
            "        return LIZARD;\n    }\n    if (strcmp(shape, \"spock\")",
            "        return PAPER;\n    }\n    if (strcmp(shape, \"spock\")",
        ),
        ("guess", "row < boardSize && col >= 0", "row <= boardSize && col >= 0"),
    ];
    for (game, right, wrong) in slips {
        course.write(&format!("submissions/{game}.c"), edited(&solution(game), &[(right, wrong)]));
    }
    let results = course.run(&[]);
    for (game, ..) in slips {
        let [(line, after)] = mended(student(&results, game))[..] else { panic!("{game}: {results:#}") };
        assert_eq!(solution(game).lines().nth(line as usize - 1).unwrap().trim(), after);
    }
}

#[test]
fn an_edit_after_which_a_missing_move_is_merely_rare_is_no_cure() {
    let course = Course::new().with_slips();
    let right = "return rand() % highest + LOWEST_VALUE;";
    // With `+ 1` after the 20, a 3 would come up once in 20 draws.
    let lopsided =
        "int it = rand() % 20; return it < 10 || highest == 1 ? 1 : it < 20 || highest == 2 ? 2 : 3;";
    let even = "return rand() % (highest == 3 ? 2 : highest) + LOWEST_VALUE;";
    for (name, wrong) in [("lopsided", lopsided), ("even", even)] {
        course.write(&format!("submissions/{name}.c"), edited(&solution("duel"), &[(right, wrong)]));
    }
    let results = course.run(&["--assignment", "duel"]);
    let slips = |name| mended(student(&results, name)).into_iter().map(|it| it.1).collect::<String>();
    assert!(!slips("lopsided").contains("it < 20"), "{}", slips("lopsided"));
    assert!(slips("even").contains("rand()"), "{results:#}");
}

#[test]
fn a_draw_inside_the_loop_is_found_though_no_case_fails_by_itself() {
    const SECRET: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void)
{
    int secret, guess;
    srand(time(NULL));
    secret = rand() % 9 + 1;
    while (scanf("%d", &guess) == 1) {
        puts(guess < secret ? "Low" : guess > secret ? "High" : "Right");
    }
    return 0;
}
"#;
    let case = |at| {
        let guesses = format!("{}{at}", "5 ".repeat(at));
        format!("[[case]]\nname = 'c{at}'\ninput = '{guesses}'\nsides = [9]\ndraws = [{at}]\n")
    };
    let course = small("", &(1..=9).map(case).collect::<String>()).with_slips();
    course.write("reference/small/solution.c", SECRET);
    let draw = "secret = rand() % 9 + 1;";
    course.write("submissions/a.c", edited(SECRET, &[(draw, ""), ("puts(", &format!("{draw} puts("))]));
    let results = run(&course);
    assert_eq!(
        mended(student(&results, "a"))[0],
        (9, &*format!(r#"{draw} while (scanf("%d", &guess) == 1) {{"#))
    );
}

#[test]
fn a_limit_of_nothing_is_refused() {
    let course = course("[slips]\nmost = 0");
    course
        .write("a.c", MEAN)
        .grader(&["check", "a.c", "-a", "small"])
        .assert()
        .code(2)
        .stderr(contains("a slip must cost something"));
}

#[test]
fn a_slip_is_found_beside_loops_that_declare_their_counters() {
    let course = course(LIMIT);
    let reading = "    int marks[9];\n    for (int k = 0; k < count; k++) {\n        marks[k] = 0;\n        \
        scanf(\"%d\", &marks[k]);\n    }\n    for (int i";
    let adding = ("int mark;\n        scanf(\"%d\", &mark);", "int mark = marks[i - 1];");
    hand_in(&course, "a", &[("    for (int i", reading), adding, ("count == 0", "count <= 1")]);
    let results = run(&course);
    assert_eq!(mended(student(&results, "a")).iter().map(|(line, _)| *line).collect::<Vec<_>>(), [15]);
}

#[test]
fn the_slip_behind_an_overflow_is_its_size_and_not_a_constant_that_hides_it() {
    let solution = r#"#include <stdio.h>
#include <stdlib.h>
int main(void)
{
    int count, sum = 0;
    scanf("%d", &count);
    struct { long value, more[2]; } *all = NULL;
    for (int i = 0; i < count; i++) {
        int room = (i + 1) * 2;
        all = realloc(all, room * sizeof *all);
        all[i].value = i;
    }
    for (int i = 0; i < count; i++) sum += all[i].value;
    printf("%d\n", sum);
    free(all);
}
"#;
    let memory = "[[criterion]]\nid = 'memory'\nfor = 'Memory'\ndeduct = 1\nby = 'memory'\n";
    let case = |count: usize| format!("[[case]]\nname = 'c{count}'\ninput = '{count}'\n");
    let course = small(memory, &[1, 2, 3, 4, 5, 6, 7, 13].map(case).concat()).with_slips();
    course.write("reference/small/solution.c", solution);
    course.write("submissions/small.c", solution.replace("room * sizeof *all", "room"));
    let line = "all = realloc(all, (room) * sizeof *all);";
    assert_eq!(mended(student(&run(&course), "small")), [(10, line)]);
}

#[test]
fn a_loop_on_feof_is_one_slip_whether_or_not_the_last_line_is_ended() {
    let solution = r#"#include <stdio.h>
int main(void)
{
    int mark, sum = 0;
    while (scanf("%d", &mark) == 1) {
        sum += mark;
    }
    printf("%d\n", sum);
}
"#;
    let cases =
        "[[case]]\nname = 'ended'\ninput = \"3\\n4\\n\"\n[[case]]\nname = 'open'\ninput = \"5\\n9\"\n";
    let course = small("", cases).with_slips();
    course.write("reference/small/solution.c", solution);
    let edit = ("(scanf(\"%d\", &mark) == 1) {", "(!feof(stdin)) {\nscanf(\"%d\", &mark);");
    course.write("submissions/a.c", edited(solution, &[edit]));
    assert_eq!(mended(student(&run(&course), "a")), [(6, "if (scanf(\"%d\", &mark) < 1) break;")]);
}
