//! Learns an assignment from its solution: what it says, and which inputs test it.
//!
//! `solution` runs it with probes. `explore` tries many inputs, which `vary` makes within what `allowed` takes the
//! handout to allow. `choose` keeps those that meet a `goals` goal or catch a `planted` mistake. `wordings`, `roles`
//! and `facts` turn what it printed into facts, and `files` writes it all down. Every search has a budget in steps
//! and a fixed seed, so the same solution always gives the same files.

mod allowed;
mod answers;
mod choose;
mod explore;
mod facts;
mod file_use;
mod files;
mod goals;
mod planted;
mod roles;
mod solution;
mod vary;
mod wordings;

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

pub use self::choose::Found;
use self::explore::Explorer;
use self::facts::Drafts;
pub use self::files::{EVER_FOUND, FACTS, case_keys, earlier_finds, write_down};
use self::planted::Planted;
pub use self::solution::Sample;
use self::solution::{Run, Solution};
use super::coverage::Coverage;
use crate::assignment::{DataFile, Limits};
use crate::lang::Language;
use crate::machine::Machine;
use crate::model::submission::Source;

/// The stages, as the progress bar counts them.
const STAGES: u64 = 5;

pub struct Subject<'a> {
    pub machine: &'a Machine,
    pub language: &'a dyn Language,
    pub sources: &'a [Source],
    pub limits: Limits,
    /// The lecturer's own inputs.
    pub examples: Vec<Sample>,
    /// The data files for inputs that have to be invented.
    pub data: Vec<DataFile>,
    /// Cases that were found before: those that the lecturer kept, and those that they dropped.
    pub kept: Vec<Sample>,
    pub dropped: Vec<Sample>,
}

pub struct Lesson {
    /// The examples, each with the random numbers that it is to be played with.
    pub examples: Vec<Sample>,
    pub found: Vec<Found>,
    pub facts: Drafts,
    pub coverage: Coverage,
    /// How many planted mistakes the examples catch, how many all the cases do, and how many there are.
    pub caught: [usize; 3],
    /// Whether an example ends with an exit status other than 0.
    pub has_failing_exit: bool,
    pub uses_stderr: bool,
    pub is_random: bool,
    /// The files that the solution writes, changes or removes in any case.
    pub written: BTreeSet<String>,
    /// What the lecturer should look at.
    pub notes: Vec<String>,
}

pub fn learn(subject: &Subject) -> Result<Lesson> {
    let bar = ProgressBar::new(STAGES).with_style(ProgressStyle::with_template("{msg:28} {wide_bar}")?);
    let stage = |name: &'static str| {
        bar.inc(u64::from(!bar.message().is_empty()));
        bar.set_message(name);
    };
    stage("Running the solution");
    let mut solution = Solution::new(subject)?;
    let examples = solution.examples(&subject.examples)?;
    let (kept, dropped) = (solution.runs(&subject.kept)?, solution.runs(&subject.dropped)?);

    stage("Trying other inputs");
    let mut explorer = Explorer::new(&mut solution, &examples, &subject.data);
    let (explored, mut planted) = Planted::beside(subject, || explorer.explore())?;

    stage("Choosing cases");
    let given: Vec<Rc<Run>> = examples.iter().chain(&kept).cloned().collect();
    let caught_before = planted.try_on(&examples, explorer.solution)?;
    let found = choose::choose(&mut explorer, &explored, &given, &dropped, &mut planted)?;
    let cases: Vec<Rc<Run>> = given.iter().chain(found.iter().map(|it| &it.run)).cloned().collect();

    stage("Learning the facts");
    let mut facts = Drafts::of(&solution.survey, &cases, &explored.allowed);
    stage("Seeing what follows");
    let caught = facts.learn_what_follows(&planted, &cases, &mut solution)?;
    bar.finish_and_clear();

    if cases
        .iter()
        .flat_map(|run| run.trace.printed())
        .any(|it| it.site.is_none() && !it.text.trim().is_empty())
    {
        let note = "some output comes through a macro or an unusual function, so its words may be taken for fixed; check the facts";
        solution.notes.push(note.to_owned());
    }
    let of_handout = if examples.is_empty() { &cases } else { &examples };
    Ok(Lesson {
        examples: subject.examples.iter().map(|it| solution.as_played(it)).collect(),
        coverage: Coverage::of(&solution.survey, cases.iter().map(|run| &run.trace)),
        caught: [caught_before, caught, planted.count()],
        has_failing_exit: of_handout.iter().any(|run| run.exit_status != 0),
        uses_stderr: cases.iter().any(|run| run.trace.uses_stderr),
        is_random: cases.iter().any(|run| !run.trace.draws.is_empty()),
        written: cases.iter().flat_map(|run| run.written.iter().cloned()).collect(),
        notes: solution.notes,
        found,
        facts,
    })
}
