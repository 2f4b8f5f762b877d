//! A program does under the grader what it does when it is built and run plainly.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;
use rustix::io::Errno;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::common::{Course, files, flags, printed, program, project_file, small, spinning, student};

const INPUT: &str = "3 4\nhello world\n5\n";
const SUM: &str = "[[case]]\nname = 'typed'\ntyped = [3, 4]\nexpect = '7'\n[[case]]\nname = 'piped'\ninput = '3 4'\nexpect = '7'\n";
const READS: &str = "int a, b; scanf(\"%d %d\", &a, &b);";

/// Our end of a new terminal, and the program's.
fn terminal() -> (File, OwnedFd) {
    let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&ours).and_then(|()| unlockpt(&ours)).unwrap();
    let name = ptsname(&ours, vec![]).unwrap();
    let flags = rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
    (ours.into(), rustix::fs::open(name, flags, rustix::fs::Mode::empty()).unwrap())
}

/// What a program prints at a terminal with no grader near it.
fn plain_output(source: &str, is_typed: bool) -> String {
    let folder = Course::new();
    folder.write("plain.c", source).write("input", INPUT).write("work/.keep", "");
    let mut compiler = Command::new("cc");
    assert!(
        compiler
            .args(["-w", "plain.c", "-lm", "-pthread"])
            .current_dir(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    let ((mut screen, output), (mut keyboard, keys)) = (terminal(), terminal());
    keyboard.write_all(format!("{INPUT}\x04").as_bytes()).unwrap();
    let input = if is_typed { keys } else { File::open(folder.path("input")).unwrap().into() };
    let mut plain = Command::new(folder.path("a.out"))
        .current_dir(folder.path("work"))
        .stdin(input)
        .stdout(output)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // A terminal passes text on a moment after it is written, which may be after the program's end. So read until
    // the terminal is closed, which Linux tells by an error.
    let mut bytes = vec![];
    if let Err(error) = screen.read_to_end(&mut bytes) {
        assert_eq!(Errno::from_io_error(&error), Some(Errno::IO));
    }
    assert!(plain.wait().unwrap().success());
    String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
}

/// The start of a program's name says what it needs: a `file` or a `terminal` as its input, more `processes`, or
/// something that is `refused`.
fn everyday_programs_agree(half: usize) {
    for (name, source) in files(&project_file("tests/programs/everyday")).iter().skip(half).step_by(2) {
        let needs = |what: &str| name.starts_with(what);
        let expected = toml::Value::from(plain_output(source, needs("terminal")));
        let from_file = format!("[[case]]\nname = 'file'\ninput = {INPUT:?}\n");
        let typed = format!(
            "[[case]]\nname = 'typed'\nend_of_input = true\ntyped = {:?}\n",
            Vec::from_iter(INPUT.lines())
        );
        let cases = [(!needs("terminal")).then_some(from_file), (!needs("file")).then_some(typed)];
        let processes = if needs("processes") { 8 } else { 1 };
        let course = small(
            &format!("[compare]\nignore = []\nstderr = 'ignored'\n[limits]\nprocesses = {processes}"),
            &format!("expect = {expected}\n{}", String::from_iter(cases.into_iter().flatten())),
        );
        let said = printed(&mut course.write(name, source).grader(&["check", name, "--assignment", "small"]));
        // No flag means that the safety net had no part in it.
        let is_as_plain = said.contains("10 / 10") && !said.contains("A TA would look");
        assert!(
            if needs("refused") { said.contains("does not let a program") } else { is_as_plain },
            "{name}: {said}"
        );
    }
}

#[test]
fn half_of_the_everyday_programs_do_what_they_do_plainly() {
    everyday_programs_agree(0);
}

#[test]
fn the_other_everyday_programs_do_what_they_do_plainly() {
    everyday_programs_agree(1);
}

#[test]
fn on_real_descriptors_prompts_draws_and_crashes_are_as_in_a_server() {
    let course = small("", "[[case]]\nname = 'a'\ntyped = [3, 4]\nexpect = 'never'");
    let body = "int n; srand(time(NULL));\nfor (int i = 0; i < 2; i++) { printf(\"%d? \", rand() % 1000); scanf(\"%d\", &n); }\nprintf(\"half\"); *(volatile int *)NULL = n;";
    let shown = |first: &str| {
        printed(&mut course.write("a.c", program(&format!("{first} {body}"))).grader(&[
            "check",
            "a.c",
            "--assignment",
            "small",
        ]))
    };
    assert!(shown("").contains("a.c:10: The program used a null pointer"), "{}", shown(""));
    assert_eq!(shown("close(dup(0));"), shown(""));
}

#[test]
fn functions_are_called_on_real_descriptors_too() {
    let rubric = "[functions]\nprototypes = ['int ask(void)']\ndriver = ['driver.c']";
    let course = small(rubric, "[[case]]\nname = 'a'\ncall = 'twice'\ntests = ['ask']\ntyped = [5]");
    let driver = "#include \"grader.h\"\nint ask(void);\nvoid twice(void) { grader_report(\"gave %d\", ask()); grader_until_input_ends(ask()); grader_report(\"went on\"); }";
    let ask = |read: &str| {
        format!(
            "#include <stdio.h>\n#include <unistd.h>\nint ask(void) {{ char s[9] = \"\"; puts(\"n?\"); {read}; return s[0] - '0'; }}"
        )
    };
    course
        .write("cases/small/driver.c", driver)
        .write("reference/small/solution.c", ask("fgets(s, 9, stdin)"));
    let results = course
        .write("submissions/right.c", ask("read(0, s, 8)"))
        .write("submissions/wrong.c", ask("read(0, s + 1, 7)"))
        .run(&[]);
    assert_eq!([&student(&results, "right")["points"], &student(&results, "wrong")["points"]], [10, 0]);
    assert_eq!(flags(student(&results, "right")), [""; 0]);
}

#[test]
fn the_safety_net_takes_our_faults_and_leaves_the_students() {
    let course = small("[limits]\ncpu_seconds = 0.3", SUM);
    let big = "int keep(int n) { int all[1000][1000]; all[0][0] = n; return all[0][0]; }\n";
    let calls = format!("{READS} for (int i = 0; i < 100000; i++) a = keep(a); printf(\"%d\\n\", a + b);");
    course.write("submissions/big-array.c", format!("{big}{}", program(&calls)));
    course.write(
        "submissions/unset.c",
        program(&format!("int sum[900]; {READS} printf(\"%d\\n\", (sum[9] < -9999 ? 1 : 0) + a + b);")),
    );
    course.write("submissions/spins.c", program("for (;;) {}"));
    let results = course.run(&["--assignment", "small"]);
    let marked = |name| (student(&results, name)["points"].as_i64().unwrap(), flags(student(&results, name)));
    assert_eq!(marked("big-array"), (10, vec!["ran-plainly"]));
    assert_eq!([marked("unset"), marked("spins")], [(0, vec!["zero"]), (0, vec!["zero"])]);
}

#[test]
fn what_is_refused_is_named_only_to_a_program_that_fails() {
    let course = small("", SUM);
    let sum = format!("{READS} printf(\"%d\\n\", a + b);");
    for (name, body, words) in [
        (
            "forks",
            format!("if (fork() == 0) {{ {sum} }}"),
            "forks.c:8: The grader does not let a program start a process",
        ),
        (
            "writes",
            format!("if (fopen(\"/home/nobody/log\", \"w\")) {{ {sum} }}"),
            "use a file outside its own folder",
        ),
        ("runs", "system(\"cls\"); system(\"echo 7\");".to_owned(), "run a command, such as \"echo 7\""),
    ] {
        let results = course.write(&format!("submissions/{name}.c"), program(&body)).run(&[]);
        assert!(flags(student(&results, name)).contains(&"refused"), "{name}");
        course.grader(&["show", name]).assert().stdout(contains(words));
    }
    let results = course.write("submissions/copes.c", program(&format!("fork(); {sum}"))).run(&[]);
    assert_eq!(flags(student(&results, "copes")), [""; 0]);
}

#[test]
fn a_run_that_ends_near_a_limit_is_flagged_on_either_side() {
    let course = small(
        "[limits]\ncpu_seconds = 1\noutput_kb = 1\nmemory_mb = 100",
        "[[case]]\nname = 'a'\nmatches = ['7']",
    );
    let works = |seconds| spinning(seconds, "", "puts(\"7\");");
    course
        .write("submissions/quick.c", works(0.1))
        .write("submissions/under.c", works(0.8))
        .write("submissions/over.c", works(1.08));
    course.write("submissions/long.c", program("printf(\"%1000d\", 7);"));
    let results = course.run(&[]);
    let marked = |name| {
        (
            student(&results, name)["points"].as_i64().unwrap(),
            flags(student(&results, name)).contains(&"near-limit"),
        )
    };
    assert_eq!(
        ["quick", "under", "over", "long"].map(marked),
        [(10, false), (10, true), (0, true), (10, true)]
    );
}

/// On a busy machine the timer comes early by itself. These programs bring that about.
#[test]
fn a_timer_that_comes_early_stops_only_a_program_that_goes_on_past_its_time() {
    let in_c = |seconds: f64| {
        let early = "setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {0, 1000}}, NULL);";
        format!("#include <sys/time.h>\n{}", spinning(seconds, early, "puts(\"7\");"))
    };
    let in_python = |seconds: f64| {
        format!(
            "import resource, signal\nsignal.setitimer(signal.ITIMER_PROF, 0.001)\n\
             used = lambda: sum(resource.getrusage(resource.RUSAGE_SELF)[:2])\nend = used() + {seconds}\n\
             while used() < end: pass\nprint(7)\n"
        )
    };
    for (language, file, source) in
        [("c", "a.c", &in_c as &dyn Fn(f64) -> String), ("python", "a.py", &in_python)]
    {
        let course =
            small(&format!("[build]\nlanguage = '{language}'"), "[[case]]\nname = 'a'\nexpect = '7'");
        let check =
            |seconds| course.write(file, source(seconds)).grader(&["check", file, "-a", "small"]).assert();
        check(0.1).success().stdout(contains("A TA would look").not());
        check(60.0).stdout(contains("spun for ever"));
    }
}

#[test]
fn a_program_knows_its_name_and_finds_its_data_under_both_paths() {
    let course = small("", "[[case]]\nname = 'a'\nfiles = ['data/in.txt']\nexpect = './small 1 1'");
    course.write("cases/small/data/in.txt", "");
    course.write(
        "a.c",
        program(r#"printf("%s %d %d", argv[0], !!fopen("data/in.txt", "r"), !!fopen("in.txt", "r"));"#),
    );
    course.grader(&["check", "a.c", "--assignment", "small"]).assert().success();
    // Output that was recorded with the older name still holds.
    let course = small("", "[[case]]\nname = 'a'\nexpect = 'Usage: program FILE'");
    course.write("a.c", program(r#"printf("Usage: %s FILE", argv[0]);"#));
    course.grader(&["check", "a.c", "--assignment", "small"]).assert().success();
}

#[test]
fn a_program_that_waits_in_poll_is_given_its_lines_in_turn() {
    let course = small("", "[[case]]\nname = 'a'\ntyped = [3, 4]\nexpect = 'never'");
    let asks = "for (;;) { char s[9]; write(1, \"n? \", 3); poll(&(struct pollfd){0, POLLIN}, 1, -1); read(0, s, 9); }";
    course.write("a.c", format!("#include <poll.h>\n{}", program(asks)));
    let shown = contains("n?·‹3›").and(contains("n? ‹4›")).and(contains("asked for more input"));
    course.grader(&["check", "a.c", "--assignment", "small"]).assert().stdout(shown);
}

#[test]
fn doctor_grades_right_programs_even_with_no_right_to_trace() {
    let course = Course::new();
    let mut doctor = course.process(&["doctor"]);
    if cfg!(target_os = "linux") && rustix::process::geteuid().is_root() {
        doctor = Command::new("setpriv");
        doctor
            .args(["--bounding-set=-sys_ptrace", env!("CARGO_BIN_EXE_grader"), "doctor"])
            .env("XDG_CACHE_HOME", course.path(""));
    }
    let all_well =
        contains("C             yes").and(contains("C with POSIX  yes")).and(contains("Python        yes"));
    assert_cmd::Command::from_std(doctor).assert().success().stdout(all_well);

    let broken = course.tool("python3", "echo 8");
    let path = format!("{}:{}", broken.trim_end_matches("/python3"), std::env::var("PATH").unwrap());
    course.grader(&["doctor"]).env("PATH", path).assert().stdout(contains("Python        NO"));
}

#[test]
fn a_rubrics_flags_reach_the_linker() {
    let course = small("[build]\nflags = ['-fsanitize=address']", SUM);
    let sum = |room: usize| {
        program(&format!(
            "int *v = malloc({room}); scanf(\"%d\", v); scanf(\"%d\", v + 1); printf(\"%d\\n\", v[0] + v[1]);"
        ))
    };
    let results = course.write("submissions/right.c", sum(8)).write("submissions/wrong.c", sum(7)).run(&[]);
    assert_eq!([&student(&results, "right")["points"], &student(&results, "wrong")["points"]], [10, 0]);
    course.grader(&["show", "wrong", "output"]).assert().stdout(contains("heap buffer overflow"));
}
