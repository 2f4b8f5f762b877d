//! `grader similar`: the programs of one assignment that are unusually alike.

use std::collections::HashSet;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Exit;
use crate::pipeline::as_graded;
use crate::printable::one_line;
use crate::results::Folder;
use crate::{report, similar};

/// How many pairs a class of fewer students than this may list.
const PAIRS_OF_A_SMALL_CLASS: usize = 50;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader similar
  grader similar --assignment week3 --earlier ../2025/grades --earlier week3-2024.zip")]
pub struct Args {
    /// Also compare with an earlier year: its results folder, its submissions or its download (repeatable)
    #[arg(long, value_name = "PATH")]
    earlier: Vec<PathBuf>,
    /// List at most this many pairs [default: 50, or one for each student if that is more]
    #[arg(long, value_name = "N")]
    pairs: Option<NonZeroUsize>,
    /// Print the pairs and groups as JSON
    #[arg(long)]
    json: bool,
    /// Which assignment, if the results hold several
    #[arg(short, long, value_name = "A")]
    assignment: Option<String>,
    /// The results folder
    #[arg(short, long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = Folder::open(&args.out)?;
    let class = super::class_in(&folder)?;
    let name = class.assignment(args.assignment.as_deref())?;
    let record = class.record(Some(name));
    let record =
        record.with_context(|| format!("the record of `{name}` is lost: use `grader run` again first"))?;
    let coursework = as_graded(&folder, record, &record.fingerprint)?;

    let mut works = similar::graded_works(&folder, &class, name, &coursework)?;
    ensure!(
        !works.is_empty(),
        "nobody has handed in C, C++ or Python for `{name}`, so nothing can be compared"
    );
    let most = args.pairs.map_or(works.len().max(PAIRS_OF_A_SMALL_CLASS), NonZeroUsize::get);
    let mut unread = similar::unread_in(&class, name);
    let mut seen = HashSet::from([args.out.canonicalize()?]);
    for path in &args.earlier {
        let real = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(seen.insert(real), "{} is already being compared: name each year once", path.display());
        let (earlier, unread_then) = similar::earlier_works(path, &coursework)?;
        works.extend(earlier);
        unread.extend(unread_then);
    }
    if !unread.is_empty() {
        anstream::eprintln!(
            "note: these could not be read, so they are not compared: {}",
            one_line(&unread.join(", "))
        );
    }

    let findings = similar::find(&coursework, &works, most);
    let index = report::publish_similar(&folder, &findings)?;
    let view =
        if args.json { report::similar_json(&findings)? } else { report::similar_view(&findings, &index) };
    anstream::stdout().write_all(view.as_bytes())?;
    Ok(Exit::Success)
}
