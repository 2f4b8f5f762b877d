//! Marks ordinary assignments straight out of `grader new`, and counts the marks that are fair.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{Bench, Results, Submission, labelled};

/// `benches/labelled/README.md` explains the keys.
#[derive(Deserialize)]
struct Label {
    kind: Kind,
    about: String,
    #[serde(default)]
    cosmetic: bool,
    #[serde(default)]
    lines: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Right,
    Reworded,
    Slip,
    Two,
    Poor,
}

impl Bench {
    /// Prints each unfair mark, and gives the set's figures.
    pub fn measure_learnt(&self, set: &str) -> Result<String> {
        let (mut programs, mut fair, mut flagged, mut seconds) = (0, 0, 0, Vec::new());
        let (mut slips, mut found, mut misplaced) = (0, 0, 0);
        for entry in walkdir::WalkDir::new(labelled(set)).min_depth(1).max_depth(1).sort_by_file_name() {
            let folder = entry?.into_path();
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let labels: BTreeMap<String, Label> =
                toml::from_str(&fs::read_to_string(folder.join("labels.toml"))?)?;
            let (submissions, time_to_learn) = self.learn_and_grade(&name, &folder)?;
            seconds.push(time_to_learn);
            for (student, label) in &labels {
                let submission = submissions.iter().find(|it| it.student == *student);
                let submission = submission.with_context(|| format!("{name}/{student} was not graded"))?;
                programs += 1;
                flagged += usize::from(!submission.review.is_empty());
                if label.kind == Kind::Slip {
                    let is_near =
                        |line: usize| label.lines.iter().any(|labelled| labelled.abs_diff(line) <= 1);
                    let is_found = submission.slips.iter().any(|slip| is_near(slip.line));
                    (slips, found) = (slips + 1, found + usize::from(is_found));
                    misplaced += usize::from(!is_found && !submission.slips.is_empty());
                }
                match unfairness(label, submission) {
                    Some(why) => {
                        println!("{set}/{name}/{student}: {:?}: {why}\n    {}", label.kind, label.about)
                    }
                    None => fair += 1,
                }
            }
        }
        seconds.sort_by(f64::total_cmp);
        let (median, longest) = seconds.get(seconds.len() / 2).zip(seconds.last()).context("an empty set")?;
        Ok(format!(
            "{fair} of {programs} fair; {flagged} flagged; {found} of {slips} slips found, {misplaced} on another line; \
            `new` takes {median:.1} s, and at most {longest:.1} s"
        ))
    }

    fn learn_and_grade(&self, name: &str, folder: &Path) -> Result<(Vec<Submission>, f64)> {
        let (started, mut new) = (Instant::now(), Command::new(&self.grader));
        new.args(["new", name, "--from-solution"]).arg(folder.join("solution.c"));
        self.run(new.arg("--io").arg(folder.join("tests")))?;
        let (seconds, out) = (started.elapsed().as_secs_f64(), self.folder.path().join(name));
        let mut run = Command::new(&self.grader);
        self.run(run.args(["run", "--assignment", name, "--out"]).args([&out, &folder.join("class")]))?;
        let Results { submissions } = serde_json::from_slice(&fs::read(out.join("results.json"))?)?;
        Ok((submissions, seconds))
    }
}

fn unfairness(label: &Label, submission: &Submission) -> Option<String> {
    let Some(mark) = submission.points else { return Some("it got no mark".into()) };
    let is_in_band = match label.kind {
        Kind::Right => mark == 100.0,
        Kind::Reworded => mark >= 85.0,
        Kind::Slip => (50.0..100.0).contains(&mark),
        Kind::Two => (30.0..=99.0).contains(&mark),
        Kind::Poor => mark <= 40.0,
    };
    let mut short = submission.criteria.iter().filter(|it| it.points < it.max);
    let has_lost_substance = short.any(|it| !["wording", "spacing"].contains(&it.id.as_str()));
    match label.kind {
        _ if !is_in_band => Some(format!("it got {mark}")),
        Kind::Right if !submission.review.is_empty() => Some("it was flagged".into()),
        Kind::Reworded if has_lost_substance => Some("it lost more than wording".into()),
        Kind::Slip | Kind::Two if !has_lost_substance && !label.cosmetic => {
            Some("it lost only wording".into())
        }
        _ => None,
    }
}
