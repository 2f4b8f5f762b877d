//! Finds where a missing quote belongs.

use super::draft::{Fix, line_range};
use super::scene::Scene;
use super::unit::Class;

/// A longer line is left alone, because the work grows with the square of its length.
const LONGEST_LINE: usize = 1000;

pub fn fixes(scene: &Scene) -> Vec<Fix> {
    let pieces = scene.pieces();
    let Some(here) = pieces.get(scene.at) else { return Vec::new() };
    let mut on_line = pieces[scene.at..].iter().take_while(|piece| piece.shares_line(here));
    let Some(literal) = on_line.find(|piece| piece.class == Class::Unclosed && !piece.unwritten) else {
        return Vec::new();
    };
    let (file, text) = (literal.file, &scene.sources[literal.file].text);
    let line = line_range(text, literal.start);
    if line.len() > LONGEST_LINE {
        return Vec::new();
    }
    // With a `"` missing, an apostrophe in the next message can seem to be the quote left open.
    let doubles = text[line.clone()].matches('"').count() - text[line.clone()].matches("\\\"").count();
    let quote = if doubles % 2 == 1 { "\"" } else { &literal.text[..1] };
    let other = if quote == "'" { '"' } else { '\'' };
    let add = |at: usize, cost| Fix::new(file, at..at, quote, format!("added the missing `{quote}`"), cost);
    let mut found = Vec::new();
    for (at, c) in text[line.clone()].char_indices().map(|(at, c)| (line.start + at, c)) {
        let before = &text[line.start..at];
        if matches!(c, ',' | ')' | ';' | '}' | ':') && before.contains(quote) {
            // A message may well end in a comma or a bracket, but seldom in `);`.
            let is_spaced =
                c == ':' || c == ')' && before.contains("( ") || c == '}' && before.contains("{ ");
            let end = if is_spaced { line.start + before.trim_end().len() } else { at };
            found.push(add(end, if c == ',' { 6 } else { 5 }));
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
    found.push(add(line.start + text[line.clone()].trim_end().len(), 6));
    let stray = literal.start..literal.start + 1;

    found.push(Fix::new(file, stray, "", format!("removed an extra `{}`", &literal.text[..1]), 8));
    // Quotes inside a message are more often a misunderstanding than a typo, and any fix changes the output.
    if literal.text.contains("\\\"")
        || pieces[scene.nearby()].iter().any(|it| it.class == Class::String && it.shares_line(literal))
    {
        found.iter_mut().for_each(|fix| fix.cost += 7);
    }
    found
}
