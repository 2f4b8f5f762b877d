//! Cases that are ready to run: defaults filled in, repeats unrolled, files read and every name checked.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use anyhow::{Error, Result};
use regex::{Regex, RegexBuilder};

use super::case_file::{CaseFile, Entry, Word};
use super::files::{Folder, is_toml};
use super::{Compare, Document, Facts, Ignore, Origin, Rubric, Stderr};
use crate::digest::Digest;
use crate::lang::c::inspect::Prototype;

const MOST_SEEDS: u64 = 10_000;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    /// `None` where facts name all the criteria.
    pub criterion: Option<String>,
    pub situation: Option<String>,
    pub wording: Option<String>,
    pub hidden: bool,
    pub args: Vec<String>,
    pub input: Input,
    pub end_of_input: bool,
    /// Paths in the cases folder.
    pub files: Vec<String>,
    pub seed: u64,
    pub draws: Vec<i32>,
    pub call: Option<String>,
    pub tests: Vec<String>,
    pub expect: Option<Arc<[u8]>>,
    pub matches: Vec<Regex>,
    pub never: Vec<Regex>,
    pub facts: Option<Arc<Facts>>,
    pub compare: Compare,
    pub origin: CaseOrigin,
}

/// Where in the cases folder a case comes from.
#[derive(Clone)]
pub struct CaseOrigin {
    pub file: String,
    /// The name of its entry there, which may stand for many cases.
    pub entry: String,
    pub facts: Option<String>,
    /// The other files that it was made from.
    pub files: Vec<String>,
}

#[derive(Clone, serde::Serialize)]
pub enum Input {
    Typed(Vec<String>),
    AllAtOnce(#[serde(with = "serde_bytes")] Vec<u8>),
}

impl Case {
    pub fn stderr(&self) -> Stderr {
        let usual = if matches!(self.input, Input::Typed(_)) { Stderr::WithOutput } else { Stderr::Ignored };
        self.compare.stderr.unwrap_or(usual)
    }

    /// Whether what is printed is compared with what the reference prints.
    pub fn follows_reference(&self) -> bool {
        let is_judged_otherwise = self.expect.is_some() || self.compare.checker.is_some();
        !is_judged_otherwise
            && self.matches.is_empty()
            && self.never.is_empty()
            && !self.compare.ignores(Ignore::Output)
    }

    pub fn needs_reference(&self) -> bool {
        self.follows_reference()
            || self.call.is_some()
            || self.compare.exit_status()
            || self.stderr() == Stderr::Compared
            || !self.compare.files().is_empty()
    }

    /// Every criterion that the case can charge.
    pub fn criteria(&self) -> impl Iterator<Item = &str> {
        let own = self.criterion.iter().chain(&self.wording).map(String::as_str);
        own.chain(self.facts.iter().flat_map(|facts| facts.criteria()))
    }
}

pub fn load(
    origin: &Origin,
    folder: &Folder,
    rubric: &Rubric,
    prototypes: &[Prototype],
) -> Result<Vec<Case>> {
    let top_level = folder.iter().filter(|(name, _)| is_toml(name) && !name.contains('/'));
    let (fact_files, case_files): (Vec<_>, Vec<_>) =
        top_level.partition(|(name, _)| name.ends_with("facts.toml"));
    let mut facts = BTreeMap::new();
    for (name, bytes) in fact_files {
        facts.insert(
            name.as_str(),
            Arc::new(Facts::load(&Document::new(origin.case_path(name), bytes)?, rubric)?),
        );
    }

    let (mut cases, mut names) = (Vec::new(), HashSet::new());
    for (file, bytes) in case_files {
        let document = Document::new(origin.case_path(file), bytes)?;
        let written: CaseFile = document.parse()?;
        for entry in written.cases {
            let entry = entry.over(written.all.clone());
            let name = entry.name.clone().unwrap_or_default();
            let loader =
                Loader { document: &document, file, name: &name, folder, rubric, prototypes, facts: &facts };
            for case in loader.unroll(entry)? {
                if !names.insert(case.name.clone()) {
                    return Err(loader.mistake(
                        "",
                        &format!("two cases are named `{}`", case.name),
                        "rename one",
                    ));
                }
                cases.push(case);
            }
        }
    }
    Ok(cases)
}

/// Turns one entry into its cases.
struct Loader<'a> {
    document: &'a Document,
    file: &'a str,
    name: &'a str,
    folder: &'a Folder,
    rubric: &'a Rubric,
    prototypes: &'a [Prototype],
    facts: &'a BTreeMap<&'a str, Arc<Facts>>,
}

impl Loader<'_> {
    fn unroll(&self, entry: Entry) -> Result<Vec<Case>> {
        self.check(&entry)?;
        let (seeds, input_file) = (entry.seeds, entry.input_file.clone());
        let mut cases = vec![self.case(entry)?];
        if let Some(path) = input_file {
            cases = self.with_inputs(&cases[0], path.trim_end_matches('/'))?;
        }
        let Some(seeds) = seeds else { return Ok(cases) };
        let repeat = |case: Case| {
            // Repeats are one situation, so that more seeds do not outweigh the other cases.
            let situation =
                case.situation.clone().or_else(|| case.facts.is_none().then(|| case.name.clone()));
            (seeds.from..=seeds.to).map(move |seed| Case {
                name: format!("{}, seed {seed}", case.name),
                situation: situation.clone(),
                seed,
                ..case.clone()
            })
        };
        Ok(cases.into_iter().flat_map(repeat).collect())
    }

    fn check(&self, entry: &Entry) -> Result<()> {
        let inputs = [entry.typed.is_some(), entry.input.is_some(), entry.input_file.is_some()];
        let has_own_expectation = entry.expect.is_some() || entry.matches.is_some() || entry.never.is_some();
        let has_nul = entry.args.iter().flatten().any(|word| word.0.contains('\0'));
        let faults = [
            (self.name.is_empty(), "[[case]]", "a case has no name", "give every case a `name`"),
            (
                inputs.iter().filter(|it| **it).count() > 1,
                "input",
                "this case has two kinds of input",
                "keep one of `typed`, `input` and `input_file`",
            ),
            (has_nul, "args", "an argument holds a NUL", "no program can be given one"),
            (
                entry.seed.is_some() && entry.seeds.is_some(),
                "seeds",
                "this case has both `seed` and `seeds`",
                "keep one",
            ),
            (
                entry.seeds.is_some_and(|it| it.to < it.from || it.to - it.from >= MOST_SEEDS),
                "seeds",
                "these seeds are no usable range",
                "`from` is at most `to`, and fewer than 10000 apart",
            ),
            (
                entry.facts.is_some() && has_own_expectation,
                "facts",
                "facts are compared with the reference, but this case states what it expects",
                "keep one of the two",
            ),
            (
                entry.call.is_some() && self.rubric.functions.driver.is_empty(),
                "call",
                "there is no driver to call",
                "name one in the rubric's `[functions]`",
            ),
        ];
        if let Some((_, key, message, hint)) = faults.into_iter().find(|fault| fault.0) {
            return Err(self.mistake(key, message, hint));
        }
        for id in entry.criterion.iter().chain(&entry.wording) {
            super::check_tested(self.rubric, id)
                .map_err(|(message, hint)| self.mistake(id, &message, &hint))?;
        }
        for function in entry.tests.iter().flatten() {
            self.one_of(
                "function",
                function,
                self.prototypes.iter().map(|it| it.name.as_str()).chain(["main"]),
            )?;
        }
        for file in entry.files.iter().flatten() {
            self.one_of("file", file, self.folder.keys().map(String::as_str))?;
        }
        entry.facts.iter().try_for_each(|file| self.one_of("facts file", file, self.facts.keys().copied()))
    }

    fn case(&self, entry: Entry) -> Result<Case> {
        let words = |words: Option<Vec<Word>>| words.into_iter().flatten().map(|word| word.0).collect();
        let criterion = entry.criterion.as_ref().and_then(|id| self.rubric.criterion(id));
        let compare = criterion.map_or(entry.compare.clone(), |it| entry.compare.over(&it.compare));
        let case = Case {
            name: self.name.to_owned(),
            origin: CaseOrigin {
                file: self.file.to_owned(),
                entry: self.name.to_owned(),
                facts: entry.facts.clone(),
                files: entry.facts.iter().cloned().collect(),
            },
            criterion: entry.criterion,
            situation: entry.situation,
            wording: entry.wording,
            hidden: entry.hidden.unwrap_or(false),
            args: words(entry.args),
            end_of_input: entry.end_of_input.unwrap_or(entry.typed.is_none()),
            input: entry
                .input
                .map_or_else(|| Input::Typed(words(entry.typed)), |it| Input::AllAtOnce(it.into_bytes())),
            files: entry.files.unwrap_or_default(),
            // From the name, so that cases differ and none changes when another is added.
            seed: entry.seed.unwrap_or_else(|| {
                Digest::of_bytes(self.name.as_bytes()).0[..4]
                    .iter()
                    .fold(0, |seed, byte| seed << 8 | u64::from(*byte))
            }),
            draws: entry.draws.unwrap_or_default(),
            call: entry.call,
            tests: entry.tests.unwrap_or_default(),
            expect: entry.expect.map(|text| text.into_bytes().into()),
            matches: self.patterns(entry.matches)?,
            never: self.patterns(entry.never)?,
            facts: entry.facts.and_then(|file| self.facts.get(file.as_str()).cloned()),
            compare: compare.over(&self.rubric.compare),
        };
        let case = Case { facts: case.facts.clone().filter(|_| case.follows_reference()), ..case };
        let is_all_facts =
            case.wording.is_some() && case.facts.as_ref().is_some_and(|facts| facts.name_every_criterion());
        if case.criterion.is_none() && !is_all_facts {
            return Err(self.mistake(
                "",
                "nothing says which criterion this case tests",
                "give it a `criterion`",
            ));
        }
        if let Some(file) = case.compare.files().iter().find(|file| file.contains('/')) {
            return Err(self.mistake(
                file,
                "a compared file must lie beside the program",
                "give its name alone",
            ));
        }
        Ok(case)
    }

    fn with_inputs(&self, case: &Case, path: &str) -> Result<Vec<Case>> {
        let with = |name: String, file: &str| {
            let answer = file.strip_suffix(".in").map(|stem| format!("{stem}.out"));
            let expect =
                case.expect.clone().or_else(|| Some(unmarked(self.folder.get(answer.as_ref()?)?).into()));
            let mut origin = case.origin.clone();
            origin.files.extend(answer.into_iter().chain([file.to_owned()]));
            let facts = case.facts.clone().filter(|_| expect.is_none());
            Case {
                name,
                input: Input::AllAtOnce(unmarked(&self.folder[file])),
                expect,
                facts,
                origin,
                ..case.clone()
            }
        };
        if self.folder.contains_key(path) {
            return Ok(vec![with(case.name.clone(), path)]);
        }
        let named = |file: &String| {
            let stem = file.strip_prefix(path)?.strip_prefix('/')?.strip_suffix(".in")?;
            (!stem.contains('/')).then(|| with(format!("{} {stem}", case.name), file))
        };
        let cases: Vec<Case> = self.folder.keys().filter_map(named).collect();
        if cases.is_empty() {
            let hint = "give a file, or a folder of `.in` files, within the cases folder";
            return Err(self.mistake(path, &format!("there is no input at `{path}`"), hint));
        }
        Ok(cases)
    }

    fn patterns(&self, written: Option<Vec<String>>) -> Result<Vec<Regex>> {
        let compile = |pattern: &String| {
            RegexBuilder::new(pattern)
                .multi_line(true)
                .build()
                .map_err(|error| self.mistake(pattern, "this is not a pattern", &error.to_string()))
        };
        written.iter().flatten().map(compile).collect()
    }

    fn one_of<'a>(&self, kind: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
        if known.clone().any(|it| it == name) {
            return Ok(());
        }
        Err(self.mistake(name, &format!("there is no {kind} `{name}`"), &Document::nearest(name, known)))
    }

    fn mistake(&self, at: &str, message: &str, hint: &str) -> Error {
        self.document.mistake(&[self.name, at], message, hint)
    }
}

/// A test's bytes are meant as they are, unless an editor marked their encoding or ended lines with CR alone.
fn unmarked(bytes: &[u8]) -> Vec<u8> {
    let is_editors =
        encoding_rs::Encoding::for_bom(bytes).is_some() || bytes.ends_with(b"\r") && !bytes.contains(&b'\n');
    is_editors
        .then(|| crate::text::decode(bytes))
        .flatten()
        .map_or_else(|| bytes.to_vec(), String::into_bytes)
}
