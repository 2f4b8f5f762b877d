//! Decides what each difference costs: nothing if it follows from an earlier one, and less if it is a near miss.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::align::{Answer, Step};
use super::closeness::Closeness;
use super::labels::Labels;
use super::script::Script;
use crate::assignment::{Facts, ValueKind};
use crate::compare::plain::other_fault;
use crate::compare::sentences::{expected_but_got, first_difference, quoted};
use crate::compare::verdict::{Check, Fault, Finding, Verdict, when};
use crate::compare::written;
use crate::model::flag::Flag;
use crate::model::mistake::Mistake;
use crate::model::outcome::Why;
use crate::run::Ending;

/// The percentage that the right value keeps in a wrong format. It is still a mistake, and costs what each one does.
const OTHER_FORM: u32 = 99;
/// The percentage that a near miss keeps.
const NEAR_MISS: u32 = 67;
/// The percentage that any other attempt keeps, in a program that mostly gets that fact right, or another wholly.
const LAPSE: u32 = 33;
/// One answer to this many different questions is a guess.
const QUESTIONS_OF_A_GUESS: usize = 3;

const ENDING: &str = "how the program ends";
const WRITTEN: &str = "the files that it writes";
const BESIDES: &str = "what is compared besides the output";

/// What all the cases show about each situation of one program.
pub struct Habits<'a> {
    of: BTreeMap<&'a str, Habit>,
    /// The facts that the program says somewhere.
    says: HashSet<usize>,
    mistakes: BTreeSet<&'a str>,
}

#[derive(Default)]
struct Habit {
    right: usize,
    /// How often it is wrong with nothing before it to blame.
    wrong_by_itself: usize,
    times_due: usize,
    /// How often it is wrong by only repeating the line that was typed.
    echoes: usize,
    /// Whether it is a message that comes in every case, though it is not due in many.
    is_said_regardless: bool,
    /// The different things that are due, and that the program says for them.
    due: HashSet<(usize, String)>,
    said: HashSet<(usize, String)>,
}

/// What may be to blame for a difference.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Itself,
    /// A fact that it follows from was wrong.
    EarlierFact,
    /// The program has taken another way through the input.
    Parting,
}

/// One situation in one case.
#[derive(Default)]
struct Account {
    judged: u32,
    /// The sum of their percentages.
    kept: u32,
    has_right: bool,
    fault: Option<Fault>,
    unjudged: Option<Why>,
}

impl Habit {
    /// Always printing 0, or "no", or the input, is right now and then without any work.
    fn is_guess(&self) -> bool {
        self.said.len() == 1 && self.due.len() > 1 && self.times_due >= QUESTIONS_OF_A_GUESS
            || self.is_said_regardless
            || self.echoes * 2 > self.times_due
    }

    fn works(&self) -> bool {
        self.right > 0 && self.right >= self.wrong_by_itself && !self.is_guess()
    }
}

impl<'a> Habits<'a> {
    pub fn of(facts: &'a Facts, scripts: &[Script], steps: &[Vec<Step>]) -> Habits<'a> {
        let says = steps.iter().flatten().filter_map(said_fact).collect();
        let mut habits = Habits { of: BTreeMap::new(), says, mistakes: own_mistakes(facts, steps) };
        for (script, steps) in scripts.iter().zip(steps) {
            for step in steps {
                let habit = habits.of.entry(facts.all[step.fact].situation()).or_default();
                habit.right += usize::from(step.is_right());
                let typed = step.said.and_then(|at| script.turns[script.said[at].turn].typed.as_deref());
                let is_text = step.due.is_some_and(|at| script.due[at].kind == ValueKind::Line);
                habit.echoes += usize::from(
                    is_text && !step.is_right() && typed.map(str::trim) == Some(step.value.trim()),
                );
                habit.times_due += usize::from(step.due.is_some());
                habit.due.extend(step.due.map(|at| (step.fact, script.due[at].value.clone())));
                habit.said.extend(said_fact(step).map(|fact| (fact, step.value.clone())));
            }
        }
        let cases = |holds: &dyn Fn(&Step) -> bool| steps.iter().filter(|it| it.iter().any(holds)).count();
        for (index, fact) in facts.all.iter().enumerate() {
            let is_lone_message = fact.is_written() && fact.is_message() && fact.group.is_none();
            if let Some(habit) = habits.of.get_mut(fact.situation()).filter(|_| is_lone_message) {
                let said = cases(&|it| said_fact(it) == Some(index));
                let due = cases(&|it| it.fact == index && it.due.is_some());
                habit.is_said_regardless = said == steps.len() && due + QUESTIONS_OF_A_GUESS <= said;
            }
        }
        for steps in steps {
            for (step, cause) in steps.iter().zip(habits.causes(facts, steps)) {
                let habit = habits.of.entry(facts.all[step.fact].situation()).or_default();
                habit.wrong_by_itself += usize::from(!step.is_right() && cause == Cause::Itself);
            }
        }
        habits
    }

    fn causes(&self, facts: &Facts, steps: &[Step]) -> Vec<Cause> {
        let (mut wrong, mut has_parted, mut causes) = (BTreeSet::new(), false, Vec::new());
        for step in steps {
            causes.push(match () {
                () if has_parted => Cause::Parting,
                () if wrong.iter().any(|earlier| facts.follows(step.fact, *earlier)) => Cause::EarlierFact,
                () => Cause::Itself,
            });
            let fact = &facts.all[step.fact];
            // A value that is never printed is only left out, and says nothing about the rest.
            let is_left_out =
                step.answer == Answer::Missing && !self.says.contains(&step.fact) && !fact.is_message();
            if !step.is_right() && !is_left_out {
                // Nothing is worked out from a guess, so it excuses nothing.
                wrong.extend((!self.of[fact.situation()].is_guess()).then_some(step.fact));
                has_parted |= fact.is_text || !matches!(step.answer, Answer::WrongValue(_));
            }
        }
        causes
    }

    /// Whether some value that varies is never wrong by itself, which shows that the program is a real attempt.
    fn has_worked_something_out(&self) -> bool {
        self.of
            .values()
            .any(|it| it.works() && it.wrong_by_itself == 0 && it.due.len() >= QUESTIONS_OF_A_GUESS)
    }

    /// The percentage that a difference keeps, or why it is not judged.
    fn kept(&self, habit: &Habit, step: &Step, cause: Cause) -> Result<u32, Why> {
        let is_near = !habit.is_guess()
            && match step.answer {
                Answer::WrongValue(closeness) => closeness != Closeness::Far,
                Answer::Instead(_) => self.says.contains(&step.fact),
                Answer::Stray => true,
                Answer::Right | Answer::Missing => false,
            };
        let is_value = matches!(step.answer, Answer::WrongValue(_));
        match cause {
            Cause::Parting if habit.works() => Err(Why::NotReached),
            Cause::EarlierFact if habit.works() => Err(Why::FollowsMistake),
            Cause::EarlierFact if is_value && is_near && habit.wrong_by_itself == 0 => {
                Err(Why::FollowsMistake)
            }
            _ if is_near && step.answer == Answer::WrongValue(Closeness::OtherForm) => Ok(OTHER_FORM),
            _ if is_near => Ok(NEAR_MISS),
            _ if habit.works() => Ok(LAPSE),
            _ => Ok(if is_value && !habit.is_guess() && self.has_worked_something_out() { LAPSE } else { 0 }),
        }
    }
}

pub fn charge<'a>(
    facts: &'a Facts,
    habits: &Habits,
    script: &Script,
    steps: &[Step],
    has_crash_criterion: bool,
    verdict: &mut Verdict<'a>,
) {
    let (case, actual) = (verdict.trial.case, verdict.trial.actual.clone());
    let usual = case.usual_criterion();
    let mut crash = actual.crash().map(|crash| Fault::of_crash(crash, &verdict.trial, &script.turns));
    let cut_off_by = crash.clone();
    let unreached = steps.iter().rposition(|step| step.answer != Answer::Missing).map_or(0, |last| last + 1);
    let mut accounts: Vec<((&str, &str), Account)> = Vec::new();
    for (at, (step, cause)) in steps.iter().zip(habits.causes(facts, steps)).enumerate() {
        let fact = &facts.all[step.fact];
        let (situation, is_cut_off) = (fact.situation(), actual.crash().is_some() && at >= unreached);
        let own =
            fact.missing.as_ref().filter(|_| step.answer == Answer::Missing).or(fact.criterion.as_ref());
        let key = (own.map_or(usual, String::as_str), situation);
        let known = accounts.iter().position(|(it, _)| *it == key).unwrap_or(accounts.len());
        accounts.extend((known == accounts.len()).then(|| (key, Account::default())));
        let (account, habit) = (&mut accounts[known].1, &habits.of[situation]);
        match habits.kept(habit, step, cause) {
            _ if step.is_right() => account.add(100, None),
            _ if is_cut_off && has_crash_criterion => account.unjudged = Some(Why::Crashed),
            Err(why) => account.unjudged = account.unjudged.or(Some(why)),
            Ok(kept) => {
                crash = crash.filter(|_| !is_cut_off);
                let fault =
                    cut_off_by.clone().filter(|_| is_cut_off).unwrap_or_else(|| fault(script, step, verdict));
                account
                    .add(kept, Some(Fault { is_own_mistake: habits.mistakes.contains(situation), ..fault }));
            }
        }
    }
    for ((criterion, situation), account) in accounts {
        verdict.add(criterion, situation, account.finding(&habits.of[situation]));
    }
    if has_crash_criterion {
        verdict.crash = crash.take();
    }
    judge_written(usual, &mut crash, verdict);
    judge_ending(facts.ending.criterion.as_deref().unwrap_or(usual), crash, verdict);
}

impl Account {
    fn add(&mut self, kept: u32, fault: Option<Fault>) {
        (self.judged, self.kept, self.has_right) =
            (self.judged + 1, self.kept + kept, self.has_right || fault.is_none());
        self.fault = self.fault.take().or(fault);
    }

    fn finding(self, habit: &Habit) -> Finding {
        match (self.fault, self.unjudged) {
            (Some(fault), _) if habit.is_guess() => Finding::Wrong(fault),
            (Some(fault), _) => Finding::Wrong(Fault { kept: (self.kept / self.judged).min(99), ..fault }),
            (None, Some(why)) if !self.has_right => Finding::NotJudged(why),
            (None, _) if habit.is_guess() => Finding::RightByDefault,
            (None, _) => Finding::Right,
        }
    }
}

/// Where other words are all that is ever wrong with the files, they cost only the wording.
pub fn forgive_reworded_files(verdicts: &mut [Verdict]) {
    let wrong_file = |verdict: &Verdict| {
        let is_it =
            |it: &Check| matches!(&it.finding, Finding::Wrong(it) if it.mistake == Mistake::WrittenFile);
        verdict.checks.iter().position(is_it)
    };
    let wrong: Vec<(usize, usize)> =
        verdicts.iter().enumerate().filter_map(|(at, it)| Some((at, wrong_file(it)?))).collect();
    if wrong.is_empty() {
        return;
    }
    let labels = Labels::of(verdicts.iter().map(|it| &it.trial));
    let reworded = |(at, _): &(usize, usize)| {
        let trial = &verdicts[*at].trial;
        trial.case.wording.as_deref().zip(labels.reworded(trial))
    };
    let all: Option<Vec<_>> = wrong.iter().map(reworded).collect();
    for ((at, check), (wording, reworded)) in wrong.into_iter().zip(all.unwrap_or_default()) {
        let verdict = &mut verdicts[at];
        if let Finding::Wrong(fault) = std::mem::replace(&mut verdict.checks[check].finding, Finding::Right) {
            verdict.add(
                wording,
                WRITTEN,
                Finding::Wrong(Fault { mistake: Mistake::Reworded, kept: 0, ..fault }),
            );
        }
        let doubt = reworded.unsure_of.map(|line| Flag::GuessedMeaning {
            line: quoted(&line),
            fact: "the solution's line in that file".into(),
        });
        verdict.flag = verdict.flag.take().or(doubt);
    }
}

/// Files that go wrong in a case where a fact does too are taken for the same mistake in every case. If they go wrong
/// nowhere else, and are mostly right, they only follow from that fact and cost nothing more.
pub fn join_written(verdicts: &mut [Verdict]) {
    let checks = verdicts.iter_mut().flat_map(|it| &mut it.checks).filter(|it| it.situation == WRITTEN);
    let findings: Vec<&mut Finding> = checks.map(|it| &mut it.finding).collect();
    let faults =
        || findings.iter().filter_map(|it| if let Finding::Wrong(it) = it { Some(it) } else { None });
    let is_own_mistake = faults().all(|fault| fault.is_own_mistake);
    let only_follow = faults().all(|fault| !fault.is_own_mistake && fault.mistake == Mistake::WrittenFile)
        && faults().count() <= findings.iter().filter(|it| matches!(it, Finding::Right)).count();
    for finding in findings {
        match finding {
            Finding::Wrong(_) if only_follow => *finding = Finding::NotJudged(Why::FollowsMistake),
            Finding::Wrong(fault) => fault.is_own_mistake = is_own_mistake,
            _ => {}
        }
    }
}

/// A crash that has not been charged yet is charged here, if it kept the program from writing what is due.
fn judge_written<'a>(criterion: &'a str, crash: &mut Option<Fault>, verdict: &mut Verdict<'a>) {
    let (trial, is_own_mistake) = (&verdict.trial, !verdict.has_failed());
    let (is_due, has_crashed) = (written::is_any_due(trial), trial.actual.crash().is_some());
    let finding = match written::fault(trial) {
        _ if has_crashed && !is_due => return,
        _ if verdict.crash.is_some() => Finding::NotJudged(Why::Crashed),
        Some(fault) if has_crashed => {
            let crash = crash.take().or_else(|| verdict.faults().last().map(|(_, it)| it.clone()));
            Finding::Wrong(Fault { is_own_mistake, kept: 0, ..crash.unwrap_or(fault) })
        }
        Some(fault) => match trial.case.spacing.as_deref().filter(|_| written::is_only_spacing(trial)) {
            Some(spacing) => {
                let fault = Fault { mistake: Mistake::OnlySpacing, kept: 0, ..fault };
                verdict.add(spacing, WRITTEN, Finding::Wrong(fault));
                Finding::Right
            }
            None => Finding::Wrong(Fault { is_own_mistake, ..fault }),
        },
        None if is_due => Finding::Right,
        None => return,
    };
    verdict.add(criterion, WRITTEN, finding);
}

/// `crash` is one that has not been charged yet. After another mistake, how the program ends is no new one.
fn judge_ending<'a>(criterion: &'a str, crash: Option<Fault>, verdict: &mut Verdict<'a>) {
    let (trial, has_failed) = (&verdict.trial, verdict.has_failed());
    let ending = trial.expected.as_ref().map(|it| &it.ending);
    let is_failure_due = trial.case.compare.exit_status() && matches!(ending, Some(Ending::Exited(1..)));
    match crash.or_else(|| other_fault(verdict)).filter(|it| it.mistake != Mistake::WrittenFile) {
        Some(fault) if matches!(fault.mistake, Mistake::ExitStatus | Mistake::Crashed(_)) => {
            let finding = Finding::Wrong(Fault { kept: NEAR_MISS, ..fault });
            (!has_failed).then(|| verdict.add(criterion, ENDING, finding));
        }
        Some(fault) => {
            verdict.add(criterion, BESIDES, Finding::Wrong(Fault { is_own_mistake: !has_failed, ..fault }))
        }
        None if is_failure_due => verdict.add(criterion, ENDING, Finding::RightByDefault),
        // A case in which the reference says nothing still shows that the program says nothing wrong.
        None if verdict.checks.is_empty() => verdict.add(criterion, BESIDES, Finding::Right),
        None => {}
    }
}

/// The situations in which a mistake first shows, but for those that follow from another of them.
fn own_mistakes<'a>(facts: &'a Facts, steps: &[Vec<Step>]) -> BTreeSet<&'a str> {
    let mut firsts: BTreeMap<usize, usize> = BTreeMap::new();
    for step in steps.iter().filter_map(|steps| steps.iter().find(|step| !step.is_right())) {
        *firsts.entry(step.fact).or_default() += 1;
    }
    let mut firsts: Vec<(usize, usize)> = firsts.into_iter().collect();
    firsts.sort_by_key(|(_, times)| std::cmp::Reverse(*times));
    let are_linked = |one: usize, other: usize| facts.follows(one, other) || facts.follows(other, one);
    let is_own = |at: &usize| !firsts[..*at].iter().any(|(other, _)| are_linked(firsts[*at].0, *other));
    (0..firsts.len()).filter(is_own).map(|at| facts.all[firsts[at].0].situation()).collect()
}

fn said_fact(step: &Step) -> Option<usize> {
    match step.answer {
        Answer::Missing => None,
        Answer::Instead(fact) => Some(fact),
        _ => Some(step.fact),
    }
}

fn fault(script: &Script, step: &Step, verdict: &Verdict) -> Fault {
    let (case, due) = (verdict.trial.case, step.due.map(|at| &script.due[at]));
    let (wanted, said) = (due.map(|due| &script.wanted[due.line]), step.said.map(|at| &script.said[at]));
    let turn = said.or(wanted).map_or(0, |line| line.turn);
    let when = when(case, &script.turns, turn);
    let [wanted, said] = [wanted, said].map(|line| line.map_or("", |line| line.text.as_str()));
    let (mistake, what, line) = match step.answer {
        Answer::WrongValue(_) if due.is_some_and(|due| due.kind == ValueKind::Block) => {
            let (what, row) = first_difference(wanted, said, &case.compare);
            return Fault::new(Mistake::WrongValue, what, turn).about(&row);
        }
        Answer::Missing => (
            Mistake::MissingMessage,
            format!("Expected {}{when}, but it was not there.", quoted(wanted)),
            wanted,
        ),
        Answer::Stray
            if script.wanted.iter().any(|it| it.parsed.fact == Some(step.fact)) && !step.value.is_empty() =>
        {
            (
                Mistake::StrayMessage,
                format!("{} is one too many in {}{when}.", quoted(&step.value), quoted(said)),
                said,
            )
        }
        Answer::Stray => (Mistake::StrayMessage, format!("{} should not be said{when}.", quoted(said)), said),
        answer => (
            if matches!(answer, Answer::Instead(_)) { Mistake::WrongMessage } else { Mistake::WrongValue },
            expected_but_got(wanted, &when, said, &case.compare),
            said,
        ),
    };
    let fault = Fault::new(mistake, what, turn).about(line.lines().next().unwrap_or_default());
    Fault { is_attempt: step.answer != Answer::Missing, ..fault }
}
