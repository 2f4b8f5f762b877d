//! The instructor's word on whose a result is, from `[same_person]` in `course.toml`.

use std::collections::HashMap;

use super::people::{lasting_keys, own_key};
use super::{COURSE_FILE, Course};
use crate::intake::identity::{Person, words};
use crate::intake::matching::{self, Match};
use crate::model::submission::Student;
use crate::results::{Class, Grade};

/// It changes no result. It only gives one the name and keys by which it is matched, in the term and in a gradebook.
#[derive(Default)]
pub struct SamePerson {
    /// By the result's id.
    students: HashMap<String, Student>,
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
        same
    }

    /// Who the work is taken to be by.
    pub fn student<'s>(&'s self, grade: &'s Grade) -> &'s Student {
        self.students.get(&grade.marks.student.id).unwrap_or(&grade.marks.student)
    }

    pub(super) fn names(&self, grade: &Grade) -> bool {
        self.students.contains_key(&grade.marks.student.id)
    }
}

/// Someone on the roster, or else a student by their id or name.
fn person_called(who: &str, course: &Course, class: &Class) -> Option<Person> {
    let mut roster = course.people();
    let asked = Student { id: who.to_owned(), ..Student::default() };
    if let [Match::Person(at)] = matching::pair(&[&asked], &roster)[..] {
        return Some(roster.swap_remove(at));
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
