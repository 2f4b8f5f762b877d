//! Brightspace: `USER-FOLDER - NAME - TIME` for every attempt, as a folder or as the start of each file's name.
//!
//! Some sites add a student number or a username beside the name, and some leave out the space after it.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::layout::{Download, Sorted, pattern};
use crate::intake::dates;
use crate::intake::handin::Upload;
use crate::intake::identity::Site;
use crate::intake::ids::id_from;
use crate::model::flag::Flag;
use crate::model::submission::{HandedIn, Student};

/// The time follows the site's language, so this pattern only requires that it holds a year.
pub static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?<user>[0-9]+)-[0-9]+ - (?<who>[^/]+?) ?- ",
        r"(?<time>(?:[^/-]|-[^/ ])*?-?(?-u:\b)20[0-9]{2}(?-u:\b)[^/]*?)(?:/| - |$)(?<file>.*)$"
    ))
});

pub fn sort(files: Vec<Upload>, _: &Download) -> Sorted {
    let mut sorted = Sorted::new("a Brightspace download");
    let mut first_times = HashMap::new();
    for file in files {
        let Some(parts) = NAME.captures(&file.name) else {
            match file.name.as_str() {
                "index.html" => sorted.ignore(file, "Brightspace's list of submissions"),
                _ => sorted.leave_unplaced(file, "its name is not one that Brightspace gives"),
            }
            continue;
        };
        let (user, time) = (&parts["user"], &parts["time"]);
        let handin = sorted.handin(user, || student(user, &parts["who"]));
        let unread = format!("the time `{time}` cannot be read");
        let handed_in = dates::in_words(time);
        let has_several = first_times.entry(user.to_owned()).or_insert_with(|| time.to_owned()) != time;
        if has_several && handed_in.is_none() {
            let what = format!("{unread}, so the latest attempt cannot be told");
            handin.flags = vec![Flag::UncertainAttempt(what)];
        }
        handin
            .attempt(handed_in.map_or(HandedIn::Unclear(unread), HandedIn::AtLocal))
            .add(&parts["file"], file.entry);
    }
    sorted
}

fn student(user: &str, who: &str) -> Student {
    /// One word, with what no name has: a long number, an `@`, or only small letters.
    static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:\S*(?:[0-9]{4}|@)\S*|[a-z][a-z0-9._]*)$"));
    let (keys, names): (Vec<&str>, Vec<&str>) = who.split(" - ").partition(|part| KEY.is_match(part));
    // A word that stands alone is the name, whatever it looks like.
    let (keys, name) =
        if names.is_empty() { (Vec::new(), who.to_owned()) } else { (keys, names.join(" - ")) };
    let known_as =
        [Site::Brightspace.key(user)].into_iter().chain(keys.into_iter().map(String::from)).collect();
    Student { id: id_from(&name, user), name: Some(name), known_as }
}
