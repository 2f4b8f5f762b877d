//! The points duel.

use std::cmp::Ordering;

use super::Terminal;

const STARTING_POINTS: i64 = 10;
const HIGHEST: i64 = 3;

pub fn play(terminal: &mut dyn Terminal) -> Option<i32> {
    let (mut player, mut computer, mut score) = (STARTING_POINTS, STARTING_POINTS, 0);
    terminal.print("Game starting...\n");
    while player > 0 && computer > 0 {
        terminal.print(&format!("Player:\n    Score is {score}\n    Points remaining: {player}\n"));
        let typed = ask(terminal, player)?;
        let drawn = terminal.rand() % computer.min(HIGHEST) + 1;
        terminal.print(&format!("Computer:\n    Points remaining: {computer}\n    Value played: {drawn}\n"));
        terminal.print(match typed.cmp(&drawn) {
            Ordering::Greater => "Player wins this round!\n",
            Ordering::Less => "Computer wins this round!\n",
            Ordering::Equal => "Draw! No one wins this round!\n",
        });
        score += i64::from(typed > drawn);
        player -= typed;
        computer -= drawn;
    }
    terminal.print(&format!("Player's Final Score is {score} + {player} = {}\n", score + player));
    Some(0)
}

fn ask(terminal: &mut dyn Terminal, points: i64) -> Option<i64> {
    loop {
        terminal.print("    Enter value: ");
        match terminal.read_line()?.trim().parse() {
            Ok(value @ 1..=HIGHEST) if value <= points => return Some(value),
            Ok(1..=HIGHEST) => terminal.print("    ERROR: you do not have enough points.\n"),
            _ => terminal.print("    ERROR: enter values between 1 and 3 included.\n"),
        }
    }
}
