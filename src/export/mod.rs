//! Sends finished marks elsewhere: into the course site's gradebook, and as files for other tools.

mod bundles;
mod column;
mod comment;
mod every_column;
mod gradebook;
mod junit;

pub use self::bundles::{feedback_zip, sources_tree, write_junit};
pub use self::every_column::{Sending, fill_every_column};
pub use self::gradebook::{FillOptions, Filled, fill};
