//! One thing that a TA decided, and which of a student's decisions count.
//!
//! A decision names the ones that it replaces. So files from several laptops merge in any order, no clock
//! is trusted, and two decisions made without sight of each other both stand.

use anyhow::Result;
use jiff::{Timestamp, Unit};
use serde::{Deserialize, Serialize};

use super::pinned::SourceLine;
use crate::model::points::Points;
use crate::model::remark::Remark;
use crate::model::submission::Mend;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    pub id: String,
    pub by: String,
    pub at: Timestamp,
    pub assignment: Option<String>,
    /// Empty for a change to the list of remarks, which is about nobody.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub student: String,
    /// The digest of the work that the TA had before them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub work: String,
    pub action: Action,
    pub criterion: Option<String>,
    /// For `set`: the mark. For `list`: what the rubric had the remark take off at the time.
    pub points: Option<Points>,
    /// The criterion's maximum at the time.
    pub max: Option<Points>,
    /// The reason, or the text of a comment or a remark.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub why: String,
    /// For `reviewed`: a digest of the computed marks and the kinds of flag that were looked at, then one of each
    /// doubt about a decision.
    /// For `set`: the id of the mend that had been graded, or `UNMENDED`.
    pub seen: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    pub mend: Option<Mend>,
    /// For `reject`: the slip's id.
    pub slip: Option<String>,
    /// For `list` and `apply`: the remark's id, and what it takes off.
    pub remark: Option<String>,
    pub deduct: Option<Points>,
    /// The ids of the applied remarks that the TA had before them, where any was another TA's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub beside: Vec<String>,
    /// For `comment` and `apply`.
    pub line: Option<SourceLine>,
}

pub const UNMENDED: &str = "unmended";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Set,
    #[default]
    Comment,
    Reviewed,
    Mend,
    /// A slip that the grader found is not the real mistake.
    Reject,
    /// Puts a remark on a criterion's list, or changes one that is there.
    List,
    /// Gives a student a remark from that list.
    Apply,
    /// Only takes back the decisions that it replaces.
    Withdraw,
    /// Likewise, and what those had replaced counts again.
    Undo,
}

impl Decision {
    /// With nothing yet that is particular to its action.
    pub(super) fn blank(by: &str, action: Action, assignment: Option<String>) -> Result<Decision> {
        let id = format!("{:012x}", getrandom::u64().map_err(anyhow::Error::msg)? >> 16);
        let (by, at) = (by.to_owned(), Timestamp::now().round(Unit::Millisecond)?);
        Ok(Decision { id, by, at, assignment, action, ..Decision::default() })
    }

    /// For `list` and `apply`: the remark as it was at the time.
    pub fn as_remark(&self) -> Option<Remark> {
        Some(Remark { id: self.remark.clone()?, text: self.why.clone(), deduct: self.deduct? })
    }

    /// Whether it does no more than take others back.
    pub fn is_taking_back(&self) -> bool {
        matches!(self.action, Action::Withdraw | Action::Undo)
    }

    pub(super) fn fits_first_format(&self) -> bool {
        !matches!(self.action, Action::Reject | Action::List | Action::Apply | Action::Undo)
            && self.line.is_none()
            && self.beside.is_empty()
            && !self.student.is_empty()
    }
}

/// Those of one student's decisions that no other has replaced. One that was undone replaces nothing.
pub fn standing(decisions: &[Decision]) -> impl Iterator<Item = &Decision> {
    let undoings = decisions.iter().filter(|it| it.action == Action::Undo);
    let undone: Vec<&String> = undoings.flat_map(|it| &it.replaces).collect();
    let replaced: Vec<&String> =
        decisions.iter().filter(|it| !undone.contains(&&it.id)).flat_map(|it| &it.replaces).collect();
    decisions.iter().filter(move |decision| !replaced.contains(&&decision.id))
}

/// The mend to grade in place of `work`. One made for other work would undo a resubmission.
pub fn mend_of<'a>(decisions: &'a [Decision], work: &str) -> Option<&'a Decision> {
    standing(decisions).filter(|decision| decision.action == Action::Mend && decision.work == work).last()
}
