//! Compiles a C program, renames its symbols and links it with the runtime.

mod assembly;
mod attempt;
mod builder;
mod compiler;
mod habits;
mod needs;
mod settings;
mod support;
mod warnings;
mod windows;
mod wiring;

pub use attempt::Goal;
pub use builder::Builder;
pub use settings::Settings;
