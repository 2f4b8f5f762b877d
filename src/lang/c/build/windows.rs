//! Lets a program written for Windows compilers build, without hiding any mistake of its own.

use std::collections::HashSet;

use anyhow::Result;

use super::support::runtime_file;
use crate::lang::c::syntax::tokens::{Kind, Token, tokens};
use crate::lang::c::syntax::{self, Include};
use crate::model::submission::Source;
use crate::sandbox::Scratch;

/// Unix headers declare these and Windows headers do not, so students use the names for their own things.
const UNIX_NAMES: [(&str, &str); 8] = [
    ("getline", "stdio.h"),
    ("random", "stdlib.h"),
    ("srandom", "stdlib.h"),
    ("select", "stdlib.h"),
    ("index", "string.h"),
    ("y0", "math.h"),
    ("y1", "math.h"),
    ("gamma", "math.h"),
];

/// A longer name gets no alias, because the file system might refuse it.
const LONGEST_HEADER_NAME: usize = 100;

/// Whether it has `fflush(stdin)` or `rewind(stdin)`, which drop the typed line on Windows and not elsewhere.
pub fn flushes_keyboard(source: &Source) -> bool {
    let is_flush = |call: &[Token]| matches!(call[0].text, "fflush" | "rewind") && call[2].text == "stdin";
    source.text.contains("stdin") && tokens(&source.text).windows(3).any(is_flush)
}

/// Writes the headers that these sources need, and gives the compiler options that bring them in.
pub fn options(sources: &[Source], scratch: &Scratch, shared_headers: &Scratch) -> Result<Vec<String>> {
    let (mut used, mut declared) = (HashSet::new(), HashSet::new());
    let mut options =
        vec!["-I.".to_owned(), "-idirafter".to_owned(), shared_headers.path().display().to_string()];
    for source in sources {
        let (mut depth, mut parentheses, mut before) = (0_usize, 0_usize, "");
        for token in tokens(&source.text) {
            match token.text {
                "(" => parentheses += 1,
                ")" => parentheses = parentheses.saturating_sub(1),
                "{" if !token.in_directive => (depth, parentheses) = (depth + 1, 0),
                // A missing brace must not make the next function look like a call.
                "}" if source.text[..token.start].ends_with('\n') => depth = 0,
                "}" if !token.in_directive => depth = depth.saturating_sub(1),
                word if token.kind == Kind::Word => {
                    let is_declared = depth == 0 && parentheses == 0 && is_type(before);
                    let is_own = if token.in_directive { before == "define" } else { is_declared };
                    if is_own {
                        declared.insert(word)
                    } else {
                        used.insert(word)
                    };
                }
                _ => {}
            }
            before = token.text;
        }
    }
    let included: Vec<Include> = sources.iter().flat_map(|source| syntax::includes(&source.text)).collect();
    alias_headers(&included, sources, scratch)?;

    let is_needed =
        |line: &&str| name_of(line).is_some_and(|name| used.contains(name) && !declared.contains(name));
    let mut needed: Vec<String> =
        runtime_file("dialect.h").lines().filter(is_needed).map(String::from).collect();
    let includes = |name| included.contains(&Include { name, is_quoted: false });
    let clashes: Vec<_> =
        UNIX_NAMES.iter().filter(|(name, header)| declared.contains(name) && includes(header)).collect();
    needed.extend(clashes.iter().map(|(name, _)| format!("#define {name} unix_{name}")));
    needed.extend(clashes.iter().map(|(_, header)| format!("#include <{header}>")));
    needed.extend(clashes.iter().map(|(name, _)| format!("#undef {name}")));
    if !needed.is_empty() {
        scratch.write(".dialect.h", format!("#pragma GCC system_header\n{}\n", needed.join("\n")))?;
        options.extend(["-include".to_owned(), ".dialect.h".to_owned()]);
    }
    Ok(options)
}

/// Whether a name that follows `before` is being declared.
fn is_type(before: &str) -> bool {
    before == "*"
        || before.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && !matches!(before, "else" | "return" | "do")
}

/// The name that a line of `dialect.h` declares.
fn name_of(line: &str) -> Option<&str> {
    let head = line
        .strip_prefix("#define ")
        .map_or(line.split(['(', ';']).next(), |rest| rest.split(['(', ' ']).next())?;
    head.rsplit([' ', '*']).next().filter(|_| !line.starts_with([' ', '/']))
}

/// Windows ignores case in file names, so `<Stdio.h>` or `"Game.h"` gets a header that includes the real one.
fn alias_headers(included: &[Include], sources: &[Source], scratch: &Scratch) -> Result<()> {
    let is_plain = |name: &&str| {
        name.len() < LONGEST_HEADER_NAME
            && name.to_lowercase().ends_with(".h")
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
    };
    for name in
        included.iter().map(|include| include.name).filter(is_plain).filter(|_| cfg!(target_os = "linux"))
    {
        let own =
            sources.iter().map(|source| source.name.as_str()).filter(|own| own.eq_ignore_ascii_case(name));
        match own.min_by_key(|own| *own != name) {
            Some(own) if own != name => drop(scratch.write(name, format!("#include \"{own}\"\n"))?),
            None if name != name.to_lowercase() => {
                drop(scratch.write(name, format!("#include <{}>\n", name.to_lowercase()))?)
            }
            _ => {}
        }
    }
    Ok(())
}
