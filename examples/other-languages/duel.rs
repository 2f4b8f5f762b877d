//! The points duel in Rust, as a submission.

use std::io::{self, Write};

fn ask(points: u64) -> u64 {
    loop {
        print!("    Enter value: ");
        io::stdout().flush().unwrap();
        let mut line = String::new();
        io::stdin().read_line(&mut line).unwrap();
        match line.trim().parse() {
            Ok(value @ 1..=3) if value <= points => return value,
            Ok(1..=3) => println!("    ERROR: you do not have enough points."),
            _ => println!("    ERROR: enter values between 1 and 3 included."),
        }
    }
}

fn main() {
    let mut state: u64 = std::env::var("GRADER_SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(1);
    let (mut player, mut computer, mut score) = (10, 10, 0);
    println!("Game starting...");
    while player > 0 && computer > 0 {
        println!("Player:\n    Score is {}\n    Points remaining: {}", score, player);
        let mine = ask(player);
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let theirs = (state >> 33) % computer.min(3) + 1;
        println!("Computer:\n    Points remaining: {}\n    Value played: {}", computer, theirs);
        if mine > theirs {
            println!("Player wins this round!");
            score += 1;
        } else if mine < theirs {
            println!("Computer wins this round!");
        } else {
            println!("Draw! No one wins this round!");
        }
        player -= mine;
        computer -= theirs;
    }
    println!("Player's Final Score is {} + {} = {}", score, player, score + player);
}
