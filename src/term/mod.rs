//! The term: a row for each person, a column for each assignment, and the totals.
//!
//! `course_file` reads `course.toml`, and `course` keeps what is needed of it with the results. `people` tells
//! whose each result is, with the instructor's word from `same_person`, and `totals` adds up a row. All is worked
//! out from finished grades, and none of it is stored.

mod course;
mod course_file;
mod people;
mod same_person;
#[cfg(test)]
mod tests;
mod totals;

use anyhow::{Result, bail};

pub use self::course::Course;
pub use self::course_file::{COURSE_FILE, CourseFile, Settings};
use self::people::{Joined, is_absent};
pub use self::same_person::SamePerson;
pub use self::totals::{LATEST, SETBACKS};
use crate::intake::identity::Person;
use crate::model::points::Points;
use crate::printable::one_line;
use crate::results::{Class, Folder, Grade};

pub struct Term<'a> {
    pub course: Course,
    /// The assignments that have been graded: in the order of `course.toml`, and then of their names.
    pub columns: Vec<Column<'a>>,
    /// In order of id.
    pub rows: Vec<Row<'a>>,
    /// What full marks in those assignments add up to.
    pub max: Points,
    same_person: SamePerson,
}

pub struct Column<'a> {
    pub name: &'a str,
    pub title: &'a str,
    pub grades: &'a [Grade],
    pub max: Points,
    /// What full marks add to the total.
    pub weight: Points,
}

pub struct Row<'a> {
    /// Unique in the term.
    pub id: String,
    pub person: Person,
    /// One for each column.
    pub cells: Vec<Cell<'a>>,
    /// Work of theirs whose assignment could not be told.
    pub unassigned: Option<&'a Grade>,
    /// Of the marks that count so far, so what is pending can only raise it. `None` with no mark at all.
    pub total: Option<Points>,
    /// There is a roster, and this person is not certain to be on it.
    pub is_unlisted: bool,
    /// The ids of other rows that may be this same person.
    pub may_be: Vec<String>,
    /// The columns that show them to be falling behind. Empty for most.
    pub setbacks: Vec<usize>,
}

pub struct Cell<'a> {
    pub grade: Option<&'a Grade>,
    pub state: State,
    is_dropped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Marked(Points),
    /// It has a mark, which must wait for a TA.
    Held,
    /// Work was handed in, and no mark could be given.
    Unmarked,
    Missing,
    /// No work is certain to be theirs, but it may be in another row, or be their work of no known assignment.
    Uncertain,
}

impl<'a> Term<'a> {
    /// As the report has it, by the folder's own copy of the course. One assignment makes no term.
    pub fn of_report(folder: &Folder, class: &'a Class) -> Result<Option<Term<'a>>> {
        if class.assignments().len() < 2 {
            return Ok(None);
        }
        Ok(Some(Term::new(class, Course::kept_in(folder)?.unwrap_or_default())))
    }

    pub fn new(class: &'a Class, course: Course) -> Term<'a> {
        let columns = columns(class, &course);
        let unassigned = class.by_assignment().filter(|grades| grades[0].marks.assignment.is_none());
        let lists: Vec<&[Grade]> = columns.iter().map(|column| column.grades).chain(unassigned).collect();
        let same_person = SamePerson::new(&course, class);
        let everyone = people::join(course.people(), &lists, &same_person);
        let row = |joined: &Joined<'a>| {
            let (graded, unassigned) = joined.grades.split_at(columns.len());
            let unassigned = unassigned.iter().flatten().copied().find(|grade| !is_absent(grade));
            let may_be_elsewhere = |column: usize| {
                let has_it = |other: &Joined| other.has_work(column) || other.has_work(columns.len());
                unassigned.is_some() || joined.may_be.iter().any(|&other| has_it(&everyone[other]))
            };
            Row {
                id: joined.id.clone(),
                person: joined.person.clone(),
                cells: graded
                    .iter()
                    .zip(0..)
                    .map(|(&grade, at)| Cell::new(grade, may_be_elsewhere(at)))
                    .collect(),
                unassigned,
                total: None,
                is_unlisted: !course.roster.is_empty() && !joined.is_on_roster,
                may_be: joined.may_be.iter().map(|&other| everyone[other].id.clone()).collect(),
                setbacks: Vec::new(),
            }
        };
        let mut rows: Vec<Row> = everyone.iter().map(row).collect();
        rows.sort_by(|a, b| a.id.cmp(&b.id));
        let max = totals::add_up(&course, &columns, &mut rows);
        totals::find_setbacks(&columns, &mut rows);
        Term { course, columns, rows, max, same_person }
    }

    /// By the row's id, or else by any id, name or key of the person's, in any letter case.
    pub fn find(&self, student: &str) -> Result<Option<&Row<'a>>> {
        if let Some(row) = self.rows.iter().find(|row| row.id == student) {
            return Ok(Some(row));
        }
        let wanted = student.to_lowercase();
        let is_theirs = |row: &&Row| {
            let ids = row.grades().map(|grade| &grade.marks.student.id).chain([&row.id]);
            ids.chain(&row.person.name).chain(&row.person.keys).any(|it| it.to_lowercase() == wanted)
        };
        let found: Vec<&Row> = self.rows.iter().filter(is_theirs).collect();
        if found.len() > 1 {
            let ids: Vec<_> = found.iter().map(|row| one_line(&row.id)).collect();
            bail!("`{}` could be any of: {}", one_line(student), ids.join(", "));
        }
        Ok(found.first().copied())
    }

    /// What the instructor should know about how the totals were made.
    pub fn notices(&self) -> Vec<String> {
        let mut notices = self.same_person.notices.clone();
        for Column { name, grades, max, .. } in &self.columns {
            if self.course.has_weights() && self.course.leaves_out(name) {
                notices.push(format!("`{name}` is not in {COURSE_FILE}, so it adds nothing to the totals"));
            }
            if grades.iter().any(|grade| grade.marks.points().is_some() && grade.marks.max != *max) {
                notices.push(format!(
                    "`{name}` has marks that are not out of {max}, which the totals scale; grade its whole class again"
                ));
            }
        }
        notices
    }

    /// The assignments of `course.toml` that have no results yet.
    pub fn to_come(&self) -> Vec<&str> {
        let planned = self.course.assignments.iter().map(|planned| planned.name.as_str());
        planned.filter(|name| self.columns.iter().all(|column| column.name != *name)).collect()
    }
}

impl<'a> Row<'a> {
    pub fn grades(&self) -> impl Iterator<Item = &'a Grade> {
        self.cells.iter().filter_map(|cell| cell.grade).chain(self.unassigned)
    }

    pub fn grade_in(&self, assignment: Option<&str>) -> Option<&'a Grade> {
        self.grades().find(|grade| grade.marks.assignment.as_deref() == assignment)
    }
}

impl<'a> Cell<'a> {
    fn new(grade: Option<&'a Grade>, may_be_elsewhere: bool) -> Cell<'a> {
        // A TA's mark for missing work waits, if the work may have come after all.
        let counts = |grade: &&Grade| grade.was_handed_in() || !is_absent(grade) && !may_be_elsewhere;
        let state = match grade.filter(counts).map(|it| (it.marks.points(), &it.held)) {
            Some((Some(points), None)) => State::Marked(points),
            Some((Some(_), Some(_))) => State::Held,
            Some((None, _)) => State::Unmarked,
            None if may_be_elsewhere => State::Uncertain,
            None => State::Missing,
        };
        Cell { grade, state, is_dropped: false }
    }

    /// Whether the total waits for it. Dropping settles missing work, but work that was handed in may yet
    /// earn more than a mark that counts.
    pub fn is_pending(&self, column: &Column) -> bool {
        let is_settled = matches!(self.state, State::Marked(_)) || self.is_dropped_for_good();
        !is_settled && column.weight > Points::ZERO
    }

    /// Its mark counts, but a TA has yet to look at it, or to mark a part of it by hand.
    pub fn awaits_review(&self) -> bool {
        let is_open = |grade: &Grade| {
            let awaits_hand = grade.marks.criteria.iter().any(|mark| grade.awaits_hand(mark));
            grade.needs_review() || grade.is_unreviewed_zero() || awaits_hand
        };
        matches!(self.state, State::Marked(_)) && self.grade.is_some_and(is_open)
    }

    /// Work that waits for its mark stands in for the lowest, but nobody is told that it is dropped.
    pub fn is_dropped_for_good(&self) -> bool {
        self.is_dropped && matches!(self.state, State::Marked(_) | State::Missing)
    }
}

fn columns<'a>(class: &'a Class, course: &Course) -> Vec<Column<'a>> {
    let column = |grades: &'a [Grade]| {
        let name = grades[0].marks.assignment.as_deref()?;
        // Work with no mark may have been listed under an older rubric, so it is asked last.
        let max = grades.iter().map(|grade| (grade.marks.points().is_some(), grade.marks.max)).max()?.1;
        let unstated = if course.has_weights() { Points::ZERO } else { max };
        Some(Column {
            name,
            title: class.record(Some(name)).map_or(name, |record| &record.title),
            grades,
            max,
            weight: course.planned(name).and_then(|planned| planned.weight).unwrap_or(unstated),
        })
    };
    let mut columns: Vec<Column> = class.by_assignment().filter_map(column).collect();
    columns.sort_by_cached_key(|column| course.place_of(column.name));
    columns
}
