//! Compares what a program did with what it should have done, and says which criterion answers for each difference.
//!
//! `plain` judges a case as a whole, and `facts` judges it fact by fact. Neither runs anything.

mod diff;
pub mod facts;
pub mod plain;
mod text;
mod verdict;

pub use diff::rows;
pub use text::{last_words, readable};
pub use verdict::{Fault, Finding, Trial, Verdict};
