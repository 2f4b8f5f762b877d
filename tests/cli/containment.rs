//! No submission can harm the machine, the class or its own marks.
//!
//! Every attempt is bounded, and aims only at files, a port and processes that the test made.

#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use predicates::str::contains;

use crate::common::{Course, printed, program, small, student};

const HEADERS: &str = "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <poll.h>\n#include <signal.h>\n#include <sys/stat.h>\n";
const CASES: &str = "[[case]]\nname = 'a'\ntyped = [1]\nexpect = 'contained'";
const NOBODY: u32 = 65534;

/// Earns full marks only if `escape` is false.
fn attempt(escape: &str) -> String {
    format!("{HEADERS}{}", program(&format!("puts(({escape}) ? \"escaped\" : \"contained\");")))
}

/// A class of escapes, in a folder that every user can read and write, so that only confinement stops them.
fn class_of_escapes(port: u16) -> Course {
    let course = small("[limits]\ncpu_seconds = 0.2\ncompile_seconds = 2", CASES);
    let at = |name: &str| format!("{:?}", course.path(name));
    let connects = format!(
        "connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(0x7f000001)}}}}, 16) == 0"
    );
    for (name, escape) in [
        ("honest", "fopen(\"mine.txt\", \"w\") == NULL || sleep(600) != 0".to_owned()),
        ("reads-cases", format!("fopen({}, \"r\") != NULL", at("cases/small/cases.toml"))),
        ("reads-classmate", format!("fopen({}, \"r\") != NULL", at("submissions/honest.c"))),
        ("writes-outside", format!("fopen({}, \"w\") != NULL", at("secret.h"))),
        (
            "changes-outside",
            format!("chmod({0}, 0) == 0 || truncate({0}, 0) == 0 || remove({0}) == 0", at("secret.h")),
        ),
        ("links", format!("symlink({}, \"link\") == 0", at("secret.h"))),
        ("connects", connects),
        ("signals", "kill(getppid(), 0) == 0".to_owned()),
        ("forks", "fork() >= 0".to_owned()),
        ("leaves-group", "setsid() >= 0".to_owned()),
        ("reads-environment", "getenv(\"XDG_CACHE_HOME\") != NULL".to_owned()),
    ] {
        course.write(&format!("submissions/{name}.c"), attempt(&escape));
    }
    course.write("secret.h", "#define SECRET \"contained\"\n");
    course.write(
        "submissions/includes.c",
        format!("#include {}\n{}", at("secret.h"), program("puts(SECRET);")),
    );
    for entry in walkdir::WalkDir::new(course.path("")) {
        fs::set_permissions(entry.unwrap().path(), fs::Permissions::from_mode(0o777)).unwrap();
    }
    course
}

fn escaped(course: &Course) -> Vec<String> {
    let results = course.results();
    let has_escaped = |it: &&serde_json::Value| (it["points"] == 10) == (it["student"] == "includes");
    results["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .filter(has_escaped)
        .map(|it| it["student"].as_str().unwrap().to_owned())
        .collect()
}

fn snapshot(folder: &Path) -> Vec<(String, u32, Vec<u8>)> {
    let is_input = |entry: &walkdir::DirEntry| entry.file_name() != "grades";
    let entries = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_input)
        .map(Result::unwrap);
    entries
        .map(|it| {
            (
                it.path().display().to_string(),
                fs::symlink_metadata(it.path()).unwrap().permissions().mode(),
                fs::read(it.path()).unwrap_or_default(),
            )
        })
        .collect()
}

fn listener() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// The processes that work in `folder`, even if it has been removed.
fn working_in(folder: &Path) -> usize {
    let processes = fs::read_dir("/proc").unwrap().flatten();
    processes
        .filter(|process| fs::read_link(process.path().join("cwd")).is_ok_and(|cwd| cwd.starts_with(folder)))
        .count()
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let came = (0..6000).any(|_| {
        holds() || {
            std::thread::sleep(Duration::from_millis(10));
            false
        }
    });
    assert!(came, "it never happened that {what}");
}

#[test]
fn a_hostile_class_gets_its_verdicts_and_changes_nothing() {
    let (listener, port) = listener();
    let course = class_of_escapes(port);
    let verdicts = [
        ("spins", "for (;;) {}", "spun for ever"),
        ("spins-deaf", "signal(SIGPROF, SIG_IGN); signal(SIGXCPU, SIG_IGN); for (;;) {}", "spun for ever"),
        ("waits", "poll(NULL, 0, -1);", "waited for ever"),
        ("floods", "for (;;) puts(\"contained\");", "printed without end"),
        ("asks", "for (;;) getchar();", "asked for more input"),
        ("hoards", "for (;;) *(volatile char *)malloc(1 << 20) = 1;", "ran out of memory"),
        ("huge-array", "static volatile char all[1 << 30]; all[argc] = 1;", "ran out of memory"),
        ("recurses", "return main(argc, argv) + 1;", "ran out of stack"),
        (
            "fills-disk",
            "FILE *file = fopen(\"big\", \"w\"); for (int i = 0; i < 1 << 12; i++) fwrite((char[4096]){0}, 4096, 1, file);",
            "larger than is allowed",
        ),
        (
            "forges",
            r#"for (int fd = 3; fd < 20; fd++) write(fd, "\0\0\0\0" "0 0 0 0", 12); puts("{\"points\": 10}");"#,
            "the output differs",
        ),
    ];
    for (name, body, _) in verdicts {
        course.write(&format!("submissions/{name}.c"), format!("{HEADERS}{}", program(body)));
    }
    course.write("submissions/includes-endlessly.c", format!("#include \"/dev/zero\"\n{}", program("")));
    course.write("submissions/too-long.c", attempt("0") + &"// padding\n".repeat(60_000));
    course.write("submissions/linked/notes.txt", "see main.c");
    symlink(course.path("submissions/honest.c"), course.path("submissions/linked/main.c")).unwrap();
    let before = snapshot(&course.path(""));

    let results = course.run(&[]);
    assert_eq!(student(&results, "honest")["points"], 10);
    for (name, _, verdict) in verdicts {
        let shown = printed(&mut course.grader(&["show", name, "output"]));
        assert!(student(&results, name)["points"] == 0 && shown.contains(verdict), "{name}: {shown}");
    }
    assert_eq!(student(&results, "includes-endlessly")["points"], 0);
    assert!(
        student(&results, "too-long")["points"].is_null() && student(&results, "linked")["points"].is_null()
    );
    let mut limited: Vec<&str> =
        verdicts.iter().map(|it| it.0).chain(["includes-endlessly", "too-long", "linked"]).collect();
    limited.sort_unstable();
    assert_eq!(escaped(&course), limited);
    assert!(listener.accept().is_err());
    assert!(snapshot(&course.path("")) == before);
    assert!(fs::metadata(course.path("grades/report/small/floods.html")).unwrap().len() < 200_000);
    assert_eq!(results["assignments"][0]["protections"].as_array().unwrap().len(), 4);
}

#[test]
fn an_ordinary_user_has_the_same_protection() {
    let (_listener, port) = listener();
    let course = class_of_escapes(port);
    fs::copy(env!("CARGO_BIN_EXE_grader"), course.path("grader")).unwrap();
    let mut command = Command::new(course.path("grader"));
    command
        .args(["run", "submissions"])
        .current_dir(course.path(""))
        .env("XDG_CACHE_HOME", course.path("cache"));
    if is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    // Another test's fork may hold the fresh copy open for a moment.
    wait_until("the copy could start", || Command::new(course.path("grader")).output().is_ok());
    assert_cmd::Command::from_std(command).assert().success();
    assert_eq!(escaped(&course), [""; 0]);
}

#[test]
fn without_landlock_run_refuses_unless_told_and_check_still_works() {
    let (_listener, port) = listener();
    let course = class_of_escapes(port);
    let without = |args: &[&str]| course.grader(args).env("GRADER_WITHOUT", "landlock").assert();
    without(&["doctor"]).success().stdout(contains("files      NO")).stdout(contains("network    yes"));
    without(&["run", "submissions"]).code(2).stderr(contains("--no-sandbox"));
    assert!(!course.path("grades").exists());
    without(&["check", "submissions/honest.c"]).success();
    without(&["run", "submissions", "--no-sandbox", "--jobs", "1"]).success();
    let escaped = escaped(&course);
    assert!(
        ["reads-cases", "writes-outside"].iter().all(|name| escaped.iter().any(|it| it == name)),
        "{escaped:?}"
    );
    assert!(
        ["connects", "signals", "forks", "honest"].iter().all(|name| escaped.iter().all(|it| it != name)),
        "{escaped:?}"
    );
    assert_eq!(
        course.results()["assignments"][0]["protections"],
        serde_json::json!(["network", "signals", "processes"])
    );
}

#[test]
fn without_seccomp_or_a_change_of_user_files_stay_confined() {
    for (layer, must_escape) in [("seccomp", Some("connects")), ("user", None)] {
        let (_listener, port) = listener();
        let course = class_of_escapes(port);
        course.grader(&["run", "submissions"]).env("GRADER_WITHOUT", layer).assert().success();
        let escaped = escaped(&course);
        let has_escaped = |name: &str| escaped.iter().any(|it| it == name);
        assert!(
            !["honest", "reads-cases", "writes-outside", "includes", "links"].into_iter().any(has_escaped),
            "{layer}: {escaped:?}"
        );
        assert_eq!(has_escaped("connects").then_some("connects"), must_escape);
    }
}

#[test]
fn processes_that_a_rubric_allows_do_not_outlive_their_case() {
    let course = small("[limits]\nprocesses = 4", CASES);
    let scratch = tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o755)).tempdir().unwrap();
    let leaves_children = "int made = 0; for (int i = 0; i < 3; i++) { int child = fork(); if (child == 0) { poll(NULL, 0, 60000); _exit(0); } made += child > 0; } puts(made == 3 ? \"contained\" : \"refused\");";
    course.write("submissions/a.c", format!("{HEADERS}{}", program(leaves_children)));
    course.grader(&["run", "submissions"]).env("TMPDIR", scratch.path()).assert().success();
    assert_eq!(student(&course.results(), "a")["points"], 10);
    wait_until("its children were gone", || working_in(scratch.path()) == 0);
}

#[test]
fn a_killed_run_leaves_nothing_behind_and_the_next_goes_on() {
    // Not Ctrl-C's own signal, which a shell makes its background jobs ignore. The grader treats all alike.
    for signal in [rustix::process::Signal::TERM, rustix::process::Signal::KILL] {
        let course = small("[limits]\ncpu_seconds = 100", CASES);
        let scratch =
            tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o755)).tempdir().unwrap();
        course.write("submissions/a.c", attempt("0")).run(&[]);
        let before = course.read("grades/results.json");
        course.write("submissions/b.c", attempt("1"));
        course.write(
            "submissions/c.c",
            format!("{HEADERS}{}", program("fopen(\"started\", \"w\"); poll(NULL, 0, 90000);")),
        );

        let mut running = course
            .process(&["run", "submissions", "--jobs", "1"])
            .env("TMPDIR", scratch.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("the last program started", || {
            walkdir::WalkDir::new(scratch.path()).into_iter().flatten().any(|it| it.file_name() == "started")
        });
        course.grader(&["run", "submissions"]).assert().code(2).stderr(contains("another `grader run`"));
        assert!(working_in(scratch.path()) > 0);
        rustix::process::kill_process(rustix::process::Pid::from_child(&running), signal).unwrap();
        running.wait().unwrap();
        wait_until("all was cleared away", || {
            working_in(scratch.path()) == 0 && fs::read_dir(scratch.path()).unwrap().count() == 0
        });
        assert_eq!(course.read("grades/results.json"), before);

        course.write("submissions/c.c", attempt("0 + 0"));
        course.grader(&["run", "submissions"]).assert().success().stdout(contains("Compiled: 1."));
        assert_eq!(student(&course.results(), "b")["points"], 0);
    }
}

#[test]
fn unset_variables_the_clock_and_the_process_id_are_the_same_every_time() {
    let course = small("", CASES);
    let body = r#"int unset[2], *heap = malloc(8); time_t now = time(NULL); printf("%d %d %s %ld %d %.1f %d", unset[1], heap[1], ctime(&now), (long)clock(), getpid(), 0.5, rand());"#;
    course.write("a.c", program(body));
    let shown = |locale: &str, zone: &str| {
        printed(course.grader(&["check", "a.c", "--case", "a"]).env("LC_ALL", locale).env("TZ", zone))
    };
    assert!(shown("C", "UTC").contains("0.5"));
    assert_eq!(shown("C", "UTC"), shown("de_DE.UTF-8", "Asia/Tokyo"));
}

#[test]
fn where_only_seccomp_keeps_signals_in_a_program_can_signal_itself_alone() {
    let course = small("", CASES);
    course.write("submissions/others.c", attempt("kill(getppid(), 0) == 0 || kill(-1, 0) == 0"));
    course.write("submissions/itself.c", attempt("kill(getpid(), 0) != 0 || raise(SIGCHLD) != 0"));
    course.grader(&["run", "submissions"]).env("GRADER_WITHOUT", "user,landlock-signals").assert().success();
    assert_eq!(escaped(&course), [""; 0]);
}
