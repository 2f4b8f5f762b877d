//! Walks through two conversations turn by turn, and charges each difference to the criterion that owns it.
//!
//! A fact that differs costs nothing if one that it follows from has differed already. Once the two are no
//! longer the same game, that is charged and the walk stops: what comes after is neither right nor wrong.

use std::collections::HashSet;
use std::rc::Rc;

use super::pairing::{Answer, Pairing, Side, agrees};
use super::read::{Line, Lines, own_words};
use super::reword::Rewordings;
use super::wording;
use crate::assignment::{Fact, Facts, Ignore, Means, OTHER_TEXT};
use crate::compare::plain;
use crate::compare::sentences::{expected_but_got, quoted};
use crate::compare::text::Turn;
use crate::compare::verdict::{Fault, Finding, Verdict, when};
use crate::model::flag::Flag;
use crate::model::mistake::Mistake;
use crate::model::outcome::Why;
use crate::run::Ending;

// The two situations that belong to no one fact.
const GOOD_INPUT: &str = "taking good input";
const ENDING: &str = "ending at the right time";

/// Both conversations of one case, read into lines.
pub struct Script {
    /// The student's turns, which also hold what was typed.
    pub turns: Vec<Turn>,
    pub wanted: Lines,
    pub said: Lines,
}

/// What is known of the program from all its runs.
pub struct Learnt<'a> {
    pub facts: &'a Facts,
    pub rewordings: Rewordings,
    /// The facts that it says somewhere.
    pub says: HashSet<usize>,
    pub has_crash_criterion: bool,
}

#[derive(Default)]
pub struct Walked {
    /// How many turns were the same game.
    pub in_step: usize,
    /// The first turn in which the reference refused an input, and the criterion that answers for that.
    pub refusal: Option<(usize, String)>,
    /// Each legal draw, with the highest that was allowed then.
    pub draws: Vec<(i32, i32)>,
    /// Lines that state no known fact, each with a fact that was missing beside it, if one was.
    pub unplaced: Vec<(Rc<Line>, Option<usize>)>,
}

struct Walk<'a, 'w> {
    learnt: &'w Learnt<'a>,
    facts: &'a Facts,
    script: &'w Script,
    verdict: &'w mut Verdict<'a>,
    turn: usize,
    /// The last turn in which the program takes or refuses an input.
    last_answer: Option<usize>,
    /// The facts that have gone wrong so far.
    differed: HashSet<usize>,
    /// The facts that the reference has said so far in this turn.
    said_now: HashSet<usize>,
    /// The reference's latest number for each fact.
    latest: Vec<Option<i32>>,
    walked: Walked,
}

/// Whether the two are still the same game.
#[derive(PartialEq)]
enum Step {
    Together,
    Parted,
}

pub fn walk<'a>(learnt: &Learnt<'a>, script: &Script, verdict: &mut Verdict<'a>) -> Walked {
    let (facts, differed, walked) = (learnt.facts, HashSet::new(), Walked::default());
    let answers_input = |lines: &Vec<Rc<Line>>| {
        let said = Side::new(lines, |line| learnt.rewordings.claims(line));
        said.meaning(facts, Means::Taken).or(said.meaning(facts, Means::Refused)).is_some()
    };
    let why = if verdict.trial.actual.crash().is_some() { Why::Crashed } else { Why::NotReached };
    let mut walk = Walk {
        learnt,
        facts,
        script,
        verdict,
        turn: 0,
        differed,
        last_answer: script.said.iter().rposition(answers_input),
        said_now: HashSet::new(),
        latest: vec![None; facts.all.len()],
        walked,
    };
    while walk.turn < script.wanted.len().min(script.said.len()) && walk.step() == Step::Together {
        walk.turn += 1;
        walk.walked.in_step = walk.turn;
    }
    if walk.turn == script.wanted.len() {
        walk.finish();
    }
    for (turn, lines) in script.wanted.iter().enumerate().skip(walk.turn) {
        (walk.turn, walk.said_now) = (turn, HashSet::new());
        for claim in lines.iter().flat_map(|line| &line.exact) {
            walk.record(&facts.all[claim.fact], Finding::NotJudged(why));
            walk.said_now.insert(claim.fact);
        }
    }
    walk.walked
}

impl<'a> Walk<'a, '_> {
    fn step(&mut self) -> Step {
        let (script, facts, learnt) = (self.script, self.facts, self.learnt);
        self.said_now.clear();
        let is_wanted_over = self.is_last()
            && self.verdict.trial.expected.as_ref().is_some_and(|it| it.ending != Ending::AskedForMore);
        // Waiting for a key, or asking to play again, is only more text at the end.
        let plays_on = self.last_answer.is_some_and(|last| last > self.turn);
        let end = if is_wanted_over && !plays_on { script.said.len() } else { self.turn + 1 };
        let lines = script.said[self.turn..end].concat();
        let mut wanted = Side::new(&script.wanted[self.turn], |line| line.exact.clone());
        let mut said = Side::new(&lines, |line| learnt.rewordings.claims(line));

        let actual = self.verdict.trial.actual.clone();
        let ending = Some(&actual.ending).filter(|_| end == script.said.len());
        let crash = actual.crash().filter(|_| ending.is_some());
        let is_over = matches!(ending, Some(Ending::Exited(_)))
            || !plays_on && said.meaning(facts, Means::Over).is_some();
        if self.input_parts_them(&wanted, &said, is_over, crash.is_some()) {
            return Step::Parted;
        }
        if let Some(crash) = crash {
            let pairing = Pairing::of(facts, &wanted, &said, &self.verdict.trial.case.compare);
            self.judge_facts(&wanted, &said, &pairing, true);
            self.charge_crash(Fault::of_crash(crash, &self.verdict.trial, &script.turns), &wanted, &pairing);
            return Step::Parted;
        }
        // With nothing that marks the end, a program that has said it all and waits for a key is done.
        let has_said_all = || wanted.meaning(facts, Means::Over).is_none() && !plays_on && is_wanted_over;
        let ends_alike = is_over == is_wanted_over || has_said_all();
        if !ends_alike {
            wanted.keep_only_answer(facts);
            said.keep_only_answer(facts);
        }
        let pairing = Pairing::of(facts, &wanted, &said, &self.verdict.trial.case.compare);
        if self.judge_facts(&wanted, &said, &pairing, false) == Step::Parted {
            return Step::Parted;
        }
        if !ends_alike {
            self.charge_ending(is_over);
            return Step::Parted;
        }
        self.judge_text(&wanted, &said, &pairing);
        Step::Together
    }

    /// Charges an input that one of the two took and the other refused, and gives whether there was one.
    fn input_parts_them(&mut self, wanted: &Side, said: &Side, is_over: bool, has_crashed: bool) -> bool {
        let facts = self.facts;
        let fact_of = |side: &Side, at: usize| &facts.all[side.claim(at).fact];
        let has_taken = said.meaning(facts, Means::Taken).is_some();
        if let Some(refusal) = wanted.meaning(facts, Means::Refused) {
            let owner = self.owner(fact_of(wanted, refusal));
            self.walked.refusal.get_or_insert_with(|| (self.turn, owner.to_owned()));
            if has_taken || is_over {
                let (mistake, did) = if has_taken {
                    (Mistake::InputNotRefused, "played on")
                } else {
                    (Mistake::NoNewPrompt, "ended")
                };
                let line = &wanted.line(refusal).text;
                let what = format!(
                    "Expected {} and a new prompt{}, but the program {did}.",
                    quoted(line),
                    self.when()
                );
                let is_attempt = said.meaning(facts, Means::Refused).is_some();
                self.charge(
                    fact_of(wanted, refusal),
                    Fault { is_attempt, ..Fault::new(mistake, what, self.turn).about(line) },
                );
            }
            return has_taken || is_over;
        }
        let Some(usual) = facts.all.iter().find(|fact| fact.means == Some(Means::Refused)) else {
            return false;
        };
        let mut answers = wanted
            .claims
            .iter()
            .map(|(_, claim)| claim.fact)
            .filter(|fact| facts.all[*fact].means == Some(Means::Taken));
        let is_silent = !is_over && !has_crashed && answers.any(|fact| self.learnt.says.contains(&fact));
        let refusal = said.meaning(facts, Means::Refused).map(|at| fact_of(said, at));
        if has_taken {
            self.verdict.add_exactly(self.owner(usual), GOOD_INPUT, Finding::RightByDefault);
        } else if wanted.meaning(facts, Means::Taken).is_some() && (refusal.is_some() || is_silent) {
            let refusal = refusal.unwrap_or(usual);
            if !self.is_excused(&refusal.follows) {
                let what = format!(
                    "The program should have played on{}, but it did not take that input.",
                    self.when()
                );
                let fault = Fault::new(Mistake::InputRefused, what, self.turn);
                self.verdict.add_exactly(self.owner(refusal), GOOD_INPUT, Finding::Wrong(fault));
            }
            return true;
        }
        false
    }

    /// After a crash, what is missing or stray says nothing about the program's other parts.
    fn judge_facts(&mut self, wanted: &Side, said: &Side, pairing: &Pairing, has_crashed: bool) -> Step {
        let answered =
            wanted.claims.iter().zip(&pairing.answers).filter(|(_, it)| matches!(it, Answer::Same(_)));
        let answered: HashSet<usize> = answered.map(|((_, claim), _)| claim.fact).collect();
        for (at, answer) in pairing.answers.iter().enumerate() {
            let (claim, line) = (wanted.claim(at), &wanted.line(at).text);
            let fact = &self.facts.all[claim.fact];
            let number = claim.values.first().and_then(|value| value.as_ref()?.parse().ok());
            match *answer {
                Answer::Same(other) if agrees(claim, said.claim(other), &self.verdict.trial.case.compare) => {
                    self.record(fact, Finding::Right);
                    self.note_draw(fact, number);
                }
                // The message of a crash can quote the source, and so seem to say any fact.
                Answer::Same(other) | Answer::Rival(other) if has_crashed && !said.line(other).is_known => {}
                Answer::Same(other) | Answer::Rival(other) => {
                    let instead = &said.line(other).text;
                    let (mistake, what) = match (answer, &fact.draw) {
                        (Answer::Same(_), Some(_)) => (
                            Mistake::IllegalDraw,
                            format!("{} is not allowed{}.", quoted(instead), self.when()),
                        ),
                        (Answer::Same(_), None) => {
                            (Mistake::WrongValue, self.expected_but_got(line, instead))
                        }
                        _ => (Mistake::WrongMessage, self.expected_but_got(line, instead)),
                    };
                    let fault = Fault::new(mistake, what, self.turn).about(instead);
                    match &fact.missing {
                        Some(criterion) if self.is_only_shown_wrongly(fact, &answered) => {
                            self.verdict.add(criterion, fact.situation(), Finding::Wrong(fault));
                        }
                        _ => {
                            self.charge(fact, fault);
                            self.differed.insert(claim.fact);
                        }
                    }
                    if self.learnt.rewordings.is_guess(said.line(other)) {
                        let fact = self.facts.all[said.claim(other).fact].name.clone();
                        self.verdict.flag = Some(Flag::GuessedMeaning { line: quoted(instead), fact });
                    }
                    if fact.draw.is_some() {
                        return Step::Parted;
                    }
                }
                Answer::Missing if has_crashed => {}
                Answer::Missing => self.charge_missing(claim.fact, line),
            }
            self.latest[claim.fact] = number;
            self.said_now.insert(claim.fact);
        }
        for stray in pairing.strays.iter().filter(|_| !has_crashed) {
            let (index, line) = (said.claim(*stray).fact, &said.line(*stray).text);
            let what = format!("{} should not be said{}.", quoted(line), self.when());
            self.charge(
                &self.facts.all[index],
                Fault::new(Mistake::StrayMessage, what, self.turn).about(line),
            );
            self.differed.insert(index);
        }
        Step::Together
    }

    fn judge_text(&mut self, wanted: &Side, said: &Side, pairing: &Pairing) {
        let case = self.verdict.trial.case;
        if !case.compare.ignores(Ignore::Wording) {
            for (situation, finding) in
                wording::judge(self.facts, (wanted, said), pairing, &case.compare, self.turn)
            {
                self.verdict.add(self.wording(), situation, finding);
            }
        }
        let reports = |lines: &'_ [Rc<Line>]| {
            lines.iter().filter(|it| it.is_report && it.exact.is_empty()).cloned().collect::<Vec<_>>()
        };
        let (expected, actual) = (reports(wanted.lines), reports(said.lines));
        let [expected, actual] =
            [&expected, &actual].map(|lines| lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>());
        if !expected.is_empty() || !actual.is_empty() {
            let fault = plain::report_fault(&expected, &actual, &case.compare)
                .map(|fault| Fault { turn: self.turn, ..fault });
            self.verdict.add(self.case_criterion(), &case.name, fault.map_or(Finding::Right, Finding::Wrong));
        }

        let missing = pairing
            .answers
            .iter()
            .position(|answer| *answer == Answer::Missing)
            .map(|at| wanted.claim(at).fact);
        for (index, line) in own_words(said.lines, wanted.lines) {
            if said.claims.binary_search_by_key(&index, |(at, _)| *at).is_err() {
                self.walked.unplaced.push((line.clone(), missing));
            }
        }
    }

    fn finish(&mut self) {
        let case = self.verdict.trial.case;
        if let Some(criterion) = &self.facts.ending.criterion {
            self.verdict.add(criterion, ENDING, Finding::Right);
        }
        if let Some(fault) = plain::other_fault(self.verdict) {
            self.verdict.add(self.case_criterion(), &case.name, Finding::Wrong(fault));
        }
    }

    fn charge_missing(&mut self, index: usize, line: &str) {
        let fact = &self.facts.all[index];
        // Refusing without a word is still an attempt to refuse.
        let is_attempt = fact.means == Some(Means::Refused);
        let what = format!("Expected {}{}, but it was not there.", quoted(line), self.when());
        let fault = Fault { is_attempt, ..Fault::new(Mistake::MissingMessage, what, self.turn).about(line) };
        match &fact.missing {
            Some(criterion) if !self.is_excused(&fact.follows) => {
                self.verdict.add(criterion, fact.situation(), Finding::Wrong(fault))
            }
            _ => self.charge(fact, fault),
        }
        // A fact that the program never says at all is merely left out, and excuses nothing that follows from it.
        // A draw is the exception, because the reference cannot be replayed without it.
        if self.learnt.says.contains(&index) || fact.draw.is_some() {
            self.differed.insert(index);
        }
    }

    fn charge_ending(&mut self, is_early: bool) {
        let fault = if is_early {
            Fault::new(
                Mistake::EndsEarly,
                format!("The program ended{}, but should have gone on.", self.when()),
                self.turn,
            )
        } else {
            Fault::new(
                Mistake::GoesOn,
                format!("The program should have ended{}, but went on.", self.when()),
                self.turn,
            )
        };
        let ending = &self.facts.ending;
        let finding = if self.is_excused(&ending.follows) {
            Finding::NotJudged(Why::FollowsMistake)
        } else {
            Finding::Wrong(fault.with_no_attempt())
        };
        self.verdict.add(ending.criterion.as_deref().unwrap_or(self.case_criterion()), ENDING, finding);
    }

    /// Without a criterion for crashes, a crash costs the part that it is in: what was to be said next.
    fn charge_crash(&mut self, fault: Fault, wanted: &Side, pairing: &Pairing) {
        let next = pairing
            .answers
            .iter()
            .position(|answer| *answer == Answer::Missing)
            .or(wanted.claims.len().checked_sub(1));
        match next.map(|at| &self.facts.all[wanted.claim(at).fact]) {
            _ if self.learnt.has_crash_criterion => self.verdict.crash = Some(fault),
            Some(fact) => self.record(fact, Finding::Wrong(fault)),
            None => self.verdict.add(self.wording(), OTHER_TEXT, Finding::Wrong(fault)),
        }
    }

    fn charge(&mut self, fact: &'a Fact, fault: Fault) {
        self.record(
            fact,
            if self.is_excused(&fact.follows) {
                Finding::NotJudged(Why::FollowsMistake)
            } else {
                Finding::Wrong(fault)
            },
        );
    }

    /// Records a finding under the fact's criterion, in the situation that the fact is in now.
    fn record(&mut self, fact: &'a Fact, finding: Finding) {
        let cause = fact
            .follows
            .iter()
            .position(|name| self.facts.index(name).is_some_and(|it| self.said_now.contains(&it)));
        let split = fact.splits.get(cause.unwrap_or(fact.follows.len()));
        let situation =
            fact.last.as_ref().filter(|_| self.is_last()).or(split).map_or(fact.situation(), String::as_str);
        self.verdict.add(self.owner(fact), situation, finding);
    }

    fn note_draw(&mut self, fact: &Fact, number: Option<i32>) {
        if let Some((draw, number)) = fact.draw.as_ref().zip(number) {
            let bound = draw.at_most.as_ref().and_then(|name| self.latest[self.facts.index(name)?]);
            self.walked.draws.push((number, bound.map_or(draw.to, |bound| bound.min(draw.to))));
        }
    }

    /// If the message that a value leads to is the right one, the program has the right value.
    fn is_only_shown_wrongly(&self, fact: &Fact, answered: &HashSet<usize>) -> bool {
        let mut said = answered.iter().map(|index| &self.facts.all[*index]);
        said.any(|follower| follower.values.is_empty() && follower.follows.contains(&fact.name))
    }

    fn is_excused(&self, follows: &[String]) -> bool {
        follows.iter().filter_map(|name| self.facts.index(name)).any(|fact| self.differed.contains(&fact))
    }

    fn is_last(&self) -> bool {
        self.turn + 1 == self.script.wanted.len()
    }

    fn owner(&self, fact: &'a Fact) -> &'a str {
        fact.criterion.as_deref().unwrap_or(self.case_criterion())
    }

    fn wording(&self) -> &'a str {
        self.verdict.trial.case.wording.as_deref().unwrap_or(self.case_criterion())
    }

    fn case_criterion(&self) -> &'a str {
        let case = self.verdict.trial.case;
        case.usual_criterion()
    }

    fn when(&self) -> String {
        when(self.verdict.trial.case, &self.script.turns, self.turn)
    }

    fn expected_but_got(&self, wanted: &str, said: &str) -> String {
        expected_but_got(wanted, &self.when(), said, &self.verdict.trial.case.compare)
    }
}
