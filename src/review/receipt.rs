//! What a page is told of its form: what was done, and how to undo it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::sitting::View;
use crate::report::{self, Page};
use crate::results::{Action, Decision, Grade};
use crate::text::{capitalised, count};

pub enum Deed {
    Made(Vec<Decision>),
    Undid(Vec<Decision>),
}

#[derive(Default, Serialize)]
pub struct Receipt {
    said: String,
    undo: Vec<String>,
    /// The student's page, which has moved if their work now counts for another assignment.
    page: Option<String>,
    /// Nothing was saved yet: the TA is asked whether these students should move so.
    moves: Vec<String>,
}

impl Receipt {
    /// `view` is from after the deed.
    pub fn of(view: &View, deed: &Deed) -> Receipt {
        let (Deed::Made(decisions) | Deed::Undid(decisions)) = deed;
        let is_about =
            |grade: &&Grade| grade.decisions.iter().any(|it| decisions.iter().any(|made| made.id == it.id));
        let grades: Vec<&Grade> =
            view.class.grades.iter().filter(is_about).filter_map(|it| view.shown(it)).collect();
        let mut seen = BTreeSet::new();
        let did: Vec<String> =
            decisions.iter().map(report::did).filter(|did| seen.insert(did.clone())).collect();
        let did = match deed {
            Deed::Made(_) => capitalised(&did.join(", and ")) + displaced(decisions, &grades),
            Deed::Undid(_) => format!("Undone: {}", did.join(", and ")),
        };
        let said = match grades[..] {
            [] => format!("{did}."),
            [only] => format!("{did}. {} has {}.", report::called(&only.marks), report::total(&only.marks)),
            _ => format!("{did}, for {}.", count(grades.len(), "student")),
        };
        let undo = decisions.iter().filter(|it| matches!(deed, Deed::Made(_)) && it.action != Action::Undo);
        let page = grades.first().map(|grade| Page::Student(std::slice::from_ref(grade), 0).path());
        Receipt { said, undo: undo.map(|it| it.id.clone()).collect(), page, moves: Vec::new() }
    }

    /// `moves` are students as they are, and as they would be.
    pub fn asking(view: &View, moves: &[(&Grade, Grade)]) -> Receipt {
        let line = |(before, after): &(&Grade, Grade)| {
            let (from, to) = (before.marks.points()?, after.marks.points()?);
            let change = if from == to { format!("stays at {from}") } else { format!("{from} → {to}") };
            Some(format!("{}: {change}", report::called(&view.shown(before)?.marks)))
        };
        let mut lines: Vec<String> = moves.iter().filter_map(line).collect();
        lines.sort();
        let said = format!("This changes it for {}.", count(moves.len(), "student"));
        Receipt { said, moves: lines, ..Receipt::default() }
    }

    pub fn question(&self) -> Option<&str> {
        (!self.moves.is_empty()).then_some(&self.said)
    }
}

/// A criterion has either a mark that was set or remarks, so the one takes the other away.
fn displaced(made: &[Decision], grades: &[&Grade]) -> &'static str {
    let replaced_by = |action| {
        let ids: Vec<_> = made.iter().filter(|it| it.action == action).flat_map(|it| &it.replaces).collect();
        grades.iter().flat_map(|grade| &grade.decisions).filter(move |it| ids.contains(&&it.id))
    };
    if replaced_by(Action::Set).any(|it| it.action == Action::Apply) {
        ", in place of the remarks"
    } else if replaced_by(Action::Apply).any(|it| it.points != it.max) {
        ", in place of the mark that was set"
    } else {
        ""
    }
}
