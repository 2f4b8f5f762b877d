//! Compares what a program did with what it should have done, and says which criterion answers for each difference.
//!
//! `plain` judges a case as a whole. `facts` and `in_order` judge it fact by fact: the one turn by turn, for a game,
//! and the other in the order that they are said. None of them runs anything.

mod diff;
pub mod facts;
mod files;
pub mod in_order;
pub mod plain;
mod sentences;
mod text;
mod verdict;
mod written;
mod written_call;

pub use diff::rows;
pub use sentences::{first_difference, hint_on_stderr, last_words};
pub use text::{readable, without_colours};
pub use verdict::{Check, Fault, Finding, Trial, Verdict};
