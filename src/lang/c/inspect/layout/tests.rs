//! One program printed in many styles, which must all pass, and then spoilt in many ways.

use super::*;
use crate::lang::c::inspect::testing::outlined;

/// One statement, heading or closing brace a line. `>` marks a body without braces.
const PROGRAM: &str = "int count(int n) {\nint total = 0;\nfor (int i = 0; i < n; i++) {\nif (i % 2) {\n\
    total++;\nnote(i);\n}\nelse if (i % 3) {\ntotal--;\n}\nelse {\nwhile (wait())\n>note(0);\nnote(1);\n}\n}\n\
    return total;\n}\nint main(void) {\nint n = ask();\ndo {\nn--;\nshow(n);\n}\nwhile (n > 9);\nswitch (n) {\n\
    case 1:\nshow(1);\nbreak;\ncase 2:\ndefault:\nif (n) {\nshow(2);\n}\nbreak;\n}\nif (n)\n>show(3);\nelse\n\
    >show(4);\nreturn count(n);\n}";

/// Offsets from the heading, in steps.
#[derive(Clone, Copy, Debug)]
struct Style {
    /// `None` for a brace at the end of the heading's line.
    open: Option<usize>,
    body: usize,
    close: usize,
}

const ATTACHED: Style = Style { open: None, body: 1, close: 0 };
const ALLMAN: Style = Style { open: Some(0), body: 1, close: 0 };
const GNU: Style = Style { open: Some(1), body: 2, close: 1 };
const WHITESMITHS: Style = Style { open: Some(1), body: 1, close: 1 };
const RATLIFF: Style = Style { open: None, body: 1, close: 1 };

fn printed(functions: Style, blocks: Style, step: &str, indents_cases: bool) -> String {
    let (mut lines, mut open) = (Vec::new(), Vec::new());
    let mut put = |level: usize, text: &str| lines.push(step.repeat(level) + text);
    let mut level = 0;
    for line in PROGRAM.lines() {
        if let Some(heading) = line.strip_suffix(" {") {
            let style = if open.is_empty() { functions } else { blocks };
            put(level, if style.open.is_some() { heading } else { line });
            style.open.inspect(|offset| put(level + offset, "{"));
            open.push((level, style));
            level += style.body + usize::from(indents_cases && line.starts_with("switch"));
        } else if line == "}" {
            let (heading, style) = open.pop().unwrap();
            put(heading + style.close, line);
            level = heading;
        } else if let Some(body) = line.strip_prefix('>') {
            put(level + 1, body);
        } else {
            put(level - usize::from(line.ends_with(':')), line);
        }
    }
    lines.join("\n")
}

fn tidy() -> String {
    printed(ATTACHED, ATTACHED, "    ", true)
}

/// `text` with `change` applied to each line and its number.
fn changed(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().zip(1..).map(|(line, number)| change(number, line) + "\n").collect()
}

fn faulty_lines(text: &str) -> Vec<usize> {
    outlined(text, layout).faults.iter().map(|fault| fault.place.as_ref().unwrap().line).collect()
}

fn assert_clean(text: &str) {
    assert_eq!(outlined(text, layout), Layout::default(), "\n{text}");
}

fn styles() -> impl Iterator<Item = (Style, Style)> {
    let same = [ATTACHED, ALLMAN, WHITESMITHS, RATLIFF].map(|style| (style, style));
    same.into_iter().chain([(ALLMAN, ATTACHED), (ATTACHED, ALLMAN), (ALLMAN, GNU), (ALLMAN, WHITESMITHS)])
}

#[test]
fn every_consistent_style_is_clean() {
    for (functions, blocks) in styles() {
        for step in ["  ", "   ", "    ", "        ", "\t"] {
            for indents_cases in [true, false] {
                assert_clean(&printed(functions, blocks, step, indents_cases));
            }
        }
    }
}

#[test]
fn cuddled_horstmann_and_lisp_braces_are_clean() {
    let joined =
        |text: &str, pattern, with| regex::Regex::new(pattern).unwrap().replace_all(text, with).into_owned();
    assert_clean(&joined(&tidy(), r"\}\n *(else|while)", "} $1"));
    assert_clean(&joined(&printed(ALLMAN, ALLMAN, "    ", true), r"\{\n *", "{   "));
    assert_clean(&joined(&tidy(), r"\n *\}", " }"));
}

#[test]
fn tabs_and_spaces_that_line_up_are_clean() {
    assert_clean(&tidy().replace("        ", "\t"));
    assert_clean(&changed(&tidy(), |n, line| line.replace("    ", if n % 2 == 0 { "\t" } else { "    " })));
}

#[test]
fn what_has_no_one_right_place_is_free() {
    assert_clean(
        "int f(int a,\n  int b)\n{\n    int t[] = {\n 1,\n          2 };\n// note\n      /* note */\n\
         again:\n    if (a) { g(); }\n    if (b) g();\n    if (a) {\n        g(a,\n  b);\n    }\n\
         #ifdef __GNUC__\n        g();\n#else\n g();\n#endif\n    if (a &&\n        b)\n    {\n        g();\n    }\n\
         \x20   while (a) // why\n    {\n        g(); g();\n    }\n    if (a)\n        g();\n    else\n    if (b)\n\
         \x20       g();\n    switch (a) {\n    case 1: g();\n            g();\n    case 2: {\n        g();\n    }\n\
         \x20   break;\n    case 3:\n    {\n        g();\n    }\n    }\n    for (;;) for (;;) {\n        g();\n    }\n}",
    );
}

#[test]
fn a_function_from_a_template_may_have_other_braces() {
    assert_clean(&(tidy() + "\nvoid given(int a)\n{\n    if (a)\n    {\n        g();\n    }\n}"));
}

#[test]
fn function_bodies_may_have_a_step_of_their_own() {
    assert_clean(&changed(&tidy(), |_, line| line.strip_prefix("  ").unwrap_or(line).to_owned()));
}

#[test]
fn a_function_with_another_step_is_one_fault() {
    let text = tidy() + "\nvoid given(int a) {\n  if (a) {\n    while (a)\n      g();\n  }\n}";
    assert_eq!(faulty_lines(&text), [PROGRAM.lines().count() + 1]);
}

#[test]
fn one_misplaced_line_is_at_most_one_fault_and_costs_nothing() {
    for (functions, blocks) in styles() {
        let text = printed(functions, blocks, "    ", true);
        let mut noticed = 0;
        for shift in 1..=text.lines().count() {
            let spoilt = changed(&text, |n, line| format!("{}{line}", if n == shift { " " } else { "" }));
            let Layout { faults, badness } = outlined(&spoilt, layout);
            assert!(faults.len() <= 1 && badness == 0, "{faults:?}\n{spoilt}");
            noticed += usize::from(faulty_lines(&spoilt) == [shift]);
        }
        assert!(noticed + 3 >= text.lines().count(), "{noticed}\n{text}");
    }
}

#[test]
fn one_misplaced_block_is_one_fault() {
    for block in [3..=16, 4..=15, 5..=6] {
        let spoilt =
            changed(&tidy(), |n, line| format!("{}{line}", if block.contains(&n) { "  " } else { "" }));
        assert_eq!(faulty_lines(&spoilt), [*block.start()]);
    }
}

#[test]
fn a_brace_in_another_style_is_a_fault() {
    assert_eq!(faulty_lines(&tidy().replace("i++) {", "i++)\n    {")), [4]);
    assert_eq!(faulty_lines(&tidy().replace("total--;\n        }", "total--; }")), [9]);
}

#[test]
fn badness_grows_with_the_share_of_faults() {
    let badness = |every: usize| {
        let shift = |n: usize| if n.is_multiple_of(every) { 1 + n % 3 } else { 0 };
        outlined(&changed(&tidy(), |n, line| " ".repeat(shift(n)) + line), layout).badness
    };
    assert_eq!(badness(20), 0);
    assert!((1..50).contains(&badness(7)), "{}", badness(7));
    assert!(badness(1) > 90, "{}", badness(1));
}

#[test]
fn one_block_left_flat_in_a_short_program_costs_nothing() {
    let text = "int main() {\n  a();\n  b();\n  while (c()) {\n  d();\n  e();\n  f();\n  }\n  g();\n}";
    assert_eq!((faulty_lines(text), outlined(text, layout).badness), (vec![5], 0));
}

#[test]
fn no_indentation_is_bad_however_short_the_program() {
    for text in [&printed(ALLMAN, ALLMAN, "", true), "int main() {\na();\nb();\nreturn 0;\n}"] {
        assert!(outlined(text, layout).badness > 90, "{text}");
    }
}

#[test]
fn a_function_with_no_result_type_is_judged() {
    for (functions, blocks) in styles() {
        assert_clean(&printed(functions, blocks, "  ", true).replace("int main", "main"));
    }
    assert_eq!(faulty_lines("main() {\n  a();\n   b();\n  c();\n}"), [3]);
}

#[test]
fn a_function_that_macros_disguise_is_not_judged() {
    assert_clean(
        "#define EACH(i) for (int i = 0; i < 9; i++)\nint f() {\n  EACH(i) {\n    g(i);\n  }\n  g(0);\n}",
    );
}

#[test]
fn only_a_comment_with_words_counts_as_one() {
    assert!(outlined("//////\nchar *s = \"/* text */\";", lacks_comments));
    assert!(!outlined("#define N 1 // rows", lacks_comments));
}
