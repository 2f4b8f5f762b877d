//! Slips in a declaration or a `#define`. No switch can hold these, so each needs a build of its own.

use tree_sitter::Node;

use super::Offers;
use super::calls::conversions;
use super::code::{Class, Code, Variable, ancestors, declarators, earlier};
use super::expressions::other_constants;
use crate::lang::c::syntax::{declared_name, walk};

pub fn offer(code: &Code, node: Node, offers: &mut Offers) {
    let Some(written) = node
        .child_by_field_name("type")
        .filter(|_| matches!(node.kind(), "declaration" | "parameter_declaration" | "function_definition"))
    else {
        return;
    };
    let names: Vec<Node> = declarators(node).into_iter().filter_map(declared_name).collect();
    let declared: Vec<&Variable> = code
        .variables
        .iter()
        .filter(|it| names.iter().any(|name| name.end_byte() == it.scope.start))
        .collect();
    let root = ancestors(node).last().unwrap_or(node);
    let is_given = |test: &dyn Fn(Node) -> bool| {
        declared.iter().any(|variable| is_given(code, root, variable, node, test))
    };
    let (what, rarity, wider) = match code.of_node(written) {
        "int" | "long" if is_given(&|value| code.type_of(value) == (Class::Real, 0)) => {
            ("a whole number holds what has a fraction", 1, "double")
        }
        "int" if is_given(&|value| code.of_node(value).contains('*')) => {
            ("the type is too small for the value", 3, "long long")
        }
        "char"
            if declared.iter().all(|it| it.layers == 0)
                && is_given(&|value| outgrows_a_char(code, value)) =>
        {
            ("a `char` is too small for the value", 2, "int")
        }
        "float" => ("a `float` is not exact enough", 4, "double"),
        _ => return,
    };
    let mut changes = vec![(written.byte_range(), wider.to_owned())];
    walk(root, |call| {
        let has_formats = call.kind() == "call_expression" && wider != "int";
        for conversion in conversions(code, call).into_iter().filter(|_| has_formats) {
            let named = std::iter::successors(Some(conversion.argument), |it| {
                it.child_by_field_name("argument").or(it.child_by_field_name("function"))
            })
            .last();
            if named
                .and_then(|it| code.named(it))
                .is_some_and(|it| declared.iter().any(|one| one.scope == it.scope))
            {
                let [flags, width, precision, _, letter] = conversion.parts;
                let rest = match (wider, conversion.is_read, letter) {
                    ("double", true, _) => "lf".to_owned(),
                    ("double", false, "d") => ".0f".to_owned(),
                    ("double", false, _) => format!("{precision}{letter}"),
                    _ => "lld".to_owned(),
                };
                changes.push((conversion.range, format!("%{flags}{width}{rest}")));
            }
        }
        // A function's prototype has to agree with it.
        let twin = twin_of(code, node, call).and_then(|it| it.child_by_field_name("type"));
        changes.extend(twin.map(|it| (it.byte_range(), wider.to_owned())));
        true
    });
    changes.retain(|(range, text)| code.text[range.clone()] != *text);
    offers.change(what, rarity, changes).with_own_build().like("");
}

/// A sum can pass 127, and a read gives `EOF` besides every byte.
fn outgrows_a_char(code: &Code, value: Node) -> bool {
    matches!(code.part(value, "operator"), "+" | "+=")
        || matches!(code.part(value, "function"), "fgetc" | "getc")
}

/// A `#define` or a global variable that is off by one.
pub fn of_constants(code: &Code, offers: &mut Offers) {
    let defined =
        code.read.defines.iter().filter_map(|it| if let [value] = it.body[..] { Some(value) } else { None });
    let mut depth = 0;
    let global = code.read.code.windows(3).filter(|three| {
        depth += i32::from(three[0].text == "{") - i32::from(three[0].text == "}");
        depth == 0 && three[0].text == "=" && three[2].text == ";"
    });
    for value in defined.chain(global.map(|three| three[1])) {
        for (other, _) in other_constants(code, value.text).into_iter().filter(|(_, rarity)| *rarity <= 2) {
            offers.change("a constant is off by one", 3, vec![(value.range(), other)]).with_own_build();
        }
    }
}

/// Whether the variable, parameter or function's result is anywhere given a value that passes `test`.
fn is_given(
    code: &Code,
    root: Node,
    variable: &Variable,
    declaration: Node,
    test: &dyn Fn(Node) -> bool,
) -> bool {
    let place = place_among_parameters(code, declaration);
    let mut found = false;
    walk(root, |node| {
        let is_it = |it: Option<Node>| {
            it.is_some_and(|it| {
                it.end_byte() == variable.scope.start
                    || code.named(it).is_some_and(|it| it.scope == variable.scope)
            })
        };
        let value = match node.kind() {
            "assignment_expression" if is_it(node.child_by_field_name("left")) => {
                if matches!(code.part(node, "operator"), "*=" | "+=") && test(node) {
                    Some(node)
                } else {
                    node.child_by_field_name("right")
                }
            }
            "init_declarator" if is_it(node.child_by_field_name("declarator")) => {
                node.child_by_field_name("value")
            }
            "return_statement"
                if variable.is_function && declaration.byte_range().contains(&node.start_byte()) =>
            {
                node.named_child(0)
            }
            "call_expression" => place
                .filter(|(function, _)| *function == code.part(node, "function"))
                .and_then(|(_, at)| node.child_by_field_name("arguments")?.named_child(at)),
            _ => None,
        };
        found |= value.is_some_and(test);
        !found
    });
    found
}

/// The function that a parameter belongs to, and which of its parameters it is.
fn place_among_parameters<'c>(code: &Code<'c>, node: Node) -> Option<(&'c str, u32)> {
    let function =
        ancestors(node).nth(1).filter(|_| node.kind() == "parameter_declaration").and_then(declared_name)?;
    Some((code.of_node(function), earlier(node).count().try_into().ok()?))
}

/// `other`, if it declares the same parameter or function as `node` does.
fn twin_of<'t>(code: &Code, node: Node, other: Node<'t>) -> Option<Node<'t>> {
    let function = |it: Node| {
        it.child_by_field_name("declarator")
            .filter(|it| it.kind() == "function_declarator")
            .and_then(declared_name)
            .map(|it| code.of_node(it))
    };
    let is_twin = match node.kind() {
        "parameter_declaration" => place_among_parameters(code, node)
            .is_some_and(|it| Some(it) == place_among_parameters(code, other)),
        _ => function(node).is_some_and(|it| Some(it) == function(other)),
    };
    (is_twin && other != node).then_some(other)
}
