//! What the whole course knows of whose a result is: `[same_person]` in `course.toml`, and which names are shared.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::people::{is_absent, lasting_keys, own_key};
use super::{COURSE_FILE, Course};
use crate::intake::identity::{Person, in_any_order, plain_key, words};
use crate::intake::matching;
use crate::model::submission::Student;
use crate::results::{Class, Grade};

/// It changes no result. It only gives one the name and keys by which it is matched, in the term and in a gradebook.
#[derive(Default)]
pub struct SamePerson {
    /// By the result's id.
    students: HashMap<String, Student>,
    /// The names that two people have, on the roster or in one assignment.
    shared_names: HashSet<BTreeSet<String>>,
    /// For each line that could not be followed.
    pub notices: Vec<String>,
}

impl SamePerson {
    pub fn new(course: &Course, class: &Class) -> SamePerson {
        let mut same = SamePerson::default();
        for (id, who) in &course.same_person {
            let has_result = class.grades.iter().any(|grade| grade.marks.student.id == *id);
            let fault = match person_called(who, course, class) {
                Some(Person { name, keys, .. }) if has_result => {
                    let student = Student { id: id.clone(), name, known_as: lasting_keys(&keys) };
                    same.students.insert(id.clone(), student);
                    continue;
                }
                Some(_) => format!("no result has the id `{id}`"),
                None => format!("`{who}` is not one known student"),
            };
            same.notices
                .push(format!("{fault}, so that line of `[same_person]` in {COURSE_FILE} does nothing"));
        }
        same.note_shared(course.people().iter().map(|person| &person.name));
        for grades in class.by_assignment().filter(|grades| grades[0].marks.assignment.is_some()) {
            same.note_shared(grades.iter().filter(|it| !is_absent(it)).map(|it| &it.marks.student.name));
        }
        same
    }

    /// Whether only a shared name joins them. One section's gradebook may list just one of two namesakes.
    pub fn may_be_namesakes(&self, student: &Student, person: &Person) -> bool {
        let short = |key: &String| matching::short_key(key).unwrap_or_else(|| plain_key(key));
        let mut ours = student.known_as.iter().chain([&student.id]).map(short);
        person.name.as_deref().is_some_and(|name| self.shared_names.contains(&in_any_order(name)))
            && !ours.any(|ours| person.keys.iter().any(|theirs| short(theirs) == ours))
    }

    /// Who the work is taken to be by.
    pub fn student<'s>(&'s self, grade: &'s Grade) -> &'s Student {
        self.students.get(&grade.marks.student.id).unwrap_or(&grade.marks.student)
    }

    pub(super) fn names(&self, grade: &Grade) -> bool {
        self.students.contains_key(&grade.marks.student.id)
    }

    fn note_shared<'n>(&mut self, names: impl Iterator<Item = &'n Option<String>>) {
        let mut seen = HashSet::new();
        self.shared_names.extend(names.flatten().filter_map(|name| seen.replace(in_any_order(name))));
    }
}

/// Someone on the roster, or else a student by their id or name.
fn person_called(who: &str, course: &Course, class: &Class) -> Option<Person> {
    if let Some(person) = course.listed_as(who) {
        return Some(person);
    }
    if let Some(grade) = class.grades.iter().find(|grade| grade.marks.student.id == who) {
        let Student { name, known_as, .. } = &grade.marks.student;
        let keys = known_as.iter().chain(own_key(grade)).cloned().collect();
        return Some(Person { name: name.clone(), keys, ..Person::default() });
    }
    // Only the name is taken, so that it joins nobody if two share it.
    let mut names = class.grades.iter().filter_map(|grade| grade.marks.student.name.as_ref());
    let name = names.find(|name| words(name) == words(who))?;
    Some(Person { name: Some(name.clone()), ..Person::default() })
}
