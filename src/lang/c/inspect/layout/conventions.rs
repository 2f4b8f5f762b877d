//! Learns a student's style: for each choice of layout, what they do most often.

use std::collections::BTreeMap;

use super::shape::{Braces, Clause, Kind, Statement};

#[derive(Clone, Copy)]
pub struct Conventions {
    pub tab: usize,
    /// The column at which functions start.
    pub margin: usize,
    /// How far a body is indented.
    pub step: usize,
    /// How far a function's body may be indented instead.
    pub function_step: Option<usize>,
    pub opening: Opening,
    pub closing: Closing,
    /// Whether a function's own braces may be indented.
    pub indents_function_braces: bool,
    /// How far an indented brace stands from its heading.
    pub brace_step: usize,
    /// How far a body stands from its indented brace, which is 0 in the Whitesmiths style.
    pub inner_step: usize,
}

/// Where an opening brace stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opening {
    /// At the end of the heading's line, as in the K&R style.
    Attached,
    /// Under the start of the heading, as in the Allman and Horstmann styles.
    Under,
    /// Indented on its own line, as in the GNU and Whitesmiths styles.
    Indented,
}

/// Where a closing brace stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closing {
    /// Under the heading or the opening brace.
    Under,
    /// Indented like the body, as in the Ratliff style.
    WithBody,
    /// At the end of the body's last line, as in the Lisp and Pico styles.
    Trailing,
}

const MOST_CANDIDATES: usize = 3;

impl Conventions {
    /// One candidate for each of the steps that the file uses most, likeliest first.
    pub fn of_file(functions: &[Statement], tab: usize) -> Vec<Conventions> {
        let mut votes = Votes::default();
        functions.iter().for_each(|function| votes.count(function, tab));
        let margins =
            functions.iter().filter(|function| !function.is_free).map(|function| function.start.indent(tab));
        let opening = commonest(votes.openings, None).unwrap_or(Opening::Attached);
        let conventions = Conventions {
            tab,
            margin: commonest(margins, None).unwrap_or(0),
            step: tab,
            function_step: commonest(votes.function_steps, None),
            opening,
            closing: commonest(votes.closings, None).unwrap_or(Closing::Under),
            indents_function_braces: opening == Opening::Indented
                || commonest(votes.function_openings, None) == Some(Opening::Indented),
            brace_step: commonest(votes.brace_steps, None).unwrap_or(tab),
            inner_step: commonest(votes.inner_steps, None).unwrap_or(0),
        };
        let mut candidates = Vec::new();
        while let Some(step) = commonest(votes.steps.iter().copied(), Some(tab))
            && candidates.len() < MOST_CANDIDATES
        {
            votes.steps.retain(|&other| other != step);
            candidates.push(Conventions { step, ..conventions });
        }
        if candidates.is_empty() { vec![conventions] } else { candidates }
    }

    /// The conventions of one function, which a template may have given in another style.
    /// A tie goes to the file's convention.
    pub fn of_function(&self, function: &Statement) -> Conventions {
        let mut votes = Votes::default();
        votes.count(function, self.tab);
        // One indented brace among others is more likely a fault than a style.
        let is_style = |opening: &Opening| *opening != Opening::Indented || votes.brace_steps.len() > 1;
        let opening = commonest(votes.openings.iter().copied(), Some(self.opening)).filter(is_style);
        let step = commonest(votes.steps, Some(self.step)).unwrap_or(self.step);
        Conventions { step, opening: opening.unwrap_or(self.opening), ..*self }
    }

    pub fn indents_braces_of(&self, kind: Kind) -> bool {
        if kind == Kind::Function { self.indents_function_braces } else { self.opening == Opening::Indented }
    }
}

impl Opening {
    /// Where the opening one of `braces` stands, if its heading is at the column `head`.
    pub fn of(braces: &Braces, head: usize, tab: usize) -> Opening {
        if !braces.open.starts_line() {
            Opening::Attached
        } else if braces.open.column(tab) > head {
            Opening::Indented
        } else {
            Opening::Under
        }
    }
}

#[derive(Default)]
struct Votes {
    steps: Vec<usize>,
    function_steps: Vec<usize>,
    openings: Vec<Opening>,
    function_openings: Vec<Opening>,
    closings: Vec<Closing>,
    brace_steps: Vec<usize>,
    inner_steps: Vec<usize>,
}

impl Votes {
    fn count(&mut self, statement: &Statement, tab: usize) {
        for clause in &statement.clauses {
            match clause.kind {
                Kind::Function => self.count_clause(clause, statement.start.indent(tab), tab),
                Kind::Control | Kind::Switch => self.count_clause(clause, statement.start.column(tab), tab),
                Kind::Bare => {}
            }
            clause.body.iter().for_each(|inner| self.count(inner, tab));
        }
    }

    fn count_clause(&mut self, clause: &Clause, head: usize, tab: usize) {
        let judged = clause.body.iter().filter(|inner| inner.is_judged() && clause.kind != Kind::Switch);
        let body = commonest(judged.map(|inner| inner.start.column(tab)), None);
        let opening = clause.braces.map(|braces| Opening::of(&braces, head, tab));
        let step = body.filter(|&body| body > head).map(|body| body - head);
        if opening != Some(Opening::Indented) {
            self.steps.extend(step);
        }
        let (Some(braces), Some(opening)) = (clause.braces, opening) else { return };
        if opening == Opening::Indented {
            let brace = braces.open.column(tab);
            self.brace_steps.push(brace - head);
            let inner = body.and_then(|body| body.checked_sub(brace));
            self.inner_steps.extend(inner);
            self.steps.extend(inner.map(|inner| if inner > 0 { inner } else { brace - head }));
        }
        if clause.kind == Kind::Function {
            self.function_openings.push(opening);
            self.function_steps.extend(step);
        } else if braces.is_telling {
            self.openings.push(opening);
        }
        let close = braces.close.column(tab);
        if !braces.close.starts_line() {
            self.closings.push(Closing::Trailing);
        } else if opening == Opening::Attached && close > head && body.is_none_or(|body| body == close) {
            self.closings.push(Closing::WithBody);
        } else if clause.kind != Kind::Function || opening == Opening::Attached {
            self.closings.push(Closing::Under);
        }
    }
}

/// The commonest of `votes`. A tie goes to `favourite`, or else to the least.
pub fn commonest<T: Ord + Copy>(votes: impl IntoIterator<Item = T>, favourite: Option<T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    votes.into_iter().for_each(|vote| *counts.entry(vote).or_insert(0) += 1);
    counts
        .into_iter()
        .rev()
        .max_by_key(|&(vote, count)| (count, Some(vote) == favourite))
        .map(|(vote, _)| vote)
}
