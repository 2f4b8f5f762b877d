//! Chooses among the drafted calls: those that any test should have, and those that show a planted mistake.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use regex::bytes::Regex;

use crate::assignment::{Assignment, Origin};
use crate::author::Package;
use crate::author::solution::with_hint;
use crate::lang::{Drafted, Language, Languages, Mutant, Strictness};
use crate::machine::Machine;
use crate::model::submission::{Source, Submission};
use crate::run::{Conversation, Ending, Misuse, Program, Request, Voice};

/// This many of a function's first calls are kept, and at most as many again for other reasons.
const BASIC: usize = 10;
/// A function with few answers, such as yes and no, gives each this often.
const TIMES_FOR_AN_ANSWER: usize = 3;
const MOST_PLANTED: usize = 150;
/// A call that takes the solution longer would be too much for a plainer algorithm.
const TIME_FOR_A_CALL: Duration = Duration::from_millis(250);
const TIME_FOR_A_PLANTED_CALL: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Choice {
    /// For each function.
    pub calls: Vec<Vec<String>>,
    pub caught: usize,
    pub planted: usize,
    pub has_fractions: bool,
    pub allocates: bool,
}

/// A call that the solution gets through.
struct Sound<'s> {
    call: &'s str,
    request: Request,
    run: Conversation,
}

/// `trial` is the assignment with every drafted call in it.
pub fn choose(machine: &Machine, name: &str, trial: &Package, functions: &[Drafted]) -> Result<Choice> {
    let folder = machine.sandbox.scratch()?;
    trial.files.iter().try_for_each(|(path, bytes)| folder.write(path, bytes).map(drop))?;
    let assignment = Assignment::load_unfinished(Origin::in_course(folder.path(), name))?;
    let languages = Languages::new(machine, &assignment)?;
    let solution = Submission { sources: assignment.solution().unwrap_or_default(), ..Submission::default() };
    let (language, chosen) = languages.choose(&solution).map_err(anyhow::Error::msg)?;
    let built = language.build(&chosen).map_err(with_hint)?;
    let usual = built.as_written().map_err(with_hint)?;
    ensure!(
        functions.iter().any(|it| !it.calls.is_empty()),
        "no call of the solution's functions could be drafted; write the rubric and the calls by hand, as the manual shows"
    );
    let strict = language.build_as_it_is(&chosen.sources, Strictness::Strict)?.unwrap_or(usual.clone());
    let [mut usual, mut strict] =
        [usual, strict].map(|it| Program::new(machine, assignment.rubric.limits, it));

    let mut sound: Vec<Vec<Sound>> = Vec::new();
    for function in functions {
        let mut own = Vec::new();
        for case in assignment.cases.iter().filter(|case| case.setup.tests.contains(&function.name)) {
            let request = Request::for_case(&assignment, case, &assignment.rubric.readings[0]);
            if is_sound(&strict.run_once(&request, Some(TIME_FOR_A_CALL))?) {
                let (call, run) =
                    (case.call().context("a drafted case is a call")?, usual.run_once(&request, None)?);
                own.extend(is_sound(&run).then_some(Sound { call, request, run }));
            }
        }
        sound.push(own);
    }
    ensure!(
        sound.iter().any(|it| !it.is_empty()),
        "the solution crashes, hangs or misuses memory in every call that was tried"
    );
    let mut kept: Vec<Vec<usize>> =
        sound.iter().zip(functions).map(|(calls, function)| basic(calls, function)).collect();
    let planter =
        Planter { machine, assignment: &assignment, language, functions, sound: &sound, kept: &kept };
    let showings = planter.showings(&chosen.sources)?;
    let mut caught = 0;
    for (function, call) in showings.iter().flatten() {
        if !kept[*function].contains(call) && kept[*function].len() < 2 * BASIC {
            kept[*function].push(*call);
        }
        caught += usize::from(kept[*function].contains(call));
    }
    let has_fraction =
        |it: &Sound| answer(it).as_bytes().windows(2).any(|two| two[0] == b'.' && two[1].is_ascii_digit());
    Ok(Choice {
        calls: kept
            .iter()
            .zip(&sound)
            .map(|(kept, all)| kept.iter().map(|at| all[*at].call.to_owned()).collect())
            .collect(),
        caught,
        planted: showings.len(),
        has_fractions: sound.iter().flatten().any(has_fraction),
        allocates: language.allocates(&built),
    })
}

/// Whatever a solution does by accident, it is likely to be doing with arguments that the handout rules out.
fn is_sound(run: &Conversation) -> bool {
    let errors = [Misuse::Overflow, Misuse::UseAfterFree, Misuse::DoubleFree, Misuse::BadFree];
    static ODD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\b(nan|inf)\b|never set|bad pointer|with no '").expect("a fixed pattern")
    });
    let is_odd = run.said(Voice::Reported).any(|report| ODD.is_match(report));
    run.ending == Ending::Exited(0) && errors.iter().all(|it| run.heap.count(*it) == 0) && !is_odd
}

/// What it gave and printed, without the call.
fn answer(sound: &Sound) -> String {
    let texts = sound.run.events.iter().map(|(voice, bytes)| (voice, String::from_utf8_lossy(bytes)));
    let value = |text: &str| text.rsplit(" gave ").next().unwrap_or_default().replace(sound.call, "");
    texts
        .map(|(voice, text)| if *voice == Voice::Reported { value(&text) + "\n" } else { text.into_owned() })
        .collect()
}

/// The calls in a row come last in `calls`, and one of them is enough.
fn basic(calls: &[Sound], function: &Drafted) -> Vec<usize> {
    let in_a_row = function.calls_in_a_row();
    let first_in_a_row = calls.iter().position(|sound| in_a_row.iter().any(|call| call == sound.call));
    let answers: Vec<String> = calls[..first_in_a_row.unwrap_or(calls.len())].iter().map(answer).collect();
    let mut times: HashMap<&str, usize> = answers.iter().map(|answer| (answer.as_str(), 0)).collect();
    let wanted = match times.len() {
        ..=3 => TIMES_FOR_AN_ANSWER,
        4..=BASIC => 1,
        _ => 0,
    };
    let mut kept = Vec::new();
    for (at, answer) in answers.iter().enumerate() {
        let times = times.entry(answer).or_default();
        if at < BASIC || *times < wanted {
            kept.push(at);
            *times += 1;
        }
    }
    kept.extend(first_in_a_row);
    kept
}

struct Planter<'p> {
    machine: &'p Machine,
    assignment: &'p Assignment,
    language: &'p dyn Language,
    functions: &'p [Drafted],
    sound: &'p [Vec<Sound<'p>>],
    kept: &'p [Vec<usize>],
}

impl Planter<'_> {
    /// For each planted mistake that compiles, the function and the call that first show it, if any does.
    fn showings(&self, sources: &[Source]) -> Result<Vec<Option<(usize, usize)>>> {
        let files = sources.iter().enumerate();
        let all: Vec<_> = files
            .flat_map(|(file, it)| self.language.plant(it).into_iter().map(move |it| (file, it)))
            .collect();
        let step = all.len().div_ceil(MOST_PLANTED).max(1);
        let try_one = |(file, mutant): &(usize, Mutant)| {
            let mut changed = sources.to_vec();
            changed[*file].text.clone_from(&mutant.text);
            let Some(runnable) = self.language.build_as_it_is(&changed, Strictness::Usual)? else {
                return Ok(None);
            };
            let mut program = Program::new(self.machine, self.assignment.rubric.limits, runnable);
            let holds = |it: &Drafted| {
                (sources.len() == 1 || it.file == sources[*file].name) && it.lines.contains(&mutant.line)
            };
            self.showing(&mut program, self.functions.iter().position(holds)).map(Some)
        };
        let tried: Result<Vec<_>> = all.par_iter().step_by(step).with_max_len(1).map(try_one).collect();
        Ok(tried?.into_iter().flatten().collect())
    }

    /// A mistake in a helper may show in any function.
    fn showing(&self, program: &mut Program, within: Option<usize>) -> Result<Option<(usize, usize)>> {
        let functions = (0..self.functions.len()).filter(|it| within.is_none_or(|own| own == *it));
        let mut calls: Vec<(usize, usize)> =
            functions.flat_map(|it| (0..self.sound[it].len()).map(move |at| (it, at))).collect();
        calls.sort_by_key(|(function, at)| (!self.kept[*function].contains(at), *at));
        for (function, at) in calls {
            let Sound { request, run: right, .. } = &self.sound[function][at];
            let run = program.run_once(request, Some(TIME_FOR_A_PLANTED_CALL.max(right.cpu * 4)))?;
            let left = |run: &Conversation| (run.heap.faults.len(), run.heap.count(Misuse::GivenLeak));
            if !run.is_like(right) || left(&run) != left(right) {
                return Ok(Some((function, at)));
            }
        }
        Ok(None)
    }
}
