//! Slips in the use of a file: how it is opened, and how its end is found.

use tree_sitter::Node;

use super::Offers;
use super::code::{Code, is_loop};
use crate::lang::c::syntax::{children, walk};

const TESTED_EARLY: &str = "`feof` is true only after a read has failed, so the loop goes round once more";

pub fn offer(code: &Code, node: Node, offers: &mut Offers) {
    if is_loop(node) {
        end_of_file(code, node, offers);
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
    let reads = ["fscanf", "scanf", "fgets", "fread", "fgetc", "getc", "getchar"];
    let Some(read) = first_call(code, body, &reads) else { return };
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

fn first_call<'t>(code: &Code, within: Node<'t>, names: &[&str]) -> Option<Node<'t>> {
    let mut found = None;
    walk(within, |node| {
        found = found.or(names.contains(&code.part(node, "function")).then_some(node));
        found.is_none()
    });
    found
}
