//! Rock-Paper-Scissors-Lizard-Spock.

use std::cmp::Ordering;

use super::Terminal;
use Shape::{Lizard, Paper, Rock, Scissors, Spock};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Rock,
    Paper,
    Scissors,
    Lizard,
    Spock,
}

pub fn play(terminal: &mut dyn Terminal) -> Option<i32> {
    terminal.print("Ima C Programmer\nRock-Paper-Scissors-Lizard-Spock\n\n");
    let extra = terminal.setting("extra_in_play_game").saturating_add(terminal.setting("extra_in_main"));
    let (text, status) = match results(terminal.args(), extra) {
        Ok(results) => (results, 0),
        Err(cause) => (format!("Error: {cause}.\n"), 1),
    };
    terminal.print(&text);
    Some(status)
}

fn results(args: &[String], extra_rounds: i64) -> Result<String, &'static str> {
    let [first, second, rounds] = args else {
        return Err("give Sheldon's shape, Leonard's shape and the number of rounds");
    };
    let (first, second) = (first.to_lowercase(), second.to_lowercase());
    let (mut sheldon, mut leonard) = (Shape::named(&first)?, Shape::named(&second)?);
    let rounds: u32 = rounds.parse().map_err(|_| "the number of rounds is a whole number, 0 or more")?;

    let (mut sheldons, mut leonards, mut ties) = (0_u64, 0_u64, 0_u64);
    for _ in 0..extra_rounds.saturating_add(rounds.into()) {
        let (count, after_spock, leonards_next) = if sheldon.beats(leonard) {
            (&mut sheldons, Rock, sheldon.better())
        } else if leonard.beats(sheldon) {
            (&mut leonards, Paper, leonard)
        } else {
            (&mut ties, Lizard, leonard.better())
        };
        *count += 1;
        (sheldon, leonard) = (if sheldon == Spock { after_spock } else { Spock }, leonards_next);
    }
    let verdict = match sheldons.cmp(&leonards) {
        Ordering::Greater => "Sheldon wins!",
        Ordering::Less => "Leonard wins!",
        Ordering::Equal => "Tie game!",
    };
    Ok(format!(
        "Sheldon's initial shape: {first}\nLeonard's initial shape: {second}\n\n{verdict}\n\
         Sheldon won {sheldons} game(s), Leonard won {leonards} game(s), and they tied {ties} game(s)\n"
    ))
}

impl Shape {
    fn named(name: &str) -> Result<Shape, &'static str> {
        match name {
            "rock" => Ok(Rock),
            "paper" => Ok(Paper),
            "scissors" => Ok(Scissors),
            "lizard" => Ok(Lizard),
            "spock" => Ok(Spock),
            _ => Err("a shape is rock, paper, scissors, lizard or spock"),
        }
    }

    /// The two shapes that beat this one.
    fn beaten_by(self) -> [Shape; 2] {
        match self {
            Rock => [Paper, Spock],
            Paper => [Scissors, Lizard],
            Scissors => [Rock, Spock],
            Lizard => [Rock, Scissors],
            Spock => [Paper, Lizard],
        }
    }

    fn beats(self, other: Shape) -> bool {
        other.beaten_by().contains(&self)
    }

    fn better(self) -> Shape {
        let [one, other] = self.beaten_by();
        if one.beats(other) { one } else { other }
    }
}
