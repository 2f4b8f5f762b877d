//! Judges cases fact by fact. `docs/architecture.md` follows one case through it.
//!
//! All the cases that share a file of facts go together, since a program's wording and its randomness show only
//! across its runs. `read` finds facts in lines, `reword` learns the student's own words, and `walk` goes through
//! each case with the help of `pairing` and `wording`. `draws` follows random moves, and `flood` bounds the work.

mod draws;
pub(super) mod flood;
mod pairing;
mod read;
mod reword;
#[cfg(test)]
pub(super) mod tests;
mod walk;
mod wording;

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

pub use self::draws::DrawPlace;
use self::read::{Line, LineReader, Lines, own_words};
use self::reword::{Rewordings, TurnPair};
use self::walk::{Learnt, Script, Walked, walk};
use super::sentences::quoted;
use super::text::turns;
use super::verdict::{Fault, Finding, Trial, Verdict};
use crate::assignment::{Case, Fact, Facts, Means};
use crate::model::explanation::Rewording;
use crate::model::flag::Flag;
use crate::model::outcome::Why;
use crate::run::Conversation;

/// Only once the wording is known does it show where the games had really parted, so it is learnt a second time.
const ROUNDS_OF_LEARNING: usize = 2;

/// One program's trials, read into lines. Where it has random moves, the caller replays the reference with
/// those and hands that to `expect` before asking for the verdicts.
pub struct Comparison<'a> {
    facts: &'a Facts,
    reader: LineReader<'a>,
    trials: Vec<Trial<'a>>,
    scripts: Vec<Script>,
    /// For each trial, whether lines of a flood were passed over.
    is_thinned: Vec<bool>,
}

impl<'a> Comparison<'a> {
    pub fn new(facts: &'a Facts, trials: Vec<Trial<'a>>) -> Comparison<'a> {
        let trials: Vec<Trial> = trials.into_iter().map(Trial::with_stated_output).collect();
        let (mut reader, mut scripts, mut is_thinned) = (LineReader::new(facts), Vec::new(), Vec::new());
        for trial in &trials {
            let room = flood::room(&trial.expected.as_deref().map(turns).unwrap_or_default());
            let mut turns = turns(&trial.actual);
            is_thinned.push(
                turns.iter_mut().map(|turn| flood::thin(turn, room, facts)).filter(|it| *it).count() > 0,
            );
            scripts.push(Script { said: reader.read(&turns), turns, wanted: Lines::new() });
        }
        Comparison { facts, reader, trials, scripts, is_thinned }
    }

    /// Where the program may be announcing its random moves. There is more than one only if that is in doubt.
    pub fn draw_places(&self) -> Vec<DrawPlace> {
        let games: Vec<_> = self.scripts.iter().map(|it| (it.turns.as_slice(), it.said.as_slice())).collect();
        self.facts.draw().map(|(fact, draw)| DrawPlace::candidates(fact, draw, &games)).unwrap_or_default()
    }

    /// The moves that the program announces at this place, in the trial with this index.
    pub fn moves(&self, trial: usize, place: &DrawPlace) -> Option<Vec<i32>> {
        place.read(self.facts.draw()?.0, &self.scripts[trial].said)
    }

    /// How far a replay of the reference is from what the program did. The least is 0.
    pub fn misfit(&mut self, trial: usize, replay: &Conversation) -> usize {
        draws::misfit(&self.reader.read(&turns(replay)), &self.scripts[trial].said)
    }

    pub fn expect(&mut self, trial: usize, replay: Option<Arc<Conversation>>) {
        self.trials[trial].expected = replay;
    }

    /// One verdict for each trial, in their order, and the rewordings that the open cases show.
    pub fn verdicts(mut self, has_crash_criterion: bool) -> (Vec<Verdict<'a>>, Vec<Rewording>) {
        for (script, trial) in self.scripts.iter_mut().zip(&self.trials) {
            script.wanted = self.reader.read(&trial.expected.as_deref().map(turns).unwrap_or_default());
        }
        let mut learnt = self.learnt(Rewordings::default(), has_crash_criterion);
        let (mut verdicts, mut walks) = self.walk_all(&learnt);
        for _ in 0..ROUNDS_OF_LEARNING {
            let (in_step, parting) = self.turns_to_learn_from(&walks);
            if in_step.iter().chain(&parting).all(|(wanted, said)| own_words(said, wanted).is_empty()) {
                break;
            }
            learnt = self.learnt(Rewordings::learn(self.facts, &in_step, &parting), has_crash_criterion);
            (verdicts, walks) = self.walk_all(&learnt);
        }
        self.flag_doubts(&walks, &mut verdicts);
        blame_refusals(&walks, &mut verdicts);
        self.judge_draws(&walks, &mut verdicts);
        if self.scripts.iter().flat_map(|it| it.wanted.iter().flatten()).all(|line| line.exact.is_empty()) {
            verdicts.iter_mut().for_each(note_lack_of_facts);
        }
        (verdicts, self.explained(&learnt.rewordings))
    }

    fn learnt(&self, rewordings: Rewordings, has_crash_criterion: bool) -> Learnt<'a> {
        let mut seen = HashSet::new();
        let lines = self
            .scripts
            .iter()
            .flat_map(|it| it.said.iter().flatten())
            .filter(|it| seen.insert(Rc::as_ptr(it)));
        let says = lines.flat_map(|line| rewordings.claims(line)).map(|claim| claim.fact).collect();
        Learnt { facts: self.facts, rewordings, says, has_crash_criterion }
    }

    fn walk_all(&self, learnt: &Learnt<'a>) -> (Vec<Verdict<'a>>, Vec<Walked>) {
        let walk_one = |(trial, script): (&Trial<'a>, &Script)| {
            let mut verdict = Verdict::new(trial.clone());
            let walked = walk(learnt, script, &mut verdict);
            (verdict, walked)
        };
        self.trials.iter().zip(&self.scripts).map(walk_one).unzip()
    }

    /// The turns that were in step, and those in which the games parted.
    fn turns_to_learn_from(&self, walks: &[Walked]) -> (Vec<TurnPair<'_>>, Vec<TurnPair<'_>>) {
        let refuses = |lines: &[Rc<Line>]| {
            lines
                .iter()
                .flat_map(|line| &line.exact)
                .any(|it| self.facts.all[it.fact].means == Some(Means::Refused))
        };
        let (mut in_step, mut parting) = (Vec::new(), Vec::new());
        for (script, walked) in self.scripts.iter().zip(walks) {
            let mut pairs =
                script.wanted.iter().map(Vec::as_slice).zip(script.said.iter().map(Vec::as_slice));
            in_step.extend(pairs.by_ref().take(walked.in_step));
            // A program that plays on where it should have refused is not refusing in other words.
            parting.extend(pairs.next().filter(|(wanted, _)| !refuses(wanted)));
        }
        (in_step, parting)
    }

    /// A fact that counts as wrong may stand in a line that could not be placed, or in one that was passed over.
    fn flag_doubts(&self, walks: &[Walked], verdicts: &mut [Verdict]) {
        let unplaced = walks.iter().flat_map(|walked| &walked.unplaced);
        // A line that also stands where nothing is missing is only more text.
        let harmless: HashSet<&str> =
            unplaced.filter(|(_, missing)| missing.is_none()).map(|(line, _)| line.shape.as_str()).collect();
        for ((walked, verdict), is_thinned) in walks.iter().zip(verdicts).zip(&self.is_thinned) {
            let suspect = walked.unplaced.iter().find(|(line, _)| !harmless.contains(line.shape.as_str()));
            if *is_thinned && verdict.faults().any(|(_, fault)| !fault.mistake.is_wording()) {
                verdict.flag = Some(Flag::LinesPassedOver);
            } else if let Some((line, Some(fact))) = suspect {
                let fact = self.facts.all[*fact].name.clone();
                verdict.flag = Some(Flag::UnplacedLine { line: quoted(&line.text), fact });
            }
        }
    }

    /// What all the games show about the randomness is added to the first that has a move.
    fn judge_draws(&self, walks: &[Walked], verdicts: &mut [Verdict<'a>]) {
        let first = walks.iter().position(|walked| !walked.draws.is_empty());
        let Some(((fact, draw), first)) = self.facts.draw().zip(first) else { return };
        let verdict = &mut verdicts[first];
        let criterion = self.facts.all[fact].criterion.as_ref().or(verdict.trial.case.criterion.as_ref());
        for (situation, finding) in
            draws::judge(draw, &walks.iter().map(|it| it.draws.as_slice()).collect::<Vec<_>>())
        {
            verdict.add_exactly(criterion.map_or("", String::as_str), situation, finding);
        }
    }

    fn explained(&self, rewordings: &Rewordings) -> Vec<Rewording> {
        let open = self.scripts.iter().zip(&self.trials).filter(|(_, trial)| !trial.case.hidden);
        let mut shapes = HashSet::new();
        let lines = open.flat_map(|(script, _)| script.said.iter().flatten());
        let lines = lines.filter(|line| !rewordings.of(line).is_empty() && shapes.insert(&line.shape));
        let meanings = lines.flat_map(|line| rewordings.of(line).iter().map(move |meaning| (line, meaning)));
        meanings
            .map(|(line, it)| Rewording {
                line: quoted(&line.text),
                fact: self.facts.all[it.fact].name.clone(),
                because: it.ground,
                seen: it.seen,
                due: it.due,
            })
            .collect()
    }
}

/// What the reference's runs in these trials can check in no program at all, in sentences for the instructor.
pub fn weak_spots(facts: &Facts, trials: Vec<Trial>) -> Vec<String> {
    let (mut reader, mut times_said) = (LineReader::new(facts), vec![0; facts.all.len()]);
    for expected in trials.into_iter().filter_map(|trial| trial.with_stated_output().expected) {
        let lines = reader.read(&turns(&expected));
        lines.iter().flatten().flat_map(|line| &line.exact).for_each(|claim| times_said[claim.fact] += 1);
    }
    let weak_spot = |(fact, times): (&Fact, usize)| match fact.draw.as_ref().map(draws::needed) {
        _ if times == 0 => Some(never_said(fact)),
        Some(needed) if times < needed => Some(format!(
            "there are too few cases to judge whether every legal move comes up: `{}` is said {times} times, and that takes {needed}",
            fact.name
        )),
        _ => None,
    };
    facts.all.iter().zip(times_said).filter_map(weak_spot).collect()
}

pub(super) fn never_said(fact: &Fact) -> String {
    format!("the reference says `{}` in no case; is its wording right?", fact.name)
}

fn note_lack_of_facts(verdict: &mut Verdict) {
    let case = verdict.trial.case;
    for criterion in case.criteria().filter(|id| Some(*id) != case.wording.as_deref()) {
        verdict.add_exactly(criterion, "what the program says", Finding::NotJudged(Why::NoFacts));
    }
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
