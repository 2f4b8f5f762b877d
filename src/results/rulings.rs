//! Turns the marks that TAs set and the remarks that they gave into each criterion's points.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::decisions::{Action, Decision, UNMENDED, mend_of};
use super::grade::{Concerns, Grade};
use crate::model::flag::{Decided, Flag};
use crate::model::marks::{Mark, Status};
use crate::model::points::Points;
use crate::model::remark::Remark;

/// The one criterion of work that the grader could not mark, once a TA has.
pub const TOTAL: &str = "total";

/// What a TA's `set`, or all the remarks on a criterion, come to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ruling {
    pub criterion: String,
    pub points: Points,
    pub by: String,
    pub at: Timestamp,
    pub why: String,
}

/// A remark that a student has, as the list now words it. It costs once, however many lines it is on.
#[derive(Clone, Debug)]
pub struct Given {
    pub criterion: String,
    pub remark: Remark,
    pub decisions: Vec<String>,
}

impl Grade {
    /// The ruling whose points count, if a TA has decided this mark.
    pub fn ruling(&self, mark: &Mark) -> Option<&Ruling> {
        self.rulings.iter().find(|it| it.criterion == mark.id && it.points == mark.points)
    }

    pub fn given_under<'g>(&'g self, criterion: &'g str) -> impl Iterator<Item = &'g Given> {
        self.given.iter().filter(move |given| given.criterion == criterion)
    }

    /// Whether it is for a TA to mark, and none has yet.
    pub fn awaits_hand(&self, mark: &Mark) -> bool {
        mark.manual && self.ruling(mark).is_none()
    }

    /// The criteria of which something was not judged, by the grader or by hand, and that no TA has decided.
    pub fn unjudged(&self) -> impl Iterator<Item = &Mark> {
        let is_open =
            |mark: &&Mark| (mark.manual || !mark.not_judged.is_empty()) && self.ruling(mark).is_none();
        self.marks.criteria.iter().filter(is_open)
    }

    /// The standing decisions on this criterion that have this action.
    pub fn under(&self, criterion: &str, action: Action) -> impl Iterator<Item = &Decision> {
        self.standing(action).filter(move |it| it.criterion.as_deref() == Some(criterion))
    }

    /// False where a TA has marked it as a whole, so that it has none of the rubric's criteria.
    pub fn is_itemised(&self) -> bool {
        self.entry.as_ref().is_none_or(|entry| entry.outline.status == Status::Graded)
    }

    /// What a `set` records, so that a later mend is noticed.
    pub(super) fn mend_in_force(&self) -> &str {
        mend_of(&self.decisions, &self.marks.digest).map_or(UNMENDED, |mend| &mend.id)
    }

    /// The one criterion that work with no mark can be given.
    pub fn whole(&self) -> Option<Mark> {
        let marks = &self.marks;
        let (id, title) = (TOTAL.to_owned(), "The whole assignment".to_owned());
        (marks.status != Status::Graded && marks.assignment.is_some()).then(|| Mark {
            id,
            title,
            max: marks.max,
            ..Mark::default()
        })
    }

    pub(super) fn apply_rulings(&mut self, concerns: &mut Concerns) {
        if let Some(whole) = self.whole().filter(|_| self.under(TOTAL, Action::Set).next().is_some()) {
            // The cause of a failure is hidden by its status, which is about to change.
            self.marks.problem = self.marks.clone().for_student().problem;
            (self.marks.status, self.marks.criteria) = (Status::Graded, vec![whole]);
            self.computed = vec![Points::ZERO];
        }
        let mut rulings: Vec<Ruling> =
            self.standing(Action::Set).filter_map(|it| self.set(it, concerns)).collect();
        let remarked: BTreeSet<String> =
            self.standing(Action::Apply).filter_map(|it| it.criterion.clone()).collect();
        for criterion in &remarked {
            let (given, ruling) = self.add_up(criterion, concerns).unzip();
            self.given.extend(given.into_iter().flatten());
            rulings.extend(ruling);
        }
        for mark in &mut self.marks.criteria {
            let opinions: Vec<_> = rulings.iter().filter(|it| it.criterion == mark.id).collect();
            // Until the TAs agree, the student has the benefit of the doubt.
            let Some(highest) = opinions.iter().map(|it| it.points).max() else { continue };
            mark.points = highest;
            if opinions.iter().any(|it| it.points != highest) {
                let opinions = opinions.iter().map(|it| format!("{} gave {}", it.by, it.points)).collect();
                concerns.disputes.push(Flag::DisputedMark { criterion: mark.id.clone(), opinions });
            }
        }
        self.rulings = rulings;
    }

    fn mark(&self, id: &str) -> Option<&Mark> {
        self.marks.criteria.iter().find(|mark| self.marks.status == Status::Graded && mark.id == id)
    }

    fn set(&self, set: &Decision, concerns: &mut Concerns) -> Option<Ruling> {
        let (criterion, points) = (set.criterion.clone()?, set.points?);
        let decided = Decided { by: set.by.clone(), criterion: criterion.clone(), points };
        let mark = self.mark(&criterion);
        let Some(mark) = mark.filter(|mark| (mark.min..=mark.max).contains(&points)) else {
            concerns.doubts.push(if mark.is_some() {
                Flag::DecidedOutOfRange
            } else {
                Flag::DecidedMarkGone
            }(decided));
            return None;
        };
        // The first release did not record which mend had been graded, so there the clock has to do.
        let predates_mend = match &set.seen {
            Some(mend) => mend != self.mend_in_force(),
            None => mend_of(&self.decisions, &self.marks.digest).is_some_and(|mend| set.at < mend.at),
        };
        concerns.doubts.extend(match set.max.filter(|max| *max != mark.max) {
            _ if set.work != self.marks.digest => Some(Flag::DecidedOtherWork(decided)),
            Some(then) => Some(Flag::DecidedOtherMaximum { decided, then, now: mark.max }),
            None => (predates_mend && !mark.manual).then_some(Flag::DecidedBeforeMend(decided)),
        });
        Some(Ruling { criterion, points, by: set.by.clone(), at: set.at, why: set.why.clone() })
    }

    /// The remarks are taken off the criterion's maximum, as far as its range allows.
    fn add_up(&self, criterion: &str, concerns: &mut Concerns) -> Option<(Vec<Given>, Ruling)> {
        let applied: Vec<&Decision> = self.under(criterion, Action::Apply).collect();
        let (mark, criterion) = (self.mark(criterion), criterion.to_owned());
        let list = mark.map(|mark| self.list(mark)).unwrap_or_default();
        let mut given: Vec<Given> = Vec::new();
        for (decision, then) in applied.iter().filter_map(|it| Some((it, it.as_remark()?))) {
            if let Some(earlier) = given.iter_mut().find(|it| it.remark.id == then.id) {
                earlier.decisions.push(decision.id.clone());
                continue;
            }
            // One that has left the list, or whose TA's file is not here, stays as it was given.
            let listed = list.iter().find(|it| it.remark.id == then.id);
            let opinions = listed.map(|it| it.opinions.clone()).filter(|it| !it.is_empty());
            concerns.disputes.extend(
                opinions.map(|opinions| Flag::DisputedRemark { criterion: criterion.clone(), opinions }),
            );
            let remark = listed.map_or(then, |it| it.remark.clone());
            given.push(Given { criterion: criterion.clone(), remark, decisions: vec![decision.id.clone()] });
        }
        let cost: Points = given.iter().map(|it| it.remark.cost()).sum();
        let points = mark.map_or(cost, |mark| (mark.max + cost).max(mark.min).min(mark.max));
        let tas: BTreeSet<&str> = applied.iter().map(|it| it.by.as_str()).collect();
        let by = Vec::from_iter(tas).join(" and ");
        let decided = Decided { by: by.clone(), criterion: criterion.clone(), points };
        if mark.is_none() {
            concerns.doubts.push(Flag::DecidedMarkGone(decided));
            return None;
        } else if applied.iter().any(|it| it.work != self.marks.digest) {
            concerns.doubts.push(Flag::DecidedOtherWork(decided));
        }
        let strangers = self.strangers(&applied);
        concerns
            .disputes
            .extend(strangers.map(|tas| Flag::JudgedTwice { criterion: criterion.clone(), tas }));
        let why = given.iter().map(|it| it.remark.to_string()).collect::<Vec<_>>().join("; ");
        Some((given, Ruling { criterion, points, by, at: applied.last()?.at, why }))
    }

    /// Two TAs whose remarks differ, and which nobody has seen together. One fault may be in both, in other words.
    fn strangers(&self, applied: &[&Decision]) -> Option<[String; 2]> {
        let remarks_of = |ta: &String| {
            applied.iter().filter(|it| it.by == *ta).map(|it| &it.remark).collect::<BTreeSet<_>>()
        };
        let shows =
            |witness: &Decision, it: &Decision| witness.id == it.id || witness.beside.contains(&it.id);
        let mut pairs = applied.iter().flat_map(|one| applied.iter().map(move |other| (one, other)));
        let (one, other) = pairs.find(|(one, other)| {
            one.by < other.by
                && remarks_of(&one.by) != remarks_of(&other.by)
                && !self.decisions.iter().any(|witness| shows(witness, one) && shows(witness, other))
        })?;
        Some([one.by.clone(), other.by.clone()])
    }
}
