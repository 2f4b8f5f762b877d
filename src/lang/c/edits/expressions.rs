//! Slips within one expression: a test, an operator, a constant or a variable.

use tree_sitter::Node;

use super::code::{Class, Code, Variable, ancestors, bare, is_loop, tested_by};
use super::{Offers, Reach, at};
use crate::lang::c::syntax::arithmetic;

const OFF_BY_ONE: &str = "a value is off by one";
const WRONG_CONSTANT: &str = "a constant is wrong";
const WRONG_TEST: &str = "a test makes the wrong comparison";
const WRONG_OPERATOR: &str = "the operator is the wrong one";

/// How many of the nearest variables and of the file's constants are tried in place of one.
const MOST_OTHERS: usize = 8;

pub fn offer(code: &Code, node: Node, offers: &mut Offers) {
    let parts = node
        .child_by_field_name("left")
        .zip(node.child_by_field_name("right"))
        .zip(node.child_by_field_name("operator"));
    match (node.kind(), parts) {
        ("binary_expression", Some(((left, right), operator))) => {
            let binary = Binary { code, node, left, operator, right };
            match operator.kind() {
                "<" | "<=" | ">" | ">=" | "==" | "!=" => binary.compares(offers),
                "&&" | "||" => binary.joins(offers),
                _ => binary.computes(offers),
            }
        }
        ("assignment_expression", Some(((left, right), operator))) => {
            Binary { code, node, left, operator, right }.assigns(offers)
        }
        ("update_expression" | "unary_expression", _) => unary(node, offers),
        ("number_literal" | "char_literal" | "true" | "false", _) => constant(code, node, offers),
        ("identifier", _) => variable(code, node, offers),
        ("subscript_expression", _) => swapped_indices(code, node, offers),
        _ => {}
    }
    if is_whole_value(code, node) && code.is_number(node) && !bare(node).kind().ends_with("literal") {
        value(code, node, offers);
    }
}

#[derive(Clone, Copy)]
struct Binary<'b> {
    code: &'b Code<'b>,
    node: Node<'b>,
    left: Node<'b>,
    operator: Node<'b>,
    right: Node<'b>,
}

impl Binary<'_> {
    fn compares(self, offers: &mut Offers) {
        let Binary { code, node, left, operator, right } = self;
        let (sign, ends_loop) = (operator.kind(), tested_by(node, code).is_some_and(is_loop));
        if [left, right].iter().all(|it| code.type_of(*it) == (Class::Character, 1))
            && matches!(sign, "==" | "!=")
        {
            let compared = format!("strcmp({}, {}) {sign} 0", code.of_node(left), code.of_node(right));
            offers
                .replace("strings are compared with `==`, which compares their addresses", 1, node, compared)
                .like("");
        }
        if node.parent().is_some_and(|it| it.kind() == "expression_statement") && sign == "==" {
            offers.replace("`==` stands where `=` is meant", 1, operator, "=").like("");
        }
        if let Some(middle) = left.child_by_field_name("right").filter(|_| is_comparison(code, left)) {
            let and = at(left.end_byte(), format!(" && {}", code.of_node(middle)));
            offers
                .change("comparisons are chained as in mathematics, which C reads otherwise", 1, vec![and])
                .like("");
        }
        let (other_boundary, others): (&str, &[&str]) = match sign {
            "<" => ("<=", &[">", "!=", ">=", "=="]),
            ">" => (">=", &["<", "!=", "<=", "=="]),
            "<=" => ("<", &[">=", "==", ">"]),
            ">=" => (">", &["<=", "==", "<"]),
            "==" => ("", &["!=", "<=", ">="]),
            _ => ("", &["==", "<", ">"]),
        };
        if !other_boundary.is_empty() {
            let what = match (ends_loop, other_boundary.len() > sign.len()) {
                (true, true) => "the loop stops one too early",
                (true, false) => "the loop goes on one too long",
                (false, true) => "a test leaves out the case where the two are equal",
                (false, false) => "a test takes in the case where the two are equal",
            };
            offers.replace(what, 1, operator, other_boundary).like("");
            offers.replace(what, 1, operator, other_boundary).like(sign);
        }
        for (rank, other) in others.iter().enumerate() {
            offers
                .replace(WRONG_TEST, if rank == 0 { 2 } else { 3 }, operator, *other)
                .like(format!("{sign} {other}"));
        }
    }

    fn joins(self, offers: &mut Offers) {
        let Binary { code, node, left, operator, right } = self;
        let other = if operator.kind() == "&&" { "||" } else { "&&" };
        offers.replace("`&&` and `||` are mixed up", 2, operator, other).like(other);
        for gone in [left.end_byte()..node.end_byte(), node.start_byte()..right.start_byte()] {
            offers.change("a test has a part too many", 4, vec![(gone, String::new())]);
        }
        let last = std::iter::successors(Some(bare(left)), |it| {
            it.child_by_field_name("right").filter(|_| !is_comparison(code, *it))
        })
        .last();
        if let Some(compared) =
            last.filter(|it| is_comparison(code, *it) && right.kind().ends_with("literal"))
        {
            let again = format!("{} {} ", code.part(compared, "left"), code.part(compared, "operator"));
            offers.change(
                "a value stands alone where a whole comparison is needed",
                1,
                vec![at(right.start_byte(), again)],
            );
        }
        let is_outermost = node.parent().is_none_or(|it| code.part(it, "operator") != "||");
        if operator.kind() == "||" && is_outermost && code.part(bare(right), "operator") == "==" {
            let compared = code.part(bare(right), "left");
            for missing in missing_from(code, node, code.part(bare(right), "right")) {
                offers.wrap(
                    "a value is missing from a list",
                    3,
                    node,
                    ["", &format!(" || {compared} == {missing}")],
                );
            }
        }
    }

    fn computes(self, offers: &mut Offers) {
        let Binary { code, node, left, operator, right } = self;
        let (sign, is_real) = (operator.kind(), code.type_of(node).0 == Class::Real);
        let others: &[&str] = match sign {
            "+" => &["-", "*"],
            "-" => &["+"],
            "*" => &["+", "/"],
            "/" if is_real => &["*"],
            "/" => &["%", "*"],
            "%" => &["/"],
            "&" => &["&&"],
            "|" => &["||"],
            _ => &[],
        };
        for other in others {
            offers.replace(WRONG_OPERATOR, if other.len() > 1 { 1 } else { 3 }, operator, *other);
        }
        if sign == "/" && !is_real {
            let what = "whole numbers are divided, so the fraction is lost";
            match [right, left].into_iter().find(|it| it.kind() == "number_literal") {
                Some(number) => {
                    offers.replace(what, 1, number, format!("{}.0", code.of_node(number))).like("")
                }
                None => offers.change(what, 1, vec![at(left.start_byte(), "(double)")]).like(""),
            };
        }
        if matches!(sign, "+" | "-") {
            let (what, rarity) =
                if code.of_node(right) == "1" { (OFF_BY_ONE, 2) } else { ("a term does not belong", 4) };
            offers.change(what, rarity, vec![(left.end_byte()..node.end_byte(), String::new())]).like(sign);
        }
        let parentheses = "parentheses are missing";
        let is_product = |it: Node| {
            it.kind() == "binary_expression" && matches!(code.part(it, "operator"), "*" | "/" | "%")
        };
        let mut enclose = |from: Node, to: Node| {
            offers
                .change(parentheses, 2, vec![at(from.start_byte(), "("), at(to.end_byte(), ")")])
                .over(node.byte_range());
        };
        if matches!(sign, "+" | "-") && is_product(right) {
            right.child_by_field_name("left").into_iter().for_each(|first| enclose(left, first));
        }
        if left.kind() == "binary_expression"
            && (is_product(left) && code.part(left, "operator") != "*"
                || !is_product(node) && code.part(left, "operator") != "+")
        {
            left.child_by_field_name("right").into_iter().for_each(|last| enclose(last, right));
        }
        if matches!(sign, "-" | "/") && left.kind() != "binary_expression" {
            offers
                .change("two values are the wrong way round", 3, exchanged(code, left, right))
                .over(node.byte_range());
        }
    }

    fn assigns(self, offers: &mut Offers) {
        let Binary { code, node, left, operator, right } = self;
        let sign = operator.kind();
        if sign == "=" && tested_by(node, code).is_some() {
            offers.replace("`=` stands where `==` is meant", 1, operator, "==").like("");
        }
        let first = code
            .of_node(right)
            .get(..1)
            .filter(|it| matches!(*it, "+" | "-") && operator.end_byte() == right.start_byte());
        if let Some(first) = first.filter(|_| sign == "=") {
            let turned = (operator.start_byte()..right.start_byte() + 1, format!("{first}="));
            offers.change("`=+` or `=-` stands where `+=` or `-=` is meant", 1, vec![turned]).like("");
        }
        let (what, rarity, others): (_, _, &[&str]) = match sign {
            _ if !code.is_number(left) => return,
            "=" if code.mentions(right, code.of_node(left)) => return,
            "=" => (
                "a value is replaced where it should be added to",
                if right.kind().ends_with("literal") { 4 } else { 2 },
                &["+="],
            ),
            "+=" => (WRONG_OPERATOR, 3, &["=", "-=", "*="]),
            "-=" | "*=" => (WRONG_OPERATOR, 3, &["+="]),
            _ => (WRONG_OPERATOR, 3, &["%=", "/="]),
        };
        others
            .iter()
            .filter(|it| **it != sign)
            .for_each(|other| _ = offers.replace(what, rarity, operator, *other));
    }
}

fn unary(node: Node, offers: &mut Offers) {
    let Some(operator) = node.child_by_field_name("operator") else { return };
    match operator.kind() {
        "++" => _ = offers.replace(WRONG_OPERATOR, 3, operator, "--"),
        "--" => _ = offers.replace(WRONG_OPERATOR, 3, operator, "++"),
        "!" => _ = offers.replace("a test is the wrong way round", 2, operator, ""),
        "-" => _ = offers.replace("the sign is wrong", 3, operator, ""),
        _ => {}
    }
}

/// Other values for a constant, each with its rarity.
pub fn other_constants(code: &Code, text: &str) -> Vec<(String, u32)> {
    let is_character = text.starts_with('\'');
    let mut others: Vec<(String, u32)> = match (text, text.parse::<i64>(), text.parse::<f64>()) {
        ("true", ..) => return vec![("false".into(), 2)],
        ("false", ..) => return vec![("true".into(), 2)],
        (_, Ok(whole), _) => {
            let near = [1, -1].map(|step| (whole.saturating_add(step), 2));
            let far =
                [(0, 3), (1, 3), (whole.saturating_neg(), 4), (whole.saturating_mul(10), 4), (whole / 10, 4)];
            let mistyped =
                [10, -10].map(|step| (whole.saturating_add(step), 4)).into_iter().filter(|_| whole > 10);
            near.into_iter()
                .chain(far)
                .chain(mistyped)
                .map(|(value, rarity)| (value.to_string(), rarity))
                .collect()
        }
        (.., Ok(real)) => [0.0, 1.0, real * 10.0, real / 10.0].map(|it| (format!("{it:?}"), 4)).into(),
        _ => {
            let code = arithmetic::literal(text)
                .and_then(|it| u8::try_from(it).ok())
                .filter(u8::is_ascii_alphanumeric);
            let others =
                code.into_iter().flat_map(|it| [it ^ 0x20, it + 1, it - 1]).filter(u8::is_ascii_alphanumeric);
            others
                .map(|it| format!("'{}'", char::from(it)))
                .chain([r"'\n'", r"'\0'"].map(String::from))
                .map(|it| (it, 3))
                .collect()
        }
    };
    let like = code
        .constants
        .iter()
        .filter(|it| it.starts_with('\'') == is_character && it.contains('.') == text.contains('.'));
    others.extend(like.take(MOST_OTHERS).map(|it| (it.to_string(), 4)));
    others.retain(|(other, _)| other != text);
    others
}

fn constant(code: &Code, node: Node, offers: &mut Offers) {
    let text = code.of_node(node);
    if ancestors(node)
        .take(3)
        .any(|it| matches!(it.kind(), "array_declarator" | "initializer_list" | "enumerator"))
    {
        return;
    }
    let role = node.parent().map_or("", |it| {
        if it.kind() == "init_declarator" || code.part(it, "operator") == "=" { "first" } else { it.kind() }
    });
    for (other, rarity) in other_constants(code, text) {
        let what = match role {
            "first" => "a variable is given the wrong value",
            _ if rarity == 2 && text.starts_with(|c: char| c.is_ascii_digit()) => OFF_BY_ONE,
            _ => WRONG_CONSTANT,
        };
        // `a--1` would be a decrement.
        let gap =
            if other.starts_with('-') && code.text[..node.start_byte()].ends_with('-') { " " } else { "" };
        offers.replace(what, rarity, node, format!("{gap}{other}")).like(format!("{role} {text} {other}"));
    }
    if role != "case_statement" {
        for other in
            others_like(code, node, (code.type_of(node).0, 0), false).into_iter().take(MOST_OTHERS / 2)
        {
            offers.replace("a constant stands where a variable is meant", 5, node, other);
        }
    }
}

fn variable(code: &Code, node: Node, offers: &mut Offers) {
    let is_declared = node.parent().is_some_and(|it| it.child_by_field_name("declarator") == Some(node));
    let Some(named) =
        code.named(node).filter(|it| !is_declared && !it.is_function && it.class != Class::Other)
    else {
        return;
    };
    let is_set = node.parent().is_some_and(|it| {
        it.kind() == "update_expression"
            || it.kind() == "pointer_expression"
            || it.kind() == "assignment_expression" && it.start_byte() == node.start_byte()
    });
    for other in others_like(code, node, (named.class, named.layers), is_set) {
        offers.replace("the wrong variable is used", if is_set { 4 } else { 3 }, node, other);
    }
}

/// The names in scope that have this type, those that are used nearest first.
fn others_like<'c>(
    code: &Code<'c>,
    node: Node,
    (class, layers): (Class, usize),
    is_set: bool,
) -> Vec<&'c str> {
    let fits = |it: &&Variable| {
        it.class == class && it.layers == layers && !it.is_function && !(is_set && it.is_constant)
    };
    let mut names: Vec<&str> = code.in_scope(node.start_byte()).filter(fits).map(|it| it.name).collect();
    names.retain(|name| *name != code.of_node(node) && *name != "argc");
    let distance = |name: &&str| {
        code.read
            .code
            .iter()
            .filter(|it| it.text == *name)
            .map(|it| it.start.abs_diff(node.start_byte()))
            .min()
    };
    names.sort_by_cached_key(distance);
    names.dedup();
    names.truncate(MOST_OTHERS);
    names
}

/// A number that stands by itself: one that is stored, compared, printed, passed on or used as an index.
fn is_whole_value(code: &Code, node: Node) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        "argument_list" | "return_statement" => node.is_named(),
        "binary_expression" => is_comparison(code, parent) && node.is_named(),
        _ => ["index", "right", "value"].iter().any(|name| parent.child_by_field_name(name) == Some(node)),
    })
}

fn value(code: &Code, node: Node, offers: &mut Offers) {
    let is_compared = node.parent().is_some_and(|it| is_comparison(code, it));
    let is_first_of_two = is_compared && node.next_named_sibling().is_some();
    if code.type_of(node).0 != Class::Real && !is_first_of_two && node.kind() != "conditional_expression" {
        let rarity = if code.mentions(node, "rand") || code.mentions(node, "strlen") { 2 } else { 3 };
        [" + 1", " - 1"]
            .into_iter()
            .for_each(|step| _ = offers.wrap(OFF_BY_ONE, rarity, node, ["", step]).like(step));
    }
    if code.type_of(node).0 == Class::Whole && !code.mentions(node, "abs") {
        offers.wrap("a negative number is not allowed for", 4, node, ["abs(", ")"]);
    }
    if code.type_of(node).0 == Class::Whole && !is_compared && node.kind() != "binary_expression" {
        offers.wrap("the sign is wrong", 4, node, ["-", ""]);
    }
    if code.type_of(node).0 == Class::Character && !is_compared && node.kind() != "call_expression" {
        for start in ["toupper(", "tolower("] {
            offers.wrap("a letter is left in the wrong case", 4, node, [start, ")"]);
        }
    }
    // No capital comes after `z`, so there `tolower` could only hide another slip.
    let is_bound =
        |it: Node| code.part(it, "right") == "'z'" && matches!(code.part(it, "operator"), ">" | "<=");
    if code.type_of(node).0 == Class::Character && is_first_of_two && !node.parent().is_some_and(is_bound) {
        offers.wrap("capital letters are not allowed for", 2, node, ["tolower(", ")"]).like("").reach =
            Reach::Each;
    }
}

fn swapped_indices(code: &Code, node: Node, offers: &mut Offers) {
    let inner = node.child_by_field_name("argument").and_then(|it| it.child_by_field_name("index"));
    if let Some((row, column)) = inner.zip(node.child_by_field_name("index")) {
        offers.change("row and column are the wrong way round", 2, exchanged(code, row, column)).like("");
    }
}

pub fn exchanged(code: &Code, one: Node, other: Node) -> Vec<(std::ops::Range<usize>, String)> {
    vec![
        (one.byte_range(), code.of_node(other).to_owned()),
        (other.byte_range(), code.of_node(one).to_owned()),
    ]
}

/// The letters or small numbers that a list of values, of which `example` is one, does not have.
pub fn missing_from(code: &Code, list: Node, example: &str) -> Vec<String> {
    let all: Vec<String> = match example.as_bytes() {
        [b'\'', b'a'..=b'z', b'\''] => ('a'..='z').map(|it| format!("'{it}'")).collect(),
        [b'\'', b'A'..=b'Z', b'\''] => ('A'..='Z').map(|it| format!("'{it}'")).collect(),
        _ if example.parse().is_ok_and(|it: u8| it <= 12) => (0..=12).map(|it| it.to_string()).collect(),
        _ => vec![],
    };
    all.into_iter().filter(|it| !code.mentions(list, it)).collect()
}

fn is_comparison(code: &Code, node: Node) -> bool {
    node.kind() == "binary_expression"
        && matches!(code.part(node, "operator"), "<" | "<=" | ">" | ">=" | "==" | "!=")
}
