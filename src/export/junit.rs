//! Marks as JUnit XML: a suite for each student, and a test for each criterion.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::model::marks::{Mark, Status};
use crate::report;
use crate::results::Grade;

/// `grades` must be in full. Like the feedback pages, this holds no hidden case.
pub fn junit(
    assignment: &str,
    grades: impl Iterator<Item = anyhow::Result<Grade>>,
) -> anyhow::Result<String> {
    let mut junit = Report::new(assignment);
    for grade in grades {
        junit.add_test_suite(suite(assignment, &grade?));
    }
    // XML 1.0 forbids these two, and they are all that `quick_junit` lets through.
    Ok(junit.to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

fn suite(assignment: &str, grade: &Grade) -> TestSuite {
    let marks = &grade.marks.clone().for_student();
    let mut suite = TestSuite::new(&marks.student.id);
    // Jenkins takes what comes before the last dot for a package.
    let class = format!("{assignment}.{}", marks.student.id.replace('.', "_"));
    let mut add = |name: &str, status| {
        let mut test = TestCase::new(name, status);
        test.set_classname(&class);
        suite.add_test_case(test);
    };
    let Some(points) = marks.points() else {
        let mut status = match marks.status {
            Status::Missing => TestCaseStatus::skipped(),
            _ => TestCaseStatus::non_success(NonSuccessKind::Error),
        };
        status.set_message(report::total(marks)).set_description(marks.problem.clone().unwrap_or_default());
        add("submission", status);
        return suite;
    };
    for (_, own) in marks.programs() {
        own.criteria.iter().for_each(|mark| add(&mark.id, status(mark, own.problem.as_deref(), grade)));
    }
    suite.add_properties([("points", points.to_string().as_str()), ("max", marks.max.to_string().as_str())]);
    suite
}

/// `problem` is that of the program that the criterion is about.
fn status(mark: &Mark, problem: Option<&str>, grade: &Grade) -> TestCaseStatus {
    let ruling = grade.ruling(mark);
    let (mut status, message) = match mark {
        Mark { manual: true, .. } if ruling.is_none() => {
            (TestCaseStatus::skipped(), "a TA judges this".into())
        }
        _ if report::is_in_doubt(mark) && ruling.is_none() && problem.is_none() => {
            (TestCaseStatus::skipped(), format!("not judged: {} of {} for now", mark.points, mark.max))
        }
        _ if mark.points >= mark.max => return TestCaseStatus::success(),
        Mark { bonus: true, .. } => {
            (TestCaseStatus::skipped(), format!("bonus: {} of {}", mark.points, mark.max))
        }
        _ => {
            (TestCaseStatus::non_success(NonSuccessKind::Failure), format!("{} lost", mark.max - mark.points))
        }
    };
    // GitLab shows the body, not the message.
    let is_unexplained = mark.losses.is_empty() && mark.not_judged.is_empty();
    let feedback =
        || problem.filter(|_| is_unexplained).map_or_else(|| report::plain_feedback(mark), String::from);
    let why = ruling.map_or_else(feedback, |ruling| ruling.why.clone());
    status.set_description(format!("{message}\n{why}")).set_message(message);
    status
}
