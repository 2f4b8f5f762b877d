//! Marks a criterion from what the cases found: by its situations, or by the places where the program crashed.

use std::collections::{BTreeMap, BTreeSet};

use crate::assignment::{By, Criterion};
use crate::compare::{self, Fault, Finding, Verdict};
use crate::model::crash::Crash;
use crate::model::marks::{Evidence, Loss, Situation};
use crate::model::mistake::Mistake;
use crate::model::note::Note;
use crate::model::outcome::{NotJudged, Outcome, Why};
use crate::model::points::Points;
use crate::run::{Ending, Voice};

/// More examples of one mistake tell nobody anything new.
const EVIDENCE_KEPT: usize = 3;
const LOSSES_KEPT: usize = 12;

/// What all the cases found about one criterion.
#[derive(Default)]
pub struct Tally<'v, 'a> {
    situations: Vec<Seen<'v, 'a>>,
    is_attempted: bool,
}

struct Seen<'v, 'a> {
    name: &'a str,
    was_right: bool,
    /// It counts only if no case judged the situation.
    not_judged: Option<Why>,
    faults: Vec<(&'v Verdict<'a>, &'v Fault)>,
    /// The indices of the cases that earn it in full or in part. What follows from an earlier mistake is earned.
    cases: BTreeSet<usize>,
}

impl<'v, 'a> Tally<'v, 'a> {
    pub fn of(criterion: &Criterion, verdicts: &'v [Verdict<'a>]) -> Tally<'v, 'a> {
        let (mut tally, mut places) = (Tally::default(), BTreeMap::new());
        for (at, verdict) in verdicts.iter().enumerate() {
            for check in verdict.checks.iter().filter(|check| check.criterion == criterion.id) {
                let index = *places.entry(check.situation).or_insert(tally.situations.len());
                if index == tally.situations.len() {
                    // A case with no situation lends its own name to one, and students must not read a hidden case's.
                    let case = verdict.trial.case;
                    let is_secret = case.hidden && case.name.starts_with(check.situation);
                    let name = if is_secret { "a hidden case" } else { check.situation };
                    tally.situations.push(Seen {
                        name,
                        was_right: false,
                        not_judged: None,
                        faults: vec![],
                        cases: BTreeSet::new(),
                    });
                }
                if matches!(
                    check.finding,
                    Finding::Right | Finding::Wrong(_) | Finding::NotJudged(Why::FollowsMistake)
                ) {
                    tally.situations[index].cases.insert(at);
                }
                match &check.finding {
                    Finding::Right => (tally.situations[index].was_right, tally.is_attempted) = (true, true),
                    Finding::RightByDefault => tally.situations[index].was_right = true,
                    Finding::NotJudged(why) => {
                        let known = &mut tally.situations[index].not_judged;
                        *known = Some(known.map_or(*why, |known| known.min(*why)));
                    }
                    Finding::Wrong(fault) => {
                        tally.situations[index].faults.push((verdict, fault));
                        tally.is_attempted |= fault.is_attempt;
                    }
                }
            }
        }
        tally
    }

    pub fn is_all_right(&self) -> bool {
        self.count(Outcome::Right) == self.situations.len()
    }

    pub fn not_judged(&self) -> Vec<NotJudged> {
        let mut counts: BTreeMap<Why, usize> = BTreeMap::new();
        for seen in &self.situations {
            if let Outcome::NotJudged(why) = seen.outcome() {
                *counts.entry(why).or_default() += 1;
            }
        }
        counts.into_iter().map(|(why, count)| NotJudged { why, count, of: self.situations.len() }).collect()
    }

    fn count(&self, outcome: Outcome) -> usize {
        self.situations.iter().filter(|seen| seen.outcome() == outcome).count()
    }

    /// Situations that were not judged count neither way.
    pub fn earned(&self, criterion: &Criterion) -> Points {
        if criterion.by == By::Cases && self.count(Outcome::Wrong) > 0 {
            return self.earned_by_cases(criterion.worth(), criterion.each.unwrap_or_default());
        }
        earned(
            criterion.by,
            criterion.worth(),
            self.count(Outcome::Right),
            self.count(Outcome::Wrong),
            self.is_attempted,
        )
    }

    /// Each mistake costs `each`, however rarely it shows. The rest of the worth goes by the share that is right.
    fn earned_by_cases(&self, worth: Points, each: Points) -> Points {
        let faults = || self.situations.iter().flat_map(|seen| &seen.faults).map(|(_, fault)| fault);
        let whole = 100 * self.situations.iter().map(|seen| seen.cases.len()).sum::<usize>();
        let lost: usize = faults().map(|fault| 100 - fault.kept as usize).sum();
        let mistakes =
            self.situations.iter().filter(|seen| seen.faults.iter().any(|(_, it)| it.is_own_mistake));
        let left = (worth - each * mistakes.count().max(1)).max(Points::ZERO);
        left.share(whole.saturating_sub(lost).into(), whole.into())
    }

    pub fn situations(&self) -> Vec<Situation> {
        self.situations
            .iter()
            .map(|seen| Situation { name: seen.name.to_owned(), outcome: seen.outcome() })
            .collect()
    }

    pub fn losses(&self) -> Vec<Loss> {
        let mut wrong: Vec<&Seen> = self.situations.iter().filter(|seen| !seen.faults.is_empty()).collect();
        // A crash is told once, and not again for each thing that it cut off.
        let mut told = BTreeSet::new();
        wrong.retain(|seen| {
            let is_news = |(verdict, fault): &&(&Verdict, &Fault)| {
                !matches!(fault.mistake, Mistake::Crashed(_)) || told.insert(verdict.trial.case.name.clone())
            };
            seen.faults.iter().filter(is_news).count() > 0
        });
        // What a student may see comes first.
        wrong.sort_by_key(|seen| seen.faults.iter().all(|(verdict, _)| verdict.trial.case.hidden));
        // A function that is not there is one mistake, and there is no run to show.
        let (untested, mut wrong): (Vec<&Seen>, Vec<&Seen>) =
            wrong.into_iter().partition(|seen| seen.faults[0].1.what.is_empty());
        let more = wrong.split_off(wrong.len().min(LOSSES_KEPT));
        let mut losses: Vec<Loss> =
            wrong.iter().filter_map(|seen| loss(seen.faults.clone(), Some(seen.name))).collect();
        let absences: BTreeSet<&Mistake> = untested.iter().map(|seen| &seen.faults[0].1.mistake).collect();
        losses.extend(absences.into_iter().map(|mistake| Loss::new(mistake.clone(), vec![])));
        if !more.is_empty() {
            let cases = more.iter().map(|seen| seen.faults.len()).sum();
            losses.push(Loss { cases, ..Loss::new(Mistake::ManyMore, vec![]) });
        }
        losses
    }
}

impl Seen<'_, '_> {
    fn outcome(&self) -> Outcome {
        match (self.faults.is_empty(), self.was_right) {
            (false, _) => Outcome::Wrong,
            (true, true) => Outcome::Right,
            (true, false) => Outcome::NotJudged(self.not_judged.unwrap_or(Why::NotReached)),
        }
    }
}

fn earned(by: By, worth: Points, right: usize, wrong: usize, is_attempted: bool) -> Points {
    let (part, whole) = match by {
        _ if right > 0 && wrong == 0 => return worth,
        _ if !is_attempted => (0, 1),
        By::Levels => (if right > 0 && right >= wrong { 2 } else { 1 }, 3),
        _ => (right, right + wrong),
    };
    worth.share(part.into(), whole.into()).min(worth)
}

/// One loss for each place, however many cases meet it.
pub fn crashes(verdicts: &[Verdict]) -> Vec<Loss> {
    let mut by_place: BTreeMap<_, Vec<(&Verdict, &Fault)>> = BTreeMap::new();
    for verdict in verdicts {
        if let (Some(fault), Ending::Crashed(crash, place)) = (&verdict.crash, &verdict.trial.actual.ending) {
            // Where a limit happens to stop a loop is chance, and chance must not move a mark.
            let place = match (crash, place) {
                (Crash::Error, _) => Err((
                    Crash::Error,
                    compare::last_words(&verdict.trial.actual).replace(|c: char| c.is_ascii_digit(), ""),
                )),
                (crash, Some(place)) if !crash.is_runaway() => Ok(place),
                (Crash::OutOfMemory, _) => Err((Crash::Spun, String::new())),
                (crash, _) => Err((crash.clone(), String::new())),
            };
            by_place.entry(place).or_default().push((verdict, fault));
        }
    }
    by_place.into_values().filter_map(|faults| loss(faults, None)).collect()
}

pub fn evidence(verdict: &Verdict, fault: Option<&Fault>) -> Evidence {
    let (case, (rows, focus)) = (verdict.trial.case, compare::rows(verdict, fault));
    let passes = match verdict.trial.actual.heap.is_checked {
        true => "What this case gives is right. Its use of memory is marked apart.",
        false => "This case passes.",
    };
    let what = fault.map_or(passes, |fault| &fault.what);
    if fault.is_some_and(Fault::is_about_all_draws) {
        // It stands with one case, but no one game would show it.
        return Evidence { case: "all the games".to_owned(), what: what.to_owned(), ..Evidence::default() };
    }
    let hint = fault.and_then(|_| compare::hint_on_stderr(&verdict.trial));
    Evidence {
        case: case.name.clone(),
        hidden: case.hidden,
        what: hint.map_or_else(|| what.to_owned(), |hint| format!("{what} {hint}")),
        args: case.setup.args.clone(),
        is_call: case.is_call(),
        replay: vec!["--case".to_owned(), case.name.clone()],
        rows,
        focus,
    }
}

fn loss(mut faults: Vec<(&Verdict, &Fault)>, situation: Option<&str>) -> Option<Loss> {
    let input =
        |verdict: &Verdict| verdict.trial.actual.said(Voice::Typed).map(|line| line.len() + 1).sum::<usize>();
    faults.sort_by_key(|(verdict, fault)| (verdict.trial.case.hidden, fault.turn, input(verdict)));
    let (verdict, fault) = faults.first()?;
    let notes = match &verdict.trial.actual.ending {
        Ending::Crashed(crash, Some(place)) if matches!(fault.mistake, Mistake::Crashed(_)) => {
            let text = if crash.is_runaway() {
                format!("The program {crash}, and was stopped near here.")
            } else {
                format!("The program {crash} here.")
            };
            vec![Note { text, place: Some(place.clone()) }]
        }
        _ => vec![],
    };
    let (mistake, situation) = (fault.mistake.clone(), situation.map(String::from));
    let evidence =
        faults.iter().take(EVIDENCE_KEPT).map(|(verdict, fault)| evidence(verdict, Some(fault))).collect();
    Some(Loss { mistake, situation, cost: None, notes, cases: faults.len(), evidence })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn levels_are_all_half_attempted_and_absent() {
        let level =
            |right, wrong, is_attempted| earned(By::Levels, 3.into(), right, wrong, is_attempted).to_string();
        assert_eq!(
            [level(4, 0, true), level(2, 2, true), level(1, 3, true), level(0, 4, true), level(1, 3, false)],
            ["3", "2", "1", "1", "0"]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn a_mark_is_in_bounds_and_one_more_right_situation_never_lowers_it(
            by in prop::sample::select(vec![By::Share, By::Levels]), thousandths in 0..100_000_u32, right in 0..50_usize, wrong in 1..50_usize, is_attempted: bool,
        ) {
            let worth: Points = format!("{}.{:03}", thousandths / 1000, thousandths % 1000).parse().unwrap();
            let mark = earned(by, worth, right, wrong, is_attempted);
            prop_assert!(Points::ZERO <= mark && mark <= worth);
            prop_assert!(mark <= earned(by, worth, right + 1, wrong - 1, true));
        }
    }
}
