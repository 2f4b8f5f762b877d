//! Tells written files that are only in other words from those that are wrong.
//!
//! No facts are learnt of a file. But a word that the reference writes for different data is a **label**, and all else
//! is a value.

use std::collections::{HashMap, HashSet};

use super::words::{typos, words, words_as_written};
use crate::assignment::Compare;
use crate::compare::files::is_text;
use crate::compare::text::{is_same, readable, words_and_numbers};
use crate::compare::verdict::Trial;
use crate::digest::Digest;
use crate::number::is_number;
use crate::run::Conversation;

/// All in lower case.
pub struct Labels {
    labels: HashSet<String>,
    /// Every word in the reference's files, and in the program's.
    due: HashSet<String>,
    written: HashSet<String>,
}

/// How the reference writes one word, and for which data.
#[derive(Default)]
struct Use {
    data: HashSet<Digest>,
    spellings: HashSet<String>,
}

/// How a line's words differ, where its values are right.
#[derive(PartialEq)]
enum Change {
    Spelling,
    /// They may mean something else.
    OtherWords,
}

/// The files of one case, which are right but for their words.
pub struct Reworded {
    /// The first line whose words are more than misspelt.
    pub unsure_of: Option<String>,
}

impl Labels {
    pub fn of<'t>(trials: impl Iterator<Item = &'t Trial<'t>>) -> Labels {
        let (mut uses, mut written) = (HashMap::<String, Use>::new(), HashSet::new());
        for trial in trials {
            let data = Digest::of(&(&trial.case.setup.files, &trial.case.setup.input));
            for word in trial.expected.iter().flat_map(|run| words_in_files(run)) {
                let used = uses.entry(word.to_lowercase()).or_default();
                used.data.insert(data);
                used.spellings.insert(word);
            }
            written.extend(words_in_files(&trial.actual).iter().map(|word| word.to_lowercase()));
        }
        // Where the reference writes both `A` and `a`, the letter case is a value.
        let labels = uses.iter().filter(|(_, it)| it.data.len() > 1 && it.spellings.len() == 1);
        Labels {
            labels: labels.map(|(word, _)| word.clone()).collect(),
            due: uses.into_keys().collect(),
            written,
        }
    }

    /// `None` if more than the words is wrong.
    pub fn reworded(&self, trial: &Trial) -> Option<Reworded> {
        let (wanted, written) = (&trial.expected.as_ref()?.files, &trial.actual.files);
        let mut unsure_of = None;
        if wanted.iter().map(|it| &it.0).ne(written.iter().map(|it| &it.0)) {
            return None;
        }
        for ((_, due), (_, got)) in wanted.iter().zip(written).filter(|(due, got)| due != got) {
            let [due, got] = [due.as_ref().filter(|it| is_text(it))?, got.as_ref()?].map(|it| readable(it));
            let [due, got] =
                [&due, &got].map(|it| Vec::from_iter(it.lines().filter(|it| !it.trim().is_empty())));
            if due.len() != got.len() {
                return None;
            }
            for (due, got) in
                due.into_iter().zip(got).filter(|(due, got)| !is_same(due, got, &trial.case.compare))
            {
                if self.change(due, got, &trial.case.compare)? == Change::OtherWords {
                    unsure_of.get_or_insert_with(|| got.to_owned());
                }
            }
        }
        Some(Reworded { unsure_of })
    }

    fn change(&self, due: &str, got: &str, compare: &Compare) -> Option<Change> {
        let (due_words, own_words) = (words(due), words(got));
        let lacking = |these: &[String], those: &[String]| {
            Vec::from_iter(these.iter().filter(|word| !those.contains(word)).cloned())
        };
        let (gone, new) = (lacking(&due_words, &own_words), lacking(&own_words, &due_words));
        let values = |line: &str| {
            let is_label = |word: &String| self.labels.contains(word) || new.contains(word);
            let all = words_and_numbers(line).map(|it| it.as_str());
            Vec::from_iter(all.filter(|it| is_number(it) || !is_label(&it.to_lowercase()))).join(" ")
        };
        // One label in the place of another, or one that the program knows and leaves out, is a wrong answer.
        let is_answer = new.iter().any(|word| self.due.contains(word))
            || gone.iter().any(|word| self.written.contains(word))
            || lacking(&due_words, &gone) != lacking(&own_words, &new);
        let has_label = due_words.iter().any(|word| self.labels.contains(word));
        match () {
            () if is_answer || signs(due) != signs(got) || !is_same(&values(due), &values(got), compare) => {
                None
            }
            () if new.is_empty() => (gone.is_empty() && has_label).then_some(Change::Spelling),
            () if typos(&gone, &new).is_some() => Some(Change::Spelling),
            () => Some(Change::OtherWords),
        }
    }
}

/// A line's signs, with a `w` for each run of words and numbers between them. A `:` or `=` after a word is left out.
fn signs(line: &str) -> String {
    let (mut signs, mut is_after_word) = (String::new(), false);
    for sign in line.chars().filter(|it| !it.is_whitespace()) {
        match sign {
            ':' | '=' if is_after_word => {}
            _ if !sign.is_alphanumeric() => signs.push(sign),
            _ if !signs.ends_with('w') => signs.push('w'),
            _ => {}
        }
        is_after_word = sign.is_alphabetic();
    }
    signs
}

fn words_in_files(run: &Conversation) -> Vec<String> {
    let texts = run.files.iter().filter_map(|(_, bytes)| bytes.as_ref()).filter(|bytes| is_text(bytes));
    texts.flat_map(|bytes| Vec::from_iter(words_as_written(&readable(bytes)).map(String::from))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_is_a_value_unless_it_only_ends_a_label() {
        assert_eq!(signs("Total: 3"), signs("In all = 3"));
        for (one, other) in
            [("3 < 4", "3 <= 4"), ("B-", "B+"), ("Bar: **", "Bar:"), ("a,3", "a 3"), ("X..", "..X")]
        {
            assert_ne!(signs(one), signs(other));
        }
    }
}
