//! Tells which person on a roster or in a gradebook each student is, and when that is not certain.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::identity::{MEMBER, Person, Site, is_number, plain_key, site_key, words};
use crate::model::submission::Student;

/// Positions in the list of people. Students who have the same candidates share one list, so that the
/// work does not grow with the square of the number of namesakes.
pub type People = Rc<Vec<usize>>;

/// Who a student is, as positions in the list of people.
#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    Person(usize),
    Group(People),
    /// The student may be any of these, or none. With no candidates, the student is not listed.
    Uncertain(People),
}

/// One match for each student. No person is a certain match for two students.
pub fn pair(students: &[&Student], people: &[Person]) -> Vec<Match> {
    let mut index = Index::new(people);
    let found: Vec<(Match, Basis)> = students.iter().map(|student| index.find(student)).collect();
    let (mut claims, mut claims_by_key) = (vec![0; people.len()], vec![0; people.len()]);
    for (found, basis) in &found {
        for &person in found.certain() {
            claims[person] += 1;
            claims_by_key[person] += usize::from(*basis == Basis::Key);
        }
    }
    let settle = |(found, basis): (Match, Basis)| {
        let rivals = if basis == Basis::Key { &claims_by_key } else { &claims };
        if found.certain().iter().any(|&person| rivals[person] > 1) {
            Match::Uncertain(found.certain().to_vec().into())
        } else {
            found
        }
    };
    found.into_iter().map(settle).collect()
}

/// The people who are, or may be, one of the students.
pub fn accounted_for(matches: &[Match]) -> HashSet<usize> {
    let mut seen = HashSet::new();
    let people = matches.iter().flat_map(|found| match found {
        Match::Uncertain(candidates) if seen.insert(Rc::as_ptr(candidates)) => candidates.as_slice(),
        _ => found.certain(),
    });
    people.copied().collect()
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

/// How many of a name's words are each tried as its first.
const MAX_ROTATIONS: usize = 8;
/// A word that more people than this have in their names is too common to suggest any of them by itself.
const COMMON_WORD: usize = 50;
/// By how many letters a misspelt name may differ from the real one.
const MAX_TYPOS: usize = 2;

/// What a match rests on. A match by key beats another student's match by name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Basis {
    Name,
    Key,
}

/// The people who have each key, in ascending order.
#[derive(Default)]
struct Lookup(HashMap<String, People>);

impl Lookup {
    /// People must be added in ascending order.
    fn add(&mut self, keys: impl IntoIterator<Item = String>, person: usize) {
        for key in keys.into_iter().filter(|key| !key.is_empty()) {
            let people = Rc::make_mut(self.0.entry(key).or_default());
            if people.last() != Some(&person) {
                people.push(person);
            }
        }
    }

    fn get(&self, key: &str) -> &[usize] {
        self.0.get(key).map_or(&[], |people| people)
    }

    fn has(&self, key: &str, person: usize) -> bool {
        self.get(key).binary_search(&person).is_ok()
    }

    fn any(&self, keys: impl IntoIterator<Item = impl AsRef<str>>) -> People {
        keys.into_iter().filter_map(|key| self.0.get(key.as_ref()).cloned()).reduce(union).unwrap_or_default()
    }
}

/// Joins two ascending lists. The longer one is shared, not copied, unless the shorter adds to it.
fn union(a: People, b: People) -> People {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if Rc::ptr_eq(&short, &long) || short.iter().all(|person| long.binary_search(person).is_ok()) {
        return long;
    }
    let all: BTreeSet<usize> = long.iter().chain(&*short).copied().collect();
    Rc::new(all.into_iter().collect())
}

/// Likelier candidates, then any others. The first list is shared, not copied, unless the second adds to it.
fn followed_by(mut first: People, second: People) -> People {
    let more: Vec<usize> =
        second.iter().copied().filter(|person| first.binary_search(person).is_err()).collect();
    if !more.is_empty() {
        Rc::make_mut(&mut first).extend(more);
    }
    first
}

#[derive(Default)]
struct Index<'a> {
    people: &'a [Person],
    /// The sites whose own numbers the list has.
    sites: Vec<Site>,
    keys: Lookup,
    /// Parts of keys that a folder might be named by: an email before its `@`, a site's bare number.
    short_keys: Lookup,
    names: Lookup,
    words: Lookup,
    groups: Lookup,
    /// The people who share enough of a set of common words. Many students ask about the same set.
    crowds: HashMap<(Vec<String>, usize), People>,
}

impl Index<'_> {
    fn new(people: &[Person]) -> Index<'_> {
        let mut index = Index { people, ..Index::default() };
        for (at, person) in people.iter().enumerate() {
            let name = words(person.name.as_deref().unwrap_or_default());
            index.keys.add(person.keys.iter().map(|key| plain_key(key)), at);
            index.short_keys.add(person.keys.iter().filter_map(|key| short_key(key)), at);
            // The words are run together starting from each in turn, so that "Ada Quill" is also found
            // as "Quill Ada" and as Canvas's "quillada".
            let rotation = |first: usize| name[first..].concat() + &name[..first].concat();
            index.names.add((0..name.len().min(MAX_ROTATIONS)).map(rotation), at);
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

    fn find(&mut self, student: &Student) -> (Match, Basis) {
        let name = name_of(student);
        let member_keys = student.known_as.iter().filter_map(|key| key.strip_prefix(MEMBER));
        let mut members = self.keys.any(member_keys.map(plain_key));
        // Groups are tried before keys, because a group's number would match one person: Canvas gives
        // a group one member's number, and Moodle gives it a number that a participant may have too.
        if members.is_empty() && !is_number(&name.concat()) {
            members = self.groups.any([name.concat()]);
        }
        if !members.is_empty() {
            return (Match::Group(members), Basis::Name);
        }
        let found = self.by_key(student);
        match found[..] {
            [] => (self.by_name(student, &name), Basis::Name),
            [person] if !self.is_someone_else(student, person) => (Match::Person(person), Basis::Key),
            _ => (Match::Uncertain(found), Basis::Key),
        }
    }

    fn by_key(&self, student: &Student) -> People {
        if let Some(key) = self.own_site_key(student) {
            return self.keys.any([plain_key(key)]);
        }
        let keys = || student.known_as.iter().chain([&student.id]).filter(|key| site_key(key).is_none());
        let found = self.keys.any(keys().map(|key| plain_key(key)));
        if !found.is_empty() {
            return found;
        }
        let by_id = self.short_keys.any([plain_key(&student.id)]);
        followed_by(by_id, self.keys.any(keys().filter_map(|key| short_key(key))))
    }

    /// The student's number on a site whose numbers the list has too. It overrules their other keys.
    fn own_site_key<'s>(&self, student: &'s Student) -> Option<&'s String> {
        student.known_as.iter().find(|key| site_key(key).is_some_and(|(site, _)| self.sites.contains(&site)))
    }

    /// Whether the two names have no word in common. A key can match the wrong person, because a Moodle
    /// number may be a group's, and because students type their own number into Gradescope.
    fn is_someone_else(&self, student: &Student, person: usize) -> bool {
        let (Some(ours), Some(theirs)) = (&student.name, &self.people[person].name) else { return false };
        // A spreadsheet leaves only `??` of a name that its encoding cannot hold.
        let [ours, theirs] = [ours, theirs].map(|name| words(name));
        !ours.is_empty() && !theirs.is_empty() && !ours.iter().any(|word| theirs.contains(word))
    }

    fn by_name(&mut self, student: &Student, name: &[String]) -> Match {
        let namesakes = self.names.any([name.concat()]);
        // Some Brightspace sites put the username before the name.
        if let Some((username, rest)) = student.name.as_ref().and_then(|name| name.split_once(' '))
            && let &[person] = self.keys.get(&plain_key(username))
            && namesakes.is_empty()
            && words(rest).len() > 1
            && (self.people[person].name.is_none() || self.names.has(&words(rest).concat(), person))
        {
            return Match::Person(person);
        }
        // The list may hold the site's numbers under a heading such as "ID". They could as well be
        // student numbers, so one counts only if the name agrees too.
        let numbered =
            self.keys.any(student.known_as.iter().filter_map(|key| Some(plain_key(site_key(key)?.1))));
        if let [person] = numbered[..]
            && self.names.has(&name.concat(), person)
        {
            return Match::Person(person);
        }
        match namesakes[..] {
            [person] if !keys_disagree(student, &self.people[person]) => Match::Person(person),
            [] => Match::Uncertain(followed_by(self.alike(name), numbered)),
            _ => Match::Uncertain(namesakes),
        }
    }

    /// The people who share two words of the name, or its only word. If few share any word, it is also
    /// enough to share one and to have either no other or a name that is spelt nearly the same.
    fn alike(&mut self, name: &[String]) -> People {
        let (lookup, needed) = (&self.words, name.len().min(2));
        let share_enough =
            |words: &[String], person| words.iter().filter(|word| lookup.has(word, person)).count() >= needed;
        let (mut common, rare): (Vec<String>, Vec<String>) =
            name.iter().cloned().partition(|word| lookup.get(word).len() > COMMON_WORD);
        common.sort_by_key(|word| Reverse(lookup.get(word).len()));
        let crowd = self.crowds.entry((common, needed)).or_insert_with_key(|(common, _)| {
            // Whoever has two of the words has one besides the commonest, so its long list is not read.
            let searched = lookup.any(common.iter().skip(needed.saturating_sub(1)));
            Rc::new(searched.iter().copied().filter(|&person| share_enough(common, person)).collect())
        });

        let are_few = name.iter().map(|word| lookup.get(word).len()).sum::<usize>() <= COMMON_WORD;
        let is_near = |person: usize| {
            let theirs = words(self.people[person].name.as_deref().unwrap_or_default());
            theirs.len() == 1 || strsim::osa_distance(&name.concat(), &theirs.concat()) <= MAX_TYPOS
        };
        let is_alike = |&person: &usize| share_enough(name, person) || are_few && is_near(person);
        union(Rc::clone(crowd), Rc::new(lookup.any(&rare).iter().copied().filter(is_alike).collect()))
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

/// The part of a key that a list may give by itself: an email before its `@`, or a site's bare number.
pub fn short_key(key: &str) -> Option<String> {
    site_key(key).map(|(_, number)| number).or(key.split_once('@').map(|(user, _)| user)).map(plain_key)
}

/// Whether both have a key of the same kind. No key matched, so they may be two people with one name.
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

    fn uncertain(candidates: impl IntoIterator<Item = usize>) -> Match {
        Match::Uncertain(Rc::new(candidates.into_iter().collect()))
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
        assert_eq!(pair(&students, &people), [uncertain([0]), uncertain([1])]);
    }

    #[test]
    fn two_students_of_one_name_are_not_both_the_one_person_listed() {
        let students = [&student("a", "Ada Quill", &[]), &student("b", "Ada Quill", &[])];
        let found = pair(&students, &[person("Ada Quill", &[])]);
        assert_eq!(found, [uncertain([0]), uncertain([0])]);
    }

    #[test]
    fn a_namesake_with_another_username_is_not_certain() {
        let found = pair(&[&student("aq2", "Ada Quill", &["aq2"])], &[person("Ada Quill", &["aq1"])]);
        assert_eq!(found, [uncertain([0])]);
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
        assert_eq!(pair(&[&team], &[person("Bo Marsh", &["moodle:88"])]), [uncertain([0])]);
    }

    #[test]
    fn a_name_that_a_spreadsheet_has_lost_does_not_speak_against_a_key() {
        let found = pair(&[&student("a", "李 假", &["canvas:41"])], &[person("?? ??", &["canvas:41"])]);
        assert_eq!(found, [Match::Person(0)]);
    }

    #[test]
    fn a_match_by_key_beats_one_by_name_but_not_another_by_key() {
        let people = [person("Ada Quill", &["aq"])];
        let (by_key, by_name) = (student("aq", "", &[]), student("ada-quill", "", &[]));
        assert_eq!(pair(&[&by_name, &by_key], &people), [uncertain([0]), Match::Person(0)]);
        assert_eq!(pair(&[&by_key, &by_key], &people), [uncertain([0]), uncertain([0])]);
    }

    #[test]
    fn a_common_word_suggests_a_person_only_with_a_second_word_or_as_the_whole_name() {
        let mut people = vec![person("Ada Reed", &[]), person("Bo Quill", &[])];
        people.extend((0..=COMMON_WORD).map(|n| person(&format!("Ada Quill x{n}"), &[])));
        let crowd = || 2..people.len();
        for (name, expected) in [
            ("Ada Read", uncertain([])),
            ("Ada B Reed", uncertain([0])),
            ("Ada", uncertain([0].into_iter().chain(crowd()))),
            ("Quill Ada Marsh", uncertain(crowd())),
            ("Ada Bo Quill", uncertain(1..people.len())),
        ] {
            assert_eq!(pair(&[&student("s", name, &[])], &people), [expected], "{name}");
        }
    }

    #[test]
    fn a_candidate_by_both_name_and_number_is_listed_once() {
        let found = pair(&[&student("a", "Ada Quil", &["moodle:7"])], &[person("Ada Quill", &["7"])]);
        assert_eq!(found, [uncertain([0])]);
    }
}
