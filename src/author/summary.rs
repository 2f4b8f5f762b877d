//! What `new` and `learn` tell of their work, in a few lines.

use super::learn::Lesson;
use crate::text::count;

#[derive(Default)]
pub struct Summary {
    pub lines: Vec<String>,
    /// What the lecturer should look at.
    pub notes: Vec<String>,
}

impl Summary {
    /// `changes` are those to facts that were there before.
    pub fn of(lesson: &Lesson, folder: &str, changes: Vec<String>) -> Summary {
        let (facts, [before, caught, planted]) = (&lesson.facts, lesson.caught);
        let of_yours = if lesson.examples.is_empty() {
            String::new()
        } else {
            format!(" Your {} alone: {before}.", count(lesson.examples.len(), "case"))
        };
        let mut lines = vec![format!(
            "Learnt {} and {} of other text: {folder}facts.toml",
            count(facts.facts.len(), "fact"),
            count(facts.text.len(), "line")
        )];
        lines.extend(changes.iter().map(|change| format!("  {change}")));
        lines.push(format!("Found {}: {folder}found.toml", count(lesson.found.len(), "new case")));
        lines.push(format!("The cases catch {caught} of {}.{of_yours}", count(planted, "planted mistake")));
        let steered =
            "The solution draws at random, so each case says what is drawn. Students may draw in other ways.";
        lines.extend(lesson.is_random.then(|| steered.to_owned()));
        match &lesson.coverage.unreached()[..] {
            [] => lines.push("They reach every branch.".to_owned()),
            branches => lines.push(format!("No case reaches these branches:\n  {}", branches.join("\n  "))),
        }
        let mut notes = lesson.notes.clone();
        let invented = "with no tests to go on, the inputs are guesses; check that the handout allows them";
        notes.extend((lesson.examples.is_empty() && lesson.found.len() > 1).then(|| invented.to_owned()));
        Summary { lines, notes }
    }
}
