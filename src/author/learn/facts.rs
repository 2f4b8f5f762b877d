//! Drafts the facts: their names, their groups, and what follows from what.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::Result;

use super::planted::Planted;
use super::roles::Roles;
use super::solution::{Run, Solution};
use super::wordings::{Wording, Wordings};
use crate::assignment::{Facts, ValueKind};
use crate::compare::in_order::ExactReader;
use crate::lang::Survey;

/// How many words of a line make its name, and how many facts' names make their group's.
const WORDS_OF_A_NAME: usize = 6;
const NAMES_OF_A_GROUP: usize = 3;
/// A fact follows another if it goes wrong too with one in this many of the mistakes that first show at the other.
const ONE_IN: usize = 5;

#[derive(Default)]
pub struct Drafts {
    pub facts: Vec<Draft>,
    /// The lines that only frame the answers.
    pub text: Vec<Draft>,
}

#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub says: String,
    pub group: Option<String>,
    /// Indices among the facts.
    pub follows: BTreeSet<usize>,
    /// Some lines that say it.
    pub examples: BTreeSet<String>,
}

impl Drafts {
    /// The `others` show what the lines have in common, but only what the `cases` say becomes a fact.
    pub fn of(survey: &Survey, cases: &[Rc<Run>], others: &[Rc<Run>]) -> Drafts {
        let runs: Vec<&Run> = cases.iter().chain(others).map(|run| &**run).collect();
        let wordings = Wordings::of(survey, &runs);
        let roles = Roles::of(survey, &wordings, &runs);
        let said = wordings.events[..cases.len()].iter().flatten();
        let said: BTreeSet<usize> = said
            .filter_map(|it| {
                if let super::wordings::Event::Said { wording, .. } = it { Some(*wording) } else { None }
            })
            .collect();

        let mut taken = BTreeSet::new();
        let names: BTreeMap<usize, String> =
            said.iter().map(|at| (*at, unique(name(&wordings.all[*at]), &mut taken))).collect();
        let group_name = |group: &Vec<usize>| {
            let names: Vec<&str> = group.iter().filter_map(|at| names.get(at)).map(String::as_str).collect();
            let more = if names.len() > NAMES_OF_A_GROUP { " / ..." } else { "" };
            (names.len() > 1).then(|| names[..names.len().min(NAMES_OF_A_GROUP)].join(" / ") + more)
        };
        let mut drafts = Drafts::default();
        for (at, name) in &names {
            let (wording, is_text) = (&wordings.all[*at], roles.is_text[*at]);
            let says = wording.says(if is_text { &[] } else { &roles.optional[*at] });
            let group = roles.groups.iter().find(|group| group.contains(at)).and_then(group_name);
            let draft = Draft {
                name: name.clone(),
                says,
                group,
                examples: wording.examples.clone(),
                ..Draft::default()
            };
            if is_text { &mut drafts.text } else { &mut drafts.facts }.push(draft);
        }
        drafts
    }

    /// Gives how many of the planted mistakes the cases catch.
    pub(super) fn learn_what_follows(
        &mut self,
        planted: &Planted,
        cases: &[Rc<Run>],
        solution: &mut Solution,
    ) -> Result<usize> {
        let facts = Facts::drafted(&super::files::facts_file(None, self)?.0)?;
        let (mut reader, showings) = (ExactReader::new(&facts), planted.showings(cases, solution)?);
        // For a pair of facts: how many mistakes first show at the one and could change the other, and how many do.
        let mut tallies: BTreeMap<(usize, usize), (usize, usize)> = BTreeMap::new();
        for shown in &showings {
            let mut changes: BTreeMap<(usize, usize), bool> = BTreeMap::new();
            for [right, wrong] in shown.iter().filter(|[_, wrong]| wrong.crash().is_none()) {
                for (pair, is_changed) in
                    changes_after_first(&reader.facts_said(right), &reader.facts_said(wrong))
                {
                    *changes.entry(pair).or_default() |= is_changed;
                }
            }
            for (pair, is_changed) in changes {
                let (could, does) = tallies.entry(pair).or_default();
                (*could, *does) = (*could + 1, *does + usize::from(is_changed));
            }
        }
        let count = self.facts.len();
        for ((first, later), (could, does)) in
            tallies.into_iter().filter(|((first, later), _)| *first.max(later) < count)
        {
            self.facts[later].follows.extend((does * ONE_IN >= could).then_some(first));
        }
        // What decides between alternatives decides all of them.
        for at in 0..count {
            let group = self.facts[at].group.as_ref();
            let alternatives = self.facts.iter().filter(|it| group.is_some() && it.group.as_ref() == group);
            let causes: Vec<usize> = alternatives.flat_map(|it| it.follows.clone()).collect();
            self.facts[at].follows.extend(causes);
        }
        Ok(showings.iter().filter(|shown| !shown.is_empty()).count())
    }
}

/// The fact at which two runs first differ, with each fact that is due after it and whether that differs too.
fn changes_after_first(right: &[(usize, String)], wrong: &[(usize, String)]) -> Vec<((usize, usize), bool)> {
    let at = right.iter().zip(wrong).take_while(|(one, other)| one == other).count();
    let Some(((first, _), later)) = right[at..].split_first() else { return vec![] };
    let instead = &wrong[at + usize::from(wrong.get(at).is_some_and(|(fact, _)| fact == first))..];
    let differs = |fact: usize| {
        let [right, wrong] = [later, instead].map(|all| all.iter().filter(move |it| it.0 == fact));
        !right.eq(wrong)
    };
    let facts: BTreeSet<usize> = later.iter().map(|(fact, _)| *fact).collect();
    facts.into_iter().map(|fact| ((*first, fact), differs(fact))).collect()
}

/// Its first few words, in lower case and with no punctuation around them.
pub fn name_of(text: &str) -> String {
    let words = text.split_whitespace().map(|it| it.trim_matches(|c: char| !c.is_alphanumeric() && c != '%'));
    words
        .filter(|it| it.contains(char::is_alphanumeric))
        .take(WORDS_OF_A_NAME)
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}

fn name(wording: &Wording) -> String {
    let name = name_of(&wording.literals.join(" "));
    let usual = match wording.kinds[..] {
        _ if name.len() > 1 || name.len() == 1 && wording.kinds.is_empty() => return name,
        [] => return wording.literals.concat(),
        [ValueKind::Block] => "the picture or table",
        [ValueKind::Number] => "the number",
        [ValueKind::Number | ValueKind::Numbers, ..] => "the numbers",
        _ => "the text",
    };
    usual.to_owned()
}

/// The name, with a number after it if it is taken.
pub fn unique(name: String, taken: &mut BTreeSet<String>) -> String {
    let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
    names.find(|name| taken.insert(name.clone())).unwrap_or_default()
}
