//! Sorts files that may hold several programs into those programs, by what each includes, imports and calls.
//!
//! Nothing is built for this, since a program that does not compile must still be told from its neighbours.

use std::collections::HashSet;

use super::c::syntax::tokens::{Kind, Token, tokens};
use super::c::syntax::{defines_main, includes};
use crate::assignment::stem;
use crate::model::submission::Source;
use crate::text::base_name;

const HEADERS: [&str; 4] = ["h", "hh", "hpp", "hxx"];
/// Files that are compiled one by one and then linked.
const LINKED: [&str; 5] = ["c", "cc", "cpp", "cxx", "c++"];
/// Makes its folder a Python package, and is no program.
const PACKAGE: &str = "__init__";

/// One file, and all that it needs.
pub struct ProgramFiles {
    /// Places among the sources, with that file's first.
    pub files: Vec<usize>,
    /// It is C or C++ with no `main`, so it cannot be run by itself.
    pub lacks_main: bool,
    /// Another file needs it, and nothing says that it is a program too.
    pub is_helper: bool,
}

/// What one file offers and asks for.
#[derive(Default)]
struct Outline<'s> {
    extension: &'s str,
    has_main: bool,
    /// The names of the files that it includes, or the dotted paths that it imports.
    brings_in: Vec<String>,
    declared: HashSet<&'s str>,
    defined: HashSet<&'s str>,
    /// Those of `defined` that other files can use.
    offered: HashSet<&'s str>,
    used: HashSet<&'s str>,
}

/// One for each file that is no header or package, in the order of the sources.
pub fn programs(sources: &[Source]) -> Vec<ProgramFiles> {
    let outlines: Vec<Outline> = sources.iter().map(Outline::of).collect();
    let brought_in: Vec<Vec<usize>> =
        (0..sources.len()).map(|at| brought_in(sources, &outlines, at)).collect();
    let own = (0..sources.len())
        .filter(|at| !HEADERS.contains(&outlines[*at].extension) && stem(&sources[*at].name) != PACKAGE);
    let all: Vec<Vec<usize>> = own.map(|at| needed_by(at, sources, &outlines, &brought_in)).collect();
    let program = |files: &Vec<usize>| {
        let outline = &outlines[files[0]];
        // Of files that need each other, the first stands for them all.
        let needs_it = |other: &Vec<usize>| {
            other[1..].contains(&files[0]) && (!files.contains(&other[0]) || other[0] < files[0])
        };
        let is_helper = !outline.has_main && all.iter().any(needs_it);
        ProgramFiles { files: files.clone(), lacks_main: outline.is_library(), is_helper }
    };
    all.iter().map(program).collect()
}

fn needed_by(
    first: usize,
    sources: &[Source],
    outlines: &[Outline],
    brought_in: &[Vec<usize>],
) -> Vec<usize> {
    let (mut files, mut followed) = (vec![first], 0);
    loop {
        while let Some(file) = files.get(followed) {
            let more: Vec<usize> =
                brought_in[*file].iter().copied().filter(|it| !files.contains(it)).collect();
            files.extend(more);
            followed += 1;
        }
        let any = |holds: &dyn Fn(&Outline) -> bool| files.iter().any(|at| holds(&outlines[*at]));
        // A name that is only used may be a local variable's, or the C library's.
        let is_lacking = |name: &&str| {
            any(&|it| it.declared.contains(name))
                && any(&|it| it.used.contains(name))
                && !any(&|it| it.defined.contains(name))
        };
        let libraries = (0..sources.len()).filter(|at| outlines[*at].is_library() && !files.contains(at));
        match nearest(sources, first, libraries.filter(|at| outlines[*at].offered.iter().any(is_lacking))) {
            Some(library) => files.push(library),
            None => return files,
        }
    }
}

/// The files that one names. A header also brings the file that goes with it, unless that is a program.
fn brought_in(sources: &[Source], outlines: &[Outline], at: usize) -> Vec<usize> {
    let (outline, others) = (&outlines[at], || (0..sources.len()).filter(|other| *other != at));
    let is_named = |other: usize, name: &str| match outline.is_c_like() {
        true => base_name(&sources[other].name).eq_ignore_ascii_case(name),
        false => outlines[other].extension == outline.extension && is_module(&sources[other].name, name),
    };
    let named =
        outline.brings_in.iter().map(|name| nearest(sources, at, others().filter(|it| is_named(*it, name))));
    let goes_with_it = |other: &usize| {
        HEADERS.contains(&outline.extension)
            && outlines[*other].is_library()
            && stem(&sources[*other].name) == stem(&sources[at].name)
    };
    let mut files: Vec<usize> =
        named.chain([nearest(sources, at, others().filter(goes_with_it))]).flatten().collect();
    files.sort_unstable();
    files.dedup();
    files
}

/// Each module that a line of Python may import, with its packages: `from a import b` gives `a` and `a.b`.
fn imported(line: &str) -> Vec<String> {
    let code = line.split(['#', ';']).next().unwrap_or_default().trim();
    let (from, names) = match code.strip_prefix("from ").and_then(|rest| rest.split_once(" import")) {
        Some((from, names)) => (format!("{}.", from.trim()), names),
        None => (String::new(), code.strip_prefix("import ").unwrap_or_default()),
    };
    let names = names.split([',', '(', ')']).filter_map(|it| it.split_whitespace().next());
    let with_packages = |path: String| {
        let steps: Vec<&str> = path.split('.').filter(|it| !it.is_empty()).collect();
        (1..=steps.len()).map(|end| steps[..end].join(".")).collect::<Vec<_>>()
    };
    names.map(|name| format!("{from}{name}")).chain([from.clone()]).flat_map(with_packages).collect()
}

fn is_module(file: &str, path: &str) -> bool {
    let own = format!(".{}", file.rsplit_once('.').map_or(file, |it| it.0).replace('/', "."));
    own.strip_suffix(&format!(".{PACKAGE}")).unwrap_or(&own).ends_with(&format!(".{path}"))
}

/// The one whose folder has most in common with that of `from`, and then the one that lies highest.
fn nearest(sources: &[Source], from: usize, among: impl Iterator<Item = usize>) -> Option<usize> {
    let folders = |at: usize| sources[at].name.rsplit_once('/').into_iter().flat_map(|it| it.0.split('/'));
    let shared = |at: usize| folders(at).zip(folders(from)).take_while(|(one, other)| one == other).count();
    among.min_by_key(|at| (std::cmp::Reverse(shared(*at)), folders(*at).count()))
}

impl<'s> Outline<'s> {
    fn of(source: &'s Source) -> Outline<'s> {
        let extension = base_name(&source.name).rsplit_once('.').map_or("", |(_, extension)| extension);
        let mut outline = Outline { extension, ..Outline::default() };
        if !outline.is_c_like() {
            outline.brings_in = source.text.lines().flat_map(imported).collect();
            return outline;
        }
        outline.has_main = defines_main(&source.text);
        let quoted = includes(&source.text).into_iter().filter(|it| it.is_quoted);
        outline.brings_in = quoted.map(|it| base_name(&it.name.replace('\\', "/")).to_owned()).collect();
        let (mut head, mut depth) = (Vec::new(), 0_usize);
        for token in
            tokens(&source.text).into_iter().filter(|it| it.kind != Kind::Comment && !it.in_directive)
        {
            let text = token.text;
            if depth > 0 {
                outline.used.extend((token.kind == Kind::Word).then_some(text));
            } else if matches!(text, ";" | "{") {
                outline.add(&std::mem::take(&mut head), text == "{");
            } else {
                head.push(token);
            }
            depth = (depth + usize::from(text == "{")).saturating_sub(usize::from(text == "}"));
        }
        outline
    }

    /// `head` is what stands at file scope before a `;` or a body.
    fn add(&mut self, head: &[Token<'s>], has_body: bool) {
        let has = |word: &str| head.iter().any(|it| it.text == word);
        let mut depth = 0_usize;
        let is_between_names = |token: &Token| {
            depth = (depth + usize::from(token.text == "(")).saturating_sub(usize::from(token.text == ")"));
            depth == 0 && token.text == ","
        };
        for piece in head.split(is_between_names) {
            let end = piece.iter().position(|it| matches!(it.text, "(" | "=" | "[")).unwrap_or(piece.len());
            let is_function = piece.get(end).is_some_and(|it| it.text == "(");
            let is_type = has("typedef") || has_body && end == piece.len();
            let Some(name) = piece[..end].last().filter(|it| it.kind == Kind::Word && !is_type) else {
                continue;
            };
            if !has_body && (is_function || has("extern")) {
                self.declared.insert(name.text);
            } else {
                self.defined.insert(name.text);
                self.offered.extend((!has("static")).then_some(name.text));
            }
        }
    }

    fn is_c_like(&self) -> bool {
        HEADERS.contains(&self.extension) || LINKED.contains(&self.extension)
    }

    fn is_library(&self) -> bool {
        LINKED.contains(&self.extension) && !self.has_main
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each program that is no helper, as the names of its files.
    fn sorted(files: &[(&str, &str)]) -> Vec<String> {
        let sources: Vec<Source> = files
            .iter()
            .map(|(name, text)| Source { name: name.to_string(), text: text.to_string() })
            .collect();
        let names = |it: ProgramFiles| it.files.iter().map(|at| files[*at].0).collect::<Vec<_>>().join(" ");
        programs(&sources).into_iter().filter(|it| !it.is_helper).map(names).collect()
    }

    #[test]
    fn a_program_takes_its_headers_and_the_files_that_define_what_it_declares() {
        let files = [
            ("a.c", "#include \"list.h\"\nint main(void) { }"),
            (
                "b.c",
                "int half(int, int), twice(int); extern int base; int main(void) { return twice(base); }",
            ),
            ("base.c", "int other = 1, base = 2;"),
            ("list.c", "#include \"list.h\"\n"),
            ("list.h", ""),
            ("maths.c", "int twice(int n) { return 2 * n; }"),
        ];
        assert_eq!(sorted(&files), ["a.c list.h list.c", "b.c base.c maths.c"]);
    }

    #[test]
    fn functions_that_only_share_a_name_or_a_header_with_a_program_stay_apart() {
        let files = [
            ("a.c", "#include \"lab.h\"\nint max(int a, int b) { return a; } int abs(int n) { return n; }"),
            ("b.c", "#include \"lab.h\"\nint main(void) { return abs(3); }"),
            ("c.c", "int max(int, int); int main(void) { return max(1, 2); } int max(int a, int b) { }"),
            ("lab.h", "int max(int, int);"),
        ];
        assert_eq!(sorted(&files), ["a.c lab.h", "b.c lab.h", "c.c"]);
    }

    #[test]
    fn of_two_files_with_one_name_the_nearer_is_meant() {
        let main = "#include \"u.h\"\nint main() { }";
        let files =
            [("1/m.c", main), ("1/u.h", ""), ("2/m.c", main), ("2/u.h", ""), ("3/m.c", main), ("u.h", "")];
        assert_eq!(sorted(&files), ["1/m.c 1/u.h", "2/m.c 2/u.h", "3/m.c u.h"]);
    }

    #[test]
    fn a_python_program_takes_what_it_imports() {
        let files = [("a.py", "from shapes import b\n"), ("b.py", "import os, shapes"), ("shapes.py", "")];
        assert_eq!(sorted(&files), ["a.py shapes.py", "b.py shapes.py"]);
        let files = [
            ("a.py", "from lib import (b as c)"),
            ("lib/__init__.py", ""),
            ("lib/b.py", "from . import d"),
            ("lib/d.py", ""),
        ];
        assert_eq!(sorted(&files), ["a.py lib/__init__.py lib/b.py lib/d.py"]);
    }
}
