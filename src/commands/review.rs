//! `grader review`: the report with editing, served to this machine only.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::override_mark::Ta;
use crate::printable::one_line;
use crate::report::{self, Desk, Page, Share};
use crate::results::Folder;
use crate::review::Server;

#[derive(clap::Args)]
pub struct Args {
    /// Start at this assignment's page
    #[arg(short, long, value_name = "A")]
    assignment: Option<String>,
    /// The results folder
    #[arg(short, long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
    /// The port on 127.0.0.1 [default: the same as last time, or any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    ta: Ta,
    /// Take one share of the queue and of the marking by hand, such as 2/6 for the second of six TAs
    #[arg(long, visible_alias = "part", value_name = "K/N", value_parser = share)]
    share: Option<Share>,
    /// Show a code in place of each student's name
    #[arg(long)]
    hide_names: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = Folder::open(&args.out)?;
    super::class_in(&folder)?;
    if let Some(course) = super::readable_course() {
        course.keep_in(&folder)?;
    }
    let class = report::publish(folder.refresh()?)?;
    let assignment = args.assignment.map(|wanted| class.assignment(Some(&wanted))).transpose()?;
    let grades = class
        .by_assignment()
        .find(|all| assignment.is_some() && all[0].marks.assignment.as_deref() == assignment);

    let ta = args.ta.name();
    let desk =
        Desk { ta: ta.clone(), hides_names: args.hide_names, share: args.share.unwrap_or(Share::WHOLE) };
    let server = Server::bind(folder, desk, args.port)?;
    let address = server.address(grades.map_or(Page::Home, Page::Class));
    server.serve(|| {
        writeln!(
            anstream::stdout(),
            "Open {address}\nDecisions are signed \"{}\" and saved at once. Stop with Ctrl-C.",
            one_line(&ta)
        )
    })?;
    Ok(Exit::Success)
}

fn share(text: &str) -> Result<Share, &'static str> {
    let numbers = text.split_once('/').and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
    match numbers {
        Some((number, of)) if (1..=of).contains(&number) => Ok(Share { number, of }),
        _ => Err("write it as 2/6 for the second of six shares"),
    }
}
