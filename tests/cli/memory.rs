//! The criterion for memory: what it counts, what it leaves alone, and when it is not judged.

use serde_json::Value;

use crate::common::{Course, flags, losses, printed, program, small, student};

const MEMORY: &str =
    "[[criterion]]\nid = \"memory\"\nfor = \"Memory\"\ndeduct = 9\nby = \"memory\"\neach = 3\n";

/// Every program prints "ok". The first line of a body is line 8.
fn graded(solution: &str, bodies: &[(&str, &str)]) -> (Course, Value) {
    let course = small(
        MEMORY,
        "[[case]]\nname = \"one\"\ninput = \"a line\\n\"\n[[case]]\nname = \"two\"\ninput = \"\"\n",
    );
    course.write("reference/small/solution.c", program(&format!("{solution}\nputs(\"ok\");")));
    for (name, body) in bodies {
        course.write(&format!("submissions/{name}.c"), program(&format!("{body}\nputs(\"ok\");")));
    }
    let results = course.run(&[]);
    (course, results)
}

fn told(course: &Course, name: &str) -> String {
    printed(&mut course.grader(&["show", name])).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_line_at_fault_costs_once_and_nothing_else() {
    let faults = [
        ("leak", "for (int i = 0; i < 50; i++)\nstrdup(\"a\");", "leak.c:9: What is allocated here"),
        (
            "nested",
            "static char **rows; rows = malloc(8);\nrows[0] = malloc(5);",
            "nested.c:8: What is allocated here",
        ),
        (
            "short",
            "char *s = malloc(argc + 1);\nstrcpy(s, argv[argc] ? \"\" : \"ab\");\nif (strlen(s) != 2) return 1;\nfree(s);",
            "short.c:9: This line goes outside the block that was allocated on line 8.",
        ),
        (
            "local",
            "int a[3];\nfor (int i = 0; i <= 3; i++) a[i] = i;",
            "local.c:9: This line goes outside an array.",
        ),
        (
            "stale",
            "int *p = calloc(1, 4);\nfree(p);\nif (*p) return 1;",
            "stale.c:10: This line uses the block that was allocated on line 8, after it was freed on line 9.",
        ),
        (
            "moved",
            "int *p = calloc(1, 4), *q = realloc(p, 8);\nif (*p) return 1;\nfree(q);",
            "moved.c:9: This line uses",
        ),
        (
            "twice",
            "int *p = malloc(4);\nfree(p);\nfree(p);",
            "twice.c:10: This line frees the block that was allocated on line 8, which was freed already on line 9.",
        ),
        (
            "grown",
            "char *p = malloc(1);\nif (getchar() > 0) p = realloc(p, 9);",
            "grown.c:8: What is allocated here",
        ),
        (
            "spoilt",
            "char **all = malloc(8);\nall[argc] = argv[0];\nfree(argv[0]);\nfree(all);",
            "spoilt.c:9: This line goes outside",
        ),
        (
            "borrowed",
            "char word[9], *p = word;\nif (getchar() > 0) free(p);\nelse free(p + 0);",
            "frees something",
        ),
        (
            "middle",
            "char *p = malloc(4);\nfree(p + argc);",
            "middle.c:9: This line frees something that did not come",
        ),
    ];
    let (course, results) = graded("", &faults.map(|(name, body, _)| (name, body)));
    for (name, _, words) in faults {
        assert_eq!(losses(student(&results, name)), "memory=-3", "{name}");
        assert!(told(&course, name).contains(words), "{}", told(&course, name));
    }
}

#[test]
fn right_uses_of_memory_cost_nothing_and_two_mistakes_cost_twice() {
    let bodies = [
        ("lines", "char *s = malloc(1); size_t n = 1; while (getline(&s, &n, stdin) > 0) {} free(s);"),
        (
            "grows",
            "int *a = 0; for (int i = 0; i < 50000; i++) { a = realloc(a, (i + 1) * 4); a[i] = i; } if (a[777] != 777) return 1; free(a);",
        ),
        ("churns", "for (int i = 0; i < 400; i++) free(malloc(1 << 20));"),
        ("library", "char *s; if (sscanf(\"word\", \"%ms\", &s) == 1) free(s); free(NULL);"),
        ("descriptors", "char *s = malloc(9); if (read(0, s, 9) < 0) return 1; free(s);"),
        ("unclosed", "fopen(\"new.txt\", \"w\");"),
        ("two", "char *a = malloc(1);\nchar *b = malloc(1); *a = *b = 0;"),
        ("both", "char *a = malloc(1);\na[argc] = 0;\nfree(a);\nfree(a);"),
    ];
    let (course, results) = graded("", &bodies);
    for (name, _) in bodies {
        let due = if ["two", "both"].contains(&name) { "memory=-6" } else { "" };
        assert_eq!(losses(student(&results, name)), due, "{name}");
        assert!(!flags(student(&results, name)).contains(&"not-judged"), "{name}");
    }
    assert!(
        told(&course, "unclosed").contains("unclosed.c:8: The file that is opened here is not always closed")
    );
}

#[test]
fn nobody_has_to_free_what_the_solution_leaves() {
    let bodies = [
        ("leaves", "char *a = malloc(1), *b = malloc(2); *a = *b = 0;"),
        ("twice", "char *a = malloc(1); free(a); free(a);"),
    ];
    let (course, results) = graded("char *kept = malloc(3); *kept = 0;", &bodies);
    assert_eq!(["leaves", "twice"].map(|name| losses(student(&results, name))), ["", "memory=-3"]);
    let said = printed(&mut course.grader(&["verify", "small", "--quick"]));
    assert!(said.contains("the solution does not free what it allocates at solution.c:8"), "{said}");
}

#[test]
fn endless_allocation_meets_the_limit() {
    let (course, _) = graded("", &[("greedy", "for (;;) *(char *)malloc(1 << 20) = 1;")]);
    assert!(told(&course, "greedy").contains("ran out of memory"));
}

#[test]
fn with_no_sanitizer_memory_is_not_judged() {
    let (course, _) = graded("", &[("twice", "char *a = malloc(1); free(a); free(a);")]);
    course.grader(&["run", "submissions"]).env("GRADER_WITHOUT", "sanitizer").assert().success();
    let results = course.results();
    assert_eq!(
        (losses(student(&results, "twice")).as_str(), flags(student(&results, "twice"))),
        ("", vec!["not-judged"])
    );
    assert!(told(&course, "twice").contains("the sanitizer, which finds memory errors, could not be run"));
}
