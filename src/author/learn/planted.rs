//! The solution with one mistake planted in it, many times over, and which inputs show each mistake.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;

use super::Subject;
use super::solution::{Run, Solution};
use crate::assignment::Limits;
use crate::lang::Strictness;
use crate::machine::Machine;
use crate::model::crash::Crash;
use crate::run::{Conversation, Program, Request, Runnable};

/// Each costs a compile. A longer solution gets an even sample of its mistakes.
const MOST_PLANTED: usize = 140;
/// How many runs all the survivors share, in looking for an input that catches them.
const RUNS_FOR_SURVIVORS: usize = 8_000;
/// Far more than any found case needs, so that only an endless loop is stopped.
const TIME_FOR_A_RUN: Duration = Duration::from_millis(100);
/// An endless loop that prints is stopped at this much output, or at twice the solution's.
const OUTPUT_KB: usize = 16;

pub struct Planted<'a> {
    machine: &'a Machine,
    limits: Limits,
    mistakes: Vec<Mistake>,
}

struct Mistake {
    /// Such as "line 12: `<` became `<=`".
    what: String,
    runnable: Arc<Runnable>,
    is_caught: bool,
}

/// An input, and what the solution does with it.
type Test = (Request, Arc<Conversation>);

impl<'a> Planted<'a> {
    /// Builds them on the other cores while this one does `work`.
    pub fn beside<T>(subject: &Subject<'a>, work: impl FnOnce() -> Result<T>) -> Result<(T, Planted<'a>)> {
        let Subject { machine, language, sources, limits, .. } = *subject;
        let files = sources.iter().enumerate();
        let all: Vec<_> =
            files.flat_map(|(file, it)| language.plant(it).into_iter().map(move |it| (file, it))).collect();
        let count = all.len().min(MOST_PLANTED / language.pace().build);
        let build = |at: usize| {
            let ((file, mutant), mut sources) = (&all[at * all.len() / count], sources.to_vec());
            sources[*file].text.clone_from(&mutant.text);
            let what = format!("line {}: {}", mutant.line, mutant.what);
            let runnable = language.build_as_it_is(&sources, Strictness::Usual)?;
            Ok(runnable.map(|runnable| Mistake { what, runnable, is_caught: false }))
        };
        let mut built: Result<Vec<Option<Mistake>>> = Ok(vec![]);
        let done = rayon::in_place_scope(|scope| {
            scope.spawn(|_| built = (0..count).into_par_iter().with_max_len(1).map(build).collect());
            work()
        });
        Ok((done?, Planted { machine, limits, mistakes: built?.into_iter().flatten().collect() }))
    }

    pub fn count(&self) -> usize {
        self.mistakes.len()
    }

    /// Gives how many have been caught so far.
    pub fn try_on(&mut self, runs: &[Rc<Run>], solution: &mut Solution) -> Result<usize> {
        for (mistake, _) in self.first_to_catch(runs, solution, usize::MAX)? {
            self.mistakes[mistake].is_caught = true;
        }
        Ok(self.mistakes.iter().filter(|it| it.is_caught).count())
    }

    /// For each survivor that these runs catch, its index and that of the first run that does.
    pub fn search(&self, runs: &[Rc<Run>], solution: &mut Solution) -> Result<Vec<(usize, usize)>> {
        let survivors = self.mistakes.iter().filter(|it| !it.is_caught).count();
        self.first_to_catch(runs, solution, RUNS_FOR_SURVIVORS / 2 / solution.pace.run / survivors.max(1))
    }

    /// What the mistake is, unless it has been caught.
    pub fn survivor(&self, mistake: usize) -> Option<&str> {
        Some(&self.mistakes[mistake]).filter(|it| !it.is_caught).map(|it| it.what.as_str())
    }

    /// For each mistake, the runs in which it shows: what the solution did, and what was done instead.
    pub fn showings(
        &self,
        runs: &[Rc<Run>],
        solution: &mut Solution,
    ) -> Result<Vec<Vec<[Arc<Conversation>; 2]>>> {
        let tests = tests(runs, solution)?;
        let showings = |mistake: &Mistake| {
            let (mut program, mut shown) = (self.program(mistake, &tests), Vec::new());
            for test in &tests {
                let Some(wrong) = shows(&mut program, test)? else { continue };
                let is_slow = wrong.crash().is_some_and(Crash::is_runaway);
                shown.push([test.1.clone(), Arc::new(wrong)]);
                if is_slow {
                    break;
                }
            }
            Ok(shown)
        };
        self.mistakes.par_iter().with_max_len(1).map(showings).collect()
    }

    fn first_to_catch(
        &self,
        runs: &[Rc<Run>],
        solution: &mut Solution,
        most: usize,
    ) -> Result<Vec<(usize, usize)>> {
        let tests = tests(&runs[..runs.len().min(most)], solution)?;
        let first = |(index, mistake): (usize, &Mistake)| {
            let mut program = self.program(mistake, &tests);
            for (at, test) in tests.iter().enumerate().filter(|_| !mistake.is_caught) {
                if shows(&mut program, test)?.is_some() {
                    return Ok(Some((index, at)));
                }
            }
            Ok(None)
        };
        let found: Result<Vec<_>> = self.mistakes.par_iter().enumerate().with_max_len(1).map(first).collect();
        Ok(found?.into_iter().flatten().collect())
    }

    fn program(&self, mistake: &Mistake, tests: &[Test]) -> Program<'a> {
        let sizes =
            tests.iter().map(|(_, right)| right.events.iter().map(|(_, bytes)| bytes.len()).sum::<usize>());
        let output_kb = (sizes.max().unwrap_or(0) / 512).max(OUTPUT_KB) as u32;
        Program::new(self.machine, Limits { output_kb, ..self.limits }, mistake.runnable.clone())
    }
}

fn tests(runs: &[Rc<Run>], solution: &mut Solution) -> Result<Vec<Test>> {
    runs.iter().map(|run| Ok((run.sample.request(), solution.plainly(&run.sample)?))).collect()
}

/// What the program does, if that is not what the solution does. The exit status alone is seldom marked.
fn shows(program: &mut Program, (request, right): &Test) -> Result<Option<Conversation>> {
    let run = program.run_once(request, Some(TIME_FOR_A_RUN.max(right.cpu * 10)))?;
    Ok((run.events != right.events || run.files != right.files || run.crash().is_some()).then_some(run))
}
