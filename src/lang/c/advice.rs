//! Advice that a C program's runs or its source suggest. It costs nothing.

use tree_sitter::Node;

use super::syntax::{children, parse, text_of, walk};
use crate::model::note::Place;
use crate::model::submission::Source;
use crate::run::Conversation;

/// gcc's and clang's patterns for an unset `int`, less the last digits, which arithmetic changes.
const UNSET_INTS: [&str; 2] = ["-168430", "-14316557"];

pub fn on_seeding(runs: &[&Conversation]) -> Option<&'static str> {
    match runs.iter().filter(|run| run.draws > 0).map(|run| run.seedings).max()? {
        0 => Some("The program never calls srand, so it would draw the same numbers every time."),
        1 => None,
        _ => Some("The program calls srand more than once. Once, at the start, is enough."),
    }
}

pub fn on_unset_variables(failed: &[&Conversation]) -> Option<&'static str> {
    let mut said = failed.iter().flat_map(|run| &run.events).map(|(_, bytes)| String::from_utf8_lossy(bytes));
    said.any(|text| UNSET_INTS.iter().any(|number| text.contains(number))).then_some(
        "A huge negative number in the output comes from a variable that is read before it is set.",
    )
}

/// A local variable that is only ever built on, as in `sum += mark`, and is given no value anywhere. Compilers miss
/// that inside a loop.
pub fn unset_sum(source: &Source) -> Option<(String, Place)> {
    let (tree, text) = (parse(&source.text)?, source.text.as_str());
    let mut unset: Vec<Unset> = Vec::new();
    walk(tree.root_node(), |node| {
        if node.kind() == "identifier" {
            let name = text_of(node, text);
            if let Some(at) = unset.iter().rposition(|it| it.name == name && node.start_byte() < it.end) {
                if builds_on(node, text) {
                    unset[at].line.get_or_insert(node.start_position().row + 1);
                } else if unset[at].line.is_none() || may_set(node) {
                    unset.remove(at);
                }
            }
            unset.extend(end_if_unset(node).map(|end| Unset { name, end, line: None }));
        }
        true
    });
    unset
        .into_iter()
        .find_map(|it| Some((it.name.to_owned(), Place { file: source.name.clone(), line: it.line? })))
}

struct Unset<'t> {
    name: &'t str,
    /// Where its block ends.
    end: usize,
    /// Where it is first built on.
    line: Option<usize>,
}

fn may_set(name: Node) -> bool {
    name.parent().is_some_and(|it| {
        it.kind() == "pointer_expression"
            || it.kind() == "assignment_expression" && it.child_by_field_name("left") == Some(name)
    })
}

/// The end of the block in which this name is declared with no value, unless it is static.
fn end_if_unset(name: Node) -> Option<usize> {
    let declaration = name.parent().filter(|it| it.kind() == "declaration")?;
    let is_static = children(declaration).iter().any(|it| it.kind() == "storage_class_specifier");
    declaration.parent().filter(|it| it.kind() == "compound_statement" && !is_static).map(|it| it.end_byte())
}

fn builds_on(name: Node, text: &str) -> bool {
    let Some(parent) = name.parent() else { return false };
    let part = |node: Node, field| node.child_by_field_name(field).map_or("", |it| text_of(it, text));
    let is_first_term = |value: Node| part(value, "left") == text_of(name, text);
    match parent.kind() {
        "update_expression" => true,
        "assignment_expression" if parent.child_by_field_name("left") == Some(name) => {
            part(parent, "operator") != "=" || parent.child_by_field_name("right").is_some_and(is_first_term)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_unset_only_if_adding_to_it_comes_first() {
        let is_found = |body: &str| {
            unset_sum(&Source { name: "a.c".into(), text: format!("int g;\nvoid f(void) {{ {body} }}") })
                .is_some()
        };
        let unset = ["int i, n; for (i = 0; i < 3; i++) n += i;", "int n; n++;", "float n; n = n * 2;"];
        assert!(unset.into_iter().all(is_found));
        for set in [
            "int n = 0; n++;",
            "int n; scanf(\"%d\", &n); n++;",
            "static int n; n++;",
            "int n; while (g--) if (g < 3) n++; else n = 1;",
            "g++;",
            "{ int g; } g++;",
            "int n; { int n = 1; n++; }",
        ] {
            assert!(!is_found(set), "{set}");
        }
    }
}
