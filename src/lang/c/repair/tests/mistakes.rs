//! Each kind of mistake: repaired as its author would have, doubted, or left alone.

use super::{PROGRAM, counted, repaired, source, with};

/// Each mistake by itself is one repair, beyond doubt, that gives back the very text of `program`.
fn assert_undone(program: &str, mistakes: &[(&str, &str)]) {
    for mistake in mistakes {
        let found = repaired(&with(program, &[*mistake])).unwrap_or_else(|| panic!("{mistake:?}"));
        assert_eq!(found.sources[0].text, program, "{mistake:?}");
        assert_eq!((found.repairs.len(), found.doubt), (1, None), "{mistake:?}");
    }
}

#[test]
fn missing_extra_and_mistyped_signs_are_repaired() {
    assert_undone(
        PROGRAM,
        &[
            ("filled++;", "filled++"),
            ("filled++;", "filled++:"),
            ("filled < SHELVES", "filled <) SHELVES"),
            ("};", "}"),
            ("int count);", "int count)"),
            ("int main(void) {", "int main(void); {"),
            ("struct Book {", "}struct Book {"),
            ("pages\\n\", total", "pages\\n\" total"),
            (".title, &books", ".title &books"),
            ("== 0)) {", "== 0) {"),
            ("puts(\"short\");", "puts(\"short\"));"),
            ("puts(\"short\");", "puts(\"short\";)"),
            ("books[SHELVES];", "books[SHELVES;"),
            ("1; i < count; i++", "1, i < count, i++"),
            ("case 'A':", "case 'A';"),
            ("puts(\"short\");", "puts\"short\";"),
            ("% 2 == 0", "% 2 = 0"),
            ("book->pages > 300", "book.pages > 300"),
            (".pages) {\n            best", ".pages)\n            best"),
        ],
    );
}

#[test]
fn typos_are_repaired_also_those_that_only_the_linker_sees() {
    assert_undone(
        PROGRAM,
        &[
            ("printf(\"checked", "pritnf(\"checked"),
            ("    describe(&", "    descibe(&"),
            ("int main", "int mian"),
            ("return best", "retrun best"),
            ("while", "whlie"),
            ("} else {", "} esle {"),
            ("int best", "Int best"),
            ("total +=", "totl +="),
            ("book->title[0]", "book->tilte[0]"),
            ("filled < SHELVES", "filled < shelves"),
            ("return 0", "return0"),
        ],
    );
}

#[test]
fn a_misspelt_declaration_is_repaired_and_not_its_uses() {
    assert_undone(
        PROGRAM,
        &[
            (", filled = 0", ", filed = 0"),
            (
                "int longest(const struct Book books[], int count) {",
                "int longets(const struct Book books[], int count) {",
            ),
        ],
    );
}

#[test]
fn typos_in_directives_are_repaired() {
    assert_undone(
        PROGRAM,
        &[
            ("<stdio.h>", "<studio.h>"),
            ("<stdio.h>", "<stdio.h"),
            ("#include <string", "#inlcude <string"),
            ("#include <stdio", "include <stdio"),
            ("SHELVES 4", "SHELVES 4;"),
        ],
    );
}

#[test]
fn a_missing_quote_goes_where_the_format_needs_it() {
    assert_undone(
        PROGRAM,
        &[
            ("pages\\n\", total", "pages\\n, total"),
            ("\"short\"", "\"short"),
            ("\"short\"", "short\""),
            ("'A'", "'A"),
        ],
    );
}

#[test]
fn a_missing_quote_leaves_the_authors_spacing_outside_the_string() {
    let program = "#include <stdio.h>\nint main( void ) {\n  char *words[] = { \"on\", \"off\" };\n  puts( \"lamp\" );\n  return *words[0];\n}\n";
    for mistake in [("off\"", "off"), ("lamp\"", "lamp")] {
        assert_eq!(repaired(&with(program, &[mistake])).unwrap().sources[0].text, program);
    }
}

#[test]
fn a_missing_brace_goes_where_the_indentation_says() {
    assert_undone(
        PROGRAM,
        &[
            ("best = i;\n        }\n", "best = i;\n"),
            ("i);\n    }\n", "i);\n"),
            ("return best;\n}\n", "return best;\n"),
            ("filled++;\n    }\n", "filled++;\n"),
            ("return 0;\n}\n", "return 0;\n"),
        ],
    );
}

#[test]
fn a_missing_brace_is_written_in_the_authors_style() {
    let body = |open: &str, inside: &str, close: &str| {
        let block = |header: &str, line: &str| format!("    {header}{open}\n{inside}{line}\n{close}}}\n");
        let blocks =
            [block("if (n)", "n++;"), block("while (n < 9)", "n += 2;"), block("if (n > 3)", "n--;")];
        format!("int main(void) {{\n    int n = 1;\n{}    n *= 2;\n    return n;\n}}\n", blocks.concat())
    };
    // Allman, GNU, Whitesmiths and banner.
    for (open, inside, close) in [
        ("\n    {", "        ", "    "),
        ("\n      {", "        ", "      "),
        ("\n        {", "        ", "        "),
        (" {", "        ", "        "),
    ] {
        let program = body(open, inside, close);
        let (closed, opened) = (format!("n += 2;\n{close}}}"), format!("9){open}"));
        for mistake in [(closed.as_str(), "n += 2;"), (opened.as_str(), "9)")] {
            assert_eq!(repaired(&with(&program, &[mistake])).unwrap().sources[0].text, program);
        }
    }
}

#[test]
fn an_extra_brace_is_taken_from_where_the_indentation_says() {
    let found = repaired(&with(PROGRAM, &[("filled++;\n    }\n", "filled++;\n    }\n    }\n")])).unwrap();
    assert_eq!(found.sources[0].text, with(PROGRAM, &[("filled++;\n    }\n", "filled++;\n    }\n\n")]));
}

#[test]
fn three_errors_are_reported_on_the_lines_of_the_original() {
    let mistakes = [
        ("return best;\n}\n", "return best;\n"),
        ("puts(\"short\");", "puts(\"short\";"),
        ("scanf", "scnaf"),
    ];
    let (found, compiles) = counted(&[source("main.c", &with(PROGRAM, &mistakes))], 3);
    let found = found.unwrap();
    let listed: Vec<_> = found.repairs.iter().map(|it| (it.place.line, it.what.as_str())).collect();
    assert_eq!(
        listed,
        [(21, "added the missing `}`"), (27, "added the missing `)`"), (42, "changed `scnaf` to `scanf`")]
    );
    assert_eq!(
        (&*found.repairs[0].before, &*found.repairs[0].after),
        ("    return best;", "    return best;\n}")
    );
    assert_eq!((found.sources[0].text.as_str(), compiles), (PROGRAM, 3));
}

#[test]
fn errors_on_one_line_or_the_next_are_told_apart() {
    for mistakes in [
        [("total += books[filled].pages;", "totl += books[filled].pages"), ("", "")],
        [("books[SHELVES];", "books[SHELVES]"), ("int total", "itn total")],
        [("return best;\n}\n", "return best;\n"), ("void describe", "viod describe")],
        [("return 0;\n}\n", "return 0\n"), ("", "")],
        [("void describe(const", "viod describe(cosnt"), ("", "")],
        [
            ("best = i;\n        }\n", "best = i;\n"),
            (
                "longest(const struct Book books[], int count) {",
                "lonest(const struct Book books[], int count) {",
            ),
        ],
    ] {
        let found = repaired(&with(PROGRAM, &mistakes)).unwrap_or_else(|| panic!("{mistakes:?}"));
        assert_eq!((found.sources[0].text.as_str(), found.repairs.len()), (PROGRAM, 2), "{mistakes:?}");
    }
}

#[test]
fn one_error_more_than_allowed_is_not_repaired() {
    let text = with(PROGRAM, &[("filled++;", "filled++"), ("best = i;", "best = i")]);
    let sources = [source("main.c", &text)];
    assert_eq!(counted(&sources, 0), (None, 0));
    assert_eq!(counted(&sources, 1).0, None);
    assert_eq!(counted(&sources, 2).0.unwrap().repairs.len(), 2);
}

#[test]
fn one_misspelling_is_one_error_however_often_it_was_typed() {
    let found = repaired(&PROGRAM.replace("printf", "print")).unwrap();
    assert_eq!(found.sources[0].text, PROGRAM);
    assert_eq!(found.repairs.len(), 1);
    assert_eq!(found.repairs[0].what, "changed `print` to `printf` in 3 places");
}

#[test]
fn pasted_characters_of_one_kind_are_one_error_and_messages_keep_theirs() {
    let program =
        with(PROGRAM, &[("\"short\"", "\"it’s short\""), ("\"first shelf\"", "\"“first”\u{a0}shelf\"")]);
    let quotes =
        [("\"it’s short\"", "“it’s short”"), ("'A'", "‘A’"), ("\"checked %d\\n\"", "\"checked %d\\n”")];
    let found = repaired(&with(&program, &quotes)).unwrap();
    assert_eq!((&found.sources[0].text, found.repairs.len()), (&program, 1));

    // The dash is there because clang only warns about the spaces.
    let spaces =
        [("int best = 0;", "int\u{a0}best\u{a0}= 0 – 0;"), ("    return 0", "\u{a0}\u{a0}  return 0")];
    let found = repaired(&with(&program, &spaces)).unwrap();
    assert_eq!(
        (found.sources[0].text.clone(), found.repairs.len()),
        (with(&program, &[("best = 0", "best = 0 - 0")]), 2)
    );
}

#[test]
fn an_error_is_repaired_in_the_file_that_has_it() {
    let right = [
        source("main.c", "#include \"shapes.h\"\nint main(void) {\n    return area(2);\n}\n"),
        source("shapes.c", "#include \"shapes.h\"\nint area(int side) {\n    return side * side;\n}\n"),
        source("shapes.h", "int area(int side);\n"),
    ];
    for (file, mistake) in
        [(2, (";", "")), (1, ("area", "aera")), (0, ("shapes.h", "shpaes.h")), (1, ("side;", "side"))]
    {
        let mut sources = right.clone();
        sources[file].text = with(&right[file].text, &[mistake]);
        let found = counted(&sources, 3).0.unwrap_or_else(|| panic!("{mistake:?}"));
        assert_eq!(found.sources, right);
        assert_eq!(found.repairs[0].place.file, right[file].name);
    }
}

#[test]
fn syntax_that_only_the_compiler_knows_does_not_get_in_the_way() {
    let program = with(
        PROGRAM,
        &[
            (
                "#define SHELVES 4",
                "#define SHELVES 4\n#define FOREVER for (;;)\n#if 0\nnot C at all (\n#endif",
            ),
            (
                "int best = 0;",
                "int best = ({ 0; });\n    __typeof__(best) spare = best ?: 0;\n    best = spare;",
            ),
            ("    describe(&", "    FOREVER {\n        break;\n    }\n    describe(&"),
        ],
    );
    assert_undone(
        &program,
        &[("filled++;", "filled++"), ("total +=", "totl +="), ("int pages;", "itn pages;")],
    );
}

#[test]
fn an_error_is_repaired_in_the_branch_that_the_compiler_takes() {
    for opening in
        ["#if SHELVES > 9\n#elif SHELVES == 4", "#ifdef __GNUC__", "#define A\n#undef A\n#ifndef A"]
    {
        let branches = format!("{opening}\n        filled++;\n#else\n        not C (\n#endif");
        assert_undone(&with(PROGRAM, &[("        filled++;", &branches)]), &[("filled++;", "filled++")]);
    }
}

#[test]
fn an_error_next_to_a_macro_is_repaired_at_its_use() {
    assert_undone(&with(PROGRAM, &[("n\", total", "n\", SHELVES")]), &[("n\", SHELVES", "n\" SHELVES")]);
}

#[test]
fn repairs_that_tie_and_differ_in_meaning_raise_a_doubt() {
    let found = repaired("int main(void) {\n    int row1 = 1, row2 = 2;\n    return row1 + row2 + row;\n}\n");
    let doubt = found.unwrap().doubt.unwrap();
    assert!(doubt.contains("line 3 of main.c") && doubt.contains("differ in meaning"), "{doubt}");
}

#[test]
fn what_needs_a_declaration_or_a_statement_is_not_minor() {
    for mistake in [
        ("for (int i = 1;", "for (i = 1;"),
        ("int best = 0;", "int first = 0;\n    best = first;"),
        ("int total = 0,", "bool done;\n    int total = 0,"),
        ("best = i;", "best = max(best, i);"),
        ("best = i;", "best = ;"),
        ("best = i;", "if (i)"),
        ("best = i;", "best"),
        ("count; i++)", "count)"),
        ("return best;", "return i;"),
        ("n\", total)", "n\", )"),
        ("best = i;", "if best = i;"),
        ("} else {", "} else (book->pages < 9) {"),
        ("longest(books, filled)", "longest(books)"),
        ("<string.h>", "<iostream>"),
    ] {
        assert_eq!(repaired(&with(PROGRAM, &[mistake])), None, "{mistake:?}");
    }
}

#[test]
fn pseudocode_is_given_up_after_few_compiles() {
    let text = "int main(void) {\n    ask the user for a title\n    for each book in the list:\n        print it\n}\n";
    let (found, compiles) = counted(&[source("main.c", text)], 3);
    assert!(found.is_none() && compiles <= 3, "{found:?} after {compiles}");
}
