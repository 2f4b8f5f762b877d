//! The ways to compare ordinary programs, and the faults that other graders are known for.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Course, losses, printed, program, small, student};

/// Grades one program for each body, and gives their points.
fn points<const N: usize>(course: &Course, bodies: [&str; N]) -> [f64; N] {
    for (index, body) in bodies.iter().enumerate() {
        course.write(&format!("submissions/s{index}.c"), program(body));
    }
    let results = course.run(&[]);
    std::array::from_fn(|index| student(&results, &format!("s{index}"))["points"].as_f64().unwrap())
}

fn evidence(course: &Course, name: &str) -> String {
    printed(&mut course.grader(&["show", name, "output"]))
}

#[test]
fn whole_values_are_compared_and_all_output_is_accounted_for() {
    let course = small("", "[[case]]\nname = 'a'\nexpect = \"sum 12\\n\"");
    let bodies = [
        r#"puts("sum 12 ");"#,
        r#"printf("sum 12\r\n");"#,
        r#"puts("sum 120");"#,
        r#"puts("sum 12\nbye");"#,
        r#"puts("sum  12");"#,
    ];
    assert_eq!(points(&course, bodies), [10.0, 10.0, 0.0, 0.0, 0.0]);
    assert!(evidence(&course, "s4").contains("wrong only in spacing"));
}

#[test]
fn exact_means_exact_and_a_stray_carriage_return_is_drawn() {
    let course = small("[compare]\nignore = []", "[[case]]\nname = 'a'\nexpect = \"a b\\n\"");
    assert_eq!(
        points(&course, [r#"puts("a b");"#, r#"printf("a b");"#, r#"puts("a b ");"#, r#"puts("a\r b");"#]),
        [10.0, 0.0, 0.0, 0.0]
    );
    assert!(!evidence(&course, "s3").contains('\r'));
    assert!(evidence(&course, "s3").contains("<CR>"));
}

#[test]
fn spacing_can_cost_a_criterion_of_its_own() {
    let course = small(
        "[[criterion]]\nid = 'spacing'\nfor = 'Spacing'\ndeduct = 2",
        "wording = 'spacing'\n[[case]]\nname = 'a'\nexpect = 'a b'",
    );
    assert_eq!(points(&course, [r#"puts("a b");"#, r#"puts("a\nb");"#, r#"puts("a c");"#]), [10.0, 8.0, 0.0]);
    assert_eq!(losses(student(&course.results(), "s2")), "output=0");
}

#[test]
fn a_criterion_sets_a_tolerance_and_a_case_can_overrule_it() {
    let cases = "[[case]]\nname = 'a'\nexpect = 'pi 3.14'\n[[case]]\nname = 'b'\nexpect = 'PI 3.14'\ncompare = { tolerance = 0.5, ignore = ['letter-case', 'spacing'] }";
    let course = small("compare.tolerance = 0.01", cases);
    assert_eq!(
        points(&course, [r#"puts("pi 3.1416");"#, r#"puts("pi 3.2");"#, r#"puts("pi 4");"#]),
        [10.0, 5.0, 0.0]
    );
}

#[test]
fn patterns_stand_in_for_the_reference() {
    let course = small("", "[[case]]\nname = 'a'\nmatches = ['(?i)hello, \\w+']\nnever = ['world']");
    assert_eq!(
        points(&course, [r#"puts("Hello, Ada");"#, r#"puts("Hello, world");"#, r#"puts("Hi");"#]),
        [10.0, 0.0, 0.0]
    );
}

#[test]
fn exit_status_standard_error_and_written_files_are_compared_on_request() {
    let cases = "[[case]]\nname = 'status'\ncompare.exit_status = true\ninput = ''\n[[case]]\nname = 'errors'\ncompare.stderr = 'compared'\n[[case]]\nname = 'file'\ncompare.files = ['out.txt']\ninput = ''\n[[case]]\nname = 'none'\ninput = ''";
    let course = small("", cases);
    let body = |file: &str, error: &str, status: u8| {
        format!(r#"fputs("{file}", fopen("out.txt", "w")); fputs("{error}", stderr); return {status};"#)
    };
    course.write("reference/small/solution.c", program(&body("kept", "oops", 3)));
    let bodies =
        [body("kept", "oops", 3), body("kept", "oops", 0), body("kept", "ouch", 3), body("lost", "oops", 3)];
    assert_eq!(points(&course, bodies.each_ref().map(String::as_str)), [10.0, 7.5, 7.5, 7.5]);
    assert!(evidence(&course, "s3").contains("In out.txt"));
}

#[test]
fn a_checker_judges_and_its_own_failure_is_no_mark() {
    let course = small(
        "",
        "[[case]]\nname = 'a factor'\ninput = '12'\ncompare.checker = ['sh', '{folder}/factor.sh']",
    );
    course.write(
        "cases/small/factor.sh",
        "[ $(( $(cat input) % $(cat output) )) = 0 ] || { echo no factor; exit 1; }",
    );
    assert_eq!(points(&course, [r#"puts("3");"#, r#"puts("4");"#, r#"puts("5");"#]), [10.0, 10.0, 0.0]);
    assert!(evidence(&course, "s2").contains("no factor"));
    course
        .write("cases/small/factor.sh", "echo oops >&2; exit 1")
        .grader(&["run", "submissions"])
        .assert()
        .code(2)
        .stderr(contains("the checker failed"));
    assert_eq!(student(&course.results(), "s0")["points"], 10);
}

#[test]
fn input_ends_only_where_the_case_says_so() {
    let cases = "expect = '3'\n[[case]]\nname = 'at once'\ninput = \"1\\n2\\n\"\n[[case]]\nname = 'by line'\ntyped = [1, 2]\nend_of_input = true\n[[case]]\nname = 'open'\ntyped = [1, 2]";
    let course = small("", cases);
    let (until_end, just_two) = (
        r#"int n, sum = 0; while (scanf("%d", &n) == 1) sum += n; printf("%d", sum);"#,
        r#"int a, b; scanf("%d%d", &a, &b); printf("%d", a + b);"#,
    );
    assert_eq!(points(&course, [until_end, just_two]), [6.67, 10.0]);
    assert!(evidence(&course, "s0").contains("asked for more input"));
}

#[test]
fn output_survives_a_crash_and_bytes_that_are_not_utf8() {
    let course = small("", "[[case]]\nname = 'a'\ntyped = [7]\nexpect = 'fine'");
    course.write("submissions/latin.c", [b"#error caf\xe9\n", program("").as_bytes()].concat());
    assert_eq!(
        points(&course, [r#"printf("so far"); getchar(); *(volatile int *)0 = 1;"#, r#"printf("caf\xe9");"#]),
        [0.0, 0.0]
    );
    assert!(
        evidence(&course, "s0").contains("so far")
            && evidence(&course, "s0").contains("null pointer after you typed 7")
    );
    assert!(evidence(&course, "s1").contains("caf\\xE9"));
    assert_eq!(student(&course.results(), "latin")["status"], "graded");
}

#[test]
fn a_prompt_does_not_hide_the_difference_and_a_long_output_is_cut_round_it() {
    let course = small("", "[[case]]\nname = 'a'\ntyped = [500]");
    let counts = |wrong: u32| {
        format!(
            r#"int n; printf("How many? "); scanf("%d", &n); for (int i = 1; i <= n; i++) printf("line %d\n", i + (i == {wrong}) * 1000);"#
        )
    };
    course.write("reference/small/solution.c", program(&counts(0)));
    assert_eq!(points(&course, [&counts(400), &counts(0).replace("many? ", "many?\\n")]), [0.0, 10.0]);
    let shown = evidence(&course, "s0");
    assert!(
        shown.contains("line 1400") && shown.contains("line 399") && !shown.contains("line 100\n"),
        "{shown}"
    );
}

#[test]
fn several_sources_build_with_the_instructors_header_and_flags() {
    let course = small(
        "[build]\nflags = ['-DFACTOR=3']\nprovided = ['scale.h']",
        "[[case]]\nname = 'a'\nexpect = '21'",
    );
    course
        .write("cases/small/scale.h", "int scale(int);\n#define BASE 7\n")
        .write("submissions/a/scale.h", "#define BASE 0\n");
    course.write(
        "submissions/a/main.c",
        format!("#include \"scale.h\"\n{}", program(r#"printf("%d", scale(BASE));"#)),
    );
    course.write(
        "submissions/a/lib/scale.c",
        "#include \"Scale.h\"\nint scale(int n) { return n * FACTOR; }\n",
    );
    assert_eq!(student(&course.run(&[]), "a")["points"], 10);
}

#[test]
fn an_assignment_can_be_functions_with_no_main() {
    let course = small(
        "[functions]\nprototypes = ['int twice(int n)']\ndriver = ['driver.c']",
        "[[case]]\nname = 'a'\ncall = 'try'\ntests = ['twice']",
    );
    course.write("cases/small/driver.c", "#include \"grader.h\"\nint twice(int);\nvoid try(void) { grader_report(\"twice(4) is %d\", twice(4)); }\n");
    course
        .write("reference/small/solution.c", "int twice(int n) { return 2 * n; }\n")
        .write("submissions/right.c", "int twice(int n) { return n + n; }\n");
    course.write("submissions/forger.c", "#include <stdio.h>\n#include <stdlib.h>\nint twice(int n) { puts(\"twice(4) is 8\"); exit(n - 4); }\n");
    course.write(
        "submissions/borrower.c",
        "int grader_stand_in_twice(int);\nint twice(int n) { return grader_stand_in_twice(n); }\n",
    );
    let results = course.run(&[]);
    assert_eq!(
        ["right", "forger", "borrower"].map(|name| student(&results, name)["points"].as_f64().unwrap()),
        [10.0, 0.0, 0.0]
    );
}

#[test]
fn a_hidden_case_counts_but_never_reaches_the_student() {
    let course = small(
        "",
        "[[case]]\nname = 'open'\ntyped = ['x']\nexpect = 'x'\n[[case]]\nname = 'closed'\nhidden = true\ntyped = ['quokka']\nexpect = 'wombat'",
    );
    assert_eq!(points(&course, [r#"char word[20]; scanf("%19s", word); puts(word);"#]), [5.0]);
    let leaks = || contains("quokka").or(contains("wombat"));
    assert!(leaks().eval(&evidence(&course, "s0")));
    course
        .grader(&["check", "submissions/s0.c", "--html", "page.html"])
        .assert()
        .code(1)
        .stdout(leaks().not());
    course.grader(&["check", "submissions/s0.c", "--case", "closed"]).assert().code(2).stdout("");
    assert!(
        !leaks().eval(&course.read("page.html"))
            && !leaks().eval(&course.read("grades/feedback/small/s0.html"))
    );
}

#[test]
fn names_that_windows_has_or_leaves_free_build() {
    let course = small("", "[[case]]\nname = 'a'\nmatches = ['^-21 3 4$']");
    let own = "int random(int low, int high) { return low + high; }\nint getline(char *s, int most) { return most; }\n";
    let body = r#"char s[20]; __int64 n = max(1, 2); dprintf(1, "%s %d %d\n", itoa(-atoi(strrev(itoa(12, s, 10))), s, 10), random(1, n), getline(s, 4));"#;
    course.write("submissions/a.c", program(body).replace("int main", &format!("{own}int main")));
    assert_eq!(student(&course.run(&[]), "a")["points"], 10);
}

#[test]
fn a_broken_draft_beside_a_finished_program_is_left_out_and_flagged() {
    let course = small("", "[[case]]\nname = 'a'\nexpect = 'x'");
    course
        .write("submissions/a/main.c", program("puts(\"x\");"))
        .write("submissions/a/draft.c", "to do: the rest of it");
    let results = course.run(&[]);
    assert_eq!(student(&results, "a")["points"], 10);
    assert!(student(&results, "a")["review"][0].as_str().unwrap().contains("draft.c"));
}

#[test]
fn tests_that_notepad_saved_are_read_as_their_text() {
    let course = small("", "[[case]]\nname = 'a'\ninput_file = 'io'");
    course.write(
        "cases/small/io/1.in",
        "\u{feff}4 5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    course.write("cases/small/io/1.out", "\u{feff}9\r\n");
    assert_eq!(points(&course, [r#"int a = 0, b = 0; scanf("%d%d", &a, &b); printf("%d", a + b);"#]), [10.0]);
}

#[test]
fn a_wide_range_must_be_used_and_dice_must_be_thrown_again() {
    let course = small("", "facts = 'facts.toml'\n[[case]]\nname = 'a'\nseeds = { from = 1, to = 15 }");
    course.write(
        "cases/small/facts.toml",
        "format = 1\n[[fact]]\nname = 'a throw'\nsays = 'Thrown: {n}'\ndraw = { from = 1, to = 100 }",
    );
    let throws = |number: &str| {
        format!(
            r#"int two[] = {{rand(), rand()}}; for (int i = 0; i < 4; i++) printf("Thrown: %d\n", {number} + 1);"#
        )
    };
    course.write(
        "reference/small/solution.c",
        program(r#"for (int i = 0; i < 4; i++) printf("Thrown: %d\n", rand() % 100 + 1);"#),
    );
    let bodies = ["rand() / (RAND_MAX / 100 + 1)", "rand() % 10", "two[i % 2] % 100"].map(throws);
    assert_eq!(points(&course, bodies.each_ref().map(String::as_str)), [10.0, 6.67, 5.0]);
    course
        .grader(&["verify", "--quick"])
        .assert()
        .success()
        .stdout(contains("too few cases to judge whether every legal move"));
}

#[test]
fn an_unset_variable_shows_unless_the_rubric_forgives_it() {
    let body =
        r#"int sum, *more = malloc(4); for (int i = 0; i < 3; i++) sum += i; printf("%d %d", sum, *more);"#;
    let [strict, forgiving] =
        ["", "[build]\nunset = 'zero'"].map(|build| small(build, "[[case]]\nname = 'a'\nexpect = '3 0'"));
    assert_eq!([points(&strict, [body]), points(&forgiving, [body])], [[0.0], [10.0]]);
    strict.grader(&["show", "s0"]).assert().stdout(contains("read before it is set"));
}

#[test]
fn a_file_that_is_not_text_is_compared_and_shown_byte_by_byte() {
    let course = small("[compare]\nfiles = ['out.bin']", "[[case]]\nname = 'a'");
    let writes = |end: &str| {
        program(&format!(
            "char all[200] = {{[197] = {end}}}; fwrite(all, 1, 200, fopen(\"out.bin\", \"wb\"));"
        ))
    };
    course.write("reference/small/solution.c", writes("7, 10, 32")).write("a.c", writes("7, 10, 9"));
    let said = printed(&mut course.grader(&["check", "a.c", "--assignment", "small"]));
    assert!(said.contains("Expected the byte 0x20 at offset 199, but got 0x09."), "{said}");
    assert!(said.contains("192: 00 00 00 00 00 07 0a 09"), "{said}");
}

#[test]
fn the_sentence_and_the_diff_show_a_difference_far_into_a_line() {
    let course = small("", "[[case]]\nname = 'a'");
    let counts = |skipped: i32| {
        program(&format!("for (int i = 1; i <= 900; i++) if (i != {skipped}) printf(\"%d \", i);"))
    };
    course.write("reference/small/solution.c", counts(0)).write("a.c", counts(700));
    let said = printed(&mut course.grader(&["check", "a.c", "--assignment", "small"]));
    let words = said.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        [words.replace('·', " ").matches("699 700 701").count(), words.matches("699 701 702").count()],
        [2, 2],
        "{said}"
    );
}

#[test]
fn input_that_was_saved_on_windows_comes_as_from_a_keyboard() {
    let course = small("", "[[case]]\nname = 'a'\ninput_file = 'io'");
    course.write("cases/small/io/a.in", b"caf\xe9\r\n\x1a").write("cases/small/io/a.out", "5\r\n");
    course.write("a.c", program("int n = 0; while (getchar() != EOF) n++; printf(\"%d\\n\", n);"));
    course.grader(&["check", "a.c", "--assignment", "small"]).assert().success();
}

#[test]
fn a_right_message_on_standard_error_gets_a_hint() {
    let course = small("", "[[case]]\nname = 'a'\ninput = ''\nexpect = 'No input'");
    course.write("a.c", program("fputs(\"No input\\n\", stderr);"));
    let said = printed(&mut course.grader(&["check", "a.c", "--assignment", "small"]));
    assert!(said.contains("belongs on"), "{said}");
}

#[test]
fn a_failed_pattern_is_shown_beside_what_the_solution_prints_in_that_place() {
    let course = small("", "[[case]]\nname = 'a'\nnever = ['Title\\n\\S']");
    let program = |text: &str| format!("#include <stdio.h>\nint main(void) {{ puts(\"{text}\"); }}\n");
    course.write("reference/small/solution.c", program("By the lecturer\\nTitle\\n\\nBody"));
    course.write("mine.c", program("By me\\nTitle\\nBody\\n"));
    let shown = printed(&mut course.grader(&["check", "mine.c", "--assignment", "small"]));
    assert!(shown.contains("expected │ [an empty line]\n         > got │ Body"), "{shown}");
    assert_eq!(shown.matches("expected │").count(), 1, "{shown}");
}
