//! Judges all the cases that share a file of facts. They go together, since a program's wording and its
//! randomness show only across its runs.

mod draws;
mod pairing;
mod read;
mod reword;
mod walk;
mod wording;

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use self::draws::Source;
use self::read::{Line, Reader};
use self::reword::{Lexicon, TurnPair, is_strange};
use self::walk::{Habits, Script, Walked, walk};
use crate::assignment::{Case, Facts, Means};
use crate::compare::Expected;
use crate::compare::text::{Turn, quoted, turns};
use crate::compare::verdict::{Fault, Finding, Trial, Verdict};
use crate::run::Conversation;

/// Enough games to tell which number is the move.
const GAMES_TO_TRY: usize = 16;

type Lines = Vec<Vec<Rc<Line>>>;

pub fn judge<'a>(
    facts: &'a Facts,
    trials: Vec<Trial<'a>>,
    expected: &Expected,
    has_crash_criterion: bool,
) -> Result<Vec<Verdict<'a>>> {
    let mut reader = Reader::new(facts);
    let heard: Vec<(Vec<Turn>, Lines)> =
        trials.iter().map(|trial| read(&mut reader, &trial.actual)).collect();
    let source = draw_source(&mut reader, &trials, &heard, expected)?;
    let (mut scripts, mut references) = (Vec::new(), Vec::new());
    for (trial, (turns, said)) in trials.iter().zip(heard) {
        let (reference, wanted) = replay(&mut reader, trial, &said, &source, expected)?;
        scripts.push(Script { turns, wanted, said });
        references.push(reference);
    }

    let walk_all = |lexicon: Lexicon| -> (Vec<Verdict<'a>>, Vec<Walked>) {
        let lines = scripts.iter().flat_map(|script| script.said.iter().flatten());
        let mut seen = HashSet::new();
        let says = lines
            .filter(|line| seen.insert(Rc::as_ptr(line)))
            .flat_map(|line| lexicon.claims(line))
            .map(|claim| claim.fact)
            .collect();
        let habits = Habits { facts, lexicon, says, has_crash_criterion };
        let walk_one = |((trial, reference), script): ((&Trial<'a>, &Option<Arc<Conversation>>), &Script)| {
            let mut verdict = Verdict::new(trial.clone(), reference.clone());
            let walked = walk(&habits, script, &mut verdict);
            (verdict, walked)
        };
        trials.iter().zip(&references).zip(&scripts).map(walk_one).unzip()
    };
    let (mut verdicts, mut walks) = walk_all(Lexicon::default());
    // Twice, since only with the wording known does it show where the games had parted.
    for _ in 0..2 {
        let (pairs, in_step) = turns_to_learn_from(facts, &scripts, &walks);
        if pairs.iter().any(|(wanted, said)| said.iter().any(|line| is_strange(line, wanted))) {
            (verdicts, walks) = walk_all(Lexicon::learn(facts, &pairs, in_step));
        }
    }

    flag_unplaced(facts, &walks, &mut verdicts);
    blame_refusals(&walks, &mut verdicts);
    let drew = walks.iter().position(|walked| !walked.draws.is_empty());
    if let Some(((index, draw), first)) = facts.draw().zip(drew) {
        let verdict = &mut verdicts[first];
        let criterion = facts.all[index].criterion.as_ref().or(verdict.trial.case.criterion.as_ref());
        for (situation, finding) in
            draws::judge(draw, &walks.iter().map(|it| it.draws.as_slice()).collect::<Vec<_>>())
        {
            verdict.add_exactly(criterion.map_or("", String::as_str), situation, finding);
        }
    }
    Ok(verdicts)
}

fn read(reader: &mut Reader, conversation: &Conversation) -> (Vec<Turn>, Lines) {
    let turns = turns(conversation);
    let lines = turns.iter().map(|turn| reader.lines(turn)).collect();
    (turns, lines)
}

/// Plays the reference with the moves that the program announced.
fn replay(
    reader: &mut Reader,
    trial: &Trial,
    said: &Lines,
    source: &Source,
    expected: &Expected,
) -> Result<(Option<Arc<Conversation>>, Lines)> {
    let draws = reader.facts.draw().and_then(|(fact, _)| source.read(fact, said));
    let reference = expected(trial.case, draws.as_deref())?;
    let lines = reference.as_ref().map(|reference| read(reader, reference).1).unwrap_or_default();
    Ok((reference, lines))
}

/// Where the wording leaves a choice, the moves are the numbers with which the reference plays the most alike.
fn draw_source(
    reader: &mut Reader,
    trials: &[Trial],
    heard: &[(Vec<Turn>, Lines)],
    expected: &Expected,
) -> Result<Source> {
    let Some((fact, draw)) = reader.facts.draw() else { return Ok(Source::Nowhere) };
    let games: Vec<_> = heard.iter().map(|(turns, lines)| (turns.as_slice(), lines.as_slice())).collect();
    let candidates = Source::candidates(fact, draw, &games);
    let mut best = (isize::MIN, candidates.first().cloned().unwrap_or(Source::Nowhere));
    for source in candidates.iter().filter(|_| candidates.len() > 1) {
        let mut fit = 0;
        for (trial, (_, said)) in trials.iter().zip(heard).step_by(trials.len().div_ceil(GAMES_TO_TRY)) {
            fit += draws::fit(&replay(reader, trial, said, source, expected)?.1, said);
        }
        if fit > best.0 {
            best = (fit, source.clone());
        }
    }
    Ok(best.1)
}

/// The turns that were in step, then those in which the games parted, and how many the first are.
fn turns_to_learn_from<'s>(
    facts: &Facts,
    scripts: &'s [Script],
    walks: &[Walked],
) -> (Vec<TurnPair<'s>>, usize) {
    let (mut together, mut parting) = (Vec::new(), Vec::new());
    for (script, walked) in scripts.iter().zip(walks) {
        let mut pairs =
            script.wanted.iter().zip(&script.said).map(|(wanted, said)| (wanted.as_slice(), said.as_slice()));
        together.extend(pairs.by_ref().take(walked.in_step));
        // What answers an input that should have been refused is no refusal in other words.
        let refuses = |lines: &[Rc<Line>]| {
            lines
                .iter()
                .flat_map(|line| &line.exact)
                .any(|it| facts.all[it.fact].means == Some(Means::Refused))
        };
        parting.extend(pairs.next().filter(|(wanted, _)| !refuses(wanted)));
    }
    let in_step = together.len();
    ([together, parting].concat(), in_step)
}

/// What goes wrong only after a refused input, and only in the cases that test refusing, is the refusal's fault.
fn blame_refusals(walks: &[Walked], verdicts: &mut [Verdict]) {
    let follows_refusal = |walked: &Walked, case: &Case, fault: &Fault| {
        walked
            .refusal
            .as_ref()
            .is_some_and(|(turn, owner)| *turn <= fault.turn && case.criterion.as_ref() == Some(owner))
    };
    let mut wrong_anyway = HashSet::new();
    for (walked, verdict) in walks.iter().zip(&*verdicts) {
        let own = verdict.faults().filter(|(_, fault)| !follows_refusal(walked, verdict.trial.case, fault));
        wrong_anyway.extend(own.map(|(check, _)| check.criterion));
    }
    for verdict in verdicts {
        let case = verdict.trial.case;
        let is_own =
            |criterion: &str| wrong_anyway.contains(criterion) || case.wording.as_deref() == Some(criterion);
        let Some(owner) = case.criterion.as_deref() else { continue };
        for check in verdict.checks.iter_mut().filter(|it| {
            matches!(it.finding, Finding::Wrong(_)) && it.criterion != owner && !is_own(it.criterion)
        }) {
            (check.criterion, check.situation) = (owner, "playing on after a refusal");
        }
    }
}

/// A line that stands only where a fact is missing may be that fact, in words that could not be placed.
fn flag_unplaced(facts: &Facts, walks: &[Walked], verdicts: &mut [Verdict]) {
    let all = walks.iter().flat_map(|walked| &walked.unplaced);
    let harmless: HashSet<&str> =
        all.filter(|(_, missing)| missing.is_none()).map(|(line, _)| line.shape.as_str()).collect();
    for (walked, verdict) in walks.iter().zip(verdicts) {
        if let Some((line, Some(fact))) =
            walked.unplaced.iter().find(|(line, _)| !harmless.contains(line.shape.as_str()))
        {
            let (line, fact) = (quoted(&line.text), &facts.all[*fact].name);
            verdict.doubt = Some(format!("the line {line} could not be placed, so {fact} counts as missing"));
        }
    }
}
