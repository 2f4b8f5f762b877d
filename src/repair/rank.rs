//! Reads the program as each possible fix would leave it, and puts the likeliest fixes first.

use std::cmp::Reverse;

use super::draft::Fix;
use super::grammar::{self, Reading};
use super::punctuation::{self, Edit};
use super::scene::Scene;
use super::unit::Piece;
use super::{directives, quotes, spelling};

/// How many pieces may be read to rank one error's fixes. Only a huge file comes near it.
const MOST_READ: usize = 8_000_000;
/// A fix that costs more than this, with what is odd on its line, is a guess and no repair.
pub const DEAREST: u32 = 20;
const UNKNOWN_NAME: u32 = 8;
/// For a fix after which the grammar stops sooner than after another.
const FALLS_SHORT: u32 = 30;

pub struct Candidate {
    pub fix: Fix,
    /// The fix's cost and what is odd on its own line.
    pub strain: u32,
    /// Comparable among the candidates for one error only.
    pub score: u32,
    /// Equal for candidates that make the same program, where that is known.
    pub meaning: Option<u64>,
    /// Whether the grammar already sees another error after this one.
    pub more_to_come: bool,
}

/// The fixes that get the grammar past the trouble, best first, one for each meaning.
pub fn candidates(scene: &Scene) -> Vec<Candidate> {
    let pieces = scene.pieces();
    let most = MOST_READ / pieces.len().max(1);
    let before = Reach::of(&scene.reading, pieces);
    let mut trials = Vec::new();

    let mut edits = if scene.error.undefined_name().is_some() && scene.stop.is_none() {
        Vec::new()
    } else {
        punctuation::edits(scene)
    };
    // Among equals the later edit wins: the program made sense for longer without it.
    edits.sort_by_key(|(edit, _)| Reverse(edit.at()));
    for (edit, cost) in edits.into_iter().take(most) {
        let edited = edit.applied_to(pieces);
        let reading = grammar::read(&edited);
        let reach = Reach::of(&reading, &edited);
        // A last statement may lack both its semicolon and the brace after it.
        let ends_statement = matches!(edit, Edit::Insert(at, ";") if at == scene.at && reading.stop.is_some_and(|it| it.at > at))
            && !matches!(pieces[scene.at - 1].text, "}")
            && pieces.get(scene.at).is_none_or(|next| next.starts_line);
        let must_advance = scene.stop.is_some() && !ends_statement;
        if reach > before || reach == before && !must_advance {
            trials.push(Trial::new(edit.fix(scene, cost), &reading, &edited, &scene.unit.macros));
        }
    }

    let mut fixes = [spelling::fixes(scene), quotes::fixes(scene), directives::macro_fixes(scene)].concat();
    fixes.sort_by_key(|fix| fix.cost);
    for fix in fixes.into_iter().filter(|fix| fix.cost <= DEAREST).take((most / 10).min(60)) {
        let sources = fix.applied_to(scene.sources);
        let unit = scene.unit_of(&sources);
        let reading = grammar::read(&unit.pieces);
        let reach = Reach::of(&reading, &unit.pieces);
        let has_advanced = match (scene.stop, reading.stop) {
            // A quote changes how many pieces its line has, so the line must be got past.
            (Some(_), Some(stop)) if unit.pieces.len() != pieces.len() => {
                let line_of = |pieces: &[Piece], at: usize| pieces.get(at).map(|it| (it.file, it.line));
                stop.at > scene.at && line_of(&unit.pieces, stop.at) != line_of(pieces, scene.at)
            }
            _ => reach > before || reach == before && scene.stop.is_none(),
        };
        if has_advanced {
            trials.push(Trial::new(fix, &reading, &unit.pieces, &unit.macros));
        }
    }
    if scene.stop.is_none() {
        // The grammar cannot vouch for these, so they must at least leave no more names unknown.
        let unknown = scene.reading.unknown(pieces, &scene.unit.macros).len();
        let names_one = spelling::missing_name(scene).is_some() && scene.error.undefined_name().is_none();
        let is_known_to_us = scene.reading.unknown(pieces, &scene.unit.macros).contains(&scene.at);
        trials.retain(|trial| trial.unknown + usize::from(names_one && is_known_to_us) <= unknown);
    }
    ranked(trials)
}

/// How far the grammar got: fewer pieces left is further, and so are fewer brackets left open.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Stopped { left: Reverse<usize>, open: Reverse<usize> },
    End,
}

impl Reach {
    fn of(reading: &Reading, pieces: &[Piece]) -> Reach {
        reading.stop.map_or(Reach::End, |stop| Reach::Stopped {
            left: Reverse(pieces.len().saturating_sub(stop.at)),
            open: Reverse(stop.open),
        })
    }
}

struct Trial {
    candidate: Candidate,
    reach: Reach,
    unknown: usize,
}

impl Trial {
    fn new(fix: Fix, reading: &Reading, pieces: &[Piece], macros: &[Piece]) -> Trial {
        let unknown = reading.unknown(pieces, macros).len();
        let oddities: u32 = reading.oddities.iter().map(|(_, cost)| cost).sum();
        let change = &fix.changes[0];
        let place = pieces.iter().find(|piece| piece.file == change.file && piece.end >= change.range.start);
        let on_line =
            reading.oddities.iter().filter(|(at, _)| place.is_some_and(|it| it.shares_line(&pieces[*at])));
        let candidate = Candidate {
            strain: fix.cost + on_line.map(|(_, cost)| *cost).max().unwrap_or(0),
            score: fix.cost + oddities + reading.layout + UNKNOWN_NAME * unknown as u32,
            meaning: Some(reading.meaning),
            more_to_come: reading.stop.is_some(),
            fix,
        };
        Trial { candidate, reach: Reach::of(reading, pieces), unknown }
    }
}

fn ranked(mut trials: Vec<Trial>) -> Vec<Candidate> {
    trials.retain(|trial| trial.candidate.strain <= DEAREST);
    trials.sort_by_key(|trial| (Reverse(trial.reach), trial.candidate.score));
    let mut candidates: Vec<Candidate> = Vec::new();
    // Scores cover what was read, so they compare only among fixes that get equally far.
    for (rank, equals) in trials.chunk_by_mut(|a, b| a.reach == b.reach).enumerate().take(3) {
        let least = equals[0].candidate.score - equals[0].candidate.strain.min(equals[0].candidate.score);
        for Trial { candidate, .. } in equals {
            if !candidates.iter().any(|better| better.meaning == candidate.meaning) {
                let score = candidate.score - least + FALLS_SHORT * rank as u32;
                candidates.push(Candidate { fix: candidate.fix.clone(), score, ..*candidate });
            }
        }
    }
    candidates.sort_by_key(|candidate| candidate.score);
    candidates
}
