//! Turns a program into features: hashes of its small pieces, which two programs can have in common.
//!
//! Features of **structure** ignore names, messages, layout, comments and the order of functions. They are each
//! statement's form, and the form of two statements that follow each other or that use a name one after the
//! other. The last kind outlasts any statement that is put between the two. Features of **spelling** are a few
//! tokens just as they were written, comments included.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};
use std::ops::RangeInclusive;

use super::idle;
use super::statements::{self, Statement};
use crate::lang::c::syntax::tokens::{Kind, Token};
use crate::lang::{is_c_or_cpp_name, keywords, tokens_of};
use crate::model::submission::Source;

pub type Hash = u64;

/// How many tokens make a feature of spelling: enough for a name and how it is used.
const SPELLING_TOKENS: usize = 4;
/// Up to this many bytes, a literal is a value such as `'\n'` or `"%d"`. A longer one is a message, which is
/// either dictated by the assignment or the first thing that a copier changes.
const LONGEST_VALUE: usize = 4;
/// Names of C++'s library that are not called.
const STREAM_WORDS: [&str; 4] = ["cin", "cout", "cerr", "endl"];
/// Words that start a head which has brackets and defines nothing.
const CONTROL_WORDS: [&str; 8] = ["if", "elif", "while", "for", "switch", "with", "catch", "except"];

#[derive(Default)]
pub struct Features {
    /// The statements that do something, in order.
    pub forms: Vec<Form>,
    /// Each with the place in `forms` of the statement that it ends in.
    pub structure: Vec<(Hash, usize)>,
    pub spelling: Vec<Hash>,
}

/// A statement with its own names taken out, and where it stands.
pub struct Form {
    pub hash: Hash,
    /// Of the statement just as it was written.
    pub spelt: Hash,
    pub source: usize,
    pub lines: RangeInclusive<usize>,
}

/// It is the same for equal values only within one run of the grader, so it is never stored.
pub fn hash(value: &impl std::hash::Hash) -> Hash {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Features {
    pub fn of(sources: &[Source]) -> Features {
        let mut features = Features::default();
        features.add(sources, idle::needed);
        features
    }

    /// What does nothing in a starter may do something once it is filled in, so it is read in both ways.
    pub fn given(sources: &[Source]) -> Features {
        let mut features = Features::of(sources);
        features.add(sources, |all| vec![true; all.len()]);
        features
    }

    pub fn structure_hashes(&self) -> Vec<Hash> {
        self.structure.iter().map(|(hash, _)| *hash).collect()
    }

    fn add(&mut self, sources: &[Source], needed: fn(&[Statement]) -> Vec<bool>) {
        let (mut files, mut macros) = (Vec::new(), Vec::new());
        for Source { name, text } in sources {
            let mut tokens = tokens_of(name, text).unwrap_or_default();
            // Code that is pasted from a web page has no-break spaces, which C does not take for spaces.
            tokens.retain(|token| !token.text.trim().is_empty());
            let spelt: Vec<Hash> = tokens.iter().map(|token| hash(&token.text)).collect();
            self.spelling.extend(spelt.windows(SPELLING_TOKENS).map(|window| hash(&window)));
            tokens.retain(|token| token.kind != Kind::Comment);
            let defines = tokens.windows(2).filter(|pair| pair[0].in_directive && pair[0].text == "define");
            macros.extend(defines.map(|pair| pair[1].text));
            files.push(match is_c_or_cpp_name(name) {
                true => statements::of_c(&tokens),
                false => statements::of_python(&tokens, text),
            });
        }
        let mut fixed = library_names(files.iter().flatten(), macros);
        for keyword in sources.iter().flat_map(|source| keywords(&source.name)) {
            fixed.insert(keyword);
        }
        for (source, statements) in files.iter().enumerate() {
            let kept = statements.iter().zip(needed(statements)).filter(|(_, is_needed)| *is_needed);
            self.add_file(source, kept.map(|(statement, _)| statement), &fixed);
        }
    }

    fn add_file<'s>(
        &mut self,
        source: usize,
        statements: impl Iterator<Item = &'s Statement<'s>>,
        fixed: &HashSet<&str>,
    ) {
        let mut previous = None;
        // For each name, the form that used it last, and which of that form's names it was.
        let mut last_use = HashMap::<&str, (Hash, usize)>::new();
        for statement in statements {
            let (tokens, at) = (&statement.tokens, self.forms.len());
            let (form, names) = form(tokens, |word| fixed.contains(word));
            if defined_name(statement).is_some() {
                (previous, last_use) = Default::default();
            }
            self.structure.push((form, at));
            self.structure.extend(previous.replace(form).map(|previous| (hash(&(previous, form)), at)));
            for (number, name) in names.into_iter().enumerate() {
                let last = last_use.insert(name, (form, number));
                self.structure.extend(last.map(|last| (hash(&(last, form, number)), at)));
            }
            let spelt = hash(&tokens.iter().map(|token| token.text).collect::<Vec<_>>());
            // Respelling can have put the tokens out of order.
            let lines = tokens.iter().map(|token| token.line);
            let lines = lines.clone().min().unwrap_or(1)..=lines.max().unwrap_or(1);
            self.forms.push(Form { hash: form, spelt, source, lines });
        }
    }
}

/// The hash of `tokens` with each name that is not fixed replaced by a number, and those names in their order.
pub fn form<'a>(tokens: &[Token<'a>], is_fixed: impl Fn(&str) -> bool) -> (Hash, Vec<&'a str>) {
    let (mut names, mut numbers) = (Vec::new(), HashMap::new());
    let word = |token: &Token<'a>| match token.kind {
        Kind::Word if !is_fixed(token.text) => {
            let number = numbers.entry(token.text).or_insert_with(|| {
                names.push(token.text);
                names.len()
            });
            ("", *number)
        }
        Kind::Literal if token.text.len() > LONGEST_VALUE => ("\"", 0),
        // Python has two kinds of quote.
        Kind::Literal => (token.text.trim_matches(['"', '\'']), 1),
        _ => (token.text, 0),
    };
    // A formatter adds these and takes them away, as in `return (a, b,)`.
    let telling = tokens.iter().filter(|token| !matches!(token.text, "(" | ")" | ","));
    (hash(&telling.map(word).collect::<Vec<_>>()), names)
}

/// What the program calls and does not define. A copier cannot rename those.
fn library_names<'s>(
    statements: impl Iterator<Item = &'s Statement<'s>>,
    macros: Vec<&'s str>,
) -> HashSet<&'s str> {
    let (mut own, mut called) = (HashSet::<&str>::from_iter(macros), HashSet::from(STREAM_WORDS));
    for statement in statements {
        let defined = defined_name(statement);
        own.extend(defined);
        for pair in statement.tokens.windows(2) {
            match pair[1].text {
                // A constructor's first line seems to call its members, and a lambda gets its name from an `=`.
                "(" if defined.is_none() => called.insert(pair[0].text),
                "(" | "=" => own.insert(pair[0].text),
                _ => continue,
            };
        }
    }
    &called - &own
}

/// The function or class whose first line this is.
fn defined_name<'a>(statement: &Statement<'a>) -> Option<&'a str> {
    let name = match &statement.tokens[..] {
        _ if !statement.is_head => return None,
        [first, name, ..]
            if matches!(first.text, "def" | "class" | "struct") && statement.tokens.len() < 4 =>
        {
            name
        }
        [first, ..] if CONTROL_WORDS.contains(&first.text) => return None,
        tokens => &tokens.windows(2).find(|pair| pair[1].text == "(")?[0],
    };
    Some(name.text)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    fn structure(file: &str, text: &str) -> BTreeSet<Hash> {
        Features::of(&[Source { name: file.into(), text: text.into() }])
            .structure_hashes()
            .into_iter()
            .collect()
    }

    #[test]
    fn a_disguise_changes_no_feature_of_structure() {
        let original = "int twice(int a) { return a * 2; }
            int main() { int s = 0; for (int i = 0; i < 9; i++) s += twice(i); printf(\"Sum %d\", s); }";
        let copy = "int dbl(int); // Mine.
            int main() { int k, total, pad = 4; total = 0; k = 0;
                while (9 > k) { pad++; total = total + dbl(k); ++k; } printf(\"Total: %d\", total); }
            int dbl(int n) {\u{a0}return (n * 2); }";
        assert_eq!(structure("a.c", original), structure("b.c", copy));
    }

    #[test]
    fn macros_members_and_lambdas_can_be_renamed_too() {
        let cpp = "#define BIG(a) (a > 9)
            class Box { public: Box(int n) : held(n) {} int held; };
            int main() { std::vector<int> all(3); auto half = [](int x) { return x / 2; };
                std::cout << BIG(half(all[0])) << Box(2).held; }";
        let python =
            "half = lambda x: x // 2\nclass Box:\n  def held(self): return 1\nprint(half(Box().held()))";
        for (file, original) in [("a.cpp", cpp), ("a.py", python)] {
            let names = ["BIG", "Box", "held", "all", "half"].into_iter();
            let copy =
                names.fold(original.replace("std::", ""), |text, it| text.replace(it, &format!("my_{it}")));
            assert_eq!(structure(file, original), structure(file, &copy), "{file}");
        }
    }

    #[test]
    fn library_calls_and_the_flow_of_values_tell_programs_apart() {
        let of = |text| structure("a.py", text);
        assert_ne!(of("print(max(a, b))"), of("print(min(a, b))"));
        assert_ne!(of("a = f()\nb = g()\nprint(a - b)"), of("a = f()\nb = g()\nprint(b - a)"));
    }

    proptest! {
        #![proptest_config(crate::seeded(400))]

        #[test]
        fn any_text_is_read_and_every_statement_lies_within_it(
            text in r#"(for|if|else|do|while|def|int|a|é|1|\+\+|[-=*<>,:;(){}\[\]"'#\\ \n]){0,60}"#,
        ) {
            for name in ["a.c", "a.py"] {
                let features = Features::given(&[Source { name: name.into(), text: text.clone() }]);
                prop_assert!(features.forms.iter().all(|it| *it.lines.end() <= text.lines().count()));
            }
        }
    }
}
