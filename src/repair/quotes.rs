//! Finds where a missing quote belongs.

use super::draft::{Fix, line_range};
use super::scene::Scene;
use super::unit::Class;

/// Bounds the work on a very long line.
const MOST_PLACES: usize = 40;

pub fn fixes(scene: &Scene) -> Vec<Fix> {
    let pieces = scene.pieces();
    let Some(here) = pieces.get(scene.at) else { return Vec::new() };
    let mut on_line = pieces[scene.at..].iter().take_while(|piece| piece.shares_line(here));
    let Some(literal) = on_line.find(|piece| piece.class == Class::Unclosed && !piece.unwritten) else {
        return Vec::new();
    };
    let (file, text) = (literal.file, &scene.sources[literal.file].text);
    let (quote, line) = (&literal.text[..1], line_range(text, literal.start));
    let other = if quote == "'" { '"' } else { '\'' };
    let add = |at: usize, cost| Fix::new(file, at..at, quote, format!("added the missing `{quote}`"), cost);
    let mut found = Vec::new();
    for (at, c) in text[line.clone()].char_indices().map(|(at, c)| (line.start + at, c)) {
        let before = &text[line.start..at];
        if matches!(c, ',' | ')' | ';' | '}' | ':') && before.contains(quote) {
            // A message may well end in a comma or a bracket, but seldom in `);`.
            found.push(add(at, if c == ',' { 6 } else { 5 }));
        } else if quote == "'" && before.strip_suffix(|_| true).is_some_and(|it| it.ends_with(['\'', '\\'])) {
            found.push(add(at, 4));
        }
        if at <= literal.start && c != ' ' && before.trim_end().ends_with(['(', ',', '=', '{']) {
            found.push(add(at, 7));
        }
        if c == other {
            found.push(Fix::new(file, at..at + 1, quote, format!("changed `{other}` to `{quote}`"), 4));
        }
    }
    let stray = literal.start..literal.start + 1;
    found.truncate(MOST_PLACES);
    found.push(Fix::new(file, stray, "", format!("removed an extra `{quote}`"), 8));
    found
}
