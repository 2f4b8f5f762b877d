//! Reads C source: its tokens, its directives and its syntax tree.

pub mod arithmetic;
pub mod directives;
pub mod preprocess;
pub mod tokens;

use tree_sitter::Node;

use crate::text::base_name;
pub use directives::Include;
use directives::{Macro, Part, parts};
use preprocess::{Macros, Preprocessor};

/// How many characters of code are quoted.
const LONGEST_QUOTE: usize = 60;

/// The syntax tree of `text`. Broken code gives a tree with error nodes.
pub fn parse(text: &str) -> Option<tree_sitter::Tree> {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_c::LANGUAGE.into()).ok()?;
    parser.parse(text, None)
}

/// Visits `root` and the nodes under it in source order, without recursion.
/// `visit` says whether to go on into a node's children.
pub fn walk<'t>(root: Node<'t>, mut visit: impl FnMut(Node<'t>) -> bool) {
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

pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

/// The name in a declaration, a definition or a declarator.
pub fn declared_name(mut node: Node<'_>) -> Option<Node<'_>> {
    while node.kind() != "identifier" {
        let is_wrapped = node.kind() == "parenthesized_declarator";
        node = if is_wrapped { node.named_child(0) } else { node.child_by_field_name("declarator") }?;
    }
    Some(node)
}

pub fn text_of<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}

/// `code` on one line, without its comments.
pub fn on_one_line(code: &str) -> String {
    let (mut line, mut end) = (String::new(), 0);
    for token in tokens::tokens(code).iter().filter(|it| it.kind != tokens::Kind::Comment) {
        line.extend([if token.start > end { " " } else { "" }, token.text]);
        end = token.range().end;
    }
    line
}

/// On one line, and short enough for a sentence.
pub fn quote(code: &str) -> String {
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}

/// Every `#include` of `text`, in any branch of an `#if`, since another file may define what the `#if` tests.
pub fn includes(text: &str) -> Vec<Include<'_>> {
    let include = |part| if let Part::Include(include) = part { Some(include) } else { None };
    parts(text).into_iter().filter_map(include).collect()
}

/// Whether `text` includes a file with the base name of `path`, in quotes or in `<>`.
pub fn includes_file(text: &str, path: &str) -> bool {
    includes(text).iter().any(|include| base_name(include.name) == base_name(path))
}

/// Whether `main(` stands in the live code of `text`. No more is asked, because the code may not compile.
pub fn defines_main(text: &str) -> bool {
    let has_main = |part: Part| match part {
        Part::Code(code) | Part::Define(Macro { body: code, .. }) => {
            code.windows(2).any(|pair| pair[0].text == "main" && pair[1].text == "(")
        }
        _ => false,
    };
    let (mut preprocessor, mut macros) = (Preprocessor::new(text), Macros::default());
    std::iter::from_fn(|| preprocessor.next_live(&mut macros)).any(has_main)
        // Nobody can tell how much an `#if` with no `#endif` was meant to leave out.
        || preprocessor.unclosed_if().is_some_and(|start| parts(&text[start..]).into_iter().any(has_main))
}

/// The names of the functions that have a body at the top level of `text`.
pub fn defined_functions(text: &str) -> Vec<&str> {
    let Some(tree) = parse(text) else { return Vec::new() };
    let functions = children(tree.root_node()).into_iter().filter(|it| it.kind() == "function_definition");
    functions.filter_map(declared_name).map(|name| text_of(name, text)).collect()
}

/// How many columns `text` takes up at the start of a line, with a tab stop every `tab` columns.
pub fn width(text: &str, tab: usize) -> usize {
    text.chars().fold(0, |column, c| if c == '\t' { (column / tab + 1) * tab } else { column + 1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn includes_are_found_in_every_branch_but_not_in_comments_or_messages() {
        let text = "# include<a.h>;\n#if 0\n#include \"lib/b.h\" // c\n#endif\n#include <d.h\n#include\n\
                    // #include <e.h>\nputs(\"#include <f.h>\");";
        let found: Vec<_> = includes(text).iter().map(|include| (include.name, include.is_quoted)).collect();
        assert_eq!(found, [("a.h", false), ("lib/b.h", true), ("d.h", false)]);
        assert!(includes_file(text, "other/b.h") && !includes_file(text, "e.h"));
    }

    #[test]
    fn main_counts_in_broken_code_but_not_in_dead_code() {
        for text in ["int main() {", "#if 0\n#else\nmain /* a */ () {}", "#ifdef _WIN32\nint main() {}"] {
            assert!(defines_main(text), "{text}");
        }
        for text in ["// int main() {}", "puts(\"main()\");", "#if 0\nint main() {}\n#endif\n#if 1\nint a;"] {
            assert!(!defines_main(text), "{text}");
        }
    }
}
