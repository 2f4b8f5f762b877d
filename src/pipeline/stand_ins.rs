//! Plays all the cases under one view of a program, so that a wrong helper costs only itself.

use std::collections::BTreeSet;

use anyhow::Result;

use super::judge::{Judged, judge};
use super::player::{Helpers, Player, View};
use crate::assignment::Case;
use crate::compare::{Fault, Finding, Trial, Verdict};
use crate::lang::{Ability, Obstacle};
use crate::model::explanation::{StandInChoice, StandIns};
use crate::model::flag::Flag;
use crate::model::mistake::Mistake;
use crate::model::outcome::Why;

pub struct Played<'a> {
    pub view: View<'a>,
    pub judged: Judged<'a>,
    pub flags: Vec<Flag>,
    pub stand_ins: Vec<StandIns>,
}

/// Why a case cannot be run on this program.
#[derive(Clone, Copy)]
enum Blocked<'p> {
    ByLanguage,
    ByFunction(&'p str, Obstacle),
}

pub fn play<'a>(player: &mut Player<'_, 'a>, view: View<'a>) -> Result<Played<'a>> {
    let (blocked, open): (Vec<&Case>, Vec<&Case>) =
        player.assignment.cases.iter().partition(|case| why_blocked(player, case).is_some());
    let trials = player.trials(&open, &view, Helpers::Own)?;
    if !trials.is_empty() && trials.iter().all(|trial| trial.actual.crash().is_some()) {
        player.language.check_machine()?;
    }
    let judged = judge(player, &trials, view.reading)?;
    let mut played = Played { view, judged, flags: vec![], stand_ins: vec![] };
    try_stand_ins(player, trials, &blocked, &mut played)?;

    let whole: Vec<&Verdict> = played.judged.verdicts.iter().filter(|it| !it.trial.case.is_call()).collect();
    let works_as_a_whole = whole.iter().filter(|verdict| verdict.has_failed()).count() * 2 < whole.len();
    for (case, why) in blocked.into_iter().filter_map(|case| Some((case, why_blocked(player, case)?))) {
        played.judged.verdicts.push(not_run(case, why, works_as_a_whole));
        if let Blocked::ByFunction(name, Obstacle::Changed) = why {
            let flag = Flag::ChangedFunction(name.to_owned());
            played.flags.extend((!played.flags.contains(&flag)).then_some(flag));
        }
    }
    Ok(played)
}

/// Runs each failing case again with right versions of the functions that it does not test.
fn try_stand_ins<'a>(
    player: &mut Player<'_, 'a>,
    mut trials: Vec<Trial<'a>>,
    blocked: &[&Case],
    played: &mut Played<'a>,
) -> Result<()> {
    let assignment = player.assignment;
    // A kit has no stand-ins, since they would give the solution away.
    let can_replace = assignment.kit.is_none() && player.language.can(Ability::CallFunctions);
    let may_blame_helpers =
        |it: &Verdict| can_replace && it.has_failed() && !it.trial.case.setup.tests.is_empty();
    let retried: Vec<usize> =
        (0..trials.len()).filter(|at| may_blame_helpers(&played.judged.verdicts[*at])).collect();
    if retried.is_empty() {
        return Ok(());
    }
    let cases: Vec<&Case> = retried.iter().map(|at| trials[*at].case).collect();
    for (at, trial) in retried.iter().zip(player.trials(&cases, &played.view, Helpers::StandIns)?) {
        trials[*at] = trial;
    }
    let isolated = judge(player, &trials, played.view.reading)?;

    let is_required = |case: &Case| {
        case.criteria().any(|id| assignment.rubric.criterion(id).is_some_and(|it| it.bonus.is_none()))
    };
    let fails_required =
        |verdicts: &[Verdict]| verdicts.iter().any(|it| it.has_failed() && is_required(it.trial.case));
    // If no function fails by itself, forgiving the callers would leave the mistake uncharged.
    let fail_together = fails_required(&played.judged.verdicts)
        && !fails_required(&isolated.verdicts)
        && !blocked.iter().any(|case| is_required(case));
    played.flags.extend(fail_together.then_some(Flag::FailTogether));

    for (at, (own, isolated)) in played.judged.verdicts.iter_mut().zip(isolated.verdicts).enumerate() {
        let choice = match () {
            () if fail_together => StandInChoice::FailTogether,
            () if is_kinder(own, &isolated) => StandInChoice::OwnHelpersKinder,
            () if isolated.has_failed() => StandInChoice::FailsAnyway,
            () => StandInChoice::HelperAtFault,
        };
        let case = own.trial.case;
        if retried.binary_search(&at).is_ok() && !case.hidden {
            let replaced = player.request(case, &played.view, Helpers::StandIns).stand_ins;
            played.stand_ins.push(StandIns { case: case.name.clone(), replaced, choice });
        }
        if matches!(choice, StandInChoice::FailsAnyway | StandInChoice::HelperAtFault) {
            *own = isolated;
        }
    }
    if !fail_together {
        (played.judged.rewordings, played.judged.draws) = (isolated.rewordings, isolated.draws);
    }
    Ok(())
}

/// Whether the program does better with its own helpers, as it does when they share a convention with their caller.
fn is_kinder(own: &Verdict, isolated: &Verdict) -> bool {
    fn charged<'a>(verdict: &Verdict<'a>) -> BTreeSet<(&'a str, &'a str)> {
        verdict.faults().map(|(check, _)| (check.criterion, check.situation)).collect()
    }
    let (of_own, of_isolated) = (charged(own), charged(isolated));
    let ran_through = own.trial.actual.crash().is_none() && own.is_all_judged();
    ran_through && !of_own.is_empty() && of_own.len() < of_isolated.len() && of_own.is_subset(&of_isolated)
}

fn why_blocked<'p>(player: &Player<'p, '_>, case: &Case) -> Option<Blocked<'p>> {
    if case.is_call() && !player.language.can(Ability::CallFunctions) {
        return Some(Blocked::ByLanguage);
    }
    let in_the_way = player.inspection.obstacles.iter().filter(|(name, _)| case.setup.tests.contains(name));
    let (name, obstacle) = in_the_way.min_by_key(|(_, obstacle)| *obstacle == Obstacle::Changed)?;
    Some(Blocked::ByFunction(name, *obstacle))
}

/// A changed declaration is one mistake, which a rule charges. So the function keeps its marks if the program works.
fn not_run<'a>(case: &'a Case, why: Blocked, works_as_a_whole: bool) -> Verdict<'a> {
    let mut verdict = Verdict::new(Trial::not_run(case));
    let absent = |mistake| Finding::Wrong(Fault::new(mistake, String::new(), 0).with_no_attempt());
    for criterion in case.criteria() {
        let finding = match why {
            Blocked::ByLanguage => Finding::NotJudged(Why::Language),
            Blocked::ByFunction(name, Obstacle::Missing) => absent(Mistake::FunctionAbsent(name.to_owned())),
            Blocked::ByFunction(name, Obstacle::Empty) => absent(Mistake::FunctionEmpty(name.to_owned())),
            Blocked::ByFunction(_, Obstacle::Changed) if works_as_a_whole => Finding::Right,
            Blocked::ByFunction(_, Obstacle::Changed) => Finding::NotJudged(Why::ChangedFunction),
        };
        verdict.add(criterion, &case.name, finding);
    }
    verdict
}
