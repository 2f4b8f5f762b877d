//! Relates the sources that were built, after repairs or a TA's mend, to those that the student handed in.

use similar::{DiffTag, TextDiff};

use crate::model::marks::{Marks, Repair};
use crate::model::mistake::Mistake;
use crate::model::note::Place;
use crate::model::submission::Source;

/// Moves every note from its line in `built` to that line in the student's own file.
pub fn point_at_originals(marks: &mut Marks, built: &[Source]) {
    // The note on a repair has its line in the original already.
    let losses = marks.criteria.iter_mut().flat_map(|mark| &mut mark.losses);
    let notes = losses.filter(|loss| loss.mistake != Mistake::RepairedError).flat_map(|loss| &mut loss.notes);
    let places = notes.chain(&mut marks.advice).filter_map(|note| note.place.as_mut());
    move_to_originals(places.collect(), &marks.sources, built);
}

pub fn move_to_originals(mut places: Vec<&mut Place>, originals: &[Source], built: &[Source]) {
    for (original, changed) in changed_files(originals, built) {
        let diff = TextDiff::from_lines(&original.text, &changed.text);
        for place in places.iter_mut().filter(|place| place.file == original.name) {
            let index = place.line.saturating_sub(1);
            if let Some(step) = diff.ops().iter().find(|step| step.new_range().contains(&index)) {
                let within = (index - step.new_range().start).min(step.old_range().len().saturating_sub(1));
                place.line = step.old_range().start + within + 1;
            }
        }
    }
}

/// A TA's changes, in the form of repairs.
pub fn mends(originals: &[Source], mended: &[Source]) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for (original, changed) in changed_files(originals, mended) {
        let [before, after] = [original, changed].map(|source| source.text.lines().collect::<Vec<_>>());
        for step in similar::capture_diff_slices(similar::Algorithm::Myers, &before, &after) {
            repairs.extend((step.tag() != DiffTag::Equal).then(|| Repair {
                place: Place {
                    file: original.name.clone(),
                    line: (step.old_range().start + 1).min(before.len().max(1)),
                },
                what: "mended by a TA".to_owned(),
                before: before[step.old_range()].join("\n"),
                after: after[step.new_range()].join("\n"),
            }));
        }
    }
    repairs
}

fn changed_files<'a>(
    originals: &'a [Source],
    others: &'a [Source],
) -> impl Iterator<Item = (&'a Source, &'a Source)> {
    let pairs = originals
        .iter()
        .filter_map(|original| Some((original, others.iter().find(|it| it.name == original.name)?)));
    pairs.filter(|(original, other)| original.text != other.text)
}
