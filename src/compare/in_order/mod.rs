//! Judges cases by the order of their facts, which suits any program. `grader new` asks for this.
//!
//! `facts` compares a game turn by turn, and needs to be told what each message means for the game. This needs only
//! the wording, and does not mind at which point a program reads its input. All the cases go together, since a
//! program's own words show only across its runs:
//!
//! 1. `script` cuts each conversation into lines, and `read` finds the facts in them.
//! 2. `meanings` learns what the student's own lines stand for.
//! 3. `align` answers each thing that is due with one that was said.
//! 4. `charge` decides what each difference costs, and `wording` judges the words. `labels` does that for files.

mod align;
mod charge;
mod closeness;
mod frames;
mod labels;
mod meanings;
mod read;
mod script;
#[cfg(test)]
mod tests;
mod wording;
mod words;

use std::collections::BTreeSet;

use self::charge::Habits;
use self::meanings::Meanings;
use self::read::Reader;
use self::script::Script;
use super::text::turns;
use super::verdict::{Trial, Verdict};
use crate::assignment::Facts;
use crate::model::explanation::Rewording;
use crate::run::Conversation;

/// One verdict for each trial, in their order, and the rewordings that the open cases show.
pub fn judge<'a>(
    facts: &'a Facts,
    trials: Vec<Trial<'a>>,
    has_crash_criterion: bool,
) -> (Vec<Verdict<'a>>, Vec<Rewording>) {
    let trials: Vec<Trial> = trials.into_iter().map(Trial::with_stated_output).collect();
    let mut reader = Reader::new(facts);
    let mut scripts = Script::of_all(&mut reader, &trials);
    let meanings = Meanings::learn(&reader, &scripts);
    script::place_leftovers(&mut reader, &meanings, &mut scripts);

    let pairs = scripts.iter().zip(&trials);
    let steps: Vec<_> =
        pairs.map(|(it, trial)| align::steps(facts, &meanings, it, &trial.case.compare)).collect();
    let habits = Habits::of(facts, &scripts, &steps);
    let has_wrong_layout = scripts.iter().zip(&steps).any(|(it, steps)| wording::has_wrong_layout(it, steps));
    let mut verdicts: Vec<Verdict> = trials.into_iter().map(Verdict::new).collect();
    for ((script, steps), verdict) in scripts.iter().zip(&steps).zip(&mut verdicts) {
        charge::charge(facts, &habits, script, steps, has_crash_criterion, verdict);
        wording::judge(facts, script, steps, has_wrong_layout, verdict);
        verdict.flag = meanings.doubt(&reader, script, steps);
    }
    charge::forgive_reworded_files(&mut verdicts);
    charge::join_written(&mut verdicts);
    let open = scripts.iter().zip(&verdicts).filter(|(_, verdict)| !verdict.trial.case.hidden);
    let rewordings = meanings.explained(facts, open.map(|(script, _)| script));
    (verdicts, rewordings)
}

/// Reads runs that are in the facts' exact words, as the solution's are.
pub struct ExactReader<'a>(Reader<'a>);

impl<'a> ExactReader<'a> {
    pub fn new(facts: &'a Facts) -> ExactReader<'a> {
        ExactReader(Reader::new(facts))
    }

    /// Each fact that is said, by its index and with its line. Mere text is left out.
    pub fn facts_said(&mut self, run: &Conversation) -> Vec<(usize, String)> {
        let facts = self.0.facts;
        let lines = script::reference_lines(&mut self.0, &turns(run)).into_iter();
        let said = lines.filter_map(|line| Some((line.parsed.fact?, line.text)));
        said.filter(|(fact, _)| !facts.all[*fact].is_text).collect()
    }
}

/// What the reference's runs in these trials show to be amiss in the facts, in sentences for the instructor.
pub fn weak_spots(facts: &Facts, trials: Vec<Trial>) -> Vec<String> {
    let mut reader = ExactReader::new(facts);
    let (mut heard, mut unknown) = (BTreeSet::new(), None);
    for trial in trials {
        let mut said_in =
            |trial: &Trial| Vec::from_iter(trial.expected.iter().flat_map(|run| reader.facts_said(run)));
        let (case, by_reference, stated) =
            (&trial.case.name, said_in(&trial), said_in(&trial.with_stated_output()));
        heard.extend(stated.iter().map(|(fact, _)| *fact));
        let Some(said) = stated.iter().find(|(fact, _)| *fact == facts.other()) else { continue };
        let line = super::sentences::quoted(&said.1);
        unknown.get_or_insert(match by_reference.contains(said) {
            true => format!("no fact has the reference's line {line}; `grader learn` adds it"),
            false => format!(
                "the case `{case}` expects the line {line}, which the solution does not print; \
                 mend or remove its `.out` file or `expect`"
            ),
        });
    }
    let unsaid = facts.all.iter().enumerate().filter(|(at, fact)| !heard.contains(at) && fact.is_written());
    unsaid.map(|(_, fact)| super::facts::never_said(fact)).chain(unknown).collect()
}
