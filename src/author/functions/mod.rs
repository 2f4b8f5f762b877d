//! Starts an assignment from a solution that is a set of functions. Each is marked by calls of its own.

mod choose;

use anyhow::{Result, ensure};

use super::scaffold::{MEMORY_CRITERION, titled};
use super::solution::Solution;
use super::{Package, Summary, toml_text};
use crate::assignment::FOUND;
use crate::lang::{Drafted, Drafts};
use crate::machine::Machine;
use crate::text::count;
use choose::{Choice, choose};

const TOTAL: usize = 100;
/// The ids of the criteria that are not functions.
const TAKEN: [&str; 3] = ["spacing", "compiles", "memory"];

pub fn of_functions(
    machine: &Machine,
    name: &str,
    mut solution: Solution,
    mut drafts: Drafts,
) -> Result<(Package, Summary)> {
    ensure!(
        !drafts.functions.is_empty(),
        "the solution has no `main`, and no function that could be called from outside"
    );
    solution.sources = drafts.without_main.take().unwrap_or(solution.sources);
    solution.sources.retain(|source| drafts.headers.iter().all(|it| it.text != source.text));
    solution.provided.append(&mut drafts.headers);
    let all: Vec<_> =
        drafts.functions.iter().map(|it| [it.calls.clone(), it.calls_in_a_row()].concat()).collect();
    let all: Vec<&[String]> = all.iter().map(Vec::as_slice).collect();
    let choice = choose(
        machine,
        name,
        &package(name, &solution, &drafts, &all, &Choice::default()),
        &drafts.functions,
    )?;
    let chosen: Vec<&[String]> = choice.calls.iter().map(Vec::as_slice).collect();

    let calls = count(chosen.iter().map(|calls| calls.len()).sum(), "call");
    let lines = vec![
        format!("Drafted {calls} of {}: cases/{name}/{FOUND}", count(chosen.len(), "function")),
        format!("They catch {} of {}.", choice.caught, count(choice.planted, "planted mistake")),
    ];
    let mut notes = vec![
        "the arguments are guesses; read them, and delete any that the handout does not allow".to_owned(),
    ];
    for (function, _) in drafts.functions.iter().zip(&chosen).filter(|(_, calls)| calls.is_empty()) {
        let name = &function.name;
        notes.push(format!("no call of `{name}` could be drafted, so it is marked by hand until you write one and change its `by`"));
    }
    notes.extend(drafts.notes.iter().cloned());
    Ok((package(name, &solution, &drafts, &chosen, &choice), Summary { lines, notes }))
}

/// `calls` has those of each function.
fn package(
    name: &str,
    solution: &Solution,
    drafts: &Drafts,
    calls: &[&[String]],
    choice: &Choice,
) -> Package {
    let (functions, mut package) = (&drafts.functions, solution.package(name));
    let prototypes: String =
        functions.iter().map(|it| format!("    {},\n", toml_text(&it.prototype))).collect();
    let mut declared = format!("prototypes = [\n{prototypes}]\n");
    if !drafts.declarations.is_empty() {
        declared += &format!("declarations = {}\n", toml_text(&drafts.declarations));
    }
    let criterion = |(at, function): (usize, &Drafted)| {
        let points = TOTAL / functions.len() + usize::from(at < TOTAL % functions.len());
        let by = if calls[at].is_empty() {
            "\"hand\"".to_owned()
        } else {
            format!("\"cases\"\neach = {}", points / 4)
        };
        let (id, title) = (toml_text(&id_of(function)), toml_text(&format!("`{}` is right", function.name)));
        format!("[[criterion]]\nid = {id}\nfor = {title}\npoints = {points}\nby = {by}\n\n")
    };
    let names: Vec<String> = functions.iter().map(|it| it.name.to_lowercase()).collect();
    let mut rubric = titled(include_str!("../bundles/functions-rubric.toml"), name, &names)
        .replace("# FUNCTIONS", &declared)
        .replace("# CRITERIA\n", &functions.iter().enumerate().map(criterion).collect::<String>());
    if choice.has_fractions {
        rubric = rubric.replace("# tolerance", "tolerance");
    }
    rubric.extend(choice.allocates.then_some(MEMORY_CRITERION));
    package.add(format!("rubrics/{name}.toml"), solution.with_provided(&rubric));

    let mut found = "format = 2\n\n# `grader new` drafted these. Delete any line that asks for more than the handout does.\n\n\
        [all]\nwording = \"spacing\"\n"
        .to_owned();
    for (function, calls) in functions.iter().zip(calls).filter(|(_, calls)| !calls.is_empty()) {
        let lines: String = calls.iter().map(|call| format!("    {},\n", toml_text(call))).collect();
        let id = id_of(function);
        let tests = if id == function.name {
            String::new()
        } else {
            format!("tests = [{}]\n", toml_text(&function.name))
        };
        found += &format!("\n[[case]]\ncriterion = {}\n{tests}call = [\n{lines}]\n", toml_text(&id));
    }
    package.add(format!("cases/{name}/{FOUND}"), found);
    let example =
        calls.iter().copied().flatten().find(|call| !call.contains('\n')).map_or("f(1)", String::as_str);
    let own = include_str!("../bundles/functions-cases.toml").replace("EXAMPLE", &toml_text(example));
    package.add(format!("cases/{name}/cases.toml"), own);
    package
}

fn id_of(function: &Drafted) -> String {
    format!("{}{}", function.name, if TAKEN.contains(&function.name.as_str()) { "-function" } else { "" })
}
