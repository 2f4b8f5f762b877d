//! What should happen in each case: by a built-in game, the solution, a command, or a kit's recordings.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;

use super::recording::played_back;
use crate::assignment::{self, Assignment, By, Case, FileSet, Reading, is_toml};
use crate::cache::Key;
use crate::compare::{Trial, facts, in_order};
use crate::digest::Digest;
use crate::lang::{BuildKey, Languages};
use crate::machine::{Machine, once};
use crate::model::note::Place;
use crate::model::submission::Submission;
use crate::run::{self, Conversation, Invocation, Misuse, Program, Request, Runnable, Voice};

pub struct Reference<'a> {
    pub assignment: &'a Assignment,
    /// The CPU time of its slowest case.
    pub slowest: Duration,
    machine: &'a Machine,
    languages: Arc<Languages<'a>>,
    /// Each of these is made ready when a case first needs it.
    solution: OnceLock<Result<Ready<'a>>>,
    command: OnceLock<Result<Ready<'a>>>,
    checkers: BTreeMap<&'a [String], Command>,
}

struct Ready<'a> {
    program: Mutex<Program<'a>>,
    /// The digest of the key that it was made from.
    key: Digest,
    /// A solution's own numbers for the assignment's constants.
    constants: String,
}

/// One of the assignment's own commands.
pub struct Command {
    runnable: Arc<Runnable>,
    pub key: Digest,
}

#[derive(Serialize)]
struct CommandKey<'c> {
    invocation: &'c Invocation,
    tool: String,
}

impl Key for CommandKey<'_> {
    type Value = ();
}

impl<'a> Reference<'a> {
    /// Plays every case once, and fails if the reference cannot.
    pub fn start(
        machine: &'a Machine,
        assignment: &'a Assignment,
        languages: Arc<Languages<'a>>,
    ) -> Result<Reference<'a>> {
        let (slowest, solution, command, checkers) = Default::default();
        let mut reference =
            Reference { assignment, slowest, machine, languages, solution, command, checkers };
        let mut is_written: BTreeMap<String, bool> = BTreeMap::new();
        for case in &assignment.cases {
            if let Some(command) = case.checker().filter(|it| !reference.checkers.contains_key(it)) {
                let mut scripts = assignment.files.cases.clone();
                scripts.retain(|name, _| !name.contains('/') && !is_toml(name));
                reference.checkers.insert(command, Command::new(machine, command, &scripts)?);
            }
            // What `setup` gives must not depend on whether a student has needed an example yet.
            reference.example(case, &assignment.rubric.readings[0]);
            let Some(expected) = reference.run(case, &assignment.rubric.readings[0], None)? else { continue };
            reference.slowest = reference.slowest.max(expected.cpu);
            for entry in case.compare.files() {
                *is_written.entry(entry.clone()).or_default() |= expected.has_written(entry, case);
            }
        }
        let can_write = !matches!(assignment.rubric.reference, Some(assignment::Reference::Game(_)));
        match is_written.iter().find(|(_, is_written)| !**is_written && assignment.kit.is_none() && can_write)
        {
            Some((file, _)) => {
                bail!(
                    "the cases of `{}` compare the file {file}, which its reference never writes",
                    assignment.name()
                )
            }
            None => Ok(reference),
        }
    }

    /// Stands for the compilers and interpreters that the reference and the checkers need.
    pub fn setup(&self) -> Vec<Digest> {
        self.ready().map(|ready| ready.key).chain(self.checkers.values().map(|checker| checker.key)).collect()
    }

    /// What the reference does in a case, if the case needs one. `moves` are those that a submission announced.
    pub fn run(
        &self,
        case: &Case,
        reading: &Reading,
        moves: Option<&[i32]>,
    ) -> Result<Option<Arc<Conversation>>> {
        let assignment = self.assignment;
        let has_reference = || assignment.rubric.reference.is_some() || assignment.solution().is_some();
        let is_of_use = case.checker().is_some() && case.stated().is_none()
            || case.is_in_order()
            || assignment.rubric.has(By::Memory);
        let recorded =
            assignment.kit.as_ref().and_then(|kit| kit.recordings.get(&reading.name)?.get(&case.name));
        if let Some(recording) = recorded {
            return Ok(Some(Arc::new(played_back(recording, case))));
        }
        if !(case.needs_reference() || is_of_use && has_reference()) {
            return Ok(None);
        }
        self.play(case, reading, moves).map(Some)
    }

    /// A run that passes a case's patterns, to show beside one that fails them. No mark depends on there being one.
    pub fn example(&self, case: &Case, reading: &Reading) -> Option<Arc<Conversation>> {
        let patterns = case.patterns().filter(|it| !it.matches.is_empty() || !it.never.is_empty())?;
        let run = self.play(case, reading, None).ok()?;
        let printed = String::from_utf8_lossy(&run.all(Voice::Printed)).into_owned();
        let passes = patterns.matches.iter().all(|it| it.is_match(&printed))
            && !patterns.never.iter().any(|it| it.is_match(&printed));
        passes.then_some(run)
    }

    fn play(&self, case: &Case, reading: &Reading, moves: Option<&[i32]>) -> Result<Arc<Conversation>> {
        let (assignment, mut request) = (self.assignment, self.request(case, reading, moves));
        let ready = match assignment.rubric.reference.as_ref().filter(|_| !case.is_call()) {
            Some(assignment::Reference::Game(name)) => {
                let game = crate::reference::game(name).context("there is no such game")?;
                return Ok(Arc::new(run::play(game, &request, reading)));
            }
            Some(assignment::Reference::Command(command)) => {
                once(&self.command, || self.start_command(command))?
            }
            None => once(&self.solution, || self.build_solution())?,
        };
        if case.is_call() && case.written_call().is_none() {
            request.stand_ins.clone_from(&assignment.functions);
            request.set_values(&ready.constants, reading);
        }
        let conversation = ready.program.lock().unwrap_or_else(PoisonError::into_inner).run(&request)?;
        match conversation.crash() {
            Some(crash) => Err(case.in_error(anyhow!(
                "the reference of `{}` {crash} in the case `{}`",
                assignment.name(),
                case.name
            ))),
            None => Ok(conversation),
        }
    }

    /// A sentence for each fact that the cases cannot check, as when its wording has a typo.
    pub fn notes_on_facts(&self) -> Result<Vec<String>> {
        let mut by_file: BTreeMap<&String, Vec<Trial>> = BTreeMap::new();
        for case in self.assignment.cases.iter().filter(|case| case.facts().is_some()) {
            let expected = self.run(case, &self.assignment.rubric.readings[0], None)?;
            if let Some(file) = &case.origin.facts {
                by_file.entry(file).or_default().push(Trial { expected, ..Trial::not_run(case) });
            }
        }
        let mut notes = Vec::new();
        for (file, trials) in by_file {
            let spots = trials[0]
                .case
                .facts()
                .map(|all| {
                    if all.in_order {
                        in_order::weak_spots(all, trials)
                    } else {
                        facts::weak_spots(all, trials)
                    }
                })
                .unwrap_or_default();
            notes.extend(
                spots.iter().map(|spot| format!("{}: {spot}", self.assignment.origin.case_path(file))),
            );
        }
        Ok(notes)
    }

    /// Says so if the solution's own leaks keep those of students from being looked for.
    pub fn note_on_leaks(&self) -> Result<Option<String>> {
        let (rubric, cases) = (&self.assignment.rubric, &self.assignment.cases);
        let mut places = Vec::new();
        for case in cases.iter().filter(|_| rubric.has(By::Memory)) {
            let run = self.run(case, &rubric.readings[0], None)?.unwrap_or_default();
            places.extend(
                run.heap.faults.iter().find(|it| it.misuse == Misuse::Leak).and_then(|it| it.at.clone()),
            );
        }
        Ok(places.first().map(|Place { file, line }| {
            let share = format!("{} of the {} cases", places.len(), cases.len());
            format!("the solution does not free what it allocates at {file}:{line}, so leaks cost nothing in {share}")
        }))
    }

    pub fn checker(&self, command: &[String]) -> Option<&Command> {
        self.checkers.get(command)
    }

    pub fn program_of(&self, command: &Command) -> Program<'a> {
        Program::new(self.machine, self.assignment.rubric.limits, command.runnable.clone())
    }

    fn request(&self, case: &Case, reading: &Reading, moves: Option<&[i32]>) -> Request {
        let mut request = Request::for_case(self.assignment, case, reading);
        if let Some(moves) = moves {
            request.fixed = moves.iter().map(|it| it.saturating_sub(run::draw_offset(case)).max(0)).collect();
        }
        let listed: Vec<String> =
            moves.unwrap_or(&case.setup.rolls.draws).iter().map(i32::to_string).collect();
        let variable =
            |(name, value): (&String, &i64)| (format!("GRADER_{}", name.to_uppercase()), value.to_string());
        let settings = reading.settings.iter().map(variable);
        request.environment = settings.chain([("GRADER_DRAWS".to_owned(), listed.join(","))]).collect();
        request
    }

    fn build_solution(&self) -> Result<Ready<'a>> {
        let (assignment, name, cache) = (self.assignment, self.assignment.name(), &self.machine.cache);
        let sources = assignment
            .solution()
            .with_context(|| format!("`{name}` has no solution under reference/{name}"))?;
        let (language, chosen) = (self.languages.choose(&Submission { sources, ..Submission::default() }))
            .map_err(|cause| anyhow!("the solution of `{name}` cannot be built: {cause}"))?;
        let key = BuildKey::new(self.machine, language, &chosen)?;
        let built = cache.remember(&key, || language.build(&chosen))?;
        let runnable =
            built.as_written().with_context(|| format!("the solution of `{name}` does not compile"))?;
        let mut program =
            Program::new(self.machine, assignment.rubric.limits, runnable).recalled(cache, key.digest());

        let (proposers, mut constants) = (&assignment.rubric.functions.constants, None);
        for function in proposers {
            if constants.is_none() {
                let request = Request::for_constants(function, &language.inspect(&built).constants);
                constants = program.run(&request)?.proposals().next();
            }
        }
        ensure!(
            constants.is_some() || proposers.is_empty(),
            "the driver of `{name}` proposes no constants for its solution"
        );
        Ok(Ready {
            program: Mutex::new(program),
            key: key.digest(),
            constants: constants.unwrap_or_default(),
        })
    }

    fn start_command(&self, command: &[String]) -> Result<Ready<'a>> {
        let command = Command::new(self.machine, command, &self.assignment.files.reference)?;
        let program = self.program_of(&command).recalled(&self.machine.cache, command.key);
        Ok(Ready { program: Mutex::new(program), key: command.key, constants: String::new() })
    }

    fn ready(&self) -> impl Iterator<Item = &Ready<'a>> {
        [&self.solution, &self.command].into_iter().filter_map(|cell| cell.get()?.as_ref().ok())
    }
}

impl Drop for Reference<'_> {
    fn drop(&mut self) {
        for ready in self.ready() {
            ready.program.lock().unwrap_or_else(PoisonError::into_inner).save(&self.machine.cache);
        }
    }
}

impl Command {
    fn new(machine: &Machine, command: &[String], folder: &FileSet) -> Result<Command> {
        let invocation = Invocation::of(command, folder);
        let key =
            CommandKey { invocation: &invocation, tool: invocation.tool(machine, "")?.stamp() }.digest();
        Ok(Command { runnable: Arc::new(Runnable::Invoked(invocation)), key })
    }
}
