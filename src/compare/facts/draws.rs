//! Follows a program's random moves: reads what it announced, and judges whether they are really random.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::rc::Rc;

use super::read::Line;
use crate::assignment::Draw;
use crate::compare::text::Turn;
use crate::compare::verdict::{Fault, Finding};
use crate::model::mistake::Mistake;
use crate::model::outcome::Why;
use crate::number::is_number;
use crate::text::count;

/// With this many draws for each legal move, a right program misses none by chance, even with uneven odds.
const DRAWS_PER_MOVE: usize = 12;
/// With this many games, a right program does not begin them all alike by chance.
const GAMES_TO_TELL: usize = 12;
/// A range with more moves than this is too wide for every move to come up.
const WIDE: u32 = 10;
/// A right program keeps to so small a part of a wide range less often than this.
const TOO_UNLIKELY: f64 = 1e-7;
/// How many draws a round may have, such as a handful of dice.
const LONGEST_ROUND: usize = 5;
/// A number that repeats what was typed at least this often is an echo, and no move.
const ECHO_SHARE: f64 = 0.8;
/// How many places are tried, since each means replaying the reference.
const MOST_PLACES: usize = 8;
/// How many of the words before a number, or else after it, tell it from the other numbers.
const WORDS_BEFORE: usize = 3;
const WORDS_AFTER: usize = 2;
/// A turn too many or too few counts as this many values that do not fit.
const MISFIT_OF_A_TURN: usize = 4;

type Lines = [Vec<Rc<Line>>];

/// Where a program announces its moves.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum DrawPlace {
    /// In the fact's exact words.
    Exact,
    /// The last of those in a turn, for a program that echoes the input in the same words.
    LastExact,
    /// The number next to these words.
    Beside(String),
    /// They are not announced, so the reference plays its own.
    Nowhere,
}

/// How often a number stands beside certain words, is a legal move, and repeats what was typed.
#[derive(Default)]
struct Seen {
    times: usize,
    legal: usize,
    echoes: usize,
}

impl fmt::Display for DrawPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DrawPlace::Exact => write!(f, "every line in the exact words"),
            DrawPlace::LastExact => write!(f, "the last line of each turn in the exact words"),
            DrawPlace::Beside(words) => write!(f, "the number beside \"{words}\""),
            DrawPlace::Nowhere => write!(f, "nowhere, so that the reference plays its own moves"),
        }
    }
}

impl DrawPlace {
    /// The places that are worth trying, or just one where there is no doubt.
    pub(super) fn candidates(fact: usize, draw: &Draw, games: &[(&[Turn], &Lines)]) -> Vec<DrawPlace> {
        let per_turn = games.iter().flat_map(|(_, lines)| lines.iter()).map(|turn| exact(fact, turn).count());
        match per_turn.max() {
            Some(1) => return vec![DrawPlace::Exact],
            Some(2..) => return vec![DrawPlace::Exact, DrawPlace::LastExact],
            _ => {}
        }
        let mut tallies: BTreeMap<String, Seen> = BTreeMap::new();
        for (turn, lines) in games.iter().flat_map(|(turns, lines)| turns.iter().zip(*lines)) {
            for (context, number) in lines.iter().filter(|line| !line.is_known).flat_map(|line| numbers(line))
            {
                let seen = tallies.entry(context).or_default();
                seen.times += 1;
                seen.legal += usize::from((draw.from..=draw.to).contains(&number));
                seen.echoes +=
                    usize::from(turn.typed.as_ref().is_some_and(|it| it.trim() == number.to_string()));
            }
        }
        // A move is announced in at least half of the games, and is mostly a legal one.
        tallies.retain(|_, seen| {
            seen.times * 2 >= games.len()
                && seen.legal * 2 > seen.times
                && (seen.echoes as f64 / seen.times as f64) < ECHO_SHARE
        });
        tallies.into_keys().take(MOST_PLACES).map(DrawPlace::Beside).chain([DrawPlace::Nowhere]).collect()
    }

    pub(super) fn read(&self, fact: usize, lines: &Lines) -> Option<Vec<i32>> {
        Some(match self {
            DrawPlace::Exact => lines.iter().flat_map(|turn| exact(fact, turn)).collect(),
            DrawPlace::LastExact => lines.iter().filter_map(|turn| exact(fact, turn).last()).collect(),
            DrawPlace::Beside(words) => {
                let all = lines.iter().flatten().flat_map(|line| numbers(line));
                all.filter(|(context, _)| context == words).map(|(_, number)| number).collect()
            }
            DrawPlace::Nowhere => return None,
        })
    }
}

/// How badly a replay of the reference fits: its values that the program does not show in the same turn.
pub fn misfit(wanted: &Lines, said: &Lines) -> usize {
    let in_turn = |(wanted, said): (&Vec<Rc<Line>>, &Vec<Rc<Line>>)| {
        let mut unshown: HashMap<&String, usize> = HashMap::new();
        let values =
            wanted.iter().flat_map(|line| &line.exact).flat_map(|claim| claim.values.iter().flatten());
        values.for_each(|value| *unshown.entry(value).or_default() += 1);
        for token in said.iter().flat_map(|line| &line.tokens) {
            unshown.entry(token).and_modify(|count| *count = count.saturating_sub(1));
        }
        unshown.into_values().sum::<usize>()
    };
    wanted.iter().zip(said).map(in_turn).sum::<usize>() + MISFIT_OF_A_TURN * wanted.len().abs_diff(said.len())
}

/// How many draws it takes to see whether every legal move comes up.
pub fn needed(draw: &Draw) -> usize {
    (draw.to.abs_diff(draw.from) as usize + 1) * DRAWS_PER_MOVE
}

/// Gives a finding for each situation. `games` holds each game's legal draws, with the highest that was allowed.
pub fn judge(draw: &Draw, games: &[&[(i32, i32)]]) -> Vec<(&'static str, Finding)> {
    let findings = [
        ("every legal move comes up", coverage(draw, games)),
        ("the moves are random", variety(draw, games)),
    ];
    findings.into_iter().filter_map(|(situation, finding)| Some((situation, finding?))).collect()
}

/// Gives `None` for a wide range that is used from end to end, which is all that so few draws can
/// show of any program. The instructor is told of that once, in place of a flag on every student.
fn coverage(draw: &Draw, games: &[&[(i32, i32)]]) -> Option<Finding> {
    let mut by_highest: BTreeMap<i32, Vec<i32>> = BTreeMap::new();
    games
        .iter()
        .copied()
        .flatten()
        .for_each(|(drawn, highest)| by_highest.entry(*highest).or_default().push(*drawn));
    for (highest, drawn) in &by_highest {
        // A range that is too wide to see every move in must still be used from end to end.
        let (least, most) =
            drawn.iter().fold((i32::MAX, i32::MIN), |(least, most), it| (least.min(*it), most.max(*it)));
        let used = (f64::from(most.abs_diff(least)) + 1.0) / (f64::from(highest.abs_diff(draw.from)) + 1.0);
        if highest.abs_diff(draw.from) >= WIDE && used.powf(drawn.len() as f64 - 2.0) < TOO_UNLIKELY {
            let what = format!(
                "All {} draws from {} to {highest} lie between {least} and {most}.",
                drawn.len(),
                draw.from
            );
            return Some(Finding::Wrong(Fault::new(Mistake::PartOfRange, what, 1)));
        }
    }
    let is_wide = |highest: &i32| highest.abs_diff(draw.from) >= WIDE;
    let is_spread =
        by_highest.iter().any(|(highest, drawn)| is_wide(highest) && drawn.len() >= GAMES_TO_TELL);
    by_highest.retain(|highest, drawn| drawn.len() / DRAWS_PER_MOVE > highest.abs_diff(draw.from) as usize);
    for (highest, drawn) in by_highest.iter().rev() {
        if let Some(never) = (draw.from..=*highest).find(|number| !drawn.contains(number)) {
            let mut times: BTreeMap<i32, usize> = BTreeMap::new();
            drawn.iter().for_each(|number| *times.entry(*number).or_default() += 1);
            let seen: Vec<_> = times
                .iter()
                .map(|(number, times)| format!("{number} came {}", count(*times, "time")))
                .collect();
            let what = format!(
                "In {} draws from {} to {highest}, {never} never came up: {}.",
                drawn.len(),
                draw.from,
                seen.join(", ")
            );
            return Some(Finding::Wrong(Fault::new(Mistake::NeverDrawn, what, 1)));
        }
    }
    match by_highest.is_empty() {
        true => (!is_spread).then_some(Finding::NotJudged(Why::TooFewDraws)),
        false => Some(Finding::Right),
    }
}

/// Gives `None` where there is only one legal move.
fn variety(draw: &Draw, games: &[&[(i32, i32)]]) -> Option<Finding> {
    let firsts: Vec<i32> = games.iter().filter_map(|game| Some(game.first()?.0)).collect();
    let repeats_after = |round: &usize| {
        let second_rounds =
            games.iter().filter_map(|game| game.get(*round..2 * round).zip(game.get(..*round)));
        let repeats: Vec<bool> =
            second_rounds.map(|(second, first)| second.iter().zip(first).all(|(a, b)| a.0 == b.0)).collect();
        repeats.len() >= GAMES_TO_TELL && !repeats.contains(&false)
    };
    (draw.from != draw.to).then(|| {
        if firsts.len() < GAMES_TO_TELL {
            Finding::NotJudged(Why::TooFewDraws)
        } else if firsts.iter().collect::<BTreeSet<_>>().len() == 1 {
            let what = format!(
                "All {} games begin with the move {}, whatever rand() gives.",
                firsts.len(),
                firsts[0]
            );
            Finding::Wrong(Fault::new(Mistake::SameFirstDraw, what, 1))
        } else if let Some(round) = (1..=LONGEST_ROUND).find(repeats_after) {
            let what = format!("In every game, move {} repeats the first. Is it drawn only once?", round + 1);
            Finding::Wrong(Fault::new(Mistake::DrawReused, what, 2))
        } else {
            Finding::Right
        }
    })
}

fn exact(fact: usize, turn: &[Rc<Line>]) -> impl Iterator<Item = i32> {
    let claims = turn.iter().flat_map(|line| &line.exact).filter(move |claim| claim.fact == fact);
    // A value that is not a small whole number becomes one that no range allows.
    claims
        .map(|claim| claim.values.first().and_then(|value| value.as_ref()?.parse().ok()).unwrap_or(i32::MIN))
}

/// Each whole number in a line, with the words before it, or else those after.
fn numbers(line: &Line) -> impl Iterator<Item = (String, i32)> {
    line.tokens.iter().enumerate().filter_map(|(at, token)| {
        let is_word = |token: &&String| !is_number(token);
        let number = token.parse().ok()?;
        let mut before: Vec<_> =
            line.tokens[..at].iter().rev().take_while(is_word).take(WORDS_BEFORE).cloned().collect();
        before.reverse();
        let after = || {
            line.tokens[at + 1..].iter().take_while(is_word).take(WORDS_AFTER).cloned().collect::<Vec<_>>()
        };
        Some((
            if before.is_empty() { format!("{at} {}", after().join(" ")) } else { before.join(" ") },
            number,
        ))
    })
}
