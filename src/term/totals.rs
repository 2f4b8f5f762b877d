//! Adds up each person's marks by their weights, drops the lowest of a group, and tells who is falling behind.

use super::{Cell, Column, Course, Row, State};
use crate::model::points::Points;

/// A student is falling behind if `SETBACKS` of the `LATEST` assignments are missing or under half marks. One bad
/// week is no trend, and a bad start that was made good is none either.
pub const SETBACKS: usize = 2;
pub const LATEST: usize = 3;

/// Shares are added at this many times their size, so that in effect only the total is rounded.
const PRECISION: usize = 1_000_000;

/// Sets each row's total and dropped cells, and gives the most that a total can be, bonuses aside.
pub fn add_up(course: &Course, columns: &[Column], rows: &mut [Row]) -> Points {
    let mut max: Points = columns.iter().map(|column| column.weight).sum();
    for (group, &wanted) in &course.drop_lowest {
        let is_member =
            |at: &usize| course.planned(columns[*at].name).is_some_and(|it| it.group.as_ref() == Some(group));
        let members: Vec<usize> = (0..columns.len()).filter(is_member).collect();
        // Early in the term, at least one of the group still counts.
        let dropped = wanted.min(members.len().saturating_sub(1));
        max = max - members.iter().take(dropped).map(|&at| columns[at].weight).sum();
        for Row { cells, .. } in rows.iter_mut() {
            let mut lowest = members.clone();
            lowest.sort_by_cached_key(|&at| {
                (cells[at].state != State::Missing, fine_share(&cells[at], &columns[at]))
            });
            lowest.iter().take(dropped).for_each(|&at| cells[at].is_dropped = true);
        }
    }
    for row in rows {
        let counted = row.cells.iter().zip(columns).filter(|(cell, _)| !cell.is_dropped);
        let shares = counted.filter_map(|(cell, column)| fine_share(cell, column));
        row.total = shares.reduce(|a, b| a + b).map(rounded);
    }
    max
}

pub fn find_setbacks(columns: &[Column], rows: &mut [Row]) {
    // One that most of the class has not handed in is optional, or not yet due.
    let is_expected = |at: &usize| {
        let handed_in =
            rows.iter().filter(|row| !matches!(row.cells[*at].state, State::Missing | State::Uncertain));
        columns[*at].weight > Points::ZERO && handed_in.count() * 2 >= rows.len()
    };
    let mut latest: Vec<usize> = (0..columns.len()).rev().filter(is_expected).take(LATEST).collect();
    latest.reverse();
    for row in rows.iter_mut().filter(|row| !row.is_unlisted) {
        let setbacks: Vec<usize> = latest.iter().copied().filter(|&at| row.cells[at].is_setback()).collect();
        if setbacks.len() >= SETBACKS {
            row.setbacks = setbacks;
        }
    }
}

impl Cell<'_> {
    /// What its mark adds to the total, unless it is dropped.
    pub fn share(&self, column: &Column) -> Option<Points> {
        fine_share(self, column).map(rounded)
    }

    /// Missing, or under half marks.
    pub fn is_setback(&self) -> bool {
        match self.state {
            State::Marked(points) => self.grade.is_some_and(|grade| points * 2 < grade.marks.max),
            state => state == State::Missing,
        }
    }
}

fn fine_share(cell: &Cell, column: &Column) -> Option<Points> {
    let State::Marked(points) = cell.state else { return None };
    Some((points * PRECISION).share(column.weight, cell.grade?.marks.max))
}

fn rounded(fine: Points) -> Points {
    fine.share(1.into(), PRECISION.into())
}
