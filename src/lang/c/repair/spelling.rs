//! Finds misspelt names and keywords. One misspelling is one mistake, however often it was typed.

use super::draft::{Change, Fix, offset};
use super::scene::{Scene, file_of};
use super::unit::{Class, Piece, is_word_character};
use super::vocabulary::{self, Role, library_role, typo_cost};
use crate::lang::c::syntax::tokens::tokens;

/// How many names are tried in the place of one.
const NEAREST: usize = 8;
/// How many of the program's own type names are tried in the place of a word.
const MOST_OWN_TYPES: usize = 100;
const SHORT_NAME: usize = 3;
/// A shorter name that the compiler suggests is too often alike by chance.
const SHORTEST_SUGGESTION: usize = 6;

pub fn fixes(scene: &Scene) -> Vec<Fix> {
    let pieces = scene.pieces();
    let unknown = scene.analysis.unknown(pieces, &scene.unit.macros);
    let mut found = Vec::new();
    if let Some(name) = scene.missing_name() {
        let mut uses: Vec<usize> = match scene.error.undefined_name() {
            Some(_) => (0..pieces.len()).filter(|at| pieces[*at].text == name).collect(),
            None => unknown.iter().copied().filter(|at| pieces[*at].text == name).collect(),
        };
        uses.retain(|at| !pieces[*at].unwritten);
        misspelt_uses(scene, &uses, &mut found);
        misspelt_declarations(scene, name, uses.len(), &mut found);
    }
    for at in scene.nearby().filter(|at| pieces[*at].class == Class::Name && !pieces[*at].unwritten) {
        let is_tag = scene.analysis.used.contains(&(at, Role::Tag));
        let is_unread = scene.stop.is_some_and(|stop| at + 1 >= stop.at) && !is_declared_before(scene, at);
        if scene.stop.is_some() && unknown.contains(&at) || is_unread {
            misspelt_keywords(scene, at, &mut found);
        } else if is_tag && unknown.contains(&at) {
            misspelt_uses(scene, &[at], &mut found);
        }
    }
    found.extend(member_access(scene));
    found
}

fn is_declared_before(scene: &Scene, at: usize) -> bool {
    let pieces = scene.pieces();
    scene.analysis.declared.iter().any(|it| it.at < at && pieces[it.at].text == pieces[at].text)
}

/// Takes the name at `uses` as a typo for one that exists.
fn misspelt_uses(scene: &Scene, uses: &[usize], found: &mut Vec<Fix>) {
    let pieces = scene.pieces();
    let Some(&first) = uses.first() else { return };
    let written = pieces[first].text;
    let is_declared = scene.analysis.declared.iter().any(|it| pieces[it.at].text == written);
    if library_role(written).is_some() || is_declared && scene.error.undefined_name().is_some() {
        return;
    }
    let role = scene.analysis.used.iter().find(|used| used.0 == first).map_or(Role::Value, |used| used.1);
    let is_call = matches!(role, Role::Function(_));
    let fits = |other: Role| is_call == matches!(other, Role::Function(_));
    let own = scene
        .analysis
        .declared
        .iter()
        .filter(|it| it.is_visible_at(first) && it.serves_as(role) && fits(it.role));
    let mut names: Vec<(&str, u32)> = own.rev().map(|it| (pieces[it.at].text, 0)).collect();
    if !matches!(role, Role::Member | Role::Tag) {
        names.extend(scene.unit.macros.iter().map(|name| (name.text, 0)));
        if !vocabulary::has(vocabulary::FOREIGN, written) {
            // A short library name is a few edits from many words, so it is a less likely guess.
            let library = vocabulary::library().filter(|(_, role)| fits(*role));
            names.extend(library.map(|(name, _)| (name, if name.len() <= SHORT_NAME { 5 } else { 1 })));
            misspelt_keywords(scene, first, found);
        }
    }
    // The compiler knows the rarer parts of the library.
    let suggested = scene.error.fixits.iter().map(|fixit| fixit.text.as_str());
    names.extend(
        suggested
            .filter(|name| name.len() >= SHORTEST_SUGGESTION && name.chars().all(is_word_character))
            .map(|name| (name, 5)),
    );
    // A variable that is used again and again, or is declared elsewhere, more likely lacks a declaration.
    let repeats = if is_call { 0 } else { 4 * (uses.len().min(4) as u32 - 1) };
    let elsewhere = if is_declared { 5 } else { 0 };
    names.retain(|(name, _)| *name != "main");
    let mut near: Vec<(&str, u32)> = names
        .into_iter()
        .filter_map(|(name, rarity)| Some((name, typo_cost(written, name)? + rarity)))
        .collect();
    near.sort_by_key(|(_, cost)| *cost);
    for (meant, cost) in near.into_iter().take(NEAREST) {
        found.push(respelling(
            uses.iter().map(|at| &pieces[*at]),
            written,
            meant,
            cost + repeats + elsewhere,
        ));
    }
}

/// Takes a declaration that nothing uses as a typo for `wanted`, which is used `uses` times.
fn misspelt_declarations(scene: &Scene, wanted: &str, uses: usize, found: &mut Vec<Fix>) {
    let pieces = scene.pieces();
    let declared = scene.analysis.declared.iter().map(|it| &pieces[it.at]).chain(&scene.unit.macros);
    let mut near: Vec<(&Piece, u32)> =
        declared.filter_map(|piece| Some((piece, typo_cost(piece.text, wanted)?))).take(NEAREST).collect();
    near.retain(|(piece, _)| !piece.unwritten && piece.text != "main");
    near.dedup_by_key(|(piece, _)| piece.start);
    for (piece, cost) in near {
        let scope = scene.analysis.declared.iter().rfind(|it| pieces[it.at].range() == piece.range());
        let is_other = |it: &Piece| it.text == piece.text && (it.file, it.start) != (piece.file, piece.start);
        let is_used = match scope.filter(|it| it.until != usize::MAX) {
            Some(local) => pieces[local.at..local.until].iter().any(is_other),
            None => pieces.iter().any(is_other) || is_named_in_other_files(scene, piece.text),
        };
        if !is_used && (uses == 0 || is_likelier(scene, wanted, piece.text)) {
            // Respelling the uses instead would make the same program, so that fix must not raise a doubt.
            found.retain(|fix| fix.changes[0].text != piece.text);
            found.push(respelling([piece], piece.text, wanted, cost - 2));
        }
    }
}

fn is_named_in_other_files(scene: &Scene, name: &str) -> bool {
    let others =
        scene.sources.iter().enumerate().filter(|(file, it)| it.is_c() && !scene.unit.files.contains(file));
    others.flat_map(|(_, source)| tokens(&source.text)).any(|token| token.text == name)
}

/// Whether `name` is likelier than `other` to be the right spelling. The commoner is, or else the longer,
/// since letters are more often dropped than added, unless it only has one letter twice.
fn is_likelier(scene: &Scene, name: &str, other: &str) -> bool {
    let squeezed = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.dedup();
        letters
    };
    let is_fuller = name.len() > other.len() && squeezed(name) != squeezed(other);
    (occurrences(scene, name), is_fuller) > (occurrences(scene, other), false)
}

/// How often `word` is written. Comments and strings count, since the author may have spelt it right there.
fn occurrences(scene: &Scene, word: &str) -> usize {
    let sources = scene.sources.iter().filter(|source| source.is_c());
    sources.flat_map(|source| source.text.split(|c| !is_word_character(c))).filter(|it| *it == word).count()
}

/// Takes the word at `at` as a typo for a keyword or a type, or as two words run together.
fn misspelt_keywords(scene: &Scene, at: usize, found: &mut Vec<Fix>) {
    let pieces = scene.pieces();
    let written = pieces[at].text;
    if library_role(written).is_some() {
        return;
    }
    let is_a_name = scene.analysis.declared.iter().any(|it| pieces[it.at].text == written);
    let alike = |piece: &&Piece| piece.text == written && !piece.unwritten;
    let places: Vec<&Piece> =
        if is_a_name { vec![&pieces[at]] } else { pieces.iter().filter(alike).collect() };
    let own = scene.analysis.declared.iter().filter(|it| it.role == Role::Type).map(|it| pieces[it.at].text);
    let library = vocabulary::library().filter(|(_, role)| *role == Role::Type).map(|(name, _)| name);
    let standard: Vec<&str> = vocabulary::keywords().chain(library).collect();
    for meant in standard.into_iter().chain(own.take(MOST_OWN_TYPES)) {
        let is_short_typo =
            written.len() > 1 && meant.len() <= SHORT_NAME && strsim::osa_distance(written, meant) == 1;
        if let Some(cost) = typo_cost(written, meant).or(is_short_typo.then_some(8)) {
            // Many an ordinary word is two edits from a keyword.
            let cost = if cost < 8 || is_short_typo { cost } else { cost + 4 };
            found.push(respelling(places.iter().copied(), written, meant, cost));
        }
        if let Some(rest) = written.strip_prefix(meant).filter(|rest| !rest.is_empty() && meant.len() > 2) {
            let is_word = vocabulary::keywords().any(|word| word == rest)
                || rest == "main"
                || rest.parse::<u32>().is_ok()
                || pieces.iter().any(|piece| piece.text == rest);
            if is_word {
                found.push(respelling(places.iter().copied(), written, &format!("{meant} {rest}"), 4));
            }
        }
    }
    if written == "elif" {
        found.push(respelling(places, written, "else if", 6));
    }
}

/// The fix for `.` in place of `->` or the reverse. Only the compiler knows the types that show it.
fn member_access(scene: &Scene) -> Option<Fix> {
    let fixit = scene.error.fixits.iter().find(|fixit| matches!(fixit.text.as_str(), "." | "->"))?;
    let file = file_of(scene.sources, scene.error)?;
    let start = offset(&scene.sources[file].text, fixit.from.0, fixit.from.1);
    let piece = scene.pieces().iter().find(|it| (it.file, it.start) == (file, start) && !it.unwritten)?;
    matches!(piece.text, "." | "->").then(|| respelling([piece], piece.text, &fixit.text, 6))
}

fn respelling<'a>(
    places: impl IntoIterator<Item = &'a Piece<'a>>,
    written: &str,
    meant: &str,
    cost: u32,
) -> Fix {
    let change = |piece: &Piece| Change { file: piece.file, range: piece.range(), text: meant.to_owned() };
    let mut changes: Vec<Change> = places.into_iter().map(change).collect();
    changes.sort_by_key(|change| (change.file, change.range.start));
    let times = if changes.len() > 1 { format!(" in {} places", changes.len()) } else { String::new() };
    Fix { changes, what: format!("changed `{written}` to `{meant}`{times}"), cost }
}
