//! The catalogue of beginners' slips in C, as the edits that would undo them.
//!
//! `expressions`, `calls`, `files`, `sizes`, `statements` and `types` each offer edits for a node of the syntax tree.
//! `code` tells them what is in scope, `sites` says where each edit acts, and `switched` puts many of them into one
//! build.

mod calls;
mod code;
mod expressions;
mod files;
mod pieces;
mod sites;
mod sizes;
mod statements;
mod switched;
#[cfg(test)]
mod tests;
mod types;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use super::syntax::preprocess::{Macros, preprocess};
use super::syntax::tokens::{Kind, tokens};
use super::syntax::{parse, walk};
use crate::lang::edits::{Catalogue, Change, Edit};
use crate::model::submission::Source;
use code::Code;
use sites::Sites;
pub use switched::switched;

/// First-year programs are far smaller and flatter than this, so anything beyond is left to a person.
const MOST_BYTES: usize = 40_000;
const DEEPEST: usize = 100;
/// Only slips as common as this are taken to be made in several places alike.
const RAREST_REPEATED: u32 = 2;

/// An edit of one file, before its sites are known.
#[derive(Clone)]
struct Offer {
    what: &'static str,
    rarity: u32,
    changes: Vec<(Range<usize>, String)>,
    reach: Reach,
    /// Offers with the same likeness are also tried all at once.
    likeness: Option<String>,
}

#[derive(Clone, PartialEq)]
enum Reach {
    /// Each change makes sense by itself, wherever it stands.
    Each,
    /// The changes make sense only with all of this text.
    Over(Range<usize>),
    OwnBuild,
}

/// Collects the offers for one file.
#[derive(Default)]
struct Offers(Vec<Offer>);

pub fn catalogue(sources: &[Source]) -> Catalogue {
    let mut catalogue = Catalogue::default();
    let mut seen = HashSet::new();
    each_file(sources, |file, code, root, sites| {
        let mut offers = Offers::default();
        walk(root, |node| {
            for offer in [
                expressions::offer,
                calls::offer,
                files::offer,
                sizes::offer,
                statements::offer,
                types::offer,
            ] {
                offer(code, node, &mut offers);
            }
            true
        });
        types::of_constants(code, &mut offers);
        offers.0.retain(|offer| !leaves_a_scope(code, offer));
        let repeated = repeated(&offers.0, root);
        let singles = offers.0.into_iter().map(|offer| (offer, false));
        for (offer, is_repeated) in singles.chain(repeated.into_iter().map(|offer| (offer, true))) {
            let Some(at) = sites.of(&offer) else { continue };
            let change = |(range, text): (Range<usize>, String)| {
                let breaks = code.text[range.clone()].matches('\n').count();
                // As in `return(x)`, where a word would run into the one before.
                let is_word = |c: char| c.is_alphanumeric() || c == '_';
                let gap = if text.starts_with(is_word) && code.text[..range.start].ends_with(is_word) {
                    " "
                } else {
                    ""
                };
                Change {
                    file,
                    range,
                    text: format!("{gap}{}{}", text.replace('\n', " "), "\n".repeat(breaks)),
                }
            };
            let changes: Vec<Change> = offer.changes.into_iter().map(change).collect();
            let line_of = |change: &Change| {
                let (before, after) = code.text.split_at(change.range.start);
                [before.rsplit('\n').next(), after.lines().next()].into_iter().flatten().collect::<String>()
            };
            let is_random = changes.iter().any(|it| it.text.contains("rand") || line_of(it).contains("rand"));
            if seen.insert(changes.clone()) {
                catalogue.edits.push(Edit {
                    what: offer.what,
                    rarity: offer.rarity,
                    changes,
                    sites: at,
                    is_repeated,
                    is_random,
                });
            }
        }
        catalogue.pieces.extend(pieces::of(code, root, file, sites));
        catalogue.open_ends.extend(pieces::open_ends(code, root, file, sites));
        catalogue.sites.extend(sites.described(code, &sources[file].name));
    });
    catalogue
}

/// Whether it moves code to where one of its variables is not known, as out of a `for` that declares the counter.
fn leaves_a_scope(code: &Code, offer: &Offer) -> bool {
    let is_known = |name: &str, at: usize| code.in_scope(at).any(|it| it.name == name);
    let is_lost = |name: &str, to: usize| {
        !is_known(name, to) && offer.changes.iter().any(|(from, _)| is_known(name, from.start))
    };
    offer.changes.len() > 1
        && offer.changes.iter().any(|(to, text)| {
            tokens(text).iter().any(|token| token.kind == Kind::Word && is_lost(token.text, to.start))
        })
}

/// Visits each C file that can be read. Sites are numbered through all the files.
fn each_file(sources: &[Source], mut visit: impl FnMut(usize, &Code, Node, &Sites)) {
    if sources.iter().map(|source| source.text.len()).sum::<usize>() > MOST_BYTES {
        return;
    }
    let mut first_site = 0;
    for (file, source) in sources.iter().enumerate().filter(|(_, source)| source.is_c_file()) {
        let read = preprocess(&source.text, &mut Macros::default());
        let Some(tree) = parse(&read.text).filter(|tree| is_shallow(tree.root_node())) else { continue };
        let code = Code::of(&read, tree.root_node());
        let sites = Sites::of_tree(tree.root_node(), first_site);
        first_site += sites.all.len();
        visit(file, &code, tree.root_node(), &sites);
    }
}

/// The code here follows the tree by recursion.
fn is_shallow(root: Node) -> bool {
    let (mut open, mut deepest) = (Vec::<usize>::new(), 0);
    walk(root, |node| {
        open.retain(|end| *end > node.start_byte());
        open.push(node.end_byte());
        deepest = deepest.max(open.len());
        deepest <= DEEPEST
    });
    deepest <= DEEPEST
}

/// Like offers taken together: within one test, within one function, and in the whole file.
fn repeated(offers: &[Offer], root: Node) -> Vec<Offer> {
    let mut groups: BTreeMap<(usize, usize, &str), Vec<&Offer>> = BTreeMap::new();
    for offer in offers.iter().filter(|it| it.rarity <= RAREST_REPEATED) {
        let (Some(likeness), Some((range, _))) = (&offer.likeness, offer.changes.first()) else { continue };
        let node = root.descendant_for_byte_range(range.start, range.end);
        for scope in std::iter::successors(node, Node::parent) {
            let is_test = scope.parent().and_then(|it| it.child_by_field_name("condition")) == Some(scope);
            if is_test || matches!(scope.kind(), "function_definition" | "translation_unit") {
                let group = groups.entry((scope.start_byte(), scope.end_byte(), likeness)).or_default();
                // A file that is one function is the same scope twice.
                if !group.last().is_some_and(|last| std::ptr::eq(*last, offer)) {
                    group.push(offer);
                }
            }
        }
    }
    let together = |like: Vec<&Offer>| {
        let mut changes: Vec<_> = like.iter().flat_map(|it| it.changes.clone()).collect();
        changes.sort_by_key(|(range, _)| (range.start, range.end));
        let is_apart =
            changes.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start && pair[0].0 != pair[1].0);
        let spans = like
            .iter()
            .filter_map(|it| if let Reach::Over(span) = &it.reach { Some(span.clone()) } else { None });
        let over = spans.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end));
        let reach = over.map_or(like[0].reach.clone(), Reach::Over);
        (like.len() > 1 && is_apart).then(|| Offer { changes, reach, ..like[0].clone() })
    };
    groups.into_values().filter_map(together).collect()
}

impl Offers {
    fn replace(
        &mut self,
        what: &'static str,
        rarity: u32,
        node: Node,
        text: impl Into<String>,
    ) -> &mut Offer {
        self.change(what, rarity, vec![(node.byte_range(), text.into())])
    }

    /// Puts text on both sides of a node.
    fn wrap(
        &mut self,
        what: &'static str,
        rarity: u32,
        node: Node,
        [before, after]: [&str; 2],
    ) -> &mut Offer {
        self.change(what, rarity, vec![at(node.start_byte(), before), at(node.end_byte(), after)])
            .over(node.byte_range())
    }

    fn change(
        &mut self,
        what: &'static str,
        rarity: u32,
        mut changes: Vec<(Range<usize>, String)>,
    ) -> &mut Offer {
        changes.retain(|(range, text)| !range.is_empty() || !text.is_empty());
        self.0.push(Offer { what, rarity, changes, reach: Reach::Each, likeness: None });
        let last = self.0.len() - 1;
        &mut self.0[last]
    }
}

impl Offer {
    fn over(&mut self, span: Range<usize>) -> &mut Offer {
        self.reach = Reach::Over(span);
        self
    }

    fn with_own_build(&mut self) -> &mut Offer {
        self.reach = Reach::OwnBuild;
        self
    }

    fn like(&mut self, likeness: impl Into<String>) -> &mut Offer {
        self.likeness = Some(format!("{}{}", self.what, likeness.into()));
        self
    }
}

/// An insertion.
fn at(byte: usize, text: impl Into<String>) -> (Range<usize>, String) {
    (byte..byte, text.into())
}
