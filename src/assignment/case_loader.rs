//! Turns the entries of the case files into cases: defaults filled in, repeats unrolled and every name checked.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, LazyLock};

use anyhow::{Error, Result};
use regex::{Regex, RegexBuilder};

use super::case::{Case, CaseOrigin, Input, Judge, Patterns, Rolls, Setup, Start, is_written};
use super::case_file::{CaseFile, Entry, Word};
use super::compare::{Compare, Ignore, WORDING_WITHOUT_FACTS};
use super::data::{fault_in_entry, is_within};
use super::document::Document;
use super::facts::Facts;
use super::files::{FileSet, Origin, is_toml};
use super::rubric::Rubric;
use super::written_call;
use crate::digest::Digest;

const MOST_SEEDS: u64 = 10_000;

/// `functions` are the names of the required functions.
pub fn load(origin: &Origin, folder: &FileSet, rubric: &Rubric, functions: &[String]) -> Result<Vec<Case>> {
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
        if written.all.name.is_some() {
            return Err(document.error(&["[all]", "name"], "cases cannot share a name", "name each case"));
        }
        for own in written.cases {
            let whole = own.clone().over(written.all.clone());
            let known_as = own.name.as_ref().or(own.call.as_ref().and_then(|calls| calls.0.first()));
            for entry in written_call::one_by_one(whole, rubric, functions) {
                let name = entry.name.clone().unwrap_or_default();
                let loader = Loader {
                    document: &document,
                    file,
                    name: &name,
                    folder,
                    rubric,
                    functions,
                    facts: &facts,
                };
                for mut case in loader.unroll(&own, entry)? {
                    if !names.insert(case.name.clone()) {
                        let message = format!("two cases are named `{}`", case.name);
                        return Err(loader.error("", &message, "rename one"));
                    }
                    case.origin.entry = known_as.cloned().unwrap_or_default();
                    cases.push(case);
                }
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
    folder: &'a FileSet,
    rubric: &'a Rubric,
    functions: &'a [String],
    facts: &'a BTreeMap<&'a str, Arc<Facts>>,
}

impl Loader<'_> {
    /// `own` holds the keys that are written in the entry itself, and `entry` those of `[all]` as well.
    fn unroll(&self, own: &Entry, entry: Entry) -> Result<Vec<Case>> {
        self.check(&entry)?;
        let criterion = entry.criterion.as_ref().and_then(|id| self.rubric.criterion(id));
        let compare = criterion.map_or(entry.compare.clone(), |it| entry.compare.over(&it.compare));
        let compare = compare.over(&self.rubric.compare);
        self.check_own_keys_count(own, &entry, &compare)?;
        let cases = match &entry.input_file {
            Some(path) => self.cases_of_files(&entry, &compare, path.trim_end_matches('/'))?,
            None => vec![self.case(entry.clone(), &compare, None)?],
        };
        let Some(seeds) = entry.seeds else { return Ok(cases) };
        let repeat = |case: Case| {
            // Repeats are one situation, so that more seeds do not outweigh the other cases.
            let situation =
                case.situation.clone().or_else(|| case.facts().is_none().then(|| case.name.clone()));
            (seeds.from..=seeds.to).map(move |seed| Case {
                name: format!("{}, seed {seed}", case.name),
                situation: situation.clone(),
                setup: Setup { rolls: Rolls { seed, ..case.setup.rolls.clone() }, ..case.setup.clone() },
                ..case.clone()
            })
        };
        Ok(cases.into_iter().flat_map(repeat).collect())
    }

    fn check(&self, entry: &Entry) -> Result<()> {
        let inputs = [entry.typed.is_some(), entry.input.is_some(), entry.input_file.is_some()];
        let has_own_expectation = entry.expect.is_some() || entry.matches.is_some() || entry.never.is_some();
        let has_nul = entry.args.iter().flatten().any(|word| word.0.contains('\0'));
        let call = entry.call.as_ref().and_then(|calls| calls.0.first());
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
                entry.facts.is_some() && has_own_expectation && !self.is_in_order(entry),
                "facts",
                "facts are compared with the reference, but this case states what it expects",
                "keep one of the two",
            ),
            (
                entry.sides.as_ref().is_some_and(|sides| {
                    let mut draws = entry.draws.iter().flatten().zip(sides.iter().cycle());
                    sides.iter().any(|it| *it < 1) || draws.any(|(draw, sides)| !(1..=*sides).contains(draw))
                }),
                "sides",
                "a draw is outside its range",
                "each of `draws` is from 1 to its number of `sides`",
            ),
            (
                call.is_some_and(|it| !is_written(it)) && self.rubric.functions.driver.is_empty(),
                "call",
                "there is no driver to call",
                "write the call out with its arguments, or name a driver in the rubric's `[functions]`",
            ),
            (
                call.is_some_and(|it| is_written(it)) && entry.tests.is_none(),
                "",
                "this calls none of the assignment's functions",
                "each needs a prototype in the rubric's `[functions]`",
            ),
            (
                call.is_some_and(|it| it.contains('\0')),
                "",
                "a call holds a NUL",
                "write it as \\0 in single quotes",
            ),
        ];
        if let Some((_, key, message, hint)) = faults.into_iter().find(|fault| fault.0) {
            return Err(self.error(key, message, hint));
        }
        for id in entry.criterion.iter().chain(&entry.wording).chain(&entry.spacing) {
            self.rubric.check_tested(id).map_err(|(message, hint)| self.error(id, &message, &hint))?;
        }
        for function in entry.tests.iter().flatten() {
            self.one_of("function", function, self.functions.iter().map(String::as_str).chain(["main"]))?;
        }
        for file in entry.files.iter().flatten().filter(|it| !it.strip_suffix('/').is_some_and(is_within)) {
            self.one_of("file", file, self.folder.keys().map(String::as_str))?;
        }
        entry.facts.iter().try_for_each(|file| self.one_of("facts file", file, self.facts.keys().copied()))
    }

    /// A case may overrule a key of `[all]` or of the rubric. A key of its own that could have no effect is refused,
    /// since whoever wrote it believes that something is being checked.
    fn check_own_keys_count(&self, own: &Entry, entry: &Entry, compare: &Compare) -> Result<()> {
        let ignores_output = compare.ignores(Ignore::Output);
        let judges = [
            ("facts", own.facts.is_some()),
            ("expect", own.expect.is_some() && compare.checker.is_none()),
            ("matches", own.matches.is_some()),
            ("never", own.never.is_some()),
        ];
        if let Some((key, _)) = judges.into_iter().find(|(_, is_set)| *is_set && ignores_output) {
            let message = format!("`{key}` would check nothing, because this case ignores the output");
            return Err(self.error(
                key,
                &message,
                "remove it, or give the case an `ignore` without \"output\"",
            ));
        }
        if own.facts.is_some() && compare.checker.is_some() {
            return Err(self.error(
                "facts",
                "both facts and a checker judge this case",
                "keep one of the two",
            ));
        }
        if own.facts.is_some() && (entry.matches.is_some() || entry.never.is_some()) {
            return Err(self.error(
                "facts",
                "both facts and patterns judge this case",
                "keep one of the two",
            ));
        }
        if own.spacing.is_some() && !self.is_in_order(entry) {
            let message =
                "`spacing` would answer for nothing, because this case has no facts that are `in_order`";
            return Err(self.error("spacing", message, "name the criterion in `wording`"));
        }
        if own.compare.ignores(Ignore::Wording) && entry.facts.is_none() {
            return Err(self.error("ignore", WORDING_WITHOUT_FACTS, "give the case `facts`"));
        }
        Ok(())
    }

    fn is_in_order(&self, entry: &Entry) -> bool {
        entry
            .facts
            .as_ref()
            .and_then(|file| self.facts.get(file.as_str()))
            .is_some_and(|facts| facts.in_order)
    }

    /// `out_file` is the content of the case's `.out` file.
    fn case(&self, entry: Entry, compare: &Compare, out_file: Option<Vec<u8>>) -> Result<Case> {
        let judge = self.judge(&entry, compare, out_file)?;
        let words = |words: Option<Vec<Word>>| words.into_iter().flatten().map(|word| word.0).collect();
        let setup = Setup {
            start: entry.call.and_then(|mut calls| calls.0.pop()).map_or(Start::WholeProgram, Start::Call),
            tests: entry.tests.unwrap_or_default(),
            args: words(entry.args),
            end_of_input: entry.end_of_input.unwrap_or(entry.typed.is_none()),
            input: entry
                .input
                .map_or_else(|| Input::Typed(words(entry.typed)), |it| Input::AllAtOnce(it.into_bytes())),
            files: entry.files.into_iter().flatten().flat_map(|path| self.with_contents(path)).collect(),
            rolls: Rolls {
                seed: entry.seed.unwrap_or_else(|| seed_of(self.name)),
                draws: entry.draws.unwrap_or_default(),
                sides: entry.sides.unwrap_or_default(),
            },
        };
        let (file, name) = (self.file.to_owned(), self.name.to_owned());
        let case = Case {
            origin: CaseOrigin { file, entry: name.clone(), facts: entry.facts, data: vec![] },
            name,
            hidden: entry.hidden.unwrap_or(false),
            criterion: entry.criterion,
            situation: entry.situation,
            wording: entry.wording,
            spacing: entry.spacing,
            setup,
            judge,
            compare: compare.clone(),
        };
        let is_all_facts = case.wording.is_some() && case.facts().is_some_and(|it| it.name_every_criterion());
        if case.criterion.is_none() && !is_all_facts {
            return Err(self.error(
                "",
                "nothing says which criterion this case tests",
                "give it a `criterion`",
            ));
        }
        for file in case.compare.files() {
            fault_in_entry(file).map_or(Ok(()), |(message, hint)| Err(self.error(file, message, hint)))?;
        }
        Ok(case)
    }

    /// A folder brings all that is in it, and is there even if that is nothing.
    fn with_contents(&self, path: String) -> Vec<String> {
        let within = self.folder.keys().filter(|file| path.ends_with('/') && file.starts_with(&path));
        within.cloned().chain([path.clone()]).collect()
    }

    fn judge(&self, entry: &Entry, compare: &Compare, out_file: Option<Vec<u8>>) -> Result<Judge> {
        if entry.expect.is_some() && out_file.is_some() {
            return Err(self.error(
                "expect",
                "both this and an `.out` file say what is expected",
                "keep one",
            ));
        }
        let stated: Option<Arc<[u8]>> =
            entry.expect.clone().map(String::into_bytes).or(out_file).map(Arc::from);
        let patterns =
            Patterns { matches: self.patterns(&entry.matches)?, never: self.patterns(&entry.never)? };
        let has_patterns = !patterns.matches.is_empty() || !patterns.never.is_empty();
        Ok(match (&compare.checker, entry.facts.as_ref().and_then(|file| self.facts.get(file.as_str()))) {
            (Some(command), _) => Judge::Checker { command: command.clone(), stated, patterns },
            _ if compare.ignores(Ignore::Output) => Judge::Ignored,
            (_, Some(facts)) if facts.draw().is_some() && stated.is_some() => {
                let message =
                    "an `.out` file cannot say what is expected after the program's own random moves";
                return Err(self.error("input_file", message, "remove the `.out` files"));
            }
            (_, Some(facts)) if !has_patterns => Judge::Facts { facts: facts.clone(), stated },
            _ if stated.is_some() || has_patterns => Judge::Stated { stated, patterns },
            _ => Judge::Reference,
        })
    }

    /// `path` is one file of input, or a folder in which each `.in` file is a case.
    fn cases_of_files(&self, entry: &Entry, compare: &Compare, path: &str) -> Result<Vec<Case>> {
        let with_input = |name: String, file: &str| {
            let beside = |extension: &str| {
                Some(format!("{}.{extension}", file.strip_suffix(".in")?))
                    .filter(|it| self.folder.contains_key(it))
            };
            let (out_file, args_file) = (beside("out"), beside("args").filter(|_| entry.args.is_none()));
            let stated = out_file.as_ref().map(|name| as_meant(&self.folder[name]));
            let mut case = Case { name, ..self.case(entry.clone(), compare, stated)? };
            let bytes = as_meant(&self.folder[file]);
            case.setup.input =
                case.is_in_order().then(|| line_by_line(&bytes)).flatten().unwrap_or(Input::AllAtOnce(bytes));
            if let Some(file) = &args_file {
                let unreadable =
                    || self.error(path, &format!("{file} cannot be read as arguments"), "close its quotes");
                case.setup.args = arguments_in(&self.folder[file]).ok_or_else(unreadable)?;
            }
            case.origin.data = out_file.into_iter().chain(args_file).chain([file.to_owned()]).collect();
            Ok(case)
        };
        if self.folder.contains_key(path) {
            return Ok(vec![with_input(self.name.to_owned(), path)?]);
        }
        let named = |file: &String| {
            let stem = file.strip_prefix(path)?.strip_prefix('/')?.strip_suffix(".in")?;
            (!stem.contains('/')).then(|| with_input(format!("{} {stem}", self.name), file))
        };
        let cases: Vec<Case> = self.folder.keys().filter_map(named).collect::<Result<_>>()?;
        if cases.is_empty() {
            let hint = "give a file, or a folder of `.in` files, within the cases folder";
            return Err(self.error(path, &format!("there is no input at `{path}`"), hint));
        }
        Ok(cases)
    }

    fn patterns(&self, written: &Option<Vec<String>>) -> Result<Vec<Regex>> {
        let compile = |pattern: &String| {
            RegexBuilder::new(pattern)
                .multi_line(true)
                .build()
                .map_err(|error| self.error(pattern, "this is not a pattern", &error.to_string()))
        };
        written.iter().flatten().map(compile).collect()
    }

    fn one_of<'a>(&self, kind: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
        if known.clone().any(|it| it == name) {
            return Ok(());
        }
        Err(self.error(name, &format!("there is no {kind} `{name}`"), &Document::nearest(name, known)))
    }

    fn error(&self, at: &str, message: &str, hint: &str) -> Error {
        self.document.error(&[self.name, at], message, hint)
    }
}

/// The seed comes from the name, so that cases differ and none changes when another is added.
fn seed_of(name: &str) -> u64 {
    Digest::of_bytes(name.as_bytes()).0[..4].iter().fold(0, |seed, byte| seed << 8 | u64::from(*byte))
}

/// A program reads the same whether its lines come at once or one by one, and this shows which answer is to which.
fn line_by_line(bytes: &[u8]) -> Option<Input> {
    let text = str::from_utf8(bytes).ok().filter(|text| text.is_empty() || text.ends_with('\n'))?;
    Some(Input::Typed(text.split_terminator('\n').map(String::from).collect()))
}

/// The words of an `.args` file, which are quoted as in a shell.
pub fn arguments_in(bytes: &[u8]) -> Option<Vec<String>> {
    shlex::split(&crate::text::decode(bytes)?).filter(|words| words.iter().all(|word| !word.contains('\0')))
}

/// A test's bytes as a keyboard would give them: without an editor's mark of its encoding, and with LF line ends.
/// Bytes that are not text stay as they are.
pub fn as_meant(bytes: &[u8]) -> Vec<u8> {
    let is_editors =
        encoding_rs::Encoding::for_bom(bytes).is_some() || bytes.ends_with(b"\r") && !bytes.contains(&b'\n');
    match crate::text::decode(bytes) {
        Some(text) if is_editors => text.into_bytes(),
        // Its encoding may be meant, since a program passes such bytes on as they are.
        Some(_) => {
            static LINE_END: LazyLock<regex::bytes::Regex> =
                LazyLock::new(|| regex::bytes::Regex::new(r"\r+\n").expect("a fixed pattern"));
            LINE_END.replace_all(bytes.strip_suffix(b"\x1a").unwrap_or(bytes), b"\n").into_owned()
        }
        None => bytes.to_vec(),
    }
}
