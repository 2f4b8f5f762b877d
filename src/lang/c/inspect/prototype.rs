//! Reads the types in C declarations, and with them the prototypes that an assignment asks for.

use tree_sitter::Node;

use super::{children, text_of};
use crate::lang::c::syntax;

/// A function's name and types.
#[derive(Clone, Debug)]
pub struct Prototype {
    pub name: String,
    /// The prototype as it was written, without the `;`.
    pub text: String,
    pub(super) returns: Type,
    pub(super) parameters: Vec<Type>,
    /// One for each parameter. It is empty where the prototype gives none.
    pub names: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    /// The base type in a standard spelling: `unsigned int`, `struct point`, or the name of a typedef.
    pub base: String,
    pub base_is_const: bool,
    /// The layers from the base outwards: `char *a[3]` is a pointer, then an array.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layer {
    Pointer { is_const: bool },
    Array { size: String },
    Function { parameters: Vec<Type> },
}

/// How far function pointers are followed into each other's parameters.
const DEEPEST: usize = 8;

impl Prototype {
    /// Reads a prototype such as `int f(char *s);`. The `;` may be left out.
    pub fn parse(text: &str) -> Result<Prototype, String> {
        let text = text.trim().trim_end_matches(';').trim_end();
        Prototype::read(text, ";")
            .ok_or_else(|| format!("`{text}` is not a C prototype such as `int count(const char *text);`"))
    }

    /// A parameter's type as it is written, less any pointers: `Stack` or `struct node`.
    pub fn base_of(&self, parameter: usize) -> Option<&str> {
        Some(&self.parameters.get(parameter)?.base)
    }

    /// Reads all that stands before the body of a function.
    pub(super) fn of_header(header: &str) -> Option<Prototype> {
        Prototype::read(header, "{}")
    }

    fn read(text: &str, ending: &str) -> Option<Prototype> {
        let code = format!("{text}\n{ending}");
        let tree = syntax::parse(&code).filter(|tree| !tree.root_node().has_error())?;
        let mut items = children(tree.root_node());
        items.retain(|item| item.kind() != "comment");
        let [item] = items[..] else { return None };
        let [(name, mut returns, declarator)] = <[_; 1]>::try_from(declared(item, &code)).ok()?;
        let Layer::Function { mut parameters } = returns.layers.pop()? else { return None };
        // An old-style definition gives its parameters' types after the parentheses.
        for old_style in children(item).into_iter().filter(|child| child.kind() == "declaration") {
            for (name, type_, _) in declared(old_style, &code) {
                parameters.iter_mut().filter(|named| named.base == name).for_each(|p| *p = type_.clone());
            }
        }
        (item.kind() != "type_definition").then(|| Prototype {
            name: name.to_owned(),
            text: text.to_owned(),
            returns,
            parameters,
            names: parameter_names(declarator, &code),
        })
    }
}

impl Type {
    /// Whether the thing itself is `const`, as against what it points to.
    pub fn is_const(&self) -> bool {
        match self.layers.iter().rfind(|layer| !matches!(layer, Layer::Array { .. })) {
            Some(layer) => *layer == Layer::Pointer { is_const: true },
            None => self.base_is_const,
        }
    }

    pub fn set_const(&mut self, to: bool) {
        match self.layers.iter_mut().rfind(|layer| !matches!(layer, Layer::Array { .. })) {
            Some(Layer::Pointer { is_const }) => *is_const = to,
            Some(_) => {}
            None => self.base_is_const = to,
        }
    }

    pub fn is_void(&self) -> bool {
        self.base == "void" && self.layers.is_empty()
    }
}

/// The name, type and declarator of each thing in a declaration, a typedef or a function definition.
pub fn declared<'a, 't>(declaration: Node<'t>, code: &'a str) -> Vec<(&'a str, Type, Node<'t>)> {
    let base = base_type(declaration, code);
    declaration
        .children_by_field_name("declarator", &mut declaration.walk())
        .filter(|declarator| declarator.kind() != "gnu_asm_expression")
        .map(|declarator| {
            let (name, type_) = wrap(base.clone(), Some(declarator), code, 0);
            (name, type_, declarator)
        })
        .collect()
}

fn base_type(declaration: Node, code: &str) -> Type {
    let mut base_is_const = has_const(declaration, code);
    let base = match declaration.child_by_field_name("type") {
        Some(tagged)
            if matches!(tagged.kind(), "struct_specifier" | "union_specifier" | "enum_specifier") =>
        {
            tag_of(tagged, code)
        }
        Some(plain) => {
            base_is_const |= has_const(plain, code);
            one_spelling(text_of(plain, code))
        }
        // A parameter with no type is `...`, or a bare name in an old-style definition.
        None => text_of(declaration, code).to_owned(),
    };
    Type { base, base_is_const, layers: Vec::new() }
}

/// Spells equal types alike, such as `long`, `long int` and `signed long`. `signed char` differs from `char`.
fn one_spelling(spelt: &str) -> String {
    let mut words: Vec<&str> = spelt.split_whitespace().collect();
    let is_char = words.contains(&"char");
    words.retain(|&word| !matches!(word, "int" | "const" | "volatile") && (word != "signed" || is_char));
    words.sort_by_key(|&word| {
        ["unsigned", "signed", "short", "long"].iter().position(|w| *w == word).unwrap_or(4)
    });
    if words.iter().all(|&word| matches!(word, "unsigned" | "short" | "long")) {
        words.push("int");
    }
    if words == ["_Bool"] { "bool".to_owned() } else { words.join(" ") }
}

/// Adds the layers of `declarator` to `type_`, and finds the name inside it.
fn wrap<'a>(mut type_: Type, mut declarator: Option<Node>, code: &'a str, depth: usize) -> (&'a str, Type) {
    while let Some(node) = declarator {
        declarator = node.child_by_field_name("declarator");
        match node.kind().trim_start_matches("abstract_") {
            "pointer_declarator" => type_.layers.push(Layer::Pointer { is_const: has_const(node, code) }),
            "array_declarator" => {
                let size = node.child_by_field_name("size").map_or("", |size| text_of(size, code));
                type_.layers.push(Layer::Array { size: size.to_owned() });
            }
            "function_declarator" => {
                let list = node.child_by_field_name("parameters").filter(|_| depth < DEEPEST);
                let parameters = list.map(|list| parameters(list, code, depth + 1)).unwrap_or_default();
                type_.layers.push(Layer::Function { parameters });
            }
            "parenthesized_declarator" | "attributed_declarator" => {
                declarator = children(node).into_iter().find(|child| child.kind() != "ms_call_modifier");
            }
            "init_declarator" => {}
            _ => return (text_of(node, code), type_),
        }
    }
    ("", type_)
}

fn parameters(list: Node, code: &str, depth: usize) -> Vec<Type> {
    children(list)
        .into_iter()
        .filter(|node| node.kind() != "comment")
        .map(|node| wrap(base_type(node, code), node.child_by_field_name("declarator"), code, depth).1)
        .filter(|type_| !type_.is_void())
        .collect()
}

/// Those of the function that `declarator` names, which has the first list of parameters in it.
fn parameter_names(declarator: Node, code: &str) -> Vec<String> {
    let mut list = None;
    syntax::walk(declarator, |node| {
        list = list.or((node.kind() == "parameter_list").then_some(node));
        list.is_none()
    });
    let named = |node: Node| wrap(base_type(node, code), node.child_by_field_name("declarator"), code, 0);
    let all = list.map(children).unwrap_or_default().into_iter().filter(|node| node.kind() != "comment");
    all.map(named).filter(|(_, type_)| !type_.is_void()).map(|(name, _)| name.to_owned()).collect()
}

/// Such as `struct point`. One with no tag is known by its place.
pub fn tag_of(specifier: Node, code: &str) -> String {
    let keyword = specifier.kind().trim_end_matches("_specifier");
    match specifier.child_by_field_name("name") {
        Some(tag) => format!("{keyword} {}", text_of(tag, code)),
        None => format!("{keyword} {}", specifier.start_byte()),
    }
}

fn has_const(node: Node, code: &str) -> bool {
    children(node)
        .into_iter()
        .any(|child| child.kind() == "type_qualifier" && text_of(child, code) == "const")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prototype_is_read_with_or_without_its_semicolon() {
        for text in ["char *f(int a, char b[][N]);", " char *f(int, char [][N] /* rows */) "] {
            let prototype = Prototype::parse(text).unwrap();
            assert_eq!((prototype.name.as_str(), prototype.parameters.len()), ("f", 2));
            assert_eq!(prototype.returns.layers, [Layer::Pointer { is_const: false }]);
        }
    }

    #[test]
    fn what_is_not_one_prototype_is_refused_by_name() {
        let texts =
            ["", "f", "f(x)", "int x", "int (*f)(int)", "int f(int", "int f(); int g()", "typedef int f()"];
        for text in texts {
            assert!(Prototype::parse(text).unwrap_err().contains(&format!("`{text}`")), "{text}");
        }
    }
}
