//! `grader repair`: shows how a C program's minor compile errors would be repaired. It runs and writes nothing.

use std::io::Write;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, bail};
use serde::Serialize;
use similar::TextDiff;

use super::Exit;
use crate::intake;
use crate::lang::c::{C, c_files};
use crate::lang::{Built, Chosen, Language, ProgramFiles, programs};
use crate::machine::Machine;
use crate::model::flag::Flag;
use crate::model::note::Note;
use crate::model::submission::Source;
use crate::printable::{one_line, printable};

/// Later errors mostly follow from the first ones.
const ERRORS_SHOWN: usize = 5;

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if it compiles or was repaired, 1 if not.

Examples:
  grader repair main.c
  grader repair my-folder --json")]
pub struct Args {
    /// A C file, or a folder or archive with one program or several
    file: PathBuf,
    /// Print the repaired text, the repairs and any doubt as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let submission = intake::single(&args.file)?;
    if let Some(cause) = &submission.unreadable {
        bail!("cannot read {}: {cause}", args.file.display());
    }
    let sources =
        c_files(&submission).with_context(|| format!("there is no C file in {}", args.file.display()))?;
    let (machine, programs) = (Machine::new()?, each_program(sources));
    let built: Vec<Built> = programs.iter().map(|it| C::alone(&machine).build(it)).collect::<Result<_>>()?;
    let outcomes: Vec<Outcome> = built.iter().map(Outcome::of).collect();
    let text = match (&outcomes[..], args.json) {
        ([only], true) => serde_json::to_string_pretty(only)?,
        ([only], false) => only.view(&programs[0].sources),
        (_, true) => serde_json::to_string_pretty(&Outcome::together(&outcomes))?,
        (_, false) => {
            let view = |(outcome, Chosen { sources, .. }): (&Outcome, &Chosen)| {
                format!(
                    "{}\n{}\n\n",
                    one_line(&sources[0].name),
                    outcome.view(sources).trim_end_matches('\n')
                )
            };
            outcomes.iter().zip(&programs).map(view).collect()
        }
    };
    writeln!(anstream::stdout(), "{}", text.trim_end_matches('\n'))?;
    Ok(if outcomes.iter().any(|it| it.status == Status::NotRepaired) {
        Exit::FellShort
    } else {
        Exit::Success
    })
}

/// Files with at most one `main` are one program. With more, as for a sheet, each is repaired by itself.
fn each_program(sources: Vec<Source>) -> Vec<Chosen> {
    let (all, chosen) = (programs(&sources), |sources| Chosen { sources, ..Chosen::default() });
    if all.iter().filter(|it| !it.lacks_main).count() < 2 {
        return vec![chosen(sources)];
    }
    let own = |it: &ProgramFiles| chosen(it.files.iter().map(|at| sources[*at].clone()).collect());
    all.iter().filter(|it| !it.is_helper).map(own).collect()
}

#[derive(Serialize)]
struct Outcome<'a> {
    status: Status,
    repairs: Vec<Listed<'a>>,
    doubt: Option<String>,
    /// The compiler's errors for the original, if it was not repaired.
    errors: Vec<String>,
    sources: Vec<&'a Source>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Status {
    Compiles,
    Repaired,
    NotRepaired,
}

#[derive(Clone, Serialize)]
struct Listed<'a> {
    file: &'a str,
    line: usize,
    what: &'a str,
    before: &'a str,
    after: &'a str,
}

impl<'a> Outcome<'a> {
    fn of(built: &'a Built) -> Outcome<'a> {
        let status = match (&built.runnable, built.repairs.is_empty()) {
            (None, _) => Status::NotRepaired,
            (Some(_), true) => Status::Compiles,
            (Some(_), false) => Status::Repaired,
        };
        let repairs = built.repairs.iter().map(|it| Listed {
            file: &it.place.file,
            line: it.place.line,
            what: &it.what,
            before: &it.before,
            after: &it.after,
        });
        let errors = built.errors.iter().map(Note::to_string).collect();
        let doubt =
            built.flags.iter().find(|flag| matches!(flag, Flag::DoubtfulRepair(_) | Flag::FileLeftOut(_)));
        Outcome {
            status,
            repairs: repairs.collect(),
            doubt: doubt.map(Flag::to_string),
            errors,
            sources: built.sources.iter().collect(),
        }
    }

    /// With the worst status of any.
    fn together(all: &[Outcome<'a>]) -> Outcome<'a> {
        let mut sources: Vec<&Source> = all.iter().flat_map(|it| it.sources.clone()).collect();
        sources.sort_by_key(|source| &source.name);
        sources.dedup();
        Outcome {
            status: all.iter().map(|it| it.status).max().unwrap_or(Status::Compiles),
            repairs: all.iter().flat_map(|it| it.repairs.clone()).collect(),
            doubt: all.iter().find_map(|it| it.doubt.clone()),
            errors: all.iter().flat_map(|it| it.errors.clone()).collect(),
            sources,
        }
    }

    fn view(&self, originals: &[Source]) -> String {
        let line = |text: &str| format!("{}\n", one_line(text));
        match self.status {
            Status::Compiles => "It compiles, so there is nothing to repair.".to_owned(),
            Status::NotRepaired => {
                let errors: String = self.errors.iter().take(ERRORS_SHOWN).map(|error| line(error)).collect();
                format!("It does not compile, and a few small repairs do not fix it.\n{errors}")
            }
            Status::Repaired => {
                let repairs =
                    self.repairs.iter().map(|it| line(&format!("{}:{}: {}", it.file, it.line, it.what)));
                let diffs = originals.iter().zip(&self.sources).map(|(old, new)| diff(old, new));
                repairs.chain(self.doubt.as_deref().map(line)).chain(["\n".to_owned()]).chain(diffs).collect()
            }
        }
    }
}

/// A unified diff, in colour, with nothing in it that could command the terminal.
fn diff(old: &Source, new: &Source) -> String {
    let lines = TextDiff::from_lines(&old.text, &new.text);
    let text = lines.unified_diff().header(&old.name, &new.name).to_string();
    let painted = text.lines().map(|line| {
        let style = match line.chars().next() {
            Some('-') => AnsiColor::Red.on_default(),
            Some('+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        format!("{style}{}{style:#}\n", printable(line))
    });
    painted.collect()
}
