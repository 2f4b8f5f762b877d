//! Runs failing cases again with stand-ins for some of the helpers, and keeps the best mixture for each criterion.
//!
//! A caller may need one helper as it is, because the two share a private convention, and another replaced,
//! because that one is simply wrong.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::judge::{Judged, judge};
use super::player::{Helpers, Player};
use super::stand_ins::Played;
use crate::assignment::Case;
use crate::compare::{Finding, Trial, Verdict};
use crate::lang::{Ability, Obstacle};
use crate::model::explanation::{StandInChoice, StandIns};
use crate::model::flag::Flag;

/// With up to this many wrong helpers, every choice of them is tried.
const FEW_SUSPECTS: usize = 4;

/// All the cases, of which the failing ones were played with stand-ins for `replaced`.
struct Mixture<'a> {
    replaced: Vec<String>,
    judged: Judged<'a>,
}

/// `played` comes with the verdicts on `trials`, in which the program has all its own helpers.
pub fn take_best<'a>(
    player: &mut Player<'_, 'a>,
    trials: &[Trial<'a>],
    blocked: &[&Case],
    played: &mut Played<'a>,
) -> Result<()> {
    let assignment = player.assignment;
    // A kit has no stand-ins, since they would give the solution away.
    let can_replace = assignment.kit.is_none() && player.language.can(Ability::CallFunctions);
    let may_blame_helpers =
        |it: &Verdict| can_replace && it.has_failed() && !it.trial.case.setup.tests.is_empty();
    let failing: Vec<usize> =
        (0..trials.len()).filter(|at| may_blame_helpers(&played.judged.verdicts[*at])).collect();
    if failing.is_empty() {
        return Ok(());
    }
    let isolated = Mixture::play(player, trials, &failing, assignment.functions.clone(), played)?;

    let is_required = |case: &Case| {
        case.criteria().any(|id| assignment.rubric.criterion(id).is_some_and(|it| it.bonus.is_none()))
    };
    let fails_required =
        |judged: &Judged| judged.verdicts.iter().any(|it| it.has_failed() && is_required(it.trial.case));
    // If no function fails by itself, forgiving the callers would leave the mistake uncharged.
    if fails_required(&played.judged)
        && !fails_required(&isolated.judged)
        && !blocked.iter().any(|it| is_required(it))
    {
        played.flags.push(Flag::FailTogether);
        let explained = failing.iter().filter_map(|at| isolated.explained(*at, StandInChoice::FailTogether));
        played.stand_ins.extend(explained);
        return Ok(());
    }

    // Where a case fails in just the same way with every stand-in, its helpers have no say in it.
    let turns_on_helpers = |at: &usize| {
        let verdict = &isolated.judged.verdicts[*at];
        verdict.has_failed() && !verdict.trial.actual.is_like(&trials[*at].actual)
    };
    let open_groups: BTreeSet<_> =
        failing.iter().copied().filter(turns_on_helpers).map(|at| &trials[at].case.setup.tests).collect();
    let open: Vec<usize> =
        failing.iter().copied().filter(|at| open_groups.contains(&trials[*at].case.setup.tests)).collect();
    let mut mixtures = vec![Mixture { replaced: vec![], judged: std::mem::take(&mut played.judged) }];
    for replaced in choices(&suspects(player, &isolated)).into_iter().filter(|_| !open.is_empty()) {
        mixtures.push(Mixture::play(player, trials, &open, replaced, played)?);
    }
    mixtures.push(isolated);
    keep_best(mixtures, &failing, played);
    Ok(())
}

impl<'a> Mixture<'a> {
    fn play(
        player: &mut Player<'_, 'a>,
        own: &[Trial<'a>],
        retried: &[usize],
        replaced: Vec<String>,
        played: &Played<'a>,
    ) -> Result<Mixture<'a>> {
        let (mut trials, cases): (_, Vec<&Case>) =
            (own.to_vec(), retried.iter().map(|at| own[*at].case).collect());
        for (at, trial) in
            retried.iter().zip(player.trials(&cases, &played.view, Helpers::StandIns(&replaced))?)
        {
            trials[*at] = trial;
        }
        Ok(Mixture { judged: judge(player, &trials, played.view.reading)?, replaced })
    }

    /// What it replaces in one case.
    fn replaced_in(&self, case: &Case) -> Vec<String> {
        self.replaced.iter().filter(|name| !case.setup.tests.contains(name)).cloned().collect()
    }

    fn explained(&self, at: usize, choice: StandInChoice) -> Option<StandIns> {
        let case = self.judged.verdicts[at].trial.case;
        (!case.hidden).then(|| StandIns { case: case.name.clone(), replaced: self.replaced_in(case), choice })
    }

    /// Higher is better. Faults come last, since a mixture in which nothing is reached has none either.
    fn rank(&self, cases: &[usize], criterion: &str) -> impl Ord + use<> {
        let verdicts = || cases.iter().map(|at| &self.judged.verdicts[*at]);
        let (mut right, mut wrong, mut unjudged) = (0, 0, 0);
        for verdict in verdicts() {
            let faults: BTreeSet<_> =
                verdict.faults().map(|(check, _)| (check.criterion, check.situation)).collect();
            let mut passed = BTreeSet::new();
            for check in &verdict.checks {
                match check.finding {
                    Finding::NotJudged(_) => unjudged += 1,
                    _ if check.criterion != criterion => {}
                    Finding::Wrong(_) => wrong += 1,
                    _ => passed
                        .extend(Some((check.criterion, check.situation)).filter(|it| !faults.contains(it))),
                }
            }
            right += passed.len();
        }
        let crashes = verdicts().filter(|it| it.trial.actual.crash().is_some()).count();
        (right, Reverse((unjudged, wrong, crashes)))
    }
}

/// The functions that fail by themselves, and so may be in a caller's way.
fn suspects(player: &Player, isolated: &Mixture) -> Vec<String> {
    let failed =
        || isolated.judged.verdicts.iter().filter(|it| it.has_failed()).map(|it| &it.trial.case.setup.tests);
    let is_empty = |name: &String| player.inspection.obstacles.contains(&(name.clone(), Obstacle::Empty));
    let is_suspect = |name: &&String| failed().any(|tests| tests.contains(name)) || is_empty(name);
    player.assignment.functions.iter().filter(is_suspect).cloned().collect()
}

/// Which of the suspects to replace, the fewest first.
fn choices(suspects: &[String]) -> Vec<Vec<String>> {
    let those = |is_in: &dyn Fn(usize) -> bool| -> Vec<String> {
        suspects.iter().enumerate().filter(|(at, _)| is_in(*at)).map(|(_, name)| name.clone()).collect()
    };
    let mut choices: Vec<Vec<String>> = match suspects.len() {
        count @ ..=FEW_SUSPECTS => {
            (1..1_usize << count).map(|bits| those(&|at| bits >> at & 1 == 1)).collect()
        }
        count => (0..count)
            .flat_map(|one| [those(&|at| at == one), those(&|at| at != one)])
            .chain([suspects.to_vec()])
            .collect(),
    };
    choices.sort_by_key(Vec::len);
    choices
}

/// The program's own helpers come first in `mixtures` and win a tie, so that it is quoted its own output.
fn keep_best<'a>(mut mixtures: Vec<Mixture<'a>>, failing: &[usize], played: &mut Played<'a>) {
    let cases: Vec<&'a Case> = mixtures[0].judged.verdicts.iter().map(|it| it.trial.case).collect();
    // A criterion may cover several functions, and each of those has its own best mixture.
    let mut groups: BTreeMap<(&[String], &str), Vec<usize>> = BTreeMap::new();
    for (at, case) in cases.iter().enumerate() {
        for criterion in BTreeSet::from_iter(case.criteria()) {
            groups.entry((&case.setup.tests, criterion)).or_default().push(at);
        }
    }
    let best_of = |(group, members): (&(&'a [String], &'a str), &Vec<usize>)| {
        let best = (0..mixtures.len()).max_by_key(|at| (mixtures[*at].rank(members, group.1), Reverse(*at)));
        (*group, best.unwrap_or(0))
    };
    let best: BTreeMap<_, usize> = groups.iter().map(best_of).collect();

    let (mut verdicts, mut further) = (Vec::new(), Vec::new());
    for (at, case) in cases.into_iter().enumerate() {
        let winner =
            |criterion: &'a str| best.get(&(case.setup.tests.as_slice(), criterion)).copied().unwrap_or(0);
        let winners: BTreeSet<usize> = case.criteria().map(winner).collect();
        let mut parts: Vec<(usize, Verdict)> = Vec::new();
        for index in winners.iter().copied().chain(winners.is_empty().then_some(0)) {
            let mut verdict = mixtures[index].judged.verdicts[at].clone();
            verdict.checks.retain(|check| winner(check.criterion) == index);
            if !verdict.trial.actual.is_like(&mixtures[0].judged.verdicts[at].trial.actual) {
                say_whose_run(&mut verdict, &mixtures[index].replaced_in(case));
            }
            parts.push((index, verdict));
        }
        // The first stands for the case, so it is one that shows a fault.
        parts.sort_by_key(|(_, verdict)| !verdict.has_failed());
        if let Some((index, verdict)) = parts.first().filter(|_| failing.contains(&at)) {
            let isolated = &mixtures[mixtures.len() - 1];
            played.stand_ins.extend(match (*index, verdict.has_failed()) {
                (0, _) if verdict.trial.actual.is_like(&isolated.judged.verdicts[at].trial.actual) => {
                    isolated.explained(at, StandInChoice::FailsAnyway)
                }
                (0, _) => isolated.explained(at, StandInChoice::OwnHelpersKinder),
                (_, true) => mixtures[*index].explained(at, StandInChoice::FailsAnyway),
                (_, false) => mixtures[*index].explained(at, StandInChoice::HelperAtFault),
            });
        }
        let mut parts = parts.into_iter().map(|(_, verdict)| verdict);
        verdicts.extend(parts.next());
        further.extend(parts);
    }
    verdicts.extend(further);
    played.judged = Judged { verdicts, ..mixtures.pop().map(|it| it.judged).unwrap_or_default() };
}

/// Some lines of such a run may not be the student's.
fn say_whose_run(verdict: &mut Verdict, replaced: &[String]) {
    let names = match replaced {
        [] => return,
        [one] => format!("a right `{one}` in place of yours"),
        [one, other] => format!("a right `{one}` and `{other}` in place of yours"),
        _ => "right versions of your other functions".to_owned(),
    };
    for check in &mut verdict.checks {
        if let Finding::Wrong(fault) = &mut check.finding {
            fault.what += &format!(" This run had {names}.");
        }
    }
}
