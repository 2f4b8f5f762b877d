//! Picks the file that a Python program starts from, and the files that it imports.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::Regex;

use crate::assignment::Assignment;
use crate::lang::built::Chosen;
use crate::lang::choosing::{likelihood, own_files, pass_over_starter};
use crate::model::submission::{Source, Submission};
use crate::text::base_name;

pub fn is_python_name(file: &str) -> bool {
    file.ends_with(".py")
}

/// The main file is `main.py`, or else one that no other imports. What it does not import is no part of the program.
pub fn choose(submission: &Submission, assignment: Option<&Assignment>) -> Option<Chosen> {
    let all = own_files(submission, assignment, is_python_name);
    let is_imported =
        |file: &Source| all.iter().any(|it| it != file && !is_aside(it) && imports_file(it, file));
    let rank = |it: &Source| (is_aside(it), base_name(&it.name) != "main.py", is_imported(it));
    let best = all.iter().map(rank).min()?;
    let mut mains: Vec<Source> = all.iter().filter(|it| rank(it) == best).cloned().collect();
    pass_over_starter(&mut mains, assignment);
    mains.sort_by_cached_key(|it| Reverse(likelihood(it, assignment)));

    let mut sources = vec![mains[0].clone()];
    while let Some(next) =
        all.iter().find(|file| !sources.contains(file) && sources.iter().any(|it| imports_file(it, file)))
    {
        sources.push(next.clone());
    }
    Some(Chosen { sources, ready: None, flag: Chosen::rivals(&mains, "could be the main file") })
}

/// Whether it is of a kind that no program starts from, such as the student's own tests.
fn is_aside(source: &Source) -> bool {
    let name = base_name(&source.name);
    name.starts_with("test_")
        || name.ends_with("_test.py")
        || matches!(name, "__init__.py" | "test.py" | "tests.py")
        || source.text.trim().is_empty()
}

fn imports_file(source: &Source, file: &Source) -> bool {
    let stem = base_name(file.name.trim_end_matches(".py").trim_end_matches("/__init__"));
    imports(&source.text).iter().any(|path| path.split('.').any(|part| part == stem))
}

/// The dotted paths that may name modules. It reads no syntax, so that it works for a file with errors too.
pub fn imports(text: &str) -> Vec<String> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|(?:\\\n|[^\n;#])*)",
        )
        .expect("a fixed pattern")
    });
    let mut paths = Vec::new();
    for found in IMPORT.captures_iter(text) {
        let from = found.get(1).map_or_else(String::new, |it| format!("{}.", it.as_str()));
        let names = found[2].split(['(', ')', ',', '\\']).filter_map(|it| it.split_whitespace().next());
        paths.extend(names.map(|name| format!("{from}{name}")));
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_are_found_in_every_form_but_not_in_comments() {
        let text = "import a, b.c as d # e\n# import f\nif x: from . import g\nfrom h import (i,\n  j)\nimportant = 1\n";
        assert_eq!(imports(text), ["a", "b.c", "..g", "h.i", "h.j"]);
    }
}
