//! Turns one of the rubrics in `bundles/`, which are written for C, into one for another language.

use super::toml_text;
use crate::assignment::LanguageName;

const NO_REPAIRS: &str =
    "# A program with a syntax error gets 0 and a flag. If a TA mends it, each error costs this.";

/// Names the language, and takes out what that cannot do.
pub fn in_language(rubric: &str, language: LanguageName) -> String {
    if language == LanguageName::C {
        return rubric.to_owned();
    }
    let named = format!("[build]\nlanguage = {}", toml_text(&language.to_string().to_lowercase()));
    let paragraph = |text: &str| match text {
        _ if text.starts_with("format = ") => Some(text.replacen("format = 1", "format = 2", 1)),
        _ if text.starts_with("[slips]") => None,
        _ if text.starts_with("[build]") && language == LanguageName::Python => Some(named.clone()),
        _ if text.starts_with("[build]") => Some(text.replacen("[build]", &named, 1)),
        _ if text.starts_with("[functions]") => Some(format!("{named}\n\n{text}")),
        _ if text.contains("by = \"errors\"") => {
            text.split_once('\n').map(|(_, rest)| format!("{NO_REPAIRS}\n{rest}"))
        }
        _ => Some(text.to_owned()),
    };
    rubric.split("\n\n").filter_map(paragraph).collect::<Vec<_>>().join("\n\n")
}
