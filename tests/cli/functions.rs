//! Assignments that are a set of functions, tested by calls that are written as C.

use predicates::str::contains;
use serde_json::Value;

use crate::common::{Course, flags, lost, printed, student};
use crate::delivery::unpacked;

/// A course with one of the sample assignments, started from its solution and graded.
fn graded(folder: &str, solution: &str, more: &[&str]) -> (Course, Value) {
    let course = Course::with_copy_of(folder, "");
    course.grader(&["new", "week", "--from-solution", solution]).args(more).assert().success();
    let results = course.run(&[]);
    (course, results)
}

/// Each student with the criteria that they lose. Nobody is flagged.
pub fn assert_losses(results: &Value, expected: &[(&str, &str)]) {
    assert_eq!(results["submissions"].as_array().unwrap().len(), expected.len());
    for (name, criteria) in expected {
        let name = format!("{name}-example");
        assert_eq!(lost(results, &name).join(" "), *criteria, "{name}");
        assert_eq!(flags(student(results, &name)), [""; 0], "{name}");
    }
}

/// An assignment that is written by hand, with one criterion for each of `prototypes`.
fn by_hand(declarations: &str, prototypes: &[&str], solution: &str, calls: &[&str]) -> Course {
    let course = Course::new();
    let criterion = |prototype: &&str| {
        let name = prototype.split('(').next().unwrap().rsplit([' ', '*']).next().unwrap();
        format!("[[criterion]]\nid = \"{name}\"\nfor = \"{name}\"\npoints = 10\n")
    };
    let criteria: String = prototypes.iter().map(criterion).collect();
    let functions = format!("[functions]\nprototypes = {prototypes:?}\ndeclarations = {declarations:?}\n");
    let points = 10 * prototypes.len();
    course.write(
        "rubrics/week.toml",
        format!("format = 2\ntitle = \"Week\"\npoints = {points}\n{functions}{criteria}"),
    );
    course.write("cases/week/cases.toml", format!("format = 2\n[[case]]\ncall = {calls:?}\n"));
    course.write("reference/week/solution.c", format!("#include <stdlib.h>\n{declarations}\n{solution}"));
    course
}

fn check(course: &Course, source: &str, more: &[&str]) -> String {
    let said = printed(
        course.write("mine.c", source).grader(&["check", "mine.c", "--assignment", "week"]).args(more),
    );
    said.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn string_functions_are_marked_one_by_one() {
    let (_, results) = graded("examples/strings", "strings.c", &[]);
    let expected = [
        ("ada", ""),
        ("bo", "memory"),
        ("cy", ""),
        ("di", ""),
        ("ed", "repeat"),
        ("fay", "reverse"),
        ("gus", "count_vowels"),
        ("hal", "index_of join"),
    ];
    assert_losses(&results, &expected);
}

#[test]
fn a_linked_list_is_marked_for_its_results_and_its_memory_also_in_a_kit() {
    let (course, results) = graded("examples/linked-list", "list.c", &[]);
    let expected = [
        ("ada", ""),
        ("bo", ""),
        ("cy", "memory"),
        ("di", "memory"),
        ("ed", "memory"),
        ("fay", ""),
        ("gus", "length remove_value"),
        ("hal", "push"),
        ("ivy", "memory"),
    ];
    assert_losses(&results, &expected);
    let told = printed(&mut course.grader(&["show", "ivy-example", "memory"]));
    assert!(
        told.contains("ivy-example.c:10: This line goes outside the block that was allocated on line 8."),
        "{told}"
    );

    course.write("cases/week/own.toml", "format = 2\n[[case]]\ncall = \"push([1, 2, 3], 9)\"\n[[case]]\ncall = \"length([77])\"\nhidden = true\n");
    let kit = unpacked(&course, "week", "students", "");
    assert!(!kit.read("cases/week/own.toml").contains("77") && !kit.path("reference").exists());
    let checked =
        |name: &str, more: &[&str]| check(&kit, &course.read(&format!("submissions/{name}-example.c")), more);
    assert!(checked("ada", &[]).contains("100 / 100"));
    assert!(checked("ed", &[]).contains("`remove_value` does not free all that it should"));
    let said = checked("hal", &["--case", "push([1, 2, 3], 9)"]);
    assert!(said.contains("push([1, 2, 3], 9) gave [1, 2, 3, 9], not [9, 1, 2, 3]."), "{said}");
}

#[test]
fn a_wrong_helper_does_not_cost_its_caller_and_a_struct_may_have_another_name() {
    let (_, results) = graded("tests/assignments/arrays", "arrays.c", &[]);
    let expected = [
        ("ada", ""),
        ("bo", "largest"),
        ("cy", ""),
        ("di", "swap"),
        ("ed", "sort"),
        ("fay", "mean"),
        ("gus", "midpoint trace"),
        ("hal", ""),
    ];
    assert_losses(&results, &expected);
}

#[test]
fn trees_are_built_shown_and_checked_for_leaks() {
    let (_, results) = graded("tests/assignments/tree", "tree.c", &[]);
    let expected = [
        ("ada", ""),
        ("bo", "insert"),
        ("cy", ""),
        ("di", "height"),
        ("ed", "memory"),
        ("fay", ""),
        ("gus", "print_in_order memory"),
        ("hal", "contains"),
    ];
    assert_losses(&results, &expected);
}

#[test]
fn cases_set_and_read_a_starters_globals() {
    let (course, results) = graded("tests/assignments/election", "election.c", &["--functions"]);
    let expected = [
        ("ada", ""),
        ("bo", "print_winners"),
        ("cy", ""),
        ("di", "vote"),
        ("ed", "vote"),
        ("fay", ""),
        ("gus", "vote print_winners"),
        ("hal", "vote"),
    ];
    assert_losses(&results, &expected);
    let right = course.read("submissions/ada-example.c");
    assert!(
        check(&course, &right.replace("\nint candidate_count", "\nstatic int candidate_count"), &[])
            .contains("100 / 100")
    );
    assert!(check(&course, &right.replace("candidate_count", "total"), &[]).contains("Not judged"));
}

#[test]
fn a_stack_may_be_kept_in_any_way() {
    let course = Course::new();
    course.write(
        "stack.c",
        "#include <stdlib.h>
         typedef struct { int *items; int size; } Stack;
         Stack *stack_new(void) { return calloc(1, sizeof(Stack)); }
         void push(Stack *s, int v) { s->items = realloc(s->items, ++s->size * sizeof v); s->items[s->size - 1] = v; }
         int pop(Stack *s) { return s->items[--s->size]; }
         void stack_free(Stack *s) { free(s->items); free(s); }\n",
    );
    course.grader(&["new", "week", "--from-solution", "stack.c"]).assert().success();
    let linked = "#include <stdlib.h>
        struct cell { int value; struct cell *below; };
        typedef struct { struct cell *top; } Stack;
        Stack *stack_new(void) { Stack *s = malloc(sizeof *s); s->top = NULL; return s; }
        void push(Stack *s, int v) { struct cell *c = malloc(sizeof *c); c->value = v; c->below = s->top; s->top = c; }
        int pop(Stack *s) { struct cell *c = s->top; int v = c->value; s->top = c->below; free(c); return v; }
        void stack_free(Stack *s) { while (s->top) pop(s); free(s); }\n";
    assert!(check(&course, linked, &[]).contains("100 / 100"));
    let small = "#include <stdlib.h>\ntypedef struct { int all[16], n; } Stack;
        Stack *stack_new(void) { return calloc(1, sizeof(Stack)); }\nvoid push(Stack *s, int v) { s->all[s->n++] = v; }
        int pop(Stack *s) { return s->all[--s->n]; }\nvoid stack_free(Stack *s) { free(s); }\n";
    assert!(!check(&course, small, &[]).contains("100 / 100"));
    let said = check(&course, &linked.replace("free(c); ", ""), &[]);
    assert!(
        said.contains("90 / 100") && said.contains("mine.c:5: What is allocated here is not always freed."),
        "{said}"
    );
}

#[test]
fn values_of_every_kind_are_made_and_shown() {
    let types = "typedef enum { RED, GREEN } colour; typedef struct { char name[8]; colour eyes; double height; } person;
                 struct link { char *word; struct link *prev, *next; };";
    let prototypes = [
        "person taller(person one, float by)",
        "int *evens(unsigned count)",
        "void flip(int rows, int columns, long grid[rows][columns])",
        "struct link *second(struct link *first)",
        "char last(char *words[], int count)",
        "int twice(int (*f)(int), int x)",
    ];
    let solution = "person taller(person one, float by) { one.height += by; return one; }
        int *evens(unsigned count) { int *all = malloc(80); for (unsigned i = 0; i < count; i++) all[i] = 2 * i; return all; }
        void flip(int rows, int columns, long grid[rows][columns]) { grid[rows - 1][columns - 1] *= -1; }
        struct link *second(struct link *first) { return first->next->next->prev; }
        char last(char *words[], int count) { return words[count - 1][1]; }
        int twice(int (*f)(int), int x) { return f(f(x)); }";
    let shown = [
        (r#"taller({"Bo", GREEN, 1.5}, .25)"#, r#"gave {"Bo", 1, 1.75}"#),
        ("evens(3)", "gave {0, 2, 4}"),
        ("flip(2, 2, {{1, 2}, {-3, 5000000000}})", "left grid as {{1, 2}, {-3, -5000000000}}"),
        (r#"second(["a", "b,]", "c\n"])"#, r#"gave ["b,]", "c\n"]"#),
        (r#"last({"ab", "c'"}, 2)"#, r"gave '\''"),
        ("int x = twice(abs, -4); x + 1", "x + 1 gave 5"),
    ];
    let course = by_hand(types, &prototypes, solution, &shown.map(|(call, _)| call));
    for (call, value) in shown {
        let said = check(&course, &course.read("reference/week/solution.c"), &["--case", call]);
        assert!(said.contains(value), "{said}");
    }
}

#[test]
fn a_broken_list_is_described_and_a_struct_in_another_order_is_not_judged() {
    let node = "struct node { int value; struct node *next; };";
    let function = |body: &str| format!("struct node *same(struct node *head) {{ {body} return head; }}\n");
    let course = by_hand(node, &["struct node *same(struct node *head)"], &function(""), &["same([1, 2])"]);
    let mistakes = [
        ("head->next->next = head;", "gave [1, 2, and round again to item 1], not [1, 2]."),
        ("free(head->next);", "gave [1, freed memory], not [1, 2]."),
        ("head->next = (void *)16;", "a bad pointer, not [1, 2]."),
        ("head->next = malloc(sizeof *head);", "a value that was never set, a pointer that was never set]"),
    ];
    for (body, words) in mistakes {
        let said = check(&course, &format!("#include <stdlib.h>\n{node}\n{}", function(body)), &[]);
        assert!(said.contains(words), "{said}");
    }
    let said =
        check(&course, &format!("struct node {{ struct node *next; int value; }};\n{}", function("")), &[]);
    assert!(said.contains("declared differently"), "{said}");
}

#[test]
fn a_students_own_main_does_no_harm() {
    let (half, double) = ("int half(int n) { return n / 2; }\n", "int twice(int n) { return n * 2; }\n");
    let course = by_hand(
        "",
        &["int half(int n)", "int twice(int n)"],
        &[half, double].concat(),
        &["half(9)", "twice(4)"],
    );
    course.write(
        "submissions/calls-a-missing-one.c",
        format!("{half}int twice(int);\nint main(void) {{ for (;;) twice(1); }}\n"),
    );
    course.write("submissions/broken-tests/week.c", [half, double].concat());
    course.write(
        "submissions/broken-tests/tests.c",
        "#include \"nowhere.h\"\nint main(void) { return half(2) }\n",
    );
    let results = course.run(&[]);
    assert_eq!(lost(&results, "calls-a-missing-one"), ["twice"]);
    assert_eq!(student(&results, "broken-tests")["points"], 20);
}

#[test]
fn a_new_plain_call_compiles_nobody_again() {
    let solution = "int half(int n) { return n / 2; }\n";
    let course = by_hand("", &["int half(int n)"], solution, &["half(8)"]);
    course.write("submissions/ada.c", "int half(int n) { return n >> 1; }\n").run(&[]);
    course.write("cases/week/more.toml", "format = 2\n[[case]]\ncall = 'half(-3)'\n");
    course.grader(&["run", "submissions"]).assert().stdout(contains("Compiled: 0."));
    assert_eq!(lost(&course.results(), "ada"), ["half"]);
}

#[test]
fn a_call_that_does_not_fit_is_refused_with_its_line() {
    let solution =
        "int sum(const int *all, int count) { return count ? *all + sum(all + 1, count - 1) : 0; }\n";
    let refusals = [
        ("sum({1, 2})", "it gives 1 argument to `int sum(const int *all, int count)`"),
        ("sum(3, 1)", "`3` stands where `{...}`, `&` with a value, or NULL should"),
        ("sum({\"a\"}, 1)", "stands where a number should"),
        ("sum({1, 2, 2)", "its brackets do not match"),
        ("total({1}, 1)", "this calls none of the assignment's functions"),
        ("sum({1}, nothing)", "in the case `sum({1}, nothing)`"),
    ];
    for (call, words) in refusals {
        let course = by_hand("", &["int sum(const int *all, int count)"], solution, &[call]);
        course.grader(&["check", "reference/week/solution.c"]).assert().code(2).stderr(contains(words));
    }
}

#[test]
fn functions_can_use_the_courses_library() {
    let course = Course::new();
    course.write("kit.h", "typedef char *string;\nint letters(string text);\n");
    course.write(
        "kit.c",
        "#include \"kit.h\"\nint letters(string text) { int n = 0; while (text[n]) n++; return n; }\n",
    );
    course.write(
        "answer.c",
        "#include <kit.h>\nint longer(string a, string b) { return letters(a) > letters(b); }\n",
    );
    course
        .grader(&["new", "week", "--from-solution", "answer.c"])
        .assert()
        .code(2)
        .stderr(contains("--provide"));
    course.grader(&["new", "week", "--from-solution", "answer.c", "--provide", "kit.c"]).assert().success();
    let mine =
        "#include \"kit.h\"\nint longer(char *one, char *other) { return letters(other) < letters(one); }\n";
    assert!(check(&course, mine, &[]).contains("100 / 100"));
    assert!(check(&course, &mine.replace('<', "<="), &[]).contains("gave 1, not 0."));
}

#[test]
fn a_solution_of_which_no_call_can_be_drafted_is_told_so() {
    let course = Course::new();
    course
        .write("answer.c", "int apply(int (*action)(int, void *), void *data) { return action(1, data); }\n");
    course
        .grader(&["new", "week", "--from-solution", "answer.c"])
        .assert()
        .code(2)
        .stderr(contains("no call of the solution's functions could be drafted"));
}

#[test]
fn drafted_calls_leave_to_students_what_a_handout_would() {
    let types = "#include <ctype.h>\n#include <stdbool.h>\n#include <stdlib.h>\n#include <string.h>
        typedef struct { char name[9]; int age; } Person;
        struct tree { int key; struct tree *left, *right; };
        struct word { char *text; struct word *next; };\n";
    let delete = |near: &str, far: &str| {
        format!(
            "struct tree *delete_key(struct tree *t, int key) {{
                if (!t) return t;
                if (key < t->key) t->left = delete_key(t->left, key);
                else if (key > t->key) t->right = delete_key(t->right, key);
                else if (!t->left || !t->right) {{ struct tree *only = t->left ? t->left : t->right; free(t); t = only; }}
                else {{ struct tree *next = t->{near}; while (next->{far}) next = next->{far};
                    t->key = next->key; t->{near} = delete_key(t->{near}, t->key); }}
                return t; }}\n"
        )
    };
    let add = "struct word *add(struct word *all, const char *text) {
        struct word *new = malloc(sizeof *new); new->text = strdup(text); new->next = all; return new; }\n";
    let solution = "int is_letter(char c) { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'; }
        int is_even(int n) { return n % 2 == 0; }
        int oldest(Person all[], int count) { int best = 0; for (int i = 1; i < count; i++) if (all[i].age > all[best].age) best = i; return best; }
        int spaces(char *text) { int n = 0; for (; *text; text++) n += *text == ' '; return n; }\n";
    let other = "int is_letter(char c) { return isalpha(c); }
        bool is_even(unsigned n) { return !(n & 1); }
        int oldest(Person *p, size_t n) { int at = 0; for (size_t i = 0; i < n; i++) if (p[i].age >= p[at].age) at = i; return at; }
        int spaces(char *s) { int n = 0; while ((s = strchr(s, ' '))) { *s = '_'; n++; } return n; }\n";
    let course = Course::new();
    course.write("answer.c", [types, solution, add, &delete("right", "left")].concat());
    course.grader(&["new", "week", "--from-solution", "answer.c"]).assert().success();
    let right = [types, other, add, &delete("left", "right")].concat();
    let said = check(&course, &right, &[]);
    assert!(said.contains("100 / 100"), "{said}");
    assert!(check(&course, &right.replace("strdup(text)", "(char *)text"), &[]).contains("(not copied)"));
    let changes = right.replace("new->next = all;", "new->next = all; *(char *)text = 0;");
    assert!(check(&course, &changes, &[]).contains("and must not change it"));

    course.write(
        "cases/week/own.toml",
        "format = 2\n[[case]]\ncall = 'struct tree *t = {5, {3}, {8}}; delete_key(t, 3)'\n",
    );
    assert!(check(&course, &right, &[]).contains("100 / 100"));
}

#[test]
fn a_new_array_counts_as_far_as_it_is_used_and_a_small_one_costs_only_memory() {
    let source = |room: &str| {
        format!(
            "#include <stdlib.h>
             int *positives(const int a[], int n, int *count) {{ int *out = {room}; *count = 0;
                 for (int i = 0; i < n; i++) {{ out[*count] = a[i]; *count += a[i] > 0; }} return out; }}
             int *doubled(const int a[], int n) {{ int *out = malloc(n * sizeof(int));
                 for (int i = 0; i < n; i++) out[i] = 2 * a[i]; return out; }}\n"
        )
    };
    let (course, solution) = (Course::new(), source("calloc(n + 3, sizeof(int))"));
    course
        .write("answer.c", &solution)
        .grader(&["new", "week", "--from-solution", "answer.c"])
        .assert()
        .success();
    course.write(
        "cases/week/own.toml",
        "format = 2\n[[case]]\ncall = ['doubled({4, 0, 0}, 3)', 'doubled({0}, 1)']\n",
    );
    let doubles_with = |room| solution.replace("malloc(n * sizeof(int))", room);
    for (name, text) in [
        ("exact", source("malloc(n * sizeof(int))")),
        ("roomy", doubles_with("calloc(1000, sizeof(int))")),
        ("bytes", source("malloc(n)")),
        ("small", doubles_with("malloc(n)")),
        (
            "short",
            doubles_with("calloc(1000, sizeof(int))").replace("i < n; i++) out[i]", "i < n - 1; i++) out[i]"),
        ),
        ("counts", solution.replace("a[i] > 0", "a[i] != 0")),
    ] {
        course.write(&format!("submissions/{name}-example.c"), text);
    }
    let expected = [
        ("exact", ""),
        ("roomy", ""),
        ("bytes", "memory"),
        ("small", "memory"),
        ("short", "doubled"),
        ("counts", "positives"),
    ];
    assert_losses(&course.run(&[]), &expected);
}

#[test]
fn a_function_that_remembers_its_last_call_is_wrong() {
    let course = Course::new();
    let solution =
        "int sum(const int a[], int n) { int s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }\n";
    course
        .write("answer.c", solution)
        .grader(&["new", "week", "--from-solution", "answer.c"])
        .assert()
        .success();
    course.write(
        "submissions/ada-example.c",
        solution.replace("int s", "static int s").replacen("static ", "", 1),
    );
    assert_losses(&course.run(&[]), &[("ada", "sum")]);
    course
        .grader(&["learn", "week"])
        .assert()
        .code(2)
        .stderr(contains("put a new solution in reference/week"));
}

#[test]
fn verify_refuses_a_call_whose_length_is_beyond_its_array() {
    let solution =
        "int any(const int a[], int n) { int s = 0; for (int i = 0; i < n; i++) s |= a[i]; return s != 0; }";
    let verify = |call| {
        let course = by_hand("", &["int any(const int a[], int n)"], solution, &[call]);
        course.grader(&["verify", "week", "--quick"]).assert()
    };
    verify("any({1, 2}, 2)").success();
    verify("any({1, 2}, 3)").code(1).stdout(contains("goes outside an array in `any({1, 2}, 3)`"));
}

#[test]
fn one_missing_free_costs_once_in_however_long_a_case_and_verify_counts_it_as_caught() {
    let course = Course::new();
    let solution = "#include <stdlib.h>
        struct node { int value; struct node *next; };
        struct node *push(struct node *l, int v) { struct node *n = malloc(sizeof *n); n->value = v; n->next = l; return n; }
        struct node *drop(struct node *l) { if (!l) return l; struct node *rest = l->next;
            free(l); return rest; }
        void free_all(struct node *l) { while (l) { struct node *rest = l->next; free(l); l = rest; } }\n";
    course
        .write("answer.c", solution)
        .grader(&["new", "week", "--from-solution", "answer.c"])
        .assert()
        .success();
    let calls =
        ["struct node *l = push(push(NULL, 1), 2); l = drop(l); free_all(l)", "free_all(drop([1, 2]))"];
    course.write("cases/week/own.toml", format!("format = 2\n[[case]]\ncall = {calls:?}\n"));
    let leaks = solution.replace("free(l); return rest", "return rest");
    let said = check(&course, &leaks, &[]);
    assert!(said.contains("90 / 100") && said.contains("`drop` does not free"), "{said}");
    let said = check(&course, &leaks.replace("n->value = v;", "n = malloc(sizeof *n); n->value = v;"), &[]);
    assert!(said.contains("80 / 100"), "{said}");
    let proof = printed(&mut course.grader(&["verify", "week"]));
    assert!(proof.contains("solution.c:5: dropped `free(l);`  -> memory"), "{proof}");
}

#[test]
fn a_mistake_in_taking_a_queues_last_item_is_the_takers() {
    let course = Course::new();
    let solution = "#include <stdlib.h>
        struct cell { int value; struct cell *next; };
        typedef struct { struct cell *head, *tail; int size; } Queue;
        Queue *queue_new(void) { return calloc(1, sizeof(Queue)); }
        void enqueue(Queue *q, int v) { struct cell *c = calloc(1, sizeof *c); c->value = v;
            *(q->tail ? &q->tail->next : &q->head) = c; q->tail = c; }
        int dequeue(Queue *q) { struct cell *c = q->head; if (!c) return -1; int v = c->value; q->head = c->next;
            if (!q->head) q->tail = NULL; free(c); return v; }
        void queue_free(Queue *q) { while (q->head) dequeue(q); free(q); }\n";
    course
        .write("answer.c", solution)
        .grader(&["new", "week", "--from-solution", "answer.c"])
        .assert()
        .success();
    course.write("submissions/ada-example.c", solution.replace("if (!q->head) q->tail = NULL;", ""));
    assert_losses(&course.run(&[]), &[("ada", "dequeue memory")]);
}
