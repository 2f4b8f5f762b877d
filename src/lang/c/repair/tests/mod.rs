//! Tests of repair against the real compiler. The programs are built, never run.

mod mistakes;
mod properties;

use std::process::Command;

use super::{Depth, Repaired, repair};
use crate::lang::c::diagnostics::{self, Diagnostic};
use crate::model::submission::Source;

/// A right program with something of everything, in the style of Kernighan and Ritchie.
const PROGRAM: &str = r#"#include <stdio.h>
#include <string.h>

#define SHELVES 4

struct Book {
    char title[20];
    int pages;
};

int longest(const struct Book books[], int count);

int longest(const struct Book books[], int count) {
    int best = 0;
    for (int i = 1; i < count; i++) {
        if (books[i].pages > books[best].pages) {
            best = i;
        }
        printf("checked %d\n", i);
    }
    return best;
}

void describe(const struct Book *book) {
    if (book->pages > 300 && (strlen(book->title) > 3 || book->pages % 2 == 0)) {
        printf("%s is long\n", book->title);
    } else {
        puts("short");
    }
    switch (book->title[0]) {
    case 'A':
        puts("first shelf");
        break;
    default:
        break;
    }
}

int main(void) {
    struct Book books[SHELVES];
    int total = 0, filled = 0;
    while (filled < SHELVES) {
        scanf("%19s %d", books[filled].title, &books[filled].pages);
        total += books[filled].pages;
        filled++;
    }
    describe(&books[longest(books, filled)]);
    printf("%d pages\n", total);
    return 0;
}
"#;

fn source(name: &str, text: &str) -> Source {
    Source { name: name.to_owned(), text: text.to_owned() }
}

/// `text` with each first string, which must be in it, replaced once by the second.
fn with(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (right, wrong)| {
        assert!(text.contains(right), "{right}");
        text.replacen(right, wrong, 1)
    })
}

fn compile(sources: &[Source], depth: Depth) -> Vec<Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    for source in sources {
        std::fs::write(folder.path().join(&source.name), &source.text).unwrap();
    }
    let output = Command::new("cc")
        .current_dir(&folder)
        .env("LC_ALL", "C")
        .args(["-std=gnu17", "-Wall", "-Wno-error=implicit-function-declaration"])
        .arg("-fdiagnostics-parseable-fixits")
        .args((depth == Depth::Syntax).then_some("-fsyntax-only"))
        .args(sources.iter().filter(|source| source.is_c_file()).map(|source| &source.name))
        .output()
        .unwrap();
    let found = diagnostics::parse(&String::from_utf8_lossy(&output.stderr));
    assert_eq!(output.status.success(), !found.iter().any(Diagnostic::is_error), "{output:?}");
    found
}

/// The repair of sources that do not build, and how many compiles it took.
fn counted(sources: &[Source], most: usize) -> (Option<Repaired>, usize) {
    let diagnostics = compile(sources, Depth::Link);
    assert!(diagnostics.iter().any(Diagnostic::is_error), "it builds as it is");
    let (mut compiles, mut last_linked) = (0, Vec::new());
    let mut counting = |sources: &[Source], depth| {
        compiles += 1;
        if depth == Depth::Link {
            last_linked = sources.to_vec();
        }
        Ok(compile(sources, depth))
    };
    let repaired = repair(sources, &diagnostics, most, &mut counting).unwrap();
    assert!(repaired.as_ref().is_none_or(|repaired| repaired.sources == last_linked));
    (repaired, compiles)
}

fn repaired(text: &str) -> Option<Repaired> {
    counted(&[source("main.c", text)], 3).0
}
