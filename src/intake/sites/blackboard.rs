//! Blackboard: a flat zip of `TITLE_USERNAME_attempt_STAMP_FILE`, with a receipt for each attempt.

use std::collections::HashMap;
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;

use super::layout::{Download, Sorted, pattern};
use crate::intake::handin::Upload;
use crate::intake::{dates, limits};
use crate::model::submission::{HandedIn, Student};
use crate::text;

/// The word before the stamp is "attempt" in the site's language.
pub static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<attempt>(?<who>[^/]+?_[^/]+?)_[^_/]+_(?<stamp>[0-9]{4}(?:-[0-9]{2}){5}))(?:\.txt|_(?<file>.+))$",
    )
});

pub fn sort(files: Vec<Upload>, _: &Download) -> Sorted {
    let mut sorted = Sorted::new("a Blackboard download");
    let mut receipts = HashMap::new();
    let mut placed = Vec::new();
    for file in files {
        let Some(parts) = NAME.captures(&file.name) else {
            sorted.leave_unplaced(file, "its name is not one that Blackboard gives");
            continue;
        };
        let own_name = parts.name("file").map(|name| name.as_str().to_owned());
        let (attempt, who) = (parts["attempt"].to_owned(), parts["who"].to_owned());
        if own_name.is_none() {
            receipts.insert(attempt.clone(), Receipt::read(&file, &who));
        }
        let stamp = DateTime::strptime("%Y-%m-%d-%H-%M-%S", &parts["stamp"]).ok();
        placed.push((attempt, who, stamp, own_name, file));
    }
    let title = title(&receipts, placed.iter().map(|(_, who, ..)| who.as_str()));
    for (attempt, who, stamp, own_name, file) in placed {
        let receipt = receipts.get(&attempt);
        let username = receipt.and_then(|receipt| receipt.username.as_deref());
        let username = username.or(who.strip_prefix(&title)).unwrap_or(&who);
        let student =
            || Student { id: username.replace(' ', "-"), name: None, known_as: vec![username.to_owned()] };
        let handin = sorted.handin(&who, student);
        handin.student.name = handin.student.name.take().or_else(|| receipt?.name.clone());
        // The stamp can be when the attempt was opened, so the receipt's time is preferred.
        let time = receipt.and_then(|receipt| receipt.submitted).or(stamp);
        let attempt = handin.attempt(time.map_or(HandedIn::Unknown, HandedIn::AtLocal));
        match own_name {
            Some(own_name) => {
                let original = receipt.and_then(|receipt| receipt.originals.get(&file.name));
                attempt.add(original.unwrap_or(&own_name), file.entry);
            }
            None => sorted.ignore(file, "Blackboard's receipt"),
        }
    }
    sorted
}

#[derive(Default)]
struct Receipt {
    /// The start of every file's name, up to the username.
    title: Option<String>,
    name: Option<String>,
    username: Option<String>,
    submitted: Option<DateTime>,
    /// What the student called each file, by its name in the download.
    originals: HashMap<String, String>,
}

impl Receipt {
    /// Finds each field by its line, because labels are translated and a student's comment can imitate them.
    fn read(file: &Upload, who: &str) -> Receipt {
        let bytes = file.entry.read(limits::SOURCE).unwrap_or_default();
        let text = text::decode(&bytes).unwrap_or_default();
        let value = |line: &str| line.split_once(':').map(|(_, value)| value.trim().to_owned());
        let mut receipt = Receipt::default();
        let first = text.lines().next().and_then(value).unwrap_or_default();
        if let Some((name, username)) = first.strip_suffix(')').and_then(|first| first.rsplit_once('('))
            && let Some(title) = who.strip_suffix(username).filter(|title| title.ends_with('_'))
        {
            receipt.title = Some(title.to_owned());
            receipt.name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
            receipt.username = Some(username.to_owned());
        }
        receipt.submitted = text.lines().nth(2).and_then(value).and_then(|date| dates::in_words(&date));
        let last_lines = text.lines().rev().filter(|line| !line.trim().is_empty());
        let mut listed = last_lines.take_while(|line| line.starts_with(['\t', ' '])).filter_map(value);
        while let (Some(stored), Some(original)) = (listed.next(), listed.next()) {
            receipt.originals.insert(stored, original);
        }
        receipt
    }
}

/// The assignment's title, which starts every file's name. Both it and a username may hold `_`, so it is
/// taken from a receipt, or failing that from the start that all the names share.
fn title<'a>(receipts: &HashMap<String, Receipt>, whos: impl Iterator<Item = &'a str>) -> String {
    let up_to_last_gap = |text: &'a str| text.trim_end_matches(|letter| letter != '_');
    let shared = |mut common: &'a str, other: &'a str| {
        while !other.starts_with(common) {
            common = up_to_last_gap(&common[..common.len() - 1]);
        }
        common
    };
    let stated = receipts.values().filter_map(|receipt| receipt.title.clone()).min();
    stated.unwrap_or_else(|| whos.map(up_to_last_gap).reduce(shared).unwrap_or_default().to_owned())
}
