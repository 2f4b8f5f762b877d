//! Tells the loops that repeat a pass over an array to put it in order, as the outer loop of a sort does.
//!
//! Other loops can be cut short with no effect that a case could show: one that hashes, clears or frees.

use std::collections::BTreeMap;

use tree_sitter::Node;

use super::{text_of, walk};

/// Calls are followed this deep, as from a sort to a pass to a swap.
const DEPTH: usize = 3;

pub struct Passes<'t> {
    code: &'t str,
    bodies: BTreeMap<&'t str, Node<'t>>,
}

impl<'t> Passes<'t> {
    pub fn of(root: Node<'t>, code: &'t str) -> Passes<'t> {
        let definition = |function: Node<'t>| {
            let name =
                std::iter::successors(Some(function), |it| it.child_by_field_name("declarator")).last()?;
            Some((text_of(name, code), function.child_by_field_name("body")?))
        };
        Passes { code, bodies: super::children(root).into_iter().filter_map(definition).collect() }
    }

    /// Whether this is a loop with another within it, which compares elements and moves them.
    pub fn are_repeated_by(&self, node: Node<'t>) -> bool {
        let Some(body) = node.child_by_field_name("body").filter(|_| is_loop(node)) else { return false };
        let compares =
            |inner: Node<'t>| is_loop(inner) && self.has(inner, DEPTH, &|it| self.compares_elements(it));
        self.has(body, DEPTH, &compares) && self.has(body, DEPTH, &is_move)
    }

    fn compares_elements(&self, node: Node<'t>) -> bool {
        let operator = node.child_by_field_name("operator").map(|it| text_of(it, self.code));
        matches!(operator, Some("<" | ">" | "<=" | ">=")) && self.has(node, 0, &is_element)
    }

    /// Whether any part of the code, or of a function that it calls, is such.
    fn has(&self, code: Node<'t>, depth: usize, is_such: &dyn Fn(Node<'t>) -> bool) -> bool {
        let mut is_found = false;
        walk(code, |node| {
            let called =
                node.child_by_field_name("function").and_then(|it| self.bodies.get(text_of(it, self.code)));
            is_found |=
                is_such(node) || depth > 0 && called.is_some_and(|body| self.has(*body, depth - 1, is_such));
            !is_found
        });
        is_found
    }
}

fn is_loop(node: Node) -> bool {
    matches!(node.kind(), "for_statement" | "while_statement" | "do_statement")
}

fn is_element(node: Node) -> bool {
    matches!(node.kind(), "subscript_expression" | "pointer_expression" | "field_expression")
}

/// Such as `a[i] = a[i + 1]` and `*a = *b`.
fn is_move(node: Node) -> bool {
    let is_side = |name: &str| node.child_by_field_name(name).is_some_and(is_element);
    node.kind() == "assignment_expression" && is_side("left") && is_side("right")
}
