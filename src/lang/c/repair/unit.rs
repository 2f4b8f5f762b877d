//! A C file as the grammar reads it: its own headers put in, and the macros that hide syntax spelt out.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::vocabulary::{self, Role};
use crate::lang::c::syntax::tokens::{Kind, Token, tokens};
use crate::model::submission::Source;

/// Far beyond any coursework. It bounds what macros can multiply a file into.
const MOST_PIECES: usize = 200_000;
const DEEPEST_MACRO: usize = 4;
const DEEPEST_INCLUDE: usize = 16;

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
    /// From a macro, whose use gives it its place, or from a fix under trial.
    pub unwritten: bool,
}

#[derive(Default)]
pub struct Unit<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// Each macro's name where it is defined.
    pub macros: Vec<Piece<'a>>,
    pub files: Vec<usize>,
    bodies: HashMap<&'a str, Macro<'a>>,
    /// How many tokens were read, those of macros included.
    work: usize,
}

#[derive(Clone)]
struct Macro<'a> {
    takes_arguments: bool,
    body: Vec<Token<'a>>,
}

impl<'a> Piece<'a> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn shares_line(&self, other: &Piece) -> bool {
        (self.file, self.line) == (other.file, other.line)
    }

    /// Also a type, as in `char *`.
    pub fn can_end_value(&self) -> bool {
        self.class != Class::Sign || matches!(self.text, ")" | "]" | "}" | "++" | "--" | "*")
    }

    /// A sign or a word put in this one's place.
    pub fn turned_into(self, text: &'a str) -> Piece<'a> {
        let kind = if text.starts_with(is_word_character) { Kind::Word } else { Kind::Sign };
        Piece { class: classify(kind, text), text, ..self }
    }
}

impl<'a> Unit<'a> {
    pub fn new(sources: &'a [Source], file: usize) -> Unit<'a> {
        let mut unit = Unit::default();
        unit.bodies.insert("__attribute__", Macro { takes_arguments: true, body: Vec::new() });
        unit.add_file(sources, file, 0);
        unit
    }

    fn add_file(&mut self, sources: &'a [Source], file: usize, depth: usize) {
        self.files.push(file);
        let text = &sources[file].text;
        let tab = tab_width(text);
        let indents: Vec<usize> = text.split('\n').map(|line| indent_width(line, tab)).collect();
        let mut all = tokens(text);
        all.retain(|token| token.kind != Kind::Comment);
        let place = |at: usize| Piece {
            class: classify(all[at].kind, all[at].text),
            text: all[at].text,
            file,
            start: all[at].start,
            end: all[at].range().end,
            line: all[at].line,
            indent: indents.get(all[at].line - 1).copied().unwrap_or(0),
            starts_line: at == 0 || all[at - 1].line != all[at].line,
            unwritten: false,
        };
        // For each open `#if`, whether its present branch is left out.
        let mut skipped: Vec<bool> = Vec::new();
        let mut at = 0;
        while at < all.len() && self.work < MOST_PIECES {
            let is_live = !skipped.contains(&true);
            if !all[at].in_directive {
                at += if is_live { self.add_token(&all[at..], place(at), 0) } else { 1 };
                continue;
            }
            let continues = |&next: &usize| {
                all[next].in_directive && !(all[next].text == "#" && all[next].line != all[next - 1].line)
            };
            let line = &all[at..at + 1 + (at + 1..all.len()).take_while(continues).count()];
            match (line.get(1).map_or("", |word| word.text), line.get(2)) {
                ("if" | "ifdef" | "ifndef", _) => skipped.push(self.is_false(line)),
                ("else" | "elif", _) => skipped.last_mut().into_iter().for_each(|last| *last = !*last),
                ("endif", _) => drop(skipped.pop()),
                ("define", Some(_)) if is_live => self.define(place(at + 2), &line[3..]),
                ("include", Some(name)) if is_live && depth < DEEPEST_INCLUDE => {
                    let name = base_name(name.text.trim_matches('"'));
                    let header = sources.iter().position(|source| base_name(&source.name) == name);
                    if let Some(header) = header.filter(|header| !self.files.contains(header)) {
                        self.add_file(sources, header, depth + 1);
                    }
                }
                _ => {}
            }
            at += line.len();
        }
    }

    /// A guess that only has to give one branch whole: the compiler has the last word.
    fn is_false(&self, line: &[Token]) -> bool {
        let Some(tested) = line.iter().skip(2).find(|it| it.kind != Kind::Sign && it.text != "defined")
        else {
            return false;
        };
        let holds = match tested.kind {
            Kind::Number => tested.text != "0",
            _ => self.macros.iter().any(|name| name.text == tested.text),
        };
        holds == (line[1].text == "ifndef" || line[2].text == "!")
    }

    fn define(&mut self, name: Piece<'a>, rest: &[Token<'a>]) {
        self.macros.push(name);
        let takes_arguments = rest.first().is_some_and(|next| next.text == "(" && next.start == name.end);
        let body = if takes_arguments { &rest[arguments_length(rest).unwrap_or(0)..] } else { rest };
        let hides_syntax = |token: &Token| match classify(token.kind, token.text) {
            Class::Name => self.bodies.contains_key(token.text),
            Class::Constant => false,
            Class::Sign => matches!(token.text, ";" | "{" | "}"),
            _ => true,
        };
        let starts_value = |first: &Token| first.kind != Kind::Sign || "(-+!~*&".contains(first.text);
        if !body.first().is_some_and(starts_value) || body.iter().any(hides_syntax) {
            self.bodies.insert(name.text, Macro { takes_arguments, body: body.to_vec() });
        }
    }

    /// Adds the first of `rest` at `place`, and tells how many tokens that took.
    fn add_token(&mut self, rest: &[Token<'a>], place: Piece<'a>, depth: usize) -> usize {
        self.work += 1;
        let may_expand = place.class == Class::Name && depth < DEEPEST_MACRO;
        let found = may_expand.then(|| self.bodies.get(place.text)).flatten();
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

pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The length of the `( ... )` that `rest` starts with, if it closes within its statement.
fn arguments_length(rest: &[Token]) -> Option<usize> {
    let mut open = 0;
    for (at, token) in rest.iter().enumerate().take(500) {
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

/// Matters only where tabs and spaces are mixed.
fn tab_width(text: &str) -> usize {
    let has = |start: &str| text.lines().any(|line| line.starts_with(start) && !line.trim().is_empty());
    let has_exactly = |spaces: usize| text.lines().any(|line| line.find(|c| c != ' ') == Some(spaces));
    // Editors such as Emacs indent by two or four, and write each eight as a tab.
    let is_folded = !has("        ") && has("\t  ") && has_exactly(4);
    let steps_by_eight = has_exactly(8) && !(2..8).any(has_exactly);
    if is_folded || steps_by_eight { 8 } else { 4 }
}

fn indent_width(line: &str, tab: usize) -> usize {
    let blanks = line.chars().take_while(|c| c.is_whitespace());
    blanks.fold(0, |width, c| if c == '\t' { (width / tab + 1) * tab } else { width + 1 })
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
        // The pieces of format that <inttypes.h> names, such as `PRId64`.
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
