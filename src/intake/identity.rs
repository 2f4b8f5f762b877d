//! Tells which person on a roster or in a gradebook each student is, and when that is not certain.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::model::submission::Student;

/// Starts an entry of `Student::known_as` that is the key of one member of a group.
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
    /// Moodle's worksheet has this, and its download does not.
    pub handed_in: Option<jiff::civil::DateTime>,
}

/// Who a student is, as places in the list of people.
#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    Person(usize),
    Group(Vec<usize>),
    /// Any of these, or none of them. With no candidates, the student is not listed.
    Uncertain(Vec<usize>),
}

/// One match for each student. Nobody is certain for two students.
pub fn pair(students: &[&Student], people: &[Person]) -> Vec<Match> {
    let index = Index::new(people);
    let found: Vec<(Match, Basis)> = students.iter().map(|student| index.find(student)).collect();
    let mut claims: HashMap<usize, Vec<Basis>> = HashMap::new();
    for (found, basis) in &found {
        for &person in found.certain() {
            claims.entry(person).or_default().push(*basis);
        }
    }
    let settle = |(found, basis): (Match, Basis)| {
        let is_contested = |person| claims[person].iter().filter(|&&other| other >= basis).count() > 1;
        if found.certain().iter().any(is_contested) {
            Match::Uncertain(found.certain().to_vec())
        } else {
            found
        }
    };
    found.into_iter().map(settle).collect()
}

/// The words of a name in lower case, without accents or apostrophes.
pub fn words(name: &str) -> Vec<String> {
    let is_dropped = |letter: char| is_combining_mark(letter) || matches!(letter, '\'' | '’');
    let plain: String = name.nfkd().filter(|&letter| !is_dropped(letter)).nfc().collect();
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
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

    /// Such as `canvas:4101`. A site's own number must never be taken for somebody's student number.
    pub fn key(self, number: &str) -> String {
        format!("{}:{number}", self.name().to_lowercase())
    }
}

impl Match {
    pub fn certain(&self) -> &[usize] {
        match self {
            Match::Person(person) => std::slice::from_ref(person),
            Match::Group(members) => members,
            Match::Uncertain(_) => &[],
        }
    }
}

impl Person {
    /// Canvas's "Test Student" is in every export, and is nobody.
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

/// A match by key beats another student's match by name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Basis {
    Name,
    Key,
}

#[derive(Default)]
struct Lookup(HashMap<String, BTreeSet<usize>>);

impl Lookup {
    fn add(&mut self, keys: impl IntoIterator<Item = String>, person: usize) {
        for key in keys.into_iter().filter(|key| !key.is_empty()) {
            self.0.entry(key).or_default().insert(person);
        }
    }

    fn any(&self, keys: impl IntoIterator<Item = String>) -> Vec<usize> {
        let found: BTreeSet<&usize> = keys.into_iter().filter_map(|key| self.0.get(&key)).flatten().collect();
        found.into_iter().copied().collect()
    }
}

#[derive(Default)]
struct Index<'a> {
    people: &'a [Person],
    sites: Vec<Site>,
    keys: Lookup,
    /// Parts of keys that a folder might be named by: an email before its `@`, a site's bare number.
    short_keys: Lookup,
    names: Lookup,
    words: Lookup,
    groups: Lookup,
}

impl Index<'_> {
    fn new(people: &[Person]) -> Index<'_> {
        let mut index = Index { people, ..Index::default() };
        for (at, person) in people.iter().enumerate() {
            let name = words(person.name.as_deref().unwrap_or_default());
            index.keys.add(person.keys.iter().map(|key| plain_key(key)), at);
            index.short_keys.add(person.keys.iter().filter_map(|key| short_key(key)), at);
            // Run together and from each word on, which covers "Quill Ada" and Canvas's "quillada".
            index
                .names
                .add((0..name.len().min(8)).map(|turn| name[turn..].concat() + &name[..turn].concat()), at);
            index.words.add(name, at);
            index.groups.add(person.group.iter().map(|group| words(group).concat()), at);
            for (site, _) in person.keys.iter().filter_map(|key| site_key(key)) {
                if !index.sites.contains(&site) {
                    index.sites.push(site);
                }
            }
        }
        index
    }

    fn find(&self, student: &Student) -> (Match, Basis) {
        let name = name_of(student);
        let member_keys = student.known_as.iter().filter_map(|key| key.strip_prefix(MEMBER));
        let mut members = self.keys.any(member_keys.map(plain_key));
        // Before keys, since Canvas names a group by one member's number and Moodle by a number of its own.
        if members.is_empty() && !is_number(&name.concat()) {
            members = self.groups.any([name.concat()]);
        }
        if !members.is_empty() {
            return (Match::Group(members), Basis::Name);
        }
        match self.by_key(student)[..] {
            [] => (self.by_name(student, &name), Basis::Name),
            [person] if !self.is_someone_else(student, person) => (Match::Person(person), Basis::Key),
            ref several => (Match::Uncertain(several.to_vec()), Basis::Key),
        }
    }

    fn by_key(&self, student: &Student) -> Vec<usize> {
        if let Some(key) = self.own_site_key(student) {
            return self.keys.any([plain_key(key)]);
        }
        let keys = || student.known_as.iter().chain([&student.id]).filter(|key| site_key(key).is_none());
        let found = self.keys.any(keys().map(|key| plain_key(key)));
        if !found.is_empty() {
            return found;
        }
        let mut found = self.short_keys.any([plain_key(&student.id)]);
        found.extend(self.keys.any(keys().filter_map(|key| short_key(key))));
        found.dedup();
        found
    }

    /// The student's number on a site whose numbers the list has too. Then nothing else decides.
    fn own_site_key<'s>(&self, student: &'s Student) -> Option<&'s String> {
        student.known_as.iter().find(|key| site_key(key).is_some_and(|(site, _)| self.sites.contains(&site)))
    }

    /// A Moodle number may be a group's, and students type their own number into Gradescope.
    fn is_someone_else(&self, student: &Student, person: usize) -> bool {
        let (Some(ours), Some(theirs)) = (&student.name, &self.people[person].name) else { return false };
        let theirs = words(theirs);
        !words(ours).iter().any(|word| theirs.contains(word))
    }

    fn by_name(&self, student: &Student, name: &[String]) -> Match {
        let mut namesakes = self.names.any([name.concat()]);
        // Some Brightspace sites put the username before the name.
        if let Some((username, rest)) = student.name.as_ref().and_then(|name| name.split_once(' '))
            && let [person] = self.keys.any([plain_key(username)])[..]
            && namesakes.is_empty()
            && words(rest).len() > 1
            && (self.people[person].name.is_none()
                || self.names.any([words(rest).concat()]).contains(&person))
        {
            return Match::Person(person);
        }
        // A site's number in a column of unknown meaning counts only together with the name.
        let numbered =
            self.keys.any(student.known_as.iter().filter_map(|key| Some(plain_key(site_key(key)?.1))));
        if let [person] = numbered[..]
            && namesakes.contains(&person)
        {
            return Match::Person(person);
        }
        if let [person] = namesakes[..]
            && !keys_disagree(student, &self.people[person])
        {
            return Match::Person(person);
        }
        if namesakes.is_empty() {
            namesakes = self.alike(name);
            namesakes.extend(numbered);
        }
        Match::Uncertain(namesakes)
    }

    /// Those who share two words of the name, or its only word, or are a slip of the keys away.
    fn alike(&self, name: &[String]) -> Vec<usize> {
        let mut shared: Vec<usize> = name.iter().flat_map(|word| self.words.any([word.clone()])).collect();
        shared.sort_unstable();
        let whole = name.concat();
        let is_near = |person: usize| {
            let theirs = words(self.people[person].name.as_deref().unwrap_or_default());
            theirs.len() == 1 || strsim::osa_distance(&whole, &theirs.concat()) <= 2
        };
        // A word that very many share says nothing.
        let few = shared.len() <= 50;
        let is_alike = |same: &&[usize]| same.len() >= name.len().min(2) || few && is_near(same[0]);
        shared.chunk_by(|a, b| a == b).filter(is_alike).map(|same| same[0]).collect()
    }
}

/// The student's name, or failing that their id without the site's number.
fn name_of(student: &Student) -> Vec<String> {
    let mut name = words(student.name.as_ref().unwrap_or(&student.id));
    name.pop_if(|last| {
        student.known_as.iter().filter_map(|key| site_key(key)).any(|(_, number)| number == last)
    });
    name
}

fn short_key(key: &str) -> Option<String> {
    site_key(key).map(|(_, number)| number).or(key.split_once('@').map(|(user, _)| user)).map(plain_key)
}

/// Whether both have a key of one kind. No key matched, so they may be two people of one name.
fn keys_disagree(student: &Student, person: &Person) -> bool {
    let kind =
        |key: &String| (site_key(key).map(|(site, _)| site), key.contains('@'), is_number(&plain_key(key)));
    student.known_as.iter().any(|ours| person.keys.iter().any(|theirs| kind(ours) == kind(theirs)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn student(id: &str, name: &str, known_as: &[&str]) -> Student {
        let name = Some(name.to_owned()).filter(|name| !name.is_empty());
        Student { id: id.into(), name, known_as: known_as.iter().map(|&key| key.into()).collect() }
    }

    fn person(name: &str, keys: &[&str]) -> Person {
        Person {
            name: Some(name.into()),
            keys: keys.iter().map(|&key| key.into()).collect(),
            ..Person::default()
        }
    }

    #[test]
    fn a_name_matches_in_either_order_and_without_accents() {
        let people = [person("Zoë O'Dell", &[]), person("Ada de Quill", &[])];
        let students = [&student("odell_zoe", "", &[]), &student("dequillada-41", "", &["canvas:41"])];
        assert_eq!(pair(&students, &people), [Match::Person(0), Match::Person(1)]);
    }

    #[test]
    fn part_of_a_name_or_a_misspelt_one_is_only_a_candidate() {
        let people = [person("Ada Quill", &[]), person("Bo Marsh", &[])];
        let students = [&student("ada", "", &[]), &student("b", "Bo Marsch", &[])];
        assert_eq!(pair(&students, &people), [Match::Uncertain(vec![0]), Match::Uncertain(vec![1])]);
    }

    #[test]
    fn two_students_of_one_name_are_not_both_the_one_person_listed() {
        let students = [&student("a", "Ada Quill", &[]), &student("b", "Ada Quill", &[])];
        let found = pair(&students, &[person("Ada Quill", &[])]);
        assert_eq!(found, [Match::Uncertain(vec![0]), Match::Uncertain(vec![0])]);
    }

    #[test]
    fn a_namesake_with_another_username_is_not_certain() {
        let found = pair(&[&student("aq2", "Ada Quill", &["aq2"])], &[person("Ada Quill", &["aq1"])]);
        assert_eq!(found, [Match::Uncertain(vec![0])]);
    }

    #[test]
    fn a_sites_own_number_is_not_taken_for_a_student_number() {
        let people = [person("Bo Marsh", &["70211"]), person("Ada Quill", &["123"])];
        let found = pair(&[&student("ada-quill-70211", "Ada Quill", &["brightspace:70211"])], &people);
        assert_eq!(found, [Match::Person(1)]);
    }

    #[test]
    fn a_groups_number_is_not_taken_for_a_participants() {
        let team = student("team-blue-88", "Team Blue", &["moodle:88"]);
        assert_eq!(pair(&[&team], &[person("Bo Marsh", &["moodle:88"])]), [Match::Uncertain(vec![0])]);
    }
}
