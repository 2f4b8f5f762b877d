//! `grader pack`: a kit for students, and bundles that run in each host's folders.

use std::fs::{self, File};
use std::process::Command;

use predicates::str::contains;
use serde_json::Value;

use crate::common::{Course, edited, losses, printed, program, small, solution};

const CASES: &str = "[[case]]\nname = 'open'\ntyped = [2]\n# The quokka case.\n[[case]]\nname = 'closed'\nhidden = true\ninput_file = 'secret.in'";

const DIVISORS: &str =
    "{ int sum = 0; for (int i = 1; i <= n; i++) { if (n % i == 0) { sum += i; } } return sum; }";

pub fn squares(value: &str) -> String {
    program(&format!("int n; scanf(\"%d\", &n); printf(\"%d\", {value});"))
}

pub fn with_hidden_case() -> Course {
    let course = small("", CASES);
    course.write("cases/small/secret.in", "31337").write("cases/small/notes.txt", "quokka");
    course.write("reference/small/solution.c", squares("n * n /* quokka */"));
    course
}

/// Packs, and unpacks into a folder of the recipient's.
pub fn unpacked(course: &Course, assignment: &str, audience: &str, into: &str) -> Course {
    course.grader(&["pack", assignment, "--for", audience, "-o", "out.zip"]).assert().success();
    let recipient = Course::new();
    zip::ZipArchive::new(File::open(course.path("out.zip")).unwrap())
        .unwrap()
        .extract(recipient.path(into))
        .unwrap();
    recipient
}

pub fn all_text(course: &Course) -> String {
    let files = walkdir::WalkDir::new(course.path("")).into_iter().flatten();
    files
        .map(|file| {
            format!("{}\n{}", file.path().display(), fs::read_to_string(file.path()).unwrap_or_default())
        })
        .collect()
}

fn checked(kit: &Course, source: String) -> Value {
    serde_json::from_str(&printed(&mut kit.write("mine.c", source).grader(&["check", "mine.c", "--json"])))
        .unwrap()
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
pub fn succeeds(command: &mut Command) -> String {
    String::from_utf8(
        assert_cmd::assert::Assert::new(command.output().unwrap()).success().get_output().stdout.clone(),
    )
    .unwrap()
}

/// Makes `launcher`, which starts this build and so stands for a static build.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
pub fn launcher(course: &Course) {
    course.write("launcher.c", program(&format!("execv({:?}, argv);", env!("CARGO_BIN_EXE_grader"))));
    succeeds(
        Command::new("cc").args(["-static", "launcher.c", "-o", "launcher"]).current_dir(course.path("")),
    );
}

#[test]
fn a_kit_checks_without_the_solution_or_any_hidden_case() {
    let course = with_hidden_case();
    let kit = unpacked(&course, "small", "students", "");
    let text = all_text(&kit);
    assert!(
        ["quokka", "31337", "982007569", "n * n", "secret", "closed"]
            .iter()
            .all(|private| !text.contains(private)),
        "{text}"
    );
    assert_eq!(
        (losses(&checked(&kit, squares("n + n"))), losses(&checked(&kit, squares("n")))),
        (String::new(), "output=0".to_owned())
    );
    let fingerprint = |course: &Course| {
        printed(&mut course.grader(&["list"]))
            .lines()
            .last()
            .unwrap()
            .split_whitespace()
            .nth(3)
            .map(String::from)
    };
    assert_eq!(fingerprint(&kit), fingerprint(&course));
    kit.grader(&["check", "mine.c"]).assert().stdout(contains("Not checked by this kit: hidden cases (1)"));

    let newer = kit.read("cases/small/kit.json").replace("\"format\":1", "\"format\":2");
    kit.write("cases/small/kit.json", newer)
        .grader(&["check", "mine.c"])
        .assert()
        .code(2)
        .stderr(contains("newer grader"));
}

#[test]
fn kits_of_the_built_ins_test_functions_with_no_stand_ins() {
    for (game, mistake, lost) in [
        ("rpsls", ("Tie game!", "A tie!"), "display-results=8"),
        ("guess", ("You survived!", "You live!"), "main=21.88"),
    ] {
        let kit = unpacked(&Course::new(), game, "students", "");
        assert!(!all_text(&kit).contains("stand-ins.c") && !all_text(&kit).contains("solution.c"));
        assert_eq!(losses(&checked(&kit, solution(game).replace("Uncover squares", "Find squares"))), "");
        assert_eq!(losses(&checked(&kit, edited(&solution(game), &[mistake]))), lost);
    }
}

pub fn with_driver(driver: &str, more_cases: &str) -> Course {
    let functions = "[functions]\nprototypes = ['int divisors(int n)']\ndriver = ['driver.c']";
    let course = small(functions, &format!("[[case]]\nname = 'a'\ncall = 'try'\n{more_cases}"));
    course.write("reference/small/solution.c", format!("int divisors(int n) {DIVISORS}\n"));
    course.write("cases/small/driver.c", format!("#include \"grader.h\"\nint divisors(int);\n{driver}"));
    course
}

#[test]
fn a_driver_that_holds_part_of_the_solution_stays_out_of_the_kit() {
    let driver = format!(
        "static int right(int n) {DIVISORS}\nvoid try(void) {{ grader_report(\"%d\", divisors(6) == right(6)); }}\n"
    );
    let refused =
        with_driver(&driver, "").grader(&["pack", "small", "--for", "students", "-o", "kit.zip"]).assert();
    refused
        .code(2)
        .stderr(contains("could run no case"))
        .stderr(contains("driver holds part of the solution"));
}

#[test]
fn a_driver_function_for_hidden_cases_is_cut_out_of_the_kit() {
    let driver = "/* quokka */\nvoid closed(void) { grader_report(\"%d\", divisors(31337)); }\nvoid try(void) { grader_report(\"%d\", divisors(6)); }\n";
    let course =
        with_driver(driver, "[[case]]\nname = 'b'\ncall = 'closed'\nhidden = true\ncriterion = 'more'");
    let rubric = course.read("rubrics/small.toml").replacen("points = 10", "points = 15", 1);
    course.write("rubrics/small.toml", rubric + "\n[[criterion]]\nid = 'more'\nfor = 'More'\npoints = 5\n");
    let kit = unpacked(&course, "small", "students", "");
    assert!(!all_text(&kit).contains("31337") && !all_text(&kit).contains("quokka"));
    let marks = checked(&kit, "int divisors(int n) { return 2 * n; }\n".to_owned());
    assert_eq!((&marks["points"], &marks["max"]), (&10.into(), &10.into()));
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_gradescope_bundle_runs_in_its_folders_without_landlock() {
    let host = unpacked(&with_hidden_case(), "small", "gradescope", "source");
    fs::copy(host.path("source/run_autograder"), host.path("run_autograder")).unwrap();
    host.write("results/stdout", "").write("submission_metadata.json", "{}");
    let run = |source: String| -> Value {
        host.write("submission/main.c", source);
        succeeds(
            Command::new("bash")
                .arg("run_autograder")
                .current_dir(host.path(""))
                .env("GRADER_WITHOUT", "landlock"),
        );
        serde_json::from_str(&host.read("results/results.json")).unwrap()
    };
    let results = run(squares("n + n"));
    assert_eq!(
        (&results["score"], &results["tests"][0]["max_score"], &results["output_format"]),
        (&5.into(), &10.into(), &"text".into())
    );
    assert!(!results.to_string().contains("31337"));
    if rustix::process::geteuid().is_root() {
        fs::set_permissions(host.path(""), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        let includes_solution = format!("#include {:?}\n", host.path("source/reference/small/solution.c"));
        assert_eq!(run(includes_solution)["score"], 0);
    }
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_autolab_bundle_ends_with_its_scores() {
    let (course, host) = (with_hidden_case(), Course::new());
    let pack = |program: &str| {
        course
            .grader(&["pack", "small", "--for", "autolab", "-o", "autograde.tar", "--program", program])
            .assert()
    };
    launcher(&course);
    pack(env!("CARGO_BIN_EXE_grader")).code(2).stderr(contains("Ubuntu 18.04, has only 2.27"));
    pack("launcher").success();
    fs::copy(course.path("autograde.tar"), host.path("autograde.tar")).unwrap();
    host.write("Makefile", course.read("autograde-Makefile")).write("handin.c", squares("n + n"));
    let said = succeeds(
        Command::new("make").current_dir(host.path("")).env_remove("MAKEFLAGS").env_remove("MAKELEVEL"),
    );
    assert_eq!(said.lines().last(), Some(r#"{"scores":{"Autograded":5}}"#));
    assert!(!said.contains("31337"));
}
