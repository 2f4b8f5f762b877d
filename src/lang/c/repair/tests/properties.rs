//! What holds for any input: the limits are kept, the record is true, and nothing panics.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::{PROGRAM, compile, counted, source};
use crate::lang::c::diagnostics::{Diagnostic, Fixit};
use crate::lang::c::repair::{Depth, Repaired, repair};
use crate::lang::c::syntax::tokens::{Kind, tokens};

const SCRAPS: [&str; 40] = [
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    ";",
    ",",
    ":",
    "=",
    ".",
    "\"",
    "'",
    "\\",
    "\\\n",
    "\n",
    "\t",
    "/*",
    "*/",
    "//",
    "#",
    "“",
    "’",
    "\u{a0}",
    "é",
    "if",
    "else",
    "for",
    "do",
    "case",
    "int",
    "struct",
    "typedef",
    "totl",
    "M",
    "F(",
    "\n#define M {;\n",
    "\n#define F(a) for (a;;) F(a) M\n",
    "\n#include \"main.c\"\n",
    "\n#if\n",
];
const MESSAGES: [&str; 4] =
    ["expected ';'", "'totl' undeclared", "undefined reference to 'totl'", "unterminated argument list"];

fn runner(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

fn texts(program: &str) -> Vec<&str> {
    tokens(program).iter().map(|token| token.text).collect()
}

/// Repairs `text` with a compiler that gives `error` at first, and is content after `refusals` more.
fn with_false_compiler(text: &str, error: &Diagnostic, refusals: usize) -> (Option<Repaired>, usize) {
    let mut compiles = 0;
    let mut compile = |_: &[_], _| {
        compiles += 1;
        let moved = Diagnostic { column: error.column + compiles, ..error.clone() };
        Ok(Vec::from_iter((compiles <= refusals).then_some(moved)))
    };
    let found = repair(&[source("main.c", text)], std::slice::from_ref(error), 3, &mut compile).unwrap();
    (found, compiles)
}

#[test]
fn a_deleted_sign_is_put_back_or_doubted() {
    let is_sign = |text| matches!(text, ";" | "," | "(" | ")" | "{" | "}" | "]");
    let signs: Vec<_> =
        tokens(PROGRAM).into_iter().filter(|it| it.kind == Kind::Sign && is_sign(it.text)).collect();
    let property = |index: Index| {
        let mut text = PROGRAM.to_owned();
        text.replace_range(index.get(&signs).range(), " ");
        let sources = [source("main.c", &text)];
        prop_assume!(compile(&sources, Depth::Link).iter().any(Diagnostic::is_error));
        let (found, compiles) = counted(&sources, 3);
        let found = found.expect("a repair");
        prop_assert!(found.repairs.len() == 1 && compiles <= 4, "{found:?} after {compiles}");
        prop_assert!(texts(&found.sources[0].text) == texts(PROGRAM) || found.doubt.is_some(), "{found:?}");
        Ok(())
    };
    runner(40).run(&any::<Index>(), property).unwrap();
}

#[test]
fn any_text_and_any_message_stay_within_the_limits() {
    let damage = prop::collection::vec((any::<Index>(), 0..3_usize, select(&SCRAPS[..])), 1..5);
    let message = (select(&MESSAGES[..]), 0..60_usize, 0..90_usize);
    let property =
        |(damage, (message, line, column), refusals): (Vec<(Index, usize, &str)>, (&str, _, _), _)| {
            let mut text = PROGRAM.to_owned();
            for (index, removed, scrap) in damage {
                let starts: Vec<usize> =
                    tokens(&text).iter().map(|token| token.start).chain([text.len()]).collect();
                let at = index.index(starts.len());
                text.replace_range(starts[at]..starts[(at + removed).min(starts.len() - 1)], scrap);
            }
            let fixits = vec![Fixit { from: (line, column), to: (0, 0), text: "->".into() }];
            let file = if line == 0 { "" } else { "main.c" }.to_owned();
            let error = Diagnostic { file, line, column, fixits, ..Diagnostic::general(message) };
            let (found, compiles) = with_false_compiler(&text, &error, refusals);
            prop_assert!(compiles <= 16);
            prop_assert_eq!(&found, &with_false_compiler(&text, &error, refusals).0);
            for repair in found.iter().flat_map(|found| &found.repairs) {
                prop_assert!((1..=text.split('\n').count()).contains(&repair.place.line));
                prop_assert_ne!(&repair.before, &repair.after);
            }
            prop_assert!(found.is_none_or(|found| (1..=3).contains(&found.repairs.len())));
            Ok(())
        };
    runner(150).run(&(damage, message, 0..20_usize), property).unwrap();
}

#[test]
fn deep_or_huge_input_is_left_alone() {
    let error =
        Diagnostic { file: "main.c".into(), line: 1, column: 20, ..Diagnostic::general("expected ';'") };
    let repeated = [
        "(",
        "{",
        "if (a) ",
        "- ",
        "a = ",
        "struct { ",
        "int a = { ",
        "int (*",
        "a ? ",
        "a[",
        "f(",
        "int f(",
        "(int[",
        "int f() { ",
    ];
    let deep = repeated.map(|part| format!("int main() {{ {}", part.repeat(1000)));
    let bomb: String = (0..40)
        .map(|level| format!("#define M{} ; {}\n", level + 1, format!("M{level} ").repeat(50)))
        .collect();
    for text in deep.into_iter().chain([String::new(), bomb + "M40 M40", "x".repeat(1_000_000)]) {
        assert_eq!(with_false_compiler(&text, &error, usize::MAX).0, None);
    }
}

#[test]
fn fifty_thousand_nested_brackets_are_left_alone() {
    let error =
        Diagnostic { file: "main.c".into(), line: 2, column: 20, ..Diagnostic::general("expected ';'") };
    for (open, close) in [("(", ")"), ("{", "}"), ("(", ""), ("{", ""), ("", ")"), ("", "}")] {
        let text = format!("int main() {{\n{}g(){}\n}}\n", open.repeat(50_000), close.repeat(50_000));
        assert_eq!(with_false_compiler(&text, &error, usize::MAX).0, None);
    }
}
