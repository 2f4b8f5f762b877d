//! Compiles a C program, renames its symbols and links it with the runtime.

mod assembly;
mod builder;
mod compiler;
mod support;
mod warnings;
mod windows;
mod wiring;

pub use builder::{Builder, Settings};
