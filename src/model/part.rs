//! One part's result within the marks for a sheet, and how the parts make one mark.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::flag::Flag;
use super::marks::{Mark, Marks, earned};
use super::points::Points;

/// The parts' shares are added up this much enlarged, so that only the total is rounded.
const ENLARGED: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub weight: Points,
    /// The student's files that were graded for it, the main one first. There are none if it is missing.
    pub files: Vec<String>,
    /// What grading it alone gave, less the criteria, flags and sources. The sheet's marks hold those, so that
    /// decisions and reviews need know nothing of parts. `Marks::of_part` puts it together again.
    pub rest: Marks,
}

impl Part {
    /// A criterion's or a slip's id within the sheet, such as `circle.output`.
    pub fn id_of(&self, own: &str) -> String {
        format!("{}.{own}", self.name)
    }

    pub fn holds(&self, mark: &Mark) -> bool {
        mark.id.split_once('.').is_some_and(|(name, _)| name == self.name)
    }

    pub fn is_missing(&self) -> bool {
        self.files.is_empty()
    }
}

impl Marks {
    /// Takes in what grading one part alone gave.
    pub fn add_part(&mut self, name: &str, weight: Points, files: Vec<String>, alone: Marks) {
        let mut part = Part { name: name.to_owned(), weight, files, rest: Marks::default() };
        let Marks { criteria, flags, mut slips, .. } = alone;
        for mut mark in criteria {
            let shown = mark.losses.iter_mut().flat_map(|loss| &mut loss.evidence);
            for evidence in shown {
                let case = evidence.replay.iter_mut().skip_while(|word| *word != "--case").nth(1);
                case.into_iter().for_each(|case| *case = format!("{name}/{case}"));
            }
            self.criteria.push(Mark { id: part.id_of(&mark.id), ..mark });
        }
        let of_slips = slips.found.iter_mut().map(|slip| &mut slip.id);
        of_slips.chain(slips.without.iter_mut().map(|(id, _)| id)).for_each(|id| *id = part.id_of(id));
        self.flags
            .extend(flags.into_iter().map(|it| Flag::InPart { part: name.to_owned(), flag: it.into() }));
        let (criteria, flags, sources, student, digest) = Default::default();
        part.rest = Marks { criteria, flags, sources, student, digest, slips, ..alone };
        self.parts.push(part);
    }

    /// One part's marks as those of an assignment of its own, with the ids that they have in the sheet.
    pub fn of_part(&self, part: &Part) -> Marks {
        let source = |name: &String| self.sources.iter().find(|it| it.name == *name).cloned();
        Marks {
            criteria: self.criteria_of(part).to_vec(),
            sources: part.files.iter().filter_map(source).collect(),
            ..part.rest.clone()
        }
    }

    /// The marks of each program: those of each part, or else just these.
    pub fn programs(&self) -> Vec<(Option<&Part>, Cow<'_, Marks>)> {
        if self.parts.is_empty() {
            return vec![(None, Cow::Borrowed(self))];
        }
        self.parts.iter().map(|part| (Some(part), Cow::Owned(self.of_part(part)))).collect()
    }

    /// All that holds slips, advice, repairs and documents: these marks, and the rest of each part.
    pub fn and_parts(&self) -> impl Iterator<Item = &Marks> {
        std::iter::once(self).chain(self.parts.iter().map(|part| &part.rest))
    }

    pub fn change_with_parts(&mut self, mut change: impl FnMut(&mut Marks)) {
        change(self);
        self.parts.iter_mut().for_each(|part| change(&mut part.rest));
    }

    pub fn part(&self, name: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.name == name)
    }

    pub fn criteria_of(&self, part: &Part) -> &[Mark] {
        let start = self.criteria.iter().position(|mark| part.holds(mark)).unwrap_or(self.criteria.len());
        let count = self.criteria[start..].iter().take_while(|mark| part.holds(mark)).count();
        &self.criteria[start..start + count]
    }

    /// Out of the part's own total.
    pub fn points_of(&self, part: &Part) -> Points {
        earned(self.criteria_of(part), &part.rest.slips)
    }

    /// The sheet's points for having earned so much of each part.
    pub fn weighed(&self, points: impl Fn(&Part) -> Points) -> Points {
        let share = |part: &Part| (part.weight * ENLARGED).share(points(part), part.rest.max);
        let whole: Points = self.parts.iter().map(|part| part.weight * ENLARGED).sum();
        self.max.share(self.parts.iter().map(share).sum(), whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(parts: &[(usize, &str)]) -> Marks {
        let mut marks = Marks { max: 100.into(), ..Marks::default() };
        for (at, (weight, points)) in parts.iter().enumerate() {
            let mark = Mark { id: "output".into(), points: points.parse().unwrap(), ..Mark::default() };
            let alone = Marks { max: 30.into(), criteria: vec![mark], ..Marks::default() };
            marks.add_part(&format!("ex{at}"), (*weight).into(), vec![], alone);
        }
        marks
    }

    #[test]
    fn the_total_is_the_weighted_mean_and_is_rounded_once() {
        let total = |parts| sheet(parts).points().unwrap().to_string();
        assert_eq!(total(&[(1, "30"); 6]), "100");
        assert_eq!(total(&[(1, "10"); 7]), "33.33");
        assert_eq!(total(&[(3, "30"), (1, "15")]), "87.5");
    }

    #[test]
    fn a_deduction_in_one_part_takes_nothing_from_another() {
        assert_eq!(sheet(&[(1, "30"), (1, "-15")]).points(), Some(50.into()));
    }
}
