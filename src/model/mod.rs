//! The types that every stage shares. Nothing here reads a file or runs a program.

pub mod crash;
pub mod explanation;
pub mod flag;
pub mod marks;
pub mod mistake;
pub mod note;
pub mod outcome;
pub mod part;
pub mod points;
pub mod remark;
pub mod slip;
pub mod submission;
