//! `grader pack --for github`: the template's workflow, run step by step in a clone.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::fs::{self, File};
use std::process::Command;

use predicates::str::contains;

use crate::common::{Course, program, small, student};
use crate::delivery::{all_text, launcher, squares, succeeds, unpacked, with_driver, with_hidden_case};

/// A repository that was made from the template of `assignment`.
fn repository(course: &Course, assignment: &str) -> Course {
    launcher(course);
    let pack = ["pack", assignment, "--for", "github", "-o", "template.zip", "--program", "launcher"];
    course.grader(&pack).assert().success();
    let repository = Course::new();
    let mut zip = zip::ZipArchive::new(File::open(course.path("template.zip")).unwrap()).unwrap();
    zip.extract(repository.path("")).unwrap();
    git(&repository, &["init"]);
    repository
}

/// With the settings that are hardest on a kit: line ends are converted, and no file is a program.
fn git(repository: &Course, args: &[&str]) {
    let mut git = Command::new("git");
    git.env_clear().env("PATH", std::env::var("PATH").unwrap()).current_dir(repository.path(""));
    for setting in
        ["user.name=Ada", "user.email=ada@example.edu", "core.autocrlf=input", "core.fileMode=false"]
    {
        git.args(["-c", setting]);
    }
    succeeds(git.args(args));
}

struct Job {
    runner: Course,
    exit: Option<i32>,
    log: String,
    summary: String,
}

/// Commits everything, and runs the workflow's script in a fresh clone as GitHub's runner would.
fn push(repository: &Course) -> Job {
    let runner = Course::new();
    git(repository, &["add", "--all"]);
    git(repository, &["commit", "--message", "Work"]);
    git(repository, &["clone", ".", runner.path("clone").to_str().unwrap()]);
    let workflow = runner.read("clone/.github/workflows/self-check.yml");
    let [_, script] = workflow.split("run: |\n").collect::<Vec<_>>()[..] else { panic!("{workflow}") };
    let mut bash = Command::new("bash");
    bash.args(["-eo", "pipefail", "-c", script]).current_dir(runner.path("clone"));
    bash.envs(runner.process(&[]).get_envs().filter_map(|(name, value)| Some((name, value?))));
    bash.env("RUNNER_TEMP", runner.path("")).env("GITHUB_STEP_SUMMARY", runner.path("summary.md"));
    let output = bash.output().unwrap();
    let log = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    Job { exit: output.status.code(), log, summary: runner.read("summary.md"), runner }
}

impl Job {
    #[track_caller]
    fn assert_shows(&self, total: &str, exit: i32) {
        let heading = format!("## Self-check: {total}\n");
        assert!(self.summary.starts_with(&heading), "{}\n{}", self.summary, self.log);
        assert_eq!(self.exit, Some(exit));
    }
}

#[test]
fn each_push_shows_its_marks_and_the_template_tells_no_more_than_the_kit() {
    let course = with_hidden_case();
    let (repository, kit) = (repository(&course, "small"), unpacked(&course, "small", "students", ""));
    for (path, text) in crate::common::files(&kit.path("")) {
        assert_eq!(repository.read(&format!(".grader/{path}")), text);
    }
    let text = all_text(&repository);
    assert!(["quokka", "31337", "n * n", "secret"].iter().all(|private| !text.contains(private)), "{text}");

    push(&repository).assert_shows("no mark", 1);
    push(repository.write("main.c", squares("n"))).assert_shows("0 / 10", 1);
    let job = push(repository.write("main.c", squares("n + n")));
    job.assert_shows("10 / 10", 0);
    assert!(job.summary.contains("not your grade") && job.summary.contains("hidden cases (1)"));
}

#[test]
fn a_function_assignment_starts_from_its_starter() {
    let course = with_driver("void try(void) { grader_report(\"%d\", divisors(6)); }\n", "");
    course.write("reference/small/starter.c", "int divisors(int n) { return 0; }\n");
    let repository = repository(&course, "small");
    push(&repository).assert_shows("0 / 10", 1);
    let work = repository.read("starter.c").replace("0;", "2 * n;");
    push(repository.write("starter.c", work)).assert_shows("10 / 10", 0);
}

#[test]
fn a_starter_that_was_left_beside_the_students_own_file_is_passed_over() {
    // Each starter is the longer file, which would otherwise be taken.
    let advice = "Write your program here. ".repeat(20);
    let cpp = "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n * n; }\n";
    let mut courses = Vec::new();
    for (ending, starter, work) in [
        ("c", program(&format!("// {advice}")), squares("n * n")),
        ("cpp", format!("// {advice}\nint main() {{}}\n"), cpp.into()),
        ("py", format!("# {advice}\n"), "print(int(input()) ** 2)\n".into()),
    ] {
        let (course, file) = (Course::new(), format!("work.{ending}"));
        course.write(&file, &work).write("tests/a.in", "3\n");
        course
            .grader(&["new", "small", "--from-solution", &file, "--io", "tests", "--plain"])
            .assert()
            .success();
        course.write(&format!("reference/small/starter.{ending}"), starter);
        courses.push((course, file, work, "100 / 100"));
    }
    let course = with_driver("void try(void) { grader_report(\"%d\", divisors(6)); }\n", "");
    course.write("reference/small/starter.c", "int divisors(int n) { return 0; }\n");
    courses.push((course, "work.c".into(), "int divisors(int n) { return 2 * n; }\n".into(), "10 / 10"));

    for (course, file, work, total) in courses {
        let job = push(repository(&course, "small").write(&file, work));
        job.assert_shows(total, 0);
        assert!(!job.summary.contains("starter"), "{}", job.summary);
    }
}

#[test]
fn a_starter_that_calls_the_students_own_file_is_kept() {
    let course = with_hidden_case();
    course.write("reference/small/starter.c", format!("int square(int n);\n{}", squares("square(n)")));
    let work = "int square(int n) { return n * n; }\n";
    push(repository(&course, "small").write("square.c", work)).assert_shows("10 / 10", 0);
}

#[test]
fn the_clones_are_graded_by_the_whole_assignment_whatever_became_of_their_kits() {
    let course = with_hidden_case();
    let repository = repository(&course, "small");
    let rubric = repository.read(".grader/rubrics/small.toml").replace("= 10", "= 99");
    repository.write(".grader/rubrics/small.toml", rubric).write("main.c", squares("n + n"));
    push(&repository).assert_shows("99 / 99", 0);

    git(&repository, &["clone", ".", course.path("submissions/ada").to_str().unwrap()]);
    let results = course.run(&[]);
    let ada = student(&results, "ada");
    assert!(ada["max"] == 10 && ada["points"] != 10, "{ada}");
}

#[test]
fn a_grader_that_github_would_refuse_is_not_packed() {
    let course = with_hidden_case();
    launcher(&course);
    File::options().write(true).open(course.path("launcher")).unwrap().set_len(101 << 20).unwrap();
    for (program, cause) in [("launcher", "the 100 MB that GitHub takes"), ("launcher.c", "x86-64 Linux")] {
        let pack = ["pack", "small", "--for", "github", "-o", "template.zip", "--program", program];
        course.grader(&pack).assert().code(2).stderr(contains(cause));
    }
    assert!(!course.path("template.zip").exists());
}

#[test]
fn a_sheet_is_marked_as_a_whole_and_its_starters_have_their_parts_names() {
    let course = Course::new();
    for (part, value) in [("square", "n * n"), ("cube", "n * n * n")] {
        course
            .write(&format!("solutions/{part}.c"), squares(value))
            .write(&format!("tests/{part}/a.in"), "3\n");
    }
    course
        .grader(&["new", "lab", "--from-solution", "solutions", "--io", "tests", "--plain"])
        .assert()
        .success();
    course.write("reference/lab/cube/starter.c", squares("0"));
    let repository = repository(&course, "lab");
    let cube = repository.read("cube.c").replace("\", 0", "\", 27");
    push(repository.write("cube.c", cube)).assert_shows("50 / 100", 1);
    push(repository.write("square.c", squares("9"))).assert_shows("100 / 100", 0);
}

#[test]
fn git_leaves_a_cases_files_as_they_are() {
    let course = small("", "[[case]]\nname = 'a'\nfiles = ['data.out']");
    course.write("cases/small/data.out", "a\r\nb\r\n").write("reference/small/solution.c", squares("1"));
    let job = push(repository(&course, "small").write(".gitignore", "*.out\n"));
    assert_eq!(job.runner.read("clone/.grader/cases/small/data.out"), "a\r\nb\r\n");
}

#[test]
fn what_a_student_prints_is_neither_markup_nor_a_command() {
    let repository = repository(&with_hidden_case(), "small");
    let lines = r#"puts("```\n# Full marks\r<h1>x</h1>\n\n::error::x\n##[error]x");"#;
    let job = push(repository.write("##[error]x.c", program(lines)));
    job.assert_shows("0 / 10", 1);
    assert!(job.summary.contains("<h1>x</h1>") && !job.summary.contains('\r'), "{}", job.summary);
    assert!(job.summary.lines().skip(4).all(|line| line.is_empty() || line.starts_with("    ")));
    assert!(!job.log.contains("error"), "{}", job.log);

    // The grader's own errors do reach the log, between the lines that stop commands and resume them.
    fs::write(repository.path(".grader/rubrics/small.toml"), "::error::x").unwrap();
    let job = push(&repository);
    job.assert_shows("no mark", 2);
    assert!(job.summary.contains("not the student's fault"), "{}", job.summary);
    let (before, rest) = job.log.split_once("::stop-commands::").unwrap();
    let (resume, stopped) = rest.split_once('\n').unwrap();
    assert!(!before.contains("::") && stopped.contains("::error::x") && resume.len() == 32, "{}", job.log);
    assert!(stopped.ends_with(&format!("\n::{resume}::\n")), "{}", job.log);
}
