//! Learnt assignments whose solutions draw at random.

use crate::common::{Course, edited, flags, lost, printed, program, student};
use crate::delivery::unpacked;
use crate::learnt::{graded, learnt};

const DICE: &str = r#"int rounds, total = 0;
    srand(time(NULL));
    printf("Rounds: ");
    scanf("%d", &rounds);
    for (int i = 0; i < rounds; i++) {
        int first = rand() % 6 + 1;
        int second = rand() % 6 + 1;
        printf("You roll %d and %d\n", first, second);
        if (first == second) puts("A double!");
        total += first + second;
    }
    printf("Total: %d\n", total);"#;

/// Its secret is never shown.
const SECRET: &str = r#"int guess;
    srand(time(NULL));
    int secret = rand() % 10 + 1;
    for (int tries = 0; tries < 3; tries++) {
        printf("Guess: ");
        scanf("%d", &guess);
        if (guess == secret) { puts("Got it."); return 0; }
        puts(guess < secret ? "Higher." : "Lower.");
    }
    puts("No more tries.");"#;

/// A program's name, its edits to the solution, and the criterion that it loses.
type Way<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a str);

fn dice() -> Course {
    learnt(DICE, &["1\n", "4\n", "2\n"])
}

fn assert_losses(course: &Course, solution: &str, ways: &[Way]) {
    let class: Vec<_> = ways.iter().map(|(name, edits, _)| (*name, edited(solution, edits))).collect();
    let results = graded(course, &class);
    for (name, _, loses) in ways {
        assert_eq!(lost(&results, name).concat(), *loses, "{name}");
        assert!(!loses.is_empty() || flags(student(&results, name)).is_empty(), "{name}");
    }
}

#[test]
fn any_legal_way_to_roll_is_right_and_a_wrong_range_is_caught() {
    let roll = "rand() % 6 + 1";
    assert_losses(
        &dice(),
        DICE,
        &[
            ("scaled", &[(roll, "1 + (int)(rand() / (RAND_MAX + 1.0) * 6)")], ""),
            ("downwards", &[(roll, "6 - rand() % 6")], ""),
            ("redrawn", &[(roll, "({ int n; do n = rand() % 8; while (n < 1 || n > 6); n; })")], ""),
            (
                "other-first",
                &[("int first", "int other"), ("int second", "int first"), ("int other", "int second")],
                "",
            ),
            (
                "packed",
                &[
                    ("first = rand() % 6 + 1", "both = rand() % 36, first = both / 6 + 1"),
                    (roll, "both % 6 + 1"),
                ],
                "",
            ),
            ("from-zero", &[(roll, "rand() % 6")], "output"),
            ("too-few", &[(roll, "rand() % 5 + 1")], "output"),
            ("too-many", &[(roll, "rand() % 7 + 1")], "output"),
            ("unseeded", &[("srand(time(NULL));", "")], "output"),
            ("constant", &[("time(NULL)", "0")], "output"),
            ("small-seed", &[("time(NULL)", "time(NULL) % 1000")], ""),
            ("by-clock", &[("time(NULL)", "clock()")], ""),
            ("by-address", &[("time(NULL)", "(unsigned)(size_t)&rounds | 1U << 30")], ""),
            ("reseeded", &[("int first", "srand(time(NULL)); int first")], "output"),
            ("one-die", &[("second = rand() % 6 + 1", "second = first")], "output"),
        ],
    );
}

#[test]
fn a_secret_that_is_never_shown_must_be_legal_and_stay_the_same() {
    let draw = "rand() % 10 + 1";
    assert_losses(
        &learnt(SECRET, &["5\n8\n9\n", "2\n1\n3\n", "10\n4\n7\n"]),
        SECRET,
        &[
            ("scaled", &[(draw, "rand() / (RAND_MAX / 10 + 1) + 1")], ""),
            ("reseeded", &[("printf(\"Guess", "if (tries) srand(time(NULL)); printf(\"Guess")], ""),
            ("warmed-up", &[("int secret", "rand(); int secret")], ""),
            ("stirred", &[("time(NULL)", "time(NULL) + rand()")], ""),
            ("late", &[("srand(time(NULL));", ""), ("for (int", "srand(time(NULL)); for (int")], "output"),
            ("from-zero", &[(draw, "rand() % 10")], "output"),
            ("too-many", &[(draw, "rand() % 11 + 1")], "output"),
            ("drawn-again", &[("printf(\"Guess", "secret = rand() % 10 + 1; printf(\"Guess")], "output"),
            ("swapped", &[("guess < secret", "guess > secret")], "output"),
        ],
    );
}

#[test]
fn a_kit_judges_random_programs_with_no_solution() {
    let kit = unpacked(&dice(), "week", "students", "");
    assert!(kit.read("README.md").contains("This kit has all the cases.") && !kit.path("reference").exists());
    kit.write("right.c", program(&edited(DICE, &[("rand() % 6 + 1", "6 - rand() % 6")])));
    kit.grader(&["check", "right.c"]).assert().success();
    kit.write("constant.c", program(&edited(DICE, &[("time(NULL)", "7")])));
    assert!(printed(&mut kit.grader(&["check", "constant.c"])).contains("the same seed"));
    kit.write("wrong.c", program(&edited(DICE, &[("rand() % 6 + 1", "rand() % 7 + 1")])));
    let said = printed(&mut kit.grader(&["check", "wrong.c"]));
    assert!(said.contains("more than the 6 numbers"), "{said}");
}

#[test]
fn a_win_on_the_last_try_is_a_case() {
    let five = SECRET.replace("tries < 3", "tries < 5");
    let course = learnt(&five, &["1\n2\n3\n4\n5\n", "9\n8\n7\n6\n5\n"]);
    assert_losses(
        &course,
        &five,
        &[("late", &[("guess == secret)", "guess == secret && tries < 4)")], "output")],
    );
}

#[test]
fn another_order_of_draws_is_still_found_beside_a_mistake_that_it_would_hide() {
    let solution = r#"int rounds, won = 0, lost = 0;
        srand(time(NULL)); scanf("%d", &rounds);
        while (rounds-- > 0) {
            int mine = rand() % 6 + 1; int yours = rand() % 6 + 1;
            printf("I roll %d, you roll %d\n", mine, yours);
            if (mine > yours) { puts("I win."); won++; } else { puts("You win."); lost++; }
        }
        printf("Score: %d to %d\n", won, lost);"#;
    let course = learnt(solution, &["1\n", "4\n", "3\n"]);
    let turned = ("int mine = rand() % 6 + 1; int yours", "int yours = rand() % 6 + 1; int mine");
    graded(&course, &[("ada", edited(solution, &[turned, ("won, lost)", "lost, won)")]))]);
    let said = printed(&mut course.grader(&["show", "ada", "output"]));
    assert!(said.contains("✗ score") && said.contains("✓ i roll"), "{said}");
}

#[test]
fn a_constant_seed_is_no_mistake_where_the_solution_has_one_not_even_in_a_kit() {
    let solution = edited(DICE, &[("srand(time(NULL))", "clock(); srand(7)")]);
    let course = learnt(&solution, &["1\n", "4\n", "3\n"]);
    assert_losses(&course, &solution, &[("other", &[("clock(); srand(7)", "srand(42)")], "")]);
    let kit = unpacked(&course, "week", "students", "");
    kit.write("right.c", program(&solution)).grader(&["check", "right.c"]).assert().success();
}
