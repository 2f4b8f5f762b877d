//! Keeps a student's text from acting on a terminal or a spreadsheet, and draws what cannot be seen.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARN: Style = AnsiColor::Yellow.on_default();
pub const TYPED: Style = AnsiColor::Cyan.on_default().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Safe for a terminal. Line breaks and tabs stay.
pub fn printable(text: &str) -> String {
    replace(text, |c| if c == '\n' || c == '\t' { None } else { picture(c) })
}

/// Safe for a terminal, and unable to pass for a line of the grader's own.
pub fn one_line(text: &str) -> String {
    replace(text, picture)
}

/// What to draw for a character that cannot be seen or that acts on its surroundings.
fn picture(c: char) -> Option<String> {
    match c {
        // Spelt out, since many fonts lack Unicode's pictures of control characters.
        '\0' => Some("<NUL>".into()),
        '\t' => Some("<TAB>".into()),
        '\n' => Some("<LF>".into()),
        '\r' => Some("<CR>".into()),
        '\x1b' => Some("<ESC>".into()),
        '\x01'..='\x1f'
        | '\x7f'..='\u{a0}'
        | '\u{ad}'
        | '\u{61c}'
        | '\u{2000}'..='\u{200f}'
        | '\u{2028}'..='\u{202f}'
        | '\u{205f}'..='\u{206f}'
        | '\u{feff}' => Some(format!("<U+{:04X}>", u32::from(c))),
        _ => None,
    }
}

/// A spreadsheet cell that is never taken for a formula.
pub fn cell(text: &str) -> String {
    // Where the separator is a semicolon, a spreadsheet starts a new cell after one.
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    one_line(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}

/// Breaks between words, with `first` before the first line and as many spaces before the others.
pub fn wrap(first: &str, text: &str) -> String {
    const WIDTH: usize = 100;
    let indent = anstream::adapter::strip_str(first).to_string().chars().count();
    let mut lines = Vec::new();
    for paragraph in printable(text).lines() {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty() && indent + line.chars().count() + word.trim_end().chars().count() > WIDTH {
                lines.push(std::mem::take(&mut line).trim_end().to_owned());
            }
            line += word;
        }
        lines.push(line);
    }
    format!("{first}{}\n", lines.join(&format!("\n{:indent$}", "")))
}

fn replace(text: &str, picture: impl Fn(char) -> Option<String>) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match picture(c) {
            Some(picture) => safe += &picture,
            None => safe.push(c),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_direction_marks_are_drawn() {
        assert_eq!(printable("a\x1b[2J\r\u{9b}\u{202e}é\n"), "a<ESC>[2J<CR><U+009B><U+202E>é\n");
        assert_eq!(one_line("a\nb\tc"), "a<LF>b<TAB>c");
    }

    #[test]
    fn no_cell_starts_a_formula() {
        let cells = ["=1+1", " @A1", "-2", "a;=1", "\t=1", "ada-b"].map(cell);
        assert_eq!(cells, ["'=1+1", "' @A1", "'-2", "a;'=1", "<TAB>=1", "ada-b"]);
    }

    #[test]
    fn wrapped_lines_hang_under_the_first() {
        let wrapped = wrap("  - ", &"word ".repeat(25));
        assert_eq!(wrapped.lines().nth(1).map(str::trim_end), Some("    word word word word word word"));
    }
}
