//! The pages of `grader similar`: the list of pairs and groups, and each pair side by side. They need no script.

use std::collections::HashSet;

use anyhow::Result;
use askama::Template;

use super::source::highlight;
use super::{STYLE, prose};
use crate::report::similar as words;
use crate::results::slug;
use crate::similar::{AlikePrograms, Findings, Marking, Pair, Program, Shade, Showing};

/// How many colours `similar.css` has for passages.
const COLOURS: usize = 5;

#[derive(Template)]
#[template(path = "similar_index.html", config = "src/report/html/askama.toml")]
struct Index<'a> {
    findings: &'a Findings<'a>,
}

#[derive(Template)]
#[template(path = "similar_pair.html", config = "src/report/html/askama.toml")]
struct PairPage<'a> {
    findings: &'a Findings<'a>,
    pair: &'a Pair,
    at: usize,
    previous: Option<&'a Pair>,
    next: Option<&'a Pair>,
    sections: Vec<(&'a AlikePrograms, [Pane<'a>; 2])>,
}

/// One student's program.
struct Pane<'a> {
    student: &'a str,
    files: Vec<(&'a str, Vec<Line<'a>>)>,
}

struct Line<'a> {
    runs: Vec<(&'static str, &'a str)>,
    class: String,
    /// The passage that starts here.
    starts: Option<usize>,
}

pub fn style() -> String {
    [STYLE, include_str!("similar.css")].concat()
}

pub fn index(findings: &Findings) -> Result<String> {
    Ok(Index { findings }.render()?)
}

pub fn pair(findings: &Findings, at: usize) -> Result<String> {
    let (pair, pairs) = (&findings.pairs[at], &findings.pairs);
    let panes = |part| {
        let (programs, markings) = (findings.programs(pair.works, part), findings.markings(pair, part));
        [0, 1].map(|side| Pane::new(findings.names(pair)[side], programs[side], &markings[side]))
    };
    let sections = pair.programs.iter().map(|alike| (alike, panes(alike.part))).collect();
    let (previous, next) = (pairs[..at].last(), pairs.get(at + 1));
    Ok(PairPage { findings, pair, at, previous, next, sections }.render()?)
}

/// It stays the same from run to run, so that a link to it does. No slug has a `+`.
pub fn file_name(findings: &Findings, pair: &Pair) -> String {
    findings.names(pair).map(slug).join("+") + ".html"
}

pub fn is_file_name(name: &str) -> bool {
    name.contains('+') && name.ends_with(".html")
}

impl<'a> Index<'a> {
    fn pairs_within(&self, group: &'a [usize]) -> impl Iterator<Item = &'a Pair> {
        self.findings.pairs.iter().filter(|pair| pair.works.iter().all(|work| group.contains(work)))
    }
}

impl<'a> Pane<'a> {
    fn new(student: &'a str, program: &'a Program, marking: &Marking) -> Pane<'a> {
        let (mut files, mut started) = (Vec::new(), HashSet::new());
        for (at, source) in program.sources.iter().enumerate() {
            let lines = (1..).zip(highlight(source)).map(|(number, line)| {
                let (class, starts) = match marking.get(&(at, number)) {
                    None => (String::new(), None),
                    Some(Shade::Given) => ("given".to_owned(), None),
                    Some(&Shade::Passage(it)) => {
                        (format!("alike colour-{}", it % COLOURS), started.insert(it).then_some(it))
                    }
                };
                Line { runs: line.runs, class, starts }
            });
            files.push((source.name.as_str(), lines.collect()));
        }
        Pane { student, files }
    }
}
