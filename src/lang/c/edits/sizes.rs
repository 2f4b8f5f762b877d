//! Slips in the size that is asked of `malloc`, `calloc` or `realloc`.
//!
//! Without these, the first edit to cure such a program would be some other line's constant, made large enough.

use tree_sitter::Node;

use super::Offers;
use super::code::{Class, Code, ancestors, bare};
use crate::lang::c::syntax::{children, declared_name, walk};

/// How many of the nearest variables are tried as a count that was left out.
const MOST_COUNTS: usize = 8;

pub fn offer(code: &Code, call: Node, offers: &mut Offers) {
    let name = code.part(call, "function");
    if call.kind() != "call_expression" || !["malloc", "calloc", "realloc"].contains(&name) {
        return;
    }
    let size = call.child_by_field_name("arguments").and_then(|it| children(it).pop());
    let Some((size, pointer)) = size.zip(pointer_given(code, call)) else { return };
    let (item, mut sizeofs) = (format!("sizeof *{pointer}"), Vec::new());
    walk(size, |node| {
        sizeofs.extend((node.kind() == "sizeof_expression").then_some(node));
        true
    });
    if sizeofs.is_empty() {
        offers.wrap("the size counts items and not bytes", 1, size, ["(", &format!(") * {item}")]).like("");
    }
    for sizeof in sizeofs {
        offers.replace("`sizeof` measures the wrong thing", 1, sizeof, &item).like("");
    }
    if bare(size).kind() == "sizeof_expression" && name != "calloc" {
        let counts = code
            .in_scope(call.start_byte())
            .filter(|it| it.class == Class::Whole && it.layers == 0 && !it.is_function);
        for count in Vec::from_iter(counts).into_iter().rev().take(MOST_COUNTS) {
            offers.wrap("there is room for only one item", 2, size, [&format!("{} * ", count.name), ""]);
        }
    }
}

/// What the call's result is put into.
fn pointer_given<'c>(code: &Code<'c>, call: Node) -> Option<&'c str> {
    let user =
        ancestors(call).find(|it| !matches!(it.kind(), "cast_expression" | "parenthesized_expression"))?;
    match user.kind() {
        "assignment_expression" => Some(code.part(user, "left")),
        "init_declarator" => declared_name(user).map(|name| code.of_node(name)),
        _ => None,
    }
}
