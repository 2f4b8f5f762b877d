//! The types that every stage shares. Nothing here reads a file or runs a program.

pub mod marks;
pub mod points;
pub mod submission;
