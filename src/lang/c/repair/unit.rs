//! A C file as the grammar reads it: its own headers put in, and the macros that hide syntax spelt out.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use super::vocabulary::{self, Role};
use crate::lang::c::syntax::directives::{Include, Macro, Part};
use crate::lang::c::syntax::preprocess::{Macros, Preprocessor, preprocess};
use crate::lang::c::syntax::tokens::{Kind, Token};
use crate::lang::c::syntax::width;
use crate::model::submission::Source;
use crate::text::base_name;

/// Macros can multiply a file's size, so no more tokens than this are read. Coursework has far fewer.
const MOST_PIECES: usize = 200_000;
const DEEPEST_MACRO: usize = 4;
const DEEPEST_INCLUDE: usize = 16;
/// How many tokens are searched for the `)` that ends a macro's arguments.
const LONGEST_ARGUMENTS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Name,
    /// A type's name from the library, such as `FILE`.
    LibraryType,
    TypeWord,
    Qualifier,
    Keyword,
    /// A number or a character.
    Constant,
    String,
    /// A literal with no closing quote.
    Unclosed,
    Sign,
}

/// A token with its place on the page.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub class: Class,
    pub text: &'a str,
    /// An index into the sources.
    pub file: usize,
    pub start: usize,
    pub end: usize,
    pub line: usize,
    /// The width of its line's indentation.
    pub indent: usize,
    pub starts_line: bool,
    /// Whether it is not in the text at this place, because it comes from a macro or from a fix under trial.
    /// A piece from a macro has the place of the macro's use.
    pub unwritten: bool,
}

#[derive(Default)]
pub struct Unit<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// Each macro's name where it is defined.
    pub macros: Vec<Piece<'a>>,
    /// The sources that were read, as indexes.
    pub files: Vec<usize>,
    defined: Macros<'a>,
    /// The macros that are spelt out. Any other stands for a value, so its name reads well as it is.
    hiding_syntax: HashSet<&'a str>,
    /// How many tokens were read, those of macros included.
    work: usize,
}

impl<'a> Piece<'a> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn shares_line(&self, other: &Piece) -> bool {
        (self.file, self.line) == (other.file, other.line)
    }

    /// Whether a value can end with this piece. The end of a type, as in `char *`, counts too.
    pub fn can_end_value(&self) -> bool {
        self.class != Class::Sign || matches!(self.text, ")" | "]" | "}" | "++" | "--" | "*")
    }

    /// The piece that results from writing another sign or word in this one's place.
    pub fn turned_into(self, text: &'a str) -> Piece<'a> {
        let kind = if text.starts_with(is_word_character) { Kind::Word } else { Kind::Sign };
        Piece { class: classify(kind, text), text, ..self }
    }
}

impl<'a> Unit<'a> {
    pub fn new(sources: &'a [Source], file: usize) -> Unit<'a> {
        let mut unit = Unit::default();
        // The grammar does not know attributes, so a macro removes them.
        preprocess("#define __attribute__(list)", &mut unit.defined);
        unit.hiding_syntax.insert("__attribute__");
        unit.add_file(sources, file, 0);
        unit
    }

    fn add_file(&mut self, sources: &'a [Source], file: usize, depth: usize) {
        self.files.push(file);
        let text = &sources[file].text;
        let tab = tab_width(text);
        let indent = |line: &str| width(&line[..line.len() - line.trim_start().len()], tab);
        let indents: Vec<usize> = text.split('\n').map(indent).collect();
        let place = |token: &Token<'a>, starts_line| Piece {
            class: classify(token.kind, token.text),
            text: token.text,
            file,
            start: token.start,
            end: token.range().end,
            line: token.line,
            indent: indents.get(token.line - 1).copied().unwrap_or(0),
            starts_line,
            unwritten: false,
        };
        let mut preprocessor = Preprocessor::new(text);
        while let Some(part) = preprocessor.next_live(&mut self.defined) {
            match part {
                Part::Code(code) => {
                    let mut at = 0;
                    while at < code.len() && self.work < MOST_PIECES {
                        let starts_line = at == 0 || code[at - 1].line != code[at].line;
                        at += self.add_token(&code[at..], place(&code[at], starts_line), 0);
                    }
                }
                Part::Define(Macro { name, body, .. }) => {
                    self.macros.push(place(&name, false));
                    if self.hides_syntax(&body) {
                        self.hiding_syntax.insert(name.text);
                    } else {
                        self.hiding_syntax.remove(name.text);
                    }
                }
                Part::Include(Include { name, is_quoted: true }) if depth < DEEPEST_INCLUDE => {
                    let header = sources.iter().position(|source| base_name(&source.name) == base_name(name));
                    if let Some(header) = header.filter(|header| !self.files.contains(header)) {
                        self.add_file(sources, header, depth + 1);
                    }
                }
                _ => {}
            }
        }
    }

    fn hides_syntax(&self, body: &[Token]) -> bool {
        let is_syntax = |token: &Token| match classify(token.kind, token.text) {
            Class::Name => self.hiding_syntax.contains(token.text),
            Class::Constant => false,
            Class::Sign => matches!(token.text, ";" | "{" | "}"),
            _ => true,
        };
        let starts_value = |first: &Token| first.kind != Kind::Sign || "(-+!~*&".contains(first.text);
        !body.first().is_some_and(starts_value) || body.iter().any(is_syntax)
    }

    /// Adds the first of `rest` at `place`, and tells how many tokens that took.
    fn add_token(&mut self, rest: &[Token<'a>], place: Piece<'a>, depth: usize) -> usize {
        self.work += 1;
        let may_expand =
            place.class == Class::Name && depth < DEEPEST_MACRO && self.hiding_syntax.contains(place.text);
        let found = may_expand.then(|| self.defined.get(place.text)).flatten();
        let arguments =
            found.and_then(|it| if it.takes_arguments { arguments_length(&rest[1..]) } else { Some(0) });
        let (Some(Macro { body, .. }), Some(arguments)) = (found.cloned(), arguments) else {
            self.pieces.push(place);
            return 1;
        };
        let end = if depth == 0 { rest[arguments].range().end } else { place.end };
        let mut at = 0;
        while at < body.len() && self.work < MOST_PIECES {
            let (class, text) = (classify(body[at].kind, body[at].text), body[at].text);
            let starts_line = place.starts_line && at == 0;
            let piece = Piece { class, text, end, starts_line, unwritten: true, ..place };
            at += if text == "#" { 1 } else { self.add_token(&body[at..], piece, depth + 1) };
        }
        1 + arguments
    }
}

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The length of the `( ... )` that `rest` starts with, if it closes within its statement.
fn arguments_length(rest: &[Token]) -> Option<usize> {
    let mut open = 0;
    for (at, token) in rest.iter().enumerate().take(LONGEST_ARGUMENTS) {
        match token.text {
            "(" => open += 1,
            ")" if open == 1 => return Some(at + 1),
            ")" if open > 1 => open -= 1,
            _ if open == 0 || token.text == ";" => return None,
            _ => {}
        }
    }
    None
}

/// Guesses how wide a tab is in the author's editor, which matters only where tabs and spaces are mixed.
fn tab_width(text: &str) -> usize {
    let has = |start: &str| text.lines().any(|line| line.starts_with(start) && !line.trim().is_empty());
    let has_exactly = |spaces: usize| text.lines().any(|line| line.find(|c| c != ' ') == Some(spaces));
    // Editors such as Emacs indent by two or four, and write each eight as a tab.
    let is_folded = !has("        ") && has("\t  ") && has_exactly(4);
    let steps_by_eight = has_exactly(8) && !(2..8).any(has_exactly);
    if is_folded || steps_by_eight { 8 } else { 4 }
}

fn classify(kind: Kind, text: &str) -> Class {
    static WORDS: LazyLock<HashMap<&str, Class>> = LazyLock::new(|| {
        let lists = [
            (vocabulary::TYPE_WORDS, Class::TypeWord),
            (vocabulary::QUALIFIERS, Class::Qualifier),
            (vocabulary::OTHER_KEYWORDS, Class::Keyword),
        ];
        let keywords =
            lists.into_iter().flat_map(|(list, class)| list.split(' ').map(move |word| (word, class)));
        let types = vocabulary::library().filter(|(_, role)| *role == Role::Type);
        keywords.chain(types.map(|(name, _)| (name, Class::LibraryType))).collect()
    });
    match kind {
        // Names such as `PRId64` are macros from <inttypes.h> that stand for strings.
        Kind::Word if text.starts_with("PRI") && text.ends_with(char::is_numeric) => Class::String,
        Kind::Word => WORDS.get(text).copied().unwrap_or(Class::Name),
        Kind::Number => Class::Constant,
        Kind::Literal if !is_closed(text) => Class::Unclosed,
        Kind::Literal if text.starts_with('"') => Class::String,
        Kind::Literal => Class::Constant,
        Kind::Sign | Kind::Comment => Class::Sign,
    }
}

fn is_closed(literal: &str) -> bool {
    let (quote, rest) = literal.split_at(1);
    rest.strip_suffix(quote)
        .is_some_and(|inside| (inside.len() - inside.trim_end_matches('\\').len()) % 2 == 0)
}
