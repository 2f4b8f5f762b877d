//! The small edits that might put a wrong program right, and a build of it in which each can be switched on.

use std::ops::Range;
use std::sync::Arc;

use crate::model::note::Place;
use crate::model::submission::Source;
use crate::run::Runnable;

/// All that can be tried on one program.
#[derive(Default)]
pub struct Catalogue {
    pub sites: Vec<Site>,
    pub edits: Vec<Edit>,
    pub pieces: Vec<Piece>,
    /// The ends of branches that have no last alternative. Each spells one that prints the words.
    pub open_ends: Vec<Piece>,
}

/// A statement, a test or a value, of which a switched build can hold several versions.
pub struct Site {
    pub place: Place,
    pub prints: bool,
}

/// It undoes one slip, which may stand in several like places. No edit adds or removes a line.
#[derive(Clone)]
pub struct Edit {
    /// The slip, in words that are the same for everyone who made it.
    pub what: &'static str,
    /// From 1 for the commonest slips to about 5.
    pub rarity: u32,
    pub changes: Vec<Change>,
    /// Where it acts. Empty for one that needs a build of its own, such as a change of type.
    pub sites: Vec<usize>,
    /// It is the same change in several places.
    pub is_repeated: bool,
    /// It touches how the program draws or seeds, so that one run cannot judge it.
    pub is_random: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// An index into the sources.
    pub file: usize,
    pub range: Range<usize>,
    pub text: String,
}

/// Words that a site prints as they stand in the source.
pub struct Piece {
    pub site: usize,
    pub printed: String,
    pub file: usize,
    pub range: Range<usize>,
    /// Spells other words so that they can take the place of these.
    pub spell: fn(&str) -> String,
}

pub struct Switched {
    pub runnable: Arc<Runnable>,
    /// For each edit that was asked for and compiles, its index and the version that it needs at each site.
    pub switches: Vec<(usize, Vec<(usize, usize)>)>,
}

impl Change {
    /// `changes` must not overlap. Those at one point are made in their order.
    pub fn apply(changes: &[Change], sources: &[Source]) -> Vec<Source> {
        let (mut sources, mut changes) = (sources.to_vec(), Vec::from_iter(changes));
        changes.sort_by_key(|change| (change.range.start, change.range.end));
        for Change { file, range, text } in changes.into_iter().rev() {
            sources[*file].text.replace_range(range.clone(), text);
        }
        sources
    }
}
