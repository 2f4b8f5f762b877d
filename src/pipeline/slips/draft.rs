//! The program with some edits made, and how it does.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::super::judge::judge;
use super::super::player::{Helpers, Player, View};
use super::super::search;
use super::super::stand_ins::{Played, can_be_run, play};
use super::{cost, luck};
use crate::assignment::{Case, Rubric};
use crate::compare::{Trial, Verdict};
use crate::digest::Digest;
use crate::lang::{Change, Edit, Strictness};
use crate::model::explanation::Explanation;
use crate::model::note::Place;
use crate::model::slip::{EditedLine, Slip};
use crate::model::submission::Source;
use crate::run::{Misuse, Runnable};

/// A crash hides whatever else is wrong, so curing one is always progress.
const FAULTS_IN_A_CRASH: usize = 100;

/// Which faults have to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    AllButWording,
    Everything,
}

#[derive(Clone)]
pub struct Draft<'a> {
    pub sources: Vec<Source>,
    pub runnable: Arc<Runnable>,
    pub view: View<'a>,
    /// One for each case that can be run, with the program's own helpers.
    pub verdicts: Vec<Verdict<'a>>,
    /// Whether it has lines in its own words, which can be understood only from several runs.
    pub has_own_words: bool,
    /// As it would be marked: without its wording, and with it.
    faults: [usize; 2],
    /// Each edit's words, with the files and the indices of the lines that it changed.
    made: Vec<(&'static str, BTreeSet<(usize, usize)>)>,
}

/// What turns one draft into the next.
#[derive(Clone, Copy)]
pub struct Step<'s> {
    pub what: &'static str,
    changes: &'s [Change],
    /// Whether it can alter the program's constants or its way of drawing.
    may_change_view: bool,
}

impl<'s> Step<'s> {
    pub fn of(edit: &'s Edit) -> Step<'s> {
        let may_change_view = edit.is_random || edit.sites.is_empty();
        Step { what: edit.what, changes: &edit.changes, may_change_view }
    }

    pub fn of_words(what: &'static str, changes: &'s [Change]) -> Step<'s> {
        Step { what, changes, may_change_view: false }
    }
}

impl Goal {
    pub fn faults(self, rubric: &Rubric, verdict: &Verdict) -> usize {
        if !verdict.trial.case.criteria().any(|id| is_scored(rubric, id)) {
            return 0;
        }
        let scored = verdict.faults().filter(|(check, _)| is_scored(rubric, check.criterion));
        let count =
            scored.filter(|(_, fault)| self == Goal::Everything || !fault.mistake.is_wording()).count();
        let has_crashed = verdict.crash.is_some() || count > 0 && verdict.trial.actual.crash().is_some();
        if has_crashed { FAULTS_IN_A_CRASH } else { count }
    }
}

/// Whether it overran a block of the heap. Only those have spare room, which can hide that.
fn overflows(verdict: &Verdict) -> bool {
    verdict.trial.actual.heap.faults.iter().any(|it| it.misuse == Misuse::Overflow && it.allocated.is_some())
}

/// A bonus that was not attempted is no slip.
pub fn is_scored(rubric: &Rubric, criterion: &str) -> bool {
    rubric.criterion(criterion).is_some_and(|it| it.bonus.is_none() && !it.is_advice())
}

impl<'a> Draft<'a> {
    /// `played` is how `player`'s program was marked.
    pub fn new(player: &mut Player<'_, 'a>, played: &Played<'a>, sources: Vec<Source>) -> Result<Draft<'a>> {
        let (rubric, view) = (&player.assignment.rubric, played.view.clone());
        let cases: Vec<&Case> =
            player.assignment.cases.iter().filter(|case| can_be_run(player, case)).collect();
        let trials = player.trials(&cases, &view, Helpers::Own)?;
        let judged = judge(player, &trials, view.reading)?;
        let count = |goal: Goal| played.judged.verdicts.iter().map(|it| goal.faults(rubric, it)).sum();
        Ok(Draft {
            sources,
            runnable: player.program.runnable.clone(),
            view,
            verdicts: judged.verdicts,
            has_own_words: !judged.rewordings.is_empty(),
            faults: [Goal::AllButWording, Goal::Everything].map(count),
            made: vec![],
        })
    }

    /// Really built and marked, as the student's own would be. Gives `None` if it does not compile, if a case
    /// that was wholly right no longer is, or if it passes only by luck or by a guess at what a line means.
    pub fn with(
        &self,
        player: &Player<'_, 'a>,
        Step { what, changes, may_change_view }: Step,
        spent: &mut usize,
    ) -> Result<Option<Draft<'a>>> {
        let (rubric, sources) = (&player.assignment.rubric, Change::apply(changes, &self.sources));
        let built = player.language.build_as_it_is(&sources, Strictness::Usual)?;
        // A function whose prototype no longer fits would pass, since its stand-in takes its place.
        let Some(runnable) = built.filter(|it| it.own_functions() == self.runnable.own_functions()) else {
            return Ok(None);
        };
        let mut player = player.with(player.program.variant(runnable));
        player.budget = player.budget.hurried();
        // The search for a view takes longest on a program that is still wrong, and that one can keep this draft's.
        let is_still_wrong = |played: &Played| {
            played.judged.verdicts.iter().any(|it| Goal::AllButWording.faults(rubric, it) > 0)
        };
        let in_this_view = (!may_change_view).then(|| play(&mut player, self.view.clone())).transpose()?;
        let played = match in_this_view.filter(is_still_wrong) {
            Some(played) => played,
            None => search::best(&mut player, &mut Explanation::default())?,
        };
        let mut next = Draft::new(&mut player, &played, sources)?;
        let trials: Vec<Trial> = next.verdicts.iter().map(|it| it.trial.clone()).collect();
        *spent += cost::of_marking(&player.program, &trials);
        let files = self.sources.iter().zip(&next.sources).enumerate();
        let changed = files.flat_map(|(file, (old, new))| {
            let lines = old.text.split('\n').zip(new.text.split('\n')).enumerate();
            lines.filter(|(_, (old, new))| old != new).map(move |(line, _)| (file, line))
        });
        next.made = self.made.iter().cloned().chain([(what, changed.collect())]).collect();
        let is_right = |verdict: &Verdict| Goal::Everything.faults(rubric, verdict) == 0;
        let breaks_a_case =
            self.verdicts.iter().zip(&next.verdicts).any(|(old, new)| is_right(old) && !is_right(new));
        let has_doubts = next.verdicts.iter().any(|it| it.flag.is_some());
        let rests_on_a_guess =
            next.faults(Goal::AllButWording) == 0 && has_doubts && self.faults(Goal::AllButWording) > 0;
        let is_luck = luck::only_just_cures_draws(&self.verdicts, &next.verdicts);
        // More room can hide what an overflow does, and leave the overflow.
        let is_hidden = |(old, new): (&Verdict, &Verdict)| {
            Goal::AllButWording.faults(rubric, old) > 0 && [old, new].into_iter().all(overflows)
        };
        let hides_overflow =
            next.faults(Goal::AllButWording) == 0 && self.verdicts.iter().zip(&next.verdicts).any(is_hidden);
        Ok((!breaks_a_case && !rests_on_a_guess && !is_luck && !hides_overflow).then_some(next))
    }

    pub fn faults(&self, goal: Goal) -> usize {
        self.faults[usize::from(goal == Goal::Everything)]
    }

    pub fn faults_by_case(&self, rubric: &Rubric, goal: Goal) -> Vec<usize> {
        self.verdicts.iter().map(|it| goal.faults(rubric, it)).collect()
    }

    pub fn edits_made(&self) -> usize {
        self.made.len()
    }

    /// A line that two slips share is shown with both put right.
    pub fn slips(&self, originals: &[Source]) -> Vec<Slip> {
        let line = |&(file, index): &(usize, usize)| {
            let text =
                |sources: &[Source]| sources[file].text.split('\n').nth(index).unwrap_or_default().to_owned();
            let place = Place { file: originals[file].name.clone(), line: index + 1 };
            EditedLine { place, before: text(originals), after: Some(text(&self.sources)) }
        };
        let slip = |(what, lines): &(&str, BTreeSet<_>)| {
            let lines: Vec<EditedLine> = lines.iter().map(line).collect();
            Slip { id: Digest::of(&lines).short(), what: what.to_string(), lines }
        };
        let mut slips: Vec<Slip> = self.made.iter().map(slip).collect();
        slips.sort_by_key(|slip| slip.lines.first().map(|line| line.place.clone()));
        slips
    }
}
