//! Takes a TA's corrected sources from the page, and grades them.

use anyhow::{Context, Result, bail, ensure};

use super::sitting::View;
use crate::model::marks::{Marks, Status};
use crate::model::note::Note;
use crate::model::submission::{Mend, Source};
use crate::pipeline::grade_mend;
use crate::results::Grade;

/// `texts` are those of the part's files, or of all if it is no sheet. `grade` must be in full.
pub fn mend(view: &View, grade: &Grade, part: &str, texts: &[String], errors: usize) -> Result<Mend> {
    let part = grade.marks.part(part);
    ensure!(part.is_some() || grade.marks.parts.is_empty(), "Say which part is mended.");
    let shown = grade.sources_to_mend(part);
    ensure!(shown.len() == texts.len(), "Send the text of each source file.");
    // What was mended in the other parts stays so.
    let mut sources: Vec<Source> = grade.sources_to_mend(None).into_iter().cloned().collect();
    for (old, text) in shown.into_iter().zip(texts) {
        let text = text.replace("\r\n", "\n");
        let text = match view.disguise {
            Some(disguise) => disguise.restore(grade, old, &text)?,
            None => text,
        };
        if let Some(Source { text: mended, .. }) = sources.iter_mut().find(|it| it.name == old.name) {
            *mended = text;
        }
    }
    ensure!(sources != grade.marks.sources, "Nothing was changed.");
    let mut errors_by_part = grade.mend().map(|mend| mend.errors_by_part.clone()).unwrap_or_default();
    errors_by_part.extend(part.map(|part| (part.name.clone(), errors)));
    let errors = if part.is_some() { errors_by_part.values().sum() } else { errors };
    Ok(Mend { sources, errors, errors_by_part })
}

/// A mend that does not get the program marked is refused.
pub fn marks_with(view: &View, grade: &Grade, part: &str, mend: &Mend) -> Result<Marks> {
    let record = view.class.record(grade.marks.assignment.as_deref());
    let record = record.context("The assignment is not known: grade the class again first.")?;
    let marks = grade_mend(view.folder, record, &grade.marks, Some(mend.clone()))?;
    let own = marks.part(part).map_or_else(|| marks.clone(), |part| marks.of_part(part));
    if own.status != Status::Graded || own.problem.is_some() {
        let errors = own.criteria.iter().flat_map(|mark| &mark.losses).flat_map(|loss| &loss.notes);
        let error = |note: &Note| match &note.place {
            Some(place) => format!("\nLine {}: {}", place.line, note.text),
            None => format!("\n{}", note.text),
        };
        let problem = own.problem.as_deref().unwrap_or("it could not be graded");
        bail!("Not saved: {problem}{}", errors.map(error).collect::<String>());
    }
    Ok(marks)
}
