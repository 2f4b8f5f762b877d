//! Collects a program's macros, typedefs, structs, variables and named integer constants.

use std::collections::HashMap;

use tree_sitter::Node;

use super::file::File;
use super::prototype::{Layer, Type, declared, tag_of};
use super::{children, text_of, walk};
use crate::lang::c::syntax::arithmetic;
use crate::lang::c::syntax::preprocess::Macros;
use crate::lang::c::syntax::tokens::Token;
use crate::model::note::Place;

#[derive(Default)]
pub struct Declarations<'a> {
    /// The macros of all the files together.
    pub macros: Macros<'a>,
    pub typedefs: HashMap<&'a str, Type>,
    /// Each struct's members, by its tag. One with bit-fields or nameless members is left out.
    pub structs: HashMap<String, Vec<(&'a str, Type)>>,
    /// Each enum's names, by its tag.
    pub enums: HashMap<String, Vec<&'a str>>,
    pub variables: Vec<Variable<'a>>,
    /// The variables that are declared `extern`.
    pub externs: Vec<(&'a str, Type)>,
    /// Enumerators and `const` variables: the index of the file, the offset in it, the name and the value.
    pub constants: Vec<(usize, usize, &'a str, i64)>,
    values: HashMap<&'a str, i64>,
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub type_: Type,
    pub place: Place,
    pub is_at_file_scope: bool,
    pub has_value: bool,
}

impl<'a> Declarations<'a> {
    pub fn of(files: &[File<'a>]) -> Declarations<'a> {
        let mut found = Declarations::default();
        files.iter().flat_map(|file| &file.read.defines).for_each(|defined| found.macros.define(defined));
        for (index, file) in files.iter().enumerate() {
            let Some(tree) = &file.tree else { continue };
            let mut body_end = 0;
            walk(tree.root_node(), |node| {
                match node.kind() {
                    "function_definition" | "compound_statement" => body_end = body_end.max(node.end_byte()),
                    "enumerator_list" => found.add_enumerators(node, index, file),
                    "struct_specifier" | "enum_specifier" => found.add_members(node, &file.source.text),
                    "type_definition" => {
                        let typedefs = declared(node, &file.source.text);
                        found.typedefs.extend(typedefs.into_iter().map(|(name, type_, _)| (name, type_)));
                    }
                    "declaration" => {
                        found.add_variables(node, node.start_byte() >= body_end, index, file);
                    }
                    // Most of the tree is in these, and they declare nothing.
                    "expression_statement" | "parenthesized_expression" | "init_declarator" => return false,
                    _ => {}
                }
                true
            });
        }
        found
    }

    /// The value of a constant expression, by the constants declared so far.
    pub fn value(&self, code: &[Token<'a>]) -> Option<i64> {
        arithmetic::value(&self.macros.expand(code)?, &|name| self.values.get(name).copied())
    }

    fn add_members(&mut self, specifier: Node, code: &'a str) {
        let Some(body) = specifier.child_by_field_name("body") else { return };
        let mut members = children(body);
        members.retain(|member| member.kind() != "comment");
        if specifier.kind() == "enum_specifier" {
            let names = members.iter().filter_map(|it| Some(text_of(it.child_by_field_name("name")?, code)));
            self.enums.insert(tag_of(specifier, code), names.collect());
            return;
        }
        let is_plain = |member: &Node| {
            member.child_by_field_name("declarator").is_some()
                && children(*member).iter().all(|part| part.kind() != "bitfield_clause")
        };
        if members.iter().all(is_plain) {
            let named =
                members.iter().flat_map(|it| declared(*it, code)).map(|(name, type_, _)| (name, type_));
            self.structs.insert(tag_of(specifier, code), named.collect());
        }
    }

    fn add_enumerators(&mut self, list: Node, index: usize, file: &File<'a>) {
        let mut next = Some(0);
        for enumerator in children(list) {
            let Some(name) = enumerator.child_by_field_name("name") else { continue };
            if let Some(given) = enumerator.child_by_field_name("value") {
                next = self.value(file.read.code_in(given.byte_range()));
            }
            self.add_constant(index, name, text_of(name, &file.source.text), next);
            next = next.and_then(|value| value.checked_add(1));
        }
    }

    fn add_variables(&mut self, declaration: Node, is_at_file_scope: bool, index: usize, file: &File<'a>) {
        let is_extern =
            file.read.code_in(declaration.byte_range()).first().is_some_and(|t| t.text == "extern");
        for (name, type_, declarator) in declared(declaration, &file.source.text) {
            let value = declarator.child_by_field_name("value");
            if matches!(type_.layers.last(), Some(Layer::Function { .. })) {
                continue;
            } else if is_extern && value.is_none() {
                self.externs.push((name, type_));
                continue;
            }
            let is_real = type_.base == "float" || type_.base.ends_with("double");
            if let Some(value) = value.filter(|_| type_.base_is_const && type_.layers.is_empty() && !is_real)
            {
                let value = self.value(file.read.code_in(value.byte_range()));
                self.add_constant(index, declarator, name, value);
            }
            let place = Place { file: file.source.name.clone(), line: declarator.start_position().row + 1 };
            self.variables.push(Variable {
                name,
                type_,
                place,
                is_at_file_scope,
                has_value: value.is_some(),
            });
        }
    }

    fn add_constant(&mut self, index: usize, at: Node, name: &'a str, value: Option<i64>) {
        if let Some(value) = value {
            self.constants.push((index, at.start_byte(), name, value));
            self.values.insert(name, value);
        }
    }
}
