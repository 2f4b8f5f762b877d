//! What the edits need to know of one file: its variables, their types and its constants.

use std::ops::Range;

use tree_sitter::Node;

use crate::lang::c::syntax::preprocess::Preprocessed;
use crate::lang::c::syntax::tokens::Kind;
use crate::lang::c::syntax::{arithmetic, children, declared_name, text_of, walk};

const GIVE_REALS: [&str; 14] = [
    "sqrt", "pow", "fabs", "floor", "ceil", "round", "sin", "cos", "tan", "log", "log10", "exp", "atof",
    "fmod",
];

pub struct Code<'c> {
    /// Without comments and directives, at the offsets of the source.
    pub text: &'c str,
    pub read: &'c Preprocessed<'c>,
    pub variables: Vec<Variable<'c>>,
    /// Every number and character that the file spells out, once.
    pub constants: Vec<&'c str>,
}

pub struct Variable<'c> {
    pub name: &'c str,
    pub class: Class,
    /// How many `[]` or `*` it has.
    pub layers: usize,
    /// The words of its type, such as "long long".
    pub base: &'c str,
    pub scope: Range<usize>,
    pub is_constant: bool,
    pub is_function: bool,
    pub first_value: Option<&'c str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Whole,
    Real,
    Character,
    Other,
}

impl<'c> Code<'c> {
    pub fn of(read: &'c Preprocessed<'c>, root: Node) -> Code<'c> {
        let (text, mut variables) = (read.text.as_str(), Vec::new());
        walk(root, |node| {
            if matches!(node.kind(), "declaration" | "parameter_declaration" | "function_definition") {
                variables.extend(declarators(node).into_iter().filter_map(|it| Variable::of(node, it, text)));
            }
            if let Some(name) = node.child_by_field_name("name").filter(|_| node.kind() == "enumerator") {
                variables.push(Variable::constant(
                    text_of(name, text),
                    Class::Whole,
                    node.end_byte()..text.len(),
                ));
            }
            true
        });
        for defined in read.defines.iter().filter(|it| !it.takes_arguments) {
            if let [value] = defined.body[..]
                && let Some(class) = class_of_constant(value.text)
            {
                variables.push(Variable::constant(defined.name.text, class, value.start..text.len()));
            }
        }
        let mut constants = Vec::new();
        for token in
            read.code.iter().filter(|it| it.kind != Kind::Word && class_of_constant(it.text).is_some())
        {
            constants.extend(Some(token.text).filter(|it| !constants.contains(it)));
        }
        Code { text, read, variables, constants }
    }

    pub fn of_node(&self, node: Node) -> &'c str {
        text_of(node, self.text)
    }

    /// The text of a node's named part, or nothing.
    pub fn part(&self, node: Node, name: &str) -> &'c str {
        node.child_by_field_name(name).map_or("", |it| self.of_node(it))
    }

    /// The variable or function that an identifier names.
    pub fn named(&self, node: Node) -> Option<&Variable<'c>> {
        let name = Some(node).filter(|it| it.kind() == "identifier").map(|it| self.of_node(it))?;
        self.in_scope(node.start_byte()).filter(|it| it.name == name).max_by_key(|it| it.scope.start)
    }

    pub fn in_scope(&self, at: usize) -> impl Iterator<Item = &Variable<'c>> {
        self.variables.iter().filter(move |it| it.scope.contains(&at))
    }

    /// An expression's class and its layers, as far as they can be told.
    pub fn type_of(&self, node: Node) -> (Class, usize) {
        let of = |name| node.child_by_field_name(name).map_or((Class::Other, 0), |it| self.type_of(it));
        let peeled = |(class, layers): (Class, usize)| {
            layers.checked_sub(1).map_or((Class::Other, 0), |it| (class, it))
        };
        let operator = self.part(node, "operator");
        match node.kind() {
            "identifier" => self.named(node).map_or((Class::Other, 0), |it| (it.class, it.layers)),
            "number_literal" | "char_literal" => {
                (class_of_constant(self.of_node(node)).unwrap_or(Class::Other), 0)
            }
            "string_literal" => (Class::Character, 1),
            "parenthesized_expression" => {
                node.named_child(0).map_or((Class::Other, 0), |it| self.type_of(it))
            }
            "subscript_expression" => peeled(of("argument")),
            "pointer_expression" if operator == "*" => peeled(of("argument")),
            "pointer_expression" => (of("argument").0, of("argument").1 + 1),
            "unary_expression" | "update_expression" if operator != "!" => of("argument"),
            "assignment_expression" => of("left"),
            "conditional_expression" => of("consequence"),
            "cast_expression" => {
                (class_of_type(self.part(node, "type")), self.part(node, "type").matches('*').count())
            }
            "call_expression" if GIVE_REALS.contains(&self.part(node, "function")) => (Class::Real, 0),
            "call_expression"
                if matches!(self.part(node, "function"), "strlen" | "abs" | "rand" | "atoi") =>
            {
                (Class::Whole, 0)
            }
            "call_expression" => of("function"),
            "binary_expression" if matches!(operator, "+" | "-" | "*" | "/" | "%") => {
                match (of("left"), of("right")) {
                    ((_, 1..), _) | (_, (_, 1..)) => (Class::Other, 1),
                    ((Class::Real, _), _) | (_, (Class::Real, _)) => (Class::Real, 0),
                    _ => (Class::Whole, 0),
                }
            }
            _ => (Class::Other, 0),
        }
    }

    /// Whether it may be a number. The field of a struct is taken to be one.
    pub fn is_number(&self, node: Node) -> bool {
        let is_field = node.kind() == "field_expression";
        matches!(self.type_of(node), (Class::Whole | Class::Real | Class::Character, 0)) || is_field
    }

    /// Whether the word stands anywhere in the file's code.
    pub fn has(&self, word: &str) -> bool {
        self.read.code.iter().any(|token| token.text == word)
    }

    pub fn mentions(&self, node: Node, word: &str) -> bool {
        self.read.code_in(node.byte_range()).iter().any(|token| token.text == word)
    }
}

impl<'c> Variable<'c> {
    fn constant(name: &'c str, class: Class, scope: Range<usize>) -> Variable<'c> {
        Variable {
            name,
            class,
            layers: 0,
            base: "",
            scope,
            is_constant: true,
            is_function: false,
            first_value: None,
        }
    }

    fn of(declaration: Node, declarator: Node, text: &'c str) -> Option<Variable<'c>> {
        let (name, base) =
            (declared_name(declarator)?, text_of(declaration.child_by_field_name("type")?, text));
        let layers: Vec<&str> =
            std::iter::successors(Some(declarator), |it| it.child_by_field_name("declarator"))
                .map(|it| it.kind())
                .collect();
        let is_scope = |it: &Node| {
            matches!(
                it.kind(),
                "compound_statement"
                    | "for_statement"
                    | "function_definition"
                    | "translation_unit"
                    | "declaration"
            )
        };
        let owner = std::iter::successors(declaration.parent(), Node::parent).find(is_scope)?;
        Some(Variable {
            name: text_of(name, text),
            class: class_of_type(base),
            layers: layers
                .iter()
                .filter(|it| matches!(**it, "pointer_declarator" | "array_declarator"))
                .count(),
            base,
            scope: name.end_byte()..owner.end_byte(),
            is_constant: children(declaration).iter().any(|it| text_of(*it, text) == "const"),
            is_function: layers.contains(&"function_declarator"),
            first_value: declarator.child_by_field_name("value").map(|it| text_of(it, text)),
        })
    }
}

pub fn declarators(declaration: Node) -> Vec<Node> {
    declaration.children_by_field_name("declarator", &mut declaration.walk()).collect()
}

fn class_of_type(words: &str) -> Class {
    let has = |any: &[&str]| {
        words.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| any.contains(&word))
    };
    match () {
        () if has(&["float", "double"]) => Class::Real,
        () if has(&["char"]) => Class::Character,
        () if has(&["int", "long", "short", "unsigned", "size_t", "bool", "_Bool", "enum"]) => Class::Whole,
        () => Class::Other,
    }
}

fn class_of_constant(text: &str) -> Option<Class> {
    match arithmetic::literal(text.trim_start_matches(['-', '+'])) {
        Some(_) if text.starts_with('\'') => Some(Class::Character),
        Some(_) => Some(Class::Whole),
        None => text
            .trim_end_matches(['f', 'F'])
            .parse::<f64>()
            .ok()
            .filter(|it| it.is_finite())
            .map(|_| Class::Real),
    }
}

pub fn is_loop(node: Node) -> bool {
    matches!(node.kind(), "for_statement" | "while_statement" | "do_statement")
}

pub fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.parent(), Node::parent)
}

/// What stands before a node in its list, the nearest first.
pub fn earlier(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling)
}

/// The expression inside any parentheses.
pub fn bare(node: Node) -> Node {
    let inside = |it: &Node<'_>| it.kind() == "parenthesized_expression";
    std::iter::successors(Some(node), |it| it.named_child(0).filter(|_| inside(it))).last().unwrap_or(node)
}

/// The statement or `?:` whose test this node is, or is one of the terms of.
pub fn tested_by<'t>(node: Node<'t>, code: &Code) -> Option<Node<'t>> {
    let parent = node.parent()?;
    match parent.kind() {
        _ if parent.child_by_field_name("condition") == Some(node) => {
            Some(parent).filter(|it| it.kind() != "switch_statement")
        }
        "parenthesized_expression" => tested_by(parent, code),
        _ if matches!(code.part(parent, "operator"), "&&" | "||" | "!") => tested_by(parent, code),
        _ => None,
    }
}
