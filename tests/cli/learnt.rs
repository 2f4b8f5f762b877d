//! An assignment that `grader new` learns from a solution, and `grader learn` learns again.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{Course, edited, files, flags, losses, lost, printed, program, student};

const PARKING: &str = r#"int hours, total = 0, cars = 0;
    printf("Hours (0 to stop): ");
    while (scanf("%d", &hours) == 1 && hours != 0) {
        if (hours < 0 || hours > 24) {
            puts("That is not a stay.");
        } else {
            int fee = hours <= 3 ? 2 * hours : 6 + (hours - 3) * 3;
            printf("Fee: %d\n", fee);
            total += fee;
            cars++;
        }
        printf("Hours (0 to stop): ");
    }
    printf("Cars: %d\nTakings: %d\n", cars, total);
    if (total >= 50) puts("A good day."); else puts("A quiet day.");"#;

/// The same behaviour, written in another way and in other words.
const PARKING_ANEW: &str = r#"int stay = 1, sum = 0, count = 0;
    puts("=== Welcome to my car park ===");
    for (;;) {
        printf("How long did it stay? ");
        scanf("%d", &stay);
        if (stay == 0) break;
        if (!(stay > 0 && stay < 25)) { printf("Sorry, impossible!\n"); continue; }
        int price = stay * 2;
        if (stay > 3) price += stay - 3;
        printf("Please pay %d euros\n", price);
        sum = sum + price;
        count = count + 1;
    }
    printf("We had %d vehicles\nand earned %d euros\n", count, sum);
    puts(sum < 50 ? "It was quiet" : "It was good");"#;

/// A course with the assignment `week`, learnt from the statements of a `main` and these inputs.
pub fn learnt(body: &str, inputs: &[&str]) -> Course {
    let course = Course::new();
    course.write("answer.c", program(body));
    let mut new = course.grader(&["new", "week", "--from-solution", "answer.c"]);
    for (at, input) in inputs.iter().enumerate() {
        course.write(&format!("tests/t{at}.in"), input);
    }
    new.args(["--io", "tests"].iter().filter(|_| !inputs.is_empty())).assert().success();
    course
}

/// Grades a class of programs, each given as its name and the statements of its `main`.
pub fn graded(course: &Course, class: &[(&str, String)]) -> Value {
    for (name, body) in class {
        course.write(&format!("submissions/{name}.c"), program(body));
    }
    course.run(&[])
}

pub fn points(results: &Value, name: &str) -> f64 {
    student(results, name)["points"].as_f64().unwrap()
}

fn parking() -> Course {
    learnt(PARKING, &["2\n5\n0\n", "20\n1\n0\n", "-4\n7\n0\n"])
}

#[test]
fn marks_are_those_that_a_ta_would_give() {
    let prompts_only = r#"int n = 1; while (n) { printf("Hours (0 to stop): "); scanf("%d", &n); }
    printf("Cars: 0\nTakings: 0\nA quiet day.\n");"#;
    let results = graded(
        &parking(),
        &[
            ("right", PARKING.into()),
            ("typo", edited(PARKING, &[("good day.", "good day!")])),
            ("anew", PARKING_ANEW.into()),
            ("edge", edited(PARKING, &[("hours > 24", "hours >= 24")])),
            ("always", edited(PARKING, &[("int fee = ", "int fee = 1 + 0 * hours; fee += ")])),
            ("swapped", edited(PARKING_ANEW, &[("sum < 50", "sum >= 50")])),
            ("prompts", prompts_only.into()),
        ],
    );
    assert_eq!(losses(student(&results, "right")), "");
    for name in ["typo", "anew"] {
        assert_eq!(lost(&results, name), ["wording"], "{name}");
        assert_eq!(flags(student(&results, name)), [""; 0], "{name}");
    }
    assert_eq!(lost(&results, "swapped"), ["output", "wording"]);
    // None of the lecturer's inputs has a stay of 24 hours.
    assert_eq!(lost(&results, "edge"), ["output"]);
    let [edge, always, prompts] = ["edge", "always", "prompts"].map(|name| points(&results, name));
    assert!(edge > always && always > 65.0 && prompts < 25.0, "{edge} {always} {prompts}");
}

#[test]
fn the_same_solution_always_gives_the_same_files() {
    let [one, other] = [parking(), parking()].map(|course| files(&course.path("cases")));
    assert_eq!(one, other);
}

#[test]
fn with_no_tests_the_cases_reach_every_branch() {
    let leap = r#"int year; printf("Year: "); scanf("%d", &year);
    if (year % 400 == 0 || (year % 4 == 0 && year % 100 != 0)) puts("Leap year"); else puts("Common year");"#;
    let class = [
        ("right", edited(leap, &[("year % 400 == 0 ||", "!(year % 400) ||")])),
        ("no-400", edited(leap, &[("year % 400 == 0 ||", "")])),
        ("no-100", edited(leap, &[("&& year % 100 != 0", "")])),
    ];
    let results = graded(&learnt(leap, &[]), &class);
    assert_eq!(class.map(|(name, _)| lost(&results, name).concat()), ["", "output", "output"]);

    let menu = r#"int choice, n = 0;
    do {
        printf("1 add, 2 double, 3 show, 4 quit: ");
        if (scanf("%d", &choice) != 1) break;
        switch (choice) {
        case 1: n++; break;
        case 2: n *= 2; break;
        case 3: printf("Now %d\n", n); break;
        case 4: puts("Bye"); break;
        default: puts("No such choice");
        }
    } while (choice != 4);"#;
    let class = [("squares", edited(menu, &[("n *= 2", "n *= n")])), ("right", menu.to_owned())];
    let results = graded(&learnt(menu, &[]), &class);
    assert_eq!(class.map(|(name, _)| lost(&results, name).concat()), ["output", ""]);
}

#[test]
fn new_names_a_branch_that_no_input_reaches() {
    let course = Course::new();
    let body = r#"int n; scanf("%d", &n); if (n * 0 == 1) puts("Never"); printf("Twice: %d\n", 2 * n);"#;
    let mut new =
        course.write("answer.c", program(body)).grader(&["new", "week", "--from-solution", "answer.c"]);
    new.assert().success().stdout(contains("line 8: `n * 0 == 1` is never true"));
}

#[test]
fn found_cases_reach_the_steps_of_a_division_and_both_sides_of_a_check() {
    let boxes = r#"int eggs; scanf("%d", &eggs);
    if (eggs < 1 || eggs > 60) { puts("No such order."); return 0; }
    printf("Boxes: %d\n", eggs / 12);"#;
    let by_tests = "eggs == 60 ? 5 : eggs >= 48 ? 4 : eggs > 36 ? 3 : eggs >= 24 ? 2 : eggs >= 12";
    let class = [
        ("step", edited(boxes, &[("eggs / 12", by_tests)])),
        ("right", edited(boxes, &[("eggs / 12", by_tests), ("> 36", ">= 36")])),
        ("negative", edited(boxes, &[("eggs < 1", "eggs == 0")])),
        ("largest", edited(boxes, &[("eggs > 60", "eggs >= 60")])),
    ];
    let results = graded(&learnt(boxes, &["7\n", "20\n", "0\n"]), &class);
    assert_eq!(class.map(|(name, _)| lost(&results, name).concat()), ["output", "", "output", "output"]);
}

#[test]
fn a_refusal_that_ends_most_runs_is_a_fact_and_no_farewell() {
    let table = r#"int n; scanf("%d", &n);
    if (n < 1 || n > 2) { puts("No such table."); return 0; }
    puts("Squares");
    printf("%d\n", n * n);"#;
    let course = learnt(table, &["1\n", "2\n", "30\n"]);
    assert!(course.read("cases/week/facts.toml").contains("says = \"No such table.\""));
}

#[test]
fn no_found_case_makes_a_scanf_fail() {
    let shelf = r#"char command[20], name[20]; int n, total = 0;
    while (scanf("%19s", command) == 1 && strcmp(command, "end") != 0) {
        if (scanf("%19s %d", name, &n) != 2) break;
        total += strcmp(command, "put") == 0 ? n : -n;
        printf("Total: %d\n", total);
    }"#;
    let course = learnt(shelf, &["put jam 4\nend\n", "put tea 9\nget tea 2\nend\n", "end\n"]);
    let trusting = edited(shelf, &[("!= 2) break;", "!= 2) puts(\"Total: -99\");")]);
    assert_eq!(lost(&graded(&course, &[("trusting", trusting)]), "trusting"), [""; 0]);
}

#[test]
fn a_result_too_large_for_a_whole_number_is_learnt() {
    let huge = r#"int n; scanf("%d", &n); printf("Atoms: %.0f\n", n * 0x1p70);"#;
    assert!(learnt(huge, &["2\n"]).read("cases/week/facts.toml").contains("Atoms: {n}"));
}

#[test]
fn a_solution_that_never_ends_is_refused() {
    let course = Course::new();
    let mut new = course.write("answer.c", program("for (;;);")).grader(&[
        "new",
        "week",
        "--from-solution",
        "answer.c",
    ]);
    new.assert().code(2).stderr(contains("crashes or hangs"));
    assert!(!course.path("rubrics").exists());
}

#[test]
fn found_cases_keep_to_what_the_examples_have_in_common() {
    let span = r#"int from, to; scanf("%d %d", &from, &to); printf("Days: %d\n", abs(to - from) + 1);"#;
    let course = learnt(span, &["3 9\n", "10 28\n", "1 2\n", "7 20\n"]);
    let results = graded(&course, &[("in-order", edited(span, &[("abs(to - from)", "to - from")]))]);
    assert_eq!(losses(student(&results, "in-order")), "");
}

#[test]
fn arguments_exit_statuses_and_out_files_are_learnt_too() {
    let repeat = r#"if (argc != 2) { puts("Usage: stars COUNT"); return 1; }
    for (int row = 1; row <= atoi(argv[1]); row++) { for (int i = 0; i < row; i++) putchar('*'); puts(""); }"#;
    let course = Course::new();
    course.write("answer.c", program(repeat)).write("tests/none.in", "").write("tests/six.args", "6\n");
    course.write("tests/two.args", "'2'\r\n").write("tests/two.out", "*\r\n**\r\n");
    course.grader(&["new", "week", "--from-solution", "answer.c", "--io", "tests"]).assert().success();
    let class = [
        ("right", repeat.to_owned()),
        ("status", edited(repeat, &[("return 1", "return 0")])),
        ("usage", edited(repeat, &[("Usage: stars COUNT", "Give me a number")])),
        ("short", edited(repeat, &[("row <= ", "row < ")])),
    ];
    let results = graded(&course, &class);
    assert_eq!(class.map(|(name, _)| lost(&results, name).concat()), ["", "output", "wording", "output"]);
}

#[test]
fn learning_again_keeps_the_lecturers_edits() {
    let course = parking();
    let facts = edited(
        &course.read("cases/week/facts.toml"),
        &[("\"takings\"", "\"the day's money\""), ("says = \"Cars: {n}\"", "says = \"Cars: {n}\" # mine")],
    );
    let found = course.read("cases/week/found.toml");
    let (kept, dropped) = found.rsplit_once("[[case]]").unwrap();
    let dropped = dropped.lines().find(|line| line.starts_with("typed")).unwrap();
    course.write("cases/week/facts.toml", facts).write("cases/week/found.toml", kept);

    let changed =
        [("Takings: %d", "Takings today: %d"), ("cars++;", "if (++cars == 3) puts(\"Nearly full.\");")];
    course.write("answer.c", program(&edited(PARKING, &changed)));
    course
        .grader(&["learn", "week", "--from-solution", "answer.c"])
        .assert()
        .success()
        .stdout(contains("To look").not());
    let (facts, found) = (course.read("cases/week/facts.toml"), course.read("cases/week/found.toml"));
    for text in ["name = \"the day's money\"\nsays = \"Takings today: {n}\"", "# mine", "Nearly full."] {
        assert!(facts.contains(text), "{facts}");
    }
    assert!(found.starts_with(kept) && !found.contains(dropped), "{found}");
    let results = graded(&course, &[("new", edited(PARKING, &changed)), ("old", PARKING.into())]);
    assert_eq!(
        ["new", "old"].map(|name| lost(&results, name).first().cloned()),
        [None, Some("output".into())]
    );

    course.write("answer.c", "int main( {");
    course.grader(&["learn", "week", "--from-solution", "answer.c"]).assert().code(2);
    assert_eq!(course.read("cases/week/facts.toml"), facts);
}

#[test]
fn a_fact_can_be_moved_to_a_criterion_of_its_own() {
    let course = parking();
    let rubric = edited(&course.read("rubrics/week.toml"), &[("points = 100\nby", "points = 80\nby")]);
    let own = "\n[[criterion]]\nid = 'cars'\nfor = 'The cars are counted'\npoints = 20\nby = 'cases'\n";
    let facts = edited(
        &course.read("cases/week/facts.toml"),
        &[("\"Cars: {n}\"", "\"Cars: {n}\"\ncriterion = 'cars'")],
    );
    course.write("rubrics/week.toml", rubric + own).write("cases/week/facts.toml", facts);
    let results = graded(&course, &[("miscounts", edited(PARKING, &[("cars = 0", "cars = 1")]))]);
    assert_eq!(lost(&results, "miscounts"), ["cars"]);
}

#[test]
fn a_found_case_that_many_right_programs_fail_is_named() {
    let course = parking();
    for number in 0..4 {
        let body = edited(PARKING, &[("hours > 24", "hours >= 24")]);
        course.write(&format!("submissions/s{number}.c"), program(&format!("{body} // {number}")));
    }
    let run = course.grader(&["run", "submissions"]).output().unwrap();
    let said = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    assert!(said.contains("4 fail \"") && said.contains("delete it from cases/week/found.toml"), "{said}");
    assert!(!printed(&mut course.grader(&["check", "submissions/s0.c"])).contains("found.toml"));
}

#[test]
fn an_out_file_that_a_new_solution_has_outdated_is_named() {
    let says = |word: &str| program(&format!("int n; scanf(\"%d\", &n); printf(\"{word}: %d\\n\", 2 * n);"));
    let course = Course::new();
    course.write("a.c", says("Double")).write("io/four.in", "4\n").write("io/four.out", "Double: 8\n");
    course.grader(&["new", "x", "--from-solution", "a.c", "--io", "io"]).assert().success();
    course.write("a.c", says("Twice")).grader(&["learn", "x", "--from-solution", "a.c"]).assert().success();
    let said = printed(&mut course.grader(&["verify", "x", "--quick"]));
    assert!(said.contains("four` expects the line \"Double: 8\"") && !said.contains("adds it"), "{said}");
}

#[test]
fn a_report_file_or_a_usage_line_in_other_words_costs_only_the_wording() {
    let body = r#"if (argc < 2) { printf("Usage: %s REPORT\n", argv[0]); return 1; }
        FILE *out = fopen(argv[1], "w"); char name[9]; int mark, sum = 0;
        while (scanf("%8s %d", name, &mark) == 2) { fprintf(out, "%s %s\n", name, mark >= 40 ? "PASS" : "FAIL"); sum += mark; }
        fprintf(out, "Total: %d\n", sum); printf("Written %d\n", sum > 0);"#;
    let course = Course::new();
    course.write("a.c", program(body)).write("io/none.in", "");
    for (name, input) in [("a", "ann 40\nbo 7\n"), ("b", "cy 91\ndee 39\n"), ("c", "eli 55\n")] {
        course.write(&format!("io/{name}.in"), input).write(&format!("io/{name}.args"), "report.txt");
    }
    course.grader(&["new", "week", "--from-solution", "a.c", "--io", "io"]).assert().success();
    let students = [
        ("typo", ("Total:", "Totla ="), "wording", false),
        ("other", ("Total:", "In all"), "wording", true),
        ("named", (r#""Usage: %s REPORT\n", argv[0]"#, r#""Usage: marks REPORT\n""#), "wording", false),
        ("strict", (">= 40", "> 40"), "output", false),
        ("kind", (">= 40", ">= -9999"), "output", false),
        ("silent", (r#""PASS" : "FAIL""#, r#""" : """#), "output", false),
        ("nameless", (r#"\n", name, mark"#, r#"\n", "someone", mark"#), "output", false),
    ];
    let results = graded(&course, &students.map(|(name, edit, ..)| (name, edited(body, &[edit]))));
    for (name, _, loses, is_flagged) in students {
        assert_eq!(lost(&results, name).concat(), loses, "{name}");
        assert_eq!(flags(student(&results, name)).contains(&"guessed-meaning"), is_flagged, "{name}");
    }
}

#[test]
fn a_row_of_stars_does_not_pass_for_a_message() {
    let course = learnt(
        r#"int n; scanf("%d", &n); puts(n % 5 ? "It is not round" : "It is round");"#,
        &["3\n", "10\n", "7\n"],
    );
    let results =
        graded(&course, &[("stars", r#"int n; scanf("%d", &n); puts("*"); if (n > 7) puts("**");"#.into())]);
    assert!(points(&results, "stars") < 10.0, "{results}");
}

#[test]
fn a_crash_is_told_once_and_not_for_each_line_that_it_cuts_off() {
    let lines =
        r#"printf("Double: %d\n", 2 * n); printf("Square: %d\n", n * n); printf("Next: %d\n", n + 1);"#;
    let course = learnt(&format!(r#"int n; scanf("%d", &n); {lines}"#), &["3\n", "10\n", "7\n"]);
    graded(&course, &[("a", r#"int n; scanf("%d", &n); abort();"#.into())]);
    let told = printed(&mut course.grader(&["show", "a"]));
    assert!(
        told.contains("Double: the program") && !told.contains("Square") && !told.contains("Next"),
        "{told}"
    );
}

#[test]
fn a_line_after_a_number_is_read_by_any_habit_and_the_forgotten_break_is_a_slip() {
    let body = r#"int n; char line[99]; scanf("%d", &n); getchar(); fgets(line, 99, stdin);
        printf("Length: %d\n", n + (int)strcspn(line, "\n"));"#;
    let course = learnt(body, &["3\nsome words\n", "10\nab\n", "7\nthe last line\n"]).with_slips();
    let class = [
        ("windows", "fflush(stdin);"),
        ("both", "fflush(stdin); getchar();"),
        ("loop", "int c; fflush(stdin); while ((c = getchar()) != '\\n') {}"),
        ("kept", "char c; fflush(stdin); scanf(\"%c\", &c);"),
        ("forgot", ""),
    ];
    let results = graded(&course, &class.map(|(name, habit)| (name, edited(body, &[("getchar();", habit)]))));
    for name in ["windows", "both", "loop", "kept"] {
        assert_eq!((points(&results, name), flags(student(&results, name))), (100.0, vec![]), "{name}");
    }
    assert!(student(&results, "forgot")["slips"][0]["what"].as_str().unwrap().contains("line break"));
}

#[test]
fn an_answer_that_is_asked_for_again_need_not_be_repeated_and_an_unset_sum_is_flagged() {
    let body = r#"int n, sum = 0; printf("Up to: "); scanf("%d", &n);
        while (n < 1) { printf("Again: "); scanf("%d", &n); }
        for (int i = 1; i <= n; i++) sum += i;
        printf("The sum up to %d is %d\n", n, sum);"#;
    let course = learnt(body, &["4\n", "0\n17\n", "9\n"]);
    let short = edited(body, &[(r#"The sum up to %d is %d\n", n,"#, r#"Result: %d\n","#)]);
    let results = graded(&course, &[("short", short), ("unset", edited(body, &[("sum = 0", "sum")]))]);
    assert_eq!(lost(&results, "short"), ["wording"]);
    assert_eq!(flags(student(&results, "unset")), ["unset-variable"]);
}

#[test]
fn found_years_stay_near_the_examples_and_a_line_may_repeat_one() {
    let body = r#"int d, m, y; scanf("%d/%d/%d", &d, &m, &y);
        int leap = y % 4 == 0 && (y % 100 != 0 || y % 400 == 0);
        printf("Day: %d\n", 30 * m + d + leap);
        printf("Then: %d/%d/%d\n", d % 28 + 1, m % 12 + 1, y + (m == 12));"#;
    let course = learnt(body, &["15/3/2023\n", "28/2/2024\n", "31/12/1999\n", "8/9/1900\n"]);
    let padded = edited(body, &[(r#"/%d\n", d"#, r#"/%04d\n", d"#)]);
    let echo = edited(
        body,
        &[("Day: %d", "It is day %d of %d"), ("+ leap)", "+ leap, y)"), ("Then:", "Later it is")],
    );
    let results = graded(&course, &[("padded", padded), ("echo", echo)]);
    assert_eq!([lost(&results, "padded"), lost(&results, "echo")], [vec![], vec!["wording"]]);
}

#[test]
fn a_table_with_tabs_for_its_widths_costs_once() {
    let body = r#"int n; scanf("%d", &n);
        for (int i = 1; i <= n; i++) { for (int j = 1; j <= n; j++) printf("%4d", i * j); printf("\n"); }"#;
    let course = learnt(body, &["1\n", "4\n", "7\n"]);
    let results = graded(&course, &[("tabs", edited(body, &[("%4d", r"%d\t")]))]);
    assert!(lost(&results, "tabs") == ["output"] && points(&results, "tabs") > 85.0, "{results}");
}

#[test]
fn a_case_is_found_in_which_a_padded_number_needs_its_zero() {
    let body = r#"int cents; scanf("%d", &cents); cents = cents * 7 + 3; printf("$%d.%02d\n", cents / 100, cents % 100);"#;
    let course = learnt(body, &["250\n", "420\n", "960\n"]);
    let results = graded(&course, &[("bare", edited(body, &[("%02d", "%d")]))]);
    assert!(lost(&results, "bare").contains(&"output".into()), "{results}");
    assert!(course.read("cases/week/found.toml").contains("a result with a zero in front"));
}
