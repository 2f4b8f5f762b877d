//! The compiler does not decide the mark. `.ci/compilers` runs these with the oldest and the newest.

use predicates::str::contains;

use crate::common::{Course, files, flags, losses, printed, program, project_file, small, student};

const SUM: &str = "[[case]]\nname = 'a'\ninput = \"3 4\\n\"\nexpect = '7'";
const COMPILES: &str =
    "[[criterion]]\nid = 'compiles'\nfor = 'It compiles'\ndeduct = 5\nby = 'errors-and-warnings'\neach = 1\n";

/// A statement, and how many kinds of warning gcc 12 gives for it.
const WARNINGS: &[(&str, i64)] = &[
    ("if (a & 1 == 8) b = 0;", 1),
    ("if ((a > b) == 2) b = 0;", 1),
    ("if (a > 99) strcpy(0, \"a\");", 1),
    ("if (a == b == 9) b = 0;", 2),
    ("if (5 < a < 9) b += 0;", 2),
    ("char c = 1; if (c == \"b\") b = 0;", 2),
    ("b = (0, b);", 1),
    ("int n = 0; n += a;", 0),
    ("int n = 0; n++;", 0),
    ("if (a > 99)\n        if (b) b = 0;\n    else b = 1;", 1),
    ("if (a > 99) b = b / 0;", 1),
    ("if (a > 99);\n        b += 0;", 1),
    ("if (a > 99);", 0),
    ("int v[2] = {0, 0, 0}; b += v[0];", 1),
    ("if (a > 99) b = toupper(a);", 1),
    ("int i = 0; for (i; i < 1; i++) {}", 1),
    ("int v[2] = {0}; if (a > 99) b = v[2];", 0),
    ("int m[2][2] = {0, 0, 0, 0}; b += m[0][0];", 1),
    ("if (a == 'ab') b = 0;", 1),
    ("/* a /* b */", 1),
    ("a == b;", 1),
    ("if (!a == 5) b = 0;", 2),
    ("if (a == 98 || 99) b += 0;", 0),
    ("char c = 300; b += c * 0;", 1),
    ("printf(\"\");", 1),
    ("if (a > 99) printf(\"%d %d\", a);", 1),
    ("if (a > 99) printf(\"%f\", a);", 1),
    ("if (a > 99) printf(\"x\", a);", 1),
    ("if (a > 99) printf(\"100%\\n\");", 1),
    ("char s[2] = \"\"; printf(s);", 0),
    ("int *p = &a; if (p == 5) b = 0;", 1),
    ("char s[9]; if (a > 99) scanf(\"%s\", &s);", 1),
    ("double d; if (a > 99) scanf(\"%f\", &d);", 1),
    ("if (a > 99) scanf(\"%d\", a);", 1),
    ("if (a != a) b = 0;", 1),
    ("int k = 0; k = k++; b += k * 0;", 1),
    ("int v[2]; v[0] = 1;", 1),
    ("b += 0 << 1 + 1;", 1),
    ("if (a > 99) b = sqrt(a);", 1),
    ("char s[3] = \"a\"; if (s == \"b\") b = 0;", 1),
    ("char s[2] = \"abc\"; b += s[0] * 0;", 1),
    ("enum {X, Y} e = X; switch (e) { case X: break; }", 1),
    ("switch (a) { b = 0; case 1: break; }", 1),
    ("int u; if (a > 0) u = 0; b += u;", 0),
    ("int u; if (a > 99) b = u;", 1),
    ("if (a > 99) puts(\"\\d\");", 1),
    ("unsigned k = 1; if (k < 0) b = 0;", 0),
    ("here: b += 0;", 1),
    ("int unused;", 1),
    ("int last; last = a;", 1),
    ("if (a > 99)\n        b = 0;\n        b += 0;", 1),
    ("if (a = a) b += 0;", 1),
    ("int *p = &b; p[0] = b;", 0),
    ("b += 0;\0", 1),
    ("/* a\0b */", 0),
    ("b += '\0';", 1),
];

/// Those of the habits that gcc 12 warns of, with how many kinds.
const WARNED_HABITS: [(&str, i64); 13] = [
    ("bare-return-in-int-function", 1),
    ("chained-comparison", 2),
    ("gets", 1),
    ("globals-named-like-libc", 1),
    ("implicit-int", 1),
    ("incompatible-pointer-argument", 1),
    ("int-function-called-above-definition", 1),
    ("main-with-int-argv", 1),
    ("missing-include", 1),
    ("null-assigned-to-int", 1),
    ("value-returned-from-void", 1),
    ("void-function-called-above-definition", 2),
    ("void-main", 1),
];

fn sum_with(statement: &str) -> String {
    program(&format!(
        "int a, b;\n    scanf(\"%d %d\", &a, &b);\n    {statement}\n    printf(\"%d\\n\", a + b);"
    ))
}

#[test]
fn what_any_current_compiler_builds_is_graded_and_costs_the_same() {
    let (course, habits) = (small(COMPILES, SUM), files(&project_file("tests/programs/habits")));
    habits.iter().for_each(|(name, source)| _ = course.write(&format!("submissions/{name}"), source));
    let results = course.run(&[]);
    let departure = |(file, _): &(String, String)| {
        let name = file.trim_end_matches(".c");
        let (marked, cost) =
            (student(&results, name), WARNED_HABITS.iter().find(|it| it.0 == name).map_or(0, |it| it.1));
        (marked["points"] != 10 - cost || !flags(marked).is_empty())
            .then(|| format!("{name}: {}", losses(marked)))
    };
    assert_eq!(Vec::from_iter(habits.iter().filter_map(departure)), [""; 0]);
}

#[test]
fn warnings_cost_what_they_do_with_gcc_12() {
    let course = small(COMPILES, SUM);
    for (index, (statement, _)) in WARNINGS.iter().enumerate() {
        course.write(&format!("submissions/s{index}.c"), sum_with(statement));
    }
    let results = course.run(&[]);
    let differs = |(index, (_, cost)): &(usize, &(&str, i64))| {
        student(&results, &format!("s{index}"))["points"] != 10 - cost
    };
    assert_eq!(Vec::from_iter(WARNINGS.iter().enumerate().filter(differs)), []);
}

#[test]
fn the_student_is_told_what_was_forgiven_and_only_a_slip_is_charged() {
    let course = small(COMPILES, SUM);
    // No compiler takes both of the first two.
    course.write(
        "a.c",
        sum_with("const int N = 2; int both[N] = {a, b};\n    bool is_set = true;\n    a = both[is_set - 1]"),
    );
    let said = printed(&mut course.grader(&["check", "a.c", "--assignment", "small"]));
    assert!(said.contains("9 / 10") && said.contains("a.c:11: The grader allowed words of C23"), "{said}");
}

#[test]
fn what_no_compiler_builds_is_not_forgiven() {
    let course = small(COMPILES, SUM);
    course.write("submissions/variable.c", sum_with("const int n = a; static int all[n]; b += all[0];"));
    course.write(
        "submissions/hidden.c",
        format!("const int n = 2;\n{}", sum_with("int n = a; switch (b) { case n: break; }")),
    );
    let results = course.run(&[]);
    assert!(
        ["variable", "hidden"]
            .iter()
            .all(|name| flags(student(&results, name)).contains(&"does-not-compile"))
    );
}

#[test]
fn a_compiler_can_be_named_with_options_in_the_rubric_or_in_cc() {
    let check = |course: &Course, cc: &str| {
        course
            .write("a.c", program("printf(\"%d\", SEVEN);"))
            .grader(&["check", "a.c", "--assignment", "small"])
            .env("CC", cc)
            .assert()
    };
    check(&small("", SUM), "ccache cc -DSEVEN=7").success();
    check(&small("[build]\ncompiler = 'cc -DSEVEN=7'", SUM), "cc -DSEVEN=8").success();
    check(&small("[build]\ncompiler = 'gcc-2'", SUM), "cc")
        .code(2)
        .stderr(contains("`build.compiler` names `gcc-2`"));
}

#[test]
fn a_static_name_means_nothing_in_another_file() {
    let course = small("", SUM);
    course.write(
        "submissions/a/main.c",
        format!("int zero(void);\n{}", sum_with("a += zero() * (int)strlen(argv[0]) * rand();")),
    );
    course.write(
        "submissions/a/zero.c",
        "static int strlen(void) { return 0; }\nstatic int rand;\nint zero(void) { return strlen() + rand; }",
    );
    assert_eq!(losses(student(&course.run(&[]), "a")), "");
}

#[test]
fn a_driver_shares_the_programs_variables_and_the_courses_files() {
    let rubric = "[build]\nprovided = ['lib.c']\n[functions]\nprototypes = ['int next(void)', 'int twice(void)']\ndriver = ['driver.c']";
    let course = small(rubric, "[[case]]\nname = 'a'\ncall = 'call'\ntests = ['twice']");
    let driver = "#include \"grader.h\"\nextern int count;\nint twice(void);\nvoid call(void) { count = 3; grader_report(\"%d\", twice()); }";
    let source = |next: &str| {
        format!(
            "int count = 1;\nint step(void);\nint next(void) {{ return {next}; }}\nint twice(void) {{ return 2 * next(); }}"
        )
    };
    course.write("cases/small/driver.c", driver).write("cases/small/lib.c", "int step(void) { return 5; }");
    course
        .write("reference/small/solution.c", source("count + step()"))
        .write("reference/small/starter.c", "int main(void) {}");
    course
        .write("submissions/right.c", source("step() + count"))
        .write("submissions/wrong.c", source("step() + 1"));
    // As the kit's folder looks when a student hands all of it in.
    course
        .write("submissions/kit/mine.c", source("step() + count"))
        .write("submissions/kit/cases/small/driver.c", driver);
    course.write("submissions/kit/cases/small/lib.c", course.read("cases/small/lib.c"));
    course.write("submissions/kit/reference/small/starter.c", "int main(void) {}");
    let results = course.run(&[]);
    assert_eq!(["right", "kit", "wrong"].map(|name| losses(student(&results, name))), ["", "", "output=0"]);
    // That it passes with the stand-in for `next` shows that the stand-in saw what the driver set.
    assert!(
        flags(student(&results, "wrong")).contains(&"fail-together")
            && flags(student(&results, "kit")).is_empty()
    );
}
