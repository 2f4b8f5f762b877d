//! The fixed list of warnings that can cost points: those of gcc 12 with `-Wall`.
//!
//! Other compilers' names are mapped onto it, what they have added since is left out, and `unseen` finds the common
//! ones that clang lacks.

mod unseen;

use tree_sitter::Point;

use crate::lang::c::diagnostics::{Diagnostic, Severity};
use crate::lang::c::syntax::tokens::tokens;
use crate::lang::c::syntax::{parse, text_of};
use crate::model::note::Note;
use crate::model::submission::Source;

/// `unknown-pragmas` is absent, since `#pragma warning` is how Visual Studio is told to allow `scanf`.
const KINDS: &str = "address array-bounds array-compare array-parameter bool-compare bool-operation \
    builtin-declaration-mismatch char-subscripts comment dangling-else dangling-pointer deprecated-declarations \
    discarded-array-qualifiers discarded-qualifiers div-by-zero duplicate-decl-specifier endif-labels enum-compare \
    format format-contains-nul format-extra-args format-overflow format-truncation format-zero-length \
    free-nonheap-object implicit-function-declaration implicit-int incompatible-pointer-types infinite-recursion \
    int-conversion int-in-bool-context int-to-pointer-cast logical-not-parentheses main maybe-uninitialized \
    memset-elt-size memset-transposed-args misleading-indentation mismatched-dealloc missing-braces multichar \
    multistatement-macros nonnull overflow parentheses pointer-compare pointer-sign pointer-to-int-cast restrict \
    return-local-addr return-type sequence-point shift-count-negative shift-count-overflow sizeof-array-argument \
    sizeof-array-div sizeof-pointer-div sizeof-pointer-memaccess stringop-overflow stringop-overread \
    stringop-truncation switch switch-bool switch-outside-range switch-unreachable tautological-compare trigraphs \
    uninitialized unused-but-set-variable unused-const-variable unused-function unused-label unused-local-typedefs \
    unused-result unused-value unused-variable use-after-free varargs vla-parameter";

/// What gcc 12 warns of by default without a name, such as comparing a pointer with a number.
const UNNAMED: &str = "unnamed";

const OTHER_NAMES: [(&str, &str); 23] = [
    ("compare-distinct-pointer-types", UNNAMED),
    ("constant-conversion", "overflow"),
    ("declaration-missing-parameter-type", UNNAMED),
    ("division-by-zero", "div-by-zero"),
    ("excess-initializers", UNNAMED),
    ("format-insufficient-args", "format"),
    ("format-invalid-specifier", "format"),
    ("incompatible-function-pointer-types", "incompatible-pointer-types"),
    ("incompatible-library-redeclaration", "builtin-declaration-mismatch"),
    ("incompatible-pointer-types-discards-qualifiers", "discarded-qualifiers"),
    ("logical-op-parentheses", "parentheses"),
    ("macro-redefined", UNNAMED),
    ("main-return-type", "main"),
    ("null-character", UNNAMED),
    ("pointer-bool-conversion", "address"),
    ("pointer-integer-compare", UNNAMED),
    ("return-mismatch", "return-type"),
    ("return-stack-address", "return-local-addr"),
    ("shift-op-parentheses", "parentheses"),
    ("string-compare", "address"),
    ("unknown-escape-sequence", UNNAMED),
    ("unsequenced", "sequence-point"),
    ("unused-comparison", "unused-value"),
];

/// The warnings among all that the compiler said, each with its kind if that is on the list.
pub fn of(all: &[Diagnostic], sources: &[Source], is_clang: bool) -> Vec<(Option<String>, Note)> {
    // Apple's headers call `sprintf` deprecated once they no longer fortify it.
    let is_noise = |it: &Diagnostic| {
        is_of_our_filling(it, sources)
            || it.flag.as_deref() == Some("unknown-pragmas")
            || it.message.contains("sprintf' is deprecated")
    };
    let is_shown = |it: &&Diagnostic| it.severity == Severity::Warning && !is_noise(it);
    let mut found: Vec<_> = all
        .iter()
        .filter(is_shown)
        .map(|it| (kind(it, all).filter(|_| !is_only_added_to(it, sources)).map(String::from), it.note()))
        .collect();
    for (kind, note) in sources.iter().filter(|_| is_clang).flat_map(unseen::in_source) {
        if !found.iter().any(|(known, other)| known.as_deref() == Some(kind) && other.place == note.place) {
            found.push((Some(kind.to_owned()), note));
        }
    }
    found
}

/// When gcc fills a variable that a nested function shares, it takes that for a use, at the declaration itself.
fn is_of_our_filling(warning: &Diagnostic, sources: &[Source]) -> bool {
    let name = warning.message.strip_prefix('\'').and_then(|it| it.strip_suffix("' is used uninitialized"));
    let declares = |source: &Source| {
        let (tree, line) = (parse(&source.text)?, warning.line.checked_sub(1)?);
        let at = Point::new(line, warning.column.checked_sub(1)?);
        let word = tree.root_node().descendant_for_point_range(at, at)?;
        Some(word.parent()?.kind() == "declaration" && Some(text_of(word, &source.text)) == name)
    };
    name.is_some() && sources.iter().any(|it| it.name == warning.file && declares(it) == Some(true))
}

/// clang calls a counter that is never read unused. To gcc 12, adding to it is a use.
fn is_only_added_to(warning: &Diagnostic, sources: &[Source]) -> bool {
    let name =
        warning.message.strip_prefix("variable '").and_then(|it| it.strip_suffix("' set but not used"));
    let (Some(name), Some(source)) = (name, sources.iter().find(|it| it.name == warning.file)) else {
        return false;
    };
    let (code, mut depth) = (tokens(&source.text), 0);
    let in_scope =
        code.windows(3).skip_while(|it| it[1].line < warning.line || it[1].text != name).take_while(|it| {
            depth += i32::from(it[1].text == "{") - i32::from(it[1].text == "}");
            depth >= 0
        });
    let changes =
        |sign: &str| matches!(sign, "++" | "--") || sign.len() > 1 && sign.ends_with('=') && sign != "==";
    in_scope
        .filter(|it| it[1].text == name)
        .any(|it| changes(it[2].text) || matches!(it[0].text, "++" | "--"))
}

fn kind(diagnostic: &Diagnostic, all: &[Diagnostic]) -> Option<&'static str> {
    if diagnostic.line == 0 {
        return None;
    }
    let (implicit, says) =
        ("implicit-function-declaration", |words: &str| diagnostic.message.contains(words));
    // These names cover more than gcc 12 warns of, or less.
    let flag = match diagnostic.flag.as_deref() {
        None if says("incompatible implicit declaration") => implicit,
        None => return Some(UNNAMED),
        Some("array-bounds") if says("array index") => return None,
        Some("fortify-source") if says("sprintf") => "format-overflow",
        Some("tautological-constant-out-of-range-compare" | "tautological-constant-compare")
            if says("boolean") =>
        {
            "bool-compare"
        }
        Some(flag) => flag,
    };
    // One missing #include draws both of these.
    if flag == "builtin-declaration-mismatch"
        && all.iter().any(|other| other.flag.as_deref() == Some(implicit))
    {
        return Some(implicit);
    }
    let renamed = OTHER_NAMES.iter().find(|(other, _)| *other == flag).map(|(_, kind)| *kind);
    renamed.or_else(|| KINDS.split_whitespace().find(|kind| *kind == flag))
}
