//! Functions in Python, which are tested one by one by calls.

use predicates::str::contains;

use crate::common::{Course, flags, lost, student};
use crate::delivery::unpacked;
use crate::python::{learnt, shown};

#[test]
fn each_python_function_is_marked_on_its_own() {
    let course = learnt("python-functions", "solution.py");
    course.write(
        "submissions/other.py",
        course.read("solution.py").replace("def count_words(text)", "def count_words(text, counts)"),
    );
    course.write("submissions/camel.py", course.read("solution.py").replace("count_words", "countWords"));
    let prints = "\n_words = count_words\n\n\ndef count_words(text):\n    print(_words(text))\n";
    course.write("submissions/prints.py", course.read("solution.py") + prints);
    let results = course.run(&["--assignment", "x"]);
    assert!(flags(student(&results, "camel")).contains(&"changed-function"));
    assert_eq!(lost(&results, "prints"), ["count_words"]);
    let names = ["ada-example", "bo-example", "cy-example", "di-example"];
    assert_eq!(
        names.map(|name| lost(&results, name).join(" ")),
        ["", "mean", "mean clamp_all", "above_mean count_words"]
    );
    for (name, criterion, sentence) in [
        ("bo-example", "mean", "mean([1, 2]) gave 1, not 1.5."),
        (
            "cy-example",
            "mean",
            "gave the exception ZeroDivisionError, not the exception ValueError. cy-example.py:3 raised it",
        ),
        ("cy-example", "clamp_all", "clamp_all([3, 9, 2]) left numbers as [3, 9, 2], not [3, 5, 2]."),
        ("di-example", "count_words", "`count_words` is not there."),
    ] {
        let shown = shown(&course, &[name, criterion]);
        assert!(shown.contains(sentence), "{shown}");
    }
    assert!(flags(student(&results, "other")).contains(&"changed-function"));
}

#[test]
fn a_lecturer_adds_calls_as_python_writes_them_and_they_work_in_a_kit() {
    let course = learnt("python-functions", "solution.py");
    let with_call =
        |call: &str| course.write("cases/x/cases.toml", format!("format = 2\n[[case]]\ncall = {call:?}\n"));
    with_call("mean([1, 2) + 1")
        .grader(&["verify", "x"])
        .assert()
        .code(1)
        .stdout(contains("this call is not Python"));
    with_call("mean(nmbers)").grader(&["verify", "x"]).assert().code(1).stdout(contains("NameError"));
    with_call("xs = [900, 1]; clamp_all(xs, 300); xs").grader(&["verify", "x"]).assert().success();

    let kit = unpacked(&course, "x", "students", "");
    kit.write("mine.py", course.read("submissions/ada-example.py"))
        .grader(&["check", "mine.py"])
        .assert()
        .success();
    kit.write("mine.py", course.read("submissions/ada-example.py").replace("min(x, top)", "min(x, top, 99)"));
    kit.grader(&["check", "mine.py"]).assert().code(1).stdout(contains("clamp_all"));
}

#[test]
fn arguments_are_found_by_trial_and_what_the_solution_fails_is_left_out() {
    let course = Course::new();
    course.write("f.py", "def initials(p):\n    return ''.join(w[0] for w in p.split())\n\ndef spread(p):\n    return max(p) - min(p)\n\ndef _helper():\n    return 1\n");
    course.grader(&["new", "x", "--from-solution", "f.py"]).assert().success();
    let found = course.read("cases/x/found.toml");
    assert!(found.contains("initials('hello world')") && found.contains("spread([3, 9, 2])"), "{found}");
    assert!(!found.contains("spread([])") && !found.contains("_helper"), "{found}");
}

#[test]
fn the_order_of_a_set_is_never_asked_for_and_a_call_must_not_remember_the_last() {
    let course = Course::new();
    let solution = "def unique(words: list[str]):\n    return list(set(words))\n\n\
        def commonest(numbers: list[int]):\n    return max({n for n in numbers}, key=numbers.count)\n\n\
        def in_order(numbers: list[int]):\n    return sorted(set(numbers))\n\n\
        def by_length(words: list[str]):\n    return sorted(set(words), key=len)\n\n\
        def keys(a: dict[str, int], b: dict[str, int]):\n    return list(a.keys() | b.keys())\n\n\
        def add(item: int, basket=None):\n    basket = [] if basket is None else basket\n    basket.append(item)\n    return basket\n";
    let other = solution
        .replace("list(set(words))", "list(dict.fromkeys(words))")
        .replace("a.keys() | b.keys()", "{**a, **b}")
        .replace("set(words), key", "sorted(set(words)), key")
        .replace("{n for n in numbers}", "sorted(numbers, reverse=True)");
    let made = course.write("f.py", solution).grader(&["new", "x", "--from-solution", "f.py"]).assert();
    made.success()
        .stdout(contains("of `unique` take its result in any order"))
        .stdout(contains("of `commonest` were left out"));
    let wrong = [
        ("repeats", other.replace("list(dict.fromkeys(words))", "list(words)")),
        ("unsorted", other.replace("sorted(set(numbers))", "list(dict.fromkeys(numbers))")),
        ("longest", other.replace("key=len)", "key=len, reverse=True)")),
        ("loses", other.replace("sorted(set(words)), key", "{len(it): it for it in words}.values(), key")),
        ("remembers", other.replace("basket=None", "basket=[]")),
    ];
    for (name, text) in wrong.iter().chain(&[("other", other)]) {
        course.write(&format!("submissions/{name}.py"), text);
    }
    let results = course.run(&[]);
    let names = ["other", "repeats", "unsorted", "longest", "loses", "remembers"];
    let losses = names.map(|name| lost(&results, name).join(" "));
    assert_eq!(losses, ["", "unique", "in_order", "by_length", "by_length", "add"]);
}
