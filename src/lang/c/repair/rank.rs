//! Reads the program as each possible fix would leave it, and puts the likeliest fixes first.

use std::cmp::Reverse;

use super::draft::Fix;
use super::edit::Edit;
use super::grammar::{self, Analysis};
use super::scene::Scene;
use super::unit::Piece;
use super::{directives, punctuation, quotes, spelling};

/// How many pieces may be read to rank one error's fixes. Only a huge file comes near it.
const MOST_READ: usize = 8_000_000;
/// A fix whose [`Candidate::strain`] is higher than this is only a guess, and is never made.
pub const DEAREST: u32 = 17;
/// How many fixes of equal reach are kept, which is more than are ever compiled.
const KEPT: usize = 50;
/// Fixes are grouped by how far they get the grammar, and this many of the furthest groups are kept.
const KEPT_REACHES: usize = 3;
/// Two fixes get about equally far if the grammar stops within this many pieces.
const CLOSE_REACH: usize = 4;
/// Trying a change to the text takes about as long as trying this many changes to the signs.
const TEXT_TRIAL_WORK: usize = 10;
const MOST_TEXT_TRIALS: usize = 60;
/// What a fix's score rises by for each use of a name that it leaves undeclared.
const UNKNOWN_NAME: u32 = 8;
/// What a fix's score rises by for each group of fixes that get the grammar further.
const FALLS_SHORT: u32 = 30;

#[derive(Clone)]
pub struct Candidate {
    pub fix: Fix,
    /// How far-fetched the fix is: its own cost, with that of the oddest thing on the line that it leaves.
    pub strain: u32,
    /// Lower is better. Scores can be compared only among the candidates for one error.
    pub score: u32,
    /// Whether the fix leaves its line's meaning alone, so that a warning there is not held against it.
    pub is_plain: bool,
    /// Whether the grammar already sees another error after this one.
    pub more_to_come: bool,
    /// A hash that is equal for candidates that make the same program, or `None` if that is not known.
    pub meaning: Option<u64>,
}

/// The fixes that get the grammar past the trouble, best first.
pub fn candidates(scene: &Scene) -> Vec<Candidate> {
    let most = MOST_READ / scene.pieces().len().max(1);
    let mut trials = sign_trials(scene, most);
    trials.extend(text_trials(scene, (most / TEXT_TRIAL_WORK).min(MOST_TEXT_TRIALS)));
    ranked(trials)
}

impl Candidate {
    /// The candidate for a fix that can be judged without the grammar.
    pub fn unranked(fix: Fix) -> Candidate {
        Candidate {
            strain: fix.cost,
            score: fix.cost,
            is_plain: true,
            more_to_come: true,
            meaning: None,
            fix,
        }
    }
}

/// Changes to signs are many, so they are tried on the pieces and only the survivors are written out.
fn sign_trials(scene: &Scene, most: usize) -> Vec<Trial> {
    let before = Reach::of(&scene.analysis, scene.pieces());
    let mut edits = punctuation::edits(scene);
    // Among equals the later edit wins: the program made sense for longer without it.
    edits.sort_by_key(|(edit, _)| Reverse(edit.at()));
    let trial = |(edit, cost): (Edit, u32)| {
        let edited = edit.applied_to(scene.pieces());
        let analysis = grammar::read(&edited);
        let (reach, is_plain) = (Reach::of(&analysis, &edited), edit.is_plain(scene));
        // A last statement may lack both its semicolon and the brace after it.
        let is_taken = matches!(edit, Edit::Insert(at, ";") if is_plain && edited[at - 1].text != "}")
            && analysis.stop.is_some_and(|stop| stop.at > scene.at);
        let has_advanced = match scene.unknown_name {
            Some(name) => reach >= before && accounts_for(name, &analysis, &edited, &scene.unit.macros),
            None => reach > before || reach == before && (scene.stop.is_none() || is_taken),
        };
        // A fix may not open a bracket that only a further fix would close, since nobody wrote either.
        let is_finished =
            analysis.stop.is_none() || analysis.statements.last().is_some_and(|start| *start > edit.at());

        (has_advanced && (is_finished || !edit.leaves_open(scene.pieces())))
            .then(|| Trial::new(edit.fix(scene, cost), is_plain, &analysis, &edited, &scene.unit.macros))
    };
    edits.into_iter().take(most).filter_map(trial).collect()
}

/// Tries the changes to words, quotes and macros. These are slower, as the text must be split again for each.
fn text_trials(scene: &Scene, most: usize) -> Vec<Trial> {
    let pieces = scene.pieces();
    let before = Reach::of(&scene.analysis, pieces);
    let line_of = |pieces: &[Piece], at: usize| pieces.get(at).map(|it| (it.file, it.line));
    let mut fixes = [spelling::fixes(scene), quotes::fixes(scene), directives::macro_fixes(scene)].concat();
    fixes.sort_by_key(|fix| fix.cost);
    let trial = |fix: Fix| {
        let sources = fix.applied_to(scene.sources);
        let unit = scene.unit_of(&sources);
        let analysis = grammar::read(&unit.pieces);
        let reach = Reach::of(&analysis, &unit.pieces);
        let has_advanced = match (scene.stop, analysis.stop) {
            (None, _) => match scene.unknown_name {
                Some(name) => accounts_for(name, &analysis, &unit.pieces, &unit.macros),
                None => reach >= before || unit.pieces.len() != pieces.len(),
            },
            // The fix has shifted the positions, so progress means that the grammar gets past the line.
            (Some(_), Some(stop)) if unit.pieces.len() != pieces.len() => {
                stop.at > scene.at && line_of(&unit.pieces, stop.at) != line_of(pieces, scene.at)
            }
            _ => reach > before,
        };
        has_advanced.then(|| Trial::new(fix, false, &analysis, &unit.pieces, &unit.macros))
    };
    fixes.into_iter().filter(|fix| fix.cost <= DEAREST).take(most).filter_map(trial).collect()
}

/// Whether the grammar gets past the line of `name` and no longer finds it unknown there.
fn accounts_for(name: Piece, analysis: &Analysis, pieces: &[Piece], macros: &[Piece]) -> bool {
    let unread = analysis.stop.and_then(|stop| pieces.get(stop.at..)).unwrap_or_default();
    let is_it = |at: &usize| pieces[*at].text == name.text && pieces[*at].shares_line(&name);
    !unread.iter().any(|piece| piece.shares_line(&name))
        && !analysis.unknown(pieces, macros).iter().any(is_it)
}

/// How far the grammar got: fewer pieces left is further, and so are fewer brackets left open.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Stopped { left: Reverse<usize>, open: Reverse<usize> },
    End,
}

impl Reach {
    fn is_close_to(self, other: Reach) -> bool {
        match (self, other) {
            (Reach::Stopped { left: a, .. }, Reach::Stopped { left: b, .. }) => {
                a.0.abs_diff(b.0) <= CLOSE_REACH
            }
            _ => false,
        }
    }

    fn of(analysis: &Analysis, pieces: &[Piece]) -> Reach {
        analysis.stop.map_or(Reach::End, |stop| Reach::Stopped {
            left: Reverse(pieces.len().saturating_sub(stop.seen)),
            open: Reverse(stop.open),
        })
    }
}

struct Trial {
    candidate: Candidate,
    reach: Reach,
}

impl Trial {
    fn new(fix: Fix, is_plain: bool, analysis: &Analysis, pieces: &[Piece], macros: &[Piece]) -> Trial {
        let unknown = analysis.unknown(pieces, macros);
        let change = &fix.changes[0];
        let place = pieces.iter().position(|it| it.file == change.file && it.end >= change.range.start);
        // Oddities in the statement that holds the next error are not held against this fix.
        let next_error =
            analysis.stop.and(analysis.statements.last().copied()).filter(|start| Some(*start) > place);
        let counts = |at: usize| next_error.is_none_or(|start| at < start);
        let oddities: u32 = analysis.oddities.iter().filter(|it| counts(it.0)).map(|it| it.1).sum();
        let names = UNKNOWN_NAME * unknown.iter().filter(|at| counts(**at)).count() as u32;
        let is_at_fix = |at: usize| match place {
            Some(place) if is_plain => (place..=place + 1).contains(&at),
            Some(place) => pieces[place].shares_line(&pieces[at]),
            None => false,
        };
        let oddest = analysis
            .oddities
            .iter()
            .filter(|it| counts(it.0) && is_at_fix(it.0))
            .map(|it| it.1)
            .max()
            .unwrap_or(0);
        let candidate = Candidate {
            strain: if is_plain { fix.cost.max(oddest) } else { fix.cost + oddest },
            score: fix.cost + oddities + analysis.layout + names,
            is_plain,
            more_to_come: analysis.stop.is_some(),
            meaning: Some(analysis.meaning),
            fix,
        };
        Trial { candidate, reach: Reach::of(analysis, pieces) }
    }
}

fn ranked(mut trials: Vec<Trial>) -> Vec<Candidate> {
    trials.retain(|trial| trial.candidate.strain <= DEAREST);
    // If a second error follows closely, a worse fix may get a few pieces further by swallowing part of it.
    // An obvious fix counts as getting just as far.
    if let Some(furthest) = trials.iter().map(|trial| trial.reach).max() {
        let obvious = trials.iter_mut().filter(|trial| trial.candidate.fix.cost == 0);
        obvious.filter(|trial| trial.reach.is_close_to(furthest)).for_each(|trial| trial.reach = furthest);
    }
    trials.sort_by_key(|trial| (Reverse(trial.reach), trial.candidate.score));
    let mut candidates: Vec<Candidate> = Vec::new();
    // Scores cover what was read, so they compare only among fixes that get equally far.
    for (rank, equals) in trials.chunk_by(|a, b| a.reach == b.reach).enumerate().take(KEPT_REACHES) {
        let least = equals[0].candidate.score - equals[0].candidate.strain.min(equals[0].candidate.score);
        for Trial { candidate, .. } in equals.iter().take(KEPT) {
            // Two fixes with the same meaning are kept, in case the compiler refuses the first.
            if candidates.iter().filter(|better| better.meaning == candidate.meaning).count() < 2 {
                let score = candidate.score - least + FALLS_SHORT * rank as u32;
                candidates.push(Candidate { score, ..candidate.clone() });
            }
        }
    }
    candidates.sort_by_key(|candidate| candidate.score);
    candidates
}
