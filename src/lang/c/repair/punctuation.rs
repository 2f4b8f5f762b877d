//! Lists the signs that may be missing, extra or mistyped, each with how unlikely an error that is.

use super::edit::Edit;
use super::nesting::{ends_header, ends_line, innermost_opener, is_gap, shapes_block, text_at, unclosed};
use super::scene::Scene;
use super::unit::{Class, Piece};

/// A sign, what it may be a typo for, and the cost of supposing so.
const TYPOS: [(&str, &str, u32); 22] = [
    (",", ";", 4),
    (";", ",", 7),
    (":", ";", 4),
    (";", ":", 5),
    (".", ",", 7),
    (".", ";", 7),
    ("=", "==", 8),
    (")", "]", 8),
    ("]", ")", 8),
    ("}", ")", 8),
    (")", "}", 8),
    ("}", "]", 8),
    ("]", "}", 8),
    ("(", "[", 9),
    ("[", "(", 9),
    ("{", "(", 9),
    ("(", "{", 9),
    ("[", "{", 9),
    ("{", "[", 9),
    ("{", "}", 8),
    ("}", "{", 8),
    ("(", ")", 9),
];

/// Two signs in a row, and the single sign that they may be a typo for.
const SPLIT_SIGNS: [(&str, &str, &str); 10] = [
    ("=", "<", "<="),
    ("=", ">", ">="),
    ("<", "=", "<="),
    (">", "=", ">="),
    ("!", "=", "!="),
    ("=", "=", "=="),
    ("!=", "=", "!="),
    ("!=", "=", "=="),
    ("==", "=", "=="),
    ("|", "|", "||"),
];

/// How many pieces after a `for` are searched for the commas of its header.
const LONGEST_FOR: usize = 100;
/// How many pieces a label may have before its missing `:`, as `case -1` has three.
const LONGEST_LABEL: usize = 3;

/// Every edit worth trying, with its cost.
pub fn edits(scene: &Scene) -> Vec<(Edit, u32)> {
    let (pieces, nearby) = (scene.pieces(), scene.nearby());
    let mut found = Vec::new();
    for at in scene.function().start.min(nearby.start)..nearby.end {
        if is_gap(pieces, at + 1) {
            block_insertions(scene, at + 1, &mut found);
            if nearby.contains(&at) {
                insertions(scene, at + 1, &mut found);
            }
        }
        let is_written_sign = !pieces[at].unwritten && pieces[at].class == Class::Sign;
        if is_written_sign && (shapes_block(pieces, at) || nearby.contains(&at)) {
            found.extend(deletion_cost(pieces, at).map(|cost| (Edit::Delete(at), cost)));
            replacements(pieces, at, &mut found);
        }
    }
    found.extend(commas_in_for(scene));
    if scene.stop.is_none() {
        found.retain(|(edit, _)| edit.can_hide_in_legal_syntax(scene));
    }
    found
}

impl Edit {
    /// Whether this leaves its line's meaning alone: it is about a block, or closes what stands open just
    /// where the grammar stopped.
    pub fn is_plain(self, scene: &Scene) -> bool {
        let (at, sign) = match self {
            Edit::Insert(at, "{" | "}") => {
                return matches!(scene.pieces()[at - 1].text, ";" | "}" | ")" | "else");
            }
            Edit::Delete(at) => return shapes_block(scene.pieces(), at),
            Edit::Insert(at, sign) => (at, sign),
            _ => return false,
        };
        let next = text_at(scene.pieces(), at);
        let is_due = match sign {
            ";" => next != "{" && ends_line(scene.pieces(), at - 1) || next == "}",
            ")" | "]" => matches!(next, ";" | "{"),
            "," => {
                scene.pieces()[at - 1].class == Class::String
                    && scene.pieces().get(at + 1).is_some_and(|it| it.class != Class::String)
            }
            _ => false,
        };
        is_due && scene.stop.is_some() && at == scene.at
    }

    /// Whether the error that this undoes can show as an error of names or types. Any other edit that
    /// silences such an error does so by luck, as when `x = 1; y = 2;` becomes one declaration.
    fn can_hide_in_legal_syntax(self, scene: &Scene) -> bool {
        let pieces = scene.pieces();
        let lacks_name = scene.missing_name().is_some();
        match self {
            _ if scene.error.undefined_name().is_some() => false,
            Edit::Insert(_, "{" | "}") => true,
            Edit::Delete(at) => shapes_block(pieces, at),
            Edit::Replace(at, ",") => {
                pieces[at].text == "." || !ends_line(pieces, at) && text_at(pieces, at + 2) != "="
            }
            Edit::Insert(at, ";") => ends_line(pieces, at - 1),
            Edit::Replace(at, ";") => ends_line(pieces, at),
            Edit::Insert(at, ",") => {
                !lacks_name && (text_at(pieces, at) == "&" || pieces[at - 1].class == Class::String)
            }
            _ => false,
        }
    }
}

/// Lists the braces that may be missing. Their absence shows far from where they belong.
fn block_insertions(scene: &Scene, at: usize, found: &mut Vec<(Edit, u32)>) {
    let pieces = scene.pieces();
    let previous = &pieces[at - 1];
    if matches!(previous.text, ";" | "}" | "{") {
        let is_inline = || innermost_opener(pieces, at).is_some_and(|it| pieces[it].shares_line(previous));
        let cost = if ends_line(pieces, at - 1) || text_at(pieces, at) == "}" || is_inline() { 4 } else { 7 };
        found.push((Edit::Insert(at, "}"), cost));
    } else if ends_header(pieces, at - 1) {
        if text_at(pieces, at) != "{" {
            found.push((Edit::Insert(at, "{"), if ends_line(pieces, at - 1) { 3 } else { 6 }));
        }
        let is_before_else = at < scene.at && text_at(pieces, scene.at) == "else";
        if is_before_else && is_gap(pieces, scene.at) && previous.file == pieces[scene.at - 1].file {
            found.push((Edit::Wrap(at, scene.at, "{", "}"), 10));
        }
    }
}

fn insertions(scene: &Scene, at: usize, found: &mut Vec<(Edit, u32)>) {
    let pieces = scene.pieces();
    let (previous, next) = (&pieces[at - 1], text_at(pieces, at));
    let is_last = ends_line(pieces, at - 1);
    // A closing sign is most often missing at the very place where the error shows.
    let elsewhere = if at == scene.at { 0 } else { 2 };
    let mut add = |sign, cost| found.push((Edit::Insert(at, sign), cost));
    if previous.can_end_value() {
        let ends_statement = next == "}" || matches!(previous.text, ")" | "++" | "--");
        let semicolon = match (is_last, ends_statement) {
            // In `else (a > b) {`, a semicolon would compile but would not be what was meant.
            _ if next == "{" => 8,
            (true, _) => 0,
            (false, true) => 4,
            (false, false) => 8,
        };
        add(";", semicolon + elsewhere);
        add(",", if is_last { 8 } else { 5 } + elsewhere);
        add(")", 4 + elsewhere);
        add("]", 5 + elsewhere);
        if pieces[..at].iter().rev().take(LONGEST_LABEL).any(|it| matches!(it.text, "case" | "default")) {
            add(":", 3);
        }
        if previous.text != "}" {
            add("}", 7 + elsewhere);
        }
    } else if previous.text == "(" {
        add(")", 5);
    } else if previous.text == ";" && next == ")" {
        add(";", 3);
    } else if previous.text == ";" && at == scene.at {
        add(")", 4);
    } else if previous.text == "[" {
        add("]", 5);
    }
    if !matches!(previous.text, ";" | "{" | "}" | "]") {
        // A `(` is expected after a name or a keyword. Elsewhere it is as likely that the `)` is extra.
        add(
            "(",
            if previous.class == Class::Sign || next == "(" || previous.text == "return" { 7 } else { 5 },
        );
        if !ends_header(pieces, at - 1) {
            add("{", 7);
        }
    }
    if previous.class == Class::Name && next == "{" {
        found.push((Edit::Wrap(at, at, "(", ")"), 8));
    } else if previous.class == Class::Name && pieces.get(at).is_some_and(|it| it.class == Class::String) {
        // Both brackets of a call may be missing, as in `puts "hello";`.
        let end = (at..pieces.len())
            .take_while(|it| pieces[*it].shares_line(previous))
            .find(|it| pieces[*it].text == ";");
        found.extend(end.filter(|end| is_gap(pieces, *end)).map(|end| (Edit::Wrap(at, end, "(", ")"), 8)));
    } else if matches!(previous.text, "if" | "while" | "switch") {
        // The outer brackets may be missing, as in `if (a) && (b) {`. They close at the line end or the `{`.
        let end = (at + 1..pieces.len())
            .find(|end| pieces[*end].starts_line || matches!(pieces[*end].text, "{" | ";"));
        let end = end.filter(|end| {
            pieces[*end].text != ";" && is_gap(pieces, *end) && pieces[end - 1].file == previous.file
        });
        found.extend(end.map(|end| (Edit::Wrap(at, end, "(", ")"), 10)));
    }
}

fn commas_in_for(scene: &Scene) -> Option<(Edit, u32)> {
    let pieces = scene.pieces();
    let start = scene
        .nearby()
        .rfind(|at| *at < scene.at && pieces[*at].text == "for" && text_at(pieces, at + 1) == "(")?;
    let is_separator = |at: &usize| {
        pieces[*at].text == ","
            && !pieces[*at].unwritten
            && unclosed(pieces, *at, "(", ")") == Some(start + 1)
    };
    let commas: Vec<usize> = (start..pieces.len()).take(LONGEST_FOR).filter(is_separator).collect();
    let [first, second] = commas[..] else { return None };
    Some((Edit::Semicolons(first, second), 5))
}

fn deletion_cost(pieces: &[Piece], at: usize) -> Option<u32> {
    let previous = at.checked_sub(1).map_or("", |previous| pieces[previous].text);
    let next = text_at(pieces, at + 1);
    let follows_value = at > 0 && pieces[at - 1].can_end_value();
    match pieces[at].text {
        // Taking the semicolon off an unfinished statement would run it into the next one.
        ";" if matches!(previous, "}" | ";" | ",")
            || at > 0 && ends_header(pieces, at - 1)
            || follows_value && matches!(next, "{" | "}" | ")" | "]" | "," | ";" | "&&" | "||") =>
        {
            Some(5)
        }
        ";" if !ends_line(pieces, at) => Some(12),
        // Without this brace, the next statement would become part of the unfinished one before it.
        "}" if !matches!(previous, "" | ";" | "}" | "{")
            && (ends_line(pieces, at) || at > 0 && ends_header(pieces, at - 1)) =>
        {
            None
        }
        "}" => Some(4),
        "{" if previous == "{" => Some(4),
        "," => Some(if matches!(next, ";" | "," | ")") || previous == "," { 5 } else { 9 }),
        ")" | "`" => Some(6),
        "(" | "{" | "]" => Some(7),
        "[" if next != "]" => Some(10),
        "." => Some(12),
        ":" if ends_line(pieces, at) && next == "{" => Some(10),
        _ => None,
    }
}

fn replacements(pieces: &[Piece], at: usize, found: &mut Vec<(Edit, u32)>) {
    let written = pieces[at].text;
    let follows_statement = at > 0 && matches!(pieces[at - 1].text, ";" | "}");
    let is_likely = |meant| match (written, meant) {
        ("{", "}") => follows_statement,
        ("}", "{") => !follows_statement,
        ("{" | "}", _) => !pieces[at].starts_line,
        _ => true,
    };
    let typos = TYPOS.iter().filter(|typo| typo.0 == written && is_likely(typo.1));
    found.extend(typos.map(|(_, meant, cost)| (Edit::Replace(at, meant), *cost)));
    if let Some(next) = pieces.get(at + 1).filter(|next| next.shares_line(&pieces[at]) && !next.unwritten) {
        let split = SPLIT_SIGNS.iter().filter(|split| (split.0, split.1) == (written, next.text));
        found.extend(split.map(|split| (Edit::Join(at, split.2), 6)));
        if matches!((written, next.text), (";", ")" | "]") | ("}", ";") | (")", "]") | ("]", ")")) {
            found.push((Edit::Swap(at), 4));
        }
    }
}
