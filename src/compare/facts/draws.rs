//! Follows a program's random moves: reads what it announced, and judges whether they are really random.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::read::Line;
use crate::assignment::Draw;
use crate::compare::text::{Turn, is_number};
use crate::compare::verdict::{Fault, Finding};

/// With this many draws for each legal move, a right program misses none by chance, even with uneven odds.
const DRAWS_PER_MOVE: usize = 12;
const GAMES_TO_TELL: usize = 12;
const WIDE: u32 = 10;
/// How many draws a round may have, such as a handful of dice.
const LONGEST_ROUND: usize = 5;

type Lines = [Vec<Rc<Line>>];

/// Where a program announces its moves.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// In the fact's exact words.
    Exact,
    /// The last of those in a turn, for a program that echoes the input in the same words.
    LastExact,
    /// The number next to these words.
    Beside(String),
    Nowhere,
}

impl Source {
    /// The places that are worth trying, or just one where there is no doubt.
    pub fn candidates(fact: usize, draw: &Draw, games: &[(&[Turn], &Lines)]) -> Vec<Source> {
        let per_turn = games.iter().flat_map(|(_, lines)| lines.iter()).map(|turn| exact(fact, turn).count());
        match per_turn.max() {
            Some(1) => return vec![Source::Exact],
            Some(2..) => return vec![Source::Exact, Source::LastExact],
            _ => {}
        }
        // For each context: how often it is seen, is in range, and repeats what was typed.
        let mut tallies: BTreeMap<String, [usize; 3]> = BTreeMap::new();
        for (turn, lines) in games.iter().flat_map(|(turns, lines)| turns.iter().zip(*lines)) {
            for (context, number) in lines.iter().filter(|line| !line.is_known).flat_map(|line| numbers(line))
            {
                let is_echo = turn.typed.as_ref().is_some_and(|typed| typed.trim() == number.to_string());
                let tally = tallies.entry(context).or_default();
                *tally = [
                    tally[0] + 1,
                    tally[1] + usize::from((draw.from..=draw.to).contains(&number)),
                    tally[2] + usize::from(is_echo),
                ];
            }
        }
        tallies.retain(|_, [seen, legal, echoes]| {
            *seen * 2 >= games.len() && *legal * 2 > *seen && *echoes * 10 < *seen * 8
        });
        tallies.into_keys().take(8).map(Source::Beside).chain([Source::Nowhere]).collect()
    }

    pub fn read(&self, fact: usize, lines: &Lines) -> Option<Vec<i32>> {
        Some(match self {
            Source::Exact => lines.iter().flat_map(|turn| exact(fact, turn)).collect(),
            Source::LastExact => lines.iter().filter_map(|turn| exact(fact, turn).last()).collect(),
            Source::Beside(words) => {
                let all = lines.iter().flatten().flat_map(|line| numbers(line));
                all.filter(|(context, _)| context == words).map(|(_, number)| number).collect()
            }
            Source::Nowhere => return None,
        })
    }
}

/// How well a replay of the reference fits: its numbers that the program also shows in the same turn.
pub fn fit(wanted: &Lines, said: &Lines) -> isize {
    let turn_fit = |(wanted, said): (&Vec<Rc<Line>>, &Vec<Rc<Line>>)| {
        let mut shown: Vec<&String> = said.iter().flat_map(|line| &line.tokens).collect();
        let values =
            wanted.iter().flat_map(|line| &line.exact).flat_map(|claim| claim.values.iter().flatten());
        values
            .map(|value| {
                shown.iter().position(|it| *it == value).map(|at| shown.remove(at)).map_or(-1, |_| 0)
            })
            .sum::<isize>()
    };
    wanted.iter().zip(said).map(turn_fit).sum::<isize>() - 4 * wanted.len().abs_diff(said.len()) as isize
}

/// `games` holds each game's legal draws, with the highest that was allowed at the time.
pub fn judge(draw: &Draw, games: &[&[(i32, i32)]]) -> [(&'static str, Finding); 2] {
    [("every legal move comes up", coverage(draw, games)), ("the moves are random", variety(draw, games))]
}

fn coverage(draw: &Draw, games: &[&[(i32, i32)]]) -> Finding {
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
        if highest.abs_diff(draw.from) >= WIDE && used.powf(drawn.len() as f64 - 2.0) < 1e-7 {
            let what = format!(
                "All {} draws from {} to {highest} lie between {least} and {most}.",
                drawn.len(),
                draw.from
            );
            return Finding::Wrong(Fault::new("only part of the range is used", what, 1));
        }
    }
    by_highest.retain(|highest, drawn| drawn.len() / DRAWS_PER_MOVE > highest.abs_diff(draw.from) as usize);
    for (highest, drawn) in by_highest.iter().rev() {
        if let Some(never) = (draw.from..=*highest).find(|number| !drawn.contains(number)) {
            let what = format!(
                "In {} draws from {} to {highest}, over all the cases, {never} never came up.",
                drawn.len(),
                draw.from
            );
            return Finding::Wrong(Fault::new("one never does", what, 1));
        }
    }
    if by_highest.is_empty() { Finding::NotReached } else { Finding::Right }
}

fn variety(draw: &Draw, games: &[&[(i32, i32)]]) -> Finding {
    let firsts: Vec<i32> = games.iter().filter_map(|game| Some(game.first()?.0)).collect();
    let repeats_after = |round: &usize| {
        let second_rounds =
            games.iter().filter_map(|game| game.get(*round..2 * round).zip(game.get(..*round)));
        let repeats: Vec<bool> =
            second_rounds.map(|(second, first)| second.iter().zip(first).all(|(a, b)| a.0 == b.0)).collect();
        repeats.len() >= GAMES_TO_TELL && !repeats.contains(&false)
    };
    if firsts.len() < GAMES_TO_TELL || draw.from == draw.to {
        Finding::NotReached
    } else if firsts.iter().collect::<BTreeSet<_>>().len() == 1 {
        let what = format!("All {} games begin with the same move, whatever rand() gives.", firsts.len());
        Finding::Wrong(Fault::new("every game has the same", what, 1))
    } else if let Some(round) = (1..=LONGEST_ROUND).find(repeats_after) {
        let what = format!("In every game, move {} repeats the first. Is it drawn only once?", round + 1);
        Finding::Wrong(Fault::new("one move is used again and again", what, 2))
    } else {
        Finding::Right
    }
}

fn exact(fact: usize, turn: &[Rc<Line>]) -> impl Iterator<Item = i32> {
    let claims = turn.iter().flat_map(|line| &line.exact).filter(move |claim| claim.fact == fact);
    // What is no small whole number is no legal move either.
    claims
        .map(|claim| claim.values.first().and_then(|value| value.as_ref()?.parse().ok()).unwrap_or(i32::MIN))
}

/// Each whole number in a line, with the words before it, or else those after.
fn numbers(line: &Line) -> impl Iterator<Item = (String, i32)> {
    line.tokens.iter().enumerate().filter_map(|(at, token)| {
        let is_word = |token: &&String| !is_number(token);
        let before: Vec<_> = line.tokens[..at].iter().rev().take_while(is_word).take(3).cloned().collect();
        let after = || line.tokens[at + 1..].iter().take_while(is_word).take(2).cloned().collect::<Vec<_>>();
        Some((
            if before.is_empty() { format!("{at} {}", after().join(" ")) } else { before.join(" ") },
            token.parse().ok()?,
        ))
    })
}
