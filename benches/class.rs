//! Measures the grader beside the floor and check50. `docs/performance.md` has the method and the figures.
//!
//! `cargo bench --bench class -- 30` uses classes of 30 in place of 300. `CHECK50` names check50 if it is not on the PATH.
//! `-- duel`, `-- slips` and `-- memory` each measure only that.
//! `-- similar` measures `grader similar`, for which `docs/similar.md` has the figures.
//! `GRADER` is the full path of another binary to measure in place of the one that cargo built.

mod similar;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// Each game with the arguments and the input of one short run.
const GAMES: [(&str, &str, &str); 3] = [
    ("duel", "", "3\n3\n3\n1\n"),
    ("rpsls", "spock rock 4", ""),
    ("guess", "", "board.txt\n3 0\n1 1\n2 1\n"),
];

/// Assignments of `labelled/term` that are learnt from their solutions. The second is random.
const LEARNT: [&str; 2] = ["bank", "dice-duel"];

const STRLWR: &str =
    "static inline char *strlwr(char *s) { for (char *c = s; *c; c++) *c |= 32; return s; }\n";

struct Bench {
    folder: tempfile::TempDir,
}

struct Measured {
    seconds: f64,
    peak_mb: f64,
    said: String,
}

fn main() -> Result<()> {
    let size: usize = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(300);
    let bench = Bench { folder: tempfile::tempdir()? };
    if std::env::args().any(|arg| arg == "similar") {
        return similar::measure(&bench);
    }
    println!("Classes of {size}, on {} cores", std::thread::available_parallelism()?);
    if std::env::args().any(|arg| arg == "slips") {
        return bench.slips();
    }
    if std::env::args().any(|arg| arg == "memory") {
        return bench.memory(size);
    }
    let mut cold = Vec::new();
    for (game, args, input) in GAMES {
        bench.make_class(&solution(game)?, game, size)?;
        let (floor, graded) = (bench.floor(game, args, input)?, bench.cold(game, game)?);
        println!(
            "{game}, cold: {:.2} s, floor {floor:.2} s, {:.2} x",
            graded.seconds,
            graded.seconds / floor
        );
        cold.push(graded);
        if std::env::args().any(|arg| arg == "duel") {
            return Ok(());
        }
    }
    bench.regrades(cold[0].seconds)?;
    LEARNT.iter().try_for_each(|name| bench.learnt(name, size))?;
    bench.memory(size)?;
    bench.checks()?;
    bench.floods()?;
    bench.slips()?;

    bench.make_class(&solution("duel")?, "large", size * 10)?;
    let large = bench.cold("duel", "large")?;
    let page = fs::metadata(bench.path("large-grades/report/duel.html"))
        .or(fs::metadata(bench.path("large-grades/index.html")))?;
    let (times, kb) = (large.seconds / cold[0].seconds, page.len() / 1024);
    println!(
        "{} of duel: {:.1} s, {times:.1} x {size}; {:.0} MB; class page {kb} KB",
        size * 10,
        large.seconds,
        large.peak_mb
    );
    Ok(())
}

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// So that a later measurement can make one of the same name.
    fn forget_assignments(&self) -> Result<()> {
        let folders = ["rubrics", "cases", "reference"].map(|name| self.path(name));
        folders.iter().filter(|folder| folder.exists()).try_for_each(|folder| Ok(fs::remove_dir_all(folder)?))
    }

    /// Right programs that differ in their source and in their machine code.
    fn make_class(&self, solution: &str, class: &str, size: usize) -> Result<()> {
        fs::create_dir(self.path(class))?;
        (0..size).try_for_each(|number| {
            Ok(fs::write(self.path(&format!("{class}/s{number}.c")), variant(solution, number)?)?)
        })
    }

    fn learnt(&self, name: &str, size: usize) -> Result<()> {
        let folder = project_file("benches/labelled/term").join(name);
        let mut new = grader(&["new", name, "--from-solution"]);
        let learning =
            self.measure(new.arg(folder.join("solution.c")).arg("--io").arg(folder.join("tests")), 0)?;
        self.make_class(&fs::read_to_string(folder.join("solution.c"))?, name, size)?;
        let tests = walkdir::WalkDir::new(folder.join("tests")).min_depth(1).sort_by_file_name();
        let input = fs::read_to_string(tests.into_iter().next().context("no tests")??.path())?;
        let (floor, graded) = (self.floor(name, "", &input)?, self.cold(name, name)?.seconds);
        println!(
            "{name}, learnt in {:.1} s, cold: {graded:.2} s, floor {floor:.2} s, {:.2} x",
            learning.seconds,
            graded / floor
        );
        self.forget_assignments()
    }

    /// The same class of right programs, with the criterion for memory and without it.
    fn memory(&self, size: usize) -> Result<()> {
        let speller = |name: &str| project_file("tests/assignments/speller").join(name).display().to_string();
        let list = project_file("examples/linked-list/list.c").display().to_string();
        let more = ["--io", &speller("tests"), "--provide", &speller("library")];
        for (name, solution, more) in [("list", &list, &[][..]), ("speller", &speller("solution"), &more)] {
            self.measure(grader(&["new", name, "--from-solution", solution]).args(more), 0)?;
            for number in 0..size {
                let folder = self.path(&format!("{name}/s{number}"));
                fs::create_dir_all(&folder)?;
                for file in walkdir::WalkDir::new(self.path("reference").join(name)) {
                    let file = file?;
                    let mark =
                        format!("static const int student_{number} __attribute__((used)) = {number};\n");
                    if file.file_type().is_file() {
                        let mark =
                            if file.path().extension().is_some_and(|it| it == "c") { &mark } else { "" };
                        fs::write(folder.join(file.file_name()), fs::read_to_string(file.path())? + mark)?;
                    }
                }
            }
            let with = self.cold(name, name)?.seconds;
            let path = self.path(&format!("rubrics/{name}.toml"));
            let rubric = fs::read_to_string(&path)?;
            fs::write(&path, rubric.split_once("[[criterion]]\nid = \"memory\"").context("no memory")?.0)?;
            fs::remove_dir_all(self.path(&format!("{name}-grades")))?;
            let without = self.cold(name, name)?.seconds;
            println!(
                "{name}, cold: {with:.2} s with memory, {without:.2} s without, {:.2} x",
                with / without
            );
        }
        self.forget_assignments()
    }

    fn floor(&self, game: &str, args: &str, input: &str) -> Result<f64> {
        fs::write(self.path("input"), input)?;
        fs::write(self.path("board.txt"), "SSS\nSRS\nSBS\n")?;
        fs::write(self.path("strlwr.h"), if game == "rpsls" { STRLWR } else { "" })?;
        let one = format!(
            "cc -Wall -include strlwr.h $0 -o $0.out || exit 255; i=0; while [ $i -lt 40 ]; do ./$0.out {args} <input >/dev/null; i=$((i+1)); done; rm $0.out"
        );
        let all =
            format!("ls {game}/*.c | xargs -n 1 -P {} sh -c '{one}'", std::thread::available_parallelism()?);
        Ok(self.measure(Command::new("sh").args(["-c", &all]), 0)?.seconds)
    }

    /// With no cache of any kind.
    fn cold(&self, game: &str, class: &str) -> Result<Measured> {
        let _ = fs::remove_dir_all(self.path("cache"));
        let measured = self.grade(game, class)?;
        let results: serde_json::Value =
            serde_json::from_slice(&fs::read(self.path(&format!("{class}-grades/results.json")))?)?;
        let mut all = results["submissions"].as_array().context("no submissions")?.iter();
        ensure!(all.all(|it| it["points"].as_f64() >= it["max"].as_f64()), "a right program lost points");
        Ok(measured)
    }

    fn grade(&self, game: &str, class: &str) -> Result<Measured> {
        self.measure(
            &mut grader(&["run", class, "--assignment", game, "--out", &format!("{class}-grades")]),
            0,
        )
    }

    fn regrades(&self, cold: f64) -> Result<()> {
        let report = |what: &str| {
            let measured = self.grade("duel", "duel")?;
            let work =
                measured.said.lines().next().and_then(|line| line.split_once(". ")).unwrap_or_default().1;
            println!(
                "{what}: {:.2} s, {:.1}% of cold. {work}",
                measured.seconds,
                measured.seconds / cold * 100.0
            );
            anyhow::Ok(())
        };
        report("unchanged")?;
        fs::write(self.path("duel/s0.c"), variant(&solution("duel")?, 1_000_000)?)?;
        report("one resubmission")?;

        let copied = Command::new("cp")
            .arg("-R")
            .args(["rubrics", "cases"].map(project_file))
            .arg(self.path(""))
            .status()?;
        ensure!(copied.success(), "cannot copy the assignments");
        let rubric = fs::read_to_string(self.path("rubrics/duel.toml"))?;
        fs::write(
            self.path("rubrics/duel.toml"),
            rubric.replace("points = 21", "points = 42").replace("points = 3", "points = 6"),
        )?;
        report("new weights")?;
        let cases = fs::read_to_string(self.path("cases/duel/games.toml"))?;
        fs::write(
            self.path("cases/duel/games.toml"),
            cases + "\n[[case]]\nname = \"one more\"\ntyped = [2, 2, 2, 2, 2]\n",
        )?;
        report("one new case")?;
        self.forget_assignments()
    }

    fn checks(&self) -> Result<()> {
        let right = variant(&solution("duel")?, 0)?;
        fs::create_dir(self.path("one"))?;
        fs::write(self.path("one/duel.c"), &right)?;
        fs::write(self.path("typo.c"), right.replace("score++;", "score++"))?;
        let _ = fs::remove_dir_all(self.path("cache"));
        println!(
            "check, the first ever: {:.0} ms",
            self.measure(&mut grader(&["check", "one/duel.c"]), 0)?.seconds * 1000.0
        );
        let compile =
            self.median(Command::new("cc").args(["-Wall", "one/duel.c", "-o", "one.out"]), 0, 15)?;
        let check = self.median(&mut grader(&["check", "one/duel.c"]), 0, 15)?;
        let repair = self.median(&mut grader(&["check", "typo.c"]), 1, 15)?;
        println!("check: {:.0} ms; one compile: {:.0} ms", check * 1000.0, compile * 1000.0);
        println!("check with a repair: {:.0} ms, {:.1} x one compile", repair * 1000.0, repair / compile);

        let check50 = std::env::var("CHECK50").unwrap_or_else(|_| "check50".to_owned());
        if Command::new(&check50).arg("--version").output().is_err() {
            println!("check50 is not installed: `pip install check50`");
            return Ok(());
        }
        let mut command = Command::new("sh");
        command
            .args(["-c", "cd one && exec \"$0\" --dev \"$1\" --output json", &check50])
            .arg(project_file("benches/twenty_games"));
        let theirs = self.median(command.env("PYTHONDONTWRITEBYTECODE", "1"), 0, 3)?;
        println!("check50, 20 games: {theirs:.2} s, {:.0} x grader check", theirs / check);
        Ok(())
    }

    /// Right programs that also print 1,666 lines of debugging in every round.
    fn floods(&self) -> Result<()> {
        let floods = [
            ("no lines", ""),
            ("lines that differ in a number", r#"printf("debug %d\n", line);"#),
            (
                "lines of random letters",
                r#"printf("%c%c%c%c\n", 97 + line % 26, 97 + line / 26 % 26, 97 + line / 676, 97 + (int)(time(0) % 26));"#,
            ),
        ];
        for (what, statement) in floods {
            let flood = format!(
                "for (int line = 0; line < 1666; line++) {{ {statement} }} printf(\"    Value played"
            );
            fs::write(
                self.path("flood.c"),
                variant(&solution("duel")?, 0)?.replace("printf(\"    Value played", &flood),
            )?;
            let seconds = self.median(
                grader(&["check", "flood.c"]).env("GRADER_WITHOUT", "slips"),
                (!statement.is_empty()).into(),
                5,
            )?;
            println!("check with a flood of {what}: {:.0} ms", seconds * 1000.0);
        }
        Ok(())
    }

    /// What the search adds to the grading of each wrong program, in compiles of that program.
    fn slips(&self) -> Result<()> {
        let mut programs = Vec::new();
        let sources_in = |folder: PathBuf| {
            let all = walkdir::WalkDir::new(folder)
                .sort_by_file_name()
                .into_iter()
                .flatten()
                .map(|it| it.into_path());
            all.filter(|path| path.extension().is_some_and(|it| it == "c"))
        };
        for name in LEARNT {
            let folder = project_file("benches/labelled/term").join(name);
            let mut new = grader(&["new", name, "--from-solution"]);
            self.measure(new.arg(folder.join("solution.c")).arg("--io").arg(folder.join("tests")), 0)?;
            programs.extend(sources_in(folder.join("class")).map(|path| (name, path)));
        }
        for (game, ..) in GAMES {
            programs.extend(
                sources_in(project_file("benches/labelled/one-mistake").join(game))
                    .step_by(4)
                    .map(|path| (game, path)),
            );
        }
        let mut costs = Vec::new();
        for (assignment, path) in programs {
            let check = |without: &str| {
                let (started, mut check) = (Instant::now(), grader(&["check", "--assignment", assignment]));
                check.arg(&path).current_dir(self.path("")).env("XDG_CACHE_HOME", self.path("cache"));
                let said = check.env("GRADER_WITHOUT", without).output()?.stdout;
                anyhow::Ok((
                    started.elapsed().as_secs_f64(),
                    String::from_utf8_lossy(&said).contains("Case: "),
                ))
            };
            if let (marking, true) = check("slips")? {
                let compile =
                    |source: &Path| self.median(Command::new("cc").arg(source).args(["-Wall", "-lm"]), 0, 3);
                // A compile that fails is over too soon to measure by, so a small program stands in.
                let compile =
                    compile(&path).or_else(|_| compile(&project_file("reference/duel/solution.c")))?;
                costs.push((check("")?.0 - marking) / compile);
            }
        }
        costs.sort_by(f64::total_cmp);
        let (median, worst) = costs.get(costs.len() / 2).zip(costs.last()).context("no program is wrong")?;
        println!("slips, {} wrong programs: {median:.0} compiles, and at worst {worst:.0}", costs.len());
        self.forget_assignments()
    }

    fn median(&self, command: &mut Command, status: i32, times: usize) -> Result<f64> {
        let mut seconds =
            (0..times).map(|_| Ok(self.measure(command, status)?.seconds)).collect::<Result<Vec<_>>>()?;
        seconds.sort_by(f64::total_cmp);
        Ok(seconds[times / 2])
    }

    fn measure(&self, command: &mut Command, status: i32) -> Result<Measured> {
        command.current_dir(self.folder.path()).env("XDG_CACHE_HOME", self.path("cache"));
        let started = Instant::now();
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let process = child.id();
        let watcher = std::thread::spawn(move || peak_mb(process));
        let output = child.wait_with_output()?;
        let (seconds, said) =
            (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into_owned());
        ensure!(
            output.status.code() == Some(status),
            "{command:?} failed: {said}{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(Measured { seconds, peak_mb: watcher.join().unwrap_or(f64::NAN), said })
    }
}

fn grader(args: &[&str]) -> Command {
    let mut command =
        Command::new(std::env::var("GRADER").as_deref().unwrap_or(env!("CARGO_BIN_EXE_grader")));
    command.args(args);
    command
}

fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn solution(game: &str) -> Result<String> {
    Ok(fs::read_to_string(project_file(&format!("reference/{game}/solution.c")))?)
}

fn variant(solution: &str, number: usize) -> Result<String> {
    let body = solution
        .find("int main(")
        .and_then(|main| Some(main + solution[main..].find("{\n")? + 2))
        .context("no main")?;
    Ok(format!(
        "{}    volatile int variant = {number};\n    (void)variant;\n{}",
        &solution[..body],
        &solution[body..]
    ))
}

/// The most that one process has held, without its children, at the last look before it ended. Linux only.
fn peak_mb(process: u32) -> f64 {
    let read = || {
        let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        let kb: f64 = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?
            .trim_end_matches("kB")
            .trim()
            .parse()
            .ok()?;
        std::thread::sleep(Duration::from_millis(20));
        Some(kb / 1024.0)
    };
    std::iter::from_fn(read).fold(f64::NAN, f64::max)
}
