//! Lists the signs that may be missing, extra or mistyped, and writes such a fix in the author's layout.

use super::draft::{Change, Fix, line_range};
use super::scene::Scene;
use super::unit::{Class, Piece};

/// A sign, what it may be a slip for, and the cost of supposing so.
const SLIPS: [(&str, &str, u32); 22] = [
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

/// Two signs that are a slip for one.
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

/// A change to the signs, by position among the pieces.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// Before this position, and straight after the piece before it.
    Insert(usize, &'static str),
    Delete(usize),
    Replace(usize, &'static str),
    /// Two pieces become one.
    Join(usize, &'static str),
    /// Both commas of `for (a, b, c)` become semicolons.
    Semicolons(usize, usize),
    /// Two pieces change places.
    Swap(usize),
    /// A pair of brackets, inserted at two positions.
    Wrap(usize, usize, &'static str, &'static str),
}

/// Every edit worth reading, with its cost.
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
        if !pieces[at].unwritten && pieces[at].class == Class::Sign {
            if shapes_block(pieces, at) || nearby.contains(&at) {
                found.extend(deletion_cost(pieces, at).map(|cost| (Edit::Delete(at), cost)));
                replacements(pieces, at, &mut found);
            }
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

    /// Whether the slip that this undoes can show as an error of names or types. Any other edit that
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

    pub fn at(self) -> usize {
        let (Edit::Insert(at, _)
        | Edit::Delete(at)
        | Edit::Replace(at, _)
        | Edit::Join(at, _)
        | Edit::Swap(at)
        | Edit::Semicolons(at, _)
        | Edit::Wrap(at, ..)) = self;
        at
    }

    pub fn applied_to<'a>(self, pieces: &[Piece<'a>]) -> Vec<Piece<'a>> {
        let mut edited = Vec::with_capacity(pieces.len() + 2);
        edited.extend_from_slice(pieces);
        let mut insert = |at: usize, sign| {
            edited.insert(
                at,
                Piece { starts_line: false, unwritten: true, ..pieces[at - 1].turned_into(sign) },
            );
        };
        match self {
            Edit::Insert(at, sign) => insert(at, sign),
            Edit::Wrap(from, to, opener, closer) => {
                insert(to, closer);
                insert(from, opener);
            }
            Edit::Delete(at) => {
                let removed = edited.remove(at);
                edited.get_mut(at).into_iter().for_each(|next| next.starts_line |= removed.starts_line);
            }
            Edit::Semicolons(first, second) => (edited[first].text, edited[second].text) = (";", ";"),
            Edit::Swap(at) => (edited[at].text, edited[at + 1].text) = (pieces[at + 1].text, pieces[at].text),
            Edit::Replace(at, sign) => edited[at] = pieces[at].turned_into(sign),
            Edit::Join(at, sign) => drop(edited.splice(at..at + 2, [pieces[at].turned_into(sign)])),
        }
        edited
    }

    pub fn fix(self, scene: &Scene, cost: u32) -> Fix {
        let pieces = scene.pieces();
        let replace = |first: &Piece, last: &Piece, sign: &str| {
            let written = &scene.sources[first.file].text[first.start..last.end];
            Fix::new(
                first.file,
                first.start..last.end,
                sign,
                format!("changed `{written}` to `{sign}`"),
                cost,
            )
        };
        match self {
            Edit::Insert(at, sign) => {
                let changes = vec![insertion(scene, at, sign, innermost_opener(pieces, at))];
                Fix { changes, what: format!("added the missing `{sign}`"), cost }
            }
            Edit::Wrap(from, to, opener, closer) => {
                let changes =
                    vec![insertion(scene, from, opener, None), insertion(scene, to, closer, Some(from - 1))];
                Fix { changes, what: format!("added the missing `{opener}` and `{closer}`"), cost }
            }
            Edit::Delete(at) => {
                let (piece, text) = (&pieces[at], &scene.sources[pieces[at].file].text);
                let line = line_range(text, piece.start);
                let range = if text[line.clone()].trim() == piece.text { line } else { piece.range() };
                Fix::new(piece.file, range, "", format!("removed an extra `{}`", piece.text), cost)
            }
            Edit::Swap(at) => {
                replace(&pieces[at], &pieces[at + 1], &[pieces[at + 1].text, pieces[at].text].concat())
            }
            Edit::Semicolons(first, second) => {
                let changes = [first, second]
                    .into_iter()
                    .flat_map(|at| replace(&pieces[at], &pieces[at], ";").changes)
                    .collect();
                Fix { changes, what: "changed the commas in `for` to `;`".to_owned(), cost }
            }
            Edit::Replace(at, sign) => replace(&pieces[at], &pieces[at], sign),
            Edit::Join(at, sign) => replace(&pieces[at], &pieces[at + 1], sign),
        }
    }
}

/// Whether text can go before position `at`, which it cannot inside a macro.
fn is_gap(pieces: &[Piece], at: usize) -> bool {
    pieces.get(at).is_none_or(|next| next.file != pieces[at - 1].file || next.start >= pieces[at - 1].end)
}

fn ends_line(pieces: &[Piece], at: usize) -> bool {
    pieces.get(at + 1).is_none_or(|next| next.starts_line)
}

fn text_at<'a>(pieces: &[Piece<'a>], at: usize) -> &'a str {
    pieces.get(at).map_or("", |piece| piece.text)
}

/// The position of the `opener` that is still open before `at`.
fn unclosed(pieces: &[Piece], at: usize, opener: &str, closer: &str) -> Option<usize> {
    let mut open = 1;
    pieces[..at].iter().rposition(|piece| {
        open += i32::from(piece.text == closer) - i32::from(piece.text == opener);
        open == 0
    })
}

/// The start of the statement whose block is open before `at`.
fn innermost_opener(pieces: &[Piece], at: usize) -> Option<usize> {
    unclosed(pieces, at, "{", "}")
}

/// The keyword of the `if (...)`, `else` or loop header that ends at `at`.
fn header_keyword(pieces: &[Piece], at: usize) -> Option<usize> {
    let keyword = if pieces[at].text == ")" { unclosed(pieces, at, "(", ")")?.checked_sub(1)? } else { at };
    let fitting: &[&str] = if keyword == at { &["else", "do"] } else { &["if", "for", "while", "switch"] };
    fitting.contains(&pieces[keyword].text).then_some(keyword)
}

fn ends_header(pieces: &[Piece], at: usize) -> bool {
    header_keyword(pieces, at).is_some()
}

/// Whether the piece at `at` is a brace, or a semicolon that cuts a block off from its header.
fn shapes_block(pieces: &[Piece], at: usize) -> bool {
    matches!(pieces[at].text, "{" | "}") || pieces[at].text == ";" && at > 0 && ends_header(pieces, at - 1)
}

/// Braces, whose absence shows far from where they belong.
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
    // A closing sign is most often left off just where that shows.
    let elsewhere = if at == scene.at { 0 } else { 2 };
    let mut add = |sign, cost| found.push((Edit::Insert(at, sign), cost));
    if previous.class != Class::Sign || matches!(previous.text, ")" | "]" | "}" | "++" | "--" | "*") {
        let ends_statement = next == "}" || matches!(previous.text, ")" | "++" | "--");
        let semicolon = match (is_last, ends_statement) {
            // As in `else (a > b) {`, where more than a semicolon is amiss.
            _ if next == "{" => 8,
            (true, _) => 0,
            (false, true) => 4,
            (false, false) => 8,
        };
        add(";", semicolon + elsewhere);
        add(",", if is_last { 8 } else { 5 } + elsewhere);
        add(")", 4 + elsewhere);
        add("]", 5 + elsewhere);
        if pieces[..at].iter().rev().take(3).any(|it| matches!(it.text, "case" | "default")) {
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
        // After a name or a keyword the bracket is plainly due. Elsewhere its partner may as well be extra.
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
    } else if matches!(previous.text, "if" | "while" | "switch") {
        // As in `if (a) && (b) {`. The condition ends with its line or where the block starts.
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
    let commas: Vec<usize> = (start..scene.nearby().end).filter(is_separator).collect();
    let [first, second] = commas[..] else { return None };
    Some((Edit::Semicolons(first, second), 5))
}

fn deletion_cost(pieces: &[Piece], at: usize) -> Option<u32> {
    let previous = at.checked_sub(1).map_or("", |previous| pieces[previous].text);
    let next = text_at(pieces, at + 1);
    match pieces[at].text {
        // Taking the semicolon off an unfinished statement would run it into the next one.
        ";" if matches!(previous, "}" | ";" | ",")
            || at > 0 && ends_header(pieces, at - 1)
            || matches!(next, "{" | "}" | ")" | "]" | "," | ";" | "&&" | "||") =>
        {
            Some(5)
        }
        ";" if !ends_line(pieces, at) => Some(12),
        // That would hand the next statement to an `if` or a loop that has none.
        "}" if at > 0 && ends_header(pieces, at - 1) => None,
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
    let slips = SLIPS.iter().filter(|slip| slip.0 == written && is_likely(slip.1));
    found.extend(slips.map(|(_, meant, cost)| (Edit::Replace(at, meant), *cost)));
    if let Some(next) = pieces.get(at + 1).filter(|next| next.shares_line(&pieces[at]) && !next.unwritten) {
        let split = SPLIT_SIGNS.iter().filter(|split| (split.0, split.1) == (written, next.text));
        found.extend(split.map(|split| (Edit::Join(at, split.2), 6)));
        if matches!((written, next.text), (";", ")" | "]") | ("}", ";") | (")", "]") | ("]", ")")) {
            found.push((Edit::Swap(at), 4));
        }
    }
}

/// Puts a block's brace where the author would have, so that the fix costs no marks for style.
/// `opener` is a piece on the line that opened the block.
fn insertion(scene: &Scene, at: usize, sign: &str, opener: Option<usize>) -> Change {
    let pieces = scene.pieces();
    let previous = &pieces[at - 1];
    let (file, text) = (previous.file, scene.sources[previous.file].text.as_str());
    let line = line_range(text, previous.end);
    let rest = text[previous.end..line.end].trim();
    let is_last =
        rest.is_empty() || (rest.starts_with("//") || rest.ends_with("*/")) && ends_line(pieces, at - 1);
    let indent_of = |piece: &Piece| {
        let line = &scene.sources[piece.file].text[line_range(&scene.sources[piece.file].text, piece.start)];
        &line[..line.len() - line.trim_start().len()]
    };
    let own_line = match sign {
        "}" if is_last => opener.filter(|it| !pieces[*it].shares_line(previous) || previous.text == "{"),
        "{" if is_last && opens_on_own_line(pieces, at) => {
            Some(header_keyword(pieces, at - 1).unwrap_or(at - 1))
        }
        _ => None,
    };
    if let Some(model) = own_line {
        let model = match sign {
            "}" if !pieces[model].starts_line && model > 0 => {
                header_keyword(pieces, model - 1).unwrap_or(model)
            }
            _ => model,
        };
        let brace = format!("{}{sign}", indent_of(&pieces[model]));
        return Change { file, range: line.end..line.end, text: format!("\n{brace}") };
    }
    let (at, text) = match (sign, pieces.get(at)) {
        ("(", Some(next)) if next.shares_line(previous) && previous.class != Class::Name => {
            (next.start, sign.to_owned())
        }
        ("{", Some(next)) if !is_last && matches!(previous.text, "=" | ",") && next.shares_line(previous) => {
            (next.start, sign.to_owned())
        }
        ("{", _) if is_last => (previous.end, " {".to_owned()),
        ("}", _) if previous.text == ";" => (previous.end, " }".to_owned()),
        _ => (previous.end, sign.to_owned()),
    };
    Change { file, range: at..at, text }
}

/// Whether most blocks like the one that starts at `at` have their `{` on a line of its own.
fn opens_on_own_line(pieces: &[Piece], at: usize) -> bool {
    let is_outermost = |piece: &Piece| piece.indent == 0;
    let alike = pieces.windows(2).filter(|pair| {
        pair[1].text == "{" && pair[0].text == ")" && is_outermost(&pair[0]) == is_outermost(&pieces[at - 1])
    });
    alike.map(|pair| if pair[1].starts_line { 1 } else { -1 }).sum::<i64>() > 0
}
