//! Draws finished marks: for the terminal, for scripts and as web pages. Nothing here scores.

mod class_table;
mod conversation;
mod folding;
mod tables;
mod terminal;
mod text;
mod words;

use anyhow::Result;

pub use self::class_table::class_table;
pub use self::conversation::evidence_view;
pub use self::tables::{grades_csv, results_json, submission_json};
pub use self::terminal::{criterion_view, plain_feedback, student_view, ta_view};
pub use self::text::{one_line, printable};
pub use self::words::{deed, total};
use crate::grades::Grade;
use crate::marks::Marks;

/// The student's self-contained feedback page.
pub fn feedback_html(marks: &Marks) -> Result<String> {
    feedback_page(&Grade::from(marks.clone()))
}

pub fn feedback_page(grade: &Grade) -> Result<String> {
    let text = anstream::adapter::strip_str(&student_view(&grade.marks, "FILE")).to_string();
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    Ok(format!("<!doctype html><meta charset=utf-8><title>Feedback</title><pre>{text}</pre>"))
}
