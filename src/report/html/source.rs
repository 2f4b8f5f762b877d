//! A source file, highlighted, with findings and repairs on their lines.

use askama::Template;

use super::prose;
use crate::lang::c::syntax::tokens::{Kind, Token};
use crate::lang::{keywords, tokens_of};
use crate::model::marks::{Marks, Repair};
use crate::model::note::{Note, Place};
use crate::model::slip::{EditedLine, Slip};
use crate::model::submission::Source;
use crate::report::folding::repair_lines;
use crate::report::words;
use crate::results::{Grade, Pinned};

#[derive(Template)]
#[template(path = "source.html", config = "src/report/html/askama.toml")]
pub struct Listing<'a> {
    name: &'a str,
    /// What links name it by.
    id: String,
    lines: Vec<Line<'a>>,
    is_for_ta: bool,
    /// Its place among all the student's files, if a TA can comment on it here.
    editable_as: Option<usize>,
}

#[derive(Default)]
pub struct Line<'a> {
    /// A CSS class, which is empty for plain text, and the text.
    pub runs: Vec<(&'static str, &'a str)>,
    /// The criterion that it costs, if any, and the finding.
    notes: Vec<(Option<&'a str>, &'a str)>,
    repairs: Vec<&'a Repair>,
    slips: Vec<(&'a Slip, &'a EditedLine)>,
    pinned: Vec<&'a Pinned>,
}

impl<'a> Listing<'a> {
    /// Each file of one of the grade's programs.
    pub fn all(
        grade: &'a Grade,
        program: &'a Marks,
        scope: &str,
        is_for_ta: bool,
        is_editable: bool,
    ) -> Vec<Listing<'a>> {
        let listings =
            program.sources.iter().enumerate().map(|(number, it)| Listing::new(program, scope, number, it));
        listings.map(|listing| listing.with_comments(grade, is_for_ta, is_editable)).collect()
    }

    pub fn with_comments(mut self, grade: &'a Grade, is_for_ta: bool, is_editable: bool) -> Listing<'a> {
        for pinned in &grade.pinned {
            let place = pinned.place.as_ref().filter(|place| place.file == self.name);
            if let Some(line) = place.and_then(|place| self.lines.get_mut(place.line.checked_sub(1)?)) {
                line.pinned.push(pinned);
            }
        }
        let number = grade.marks.sources.iter().position(|source| source.name == self.name);
        Listing { is_for_ta, editable_as: number.filter(|_| is_editable), ..self }
    }

    pub fn new(marks: &'a Marks, scope: &str, number: usize, source: &'a Source) -> Listing<'a> {
        let mut lines = highlight(source);
        let last = lines.len() - 1;
        // An error at the end of the file is reported past its last line.
        let at = |place: &Place| (place.file == source.name).then(|| place.line.saturating_sub(1).min(last));
        let charged = marks.criteria.iter().flat_map(|mark| {
            mark.losses.iter().flat_map(|loss| &loss.notes).map(|note| (Some(mark.id.as_str()), note))
        });
        for (criterion, Note { text, place }) in charged.chain(marks.advice.iter().map(|note| (None, note))) {
            if let Some(at) = place.as_ref().and_then(at) {
                lines[at].notes.push((criterion, text));
            }
        }
        for repair in &marks.repairs {
            if let Some(at) = at(&repair.place) {
                // The deduction's note says the same as the repair, which shows it.
                lines[at].notes.retain(|(_, text)| !text.contains(&repair.what));
                lines[at].repairs.push(repair);
            }
        }
        for (slip, edited) in
            marks.slips.standing().iter().flat_map(|slip| slip.lines.iter().map(move |it| (slip, it)))
        {
            at(&edited.place).into_iter().for_each(|at| lines[at].slips.push((slip, edited)));
        }
        if let Some(at) = marks.slips.first_wrong_output.as_ref().and_then(at) {
            lines[at].notes.push((None, "This line printed the first wrong output."));
        }
        Listing {
            name: &source.name,
            id: format!("{scope}f{number}"),
            lines,
            is_for_ta: false,
            editable_as: None,
        }
    }
}

/// The id of a line in its listing. `scope` sets one part's ids apart from another's.
pub fn anchor(marks: &Marks, scope: &str, place: &Place) -> Option<String> {
    let number = marks.sources.iter().position(|source| source.name == place.file)?;
    let last = marks.sources[number].text.lines().count().max(1);
    Some(format!("{scope}f{number}-{}", place.line.clamp(1, last)))
}

/// At least one line.
pub fn highlight(source: &Source) -> Vec<Line<'_>> {
    let text = source.text.strip_suffix('\n').unwrap_or(&source.text);
    let (mut runs, mut done) = (Vec::new(), 0);
    for token in tokens_of(&source.name, text).unwrap_or_default() {
        if let Some(class) = class(&source.name, &token) {
            runs.extend([("", &text[done..token.start]), (class, token.text)]);
            done = token.range().end;
        }
    }
    runs.push(("", &text[done..]));

    let (mut lines, mut line) = (Vec::new(), Line::default());
    for (class, run) in runs {
        for (breaks, part) in run.split('\n').enumerate() {
            lines.extend((breaks > 0).then(|| std::mem::take(&mut line)));
            line.runs.extend((!part.is_empty()).then_some((class, part)));
        }
    }
    lines.push(line);
    lines
}

fn class(file: &str, token: &Token) -> Option<&'static str> {
    match token.kind {
        Kind::Comment => Some("c"),
        Kind::Literal => Some("s"),
        Kind::Number => Some("n"),
        _ if token.in_directive => Some("d"),
        Kind::Word if keywords(file).any(|keyword| keyword == token.text) => Some("k"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_over_two_lines_is_a_comment_on_both() {
        let source = Source { name: "a.c".into(), text: "int a; /* b\nc */ 1\n".into() };
        let runs: Vec<_> = highlight(&source).into_iter().map(|line| line.runs).collect();
        assert_eq!(
            runs,
            [[("k", "int"), ("", " a; "), ("c", "/* b")], [("c", "c */"), ("", " "), ("n", "1")]]
        );
    }
}
