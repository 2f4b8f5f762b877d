//! Judges a case that has no facts: as a whole, for its one criterion.

use super::sentences::{first_difference, quoted};
use super::text::{Turn, is_same, normalised, readable, turns};
use super::verdict::{Fault, Finding, Trial, Verdict};
use super::{written, written_call};
use crate::assignment::{Case, Compare, Ignore, Judge, Patterns, Stderr};
use crate::model::mistake::Mistake;
use crate::model::outcome::Why;
use crate::run::{Conversation, Ending, Voice};

/// The situation of a function that prints where it should print nothing.
const PRINTING_NOTHING: &str = "printing nothing extra";

pub fn judge(trial: Trial, has_crash_criterion: bool) -> Verdict {
    let mut verdict = Verdict::new(trial);
    add_findings(&mut verdict, has_crash_criterion);
    verdict
}

fn add_findings(verdict: &mut Verdict, has_crash_criterion: bool) {
    let (case, actual) = (verdict.trial.case, verdict.trial.actual.clone());
    let wording =
        case.spacing.as_ref().or(case.wording.as_ref()).filter(|_| !case.compare.ignores(Ignore::Output));
    let (criterion, said) = (case.criterion.as_deref().unwrap_or_default(), turns(&actual));
    if let Some(crash) = actual.crash() {
        let fault = Fault::of_crash(crash, &verdict.trial, &said);
        if let Some(wording) = wording {
            verdict.add(wording, case.situation.as_ref().unwrap_or(&case.name), Finding::RightByDefault);
        }
        // A case that runs the whole program and ignores its output tests only surviving, so it is charged itself.
        if has_crash_criterion && (case.is_call() || !case.compare.ignores(Ignore::Output)) {
            verdict.crash = Some(fault);
            return verdict.add(criterion, &case.name, Finding::NotJudged(Why::Crashed));
        }
        return verdict.add(criterion, &case.name, Finding::Wrong(fault));
    }

    let wanted = verdict.trial.expected.as_deref().map(turns);
    let mut output = output_fault(case, &said, wanted.as_deref());
    let call = case.written_call();
    let compare_reports = if call.is_some() { written_call::fault } else { report_fault };
    let mut reports =
        wanted.as_ref().and_then(|wanted| compare_reports(&reports(wanted), &reports(&said), &case.compare));
    // A wrong result and wrong output in one call are one mistake, as when an answer is printed and not returned.
    if let Some(fault) = reports.as_mut().filter(|_| call.is_some() && output.is_some()) {
        let is_silent = wanted.as_deref().is_some_and(|turns| printed(turns).trim().is_empty());
        fault.what += match is_silent {
            true => " It also printed something, and should print nothing.",
            false => " What it printed is wrong too.",
        };
        output = None;
    }
    let has_only_reports = |turns: &Vec<Turn>| case.is_call() && printed(turns).trim().is_empty();
    if let Some(fault) =
        output.take_if(|_| case.follows_reference() && wanted.as_ref().is_some_and(has_only_reports))
    {
        // A forgotten debugging line is one mistake, not a wrong answer in every case.
        verdict.add_exactly(
            case.wording.as_deref().unwrap_or(criterion),
            PRINTING_NOTHING,
            Finding::Wrong(fault),
        );
    } else if let Some(wording) = wording {
        let spacing = output.take_if(|fault| fault.mistake == Mistake::OnlySpacing);
        let otherwise = if output.is_some() { Finding::RightByDefault } else { Finding::Right };
        verdict.add(
            wording,
            case.situation.as_ref().unwrap_or(&case.name),
            spacing.map_or(otherwise, Finding::Wrong),
        );
    }
    let was_to_end =
        verdict.trial.expected.as_ref().is_none_or(|expected| expected.ending != Ending::AskedForMore);
    if let Some(fault) = output.as_mut().filter(|_| was_to_end && actual.ending == Ending::AskedForMore) {
        (fault.mistake, fault.what) =
            (Mistake::GoesOn, format!("The program asked for more input. {}", fault.what));
    }
    if let Some(fault) = reports.as_mut().filter(|_| !actual.message.is_empty()) {
        fault.what = format!("{} {}.", fault.what, actual.message);
    }
    if let Some((fault, call)) = output.as_mut().zip(call) {
        fault.what = format!("{} printed the wrong thing. {}", written_call::shortened(call), fault.what);
    }
    let fault = reports.or(output).or_else(|| other_fault(verdict));
    verdict.add(criterion, &case.name, fault.map_or(Finding::Right, Finding::Wrong));
}

/// Compares what the case asks about besides the output.
pub(super) fn other_fault(verdict: &Verdict) -> Option<Fault> {
    let (case, actual) = (verdict.trial.case, &verdict.trial.actual);
    let last = actual.said(Voice::Typed).count();
    if let Some(checker) =
        verdict.trial.checker.as_ref().filter(|checker| checker.ending != Ending::Exited(0))
    {
        let said: String = checker.said(Voice::Printed).map(readable).collect();
        return Some(Fault::new(
            Mistake::CheckerRefused,
            format!("The checker says: {}", quoted(&said)),
            last,
        ));
    }
    let expected = verdict.trial.expected.as_ref()?;
    if let (Ending::Exited(wanted), Ending::Exited(status)) = (&expected.ending, &actual.ending)
        && case.compare.exit_status()
        && wanted != status
    {
        let what = format!("Expected exit status {wanted}, but got {status}.");
        return Some(Fault::new(Mistake::ExitStatus, what, last));
    }
    let errors =
        |conversation: &Conversation| conversation.said(Voice::Stderr).map(readable).collect::<String>();
    if case.stderr() == Stderr::Compared && !is_same(&errors(expected), &errors(actual), &case.compare) {
        let what = first_difference(&errors(expected), &errors(actual), &case.compare).0;
        return Some(Fault::new(Mistake::StandardError, format!("On standard error: {what}"), last));
    }
    // Only facts that are in order give partial credit for files.
    written::fault(&verdict.trial).map(|fault| Fault { kept: 0, ..fault })
}

pub(super) fn report_fault(wanted: &[&str], said: &[&str], compare: &Compare) -> Option<Fault> {
    let index = (0..wanted.len().max(said.len())).find(|index| {
        !wanted.get(*index).zip(said.get(*index)).is_some_and(|(one, other)| is_same(one, other, compare))
    })?;
    let (mistake, what, line) = match (wanted.get(index), said.get(index)) {
        (Some(wanted), Some(said)) => {
            (Mistake::WrongResult, format!("Expected: {wanted}. Instead: {said}."), said)
        }
        (Some(wanted), None) => {
            (Mistake::NoReturn, format!("Expected: {wanted}. It never got that far."), wanted)
        }
        (None, said) => (Mistake::WrongResult, format!("Not expected: {}.", said?), said?),
    };
    Some(Fault::new(mistake, what, 0).about(line))
}

fn output_fault(case: &Case, said: &[Turn], wanted: Option<&[Turn]>) -> Option<Fault> {
    let (text, compare) = (printed(said), &case.compare);
    let expected = match &case.judge {
        _ if compare.ignores(Ignore::Output) => return None,
        Judge::Reference => printed(wanted?),
        Judge::Stated { stated, patterns } => match pattern_fault(patterns, &text) {
            None => readable(stated.as_ref()?),
            fault => return fault,
        },
        Judge::Checker { patterns, .. } => return pattern_fault(patterns, &text),
        Judge::Facts { .. } | Judge::Ignored => return None,
    };
    if is_same(&expected, &text, compare)
        || wanted
            .filter(|_| case.follows_reference())
            .is_some_and(|wanted| is_same_output(wanted, said, compare))
    {
        return None;
    }
    let bare = |text: &str| normalised(text, &Compare::ignoring(&[Ignore::Spacing, Ignore::LineBreaks]));
    let mistake = match (bare(&expected), bare(&text)) {
        (one, other) if is_same(&one, &other, compare) => Mistake::OnlySpacing,
        (one, other) if one.to_lowercase() == other.to_lowercase() => Mistake::OnlyLetterCase,
        _ => Mistake::OutputDiffers,
    };
    let (what, line) = first_difference(&expected, &text, compare);
    Some(Fault { is_attempt: !text.trim().is_empty(), ..Fault::new(mistake, what, 0).about(&line) })
}

/// Two comparisons are tried. Turn by turn, a line break after a prompt makes no difference. As a whole, it makes
/// no difference at which point the input is read.
pub(super) fn is_same_output(wanted: &[Turn], said: &[Turn], compare: &Compare) -> bool {
    is_same(&printed(wanted), &printed(said), compare)
        || wanted.len() == said.len()
            && wanted.iter().zip(said).all(|(one, other)| is_same(&one.printed, &other.printed, compare))
}

fn pattern_fault(patterns: &Patterns, text: &str) -> Option<Fault> {
    if let Some(pattern) = patterns.matches.iter().find(|pattern| !pattern.is_match(text)) {
        let what = format!("The output lacks something that this case looks for, with the pattern {pattern}");
        return Some(Fault::new(Mistake::PatternMissing, what, 0));
    }
    let found = patterns.never.iter().find_map(|pattern| pattern.find(text))?;
    let line =
        text[text[..found.end()].rfind('\n').map_or(0, |at| at + 1)..].lines().next().unwrap_or_default();
    // A pattern can forbid a line, but also the lack of one, so the sentence says only where it goes wrong.
    let what = format!("The output stops being what this case asks for at {}.", quoted(line));
    Some(Fault::new(Mistake::PatternFound, what, 0).about(line))
}

pub(super) fn printed(turns: &[Turn]) -> String {
    turns.iter().map(|turn| turn.printed.as_str()).collect()
}

fn reports(turns: &[Turn]) -> Vec<&str> {
    turns.iter().flat_map(|turn| &turn.reports).map(|(_, line)| line.as_str()).collect()
}
