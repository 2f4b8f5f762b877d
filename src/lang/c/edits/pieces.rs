//! The words that a program prints as they stand in its strings.

use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::calls::CONVERSION;
use super::code::Code;
use super::sites::{PRINTING, Sites};
use crate::lang::c::syntax::walk;
use crate::lang::edits::Piece;

pub fn of(code: &Code, root: Node, file: usize, sites: &Sites) -> Vec<Piece> {
    // Any other escape ends a piece, and so is left as it is.
    static PLAIN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?:[^\\]|\\[nt"'\\])+|\\."#).expect("a fixed pattern"));
    let mut pieces = Vec::new();
    walk(root, |node| {
        let call = node.parent().and_then(|it| it.parent()).filter(|_| node.kind() == "string_literal");
        let function = call.map_or("", |call| code.part(call, "function"));
        let inside = code.of_node(node).strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        let Some((inside, site)) =
            inside.filter(|_| PRINTING.contains(&function)).zip(sites.around(&node.byte_range()))
        else {
            return true;
        };
        let is_format = function.ends_with("printf")
            && node.prev_named_sibling().is_none_or(|it| it.kind() != "string_literal");
        let conversions = CONVERSION.find_iter(inside).filter(|_| is_format).map(|it| it.range());
        let mut from = 0;
        for conversion in conversions.chain(std::iter::once(inside.len()..inside.len())) {
            for plain in PLAIN.find_iter(&inside[from..conversion.start]) {
                let (start, spell) =
                    (node.start_byte() + 1 + from, if is_format { in_format } else { in_string });
                let range = start + plain.start()..start + plain.end();
                pieces.extend(unescaped(plain.as_str()).map(|printed| Piece {
                    site,
                    printed,
                    file,
                    range,
                    spell,
                }));
            }
            from = conversion.end;
        }
        false
    });
    pieces
}

/// Each chain of `else if` whose last branch prints, and that has no `else`.
pub fn open_ends(code: &Code, root: Node, file: usize, sites: &Sites) -> Vec<Piece> {
    let mut ends = Vec::new();
    walk(root, |node| {
        let is_open = node.kind() == "if_statement" && node.child_by_field_name("alternative").is_none();
        let follows_another = node.parent().is_some_and(|it| it.kind() == "else_clause");
        if is_open && follows_another && PRINTING.iter().any(|name| code.mentions(node, name)) {
            let spell = |words: &str| format!(" else printf(\"{}\\n\");", in_format(words));
            let (printed, range) = (String::new(), node.end_byte()..node.end_byte());
            ends.extend(sites.around(&node.byte_range()).map(|site| Piece {
                site,
                printed,
                file,
                range,
                spell,
            }));
        }
        true
    });
    ends
}

fn unescaped(spelt: &str) -> Option<String> {
    let (mut printed, mut rest) = (String::new(), spelt.chars());
    while let Some(next) = rest.next() {
        printed.push(match if next == '\\' { rest.next() } else { None } {
            None => next,
            Some('n') => '\n',
            Some('t') => '\t',
            Some(quoted @ ('"' | '\'' | '\\')) => quoted,
            Some(_) => return None,
        });
    }
    Some(printed)
}

fn in_string(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\t', r"\t")
}

fn in_format(text: &str) -> String {
    in_string(text).replace('%', "%%")
}
