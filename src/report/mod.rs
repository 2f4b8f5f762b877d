//! Draws finished marks: for the terminal, for scripts and as web pages. Nothing here scores.

mod class_table;
mod conversation;
mod explanation;
mod folding;
mod html;
mod publish;
mod rows;
mod similar;
mod tables;
mod term;
mod terminal;
mod text;
mod words;

pub use self::class_table::class_table;
pub use self::conversation::evidence_view;
pub use self::explanation::explanation_view;
pub use self::html::{Desk, Page, Share, Site, feedback_html, feedback_page};
pub use self::publish::{publish, publish_decided};
pub use self::similar::{publish_similar, similar_json, similar_view};
pub use self::tables::submission_json;
pub use self::term::{term_csv, term_notices, term_view};
pub use self::terminal::{
    criterion_view, part_view, plain_feedback, plain_part_feedback, slips_view, student_view, ta_view,
};
pub use self::words::{called, deed, did, giving_back, is_in_doubt, total};
