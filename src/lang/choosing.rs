//! What the languages share in picking the files of a program.

use crate::assignment::Assignment;
use crate::model::submission::{Source, Submission};
use crate::text::base_name;

/// The files that `is_wanted` by name, without the course's own and those that came along from a kit's folder.
pub fn own_files(
    submission: &Submission,
    assignment: Option<&Assignment>,
    is_wanted: fn(&str) -> bool,
) -> Vec<Source> {
    let mut sources: Vec<Source> =
        submission.sources.iter().filter(|it| is_wanted(&it.name)).cloned().collect();
    let Some(assignment) = assignment else { return sources };
    let starter = assignment.starter().unwrap_or_default();
    let is_own = |source: &Source| {
        let lies_in =
            |folder| format!("/{}", source.name).contains(&format!("/{folder}/{}/", assignment.name()));
        let is_provided =
            assignment.rubric.build.provided.iter().any(|it| base_name(it) == base_name(&source.name));
        !(is_provided
            || lies_in("cases")
            || lies_in("reference") && starter.iter().any(|it| it.text == source.text))
    };
    if sources.iter().any(is_own) {
        sources.retain(is_own);
    }
    sources
}

/// Takes the starter out of several main files, if the student left it as it was and wrote their own beside it.
pub fn pass_over_starter(mains: &mut Vec<Source>, assignment: Option<&Assignment>) {
    if mains.iter().any(|it| !is_untouched_starter(it, assignment)) {
        mains.retain(|it| !is_untouched_starter(it, assignment));
    }
}

/// Only a starter of one file counts. Of several, some are meant to be used as they are.
pub fn is_untouched_starter(source: &Source, assignment: Option<&Assignment>) -> bool {
    matches!(assignment.and_then(Assignment::starter).as_deref(), Some([only]) if only.text == source.text)
}

/// How likely a file is to be the assignment's main one. The greatest is the likeliest.
pub fn likelihood(source: &Source, assignment: Option<&Assignment>) -> (usize, usize) {
    let (text, keywords) = (source.text.to_lowercase(), assignment.map_or(&[][..], |it| &it.rubric.keywords));
    (keywords.iter().filter(|word| text.contains(&word.to_lowercase())).count(), text.len())
}

/// The course's own files, which are part of every program.
pub fn provided(assignment: &Assignment) -> Vec<Source> {
    assignment.rubric.build.provided.iter().filter_map(|file| assignment.source(file)).collect()
}

/// For a submission that has nothing in `language`.
pub fn why_not(language: &str, submission: &Submission) -> String {
    let sources = submission.sources.iter().map(|it| it.name.as_str());
    let names: Vec<&str> = sources.chain(submission.companions.iter().map(|it| it.name.as_str())).collect();
    format!("there is no {language} file, only {}", names.join(", "))
}
