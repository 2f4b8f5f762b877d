//! A temporary working folder, and ways to put programs in it and read their marks.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

pub struct Course {
    folder: tempfile::TempDir,
    finds_slips: bool,
}

impl Course {
    pub fn new() -> Course {
        Course { folder: tempfile::tempdir().unwrap(), finds_slips: false }
    }

    /// The search takes a second or more for each wrong program, so only the tests that need it have it.
    pub fn with_slips(self) -> Course {
        Course { finds_slips: true, ..self }
    }

    /// With a copy of one of this repository's folders, under the prefix `into`.
    pub fn with_copy_of(folder: &str, into: &str) -> Course {
        let course = Course::new();
        for (name, text) in files(&project_file(folder)) {
            course.write(&format!("{into}{name}"), text);
        }
        course
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Course {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Writes a shell script under `tools`, and gives its path.
    pub fn tool(&self, name: &str, script: &str) -> String {
        let path = self
            .write(&format!("tools/{name}"), format!("#!/bin/sh\n{script}\n"))
            .path(&format!("tools/{name}"));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path.display().to_string()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `grader` with these arguments, in this folder.
    pub fn grader(&self, args: &[&str]) -> Command {
        Command::from_std(self.process(args))
    }

    /// The same, for a test that has to talk to it while it runs.
    pub fn process(&self, args: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_grader"));
        command.args(args).current_dir(self.folder.path()).env_remove("RUST_BACKTRACE");
        command.env("GRADER_WITHOUT", if self.finds_slips { "" } else { "slips" });
        // Shared by all the tests, so that the runtime is compiled once.
        command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command
    }

    /// Grades the folder `submissions`, and gives `results.json`.
    pub fn run(&self, more: &[&str]) -> Value {
        self.grader(&["run", "submissions"]).args(more).assert().success();
        self.results()
    }

    pub fn results(&self) -> Value {
        serde_json::from_str(&self.read("grades/results.json")).unwrap()
    }
}

/// A file of this repository.
pub fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Every file below a folder, with its text.
pub fn files(folder: &Path) -> Vec<(String, String)> {
    let all = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap)
        .filter(|it| it.path().is_file());
    all.map(|it| {
        (
            it.path().strip_prefix(folder).unwrap().display().to_string(),
            fs::read_to_string(it.path()).unwrap(),
        )
    })
    .collect()
}

pub fn solution(assignment: &str) -> String {
    fs::read_to_string(project_file(&format!("reference/{assignment}/solution.c"))).unwrap()
}

/// Replaces each text wherever it stands. It must stand somewhere.
pub fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.to_owned(), |source, (from, to)| {
        assert!(source.contains(from), "the source has no `{from}`");
        source.replace(from, to)
    })
}

pub fn student<'a>(results: &'a Value, name: &str) -> &'a Value {
    let mut all = results["submissions"].as_array().unwrap().iter();
    all.find(|submission| submission["student"] == name).unwrap_or_else(|| panic!("no {name} in {results:#}"))
}

/// The criteria that are below full marks, as `id=points`.
pub fn losses(submission: &Value) -> String {
    assert_eq!(submission["status"], "graded", "{submission}");
    let is_short = |mark: &&Value| mark["points"].as_f64() < mark["max"].as_f64();
    let short = submission["criteria"].as_array().unwrap().iter().filter(is_short);
    short
        .map(|mark| format!("{}={}", mark["id"].as_str().unwrap(), mark["points"]))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The same, as ids alone.
pub fn lost(results: &Value, name: &str) -> Vec<String> {
    let losses = losses(student(results, name));
    losses.split_whitespace().filter_map(|loss| Some(loss.split_once('=')?.0.to_owned())).collect()
}

/// The codes of a submission's flags.
pub fn flags(submission: &Value) -> Vec<&str> {
    submission["review_codes"].as_array().unwrap().iter().map(|code| code.as_str().unwrap()).collect()
}

/// Property tests try the same inputs on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

/// A rubric whose one criterion, `output`, is worth 10 points.
pub const SMALL_RUBRIC: &str = "format = 1\ntitle = \"Small\"\npoints = 10\n\n[[criterion]]\nid = \"output\"\nfor = \"The output\"\npoints = 10\n";

/// A course with the assignment `small`. `cases` follows an `[all]` table that names the criterion.
pub fn small(more_rubric: &str, cases: &str) -> Course {
    let course = Course::new();
    course.write("rubrics/small.toml", format!("{SMALL_RUBRIC}{more_rubric}"));
    course.write("cases/small/cases.toml", format!("format = 1\n[all]\ncriterion = \"output\"\n{cases}"));
    course
}

/// A whole C program around the statements of its `main`.
pub fn program(body: &str) -> String {
    let includes =
        ["stdio", "stdlib", "string", "time", "unistd"].map(|name| format!("#include <{name}.h>\n")).concat();
    format!("{includes}int main(int argc, char **argv)\n{{\n    {body}\n    return 0;\n}}\n")
}

/// A C program that spins between `before` and `after`. It counts its own CPU time, which no load changes.
pub fn spinning(seconds: f64, before: &str, after: &str) -> String {
    let used = "u.ru_utime.tv_sec + u.ru_stime.tv_sec + (u.ru_utime.tv_usec + u.ru_stime.tv_usec) / 1e6";
    let spin = format!("struct rusage u; do getrusage(RUSAGE_SELF, &u); while ({used} < {seconds});");
    format!("#include <sys/resource.h>\n{}", program(&format!("{before} {spin} {after}")))
}

/// As a word of its own, since its digits can also turn up in a hash.
pub fn has_number(text: &str, number: u32) -> bool {
    text.split(|letter: char| !letter.is_ascii_alphanumeric()).any(|word| word == number.to_string())
}

/// What a command prints, whatever its exit status.
pub fn printed(command: &mut Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}
