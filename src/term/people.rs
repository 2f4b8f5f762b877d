//! Tells which results of different assignments are one person's, and where that is not certain.
//!
//! Each assignment's students are matched with the roster. Those who are left are matched, one assignment at a
//! time, with everyone found so far. `intake::matching` makes every match, so the rules are a gradebook's.

use std::collections::{BTreeSet, HashMap};

use super::SamePerson;
use crate::intake::identity::{MEMBER, Person, Site, site_key, words};
use crate::intake::matching::{self, Match, People};
use crate::intake::{TakenIds, id_from};
use crate::model::marks::Status;
use crate::model::submission::Student;
use crate::results::Grade;

/// How many others one result is said to be perhaps. Without a limit, a class of namesakes takes square time.
const MOST_CANDIDATES: usize = 8;

/// One person's results.
pub struct Joined<'a> {
    pub id: String,
    pub person: Person,
    /// One for each of the lists of grades that were joined.
    pub grades: Vec<Option<&'a Grade>>,
    pub is_on_roster: bool,
    /// The positions of others who may be this same person.
    pub may_be: BTreeSet<usize>,
}

impl Joined<'_> {
    pub fn has_work(&self, column: usize) -> bool {
        self.grades.get(column).is_some_and(is_work)
    }
}

/// Every grade that holds work or a mark is given to somebody. The roster's people come first.
pub fn join<'a>(mut roster: Vec<Person>, assignments: &[&'a [Grade]], same: &SamePerson) -> Vec<Joined<'a>> {
    let mut joiner = Joiner { width: assignments.len(), listed: roster.len(), ..Joiner::default() };
    for person in &mut roster {
        person.keys = lasting_keys(&person.keys);
        joiner.add(person.clone());
    }
    let mut left = Vec::new();
    for (column, grades) in assignments.iter().enumerate() {
        left.extend(joiner.match_with_roster(&roster, entries(column, grades, same)));
    }
    left.sort_by_key(|entry| (entry.turn, entry.column));
    for round in left.chunk_by(|a, b| (a.turn, a.column) == (b.turn, b.column)) {
        joiner.match_with_everyone(round);
    }
    joiner.finish(same)
}

/// On a roster, with nothing handed in and no mark from a TA.
pub fn is_absent(grade: &Grade) -> bool {
    grade.marks.status == Status::Missing && grade.marks.points().is_none()
}

/// The id, where the student came with it. One that the grader made up is no key.
pub fn own_key(grade: &Grade) -> Option<&String> {
    let Student { id, known_as, .. } = &grade.marks.student;
    (!is_absent(grade) && known_as.iter().all(|key| site_key(key).is_none())).then_some(id)
}

pub fn lasting_keys(keys: &[String]) -> Vec<String> {
    keys.iter().filter(|key| !is_passing(key)).cloned().collect()
}

/// One result that is to be given to a person.
struct Entry<'a> {
    column: usize,
    grade: &'a Grade,
    /// Without the keys that hold for one assignment only.
    student: Student,
    turn: Turn,
    /// Who on the roster this may be.
    candidates: People,
}

/// The order in which results are matched. Each kind can find those before it, but not the other way round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    /// Once both namesakes are known, their name alone is never taken for either, in any week.
    Namesake,
    Named,
    Nameless,
    Absent,
    Group,
    /// These are from any week, so two of one name need not be two people.
    Unassigned,
}

#[derive(Default)]
struct Joiner<'a> {
    width: usize,
    /// How many of `people` are the roster's.
    listed: usize,
    people: Vec<Person>,
    grades: Vec<Vec<Option<&'a Grade>>>,
    /// Who was made for each id and keys, so that a student who is uncertain every week is one person.
    made_for: HashMap<(String, Vec<String>), usize>,
    doubts: Vec<(usize, People)>,
}

impl<'a> Joiner<'a> {
    /// Gives back those who are not certain to be on it. The roster is as it was read, without the keys that
    /// other weeks have added, so that each match is the one that `grader run` made.
    fn match_with_roster(&mut self, roster: &[Person], entries: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
        if roster.is_empty() {
            return entries;
        }
        // The absent are matched apart, since they would make a namesake's match uncertain.
        let (present, absent): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|it| it.grade.was_handed_in());
        let (unmarked, marked) = absent.into_iter().partition(|it| is_absent(it.grade));
        let mut left = Vec::new();
        for part in [present, marked, unmarked] {
            for (found, entry) in pair(&part, roster).into_iter().zip(part) {
                // Whoever is absent and not on the roster has left the course.
                if !self.give(&entry, &found) && !is_absent(entry.grade) {
                    left.push(Entry { candidates: candidates(found), ..entry });
                }
            }
        }
        left
    }

    fn match_with_everyone(&mut self, round: &[Entry<'a>]) {
        for (found, entry) in pair(round, &self.people).into_iter().zip(round) {
            let same = (entry.student.id.clone(), entry.student.known_as.clone());
            let earlier = self.made_for.get(&same).filter(|_| !has_passing_id(entry.grade));
            let found = earlier.map_or(found, |&person| Match::Person(person));
            // What the roster left in doubt is no surer for being asked again without its rivals.
            let is_doubted = !entry.candidates.is_empty();
            let is_refused = is_doubted && found.certain().iter().any(|&person| person < self.listed);
            if is_refused || !self.give(entry, &found) {
                let person = self.add(Person::default());
                self.give(entry, &Match::Person(person));
                self.made_for.insert(same, person);
                self.doubts
                    .push((person, if is_doubted { entry.candidates.clone() } else { candidates(found) }));
            }
        }
    }

    fn add(&mut self, person: Person) -> usize {
        self.people.push(person);
        self.grades.push(vec![None; self.width]);
        self.people.len() - 1
    }

    /// False if the match is not certain, or if it would take the place of other work.
    fn give(&mut self, entry: &Entry<'a>, found: &Match) -> bool {
        let people = found.certain();
        let has_mark =
            |person: usize| self.grades[person][entry.column].is_some_and(|grade| !is_absent(grade));
        if people.iter().any(|&person| has_mark(person)) {
            // A TA's mark for missing work gives way to the work itself.
            return !entry.grade.was_handed_in();
        }
        if let Match::Person(person) = *found {
            let (person, Student { name, known_as, .. }) = (&mut self.people[person], &entry.student);
            if numbers_differ(known_as, &person.keys) {
                return false;
            }
            person.name = person.name.take().or_else(|| name.clone());
            for key in known_as.iter().chain(own_key(entry.grade)) {
                if !person.keys.contains(key) {
                    person.keys.push(key.clone());
                }
            }
        }
        for &person in people {
            self.grades[person][entry.column] = Some(entry.grade);
        }
        !people.is_empty()
    }

    fn has_work(&self, person: usize, column: usize) -> bool {
        is_work(&self.grades[person][column])
    }

    /// Whether both handed in for one assignment, or one site numbers them differently.
    fn are_two_people(&self, a: usize, b: usize) -> bool {
        (0..self.width).any(|column| self.has_work(a, column) && self.has_work(b, column))
            || numbers_differ(&self.people[a].keys, &self.people[b].keys)
    }

    fn finish(self, same: &SamePerson) -> Vec<Joined<'a>> {
        let mut may_be = vec![BTreeSet::new(); self.people.len()];
        for (person, candidates) in &self.doubts {
            let open = candidates.iter().filter(|&&other| !self.are_two_people(*person, other));
            for &other in open.take(MOST_CANDIDATES) {
                may_be[*person].insert(other);
                may_be[other].insert(*person);
            }
        }
        let (ids, listed) = (self.ids(&may_be, same), self.listed);
        let all = self.people.into_iter().zip(self.grades).zip(ids.into_iter().zip(may_be)).enumerate();
        all.map(|(at, ((person, grades), (id, may_be)))| Joined {
            id,
            person,
            grades,
            is_on_roster: at < listed,
            may_be,
        })
        .collect()
    }

    /// Each person's id in the results. Where that changes every week, it is their name, if nobody shares that.
    /// Someone in doubt keeps the result's id all the same, since that is what `[same_person]` takes.
    fn ids(&self, may_be: &[BTreeSet<usize>], same: &SamePerson) -> Vec<String> {
        let choices = |at: usize| {
            let (person, grades) = (&self.people[at], &self.grades[at]);
            let is_doubted = at >= self.listed && !may_be[at].is_empty();
            let own = grades.iter().flatten().filter(|grade| !is_group(grade) || has_members(&person.keys));
            let grade = own.min_by_key(|grade| (same.names(grade), is_absent(grade), has_passing_id(grade)));
            let name = person.name.as_ref().map(|name| id_from(name, ""));
            let id = grade.map(|grade| grade.marks.student.id.clone());
            let last =
                id.clone().or_else(|| person.keys.first().cloned()).or(name.clone()).unwrap_or_default();
            (id.filter(|_| is_doubted || !grade.is_some_and(|grade| has_passing_id(grade))).or(name), last)
        };
        let choices: Vec<(Option<String>, String)> = (0..self.people.len()).map(choices).collect();
        let wanted = tally(choices.iter().filter_map(|(best, _)| best.as_ref()));
        let mut taken = TakenIds::default();
        let id = |(best, last): &(Option<String>, String)| {
            taken.claim(best.as_ref().filter(|best| wanted[best] == 1).unwrap_or(last))
        };
        choices.iter().map(id).collect()
    }
}

fn entries<'a>(column: usize, grades: &'a [Grade], same: &SamePerson) -> Vec<Entry<'a>> {
    let name_of = |grade: &Grade| same.student(grade).name.as_deref().map(words);
    let bearers = tally(grades.iter().filter(|grade| grade.was_handed_in()).filter_map(name_of));
    let entry = |grade: &'a Grade| {
        let turn = match name_of(grade) {
            _ if grade.marks.assignment.is_none() => Turn::Unassigned,
            _ if !grade.was_handed_in() => Turn::Absent,
            _ if is_group(grade) => Turn::Group,
            Some(name) if bearers.get(&name) > Some(&1) => Turn::Namesake,
            Some(_) => Turn::Named,
            None => Turn::Nameless,
        };
        let student = same.student(grade);
        let student = Student { known_as: lasting_keys(&student.known_as), ..student.clone() };
        Entry { column, grade, student, turn, candidates: People::default() }
    };
    grades.iter().map(entry).collect()
}

fn pair(entries: &[Entry], people: &[Person]) -> Vec<Match> {
    if entries.is_empty() {
        return Vec::new();
    }
    matching::pair(&entries.iter().map(|entry| &entry.student).collect::<Vec<_>>(), people)
}

/// Whether one site has a number in each, and they differ.
fn numbers_differ(ours: &[String], theirs: &[String]) -> bool {
    let differs = |(site, number)| {
        theirs.iter().filter_map(|key| site_key(key)).any(|it| it.0 == site && it.1 != number)
    };
    ours.iter().filter_map(|key| site_key(key)).any(differs)
}

fn candidates(found: Match) -> People {
    match found {
        Match::Person(person) => vec![person].into(),
        Match::Group(people) | Match::Uncertain(people) => people,
    }
}

fn tally<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

fn has_members(keys: &[String]) -> bool {
    keys.iter().any(|key| key.starts_with(MEMBER))
}

fn is_group(grade: &Grade) -> bool {
    has_members(&grade.marks.student.known_as)
}

/// Moodle numbers its participants afresh for each assignment, so its number says nothing of another week.
fn is_passing(key: &str) -> bool {
    matches!(site_key(key.strip_prefix(MEMBER).unwrap_or(key)), Some((Site::Moodle, _)))
}

fn has_passing_id(grade: &Grade) -> bool {
    grade.marks.student.known_as.iter().any(|key| is_passing(key))
}

fn is_work(grade: &Option<&Grade>) -> bool {
    grade.is_some_and(Grade::was_handed_in)
}
