//! What the unit tests share, and the tests that put every check through odd input.

use proptest::prelude::*;

use super::*;
use crate::assignment::Rules;
use crate::lang::symbols::{Kind, Symbol, Symbols};
use crate::model::note::Place;
use crate::model::submission::Source;

pub fn source(name: &str, text: &str) -> Source {
    Source { name: name.to_owned(), text: text.to_owned() }
}

pub fn outlined<T>(text: &str, ask: impl FnOnce(&Outline) -> T) -> T {
    ask(&Outline::of(&[source("a.c", text)], &Symbols::default()))
}

pub fn prototypes(texts: &[&str]) -> Vec<Prototype> {
    texts.iter().map(|text| Prototype::parse(text).unwrap()).collect()
}

/// Each symbol's name, kind and uses, all on the first line of `a.c`.
pub fn symbols(defined: &[(&str, Kind, &[&str])]) -> Symbols {
    let place = Some(Place { file: "a.c".to_owned(), line: 1 });
    let symbol = |&(name, kind, uses): &(&str, Kind, &[&str])| Symbol {
        name: name.to_owned(),
        kind,
        place: place.clone().filter(|_| kind == Kind::Function),
        uses: uses.iter().map(|&used| (used.to_owned(), place.clone())).collect(),
    };
    Symbols { defined: defined.iter().map(symbol).collect(), ..Symbols::default() }
}

/// Runs every check, and sees that each note points at a line of `text`.
fn inspect(text: &str) {
    let rules = Rules {
        prototypes: vec!["f".to_owned()],
        no_other_functions: true,
        no_globals: true,
        no_goto: true,
        includes: vec!["a.h".to_owned()],
        calls: vec!["g".to_owned()],
        no_calls: vec!["x".to_owned()],
    };
    outlined(text, |outline| {
        outline.constants();
        let crate::lang::built::Layout { faults, badness } = layout(outline);
        assert!(badness <= 100);
        let findings = rules.check(outline, &prototypes(&["int f(int a[][N])"]));
        for note in findings.into_iter().flat_map(|breach| breach.notes).chain(faults) {
            assert!(note.place.is_none_or(|place| (1..=text.split('\n').count()).contains(&place.line)));
        }
    });
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nested =
        |open: &str, inner: &str, close: &str| [&open.repeat(5000), inner, &close.repeat(5000)].concat();
    for body in [
        nested("{\n", "", "}\n"),
        nested("if (a)\n", "g();", ""),
        nested("if (a) g();\nelse ", "g();", ""),
        nested("switch (a) {\ncase 1:\n", "g();", "}\n"),
        nested("label:\n", "g();", ""),
        format!("const int a = {};", nested("-(", "N", ")")),
        format!("int {};", nested("(*", "a", ")")),
        format!("int {};", nested("g(int ", "a", ")")),
        nested("\n#if 1\n", "g();", "\n#endif\n"),
    ] {
        inspect(&format!("int f(int a)\n{{\n{body}\n}}\n"));
    }
    inspect(&format!("int f(int {}) {{}}", nested("g(int ", "a", ")")));
    inspect("typedef A B; typedef B A; typedef int (*C)(C); A f(C a) {}");
    assert_eq!(mutants(&format!("int f(int a) {{ return {}; }}", nested("(", "1", ")"))).len(), 1);
}

#[test]
fn fifty_thousand_nested_brackets_are_inspected() {
    for (open, close) in [("(", ")"), ("{", "}"), ("{\n", "}\n"), ("(", ""), ("{", ""), ("", ")"), ("", "}")]
    {
        let nest = format!("{}g(){}", open.repeat(50_000), close.repeat(50_000));
        inspect(&format!("int f(int a) {{\n{nest};\n}}\n"));
    }
}

const PIECES: &str = "int f(int a)|main|f|g|x|N|(|)|{|}|[|]|;|,|:|*|=|<|!|1|0x|'|\"|é|\\|\t|\n|\n  |/*|*/|//|if (a)|\
                      else|do|while (a)|switch (a)|case 1:|goto|const|enum|typedef|return|\n#|\n#define |\n#if |\
                      \n#else\n|\n#endif\n|\n#include |defined";

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn garbage_is_inspected_without_a_panic(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..40),
        gap in prop::sample::select(vec!["", " "]),
    ) {
        let garbage = pieces.join(gap);
        for text in [format!("int f(int a) {{\n{garbage}\n}}"), garbage] {
            inspect(&text);
            prop_assert!(Prototype::parse(&text).err().is_none_or(|why| why.contains("prototype")));
            prop_assert!(mutants(&text).iter().all(|mutant| mutant.text != text));
        }
    }
}
