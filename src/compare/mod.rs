//! Compares what a program did with what it should have done, and says which criterion answers for each difference.
//!
//! `plain` judges a case as a whole. `facts` and `in_order` judge it fact by fact: the one turn by turn, for a game,
//! and the other in the order that they are said. None of them runs anything.

mod diff;
pub mod facts;
pub mod in_order;
pub mod plain;
mod text;
mod verdict;

pub use diff::rows;
pub use plain::first_difference;
pub use text::{last_words, readable, without_colours};
pub use verdict::{Fault, Finding, Trial, Verdict};
