//! Canvas: a flat zip of `NAME_[LATE_]USERID_ATTACHMENTID_FILE`, holding each student's last attempt.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::layout::{Download, Sorted, pattern};
use crate::intake::handin::Upload;
use crate::intake::identity::Site;
use crate::intake::ids::id_from;
use crate::model::submission::{HandedIn, Student};

/// The most digits in the number of a team, and the fewest in the number of an attachment.
const TEAM_DIGITS: usize = 2;
const ATTACHMENT_DIGITS: usize = 3;

pub static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:(?<anonymous_late>LATE_|late_)?anon_(?<anonymous>[0-9A-Za-z]{5})",
        r"|(?<name>[^/]*?)_(?<late>LATE_|late_)?(?<user>[1-9][0-9]*))",
        r"_(?:(?<attachment>[1-9][0-9]*)_(?<file>.+)|(?<typed>(?:text|link)\.html))$"
    ))
});

pub fn sort(files: Vec<Upload>, download: &Download) -> Sorted {
    let mut sorted = Sorted::new("a Canvas download");
    let listed: HashSet<&String> = download.roster.iter().flat_map(|person| &person.keys).collect();
    for file in files {
        let Some(parts) = NAME.captures(&file.name) else {
            sorted.leave_unplaced(file, "its name is not one that Canvas gives");
            continue;
        };
        let part = |name| parts.name(name).map_or("", |found| found.as_str());
        let (mut name, mut user, mut own_name) = (part("name").to_owned(), part("user"), part("file"));
        if let Some(rest) = after_numbered_name(user, part("attachment"), own_name, &listed) {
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

/// The file's own name, if the first of three numbers is part of the student's or team's name, as the 7
/// is in `team_7_4101_900070_sum.c`.
fn after_numbered_name<'a>(
    first: &str,
    second: &str,
    file: &'a str,
    listed: &HashSet<&String>,
) -> Option<&'a str> {
    let (third, rest) = file.split_once('_')?;
    if third.is_empty() || rest.is_empty() || !third.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let is_listed = |user| listed.contains(&Site::Canvas.key(user));
    // Where the roster has neither number, their lengths decide: a team's is short, an attachment's long.
    let looks_so = first.len() <= TEAM_DIGITS && third.len() >= second.len().max(ATTACHMENT_DIGITS);
    (!is_listed(first) && (is_listed(second) || looks_so)).then_some(rest)
}
