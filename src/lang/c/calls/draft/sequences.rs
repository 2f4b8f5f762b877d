//! Drafts cases for functions whose data cannot be written down, such as those of a stack.
//!
//! A case makes the thing, adds a few items, calls the function under test, looks at the outcome and frees the thing.
//! It never takes out more than it has put in, since a handout may forbid that.

use super::arguments::Arguments;
use super::clues::Clues;
use super::values::Values;
use crate::lang::c::inspect::{Shape, Signature, Types};

const STARTS: [&str; 5] = ["init", "create", "new", "make", "reset"];
const ENDS: [&str; 5] = ["free", "destroy", "dispose", "release", "close"];
pub const ADDS: [&str; 7] = ["push", "add", "insert", "append", "enqueue", "put", "prepend"];

const TAKES: [&str; 4] = ["pop", "dequeue", "take", "remove_f"];

/// In these styles the thing is filled past any room that it starts with, or its one item is taken and another added.
const FILLED: usize = 5;
const EMPTIED: usize = 2;
const MANY: i64 = 40;
const MOST_ROOM: i64 = 1000;

/// The variable that holds the thing.
const THING: &str = "it";

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Starts,
    Adds,
    Other,
    Ends,
}

/// The names of the structs that some function makes, so that no case needs to know their members.
pub fn made_by_functions(types: &Types) -> Vec<String> {
    let makers =
        types.functions.iter().filter(|it| types.target(it.returns).is_some() && types.is_hidden(it.returns));
    let words = |function: &Signature| {
        let (written, base) = (
            function.prototype.text.split(&function.prototype.name).next(),
            types.base_name(function.returns),
        );
        let text = format!("{} {base}", written.unwrap_or_default());
        text.split(|c: char| !c.is_alphanumeric() && c != '_').map(String::from).collect::<Vec<_>>()
    };
    let is_name = |word: &String| !matches!(word.as_str(), "" | "struct" | "const" | "void" | "FILE");
    makers.flat_map(words).filter(is_name).collect()
}

/// `all` has the clues of every function, and `at` is the one under test.
pub fn ending_with(at: usize, all: &[Clues], values: &mut Values) -> Option<String> {
    let types = values.types;
    let thing = thing_of(&types.functions[at], types);
    let is_kin = |other: &usize| match &thing {
        Some(_) => thing_of(&types.functions[*other], types) == thing,
        None => all[*other].has_state,
    };
    let kin: Vec<(usize, Role)> =
        (0..all.len()).filter(is_kin).map(|it| (it, role(it, all, types))).collect();
    let those =
        |wanted: Role| kin.iter().filter(move |(_, role)| *role == wanted).map(|(function, _)| *function);
    let own_or_first = |wanted: Role| those(wanted).find(|it| *it == at).or(those(wanted).next());

    let mut statements = Vec::new();
    let maker = own_or_first(Role::Starts).map(|it| &types.functions[it]);
    let address = match (
        &thing,
        maker.filter(|it| types.is_hidden(it.returns) && types.shape(it.returns) != &Shape::Void),
    ) {
        (Some(_), Some(maker)) => {
            let type_ = maker.prototype.text.split(&maker.prototype.name).next()?;
            statements.push(format!("{type_}{THING} = {}", call(maker, "", values)?));
            if types.target(maker.returns).is_some() { "" } else { "&" }
        }
        (thing, _) => {
            if thing.is_some() {
                statements.push(format!("{} {THING} = {{0}}", written_type(&types.functions[at], types)?));
            }
            if let Some(maker) = maker {
                statements.push(call(maker, "&", values)?);
            }
            "&"
        }
    };
    let (role, mut left) = (role(at, all, types), values.size.clamp(1, 4));
    let adder = own_or_first(Role::Adds);
    for _ in (0..left).filter(|_| adder.is_some()) {
        values.size = statements.len().saturating_sub(1).max(1);
        statements.push(call(&types.functions[adder?], address, values)?);
    }
    if let Some(adder) = adder.map(|it| &types.functions[it]) {
        values.size = 1;
        let taker =
            those(Role::Other).find(|it| all[*it].is_named(&TAKES) && (*it == at || role == Role::Adds));
        match (values.style, taker) {
            (FILLED, _) if role == Role::Adds => {
                let room =
                    kin.iter().flat_map(|(it, _)| &all[*it].numbers).filter(|it| **it <= MOST_ROOM).max();
                let add = call(adder, address, values)?;
                statements.push(format!(
                    "for (int i = 0; i < {}; i++) {add}",
                    room.map_or(MANY, |it| *it).max(MANY)
                ));
                statements.push(call(adder, address, values)?);
            }
            (EMPTIED, Some(taker)) if types.functions[taker].parameters.len() <= 2 => {
                statements.push(call(&types.functions[taker], address, values)?);
                // Either function may be at fault, so each needs such a case, and no two cases may be the same.
                for _ in 0..1 + usize::from(role == Role::Adds) {
                    statements.push(call(adder, address, values)?);
                }
            }
            _ => {}
        }
    }
    let mut lookers: Vec<usize> = those(Role::Other).filter(|it| *it != at).collect();
    let first = values.style % lookers.len().max(1);
    lookers.rotate_left(first);
    let returns_value = types.shape(types.functions[at].returns) != &Shape::Void;
    let turns = match role {
        Role::Other if returns_value => [vec![at; left.min(2)], lookers].concat(),
        Role::Other => [vec![at], lookers].concat(),
        Role::Ends => vec![],
        Role::Starts | Role::Adds => lookers,
    };
    for function in turns.into_iter().take(left) {
        values.size = left;
        statements.push(call(&types.functions[function], address, values)?);
        left -= 1;
    }
    if let Some(ender) = own_or_first(Role::Ends) {
        statements.push(call(&types.functions[ender], address, values)?);
    }
    Some(statements.join("; "))
}

/// The hidden struct that it takes or gives.
fn thing_of(function: &Signature, types: &Types) -> Option<String> {
    let hidden = function.parameters.iter().chain([&function.returns]).filter(|it| types.is_hidden(**it));
    hidden.map(|it| types.base_name(*it)).find(|name| name != "void")
}

/// As the prototype names it.
fn written_type(function: &Signature, types: &Types) -> Option<String> {
    let at = function.parameters.iter().position(|it| types.is_hidden(*it))?;
    Some(function.prototype.base_of(at)?.to_owned()).filter(|it| it != "FILE" && it != "void")
}

fn role(at: usize, all: &[Clues], types: &Types) -> Role {
    let (function, clues) = (&types.functions[at], &all[at]);
    let takes_it = function.parameters.iter().any(|it| types.is_hidden(*it));
    let others = function.parameters.iter().filter(|it| !types.is_hidden(**it)).count();
    match () {
        () if clues.is_named(&STARTS) || !takes_it && thing_of(function, types).is_some() => Role::Starts,
        () if clues.is_named(&ENDS) && others == 0 => Role::Ends,
        () if clues.is_named(&ADDS) && others > 0 => Role::Adds,
        () => Role::Other,
    }
}

/// `address` makes a pointer of the variable.
fn call(function: &Signature, address: &str, values: &mut Values) -> Option<String> {
    let (types, mut arguments) = (values.types, Arguments::of(function, values)?);
    for ((text, type_), name) in
        arguments.texts.iter_mut().zip(&function.parameters).zip(&function.prototype.names)
    {
        match types.target(*type_) {
            // Room for fewer items than the case adds may be against the rules.
            _ if ["capacity", "cap", "max", "size"].contains(&name.as_str())
                && types.target(*type_).is_none() =>
            {
                *text = Some("8".to_owned())
            }
            _ if text.is_some() => {}
            _ if !types.base_name(*type_).starts_with("struct ") => return None,
            None => *text = Some(THING.to_owned()),
            Some(target) if types.target(target).is_some() => *text = Some(format!("&{THING}")),
            Some(_) => *text = Some(format!("{address}{THING}")),
        }
    }
    Some(arguments.call())
}
