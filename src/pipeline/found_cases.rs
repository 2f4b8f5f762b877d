//! Watches the cases that `grader new` found, since one may ask for more than the handout does.

use std::collections::BTreeMap;

use crate::assignment::FOUND;
use crate::compare::Verdict;
use crate::model::marks::Marks;
use crate::text::count;

/// A found case is named to the instructor if this many otherwise right programs fail it, and one in so many.
const FEWEST_FAILING: usize = 3;
const ONE_IN: usize = 4;
/// A program that fails more than one in this many found cases is not otherwise right.
const FAILS_ONE_IN: usize = 3;
const MOST_NAMED: usize = 5;

/// The found cases that a program fails, if it is otherwise right.
pub fn failed_by(verdicts: &[Verdict]) -> Option<Vec<String>> {
    let (found, own): (Vec<&Verdict>, Vec<&Verdict>) =
        verdicts.iter().partition(|it| it.trial.case.origin.file == FOUND);
    let is_wrong =
        |it: &&&Verdict| it.crash.is_some() || it.faults().any(|(_, fault)| !fault.mistake.is_wording());
    let failed: Vec<String> = found.iter().filter(is_wrong).map(|it| it.trial.case.name.clone()).collect();
    let is_otherwise_right =
        !own.iter().any(|it| is_wrong(&it)) && failed.len() * FAILS_ONE_IN <= found.len().max(FAILS_ONE_IN);
    (!found.is_empty() && is_otherwise_right).then_some(failed)
}

/// One for each assignment that has such cases.
pub fn notices<'m>(class: impl Iterator<Item = &'m Marks>) -> Vec<String> {
    let mut by_assignment: BTreeMap<&str, (usize, BTreeMap<&str, usize>)> = BTreeMap::new();
    for (name, failed) in
        class.filter_map(|marks| marks.assignment.as_deref().zip(marks.failed_found_cases.as_ref()))
    {
        let (programs, failures) = by_assignment.entry(name).or_default();
        *programs += 1;
        failed.iter().for_each(|case| *failures.entry(case).or_default() += 1);
    }
    let notice = |(name, (programs, failures)): (&str, (usize, BTreeMap<&str, usize>))| {
        let mut doubted: Vec<_> =
            failures.into_iter().filter(|(_, it)| *it >= FEWEST_FAILING && it * ONE_IN >= programs).collect();
        doubted.sort_by_key(|(_, failing)| std::cmp::Reverse(*failing));
        let mut lines: Vec<String> =
            doubted.iter().take(MOST_NAMED).map(|(case, it)| format!("\n  {it} fail \"{case}\"")).collect();
        lines.extend(
            (doubted.len() > MOST_NAMED)
                .then(|| format!("\n  and {}", count(doubted.len() - MOST_NAMED, "more case"))),
        );
        (!lines.is_empty()).then(|| {
            format!(
                "of the {programs} programs that are otherwise right, many fail a case that the grader found:{}\nIf the handout does not ask for one, delete it from cases/{name}/{FOUND} and grade again.",
                lines.concat()
            )
        })
    };
    by_assignment.into_iter().filter_map(notice).collect()
}
