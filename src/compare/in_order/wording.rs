//! Judges the words and the spacing of one case, leaving out whatever has been charged as a wrong answer.

use super::align::{Answer, Step};
use super::closeness::Closeness;
use super::script::{Line, Script};
use super::words::squeezed;
use crate::assignment::{Facts, Ignore, OTHER_TEXT, ValueKind};
use crate::compare::plain::{is_same_output, printed};
use crate::compare::sentences::{expected_but_got, first_difference, quoted};
use crate::compare::text::{is_same, turns};
use crate::compare::verdict::{Fault, Finding, Verdict};
use crate::model::mistake::Mistake;

const SPACING: &str = "the spacing";

/// Whether a block has the right content, and is charged for how that is spaced.
pub fn has_wrong_layout(script: &Script, steps: &[Step]) -> bool {
    steps.iter().any(|it| it.answer == Answer::WrongValue(Closeness::OtherForm) && is_block(script, it))
}

fn is_block(script: &Script, step: &Step) -> bool {
    step.due.is_some_and(|at| script.due[at].kind == ValueKind::Block)
}

/// Where any case `has_wrong_layout`, that also explains the spacing of a block that is too small to be wrong.
pub fn judge<'a>(
    facts: &'a Facts,
    script: &Script,
    steps: &[Step],
    has_wrong_layout: bool,
    verdict: &mut Verdict<'a>,
) {
    let (case, compare) = (verdict.trial.case, &verdict.trial.case.compare);
    let wording = case.wording.as_deref().or(case.criterion.as_deref()).unwrap_or_default();
    let spacing = case.spacing.as_deref().unwrap_or(wording);
    let wanted = verdict.trial.expected.as_deref().map(turns).unwrap_or_default();
    let (expected, actual) = (printed(&wanted), printed(&script.turns));
    let is_all_right = steps.iter().all(Step::is_right) && verdict.trial.actual.crash().is_none();
    let has_same_words = is_same(&squeezed(&expected), &squeezed(&actual), compare);

    let mut faults = Vec::new();
    if !has_same_words && !compare.ignores(Ignore::Wording) {
        faults = reworded(facts, script, steps, verdict);
        if faults.is_empty() && is_all_right && !is_same_output(&wanted, &script.turns, compare) {
            let (what, line) = first_difference(&expected, &actual, compare);
            faults.push((OTHER_TEXT, Fault::new(Mistake::OtherText, what, 0).about(&line)));
        }
    }
    for (situation, fault) in faults {
        verdict.add(wording, situation, Finding::Wrong(fault));
    }
    let situations = script.wanted.iter().filter_map(|line| Some(facts.all[line.parsed.fact?].situation()));
    for situation in situations.chain([OTHER_TEXT]).filter(|_| case.wording.is_some()) {
        verdict.add(wording, situation, Finding::Right);
    }

    // Where the words differ, the spacing cannot be told from them.
    let is_judged = has_same_words && is_all_right && !compare.ignores(Ignore::Wording);
    let is_charged = has_wrong_layout && steps.iter().any(|step| is_block(script, step));
    if is_judged && !is_charged && !is_same_output(&wanted, &script.turns, compare) {
        let (what, line) = first_difference(&expected, &actual, compare);
        verdict.add(spacing, SPACING, Finding::Wrong(Fault::new(Mistake::OnlySpacing, what, 0).about(&line)));
    } else if case.spacing.is_some() {
        verdict.add(spacing, SPACING, Finding::Right);
    }
}

/// The facts that were given in other words, and the text that is not there, up to the point where the two parted.
fn reworded<'a>(
    facts: &'a Facts,
    script: &Script,
    steps: &[Step],
    verdict: &Verdict,
) -> Vec<(&'a str, Fault)> {
    let compare = &verdict.trial.case.compare;
    let line_of = |step: &Step| step.due.map(|at| script.due[at].line);
    let parting = steps.iter().position(|it| !matches!(it.answer, Answer::Right | Answer::WrongValue(_)));
    let has_crashed = verdict.trial.actual.crash().is_some();
    let together = &steps[..parting.unwrap_or(steps.len())];
    let end = match parting.is_some() || has_crashed {
        true => together.iter().filter_map(line_of).max().map_or(0, |last| last + 1),
        false => script.wanted.len(),
    };
    let all_said = squeezed(&printed(&script.turns));
    let has_words = |line: &Line| {
        let fact = line.parsed.fact.map(|fact| &facts.all[fact]);
        let has = |text: &str| match compare.ignores(Ignore::LetterCase) {
            true => all_said.to_lowercase().contains(&squeezed(text).to_lowercase()),
            false => all_said.contains(&squeezed(text)),
        };
        fact.is_none_or(|it| {
            it.phrases.is_empty() || it.phrases.iter().any(|phrase| phrase.literals().all(has))
        })
    };
    let mut faults: Vec<(&str, Fault)> = Vec::new();
    let mut answers = together.iter().filter_map(|step| Some((line_of(step)?, step))).peekable();
    for (at, line) in script.wanted[..end].iter().enumerate() {
        let own: Vec<&Step> =
            std::iter::from_fn(|| answers.next_if(|it| it.0 <= at)).map(|it| it.1).collect();
        let Some(situation) = line.parsed.fact.map(|fact| facts.all[fact].situation()) else { continue };
        let said = own.first().and_then(|step| step.said).map(|at| &script.said[at]);
        // A value that is equal but spelt differently, such as 2.50 for 2.5, is a matter of wording.
        let is_respelt = |step: &&Step| {
            let due = step.due.map_or("", |at| &script.due[at].value);
            step.is_right()
                && compare.tolerance.is_none()
                && !is_same(&squeezed(due), &squeezed(&step.value), compare)
        };
        if faults.iter().any(|(known, _)| *known == situation)
            || has_words(line) && !own.iter().any(is_respelt)
        {
            continue;
        }
        let fault = match said {
            Some(said) => {
                let what = expected_but_got(&line.text, "", &said.text, compare);
                Fault::new(Mistake::Reworded, what, said.turn).about(&said.text)
            }
            None => {
                let what = format!("Expected {} in just those words.", quoted(&line.text));
                Fault::new(Mistake::OtherText, what, line.turn).about(&line.text)
            }
        };
        faults.push((situation, fault));
    }
    faults
}
