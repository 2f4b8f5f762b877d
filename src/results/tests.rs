//! The folder's promises, on made-up marks: the cases that a real run cannot be steered into.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::digest::Digest;
use crate::model::flag::Flag;
use crate::model::marks::{Mark, Marks, Status};
use crate::model::points::Points;
use crate::model::submission::{Mend, Source, Student, Submission};

struct Laptop {
    dir: TempDir,
    folder: Folder,
}

impl Laptop {
    fn with(class: &[Marks]) -> Laptop {
        let dir = TempDir::new().unwrap();
        let laptop = Laptop { folder: Folder::create(dir.path()).unwrap(), dir };
        laptop.run(class);
        laptop
    }

    fn run(&self, class: &[Marks]) -> Summary {
        let grading = self.folder.begin(false).unwrap();
        for marks in class {
            if !grading.keep(marks.assignment.as_deref(), &marks.student.id, key(marks)) {
                grading.put(marks.clone(), key(marks)).unwrap();
            }
        }
        finish(grading)
    }

    fn ada(&self) -> Grade {
        self.folder.class().unwrap().find("ada", None).unwrap().clone()
    }

    fn decide(&self, by: &str, request: DecisionRequest) {
        self.folder.decide(by, &[&self.ada()], &[request]).unwrap();
    }

    fn copy_decisions_from(&self, other: &Laptop) {
        for file in fs::read_dir(other.dir.path().join("decisions")).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), self.dir.path().join("decisions").join(file.file_name())).unwrap();
        }
    }

    fn listed(&self) -> Vec<(String, Status)> {
        let grades = self.folder.class().unwrap().grades;
        grades.into_iter().map(|grade| (grade.marks.student.id, grade.marks.status)).collect()
    }
}

fn finish(grading: Grading) -> Summary {
    let (summary, update) = grading.finish(Vec::new(), &()).unwrap();
    update.unwrap().commit(|_| ()).unwrap();
    summary
}

fn work(text: &str) -> Submission {
    let student = Student { id: "ada".into(), ..Student::default() };
    Submission {
        student,
        sources: vec![Source { name: "a.c".into(), text: text.into() }],
        ..Default::default()
    }
}

fn marks(student: &str, points: usize) -> Marks {
    Marks {
        student: Student { id: student.into(), ..Student::default() },
        assignment: Some("sums".into()),
        digest: work("first").digest(),
        max: 5.into(),
        criteria: vec![Mark { id: "adds".into(), points: points.into(), max: 5.into(), ..Mark::default() }],
        ..Marks::default()
    }
}

fn without_mark(student: &str, status: Status) -> Marks {
    let assignment = (status != Status::UnknownAssignment).then(|| "sums".into());
    Marks { status, assignment, criteria: Vec::new(), problem: Some("no luck".into()), ..marks(student, 0) }
}

fn key(marks: &Marks) -> Digest {
    Digest::of(&format!("{marks:?}"))
}

fn set(points: usize) -> DecisionRequest {
    DecisionRequest::Set { criterion: "adds".into(), points: points.into(), why: "I looked".into() }
}

fn points(number: usize) -> Option<Points> {
    Some(number.into())
}

#[test]
fn an_interrupted_run_changes_no_result_and_loses_neither_work_nor_moves() {
    let laptop = Laptop::with(&[marks("ada", 2)]);
    let better = marks("ada", 4);
    laptop.folder.begin(false).unwrap().put(better.clone(), key(&better)).unwrap();
    assert_eq!(laptop.folder.in_full(&laptop.ada()).unwrap().marks.points(), points(2));

    let grading = laptop.folder.begin(false).unwrap();
    assert!(grading.keep(Some("sums"), "ada", key(&better)));
    let moves = finish(grading).moves;
    assert_eq!((moves[0].from, moves[0].to, &*moves[0].shifts[0].criterion), (points(2), points(4), "adds"));
}

#[test]
fn a_second_run_is_refused_while_a_decision_is_not() {
    let laptop = Laptop::with(&[marks("ada", 2)]);
    let grading = laptop.folder.begin(false).unwrap();
    assert!(laptop.folder.begin(false).err().unwrap().to_string().contains("another `grader run`"));
    laptop.decide("ann", set(3));
    grading.put(marks("ada", 1), key(&marks("ada", 1))).unwrap();
    assert_eq!(finish(grading).grades[0].marks.points(), points(3));
}

#[test]
fn a_damaged_result_is_not_kept() {
    let laptop = Laptop::with(&[marks("ada", 2)]);
    let file = laptop.dir.path().join("marks").join(laptop.ada().entry.unwrap().file);
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("\"points\":2", "\"points\":5")).unwrap();
    assert!(!laptop.folder.begin(false).unwrap().keep(Some("sums"), "ada", key(&marks("ada", 2))));
}

#[test]
fn a_damaged_index_is_made_again_from_the_results() {
    let laptop = Laptop::with(&[marks("ada", 2), marks("bo", 5)]);
    fs::write(laptop.dir.path().join(store::INDEX), "{\"form").unwrap();
    assert_eq!(laptop.listed().len(), 2);
    assert_eq!(laptop.ada().marks.points(), points(2));
}

#[test]
fn a_failure_leaves_the_earlier_mark_flagged_until_a_run_succeeds() {
    let laptop = Laptop::with(&[marks("ada", 2)]);
    laptop.run(&[without_mark("ada", Status::Failed)]);
    assert_eq!(laptop.ada().marks.points(), points(2));
    assert!(laptop.ada().held.unwrap().to_string().contains("no luck"));
    laptop.run(&[marks("ada", 2)]);
    assert!(!laptop.ada().needs_review());
}

#[test]
fn a_failure_is_never_kept() {
    let failed = without_mark("ada", Status::Failed);
    let laptop = Laptop::with(std::slice::from_ref(&failed));
    assert!(!laptop.folder.begin(false).unwrap().keep(Some("sums"), "ada", key(&failed)));
}

#[test]
fn one_late_upload_does_not_make_the_rest_of_the_roster_missing() {
    let laptop = Laptop::with(&[marks("ada", 2), without_mark("bo", Status::Missing)]);
    laptop.run(&[without_mark("ada", Status::Missing), marks("bo", 5)]);
    assert_eq!(laptop.listed(), [("ada".into(), Status::Graded), ("bo".into(), Status::Graded)]);
}

#[test]
fn work_of_an_unknown_assignment_is_listed_once_after_it_is_graded() {
    let unknown = [without_mark("ada", Status::UnknownAssignment)];
    let laptop = Laptop::with(&unknown);
    for class in [&[marks("ada", 2)], &unknown] {
        laptop.run(class);
        assert_eq!(laptop.listed(), [("ada".into(), Status::Graded)]);
    }
}

#[test]
fn other_work_of_an_unknown_assignment_is_listed_beside_last_weeks() {
    let laptop = Laptop::with(&[marks("ada", 2)]);
    laptop.run(&[Marks { digest: "other".into(), ..without_mark("ada", Status::UnknownAssignment) }]);
    assert_eq!(laptop.listed().len(), 2);
}

#[test]
fn tas_who_disagree_give_the_higher_mark_and_hold_it_until_one_decides_again() {
    let (ann, bob) = (Laptop::with(&[marks("ada", 0)]), Laptop::with(&[marks("ada", 0)]));
    ann.decide("ann", set(4));
    bob.decide("bob", set(2));
    bob.copy_decisions_from(&ann);
    bob.decide("bob", DecisionRequest::Reviewed);
    let disputed = bob.ada();
    assert_eq!((disputed.marks.points(), disputed.needs_review()), (points(4), true));
    let held = disputed.held.unwrap().to_string();
    assert!(held.contains("ann gave 4") && held.contains("bob gave 2"), "{held}");

    bob.decide("bob", set(3));
    ann.copy_decisions_from(&bob);
    assert_eq!((ann.ada().marks.points(), ann.ada().held), (points(3), None));
}

#[test]
fn a_second_copy_of_a_decisions_file_changes_nothing() {
    let laptop = Laptop::with(&[marks("ada", 0)]);
    laptop.decide("ann", set(4));
    let folder = laptop.dir.path().join("decisions");
    fs::copy(folder.join("ann.toml"), folder.join("ann (1).toml")).unwrap();
    laptop.decide("ann", set(1));
    assert_eq!((laptop.ada().marks.points(), laptop.ada().decisions.len()), (points(1), 2));
}

#[test]
fn a_mark_that_the_rubric_no_longer_allows_is_flagged_and_not_applied() {
    let laptop = Laptop::with(&[marks("ada", 0)]);
    laptop.decide("ann", set(4));
    let mut smaller = marks("ada", 1);
    smaller.criteria[0].max = 3.into();
    laptop.run(&[smaller]);
    assert_eq!(laptop.ada().marks.points(), points(1));
    assert!(laptop.ada().held.unwrap().to_string().contains("out of range"));
}

#[test]
fn a_review_outlasts_a_regrade_only_if_the_marks_stay() {
    let flagged = |points| Marks { flags: vec![Flag::Repaired(1)], ..marks("ada", points) };
    let laptop = Laptop::with(&[flagged(2)]);
    laptop.decide("ann", DecisionRequest::Reviewed);
    laptop.run(&[Marks { fingerprint: "new".into(), ..flagged(2) }]);
    assert!(laptop.ada().reviewed);
    laptop.run(&[flagged(1)]);
    assert!(laptop.ada().needs_review());
}

#[test]
fn a_mend_is_for_the_work_that_it_was_made_from() {
    let laptop = Laptop::with(&[marks("ada", 0)]);
    let mend = Mend {
        sources: work("mended \"\"\" \\ \r\0\n").sources,
        errors: 1,
        errors_by_part: [("ex1".into(), 1)].into(),
    };
    laptop.decide("ann", DecisionRequest::Mend { mend: mend.clone(), why: String::new() });
    laptop.folder.put_mended(marks("ada", 4), Some(&mend)).unwrap();
    assert_eq!((laptop.ada().marks.points(), laptop.ada().held), (points(4), None));
    let grading = laptop.folder.begin(true).unwrap();
    assert_eq!(grading.mend_for("sums", &work("first")), Some(mend));
    assert_eq!(grading.mend_for("sums", &work("second")), None);

    let other = Laptop::with(&[marks("ada", 0)]);
    other.copy_decisions_from(&laptop);
    assert!(other.ada().held.unwrap().to_string().contains("grader run"));
}

#[test]
fn a_group_decision_is_all_or_nothing() {
    let laptop = Laptop::with(&[marks("ada", 0), without_mark("bo", Status::Unreadable)]);
    let class = laptop.folder.class().unwrap();
    assert!(laptop.folder.decide("ann", &Vec::from_iter(&class.grades), &[set(1)]).is_err());
    assert_eq!(laptop.ada().decisions, []);
}

#[test]
fn a_newer_format_is_refused_wherever_it_is() {
    for (file, text) in [
        (RESULTS_MARKER, "format = 2\n"),
        (store::INDEX, "{\"format\":3}"),
        ("decisions/a.toml", "format = 3\nnew = 1"),
    ] {
        let laptop = Laptop::with(&[marks("ada", 0)]);
        fs::write(laptop.dir.path().join(file), text).unwrap();
        let error = Folder::open(laptop.dir.path()).and_then(|folder| folder.class()).err().unwrap();
        assert!(error.to_string().contains("install a newer grader"), "{file}: {error}");
    }
}
