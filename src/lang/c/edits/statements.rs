//! Slips in how statements are put together: braces, `break`, `else`, first values, and what stands where.

use std::ops::Range;

use tree_sitter::Node;

use super::code::{Class, Code, ancestors, bare, declarators, earlier, is_loop};
use super::expressions::missing_from;
use super::{Offers, at};
use crate::lang::c::syntax::{children, on_one_line};

const MISPLACED: &str = "a statement is in the wrong place";

pub fn offer(code: &Code, node: Node, offers: &mut Offers) {
    match node.kind() {
        "if_statement" => branch(code, node, offers),
        "for_statement" | "while_statement" | "do_statement" => repeats(code, node, offers),
        "case_statement" => case(code, node, offers),
        "declaration" => first_values(code, node, offers),
        "expression_statement" | "break_statement" | "continue_statement" | "return_statement"
            if is_simple(node) =>
        {
            simple(code, node, offers);
        }
        _ => {}
    }
}

fn simple(code: &Code, node: Node, offers: &mut Offers) {
    let Some(parent) = node.parent() else { return };
    let (is_jump, is_listed) = (node.kind() != "expression_statement", is_in_a_list(node));
    let is_last_return = node.kind() == "return_statement"
        && parent.parent().is_some_and(|it| it.kind() == "function_definition");
    if !is_last_return {
        offers.replace(
            "a statement does not belong",
            if is_jump { 3 } else { 4 },
            node,
            if is_listed { "" } else { ";" },
        );
    }
    match node.kind() {
        "break_statement" if ancestors(node).any(is_loop) => {
            _ = offers.replace("`break` and `continue` are mixed up", 3, node, "continue;")
        }
        "continue_statement" => _ = offers.replace("`break` and `continue` are mixed up", 3, node, "break;"),
        _ => {}
    }
    if let Some(next) = node.next_named_sibling().filter(|it| {
        is_listed && !is_jump && it.kind().ends_with("_statement") && it.kind() != "case_statement"
    }) {
        let changes = vec![removed(node), at(next.end_byte(), format!(" {}", moved(code, node)))];
        offers
            .change("two statements are in the wrong order", if is_simple(next) { 3 } else { 4 }, changes)
            .over(hull(node, next));
    }
    let read = node
        .named_child(0)
        .filter(|it| code.part(*it, "function") == "fgets")
        .and_then(|it| it.child_by_field_name("arguments")?.named_child(0));
    if let Some(line) = read.map(|it| code.of_node(it)).filter(|_| is_listed) {
        offers.wrap(
            "the line break that `fgets` keeps is not removed",
            2,
            node,
            ["", &format!(r#" {line}[strcspn({line}, "\n")] = '\0';"#)],
        );
    }
}

fn branch(code: &Code, node: Node, offers: &mut Offers) {
    let Some((body, test)) =
        node.child_by_field_name("consequence").zip(node.child_by_field_name("condition"))
    else {
        return;
    };
    let other = node.child_by_field_name("alternative").and_then(|it| it.named_child(0));
    let is_else_if = node.parent().is_some_and(|it| it.kind() == "else_clause");
    match other {
        None => {
            guards(code, node, body, offers);
            let keyword = node.start_byte()..node.start_byte() + "if".len();
            offers
                .change("`if` stands where a loop is needed", 2, vec![(keyword, "while".into())])
                .over(node.byte_range());
        }
        Some(other) if other.kind() != "if_statement" => guards(code, node, other, offers),
        Some(_) => {}
    }
    if is_else_if && other.is_none() {
        let gone = (node.start_byte()..test.end_byte(), String::new());
        offers
            .change("the last branch has a test, so some values reach no branch", 2, vec![gone])
            .over(node.byte_range());
    }
    if let Some(keyword) = node.parent().filter(|_| is_else_if).and_then(|it| it.child(0)) {
        offers
            .replace("`else if` stands where the tests are independent", 3, keyword, "")
            .over(keyword.start_byte()..node.end_byte());
    }
    if let Some(keyword) = other.filter(|it| it.kind() != "if_statement").and_then(|it| it.prev_sibling()) {
        let whole = [node].into_iter().chain(ancestors(node)).find(|it| is_in_a_list(*it)).unwrap_or(node);
        offers.replace("an `else` does not belong", 3, keyword, "").over(whole.byte_range());
    }
    let ends_open =
        |it: &Node| last_branch(*it).is_some_and(|it| it.child_by_field_name("alternative").is_none());
    if let Some(before) = node.prev_named_sibling().filter(|it| is_in_a_list(node) && ends_open(it)) {
        let what = "an `else` is missing, so more than one branch can run";
        offers.change(what, 2, vec![at(node.start_byte(), "else ")]).over(hull(before, node)).like("");
    }
    if let Some(before) = node.parent().filter(|_| is_else_if).and_then(|it| it.parent()) {
        let parts = ["condition", "consequence"]
            .map(|name| before.child_by_field_name(name).zip(node.child_by_field_name(name)));
        if let [Some(tests), Some(bodies)] = parts {
            let swap = |(one, other): (Node, Node)| {
                [(one.byte_range(), moved(code, other)), (other.byte_range(), moved(code, one))]
            };
            offers
                .change("the tests are in the wrong order", 3, [swap(tests), swap(bodies)].concat())
                .over(before.byte_range());
            offers
                .change("two branches are the wrong way round", 3, swap(bodies).into())
                .over(before.byte_range());
        }
    }
    if let Some(other) = other.filter(|it| it.kind() != "if_statement") {
        let swap = vec![(body.byte_range(), moved(code, other)), (other.byte_range(), moved(code, body))];
        offers.change("two branches are the wrong way round", 3, swap).over(node.byte_range());
    }
    let follows_its_like =
        is_else_if || node.prev_named_sibling().is_some_and(|it| it.kind() == "if_statement");
    let is_last = other.is_none_or(|it| it.kind() != "if_statement")
        && node.next_named_sibling().is_none_or(|it| it.kind() != "if_statement");
    let compared = bare(test);
    if follows_its_like
        && is_last
        && code.part(compared, "operator") == "=="
        && code.part(compared, "right").starts_with('\'')
    {
        let all = ancestors(node).find(|it| it.kind() == "compound_statement").unwrap_or(node);
        for missing in missing_from(code, all, code.part(compared, "right")) {
            offers.wrap(
                "a value is missing from a list",
                3,
                compared,
                ["", &format!(" || {} == {missing}", code.part(compared, "left"))],
            );
        }
    }
    for body in [body].into_iter().chain(other.filter(|it| it.kind() != "if_statement")) {
        goes_on(code, body, offers);
        takes_back(code, node, body, offers);
    }
}

/// A count or a sum that has already taken in what this branch turns away.
fn takes_back(code: &Code, branch: Node, body: Node, offers: &mut Offers) {
    for done in earlier(branch)
        .take(4)
        .filter(|it| it.kind() == "expression_statement")
        .filter_map(|it| it.named_child(0))
    {
        let (sign, opposite) = match code.part(done, "operator") {
            sign @ "++" => (sign, "--"),
            sign @ "--" => (sign, "++"),
            sign @ "+=" => (sign, "-="),
            sign @ "-=" => (sign, "+="),
            _ => continue,
        };
        let undone = moved(code, done).replacen(sign, opposite, 1);
        let changes = match body.kind() {
            "compound_statement" => vec![at(body.start_byte() + 1, format!(" {undone};"))],
            _ => vec![at(body.start_byte(), format!("{{ {undone}; ")), at(body.end_byte(), " }")],
        };
        offers.change("something is counted before it is checked", 4, changes).over(body.byte_range());
    }
}

/// A branch that should have ended the loop or the function.
fn goes_on(code: &Code, body: Node, offers: &mut Offers) {
    let last = if body.kind() == "compound_statement" { children(body).pop() } else { Some(body) };
    let Some(last) = last.filter(|it| it.kind() == "expression_statement") else { return };
    let is_void =
        ancestors(body).any(|it| it.kind() == "function_definition" && code.part(it, "type") == "void");
    let returns: &[&str] = if is_void { &["return;"] } else { &["return 0;", "return 1;"] };
    let in_loop = ["break;", "continue;"].into_iter().filter(|_| ancestors(body).any(is_loop));
    for jump in in_loop.chain(returns.iter().copied()) {
        let [before, after] = if last == body { ["{ ", " }"] } else { ["", ""] };
        offers.wrap(
            "the program goes on where it should stop",
            3,
            last,
            [before, &format!(" {jump}{after}")],
        );
    }
}

/// What an `if`, an `else` or a loop takes in, and what it leaves out.
fn guards(code: &Code, node: Node, body: Node, offers: &mut Offers) {
    let whole = [node].into_iter().chain(ancestors(node)).find(|it| is_in_a_list(*it)).unwrap_or(node);
    let next = whole
        .next_named_sibling()
        .filter(|it| whole.end_byte() == body.end_byte() && it.kind() != "declaration");
    let inside = if body.kind() == "compound_statement" { children(body) } else { vec![] };
    if let Some(next) = next {
        let is_indented = next.start_position().column > whole.start_position().column
            || next.start_position().row == body.end_position().row;
        if code.of_node(body) == ";" {
            offers.replace("a stray `;` ends the `if` or the loop", 1, body, "").over(hull(whole, next));
        } else if body.kind() != "compound_statement" {
            for last in std::iter::successors(Some(next), Node::next_named_sibling).take(if is_indented {
                3
            } else {
                1
            }) {
                let braces = vec![at(body.start_byte(), "{ "), at(last.end_byte(), " }")];
                offers
                    .change(
                        "braces are missing, so only one statement is guarded",
                        if is_indented { 1 } else { 4 },
                        braces,
                    )
                    .over(hull(whole, last));
            }
        } else if is_simple(next) && next.kind() == "expression_statement" {
            let changes = vec![at(body.end_byte() - 1, format!("{} ", moved(code, next))), removed(next)];
            offers.change(MISPLACED, 3, changes).over(hull(whole, next));
        }
    }
    if let [_, .., last] = inside[..]
        && is_in_a_list(whole)
        && whole.end_byte() == body.end_byte()
        && last.kind() != "declaration"
    {
        let changes = vec![removed(last), at(body.end_byte(), format!(" {}", moved(code, last)))];
        offers.change(MISPLACED, 3, changes).over(whole.byte_range());
    }
}

fn repeats(code: &Code, node: Node, offers: &mut Offers) {
    let Some(body) = node.child_by_field_name("body") else { return };
    let test = code.part(node, "condition");
    match node.kind() {
        "do_statement" => {
            let changes = vec![
                (node.start_byte()..node.start_byte() + "do".len(), format!("while {}", on_one_line(test))),
                (body.end_byte()..node.end_byte(), String::new()),
            ];
            offers.change("the loop runs once before it tests", 3, changes).over(node.byte_range());
        }
        "while_statement" => {
            let changes = vec![
                (node.start_byte()..body.start_byte(), "do ".into()),
                at(node.end_byte(), format!(" while {};", on_one_line(test))),
            ];
            offers
                .change("the loop does not run at all where it should run once", 3, changes)
                .over(node.byte_range());
            guards(code, node, body, offers);
        }
        _ => guards(code, node, body, offers),
    }
    if body.kind() != "compound_statement" || !is_in_a_list(node) {
        return;
    }
    let (inside, opening) = (children(body), body.start_byte() + 1);
    // A draw is among the commonest things to put on the wrong side of a loop.
    let rarity = |it: Node| if code.mentions(it, "rand") { 1 } else { 3 };
    let early = inside.iter().enumerate().filter(|(at, it)| *at < 2 || rarity(**it) == 1).map(|(_, it)| it);
    for first in early.filter(|it| it.kind() == "expression_statement" || it.kind() == "declaration") {
        let changes = vec![at(node.start_byte(), format!("{} ", moved(code, *first))), removed(*first)];
        offers
            .change(
                "what should happen once, before the loop, happens every time round",
                rarity(*first),
                changes,
            )
            .over(node.byte_range());
    }
    let tested =
        node.child_by_field_name("condition").map_or(&[][..], |it| code.read.code_in(it.byte_range()));
    let counters = code
        .in_scope(body.start_byte())
        .filter(|it| it.class == Class::Whole && it.layers == 0 && !it.is_constant && !it.is_function);
    for counter in counters
        .filter(|it| tested.iter().any(|token| token.text == it.name) && !changes(code, node, it.name))
    {
        for step in ["++", "--"] {
            let counted = at(body.end_byte() - 1, format!("{}{step}; ", counter.name));
            offers.change("the loop's counter never changes", 2, vec![counted]).over(body.byte_range());
        }
    }
    for before in earlier(node).take(2).filter(|it| it.kind() == "expression_statement") {
        let changes = vec![removed(before), at(opening, format!(" {}", moved(code, before)))];
        offers
            .change(
                "what should happen every time round happens once, before the loop",
                rarity(before),
                changes,
            )
            .over(hull(before, node));
    }
    for variable in code
        .in_scope(node.start_byte())
        .filter(|it| it.layers == 0 && it.class != Class::Other && !it.is_function)
    {
        let value = variable.first_value.filter(|it| it.len() < 8).unwrap_or("0");
        let is_changed_deeper =
            |it: &&Node| it.kind() != "expression_statement" && changes(code, **it, variable.name);
        if !code.mentions(node.child_by_field_name("condition").unwrap_or(body), variable.name)
            && inside.iter().any(|it| is_changed_deeper(&it))
        {
            let reset = at(opening, format!(" {} = {value};", variable.name));
            offers
                .change("a variable is not set back each time round", 2, vec![reset])
                .over(body.byte_range());
        }
    }
}

fn case(code: &Code, node: Node, offers: &mut Offers) {
    let statements: Vec<Node> =
        children(node).into_iter().filter(|it| it.kind().ends_with("_statement")).collect();
    let last = statements
        .last()
        .map(|it| if it.kind() == "compound_statement" { children(*it).pop().unwrap_or(*it) } else { *it });
    let falls_through =
        |it: &Node| !matches!(it.kind(), "break_statement" | "return_statement" | "continue_statement");
    if let Some(last) = last.filter(|it| falls_through(it) && node.next_named_sibling().is_some()) {
        offers.wrap("a `break` is missing, so the next case runs too", 1, last, ["", " break;"]).like("");
    }
    let is_last_value = node.next_named_sibling().is_none_or(|it| it.child_by_field_name("value").is_none());
    if let Some(all) = node.parent().filter(|_| is_last_value && code.part(node, "value").starts_with('\'')) {
        for missing in missing_from(code, all, code.part(node, "value")) {
            offers
                .change(
                    "a value is missing from a list",
                    3,
                    vec![at(node.start_byte(), format!("case {missing}: "))],
                )
                .over(all.byte_range());
        }
    }
}

fn first_values(code: &Code, node: Node, offers: &mut Offers) {
    let Some(block) = node.parent().filter(|it| it.kind() == "compound_statement") else { return };
    for declarator in declarators(node) {
        let is_array = declarator.kind() == "array_declarator";
        let name = std::iter::successors(Some(declarator), |it| it.child_by_field_name("declarator"))
            .last()
            .unwrap_or(declarator);
        let rest = code.read.code_in(declarator.end_byte()..block.end_byte());
        let first_use = rest.windows(3).find(|it| it[1].text == code.of_node(name));
        // What is read in, or assigned before all else, has a value. One in a branch may not.
        let is_set = first_use
            .is_none_or(|it| it[0].text == "&" || it[2].text == "=" && !is_in_a_branch(block, it[1].start));
        if (declarator.kind() == "identifier" || is_array)
            && !is_set
            && !code.part(node, "type").contains("struct")
        {
            for (value, rarity) in if is_array { &[("{0}", 2)][..] } else { &[("0", 1), ("1", 2)] } {
                let given = at(declarator.end_byte(), format!(" = {value}"));
                offers
                    .change("a variable is used before it is given a value", *rarity, vec![given])
                    .over(block.byte_range())
                    .like(*value);
            }
        }
    }
}

fn is_in_a_branch(block: Node, byte: usize) -> bool {
    let inner = block.descendant_for_byte_range(byte, byte).into_iter().flat_map(ancestors);
    inner
        .take_while(|it| *it != block)
        .any(|it| matches!(it.kind(), "if_statement" | "while_statement" | "case_statement"))
}

/// Whether `node` assigns to the variable.
fn changes(code: &Code, node: Node, name: &str) -> bool {
    code.read.code_in(node.byte_range()).windows(2).any(|pair| {
        let is_change = matches!(pair[1].text, "=" | "+=" | "-=" | "*=" | "++" | "--");
        pair[0].text == name && is_change || pair[0].text == "++" && pair[1].text == name
    })
}

/// The last `if` of a chain.
fn last_branch(node: Node) -> Option<Node> {
    let chain = std::iter::successors(Some(node), |it| it.child_by_field_name("alternative")?.named_child(0));
    chain.last().filter(|it| it.kind() == "if_statement")
}

fn is_simple(node: Node) -> bool {
    let kinds = ["expression_statement", "break_statement", "continue_statement", "return_statement"];
    kinds.contains(&node.kind()) && node.byte_range().len() > 1
}

/// Whether other statements can stand beside it with no new braces.
fn is_in_a_list(node: Node) -> bool {
    node.parent().is_some_and(|it| matches!(it.kind(), "compound_statement" | "case_statement"))
}

fn hull(first: Node, last: Node) -> Range<usize> {
    first.start_byte()..last.end_byte()
}

fn removed(node: Node) -> (Range<usize>, String) {
    (node.byte_range(), String::new())
}

fn moved(code: &Code, node: Node) -> String {
    on_one_line(code.of_node(node))
}
