//! The places in a file of which a switched build can hold several versions.

use std::ops::Range;

use tree_sitter::Node;

use super::code::{Code, ancestors};
use super::{Offer, Reach};
use crate::lang::c::syntax::walk;
use crate::lang::edits::Site;
use crate::model::note::Place;

pub const PRINTING: [&str; 7] = ["printf", "puts", "putchar", "fprintf", "fputs", "fputc", "putc"];

pub struct Sites {
    /// In source order, so each comes after those that hold it.
    pub all: Vec<(Range<usize>, Form)>,
    /// The number of the first of them in the whole program.
    pub first: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Statement,
    /// One that holds no other.
    SimpleStatement,
    Test,
    Value,
    /// An expression whose value is not used.
    Effect,
}

impl Sites {
    pub fn of_tree(root: Node, first: usize) -> Sites {
        let mut all = Vec::new();
        walk(root, |node| {
            all.extend(form(node).filter(|_| !node.has_error()).map(|form| (node.byte_range(), form)));
            true
        });
        Sites { all, first }
    }

    /// The smallest that holds `range`.
    pub fn around(&self, range: &Range<usize>) -> Option<usize> {
        let before = self.all.partition_point(|(site, _)| site.start <= range.start);
        self.all[..before].iter().rposition(|(site, _)| range.end <= site.end).map(|index| self.first + index)
    }

    pub fn range(&self, site: usize) -> Option<&Range<usize>> {
        self.all.get(site.checked_sub(self.first)?).map(|(range, _)| range)
    }

    /// Where an offer acts, or `None` if it cannot be tried.
    pub fn of(&self, offer: &Offer) -> Option<Vec<usize>> {
        let mut sites: Vec<usize> = match &offer.reach {
            Reach::OwnBuild => return Some(vec![]),
            Reach::Over(span) => vec![self.around(span)?],
            Reach::Each => {
                offer.changes.iter().map(|(range, _)| self.around(range)).collect::<Option<_>>()?
            }
        };
        sites.sort_unstable();
        // A version of a site has the changes within it too.
        sites.dedup_by(|inner, outer| {
            self.range(*inner).zip(self.range(*outer)).is_some_and(|(it, outer)| it.end <= outer.end)
        });
        (!sites.is_empty()).then_some(sites)
    }

    pub fn described<'s>(&'s self, code: &'s Code, file: &'s str) -> impl Iterator<Item = Site> + 's {
        self.all.iter().map(move |(range, form)| {
            let words = code.read.code_in(range.clone());
            let has = |names: &[&str]| words.iter().any(|token| names.contains(&token.text));
            Site {
                place: Place { file: file.to_owned(), line: words.first().map_or(1, |token| token.line) },
                prints: *form == Form::SimpleStatement && has(&PRINTING),
            }
        })
    }
}

fn form(node: Node) -> Option<Form> {
    let parent = node.parent()?;
    let is_part = |name| parent.child_by_field_name(name) == Some(node);
    match (parent.kind(), node.kind()) {
        // The labels of a `switch` cannot stand twice in it.
        ("switch_statement", _) | (_, "case_statement" | "labeled_statement") => None,
        (_, "expression_statement" | "return_statement" | "break_statement" | "continue_statement") => {
            Some(Form::SimpleStatement)
        }
        (_, kind) if kind.ends_with("_statement") => Some(Form::Statement),
        ("for_statement", _) if is_part("condition") => Some(Form::Test),
        ("for_statement", kind) if kind != "declaration" && (is_part("initializer") || is_part("update")) => {
            Some(Form::Effect)
        }
        ("init_declarator", kind) if is_part("value") => {
            let is_local = ancestors(node).any(|it| it.kind() == "function_definition");
            let is_scalar = parent.child_by_field_name("declarator")?.kind() == "identifier"
                && kind != "initializer_list";
            let is_static = parent.parent()?.named_child(0)?.kind() == "storage_class_specifier";
            (is_local && is_scalar && !is_static).then_some(Form::Value)
        }
        _ if node.is_named() && is_tested(node) => Some(Form::Test),
        _ => None,
    }
}

/// The test of an `if` or a `while`, and each term of one, so that a version of a long test is short.
fn is_tested(node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    match parent.kind() {
        "parenthesized_expression" => {
            parent
                .parent()
                .is_some_and(|it| matches!(it.kind(), "if_statement" | "while_statement" | "do_statement"))
                || is_tested(parent)
        }
        "binary_expression" => {
            let is_logical =
                parent.child_by_field_name("operator").is_some_and(|it| matches!(it.kind(), "&&" | "||"));
            is_logical && is_tested(parent)
        }
        _ => false,
    }
}
