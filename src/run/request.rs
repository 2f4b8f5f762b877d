//! Everything that one run is given. Equal requests to one program give equal conversations.

use serde::Serialize;
use serde_bytes::ByteBuf;

use super::Dice;
use crate::assignment::{Assignment, Case, Input, Reading, Stderr};

#[derive(Clone, Serialize)]
pub struct Request {
    pub args: Vec<String>,
    pub input: Input,
    pub end_of_input: bool,
    pub files: Vec<(String, ByteBuf)>,
    /// Files to read back afterwards.
    pub wanted_files: Vec<String>,
    pub keeps_stderr_apart: bool,
    pub seed: u64,
    /// What `rand()` gives first.
    pub fixed: Vec<i32>,
    pub environment: Vec<(String, String)>,
    pub call: Option<String>,
    /// The functions to replace.
    pub stand_ins: Vec<String>,
    /// For `grader_value`: "name=number name=number".
    pub values: String,
    /// For `grader_constant`.
    pub constants: Vec<(String, i64)>,
}

impl Request {
    pub fn new(input: Input) -> Request {
        Request {
            args: vec![],
            input,
            end_of_input: true,
            files: vec![],
            wanted_files: vec![],
            keeps_stderr_apart: false,
            seed: 0,
            fixed: vec![],
            environment: vec![],
            call: None,
            stand_ins: vec![],
            values: String::new(),
            constants: vec![],
        }
    }

    pub fn for_case(assignment: &Assignment, case: &Case, reading: &Reading) -> Request {
        let files = assignment.case_files(case, reading).into_iter();
        Request {
            args: case.args.clone(),
            end_of_input: case.end_of_input,
            files: files.map(|(name, bytes)| (name, bytes.to_vec().into())).collect(),
            wanted_files: case.compare.files().to_vec(),
            keeps_stderr_apart: case.stderr() != Stderr::WithOutput,
            seed: case.seed,
            fixed: Dice::for_draws(case.seed, &case.draws, draw_offset(case)),
            call: case.call.clone(),
            ..Request::new(case.input.clone())
        }
    }
}

/// The lowest draw, which a `rand()` of 0 stands for.
pub fn draw_offset(case: &Case) -> i32 {
    case.facts.as_ref().and_then(|facts| facts.draw()).map_or(1, |(_, draw)| draw.from)
}
