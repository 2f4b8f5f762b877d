//! Habits about what counts as a constant.

use tree_sitter::Node;

use super::{Pardon, Scene};
use crate::lang::c::syntax::directives::{Part, parts};
use crate::lang::c::syntax::tokens::{Kind, Token, tokens};
use crate::lang::c::syntax::{children, declared_name, on_one_line, parse, text_of};

const WANTS_A_CONSTANT: [&str; 4] =
    ["constant", "variably modified", "variable-sized", "variable length array"];

/// One constant may be defined by another, this many times over.
const DEEPEST: usize = 8;

/// clang works out a `const` variable wherever C wants a constant. Its value is written in its place.
pub fn const_as_constant(scene: &Scene) -> Option<Pardon> {
    let line = scene.tokens.get(scene.line()).filter(|_| scene.says(&WANTS_A_CONSTANT))?;
    let (at, tree) = (line.first()?.start, parse(scene.text)?);
    let mut used: Vec<(Token, usize)> = Vec::new();
    for (index, token) in line.iter().enumerate().filter(|(_, it)| it.kind == Kind::Word) {
        let before = |back: usize| index.checked_sub(back).map_or("", |it| line[it].text);
        if before(2) != "__typeof__" && !matches!(before(1), "." | "->" | "&") {
            used.push((*token, token.start));
        }
    }
    // The constant may be in a macro that the line uses.
    for part in parts(scene.text).iter().rev() {
        if let Part::Define(it) = part
            && used.iter().any(|(token, _)| token.text == it.name.text)
            && it.body.iter().all(|token| token.text != "__typeof__")
        {
            used.extend(it.body.iter().filter(|token| token.kind == Kind::Word).map(|token| (*token, at)));
        }
    }
    let edit = |(token, at): &(Token, usize)| {
        Some((token.range(), value_of(scene, scene.text, tree.root_node(), token.text, *at, DEEPEST)?))
    };
    Pardon::new("a `const` variable where C wants a constant", used.iter().filter_map(edit))
}

/// C23 lets `= {}` clear an array whose size is a variable.
pub fn empty_initializer(scene: &Scene) -> Option<Pardon> {
    let is_empty = |at: &usize| (0..5).map(|ahead| scene.word(at + ahead)).eq(["]", "=", "{", "}", ";"]);
    let at = scene.line().find(is_empty).filter(|_| scene.says(&["variable-sized"]))?;
    let opening = scene.line().find(|it| *it < at && scene.word(it + 1) == "[")?;
    let (name, range) = (scene.word(opening), scene.tokens[at + 1].start..scene.tokens[at + 3].range().end);
    let cleared = format!(
        "; __builtin_memset({name}, 0, sizeof {name}){}",
        super::blanked(scene.text, range.clone()).1
    );
    Pardon::new("`= {}` on an array whose size is a variable", [(range, cleared)])
}

/// An expression for the `const` variable that `name` means at the byte `at`. It names the variable too, which
/// keeps its type and keeps it in use.
fn value_of(scene: &Scene, text: &str, root: Node, name: &str, at: usize, depth: usize) -> Option<String> {
    let Some(declared) = declaration_of(text, root, name, at) else {
        let headers =
            scene.sources.iter().filter(|it| !it.is_c_file() && it.text != text && text == scene.text);
        return headers
            .filter_map(|it| {
                value_of(scene, &it.text, parse(&it.text)?.root_node(), name, it.text.len(), depth)
            })
            .next();
    };
    let is_const = children(declared.parent()?).iter().any(|it| text_of(*it, text) == "const");
    let is_plain = declared.child_by_field_name("declarator")?.kind() == "identifier";
    let value =
        declared.child_by_field_name("value").filter(|it| is_const && is_plain && it.end_byte() <= at)?;
    let mut written = on_one_line(text_of(value, text));
    let words =
        tokens(&written).iter().filter(|it| it.kind == Kind::Word).map(Token::range).collect::<Vec<_>>();
    for word in words.into_iter().rev() {
        let (inner, is_measured) = (&written[word.clone()], written[..word.start].contains("sizeof"));
        match value_of(scene, text, root, inner, value.start_byte(), depth.checked_sub(1)?) {
            Some(inner) => written.replace_range(word, &inner),
            // A variable or a call. What is left is a macro, a type or a member of an enum.
            None if !is_measured && declaration_of(text, root, inner, value.start_byte()).is_some() => {
                return None;
            }
            None if inner.starts_with(char::is_lowercase)
                && inner != "sizeof"
                && written[word.end..].starts_with('(') =>
            {
                return None;
            }
            None => {}
        }
    }
    Some(format!("((__typeof__({name}))({written}))"))
}

/// The declarator that `name` refers to at the byte `at`.
fn declaration_of<'t>(text: &str, root: Node<'t>, name: &str, at: usize) -> Option<Node<'t>> {
    let (mut found, mut open) = (None::<Node>, vec![root]);
    while let Some(scope) = open.pop() {
        for node in children(scope).into_iter().filter(|it| it.start_byte() < at) {
            if matches!(node.kind(), "declaration" | "parameter_declaration") {
                let mut cursor = node.walk();
                let named = node.children_by_field_name("declarator", &mut cursor);
                let mut named =
                    named.filter(|it| declared_name(*it).is_some_and(|it| text_of(it, text) == name));
                found = found.into_iter().chain(named.next()).max_by_key(Node::start_byte);
            } else if at <= node.end_byte()
                || node.kind().starts_with("preproc")
                || matches!(node.kind(), "function_declarator" | "pointer_declarator" | "parameter_list")
            {
                open.push(node);
            }
        }
    }
    found
}
