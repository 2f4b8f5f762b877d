//! `grader list`: the assignments that can be used from here.

use std::io::Write;

use anyhow::{Context, Result};

use super::Exit;
use crate::assignment::{Assignment, Coursework, Origin};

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
    let mut rows = vec![["name", "points", "cases", "fingerprint", "title"].map(String::from)];
    for origin in Origin::all() {
        let place = if origin.rubric.is_some() { "" } else { " (built in)" };
        let it = Coursework::load(origin)?;
        let cases: usize = it.assignments().iter().map(|assignment| assignment.cases.len()).sum();
        let (points, title) = (it.points().to_string(), format!("{}{place}", it.title()));
        rows.push([it.name().to_owned(), points, cases.to_string(), it.fingerprint().to_owned(), title]);
        for (part, Assignment { origin, rubric, cases, fingerprint, .. }) in
            it.sheet().iter().flat_map(|sheet| sheet.rubric.parts.iter().zip(&sheet.assignments))
        {
            let (name, title) =
                (format!("  {}", origin.name), format!("{}, weight {}", part.file, part.weight));
            rows.push([name, rubric.points.to_string(), cases.len().to_string(), fingerprint.clone(), title]);
        }
    }
    let width = rows.iter().map(|[name, ..]| name.chars().count()).max().unwrap_or(0);
    for [name, points, cases, fingerprint, title] in rows {
        writeln!(out, "{name:width$}  {points:>6}  {cases:>5}  {fingerprint:12}  {title}")?;
    }
    Ok(Exit::Success)
}
