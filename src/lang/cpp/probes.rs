//! Rewrites a C++ solution so that it tells what it does. Streams are done here, and all the rest as in C.

use std::sync::LazyLock;

use regex::bytes::Regex;
use tree_sitter::Node;

use crate::lang::c::probes::{Rewriter, probes_file, survey_literals};
use crate::lang::c::syntax::preprocess::{Macros, Preprocessed, preprocess};
use crate::lang::c::syntax::tokens::Kind;
use crate::lang::c::syntax::{text_of, walk};
use crate::lang::trace::{ProbeKind, ReadSite, Survey, Wanted};
use crate::model::submission::Source;
use crate::run::Runnable;

const SHOWN: [&str; 3] = ["cout", "cerr", "clog"];
/// These are templates, which cannot be passed through a function.
const MANIPULATORS: [&str; 4] = ["endl", "flush", "ends", "ws"];
const READERS: [&str; 3] = ["get", "getline", "ignore"];
const PARSERS: [&str; 7] = ["stoi", "stol", "stoll", "stof", "stod", "stringstream", "istringstream"];
const INTO_TEXT: [&str; 4] = ["length", "substr", "find", "npos"];

/// The sources to build in the solution's place, and what was seen in them.
pub fn with_probes(sources: &[Source]) -> (Vec<Source>, Survey) {
    let (mut survey, mut print_sites, mut rewritten) = (Survey::default(), 0, Vec::new());
    let header = include_str!("runtime/probes.hpp")
        .replace("#include \"probes.h\"", include_str!("../c/probes/probes.h"));
    for source in sources {
        let read = preprocess(&source.text, &mut Macros::default());
        survey_words(&read, &mut survey);
        let Some(tree) = super::parse(&read.text) else { continue };
        let mut own = Vec::new();
        walk(tree.root_node(), |node| {
            let name =
                node.child_by_field_name("declarator").filter(|_| node.kind() == "function_declarator");
            own.extend(name.and_then(|it| text_of(it, &read.text).rsplit("::").next()).map(String::from));
            true
        });
        let mut rewriter = Rewriter::new(&mut survey, &mut print_sites, &source.name, &read.text, &own);
        walk(tree.root_node(), |node| {
            let is_function = node.kind() == "function_definition";
            let body = node
                .child_by_field_name("body")
                .filter(|_| is_function && !rewriter.text(node).contains("constexpr"));
            body.into_iter().for_each(|body| walk(body, |node| visit(&mut rewriter, node)));
            !is_function
        });
        let text = format!("{header}\n#line 1\n{}", rewriter.applied(&source.text));
        rewritten.push(Source { name: source.name.clone(), text });
    }
    rewritten.push(probes_file(&survey));
    (rewritten, survey)
}

/// Only the compiler knows what each `>>` reads, so `probes.hpp` has it leave a mark in the program.
pub fn add_wants(runnable: &Runnable, survey: &mut Survey) {
    static MARK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("wants:([0-9]{4})([ifcs])").expect("a fixed pattern"));
    let Runnable::Linked(linked) = runnable else { return };
    for mark in MARK.captures_iter(&linked.program) {
        let site =
            String::from_utf8_lossy(&mark[1]).parse().ok().and_then(|site: usize| survey.reads.get_mut(site));
        let wanted = match &mark[2] {
            b"i" => Wanted::Whole,
            b"f" => Wanted::Real,
            b"c" => Wanted::Char,
            _ => Wanted::Word,
        };
        site.into_iter().for_each(|it| it.wants = vec![wanted.clone()]);
    }
}

fn survey_words(read: &Preprocessed, survey: &mut Survey) {
    let known = survey.compared.len();
    survey_literals(read, survey);
    let is_only_printed = |text: &String| {
        let mut uses = read
            .code
            .windows(2)
            .filter(|it| it[1].kind == Kind::Literal && it[1].text.trim_matches('"') == text);
        uses.all(|it| it[0].text == "<<")
    };
    let new = survey.compared.split_off(known);
    survey.compared.extend(new.into_iter().filter(|it| !is_only_printed(it)));
    survey.parses_numbers |= read.code.iter().any(|it| PARSERS.contains(&it.text));
    survey.looks_into_text |= read.code.iter().any(|it| INTO_TEXT.contains(&it.text));
}

/// Gives whether to go on into the node. A probe cannot stand where C++ needs a constant.
fn visit(rewriter: &mut Rewriter, node: Node) -> bool {
    let field = |name: &str| node.child_by_field_name(name);
    let operator = field("operator").map(|it| rewriter.text(it));
    match (node.kind(), operator) {
        ("template_argument_list" | "static_assert_declaration" | "decltype", _) => return false,
        ("declaration", _)
            if rewriter.text(node).starts_with("const") && !rewriter.text(node).contains('(') =>
        {
            return false;
        }
        ("if_statement" | "while_statement", _) => {
            let value = field("condition").and_then(|it| it.child_by_field_name("value"));
            value.filter(|it| it.kind() != "declaration").into_iter().for_each(|it| rewriter.condition(it));
        }
        ("binary_expression", Some(shift @ ("<<" | ">>"))) => chain(rewriter, node, shift),
        ("binary_expression" | "assignment_expression", Some("/" | "%" | "/=" | "%=")) => {
            if let Some([dividend, _, divisor]) = rewriter.plain_operation(node) {
                let probe = rewriter.probe(node, ProbeKind::Division);
                rewriter.wrap(
                    node.byte_range(),
                    format!("(probe_divide({probe}, {dividend}, {divisor}), "),
                    ")",
                );
            }
        }
        ("call_expression", _) if call(rewriter, node) => {}
        _ => return rewriter.visit(node),
    }
    true
}

/// Gives whether it is one that C does not have.
fn call(rewriter: &mut Rewriter, node: Node) -> bool {
    let Some(function) = node.child_by_field_name("function") else { return false };
    let first = node.child_by_field_name("arguments").and_then(|it| it.named_child(0));
    let reads = match plain_name(rewriter.text(function)).split_once('.') {
        Some((stream, method)) => stream == "cin" && READERS.contains(&method),
        None if rewriter.text(function) == "std::rand" => {
            rewriter.draw(node);
            return true;
        }
        None => {
            plain_name(rewriter.text(function)) == "getline"
                && first.is_some_and(|it| plain_name(rewriter.text(it)).starts_with("cin"))
        }
    };
    if reads {
        let site = read_site(rewriter, node);
        rewriter.wrap(
            node.byte_range(),
            format!("(probe_read({site}, 0, __builtin_return_address(0)), "),
            ")",
        );
    }
    reads
}

/// All of `cout << a << b` or `cin >> a >> b`.
fn chain(rewriter: &mut Rewriter, whole: Node, shift: &str) {
    let is_link =
        |node: &Node| node.child_by_field_name("operator").is_some_and(|it| rewriter.text(it) == shift);
    let links: Vec<Node> =
        std::iter::successors(Some(whole), |it| it.child_by_field_name("left")).take_while(is_link).collect();
    let Some(stream) = links.last().and_then(|it| it.child_by_field_name("left")) else { return };
    if whole.parent().is_some_and(|it| is_link(&it)) {
        return;
    }
    let parts: Vec<Node> = links.iter().rev().filter_map(|it| it.child_by_field_name("right")).collect();
    let is_fixed = |rewriter: &Rewriter, part: &Node| {
        matches!(
            part.kind(),
            "string_literal" | "char_literal" | "concatenated_string" | "raw_string_literal"
        ) || MANIPULATORS.contains(&plain_name(rewriter.text(*part)))
    };
    let name = plain_name(rewriter.text(stream));
    if shift == ">>" && name == "cin" {
        for part in parts.iter().filter(|it| !is_fixed(rewriter, it)).collect::<Vec<_>>() {
            let site = read_site(rewriter, whole);
            rewriter.wrap(
                part.byte_range(),
                format!("probe_into<{site}>(__builtin_return_address(0), "),
                ")",
            );
        }
    } else if shift == "<<" && (SHOWN.contains(&name) || parts.iter().any(|it| is_fixed(rewriter, it))) {
        let site = rewriter.print_site();
        rewriter.wrap(whole.byte_range(), "(".to_owned(), " << probe_end)");
        for (index, part) in parts.iter().enumerate() {
            let mark = format!("probe_mark{{{site}, {}}} << ", index == 0);
            let (open, close) = if is_fixed(rewriter, part) {
                (mark, "")
            } else {
                (format!("{mark}probe_value({site}, "), ")")
            };
            rewriter.wrap(part.byte_range(), open, close);
        }
    }
}

fn read_site(rewriter: &mut Rewriter, read: Node) -> usize {
    let is_checked = read.parent().is_some_and(|it| it.kind() != "expression_statement");
    rewriter.survey.reads.push(ReadSite { wants: vec![], is_checked });
    rewriter.survey.reads.len() - 1
}

fn plain_name(name: &str) -> &str {
    name.trim_start_matches("std::")
}
