//! Judges the source itself: required functions, rules such as "no `goto`", and layout.
//! It also plants the mistakes with which an assignment's cases are tried.
//!
//! [`Outline::of`] reads a submission once, and every check works from that.

mod declarations;
mod file;
mod fit;
mod functions;
mod layout;
mod mutants;
mod outline;
mod prototype;
mod rules;
#[cfg(test)]
mod testing;

pub use fit::Fit;
pub use layout::{lacks_comments, layout};
pub use mutants::mutants;
pub use outline::{Definition, Outline};
pub use prototype::Prototype;

use tree_sitter::Node;

/// Visits `root` and the nodes under it in source order, without recursion.
/// `visit` says whether to go on into a node's children.
fn walk<'t>(root: Node<'t>, mut visit: impl FnMut(Node<'t>) -> bool) {
    let mut cursor = root.walk();
    loop {
        if visit(cursor.node()) && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

fn text_of<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}
