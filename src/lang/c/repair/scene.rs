//! Where the trouble is: the compiler's first error, found again among the pieces of a unit.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::draft::offset;
use super::grammar::{self, Analysis, Stop, Within};
use super::unit::{Piece, Unit};
use crate::lang::c::diagnostics::Diagnostic;
use crate::model::submission::Source;
use crate::text::base_name;

/// How many lines may be passed over because the compiler accepts them and our grammar does not.
const MOST_SKIPPED: usize = 40;
/// How many pieces before an error are searched for its cause.
const REACH_BACK: usize = 120;
/// A wrong brace shows much later than other errors do, so it is looked for further back.
const BRACE_REACH_BACK: usize = 4000;
/// How many `.c` files are searched for a name that the linker misses.
const MOST_FILES: usize = 32;

pub struct Scene<'a> {
    pub sources: &'a [Source],
    pub error: &'a Diagnostic,
    pub unit: Unit<'a>,
    pub analysis: Analysis,
    /// The piece at which the trouble shows. It may be one past the last.
    pub at: usize,
    /// Set when the grammar sees the trouble too. If not, the error is about names or types.
    pub stop: Option<Stop>,
    /// Set when the trouble is a name that neither the compiler nor the grammar knows.
    pub unknown_name: Option<Piece<'a>>,
    root: usize,
    skipped: Vec<(usize, usize)>,
}

impl<'a> Scene<'a> {
    /// The ways to look at `error`, the likeliest first.
    pub fn all(sources: &'a [Source], error: &'a Diagnostic) -> Vec<Scene<'a>> {
        let file = file_of(sources, error);
        let mut scenes = Vec::new();
        for root in (0..sources.len()).filter(|root| sources[*root].is_c_file()).take(MOST_FILES) {
            let scene = Scene::new(sources, error, root);
            if file.is_some_and(|file| !scene.unit.files.contains(&file)) {
                continue;
            }
            if scene.stops_early() {
                // Our grammar may be at fault, or the compiler late. It is late when a macro's bracket is left
                // open, and after an error outside any function, where gcc reads on as if this were old-style C.
                let is_outside = scene.analysis.stop.is_some_and(|stop| stop.within == Within::File);
                let mut both = [scene.lenient().settled(), Scene::new(sources, error, root).settled()];
                if is_outside || error.message.starts_with("unterminated") {
                    both.reverse();
                }
                scenes.extend(both);
            } else {
                scenes.push(scene.settled());
            }
            if file.is_some() {
                break;
            }
        }
        scenes
    }

    pub fn pieces(&self) -> &[Piece<'a>] {
        &self.unit.pieces
    }

    /// Reads this scene's unit again from `sources`, in which a fix has changed lines but added none.
    pub fn unit_of<'b>(&self, sources: &'b [Source]) -> Unit<'b> {
        let mut unit = Unit::new(sources, self.root);
        unit.pieces.retain(|piece| !is_skipped(&self.skipped, piece));
        unit
    }

    /// The statement in trouble and the one before it, or the whole line where the grammar saw nothing.
    pub fn nearby(&self) -> Range<usize> {
        let pieces = self.pieces();
        let start = self.analysis.statements.iter().rev().filter(|start| **start <= self.at).nth(1);
        let end = match (self.stop, pieces.get(self.at)) {
            (None, Some(piece)) => {
                self.at
                    + pieces[self.at..].iter().take(REACH_BACK).take_while(|it| it.shares_line(piece)).count()
            }
            _ => self.at + 2,
        };
        start.map_or(0, |start| *start).max(self.at.saturating_sub(REACH_BACK))..end.min(pieces.len())
    }

    /// The pieces from the start of the latest function to the trouble, among which a brace may be wrong.
    pub fn function(&self) -> Range<usize> {
        let start = self.analysis.functions.iter().rfind(|start| **start < self.at).map_or(0, |start| *start);
        start.max(self.at.saturating_sub(BRACE_REACH_BACK))..(self.at + 1).min(self.pieces().len())
    }

    /// The name that the compiler or the linker could not find.
    pub fn missing_name(&self) -> Option<&'a str> {
        static MISSING: LazyLock<Regex> = LazyLock::new(|| {
            let before = "undeclared identifier|undeclared function|unknown type name|no member named|\
                      declaration of function|conflicting types for|undefined reference to";
            Regex::new(&format!(r"(?:{before}) '(\w+)'|^'(\w+)' undeclared")).expect("a fixed pattern")
        });
        let parts = MISSING.captures(&self.error.message)?;
        parts.get(1).or(parts.get(2)).map(|name| name.as_str())
    }

    /// Whether a block is left open, which the compiler may report late or not at all.
    pub fn has_open_block(&self) -> bool {
        self.stop.is_some_and(|stop| stop.within == Within::NestedFunction || stop.at == self.pieces().len())
    }

    fn new(sources: &'a [Source], error: &'a Diagnostic, root: usize) -> Scene<'a> {
        let unit = Unit::new(sources, root);
        let analysis = grammar::read(&unit.pieces);
        Scene {
            sources,
            error,
            unit,
            analysis,
            at: 0,
            stop: None,
            unknown_name: None,
            root,
            skipped: Vec::new(),
        }
    }

    /// The piece that the compiler points at, if it points into this unit.
    fn pointed_at(&self) -> Option<usize> {
        let file = file_of(self.sources, self.error)?;
        let byte = offset(&self.sources[file].text, self.error.line, self.error.column);
        let next = self.pieces().iter().position(|piece| piece.file == file && piece.end > byte);
        next.or_else(|| self.pieces().iter().rposition(|piece| piece.file == file).map(|last| last + 1))
    }

    /// Whether the grammar stops on a line that the compiler got past.
    fn stops_early(&self) -> bool {
        let Some(stop) = self.analysis.stop.filter(|stop| stop.within != Within::NestedFunction) else {
            return false;
        };
        let Some(piece) = self.pieces().get(stop.at) else { return false };
        match self.pointed_at() {
            Some(at) => at > stop.at && !self.pieces().get(at).is_some_and(|it| it.shares_line(piece)),
            None => self.error.undefined_name().is_some(),
        }
    }

    /// This scene without the lines that the compiler accepts and our grammar does not.
    fn lenient(mut self) -> Scene<'a> {
        while self.stops_early() && self.skipped.len() < MOST_SKIPPED {
            let stop = self.analysis.stop.and_then(|stop| self.unit.pieces.get(stop.at));
            self.skipped.extend(stop.map(|piece| (piece.file, piece.line)));
            self.unit.pieces.retain(|piece| !is_skipped(&self.skipped, piece));
            self.analysis = grammar::read(&self.unit.pieces);
        }
        self
    }

    /// Decides where the trouble is: where the grammar stops if the compiler agrees, or else where it points.
    fn settled(mut self) -> Scene<'a> {
        let pointed_at = self.pointed_at();
        let pieces = self.pieces();
        let is_the_trouble = |stop: &Stop| {
            pointed_at.is_none_or(|at| {
                let previous = stop.at.checked_sub(1).and_then(|previous| pieces.get(previous));
                stop.at <= at + 1 || previous.zip(pieces.get(at)).is_some_and(|(a, b)| a.shares_line(b))
            })
        };
        let stop = self.analysis.stop.filter(is_the_trouble);
        self.at = stop.map(|stop| stop.at).or(pointed_at).unwrap_or(pieces.len());
        self.stop = stop;
        if stop.is_none() && self.analysis.unknown(&self.unit.pieces, &self.unit.macros).contains(&self.at) {
            self.unknown_name =
                Some(self.unit.pieces[self.at]).filter(|name| Some(name.text) == self.missing_name());
        }
        self
    }
}

/// Which of the sources a message is about. The compiler may know it by a longer path.
pub fn file_of(sources: &[Source], diagnostic: &Diagnostic) -> Option<usize> {
    let path = diagnostic.file.as_str();
    let exact = sources.iter().position(|source| source.name == path);
    let by_name = || sources.iter().position(|source| base_name(&source.name) == base_name(path));
    exact.or_else(by_name).filter(|file| sources[*file].is_c())
}

/// A skipped line keeps its braces, on which the lines around it depend.
fn is_skipped(skipped: &[(usize, usize)], piece: &Piece) -> bool {
    !matches!(piece.text, "{" | "}") && skipped.contains(&(piece.file, piece.line))
}
