//! One student's final marks: what the grader computed, with the TAs' decisions laid over it.

use super::decisions::{Action, Decision, mend_of, standing};
use super::entry::Entry;
use super::slug::{assignment_slug, slug};
use crate::digest::Digest;
use crate::model::flag::{Decided, Flag};
use crate::model::marks::{Mark, Marks, Status};
use crate::model::part::Part;
use crate::model::points::Points;
use crate::model::slip::Slip;
use crate::model::submission::{Mend, Source};

#[derive(Clone, Debug, Default)]
pub struct Grade {
    /// With decisions applied. Sources, reasons and evidence are there only after `Folder::in_full`.
    pub marks: Marks,
    /// The grader's own points, in the order of `marks.criteria`.
    pub computed: Vec<Points>,
    /// Oldest first, replaced ones too.
    pub decisions: Vec<Decision>,
    /// A TA has looked at this work with these marks, and no two TAs disagree.
    pub reviewed: bool,
    /// Why the mark must not go to a gradebook yet.
    pub held: Option<Flag>,
    /// Changes whenever these marks or the decisions on them do.
    pub version: String,
    /// A number that the student draws, the same on every laptop, by which TAs share out the queue.
    pub lot: u64,
    /// What a `reviewed` decision must have seen to count.
    pub(super) seen: String,
    pub(super) entry: Option<Entry>,
}

impl Grade {
    pub(super) fn new(entry: Entry, marks: Marks, decisions: &[Decision]) -> Grade {
        let mut grade = Grade::from(marks);
        grade.decisions = decisions.to_vec();
        let marks = &entry.outline;
        grade.seen = entry.seen();

        let about = (&entry.file, &entry.checksum, &entry.mend, format!("{:?} {decisions:?}", entry.failure));
        grade.version = Digest::of(&about).short();
        let [a, b, c, d, ..] = Digest::of(&marks.student.id).0;
        grade.lot = u32::from_le_bytes([a, b, c, d]).into();

        // A review settles a doubt. Only another decision or another run settles a dispute.
        let mut doubts: Vec<_> = entry.failure.iter().cloned().collect();
        let mut disputes = Vec::new();
        grade.apply_marks(&mut doubts, &mut disputes);
        grade.apply_to_slips();
        grade.check_mends(entry.mend.as_deref(), &mut doubts, &mut disputes);

        let is_current = |seen: &String| *seen == grade.seen || *seen == entry.seen_in_format_1();
        let is_seen =
            grade.standing(Action::Reviewed).any(|review| review.seen.as_ref().is_some_and(is_current));
        grade.reviewed = is_seen && disputes.is_empty();
        grade.held = disputes.first().or(doubts.first().filter(|_| !is_seen)).cloned();
        if !is_seen && let Some(earlier) = grade.standing(Action::Reviewed).last() {
            doubts.push(Flag::ReviewOutdated(earlier.by.clone()));
        }
        grade.marks.flags.extend(disputes.into_iter().chain(doubts));
        grade.entry = Some(entry);
        grade
    }

    /// Waits in the queue for a TA.
    pub fn needs_review(&self) -> bool {
        !self.reviewed && !self.marks.flags.is_empty()
    }

    /// A total of 0 that no TA has looked at. It is more often a mishap than a mark.
    pub fn is_unreviewed_zero(&self) -> bool {
        let is_seen = self.reviewed || self.standing(Action::Set).any(|set| set.work == self.marks.digest);
        self.marks.points() == Some(Points::ZERO) && !is_seen
    }

    /// The flags in words.
    pub fn reasons(&self) -> Vec<String> {
        self.marks.flags.iter().map(Flag::to_string).collect()
    }

    pub fn standing(&self, action: Action) -> impl Iterator<Item = &Decision> {
        standing(&self.decisions).filter(move |decision| decision.action == action)
    }

    pub fn is_replaced(&self, decision: &Decision) -> bool {
        self.decisions.iter().any(|other| other.replaces.contains(&decision.id))
    }

    /// The mend that stands for this work.
    pub fn mend(&self) -> Option<&Mend> {
        mend_of(&self.decisions, &self.marks.digest)?.mend.as_ref()
    }

    /// Where a mend of one part, or of all the work, starts from: the last mend, or else the student's own sources.
    pub fn sources_to_mend(&self, part: Option<&Part>) -> Vec<&Source> {
        let all = self.mend().map_or(&self.marks.sources, |mend| &mend.sources);
        all.iter().filter(|source| part.is_none_or(|part| part.files.contains(&source.name))).collect()
    }

    /// The standing decisions that set this criterion.
    pub fn set_by(&self, criterion: &str) -> impl Iterator<Item = &Decision> {
        self.standing(Action::Set).filter(move |it| it.criterion.as_deref() == Some(criterion))
    }

    /// The decision whose points count, if a TA set this mark.
    pub fn ruling(&self, mark: &Mark) -> Option<&Decision> {
        self.set_by(&mark.id).find(|decision| decision.points == Some(mark.points))
    }

    /// What the TAs wrote for the student: reasons for marks, then comments.
    pub fn comments(&self) -> Vec<String> {
        let rulings = self.marks.criteria.iter().filter_map(|mark| self.ruling(mark));
        let line = |decision: &Decision| match &decision.criterion {
            Some(criterion) => format!("{criterion}: {}", decision.why),
            None => decision.why.clone(),
        };
        rulings.chain(self.standing(Action::Comment)).map(line).collect()
    }

    /// `assignment/student`, safe as a path and as a link.
    pub fn slug(&self) -> String {
        format!("{}/{}", assignment_slug(self.marks.assignment.as_deref()), slug(&self.marks.student.id))
    }

    fn apply_marks(&mut self, doubts: &mut Vec<Flag>, disputes: &mut Vec<Flag>) {
        let sets: Vec<_> = self.standing(Action::Set).cloned().collect();
        let is_graded = self.marks.status == Status::Graded;
        let mut applied: Vec<(&str, &str, Points)> = Vec::new();
        for set in &sets {
            let (Some(id), Some(points), by) = (set.criterion.as_deref(), set.points, &set.by) else {
                continue;
            };
            let decided = Decided { by: by.clone(), criterion: id.to_owned(), points };
            match self.marks.criteria.iter().find(|mark| is_graded && mark.id == id) {
                None => doubts.push(Flag::DecidedMarkGone(decided)),
                Some(mark) if points < mark.min || points > mark.max => {
                    doubts.push(Flag::DecidedOutOfRange(decided));
                }
                Some(mark) => {
                    if set.work != self.marks.digest {
                        doubts.push(Flag::DecidedOtherWork(decided));
                    } else if let Some(max) = set.max.filter(|max| *max != mark.max) {
                        doubts.push(Flag::DecidedOtherMaximum { decided, then: max, now: mark.max });
                    }
                    applied.push((id, by, points));
                }
            }
        }
        for mark in &mut self.marks.criteria {
            let opinions: Vec<_> = applied.iter().filter(|(id, ..)| *id == mark.id).collect();
            // Until the TAs agree, the student has the benefit of the doubt.
            let Some(highest) = opinions.iter().map(|(.., points)| *points).max() else { continue };
            mark.points = highest;
            if opinions.iter().any(|(.., points)| *points != highest) {
                let each: Vec<_> =
                    opinions.iter().map(|(_, by, points)| format!("{by} gave {points}")).collect();
                disputes.push(Flag::DisputedMark { criterion: mark.id.clone(), opinions: each });
            }
        }
    }

    /// The decision that rejects a slip. It holds for as long as those lines stay as they are.
    pub fn rejection(&self, slip: &Slip) -> Option<&Decision> {
        self.standing(Action::Reject).find(|decision| decision.slip.as_ref() == Some(&slip.id))
    }

    /// A mark that a TA set is the last word, so the limit on slips gives nothing back for that criterion.
    fn apply_to_slips(&mut self) {
        let rejected: Vec<String> = self.standing(Action::Reject).filter_map(|it| it.slip.clone()).collect();
        let set: Vec<String> = self
            .marks
            .criteria
            .iter()
            .filter(|it| self.ruling(it).is_some())
            .map(|it| it.id.clone())
            .collect();
        self.marks.change_with_parts(|Marks { slips, .. }| {
            slips.is_rejected = slips.found.iter().any(|slip| rejected.contains(&slip.id));
            slips.without.retain(|(id, _)| !set.contains(id));
        });
    }

    fn check_mends(&self, graded: Option<&str>, doubts: &mut Vec<Flag>, disputes: &mut Vec<Flag>) {
        let current = mend_of(&self.decisions, &self.marks.digest);
        for other in self.standing(Action::Mend) {
            if other.work != self.marks.digest {
                doubts.push(Flag::MendedOtherWork(other.by.clone()));
            } else if let Some(current) = current.filter(|current| current.mend != other.mend) {
                disputes.push(Flag::DisputedMend(other.by.clone(), current.by.clone()));
            }
        }
        // This counts as a dispute, because no review can settle it: the marks are those of other sources.
        if self.marks.assignment.is_some() && current.map(|decision| decision.id.as_str()) != graded {
            disputes.push(Flag::MendNotGraded);
        }
    }
}

/// Marks on which nobody has decided anything.
impl From<Marks> for Grade {
    fn from(marks: Marks) -> Grade {
        Grade { computed: marks.criteria.iter().map(|mark| mark.points).collect(), marks, ..Grade::default() }
    }
}
