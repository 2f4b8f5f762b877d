//! Who is one person, and what their marks add up to.

use super::*;
use crate::intake::id_from;
use crate::model::flag::Flag;
use crate::model::marks::{Mark, Marks, Status};
use crate::model::submission::Student;

/// A result out of 10. `mark` is its points, `held`, `unreadable` or `absent`.
fn grade(assignment: &str, student: Student, mark: &str) -> Grade {
    let status = match mark {
        "unreadable" => Status::Unreadable,
        "absent" => Status::Missing,
        _ => Status::Graded,
    };
    let criteria = vec![Mark { points: mark.parse().unwrap_or(9.into()), max: 10.into(), ..Mark::default() }];
    let assignment = Some(assignment.to_owned()).filter(|name| !name.is_empty());
    let mut grade =
        Grade::from(Marks { student, assignment, status, criteria, max: 10.into(), ..Marks::default() });
    grade.held = (mark == "held").then_some(Flag::MendNotGraded);
    grade
}

fn student(id: &str, name: &str, keys: &[&str]) -> Student {
    let name = Some(name.to_owned()).filter(|name| !name.is_empty());
    Student { id: id.into(), name, known_as: keys.iter().map(|&key| key.into()).collect() }
}

fn folder(id: &str) -> Student {
    student(id, "", &[])
}

fn moodle(name: &str, number: &str) -> Student {
    student(&id_from(name, number), name, &[&format!("moodle:{number}")])
}

fn class(mut grades: Vec<Grade>) -> Class {
    grades.sort_by_key(|grade| grade.marks.assignment.clone());
    Class { grades, ..Class::default() }
}

/// Students in plain folders, with their marks in `lab1`, `lab2` and so on. `-` is no result.
fn labs(students: &[(&str, &str)]) -> Class {
    let each = students.iter().flat_map(|&(id, marks)| {
        let marks = marks.split(' ').zip(1..).filter(|(mark, _)| *mark != "-");
        marks.map(move |(mark, lab)| grade(&format!("lab{lab}"), folder(id), mark))
    });
    class(each.collect())
}

fn with_roster(people: &[(&str, &str)]) -> Course {
    let person = |&(name, key): &(&str, &str)| Person {
        name: Some(name.into()),
        keys: vec![key.into()],
        ..Person::default()
    };
    Course { roster: people.iter().map(|it| (&person(it)).into()).collect(), ..Course::default() }
}

/// Three labs of one weight, of which the lowest is dropped.
fn dropping_one(weight: &str) -> Course {
    let lab = |lab| format!("[[assignment]]\nname = 'lab{lab}'\nweight = {weight}\ngroup = 'labs'\n");
    let text = format!("format = 1\ndrop_lowest.labs = 1\n{}", [1, 2, 3].map(lab).concat());
    Settings::parse(text.as_bytes()).unwrap().course
}

/// Each row as its id, its cells, its total, and whom else it may be. `!` is pending, and brackets are dropped.
fn table(class: &Class, course: Course) -> Vec<String> {
    let term = Term::new(class, course);
    let cell = |(cell, column): (&Cell, &Column)| {
        let text = match cell.state {
            State::Marked(points) => points.to_string(),
            other => format!("{other:?}{}", if cell.is_pending(column) { "!" } else { "" }),
        };
        if cell.is_dropped { format!("({text})") } else { text }
    };
    let row = |row: &Row| {
        let cells: Vec<_> = row.cells.iter().zip(&term.columns).map(cell).collect();
        let total = row.total.map_or("none".into(), |total| total.to_string());
        let others: String = row.may_be.iter().map(|id| format!(" ?{id}")).collect();
        format!("{} {} = {total}{others}", row.id, cells.join(" "))
    };
    term.rows.iter().map(row).collect()
}

#[test]
fn moodles_numbers_neither_part_one_person_nor_join_two() {
    let class = class(vec![
        grade("a", moodle("Ada Quill", "1"), "1"),
        grade("a", moodle("Ada Reed", "2"), "2"),
        grade("b", moodle("Ada Quill", "2"), "3"),
        grade("b", moodle("Ada Reed", "1"), "4"),
    ]);
    assert_eq!(table(&class, Course::default()), ["ada-quill 1 3 = 4", "ada-reed 2 4 = 6"]);
}

#[test]
fn a_name_that_two_share_in_any_week_joins_nobody() {
    let class = class(vec![
        grade("a", moodle("Bo Marsh", "1"), "1"),
        grade("b", moodle("Bo Marsh", "1"), "2"),
        grade("c", moodle("Bo Marsh", "3"), "3"),
        grade("c", moodle("Bo Marsh", "4"), "4"),
    ]);
    let term = Term::new(&class, Course::default());
    assert!(term.rows.len() == 4 && term.rows.iter().all(|row| !row.may_be.is_empty()));
    assert!(term.find("bo marsh").err().unwrap().to_string().contains("could be any of"));
}

#[test]
fn namesakes_are_told_apart_by_a_key_that_lasts() {
    let bo =
        |number: &str, key| student(&format!("bo-{number}"), "Bo Marsh", &[&format!("moodle:{number}"), key]);
    let class = class(vec![
        grade("a", bo("1", "bm@example.edu"), "1"),
        grade("a", bo("2", "bm2@example.edu"), "2"),
        grade("b", bo("3", "bm2@example.edu"), "3"),
    ]);
    assert_eq!(table(&class, Course::default()), ["bo-1 1 Missing! = 1", "bo-2 2 3 = 5"]);
}

#[test]
fn a_person_is_followed_from_site_to_site_in_any_order() {
    let mut students =
        [folder("quill_ada"), student("quillada-41", "", &["canvas:41"]), moodle("Ada Quill", "7")];
    for _ in 0..students.len() {
        students.rotate_left(1);
        let class =
            class(["a", "b", "c"].iter().zip(&students).map(|(a, it)| grade(a, it.clone(), "2")).collect());
        let totals: Vec<_> = Term::new(&class, Course::default()).rows.iter().map(|row| row.total).collect();
        assert_eq!(totals, [Some(6.into())]);
    }
}

#[test]
fn a_near_name_is_reported_unless_it_is_plainly_another_persons() {
    let (read, reed) = (grade("a", moodle("Cy Read", "1"), "1"), grade("b", moodle("Cy Reed", "2"), "2"));
    assert_eq!(
        table(&class(vec![read.clone(), reed.clone()]), Course::default()),
        ["cy-read-1 1 Uncertain! = 1 ?cy-reed-2", "cy-reed-2 Uncertain! 2 = 2 ?cy-read-1"]
    );
    let both = class(vec![read, reed, grade("b", moodle("Cy Read", "3"), "3")]);
    assert_eq!(table(&both, Course::default()), ["cy-read 1 3 = 4", "cy-reed Missing! 2 = 2"]);
}

#[test]
fn work_is_uncertain_only_in_a_week_that_the_other_row_has() {
    let class = class(vec![
        grade("a", moodle("Cy Read", "1"), "1"),
        grade("b", folder("aq"), "2"),
        grade("c", folder("cr"), "3"),
    ]);
    assert_eq!(
        table(&class, with_roster(&[("Ada Quill", "aq"), ("Cy Reed", "cr")]))[1],
        "cr Uncertain! Missing! 3 = 3 ?cy-read-1"
    );
}

#[test]
fn the_instructor_settles_a_doubt_by_the_results_id() {
    let saying =
        |id: &str, who: &str, course| Course { same_person: [(id.into(), who.into())].into(), ..course };
    let namesakes = with_roster(&[("Bo Marsh", "bm1"), ("Bo Marsh", "bm2")]);
    let one = class(vec![grade("a", moodle("Bo Marsh", "7"), "1"), grade("b", folder("bm2"), "2")]);
    assert_eq!(
        table(&one, saying("bo-marsh-7", "bm2", namesakes.clone())),
        ["bm2 1 2 = 3", "bo-marsh Missing! Missing! = none"]
    );
    for (id, who, fault) in
        [("bo-marsh-8", "bm2", "no result has"), ("bo-marsh-7", "bm3", "is not one known")]
    {
        let term = Term::new(&one, saying(id, who, namesakes.clone()));
        assert!(term.rows.len() == 3 && term.notices()[0].contains(fault));
    }

    // With no roster, the other result says who that is.
    for (other, who, row) in [
        (folder("aq"), "aq", "aq"),
        (student("quillada-41", "", &["canvas:41"]), "quillada-41", "quillada-41"),
        (moodle("Ada Quill", "7"), "ada-quill-7", "ada-quill"),
        (moodle("Ada Quill", "7"), "Ada Quill", "ada-quill"),
    ] {
        let class = class(vec![grade("a", folder("mine"), "1"), grade("b", other, "2")]);
        assert_eq!(table(&class, saying("mine", who, Course::default())), [format!("{row} 1 2 = 3")]);
    }
}

#[test]
fn a_shared_name_needs_a_key_in_any_of_its_forms() {
    let course = with_roster(&[("Bo Marsh", "bm1"), ("Marsh Bo", "bm2")]);
    let keys = vec!["041".into(), "bm1@example.edu".into()];
    let listed = Person { name: Some("Bo Marsh".into()), keys, ..Person::default() };
    let students = [moodle("Bo Marsh", "7"), folder("BM1"), student("marshbo-41", "", &["canvas:41"])];
    let same = SamePerson::new(&course, &Class::default());
    assert_eq!(students.map(|student| same.may_be_namesakes(&student, &listed)), [true, false, false]);
}

#[test]
fn the_instructors_word_never_puts_one_result_in_the_place_of_another() {
    let mut course = with_roster(&[("Ada Quill", "aq")]);
    course.same_person.insert("mine".into(), "aq".into());
    let class = labs(&[("aq", "1"), ("mine", "2")]);
    let totals: Vec<_> =
        Term::new(&class, course).rows.iter().map(|row| (row.total, row.may_be.len())).collect();
    assert_eq!(totals, [(None, 2), (Some(1.into()), 1), (Some(2.into()), 1)]);
}

#[test]
fn the_roster_has_a_row_for_everyone_and_takes_no_uncertain_work() {
    let mut class = labs(&[("aq", "1 2"), ("bo", "3 4"), ("gone", "absent absent"), ("zed", "5 -")]);
    class.grades.insert(0, grade("", folder("aq"), "unreadable"));
    let course = with_roster(&[("Ada Quill", "aq"), ("Bo Marsh", "bm"), ("Cy Reed", "cr")]);
    assert!(Term::new(&class, course.clone()).rows[0].unassigned.is_some());
    assert_eq!(
        table(&class, course),
        [
            "aq 1 2 = 3",
            "bo 3 4 = 7 ?bo-marsh",
            "bo-marsh Uncertain! Uncertain! = none ?bo",
            "cy-reed Missing! Missing! = none",
            "zed 5 Missing! = 5"
        ]
    );
}

#[test]
fn a_site_number_that_is_first_seen_late_joins_and_a_second_one_does_not() {
    let numbered = |name, number: &str, key| {
        student(&id_from(name, number), name, &[&format!("brightspace:{number}"), key])
    };
    let class = class(vec![
        grade("a", numbered("Ada Quill", "1", "aq"), "1"),
        grade("b", numbered("Ada Quill", "2", "aq"), "2"),
        grade("b", numbered("Bo Marsh", "3", "bm"), "3"),
    ]);
    assert_eq!(
        table(&class, with_roster(&[("Ada Quill", "aq"), ("Bo Marsh", "bm")])),
        ["ada-quill-1 1 Missing! = 1", "ada-quill-2 Missing! 2 = 2", "bo-marsh-3 Missing! 3 = 3"]
    );
}

#[test]
fn two_results_that_fit_one_person_are_given_to_neither() {
    let class = class(vec![grade("a", moodle("Ada Quill", "1"), "1"), grade("a", folder("quill-ada"), "2")]);
    let term = Term::new(&class, with_roster(&[("Ada Quill", "aq")]));
    let listed = term.rows.iter().find(|row| !row.is_unlisted).unwrap();
    assert_eq!((listed.total, listed.may_be.len()), (None, 2));
}

#[test]
fn a_groups_mark_is_each_members() {
    let team = student("team-blue", "", &["member:aq", "member:bm"]);
    let class =
        class(vec![grade("a", team, "8"), grade("b", folder("aq"), "1"), grade("b", folder("bm"), "2")]);
    assert_eq!(table(&class, Course::default()), ["aq 8 1 = 9", "bm 8 2 = 10"]);
}

#[test]
fn the_lowest_is_dropped_and_only_missing_work_is_settled_by_that() {
    let class =
        labs(&[("a", "4 2 8"), ("b", "0 - 8"), ("c", "held 2 8"), ("d", "unreadable - 8"), ("e", "- - 8")]);
    assert_eq!(
        table(&class, dropping_one("20")),
        [
            "a 4 (2) 8 = 24",
            "b 0 (Missing) 8 = 16",
            "c (Held!) 2 8 = 20",
            "d Unmarked! (Missing) 8 = 16",
            "e (Missing) Missing! 8 = 16"
        ]
    );
    assert_eq!(Term::new(&class, dropping_one("20")).max, 40.into());
    assert_eq!(table(&labs(&[("a", "4")]), dropping_one("20")), ["a 4 = 8"]);
}

#[test]
fn only_the_total_is_rounded() {
    assert_eq!(table(&labs(&[("a", "0 0.05 0.05")]), dropping_one("1")), ["a (0) 0.05 0.05 = 0.01"]);
}

#[test]
fn an_assignment_that_the_weights_leave_out_adds_nothing_and_is_noticed() {
    let class = labs(&[("a", "1 1 1 10")]);
    let term = Term::new(&class, dropping_one("10"));
    assert_eq!((term.rows[0].total, term.max), (Some(2.into()), 20.into()));
    assert_eq!(term.notices(), ["`lab4` is not in course.toml, so it adds nothing to the totals"]);
}

#[test]
fn falling_behind_goes_by_the_latest_assignments_that_most_have_handed_in() {
    let class = labs(&[
        ("fading", "9 9 9 9 9 9 9 4 9 -"),
        ("keen", "9 9 9 9 9 9 9 9 9 9 9"),
        ("recovered", "- - - - - - 0 0 5 5"),
        ("waiting", "9 9 9 9 9 9 9 held unreadable 0"),
    ]);
    let term = Term::new(&class, Course::default());
    let behind: Vec<_> = term
        .rows
        .iter()
        .flat_map(|row| row.setbacks.iter().map(|&at| (&*row.id, term.columns[at].name)))
        .collect();
    assert_eq!(behind, [("fading", "lab8"), ("fading", "lab10")]);
}
