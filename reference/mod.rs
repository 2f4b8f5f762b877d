//! The built-in reference games, and the list of the assignments that ship with the grader.
//!
//! Each game is written apart from the `solution.c` beside it, so that each checks the other.

#[path = "duel/game.rs"]
mod duel;
#[path = "guess/game.rs"]
mod guess;
#[path = "rpsls/game.rs"]
mod rpsls;

/// Plays one game and gives its exit status, or `None` if the input ran out first.
pub type Game = fn(&mut dyn Terminal) -> Option<i32>;

pub const GAMES: [(&str, Game); 3] = [("duel", duel::play), ("guess", guess::play), ("rpsls", rpsls::play)];

/// All that a game can see of the world.
pub trait Terminal {
    fn args(&self) -> &[String];
    fn print(&mut self, text: &str);
    /// The next typed line, without its line end.
    fn read_line(&mut self) -> Option<String>;
    /// As C's `rand()`.
    fn rand(&mut self) -> i64;
    fn read_file(&mut self, name: &str) -> Option<Vec<u8>>;
    /// A setting of the reading in force, or 0.
    fn setting(&self, name: &str) -> i64;
}

pub fn game(name: &str) -> Option<Game> {
    GAMES.iter().find(|(known, _)| *known == name).map(|(_, game)| *game)
}
