//! Puts many edits into one build, each behind a switch. A run then costs a hundredth of a compile.
//!
//! Every site asks `runtime/switches.c` which of its versions to run. Version 0 is the student's own.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::each_file;
use super::sites::{Form, Sites};
use crate::lang::c::diagnostics::Diagnostic;
use crate::lang::c::syntax::on_one_line;
use crate::lang::c::syntax::tokens::tokens;
use crate::lang::edits::{Catalogue, Edit, Switched};
use crate::model::submission::Source;
use crate::run::Runnable;

/// As in `switches.c`.
const MOST_SITES: usize = 4096;
const MOST_SWITCHED: usize = 64;
/// The versions may have this many bytes together, which compile in about the time of five small programs.
const MOST_BYTES: usize = 60_000;
/// Those that do not compile are left out, and the rest is built again.
const MOST_BUILDS: usize = 4;

/// For each site, the text of its versions from 1 on.
type Versions = BTreeMap<usize, Vec<String>>;

/// Writes one file with its sites switched.
struct Writer<'w> {
    source: &'w str,
    sites: &'w Sites,
    all: &'w Catalogue,
    versions: &'w Versions,
    left_out: &'w BTreeSet<(usize, usize)>,
    /// The index of the next site.
    next: usize,
    text: String,
    /// The byte at which each version starts, with its site and number.
    starts: Vec<(usize, (usize, usize))>,
}

/// `wanted` are in order of promise, since there may not be room for all.
pub fn switched(
    sources: &[Source],
    all: &Catalogue,
    wanted: &[usize],
    build: impl Fn(&[Source]) -> Result<Result<Arc<Runnable>, Vec<Diagnostic>>>,
) -> Result<Option<Switched>> {
    if all.sites.len() > MOST_SITES {
        return Ok(None);
    }
    let (versions, mut switches) = versions(sources, all, wanted);
    let mut left_out = BTreeSet::new();
    for builds_left in (0..MOST_BUILDS).rev() {
        let (mut written, mut by_line, mut wide) = (sources.to_vec(), BTreeMap::new(), Vec::new());
        each_file(sources, |file, _, _, sites| {
            let (source, versions, left_out) = (sources[file].text.as_str(), &versions, &left_out);
            let text = "int __version_at(int, int);\n".to_owned();
            let mut writer = Writer { source, sites, all, versions, left_out, next: 0, text, starts: vec![] };
            writer.write(0..source.len());
            let (mut line, mut counted) = (1, 0);
            for (start, version) in writer.starts {
                (line, counted) = (line + writer.text[counted..start].matches('\n').count(), start);
                by_line.insert((sources[file].name.clone(), line), version);
                wide.extend((sites.all[version.0 - sites.first].1 == Form::Statement).then_some(version));
            }
            written[file].text = writer.text;
        });
        let errors = match build(&written)? {
            Ok(runnable) => {
                switches.retain(|(_, needed)| !needed.iter().any(|version| left_out.contains(version)));
                return Ok(Some(Switched { runnable, switches }));
            }
            Err(diagnostics) => diagnostics.into_iter().filter(Diagnostic::is_error),
        };
        let before = left_out.len();
        left_out.extend(errors.filter_map(|error| by_line.get(&(error.file, error.line))));
        // A compiler may name only the first of many like errors. Versions that rearrange whole statements are the
        // likeliest to have those, so they all go before the search is given up.
        if left_out.len() == before || builds_left == 1 {
            left_out.extend(wide);
        }
        if left_out.len() == before {
            break;
        }
    }
    Ok(None)
}

type Switches = Vec<(usize, Vec<(usize, usize)>)>;

fn versions(sources: &[Source], all: &Catalogue, wanted: &[usize]) -> (Versions, Switches) {
    let mut live: BTreeMap<usize, (Range<usize>, Arc<str>)> = BTreeMap::new();
    each_file(sources, |_, code, _, sites| {
        let text: Arc<str> = code.text.into();
        live.extend(
            sites
                .all
                .iter()
                .enumerate()
                .map(|(at, (range, _))| (sites.first + at, (range.clone(), text.clone()))),
        );
    });
    let edited = |edit: &Edit, site: &usize| {
        let (range, text) = live.get(site)?;
        let mut within: Vec<_> = edit
            .changes
            .iter()
            .filter(|it| range.start <= it.range.start && it.range.end <= range.end)
            .collect();
        within.sort_by_key(|change| (change.range.start, change.range.end));
        let mut version = text[range.clone()].to_owned();
        for change in within.into_iter().rev() {
            version.replace_range(
                change.range.start - range.start..change.range.end - range.start,
                &change.text,
            );
        }
        Some((*site, with_counted_loops(&on_one_line(&version), *site)))
    };
    let (mut versions, mut switches, mut room) = (Versions::new(), Vec::new(), MOST_BYTES);
    for (index, edit) in wanted.iter().filter_map(|index| Some((*index, all.edits.get(*index)?))) {
        let Some(texts) = edit.sites.iter().map(|site| edited(edit, site)).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let size: usize = texts.iter().map(|(_, text)| text.len()).sum();
        if size <= room && (1..=MOST_SWITCHED).contains(&texts.len()) {
            room -= size;
            let number = |(site, text): (usize, String)| {
                let known = versions.entry(site).or_default();
                let at = known.iter().position(|it| *it == text).unwrap_or(known.len());
                known.extend((at == known.len()).then_some(text));
                (site, at + 1)
            };
            switches.push((index, texts.into_iter().map(number).collect()));
        }
    }
    (versions, switches)
}

/// A version holds no sites, so a loop in it has to count its own steps.
fn with_counted_loops(version: &str, site: usize) -> String {
    let (tokens, mut counted) = (tokens(version), version.to_owned());
    for (at, keyword) in tokens.iter().enumerate().rev() {
        let before_test = match keyword.text {
            "while" => "(",
            "for" => ";",
            _ => continue,
        };
        if let Some(test) = tokens[at..].windows(2).find(|it| it[0].text == before_test).map(|it| it[1]) {
            let always = if test.text == ";" { "1" } else { "" };
            counted.insert_str(test.start, &format!("__version_at({site}, 0), {always}"));
        }
    }
    counted
}

impl Writer<'_> {
    /// Copies this part of the source, with the sites in it that have not been written yet.
    fn write(&mut self, range: Range<usize>) {
        let mut copied = range.start;
        while let Some((site, form)) = self.sites.all.get(self.next).filter(|(site, _)| site.end <= range.end)
        {
            self.text += &self.source[copied..site.start];
            copied = site.end;
            self.next += 1;
            self.write_site(self.sites.first + self.next - 1, site.clone(), *form);
        }
        self.text += &self.source[copied..range.end];
    }

    /// Each version has a line to itself, so that an error in it can be told from its line.
    fn write_site(&mut self, site: usize, range: Range<usize>, form: Form) {
        let asks = format!("__version_at({site}, {})", u8::from(self.all.sites[site].prints));
        let versions = self.versions.get(&site).into_iter().flatten().zip(1..);
        let versions: Vec<_> =
            versions.filter(|(_, number)| !self.left_out.contains(&(site, *number))).collect();
        let is_statement = matches!(form, Form::Statement | Form::SimpleStatement);
        if versions.is_empty() && form != Form::Value {
            self.text += &if is_statement { format!("{{ {asks}; ") } else { format!("({asks}, ") };
            self.write(range);
            self.text += if is_statement { " }" } else { ")" };
            return;
        }
        let cast = match form {
            Form::Test => "!!",
            Form::Effect => "(void)",
            _ => "",
        };
        self.text += &format!("{}{{ int __version = {asks};\n", if is_statement { "" } else { "(" });
        for (text, number) in versions {
            self.starts.push((self.text.len(), (site, number)));
            self.text += &match is_statement {
                true => format!("if (__version == {number}) {{ {text} }} else\n"),
                false => format!("__version == {number} ? {cast}({text}) :\n"),
            };
        }
        self.text += &if is_statement { "{ ".to_owned() } else { format!("{cast}(") };
        self.write(range);
        self.text += if is_statement { " } }" } else { "); })" };
    }
}
