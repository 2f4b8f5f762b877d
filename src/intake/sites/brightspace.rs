//! Brightspace: `USER-FOLDER - NAME - TIME` for every attempt, as a folder or as the start of each file's name.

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
        r"^(?<user>[0-9]+)-[0-9]+ - (?<name>[^/]+?) - ",
        r"(?<time>(?:[^/-]|[^/ ]-)*?20[0-9]{2}[^/]*?)(?:/| - |$)(?<file>.*)$"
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
        let (user, name, time) = (&parts["user"], &parts["name"], &parts["time"]);
        let handin = sorted.handin(user, || Student {
            id: id_from(name, user),
            name: Some(name.to_owned()),
            known_as: vec![Site::Brightspace.key(user)],
        });
        let handed_in = dates::in_words(time).map_or(HandedIn::Unknown, HandedIn::AtLocal);
        let has_several = first_times.entry(user.to_owned()).or_insert_with(|| time.to_owned()) != time;
        if has_several && handed_in == HandedIn::Unknown {
            let what = format!("the time `{time}` cannot be read, so the latest attempt cannot be told");
            handin.flags = vec![Flag::UncertainAttempt(what)];
        }
        handin.attempt(handed_in).add(&parts["file"], file.entry);
    }
    sorted
}
