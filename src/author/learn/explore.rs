//! Tries many inputs on the solution, and keeps those that the handout is taken to allow.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::allowed::{Allowed, Departure};
use super::answers::{Answer, Asker};
use super::file_use::FileUse;
use super::goals::{Goal, Rank, goals};
use super::solution::{Run, Sample, Solution};
use super::vary::{Plan, Variator, sweep};
use crate::assignment::{DataFile, Rolls};
use crate::run::Dice;

/// How many inputs each round tries, and whether it dares to depart from the examples. All that is plainly allowed
/// goes first, so that a branch which only a departure reaches is one that the solution keeps for it.
const ROUNDS: [(usize, bool); 5] = [(800, false), (400, true), (300, false), (200, true), (500, false)];
/// The budget of the whole search, in runs and in the steps that they take.
const MOST_RUNS: usize = 5000;
const MOST_WORK: u64 = 100_000_000;
/// So many runs that take all their time use up that budget.
const MOST_HANGS: u64 = 4;
/// A found case takes no more steps than this, or than the longest example, so that it is quick for every student.
const WORK_OF_A_CASE: u64 = 100_000;
/// How often one input is mended before it is given up.
const MOST_MENDS: usize = 24;
/// With no examples, how many inputs are invented, and how many of them are kept if none reaches a new branch.
const INVENTED: usize = 60;
const FEWEST_KEPT: usize = 5;

pub struct Explorer<'e, 'a> {
    pub solution: &'e mut Solution<'a>,
    pub allowed: Allowed,
    /// The examples, and the departures from them that the solution turned out to expect.
    models: Vec<Rc<Run>>,
    pub file_use: FileUse,
    dice: Dice<'static>,
    runs: usize,
    work: u64,
}

#[derive(Default)]
pub struct Explored {
    pub allowed: Vec<Rc<Run>>,
    /// Those with a number somewhat outside the examples' range. One is used only if it catches a planted mistake.
    pub beyond: Vec<Rc<Run>>,
}

struct Search {
    explored: Explored,
    met: BTreeSet<Goal>,
    /// The inputs that met a new goal, from which others are made.
    parents: Vec<Rc<Run>>,
    /// Each with whether it was daring, since what was too daring once may be allowed later.
    tried: HashSet<(Sample, bool)>,
}

impl<'e, 'a> Explorer<'e, 'a> {
    pub fn new(solution: &'e mut Solution<'a>, examples: &[Rc<Run>], data: &[DataFile]) -> Explorer<'e, 'a> {
        let (allowed, dice, file_use) = (Allowed::default(), Dice::new(0, &[]), FileUse::of(examples, data));
        let mut explorer = Explorer { solution, allowed, models: vec![], file_use, dice, runs: 0, work: 0 };
        explorer.take_as_models(examples);
        explorer
    }

    pub fn explore(&mut self) -> Result<Explored> {
        // A solution may have much to do whatever its input is.
        for most_work in [Some(WORK_OF_A_CASE), None] {
            if self.models.is_empty() {
                self.solution.most_work = most_work;
                self.invent_examples()?;
            }
        }
        ensure!(
            !self.models.is_empty(),
            "the solution crashes or hangs on simple input; give it real input with --io"
        );
        self.solution.most_work = self.models.iter().map(|it| it.work()).chain([WORK_OF_A_CASE]).max();
        let met = self.models.iter().flat_map(|run| self.goals(run)).collect();
        let explored = Explored { allowed: self.models.clone(), beyond: vec![] };
        let mut search = Search { explored, met, parents: self.models.clone(), tried: HashSet::new() };
        for (count, is_daring) in ROUNDS {
            // Chance alone might never try the very number that the solution tests for.
            for (model, plan) in sweep(&self.solution.survey, &self.allowed, &self.models, is_daring) {
                self.try_out(plan, &model, is_daring, &mut search)?;
            }
            for _ in 0..count / self.solution.pace.run {
                let parent = search.parents[self.variator(false).below(search.parents.len())].clone();
                let plan = self.variator(is_daring).vary(&parent);
                self.try_out(plan, &parent, is_daring, &mut search)?;
            }
        }
        let mut seen = HashSet::new();
        search.explored.allowed.retain(|run| seen.insert(run.sample.clone()));
        Ok(search.explored)
    }

    fn try_out(&mut self, mut plan: Plan, parent: &Run, is_daring: bool, search: &mut Search) -> Result<()> {
        self.file_use.settle(&mut plan);
        if self.is_spent() || !search.tried.insert((self.sample(&plan, &parent.sample), is_daring)) {
            return Ok(());
        }
        let Some(run) = self.realised(plan, &parent.sample, false)?.map(Rc::new) else { return Ok(()) };
        let new: Vec<Goal> = self.goals(&run).into_iter().filter(|goal| !search.met.contains(goal)).collect();
        let is_new_branch = new.iter().any(|it| it.rank == Rank::Branch);
        match self.allowed.departures(&self.solution.survey, &run)[..] {
            [] => {}
            // One changed number can be both out of its range and out of order.
            [_] | [_, Departure::OfOrder]
                if is_daring && is_new_branch && self.solution.is_clean(&run)? =>
            {
                self.take_as_models(std::slice::from_ref(&run))
            }
            [Departure::OfRange] => {
                search.explored.beyond.push(run);
                return Ok(());
            }
            _ => return Ok(()),
        }
        search.parents.extend((!new.is_empty()).then(|| run.clone()));
        search.met.extend(new);
        search.explored.allowed.push(run);
        Ok(())
    }

    pub fn goals(&self, run: &Run) -> Vec<Goal> {
        goals(&self.solution.survey, &self.allowed, run)
    }

    /// Mends a plan until its answers fit the solution's questions. `model` gives it the files that it needs.
    pub fn realised(&mut self, mut plan: Plan, model: &Sample, is_invented: bool) -> Result<Option<Run>> {
        for _ in 0..MOST_MENDS {
            self.file_use.settle(&mut plan);
            let run = self.run(&self.sample(&plan, model))?;
            let given = &run.answers.given;
            let is_meant =
                |(planned, read): (&Answer, &Answer)| planned.asker == read.asker || read.asker.is_argument();
            let fitting = plan.answers.iter().zip(given).take_while(|pair| is_meant(*pair)).count();
            let unanswered = run.answers.unanswered.filter(|asker| !self.allowed.ends.contains(asker));
            match given
                .get(fitting)
                .map(|it| it.asker)
                .or(unanswered.filter(|_| fitting == plan.answers.len()))
            {
                Some(asker) => self.mend(&mut plan, fitting, asker, is_invented),
                None if fitting < plan.answers.len() && run.has_ended() => plan.answers.truncate(fitting),
                None => {
                    // A fraction that is read as a whole number leaves its rest to the next question.
                    let is_read_whole =
                        plan.answers.iter().zip(given).all(|(a, b)| a.text.trim() == b.text.trim());
                    return Ok((is_read_whole && self.is_usable(&run)).then_some(run));
                }
            }
            if !self.allowed.has_room(plan.answers.len()) {
                break;
            }
        }
        Ok(None)
    }

    /// Passes over answers to questions that are no longer asked, or adds one for a new question.
    fn mend(&mut self, plan: &mut Plan, at: usize, asker: Asker, is_invented: bool) {
        match plan.answers[at..].iter().position(|it| it.asker == asker) {
            Some(skipped) => drop(plan.answers.drain(at..at + skipped)),
            None => {
                let may_end_list =
                    is_invented && plan.answers.iter().filter(|it| it.asker == asker).count() > 3;
                plan.answers.insert(at, self.variator(may_end_list).fresh(asker));
            }
        }
    }

    fn is_usable(&self, run: &Run) -> bool {
        run.has_ended()
            && self.allowed.is_whole(&self.solution.survey, run)
            && self.solution.most_work.is_none_or(|most| run.work() <= most)
            && self.solution.is_steady(run)
            && self.file_use.allows(run)
    }

    fn sample(&self, plan: &Plan, model: &Sample) -> Sample {
        let (args, read): (Vec<&Answer>, Vec<&Answer>) =
            plan.answers.iter().partition(|it| it.asker.is_argument());
        let gap =
            |at: usize| read.get(at + 1).map_or("\n", |next| self.allowed.gap(&read[..=at], next.asker));
        let sample = Sample {
            args: args.iter().map(|it| it.text.clone()).collect(),
            text: (0..read.len()).flat_map(|at| [read[at].text.as_str(), gap(at)]).collect(),
            rolls: plan.rolls.clone(),
            files: vec![],
        };
        self.file_use.supplied(sample, model)
    }

    /// The input is let end only if nothing else ends the program, since students need not expect that.
    fn invent_examples(&mut self) -> Result<()> {
        let (mut kept, mut met) = (Vec::<Rc<Run>>::new(), BTreeSet::new());
        for may_end in [false, true] {
            for attempt in (0..INVENTED).filter({
                let is_done = !kept.is_empty();
                move |_| !is_done
            }) {
                if self.is_spent() {
                    break;
                }
                let arguments = if self.solution.survey.takes_arguments { attempt % 4 } else { 0 };
                let answers =
                    (0..arguments).map(|at| self.variator(false).fresh(Asker::argument(at))).collect();
                let plan = Plan { answers, rolls: Rolls { seed: attempt as u64, ..Rolls::default() } };
                let run = if may_end {
                    self.ended_early(plan, attempt % 6)?
                } else {
                    self.realised(plan, &Sample::default(), true)?
                };
                let Some(run) = run.filter(|run| kept.iter().all(|it| it.sample != run.sample)) else {
                    continue;
                };
                let branches = self.goals(&run).into_iter().filter(|goal| goal.rank == Rank::Branch);
                let is_new = branches.filter(|goal| met.insert(goal.clone())).count() > 0;
                if (is_new || kept.len() < FEWEST_KEPT && run.exit_status == 0)
                    && self.solution.is_clean(&run)?
                {
                    kept.push(Rc::new(run));
                }
            }
        }
        self.take_as_models(&kept);
        Ok(())
    }

    /// Answers at least so many questions, and then ends the input at one that the solution checks.
    fn ended_early(&mut self, mut plan: Plan, answers: usize) -> Result<Option<Run>> {
        for _ in 0..MOST_MENDS {
            let run = self.run(&self.sample(&plan, &Sample::default()))?;
            let Some(asker @ Asker::Read { site, .. }) = run.answers.unanswered else { break };
            if plan.answers.len() >= answers && self.solution.survey.reads[site].is_checked && run.has_ended()
            {
                return Ok(Some(run).filter(|run| self.solution.is_steady(run)));
            }
            plan.answers.push(self.variator(false).fresh(asker));
        }
        Ok(None)
    }

    fn is_spent(&self) -> bool {
        let pace = self.solution.pace;
        self.runs > MOST_RUNS / pace.run || self.work > MOST_WORK / pace.step
    }

    fn take_as_models(&mut self, runs: &[Rc<Run>]) {
        self.models.extend_from_slice(runs);
        let models: Vec<&Run> = self.models.iter().map(|it| &**it).collect();
        self.allowed = Allowed::by(&self.solution.survey, &models, std::mem::take(&mut self.allowed));
    }

    fn run(&mut self, sample: &Sample) -> Result<Run> {
        let run = self.solution.run(sample)?;
        let of_a_hang = MOST_WORK / self.solution.pace.step / MOST_HANGS;
        self.runs += 1;
        // A run that was stopped tells nothing of its steps, and may have taken all that it was allowed.
        self.work += if run.has_ended() || run.answers.unanswered.is_some() {
            run.work()
        } else {
            self.solution.most_work.unwrap_or(of_a_hang)
        };
        self.work += if run.has_hung { of_a_hang } else { 0 };
        Ok(run)
    }

    fn variator(&mut self, is_daring: bool) -> Variator<'_> {
        Variator { survey: &self.solution.survey, allowed: &self.allowed, dice: &mut self.dice, is_daring }
    }
}
