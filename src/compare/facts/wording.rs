//! Compares the words of one turn, with the facts' values masked and what has been charged left out.

use super::pairing::{Answer, Pairing, Side};
use crate::assignment::{Compare, Facts, OTHER_TEXT};
use crate::compare::sentences::{expected_but_got, first_difference_shown};
use crate::compare::text::is_same;
use crate::compare::verdict::{Fault, Finding};
use crate::model::mistake::Mistake;

/// What becomes of a claim when the rest of the text is compared.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// Judged by itself, so only its place counts here.
    Fact,
    /// Another criterion has paid for it, so it is left out.
    Charged,
    /// It answers nothing, so it stays as ordinary text.
    Text,
}

/// Gives a finding for the wording of each fact, and one for the rest.
pub fn judge<'a>(
    facts: &'a Facts,
    (wanted, said): (&Side, &Side),
    pairing: &Pairing,
    compare: &Compare,
    turn: usize,
) -> Vec<(&'a str, Finding)> {
    let (mut of_wanted, mut of_said) =
        (vec![Part::Charged; wanted.claims.len()], vec![Part::Text; said.claims.len()]);
    pairing.strays.iter().for_each(|stray| of_said[*stray] = Part::Charged);
    let mut findings = Vec::new();
    for (at, answer) in pairing.answers.iter().enumerate() {
        match *answer {
            Answer::Same(other) => (of_wanted[at], of_said[other]) = (Part::Fact, Part::Fact),
            Answer::Rival(other) => of_said[other] = Part::Charged,
            Answer::Missing => {}
        }
        if let (Answer::Same(other), false) = (*answer, wanted.line(at).is_report) {
            let (claim, line) = (said.claim(other), &said.line(other).text);
            let written = line[claim.span.clone()].replace('\r', "\n");
            // A value that is equal but spelt differently, such as 2.50 for 2.5, is a matter of wording.
            let is_spelt_alike = claim.values.iter().zip(&wanted.claim(at).values).all(|(one, other)| {
                one == other
                    || !super::pairing::agrees(wanted.claim(at), claim, &Compare::default())
                    || compare.tolerance.is_some()
            });
            let finding = if is_spelt_alike
                && claim.ideal.as_ref().is_some_and(|ideal| is_same(ideal, &written, compare))
            {
                Finding::Right
            } else {
                let what = expected_but_got(&wanted.line(at).text, "", line, compare);
                Finding::Wrong(Fault::new(Mistake::Reworded, what, turn).about(line))
            };
            findings.push((facts.all[claim.fact].situation(), finding));
        }
    }

    let mark = |fact: usize, _: &str| format!("<{}>", facts.all[fact].name);
    let (expected, actual) = (rest(wanted, &of_wanted, &[], mark), rest(said, &of_said, &[], mark));
    let is_left_out_too =
        || is_same(&rest(wanted, &of_wanted, &under_missing(wanted, pairing), mark), &actual, compare);
    if !is_same(&expected, &actual, compare) && !is_left_out_too() {
        // The marks are only for comparing. A student is quoted the lines as they were printed.
        let printed = |side, parts| rest(side, parts, &[], |_, written| written.to_owned());
        let shown = [printed(wanted, &of_wanted), printed(said, &of_said)];
        let (what, line) = first_difference_shown([&expected, &actual], [&shown[0], &shown[1]], compare);
        let fault = Fault {
            is_attempt: !actual.trim().is_empty(),
            ..Fault::new(Mistake::OtherText, what, turn).about(&line)
        };
        findings.push((OTHER_TEXT, Finding::Wrong(fault)));
    } else if wanted.lines.iter().any(|line| {
        !line.is_known && !line.is_report || line.exact.is_empty() && !line.text.trim().is_empty()
    }) {
        findings.push((OTHER_TEXT, Finding::Right));
    }
    findings
}

/// The lines of plain text straight under each missing fact. Leaving out a heading and what it heads is one mistake.
fn under_missing(wanted: &Side, pairing: &Pairing) -> Vec<usize> {
    let missing =
        wanted.claims.iter().zip(&pairing.answers).filter(|(_, answer)| **answer == Answer::Missing);
    let is_plain = |line: &usize| wanted.claims.iter().all(|(at, _)| at != line);
    missing.flat_map(|((line, _), _)| (line + 1..wanted.lines.len()).take_while(is_plain)).collect()
}

/// The printed text but for the lines `left_out`, with a mark in place of each fact.
fn rest(side: &Side, parts: &[Part], left_out: &[usize], mark: impl Fn(usize, &str) -> String) -> String {
    let (mut lines, mut unread) = (Vec::new(), side.claims.iter().zip(parts).peekable());
    for (index, line) in side.lines.iter().enumerate() {
        let on_line = std::iter::from_fn(|| unread.next_if(|((at, _), _)| *at == index));
        let claims: Vec<_> = on_line
            .filter(|(_, part)| **part != Part::Text)
            .map(|((_, claim), part)| (claim, *part))
            .collect();
        if line.is_report || left_out.contains(&index) {
            continue;
        }
        // A fact in other words takes its whole line with it.
        let is_reworded = claims.iter().any(|(claim, _)| claim.ideal.is_none());
        let (mut text, mut copied) = (String::new(), 0);
        for (claim, part) in &claims {
            if !is_reworded {
                text += &line.text[copied..claim.span.start];
                copied = claim.span.end;
            }
            let written = line.text.get(claim.span.clone()).unwrap_or_default();
            text.extend((*part == Part::Fact).then(|| mark(claim.fact, written)));
        }
        text.extend((!is_reworded).then(|| &line.text[copied..]));
        if claims.is_empty() || !text.trim().is_empty() {
            lines.push(text);
        }
    }
    lines.join("\n")
}
