//! The finished result for one submission. Scoring makes it; every report only draws it.

use serde::{Deserialize, Serialize};

use super::flag::Flag;
use super::mistake::Mistake;
use super::note::{Note, Place};
use super::outcome::{NotJudged, Outcome};
use super::part::Part;
use super::points::Points;
use super::remark::Remark;
use super::slip::{Slip, Slips};
use super::submission::{Makefile, Source, Student};
use crate::text::capitalised;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub student: Student,
    /// `None` when the assignment could not be told.
    pub assignment: Option<String>,
    pub status: Status,
    /// Why there is no mark, or why the whole assignment got 0.
    pub problem: Option<String>,
    /// Identifies the work that was graded.
    pub digest: String,
    /// The version of the assignment that it was graded with.
    pub fingerprint: String,
    /// The rubric's total, which leaves out any bonus.
    pub max: Points,
    pub criteria: Vec<Mark>,
    /// Why a person should look. Empty for most.
    pub flags: Vec<Flag>,
    /// Things worth telling the student that cost nothing, compiler warnings among them.
    #[serde(rename = "remarks")]
    pub advice: Vec<Note>,
    /// The reading of the handout that it was graded under, if the rubric has several.
    pub reading: Option<String>,
    /// The sources as they were handed in.
    pub sources: Vec<Source>,
    /// Kept where the rubric asks for one, so that a mend can be graded with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub makefile: Option<Makefile>,
    pub repairs: Vec<Repair>,
    #[serde(default, skip_serializing_if = "Slips::is_empty")]
    pub slips: Slips,
    pub companions: Vec<CompanionCheck>,
    pub late: Option<Late>,
    /// The found cases that it fails, if it is otherwise right.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed_found_cases: Option<Vec<String>>,
    /// Empty unless the assignment is a sheet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Graded,
    /// The upload holds nothing that can be graded.
    Unreadable,
    UnknownAssignment,
    /// On the roster, but nothing was handed in.
    Missing,
    /// The grader's own fault, which is never a mark.
    Failed,
}

/// One criterion's mark.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub id: String,
    /// What the rubric says that the points are for.
    pub title: String,
    /// Criteria of one group are shown together, with a subtotal.
    pub group: Option<String>,
    pub points: Points,
    /// 0 for a deduction.
    pub max: Points,
    /// Below 0 for a deduction, else 0.
    pub min: Points,
    pub bonus: bool,
    /// A TA's judgement, which the grader leaves at `max`.
    pub manual: bool,
    /// The rubric's list of remarks for a TA to choose from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offered: Vec<Remark>,
    pub situations: Vec<Situation>,
    pub losses: Vec<Loss>,
    /// What could not be judged, with one entry for each reason.
    pub not_judged: Vec<NotJudged>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    pub name: String,
    pub outcome: Outcome,
}

/// One reason why a criterion lost points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    /// Students with the same mistake in the same situation are grouped.
    pub mistake: Mistake,
    pub situation: Option<String>,
    /// Known where the criterion charges for each fault by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<Points>,
    /// The lines at fault.
    pub notes: Vec<Note>,
    /// How many cases showed it. Only the shortest few are kept as `evidence`.
    pub cases: usize,
    /// Shortest first, hidden cases last.
    pub evidence: Vec<Evidence>,
}

/// One failing case, as a diff of the two conversations.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub case: String,
    pub hidden: bool,
    /// What was expected and what happened, in a sentence.
    pub what: String,
    pub args: Vec<String>,
    /// The case calls a function, so `args` are what its driver was given and no command line.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_call: bool,
    /// Options that make `grader check FILE` replay this case.
    pub replay: Vec<String>,
    pub rows: Vec<Row>,
    /// The row with the difference that was charged.
    pub focus: usize,
}

/// A line of each conversation, side by side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub expected: Option<Vec<Span>>,
    pub actual: Option<Vec<Span>>,
    /// False also where the two differ only in ways that the rubric ignores.
    pub differs: bool,
}

/// Part of a line. Bytes that are not UTF-8 are spelt `\xNN`; control characters are left for reports to draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub kind: SpanKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpanKind {
    Printed,
    /// Printed, and not what the other side has.
    Changed,
    Typed,
    /// The grader's words, such as what a function returned or how the program ended.
    Told,
}

/// One fix that made the program compile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repair {
    pub place: Place,
    /// Such as "added the missing `;`".
    pub what: String,
    /// The lines that changed, before and after.
    pub before: String,
    pub after: String,
}

/// A document that the rubric asks for, and the file that was taken for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompanionCheck {
    pub name: String,
    pub found: Option<String>,
}

/// Lateness. The penalty is a percentage so that it follows a TA's later changes to the marks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Late {
    /// Such as "1 day and 3 hours late".
    pub what: String,
    /// Of the points earned.
    pub percent: Points,
}

impl Marks {
    /// The mark for the assignment, or `None` when none could be given.
    pub fn points(&self) -> Option<Points> {
        (self.status == Status::Graded).then(|| self.earned() - self.late_penalty())
    }

    pub fn late_penalty(&self) -> Points {
        self.late.as_ref().map_or(Points::ZERO, |late| self.earned().share(late.percent, 100.into()))
    }

    /// Bonus aside.
    pub fn is_full(&self) -> bool {
        self.status == Status::Graded
            && self.criteria.iter().all(|mark| mark.bonus || mark.points >= mark.max)
    }

    /// Whether the mark, after any bonus and late penalty, is the maximum or more.
    pub fn reaches_max(&self) -> bool {
        self.points().is_some_and(|points| points >= self.max)
    }

    /// These marks with nothing that a student may not see.
    pub fn for_student(mut self) -> Marks {
        // The cause of a failure can quote anything, such as a hidden case's input in a checker's traceback.
        if self.status == Status::Failed {
            self.problem =
                Some("the grader failed on this work, which is not the student's fault".to_owned());
        }
        for loss in self.criteria.iter_mut().flat_map(|mark| &mut mark.losses) {
            loss.evidence.retain(|evidence| !evidence.hidden);
        }
        self.parts.iter_mut().for_each(|part| part.rest = std::mem::take(&mut part.rest).for_student());
        Marks { failed_found_cases: None, slips: self.slips.for_student(), ..self }
    }

    /// The slips that count, in every part.
    pub fn standing_slips(&self) -> impl Iterator<Item = &Slip> {
        self.and_parts().flat_map(|marks| marks.slips.standing())
    }

    /// What the limit on the cost of a slip gives back.
    pub fn given_back(&self) -> Points {
        if self.parts.is_empty() {
            self.slips.given_back(&self.criteria)
        } else {
            self.earned() - self.by_cases()
        }
    }

    /// Before the limit on slips, and before any late penalty.
    pub fn by_cases(&self) -> Points {
        let of =
            |criteria: &[Mark]| criteria.iter().map(|mark| mark.points).sum::<Points>().max(Points::ZERO);
        if self.parts.is_empty() {
            of(&self.criteria)
        } else {
            self.weighed(|part| of(self.criteria_of(part)))
        }
    }

    fn earned(&self) -> Points {
        if self.parts.is_empty() {
            earned(&self.criteria, &self.slips)
        } else {
            self.weighed(|part| self.points_of(part))
        }
    }
}

/// What one program earns. It is never below 0, so no part of a sheet takes from another.
pub(super) fn earned(criteria: &[Mark], slips: &Slips) -> Points {
    (criteria.iter().map(|mark| mark.points).sum::<Points>() + slips.given_back(criteria)).max(Points::ZERO)
}

impl Loss {
    pub fn new(mistake: Mistake, notes: Vec<Note>) -> Loss {
        Loss { mistake, situation: None, cost: None, notes, cases: 0, evidence: Vec::new() }
    }

    /// Such as "the score: the value is wrong". It never tells anything of a hidden case.
    pub fn words(&self) -> String {
        match &self.situation {
            Some(situation) => format!("{situation}: {}", self.mistake),
            None => self.mistake.to_string(),
        }
    }

    /// The same words as a sentence.
    pub fn reason(&self) -> String {
        capitalised(&self.words()) + "."
    }
}
