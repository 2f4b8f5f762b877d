//! One change to a program's signs: tried on its pieces, or written into its text in the author's layout.

use super::draft::{Change, Fix, line_range};
use super::nesting::{ends_line, header_keyword, innermost_opener, text_at};
use super::scene::Scene;
use super::unit::{Class, Piece};

/// A change to the signs, by position among the pieces.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// A sign goes in before this position. In the text it follows the previous piece directly.
    Insert(usize, &'static str),
    Delete(usize),
    Replace(usize, &'static str),
    /// Two pieces become one.
    Join(usize, &'static str),
    /// Both commas of `for (a, b, c)` become semicolons.
    Semicolons(usize, usize),
    /// Two pieces change places.
    Swap(usize),
    /// A pair of brackets goes in at two positions.
    Wrap(usize, usize, &'static str, &'static str),
}

impl Edit {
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

    /// Whether one more round or square bracket is open after this.
    pub fn leaves_open(self, pieces: &[Piece]) -> bool {
        match self {
            Edit::Insert(_, sign) => sign == "(",
            Edit::Delete(at) => matches!(pieces[at].text, ")" | "]"),
            _ => false,
        }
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
                let rest = text[piece.end..line.end].trim_start();
                let range = match (piece.starts_line, text[line.clone()].trim() == piece.text) {
                    (_, true) => line,
                    // What follows takes its place, to keep the indentation.
                    (true, false) => piece.start..line.end - rest.len(),
                    (false, false) => piece.range(),
                };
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

/// Puts a sign where the author would have, so that the fix costs no marks for style.
/// For a `}`, `opener` is the `{`, or a piece on the line that is to have it.
fn insertion(scene: &Scene, at: usize, sign: &str, opener: Option<usize>) -> Change {
    let pieces = scene.pieces();
    let previous = &pieces[at - 1];
    let (file, text) = (previous.file, scene.sources[previous.file].text.as_str());
    let line_end = line_range(text, previous.end).end;
    let rest = text[previous.end..line_end].trim();
    let is_last =
        ends_line(pieces, at - 1) && (rest.is_empty() || rest.starts_with("//") || rest.ends_with("*/"));
    let next = pieces.get(at).filter(|next| next.file == file);

    let lined_up_with = match sign {
        "}" if is_last => opener
            .filter(|opener| !pieces[*opener].shares_line(previous) || previous.text == "{")
            .map(|opener| model_for_closer(pieces, opener)),
        "{" if is_last && opens_on_own_line(pieces, at) => Some(model_for_opener(pieces, at)),
        _ => None,
    };
    if let Some(model) = lined_up_with.map(|model| &pieces[model]) {
        let text_of_model = &scene.sources[model.file].text;
        let line = &text_of_model[line_range(text_of_model, model.start)];
        let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        let word = next.filter(|next| sign == "}" && next.text == "else" && shares_line_with_else(pieces));
        let before_word = word.map(|word| line_range(text, word.start).start..word.start);
        return match before_word.filter(|blanks| text[blanks.clone()].trim().is_empty()) {
            Some(range) => Change { file, range, text: format!("{indent}}} ") },
            None => Change { file, range: line_end..line_end, text: format!("\n{indent}{sign}") },
        };
    }
    let (at, text) = match (sign, next.filter(|next| next.shares_line(previous))) {
        ("(", Some(next)) if previous.class != Class::Name => (next.start, sign),
        ("{", Some(next)) if matches!(previous.text, "=" | ",") => (next.start, sign),
        ("{", _) if is_last => (previous.end, " {"),
        ("}", _) if previous.text == ";" => (previous.end, " }"),
        _ => (previous.end, sign),
    };
    Change { file, range: at..at, text: text.to_owned() }
}

/// The piece whose line is indented as the `}` for `opener` should be.
fn model_for_closer(pieces: &[Piece], opener: usize) -> usize {
    let closers =
        pieces.windows(2).filter(|pair| pair[0].text == ";" && pair[1].text == "}" && pair[1].starts_line);
    if pieces[opener].starts_line || opener == 0 {
        opener
    } else if mostly(closers.map(|pair| pair[0].indent == pair[1].indent)) && opener + 1 < pieces.len() {
        // In the banner style a `}` is indented like the block's statements.
        opener + 1
    } else {
        header_keyword(pieces, opener - 1).unwrap_or(opener)
    }
}

/// The piece whose line is indented as a `{` on its own line before `at` should be: its `}`, if it has one.
fn model_for_opener(pieces: &[Piece], at: usize) -> usize {
    let mut open = 1;
    let closer = (at..pieces.len()).find(|at| {
        open += i32::from(pieces[*at].text == "{") - i32::from(pieces[*at].text == "}");
        open == 0
    });
    let header = header_keyword(pieces, at - 1).unwrap_or(at - 1);
    closer
        .filter(|it| pieces[*it].starts_line && pieces[*it].indent >= pieces[header].indent)
        .unwrap_or(header)
}

/// Whether most blocks like the one that starts at `at` have their `{` on a line of its own.
fn opens_on_own_line(pieces: &[Piece], at: usize) -> bool {
    let is_outermost = |piece: &Piece| piece.indent == 0;
    let openers = || pieces.windows(2).filter(|pair| pair[0].text == ")" && pair[1].text == "{");
    let is_alike = |pair: &&[Piece]| is_outermost(&pair[0]) == is_outermost(&pieces[at - 1]);
    let has_alike = openers().any(|pair| is_alike(&pair));
    mostly(openers().filter(|pair| !has_alike || is_alike(pair)).map(|pair| pair[1].starts_line))
}

/// Whether the author writes `} else`.
fn shares_line_with_else(pieces: &[Piece]) -> bool {
    let words = (1..pieces.len()).filter(|at| pieces[*at].text == "else" && text_at(pieces, at - 1) == "}");
    mostly(words.map(|at| !pieces[at].starts_line))
}

fn mostly(votes: impl Iterator<Item = bool>) -> bool {
    votes.map(|vote| if vote { 1 } else { -1 }).sum::<i64>() > 0
}
