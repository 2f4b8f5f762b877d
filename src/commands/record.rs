//! `grader record`: turns a game played by hand against the reference into a case.

use std::fs::{self, File};
use std::io::{self, BufRead, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::Exit;
use crate::assignment::{
    Assignment, Case, Compare, Input, Judge, Origin, Rolls, Setup, Start, fault_in_entry, is_within,
};
use crate::author::{data_for, toml_list, toml_text, uncompared};
use crate::machine::Machine;
use crate::pipeline::{Grader, Options};
use crate::printable::printable;
use crate::run::{Conversation, Ending, Voice};
use crate::text::base_name;

const FILE: &str = "recorded.toml";

#[derive(clap::Args)]
#[command(after_help = "The case goes into cases/ASSIGNMENT/recorded.toml. Ctrl-D ends the input.

Examples:
  grader record week3 --name 'an empty list'
  grader record week3 --name 'a long file' --file long.txt --hidden -- long.txt
  grader record recover --file cards/two.raw --writes '*.jpg' -- cards/two.raw")]
pub struct Args {
    /// A name or a rubric's path
    assignment: String,
    /// The case's name [default: "recorded" and a number]
    #[arg(long)]
    name: Option<String>,
    /// The criterion that it tests [default: as the first case that runs the whole program]
    #[arg(long, value_name = "ID")]
    criterion: Option<String>,
    /// A file that the program finds beside it; it is copied to the cases folder
    #[arg(long = "file", value_name = "FILE")]
    files: Vec<String>,
    /// A file that the program writes, or a pattern such as '*.jpg', to be compared too
    #[arg(long, value_name = "FILE")]
    writes: Vec<String>,
    /// The seed of rand() [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Keep it from students
    #[arg(long)]
    hidden: bool,
    /// The program's arguments
    #[arg(last = true)]
    args: Vec<String>,
}

pub fn run(mut args: Args) -> Result<Exit> {
    let (assignment, machine) =
        (Assignment::load_for_recording(Origin::find(&args.assignment)?)?, Machine::new()?);
    let name = assignment.name();
    let folder = assignment.origin.root().map(|root| root.join("cases").join(name));
    let folder = folder.filter(|folder| folder.is_dir() || Origin::built_in(name).is_none());
    let folder = folder.with_context(|| {
        format!("the cases of `{name}` are built in; make your own copy with `grader new NAME --like {name}`")
    })?;
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    args.files = args.files.iter().map(|file| bring_in(file, &folder)).collect::<Result<_>>()?;
    let mut assignment = Assignment::load_for_recording(assignment.origin)?;
    let writes = args.writes.clone();
    let mut case = draft(&assignment, args)?;
    // The reference has to get through this case alone. The model of a first case is one that nobody meant it for.
    let mut alone = Case { compare: case.compare.for_files(vec![]), ..case.clone() };
    alone.setup.files.extend(data_for(&assignment, &assignment.cases, &case));
    let others = std::mem::replace(&mut assignment.cases, vec![alone]);
    let grader = Grader::new(&machine, &assignment, Options::default())?;
    let run = play(&grader, &others, &mut case)?;
    let is_known = |entry: &String| others.iter().any(|it| it.compare.files().contains(entry));
    if let Some(entry) = writes.iter().find(|entry| !run.has_written(entry, &case) && !is_known(entry)) {
        bail!("the reference did not write {entry}, so no case was added");
    }
    if let Some(file) = uncompared(&grader, &case)? {
        anstream::eprintln!(
            "\nThe reference also wrote {}, which is not compared; --writes asks for that.",
            printable(&file)
        );
    }

    let (entry, path) =
        (entry(&case, run.draws > 0) + &own_comparison(&assignment, &case)?, folder.join(FILE));
    let format = if case.is_in_order() { "format = 2\n" } else { "format = 1\n" };
    let head = if fs::metadata(&path).is_ok() { "" } else { format };
    let append = || {
        File::options().create(true).append(true).open(&path)?.write_all(format!("{head}{entry}").as_bytes())
    };
    append().with_context(|| format!("cannot write {}", path.display()))?;
    anstream::eprintln!("\nAdded the case `{}` to {}.", case.name, assignment.origin.case_path(FILE));
    Ok(Exit::Success)
}

/// Gives the file's path within the cases folder. It keeps its folders, so that the program finds it as it was named.
fn bring_in(file: &str, folder: &Path) -> Result<String> {
    if !Path::new(file).exists() && folder.join(file).is_file() {
        return Ok(file.to_owned());
    }
    let bytes = fs::read(file).with_context(|| format!("cannot read {file}"))?;
    let name = Some(file.trim_start_matches("./"))
        .filter(|path| is_within(path) && !path.split('/').any(|part| part.starts_with('.')))
        .unwrap_or(base_name(file));
    match fs::read(folder.join(name)) {
        Ok(there) => ensure!(there == bytes, "the cases folder has another file named {name}; rename yours"),
        Err(_) => crate::files::replace(&folder.join(name), &bytes)?,
    }
    Ok(name.to_owned())
}

/// A case with no input yet, judged as the assignment's others are.
fn draft(assignment: &Assignment, args: Args) -> Result<Case> {
    let is_free = |name: &String| assignment.cases.iter().all(|case| case.name != *name);
    let name = args
        .name
        .or_else(|| (1..).map(|number| format!("recorded {number}")).find(is_free))
        .unwrap_or_default();
    ensure!(is_free(&name) && !name.is_empty(), "`{name}` is taken or empty; give the case another --name");
    if let Some((message, hint)) = args.writes.iter().find_map(|entry| fault_in_entry(entry)) {
        bail!("{message}; {hint}");
    }
    if let Some(Err((message, hint))) = args.criterion.as_ref().map(|id| assignment.rubric.check_tested(id)) {
        bail!("{message}; {hint}");
    }
    let rank = |case: &&Case| {
        (args.criterion.is_some() && case.criterion != args.criterion, !case.follows_reference())
    };
    let model = assignment.cases.iter().filter(|case| !case.is_call()).min_by_key(rank);
    let model = model.context(
        "no case of this assignment runs the whole program, so there is none to model this one on",
    )?;
    let setup = Setup {
        start: Start::WholeProgram,
        tests: model.setup.tests.clone(),
        args: args.args,
        input: Input::Typed(vec![]),
        end_of_input: false,
        files: args.files,
        rolls: Rolls {
            seed: args.seed.map_or_else(super::play::fresh_seed, |seed| Ok(seed.into()))?,
            draws: vec![],
            sides: model.setup.rolls.sides.clone(),
        },
    };
    let criterion = args.criterion.or(model.criterion.clone());
    let mut written = usual_comparison(assignment, criterion.as_ref()).files().to_vec();
    written.extend(args.writes.into_iter().filter(|entry| !written.contains(entry)).collect::<Vec<_>>());
    Ok(Case {
        name,
        criterion,
        hidden: args.hidden,
        setup,
        judge: model
            .facts()
            .map_or(Judge::Reference, |facts| Judge::Facts { facts: facts.clone(), stated: None }),
        compare: model.compare.for_files(written),
        ..model.clone()
    })
}

/// Runs are repeatable, so each typed line plays the case anew and shows what is new.
fn play(grader: &Grader, others: &[Case], case: &mut Case) -> Result<Arc<Conversation>> {
    let (mut typed, mut shown, own_files) = (Vec::new(), 0, case.setup.files.clone());
    loop {
        case.setup.input = Input::Typed(typed.clone());
        case.setup.files.clone_from(&own_files);
        case.setup.files.extend(data_for(grader.assignment, others, case));
        let run = grader
            .reference
            .run(case, &grader.assignment.rubric.readings[0], None)?
            .context("there is no reference")?;
        let printed = run.all(Voice::Printed);
        io::stdout()
            .write_all(printed.get(shown..).unwrap_or_default())
            .and_then(|()| io::stdout().flush())?;
        shown = printed.len();
        if run.ending != Ending::AskedForMore {
            return Ok(run);
        }
        match io::stdin().lock().lines().next().transpose()? {
            Some(line) => typed.push(line),
            None => case.setup.end_of_input = true,
        }
    }
}

fn entry(case: &Case, has_drawn: bool) -> String {
    let list = |words: &[String]| (!words.is_empty()).then(|| toml_list(words.iter().map(String::as_str)));
    let typed = if let Input::Typed(lines) = &case.setup.input { list(lines) } else { None };
    let keys = [
        ("name", Some(toml_text(&case.name))),
        ("criterion", case.criterion.as_deref().map(toml_text)),
        ("wording", case.wording.as_deref().map(toml_text)),
        ("spacing", case.spacing.as_deref().map(toml_text)),
        ("facts", case.facts().and(case.origin.facts.as_deref()).map(toml_text)),
        ("tests", list(&case.setup.tests)),
        ("hidden", case.hidden.then(|| "true".to_owned())),
        ("args", list(&case.setup.args)),
        ("files", list(&case.setup.files)),
        ("seed", has_drawn.then(|| case.setup.rolls.seed.to_string())),
        ("sides", Some(format!("{:?}", case.setup.rolls.sides)).filter(|_| has_drawn && case.is_steered())),
        ("end_of_input", (case.setup.end_of_input && typed.is_some()).then(|| "true".to_owned())),
        ("typed", typed),
    ];
    keys.into_iter()
        .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)))
        .fold("\n[[case]]\n".to_owned(), |text, line| text + &line)
}

/// The keys of `compare` that the case would not get from its criterion or the rubric anyway.
fn own_comparison(assignment: &Assignment, case: &Case) -> Result<String> {
    let given = toml::Table::try_from(usual_comparison(assignment, case.criterion.as_ref()))?;
    let own = toml::Table::try_from(&case.compare)?
        .into_iter()
        .filter(|(key, value)| given.get(key) != Some(value));
    Ok(own.map(|(key, value)| format!("compare.{key} = {value}\n")).collect())
}

fn usual_comparison(assignment: &Assignment, criterion: Option<&String>) -> Compare {
    let rubric = &assignment.rubric;
    criterion
        .and_then(|id| rubric.criterion(id))
        .map_or(rubric.compare.clone(), |it| it.compare.over(&rubric.compare))
}
