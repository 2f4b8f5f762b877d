//! Reads the messages of gcc, clang and the linker. Plain text with fix-it lines is the one form that all versions share.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::note::Note;

/// In characters. A message can quote a whole line of any length.
const LONGEST_MESSAGE: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Empty for a message of the linker.
    pub file: String,
    /// Counted from 1; 0 for a message of the linker.
    pub line: usize,
    /// In bytes, counted from 1.
    pub column: usize,
    pub message: String,
    /// The warning's name, such as `unused-variable`.
    pub flag: Option<String>,
    pub fixits: Vec<Fixit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// The compiler's own suggestion: replace `from..to`, each a line and a byte column, with `text`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixit {
    pub from: (usize, usize),
    pub to: (usize, usize),
    pub text: String,
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn note(&self) -> Note {
        let text: String = self.message.chars().take(LONGEST_MESSAGE).collect();
        if self.line == 0 { Note::new(text) } else { Note::at(&self.file, self.line, text) }
    }

    /// An error with no line of its own.
    pub fn general(message: impl Into<String>) -> Diagnostic {
        let (file, message) = (String::new(), message.into());
        Diagnostic {
            severity: Severity::Error,
            file,
            line: 0,
            column: 0,
            message,
            flag: None,
            fixits: vec![],
        }
    }

    /// The name that the linker could not find, if that is what this says.
    pub fn undefined_name(&self) -> Option<&str> {
        self.message.strip_prefix("undefined reference to '")?.strip_suffix('\'')
    }
}

pub fn parse(output: &str) -> Vec<Diagnostic> {
    static MESSAGE: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"^(.+?):([0-9]+):(?:([0-9]+):)? (?:fatal )?(error|warning|note): (.*?)(?: \[(-W[^\]]*)\])?$")
    });
    static FIXIT: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"^fix-it:".*":\{([0-9]+):([0-9]+)-([0-9]+):([0-9]+)\}:"(.*)"$"#));
    // In turn: GNU ld and gold, lld, Apple's ld.
    static UNDEFINED: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#"undefined reference to [`']([^']+)'|undefined symbol: ([^ ]+)|^ +"_([^"]+)", referenced from"#,
        )
    });

    let mut found: Vec<Diagnostic> = Vec::new();
    for line in output.lines() {
        let number = |part: Option<regex::Match>| part.and_then(|it| it.as_str().parse().ok()).unwrap_or(0);
        if let Some(name) = UNDEFINED.captures(line).and_then(|parts| parts.iter().skip(1).flatten().next()) {
            let undefined = Diagnostic::general(format!("undefined reference to '{}'", name.as_str()));
            if !found.contains(&undefined) {
                found.push(undefined);
            }
        } else if let Some(parts) = MESSAGE.captures(line) {
            found.push(Diagnostic {
                severity: match &parts[4] {
                    "error" => Severity::Error,
                    "warning" => Severity::Warning,
                    _ => Severity::Note,
                },
                file: parts[1].trim_start_matches("./").to_owned(),
                line: number(parts.get(2)),
                column: number(parts.get(3)),
                message: parts[5].to_owned(),
                flag: parts.get(6).map(|flag| flag_name(flag.as_str())),
                fixits: vec![],
            });
        } else if let (Some(parts), Some(last)) = (FIXIT.captures(line), found.last_mut()) {
            last.fixits.push(Fixit {
                from: (number(parts.get(1)), number(parts.get(2))),
                to: (number(parts.get(3)), number(parts.get(4))),
                text: parts[5].replace("\\n", "\n").replace("\\\"", "\"").replace("\\\\", "\\"),
            });
        }
    }
    found
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a fixed pattern")
}

/// `-Wname`, `-Wname=`, `-Werror=name` and `-Werror,-Wname` all give `name`.
fn flag_name(flag: &str) -> String {
    let name = ["-Werror=", "-Werror,-W", "-W"].iter().find_map(|prefix| flag.strip_prefix(prefix));
    name.unwrap_or(flag).split(['=', ',']).next().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_keeps_its_place_flag_and_fixit() {
        let found =
            parse("./a b.c:3:20: warning: bad [-Werror=format=]\nfix-it:\"a b.c\":{3:20-3:21}:\";\"\n");
        assert_eq!((found[0].file.as_str(), found[0].line, found[0].column), ("a b.c", 3, 20));
        assert_eq!(found[0].flag.as_deref(), Some("format"));
        assert_eq!(found[0].fixits, [Fixit { from: (3, 20), to: (3, 21), text: ";".into() }]);
    }

    #[test]
    fn every_linker_names_what_is_undefined() {
        for line in [
            "main.c:(.text+0x1): undefined reference to `pritnf'",
            "ld.lld: error: undefined symbol: pritnf",
            "  \"_pritnf\", referenced from:",
        ] {
            assert_eq!(parse(line)[0].undefined_name(), Some("pritnf"), "{line}");
        }
    }
}
