//! Chooses a few of the inputs that were tried, shrinks them, and names each for what it tests.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use anyhow::Result;

use super::explore::{Explored, Explorer};
use super::goals::{Goal, Rank};
use super::planted::Planted;
use super::solution::Run;
use super::vary::Plan;

/// How many cases there may be once the goals of each rank have been met, and once the planted mistakes have.
const MOST_CASES: [(Rank, usize); 4] =
    [(Rank::Branch, 30), (Rank::Edge, 30), (Rank::Variety, 32), (Rank::Breadth, 36)];
const MOST_IN_ALL: usize = 45;
/// In choosing, an input is worth the goals that it meets, over its length plus this.
const COST_OF_A_CASE: usize = 40;
/// How many cases may end early in just the same way.
const MOST_ALIKE: usize = 3;
const MOST_SHRINKS: usize = 16;
/// In characters.
const INPUT_IN_A_NAME: usize = 32;

pub struct Found {
    pub(super) run: Rc<Run>,
    pub name: String,
    /// The planted mistake that only this case catches.
    pub catches: Option<String>,
}

struct Chooser<'c, 'e, 'a> {
    explorer: &'c mut Explorer<'e, 'a>,
    met: BTreeSet<Goal>,
    /// The places that have printed in some case.
    heard: BTreeSet<Option<usize>>,
    /// How many cases pass the probes just so often.
    paths: HashMap<Vec<[u32; 2]>, usize>,
    cases: usize,
    found: Vec<Found>,
}

/// What the `dropped` cases tested is not looked for again.
pub fn choose(
    explorer: &mut Explorer,
    explored: &Explored,
    given: &[Rc<Run>],
    dropped: &[Rc<Run>],
    planted: &mut Planted,
) -> Result<Vec<Found>> {
    let (met, heard, paths, found) = Default::default();
    let mut chooser = Chooser { explorer, met, heard, paths, cases: given.len() + dropped.len(), found };
    given.iter().chain(dropped).for_each(|run| chooser.note(run));
    let mut open: Vec<_> =
        explored.allowed.iter().map(|run| (run.clone(), chooser.explorer.goals(run))).collect();
    for (rank, most) in MOST_CASES {
        chooser.meet_goals(&mut open, rank, most)?;
    }
    let found = chooser.found.iter().map(|it| &it.run);
    planted.try_on(
        &given.iter().chain(dropped).chain(found).cloned().collect::<Vec<_>>(),
        chooser.explorer.solution,
    )?;
    for runs in [&explored.allowed, &explored.beyond] {
        chooser.catch_survivors(runs, planted)?;
    }
    // A program that reads nothing still needs its one case.
    if let (0, Some(only)) = (chooser.cases, explored.allowed.first()) {
        chooser.keep(only.clone(), None);
    }
    Ok(chooser.found)
}

impl Chooser<'_, '_, '_> {
    fn meet_goals(&mut self, open: &mut Vec<(Rc<Run>, Vec<Goal>)>, rank: Rank, most: usize) -> Result<()> {
        let widest_reach = open.iter().map(|(run, _)| run.reach()).max().unwrap_or(0);
        while self.cases < most || rank == Rank::Branch && self.found.len() < most {
            open.iter_mut().for_each(|(_, goals)| goals.retain(|goal| !self.met.contains(goal)));
            open.retain(|(run, _)| rank == Rank::Branch || !self.is_one_more_refusal(run, widest_reach));
            let worth = |at: &usize| {
                let (run, goals) = &open[*at];
                let count = |rank: Rank| goals.iter().filter(|goal| goal.rank == rank).count();
                // One thing at a time makes a case that can be named, and a failure that points somewhere.
                let met = count(rank).min(3) * 4 + count(Rank::Variety).min(4);
                let worth = met * 10_000 / (COST_OF_A_CASE + run.sample.size());
                (count(rank) > 0, if rank == Rank::Breadth { count(rank) } else { worth })
            };
            let Some(best) = (0..open.len()).rev().max_by_key(worth).filter(|at| worth(at).0) else { break };
            let (run, mut goals) = open.remove(best);
            goals.retain(|goal| goal.rank <= rank);
            let run = self.shrunk(run, &goals)?;
            if self.explorer.solution.is_clean(&run)? {
                self.keep(run, None);
            }
        }
        Ok(())
    }

    /// A run that ends early, just as several cases do already, tests next to nothing.
    fn is_one_more_refusal(&self, run: &Run, widest_reach: usize) -> bool {
        self.explorer.file_use.is_refusal(run)
            || run.reach() * 2 < widest_reach
                && self.paths.get(&run.trace.counts).is_some_and(|it| *it >= MOST_ALIKE)
    }

    /// The search goes through the inputs in an order that mixes early and late ones, since it may not reach them all.
    fn catch_survivors(&mut self, runs: &[Rc<Run>], planted: &mut Planted) -> Result<()> {
        let mut runs = runs.to_vec();
        runs.sort_by_cached_key(|run| crate::digest::Digest::of(&(&run.sample.text, &run.sample.args)));
        for (mistake, at) in planted.search(&runs, self.explorer.solution)? {
            let Some(what) = planted.survivor(mistake).map(String::from) else { continue };
            if self.found.len() < MOST_IN_ALL && self.explorer.solution.is_clean(&runs[at])? {
                planted.try_on(&runs[at..=at], self.explorer.solution)?;
                self.keep(runs[at].clone(), Some(what));
            }
        }
        Ok(())
    }

    /// Leaves out answers, and words of a line, for as long as the goals are still met.
    fn shrunk(&mut self, mut run: Rc<Run>, goals: &[Goal]) -> Result<Rc<Run>> {
        let mut next = 0;
        for _ in 0..MOST_SHRINKS {
            let Some(plan) = shorter(&run).nth(next) else { break };
            let explorer = &mut self.explorer;
            let is_as_good = |explorer: &Explorer, new: &Run| {
                let met = explorer.goals(new);
                new.sample.size() < run.sample.size()
                    && goals.iter().all(|goal| met.contains(goal))
                    && explorer.allowed.departures(&explorer.solution.survey, new).is_empty()
            };
            match explorer.realised(plan, &run.sample, false)?.filter(|new| is_as_good(explorer, new)) {
                Some(new) => run = Rc::new(new),
                None => next += 1,
            }
        }
        Ok(run)
    }

    fn keep(&mut self, run: Rc<Run>, catches: Option<String>) {
        let name = self.name(&run, catches.is_some());
        self.note(&run);
        self.cases += 1;
        self.found.push(Found { run, name, catches });
    }

    fn note(&mut self, run: &Run) {
        self.met.extend(self.explorer.goals(run));
        *self.paths.entry(run.trace.counts.clone()).or_default() += 1;
        self.heard.extend(run.trace.printed().map(|it| it.site));
    }

    /// Students read it, so it tells of the input and the output, and never of the solution's code.
    fn name(&self, run: &Run, catches_mistake: bool) -> String {
        let is_news = |it: &&crate::lang::Printed| {
            !self.heard.contains(&it.site) && it.conversion.is_none() && it.text.contains(char::is_alphabetic)
        };
        let message = run.trace.printed().filter(is_news).last().filter(|_| self.cases > 0);
        let message = message.map(|it| format!("says {}", super::facts::name_of(&it.text)));
        let goal =
            self.explorer.goals(run).into_iter().find(|it| !it.name.is_empty() && !self.met.contains(it));
        let usual = if catches_mistake { "a close call" } else { "another input" };
        let what = message.unwrap_or_else(|| goal.map_or(usual, |it| it.name).to_owned());
        let words = run.sample.args.iter().map(String::as_str).chain(run.sample.text.lines());
        let input = words.collect::<Vec<_>>().join(", ");
        match input.char_indices().nth(INPUT_IN_A_NAME) {
            _ if input.trim().is_empty() => "no input".to_owned(),
            Some((end, _)) => format!("{what}: {}...", &input[..end]),
            None => format!("{what}: {input}"),
        }
    }
}

fn shorter(run: &Run) -> impl Iterator<Item = Plan> {
    let plan = Plan::of(run);
    (0..plan.answers.len()).flat_map(move |at| {
        let (mut without, text) = (plan.clone(), &plan.answers[at].text);
        without.answers.remove(at);
        let halves =
            text.split_once(' ').map(|it| it.1).into_iter().chain(text.rsplit_once(' ').map(|it| it.0));
        let halves = halves.filter(|_| text.contains(char::is_alphabetic)).map(|half| {
            let mut cut = plan.clone();
            cut.answers[at].text = half.to_owned();
            cut
        });
        [without].into_iter().chain(halves).collect::<Vec<_>>()
    })
}
