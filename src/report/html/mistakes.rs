//! Groups the students who lost points under one criterion in the same way, and those who made the same slip.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Site;
use crate::digest::Digest;
use crate::model::marks::{Evidence, Loss, Mark};
use crate::model::mistake::Mistake;
use crate::model::slip::Slip;
use crate::results::Grade;
use crate::text::count;

/// Each example means reading a student's whole result, so only the largest groups have one.
const EXAMPLES: usize = 30;

/// What students are grouped by: a mistake, and the situation that it was made in.
type Kind<'a> = (Option<&'a str>, &'a Mistake);

pub struct Group<'a> {
    /// One member's. There are several where one mistake shows in several ways, each in just these students.
    pub losses: Vec<&'a Loss>,
    pub members: Vec<(&'a Grade, &'a Mark)>,
    pub example: Option<Evidence>,
    /// All that most members got wrong under this criterion.
    typical: Vec<Kind<'a>>,
}

/// Largest first. Leaving out a bonus is no mistake, so those groups come last.
pub fn mistakes<'a>(site: &Site, grades: &'a [Grade]) -> Vec<Group<'a>> {
    let mut mistakes = group(grades);
    mistakes.sort_by_key(|mistake| (mistake.mark().bonus, Reverse(mistake.members.len())));
    for mistake in mistakes.iter_mut().take(EXAMPLES) {
        let (grade, mark) = mistake.members[0];
        let criteria = site.in_full_or_outline(grade).marks.criteria.into_iter();
        let mut losses = criteria.filter(|it| it.id == mark.id).flat_map(|it| it.losses);
        let loss = losses.find(|loss| kind(loss) == kind(mistake.losses[0]));
        mistake.example = loss.and_then(|loss| loss.evidence.into_iter().next());
    }
    mistakes
}

/// The students who made each kind of slip, the commonest first.
pub fn by_slip(grades: &[Grade]) -> Vec<(&str, Vec<(&Grade, &Slip)>)> {
    let mut groups: BTreeMap<&str, Vec<(&Grade, &Slip)>> = BTreeMap::new();
    for (grade, slip) in
        grades.iter().flat_map(|grade| grade.marks.standing_slips().map(move |it| (grade, it)))
    {
        let members = groups.entry(&slip.what).or_default();
        members.extend(
            members.last().is_none_or(|(last, _)| !std::ptr::eq(*last, grade)).then_some((grade, slip)),
        );
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, members)| Reverse(members.len()));
    groups
}

impl Group<'_> {
    pub fn mark(&self) -> &Mark {
        self.members[0].1
    }

    /// Whether one decision for the group is likely to fit this member.
    pub fn is_typical(&self, mark: &Mark) -> bool {
        counted(mark) == self.typical
    }

    /// How a member who is not typical differs, such as "and 2 mistakes more than most".
    pub fn difference(&self, mark: &Mark) -> String {
        match mark.losses.len().checked_sub(self.typical.len()) {
            Some(0) => "with other mistakes than most".to_owned(),
            Some(more) => format!("and {} more than most", count(more, "mistake")),
            None => "with fewer mistakes than most".to_owned(),
        }
    }

    /// Stays the same while the marks change, so that the page can keep the group open.
    pub fn anchor(&self) -> String {
        format!("m-{}", Digest::of(&(&self.mark().id, self.losses[0].words())).short())
    }
}

fn group(grades: &[Grade]) -> Vec<Group<'_>> {
    // Members are places in `grades` and in their criteria.
    let mut by_kind: BTreeMap<(&str, Kind), Vec<(usize, usize)>> = BTreeMap::new();
    for (student, grade) in grades.iter().enumerate() {
        for (criterion, mark) in grade.marks.criteria.iter().enumerate() {
            for kind in BTreeSet::from_iter(counted(mark)) {
                by_kind.entry((&mark.id, kind)).or_default().push((student, criterion));
            }
        }
    }
    let mut by_members: BTreeMap<_, Vec<Kind>> = BTreeMap::new();
    for ((_, kind), members) in by_kind {
        by_members.entry(members).or_default().push(kind);
    }
    let member =
        |(student, criterion): (usize, usize)| (&grades[student], &grades[student].marks.criteria[criterion]);
    by_members
        .into_iter()
        .map(|(members, kinds)| mistake(kinds, members.into_iter().map(member).collect()))
        .collect()
}

fn mistake<'a>(mut kinds: Vec<Kind<'a>>, members: Vec<(&'a Grade, &'a Mark)>) -> Group<'a> {
    let is_first_of_its_kind = |loss: &&'a Loss| kinds.extract_if(.., |it| *it == kind(loss)).count() > 0;
    let losses = members[0].1.losses.iter().filter(is_first_of_its_kind).collect();
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    members.iter().for_each(|(_, mark)| *counts.entry(counted(mark)).or_default() += 1);
    let typical = counts.into_iter().max_by_key(|(all, count)| (*count, Reverse(all.len())));
    Group { losses, members, example: None, typical: typical.map(|(all, _)| all).unwrap_or_default() }
}

/// In order, and as often as each was made: three mistakes of one kind are not one.
fn counted(mark: &Mark) -> Vec<Kind<'_>> {
    let mut all: Vec<_> = mark.losses.iter().map(kind).collect();
    all.sort_unstable();
    all
}

fn kind(loss: &Loss) -> Kind<'_> {
    (loss.situation.as_deref(), &loss.mistake)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::marks::Marks;

    #[test]
    fn mistakes_that_always_come_together_are_one_group() {
        let grades = ["ab", "ab", "abc"].map(|mistakes| {
            let losses =
                mistakes.chars().map(|it| Loss::new(Mistake::Unclassified(it.into()), vec![])).collect();
            Grade::from(Marks { criteria: vec![Mark { losses, ..Mark::default() }], ..Marks::default() })
        });
        let groups = group(&grades);
        assert_eq!(
            groups
                .iter()
                .map(|it| it.losses.iter().map(|loss| loss.words()).collect::<String>())
                .collect::<Vec<_>>(),
            ["ab", "c"]
        );
        let typical: Vec<_> = groups[0].members.iter().map(|(_, mark)| groups[0].is_typical(mark)).collect();
        assert_eq!(typical, [true, true, false]);
    }
}
