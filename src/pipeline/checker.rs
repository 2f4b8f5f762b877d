//! Has an instructor's command judge a program's output.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use serde::Serialize;

use super::reference::Reference;
use crate::assignment::Input;
use crate::cache::Key;
use crate::compare::{Trial, readable};
use crate::digest::Digest;
use crate::run::{Conversation, Ending, Program, Request, Voice};

#[derive(Serialize)]
struct VerdictKey<'r> {
    /// The checker's command, files and tool.
    checker: Digest,
    request: &'r Request,
}

impl Key for VerdictKey<'_> {
    type Value = Conversation;
}

/// Runs the case's checker, if it has one. The run is remembered among those of the student's `program`.
pub fn verdict(
    reference: &Reference,
    program: &mut Program,
    trial: &Trial,
) -> Result<Option<Arc<Conversation>>> {
    let case = trial.case;
    let Some(checker) = case.checker().and_then(|command| reference.checker(command)) else {
        return Ok(None);
    };
    let request = request(trial);
    let verdict = program.remember(&VerdictKey { checker: checker.key, request: &request }, |_| {
        let verdict = reference.program_of(checker).run(&request)?;
        // An exception ends most languages with status 1 too, but it writes to standard error.
        let errors = verdict.all(Voice::Stderr);
        match verdict.ending {
            Ending::Exited(0) => Ok((*verdict).clone()),
            Ending::Exited(1) if errors.is_empty() => Ok((*verdict).clone()),
            _ => Err(case.in_error(anyhow!(
                "the checker failed in the case `{}`: {}",
                case.name,
                readable(&errors).trim()
            ))),
        }
    });
    verdict.map(Some)
}

/// The checker finds `input`, `output`, `expected` and the files that the program wrote beside it.
fn request(trial: &Trial) -> Request {
    let (case, actual) = (trial.case, &trial.actual);
    let input = match &case.setup.input {
        Input::Typed(lines) => lines.iter().flat_map(|line| [line, "\n"]).collect::<String>().into_bytes(),
        Input::AllAtOnce(bytes) => bytes.clone(),
    };
    let of_reference = || trial.expected.as_ref().map(|expected| expected.all(Voice::Printed));
    let expected = case.stated().map(<[u8]>::to_vec).or_else(of_reference).unwrap_or_default();
    let written = actual.files.iter().filter_map(|(name, bytes)| Some((name.clone(), bytes.clone()?)));
    let given = [("input", input), ("output", actual.all(Voice::Printed)), ("expected", expected)];
    Request {
        args: case.setup.args.clone(),
        keeps_stderr_apart: true,
        files: written.chain(given.map(|(name, bytes)| (name.to_owned(), bytes.into()))).collect(),
        ..Request::new(Input::Typed(vec![]))
    }
}
