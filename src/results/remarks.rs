//! A criterion's list of remarks: the rubric's own, with what TAs have added and changed.

use anyhow::Result;

use super::decisions::{Action, Decision, standing};
use super::{Class, DecisionRequest, Grade, deciding};
use crate::digest::Digest;
use crate::model::marks::Mark;
use crate::model::remark::Remark;

#[derive(Clone, Debug)]
pub struct Listed {
    pub remark: Remark,
    /// The standing decisions that put it there or changed it. There are none while it is as the rubric has it.
    pub decisions: Vec<String>,
    /// What each TA would have it take off, if they disagree.
    pub opinions: Vec<String>,
}

impl Grade {
    /// The rubric's come first, and then the TAs' in the order that they were added, so each keeps its key.
    pub fn list(&self, mark: &Mark) -> Vec<Listed> {
        let is_about = |it: &&Decision| it.action == Action::List && it.criterion.as_ref() == Some(&mark.id);
        let changes: Vec<&Decision> = standing(&self.listings).filter(is_about).collect();
        let added = self.listings.iter().filter(is_about).filter_map(|it| it.remark.as_ref());
        let mut list: Vec<Listed> = Vec::new();
        for id in mark.offered.iter().map(|remark| &remark.id).chain(added) {
            if list.iter().all(|listed| listed.remark.id != *id) {
                let own: Vec<_> =
                    changes.iter().copied().filter(|it| it.remark.as_ref() == Some(id)).collect();
                list.extend(listed(mark.offered.iter().find(|remark| remark.id == *id), &own));
            }
        }
        list
    }

    /// The id for a new remark. It comes from the words, so two TAs who add the same remark have added one.
    pub fn id_for(&self, mark: &Mark, text: &str) -> String {
        let plain = |text: &str| text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        let (list, text) = (self.list(mark), plain(text));
        let same = list.iter().find(|it| plain(&it.remark.text) == text).map(|it| it.remark.id.clone());
        // A remark that began with these words may have others by now.
        let mut fresh = (0..=list.len()).map(|attempt| Digest::of(&(&text, attempt as u64)).short());
        same.or_else(|| fresh.find(|id| list.iter().all(|it| it.remark.id != *id))).unwrap_or_default()
    }

    pub fn has_remark(&self, criterion: &str, id: &str) -> bool {
        self.given.iter().any(|given| given.criterion == criterion && given.remark.id == id)
    }
}

impl Class {
    /// Those who have this remark, in the assignment of `grade`.
    pub fn holders<'c>(&'c self, grade: &Grade, criterion: &str, id: &str) -> Vec<&'c Grade> {
        let holds =
            |it: &&Grade| it.marks.assignment == grade.marks.assignment && it.has_remark(criterion, id);
        self.grades.iter().filter(holds).collect()
    }

    /// Each holder of a remark, as they are and as they would be if it were changed to `remark`.
    pub fn if_changed(
        &self,
        grade: &Grade,
        criterion: &str,
        remark: &Remark,
    ) -> Result<Vec<(&Grade, Grade)>> {
        let request = DecisionRequest::List { criterion: criterion.to_owned(), remark: remark.clone() };
        let change = deciding::decision("", grade, &request)?;
        let listings = std::sync::Arc::new([&grade.listings[..], &[change]].concat());
        let holders = self.holders(grade, criterion, &remark.id).into_iter();
        let changed = |holder: &Grade| {
            let entry = holder.entry.clone()?;
            Some(Grade::laid_over(entry.outline.clone(), entry, &holder.decisions, listings.clone()))
        };
        Ok(holders.filter_map(|holder| Some((holder, changed(holder)?))).collect())
    }
}

/// Until all agree on what a remark takes off, students have the benefit of the doubt. The rubric has a say again
/// once its own points have changed beneath a TA's.
fn listed(offered: Option<&Remark>, changes: &[&Decision]) -> Option<Listed> {
    let mildest = changes.iter().rev().filter_map(|it| it.as_remark()).min_by_key(|remark| remark.deduct);
    let mut remark = mildest.or_else(|| offered.cloned())?;
    let in_rubric =
        offered.map(|it| it.deduct).filter(|now| changes.iter().any(|it| it.points != Some(*now)));
    let by_tas = changes.iter().map(|it| (it.by.as_str(), it.deduct.unwrap_or_default()));
    let opinions: Vec<_> = by_tas.chain(in_rubric.map(|deduct| ("the rubric", deduct))).collect();
    remark.deduct = opinions.iter().map(|(_, deduct)| *deduct).min().unwrap_or(remark.deduct);
    let is_disputed = opinions.iter().any(|(_, deduct)| *deduct != remark.deduct);
    let opinion = |(who, deduct): &(&str, _)| format!("{who} says {deduct}");
    Some(Listed {
        remark,
        decisions: changes.iter().map(|it| it.id.clone()).collect(),
        opinions: opinions.iter().filter(|_| is_disputed).map(opinion).collect(),
    })
}
