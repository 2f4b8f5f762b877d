//! Asks the driver which numbers a program may be using for the assignment's constants.

use anyhow::Result;

use crate::assignment::{Input, Reading};
use crate::lang::c::inspect::Outline;
use crate::run::{Program, Request, Voice};

/// Each is "name=number name=number". Those made before a crash still count.
pub fn proposals(program: &mut Program, entry: &str, outline: &Outline) -> Result<Vec<String>> {
    let request = Request {
        call: Some(entry.to_owned()),
        constants: outline.constants(),
        ..Request::new(Input::Typed(vec![]))
    };
    let conversation = program.run_briefly(&request)?;
    Ok(conversation
        .said(Voice::Proposed)
        .map(|proposal| String::from_utf8_lossy(proposal).into_owned())
        .collect())
}

/// What `grader_value` knows.
pub fn values(constants: &str, reading: &Reading) -> String {
    reading
        .settings
        .iter()
        .fold(constants.to_owned(), |values, (name, value)| format!("{values} {name}={value}"))
}
