//! Writes what was learnt into the facts and the found cases, around whatever the lecturer has made of them.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml_edit::{Array, DocumentMut, Item, Table, value};

use super::Lesson;
use super::facts::{Draft, Drafts, unique};
use super::solution::Sample;
use crate::assignment::{FOUND, FileSet, Phrase, Rolls};
use crate::author::{toml_list, toml_text};

pub const FACTS: &str = "facts.toml";
/// Every case that was ever found, by which a dropped one is known. Its dot keeps it out of the assignment.
pub const EVER_FOUND: &str = ".ever-found.toml";

const EVER_FOUND_HEAD: &str = "# `grader learn` keeps this, so that a case that you dropped from found.toml does not come back.\nformat = 1\n";
/// A fact takes a new wording in place of one that is gone only if so much of the two is alike.
const ALIKE: f64 = 0.4;

/// The texts of the files, by their names in the cases folder, and what changed in the facts.
pub struct Written {
    pub files: Vec<(&'static str, String)>,
    pub changes: Vec<String>,
}

/// `read` gives a file of the cases folder as it is now. `taken` are the names of the cases that there are.
pub fn write_down(
    lesson: &Lesson,
    read: impl Fn(&str) -> Option<String>,
    mut taken: BTreeSet<String>,
) -> Result<Written> {
    let (facts, changes) = facts_file(read(FACTS).as_deref(), &lesson.facts)?;
    let mut entries = String::new();
    for found in &lesson.found {
        let sample = &found.run.sample;
        let comment = found.catches.as_ref().map(|it| format!("# Catches {it}\n")).unwrap_or_default();
        let (name, typed) =
            (toml_text(&unique(found.name.clone(), &mut taken)), toml_list(sample.text.lines()));
        entries += &format!("\n{comment}[[case]]\nname = {name}\n{}typed = {typed}\n", case_keys(sample));
    }
    let found = read(FOUND).unwrap_or_else(|| include_str!("../bundles/found.toml").to_owned()) + &entries;
    let ever_found = read(EVER_FOUND).unwrap_or_else(|| EVER_FOUND_HEAD.to_owned()) + &entries;
    Ok(Written { files: vec![(FACTS, facts), (FOUND, found), (EVER_FOUND, ever_found)], changes })
}

/// The keys of a case for all of this but its text.
pub fn case_keys(sample: &Sample) -> String {
    let Rolls { seed, draws, sides } = &sample.rolls;
    let keys = [
        ("args", !sample.args.is_empty(), toml_list(sample.args.iter().map(String::as_str))),
        ("files", !sample.files.is_empty(), toml_list(sample.files.iter().map(|(path, _)| path.as_str()))),
        ("seed", draws.is_empty() && (*seed != 0 || !sides.is_empty()), seed.to_string()),
        ("draws", !draws.is_empty(), format!("{draws:?}")),
        ("sides", !sides.is_empty(), format!("{sides:?}")),
    ];
    keys.iter().filter(|(_, is_set, _)| *is_set).map(|(key, _, value)| format!("{key} = {value}\n")).collect()
}

/// The inputs in the text of `EVER_FOUND`, with their data from the cases `folder`.
pub fn earlier_finds(text: &str, folder: &FileSet) -> Result<Vec<Sample>> {
    #[derive(Deserialize)]
    struct File {
        format: u32,
        #[serde(default)]
        case: Vec<Entry>,
    }
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Entry {
        args: Vec<String>,
        typed: Vec<String>,
        files: Vec<String>,
        seed: u64,
        draws: Vec<i32>,
        sides: Vec<i32>,
    }
    let file: File = toml::from_str(text).with_context(|| format!("{EVER_FOUND} is damaged; delete it"))?;
    crate::files::check_format(EVER_FOUND.as_ref(), file.format, 1)?;
    let sample = |Entry { args, typed, files, seed, draws, sides }| {
        let text = typed.iter().map(|line| format!("{line}\n")).collect();
        let files =
            files.into_iter().map(|path| (path.clone(), folder.get(&path).cloned().unwrap_or_default()));
        Sample { args, text, rolls: Rolls { seed, draws, sides }, files: files.collect() }
    };
    Ok(file.case.into_iter().map(sample).collect())
}

/// A fact that is still said stays as it is, and one whose wording has changed gets only its new `says`.
pub(super) fn facts_file(old: Option<&str>, drafts: &Drafts) -> Result<(String, Vec<String>)> {
    let mut file: DocumentMut = old.unwrap_or(include_str!("../bundles/facts.toml")).parse()?;
    let mut text: Vec<String> = strings(file.get("text"));
    let mut tables: Vec<Table> = match file.remove("fact").map(Item::into_array_of_tables) {
        Some(Ok(tables)) => tables.into_iter().collect(),
        _ => vec![],
    };
    let all = || drafts.facts.iter().chain(&drafts.text);
    let states =
        |table: &Table, draft: &Draft| strings(table.get("says")).iter().any(|it| is_wording_of(it, draft));
    let name_of = |table: &Table| table.get("name").and_then(Item::as_str).unwrap_or_default().to_owned();
    let mut gone: Vec<usize> =
        (0..tables.len()).filter(|at| !all().any(|draft| states(&tables[*at], draft))).collect();
    let mut taken: BTreeSet<String> = tables.iter().map(name_of).collect();
    let (mut changes, mut places, known) = (Vec::new(), Vec::new(), tables.len());

    text.retain(|says| all().any(|draft| is_wording_of(says, draft)));
    for (index, draft) in all().enumerate() {
        let mut place = tables[..known].iter().position(|table| states(table, draft));
        if place.is_none() && !text[..].iter().any(|says| is_wording_of(says, draft)) {
            let likeness = |at: &usize| {
                let old = strings(tables[*at].get("says")).concat();
                strsim::normalized_levenshtein(&old.to_lowercase(), &draft.says.to_lowercase())
            };
            let nearest = gone.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            if index >= drafts.facts.len() {
                text.push(draft.says.clone());
            } else if let Some(at) = nearest.filter(|at| likeness(at) >= ALIKE) {
                gone.retain(|it| *it != at);
                changes.push(format!("`{}` now says {}", name_of(&tables[at]), toml_text(&draft.says)));
                (tables[at]["says"], place) = (value(&draft.says), Some(at));
            } else {
                tables.push(new_table(unique(draft.name.clone(), &mut taken), draft));
                changes.extend(old.map(|_| format!("`{}` is new", draft.name)));
                place = Some(tables.len() - 1);
            }
        }
        places.push(place);
    }
    let names: Vec<Option<String>> = places.iter().map(|at| at.map(|at| name_of(&tables[at]))).collect();
    for (draft, place) in drafts.facts.iter().zip(&places) {
        let follows = follows(draft, drafts, &names, old.is_none());
        if let Some(at) = place.filter(|at| *at >= known && !follows.is_empty()) {
            tables[at]["follows"] = value(list(&follows, false));
        }
    }
    if strings(file.get("text")) != text {
        file["text"] = value(list(&text, true));
    }
    tables.iter_mut().for_each(|table| table.set_position(None));
    file["fact"] = Item::ArrayOfTables(tables.into_iter().collect());
    Ok((file.to_string(), changes))
}

fn new_table(name: String, draft: &Draft) -> Table {
    let keys = [("name", Some(name)), ("says", Some(draft.says.clone())), ("group", draft.group.clone())];
    keys.into_iter().filter_map(|(key, text)| Some((key, value(text?)))).collect()
}

/// A whole group goes by its name, to keep the list short, unless the lecturer may have renamed it.
fn follows(draft: &Draft, drafts: &Drafts, names: &[Option<String>], knows_groups: bool) -> Vec<String> {
    let mut listed = Vec::new();
    for cause in &draft.follows {
        let group = drafts.facts[*cause].group.as_ref().filter(|_| knows_groups);
        let mut members = (0..drafts.facts.len()).filter(|at| drafts.facts[*at].group.as_ref() == group);
        let name = group.filter(|_| members.all(|at| draft.follows.contains(&at))).or(names[*cause].as_ref());
        listed.extend(name.filter(|name| !listed.contains(*name)).cloned());
    }
    listed
}

fn is_wording_of(says: &str, draft: &Draft) -> bool {
    let Ok((old, new)) = Phrase::new(says).and_then(|old| Ok((old, Phrase::new(&draft.says)?))) else {
        return false;
    };
    let letters = |phrase: &Phrase| phrase.literal().replace(|c: char| !c.is_alphabetic(), "");
    says == draft.says
        || letters(&old) == letters(&new) && draft.examples.iter().all(|line| old.whole(line).is_some())
}

/// One text, or a list of them.
fn strings(item: Option<&Item>) -> Vec<String> {
    let listed = item.and_then(Item::as_array).into_iter().flatten().filter_map(|it| it.as_str());
    listed.chain(item.and_then(Item::as_str)).map(String::from).collect()
}

fn list(texts: &[String], is_one_a_line: bool) -> Array {
    let mut list: Array = texts.iter().collect();
    if is_one_a_line && !texts.is_empty() {
        list.iter_mut().for_each(|it| it.decor_mut().set_prefix("\n    "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    list
}
