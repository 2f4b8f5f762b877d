//! Programs in Python, from `grader new` to their marks.

use predicates::str::contains;

use crate::common::{Course, flags, losses, lost, printed, student};
use crate::delivery::unpacked;

const SUM: &str = "a = int(input('a? '))\nb = int(input('b? '))\nprint('sum', a + b)\n";

/// With the assignment `x`, learnt from one of the samples.
pub fn learnt(sample: &str, solution: &str) -> Course {
    let course = Course::with_copy_of(&format!("tests/assignments/{sample}"), "");
    let io = course.path("tests").exists().then_some(["--io", "tests"]);
    course
        .grader(&["new", "x", "--from-solution", solution])
        .args(io.into_iter().flatten())
        .assert()
        .success();
    course
}

/// With the assignment `x`, which compares the whole output on two inputs.
pub fn plain(file: &str, solution: &str) -> Course {
    let course = Course::new();
    course.write(file, solution).write("tests/one.in", "3\n4\n").write("tests/two.in", "5\n0\n");
    course.grader(&["new", "x", "--from-solution", file, "--io", "tests", "--plain"]).assert().success();
    course
}

/// What `grader show` prints, on one line.
pub fn shown(course: &Course, args: &[&str]) -> String {
    printed(course.grader(&["show"]).args(args)).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_python_exercise_is_learnt_and_each_mistake_costs_once() {
    let course = learnt("python-marks", "solution.py");
    assert!(course.read("cases/x/facts.toml").contains("says = \"Passed: {n} of {n2}\""));
    let results = course.run(&["--assignment", "x"]);
    let names = ["ada-example", "bo-example", "cy-example", "di-example", "ed-example"];
    assert_eq!(names.map(|name| lost(&results, name).concat()), ["", "", "wording", "output", "output"]);
    for name in ["di-example", "ed-example", "gus-example"] {
        assert!((80.0..90.0).contains(&student(&results, name)["points"].as_f64().unwrap()), "{name}");
    }
    let crash = shown(&course, &["ed-example", "output"]);
    assert!(
        crash.contains("sums.py:9: The program stopped with an uncaught ZeroDivisionError here."),
        "{crash}"
    );
    assert!(crash.contains("after you typed -1: division by zero.") && !crash.contains("grader_"), "{crash}");
    assert_eq!(flags(student(&results, "flo-example")), ["does-not-compile"]);
    assert!(shown(&course, &["flo-example"]).contains("flo-example.py:3: error: SyntaxError"));
    assert!(!course.path("submissions/ed-example/__pycache__").exists());
}

#[test]
fn dice_are_steered_however_they_are_drawn_or_else_not_judged() {
    let course = learnt("python-dice", "solution.py");
    course.write("submissions/fixed.py", course.read("solution.py").replace("random.randint(1, 6)", "3"));
    let results = course.run(&["--assignment", "x"]);
    let names = ["ada-example", "bo-example", "cy-example", "di-example", "ed-example", "fixed"];
    assert_eq!(names.map(|name| lost(&results, name).concat()), ["", "", "", "output", "output", "output"]);
    assert_eq!(
        names.map(|name| flags(student(&results, name)).concat())[..5],
        ["", "", "not-judged", "", ""]
    );
    assert!(shown(&course, &["di-example", "output"]).contains("can draw more than the 6 numbers"));
}

#[test]
fn a_python_assignment_is_verified_learnt_again_and_checked_in_a_kit() {
    let course = learnt("python-dice", "solution.py");
    course.grader(&["verify", "x"]).assert().success().stdout(contains("catch 24 of 24 planted mistakes"));
    course.write("solution.py", course.read("solution.py").replace("Final score", "Total"));
    course.grader(&["learn", "x", "--from-solution", "solution.py"]).assert().success();
    assert!(course.read("cases/x/facts.toml").contains("Total: {n}"));

    let kit = unpacked(&course, "x", "students", "");
    assert!(kit.read("README.md").contains("YOUR-FILE.py") && !kit.path("reference/x/solution.py").exists());
    for (name, status) in [("bo-example", 0), ("ed-example", 1)] {
        kit.write("mine.py", course.read(&format!("submissions/{name}.py")).replace("Final score", "Total"));
        kit.grader(&["check", "mine.py"]).assert().code(status);
    }
}

#[test]
fn right_programs_get_full_marks_however_they_use_the_streams() {
    let course = plain("sum.py", SUM);
    let programs = [
        ("by-number", "f = open(0)\nprint('a? ', end='', flush=True)\na = int(f.readline())\nprint('b? ', end='', flush=True)\nprint('sum', a + int(f.readline()))".to_owned()),
        ("terminal", format!("import termios\n{SUM}")),
        ("descriptor", format!("import os, sys\nos.isatty(sys.stdout.fileno())\n{SUM}")),
        ("pauses", format!("import os, time\nos.system('clear')\ntime.sleep(60)\n{SUM}quit()")),
        ("buffers", format!("import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n{SUM}")),
        ("deep", format!("def f(n): return n and f(n - 1)\nf(990)\n{SUM}")),
        ("random", format!("import random\nrandom.random()\n{SUM}")),
    ];
    for (name, text) in &programs {
        course.write(&format!("submissions/{name}.py"), text);
    }
    let results = course.run(&["--assignment", "x"]);
    programs.iter().for_each(|(name, _)| assert_eq!(losses(student(&results, name)), "", "{name}"));
}

#[test]
fn a_crash_or_a_hang_is_told_at_the_students_own_line() {
    let course = plain("sum.py", SUM);
    let programs = [
        (
            "library",
            "import json\njson.loads('{')",
            "library.py:2: The program stopped with an uncaught JSONDecodeError here.",
        ),
        (
            "terminal",
            "import termios\nprint([][1])",
            "terminal.py:2: The program stopped with an uncaught IndexError here.",
        ),
        (
            "spins",
            "while True:\n    try: pass\n    except: pass",
            "The program spun for ever, and was stopped near here.",
        ),
        ("stuck", "sum(range(10 ** 13))", "The program spun for ever"),
        ("missing", "import not_installed_anywhere", "No module named 'not_installed_anywhere'"),
    ];
    for (name, text, _) in &programs {
        course.write(&format!("submissions/{name}.py"), text);
    }
    course.write("submissions/other.c", "int main(void) {}");
    let results = course.run(&["--assignment", "x"]);
    for (name, _, sentence) in programs {
        let shown = shown(&course, &[name, "output"]);
        assert!(shown.contains(sentence), "{shown}");
    }
    assert!(flags(student(&results, "missing")).contains(&"refused"));
    assert_eq!(student(&results, "other")["review"][0], "there is no Python file, only other.c");
}

#[test]
fn a_set_and_a_seed_give_the_same_on_every_run() {
    let seeded =
        "import random\nrandom.seed(int(input()))\nprint(random.random(), {'a', 'b', 'c', 'd', 'e'})\n";
    let course = plain("seeded.py", seeded);
    course.write("submissions/own.py", seeded);
    course.write("cases/x/seed.toml", "format = 2\n[[case]]\nname = \"seed\"\ncriterion = \"output\"\ntyped = [42]\nmatches = [\"0.6394267984578837\"]\n");
    assert_eq!(losses(student(&course.run(&["--assignment", "x"]), "own")), "");
}

#[test]
fn a_provided_module_takes_the_place_of_the_students_copy() {
    let course = Course::new();
    let program = "from course import get_int\nprint(get_int() + get_int())\n";
    course
        .write("course.py", "def get_int():\n    return int(input())\n")
        .write("sum.py", program)
        .write("tests/a.in", "1\n2\n");
    course
        .grader(&[
            "new",
            "x",
            "--from-solution",
            "sum.py",
            "--io",
            "tests",
            "--plain",
            "--provide",
            "course.py",
        ])
        .assert()
        .success();
    course.write("submissions/alone.py", program).write("submissions/copy/mine.py", program);
    course.write("submissions/copy/course.py", "def get_int():\n    return 7\n");
    let results = course.run(&["--assignment", "x"]);
    assert_eq!(["alone", "copy"].map(|name| losses(student(&results, name))), ["", ""]);
}

#[test]
fn what_a_language_cannot_do_is_refused_when_the_rubric_is_read() {
    let course = plain("sum.py", SUM);
    let rubric = course.read("rubrics/x.toml");
    let criterion =
        |by: &str| format!("[[criterion]]\nid = \"more\"\nfor = \"More\"\ndeduct = 5\nby = {by}\n");
    for (more, language, message) in [
        (criterion("\"style\""), "python", "cannot judge style in Python"),
        (criterion("\"rules\"\nrules = { no_goto = true }"), "c++", "cannot check rules in C++"),
        (criterion("\"memory\""), "c++", "cannot mark memory in C++"),
        ("[slips]\nmost = 5\n".to_owned(), "python", "cannot look for slips in Python"),
        ("[functions]\nprototypes = [\"int f(int n)\"]\n".to_owned(), "c++", "cannot test functions in C++"),
        (String::new(), "pyton", "did you mean `python`?"),
    ] {
        course.write("rubrics/x.toml", rubric.replace("\"python\"", &format!("{language:?}")) + &more);
        course.grader(&["check", "sum.py", "--assignment", "x"]).assert().code(2).stderr(contains(message));
    }
}
