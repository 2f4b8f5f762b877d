//! `grader list`: the assignments that can be used from here.

use std::io::Write;

use anyhow::{Context, Result};

use super::Exit;
use crate::assignment::{Assignment, Origin};

#[derive(clap::Args)]
pub struct Args {
    /// Print this assignment's handout instead
    #[arg(long, value_name = "NAME")]
    handout: Option<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut out = anstream::stdout();
    if let Some(name) = args.handout {
        let files = Origin::find(&name)?.read()?;
        out.write_all(
            files.reference.get("handout.md").with_context(|| format!("`{name}` has no handout.md"))?,
        )?;
        return Ok(Exit::Success);
    }
    let origins = Origin::all();
    let width = origins.iter().map(|origin| origin.name.len()).fold(4, usize::max);
    writeln!(out, "{:width$}  points  cases  fingerprint   title", "name")?;
    for origin in origins {
        let place = if origin.rubric.is_some() { "" } else { " (built in)" };
        let Assignment { origin, fingerprint, rubric, cases, .. } = Assignment::load(origin)?;
        writeln!(
            out,
            "{:width$}  {:>6}  {:>5}  {fingerprint}  {}{place}",
            origin.name,
            rubric.points,
            cases.len(),
            rubric.title
        )?;
    }
    Ok(Exit::Success)
}
