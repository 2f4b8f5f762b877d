//! Forgives what this compiler refuses and another takes, so that the course's compiler does not decide the mark.
//!
//! Each habit answers one error by rewriting the text that is compiled. No line moves, and nothing is charged.
//! Mistakes that every compiler refuses are for `repair`.

mod constants;
mod functions;
mod spelling;

use std::ops::Range;

use crate::lang::c::diagnostics::Diagnostic;
use crate::lang::c::syntax::tokens::{Kind, Token, tokens};
use crate::model::note::Note;
use crate::model::submission::Source;

/// Each is asked about each of the compiler's messages.
const HABITS: [fn(&Scene) -> Option<Pardon>; 12] = [
    constants::const_as_constant,
    constants::empty_initializer,
    functions::called_above_definition,
    functions::nested,
    functions::odd_main,
    functions::unnamed_parameter,
    spelling::newer_keyword,
    spelling::inferred_type,
    spelling::digit_separator,
    spelling::label_without_statement,
    spelling::letter_beyond_ascii,
    spelling::name_of_a_built_in,
];

/// A program as it is given to the compiler.
#[derive(Clone, Default)]
pub struct Forgiven {
    pub sources: Vec<Source>,
    pub options: Vec<String>,
    /// One for each habit, at the first line that has it.
    pub notes: Vec<Note>,
    /// What gcc 12 would have warned of in place of these errors, by kind.
    pub warnings: Vec<(&'static str, Note)>,
}

/// One message, in the file that it is about.
struct Scene<'a> {
    error: &'a Diagnostic,
    text: &'a str,
    /// Without the comments.
    tokens: &'a [Token<'a>],
    sources: &'a [Source],
}

#[derive(Default)]
struct Pardon {
    /// To follow "The grader allowed".
    what: &'static str,
    edits: Vec<(Range<usize>, String)>,
    option: Option<String>,
    warnings: &'static [&'static str],
}

impl Forgiven {
    pub fn nothing(sources: &[Source]) -> Forgiven {
        Forgiven { sources: sources.to_vec(), ..Forgiven::default() }
    }

    /// With the habits that these messages show forgiven too, or `None` if they show none.
    pub fn with(&self, diagnostics: &[Diagnostic]) -> Option<Forgiven> {
        let mut next = self.clone();
        for (index, source) in self.sources.iter().enumerate() {
            let mut about = diagnostics.iter().filter(|it| it.file == source.name).peekable();
            if about.peek().is_none() {
                continue;
            }
            let code: Vec<Token> =
                tokens(&source.text).into_iter().filter(|it| it.kind != Kind::Comment).collect();
            let mut edits: Vec<(Range<usize>, String)> = Vec::new();
            for error in about {
                let scene = Scene { error, text: &source.text, tokens: &code, sources: &self.sources };
                for pardon in HABITS.iter().filter_map(|habit| habit(&scene)) {
                    // What clashes with an earlier edit comes up again in the next round.
                    let clashes = |(range, _): &(Range<usize>, String)| {
                        edits.iter().any(|(other, _)| {
                            other.start == range.start || other.start < range.end && range.start < other.end
                        })
                    };
                    if !pardon.edits.iter().any(clashes)
                        && (pardon.option.is_some() || !pardon.edits.is_empty())
                    {
                        next.record(&pardon, error);
                        edits.extend(pardon.edits);
                    }
                }
            }
            edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
            edits.into_iter().for_each(|(range, text)| next.sources[index].text.replace_range(range, &text));
        }
        (next.sources != self.sources || next.options != self.options).then_some(next)
    }

    fn record(&mut self, pardon: &Pardon, error: &Diagnostic) {
        let text = format!(
            "The grader allowed {}. Some compilers take that, and this course's does not.",
            pardon.what
        );
        if self.notes.iter().all(|note| note.text != text) {
            self.notes.push(Note::at(&error.file, error.line, text));
        }
        self.warnings.extend(pardon.warnings.iter().map(|kind| (*kind, error.note())));
        self.options.extend(pardon.option.clone().filter(|option| !self.options.contains(option)));
    }
}

impl<'a> Scene<'a> {
    fn says(&self, phrases: &[&str]) -> bool {
        self.error.is_error() && phrases.iter().any(|phrase| self.error.message.contains(phrase))
    }

    /// The first thing that the message quotes.
    fn quoted(&self) -> Option<&'a str> {
        self.error.message.split('\'').nth(1)
    }

    /// The indices of the tokens on the message's line.
    fn line(&self) -> Range<usize> {
        let first_from = |line: usize| self.tokens.partition_point(|token| token.line < line);
        first_from(self.error.line)..first_from(self.error.line + 1)
    }

    /// The text of a token, or nothing past the end.
    fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }
}

impl Pardon {
    fn new(what: &'static str, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> Option<Pardon> {
        Some(Pardon { what, edits: edits.into_iter().collect(), ..Pardon::default() })
    }
}

/// An edit that takes `range` out and keeps its line breaks.
fn blanked(text: &str, range: Range<usize>) -> (Range<usize>, String) {
    (range.clone(), "\n".repeat(text[range].matches('\n').count()))
}
