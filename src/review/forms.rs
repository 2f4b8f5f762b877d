//! Turns what a page's form sends into decisions.

use std::collections::HashSet;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::mending;
use super::receipt::{Deed, Receipt};
use super::sitting::{Sitting, View};
use crate::model::marks::Marks;
use crate::model::points::Points;
use crate::model::remark::Remark;
use crate::results::{DecisionRequest, Grade, SourceLine, TOTAL, criterion};

const NOTHING_TO_DEDUCT: &str = "Nothing to deduct";

/// Each action reads the fields that its form has.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Form {
    action: Option<FormAction>,
    /// Whom it is about, as the page showed them. So a page that is out of date decides nothing.
    versions: HashSet<String>,
    criterion: String,
    /// A mark, or what a remark takes off.
    points: String,
    /// A reason, or the text of a comment or a remark.
    why: String,
    /// Also mark them as reviewed.
    reviewed: bool,
    /// The decision to withdraw, the slip to reject, the remark, or the part of a sheet to mend.
    id: String,
    sources: Vec<String>,
    errors: String,
    /// Which of the sources, counted from 0, and which line of it. With no line, it is about all the work.
    file: String,
    line: String,
    /// What work of no known assignment is to count for.
    assignment: Option<String>,
    /// The TA has seen who would move.
    confirmed: bool,
    /// The decisions to undo.
    undo: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum FormAction {
    Set,
    Comment,
    Reviewed,
    Reject,
    Withdraw,
    Mend,
    Undo,
    NothingToDeduct,
    GiveRemark,
    TakeRemark,
    /// To the list, and to this student.
    AddRemark,
    ChangeRemark,
    RemoveRemark,
}

#[derive(Debug, thiserror::Error)]
#[error("Not saved: the marks or decisions have changed since this page was drawn. Reload it.")]
pub struct Outdated;

impl Form {
    pub fn submit(&self, sitting: &mut Sitting) -> Result<Receipt> {
        let (action, view) = (self.action.context("Say what the action is.")?, sitting.view()?);
        let grades: Vec<_> =
            view.class.grades.iter().filter(|it| self.versions.contains(&it.version)).collect();
        if grades.len() < self.versions.len() {
            bail!(Outdated);
        }
        if let (FormAction::ChangeRemark, [grade], false) = (action, &grades[..], self.confirmed) {
            let moves = view.class.if_changed(grade, &self.criterion, &self.remark(self.id.clone())?)?;
            if !moves.is_empty() {
                return Ok(Receipt::asking(&view, &moves));
            }
        }
        let decided = match action {
            FormAction::Undo => view.folder.undo(&view.desk.ta, view.class, &self.undo).map(Deed::Undid),
            _ => self.decide(action, &view, &grades),
        };
        let deed = decided.map_err(|error| without_names(&view, &grades, error))?;
        sitting.follow_mends()?;
        Ok(Receipt::of(&sitting.view()?, &deed))
    }

    fn decide(&self, action: FormAction, view: &View, grades: &[&Grade]) -> Result<Deed> {
        let (folder, ta) = (view.folder, &view.desk.ta);
        let &first = grades.first().context("Tick at least one student.")?;
        let is_for_many = matches!(
            action,
            FormAction::Set | FormAction::Comment | FormAction::Reviewed | FormAction::Reject
        );
        ensure!(
            grades.len() == 1 || is_for_many && self.line.is_empty(),
            "That is for one student at a time."
        );
        let mut requests = self.requests(action, view, first, self.why(action, view, grades)?)?;
        requests.extend(self.reviewed.then_some(DecisionRequest::Reviewed));
        let decisions = if let Some(DecisionRequest::Mend { mend, .. }) = requests.first() {
            // It is graded first, so that a mend that fails is never recorded.
            let marks = mending::marks_with(view, &folder.in_full(first)?, &self.id, mend)?;
            let made = folder.decide(ta, grades, &requests)?;
            folder.put_mended(marks, Some(mend)).map(|()| made)?
        } else if self.criterion == TOTAL && first.marks.assignment.is_none() {
            folder.decide(ta, &[&view.class.placed(first, self.assignment.as_deref())?], &requests)?
        } else {
            folder.decide(ta, grades, &requests)?
        };
        Ok(Deed::Made(decisions))
    }

    /// What a TA writes to one student gets the hidden names back. A remark is for the whole class, and does not.
    fn why(&self, action: FormAction, view: &View, grades: &[&Grade]) -> Result<String> {
        match (view.disguise, grades, action) {
            (Some(disguise), [grade], FormAction::Set | FormAction::Comment) => {
                let on = self.file.parse().ok().zip(self.line.parse().ok());
                disguise.restore_quotes(&view.folder.in_full(grade)?, on, &self.why)
            }
            _ => Ok(self.why.clone()),
        }
    }

    fn requests(
        &self,
        action: FormAction,
        view: &View,
        grade: &Grade,
        why: String,
    ) -> Result<Vec<DecisionRequest>> {
        let (id, under) = (self.id.clone(), self.criterion.clone());
        let mark = || criterion(&grade.marks, &self.criterion);
        let give = |remark| {
            anyhow::Ok(DecisionRequest::Apply {
                criterion: under.clone(),
                remark,
                line: self.line(view, grade)?,
            })
        };
        Ok(vec![match action {
            FormAction::Set => DecisionRequest::Set { criterion: under, points: self.points()?, why },
            FormAction::Comment => DecisionRequest::Comment { text: why, line: self.line(view, grade)? },
            FormAction::Reviewed => {
                let ways: Vec<String> =
                    grade.marks.flags.iter().filter_map(|flag| flag.how_to_settle()).collect();
                ensure!(ways.is_empty(), "A review does not settle this. {}", ways.join(" "));
                DecisionRequest::Reviewed
            }
            FormAction::Reject => DecisionRequest::Reject { slip: id, why },
            FormAction::Withdraw => DecisionRequest::Withdraw { id },
            FormAction::NothingToDeduct => DecisionRequest::Set {
                criterion: under,
                points: mark()?.max,
                why: NOTHING_TO_DEDUCT.to_owned(),
            },
            FormAction::GiveRemark => {
                let listed = grade.list(mark()?).into_iter().find(|it| it.remark.id == id);
                give(listed.context("That remark is no longer on the list.")?.remark)?
            }
            FormAction::TakeRemark => DecisionRequest::TakeOff { criterion: under, id },
            FormAction::AddRemark => {
                let remark = self.remark(grade.id_for(mark()?, &why))?;
                let listed = grade.list(mark()?).into_iter().find(|it| it.remark.id == remark.id);
                let Some(listed) = listed else {
                    let add = DecisionRequest::List { criterion: under.clone(), remark: remark.clone() };
                    return Ok(vec![add, give(remark)?]);
                };
                ensure!(
                    listed.remark.deduct == remark.deduct,
                    "The list has that already: {}",
                    listed.remark
                );
                give(listed.remark)?
            }
            FormAction::ChangeRemark => DecisionRequest::List { criterion: under, remark: self.remark(id)? },
            FormAction::RemoveRemark => {
                let holders = view.class.holders(grade, &under, &id).len();
                ensure!(holders == 0, "Take it from everyone who has it first: {holders} still do.");
                DecisionRequest::Unlist { criterion: under, id }
            }
            FormAction::Mend => {
                let errors = self.errors.parse().ok().context("Say how many errors to charge.")?;
                let mend = mending::mend(view, &view.folder.in_full(grade)?, &id, &self.sources, errors)?;
                DecisionRequest::Mend { mend, why }
            }
            FormAction::Undo => bail!("An undo makes no new decision."),
        }])
    }

    fn points(&self) -> Result<Points> {
        self.points.parse().map_err(anyhow::Error::msg)
    }

    /// The list shows "-2" for a remark that takes off 2, so either may be typed.
    fn remark(&self, id: String) -> Result<Remark> {
        let points = if self.points.is_empty() { Points::ZERO } else { self.points()? };
        Ok(Remark { id, text: self.why.trim().to_owned(), deduct: points.max(-points) })
    }

    fn line(&self, view: &View, grade: &Grade) -> Result<Option<SourceLine>> {
        if self.line.is_empty() {
            return Ok(None);
        }
        let Marks { sources, .. } = view.folder.in_full(grade)?.marks;
        let source = self.file.parse().ok().and_then(|number: usize| sources.get(number));
        let line =
            source.zip(self.line.parse().ok()).and_then(|(source, number)| SourceLine::of(source, number));
        line.map(Some).with_context(|| format!("That file has no line {}.", self.line))
    }
}

fn without_names(view: &View, grades: &[&Grade], error: anyhow::Error) -> anyhow::Error {
    let Some(disguise) = view.disguise else { return error };
    let hide = |text: String, grade: &&Grade| disguise.text(&view.folder.in_full(grade)?, &text);
    grades
        .iter()
        .try_fold(format!("{error:#}"), hide)
        .map_or_else(|_| anyhow!("That was not saved."), |text| anyhow!(text))
}
