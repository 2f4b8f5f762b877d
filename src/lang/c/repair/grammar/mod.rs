//! A strict, quick parser of C that stops at the first token that cannot be right, and notes what looks odd.
//!
//! Tree-sitter cannot do this job: it recovers where we need it to stop, takes `retrun x;` for a declaration,
//! and is too slow to read hundreds of trial fixes in the time of one compile. This parser only ranks fixes.
//! The compiler decides.
//!
//! Costs share one scale with those of fixes: about 3 is a matter of taste, 10 is seldom meant, and from 20
//! on no fix may bring it about.

mod declarations;
mod expressions;
mod statements;

use std::collections::{HashMap, HashSet};

use super::unit::{Class, Piece};
use super::vocabulary::{Role, library_role};

/// The parser stops at code that nests deeper, which keeps its recursion well within a thread's stack.
const DEEPEST: usize = 150;
/// How many of the latest declarations of one name are checked for a use of it, besides the first.
const NEAREST_NAMESAKES: usize = 100;
/// How many of the latest declarations in scope are searched for a name.
const NEAREST_IN_SCOPE: usize = 200;

/// What the parser made of a unit. Every position is an index into its pieces.
#[derive(Default)]
pub struct Analysis {
    pub stop: Option<Stop>,
    /// Legal code that people seldom write, each with its position and cost.
    pub oddities: Vec<(usize, u32)>,
    /// How much the indentation disagrees with the braces.
    pub layout: u32,
    /// A hash that is equal for programs that differ only in brackets that change nothing.
    pub meaning: u64,
    pub declared: Vec<Declared>,
    pub used: Vec<(usize, Role)>,
    /// Where each statement and declaration starts.
    pub statements: Vec<usize>,
    /// Where each function's definition starts.
    pub functions: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub at: usize,
    /// How far the parser had to look to know that.
    pub seen: usize,
    /// How many brackets of any kind are open there.
    pub open: usize,
    pub within: Within,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Within {
    #[default]
    File,
    Function,
    /// A function starts inside another. Gcc allows that, but it is nearly always a missing brace.
    NestedFunction,
}

#[derive(Clone, Copy, Debug)]
pub struct Declared {
    pub at: usize,
    /// Where its scope ends.
    pub until: usize,
    pub role: Role,
}

pub fn read(pieces: &[Piece]) -> Analysis {
    let mut parser = Parser { pieces, ..Parser::default() };
    if parser.file().is_err() {
        parser.analysis.stop = Some(Stop {
            at: parser.nested_start.unwrap_or(parser.at),
            seen: parser.at,
            open: parser.open,
            within: parser.within,
        });
    }
    parser.analysis
}

impl Declared {
    pub fn is_visible_at(&self, at: usize) -> bool {
        // A function may be called before it is declared, with a warning.
        matches!(self.role, Role::Function(_) | Role::Tag) || (self.at..self.until).contains(&at)
    }

    pub fn serves_as(&self, role: Role) -> bool {
        let space = |role| [Role::Member, Role::Tag].iter().position(|own| *own == role);
        space(self.role) == space(role)
    }
}

impl Analysis {
    /// The uses of names that neither the program nor the usual library declares.
    pub fn unknown(&self, pieces: &[Piece], macros: &[Piece]) -> Vec<usize> {
        let mut by_name: HashMap<&str, Vec<&Declared>> = HashMap::new();
        for declared in &self.declared {
            by_name.entry(pieces[declared.at].text).or_default().push(declared);
        }
        let macros: HashSet<&str> = macros.iter().map(|name| name.text).collect();
        let is_known = |at: usize, role| {
            let name = pieces[at].text;
            let declared = by_name.get(name).map_or(&[][..], Vec::as_slice);
            // Checking every declaration would be slow for a name that is declared a thousand times.
            let nearest =
                declared[..declared.partition_point(|it| it.at < at)].iter().rev().take(NEAREST_NAMESAKES);
            nearest.chain(declared.first()).any(|it| it.serves_as(role) && it.is_visible_at(at))
                || pieces[at].unwritten
                || library_role(name).is_some()
                || macros.contains(name)
        };
        self.used.iter().filter(|(at, role)| !is_known(*at, *role)).map(|(at, _)| *at).collect()
    }
}

/// The parser stands at a token that cannot be right.
struct Stopped;
type Read<T = ()> = Result<T, Stopped>;

#[derive(Default)]
struct Parser<'a> {
    pieces: &'a [Piece<'a>],
    at: usize,
    open: usize,
    depth: usize,
    within: Within,
    nested_start: Option<usize>,
    /// The declarations in scope, as indexes into `analysis.declared`.
    scope: Vec<usize>,
    types: HashSet<&'a str>,
    /// Whether the unit has more `{` than `}`. It is counted when it is first needed.
    lacks_closer: Option<bool>,
    /// How many loops, and how many switches, the parser is inside.
    loops: usize,
    switches: usize,
    /// How much further in than its header the last inner block's `}` stood. Some styles indent it.
    closer_offset: usize,
    analysis: Analysis,
}

impl<'a> Parser<'a> {
    fn text_at(&self, ahead: usize) -> &'a str {
        self.pieces.get(self.at + ahead).map_or("", |piece| piece.text)
    }

    fn class_at(&self, ahead: usize) -> Class {
        self.pieces.get(self.at + ahead).map_or(Class::Sign, |piece| piece.class)
    }

    fn text(&self) -> &'a str {
        self.text_at(0)
    }

    fn piece(&self) -> Read<&'a Piece<'a>> {
        self.pieces.get(self.at).ok_or(Stopped)
    }

    fn take(&mut self, text: &str) -> bool {
        let found = self.text() == text;
        if found {
            self.at += 1;
            match text {
                "(" | "[" | "{" => self.open += 1,
                ")" | "]" | "}" => self.open = self.open.saturating_sub(1),
                _ => {}
            }
        }
        found
    }

    fn expect(&mut self, text: &str) -> Read {
        if self.take(text) { Ok(()) } else { Err(Stopped) }
    }

    fn name(&mut self) -> Read<usize> {
        if self.class_at(0) != Class::Name {
            return Err(Stopped);
        }
        self.mean(self.text());
        self.at += 1;
        Ok(self.at - 1)
    }

    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        if self.depth == DEEPEST {
            return Err(Stopped);
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn scoped(&mut self, read: impl FnOnce(&mut Self) -> Read) -> Read {
        let outer = self.scope.len();
        read(self)?;
        self.end_scope(outer);
        Ok(())
    }

    fn end_scope(&mut self, outer: usize) {
        for index in self.scope.drain(outer..) {
            self.analysis.declared[index].until = self.at;
        }
    }

    fn declare(&mut self, at: usize, role: Role) {
        if !matches!(role, Role::Member | Role::Tag) {
            self.scope.push(self.analysis.declared.len());
        }
        if role == Role::Type {
            self.types.insert(self.pieces[at].text);
        }
        self.analysis.declared.push(Declared { at, until: usize::MAX, role });
    }

    /// What `name` stands for here, looking at the nearest declarations only.
    fn role_of(&self, name: &str) -> Option<Role> {
        let mut in_scope =
            self.scope.iter().rev().take(NEAREST_IN_SCOPE).map(|index| &self.analysis.declared[*index]);
        in_scope.find(|it| self.pieces[it.at].text == name).map(|it| it.role)
    }

    /// Notes that the code just read is legal but unusual.
    fn odd(&mut self, cost: u32) {
        self.analysis.oddities.push((self.at.saturating_sub(1), cost));
    }

    /// Adds `text` to the hash of the program's meaning. Operands and operators come in the order in which
    /// they apply, so brackets leave no trace.
    fn mean(&mut self, text: &str) {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        self.analysis.meaning = text.bytes().chain([0xff]).fold(self.analysis.meaning, mix);
    }
}
