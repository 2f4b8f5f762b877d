//! What should happen in each case: by a built-in game, the solution, a command, or a kit's recordings.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use super::constants;
use crate::assignment::{self, Assignment, Case, Reading, Recording};
use crate::cache::Cache;
use crate::lang::c::build::{self, Builder, Built, Invocation, Runnable};
use crate::lang::c::inspect::Outline;
use crate::machine::{Machine, once};
use crate::model::submission::Submission;
use crate::run::{self, Conversation, Ending, Program, Request, Voice};

const VOICES: [(Voice, &str); 4] = [
    (Voice::Printed, "printed"),
    (Voice::Stderr, "stderr"),
    (Voice::Typed, "typed"),
    (Voice::Reported, "reported"),
];

pub struct Reference<'a> {
    machine: &'a Machine,
    assignment: &'a Assignment,
    /// With its numbers for the constants.
    solution: OnceLock<Result<(Mutex<Program<'a>>, String)>>,
    command: OnceLock<Result<Mutex<Program<'a>>>>,
}

impl<'a> Reference<'a> {
    pub fn new(machine: &'a Machine, assignment: &'a Assignment) -> Reference<'a> {
        Reference { machine, assignment, solution: OnceLock::new(), command: OnceLock::new() }
    }

    /// `draws` are the moves that a submission announced.
    pub fn run(
        &self,
        builder: &Builder,
        case: &Case,
        reading: &Reading,
        draws: Option<&[i32]>,
    ) -> Result<Option<Arc<Conversation>>> {
        let assignment = self.assignment;
        let has_reference = || assignment.rubric.reference.is_some() || assignment.solution().is_some();
        if !(case.needs_reference()
            || case.compare.checker.is_some() && case.expect.is_none() && has_reference())
        {
            return Ok(None);
        }
        if let Some(recording) =
            assignment.kit.as_ref().and_then(|kit| kit.recordings.get(&reading.name)?.get(&case.name))
        {
            return Ok(Some(Arc::new(played_back(recording, case))));
        }
        let mut request = Request::for_case(assignment, case, reading);
        if let Some(draws) = draws {
            request.fixed =
                draws.iter().map(|draw| draw.saturating_sub(run::draw_offset(case)).max(0)).collect();
        }
        let listed: Vec<String> = draws.unwrap_or(&case.draws).iter().map(i32::to_string).collect();
        let settings = reading
            .settings
            .iter()
            .map(|(name, value)| (format!("GRADER_{}", name.to_uppercase()), value.to_string()));
        request.environment = settings.chain([("GRADER_DRAWS".to_owned(), listed.join(","))]).collect();

        let program = match assignment.rubric.reference.as_ref().filter(|_| case.call.is_none()) {
            Some(assignment::Reference::Game(name)) => {
                let game = crate::reference::game(name).context("there is no such game")?;
                return Ok(Some(Arc::new(run::play(game, &request, reading))));
            }
            Some(assignment::Reference::Command(command)) => {
                once(&self.command, || self.start_command(command))?
            }
            None => {
                let (program, constants) = once(&self.solution, || self.build_solution(builder))?;
                if case.call.is_some() {
                    request.stand_ins =
                        assignment.prototypes.iter().map(|prototype| prototype.name.clone()).collect();
                    request.values = constants::values(constants, reading);
                }
                program
            }
        };
        let conversation = program.lock().unwrap_or_else(PoisonError::into_inner).run(&request)?;
        if let Some(crash) = conversation.crash() {
            bail!("the reference of `{}` {} in the case `{}`", assignment.name(), crash.what(), case.name);
        }
        Ok(Some(conversation))
    }

    pub fn save(&self) {
        let solution = self.solution.get().and_then(|it| it.as_ref().ok()).map(|(program, _)| program);
        for program in solution.into_iter().chain(self.command.get().and_then(|it| it.as_ref().ok())) {
            program.lock().unwrap_or_else(PoisonError::into_inner).save(&self.machine.cache);
        }
    }

    fn build_solution(&self, builder: &Builder) -> Result<(Mutex<Program<'a>>, String)> {
        let (assignment, name) = (self.assignment, self.assignment.name());
        let sources = assignment
            .solution()
            .with_context(|| format!("`{name}` has no solution under reference/{name}"))?;
        let submission = Submission { sources, ..Submission::default() };
        let chosen = build::choose(&submission, &assignment.rubric)
            .map_err(|cause| anyhow::anyhow!("the solution of `{name}` cannot be built: {cause}"))?;
        let (limits, key) = (assignment.rubric.limits, builder.key(&chosen)?);
        let mut program =
            Program::recall(self.machine, limits, &self.machine.cache, key, || builder.build(&chosen))?;
        let built = program.built.clone();
        if let Some(error) = built.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            bail!(
                "the solution of `{name}` does not compile: {}:{}: {}",
                error.file,
                error.line,
                error.message
            );
        }
        if let Some(repair) = built.repairs.first() {
            bail!(
                "the solution of `{name}` does not compile: see {}:{}",
                repair.place.file,
                repair.place.line
            );
        }
        let mut constants = String::new();
        for entry in &assignment.rubric.functions.constants {
            if constants.is_empty() {
                let proposals =
                    constants::proposals(&mut program, entry, &Outline::of(&built.sources, &built.symbols))?;
                constants = proposals.into_iter().next().unwrap_or_default();
            }
        }
        ensure!(
            !constants.is_empty() || assignment.rubric.functions.constants.is_empty(),
            "the driver of `{name}` proposes no constants for its solution"
        );
        Ok((Mutex::new(program), constants))
    }

    fn start_command(&self, command: &[String]) -> Result<Mutex<Program<'a>>> {
        command_program(
            self.machine,
            self.assignment,
            Invocation::of(command, &self.assignment.files.reference),
        )
        .map(Mutex::new)
    }
}

/// One of the assignment's own commands, ready to run.
pub fn command_program<'a>(
    machine: &'a Machine,
    assignment: &Assignment,
    invocation: Invocation,
) -> Result<Program<'a>> {
    let limits = assignment.rubric.limits;
    let key = Cache::key(&(&invocation, invocation.tool(machine, "")?.stamp(), limits));
    Program::recall(machine, limits, &machine.cache, key, || {
        Ok(Built { runnable: Some(Runnable::Invoked(invocation)), ..Built::default() })
    })
}

pub fn recording(conversation: &Conversation) -> Recording {
    let text = |bytes: &[u8]| bytes.iter().map(|byte| char::from(*byte)).collect::<String>();
    let name =
        |voice: &Voice| VOICES.iter().find(|(known, _)| known == voice).map(|(_, name)| name.to_string());
    Recording {
        events: conversation
            .events
            .iter()
            .filter_map(|(voice, bytes)| Some((name(voice)?, text(bytes))))
            .collect(),
        exit_status: if let Ending::Exited(status) = conversation.ending { Some(status) } else { None },
        files: conversation
            .files
            .iter()
            .filter_map(|(name, bytes)| Some((name.clone(), text(bytes.as_ref()?))))
            .collect(),
    }
}

fn played_back(recording: &Recording, case: &Case) -> Conversation {
    let bytes = |text: &String| text.chars().map(|c| c as u8).collect::<Vec<u8>>().into();
    let voice = |name: &str| VOICES.iter().find(|(_, known)| *known == name).map(|(voice, _)| *voice);
    Conversation {
        events: recording
            .events
            .iter()
            .filter_map(|(name, text)| Some((voice(name)?, bytes(text))))
            .collect(),
        ending: recording.exit_status.map_or(Ending::AskedForMore, Ending::Exited),
        files: case
            .compare
            .files()
            .iter()
            .map(|name| (name.clone(), recording.files.get(name).map(bytes)))
            .collect(),
        ..Conversation::default()
    }
}
