//! Plays all the cases under one view of a program, so that a wrong helper costs only itself.

use anyhow::Result;

use super::judge::{Judged, judge};
use super::mixtures;
use super::player::{Helpers, Player, View};
use crate::assignment::Case;
use crate::compare::{Fault, Finding, Trial, Verdict};
use crate::lang::{Ability, Obstacle};
use crate::model::explanation::StandIns;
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

/// How most of the cases went that run the whole program.
#[derive(Clone, Copy, PartialEq)]
enum AsAWhole {
    Right,
    RightInOtherWords,
    Wrong,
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
    mixtures::take_best(player, &trials, &blocked, &mut played)?;

    let as_a_whole = AsAWhole::of(&played.judged.verdicts);
    for (case, why) in blocked.into_iter().filter_map(|case| Some((case, why_blocked(player, case)?))) {
        played.judged.verdicts.push(not_run(case, why, as_a_whole));
        if let Blocked::ByFunction(name, Obstacle::Changed) = why {
            let flag = Flag::ChangedFunction(name.to_owned());
            played.flags.extend((!played.flags.contains(&flag)).then_some(flag));
        }
    }
    Ok(played)
}

impl AsAWhole {
    fn of(verdicts: &[Verdict]) -> AsAWhole {
        let whole = || verdicts.iter().filter(|it| !it.trial.case.is_call());
        let is_rare = |fails: fn(&&Verdict) -> bool| whole().filter(fails).count() * 2 < whole().count();
        match () {
            () if is_rare(|it| it.has_failed()) => AsAWhole::Right,
            () if is_rare(|it| {
                it.crash.is_some() || it.faults().any(|(_, fault)| !fault.mistake.is_wording())
            }) =>
            {
                AsAWhole::RightInOtherWords
            }
            () => AsAWhole::Wrong,
        }
    }
}

pub fn can_be_run(player: &Player, case: &Case) -> bool {
    why_blocked(player, case).is_none()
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
fn not_run<'a>(case: &'a Case, why: Blocked, as_a_whole: AsAWhole) -> Verdict<'a> {
    let mut verdict = Verdict::new(Trial::not_run(case));
    let absent = |mistake| Finding::Wrong(Fault::new(mistake, String::new(), 0).with_no_attempt());
    for criterion in case.criteria() {
        let is_wording = case.wording.as_deref() == Some(criterion);
        let works = as_a_whole == AsAWhole::Right || as_a_whole == AsAWhole::RightInOtherWords && !is_wording;
        let finding = match why {
            // What is not there prints nothing, rightly or wrongly.
            _ if is_wording && case.written_call().is_some() && case.criterion != case.wording => continue,
            Blocked::ByLanguage => Finding::NotJudged(Why::Language),
            Blocked::ByFunction(name, Obstacle::Missing) => absent(Mistake::FunctionAbsent(name.to_owned())),
            Blocked::ByFunction(name, Obstacle::Empty) => absent(Mistake::FunctionEmpty(name.to_owned())),
            Blocked::ByFunction(_, Obstacle::Changed) if works => Finding::Right,
            Blocked::ByFunction(_, Obstacle::Changed) => Finding::NotJudged(Why::ChangedFunction),
        };
        verdict.add(criterion, &case.name, finding);
    }
    verdict
}
