//! The functions that a solution offers to other files, and what each of them uses.

use std::collections::HashSet;
use std::ops::Range;

use super::outline::Outline;
use super::prototype::Prototype;
use crate::lang::c::syntax::tokens::{Kind, Token};
use crate::model::note::Place;

pub struct Exported<'a> {
    pub prototype: Prototype,
    pub place: Place,
    pub body: Vec<Token<'a>>,
}

impl<'a> Outline<'a> {
    /// All but `main`, the `static` ones, and those that take any number of arguments.
    pub fn exported_functions(&self) -> Vec<Exported<'a>> {
        let is_left_out = |token: &Token| matches!(token.text, "static" | "main" | "...");
        let open = self.functions.iter().filter(|function| !function.header.iter().any(is_left_out));
        let exported = open.filter_map(|function| {
            let file = self.files.iter().find(|file| file.source.name == function.place.file)?;
            let header =
                file.source.text.get(function.header.first()?.start..function.header.last()?.range().end)?;
            let prototype = Prototype::parse(&crate::lang::c::syntax::on_one_line(header)).ok()?;
            Some(Exported { prototype, place: function.place.clone(), body: function.body.clone() })
        });
        exported.collect()
    }

    /// Each function's name, with the words and signs that stand before it.
    pub fn results(&self) -> impl Iterator<Item = (&'a str, Vec<&'a str>)> {
        self.functions.iter().map(|function| {
            let words = function.header.iter().map(|token| token.text);
            (function.name, words.take_while(|word| *word != function.name).collect())
        })
    }

    /// Where in `file` the function stands, if it does.
    pub fn span_of(&self, function: &str, file: &str) -> Option<Range<usize>> {
        let function = self.function(function).filter(|it| it.place.file == file)?;
        let code = &self.files.iter().find(|it| it.source.name == file)?.read.code;
        let last = function.body.last().or(function.header.last())?;
        let end = code.iter().find(|token| token.start > last.start && token.text == "}")?;
        Some(function.header.first()?.start..end.range().end)
    }

    /// The words in a function's body, and in that of each function that it leads to.
    pub fn words_reached(&self, function: &str) -> HashSet<&'a str> {
        let (mut words, mut waiting) = (HashSet::new(), Vec::from_iter(self.function(function)));
        while let Some(function) = waiting.pop() {
            for token in function.body.iter().filter(|token| token.kind == Kind::Word) {
                waiting.extend(words.insert(token.text).then(|| self.function(token.text)).flatten());
            }
        }
        words
    }

    pub fn reaches(&self, function: &str, word: &str) -> bool {
        self.words_reached(function).contains(word)
    }

    /// The variables at file scope that are `static` and can change.
    pub fn private_variables(&self) -> Vec<&'a str> {
        let is_static = |place: &Place| {
            let file = self.files.iter().find(|file| file.source.name == place.file);
            file.is_some_and(|it| {
                it.read.code.iter().any(|token| token.line == place.line && token.text == "static")
            })
        };
        let variables = self.declarations.variables.iter();
        let private =
            variables.filter(|it| it.is_at_file_scope && !it.type_.base_is_const && is_static(&it.place));
        private.map(|variable| variable.name).collect()
    }
}
