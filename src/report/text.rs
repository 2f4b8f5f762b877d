//! Colours and wraps text for the terminal, and keeps a student's text from acting on a spreadsheet.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::printable::{one_line, printable};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARN: Style = AnsiColor::Yellow.on_default();
pub const TYPED: Style = AnsiColor::Cyan.on_default().bold();

const WIDTH: usize = 100;

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The line under which one part of a sheet begins. With no title, it ends the last.
pub fn rule(title: &str) -> String {
    let start = if title.is_empty() { String::new() } else { format!("── {} ", one_line(title)) };
    format!("\n{}\n", paint(BOLD, format!("{start:─<WIDTH$}")))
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

#[cfg(test)]
mod tests {
    use super::*;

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
