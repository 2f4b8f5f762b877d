//! Finds the kinds of line that the solution prints, each as its fixed words and the values between them.

use std::collections::{BTreeMap, BTreeSet};

use super::answers::{Asker, reads};
use super::solution::Run;
use crate::assignment::{Phrase, ValueKind};
use crate::lang::{Conversion, Printed, Step, Survey};
use crate::number::{is_number, numbers_in};

/// A `%s` that is always one of this few strings of the source is wording, as "even" and "odd" are.
const FEW_STRINGS: usize = 5;
/// Where it is the only `%s` of its call there can be more, since they make no combinations.
const FEW_STRINGS_ALONE: usize = 12;
/// A place that prints more often than this in one line is in a loop, even if it always prints as often.
const MOST_REPEATS: usize = 4;

/// One kind of line.
pub struct Wording {
    /// The fixed text before, between and after the values.
    pub literals: Vec<String>,
    pub kinds: Vec<ValueKind>,
    /// Some lines of this kind, as they were printed.
    pub examples: BTreeSet<String>,
    /// Whether a loop writes part of it.
    pub is_looped: bool,
}

/// What one run said and asked, in order.
pub enum Event {
    Said {
        wording: usize,
        values: Vec<String>,
    },
    /// The index of an answer, if there was one left.
    Read(Asker, Option<usize>),
}

#[derive(Default)]
pub struct Wordings {
    pub all: Vec<Wording>,
    /// For each run.
    pub events: Vec<Vec<Event>>,
}

/// A line, or a prompt, in the parts that were printed. Otherwise the solution read here.
enum Piece {
    Line(Vec<Printed>),
    Read(Asker, Option<usize>),
}

/// What all the runs show about each place that prints.
struct Sites {
    looping: BTreeSet<usize>,
    /// The values that are wording, by their site and their place in its call.
    fixed: BTreeSet<(usize, usize)>,
}

impl Wordings {
    pub fn of(survey: &Survey, runs: &[&Run]) -> Wordings {
        let pieces: Vec<Vec<Piece>> = runs.iter().map(|run| pieces(survey, run)).collect();
        let sites = Sites::of(survey, runs, &pieces);
        let (mut wordings, mut known) = (Wordings::default(), BTreeMap::new());
        for pieces in &pieces {
            let event = |piece: &Piece| match piece {
                Piece::Read(asker, answer) => Event::Read(*asker, *answer),
                Piece::Line(parts) => {
                    let (wording, values) = sites.wording(parts);
                    let is_bare = !wording.has_words();
                    let key = (wording.literals.clone(), wording.is_looped, is_bare.then(|| parts[0].site));
                    let index = *known.entry(key).or_insert(wordings.all.len());
                    match wordings.all.get_mut(index) {
                        Some(same) => same.widen(wording),
                        None => wordings.all.push(wording),
                    }
                    Event::Said { wording: index, values }
                }
            };
            wordings.events.push(pieces.iter().map(event).collect());
        }
        wordings.fix_constant_drawings();
        wordings.gather_block();
        wordings.merge_special_cases();
        wordings
    }

    /// A rule that a loop draws is no value if it is always the same.
    fn fix_constant_drawings(&mut self) {
        let is_one_of_many = self.events.len() > 1;
        for (index, wording) in
            self.all.iter_mut().enumerate().filter(|(_, it)| it.is_looped && it.examples.len() == 1)
        {
            if let Some(only) =
                wording.examples.first().filter(|it| is_one_of_many && !it.contains(char::is_alphanumeric))
            {
                (wording.literals, wording.kinds, wording.is_looped) = (vec![only.clone()], vec![], false);
                for event in self.events.iter_mut().flatten() {
                    if matches!(event, Event::Said { wording, .. } if *wording == index) {
                        *event = Event::Said { wording: index, values: vec![] };
                    }
                }
            }
        }
    }

    /// Wordless lines that loops draw one below another are a block, unless they are plain lists of numbers.
    fn gather_block(&mut self) {
        let is_drawn = |it: &Wording| it.is_looped && !it.has_words();
        let is_laid_out = |it: &Wording| {
            it.kinds != [ValueKind::Numbers]
                || it
                    .examples
                    .iter()
                    .any(|it| it.starts_with(' ') || it.contains(['\t', '|']) || it.trim_end().contains("  "))
        };
        let is_row =
            |event: &Event| matches!(event, Event::Said { wording, .. } if is_drawn(&self.all[*wording]));
        let has_rows = |events: &Vec<Event>| {
            let said: Vec<&Event> = events.iter().filter(|it| matches!(it, Event::Said { .. })).collect();
            said.windows(2).any(|pair| is_row(pair[0]) && is_row(pair[1]))
        };
        if !self.events.iter().any(has_rows) || !self.all.iter().any(|it| is_drawn(it) && is_laid_out(it)) {
            return;
        }
        let rows: Vec<usize> = (0..self.all.len())
            .filter(|at| !self.all[*at].has_words() && !self.all[*at].kinds.is_empty())
            .collect();
        let block = &mut self.all[rows[0]];
        (block.literals, block.kinds) = (vec![String::new(); 2], vec![ValueKind::Block]);
        self.merge(|at| if rows.contains(&at) { rows[0] } else { at });
        let is_block = |event: &Event| matches!(event, Event::Said { wording, .. } if *wording == rows[0]);
        self.events.iter_mut().for_each(|events| events.dedup_by(|a, b| is_block(a) && is_block(b)));
    }

    /// "Total: 0" is only a case of "Total: {n}", and "Factors:" one of "Factors: {list:numbers}".
    fn merge_special_cases(&mut self) {
        let phrases: Vec<Option<Phrase>> =
            self.all.iter().map(|it| Phrase::new(&it.says(&[])).ok()).collect();
        let letters = |at: usize| self.all[at].literals.concat().replace(|c: char| !c.is_alphabetic(), "");
        let covers = |one: usize, other: usize| {
            let fits =
                |phrase: &Phrase| self.all[other].examples.iter().all(|line| phrase.whole(line).is_some());
            let is_rule = self.all[other].kinds.is_empty()
                && letters(other).is_empty()
                && !self.all[other].literals[0].contains(char::is_numeric);
            one == other
                || letters(one) == letters(other) && !is_rule && phrases[one].as_ref().is_some_and(fits)
        };
        let all = 0..self.all.len();
        let widths: Vec<usize> =
            all.clone().map(|one| all.clone().filter(|other| covers(one, *other)).count()).collect();
        let widest =
            |at: usize| all.clone().rev().filter(|one| covers(*one, at)).max_by_key(|one| widths[*one]);
        let into: Vec<usize> = all.clone().map(|at| widest(at).unwrap_or(at)).collect();
        self.merge(|at| if into[into[at]] == into[at] { into[at] } else { at });
    }

    fn merge(&mut self, into: impl Fn(usize) -> usize) {
        let kept: Vec<usize> = (0..self.all.len()).filter(|at| into(*at) == *at).collect();
        for event in self.events.iter_mut().flatten() {
            if let Event::Said { wording, values } = event {
                values.truncate(if into(*wording) == *wording { values.len() } else { 0 });
                *wording = kept.binary_search(&into(*wording)).unwrap_or(0);
            }
        }
        self.all = std::mem::take(&mut self.all)
            .into_iter()
            .enumerate()
            .filter(|(at, _)| into(*at) == *at)
            .map(|it| it.1)
            .collect();
    }
}

impl Wording {
    pub fn has_words(&self) -> bool {
        self.literals.iter().any(|it| it.contains(char::is_alphabetic))
    }

    /// As a fact's `says`. `optional` tells which of its values may be left out.
    pub fn says(&self, optional: &[bool]) -> String {
        let (mut says, mut names) = (Phrase::escaped(&self.literals[0]), Vec::new());
        for (at, (kind, literal)) in self.kinds.iter().zip(&self.literals[1..]).enumerate() {
            names.push(kind.usual_name());
            let count = names.iter().filter(|it| **it == kind.usual_name()).count();
            let name =
                format!("{}{}", kind.usual_name(), if count > 1 { count.to_string() } else { String::new() });
            says += &(kind.placeholder(&name, optional.get(at) == Some(&true)) + &Phrase::escaped(literal));
        }
        says
    }

    fn widen(&mut self, other: Wording) {
        for (kind, other) in self.kinds.iter_mut().zip(other.kinds).filter(|(kind, other)| **kind != *other) {
            *kind = if [*kind, other].iter().all(|it| matches!(it, ValueKind::Number | ValueKind::Word)) {
                ValueKind::Word
            } else {
                ValueKind::Line
            };
        }
        let room = 40_usize.saturating_sub(self.examples.len());
        self.examples.extend(other.examples.into_iter().take(room));
    }
}

impl Sites {
    fn of(survey: &Survey, runs: &[&Run], pieces: &[Vec<Piece>]) -> Sites {
        let mut repeats: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        let mut strings: BTreeMap<(usize, usize), BTreeSet<&str>> = BTreeMap::new();
        for piece in pieces.iter().flatten() {
            let Piece::Line(parts) = piece else { continue };
            let calls: BTreeSet<(usize, usize)> =
                parts.iter().filter_map(|it| Some((it.site?, it.call))).collect();
            let calls: Vec<_> = calls.into_iter().collect();
            for same in calls.chunk_by(|a, b| a.0 == b.0) {
                repeats.entry(same[0].0).or_default().insert(same.len());
            }
        }
        for run in runs {
            let parts: Vec<Printed> = run.trace.printed().cloned().collect();
            for (place, printed) in places(&parts).zip(run.trace.printed()) {
                if let (Some(place), Some(Conversion::Text)) = (place, printed.conversion) {
                    strings.entry(place).or_default().insert(printed.text.trim());
                }
            }
        }
        repeats.retain(|_, counts| counts.len() > 1 || counts.last() > Some(&MOST_REPEATS));
        let sites: Vec<usize> = strings.keys().map(|(site, _)| *site).collect();
        strings.retain(|(site, _), texts| {
            let is_alone = sites.iter().filter(|it| *it == site).count() == 1;
            texts.iter().all(|text| survey.strings.iter().any(|it| it.trim() == *text))
                && (texts.len() <= if is_alone { FEW_STRINGS_ALONE } else { FEW_STRINGS }
                    || texts.iter().any(|text| text.contains(' ')))
        });
        Sites { looping: repeats.into_keys().collect(), fixed: strings.into_keys().collect() }
    }

    fn wording(&self, parts: &[Printed]) -> (Wording, Vec<String>) {
        let text: String = parts.iter().map(|it| it.text.as_str()).collect();
        let starts: Vec<usize> = parts
            .iter()
            .scan(0, |end, it| Some(std::mem::replace(end, *end + it.text.len())))
            .chain([text.len()])
            .collect();
        let looped = self.looped(parts);
        let mut spans = Vec::new();
        for (at, (part, place)) in parts.iter().zip(places(parts)).enumerate() {
            let span = starts[at]..starts[at + 1];
            match part.conversion {
                _ if looped.start == at && !looped.is_empty() => {
                    spans.push((span.start..starts[looped.end], list_kind(&parts[looped.clone()])))
                }
                _ if looped.contains(&at) || place.is_some_and(|it| self.fixed.contains(&it)) => {}
                None if part.site.is_none() => spans.extend(
                    numbers_in(&part.text)
                        .map(|it| (span.start + it.start()..span.start + it.end(), ValueKind::Number)),
                ),
                None => {}
                Some(conversion) => spans.push((span, kind_of(conversion, part.text.trim()))),
            }
        }
        let (mut literals, mut kinds, mut values, mut end) =
            (Vec::new(), Vec::<ValueKind>::new(), Vec::<String>::new(), 0);
        for (span, kind) in spans.into_iter().map(|(span, kind)| (whole_value(&text, span, kind), kind)) {
            // Two values with nothing between them cannot be told apart, as in "%d.%02d" or "%c%d".
            if let Some((last, value)) = kinds.last_mut().zip(values.last_mut()).filter(|_| span.start <= end)
            {
                *value += text.get(end..span.end.max(end)).unwrap_or_default();
                *last = if is_number(value) && *last == ValueKind::Number { *last } else { ValueKind::Line };
            } else {
                literals.push(text[end..span.start].to_owned());
                values.push(text[span.clone()].to_owned());
                kinds.push(kind);
            }
            end = end.max(span.end);
        }
        literals.push(text[end..].to_owned());
        (
            Wording {
                literals: tidied(literals),
                kinds,
                examples: [text].into(),
                is_looped: !looped.is_empty(),
            },
            values,
        )
    }

    /// The parts that a loop printed, with the wordless calls on either side, which print its first or last item.
    fn looped(&self, parts: &[Printed]) -> std::ops::Range<usize> {
        let loops = |it: &Printed| it.site.is_some_and(|site| self.looping.contains(&site));
        let Some((first, last)) = parts.iter().position(loops).zip(parts.iter().rposition(loops)) else {
            return 0..0;
        };
        let is_fixed = |it: &Printed, place: Option<_>| {
            it.conversion.is_none() || place.is_some_and(|it| self.fixed.contains(&it))
        };
        // An x between the items stands for "times", and is no word.
        let is_wordless = |part: &&Printed| {
            let mut same_call = parts.iter().zip(places(parts)).filter(|(it, _)| it.call == part.call);
            same_call.all(|(it, place)| {
                !is_fixed(it, place) || !it.text.contains(char::is_alphabetic) || it.text.trim() == "x"
            })
        };
        first - parts[..first].iter().rev().take_while(is_wordless).count()
            ..last + 1 + parts[last + 1..].iter().take_while(is_wordless).count()
    }
}

/// Cuts a run's output at each line break, and where a person at a terminal would type.
fn pieces(survey: &Survey, run: &Run) -> Vec<Piece> {
    let input = run.sample.text.as_bytes();
    let mut reads = reads(&run.trace, input.len()).into_iter();
    let (mut pieces, mut line, mut typed_to) = (Vec::new(), Vec::<Printed>::new(), 0);
    let end_line = |line: &mut Vec<Printed>, pieces: &mut Vec<Piece>| {
        let parts = std::mem::take(line);
        pieces.extend(parts.iter().any(|it| !it.text.trim().is_empty()).then_some(Piece::Line(parts)));
    };
    let mut answers =
        run.answers.given.iter().enumerate().filter(|(_, it)| !it.asker.is_argument()).peekable();
    for (at, step) in run.trace.steps.iter().enumerate() {
        if let Step::Printed(printed) = step {
            for (index, text) in printed.text.split('\n').enumerate() {
                (index > 0).then(|| end_line(&mut line, &mut pieces));
                line.extend(
                    (!text.is_empty() || printed.text.is_empty())
                        .then(|| Printed { text: text.to_owned(), ..printed.clone() }),
                );
            }
        } else if let Some(read) = reads.next() {
            let is_new_line = read.bytes.end > typed_to;
            let rest = &input[read.bytes.end.max(1).min(input.len()).saturating_sub(1)..];
            typed_to =
                input.len() - rest.len() + rest.iter().position(|it| *it == b'\n').map_or(0, |at| at + 1);
            let is_prompt = survey.reads.get(read.site).is_some_and(|it| !it.wants.is_empty())
                && line.iter().any(|it| it.conversion.is_none() && it.text.contains(char::is_alphabetic))
                && line.last().is_some_and(|it| it.conversion.is_none() && Phrase::ends_as_prompt(&it.text));
            (is_new_line || is_prompt).then(|| end_line(&mut line, &mut pieces));
            match answers.next_if(|(_, answer)| answer.step <= at) {
                Some((index, answer)) => pieces.push(Piece::Read(answer.asker, Some(index))),
                None if answers.peek().is_none() && read.bytes.end == input.len() => {
                    let is_this =
                        |asker: &Asker| matches!(asker, Asker::Read { site, .. } if *site == read.site);
                    let is_empty = input[read.bytes].trim_ascii().is_empty();
                    pieces.extend(
                        run.answers
                            .unanswered
                            .filter(|it| is_empty && is_this(it))
                            .map(|it| Piece::Read(it, None)),
                    );
                }
                None => {}
            }
        }
    }
    end_line(&mut line, &mut pieces);
    pieces
}

/// For each value, its site and how many values its call has printed before it.
fn places(parts: &[Printed]) -> impl Iterator<Item = Option<(usize, usize)>> {
    parts.iter().scan((usize::MAX, 0), |(call, count), part| {
        (*count, *call) =
            (if *call == part.call { *count } else { 0 } + usize::from(part.conversion.is_some()), part.call);
        Some(part.conversion.and(part.site).map(|site| (site, *count)))
    })
}

fn kind_of(conversion: Conversion, text: &str) -> ValueKind {
    match conversion {
        Conversion::Char => ValueKind::Char,
        Conversion::Whole | Conversion::Real(_) if numbers_in(text).count() == 1 && is_number(text) => {
            ValueKind::Number
        }
        _ if text.is_empty() || text.contains(char::is_whitespace) => ValueKind::Line,
        _ => ValueKind::Word,
    }
}

/// What a loop prints is a list if its values are all numbers that stand apart.
fn list_kind(parts: &[Printed]) -> ValueKind {
    let text: String = parts.iter().map(|it| it.text.as_str()).collect();
    let values = parts.iter().filter(|it| it.conversion.is_some() && it.text.contains(char::is_numeric));
    let is_list = values.clone().map(|it| it.text.trim()).eq(numbers_in(&text).map(|it| it.as_str()))
        && values.count() > 0
        && !text.contains(|c: char| c.is_alphabetic() && c != 'x')
        && !text.contains("**")
        && !text.trim_end().ends_with(['*', '#']);
    if is_list { ValueKind::Numbers } else { ValueKind::Line }
}

/// Without the padding of its format, and with all the digits and the sign of a number that it is part of.
fn whole_value(text: &str, span: std::ops::Range<usize>, kind: ValueKind) -> std::ops::Range<usize> {
    let value = &text[span.clone()];
    if value.trim().is_empty() {
        return span;
    }
    let span = span.end - value.trim_start().len()..span.start + value.trim_end().len();
    let around = numbers_in(text).find(|it| it.start() <= span.start && span.end <= it.end());
    around.filter(|_| kind == ValueKind::Number).map_or(span, |it| it.range())
}

/// Padding varies with the values, so each run of spaces becomes one.
fn tidied(literals: Vec<String>) -> Vec<String> {
    let (count, mut tidy) = (literals.len(), Vec::new());
    for (at, literal) in literals.iter().enumerate() {
        let words = literal.split_whitespace().collect::<Vec<_>>().join(" ");
        let space = |is_there: bool| if is_there { " " } else { "" };
        let before = at > 0 && literal.starts_with(char::is_whitespace) && !words.is_empty();
        let after = literal.ends_with(char::is_whitespace) && (!words.is_empty() || at > 0 && at + 1 < count);
        tidy.push([space(before), &words, space(after)].concat());
    }
    tidy
}
