//! Where a wrong program goes wrong: the small edits after which every case passes, and what those may cost.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::marks::Mark;
use super::note::Place;
use super::points::Points;

/// What the search for slips came to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Slips {
    /// Only all of them together are known to put the program right.
    pub found: Vec<Slip>,
    /// The line that printed the first wrong output, where no slip was found.
    pub first_wrong_output: Option<Place>,
    pub hint: Hint,
    /// The most that one slip may cost, if the rubric says.
    pub most: Option<Points>,
    /// The criteria that earn more without the slips, each with those points.
    pub without: Vec<(String, Points)>,
    /// A TA has rejected one. The results folder never stores this.
    #[serde(skip)]
    pub is_rejected: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slip {
    /// By which a TA's decision names it.
    pub id: String,
    /// Such as "the loop stops one too early". A student who gets only the line gets no words.
    pub what: String,
    /// There are several where one slip was made in several places.
    pub lines: Vec<EditedLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EditedLine {
    pub place: Place,
    pub before: String,
    /// `None` for a student who gets only the line.
    pub after: Option<String>,
}

/// How much a student is told of a slip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Hint {
    None,
    /// Which line to read again.
    #[default]
    Line,
    /// Also what is wrong there, and the change that mends it.
    Change,
}

impl Slips {
    /// Those that count.
    pub fn standing(&self) -> &[Slip] {
        if self.is_rejected { &[] } else { &self.found }
    }

    /// What the slips cost by the cases.
    pub fn cost(&self, criteria: &[Mark]) -> Points {
        let lost = |(id, without): &(String, Points)| {
            Some(*without - criteria.iter().find(|it| it.id == *id)?.points)
        };
        self.without.iter().filter_map(lost).map(|lost| lost.max(Points::ZERO)).sum()
    }

    /// What they cost beyond the rubric's limit.
    pub fn given_back(&self, criteria: &[Mark]) -> Points {
        match (self.most, self.standing().len()) {
            (Some(most), count @ 1..) => (self.cost(criteria) - most * count).max(Points::ZERO),
            _ => Points::ZERO,
        }
    }

    /// With no more than the rubric's hint.
    pub fn for_student(mut self) -> Slips {
        self.found.truncate(self.standing().len());
        for slip in self.found.iter_mut().filter(|_| self.hint != Hint::Change) {
            (slip.id, slip.what) = Default::default();
            slip.lines.retain(|_| self.hint == Hint::Line);
            slip.lines.iter_mut().for_each(|line| line.after = None);
        }
        Slips { first_wrong_output: self.first_wrong_output.filter(|_| self.hint != Hint::None), ..self }
    }

    pub fn places(&mut self) -> impl Iterator<Item = &mut Place> {
        let lines = self.found.iter_mut().flat_map(|slip| &mut slip.lines);
        lines.map(|line| &mut line.place).chain(&mut self.first_wrong_output)
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty() && self.first_wrong_output.is_none()
    }
}
