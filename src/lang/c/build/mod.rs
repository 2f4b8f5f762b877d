//! Compiles a C program, renames its symbols and links it with the runtime.

mod assembly;
mod attempt;
mod builder;
mod compiler;
mod habits;
pub mod needs;
mod settings;
mod support;
mod traits;
mod warnings;
mod windows;
mod wiring;

pub use assembly::Assembly;
pub use attempt::Goal;
pub use builder::Builder;
pub use compiler::{command_of, unplaced_error};
pub use settings::Settings;
pub use support::{Names, Support, runtime_file};
