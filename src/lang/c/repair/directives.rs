//! Finds typos in `#include` and `#define` lines.

use super::draft::{Fix, line_range, offset};
use super::scene::{Scene, file_of};
use super::vocabulary::{DIRECTIVES, HEADERS, has, typo_cost};
use crate::lang::c::diagnostics::Diagnostic;
use crate::lang::c::syntax::tokens::{Kind, Token, tokens};
use crate::model::submission::Source;
use crate::text::base_name;

/// The fixes for the directive that `error` is on, cheapest first, or none if it is not on a directive.
pub fn fixes(sources: &[Source], error: &Diagnostic) -> Vec<Fix> {
    let Some(file) = file_of(sources, error) else { return Vec::new() };
    let text = &sources[file].text;
    let start = offset(text, error.line, 1);
    let words = code_on_line(text, start);
    let mut found = Vec::new();
    match words.as_slice() {
        [first, next, ..]
            if first.text == "include" && next.text.starts_with(['<', '"'])
                || first.text == "define" && next.kind == Kind::Word =>
        {
            found.push(Fix::new(file, first.start..first.start, "#", "added the missing `#`".into(), 2));
        }
        [hash, word, ..] if hash.text == "#" && !has(DIRECTIVES, word.text) => {
            for meant in DIRECTIVES.split(' ') {
                let what = format!("changed `#{}` to `#{meant}`", word.text);
                found.extend(
                    typo_cost(word.text, meant).map(|cost| Fix::new(file, word.range(), meant, what, cost)),
                );
            }
        }
        [hash, word, rest @ ..] if hash.text == "#" && word.text == "include" => {
            if let (Some(first), Some(last)) = (rest.first(), rest.last()) {
                found = headers(sources, file, first.start..last.range().end);
            }
        }
        _ => {}
    }
    found.retain(|fix| fix.changes.iter().all(|change| text[change.range.clone()] != change.text));
    found.sort_by_key(|fix| fix.cost);
    found
}

/// The fixes for `#define SIZE 10;` and `#define SIZE = 10`, which give errors only where the macro is used.
pub fn macro_fixes(scene: &Scene) -> Vec<Fix> {
    let nearby = &scene.pieces()[scene.nearby()];
    let mut found = Vec::new();
    for name in &scene.unit.macros {
        let text = &scene.sources[name.file].text;
        let is_used = nearby
            .iter()
            .any(|it| it.unwritten && scene.sources[it.file].text[it.range()].starts_with(name.text));
        if is_used {
            let words = code_on_line(text, name.start);
            let extras = [words.last().filter(|it| it.text == ";"), words.get(3).filter(|it| it.text == "=")];
            for extra in extras.into_iter().flatten() {
                let what = format!("removed an extra `{}`", extra.text);
                found.push(Fix::new(name.file, extra.range(), "", what, 2));
            }
        }
    }
    found
}

/// The headers that the text at `range` may be a typo for, brackets and quotes included.
fn headers(sources: &[Source], file: usize, range: std::ops::Range<usize>) -> Vec<Fix> {
    let written = &sources[file].text[range.clone()];
    let name = written.trim_matches(|c: char| !c.is_alphanumeric() && c != '_');
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let own = sources.iter().filter(|it| it.name.ends_with(".h")).map(|it| (base_name(&it.name), '"', '"'));
    let near =
        own.chain(HEADERS.split(' ').map(|header| (header, '<', '>'))).filter_map(|(header, open, close)| {
            // The `.h` that all share would make short names seem alike.
            let stems =
                (name.strip_suffix(".h").unwrap_or(name), header.strip_suffix(".h").unwrap_or(header));
            let cost = if stems.0 == stems.1 {
                0
            } else if name.ends_with(".h") {
                typo_cost(stems.0, stems.1)?
            } else {
                typo_cost(name, header)?
            };
            let meant = format!("{open}{header}{close}");
            Some(Fix::new(file, range.clone(), &meant, format!("changed `{written}` to `{meant}`"), cost))
        });
    near.collect()
}

/// The tokens of the line that holds byte `at`, placed in the whole text.
fn code_on_line(text: &str, at: usize) -> Vec<Token<'_>> {
    let line = line_range(text, at);
    let code = tokens(&text[line.clone()]).into_iter().filter(|token| token.kind != Kind::Comment);
    code.map(|token| Token { start: line.start + token.start, ..token }).collect()
}
