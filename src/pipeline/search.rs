//! Finds the numbers for the constants, and then the reading of the handout, under which a program earns the most.

use anyhow::Result;

use super::player::{Player, View};
use super::stand_ins::{Played, play};
use crate::assignment::{Assignment, Criterion};
use crate::compare::Verdict;
use crate::lang::Ability;
use crate::model::crash::Crash;
use crate::model::explanation::{Explanation, TimeGiven, Tried};
use crate::model::flag::Flag;
use crate::model::marks::Marks;
use crate::model::points::Points;
use crate::run::{Request, Runnable, Way};
use crate::score::{self, Tally};

/// The budget of the search. Each proposal means playing every case again.
const MOST_PROPOSALS: usize = 40;
/// Wrong numbers would break more criteria than this, or half of a short rubric, so the search ends at a proposal
/// that breaks fewer.
const FEW_CRITERIA: usize = 1;

/// The best of those that were tried so far. The first wins a tie.
struct Contest<'a> {
    leader: Played<'a>,
    tried: Vec<Tried>,
    leading: usize,
}

pub fn best<'a>(player: &mut Player<'_, 'a>, explanation: &mut Explanation) -> Result<Played<'a>> {
    let readings = &player.assignment.rubric.readings;
    let first = with_best_constants(player, &mut explanation.constants)?;
    let first = super::ways::best(player, first, &mut explanation.ways)?;
    let first = with_best_flush(player, first, explanation)?;
    let mut contest = Contest::new(player.assignment, &readings[0].name, first);
    for reading in &readings[1..] {
        if contest.tried[contest.leading].short.is_empty() {
            break;
        }
        let view = View { reading, ..contest.leader.view.clone() };
        contest.enter(player.assignment, &reading.name, play(player, view)?);
    }
    let (winner, tried) = contest.finish();
    explanation.readings = if readings.len() > 1 { tried } else { vec![] };
    Ok(winner)
}

/// `fflush(stdin)` drops the typed line on Windows and does nothing on Linux, and right programs count on either.
fn with_best_flush<'a>(
    player: &mut Player<'_, 'a>,
    usual: Played<'a>,
    explanation: &mut Explanation,
) -> Result<Played<'a>> {
    let flushes = matches!(&*player.program.runnable, Runnable::Linked(it) if it.flushes_keyboard);
    let may_be_why = |it: &Verdict| it.has_failed() && it.trial.case.setup.end_of_input;
    if !flushes || !usual.judged.verdicts.iter().any(may_be_why) {
        return Ok(usual);
    }
    let (view, mut ways) =
        (View { flush_drops_line: true, way: Way::default(), ..usual.view.clone() }, Vec::new());
    let as_on_windows = play(player, view)?;
    let as_on_windows = super::ways::best(player, as_on_windows, &mut ways)?;
    if earned(player.assignment, &as_on_windows).0 <= earned(player.assignment, &usual).0 {
        return Ok(usual);
    }
    explanation.ways = ways;
    Ok(as_on_windows)
}

fn with_best_constants<'a>(player: &mut Player<'_, 'a>, explained: &mut Vec<Tried>) -> Result<Played<'a>> {
    let (assignment, mut contest) = (player.assignment, None::<Contest>);
    let view = |constants: &str| View {
        reading: &assignment.rubric.readings[0],
        constants: constants.to_owned(),
        way: Way::default(),
        flush_drops_line: false,
    };
    let can_ask = player.language.can(Ability::CallFunctions);
    'search: for function in assignment.rubric.functions.constants.iter().filter(|_| can_ask) {
        let request = Request::for_constants(function, &player.inspection.constants);
        for proposal in player.budget.run_briefly(&mut player.program, &request)?.conversation.proposals() {
            if contest.iter().flat_map(|contest| &contest.tried).any(|tried| tried.name == proposal) {
                continue;
            }
            let played = play(player, view(&proposal))?;
            let contest = match &mut contest {
                Some(contest) => contest.enter(assignment, &proposal, played),
                None => contest.insert(Contest::new(assignment, &proposal, played)),
            };
            let is_few = |short: usize| short <= FEW_CRITERIA && short * 2 < tested(assignment).count();
            let is_settled = contest.tried.last().is_some_and(|tried| is_few(tried.short.len()));
            if is_settled || contest.tried.len() == MOST_PROPOSALS {
                break 'search;
            }
        }
    }
    let Some(contest) = contest else { return play(player, view("")) };
    let winner;
    (winner, *explained) = contest.finish();
    Ok(winner)
}

impl<'a> Contest<'a> {
    fn new(assignment: &Assignment, name: &str, first: Played<'a>) -> Contest<'a> {
        Contest { tried: vec![tried(assignment, name, &first)], leader: first, leading: 0 }
    }

    fn enter(&mut self, assignment: &Assignment, name: &str, played: Played<'a>) -> &mut Self {
        let tried = tried(assignment, name, &played);
        if tried.earned > self.tried[self.leading].earned {
            (self.leader, self.leading) = (played, self.tried.len());
        }
        self.tried.push(tried);
        self
    }

    fn finish(mut self) -> (Played<'a>, Vec<Tried>) {
        self.tried[self.leading].has_won = true;
        (self.leader, self.tried)
    }
}

/// On the criteria that cases test, and what those are worth without the bonuses.
pub fn earned(assignment: &Assignment, played: &Played) -> (Points, Points) {
    let worth = tested(assignment).filter(|it| it.bonus.is_none()).map(Criterion::worth).sum();
    (tried(assignment, "", played).earned, worth)
}

fn tested(assignment: &Assignment) -> impl Iterator<Item = &Criterion> {
    assignment.rubric.criteria.iter().filter(|it| it.is_tested_by_cases() && !it.is_advice())
}

fn tried(assignment: &Assignment, name: &str, played: &Played) -> Tried {
    let tallies: Vec<_> = tested(assignment)
        .map(|criterion| (criterion, Tally::of(criterion, &played.judged.verdicts)))
        .collect();
    Tried {
        name: name.to_owned(),
        earned: tallies.iter().map(|(criterion, tally)| tally.earned(criterion)).sum(),
        short: tallies
            .iter()
            .filter(|(_, tally)| !tally.is_all_right())
            .map(|(it, _)| it.id.clone())
            .collect(),
        has_won: false,
    }
}

impl Played<'_> {
    /// Records which view won, with its flags.
    pub fn add_view_to(&self, assignment: &Assignment, marks: &mut Marks) {
        let reading = self.view.reading;
        marks.reading = (assignment.rubric.readings.len() > 1).then(|| reading.name.clone());
        marks.flags.extend(reading.review.then(|| Flag::Reading(reading.name.clone())));
        marks.flags.extend(self.flags.iter().cloned());
    }

    /// Moves its reasons into `explanation`.
    pub fn report(
        &mut self,
        assignment: &Assignment,
        shown_case: Option<&str>,
        explanation: &mut Explanation,
    ) {
        let verdicts = &self.judged.verdicts;
        let open = || verdicts.iter().filter(|verdict| !verdict.trial.case.hidden);
        let hung =
            open().map(|verdict| &verdict.trial).filter(|it| it.actual.crash().is_some_and(Crash::is_hang));
        let hangs = hung.map(|trial| (trial.case.name.clone(), trial.time_allowed)).collect();
        explanation.time = TimeGiven { full: assignment.rubric.limits.cpu(), hangs };
        let evidence = |verdict: &Verdict| {
            let faults = verdict.faults().map(|(_, fault)| fault).chain(&verdict.crash);
            score::evidence(verdict, faults.max_by_key(|fault| std::cmp::Reverse(fault.turn)))
        };
        explanation.shown_case =
            open().find(|it| Some(it.trial.case.name.as_str()) == shown_case).map(evidence);
        explanation.rewordings = std::mem::take(&mut self.judged.rewordings);
        explanation.draws = std::mem::take(&mut self.judged.draws);
        explanation.stand_ins = std::mem::take(&mut self.stand_ins);
    }
}
