//! `grader play`: a reference game at the terminal.

use std::io::{self, BufRead, Write};

use anyhow::{Context, Result};

use super::Exit;
use crate::assignment::Document;
use crate::reference::{self, GAMES, Terminal};
use crate::run::Dice;

#[derive(clap::Args)]
#[command(after_help = "`grader list` shows the games, and `grader list --handout GAME` their rules.")]
pub struct Args {
    game: String,
    /// Play the same game every time [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The computer's first moves
    #[arg(long, value_delimiter = ',', value_name = "2,2,3")]
    draws: Vec<i32>,
    /// The game's own arguments
    #[arg(allow_negative_numbers = true)]
    args: Vec<String>,
}

/// The real terminal.
struct Console<'a> {
    args: &'a [String],
    dice: Dice<'a>,
}

pub fn run(args: Args) -> Result<Exit> {
    let hint = || Document::nearest(&args.game, GAMES.map(|(name, _)| name));
    let game = reference::game(&args.game)
        .with_context(|| format!("there is no game `{}`; {}", args.game, hint()))?;
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let fixed = Dice::for_draws(seed, &args.draws, 1);
    let status = game(&mut Console { args: &args.args, dice: Dice::new(seed, &fixed) });
    Ok(if status.unwrap_or(0) == 0 { Exit::Success } else { Exit::FellShort })
}

pub fn fresh_seed() -> Result<u64> {
    getrandom::u32().map(u64::from).map_err(|error| anyhow::anyhow!("cannot pick a seed: {error}"))
}

impl Terminal for Console<'_> {
    fn args(&self) -> &[String] {
        self.args
    }

    fn print(&mut self, text: &str) {
        // A reader that has gone away is no reason to stop a game that will end anyway.
        let _ = io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
    }

    fn read_line(&mut self) -> Option<String> {
        let line = io::stdin().lock().split(b'\n').next()?.ok()?;
        Some(String::from_utf8_lossy(&line).trim_end_matches('\r').to_owned())
    }

    fn rand(&mut self) -> i64 {
        self.dice.roll().into()
    }

    fn read_file(&mut self, name: &str) -> Option<Vec<u8>> {
        std::fs::metadata(name).ok().filter(|file| file.is_file() && file.len() < 1 << 20)?;
        std::fs::read(name).ok()
    }

    fn setting(&self, _: &str) -> i64 {
        0
    }
}
