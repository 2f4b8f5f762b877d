//! Compares the grader's marks with the labels in `benches/labelled`, and counts the planted mistakes that
//! each built-in game catches. `docs/accuracy.md` has the figures.
//!
//! `GRADER` names another binary to measure in place of the one that cargo built.

mod learnt;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

const GAMES: [&str; 3] = ["duel", "rpsls", "guess"];

/// What a fair marker would give one program. `benches/labelled/README.md` explains the keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Label {
    note: String,
    loses: Vec<String>,
    partial: Vec<String>,
    either: Vec<String>,
    points: BTreeMap<String, f64>,
    total: Option<f64>,
    review: bool,
}

#[derive(Deserialize)]
struct Results {
    submissions: Vec<Submission>,
}

#[derive(Deserialize)]
struct Submission {
    student: String,
    points: Option<f64>,
    review: Vec<IgnoredAny>,
    criteria: Vec<Criterion>,
    #[serde(default)]
    slips: Vec<SlipLine>,
}

#[derive(Deserialize)]
struct SlipLine {
    line: usize,
}

#[derive(Deserialize)]
struct Criterion {
    id: String,
    points: f64,
    max: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// Points were taken that the label leaves.
    Unfair,
    /// A criterion that should lose kept full marks.
    Missed,
    Other,
}

/// The counts for one labelled set.
#[derive(Default)]
struct Figures {
    programs: usize,
    agree: usize,
    flagged: usize,
    disagreements: Vec<Kind>,
}

struct Bench {
    grader: PathBuf,
    folder: tempfile::TempDir,
}

fn main() -> Result<()> {
    let grader = match std::env::var_os("GRADER").map(PathBuf::from) {
        // The grader runs in another folder, where a relative path would not find it.
        Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
        Some(name) => name,
        None => env!("CARGO_BIN_EXE_grader").into(),
    };
    let bench = Bench { grader, folder: tempfile::tempdir()? };
    let (one, several) = (bench.measure("one-mistake")?, bench.measure("several-mistakes")?);
    let (term, held_out) = (bench.measure_learnt("term")?, bench.measure_learnt("held-out")?);

    println!();
    println!("term: {term}");
    println!("held-out: {held_out}");
    println!("one-mistake: {}", one.summary());
    println!("several-mistakes: {}", several.summary());
    for game in GAMES {
        println!("{game}: {} planted mistakes caught", bench.planted(game)?);
    }
    ensure!(one.agree == one.programs, "every program of the one-mistake set should agree with its label");
    Ok(())
}

impl Bench {
    /// Grades a set, and prints each disagreement.
    fn measure(&self, set: &str) -> Result<Figures> {
        let mut figures = Figures::default();
        for game in GAMES {
            let folder = labelled(set).join(game);
            let labels = read_labels(&folder.join("labels.toml"))?;
            let files = labels.keys().map(|name| folder.join(format!("{name}.c")));
            for ((name, label), submission) in labels.iter().zip(self.grade(game, files.collect())?) {
                let found = disagreements(name, label, &submission);
                for (kind, what) in &found {
                    println!("{set}/{game}/{name}.c: {kind:?}: {what}");
                }
                if !found.is_empty() {
                    println!("    {}", label.note);
                }
                figures.programs += 1;
                figures.agree += usize::from(found.is_empty());
                figures.flagged += usize::from(!submission.review.is_empty());
                figures.disagreements.extend(found.iter().map(|(kind, _)| kind));
            }
        }
        Ok(figures)
    }

    /// The result of each file, in order. A file's name tells its mistake, so it is handed in as `main.c`.
    fn grade(&self, game: &str, files: Vec<PathBuf>) -> Result<Vec<Submission>> {
        let scratch = tempfile::tempdir_in(&self.folder)?;
        let (class, out) = (scratch.path().join("class"), scratch.path().join("grades"));
        let students: Vec<String> = (0..files.len()).map(|number| format!("s{number:03}")).collect();
        for (student, file) in students.iter().zip(&files) {
            fs::create_dir_all(class.join(student))?;
            fs::copy(file, class.join(student).join("main.c"))
                .with_context(|| format!("cannot copy {}", file.display()))?;
        }
        self.run(
            Command::new(&self.grader).args(["run", "--assignment", game, "--out"]).args([&out, &class]),
        )?;
        let Results { mut submissions } = serde_json::from_slice(&fs::read(out.join("results.json"))?)?;
        submissions.sort_by(|a, b| a.student.cmp(&b.student));
        ensure!(
            submissions.iter().map(|submission| &submission.student).eq(&students),
            "results.json does not list each program of {game} once"
        );
        Ok(submissions)
    }

    /// How many planted mistakes `grader verify` catches, such as "42 of 50".
    fn planted(&self, game: &str) -> Result<String> {
        let said = self.run(Command::new(&self.grader).args(["verify", game]))?;
        let count =
            said.lines().find_map(|line| line.split_once("catch ")?.1.strip_suffix(" planted mistakes"));
        Ok(count.with_context(|| format!("`grader verify {game}` gave no count:\n{said}"))?.to_owned())
    }

    /// Runs in a folder and with a cache of its own, so that everything is graded afresh.
    fn run(&self, command: &mut Command) -> Result<String> {
        command.current_dir(&self.folder).env("XDG_CACHE_HOME", self.folder.path().join("cache"));
        let output =
            command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {command:?}"))?;
        let said = String::from_utf8_lossy(&output.stdout).into_owned();
        ensure!(
            output.status.success(),
            "{command:?} failed: {said}{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(said)
    }
}

impl Figures {
    fn summary(&self) -> String {
        let Figures { programs, agree, flagged, disagreements } = self;
        let [unfair, missed, other] = [Kind::Unfair, Kind::Missed, Kind::Other]
            .map(|kind| disagreements.iter().filter(|&&found| found == kind).count());
        format!(
            "{programs} programs, {agree} agree; {unfair} unfair deductions, {missed} missed mistakes, \
             {other} other; {flagged} flagged"
        )
    }
}

fn labelled(set: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/labelled").join(set)
}

fn read_labels(path: &Path) -> Result<BTreeMap<String, Label>> {
    let read = || anyhow::Ok(toml::from_str(&fs::read_to_string(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Each way in which one program's result departs from its label.
fn disagreements(name: &str, label: &Label, submission: &Submission) -> Vec<(Kind, String)> {
    let Some(points) = submission.points else { return vec![(Kind::Other, "it got no mark".into())] };
    let mut found = Vec::new();
    match label.total {
        Some(total) if points != total => {
            found.push((Kind::Other, format!("total {points}, labelled {total}")))
        }
        Some(_) => {}
        None => found.extend(submission.criteria.iter().filter_map(|criterion| compare(label, criterion))),
    }
    for id in label.loses.iter().filter(|&id| submission.criteria.iter().all(|it| it.id != *id)) {
        found.push((Kind::Other, format!("there is no criterion {id}")));
    }
    let is_flagged = !submission.review.is_empty();
    let needs_flag = label.review || label.total.is_some();
    if needs_flag && !is_flagged {
        found.push((Kind::Other, "it was not flagged for review".into()));
    } else if !needs_flag && is_flagged && name.starts_with("ok-") {
        found.push((Kind::Other, "it is correct, but was flagged for review".into()));
    }
    found
}

fn compare(label: &Label, Criterion { id, points, max }: &Criterion) -> Option<(Kind, String)> {
    if label.either.contains(id) {
        None
    } else if !label.loses.contains(id) {
        (points < max).then(|| (Kind::Unfair, format!("{id} got {points} of {max}")))
    } else if points >= max {
        Some((Kind::Missed, format!("{id} kept full marks")))
    } else if *points <= 0.0 && label.partial.contains(id) {
        Some((Kind::Unfair, format!("{id} got nothing, though it is partly right")))
    } else {
        let exact = label.points.get(id).filter(|&exact| exact != points)?;
        Some((Kind::Other, format!("{id} got {points}, labelled {exact}")))
    }
}
