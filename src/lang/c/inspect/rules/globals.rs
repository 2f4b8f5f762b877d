//! Finds the variables at file scope that are not constants.

use std::collections::HashSet;

use crate::lang::c::inspect::Outline;
use crate::lang::c::inspect::declarations::Variable;
use crate::lang::c::inspect::fit::resolved;
use crate::lang::c::inspect::functions::closing;
use crate::lang::symbols::Kind;
use crate::model::note::Place;

pub fn globals<'a>(outline: &Outline<'a>) -> Vec<(&'a str, Place)> {
    let (symbols, variables) = (&outline.symbols.defined, &outline.declarations.variables);
    let writable = symbols.iter().filter(|symbol| symbol.kind == Kind::Variable);
    let mut writable: HashSet<&str> = writable.map(|symbol| symbol.name.as_str()).collect();
    let mut found: Vec<_> = (variables.iter())
        .filter(|variable| {
            variable.is_at_file_scope && (symbols.is_empty() || writable.contains(variable.name))
        })
        .filter(|variable| !is_constant(variable, outline))
        .map(|variable| (variable.name, variable.place.clone()))
        .collect();
    let mut seen = HashSet::new();
    found.retain(|(name, _)| seen.insert(*name));

    // A writable symbol that the syntax tree does not show was declared through a macro.
    for variable in variables {
        writable.remove(variable.name);
    }
    for file in &outline.files {
        let in_macros = file.read.defines.iter().flat_map(|defined| &defined.body);
        for token in file.read.code.iter().chain(in_macros).filter(|token| writable.remove(token.text)) {
            found.push((token.text, Place { file: file.source.name.clone(), line: token.line }));
        }
    }
    found
}

/// `const char *names[] = {...}` is writable without a second `const`, but counts as constant if never set.
fn is_constant(variable: &Variable, outline: &Outline) -> bool {
    let type_ = resolved(&variable.type_, &outline.declarations);
    type_.is_const() || (type_.base_is_const && variable.has_value && !is_ever_set(variable.name, outline))
}

fn is_ever_set(name: &str, outline: &Outline) -> bool {
    outline.functions.iter().map(|function| &function.body).any(|body| {
        (0..body.len()).filter(|&at| body[at].text == name).any(|at| {
            let mut after = at + 1;
            while body.get(after).is_some_and(|token| token.text == "[") {
                after = closing(body, after) + 1;
            }
            let before = body[..at].last().map_or("", |token| token.text);
            let after = body.get(after).map_or("", |token| token.text);
            // A member of a struct, or a local pointer being declared, only shares the name.
            let is_another = matches!(before, "." | "->") || (before == "*" && after == "=");
            !is_another && (matches!(before, "++" | "--") || matches!(after, "=" | "+=" | "-=" | "++" | "--"))
        })
    })
}
