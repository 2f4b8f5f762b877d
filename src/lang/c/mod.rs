//! C.

pub mod build;
pub mod diagnostics;
pub mod inspect;
pub mod repair;
pub mod symbols;
pub mod syntax;
