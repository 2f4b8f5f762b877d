//! Runs a built-in game inside the grader, which takes microseconds.

use super::conversation::{Conversation, Ending, Voice};
use super::dice::Dice;
use super::request::Request;
use crate::assignment::{Input, Reading};
use crate::reference::{Game, Terminal};

struct Table<'a> {
    request: &'a Request,
    reading: &'a Reading,
    lines: std::vec::IntoIter<String>,
    dice: Dice<'a>,
    conversation: Conversation,
}

pub fn play(game: Game, request: &Request, reading: &Reading) -> Conversation {
    let lines = match &request.input {
        Input::Typed(lines) => lines.clone(),
        Input::AllAtOnce(bytes) => String::from_utf8_lossy(bytes).lines().map(String::from).collect(),
    };
    let (dice, conversation) =
        (Dice::new(request.seed, &request.fixed), Conversation::opening(&request.input));
    let mut table = Table { request, reading, lines: lines.into_iter(), dice, conversation };
    let ending = match game(&mut table) {
        Some(status) => Ending::Exited(status),
        None if request.end_of_input => Ending::Exited(0),
        None => Ending::AskedForMore,
    };
    Conversation { ending, ..table.conversation }
}

impl Terminal for Table<'_> {
    fn args(&self) -> &[String] {
        &self.request.args
    }

    fn print(&mut self, text: &str) {
        self.conversation.push(Voice::Printed, text.as_bytes());
    }

    fn read_line(&mut self) -> Option<String> {
        let line = self.lines.next()?;
        if matches!(self.request.input, Input::Typed(_)) {
            self.conversation.push(Voice::Typed, line.as_bytes());
        }
        Some(line)
    }

    fn rand(&mut self) -> i64 {
        self.conversation.draws += 1;
        self.dice.roll().into()
    }

    fn read_file(&mut self, name: &str) -> Option<Vec<u8>> {
        self.request.files.iter().find(|(file, _)| file == name).map(|(_, bytes)| bytes.to_vec())
    }

    fn setting(&self, name: &str) -> i64 {
        self.reading.settings.get(name).copied().unwrap_or(0)
    }
}
