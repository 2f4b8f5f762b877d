//! The hidden board.

use super::Terminal;

const LARGEST: usize = 25;
const MENU: &str = "Uncover squares by row and column, counting from 0.
  S is safe: find three to win.
  B is bad: the game is lost.
  R does not count.
  C makes the squares around it safe.
";

type Board = Vec<Vec<char>>;

pub fn play(terminal: &mut dyn Terminal) -> Option<i32> {
    terminal.print("Please input the filename you wish to open: ");
    let name = terminal.read_line()?.trim().to_owned();
    let board = match terminal.read_file(&name) {
        Some(bytes) => read_board(&bytes).map_err(|cause| format!("{name} is not a board: {cause}\n")),
        None => Err(format!("Could not open the file {name}\n")),
    };
    let mut board = match board {
        Ok(board) => board,
        Err(message) => {
            terminal.print(&message);
            return Some(1);
        }
    };
    let result = if is_won(terminal, &mut board)? { "You survived!" } else { "You've lost the game." };
    terminal.print(&format!("{result}\nThe board game was\n"));
    for row in board {
        terminal.print(&format!("{}\n", String::from_iter(row)));
    }
    Some(0)
}

fn read_board(bytes: &[u8]) -> Result<Board, String> {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.trim_start_matches('\u{feff}').split_whitespace().peekable();
    let stated = lines.next_if(|line| line.parse::<usize>().is_ok());
    let board: Board = lines.map(|line| line.chars().collect()).collect();
    let size = board.len();
    if !(1..=LARGEST).contains(&size) {
        return Err(format!("it has {size} rows, and a board has 1 to {LARGEST}"));
    }
    if let Some(stated) = stated.filter(|stated| stated.parse() != Ok(size)) {
        return Err(format!("its first line says {stated} rows, but {size} follow"));
    }
    for (number, row) in board.iter().enumerate() {
        if row.len() != size {
            return Err(format!("row {number} has {} squares, not {size}", row.len()));
        }
        if let Some(square) = row.iter().find(|square| !"SBRC".contains(**square)) {
            return Err(format!("row {number} holds {square:?}, which is not S, B, R or C"));
        }
    }
    Ok(board)
}

fn is_won(terminal: &mut dyn Terminal, board: &mut Board) -> Option<bool> {
    let size = board.len();
    terminal.print(MENU);
    terminal.print(&format!("{}\n", "?".repeat(size)).repeat(size));
    let mut safe_picks = 0;
    while safe_picks < 3 {
        let (row, col) = ask(terminal, size)?;
        let square = board[row][col];
        terminal.print(&format!("The game board tile was {square}\n"));
        terminal.print(match square {
            'S' => "You are safe for now.\n",
            'B' => "You have hit a bad square.\n",
            'C' => "The area is clear.\n",
            _ => "You must pick again.\n",
        });
        match square {
            'S' => safe_picks += 1,
            'B' => return Some(false),
            'C' => clear_around(board, row, col),
            _ => {}
        }
    }
    Some(true)
}

fn ask(terminal: &mut dyn Terminal, size: usize) -> Option<(usize, usize)> {
    loop {
        terminal.print("Please input the row and column you want to select\n");
        let mut words: Vec<String> = Vec::new();
        // As with scanf, the two numbers may come on separate lines.
        while words.len() < 2 {
            words.extend(terminal.read_line()?.split_whitespace().map(String::from));
        }
        match (words[0].parse(), words[1].parse()) {
            (Ok(row), Ok(col)) if row < size && col < size => return Some((row, col)),
            _ => terminal.print("You've input an invalid square position, please try again.\n"),
        }
    }
}

fn clear_around(board: &mut Board, row: usize, col: usize) {
    for (r, squares) in board.iter_mut().enumerate() {
        for (c, square) in squares.iter_mut().enumerate() {
            if r.abs_diff(row).max(c.abs_diff(col)) == 1 {
                *square = 'S';
            }
        }
    }
}
