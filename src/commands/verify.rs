//! `grader verify`: proves that an assignment is sound.

use std::io::Write;

use anyhow::Result;

use super::Exit;
use crate::assignment::{Assignment, Coursework, Origin, Sheet};
use crate::author::{self, Proof};
use crate::lang::Languages;
use crate::machine::Machine;
use crate::pipeline::{Grader, Options};
use crate::printable::printable;

#[derive(clap::Args)]
#[command(after_help = "Exit status: 1 if an assignment is unsound.

Example:
  grader verify week3")]
pub struct Args {
    /// A name or a rubric's path [default: all under rubrics/, or else the built-ins]
    assignment: Option<String>,
    /// Plant no mistakes
    #[arg(long)]
    quick: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let (local, built_in): (Vec<_>, Vec<_>) =
        Origin::all().into_iter().partition(|origin| origin.rubric.is_some());
    let origins = match &args.assignment {
        Some(wanted) => vec![Origin::find(wanted)?],
        None if local.is_empty() => built_in,
        None => local,
    };
    let (machine, mut exit) = (Machine::new()?, Exit::Success);
    for origin in origins {
        let (coursework, mut unsound) = (Coursework::load(origin)?, Vec::new());
        for assignment in coursework.assignments() {
            let proof = prove(&machine, assignment, args.quick)?;
            let gap = if coursework.sheet().is_some() { "\n" } else { "" };
            write!(anstream::stdout(), "{}{gap}", printable(&describe(assignment, &proof)))?;
            unsound.extend((!proof.is_sound()).then(|| assignment.name()));
        }
        if let Some(Sheet { origin, fingerprint, .. }) = coursework.sheet() {
            let verdict = match unsound.is_empty() {
                true => format!("sound (fingerprint {fingerprint}), since every part is"),
                false => format!("NOT sound (fingerprint {fingerprint}), because of {}", unsound.join(", ")),
            };
            writeln!(anstream::stdout(), "{} is {verdict}.", origin.name)?;
        }
        exit = if unsound.is_empty() { exit } else { Exit::FellShort };
    }
    Ok(exit)
}

fn prove(machine: &Machine, assignment: &Assignment, is_quick: bool) -> Result<Proof> {
    let languages = Languages::new(machine, assignment)?;
    match Grader::new(machine, assignment, Options::default()) {
        Ok(grader) => author::verify(&grader, !is_quick),
        Err(error) => {
            // With no compiler, nothing can be said of the assignment.
            languages.all().try_for_each(|language| language.version().map(drop))?;
            Ok(Proof { steps: vec![(format!("{error:#}"), false)], ..Proof::default() })
        }
    }
}

fn describe(assignment: &Assignment, proof: &Proof) -> String {
    let (survivors, caught): (Vec<_>, Vec<_>) =
        proof.planted.iter().partition(|planted| planted.lost.is_empty());
    let mut lines = Vec::new();
    lines.extend((!caught.is_empty()).then(|| "Caught, with the criteria that each lost:".to_owned()));
    lines.extend(
        caught.iter().map(|planted| format!("  {}  -> {}", planted.mistake, planted.lost.join(", "))),
    );
    lines.extend(
        (!survivors.is_empty()).then(|| "Survived. Add a case for each that should cost points:".to_owned()),
    );
    lines.extend(survivors.iter().map(|planted| format!("  {}", planted.mistake)));
    lines.extend((!proof.unreached.is_empty()).then(|| "No case reaches these branches:".to_owned()));
    lines.extend(proof.unreached.iter().map(|branch| format!("  {branch}")));
    let verdict = if proof.is_sound() { "sound" } else { "NOT sound" };
    lines.push(format!("{} is {verdict} (fingerprint {}):", assignment.name(), assignment.fingerprint));
    let step = |(what, holds): &(String, bool)| {
        format!("  {:<5}{}", if *holds { "ok" } else { "FAIL" }, what.replace('\n', "\n         "))
    };
    lines.extend(proof.steps.iter().map(step));
    lines.extend(proof.notes.iter().map(|note| format!("  note {note}")));
    lines.join("\n") + "\n"
}
