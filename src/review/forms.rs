//! Turns what a page's form sends into decisions.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::disguise;
use crate::model::marks::Status;
use crate::model::note::Note;
use crate::model::submission::{Mend, Source};
use crate::pipeline::grade_mend;
use crate::report::{self, Desk};
use crate::results::{Action, Class, DecisionRequest, Folder, Grade};

/// Each action reads the fields that its form has.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    action: Action,
    /// Whom it is about, as the page showed them. So a page that is out of date decides nothing.
    versions: HashSet<String>,
    #[serde(default)]
    criterion: String,
    #[serde(default)]
    points: String,
    #[serde(default)]
    why: String,
    /// Also mark them as reviewed.
    #[serde(default)]
    reviewed: bool,
    /// The decision to withdraw, the slip to reject, or the part of a sheet to mend.
    #[serde(default)]
    id: String,
    #[serde(default)]
    sources: Vec<String>,
    #[serde(default)]
    errors: String,
}

impl Form {
    pub fn submit(self, folder: &Folder, desk: &Desk) -> Result<()> {
        let class = folder.class()?;
        let grades: Vec<_> = class.grades.iter().filter(|it| self.versions.contains(&it.version)).collect();
        ensure!(!self.versions.is_empty(), "Tick at least one student.");
        ensure!(
            grades.len() == self.versions.len(),
            "Not saved: the marks or decisions have changed since this page was drawn. Reload it."
        );
        let reviewed = self.reviewed.then_some(DecisionRequest::Reviewed);
        let request = match (self.action, &grades[..]) {
            (Action::Set, _) => {
                let points = self.points.parse().map_err(anyhow::Error::msg)?;
                DecisionRequest::Set { criterion: self.criterion, points, why: self.why }
            }
            (Action::Comment, _) => DecisionRequest::Comment { text: self.why },
            (Action::Reviewed, _) => DecisionRequest::Reviewed,
            (Action::Reject, _) => DecisionRequest::Reject { slip: self.id, why: self.why },
            (Action::Withdraw, _) => DecisionRequest::Withdraw { id: self.id },
            (Action::Mend, [grade]) => self.mend(folder, &class, &folder.in_full(grade)?, desk)?,
            (Action::Mend, _) => bail!("A mend is for one student."),
        };
        let requests = Vec::from_iter([request].into_iter().chain(reviewed));
        report::publish_decided(folder.decide(&desk.ta, &grades, &requests)?).map(drop)
    }

    /// Grades the mended sources. A mend that does not get the program marked is refused.
    fn mend(self, folder: &Folder, class: &Class, grade: &Grade, desk: &Desk) -> Result<DecisionRequest> {
        let record = class.record(grade.marks.assignment.as_deref());
        let record = record.context("The assignment is not known: grade the class again first.")?;
        let errors = self.errors.parse().ok().context("Say how many errors to charge.")?;
        let before = grade.mend().map_or(&grade.marks.sources, |mend| &mend.sources);
        let part = grade.marks.part(&self.id);
        ensure!(part.is_some() || grade.marks.parts.is_empty(), "Say which part is mended.");
        let shown = grade.sources_to_mend(part);
        ensure!(shown.len() == self.sources.len(), "Send the text of each source file.");
        let source = |(before, text): (&Source, String)| {
            let text = text.replace("\r\n", "\n");
            let text =
                if desk.hides_names { disguise::undo(&grade.marks.student, before, &text) } else { text };
            Source { name: before.name.clone(), text }
        };
        let sent: Vec<Source> = shown.into_iter().zip(self.sources).map(source).collect();
        // What was mended in the other parts stays so.
        let sources =
            before.iter().map(|old| sent.iter().find(|it| it.name == old.name).unwrap_or(old).clone());
        let mut errors_by_part = grade.mend().map(|mend| mend.errors_by_part.clone()).unwrap_or_default();
        errors_by_part.extend(part.map(|part| (part.name.clone(), errors)));
        let errors = if part.is_some() { errors_by_part.values().sum() } else { errors };
        let mend = Mend { sources: sources.collect(), errors, errors_by_part };
        ensure!(mend.sources != grade.marks.sources, "Nothing was changed.");

        let marks = grade_mend(folder, record, &grade.marks, mend.clone())?;
        let own = marks.part(&self.id).map_or_else(|| marks.clone(), |part| marks.of_part(part));
        if own.status != Status::Graded || own.problem.is_some() {
            let errors = own.criteria.iter().flat_map(|mark| &mark.losses).flat_map(|loss| &loss.notes);
            let error = |note: &Note| match &note.place {
                Some(place) => format!("\nLine {}: {}", place.line, note.text),
                None => format!("\n{}", note.text),
            };
            let problem = own.problem.as_deref().unwrap_or("it could not be graded");
            bail!("Not saved: {problem}{}", errors.map(error).collect::<String>());
        }
        Ok(DecisionRequest::Mend { mend, why: self.why, marks: Box::new(marks) })
    }
}
