//! Languages.

pub mod c;
