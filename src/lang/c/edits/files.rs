//! Slips in the use of a file or the keyboard: how it is opened, where a read starts, and how the end is found.

use tree_sitter::Node;

use super::Offers;
use super::code::{Code, earlier, is_loop};
use crate::lang::c::syntax::{children, walk};

const READS: [&str; 7] = ["fscanf", "scanf", "fgets", "fread", "fgetc", "getc", "getchar"];
const TESTED_EARLY: &str = "`feof` is true only after a read has failed, so the loop goes round once more";

pub fn offer(code: &Code, node: Node, offers: &mut Offers) {
    if is_loop(node) {
        end_of_file(code, node, offers);
        second_pass(code, node, offers);
    } else if node.kind() == "expression_statement" {
        break_left_over(code, node, offers);
    } else if code.part(node, "function") == "fopen" {
        mode(code, node, offers);
    }
}

fn mode(code: &Code, call: Node, offers: &mut Offers) {
    let Some(mode) = call.child_by_field_name("arguments").and_then(|it| children(it).pop()) else { return };
    let text = code.of_node(mode);
    if let Some(rest) = text.strip_prefix("\"w") {
        offers.replace("the file is emptied, and not added to", 2, mode, format!("\"a{rest}"));
    } else if let Some(rest) = text.strip_prefix("\"a") {
        offers.replace("the file is added to, and not emptied first", 2, mode, format!("\"w{rest}"));
    }
}

/// A loop that asks `feof` must stop at the read that fails.
fn end_of_file(code: &Code, repeat: Node, offers: &mut Offers) {
    let asked = repeat.child_by_field_name("condition").and_then(|it| first_call(code, it, &["feof"]));
    let body = repeat.child_by_field_name("body").filter(|it| it.kind() == "compound_statement");
    let Some((asked, body)) = asked.zip(body) else { return };
    let Some(read) = first_call(code, body, &READS) else { return };
    let Some(statement) = children(body).into_iter().find(|it| read.end_byte() <= it.end_byte()) else {
        return;
    };
    // A last line with no line break is read well and still sets `feof`, so the read's own result is the better test.
    let is_alone = statement.kind() == "expression_statement" && read.parent() == Some(statement);
    let offer = match code.part(read, "function") {
        "fscanf" | "scanf" if is_alone => offers.wrap(TESTED_EARLY, 1, read, ["if (", " < 1) break"]),
        "fgets" | "fread" if is_alone => offers.wrap(TESTED_EARLY, 1, read, ["if (!", ") break"]),
        _ => offers.wrap(TESTED_EARLY, 1, statement, ["", &format!(" if ({}) break;", code.of_node(asked))]),
    };
    offer.over(body.byte_range()).like("");
}

/// A loop that reads a file which an earlier loop has read to its end.
fn second_pass(code: &Code, repeat: Node, offers: &mut Offers) {
    let read = first_call(code, repeat, &READS).and_then(|it| it.child_by_field_name("arguments"));
    let mut files = read.into_iter().flat_map(children).filter_map(|it| code.named(it));
    let Some(file) = files.find(|it| it.base == "FILE").map(|it| it.name) else { return };
    if earlier(repeat).any(|it| code.mentions(it, file) && first_call(code, it, &READS).is_some()) {
        let start = format!("rewind({file}); ");
        offers
            .wrap("the file is read again without going back to its start", 1, repeat, [&start, ""])
            .like("");
    }
}

/// `scanf` leaves the end of its line, which the next read of a line or a character then takes for its own.
fn break_left_over(code: &Code, statement: Node, offers: &mut Offers) {
    let is_listed =
        statement.parent().is_some_and(|it| matches!(it.kind(), "compound_statement" | "case_statement"));
    let calls = |names: &[&str]| is_listed && first_call(code, statement, names).is_some();
    let sides =
        if calls(&["scanf"]) && ["fgets", "gets", "getline", "getchar"].into_iter().any(|it| code.has(it)) {
            ["", " getchar();"]
        } else if calls(&["fgets", "gets", "getline"]) && code.has("scanf") {
            ["getchar(); ", ""]
        } else {
            return;
        };
    offers
        .wrap("the line break that `scanf` leaves is read as the next answer", 1, statement, sides)
        .like(sides[0]);
}

fn first_call<'t>(code: &Code, within: Node<'t>, names: &[&str]) -> Option<Node<'t>> {
    let mut found = None;
    walk(within, |node| {
        found = found.or(names.contains(&code.part(node, "function")).then_some(node));
        found.is_none()
    });
    found
}
