//! The figures of a class page: the spread of marks, and how each criterion went.

use crate::model::marks::Mark;
use crate::model::points::Points;
use crate::report::rows::rows;
use crate::report::words;
use crate::results::Grade;

/// Up to this many points, the histogram has a bar for each.
const MOST_BARS: f64 = 25.0;

pub struct Bar {
    pub label: String,
    /// Such as "70 to under 80".
    pub range: String,
    pub students: usize,
    /// Percent of the tallest.
    pub height: usize,
}

pub struct CriterionChart {
    /// Any student's mark for the criterion or the part, for its id, title and maximum.
    pub mark: Mark,
    pub mean: Points,
    pub full: usize,
    pub partial: usize,
    pub none: usize,
    /// For a manual criterion: how many no TA has set.
    pub unjudged: usize,
}

/// The one on which the class lost most. A bonus that was left out is no loss.
pub fn worst(tallies: &[CriterionChart]) -> Option<&CriterionChart> {
    let losing = tallies.iter().filter(|it| !it.mark.bonus && it.partial + it.none > 0);
    losing.rev().max_by_key(|it| it.mark.max - it.mean).filter(|_| tallies.len() > 1)
}

pub fn mean(points: &[Points]) -> Points {
    points.iter().copied().sum::<Points>().share(1.into(), points.len().into())
}

pub fn median(points: &[Points]) -> Points {
    let mut sorted = points.to_vec();
    sorted.sort();
    mean(sorted.get(points.len().saturating_sub(1) / 2..=points.len() / 2).unwrap_or_default())
}

/// The last bar is full marks, and a bonus above them.
pub fn histogram(totals: &[Points], max: Points) -> Vec<Bar> {
    let is_small_and_whole = max.to_f64() <= MOST_BARS && max.to_f64().fract() == 0.0;
    let steps = if is_small_and_whole { (max.to_f64() as usize).max(1) } else { 10 };
    let edges: Vec<_> = (0..=steps).map(|step| max.share(step.into(), steps.into())).collect();
    let mut counts = vec![0; edges.len()];
    for total in totals {
        counts[edges.iter().rposition(|edge| edge <= total).unwrap_or(0)] += 1;
    }
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
    let has_bonus = totals.iter().any(|total| *total > max);
    let bar = |(at, students): (usize, usize)| Bar {
        label: format!("{}{}", edges[at], if at == steps && has_bonus { "+" } else { "" }),
        range: match edges.get(at + 1) {
            Some(next) => format!("{} to under {next}", edges[at]),
            None => format!("{max} or more"),
        },
        students,
        height: (students * 100).div_ceil(tallest),
    };
    counts.into_iter().enumerate().map(bar).collect()
}

/// One for each criterion or part that any graded student has, in the rubric's order.
pub fn tallies(grades: &[Grade]) -> Vec<CriterionChart> {
    let mut columns: Vec<Vec<(&Grade, &Mark)>> = Vec::new();
    let graded = grades.iter().filter(|grade| grade.marks.points().is_some());
    let graded: Vec<_> = graded.map(|grade| (grade, rows(&grade.marks))).collect();
    for (grade, rows) in &graded {
        for mark in rows.iter().filter(|mark| words::counts(mark) && grade.is_itemised()) {
            match columns.iter_mut().find(|column| column[0].1.id == mark.id) {
                Some(column) => column.push((grade, mark)),
                None => columns.push(vec![(grade, mark)]),
            }
        }
    }
    columns.iter().map(|column| tally(column)).collect()
}

fn tally(column: &[(&Grade, &Mark)]) -> CriterionChart {
    let full = column.iter().filter(|(_, it)| it.points >= it.max).count();
    let none = column.iter().filter(|(_, it)| it.points < it.max && it.points <= it.min).count();
    CriterionChart {
        mark: column[0].1.clone(),
        mean: mean(&column.iter().map(|(_, it)| it.points).collect::<Vec<_>>()),
        full,
        partial: column.len() - full - none,
        none,
        unjudged: column.iter().filter(|(grade, it)| grade.awaits_hand(it)).count(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(text: &str) -> Vec<Points> {
        text.split(' ').map(|it| it.parse().unwrap()).collect()
    }

    #[test]
    fn the_last_bar_holds_full_marks_and_bonuses_only() {
        let bars = histogram(&points("0 9.99 10 99.5 100 105"), 100.into());
        let counts: Vec<_> = bars.iter().map(|bar| bar.students).collect();
        assert_eq!(counts, [2, 1, 0, 0, 0, 0, 0, 0, 0, 1, 2]);
    }

    #[test]
    fn the_worst_criterion_is_the_one_that_cost_most_and_never_a_bonus() {
        let mark = |id: &str, points: usize, max: usize| Mark {
            id: id.into(),
            points: points.into(),
            max: max.into(),
            bonus: id == "extra",
            ..Mark::default()
        };
        let criteria = vec![mark("small", 0, 1), mark("large", 7, 10), mark("extra", 0, 5)];
        let grade = Grade::from(crate::model::marks::Marks { criteria, ..Default::default() });
        assert_eq!(worst(&tallies(&[grade])).unwrap().mark.id, "large");
    }

    #[test]
    fn the_median_of_an_even_class_lies_between_the_middle_two() {
        assert_eq!(median(&points("9 1 2 5")).to_string(), "3.5");
        assert_eq!(median(&points("9 1 2")).to_string(), "2");
        assert_eq!(median(&[]), Points::ZERO);
    }
}
