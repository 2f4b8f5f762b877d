//! Slips in a call: a format, an `&`, the order of the arguments, the function itself, or where `srand` stands.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use tree_sitter::Node;

use super::code::{Class, Code, ancestors, earlier, is_loop, tested_by};
use super::expressions::exchanged;
use super::{Offers, at};
use crate::lang::c::syntax::{children, walk};

const WRONG_FORMAT: &str = "the format does not fit the value's type";
const WRONG_LAYOUT: &str = "the format has the wrong width or number of decimals";

/// Its groups are the flags, the width, the precision, the length and the letter.
pub static CONVERSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"%([-+ 0#*]*)([0-9]*)(\.[0-9*]*)?([hlLzjt]*)([a-zA-Z%]|\[\^?\]?[^\]]*\])")
        .expect("a fixed pattern")
});

const MIXED_UP: [(&str, &str); 13] = [
    ("isalpha", "isalnum"),
    ("isalnum", "isalpha"),
    ("isupper", "islower"),
    ("islower", "isupper"),
    ("islower", "isalpha"),
    ("toupper", "tolower"),
    ("tolower", "toupper"),
    ("abs", "fabs"),
    ("floor", "ceil"),
    ("ceil", "floor"),
    ("floor", "round"),
    ("ceil", "round"),
    ("round", "floor"),
];

/// One conversion of a format, and the argument that goes with it.
pub struct Conversion<'c> {
    pub range: Range<usize>,
    pub parts: [&'c str; 5],
    pub argument: Node<'c>,
    pub is_read: bool,
}

pub fn offer(code: &Code, node: Node, offers: &mut Offers) {
    if node.kind() == "function_definition" && code.part(node, "declarator").starts_with("main") {
        seeding(code, node, offers);
    }
    let Some(function) = node.child_by_field_name("function").filter(|_| node.kind() == "call_expression")
    else {
        return;
    };
    let (name, arguments) =
        (code.of_node(function), node.child_by_field_name("arguments").map(children).unwrap_or_default());
    for (_, other) in MIXED_UP.iter().filter(|(one, _)| *one == name) {
        offers.replace("the wrong function is called", 2, function, *other).like(*other);
    }
    let is_dropped = node.parent().is_some_and(|it| it.kind() == "expression_statement");
    if let ([only], "tolower" | "toupper" | "abs" | "fabs" | "sqrt" | "round", true) =
        (&arguments[..], name, is_dropped)
    {
        offers
            .change(
                "a function's result is thrown away",
                1,
                vec![at(node.start_byte(), format!("{} = ", code.of_node(*only)))],
            )
            .like("");
    }
    if name == "strcmp" && tested_by(node, code).is_some() {
        offers.wrap("a test is the wrong way round", 1, node, ["!", ""]);
    }
    for pair in arguments
        .windows(2)
        .filter(|it| code.type_of(it[0]) == code.type_of(it[1]) && code.type_of(it[0]).0 != Class::Other)
    {
        offers.change("two arguments are the wrong way round", 3, exchanged(code, pair[0], pair[1]));
    }
    for conversion in conversions(code, node) {
        if conversion.is_read { reads(code, &conversion, offers) } else { prints(code, &conversion, offers) }
    }
    let format =
        arguments.first().filter(|_| name == "scanf").map(|it| (it.end_byte() - 1, code.of_node(*it)));
    if let Some((end, format)) = format {
        let waits = [r"\n", " "]
            .into_iter()
            .find(|it| format.strip_suffix('"').is_some_and(|rest| rest.ends_with(it)));
        waits.into_iter().for_each(|it| {
            _ = offers
                .change(
                    "a space at the end of the format makes `scanf` wait for more",
                    1,
                    vec![(end - it.len()..end, String::new())],
                )
                .like("")
        });
    }
}

/// `srand` belongs at the start of `main`.
fn seeding(code: &Code, main: Node, offers: &mut Offers) {
    let statements = main.child_by_field_name("body").map(children).unwrap_or_default();
    let is_first = |it: &Node| it.kind() != "declaration" || code.mentions(*it, "rand");
    let Some(first) = statements.into_iter().find(is_first).filter(|_| code.has("rand")) else { return };
    let mut changes = vec![at(first.start_byte(), "srand(time(NULL)); ")];
    let (mut is_repeated, mut is_constant, mut is_late) = (false, false, false);
    walk(ancestors(main).last().unwrap_or(main), |node| {
        let is_seeding = node.kind() == "expression_statement"
            && node.named_child(0).is_some_and(|it| code.part(it, "function") == "srand");
        if is_seeding {
            is_repeated |= ancestors(node).any(is_loop) || ancestors(node).all(|it| it != main);
            let seed = node.named_child(0).and_then(|it| it.child_by_field_name("arguments")?.named_child(0));
            is_constant |= seed.is_some_and(|it| matches!(it.kind(), "number_literal" | "null"));
            is_late |= earlier(node).any(|it| code.mentions(it, "rand"));
            changes.push((node.byte_range(), String::new()));
        }
        !is_seeding
    });
    let what = match () {
        () if !code.has("srand") => "`srand` is never called",
        () if is_repeated => "`srand` is called again and again",
        () if is_late => "`srand` comes after the first draw",
        () if is_constant => "`srand` is given a constant",
        () => return,
    };
    offers.change(what, 1, changes).with_own_build();
}

/// Those of a call of the `printf` or `scanf` family whose format is spelt out.
pub fn conversions<'c>(code: &Code<'c>, call: Node<'c>) -> Vec<Conversion<'c>> {
    let name = code.part(call, "function").trim_end_matches("_s");
    let arguments = call.child_by_field_name("arguments").map(children).unwrap_or_default();
    let format = arguments.iter().position(|it| it.kind() == "string_literal");
    let Some(format) = format.filter(|_| name.ends_with("printf") || name.ends_with("scanf")) else {
        return vec![];
    };
    let (start, is_read) = (arguments[format].start_byte(), name.ends_with("scanf"));
    let found = CONVERSION
        .captures_iter(code.of_node(arguments[format]))
        .filter(|it| &it[5] != "%" && !(is_read && it[1].contains('*')));
    let conversion = |(found, argument): (Captures<'c>, &Node<'c>)| Conversion {
        range: start + found.get_match().start()..start + found.get_match().end(),
        parts: [1, 2, 3, 4, 5].map(|at| found.get(at).map_or("", |it| it.as_str())),
        argument: *argument,
        is_read,
    };
    found
        .take_while(|it| is_read || !it[0].contains('*'))
        .zip(&arguments[format + 1..])
        .map(conversion)
        .collect()
}

fn reads(code: &Code, conversion: &Conversion, offers: &mut Offers) {
    let Conversion { range, parts: [_, width, precision, length, letter], argument, .. } = conversion;
    let mut respell = |what, rarity, text: String| {
        if text != code.text[range.clone()] {
            offers.change(what, rarity, vec![(range.clone(), text)]).like(format!("{length}{letter}"));
        }
    };
    let target = argument
        .child_by_field_name("argument")
        .filter(|_| code.of_node(*argument).starts_with('&'))
        .unwrap_or(*argument);
    let named = std::iter::successors(Some(target), |it| it.child_by_field_name("argument"))
        .last()
        .and_then(|it| code.named(it));
    let fitting = named.and_then(|it| match (it.class, it.base) {
        (Class::Real, "float") => Some("f"),
        (Class::Real, "double") => Some("lf"),
        (Class::Whole, "int") => Some("d"),
        (Class::Whole, base) if base.starts_with("long") => Some("ld"),
        (Class::Character, _) if code.type_of(target).1 == 0 => Some("c"),
        _ => None,
    });
    match (*letter, fitting) {
        ("c", _) if !code.text[..range.start].ends_with(' ') => {
            respell("`%c` reads the line break that was left over", 1, " %c".into())
        }
        _ if letter.starts_with("[^") && !code.text[..range.start].ends_with(' ') => {
            respell("`%[` stops at the line break that was left over", 1, format!(" %{width}{letter}"))
        }
        ("s", None) => {
            for start in ["", " "] {
                respell("`%s` reads one word, and not the whole line", 2, format!(r"{start}%{width}[^\n]"));
            }
        }
        ("i", _) => respell("`%i` reads a number that starts with 0 as octal", 2, format!("%{length}d")),
        _ => {}
    }
    if let Some(fitting) = fitting.filter(|it| !precision.is_empty() || **it != format!("{length}{letter}")) {
        respell(WRONG_FORMAT, 1, format!("%{fitting}"));
    }
    if target == *argument && code.is_number(target) {
        offers.change("the `&` is missing in `scanf`", 1, vec![at(argument.start_byte(), "&")]).like("");
    }
}

fn prints(code: &Code, conversion: &Conversion, offers: &mut Offers) {
    let Conversion { range, parts: [flags, width, precision, length, letter], argument, .. } = conversion;
    if code.of_node(*argument).starts_with('&') && *letter != "p" {
        let sign = argument.start_byte()..argument.start_byte() + 1;
        offers
            .change("an `&` prints the address, and not the value", 1, vec![(sign, String::new())])
            .like("");
    }
    let mut respell = |what, rarity, parts: [&str; 5]| {
        let (old, new) = (&code.text[range.clone()], format!("%{}", parts.concat()));
        if new != old {
            offers.change(what, rarity, vec![(range.clone(), new.clone())]).like(format!("{old} {new}"));
        }
    };
    let is_real = matches!(*letter, "f" | "g" | "e");
    let decimals = ["", ".0", ".1", ".2", ".3", ".4"];
    match code.type_of(*argument) {
        (Class::Real, 0) if !is_real => {
            decimals.into_iter().for_each(|it| respell(WRONG_FORMAT, 1, [flags, width, it, "", "f"]))
        }
        (Class::Whole, 0) if is_real || *letter == "s" => {
            respell(WRONG_FORMAT, 1, [flags, width, "", "", "d"])
        }
        (Class::Character, 0) if *letter == "s" => respell(WRONG_FORMAT, 1, [flags, width, "", "", "c"]),
        _ if *letter == "d" => {
            let is_long = code.named(*argument).is_some_and(|it| it.base.contains("long"));
            respell(WRONG_FORMAT, 2, [flags, width, "", if is_long { "l" } else { "" }, "d"]);
            respell(WRONG_FORMAT, 3, [flags, width, "", "", "c"]);
        }
        _ if *letter == "c" => respell(WRONG_FORMAT, 3, [flags, width, "", "", "d"]),
        _ => {}
    }
    if is_real {
        decimals.into_iter().for_each(|it| respell(WRONG_LAYOUT, 2, [flags, width, it, length, letter]));
    }
    let wide: usize = width.parse().unwrap_or(0);
    let other_flags =
        [if flags.contains('-') { "" } else { "-" }, if flags.contains('0') { "" } else { "0" }];
    match wide {
        0 if *letter == "d" => [["0", "2"], ["", "2"], ["", "3"], ["", "4"]]
            .into_iter()
            .for_each(|[a, b]| respell(WRONG_LAYOUT, 3, [a, b, precision, length, letter])),
        0 => {}
        _ => {
            other_flags
                .into_iter()
                .for_each(|it| respell(WRONG_LAYOUT, 2, [it, width, precision, length, letter]));
            let widths = [wide.saturating_add(1).to_string(), (wide - 1).to_string(), String::new()];
            widths.iter().for_each(|it| respell(WRONG_LAYOUT, 3, [flags, it, precision, length, letter]));
        }
    }
}
