//! Picks out of a solution the includes, constants, types and globals that its prototypes need, and no more.

use std::collections::HashSet;

use tree_sitter::Node;

use crate::lang::c::calls::code::code_of;
use crate::lang::c::inspect::{Exported, Outline};
use crate::lang::c::syntax::tokens::Kind;
use crate::lang::c::syntax::{self, children, declared_name, includes_file, text_of, walk};
use crate::model::submission::Source;
use crate::text::base_name;

/// One thing at file scope.
struct Item {
    text: String,
    /// The names that it gives a meaning.
    names: Vec<String>,
}

/// `private` are the structs whose members are each student's own affair.
pub fn of(sources: &[Source], functions: &[Exported], outline: &Outline, private: &[String]) -> String {
    let (files, headers): (Vec<&Source>, Vec<&Source>) = sources.iter().partition(|it| it.is_c_file());
    let items: Vec<Item> = files.iter().flat_map(|file| items(&file.text, private)).collect();
    let words = |text: &str| -> Vec<String> {
        code_of(text).iter().filter(|it| it.kind == Kind::Word).map(|it| it.text.to_owned()).collect()
    };
    let mut needed: HashSet<String> = functions.iter().flat_map(|it| words(&it.prototype.text)).collect();
    let globals = items.iter().filter(|it| it.text.starts_with("extern ")).flat_map(|it| &it.names);
    needed.extend(
        globals.filter(|name| functions.iter().any(|it| outline.reaches(&it.prototype.name, name))).cloned(),
    );
    let mut is_kept = vec![false; items.len()];
    while let Some(at) =
        (0..items.len()).find(|at| !is_kept[*at] && items[*at].names.iter().any(|it| needed.contains(it)))
    {
        is_kept[at] = true;
        needed.extend(words(&items[at].text));
    }
    // The driver has the usual system headers already.
    let included =
        headers.iter().filter(|header| files.iter().any(|file| includes_file(&file.text, &header.name)));
    let system =
        ["time_t", "tm"].iter().any(|it| needed.contains(*it)).then(|| "#include <time.h>".to_owned());
    let included =
        system.into_iter().chain(included.map(|it| format!("#include \"{}\"", base_name(&it.name))));
    let mut lines: Vec<String> = Vec::new();
    let kept = items.into_iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(item, _)| item.text);
    for line in included.chain(kept) {
        lines.extend((!lines.contains(&line)).then_some(line));
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn items(code: &str, private: &[String]) -> Vec<Item> {
    let Some(tree) = syntax::parse(code) else { return vec![] };
    let mut items = Vec::new();
    for node in children(tree.root_node()) {
        let text = text_of(node, code).trim_end();
        match node.kind() {
            "preproc_def" => {
                let name = node.child_by_field_name("name").map(|it| text_of(it, code).to_owned());
                items.push(Item { text: text.to_owned(), names: Vec::from_iter(name) });
            }
            "type_definition" | "struct_specifier" | "enum_specifier" | "union_specifier" => {
                items.push(of_type(node, code, private))
            }
            "declaration" => {
                let type_ =
                    node.child_by_field_name("type").filter(|it| it.child_by_field_name("body").is_some());
                items.extend(
                    type_
                        .filter(|it| it.child_by_field_name("name").is_some())
                        .map(|it| of_type(it, code, private)),
                );
                items.extend(globals(node, code));
            }
            _ => {}
        }
    }
    items
}

fn of_type(node: Node, code: &str, private: &[String]) -> Item {
    let specifier = node.child_by_field_name("type").unwrap_or(node);
    let (tag, body) = (specifier.child_by_field_name("name"), specifier.child_by_field_name("body"));
    let mut names: Vec<String> = Vec::from_iter(tag.map(|it| text_of(it, code).to_owned()));
    for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
        walk(declarator, |it| {
            names.extend(
                matches!(it.kind(), "type_identifier" | "primitive_type")
                    .then(|| text_of(it, code).to_owned()),
            );
            it.kind() != "parameter_list"
        });
    }
    let mut text = text_of(node, code).trim_end_matches(';').to_owned();
    if let Some(body) = body.filter(|_| names.iter().any(|name| private.contains(name))) {
        let tag = if tag.is_some() { "" } else { &names[0] };
        let (start, end) = (body.start_byte() - node.start_byte(), body.end_byte() - node.start_byte());
        text = format!("{} {tag} {}", &text[..start], &text[end..])
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
    }
    Item { text: text + ";", names }
}

/// Those that are neither `static` nor `const`, without their first values.
fn globals(declaration: Node, code: &str) -> Vec<Item> {
    let declarators: Vec<Node> =
        declaration.children_by_field_name("declarator", &mut declaration.walk()).collect();
    let Some(first) = declarators.first() else { return vec![] };
    let start = code[declaration.start_byte()..first.start_byte()].trim();
    let start = start.split('{').next().unwrap_or(start).trim();
    let is_fixed = start.starts_with("const") && !text_of(*first, code).starts_with('*');
    if is_fixed || start.starts_with("static") || start.starts_with("extern") || start == "struct" {
        return vec![];
    }
    let item = |declarator: Node| {
        let is_set = declarator.kind() == "init_declarator";
        let bare = if is_set { declarator.child_by_field_name("declarator")? } else { declarator };
        let (text, name) = (text_of(bare, code), text_of(declared_name(bare)?, code));
        (!text.contains('(') && !text.contains("[]"))
            .then(|| Item { text: format!("extern {start} {text};"), names: vec![name.to_owned()] })
    };
    declarators.into_iter().filter_map(item).collect()
}
