//! Lays two conversations side by side, and marks the words that differ.

use std::collections::HashMap;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::files;
use super::text::{Turn, is_same, normalised, readable, turns};
use super::verdict::{Fault, Verdict};
use crate::assignment::{Compare, Ignore, Input};
use crate::model::marks::{Row, Span, SpanKind};
use crate::model::mistake::Mistake;
use crate::run::{Conversation, Ending, Voice};

/// How many lines of each side are lined up, counted from a little before the first difference.
const MOST_LINES: usize = 2000;
/// How many rows are kept on each side of the fault.
const AROUND: usize = 80;
/// How many characters are kept of each part of a line.
const LONGEST: usize = 400;
/// A difference that starts more characters into its line than this is brought to the front.
const FAR: usize = 120;
const WORDS_BEFORE_A_CHANGE: usize = 12;
/// A longer word comes in pieces, so that a difference far into it can be shown.
const LONGEST_WORD: usize = 24;

#[derive(Clone, Default)]
struct Line {
    printed: String,
    typed: Option<String>,
    is_told: bool,
}

/// The rows, and which of them shows `fault`.
pub fn rows(verdict: &Verdict, fault: Option<&Fault>) -> (Vec<Row>, usize) {
    let (case, actual) = (verdict.trial.case, &*verdict.trial.actual);
    let input = &case.setup.input;
    let said = lines_by_turn(actual, input);
    let wanted = match (case.stated(), &verdict.trial.expected) {
        (_, Some(expected)) if case.is_in_order() => Some(lines_by_turn(expected, input)),
        (Some(stated), _) => Some(lines_by_turn(&Conversation::printing(input, stated), input)),
        (None, Some(expected)) if case.follows_reference() || case.is_call() => {
            Some(lines_by_turn(expected, input))
        }
        _ => None,
    };

    let (mut rows, mut start) = (Vec::new(), 0);
    let line = fault.and_then(|fault| fault.line.as_deref());
    let elsewhere = fault.and_then(|fault| of_other_output(verdict, fault));
    match wanted {
        _ if elsewhere.is_some() => rows.extend(elsewhere.into_iter().flatten()),
        Some(wanted) if case.facts().is_some() && !case.is_in_order() => {
            // Later turns may be another game, where every line differs for no reason of its own.
            let turns =
                fault.map_or(0..usize::MAX, |fault| fault.turn.saturating_sub(AROUND)..fault.turn + 1);
            for turn in turns.start..turns.end.min(wanted.len().max(said.len())) {
                start = if fault.is_some() { rows.len() } else { 0 };
                let [wanted, said] = [&wanted, &said].map(|all| all.get(turn).map_or(&[][..], Vec::as_slice));
                rows.extend(align(wanted, said, &case.compare));
            }
        }
        Some(wanted) => rows = align(&wanted.concat(), &said.concat(), &case.compare),
        None => match &verdict.trial.example {
            Some(example) => {
                rows = beside_example(&lines_by_turn(example, input).concat(), &said.concat(), line)
            }
            None => {
                let alone = |line| Row { expected: None, actual: Some(spans(line)), differs: false };
                rows.extend(said.iter().flatten().take(MOST_LINES).map(alone));
            }
        },
    }
    let focus = focus(&rows, start, line);
    (rows.drain(focus.saturating_sub(AROUND)..rows.len().min(focus + AROUND)).collect(), focus.min(AROUND))
}

/// Where the fault is in a written file or on standard error, the conversation would show no difference.
fn of_other_output(verdict: &Verdict, fault: &Fault) -> Option<Vec<Row>> {
    let output = |run: &Conversation| match fault.mistake {
        Mistake::StandardError => Some(run.all(Voice::Stderr)),
        Mistake::WrittenFile => {
            let (_, bytes) = run.files.iter().find(|(name, _)| Some(name) == fault.line.as_ref())?;
            Some(bytes.as_ref()?.to_vec())
        }
        _ => None,
    };
    let (wanted, said) = (output(verdict.trial.expected.as_ref()?)?, output(&verdict.trial.actual)?);
    if fault.mistake == Mistake::WrittenFile && !files::is_text(&wanted) {
        return Some(files::hex_rows(&wanted, &said));
    }
    let lines = |bytes: &[u8]| -> Vec<Line> {
        readable(bytes).lines().map(|it| Line { printed: it.into(), ..Line::default() }).collect()
    };
    // Ignoring what is printed says nothing about these.
    Some(align(&lines(&wanted), &lines(&said), &verdict.trial.case.compare.heeding_output()))
}

/// What a pattern does not look at is free to differ. So if it stopped at a `line`, only that one is marked, beside
/// whatever the example has in its place.
fn beside_example(example: &[Line], said: &[Line], line: Option<&str>) -> Vec<Row> {
    let compare = Compare::default();
    let Some(stop) = line.and_then(|line| said.iter().position(|it| it.printed.trim() == line.trim())) else {
        return align(example, said, &compare);
    };
    let row = |at: usize| match (example.get(at), said.get(at)) {
        (Some(one), Some(other)) if at == stop => changed_row(one, other, &compare),
        (one, other) => Row { expected: one.map(spans), actual: other.map(spans), differs: at == stop },
    };
    (stop.saturating_sub(AROUND)..example.len().max(said.len()).min(stop + AROUND)).map(row).collect()
}

fn focus(rows: &[Row], start: usize, line: Option<&str>) -> usize {
    let first = |fits: &dyn Fn(&Row) -> bool| (start..rows.len()).find(|at| fits(&rows[*at]));
    let is_about = |row: &Row| shows(&row.actual, line) || shows(&row.expected, line);
    (first(&|row| row.differs && is_about(row))
        .or_else(|| first(&|row| row.differs))
        .or_else(|| first(&is_about)))
    .unwrap_or(rows.len().saturating_sub(1))
}

fn shows(side: &Option<Vec<Span>>, line: Option<&str>) -> bool {
    let printed = || side.iter().flatten().filter(|span| span.kind != SpanKind::Typed);
    side.is_some()
        && line.is_some_and(|line| {
            line.trim() == printed().map(|it| it.text.as_str()).collect::<String>().trim()
        })
}

/// As a terminal shows them: a typed line stands at the end of its prompt, in the turn that it ends.
fn lines_by_turn(conversation: &Conversation, input: &Input) -> Vec<Vec<Line>> {
    let (turns, told) =
        (turns(conversation), |text: String| Line { printed: text, typed: None, is_told: true });
    let lines_of = |(index, turn): (usize, &Turn)| {
        let (mut lines, mut shown) = (Vec::new(), 0);
        let print = |lines: &mut Vec<Line>, text: &str| {
            lines
                .extend(text.split_terminator('\n').map(|it| Line { printed: it.into(), ..Line::default() }));
        };
        for (at, report) in &turn.reports {
            print(&mut lines, &turn.printed[shown..*at]);
            lines.push(told(report.clone()));
            shown = *at;
        }
        print(&mut lines, &turn.printed[shown..]);
        let typed = turns.get(index + 1).and_then(|next| next.typed.as_deref());
        let mut has_prompt = shown < turn.printed.len() && !turn.printed.ends_with('\n');
        let typed_lines = typed.map(|typed| {
            if matches!(input, Input::Typed(_)) {
                vec![typed]
            } else {
                typed.lines().take(AROUND / 2).collect()
            }
        });
        for typed in typed_lines.into_iter().flatten() {
            let prompt = if std::mem::take(&mut has_prompt) { lines.pop() } else { None };
            lines.push(Line { typed: Some(typed.into()), ..prompt.unwrap_or_default() });
        }
        lines
    };
    let mut all: Vec<Vec<Line>> = turns.iter().enumerate().map(lines_of).collect();
    let ending = match &conversation.ending {
        Ending::Exited(_) => None,
        Ending::AskedForMore => Some("the program asks for more input".to_owned()),
        Ending::Crashed(crash, _) => Some(format!("the program {crash}")),
    };
    all.last_mut().into_iter().for_each(|last| last.extend(ending.clone().map(told)));
    all
}

fn align(wanted: &[Line], said: &[Line], compare: &Compare) -> Vec<Row> {
    let text = |lines: &[Line]| lines.iter().map(|line| line.printed.as_str()).collect::<Vec<_>>().join("\n");
    let is_all_same = is_same(&text(wanted), &text(said), compare);
    let skips_empty = compare.ignores(Ignore::EmptyLines) || compare.ignores(Ignore::LineBreaks);
    let counts = |line: &Line| match line.is_told {
        true => true,
        false => {
            !is_all_same
                && !compare.ignores(Ignore::Output)
                && !(line.printed.trim().is_empty() && (skips_empty || line.typed.is_some()))
        }
    };
    let key = |line: &Line| (line.is_told, normalised(&line.printed, compare));
    let alike = wanted.iter().zip(said).take_while(|(one, other)| key(one) == key(other)).count();
    let from = if alike > MOST_LINES / 2 { alike - AROUND } else { 0 };
    let [wanted, said] = [wanted, said].map(|lines| &lines[from..lines.len().min(from + MOST_LINES)]);
    // Numbers stand for the lines, since lining up two long outputs compares them millions of times.
    let mut numbers = HashMap::new();
    let mut keys = |lines: &[Line]| -> Vec<usize> {
        let number = |line| {
            let next = numbers.len();
            *numbers.entry(key(line)).or_insert(next)
        };
        lines.iter().map(number).collect()
    };

    let mut rows = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, &keys(wanted), &keys(said)) {
        let (mut left, mut right) =
            (wanted[step.old_range()].iter().peekable(), said[step.new_range()].iter().peekable());
        while left.peek().is_some() || right.peek().is_some() {
            // A line that does not count gets a row of its own, so that the others stay side by side.
            let is_idle = |line: Option<&&Line>| {
                step.tag() != DiffTag::Equal && !is_all_same && line.is_some_and(|it| !counts(it))
            };
            let is_told = |line: Option<&&Line>| line.map(|line| line.is_told);
            let (one, other) = match (is_idle(left.peek()), is_idle(right.peek())) {
                // How a program ended is no version of a printed line.
                _ if is_told(left.peek())
                    .zip(is_told(right.peek()))
                    .is_some_and(|(one, other)| one != other) =>
                {
                    (None, right.next())
                }
                (true, false) => (left.next(), None),
                (false, true) => (None, right.next()),
                _ => (left.next(), right.next()),
            };
            rows.push(match one.zip(other) {
                Some((one, other))
                    if is_same(&one.printed, &other.printed, compare) || !counts(one) && !counts(other) =>
                {
                    Row { expected: Some(spans(one)), actual: Some(spans(other)), differs: false }
                }
                Some((one, other)) => changed_row(one, other, compare),
                None => {
                    let whole = |line: &Line| {
                        if counts(line) {
                            marked(line, &[(SpanKind::Changed, &line.printed)])
                        } else {
                            spans(line)
                        }
                    };
                    Row {
                        expected: one.map(whole),
                        actual: other.map(whole),
                        differs: one.or(other).is_some_and(counts),
                    }
                }
            });
        }
    }
    rows
}

fn changed_row(wanted: &Line, said: &Line, compare: &Compare) -> Row {
    let (old, new) = (words(&wanted.printed), words(&said.printed));
    let alike = old.iter().zip(&new).take_while(|(one, other)| is_same(one, other, compare)).count();
    let alike_at_end =
        old[alike..].iter().rev().zip(new[alike..].iter().rev()).take_while(|(a, b)| a == b).count();
    // A long line is shown from a little before its first difference.
    let is_far = old[..alike].concat().chars().count() > FAR;
    let from = if is_far { alike.saturating_sub(WORDS_BEFORE_A_CHANGE).max(1) } else { 0 };
    // Lining up takes the square of the length, so only the words between those are, and only so many.
    let [(mut left, old, old_rest), (mut right, new, new_rest)] = [&old, &new].map(|words| {
        let end = (words.len() - alike_at_end).min(alike + LONGEST);
        let before = is_far.then_some("...").into_iter().chain(words[from..alike].iter().copied());
        (before.map(|word| (SpanKind::Printed, word)).collect::<Vec<_>>(), &words[alike..end], &words[end..])
    });
    for step in capture_diff_slices(Algorithm::Myers, old, new) {
        let kind = |word: &str| {
            let is_ignored = word.trim().is_empty() && compare.ignores(Ignore::Spacing);
            if step.tag() == DiffTag::Equal || is_ignored { SpanKind::Printed } else { SpanKind::Changed }
        };
        left.extend(old[step.old_range()].iter().map(|word| (kind(word), *word)));
        right.extend(new[step.new_range()].iter().map(|word| (kind(word), *word)));
    }
    left.extend(old_rest.iter().map(|word| (SpanKind::Printed, *word)));
    right.extend(new_rest.iter().map(|word| (SpanKind::Printed, *word)));
    Row { expected: Some(marked(wanted, &left)), actual: Some(marked(said, &right)), differs: true }
}

/// Words, whole numbers, runs of spaces, and single other characters.
fn words(text: &str) -> Vec<&str> {
    let class = |c: char| if c.is_alphanumeric() { Some(true) } else { c.is_whitespace().then_some(false) };
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let run =
            rest.chars().take(LONGEST_WORD).take_while(|c| class(*c).is_some() && class(*c) == class(first));
        let length = run.map(char::len_utf8).sum::<usize>().max(first.len_utf8());
        words.push(&rest[..length]);
        rest = &rest[length..];
    }
    words
}

fn spans(line: &Line) -> Vec<Span> {
    marked(line, &[(SpanKind::Printed, &line.printed)])
}

fn marked(line: &Line, parts: &[(SpanKind, &str)]) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    let typed = line.typed.iter().map(|typed| (SpanKind::Typed, typed.as_str()));
    for (kind, text) in parts.iter().copied().filter(|(_, text)| !text.is_empty()).chain(typed) {
        let kind = if line.is_told && (kind == SpanKind::Printed || parts.len() == 1) {
            SpanKind::Told
        } else {
            kind
        };
        match spans.last_mut() {
            Some(last) if last.kind == kind => last.text += text,
            _ => spans.push(Span { kind, text: text.to_owned() }),
        }
    }
    for span in &mut spans {
        if let Some((end, _)) = span.text.char_indices().nth(LONGEST) {
            span.text.replace_range(end.., "...");
        }
    }
    spans
}
