//! Reads C source: its tokens, its directives and its syntax tree.

pub mod arithmetic;
pub mod directives;
pub mod preprocess;
pub mod tokens;

/// The syntax tree of `text`. Broken code gives a tree with error nodes.
pub fn parse(text: &str) -> Option<tree_sitter::Tree> {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_c::LANGUAGE.into()).ok()?;
    parser.parse(text, None)
}
