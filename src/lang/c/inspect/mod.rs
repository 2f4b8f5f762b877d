//! Judges the source itself: required functions, rules such as "no `goto`", and layout.
//! It also plants the mistakes with which an assignment's cases are tried.
//!
//! [`Outline::of`] reads a submission once, and every check works from that.

mod declarations;
mod exported;
mod file;
mod fit;
mod functions;
mod layout;
mod mutants;
mod outline;
mod passes;
mod prototype;
mod rules;
#[cfg(test)]
mod testing;
mod types;

pub use exported::Exported;
pub use fit::Fit;
pub use layout::{lacks_comments, layout};
pub use mutants::{mutants, mutants_with};
pub use outline::{Definition, Outline};
pub use prototype::Prototype;
pub use types::{Members, Shape, Signature, TypeId, Types};

use super::syntax::{children, text_of, walk};
