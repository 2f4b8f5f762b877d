//! Canvas: a flat zip of `NAME_[LATE_]USERID_ATTACHMENTID_FILE`, holding each student's last attempt.

use std::sync::LazyLock;

use regex::Regex;

use super::{Origin, Sorted, Upload, id_from, pattern};
use crate::intake::identity::Site;
use crate::model::submission::{HandedIn, Student};

pub static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:(?<anonymous_late>LATE_|late_)?anon_(?<anonymous>[0-9A-Za-z]{5})",
        r"|(?<name>[^/]*?)_(?<late>LATE_|late_)?(?<user>[1-9][0-9]*))",
        r"_(?:(?<attachment>[1-9][0-9]*)_(?<file>.+)|(?<typed>(?:text|link)\.html))$"
    ))
});

pub fn sort(files: Vec<Upload>, origin: &Origin) -> Sorted {
    let mut sorted = Sorted::new("a Canvas download");
    for file in files {
        let Some(parts) = NAME.captures(&file.name) else {
            sorted.leave_unplaced(file, "its name is not one that Canvas gives");
            continue;
        };
        let part = |name| parts.name(name).map_or("", |found| found.as_str());
        let (mut name, mut user, mut own_name) = (part("name").to_owned(), part("user"), part("file"));
        if let Some(rest) = after_numbered_name(user, part("attachment"), own_name, origin) {
            (name, user, own_name) = (format!("{name}_{user}"), part("attachment"), rest);
        }
        let handin = match part("anonymous") {
            "" => sorted.handin(user, || Student {
                id: id_from(&name, user),
                name: None,
                known_as: vec![Site::Canvas.key(user)],
            }),
            code => {
                let id = format!("anon-{code}");
                sorted.handin(&id, || Student { id: id.clone(), ..Student::default() })
            }
        };
        let late = !part("late").is_empty() || !part("anonymous_late").is_empty();
        let attempt = handin.attempt(HandedIn::Marked { late });
        if late {
            attempt.handed_in = HandedIn::Marked { late };
        }
        match part("typed") {
            "" => attempt.add(own_name, file.entry),
            page => attempt.add_typed(page, file.entry),
        }
    }
    sorted
}

/// Whether a name fits `NAME`, and not just by a date as `ada_2026_10_05.c` does.
pub fn is_telling(name: &str) -> bool {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^[^0-9]*_(?:20[0-9]{2}_[0-9]{1,2}_|[0-9]{1,2}_[0-9]{1,2}_20[0-9]{2}[._])")
    });
    NAME.is_match(name) && !DATE.is_match(name)
}

/// In `team_7_4101_900070_sum.c` the first number belongs to the name. Gives the file's own name if so.
fn after_numbered_name<'a>(first: &str, second: &str, file: &'a str, origin: &Origin) -> Option<&'a str> {
    let (third, rest) = file.split_once('_')?;
    if third.is_empty() || rest.is_empty() || !third.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let is_listed = |user| origin.roster.is_some_and(|roster| roster.has_key(&Site::Canvas.key(user)));
    // Without a roster to ask: a team's number is short, and an attachment's is long.
    let looks_so = first.len() <= 2 && third.len() >= second.len().max(3);
    (!is_listed(first) && (is_listed(second) || looks_so)).then_some(rest)
}
