//! Moodle: `NAME_PARTICIPANT_assignsubmission_file`, as a folder or as the start of each file's name.

use std::sync::LazyLock;

use regex::Regex;

use super::layout::{Download, Sorted, pattern};
use crate::intake::handin::Upload;
use crate::intake::identity::Site;
use crate::intake::ids::id_from;
use crate::model::submission::{HandedIn, Student};

pub static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<name>[^/]+?)(?:_(?<id>[0-9]+))?_assignsubmission_(?<plugin>[a-z]+)(?:_?/|_|$)(?<file>.*)$")
});

pub fn sort(files: Vec<Upload>, _: &Download) -> Sorted {
    let mut sorted = Sorted::new("a Moodle download");
    for file in files {
        let Some(parts) = NAME.captures(&file.name) else {
            sorted.leave_unplaced(file, "its name is not one that Moodle gives");
            continue;
        };
        let (name, number) = (&parts["name"], parts.name("id").map(|id| id.as_str()));
        let student = || Student {
            id: id_from(name, number.unwrap_or_default()),
            name: Some(name.replace('_', " ")).filter(|name| name != "Participant"),
            known_as: number.map(|number| Site::Moodle.key(number)).into_iter().collect(),
        };
        // A group's number can be the same as a participant's, so the name is part of the key.
        let key = format!("{name}_{}", number.unwrap_or_default());
        let attempt = sorted.handin(&key, student).attempt(HandedIn::Unknown);
        match &parts["plugin"] {
            "onlinetext" if parts["file"].ends_with(".html") => attempt.add_typed(&parts["file"], file.entry),
            _ => attempt.add(&parts["file"], file.entry),
        }
    }
    sorted
}
