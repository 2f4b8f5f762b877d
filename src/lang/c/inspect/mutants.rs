//! Plants one small mistake at a time in a right program, to see whether an assignment's cases notice.

use std::ops::Range;

use tree_sitter::Node;

use super::passes::Passes;
use super::{children, text_of, walk};
use crate::lang::built::Mutant;
use crate::lang::c::syntax::preprocess::{Macros, preprocess};
use crate::lang::c::syntax::{self, arithmetic, quote};

/// Each operator, and the wrong one that is planted in its place.
const SWAPS: [(&str, &str); 24] = [
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("==", "!="),
    ("!=", "=="),
    ("&&", "||"),
    ("||", "&&"),
    ("+", "-"),
    ("-", "+"),
    ("*", "/"),
    ("/", "*"),
    ("%", "/"),
    ("&", "|"),
    ("|", "&"),
    ("<<", ">>"),
    (">>", "<<"),
    ("++", "--"),
    ("--", "++"),
    ("+=", "-="),
    ("-=", "+="),
    ("*=", "/="),
    ("/=", "*="),
    ("%=", "/="),
];

/// Each function of `ctype.h`, and what is planted in its place. The `+` leaves a character as it is.
const CALLS: [(&str, &str); 5] = [
    ("isalnum", "isalpha"),
    ("isalpha", "isalnum"),
    ("isspace", "isblank"),
    ("tolower", "+"),
    ("toupper", "+"),
];

/// Adding 1 to a much larger `double` would not change it.
const LARGEST_REAL: f64 = 1e15;

/// Every mutant of `source`, in source order. All lines keep their numbers.
pub fn mutants(source: &str) -> Vec<Mutant> {
    mutants_with(source, syntax::parse)
}

/// The grammar of C++ has the same names for all that is used here.
pub fn mutants_with(source: &str, parse: fn(&str) -> Option<tree_sitter::Tree>) -> Vec<Mutant> {
    let read = preprocess(source, &mut Macros::default());
    let mut edits: Vec<Edit> = (read.defines.iter())
        .flat_map(|defined| &defined.body)
        .filter_map(|token| Some(Edit::swap(token.range(), token.text, &other_constant(token.text, 1)?)))
        .collect();
    if let Some(tree) = parse(&read.text) {
        let (mut last_statement, passes) = (None, Passes::of(tree.root_node(), &read.text));
        walk(tree.root_node(), |node| {
            if node.kind() == "function_definition" {
                last_statement = node.child_by_field_name("body").and_then(|body| children(body).pop());
            }
            // Without its last `return` a function gives whatever is left in a register.
            if node.kind() != "return_statement" || Some(node) != last_statement {
                edits.extend(
                    edit_of(node, &read.text).map(|it| Edit { is_grave: passes.are_repeated_by(node), ..it }),
                );
            }
            // Array sizes are left alone, because room for one more element is not a mistake.
            node.kind() != "array_declarator"
        });
    }
    edits.sort_by_key(|edit| edit.bytes.start);
    edits.into_iter().filter_map(|edit| edit.apply(source)).collect()
}

struct Edit {
    bytes: Range<usize>,
    new: String,
    what: String,
    is_grave: bool,
}

impl Edit {
    fn new(bytes: Range<usize>, new: String, what: String) -> Edit {
        Edit { bytes, new, what, is_grave: false }
    }

    fn swap(bytes: Range<usize>, old: &str, new: &str) -> Edit {
        Edit::new(bytes, new.to_owned(), format!("`{old}` became `{new}`"))
    }

    fn apply(self, source: &str) -> Option<Mutant> {
        let (before, after) = (source.get(..self.bytes.start)?, source.get(self.bytes.end..)?);
        // `a**p` must not become the start of a comment, nor `a+-b` a decrement.
        let signs = ['+', '-', '*', '/', '&'];
        let gap = |is_needed: bool| if is_needed && self.new.starts_with(signs) { " " } else { "" };
        let text = [before, gap(before.ends_with(signs)), &self.new, gap(after.starts_with(signs)), after];
        Some(Mutant {
            line: before.matches('\n').count() + 1,
            what: self.what,
            text: text.concat(),
            is_grave: self.is_grave,
        })
    }
}

fn edit_of(node: Node, code: &str) -> Option<Edit> {
    let text = text_of(node, code);
    match node.kind() {
        "binary_expression" | "update_expression" | "assignment_expression" => {
            let operator = node.child_by_field_name("operator")?;
            let (old, new) = SWAPS.iter().find(|(old, _)| *old == text_of(operator, code))?;
            Some(Edit::swap(operator.byte_range(), old, new))
        }
        "unary_expression" if text.starts_with(['!', '-']) => {
            let what = format!("dropped the `{}` of `{}`", &text[..1], quote(text));
            Some(Edit::new(node.start_byte()..node.start_byte() + 1, " ".to_owned(), what))
        }
        // `n < 6` would be the same mistake as `n <= 5`, which is planted already.
        "number_literal" if is_strict_bound(node, code) => {
            Some(Edit::swap(node.byte_range(), text, &other_constant(text, -1)?))
        }
        "number_literal" | "char_literal" | "true" | "false" => {
            Some(Edit::swap(node.byte_range(), text, &other_constant(text, 1)?))
        }
        "call_expression" => {
            let function = node.child_by_field_name("function")?;
            let (old, new) = CALLS.iter().find(|(old, _)| *old == text_of(function, code))?;
            let edit = Edit::swap(function.byte_range(), old, new);
            Some(if *new == "+" {
                Edit { what: format!("dropped the `{old}` of `{}`", quote(text)), ..edit }
            } else {
                edit
            })
        }
        "expression_statement" | "break_statement" | "continue_statement" | "return_statement"
            if text.len() > 1 && !text.starts_with("(void)") =>
        {
            let new = format!(";{}", "\n".repeat(text.matches('\n').count()));
            Some(Edit::new(node.byte_range(), new, format!("dropped `{}`", quote(text))))
        }
        "for_statement" | "while_statement" | "do_statement" => {
            let body = node.child_by_field_name("body")?;
            let new = format!("{{ {} break; }}", text_of(body, code));
            Some(Edit::new(body.byte_range(), new, "the loop runs once".to_owned()))
        }
        _ => None,
    }
}

fn is_strict_bound(number: Node, code: &str) -> bool {
    let test = number.parent().filter(|it| it.child_by_field_name("right") == Some(number));
    let operator = test.and_then(|it| it.child_by_field_name("operator"));
    operator.is_some_and(|it| matches!(text_of(it, code), "<" | ">="))
}

/// A constant that is off by `step`, in the same notation where that is easy.
fn other_constant(text: &str, step: i8) -> Option<String> {
    match (text, arithmetic::literal(text)) {
        ("true", _) => Some("false".to_owned()),
        ("false", _) => Some("true".to_owned()),
        (_, Some(value)) if text.starts_with('\'') => {
            let next = u8::try_from(value).ok()?.wrapping_add_signed(step);
            Some(format!("'{}'", next.escape_ascii()))
        }
        (_, Some(value)) => {
            let suffix = &text[text.trim_end_matches(['u', 'U', 'l', 'L']).len()..];
            Some(format!("{}{suffix}", value.checked_add(step.into())?))
        }
        _ if text.contains(|c: char| c.is_ascii_digit()) => {
            let value: f64 = text.trim_end_matches(['f', 'F', 'l', 'L']).parse().ok()?;
            (value.abs() < LARGEST_REAL).then(|| format!("{:?}", value + f64::from(step)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn planted(source: &str) -> Vec<String> {
        mutants(source).iter().map(|mutant| format!("{}: {}", mutant.line, mutant.what)).collect()
    }

    #[test]
    fn each_kind_of_mistake_is_planted_in_source_order() {
        let source =
            "#define LIMIT 3u\nint f(int a) {\n  if (a < LIMIT && !a)\n    a++;\n  return 'a' * 0.5;\n}";
        assert_eq!(
            planted(source),
            [
                "1: `3u` became `4u`",
                "3: `<` became `<=`",
                "3: `&&` became `||`",
                "3: dropped the `!` of `!a`",
                "4: dropped `a++;`",
                "4: `++` became `--`",
                "5: `'a'` became `'b'`",
                "5: `*` became `/`",
                "5: `0.5` became `1.5`",
            ]
        );
    }

    #[test]
    fn only_a_loop_that_repeats_passes_over_an_array_is_grave() {
        let source = "void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
            void pass(int *a, int n) { for (int i = 1; i < n; i++) if (a[i] < a[i - 1]) swap(a + i, a + i - 1); }
            void bubble(int *a, int n) { for (int i = 0; i < n; i++) pass(a, n); }
            void select(int *a, int n) { for (int i = 0; i < n; i++) {
                int k = i; for (int j = i; j < n; j++) if (a[j] < a[k]) k = j;
                swap(&a[i], &a[k]); } }
            void clear(int a[][3]) { for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) a[i][j] = 0; }
            void unload(void) { for (int i = 0; i < 9; i++) while (t[i]) { n *m = t[i]->next; free(t[i]); t[i] = m; } }
            void ask(int *n) { while (scanf(\"%d\", n) != 1) while (getchar() != 10) {} }";
        assert_eq!(Vec::from_iter(mutants(source).iter().filter(|it| it.is_grave).map(|it| it.line)), [3, 4]);
    }

    #[test]
    fn what_cannot_matter_is_left_alone() {
        let source = "#include <a1.h>\n#if 0\n#define N 1\nint a = 1;\n#endif\nchar *s = \"1 < 2\"; // 3 + 4\n\
                      int f(int *p) { char line[80]; (void)p; ; return *p; }";
        assert_eq!(planted(source), [""; 0]);
    }

    #[test]
    fn every_mutant_parses_and_keeps_its_lines() {
        let source = "int f(int a, int *p) {\n  while (a**p > a+-*p)\n    if (a) g(a,\n  '&');\n    else return-a;\n\
                      switch (a) { case 1: break; }\n  return a+++a;\n}\n";
        let all = mutants(source);
        assert!(all.len() > 10);
        for mutant in all {
            assert!(!syntax::parse(&mutant.text).unwrap().root_node().has_error(), "{}", mutant.text);
            assert_eq!(mutant.text.lines().count(), source.lines().count());
        }
    }
}
