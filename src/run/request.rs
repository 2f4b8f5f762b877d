//! Everything that one run is given. Equal requests to one program give equal conversations.

use anyhow::Result;
use serde::Serialize;
use serde_bytes::ByteBuf;

use super::dice::Dice;
use super::way::Way;
use crate::assignment::{Assignment, Case, DataFile, Input, Reading, Stderr, as_found};
use crate::sandbox::Scratch;

/// What format 1 called every program.
const NAMELESS: &str = "program";

#[derive(Clone, Serialize)]
pub struct Request {
    /// What a C program finds in `argv[0]`.
    pub name: String,
    pub args: Vec<String>,
    pub input: Input,
    pub end_of_input: bool,
    /// Whether `fflush(stdin)` works as on Windows although the input ends.
    pub flush_drops_line: bool,
    pub files: Vec<(String, ByteBuf)>,
    /// The names and patterns of files to read back afterwards.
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
    pub switches: Option<Switches>,
}

/// For a build that has edits behind switches.
#[derive(Clone, Default, Serialize)]
pub struct Switches {
    /// A site, and the version of it to run.
    pub versions: Vec<(usize, usize)>,
    /// It counts as spinning after this many sites, and as flooding after this many bytes.
    pub most_steps: u64,
    pub most_output: u64,
    /// It proposes each site's number when it first runs it, and whenever that site prints.
    pub is_traced: bool,
}

impl Request {
    pub fn new(input: Input) -> Request {
        Request {
            name: NAMELESS.to_owned(),
            args: vec![],
            input,
            end_of_input: true,
            flush_drops_line: false,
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
            switches: None,
        }
    }

    /// Asks a function of the driver which numbers the program may be using for the assignment's constants.
    /// `named` are the numbers that the program's source gives names to.
    pub fn for_constants(function: &str, named: &[(String, i64)]) -> Request {
        Request {
            call: Some(function.to_owned()),
            constants: named.to_vec(),
            ..Request::new(Input::Typed(vec![]))
        }
    }

    pub fn with_data(self, files: &[DataFile]) -> Request {
        let files = as_found(files).into_iter().map(|(name, bytes)| (name, bytes.to_vec().into()));
        Request { files: files.collect(), ..self }
    }

    /// Puts its files where the program will find them.
    pub(super) fn lay_out(&self, scratch: &Scratch) -> Result<()> {
        self.files.iter().try_for_each(|(name, bytes)| scratch.write(name, bytes).map(drop))
    }

    pub fn set_values(&mut self, constants: &str, reading: &Reading) {
        let settings = reading.settings.iter().map(|(name, value)| format!(" {name}={value}"));
        self.values = [constants.to_owned()].into_iter().chain(settings).collect();
    }

    pub fn for_case(assignment: &Assignment, case: &Case, reading: &Reading) -> Request {
        let setup = &case.setup;
        Request {
            name: name_in(assignment, case, reading),
            args: setup.args.clone(),
            end_of_input: setup.end_of_input,
            wanted_files: case.compare.files().to_vec(),
            keeps_stderr_apart: case.stderr() != Stderr::WithOutput,
            seed: setup.rolls.seed,
            fixed: match setup.rolls.sides.is_empty() {
                true => Dice::for_draws(setup.rolls.seed, &setup.rolls.draws, draw_offset(case)),
                false => Way::default().numbers(&setup.rolls),
            },
            call: case.call().map(String::from),
            ..Request::new(setup.input.clone()).with_data(&assignment.case_files(case, reading))
        }
    }
}

/// `./` and the assignment's name, unless the expected output was stored with the older name in it.
fn name_in(assignment: &Assignment, case: &Case, reading: &Reading) -> String {
    let name = format!("./{}", crate::text::base_name(assignment.name()));
    let recording =
        assignment.kit.as_ref().and_then(|kit| kit.recordings.get(&reading.name)?.get(&case.name));
    let stated = String::from_utf8_lossy(case.stated().unwrap_or_default());
    let patterns = case.patterns().into_iter().flat_map(|it| &it.matches).map(|it| it.as_str());
    let recorded = recording.into_iter().flat_map(|it| &it.events).map(|(_, text)| text.as_str());
    let stored: Vec<&str> = patterns.chain(recorded).chain([&*stated]).collect();
    let holds = |word: &str| stored.iter().any(|text| text.contains(word));
    if holds(NAMELESS) && !holds(&name[1..]) { NAMELESS.to_owned() } else { name }
}

/// The lowest draw, which a `rand()` of 0 stands for.
pub fn draw_offset(case: &Case) -> i32 {
    case.facts().and_then(|facts| facts.draw()).map_or(1, |(_, draw)| draw.from)
}

/// Whether a printed value looks like `argv[0]`, which students may as well write out in their own way.
pub fn may_be_own_name(value: &str) -> bool {
    value == NAMELESS || value.strip_prefix("./").is_some_and(|name| !name.contains(['/', '.', ' ']))
}
