//! Groups the students who lost points under one criterion in the same way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Site;
use crate::model::marks::{Evidence, Mark};
use crate::results::Grade;

/// Each example means reading a student's whole result, so only the largest groups have one.
const EXAMPLES: usize = 30;

pub struct Mistake<'a> {
    /// Several where one slip shows in several ways, each in just these students.
    pub words: Vec<&'a str>,
    pub members: Vec<(&'a Grade, &'a Mark)>,
    pub example: Option<Evidence>,
    /// All that most members got wrong under this criterion.
    typical: Vec<&'a str>,
}

/// Largest first. Leaving out a bonus is no mistake, so those groups come last.
pub fn mistakes<'a>(site: &Site, grades: &'a [Grade]) -> Vec<Mistake<'a>> {
    let mut mistakes = group(grades);
    mistakes.sort_by_key(|mistake| (mistake.mark().bonus, Reverse(mistake.members.len())));
    for mistake in mistakes.iter_mut().take(EXAMPLES) {
        let (grade, mark) = mistake.members[0];
        let criteria = site.in_full_or_outline(grade).marks.criteria.into_iter();
        let mut losses = criteria.filter(|it| it.id == mark.id).flat_map(|it| it.losses);
        let loss = losses.find(|loss| loss.mistake == mistake.words[0]);
        mistake.example = loss.and_then(|loss| loss.evidence.into_iter().next());
    }
    mistakes
}

impl Mistake<'_> {
    pub fn mark(&self) -> &Mark {
        self.members[0].1
    }

    /// Whether one decision for the group is likely to fit this member.
    pub fn is_typical(&self, mark: &Mark) -> bool {
        counted(mark) == self.typical
    }
}

fn group(grades: &[Grade]) -> Vec<Mistake<'_>> {
    // Members are places in `grades` and in their criteria.
    let mut by_words: BTreeMap<(&str, &str), Vec<(usize, usize)>> = BTreeMap::new();
    for (student, grade) in grades.iter().enumerate() {
        for (criterion, mark) in grade.marks.criteria.iter().enumerate() {
            for words in BTreeSet::from_iter(counted(mark)) {
                by_words.entry((&mark.id, words)).or_default().push((student, criterion));
            }
        }
    }
    let mut by_members: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for ((_, words), members) in by_words {
        by_members.entry(members).or_default().push(words);
    }
    let member =
        |(student, criterion): (usize, usize)| (&grades[student], &grades[student].marks.criteria[criterion]);
    by_members
        .into_iter()
        .map(|(members, words)| mistake(words, members.into_iter().map(member).collect()))
        .collect()
}

fn mistake<'a>(mut words: Vec<&'a str>, members: Vec<(&'a Grade, &'a Mark)>) -> Mistake<'a> {
    words.sort_by_key(|words| members[0].1.losses.iter().position(|loss| loss.mistake == *words));
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    members.iter().for_each(|(_, mark)| *counts.entry(counted(mark)).or_default() += 1);
    let typical = counts.into_iter().max_by_key(|(all, count)| (*count, Reverse(all.len())));
    Mistake { words, members, example: None, typical: typical.map(|(all, _)| all).unwrap_or_default() }
}

/// In order, and as often as each was made: three slips of one kind are not one.
fn counted(mark: &Mark) -> Vec<&str> {
    let mut all: Vec<_> = mark.losses.iter().map(|loss| loss.mistake.as_str()).collect();
    all.sort_unstable();
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::marks::{Loss, Marks};

    #[test]
    fn mistakes_that_always_come_together_are_one_group() {
        let grades = ["ab", "ab", "abc"].map(|mistakes| {
            let losses = mistakes.chars().map(|it| Loss { mistake: it.into(), ..Loss::default() }).collect();
            Grade::from(Marks { criteria: vec![Mark { losses, ..Mark::default() }], ..Marks::default() })
        });
        let groups = group(&grades);
        assert_eq!(groups.iter().map(|it| it.words.concat()).collect::<Vec<_>>(), ["ab", "c"]);
        let typical: Vec<_> = groups[0].members.iter().map(|(_, mark)| groups[0].is_typical(mark)).collect();
        assert_eq!(typical, [true, true, false]);
    }
}
