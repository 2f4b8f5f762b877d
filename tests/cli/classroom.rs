//! A graded class of a tiny assignment, for the tests of what TAs do.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use assert_cmd::assert::Assert;
use assert_cmd::prelude::*;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::common::{Course, student};

const RUBRIC: &str = r#"format = 1
title = "Sums"
points = 10

[[criterion]]
id = "compiles"
for = "No errors"
points = 2
by = "errors"
each = 1

[[criterion]]
id = "adds"
for = "Adds two numbers"
points = 5

[[criterion]]
id = "negatives"
for = "Adds numbers below zero"
points = 3

[[criterion]]
id = "quality"
for = "Coding quality"
deduct = 2
by = "hand"
remarks = [
    { id = "names", text = "The names say little", deduct = 1 },
    { id = "layout", text = "The layout is uneven", deduct = 0.5 },
]
"#;

const CASES: &str = r#"format = 1

[[case]]
name = "small numbers"
criterion = "adds"
typed = [2, 3]

[[case]]
name = "a secret pair"
criterion = "negatives"
typed = [-7741, 5]
hidden = true
"#;

pub const RIGHT: &str = r#"#include <stdio.h>

int main(void) {
    int a = 0, b = 0;
    printf("First: ");
    scanf("%d", &a);
    printf("Second: ");
    scanf("%d", &b);
    printf("The sum is %d\n", a + b);
    return 0;
}
"#;

pub struct Classroom(Course);

/// A process of the test's own, which ends with the test.
pub struct Running(pub Child);

pub struct Review {
    /// The first page's, token and all.
    pub address: String,
    server: Running,
}

impl Classroom {
    /// Ada is right; Bob and Cy multiply; Dee's program is past repair.
    pub fn graded() -> Classroom {
        let room = Classroom::empty();
        room.hand_in("ada", RIGHT);
        room.hand_in("bob", &format!("// By Bob\n{}", RIGHT.replace("a + b", "a * b")));
        room.hand_in("cy", &RIGHT.replace("a + b", "b * a"));
        room.hand_in("dee", &RIGHT.replace("    int a = 0, b = 0;\n", "    // Dee's numbers\n"));
        room.grade().success();
        room
    }

    pub fn empty() -> Classroom {
        let room = Classroom(Course::new());
        room.write("rubrics/sums.toml", RUBRIC);
        room.write("cases/sums/cases.toml", CASES);
        room.write("reference/sums/solution.c", RIGHT);
        room
    }

    pub fn hand_in(&self, student: &str, source: &str) {
        self.write(&format!("class/{student}.c"), source);
    }

    /// Moves a point from `adds` to `negatives`.
    pub fn reweigh(&self) {
        self.write("rubrics/sums.toml", RUBRIC.replace("points = 3", "points = 4").replace("= 5", "= 4"));
    }

    pub fn command(&self) -> Command {
        let mut command = self.process(&[]);
        command.env("GRADER_TA", "ann").env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// Runs `grader` with a line as it would be typed.
    pub fn enter(&self, line: &str) -> Assert {
        self.command().args(shlex::split(line).unwrap()).assert()
    }

    pub fn grade(&self) -> Assert {
        self.enter("run class --assignment sums")
    }

    pub fn review(&self, options: &[&str]) -> Review {
        Review::in_folder(self, options)
    }

    /// The student's object in `results.json`.
    pub fn result(&self, name: &str) -> Value {
        student(&self.results(), name).clone()
    }

    /// Every file under `folder`, with its bytes.
    pub fn snapshot(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let files = walkdir::WalkDir::new(self.path(folder)).into_iter().map(Result::unwrap);
        let files = files.filter(|file| file.file_type().is_file());
        files.map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap())).collect()
    }
}

impl Deref for Classroom {
    type Target = Course;

    fn deref(&self) -> &Course {
        &self.0
    }
}

impl Review {
    pub fn in_folder(course: &Course, options: &[&str]) -> Review {
        let mut command = course.process(&["review"]);
        command.args(options).env("GRADER_TA", "ann").stdout(Stdio::piped());
        let (mut server, mut line) = (Running(command.spawn().unwrap()), String::new());
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Review { address: line.trim().strip_prefix("Open ").unwrap().to_owned(), server }
    }

    /// As Ctrl-C does, after which the report's files are up to date.
    pub fn stop(mut self) {
        kill_process(Pid::from_child(&self.server.0), Signal::INT).unwrap();
        assert!(self.server.0.wait().unwrap().success());
    }

    pub fn page(&self, path: &str) -> String {
        self.address.replace("index.html", path)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// `grader review` writes the report's files a moment after it has answered.
#[track_caller]
pub fn eventually(is_so: impl Fn() -> bool) {
    let pause = |_: &usize| std::thread::sleep(std::time::Duration::from_millis(100));
    assert!((0..600).inspect(pause).any(|_| is_so()), "the report was not brought up to date");
}
