//! Drafts calls from a solution's prototypes, keeping to arguments that a handout is likely to allow.
//!
//! `declarations` picks out the types, `clues` reads what a function does with its parameters, `arguments` gives
//! each its part, `values` draws them, and `sequences` is for functions whose data can be reached only through other functions.

mod arguments;
mod clues;
mod declarations;
mod sequences;
mod values;

use std::collections::HashSet;

use crate::lang::c::inspect::{Exported, Outline, Shape, Types};
use crate::lang::c::syntax::defines_main;
use crate::lang::drafts::{Drafted, Drafts};
use crate::lang::symbols::Symbols;
use crate::model::submission::Source;
use crate::text::base_name;
use arguments::Arguments;
use clues::Clues;
use values::Values;

/// How many are drafted for each function. Statements have to be compiled, so there are fewer of those.
const PLAIN_CALLS: usize = 120;
const STATEMENTS: usize = 32;

/// What a function gives with one of these in it does not follow from its arguments.
const FROM_OUTSIDE: [&str; 8] =
    ["scanf", "getchar", "stdin", "fopen", "rand", "time", "get_int", "get_string"];

pub fn draft(sources: &[Source], provided: &[Source]) -> Drafts {
    let (own_headers, files): (Vec<Source>, Vec<Source>) =
        sources.iter().cloned().partition(|it| !it.is_c_file());
    let mut headers: Vec<Source> = provided.iter().filter(|it| !it.is_c_file()).cloned().collect();
    headers.extend(own_headers.iter().cloned());
    let (all, symbols) = ([&headers[..], &files].concat(), Symbols::default());
    let outline = Outline::of(&all, &symbols);
    let mut functions = outline.exported_functions();
    functions.retain(|it| files.iter().any(|file| file.name == it.place.file));
    // A header that declares some of them says which are asked for.
    let in_headers: HashSet<&str> =
        headers.iter().flat_map(|it| super::code::code_of(&it.text)).map(|it| it.text).collect();
    if functions.iter().any(|it| in_headers.contains(it.prototype.name.as_str())) {
        functions.retain(|it| in_headers.contains(it.prototype.name.as_str()));
    }
    let prototypes: Vec<_> = functions.iter().map(|it| it.prototype.clone()).collect();
    let types_with = |declarations: &str| {
        let own = Source { name: super::DECLARATIONS.into(), text: declarations.to_owned() };
        Types::of(&Outline::of(&[&headers[..], &[own]].concat(), &symbols), &prototypes)
    };
    let mut declarations = declarations::of(&all, &functions, &outline, &[]);
    let private = sequences::made_by_functions(&types_with(&declarations));
    declarations = declarations::of(&all, &functions, &outline, &private);
    let types = types_with(&declarations);

    let clues: Vec<Clues> = functions.iter().map(|it| Clues::of(it, &outline)).collect();
    let mut seen = HashSet::new();
    let drafted = |(at, function): (usize, &Exported)| Drafted {
        name: function.prototype.name.clone(),
        prototype: function.prototype.text.clone(),
        file: function.place.file.clone(),
        lines: function.place.line..=function.body.last().map_or(function.place.line, |token| token.line),
        calls: calls_of(at, &clues, &types, &mut seen),
    };
    let mut notes = Vec::new();
    if !types.globals.is_empty() {
        let names: Vec<&str> = types.globals.iter().map(|(name, _)| name.as_str()).collect();
        notes.push(format!(
            "the cases set the globals {}, so give students a starter that has them",
            names.join(", ")
        ));
    }
    if !private.is_empty() || clues.iter().any(|it| it.has_state) {
        notes.push(
            "some functions share data that only they can see, so a mistake in one can cost the others too"
                .into(),
        );
    }
    Drafts {
        has_main: sources.iter().chain(provided).any(|source| defines_main(&source.text)),
        without_main: Some(sources.iter().filter_map(|it| without_main(it, &outline)).collect()),
        functions: functions.iter().enumerate().map(drafted).collect(),
        declarations,
        headers: own_headers
            .into_iter()
            .map(|it| Source { name: base_name(&it.name).to_owned(), ..it })
            .collect(),
        notes,
    }
}

/// Every line keeps its number. A file that is only there for `main` is left out.
fn without_main(source: &Source, outline: &Outline) -> Option<Source> {
    let Some(span) = outline.span_of("main", &source.name) else { return Some(source.clone()) };
    let mut text = source.text.clone();
    text.replace_range(span.clone(), &"\n".repeat(source.text[span].matches('\n').count()));
    let has_more = outline.exported_functions().iter().any(|it| it.place.file == source.name);
    has_more.then(|| Source { name: source.name.clone(), text: text.trim_end().to_owned() + "\n" })
}

/// `seen` has every call so far, since two functions can come to the same statements.
fn calls_of(at: usize, all: &[Clues], types: &Types, seen: &mut HashSet<String>) -> Vec<String> {
    let (function, clues) = (&types.functions[at], &all[at]);
    let is_hidden = |type_: &usize| types.is_hidden(*type_) && types.shape(*type_) != &Shape::Void;
    let needs_sequence =
        clues.has_state || function.parameters.iter().chain([&function.returns]).any(is_hidden);
    let uses_globals = types.globals.iter().any(|(name, _)| clues.reaches(name));
    let of_style = |style: usize| {
        let mut values = Values::new(types, clues, style);
        if needs_sequence {
            return sequences::ending_with(at, all, &mut values);
        }
        let globals = if uses_globals { values.globals()? } else { String::new() };
        Some(globals + &Arguments::of(function, &mut values)?.case())
    };
    let mut calls: Vec<String> = Vec::new();
    for call in
        (0..PLAIN_CALLS).filter(|_| !FROM_OUTSIDE.iter().any(|it| clues.reaches(it))).filter_map(of_style)
    {
        let is_full = calls.len() >= STATEMENTS && super::case::translate(&call, types) != Ok(None);
        if !is_full && super::case::translate(&call, types).is_ok() && seen.insert(call.clone()) {
            calls.push(call);
        }
    }
    calls
}
