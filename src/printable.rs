//! Keeps a student's text from acting on a terminal, and draws the characters that cannot be seen.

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
}
