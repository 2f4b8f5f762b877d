//! A fact's wording, such as `Total: {sum}`, and how it is found in a line.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

use crate::number;

const SPACE: &str = r"[ \t\r\n]*";

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{([A-Za-z_][A-Za-z0-9_=]*)(:word)?\}").expect("a fixed pattern"));

pub struct Phrase {
    text: String,
    /// Finds the phrase in any spacing and letter case. Those are for the wording's criterion to judge.
    finder: Regex,
}

pub struct Found {
    pub span: Range<usize>,
    /// By name. `{one=other}` gives its value both names.
    pub values: Vec<(String, String)>,
    /// The phrase as it should have been written with these values.
    pub ideal: String,
}

impl Phrase {
    pub fn new(text: &str) -> Result<Phrase, String> {
        check_kinds(text)?;
        let literal = |text: &str| -> Vec<String> {
            text.chars().filter(|c| !c.is_whitespace()).map(|c| regex::escape(&c.to_string())).collect()
        };
        let (mut parts, mut end) = (Vec::new(), 0);
        for placeholder in PLACEHOLDER.captures_iter(text) {
            parts.extend(literal(&text[end..placeholder.get_match().start()]));
            parts.push(format!(
                "({})",
                if placeholder.get(2).is_some() { r"[^ \t\r\n]+" } else { number::SIGNED }
            ));
            end = placeholder.get_match().end();
        }
        parts.extend(literal(&text[end..]));
        if parts.is_empty() || text.contains('\n') {
            return Err("a fact says one line of text".to_owned());
        }
        Ok(Phrase { text: text.to_owned(), finder: compile(&parts.join(SPACE))? })
    }

    pub fn names(&self) -> Vec<String> {
        let placeholders = PLACEHOLDER.captures_iter(&self.text);
        placeholders.flat_map(|it| it[1].split('=').map(String::from).collect::<Vec<_>>()).collect()
    }

    pub fn spans<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.finder.find_iter(text).map(|found| found.range())
    }

    pub fn find(&self, line: &str) -> Vec<Found> {
        let read = |parts: regex::Captures| {
            let (mut values, mut index) = (Vec::new(), 0);
            let ideal = PLACEHOLDER.replace_all(&self.text, |placeholder: &regex::Captures| {
                index += 1;
                values
                    .extend(placeholder[1].split('=').map(|name| (name.to_owned(), parts[index].to_owned())));
                parts[index].to_owned()
            });
            Found { span: parts.get_match().range(), ideal: ideal.into_owned(), values }
        };
        self.finder.captures_iter(line).map(read).collect()
    }
}

/// A pattern from `like`, in which a placeholder becomes a named group.
pub fn pattern(text: &str) -> Result<Regex, String> {
    check_kinds(text)?;
    compile(&PLACEHOLDER.replace_all(text, |placeholder: &regex::Captures| {
        // The boundary keeps a greedy pattern from starting in the middle of a number.
        let value = if placeholder.get(2).is_some() { r"\w+" } else { number::WHOLE };
        format!("(?<{}>{value})", &placeholder[1])
    }))
}

/// Taken as plain text, a misspelt placeholder would make the fact one that is never said, and so never checked.
fn check_kinds(text: &str) -> Result<(), String> {
    static WITH_KIND: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\{[A-Za-z_][A-Za-z0-9_=]*:([A-Za-z%.][^{}]*)\}").expect("a fixed pattern")
    });
    match WITH_KIND.captures_iter(text).find(|found| &found[1] != "word") {
        Some(found) => Err(format!(
            "`{}` is no kind of value; write `{{name}}` for a number or `{{name:word}}` for a word",
            &found[1]
        )),
        None => Ok(()),
    }
}

fn compile(pattern: &str) -> Result<Regex, String> {
    RegexBuilder::new(pattern).case_insensitive(true).build().map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_found_in_any_spacing_and_case_with_whole_values() {
        let found = Phrase::new("Total: {sum} of {most=limit}").unwrap().find("> TOTAL :-120  of 7!");
        assert_eq!(found[0].ideal, "Total: -120 of 7");
        let values: Vec<_> = found[0].values.iter().map(|(name, value)| format!("{name}={value}")).collect();
        assert_eq!(values, ["sum=-120", "most=7", "limit=7"]);
    }

    #[test]
    fn a_placeholder_of_no_known_kind_is_refused_and_other_braces_are_text() {
        for text in ["Is {a:banana}", "Is {a:Word}", "Is {a:%d}", "Is {a:.2f}"] {
            assert!(Phrase::new(text).is_err() && pattern(text).is_err(), "{text}");
        }
        assert_eq!(Phrase::new("{x: {n}, y:1}").unwrap().names(), ["n"]);
    }

    #[test]
    fn a_pattern_keeps_its_counted_repeats() {
        assert_eq!(&pattern(r"a{2}.*{sum}").unwrap().captures("AA is 120").unwrap()["sum"], "120");
    }
}
