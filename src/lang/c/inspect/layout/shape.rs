//! Reduces a syntax tree to what layout is about: where each statement, keyword and brace stands.

use tree_sitter::Node;

use crate::lang::c::inspect::children;
use crate::lang::c::inspect::file::File;
use crate::lang::c::syntax::width;

/// Where a token stands.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub line: usize,
    /// The text before it on its line.
    before: &'a str,
}

pub struct Statement<'a> {
    pub start: Spot<'a>,
    /// Whether it may stand anywhere, though what is inside it is still judged.
    pub is_free: bool,
    pub is_break: bool,
    /// One for a function or a loop, one for each branch of an `if`, none for a plain statement.
    pub clauses: Vec<Clause<'a>>,
}

/// A heading and the statements under it.
pub struct Clause<'a> {
    pub kind: Kind,
    pub head: Spot<'a>,
    pub braces: Option<Braces<'a>>,
    /// The `case` labels of a `switch`.
    pub labels: Vec<Spot<'a>>,
    pub body: Vec<Statement<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Function,
    Control,
    Switch,
    /// Braces with no heading, as under a `case`.
    Bare,
}

#[derive(Clone, Copy)]
pub struct Braces<'a> {
    pub open: Spot<'a>,
    pub close: Spot<'a>,
    /// Whether the opening brace shows the student's style. After a long heading it is often moved on purpose.
    pub is_telling: bool,
}

/// What is nested deeper is not judged.
const DEEPEST: usize = 50;
/// Only so much of a line is measured, which keeps a program on one line quick.
const WIDEST: usize = 400;
/// The width of a tab for comparing two lines before the student's own width is known.
const ANY_TAB: usize = 8;

/// The functions of `file`, except those that macros keep from being parsed.
pub fn functions<'a>(file: &File<'a>) -> Vec<Statement<'a>> {
    let Some(tree) = &file.tree else { return Vec::new() };
    (children(tree.root_node()).into_iter())
        .filter(|node| matches!(node.kind(), "function_definition" | "compound_statement"))
        .filter_map(|node| {
            // A function with no result type is in the tree as its body alone.
            let body =
                Some(node.child_by_field_name("body").unwrap_or(node)).filter(|body| !body.has_error())?;
            let mut function = ShapeBuilder(file).plain(node);
            function.is_free = body == node;
            function.clauses.push(ShapeBuilder(file).clause(Kind::Function, node, body, 0));
            Some(function)
        })
        .collect()
}

impl Spot<'_> {
    pub fn starts_line(&self) -> bool {
        self.before.trim_start().is_empty()
    }

    pub fn column(&self, tab: usize) -> usize {
        width(self.before, tab)
    }

    /// The column at which its line starts.
    pub fn indent(&self, tab: usize) -> usize {
        width(&self.before[..self.before.len() - self.before.trim_start().len()], tab)
    }
}

impl Statement<'_> {
    pub fn is_judged(&self) -> bool {
        !self.is_free && self.start.starts_line()
    }
}

struct ShapeBuilder<'f, 'a>(&'f File<'a>);

impl<'a> ShapeBuilder<'_, 'a> {
    fn spot(&self, byte: usize, point: tree_sitter::Point) -> Spot<'a> {
        let start = byte.saturating_sub(point.column);
        let before = self.0.source.text.get(start..start + point.column.min(WIDEST));
        Spot { line: point.row + 1, before: before.unwrap_or("...") }
    }

    fn start(&self, node: Node) -> Spot<'a> {
        self.spot(node.start_byte(), node.start_position())
    }

    fn plain(&self, node: Node) -> Statement<'a> {
        let is_break = node.kind() == "break_statement";
        Statement { start: self.start(node), is_free: false, is_break, clauses: Vec::new() }
    }

    fn statement(&self, mut node: Node, head: Node, depth: usize) -> Statement<'a> {
        while node.kind() == "labeled_statement"
            && let Some(labelled) = children(node).pop()
        {
            node = labelled;
        }
        let mut statement = self.plain(node);
        // Some authors indent what is under an `#if` and some do not, so either is accepted.
        statement.is_free = (self.0.read.branches.iter())
            .any(|branch| branch.contains(&node.start_byte()) && !branch.contains(&head.start_byte()));
        let clause = |kind| Some(self.clause(kind, node, node.child_by_field_name("body")?, depth));
        match node.kind() {
            _ if depth > DEEPEST => {}
            "if_statement" => statement.clauses = self.branches(node, depth),
            "for_statement" | "while_statement" | "do_statement" => {
                statement.clauses.extend(clause(Kind::Control))
            }
            "switch_statement" => statement.clauses.extend(clause(Kind::Switch)),
            "compound_statement" => {
                statement.is_free = true;
                statement.clauses.push(self.clause(Kind::Bare, node, node, depth));
            }
            // A lone `;`, or a label with nothing after it, may stand anywhere.
            _ => statement.is_free |= node.byte_range().len() == 1 || node.kind() == "statement_identifier",
        }
        statement
    }

    /// The branches of an `if` and of every `else if` after it.
    fn branches(&self, first: Node, depth: usize) -> Vec<Clause<'a>> {
        let mut clauses = Vec::new();
        let (mut head, mut node) = (first, first);
        while let Some(body) = node.child_by_field_name("consequence") {
            clauses.push(self.clause(Kind::Control, head, body, depth));
            let Some(otherwise) = node.child_by_field_name("alternative") else { break };
            let Some(next) = children(otherwise).pop() else { break };
            let (at_else, at_next) = (self.start(otherwise), self.start(next));
            // An `if` straight under its `else` goes on with the chain too.
            let is_chained =
                at_else.line == at_next.line || at_else.indent(ANY_TAB) == at_next.indent(ANY_TAB);
            if next.kind() != "if_statement" || !is_chained {
                clauses.push(self.clause(Kind::Control, otherwise, next, depth));
                break;
            }
            (head, node) = (otherwise, next);
        }
        clauses
    }

    fn clause(&self, kind: Kind, head: Node, body: Node, depth: usize) -> Clause<'a> {
        let mut clause = Clause { kind, head: self.start(head), braces: None, labels: vec![], body: vec![] };
        if body.kind() != "compound_statement" {
            clause.body.push(self.statement(body, head, depth + 1));
            return clause;
        }
        let (open, mut end) = (self.start(body), body.end_position());
        if open.line == end.row + 1 {
            return clause;
        }
        end.column = end.column.saturating_sub(1);
        let close = self.spot(body.end_byte().saturating_sub(1), end);
        clause.braces = Some(Braces { open, close, is_telling: self.is_telling(kind, head, body) });
        for child in children(body) {
            if child.kind() != "case_statement" {
                clause.body.push(self.statement(child, head, depth + 1));
                continue;
            }
            let (label, value) = (self.start(child), child.child_by_field_name("value"));
            let under = children(child).into_iter().filter(|node| Some(*node) != value);
            let mut under: Vec<_> = under.map(|node| self.statement(node, head, depth + 1)).collect();
            // If the first statement shares the label's line, the rest have no one right column.
            if under.first().is_some_and(|first| first.start.line == label.line) {
                under.iter_mut().for_each(|statement| statement.is_free = true);
            }
            clause.labels.push(label);
            clause.body.append(&mut under);
        }
        clause
    }

    /// Only a brace that follows a one-line heading, with no comment between them, tells the style.
    fn is_telling(&self, kind: Kind, head: Node, body: Node) -> bool {
        let heading = self.0.read.code_in(head.start_byte()..body.start_byte());
        let (Some(first), Some(last)) = (heading.first(), heading.last()) else { return false };
        let gap = self.0.source.text.get(last.range().end..body.start_byte()).unwrap_or_default();
        let is_moved = self.start(body).starts_line() && (first.line != last.line || !gap.trim().is_empty());
        kind != Kind::Function && first.text != "do" && !is_moved
    }
}
