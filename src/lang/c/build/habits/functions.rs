//! Habits about how functions are declared.

use tree_sitter::Node;

use super::{Pardon, Scene, blanked};
use crate::lang::c::syntax::tokens::tokens;
use crate::lang::c::syntax::{children, declared_name, on_one_line, parse, text_of, walk};

/// gcc 12 only warns when a function that was taken to return `int` turns out to be `void`.
pub fn called_above_definition(scene: &Scene) -> Option<Pardon> {
    let name = scene.quoted().filter(|_| scene.says(&["conflicting types for"]))?;
    let definition = scene.line().find(|at| scene.word(*at) == name)?;
    let first = scene.tokens.iter().position(|token| token.text == name && !token.in_directive)?;
    let tree = parse(scene.text)?;
    let holds_call = |it: &Node| {
        it.child_by_field_name("body")
            .is_some_and(|body| body.byte_range().contains(&scene.tokens[first].start))
    };
    let caller = children(tree.root_node()).into_iter().find(holds_call)?;
    if scene.word(definition.checked_sub(1)?) != "void" || scene.word(first.checked_sub(1)?) == "void" {
        return None;
    }
    let edit = (caller.start_byte()..caller.start_byte(), format!("void {name}(); "));
    let pardon = Pardon::new("a `void` function that is called above its definition", [edit])?;
    Some(Pardon { warnings: &["implicit-function-declaration", "unnamed"], ..pardon })
}

/// gcc lets a function be defined inside another. It is moved out, and so are the variables of `main` that it uses.
pub fn nested(scene: &Scene) -> Option<Pardon> {
    let tree = scene.says(&["function definition is not allowed here"]).then(|| parse(scene.text))??;
    // A missing brace looks the same to clang, and leaves the tree broken.
    let root = Some(tree.root_node()).filter(|root| !root.has_error())?;
    let is_function = |node: &Node| node.kind() == "function_definition";
    let is_on_line =
        |node: &Node| (node.start_position().row..=node.end_position().row).contains(&(scene.error.line - 1));
    let outer = children(root).into_iter().filter(is_function).find(is_on_line)?;
    let statements = children(outer.child_by_field_name("body")?);
    let inner = statements.iter().copied().filter(is_function).find(is_on_line)?;
    let used = tokens(text_of(inner, scene.text));
    let is_shared = |node: &Node| {
        let names = node
            .children_by_field_name("declarator", &mut node.walk())
            .filter_map(declared_name)
            .collect::<Vec<_>>();
        node.kind() == "declaration"
            && node.end_byte() <= inner.start_byte()
            && names.iter().any(|name| used.iter().any(|token| token.text == text_of(*name, scene.text)))
    };
    // Only `main` runs just once, so that its variables can live as long as the program.
    let is_main = declared_name(outer).is_some_and(|name| text_of(name, scene.text) == "main");
    let moved: Vec<Node> =
        statements.iter().copied().filter(|it| is_main && is_shared(it)).chain([inner]).collect();
    let ahead: String =
        moved.iter().map(|it| format!("static {} ", on_one_line(text_of(*it, scene.text)))).collect();
    let edits = moved.iter().map(|node| blanked(scene.text, node.byte_range()));
    Pardon::new("a function inside another", edits.chain([(outer.start_byte()..outer.start_byte(), ahead)]))
}

/// gcc only warns when the second parameter of `main` has another type.
pub fn odd_main(scene: &Scene) -> Option<Pardon> {
    let comma = scene
        .line()
        .find(|at| scene.word(*at) == ",")
        .filter(|_| scene.says(&["second parameter of 'main'"]))?;
    let end = scene.line().find(|at| *at > comma + 1 && matches!(scene.word(*at), "," | ")"))?;
    let name = (comma + 2..end)
        .rfind(|at| scene.word(*at).starts_with(char::is_alphabetic))
        .map_or("argv", |at| scene.word(at));
    let edit = (scene.tokens[comma + 1].start..scene.tokens[end].start, format!("char **{name}"));
    Some(Pardon {
        warnings: &["main"],
        ..Pardon::new("a `main` whose second parameter is not `char *argv[]`", [edit])?
    })
}

/// C23 lets a parameter that is not used go without a name.
pub fn unnamed_parameter(scene: &Scene) -> Option<Pardon> {
    let tree = scene.says(&["parameter name omitted"]).then(|| parse(scene.text))??;
    let mut edits = Vec::new();
    walk(tree.root_node(), |node| {
        let is_unnamed = node.kind() == "parameter_declaration" && declared_name(node).is_none();
        if is_unnamed
            && node.start_position().row + 1 == scene.error.line
            && text_of(node, scene.text) != "void"
        {
            let at =
                node.start_byte() + text_of(node, scene.text).find('[').unwrap_or(node.byte_range().len());
            edits.push((at..at, format!(" unnamed_{at}")));
        }
        true
    });
    Pardon::new("a parameter with no name", edits)
}
