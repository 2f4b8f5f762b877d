//! What the reports say of a loss is what really happened, and what it really cost.

use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{Classroom, RIGHT};
use crate::common::{Course, edited, small, solution};

fn duel_with(edits: &[(&str, &str)]) -> Course {
    let course = Course::new();
    course.write("submissions/ada.c", edited(&solution("duel"), edits)).run(&["--assignment", "duel"]);
    course
}

#[test]
fn words_after_a_message_are_quoted_with_the_real_line() {
    let course = duel_with(&[("Player wins this round!", "Player wins this round! Well done")]);
    let real = contains("\"Player wins this round! Well done\"");
    course.grader(&["show", "ada", "display"]).assert().success().stdout(real.and(contains("<a win>").not()));
}

#[test]
fn a_move_that_never_comes_up_is_not_shown_by_one_game() {
    let course = duel_with(&[("rand() % highest", "rand() % (highest > 2 ? 2 : highest)")]);
    assert!(course.read("grades/feedback/duel/ada.html").contains("all the games"));
}

#[test]
fn a_late_penalty_keeps_a_student_from_full_marks_and_is_on_their_copy() {
    let room = Classroom::empty();
    room.write("class/Sums_ada_attempt_2026-10-05-20-00-00_main.c", RIGHT);
    room.write("class/Sums_bob_attempt_2026-10-06-20-00-00_main.c", RIGHT);
    room.write("late.toml", "format = 1\ndeadline = '2026-10-05'\ntime_zone = 'UTC'\npercent_per_day = 10\n");
    room.enter("run class --assignment sums --late-policy late.toml").success();
    assert!(room.read("grades/index.html").contains("<dt>Full marks</dt><dd>1</dd>"));
    assert!(room.read("grades/feedback/sums/bob.html").contains("! late <b>-1</b>"));
}

#[test]
fn a_repair_and_a_missing_document_each_say_what_they_cost() {
    let rubric = "[[criterion]]\nid = 'compiles'\nfor = 'It compiles'\ndeduct = 4\nby = 'errors'\neach = 2\n\
        [[criterion]]\nid = 'documents'\nfor = 'A design'\ndeduct = 3\nby = 'documents'\n\
        documents = [{ name = 'design', types = ['pdf'] }]\n";
    let course = small(rubric, "[[case]]\nname = 'one'\nexpect = \"1\\n\"\n");
    course.write(
        "submissions/ada.c",
        "#include <stdio.h>\nint main(void) {\n    puts(\"1\")\n    return 0;\n}\n",
    );
    course.run(&[]);
    let page = course.read("grades/feedback/small/ada.html");
    let repairs = page.split("id=\"repairs\"").nth(1).unwrap().split("</section>").next().unwrap();
    assert!(repairs.contains("(-2)"), "{repairs}");
    assert!(page.contains("design: not found (-3)"));
}
