//! Works out which functions call which, from the source and the compiler's symbols together.
//!
//! The source shows calls that the compiler replaces or drops. The compiler shows function pointers
//! and names that macros piece together.

use std::collections::{HashMap, HashSet};

use crate::lang::c::inspect::Outline;
use crate::lang::c::inspect::functions::{Function, Mention};
use crate::lang::c::syntax::directives::Macro;
use crate::model::note::Place;

pub struct Calls<'o> {
    outline: &'o Outline<'o>,
    mentions: Vec<(&'o Function<'o>, Mention<'o>)>,
    callees: HashMap<&'o str, Vec<&'o str>>,
}

/// Compilers call these unasked, in place of other calls or to fill and copy arrays.
const ADDED_BY_COMPILERS: &str = "puts putchar putc getc fputs fputc fwrite memcpy memmove memset memcmp bzero \
                                  strlen strcpy stpcpy strcat strchr strcmp sqrtf floorf ceilf fabsf";

impl<'o> Calls<'o> {
    pub fn of(outline: &'o Outline<'o>) -> Calls<'o> {
        let mut calls = Calls { outline, mentions: Vec::new(), callees: HashMap::new() };
        for function in &outline.functions {
            for mention in function.mentions(&outline.declarations.macros) {
                calls.callees.entry(function.name).or_default().push(mention.word);
                calls.mentions.push((function, mention));
            }
        }
        for symbol in &outline.symbols.defined {
            let uses = symbol.uses.iter().map(|(name, _)| name.as_str());
            calls.callees.entry(&symbol.name).or_default().extend(uses);
        }
        calls
    }

    /// Where the source has a call of `word`, or has the word `goto`.
    pub fn written(&self, word: &str) -> impl Iterator<Item = Place> {
        (self.mentions.iter())
            .filter(move |(_, mention)| mention.word == word)
            .map(|(function, mention)| Place { file: function.place.file.clone(), line: mention.line })
    }

    pub fn has(&self, name: &str) -> bool {
        self.first(name).is_some()
    }

    /// The first use of the library's `name`, if there is one, with its line where that is known.
    pub fn of_library(&self, name: &str) -> Option<Option<Place>> {
        let is_replacement = |own: &Macro| own.body.iter().all(|token| token.text != name);
        let is_own = self.outline.function(name).is_some()
            || self.outline.declarations.macros.get(name).is_some_and(is_replacement);
        self.first(name).filter(|_| !is_own)
    }

    /// Those of `required` that `main` does not lead to, without any that another of them would call.
    pub fn never_called<'n>(&self, mut required: Vec<&'n str>) -> Vec<&'n str> {
        if self.outline.function("main").is_none() {
            return Vec::new();
        }
        let used = self.reached_from("main");
        required.retain(|name| !used.contains(name));
        let reach: Vec<_> = required.iter().map(|name| self.reached_from(name)).collect();
        let leads = |from: usize, to: usize| reach[from].contains(required[to]);
        // Among unused functions that call each other, only the first is reported.
        let follows = |at, other| leads(other, at) && (other < at || !leads(at, other));
        let all = 0..required.len();
        all.clone()
            .filter(|&at| !all.clone().any(|other| follows(at, other)))
            .map(|at| required[at])
            .collect()
    }

    fn first(&self, name: &str) -> Option<Option<Place>> {
        let may_be_added = ADDED_BY_COMPILERS.split(' ').any(|added| added == name);
        let mut uses = self.outline.symbols.defined.iter().flat_map(|symbol| &symbol.uses);
        let compiled = uses.find(|(used, _)| used == name && !may_be_added);
        self.written(name).next().map(Some).or_else(|| compiled.map(|(_, place)| place.clone()))
    }

    fn reached_from<'s>(&'s self, start: &'s str) -> HashSet<&'s str> {
        let (mut reached, mut pending) = (HashSet::from([start]), vec![start]);
        while let Some(caller) = pending.pop() {
            pending
                .extend(self.callees.get(caller).into_iter().flatten().filter(|name| reached.insert(name)));
        }
        reached
    }
}
