//! A submission read once: its files' syntax trees, and the functions and constants that it defines.

use std::collections::HashSet;

use super::declarations::Declarations;
use super::file::File;
use super::fit::{Fit, fit, fit_of_written_call, needs_widening};
use super::functions::{Function, functions};
use super::prototype::Prototype;
use crate::lang::c::syntax;
use crate::lang::c::syntax::preprocess::{Macros, preprocess};
use crate::lang::symbols::{Kind, Symbol, Symbols};
use crate::model::note::Place;
use crate::model::submission::Source;

/// A misspelt name may have one edit for this many letters, up to [`MOST_EDITS`].
const LETTERS_PER_EDIT: usize = 3;
const MOST_EDITS: usize = 2;

pub struct Outline<'a> {
    pub(super) files: Vec<File<'a>>,
    pub(super) functions: Vec<Function<'a>>,
    pub(super) declarations: Declarations<'a>,
    pub(super) symbols: &'a Symbols,
}

/// The student's version of a wanted function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// The name as the student spelt it.
    pub name: String,
    pub place: Place,
    pub fit: Fit,
    /// The body does nothing, or only returns a number whatever the arguments are.
    pub is_empty: bool,
}

impl<'a> Outline<'a> {
    /// Reads the C files among `sources`. With no `symbols`, the source alone decides.
    pub fn of(sources: &'a [Source], symbols: &'a Symbols) -> Outline<'a> {
        let mut sources: Vec<&Source> = sources.iter().filter(|source| source.is_c()).collect();
        // Every `.c` file is taken to include every header, and to share no macros with the others.
        sources.sort_by_key(|source| source.is_c_file());
        let mut from_headers = Macros::default();
        let mut written = Vec::new();
        let read = |source: &'a Source| {
            let mut read = if source.is_c_file() {
                preprocess(&source.text, &mut from_headers.clone())
            } else {
                preprocess(&source.text, &mut from_headers)
            };
            for function in functions(&source.name, &read.code) {
                // Tree-sitter parses a body alone well, but a heading with no type derails what follows.
                if function.has_implicit_int() {
                    read.hide(&function.header);
                }
                written.push(function);
            }
            File { source, tree: syntax::parse(&read.text), read }
        };
        let files: Vec<File> = sources.into_iter().map(read).collect();
        let declarations = Declarations::of(&files);
        let functions = as_compiled(written, &files, symbols);
        Outline { functions, files, declarations, symbols }
    }

    /// The student's version of `wanted`, which is one of `all`. `None` if it is missing.
    pub fn definition(&self, wanted: &Prototype, all: &[Prototype]) -> Option<Definition> {
        let function = self.function(&wanted.name).or_else(|| self.misspelt(&wanted.name, all))?;
        let by_name = if function.name == wanted.name { Fit::Same } else { Fit::Callable };
        Some(Definition {
            name: function.name.to_owned(),
            place: function.place.clone(),
            fit: by_name.max(self.fit(wanted, function)),
            is_empty: function.is_empty(!wanted.parameters.is_empty()),
        })
    }

    /// For a definition that is `Changed`: `Some` if a written call can use it all the same, with whether its result
    /// has to be widened.
    pub fn adapted(&self, wanted: &Prototype, definition: &Definition) -> Option<bool> {
        let (found, known) =
            (self.function(&definition.name)?.prototype(&self.declarations.macros)?, &self.declarations);
        (fit_of_written_call(wanted, &found, known) != Fit::Changed)
            .then(|| needs_widening(wanted, &found, known))
    }

    /// Every integer constant that a `#define`, an `enum` or a `const` variable names, in source order.
    pub fn constants(&self) -> Vec<(String, i64)> {
        let mut found = self.declarations.constants.clone();
        for (index, file) in self.files.iter().enumerate() {
            for defined in file.read.defines.iter().filter(|defined| !defined.takes_arguments) {
                let value = self.declarations.value(&defined.body);
                found.extend(value.map(|value| (index, defined.name.start, defined.name.text, value)));
            }
        }
        found.sort_unstable();
        let mut seen = HashSet::new();
        found.retain(|&(_, _, name, value)| seen.insert((name, value)));
        found.into_iter().map(|(_, _, name, value)| (name.to_owned(), value)).collect()
    }

    /// The names of the variables that it declares as `extern`.
    pub fn externs(&self) -> Vec<&'a str> {
        self.declarations.externs.iter().map(|(name, _)| *name).collect()
    }

    /// Finds a function that a rule names without a prototype, so that any types will do.
    pub(super) fn definition_by_name(&self, name: &str) -> Option<Definition> {
        let function = self.function(name)?;
        let (place, is_empty) = (function.place.clone(), function.is_empty(false));
        Some(Definition { name: name.to_owned(), place, fit: Fit::Same, is_empty })
    }

    pub(super) fn function(&self, name: &str) -> Option<&Function<'a>> {
        self.functions.iter().find(|function| function.name == name)
    }

    /// How well `function` fits `wanted`. Types that cannot be read are taken to be right.
    pub(super) fn fit(&self, wanted: &Prototype, function: &Function<'a>) -> Fit {
        // Most students copy the prototype, and then there is nothing to parse.
        let copied = syntax::tokens::tokens(&wanted.text).into_iter().map(|token| token.text);
        if copied.eq(function.header.iter().map(|token| token.text)) {
            return Fit::Same;
        }
        let found = function.prototype(&self.declarations.macros);
        found.map_or(Fit::Same, |found| fit(wanted, &found, &self.declarations))
    }

    /// The function whose name is nearest to `wanted`, unless it is nearer still to another missing one.
    fn misspelt(&self, wanted: &str, all: &[Prototype]) -> Option<&Function<'a>> {
        let edits = |a: &str, b: &str| strsim::osa_distance(&a.to_lowercase(), &b.to_lowercase());
        // A short name allows fewer edits, or `min` would be a misspelling of `max`.
        let most_edits = (wanted.len() / LETTERS_PER_EDIT).min(MOST_EDITS);
        let names = || all.iter().map(|prototype| prototype.name.as_str());
        let missing: Vec<&str> = names().filter(|name| self.function(name).is_none()).collect();
        self.functions
            .iter()
            .filter(|function| function.name != "main" && names().all(|name| name != function.name))
            .map(|function| (edits(function.name, wanted), function))
            .filter(|&(distance, function)| {
                distance <= most_edits
                    && missing.iter().all(|&other| (distance, wanted) <= (edits(function.name, other), other))
            })
            .min_by_key(|(distance, _)| *distance)
            .map(|(_, function)| function)
    }
}

/// The functions in the source, corrected by the compiler, which alone sees through every macro and `#if`.
fn as_compiled<'a>(
    mut found: Vec<Function<'a>>,
    files: &[File<'a>],
    symbols: &'a Symbols,
) -> Vec<Function<'a>> {
    let compiled: Vec<&Symbol> = symbols.defined.iter().filter(|s| s.kind == Kind::Function).collect();
    let names: HashSet<&str> = compiled.iter().map(|symbol| symbol.name.as_str()).collect();
    found.retain(|f| names.is_empty() || names.contains(f.name) || f.name == "main" || f.may_be_left_out());
    let written: HashSet<&str> = found.iter().map(|function| function.name).collect();
    for symbol in compiled.into_iter().filter(|symbol| !written.contains(symbol.name.as_str())) {
        if let Some(place) = &symbol.place
            && files.iter().any(|file| file.source.name == place.file)
        {
            found.push(Function { name: &symbol.name, place: place.clone(), header: vec![], body: vec![] });
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::c::inspect::testing::{outlined, prototypes, source, symbols};

    fn first_of(wanted: &[&str], text: &str) -> Option<Definition> {
        let all = prototypes(wanted);
        outlined(text, |outline| outline.definition(&all[0], &all))
    }

    #[test]
    fn a_function_is_found_at_its_definition_and_not_by_its_declaration() {
        assert_eq!(first_of(&["int f(int)"], "int f(int);\n/* int f(int a) {} */"), None);
        let found =
            first_of(&["int f(int)"], "int f(int);\nstruct s { int a; };\nint\nf(int a) { return a; }");
        assert_eq!(found.map(|found| (found.place.line, found.fit)), Some((4, Fit::Same)));
    }

    #[test]
    fn a_misspelt_name_is_taken_for_the_wanted_one() {
        for name in ["COUNTWORDS", "count_word", "conutWords"] {
            let found = first_of(&["int countWords()"], &format!("int {name}() {{}}")).unwrap();
            assert_eq!((found.name.as_str(), found.fit), (name, Fit::Callable));
        }
    }

    #[test]
    fn a_name_that_belongs_elsewhere_is_no_misspelling() {
        assert_eq!(first_of(&["int getRow()", "int setRow()"], "int setRow() {}"), None);
        assert_eq!(first_of(&["int getRow()", "int setRow()"], "int setrow() {}"), None);
        assert_eq!(first_of(&["int max()"], "int min() {}"), None);
        assert_eq!(first_of(&["int gain()"], "int main() {}"), None);
    }

    #[test]
    fn a_body_as_a_template_leaves_it_is_empty() {
        let is_empty =
            |wanted, body| first_of(&[wanted], &format!("{wanted} {{ {body} }}")).unwrap().is_empty;
        for body in ["", "/* later */", "(void)a; return;", "return 0;", "return -1;"] {
            assert!(is_empty("int f(int a)", body), "{body}");
        }
        for body in ["return a;", "g();", "if (a) return 1; return 0;"] {
            assert!(!is_empty("int f(int a)", body), "{body}");
        }
        assert!(!is_empty("int f(void)", "return 42;"));
    }

    #[test]
    fn the_compiler_has_the_last_word_on_which_functions_exist() {
        let sources = [source("a.c", "#define MAKE(n) int n(void) { return 1; }\nMAKE(f)\nint g(void) {}")];
        let symbols = symbols(&[("f", Kind::Function, &[])]);
        let (outline, all) = (Outline::of(&sources, &symbols), prototypes(&["int f()", "int g()"]));
        assert!(outline.definition(&all[0], &all).is_some_and(|found| !found.is_empty));
        assert_eq!(outline.definition(&all[1], &all), None);
    }

    #[test]
    fn constants_come_in_source_order_however_they_are_named() {
        let text = "#define A 'r'\n#define B (-1)\n#define LATER (E + 1)\n#define TEXT \"x\"\n#define F(x) 1\n\
                    typedef enum { C, D = 1 << 3, E } Kind;\n#if 0\n#define DEAD 1\n#endif\n\
                    static const int G = D * 2, H = B;\nconst double REAL = 1;\nint plain = 2;\n\
                    int f(int n) { const char I = A; const int m = n; enum { J = 5 }; }\n\
                    int g(void) { const char I = A; }";
        let found = outlined(text, |outline| outline.constants());
        let found: Vec<String> = found.iter().map(|(name, value)| format!("{name}={value}")).collect();
        assert_eq!(found.join(" "), "A=114 B=-1 LATER=10 C=0 D=8 E=9 G=16 H=-1 I=114 J=5");
    }

    #[test]
    fn a_header_lends_its_macros_and_other_languages_are_left_alone() {
        let sources = [
            source("a.c", "#if N == 2\n#define M (N + 1)\n#endif"),
            source("b.h", "#ifndef B_H\n#define B_H\n#define N 2\n#endif"),
            source("c.py", "#define P 1"),
        ];
        let found = Outline::of(&sources, &Symbols::default()).constants();
        assert_eq!(found, [("N".to_owned(), 2), ("M".to_owned(), 3)]);
    }
}
