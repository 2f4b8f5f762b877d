use proptest::prelude::*;

use super::*;

fn source(text: &str) -> [Source; 1] {
    [Source { name: "a.c".into(), text: text.into() }]
}

/// The words of the edit that turns the one `main` into the other.
fn slip(wrong: &str, right: &str) -> Option<&'static str> {
    let whole =
        |body: &str| source(&format!("int main(void) {{\n  int a, b; char c, s[9]; double x;\n  {body}\n}}"));
    let squeezed = |sources: &[Source]| sources[0].text.replace([' ', '\n'], "");
    let mends =
        |edit: &Edit| squeezed(&Change::apply(&edit.changes, &whole(wrong))) == squeezed(&whole(right));
    catalogue(&whole(wrong)).edits.into_iter().find(mends).map(|edit| edit.what)
}

#[test]
fn each_kind_of_slip_has_its_edit_and_its_words() {
    for (wrong, right, words) in [
        ("while (a < b) a++;", "while (a <= b) a++;", "the loop stops one too early"),
        (
            "if (a < b && a < 3) a++; if (b > a) b++;",
            "if (a <= b && a <= 3) a++; if (b >= a) b++;",
            "are equal",
        ),
        ("if (a = 1) b++;", "if (a == 1) b++;", "`=` stands"),
        ("if (1 < a < 5) b++;", "if (1 < a && a < 5) b++;", "chained"),
        ("if (c == 'a' || 'b') b++;", "if (c == 'a' || c == 'b') b++;", "stands alone"),
        ("if (s == \"no\") b++;", "if (strcmp(s, \"no\") == 0) b++;", "strings"),
        ("x = a / b;", "x = (double)a / b;", "fraction is lost"),
        ("x = a + b / 2.0;", "x = (a + b) / 2.0;", "parentheses"),
        ("int *p = malloc(a);", "int *p = malloc((a) * sizeof *p);", "not bytes"),
        (
            "int *p; p = (int *)calloc(a, sizeof(p));",
            "int *p; p = (int *)calloc(a, sizeof *p);",
            "wrong thing",
        ),
        ("int *p = malloc(sizeof(int));", "int *p = malloc(a * sizeof(int));", "only one item"),
        (
            "while (!feof(f)) { fgets(s, 9, f); a++; }",
            "while (!feof(f)) { if (!fgets(s, 9, f)) break; a++; }",
            "once more",
        ),
        (
            "do { int n = getc(f); a += n; } while (feof(f) == 0);",
            "do { int n = getc(f); if (feof(f)) break; a += n; } while (feof(f) == 0);",
            "once more",
        ),
        ("f = fopen(s, \"wb\");", "f = fopen(s, \"ab\");", "is emptied"),
        (
            "FILE *f; while (getc(f) > 0) a++; while (fgets(s, 9, f)) b++;",
            "FILE *f; while (getc(f) > 0) a++; rewind(f); while (fgets(s, 9, f)) b++;",
            "its start",
        ),
        ("scanf(\"%d\", &a); gets(s);", "scanf(\"%d\", &a); getchar(); gets(s);", "next answer"),
        ("char d = c; d += a;", "int d = c; d += a;", "`char` is too small"),
        ("a =+ b;", "a += b;", "`=+`"),
        ("b = a * a;", "b = a * b;", "wrong variable"),
        ("scanf(\"%d %d\", a, b);", "scanf(\"%d %d\", &a, &b);", "`&` is missing"),
        ("scanf(\"%f\", &x);", "scanf(\"%lf\", &x);", "format"),
        ("printf(\"%d:%d\", a, b);", "printf(\"%d:%02d\", a, b);", "width"),
        ("if (a); b++;", "if (a) b++;", "stray"),
        ("if (a)\n    a++;\n    b++;", "if (a) { a++; b++; }", "braces"),
        (
            "switch (a) { case 1: b++; case 2: b--; }",
            "switch (a) { case 1: b++; break; case 2: b--; }",
            "`break`",
        ),
        ("if (a) b++; if (b) a++; if (c) a--;", "if (a) b++; else if (b) a++; else if (c) a--;", "`else`"),
        ("int n; n += a;", "int n = 0; n += a;", "before it is given"),
        ("while (a--) { while (c--) b++; }", "while (a--) { b = 0; while (c--) b++; }", "set back"),
        ("a++; if (b) c++;", "a++; if (b) { a--; c++; }", "counted before"),
        ("putchar(c);", "putchar(toupper(c));", "wrong case"),
        ("a = rand(); srand(time(0));", "srand(time(NULL)); a = rand();", "after the first draw"),
        ("srand(1); a = rand();", "srand(time(NULL)); a = rand();", "a constant"),
        ("a = rand();", "srand(time(NULL)); a = rand();", "never called"),
        (
            "while (a--) { srand(time(0)); b = rand(); }",
            "srand(time(NULL)); while (a--) { b = rand(); }",
            "again",
        ),
        ("int h = x / 2; printf(\"%d\", h);", "double h = x / 2; printf(\"%.0f\", h);", "has a fraction"),
    ] {
        assert!(
            slip(wrong, right).is_some_and(|what| what.contains(words)),
            "{wrong}: {:?}",
            slip(wrong, right)
        );
    }
}

#[test]
fn no_statement_is_moved_to_where_its_variable_is_not_known() {
    let moved = |test: &str, last: &str| {
        slip(&format!("for ({test}) {{ b++; {last} }}"), &format!("for ({test}) {{ b++; }} {last}")).is_some()
    };
    assert!(moved("a = 0; a < 3; a++", "s[a] = 0;") && moved("int i = 0; i < 3; i++", "s[0] = 0;"));
    assert!(!moved("int i = 0; i < 3; i++", "s[i] = 0;"));
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn no_edit_moves_a_line_even_in_damaged_code(cut in 0..2400_usize, length in 0..30_usize, put in "[é;{}()\n\"'%a1 ]{0,3}") {
        let mut text = include_str!("../../../../reference/duel/solution.c").to_owned();
        text.replace_range(cut.min(text.len())..(cut + length).min(text.len()), &put);
        let (sources, lines) = (source(&text), text.matches('\n').count());
        for edit in catalogue(&sources).edits {
            prop_assert_eq!(Change::apply(&edit.changes, &sources)[0].text.matches('\n').count(), lines, "{}", edit.what);
        }
    }
}
