//! Names for files and links that are safe whatever a student or an assignment is called.

use unicode_normalization::UnicodeNormalization;

use crate::digest::Digest;

/// A name for files and links. Different texts get different names, also where letter case is ignored.
pub fn slug(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
    let is_device = matches!(text, "con" | "prn" | "aux" | "nul")
        || (text.len() == 4 && (text.starts_with("com") || text.starts_with("lpt")));
    if text.starts_with(char::is_alphanumeric) && text.len() <= 64 && text.chars().all(is_plain) && !is_device
    {
        return text.to_owned();
    }
    let letters: String = text.nfd().filter(char::is_ascii).take(48).collect();
    let words = letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.collect::<Vec<_>>().join("-").to_lowercase();
    // No plain name holds a `~`, so none can be chosen to collide with this one.
    format!("{}~{}", if words.is_empty() { "x" } else { &words }, Digest::of(&text).short())
}

pub fn assignment_slug(assignment: Option<&str>) -> String {
    // No slug starts with `_`.
    assignment.map_or_else(|| "_unknown".to_owned(), slug)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_name_is_its_own_slug() {
        assert_eq!(slug("ada-byron_2"), "ada-byron_2");
    }

    #[test]
    fn any_other_name_gets_a_harmless_slug_of_its_own() {
        let long = "a".repeat(400);
        let names = ["Ada", "ADA", "../ada", "-ada", "a/da", "ádá", "", ".", "李", "nul", "<b>", &long];
        let slugs: std::collections::BTreeSet<_> = names.iter().map(|name| slug(name)).collect();
        assert_eq!(slugs.len(), names.len());
        let harmless = regex::Regex::new("^[a-z0-9][a-z0-9-]{0,47}~[0-9a-f]{12}$").unwrap();
        assert!(slugs.iter().all(|slug| harmless.is_match(slug)), "{slugs:?}");
    }
}
