//! A fact's wording, such as `Total: {sum}`, and how it is found in a line.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use regex::{Regex, RegexBuilder};

use crate::number::{self, numbers_in};

const SPACE: &str = r"[ \t\r\n]*";

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{([A-Za-z_][A-Za-z0-9_=]*)(\?)?(?::([A-Za-z%.][^{}]*))?\}").expect("a fixed pattern")
});

pub struct Phrase {
    pub slots: Vec<Slot>,
    /// The fixed text before, between and after the slots.
    literals: Vec<String>,
    /// These find the phrase in any spacing and letter case: anywhere, as a whole line, and at the start of one.
    /// Each is compiled when it is first needed.
    finders: [OnceLock<Option<Regex>>; 3],
}

/// The place of one value.
pub struct Slot {
    /// `{one=other}` gives a value both names.
    pub names: Vec<String>,
    pub kind: ValueKind,
    /// Whether a program may leave it out, as where it only repeats the input.
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ValueKind {
    Number,
    Word,
    Char,
    /// Any text up to the next fixed words, or to the end of the line.
    Line,
    /// A list of any length.
    Numbers,
    /// All the lines in a row that are no other fact.
    Block,
}

pub struct Found {
    pub span: Range<usize>,
    /// By name.
    pub values: Vec<(String, String)>,
    /// The phrase as it should have been written with these values.
    pub ideal: String,
}

impl ValueKind {
    pub fn usual_name(self) -> &'static str {
        match self {
            ValueKind::Number => "n",
            ValueKind::Word => "w",
            ValueKind::Char => "c",
            ValueKind::Line => "text",
            ValueKind::Numbers => "list",
            ValueKind::Block => "rows",
        }
    }

    pub fn placeholder(self, name: &str, is_optional: bool) -> String {
        let kind = if self == ValueKind::Number { String::new() } else { format!(":{}", <&str>::from(self)) };
        format!("{{{name}{}{kind}}}", if is_optional { "?" } else { "" })
    }

    fn pattern(self) -> &'static str {
        match self {
            ValueKind::Number => number::SIGNED,
            ValueKind::Word => r"[^ \t\r\n]+",
            ValueKind::Char => r".?",
            ValueKind::Line | ValueKind::Block => r".*?",
            // An x can stand for "times" between the numbers.
            ValueKind::Numbers => r"[^a-wyz]*?",
        }
    }
}

impl Phrase {
    pub fn new(text: &str) -> Result<Phrase, String> {
        let slots = PLACEHOLDER.captures_iter(text).map(|it| slot(&it)).collect::<Result<Vec<_>, _>>()?;
        if text.trim().is_empty() || text.contains('\n') {
            return Err("a fact says one line of text".to_owned());
        }
        let literals = PLACEHOLDER.split(text).map(String::from).collect();
        Ok(Phrase { slots, literals, finders: Default::default() })
    }

    /// This text with nothing in it that reads as a value. The added space is harmless, since spacing is not compared.
    pub fn escaped(text: &str) -> String {
        PLACEHOLDER.replace_all(text, |found: &regex::Captures| found[0].replacen('{', "{ ", 1)).into_owned()
    }

    /// This text with a value in place of each of its numbers.
    pub fn around_numbers(text: &str) -> String {
        let (mut says, mut end) = (String::new(), 0);
        for number in numbers_in(text) {
            says += &(Phrase::escaped(&text[end..number.start()]) + "{n}");
            end = number.end();
        }
        says + &Phrase::escaped(&text[end..])
    }

    pub fn ends_as_prompt(text: &str) -> bool {
        text.trim_end().ends_with([':', '?', '>', '=']) || text.ends_with(' ') && !text.trim().is_empty()
    }

    pub fn is_prompt(&self) -> bool {
        self.literals.last().is_some_and(|last| Phrase::ends_as_prompt(last))
    }

    pub fn names(&self) -> Vec<String> {
        self.slots.iter().flat_map(|slot| slot.names.clone()).collect()
    }

    pub fn literals(&self) -> impl Iterator<Item = &str> {
        self.literals.iter().map(String::as_str)
    }

    /// All its fixed text, with a space in place of each value.
    pub fn literal(&self) -> String {
        self.literals.join(" ")
    }

    /// Of two phrases that fit a line, the one with more of this is meant.
    pub fn definiteness(&self) -> (usize, usize) {
        let numbers = self.slots.iter().filter(|slot| slot.kind == ValueKind::Number).count();
        (self.literal().chars().filter(|c| !c.is_whitespace()).count(), numbers)
    }

    pub fn spans<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.anywhere().into_iter().flat_map(|finder| finder.find_iter(text)).map(|found| found.range())
    }

    pub fn find(&self, line: &str) -> Vec<Found> {
        let read = |parts: regex::Captures| {
            let (mut values, mut ideal) = (Vec::new(), self.literals[0].clone());
            for (at, (slot, literal)) in self.slots.iter().zip(&self.literals[1..]).enumerate() {
                values.extend(slot.names.iter().map(|name| (name.clone(), parts[at + 1].to_owned())));
                ideal.extend([&parts[at + 1], literal]);
            }
            Found { span: parts.get_match().range(), ideal, values }
        };
        self.anywhere().into_iter().flat_map(|finder| finder.captures_iter(line)).map(read).collect()
    }

    /// The value of each slot, if the line is this phrase and no more.
    pub fn whole<'l>(&self, line: &'l str) -> Option<Vec<&'l str>> {
        let parts = self.finder(1, &format!("^{SPACE}"), &format!("{SPACE}$"))?.captures(line)?;
        let values: Vec<regex::Match> = parts.iter().skip(1).flatten().collect();
        // Spacing is free, so "12" would else be both numbers of "{one} {other}".
        let is_cut = |at: usize| {
            line[..at].ends_with(|c: char| c.is_ascii_digit())
                && line[at..].starts_with(|c: char| c.is_ascii_digit())
        };
        let mut numbers = values.iter().zip(&self.slots).filter(|(_, slot)| slot.kind == ValueKind::Number);
        let is_sound = numbers.all(|(value, _)| !is_cut(value.start()) && !is_cut(value.end()));
        is_sound.then(|| values.iter().map(|it| it.as_str()).collect())
    }

    /// Where this phrase ends, if the line begins with it.
    pub fn start(&self, line: &str) -> Option<usize> {
        let end = self.finder(2, &format!("^{SPACE}"), "")?.find(line)?.end();
        let is_cut =
            line[..end].ends_with(char::is_alphanumeric) && line[end..].starts_with(char::is_alphanumeric);
        (end > 0 && !is_cut).then_some(end)
    }

    fn anywhere(&self) -> Option<&Regex> {
        let takes_rest =
            self.slots.last().is_some_and(|slot| matches!(slot.kind, ValueKind::Line | ValueKind::Numbers))
                && self.literals.last().is_some_and(|last| last.trim().is_empty());
        self.finder(0, "", if takes_rest { r"[ \t]*(?m:$)" } else { "" })
    }

    fn finder(&self, index: usize, before: &str, after: &str) -> Option<&Regex> {
        let pattern = || {
            let mut parts = Vec::new();
            for (at, literal) in self.literals.iter().enumerate() {
                parts.extend(
                    literal.chars().filter(|c| !c.is_whitespace()).map(|c| regex::escape(&c.to_string())),
                );
                parts.extend(self.slots.get(at).map(|slot| format!("({})", slot.kind.pattern())));
            }
            compile(&format!("{before}{}{after}", parts.join(SPACE))).ok()
        };
        self.finders[index].get_or_init(pattern).as_ref()
    }
}

/// A pattern from `like`, in which a placeholder becomes a named group.
pub fn pattern(text: &str) -> Result<Regex, String> {
    PLACEHOLDER.captures_iter(text).try_for_each(|it| slot(&it).map(drop))?;
    compile(&PLACEHOLDER.replace_all(text, |placeholder: &regex::Captures| {
        // The boundary keeps a greedy pattern from starting in the middle of a number.
        let value = if placeholder.get(3).is_some() { r"\w+" } else { number::WHOLE };
        format!("(?<{}>{value})", &placeholder[1])
    }))
}

/// Taken as plain text, a misspelt placeholder would make the fact one that is never said, and so never checked.
fn slot(placeholder: &regex::Captures) -> Result<Slot, String> {
    let kind = placeholder.get(3).map_or("number", |it| it.as_str());
    let kind = kind.parse().map_err(|_| {
        format!("`{kind}` is no kind of value; write `{{name}}` for a number, or after the colon word, char, line, numbers or block")
    })?;
    let names = placeholder[1].split('=').map(String::from).collect();
    Ok(Slot { names, kind, is_optional: placeholder.get(2).is_some() })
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
    fn each_kind_of_value_is_read_from_a_whole_line() {
        let whole = |says: &str, line: &str| Phrase::new(says).unwrap().whole(line).map(|it| it.join("|"));
        assert_eq!(whole("{c:char} in {text:line}.", "? in a, b c.").unwrap(), "?|a, b c");
        assert_eq!(whole("Sign: {c:char}", "Sign:  ").unwrap(), "");
        assert_eq!(whole("{n?} = {list:numbers}", "12 = 2 x 2 x 3").unwrap(), "12|2 x 2 x 3");
        assert_eq!([whole("{a} {b}", "12"), whole("Sum: {n}", "Sum: 3 or so")], [None, None]);
    }

    #[test]
    fn a_placeholder_of_no_known_kind_is_refused_and_other_braces_are_text() {
        for text in ["Is {a:banana}", "Is {a:Word}", "Is {a:%d}", "Is {a:.2f}"] {
            assert!(Phrase::new(text).is_err() && pattern(text).is_err(), "{text}");
        }
        assert_eq!(Phrase::new("{x: {n}, y:1}").unwrap().names(), ["n"]);
        assert_eq!(Phrase::new(&Phrase::escaped("{a} {b:c}")).unwrap().whole("{a} {b:c}"), Some(vec![]));
    }

    #[test]
    fn a_pattern_keeps_its_counted_repeats() {
        assert_eq!(&pattern(r"a{2}.*{sum}").unwrap().captures("AA is 120").unwrap()["sum"], "120");
    }
}
