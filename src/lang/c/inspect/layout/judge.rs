//! Lists where a function departs from the student's conventions.
//!
//! A misplaced heading has two anchors: where it stands and where it should. What is under it may line up
//! with either, so that moving one line, or one whole block, is one fault.

use std::fmt;

use super::conventions::{Closing, Conventions, Opening, commonest};
use super::shape::{Braces, Clause, Kind, Spot, Statement};

#[derive(Default)]
pub struct Departures {
    pub faults: Vec<Fault>,
    /// How many lines were judged: statements, labels and braces.
    pub lines: usize,
    pub statements: usize,
    /// How many statements are not indented under their heading at all.
    pub flat_statements: usize,
}

pub struct Fault {
    pub line: usize,
    what: What,
}

enum What {
    Indent { found: usize, expected: usize, lines: usize },
    OtherStep { own: usize, usual: usize },
    Opening { usual: Opening },
    Brace { found: usize, expected: usize },
    TrailingBrace,
}

pub fn judge(function: &Statement, conventions: &Conventions) -> Departures {
    let mut judge = Judge { conventions, verdict: Departures::default() };
    if function.is_judged() {
        judge.line_up([function.start], conventions.margin);
    }
    judge.statement(function, conventions.margin);
    judge.verdict.faults.sort_by_key(|fault| fault.line);
    judge.verdict.faults.dedup_by_key(|fault| fault.line);
    judge.verdict
}

impl Departures {
    /// The number of faults and then of faulty lines, by which the conventions that fit best are chosen.
    pub fn cost(&self) -> (usize, usize) {
        let lines = |fault: &Fault| if let What::Indent { lines, .. } = fault.what { lines } else { 1 };
        (self.faults.len(), self.faults.iter().map(lines).sum())
    }

    pub fn add(&mut self, mut other: Departures) {
        self.faults.append(&mut other.faults);
        self.lines += other.lines;
        self.statements += other.statements;
        self.flat_statements += other.flat_statements;
    }

    pub fn add_other_step(&mut self, line: usize, own: usize, usual: usize) {
        self.faults.push(Fault { line, what: What::OtherStep { own, usual } });
    }
}

struct Judge<'h> {
    conventions: &'h Conventions,
    verdict: Departures,
}

impl Judge<'_> {
    fn column(&self, spot: Spot) -> usize {
        spot.column(self.conventions.tab)
    }

    fn fault(&mut self, spot: Spot, what: What) {
        self.verdict.faults.push(Fault { line: spot.line, what });
    }

    /// Judges what is inside `statement`, which should stand at the column `expected`.
    fn statement(&mut self, statement: &Statement, expected: usize) {
        if statement.clauses.is_empty() {
            return;
        }
        let tab = self.conventions.tab;
        let own = [expected, statement.start.column(tab), statement.start.indent(tab)];
        let mut closed_at = None;
        for (index, clause) in statement.clauses.iter().enumerate() {
            let mut anchors = own.to_vec();
            if index > 0 {
                let column = clause.head.indent(tab);
                if clause.head.starts_line() && !anchors.contains(&column) && closed_at != Some(column) {
                    self.line_up([clause.head], expected);
                }
                anchors.push(column);
            }
            self.clause(clause, &anchors);
            closed_at = clause.braces.map(|braces| braces.close.indent(tab));
        }
    }

    fn clause(&mut self, clause: &Clause, anchors: &[usize]) {
        let mut columns: Vec<usize> = anchors.iter().map(|anchor| anchor + self.conventions.step).collect();
        if let Some(braces) = &clause.braces {
            self.opening(clause.kind, braces, anchors, &mut columns);
        }
        let leftmost = anchors.iter().copied().min().unwrap_or(0);
        let mut judged: Vec<&Statement> = clause.body.iter().filter(|inner| inner.is_judged()).collect();
        match clause.kind {
            // There are too many ways to indent these, so their lines need only agree with each other.
            Kind::Switch => {
                let labels = clause.labels.iter().copied().filter(Spot::starts_line);
                let at = labels.clone().map(|label| self.column(label)).filter(|&column| column >= leftmost);
                let at = commonest(at, Some(columns[0])).unwrap_or(leftmost);
                self.line_up(labels, at);
                judged.retain(|inner| !(inner.is_break && self.column(inner.start) == at));
                columns = vec![at + self.conventions.step];
                columns.extend(self.agreed(&judged, at.max(leftmost + 1)));
            }
            Kind::Bare => columns.extend(self.agreed(&judged, leftmost)),
            Kind::Function | Kind::Control => {
                let step = self.conventions.function_step.filter(|_| clause.kind == Kind::Function);
                columns.extend(step.map(|step| anchors[0] + step));
                // The rest may line up with a statement on the brace's own line.
                let first = clause.body.first().filter(|first| !first.start.starts_line());
                columns.extend(first.map(|first| self.column(first.start)));
            }
        }
        let found: Vec<usize> = judged.iter().map(|inner| self.column(inner.start)).collect();
        let count = |column: &usize| found.iter().filter(|found| *found == column).count();
        let expected = columns.iter().copied().rev().max_by_key(count).unwrap_or(0);
        self.line_up(judged.iter().map(|inner| inner.start), expected);
        self.verdict.statements += found.len();
        let head = clause.head.indent(self.conventions.tab).min(anchors[0]);
        self.verdict.flat_statements += found.iter().filter(|&&at| at != expected && at <= head).count();
        for inner in &clause.body {
            self.statement(inner, expected);
        }
        if let Some(braces) = &clause.braces {
            self.closing(clause, braces, anchors, found.last().copied().unwrap_or(expected));
        }
    }

    /// The column at which most of `statements` stand, of those from `least` on.
    fn agreed(&self, statements: &[&Statement], least: usize) -> Option<usize> {
        commonest(statements.iter().map(|inner| self.column(inner.start)).filter(|&at| at >= least), None)
    }

    /// Judges an opening brace, and corrects the `columns` at which the body may stand.
    fn opening(&mut self, kind: Kind, braces: &Braces, anchors: &[usize], columns: &mut Vec<usize>) {
        let Conventions { step, brace_step, inner_step, opening: usual, .. } = *self.conventions;
        let at = self.column(braces.open);
        let may_indent = self.conventions.indents_braces_of(kind);
        let indented = anchors.iter().map(|anchor| anchor + brace_step);
        let found = if !braces.open.starts_line() {
            Opening::Attached
        } else if may_indent && indented.clone().any(|column| column == at) {
            *columns = vec![at + inner_step];
            Opening::Indented
        } else if anchors.contains(&at) {
            Opening::Under
        } else {
            let expected = anchors[0] + if may_indent { brace_step } else { 0 };
            let is_misplaced = braces.is_telling && usual == Opening::Attached;
            self.fault(
                braces.open,
                if is_misplaced { What::Opening { usual } } else { What::Brace { found: at, expected } },
            );
            columns.extend([at + step, at]);
            usual
        };
        if may_indent && found != Opening::Attached {
            columns.extend(indented.map(|column| column + inner_step));
        }
        self.verdict.lines += usize::from(braces.open.starts_line());
        if braces.is_telling && found != usual {
            self.fault(braces.open, What::Opening { usual });
        }
    }

    /// Judges a closing brace. `body` is the column of the last statement before the brace.
    fn closing(&mut self, clause: &Clause, braces: &Braces, anchors: &[usize], body: usize) {
        let Conventions { step, brace_step, closing: usual, .. } = *self.conventions;
        self.verdict.lines += 1;
        if !braces.close.starts_line() {
            // A block that starts on the line of its `{` may also end on the line of its `}`.
            let is_compact = clause.body.first().is_some_and(|first| first.start.line == braces.open.line);
            if usual != Closing::Trailing && !is_compact {
                self.fault(braces.close, What::TrailingBrace);
            }
            return;
        }
        let (found, open) = (self.column(braces.close), self.column(braces.open));
        let is_indented = self.conventions.indents_braces_of(clause.kind) && braces.open.starts_line();
        let expected = match usual {
            _ if braces.open.starts_line() && anchors.contains(&open) => open,
            _ if is_indented => anchors[0] + brace_step,
            Closing::WithBody => anchors[0] + step,
            _ => anchors[0],
        };
        let is_under_heading = anchors.contains(&found) && !(is_indented && open == expected);
        let moved_with_body = found + step == body && clause.kind != Kind::Switch;
        let is_with_body = (usual == Closing::WithBody || clause.kind == Kind::Bare) && found == body;
        if ![expected, open].contains(&found) && !is_under_heading && !moved_with_body && !is_with_body {
            self.fault(braces.close, What::Brace { found, expected });
        }
    }

    /// Charges one fault for each run of `spots` that stand at one column other than `expected`.
    fn line_up<'a>(&mut self, spots: impl IntoIterator<Item = Spot<'a>>, expected: usize) {
        let spots: Vec<(Spot, usize)> = spots.into_iter().map(|spot| (spot, self.column(spot))).collect();
        self.verdict.lines += spots.len();
        for run in spots.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != expected) {
            self.fault(run[0].0, What::Indent { found: run[0].1, expected, lines: run.len() });
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.what {
            What::Indent { found, expected, lines } => {
                let subject = match lines {
                    1 => "This line is".to_owned(),
                    2 => "This line and the next at its level are".to_owned(),
                    _ => format!("This line and the next {} at its level are", lines - 1),
                };
                write!(f, "{subject} {}.", offset(found, expected))
            }
            What::Brace { found, expected } => write!(f, "This brace is {}.", offset(found, expected)),
            What::OtherStep { own, usual } => {
                write!(f, "This function is indented in steps of {own}, and the rest in steps of {usual}.")
            }
            What::Opening { usual } => {
                let usual = match usual {
                    Opening::Attached => "at the end of the line",
                    Opening::Under => "on a line of their own, not indented",
                    Opening::Indented => "on a line of their own, indented",
                };
                write!(f, "This opening brace is not placed like the others, which stand {usual}.")
            }
            What::TrailingBrace => write!(f, "This closing brace should start a line, as the others do."),
        }
    }
}

/// Gives only the direction, because the number of columns depends on the width of a tab.
fn offset(found: usize, expected: usize) -> &'static str {
    if found > expected { "indented too far" } else { "not indented far enough" }
}
