//! What `grader similar` found: for the terminal, for scripts, and as a folder of pages.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::html::similar as pages;
use super::text::{BOLD, DIM, paint, wrap};
use crate::files;
use crate::printable::one_line;
use crate::results::{Folder, slug};
use crate::similar::{Findings, Pair};
use crate::text::count;

const CAUTION: &str = "A score is a reason to look, and proves nothing. Short programs are often alike by \
    chance, and so are those of students who were taught together.";

/// The terminal shows the top of the list, and the page has the rest.
const PAIRS_IN_TERMINAL: usize = 15;
const JSON_FORMAT: u32 = 1;

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    assignment: &'a str,
    pairs: Vec<PairJson<'a>>,
    groups: Vec<GroupJson<'a>>,
}

#[derive(Serialize)]
struct PairJson<'a> {
    students: [&'a str; 2],
    score: f64,
    identical: bool,
    same_wrong_output: bool,
    same_slip: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<&'a str>,
    page: String,
}

#[derive(Serialize)]
struct GroupJson<'a> {
    students: Vec<&'a str>,
    identical: bool,
}

/// Writes the pages in place of this assignment's earlier ones, and gives the path of the first.
pub fn publish_similar(folder: &Folder, findings: &Findings) -> Result<PathBuf> {
    let root = folder.path().join(pages_folder(findings));
    let write =
        |name: String, text: String| files::replace(&root.join(&name), text.as_bytes()).map(|()| name);
    write("style.css".into(), pages::style())?;
    let write_pair = |at| write(pages::file_name(findings, &findings.pairs[at]), pages::pair(findings, at)?);
    let written: HashSet<String> =
        (0..findings.pairs.len()).into_par_iter().map(write_pair).collect::<Result<_>>()?;
    let index = write("index.html".into(), pages::index(findings)?)?;
    for file in fs::read_dir(&root)?.flatten() {
        if file.file_name().to_str().is_some_and(|name| pages::is_file_name(name) && !written.contains(name))
        {
            // A page that cannot be removed does no harm, since nothing links to it.
            let _ = fs::remove_file(file.path());
        }
    }
    Ok(root.join(index))
}

pub fn similar_json(findings: &Findings) -> Result<String> {
    let pairs = findings.pairs.iter().map(|pair| PairJson {
        students: findings.names(pair),
        score: (f64::from(pair.score) * 1000.0).floor() / 1000.0,
        identical: pair.is_identical,
        same_wrong_output: pair.same_mistakes().any(|it| !it.is_slip()),
        same_slip: pair.same_mistakes().any(|it| it.is_slip()),
        parts: part_names(findings, pair),
        page: format!("{}/{}", pages_folder(findings), pages::file_name(findings, pair)),
    });
    let groups = findings.groups.iter().map(|group| GroupJson {
        students: members(findings, group),
        identical: findings.is_all_identical(group),
    });
    let assignment = findings.coursework.name();
    let json = Json { format: JSON_FORMAT, assignment, pairs: pairs.collect(), groups: groups.collect() };
    Ok(serde_json::to_string_pretty(&json)? + "\n")
}

pub fn similar_view(findings: &Findings, index: &Path) -> String {
    let mut view = format!("{}: {}\n", paint(BOLD, one_line(findings.coursework.name())), summary(findings));
    let shown = &findings.pairs[..findings.pairs.len().min(PAIRS_IN_TERMINAL)];
    let names = |pair| one_line(&findings.names(pair).join(" and "));
    let width = shown.iter().map(|pair| names(pair).chars().count()).max().unwrap_or(0);
    if !shown.is_empty() {
        view += &format!("\n{}\n", paint(DIM, "  score  students"));
    }
    for pair in shown {
        let parts = Some(part_names(findings, pair).join(", ")).filter(|parts| !parts.is_empty());
        let notes: Vec<&str> = tags(pair).into_iter().chain(parts.as_deref()).collect();
        view += format!("   {}  {:width$}  {}", score(pair.score), names(pair), notes.join("; ")).trim_end();
        view.push('\n');
    }
    if findings.pairs.len() > shown.len() {
        view += &format!("  and {} more on the page\n", findings.pairs.len() - shown.len());
    }
    for group in &findings.groups {
        let members = one_line(&members(findings, group).join(", "));
        view += &format!("\n{}", wrap("  ", &format!("{}: {members}", group_title(findings, group))));
    }
    if !shown.is_empty() || !findings.groups.is_empty() {
        view += &format!("\n{}", wrap("", &caution(findings)));
    }
    view + &format!("Side by side: {}\n", paint(BOLD, one_line(&index.display().to_string())))
}

/// Such as "30 students, and 52 from earlier years. 4 pairs with something in common."
pub fn summary(findings: &Findings) -> String {
    let students = count(findings.students(), "student");
    let earlier = match findings.works.len() - findings.students() {
        0 => String::new(),
        earlier => format!(", and {earlier} from earlier years"),
    };
    let listed = match (findings.pairs.len(), findings.unlisted) {
        (0, _) => "No pair stands out".to_owned(),
        (pairs, 0) => format!("{} with something in common", count(pairs, "pair")),
        (pairs, more) => format!("The first {pairs} of {} pairs; --pairs lists more", pairs + more),
    };
    format!("{students}{earlier}. {listed}.")
}

/// How to take a score, and what to hold it against.
pub fn caution(findings: &Findings) -> String {
    // In a smaller class, a few copies would be the middle.
    const LEAST_STUDENTS: usize = 15;
    if findings.students() < LEAST_STUDENTS {
        return CAUTION.to_owned();
    }
    format!("{CAUTION} Here, half of the students score {} or more with someone.", score(findings.usual))
}

/// Rounded down, so that only identical work shows as 1.
pub fn score(score: f32) -> String {
    format!("{:.2}", (score * 100.0).floor() / 100.0)
}

/// What a pair has in common beyond its score.
pub fn tags(pair: &Pair) -> Vec<&'static str> {
    let all = [
        (pair.is_identical, "identical"),
        (pair.same_mistakes().any(|it| it.is_slip()), "same slip"),
        (pair.same_mistakes().any(|it| !it.is_slip()), "same wrong output"),
    ];
    all.into_iter().filter_map(|(is_so, tag)| is_so.then_some(tag)).collect()
}

pub fn part_names<'a>(findings: &'a Findings, pair: &Pair) -> Vec<&'a str> {
    pair.programs.iter().filter_map(|it| findings.part_name(it.part)).collect()
}

pub fn group_title(findings: &Findings, group: &[usize]) -> String {
    let identical = if findings.is_all_identical(group) { ", all identical" } else { "" };
    format!("A group of {}{identical}", group.len())
}

pub fn members<'a>(findings: &'a Findings, group: &[usize]) -> Vec<&'a str> {
    group.iter().map(|work| findings.works[*work].name.as_str()).collect()
}

/// From the results folder. Nothing that is exported or served to a student is taken from there.
fn pages_folder(findings: &Findings) -> String {
    format!("similar/{}", slug(findings.coursework.name()))
}
