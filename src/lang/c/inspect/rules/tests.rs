//! Each rule, on programs that keep it and programs that break it.

use super::*;
use crate::lang::c::inspect::testing::{prototypes, source, symbols};
use crate::lang::symbols::{Kind, Symbols};

const WANTED: [&str; 3] = ["int total(int a)", "void report(void)", "void optional(char c)"];
const BOTH: &str = r#"prototypes = ["total", "report"]"#;

/// Each finding as "line: mistake", with 0 for no line.
fn compiled(rules: &str, text: &str, symbols: &Symbols) -> Vec<String> {
    let rules: Rules = toml::from_str(rules).unwrap();
    let findings = rules.check(&Outline::of(&[source("a.c", text)], symbols), &prototypes(&WANTED));
    findings
        .iter()
        .map(|f| format!("{}: {}", f.notes[0].place.as_ref().map_or(0, |p| p.line), f.mistake))
        .collect()
}

fn found(rules: &str, text: &str) -> Vec<String> {
    compiled(rules, text, &Symbols::default())
}

const NOTHING: [&str; 0] = [];

#[test]
fn an_unknown_rule_is_refused_and_no_rule_is_empty() {
    assert!(toml::from_str::<Rules>("no_gotos = true").is_err());
    assert!(toml::from_str::<Rules>("").unwrap().is_empty());
    assert!(!toml::from_str::<Rules>("no_goto = true").unwrap().is_empty());
}

#[test]
fn a_required_function_has_one_finding_at_most() {
    assert_eq!(
        found(BOTH, "long total(int a) {}\nint main() {}"),
        ["1: `total` has a changed prototype", "0: `report` is missing"]
    );
    assert_eq!(
        found(BOTH, "int total(int a) {}\nvoid report() { total(1); }\nint main() { report(); }"),
        NOTHING
    );
}

#[test]
fn a_function_called_only_by_an_unused_one_is_not_charged_again() {
    let program =
        |total, report| format!("int total(int a) {{{total}}}\nvoid report() {{{report}}}\nint main() {{}}");
    assert_eq!(found(BOTH, &program("", "total(1);")), ["2: `report` is never called"]);
    assert_eq!(found(BOTH, &program("report();", "total(1);")), ["1: `total` is never called"]);
    assert_eq!(found(BOTH, &program("total(a);", "")).len(), 2);
}

#[test]
fn a_call_from_an_unused_helper_or_a_comment_is_no_use() {
    let text = "int total(int a) {}\nvoid helper() { total(1); }\nint main() { /* total(1); */ int total; }";
    assert_eq!(found(r#"prototypes = ["total"]"#, text), ["1: `total` is never called"]);
}

#[test]
fn use_through_a_macro_or_a_table_of_pointers_counts() {
    let text = "#define SUM total\nint total(int a) {}\nvoid report() {}\nvoid (*const steps[])() = {report};\n\
                int main() { SUM(1); steps[0](); }";
    let symbols = symbols(&[
        ("total", Kind::Function, &[]),
        ("report", Kind::Function, &[]),
        ("steps", Kind::Constant, &["report"]),
        ("main", Kind::Function, &["steps"]),
    ]);
    assert_eq!(compiled(BOTH, text, &symbols), NOTHING);
}

#[test]
fn without_a_main_nothing_is_unused() {
    assert_eq!(found(BOTH, "int total(int a) {}\nvoid report() {}"), NOTHING);
}

#[test]
fn only_a_function_beyond_the_wanted_ones_is_extra() {
    let rules = format!("{BOTH}\nno_other_functions = true");
    let program =
        |name| format!("int {name}(int a) {{}}\nvoid report() {{}}\nint main() {{ {name}(1); report(); }}\n");
    assert_eq!(found(&rules, &program("Totals")), ["1: `total` is misspelt"]);
    assert_eq!(found(&rules, &program("sum")), ["0: `total` is missing"]);
    let more = program("total") + "void optional(char c) {}\nstatic void heading() {}";
    assert_eq!(found(&rules, &more), ["5: defines an extra function"]);
}

#[test]
fn constants_and_locals_are_not_globals() {
    let text = "const int A = 1;\nconst char *names[] = {\"a\"};\nconst char *title = \"t\";\n\
                char *const P = 0;\ntypedef const int Fixed;\nFixed B = 2;\nenum e { C };\nstruct s { int m; };\n\
                extern int errno;\nint f(int), *g(void);\n#if 0\nint dead;\n#endif\n\
                int main() { static int calls; int local; const char *title = names[0]; return names[0] == 0; }";
    assert_eq!(found("no_globals = true", text), NOTHING);
}

#[test]
fn the_locals_of_a_function_with_no_result_type_are_not_globals() {
    assert_eq!(found("no_globals = true", "main(int argc, char **argv)\n{\nint local;\n}"), NOTHING);
}

#[test]
fn a_macro_of_a_banned_name_is_fine_unless_it_makes_the_call() {
    let with =
        |body| found(r#"no_calls = ["abs"]"#, &format!("#define abs(x) {body}\nint main() {{ abs(1); }}"));
    assert_eq!(with("(x < 0 ? -x : x)"), NOTHING);
    assert_eq!(with("abs(x)"), ["2: calls `abs`"]);
}

#[test]
fn every_writable_variable_at_file_scope_is_a_global() {
    for declaration in [
        "int v;",
        "int v; int v = 1;",
        "static char v[3] = \"a\";",
        "struct { int m; } v;",
        "int (*v)(int);",
        "char *v[] = {\"a\"};",
        "const char *v;",
        "const char *v[] = {\"a\"}; void f() { v[0] = \"b\"; }",
    ] {
        let text = format!("int main() {{}}\n{declaration}");
        assert_eq!(found("no_globals = true", &text), ["2: uses a global variable"], "{declaration}");
    }
}

#[test]
fn the_compiler_sees_globals_and_constants_through_macros() {
    let text = "#define STATE(n) int n = 0\n#define FIXED const int\nSTATE(count);\nFIXED limit = 1;\n\
                int main() { static int calls; }";
    let symbols = symbols(&[
        ("count", Kind::Variable, &[]),
        ("limit", Kind::Constant, &[]),
        ("calls.0", Kind::Variable, &[]),
        ("calls", Kind::Variable, &[]),
    ]);
    assert_eq!(compiled("no_globals = true", text, &symbols), ["3: uses a global variable"]);
}

#[test]
fn goto_is_found_in_code_and_through_macros_only() {
    let harmless =
        "#define UNUSED goto end\nint main() {\n// goto a;\nputs(\"goto\");\n#if 0\ngoto a;\n#endif\n}";
    assert_eq!(found("no_goto = true", harmless), NOTHING);
    let text = "#define JUMP(to) goto to\n#define RETRY JUMP(a)\nint main() {\na: RETRY;\ngoto a;\n}";
    assert_eq!(found("no_goto = true", text), ["4: uses `goto`", "5: uses `goto`"]);
}

#[test]
fn an_include_counts_unless_it_is_left_out() {
    let rules = r#"includes = ["string.h", "<math.h>"]"#;
    assert_eq!(found(rules, "# include<string.h>\n#include \"math.h\" // roots"), NOTHING);
    assert_eq!(found(rules, "// #include <string.h>\n#if 0\n#include <math.h>\n#endif").len(), 2);
}

#[test]
fn any_alternative_meets_a_required_call() {
    let rules = r#"calls = ["fgets|getline"]"#;
    assert_eq!(found(rules, "int main() { getline(a); }"), NOTHING);
    assert_eq!(found(rules, "int main() { s.fgets(); }"), ["0: does not call `fgets` or `getline`"]);
}

#[test]
fn a_banned_call_is_the_students_and_not_the_compilers() {
    let rules = r#"no_calls = ["puts", "qsort", "printf", "strlen"]"#;
    let text = "int strlen(char *s) {}\nint main() {\nprintf(\"a\\n\"); strlen(\"\"); sort = qsort; }";
    let symbols = symbols(&[("strlen", Kind::Function, &[]), ("main", Kind::Function, &["puts", "qsort"])]);
    assert_eq!(compiled(rules, text, &symbols), ["1: calls `qsort`", "3: calls `printf`"]);
}
