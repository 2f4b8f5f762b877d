//! Finds people's names in a text, however they are spelt, and puts a token such as `‹name1›` for each.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Match, Regex};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::lang::c::syntax::tokens::{Kind, Token};
use crate::model::submission::Student;

/// A name is looked for in runs of up to this many words.
const MOST_WORDS: usize = 4;

/// An id of fewer letters is taken as one word, and not as several that a course site ran together.
const SHORTEST_JOINED: usize = 6;

static EMAIL: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+").ok());

/// What tells who wrote a comment even if nobody in the class is so called: a byline, or a student's number.
static SIGNATURE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let label = r"(?:names?|students?(?: \w+)?|id|login|partners?|nome|nombre|nom|aluno|by)[ \t]*:";
    let byline =
        format!(r"(?:^|\W)(?:{label}|(?:authors?|autor|auteur|(?:written|created|made) by)\b[ \t]*:?)");
    Regex::new(&format!(r"(?im){byline}[ \t]*([^\n*]*[^\s*])|(\b[a-z]{{0,3}}\d{{6,}}\b)")).ok()
});

/// The names of one student, or of a class, without letter case or accents.
#[derive(Default)]
pub struct Names {
    /// Each of these is somebody's name, but may be an ordinary word too.
    words: HashSet<String>,
    /// Several words of one name, or an id with digits, run together. These are nothing else.
    whole: HashSet<String>,
    /// How ids such as `quillada` begin and end, which may be their words.
    ends: HashSet<String>,
}

/// Hides names in the texts of one student's work.
pub struct Mask<'a> {
    pub own: Names,
    pub class: &'a Names,
    /// The assignment's own words. To hide "Max" where everyone prints it would give Max away.
    pub ordinary: HashSet<String>,
}

impl Names {
    pub fn of<'s>(students: impl IntoIterator<Item = &'s Student>) -> Names {
        let mut names = Names::default();
        for student in students {
            [&student.id]
                .into_iter()
                .chain(&student.name)
                .chain(&student.known_as)
                .for_each(|it| names.add(it));
            student.name.iter().filter(|it| !it.is_ascii()).for_each(|it| names.add(&spelt_out(it)));
        }
        names
    }

    /// Takes in those who sign a source, so that they are hidden where the program prints them too.
    pub fn add_signers(&mut self, code: &[Token]) {
        for comment in code.iter().filter(|token| is_comment(token)) {
            for signature in signatures(comment.text) {
                // `Name: add_up` heads a function.
                let words = signature.as_str().split([' ', ',']).filter(|word| !word.is_empty());
                let name: Vec<&str> = words.take_while(|word| word.starts_with(char::is_uppercase)).collect();
                if (2..=MOST_WORDS).contains(&name.len()) {
                    self.add(&name.join(" "));
                }
            }
        }
    }

    fn add(&mut self, name: &str) {
        let name = name.split_once('@').map_or(name, |(mailbox, _)| mailbox);
        let words: Vec<String> = words_of(name).into_iter().map(|(_, word)| word).collect();
        let is_number = |word: &str| word.starts_with(char::is_numeric);
        let letters: Vec<&String> =
            words.iter().filter(|word| !is_number(word) && !is_initial(word)).collect();
        self.words.extend(letters.iter().copied().cloned());
        self.whole.extend(words.iter().filter(|word| is_number(word) && word.len() >= 5).cloned());
        if words.len() > 1 {
            self.whole.insert(words.concat());
        }
        for (one, other) in letters.iter().flat_map(|one| letters.iter().map(move |other| (one, other))) {
            self.whole.extend((one != other).then(|| format!("{one}{other}")));
        }
        // Where `quillada` divides is not known, so every place is tried.
        if let [joined] = letters[..]
            && joined.chars().count() >= SHORTEST_JOINED
        {
            for (family, given) in joined.char_indices().skip(2).map(|(at, _)| joined.split_at(at)) {
                self.whole.insert(format!("{given}{family}"));
                self.ends.extend([family, given].into_iter().filter(|end| end.len() >= 3).map(String::from));
            }
            self.whole.insert(joined.clone());
        }
    }
}

impl Mask<'_> {
    /// `code` is the text's tokens, if it is source code.
    pub fn hide(&self, text: &str, code: &[Token]) -> String {
        let (mut hidden, mut done) = (String::new(), 0);
        for (range, token) in self.tokens(text, code) {
            hidden += &text[done..range.start];
            hidden += &token;
            done = range.end;
        }
        hidden + &text[done..]
    }

    /// Each name's place in order, and its token. The same spelling has the same token.
    pub fn tokens(&self, text: &str, code: &[Token]) -> Vec<(Range<usize>, String)> {
        let mut found = self.names_in(text, code);
        found.extend(EMAIL.iter().flat_map(|email| email.find_iter(text)).map(|it| it.range()));
        for comment in code.iter().filter(|token| is_comment(token)) {
            found.extend(
                signatures(comment.text).map(|it| comment.start + it.start()..comment.start + it.end()),
            );
        }
        found.sort_by_key(|range| range.start);
        let mut merged: Vec<Range<usize>> = Vec::new();
        for range in found {
            match merged.last_mut() {
                Some(last) if range.start <= last.end || &text[last.end..range.start] == " " => {
                    last.end = last.end.max(range.end);
                }
                _ => merged.push(range),
            }
        }
        let mut spellings: Vec<&str> = Vec::new();
        let numbered = |range: Range<usize>| {
            let spelling = &text[range.clone()];
            let earlier = spellings.iter().position(|it| *it == spelling);
            spellings.extend(earlier.is_none().then_some(spelling));
            (range, format!("‹name{}›", earlier.map_or(spellings.len(), |at| at + 1)))
        };
        merged.into_iter().map(numbered).collect()
    }

    fn names_in(&self, text: &str, code: &[Token]) -> Vec<Range<usize>> {
        let (words, mut found) = (words_of(text), Vec::new());
        for (at, (first, word)) in words.iter().enumerate() {
            let (mut joined, mut end) = (String::new(), first.start);
            for (range, word) in words[at..].iter().take(MOST_WORDS) {
                if range.start - end > 2 || text[end..range.start].contains('\n') {
                    break;
                }
                (joined, end) = (joined + word, range.end);
                let is_known = self.own.whole.contains(&joined) || self.class.whole.contains(&joined);
                found.extend((is_known && !self.ordinary.contains(&joined)).then_some(first.start..end));
            }
            let token = code.get(code.partition_point(|token| token.range().end <= first.start));
            let is_identifier =
                token.is_some_and(|token| token.kind == Kind::Word && token.start <= first.start);
            let is_ordinary = self.ordinary.contains(word) && !token.is_some_and(is_comment);
            // A student called Max still has a variable `max`.
            if !is_identifier
                && !is_ordinary
                && self.is_name(word, text[first.clone()].starts_with(char::is_lowercase))
            {
                found.push(first.clone());
            }
        }
        found
    }

    /// In a large class, many a common word is somebody's name. So classmates' count only with a capital.
    fn is_name(&self, word: &str, is_lower_case: bool) -> bool {
        let (own, class) = (&self.own, self.class);
        own.words.contains(word)
            || own.ends.contains(word) && (!is_lower_case || word.len() > 4)
            || !is_lower_case
                && (class.words.contains(word) && word.len() > 2
                    || class.ends.contains(word) && word.len() > 3)
    }
}

/// Each word's place, and its letters without case or accents. `AdaQuill2` is three words.
pub fn words_of(text: &str) -> Vec<(Range<usize>, String)> {
    let mut words: Vec<(Range<usize>, String)> = Vec::new();
    let mut last = ' ';
    for (at, letter) in text.char_indices() {
        let is_accent = is_combining_mark(letter) && last.is_alphanumeric();
        // The `n` of `\n` is no part of the word after it.
        if !letter.is_alphanumeric() && !is_accent || last == '\\' && matches!(letter, 'n' | 't') {
            last = if letter == '\\' { letter } else { ' ' };
            continue;
        }
        let is_break =
            last.is_numeric() != letter.is_numeric() || last.is_lowercase() && letter.is_uppercase();
        if !last.is_alphanumeric() || is_break {
            words.push((at..at, String::new()));
        }
        if let Some((range, word)) = words.last_mut() {
            range.end = at + letter.len_utf8();
            word.extend(letter.to_lowercase().nfkd().filter(|it| !is_combining_mark(*it)).map(as_typed));
        }
        last = if is_accent { last } else { letter };
    }
    words
}

/// A small letter as it is typed on an English keyboard: `ø` as `o`, and `ж` as `zh`. Other signs stay as they are.
fn as_typed(letter: char) -> String {
    match deunicode::deunicode_char(letter).filter(|_| letter.is_lowercase()) {
        Some(typed) => typed.chars().filter(char::is_ascii_alphanumeric).collect(),
        None => letter.into(),
    }
}

/// As German and Nordic names are also written, with `ue` for `ü`.
fn spelt_out(name: &str) -> String {
    let pairs = [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('ø', "oe"), ('å', "aa")];
    pairs
        .iter()
        .fold(name.to_lowercase().nfc().collect(), |name: String, (letter, pair)| name.replace(*letter, pair))
}

/// Python's docstrings are comments to their readers.
fn is_comment(token: &Token) -> bool {
    token.kind == Kind::Comment || ["\"\"\"", "'''"].iter().any(|quotes| token.text.starts_with(quotes))
}

fn signatures(comment: &str) -> impl Iterator<Item = Match<'_>> {
    let comment = comment.trim_end_matches(['"', '\'']);
    let found = SIGNATURE.iter().flat_map(|signature| signature.captures_iter(comment));
    found.filter_map(|it| it.get(1).or(it.get(2)))
}

fn is_initial(word: &str) -> bool {
    word.len() < 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::c::syntax::tokens::tokens;

    /// The first of the class wrote `code`.
    fn hidden(class: &[(&str, Option<&str>)], code: &str) -> String {
        let student = |(id, name): &(&str, Option<&str>)| Student {
            id: id.to_string(),
            name: name.map(String::from),
            known_as: Vec::new(),
        };
        let class: Vec<_> = class.iter().map(student).collect();
        Mask { own: Names::of(&class[..1]), class: &Names::of(&class), ordinary: HashSet::new() }
            .hide(code, &tokens(code))
    }

    #[test]
    fn a_name_is_found_without_its_accents_and_in_any_order_but_a_variable_stays() {
        let max = [("s1234", Some("Ötvös, Max"))];
        assert_eq!(
            hidden(
                &max,
                "// MAX otvos, s1234. Maximum.\n#include \"OtvosMax.h\"\nint max, max_otvos; puts(\"\\nMax\");"
            ),
            "// ‹name1›, ‹name2›. Maximum.\n#include \"‹name3›.h\"\nint max, ‹name4›; puts(\"\\n‹name5›\");"
        );
    }

    #[test]
    fn a_name_is_found_as_it_is_typed_on_an_english_keyboard() {
        for (name, typed) in [
            ("Søren Østfake", "Soren Ostfake"),
            ("Işıl Łukfake", "Isil Lukfake"),
            ("Jörg Weißfake", "Joerg Weissfake"),
            ("Иван Фейков", "Ivan Feikov"),
            ("李 假", "李 假"),
        ] {
            assert_eq!(hidden(&[("s1", Some(name))], &format!("// {typed}")), "// ‹name1›", "{name}");
        }
    }

    #[test]
    fn with_no_roster_a_name_is_told_from_the_id_that_the_site_made_of_it() {
        let class = [("quillada", None), ("thornebo", None)];
        assert_eq!(hidden(&class, "// AdaQuill.c, by Ada M. Quill"), "// ‹name1›.c, by ‹name2› M. ‹name3›");
        assert_eq!(hidden(&class, "// with bo thorne. Thorne helped"), "// with ‹name1›. ‹name2› helped");
    }

    #[test]
    fn a_classmates_name_that_is_a_common_word_needs_its_capital() {
        let class = [("ada", None), ("s2", Some("Will Long"))];
        assert_eq!(
            hidden(&class, "// this will take long, says Will"),
            "// this will take long, says ‹name1›"
        );
    }

    #[test]
    fn a_byline_is_hidden_whoever_it_names_but_a_prompt_is_not() {
        let code =
            "/* Author: Nick Name */\n// 20261234 nn@example.org\nputs(\"Your name: here\"); x = 1000000;";
        assert_eq!(
            hidden(&[("s1", None)], code),
            "/* Author: ‹name1› */\n// ‹name2›\nputs(\"Your name: here\"); x = 1000000;"
        );
    }
}
