//! Finds what gcc warns of and some or all versions of clang do not. Where in doubt, it finds nothing.

use tree_sitter::Node;

use crate::lang::c::syntax::preprocess::{Macros, preprocess};
use crate::lang::c::syntax::tokens::{Token, tokens};
use crate::lang::c::syntax::{children, declared_name, parse, text_of, walk};
use crate::model::note::Note;
use crate::model::submission::Source;

/// A kind of warning, its words, and whether a node in this text draws it.
type Check = (&'static str, &'static str, fn(Node, &str) -> bool);

const CHECKS: [Check; 5] = [
    ("parentheses", "comparisons in a chain do not mean what they do in mathematics", is_chain),
    ("misleading-indentation", "the next statement is indented as if this one guarded it too", misleads),
    ("format-zero-length", "the format is empty", has_empty_format),
    ("switch-unreachable", "a statement before the first `case` is never run", starts_without_case),
    ("unused-but-set-variable", "a variable is set but never used", is_only_set),
];

pub fn in_source(source: &Source) -> Vec<(&'static str, Note)> {
    let live = preprocess(&source.text, &mut Macros::default()).text;
    let mut found = Vec::new();
    for tree in parse(&live).filter(|tree| source.is_c_file() && !tree.root_node().has_error()).iter() {
        walk(tree.root_node(), |node| {
            let drawn = CHECKS.iter().filter(|(.., draws)| draws(node, &live));
            found.extend(drawn.map(|(kind, words, _)| {
                (*kind, Note::at(&source.name, node.start_position().row + 1, *words))
            }));
            true
        });
    }
    // The tree does not show what a macro does with a variable.
    let has_code_in_macros =
        tokens(&source.text).iter().any(|it| it.in_directive && matches!(it.text, "(" | ";"));
    found.retain(|(kind, _)| *kind != "unused-but-set-variable" || !has_code_in_macros);
    found
}

fn is_chain(node: Node, _: &str) -> bool {
    let level = |node: Node| match node
        .child_by_field_name("operator")
        .filter(|_| node.kind() == "binary_expression")?
        .kind()
    {
        "<" | ">" | "<=" | ">=" => Some(1),
        "==" | "!=" => Some(2),
        _ => None,
    };
    level(node).is_some() && node.child_by_field_name("left").and_then(level) == level(node)
}

fn misleads(node: Node, text: &str) -> bool {
    let body = match node.kind() {
        "if_statement" if node.child_by_field_name("alternative").is_none() => {
            node.child_by_field_name("consequence")
        }
        "for_statement" | "while_statement" => node.child_by_field_name("body"),
        _ => None,
    };
    let Some((body, next)) =
        body.filter(|it| it.kind() == "expression_statement").zip(node.next_named_sibling())
    else {
        return false;
    };
    let indent = |node: Node| {
        Some(&text[node.start_byte() - node.start_position().column..node.start_byte()])
            .filter(|it| it.trim().is_empty())
    };
    let Some((of_guard, of_next)) =
        indent(node).zip(indent(next)).filter(|_| next.kind().ends_with("statement"))
    else {
        return false;
    };
    let is_deeper = of_next.len() > of_guard.len() && of_next.starts_with(of_guard);
    match text_of(body, text) {
        ";" => {
            indent(body).is_none()
                && (is_deeper || of_next == of_guard && next.kind() == "compound_statement")
        }
        _ => is_deeper && indent(body) == Some(of_next),
    }
}

fn has_empty_format(node: Node, text: &str) -> bool {
    let part = |name| node.child_by_field_name(name).map(|it| text_of(it, text));
    node.kind() == "call_expression"
        && matches!(part("function"), Some("printf" | "scanf"))
        && part("arguments") == Some("(\"\")")
}

fn starts_without_case(node: Node, _: &str) -> bool {
    let first = || node.child_by_field_name("body")?.named_child(0).filter(|it| it.named_child_count() > 0);
    node.kind() == "switch_statement" && first().is_some_and(|it| it.kind() == "expression_statement")
}

/// Whether a local declaration has a name that the rest of its block only ever assigns to.
fn is_only_set(node: Node, text: &str) -> bool {
    let Some(block) = Some(node).filter(|it| it.kind() == "declaration").and_then(|it| it.parent()) else {
        return false;
    };
    if block.kind() != "compound_statement"
        || ["extern", "volatile"].iter().any(|it| text_of(node, text).contains(it))
    {
        return false;
    }
    children(node).into_iter().filter_map(declared_name).any(|name| {
        let code = tokens(&text[name.end_byte()..block.end_byte()]);
        let is_array = code.first().is_some_and(|it| it.text == "[") && !text_of(node, text).contains('*');
        let mut uses = (1..code.len()).filter(|at| code[*at].text == text_of(name, text)).peekable();
        uses.peek().is_some()
            && uses.all(|at| {
                matches!(code[at - 1].text, ";" | "{" | "}") && is_assigned(&code[at + 1..], is_array)
            })
    })
}

/// `rest` follows a name.
fn is_assigned(rest: &[Token], is_array: bool) -> bool {
    let mut depth = 0;
    let mut after_indices = rest.iter().skip_while(|token| {
        depth += i32::from(token.text == "[") - i32::from(token.text == "]");
        is_array && (depth > 0 || token.text == "]")
    });
    after_indices.next().is_some_and(|token| token.text == "=")
}
