//! A person's names and keys, and the plain forms in which they are compared.
//!
//! A key is anything that is meant to identify one person: a username, a student number, an email, or
//! the number that a course site gives them.

use std::collections::BTreeSet;
use std::fmt;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// In a group's `Student::known_as`, this prefix marks the key of one of its members.
pub const MEMBER: &str = "member:";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// One row of a roster or a gradebook.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    /// Given name first.
    pub name: Option<String>,
    /// Usernames, student numbers, emails, and each `Site::key`.
    pub keys: Vec<String>,
    pub group: Option<String>,
}

/// The words of a name in lower case, without accents or apostrophes.
pub fn words(name: &str) -> Vec<String> {
    let is_dropped = |letter: char| is_combining_mark(letter) || matches!(letter, '\'' | '’');
    let plain: String = name.nfkd().filter(|&letter| !is_dropped(letter)).nfc().collect();
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// A name as it is compared where `Quill, Ada` is `Ada Quill`.
pub fn in_any_order(name: &str) -> BTreeSet<String> {
    words(name).into_iter().collect()
}

/// A heading in lower case with nothing between its words.
pub fn squashed(heading: &str) -> String {
    words(heading).concat()
}

/// A key as it is compared. Spreadsheets drop a number's leading zeros, and Brightspace adds a `#`.
pub fn plain_key(key: &str) -> String {
    let key = key.trim().trim_start_matches(['#', '\'']).nfkc().collect::<String>().to_lowercase();
    if is_number(&key) { format!("0{}", key.trim_start_matches('0')) } else { key }
}

/// The site and the number in a key that `Site::key` made.
pub fn site_key(key: &str) -> Option<(Site, &str)> {
    let (name, number) = key.split_once(':')?;
    let mut sites = [Site::Canvas, Site::Moodle, Site::Brightspace].into_iter();
    sites.find(|site| site.name().eq_ignore_ascii_case(name)).map(|site| (site, number))
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Site {
    pub fn name(self) -> &'static str {
        match self {
            Site::Canvas => "Canvas",
            Site::Moodle => "Moodle",
            Site::Blackboard => "Blackboard",
            Site::Brightspace => "Brightspace",
        }
    }

    /// A key such as `canvas:4101`. The prefix keeps the site's number from matching a student number.
    pub fn key(self, number: &str) -> String {
        format!("{}:{number}", self.name().to_lowercase())
    }
}

impl Person {
    /// Canvas's "Test Student" is in every export, but is not a real person.
    pub fn is_preview(&self) -> bool {
        self.name.as_deref() == Some("Test Student")
    }
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = self.keys.iter().min_by_key(|key| site_key(key).is_some());
        match (&self.name, key) {
            (Some(name), Some(key)) => write!(f, "{name} ({key})"),
            (name, key) => f.write_str(name.as_ref().or(key).map_or("", String::as_str)),
        }
    }
}
