//! Picks the files of a submission that make up its C program.

use super::syntax::{defined_functions, defines_main};
use crate::assignment::Assignment;
use crate::lang::built::Chosen;
use crate::lang::choosing::{is_untouched_starter, likelihood, pass_over_starter};
use crate::model::submission::{Source, Submission};
use crate::text::base_name;

/// Its `.c` files and headers, if it has any `.c` file.
pub fn c_files(submission: &Submission) -> Option<Vec<Source>> {
    let sources: Vec<Source> = submission.sources.iter().filter(|source| source.is_c()).cloned().collect();
    sources.iter().any(Source::is_c_file).then_some(sources)
}

/// Of several files with a `main`, the one with the most of the assignment's keywords is taken.
pub fn choose(submission: &Submission, assignment: Option<&Assignment>) -> Option<Chosen> {
    let mut sources = c_files(submission)?;
    let is_own = |source: &Source| assignment.is_none_or(|it| !is_of_kit(source, it));
    if sources.iter().any(|source| source.is_c_file() && is_own(source)) {
        sources.retain(is_own);
    }
    if let Some(at) = replaced_starter(&sources, assignment) {
        sources.remove(at);
    }
    if sources.len() == 1 {
        return Some(Chosen { sources, ..Chosen::default() });
    }
    let (mut mains, others): (Vec<_>, Vec<_>) =
        sources.into_iter().partition(|source| source.is_c_file() && defines_main(&source.text));
    pass_over_starter(&mut mains, assignment);
    mains.sort_by_cached_key(|source| std::cmp::Reverse(likelihood(source, assignment)));
    let flag = Chosen::rivals(&mains, "have a main function");
    mains.truncate(1);
    Some(Chosen { sources: [mains, others].concat(), ready: None, flag })
}

/// Where the starter is, if the student left it as it was and wrote its functions in another file.
fn replaced_starter(sources: &[Source], assignment: Option<&Assignment>) -> Option<usize> {
    let at = sources.iter().position(|it| is_untouched_starter(it, assignment))?;
    let stubs = defined_functions(&sources[at].text);
    let mut own = sources.iter().filter(|it| it.is_c_file() && it.text != sources[at].text);
    own.any(|it| defined_functions(&it.text).iter().any(|name| stubs.contains(name))).then_some(at)
}

/// Whether it came along because the student worked in the kit's folder: a provided file, the driver, or the starter
/// as it was given.
fn is_of_kit(source: &Source, assignment: &Assignment) -> bool {
    let lies_in =
        |folder: &str| format!("/{}", source.name).contains(&format!("/{folder}/{}/", assignment.name()));
    let is_copy = |it: &Source| it.text == source.text && base_name(&it.name) == base_name(&source.name);
    let mut drivers = assignment.rubric.functions.driver.iter().filter_map(|name| assignment.source(name));
    source.is_c_file()
        && (lies_in("cases")
            || assignment.rubric.build.provided.iter().any(|it| base_name(it) == base_name(&source.name))
            || drivers.any(|it| is_copy(&it))
            || lies_in("reference")
                && assignment.starter().is_some_and(|starter| starter.iter().any(is_copy)))
}

/// For a submission that no language takes.
pub fn why_not_c(submission: &Submission) -> String {
    let is_cpp =
        |name: &str| [".cpp", ".cc", ".cxx", ".c++"].iter().any(|end| name.to_lowercase().ends_with(end));
    let sources = submission.sources.iter().map(|it| it.name.as_str());
    let names: Vec<&str> = sources.chain(submission.companions.iter().map(|it| it.name.as_str())).collect();
    match names.iter().find(|name| is_cpp(name)) {
        Some(name) => format!("{name} is C++, and this assignment is in C"),
        None => format!("there is no C file, only {}", names.join(", ")),
    }
}
