//! One student's final marks: what the grader computed, with the TAs' decisions laid over it.

use std::sync::Arc;

use super::book::Book;
use super::decisions::{Action, Decision, mend_of, standing};
use super::entry::{Entry, who};
use super::pinned::{self, Pinned};
use super::rulings::{Given, Ruling};
use super::slug::{assignment_slug, slug};
use crate::digest::Digest;
use crate::model::flag::Flag;
use crate::model::marks::{Marks, Status};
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
    pub rulings: Vec<Ruling>,
    pub given: Vec<Given>,
    pub pinned: Vec<Pinned>,
    /// A TA has looked at this work with these marks, and no two TAs disagree.
    pub reviewed: bool,
    /// Why the mark must not go to a gradebook yet.
    pub held: Option<Flag>,
    /// Changes whenever these marks or the decisions on them do.
    pub version: String,
    /// A number that the student draws, the same on every laptop, by which TAs share out the queue.
    pub lot: u64,
    /// What a `reviewed` decision must have seen to count: a digest of the marks, and one of each doubt.
    pub(super) seen: String,
    pub(super) entry: Option<Entry>,
    /// The changes to its assignment's lists of remarks.
    pub listings: Arc<Vec<Decision>>,
}

/// What is amiss with a student's decisions.
#[derive(Default)]
pub(super) struct Concerns {
    /// A review settles these.
    pub doubts: Vec<Flag>,
    /// Only another decision or another run settles these.
    pub disputes: Vec<Flag>,
}

impl Grade {
    pub(super) fn new(entry: Entry, book: &Book) -> Grade {
        let (decisions, listings) =
            (book.about_work(&entry.outline), book.listings(&entry.outline.assignment));
        Grade::laid_over(entry.outline.clone(), entry, &decisions, listings)
    }

    /// `marks` are those of `entry`, in full or in outline.
    pub(super) fn laid_over(
        marks: Marks,
        entry: Entry,
        decisions: &[Decision],
        listings: Arc<Vec<Decision>>,
    ) -> Grade {
        let mut grade =
            Grade { decisions: decisions.to_vec(), listings, seen: entry.seen(), ..Grade::from(marks) };
        let [a, b, c, d, ..] = Digest::of(&entry.outline.student.id).0;
        grade.lot = u32::from_le_bytes([a, b, c, d]).into();

        let mut concerns = Concerns { doubts: entry.failure.iter().cloned().collect(), disputes: Vec::new() };
        grade.apply_rulings(&mut concerns);
        grade.apply_to_slips();
        grade.check_mends(entry.mend.as_deref(), &mut concerns);
        grade.pinned = pinned::of(&grade);
        let Concerns { mut doubts, disputes } = concerns;

        let decided = format!("{:?} {decisions:?} {:?} {disputes:?}", entry.failure, grade.given);
        // One who handed in nothing has no file to be told apart by.
        grade.version =
            Digest::of(&(who(&entry.outline), &entry.file, &entry.checksum, &entry.mend, decided)).short();

        // A doubt that came after a review, as with another TA's file, was not settled by it.
        let on_decisions = doubts.iter().filter(|it| Some(*it) != entry.failure.as_ref());
        grade.seen.extend(on_decisions.map(|doubt| format!(" {}", Digest::of(&doubt.identity()).short())));
        let is_current = |seen: &String| {
            *seen == entry.seen_in_format_1() || grade.seen.split(' ').all(|part| seen.contains(part))
        };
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
        // "Nothing to deduct" is one key for each student, and says nothing of the other criteria.
        let is_passed_over = |set: &Decision| {
            let mut by_hand = self.marks.criteria.iter().filter(|mark| mark.manual);
            by_hand.any(|mark| set.criterion.as_ref() == Some(&mark.id) && set.points == Some(mark.max))
        };
        let is_look = |set: &Decision| set.work == self.marks.digest && !is_passed_over(set);
        let is_seen = self.reviewed || self.standing(Action::Set).any(is_look);
        self.marks.points() == Some(Points::ZERO) && !is_seen
    }

    /// False for a student who is only on the roster, even if a TA has given them a mark.
    pub fn was_handed_in(&self) -> bool {
        self.entry.as_ref().map_or(&self.marks, |entry| &entry.outline).status != Status::Missing
    }

    /// The flags in words.
    pub fn reasons(&self) -> Vec<String> {
        self.marks.flags.iter().map(Flag::to_string).collect()
    }

    pub fn standing(&self, action: Action) -> impl Iterator<Item = &Decision> {
        standing(&self.decisions).filter(move |decision| decision.action == action)
    }

    pub fn is_replaced(&self, decision: &Decision) -> bool {
        standing(&self.decisions).all(|other| other.id != decision.id)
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

    /// What the TAs wrote for the student: reasons for marks, then comments.
    pub fn comments(&self) -> Vec<String> {
        let rulings = self.marks.criteria.iter().filter_map(|mark| self.ruling(mark));
        let reasons = rulings.map(|ruling| format!("{}: {}", ruling.criterion, ruling.why));
        reasons.chain(self.pinned.iter().map(Pinned::in_words)).collect()
    }

    /// Whether its marks are those of other sources than the mend that stands, or than its own if none does.
    pub fn awaits_regrade(&self) -> bool {
        self.marks.flags.contains(&Flag::MendNotGraded)
    }

    /// Work whose assignment could not be told, as a TA would have it count for this one.
    pub fn counted_for(&self, assignment: &str, max: Points) -> Grade {
        let marks = Marks { assignment: Some(assignment.to_owned()), max, ..self.marks.clone() };
        Grade { marks, ..self.clone() }
    }

    /// `assignment/student`, safe as a path and as a link.
    pub fn slug(&self) -> String {
        format!("{}/{}", assignment_slug(self.marks.assignment.as_deref()), slug(&self.marks.student.id))
    }

    /// The decision that rejects a slip. It holds for as long as those lines stay as they are.
    pub fn rejection(&self, slip: &Slip) -> Option<&Decision> {
        self.standing(Action::Reject).find(|decision| decision.slip.as_ref() == Some(&slip.id))
    }

    /// A mark that a TA set is the last word, so the limit on slips gives nothing back for that criterion.
    pub fn apply_to_slips(&mut self) {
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

    fn check_mends(&self, graded: Option<&str>, Concerns { doubts, disputes }: &mut Concerns) {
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
