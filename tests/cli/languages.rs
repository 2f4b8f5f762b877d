//! Programs that are invoked rather than linked: a script, another compiler's output, a ready binary.

use crate::common::{Course, edited, losses, project_file, solution, student};

const LANGUAGES: &str = r#"
[limits]
compile_seconds = 60

[[language]]
extension = "py"
run = ["python3", "{source}"]

[[language]]
extension = "rs"
compile = ["rustc", "{source}", "-o", "game"]
run = ["./game"]

[[language]]
extension = ""
run = ["{source}"]
"#;

fn course() -> Course {
    let course = Course::new();
    course.write(
        "rubrics/duel.toml",
        std::fs::read_to_string(project_file("rubrics/duel.toml")).unwrap() + LANGUAGES,
    );
    course
}

fn example(name: &str) -> String {
    std::fs::read_to_string(project_file(&format!("examples/other-languages/{name}"))).unwrap()
}

#[test]
fn python_plays_duel_and_its_exceptions_are_crashes() {
    let course = course();
    course.write("submissions/right.py", example("duel.py"));
    course.write(
        "submissions/divides.py",
        edited(&example("duel.py"), &[("score += 1", "score += 1 + 0 // (mine - 2)")]),
    );
    let results = course.run(&["--assignment", "duel"]);
    assert_eq!(["right", "divides"].map(|name| losses(student(&results, name))), ["", "runs=2"]);
    course
        .grader(&["show", "divides", "runs"])
        .assert()
        .stdout(predicates::str::contains("ZeroDivisionError"));
}

#[test]
fn rust_plays_duel_and_is_flagged_if_it_does_not_compile() {
    let course = course();
    course
        .write("submissions/right.rs", example("duel.rs"))
        .write("submissions/broken.rs", "fn main() { oops }");
    let results = course.run(&["--assignment", "duel"]);
    assert_eq!(
        (&student(&results, "right")["points"], &student(&results, "broken")["points"]),
        (&21.into(), &0.into())
    );
    assert!(student(&results, "broken")["review"][0].as_str().unwrap().contains("does not compile"));
}

#[test]
fn a_ready_binary_is_invoked() {
    let course = course();
    let seeded = [("time(NULL)", "atol(getenv(\"GRADER_SEED\"))"), ("score++", "score += 2")];
    course
        .write("game.c", edited(&solution("duel"), &seeded))
        .write("submissions/ready/notes.txt", "built at home");
    let built = std::process::Command::new("cc")
        .args(["game.c", "-o", "submissions/ready/game"])
        .current_dir(course.path(""))
        .status();
    assert!(built.unwrap().success());
    assert_eq!(losses(student(&course.run(&["--assignment", "duel"]), "ready")), "score=2");
}

#[test]
fn a_command_can_be_the_reference() {
    let course = Course::new();
    let rubric = std::fs::read_to_string(project_file("rubrics/duel.toml")).unwrap();
    course.write(
        "rubrics/duel.toml",
        edited(&rubric, &[("{ game = \"duel\" }", "{ command = [\"python3\", \"{folder}/duel.py\"] }")]),
    );
    course.write("reference/duel/duel.py", example("duel.py"));
    course.write("submissions/a.c", edited(&solution("duel"), &[("score++", "score += 2")]));
    assert_eq!(losses(student(&course.run(&[]), "a")), "score=2");
}
