//! Rewrites a solution so that it tells where it prints, reads, branches and draws. Every line keeps its number.

pub mod library;
mod literals;

use std::ops::Range;

use tree_sitter::Node;

use super::syntax::preprocess::{Macros, preprocess};
use super::syntax::{self, children, quote, text_of, walk};
use crate::lang::trace::{Probe, ProbeKind, ReadSite, Survey};
use crate::model::note::Place;
use crate::model::submission::Source;
use library::Question;
pub use literals::survey as survey_literals;

const HEADER: &str = "probes.h";

/// Each function that reads, with the place among its arguments of its stream, and of its format.
const READERS: [(&str, Option<usize>, Option<usize>); 8] = [
    ("scanf", None, Some(0)),
    ("fscanf", Some(0), Some(1)),
    ("getchar", None, None),
    ("gets", None, None),
    ("getc", Some(0), None),
    ("fgetc", Some(0), None),
    ("fgets", Some(2), None),
    ("getline", Some(2), None),
];

/// Functions that can be called once more with no effect.
const HARMLESS: [&str; 7] = ["atoi", "atol", "abs", "labs", "strlen", "toupper", "tolower"];

pub struct Rewriter<'s> {
    pub survey: &'s mut Survey,
    print_sites: &'s mut usize,
    file: &'s str,
    code: &'s str,
    /// The functions that the solution defines itself, whatever their names.
    own: &'s [String],
    edits: Vec<Edit>,
}

/// Text that takes the place of some bytes. At one place, what closes comes before what opens.
struct Edit {
    bytes: Range<usize>,
    order: isize,
    text: String,
}

/// The sources to build in the solution's place, and what was seen in them.
pub fn with_probes(sources: &[Source], questions: &[Question]) -> (Vec<Source>, Survey) {
    let (mut survey, mut print_sites, mut rewritten) = (Survey::default(), 0, Vec::new());
    for source in sources {
        let read = preprocess(&source.text, &mut Macros::default());
        literals::survey(&read, &mut survey);
        let Some(tree) = syntax::parse(&read.text) else { continue };
        let functions: Vec<Node> =
            children(tree.root_node()).into_iter().filter(|it| it.kind() == "function_definition").collect();
        let own: Vec<String> = functions.iter().filter_map(|it| function_name(*it, &read.text)).collect();
        let mut rewriter = Rewriter::new(&mut survey, &mut print_sites, &source.name, &read.text, &own);
        for body in functions.iter().filter_map(|it| it.child_by_field_name("body")) {
            walk(body, |node| {
                rewriter.question(node, questions);
                rewriter.visit(node)
            });
        }
        let text = format!("{}\n#line 1\n{}", include_str!("probes.h"), rewriter.applied(&source.text));
        rewritten.push(Source { name: source.name.clone(), text });
    }
    rewritten.push(probes_file(&survey));
    (rewritten, survey)
}

pub fn probes_file(survey: &Survey) -> Source {
    let probes =
        include_str!("probes.c").replace(&format!("#include \"{HEADER}\""), include_str!("probes.h"));
    let text = format!("#define PROBES {}\n{probes}", survey.probes.len().max(1));
    Source { name: ".probes.c".to_owned(), text }
}

impl<'s> Rewriter<'s> {
    pub fn new(
        survey: &'s mut Survey,
        print_sites: &'s mut usize,
        file: &'s str,
        code: &'s str,
        own: &'s [String],
    ) -> Self {
        Rewriter { survey, print_sites, file, code, own, edits: vec![] }
    }

    /// The number of one more place that prints.
    pub fn print_site(&mut self) -> usize {
        *self.print_sites += 1;
        *self.print_sites - 1
    }

    /// Gives whether to go on into the node. A probe cannot stand where C needs a constant.
    pub fn visit(&mut self, node: Node) -> bool {
        let field = |name: &str| node.child_by_field_name(name);
        match node.kind() {
            "array_declarator"
            | "sizeof_expression"
            | "enum_specifier"
            | "subscript_designator"
            | "bitfield_clause" => return false,
            _ if node.parent().is_some_and(|it| {
                it.kind() == "case_statement" && it.child_by_field_name("value") == Some(node)
            }) =>
            {
                return false;
            }
            "declaration" if self.text(node).starts_with("static") => return false,
            "compound_statement" => children(node).into_iter().for_each(|it| self.statement(it)),
            "case_statement" => self.label(node),
            "if_statement"
            | "while_statement"
            | "do_statement"
            | "for_statement"
            | "conditional_expression" => {
                field("condition").into_iter().for_each(|it| self.condition(it));
            }
            "binary_expression" if self.is_logical(node) => {
                for side in field("left").into_iter().chain(field("right")) {
                    self.condition(side);
                    self.lower_bound(side, node);
                }
            }
            "binary_expression" | "assignment_expression" => self.division(node),
            "call_expression" => self.call(node),
            _ => {}
        }
        true
    }

    fn statement(&mut self, node: Node) {
        if !matches!(node.kind(), "case_statement" | "labeled_statement" | "ERROR") {
            let probe = self.probe(node, ProbeKind::Statement);
            self.insert(node.start_byte(), format!("probe_branch({probe}, 1); "));
        }
    }

    fn label(&mut self, node: Node) {
        let Some(colon) = node.children(&mut node.walk()).find(|it| it.kind() == ":") else { return };
        let probe =
            self.probe(node, ProbeKind::Label(quote(&self.code[node.start_byte()..colon.start_byte()])));
        self.insert(colon.end_byte(), format!(" probe_branch({probe}, 1); "));
        let statements = children(node).into_iter().filter(|it| it.start_byte() >= colon.end_byte());
        statements.for_each(|it| self.statement(it));
    }

    /// The two sides of `&&` and `||` get probes of their own when the walk comes to them.
    pub fn condition(&mut self, mut node: Node) {
        while let ("parenthesized_expression", [inner]) = (node.kind(), &children(node)[..]) {
            node = *inner;
        }
        if !self.is_logical(node) {
            let is_constant = matches!(node.kind(), "number_literal" | "true" | "false");
            let kind =
                if is_constant { ProbeKind::Constant } else { ProbeKind::Condition(quote(self.text(node))) };
            let probe = self.probe(node, kind);
            self.wrap(node.byte_range(), format!("probe_branch({probe}, !!("), "))");
        }
    }

    /// A solution that refuses what is below 1 among its other checks has negative numbers in mind too.
    fn lower_bound(&mut self, test: Node, whole: Node) {
        let Some([number, operator, bound]) = self.plain_operation(test) else { return };
        let is_in_if = || {
            let mut outer = std::iter::successors(whole.parent(), Node::parent);
            outer.find(|it| !it.kind().ends_with("_expression")).is_some_and(|it| it.kind() == "if_statement")
        };
        let is_check = match (operator, bound) {
            ("<", "1") | ("<=", "0") => true,
            (">=", "1") | (">", "0") => is_in_if(),
            _ => false,
        };
        if is_check {
            let probe = self.probe(test, ProbeKind::Sign);
            self.wrap(test.byte_range(), format!("(probe_branch({probe}, ({number}) < 0), "), ")");
        }
    }

    /// Students often write a row of tests where the solution divides, so a division hides branches.
    fn division(&mut self, node: Node) {
        if let Some([dividend, "/" | "%" | "/=" | "%=", divisor]) = self.plain_operation(node) {
            let probe = self.probe(node, ProbeKind::Division);
            let is_whole = format!("(__typeof__(({dividend}) / ({divisor})))0.5 == 0");
            let open =
                format!("(probe_division({probe}, {is_whole} ? (long)({dividend}) : 0, (long)({divisor})), ");
            self.wrap(node.byte_range(), open, ")");
        }
    }

    /// The two sides and the operator between them, if both sides can be worked out once more with no effect.
    pub fn plain_operation(&self, node: Node) -> Option<[&'s str; 3]> {
        let parts = ["left", "operator", "right"].map(|name| node.child_by_field_name(name));
        let [Some(left), Some(operator), Some(right)] = parts else { return None };
        let mut is_plain = !self.text(node).contains('\n');
        for side in [left, right] {
            walk(side, |it| {
                let function = it.child_by_field_name("function");
                is_plain &= !matches!(it.kind(), "update_expression" | "assignment_expression")
                    && function.is_none_or(|it| HARMLESS.contains(&self.text(it)));
                is_plain
            });
        }
        is_plain.then(|| [left, operator, right].map(|it| self.text(it)))
    }

    fn call(&mut self, node: Node) {
        let (Some(function), Some(list)) =
            (node.child_by_field_name("function"), node.child_by_field_name("arguments"))
        else {
            return;
        };
        let (name, arguments) = (self.text(function), children(list));
        if self.own.iter().any(|own| own == name) {
            return;
        }
        if let Some((_, stream, format)) = READERS.iter().find(|reader| reader.0 == name) {
            let argument = |at: &Option<usize>| arguments.get((*at)?).map(|it| self.text(*it));
            let site = self.survey.reads.len();
            let open = format!(
                "(probe_read({site}, {}, __builtin_return_address(0)), ",
                argument(stream).unwrap_or("0")
            );
            let wants = argument(format).map(literals::wanted).unwrap_or_default();
            let is_checked = node.parent().is_some_and(|it| it.kind() != "expression_statement");
            self.survey.reads.push(ReadSite { wants, is_checked });
            return self.wrap(node.byte_range(), open, ")");
        }
        if matches!(name, "fopen" | "freopen" | "opendir" | "open") {
            let probe = self.probe(node, ProbeKind::Opening(quote(self.text(node))));
            let test = if name == "open" { ">= 0" } else { "!= 0" };
            let close = format!("; probe_branch({probe}, probe_opened {test}); probe_opened; }})");
            return self.wrap(node.byte_range(), "({ __auto_type probe_opened = ".to_owned(), &close);
        }
        if matches!(name, "rand" | "random") {
            return self.draw(node);
        }
        let site = *self.print_sites;
        let is_literal = u8::from(arguments.first().is_some_and(|it| it.kind().ends_with("_literal")));
        let (head, tail) = match name {
            "printf" => (format!("probe_printf({site}, 0, "), ""),
            "fprintf" => (format!("probe_printf({site}, "), ""),
            "puts" => (format!("probe_text({site}, {is_literal}, \"\\n\", "), ", 0"),
            "fputs" => (format!("probe_text({site}, {is_literal}, \"\", "), ""),
            "putchar" => (format!("probe_char({site}, {is_literal}, "), ", 0"),
            "putc" | "fputc" => (format!("probe_char({site}, {is_literal}, "), ""),
            _ => return,
        };
        *self.print_sites += 1;
        self.replace(function.start_byte()..list.start_byte() + 1, head);
        self.wrap(list.end_byte() - 1..list.end_byte() - 1, tail.to_owned(), "");
    }

    fn question(&mut self, node: Node, questions: &[Question]) {
        let called = node.child_by_field_name("function").map(|it| self.text(it));
        if let Some(Question { wants, .. }) = questions.iter().find(|it| Some(it.function.as_str()) == called)
        {
            let (read, print) = (self.survey.reads.len(), self.print_site());
            self.survey.reads.push(ReadSite { wants: wants.clone(), is_checked: false });
            let open = format!(
                "({{ probe_ask({read}, {print}, __builtin_return_address(0)); __auto_type probe_answer = "
            );
            self.wrap(node.byte_range(), open, "; probe_ask(-1, 0, 0); probe_answer; })");
        }
    }

    /// In `rand() % n`, the probe is told of `n` too.
    pub fn draw(&mut self, call: Node) {
        let parent = call.parent().filter(|it| it.child_by_field_name("left") == Some(call));
        match parent.zip(parent.and_then(|it| it.child_by_field_name("operator"))) {
            Some((whole, operator)) if self.text(operator) == "%" => {
                self.wrap(whole.byte_range(), "probe_draw(".to_owned(), ")");
                self.replace(operator.byte_range(), ",".to_owned());
            }
            _ => self.wrap(call.byte_range(), "probe_draw(".to_owned(), ", 0)"),
        }
    }

    fn is_logical(&self, node: Node) -> bool {
        node.child_by_field_name("operator").is_some_and(|it| matches!(self.text(it), "&&" | "||"))
    }

    pub fn probe(&mut self, node: Node, kind: ProbeKind) -> usize {
        let place = Place { file: self.file.to_owned(), line: node.start_position().row + 1 };
        self.survey.probes.push(Probe { place, kind });
        self.survey.probes.len() - 1
    }

    pub fn wrap(&mut self, bytes: Range<usize>, open: String, close: &str) {
        self.insert(bytes.start, open);
        let order = -(self.edits.len() as isize);
        self.edits.push(Edit { bytes: bytes.end..bytes.end, order, text: close.to_owned() });
    }

    fn insert(&mut self, at: usize, text: String) {
        self.replace(at..at, text);
    }

    fn replace(&mut self, bytes: Range<usize>, text: String) {
        self.edits.push(Edit { bytes, order: self.edits.len() as isize, text });
    }

    pub fn applied(mut self, source: &str) -> String {
        self.edits.sort_by_key(|edit| (edit.bytes.start, edit.order));
        let (mut text, mut copied) = (String::new(), 0);
        for edit in &self.edits {
            let lost_breaks =
                "\n".repeat(source.get(edit.bytes.clone()).map_or(0, |it| it.matches('\n').count()));
            text.extend([source.get(copied..edit.bytes.start).unwrap_or_default(), &edit.text, &lost_breaks]);
            copied = copied.max(edit.bytes.end);
        }
        text + source.get(copied..).unwrap_or_default()
    }

    pub fn text(&self, node: Node) -> &'s str {
        text_of(node, self.code)
    }
}

fn function_name(function: Node, code: &str) -> Option<String> {
    let declarators = std::iter::successors(Some(function), |it| it.child_by_field_name("declarator"));
    declarators.last().map(|name| text_of(name, code).to_owned())
}
