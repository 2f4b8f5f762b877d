//! Hides who a submission is from, for `grader review --hide-names`.
//!
//! Every text of a grade is masked unless it is known to be the assignment's, so a new field is hidden from the
//! start. This keeps a TA from noticing; it is no secret, since the results folder is theirs to read.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use anyhow::Result;
use serde_json::Value;

use super::names::{Mask, Names, words_of};
use crate::digest::Digest;
use crate::lang::c::syntax::tokens::{Kind, Token, tokens};
use crate::lang::{is_c_or_cpp_name, tokens_of};
use crate::model::submission::{Source, Student};
use crate::results::{Class, Grade, Move};

/// The fields whose words are the assignment's.
const ASSIGNMENTS: &[&str] = &[
    "title",
    "group",
    "offered",
    "situation",
    "situations",
    "expected",
    "case",
    "args",
    "replay",
    "reading",
];

/// The fields that name a criterion, a TA or the like, and have to stay as they are.
const KEPT: &[&str] = &["id", "assignment", "criterion", "without", "by", "at"];

/// The fields that hold a person's text even when it is one small word, which elsewhere is a code such as `graded`.
const FREE: &[&str] = &["text", "why", "file", "files", "found"];

/// The fields that hold lines of source code.
const CODE: &[&str] = &["before", "after", "code"];

/// A class as it is shown.
#[derive(Default)]
pub struct Disguise {
    pub class: Class,
    students: Vec<Student>,
    names: Names,
}

/// What disguises the texts of one grade.
struct Veil<'a> {
    mask: Mask<'a>,
    /// Each file's name and the one that is shown, longest first. Files are often named after their author.
    files: Vec<(String, String)>,
}

impl Disguise {
    /// Only the grades that have changed are disguised again.
    pub fn follow(&mut self, real: &Class) -> Result<()> {
        let mut earlier: HashMap<_, _> =
            self.class.grades.drain(..).map(|it| (it.version.clone(), it)).collect();
        let students = || real.grades.iter().map(|grade| &grade.marks.student);
        if !students().eq(&self.students) {
            (self.students, self.names) = (students().cloned().collect(), Names::of(students()));
            earlier.clear();
        }
        let mut grades = Vec::new();
        for real in &real.grades {
            let mut grade = earlier.remove(&real.version).map_or_else(|| self.grade(real.clone()), Ok)?;
            grade.listings = real.listings.clone();
            grades.push(grade);
        }
        let mut moves: Vec<_> =
            real.moves.iter().map(|it| Move { student: alias(&it.student), ..it.clone() }).collect();
        // The order of the real names would give them away.
        grades.sort_by_cached_key(|it| (it.marks.assignment.clone(), it.marks.student.id.clone()));
        moves.sort_by(|a, b| a.student.cmp(&b.student));
        let strays = real.strays.iter().map(|stray| alias(stray)).collect();
        self.class = Class { records: real.records.clone(), grades, moves, strays, ..Class::default() };
        Ok(())
    }

    pub fn grade(&self, mut grade: Grade) -> Result<Grade> {
        let (veil, id) = (self.veil(&grade)?, alias(&grade.marks.student.id));
        let Grade { marks, decisions, rulings, pinned, held, .. } = &mut grade;
        let mut texts = serde_json::to_value((&*marks, &*decisions, &*rulings, &*pinned, &*held))?;
        veil.cover("", &mut texts);
        (*marks, *decisions, *rulings, *pinned, *held) = serde_json::from_value(texts)?;
        marks.change_with_parts(|marks| marks.student = Student { id: id.clone(), ..Student::default() });
        // Whether a slip was rejected is never written out, so it has not come through.
        grade.apply_to_slips();
        Ok(grade)
    }

    /// For a message about this student, such as a compiler's error in a mend.
    pub fn text(&self, grade: &Grade, text: &str) -> Result<String> {
        Ok(self.veil(grade)?.hide(text, |_| Vec::new()))
    }

    /// `edited`, which a TA made from the disguised `source`, with the names back in it.
    pub fn restore(&self, grade: &Grade, source: &Source, edited: &str) -> Result<String> {
        let veil = self.veil(grade)?;
        let files = veil.files.iter().filter(|(real, _)| source.text.contains(real)).cloned();
        let (hidden, shown) =
            (Vec::from_iter(veil.names_in(source).into_iter().chain(files)), veil.hide_source(source));
        let untouched: HashMap<_, _> = shown.split('\n').zip(source.text.split('\n')).collect();
        let restore = |line: &str| match untouched.get(line) {
            Some(real) => real.to_string(),
            None => unhidden(line, &hidden),
        };
        Ok(edited.split('\n').map(restore).collect::<Vec<_>>().join("\n"))
    }

    /// `words` as the student is to read them. Each text numbers its names afresh, so a token is sure to mean a name
    /// only if it stands on the line that the words are `on`, which is given by its file's index and its number.
    pub fn restore_quotes(&self, grade: &Grade, on: Option<(usize, usize)>, words: &str) -> Result<String> {
        let veil = self.veil(grade)?;
        let names_on = |(file, number): (usize, usize)| {
            let source = grade.marks.sources.get(file)?;
            let line = veil.hide_source(source).lines().nth(number.checked_sub(1)?)?.to_owned();
            Some(Vec::from_iter(veil.names_in(source).into_iter().filter(|(_, token)| line.contains(token))))
        };
        let names = on.and_then(names_on).unwrap_or_default();
        Ok(unhidden(words, &[names, veil.files].concat()))
    }

    fn veil(&self, grade: &Grade) -> Result<Veil<'_>> {
        let marks = &grade.marks;
        let rename = |(source, number): (&Source, usize)| {
            let extension = source.name.rsplit_once('.').map_or("txt", |(_, extension)| extension);
            (source.name.clone(), format!("file{number}.{extension}"))
        };
        let mut files: Vec<_> = marks.sources.iter().zip(1..).map(rename).collect();
        files.sort_by_key(|(real, _)| Reverse(real.len()));
        let mut own = Names::of([&marks.student]);
        marks.sources.iter().for_each(|it| own.add_signers(&read(&it.name, &it.text)));
        let mut ordinary = HashSet::new();
        assignments_words(&serde_json::to_value(&marks.criteria)?, false, &mut ordinary);
        Ok(Veil { mask: Mask { own, class: &self.names, ordinary }, files })
    }
}

impl Veil<'_> {
    fn cover(&self, key: &str, value: &mut Value) {
        match value {
            _ if ASSIGNMENTS.contains(&key) || KEPT.contains(&key) => {}
            Value::String(text) if CODE.contains(&key) => {
                *text = self.hide(text, |line| self.read_line(line))
            }
            Value::String(text) if FREE.contains(&key) || !is_code_word(text) => {
                *text = self.hide(text, |_| Vec::new())
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.cover(key, item)),
            Value::Object(_) if key == "sources" => {
                if let Ok(source) = serde_json::from_value::<Source>(value.take()) {
                    let name = self.hide(&source.name, |_| Vec::new());
                    *value = serde_json::json!({ "name": name, "text": self.hide_source(&source) });
                }
            }
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| self.cover(key, field)),
            _ => {}
        }
    }

    /// A lone line does not say which file it is from, so it is read as C only where all of them are.
    fn read_line<'t>(&self, line: &'t str) -> Vec<Token<'t>> {
        let other = self.files.iter().map(|(name, _)| name.as_str()).find(|name| !is_c_or_cpp_name(name));
        other.map_or_else(|| tokens(line), |name| read(name, line))
    }

    /// Each name in the source, and the token that is shown for it.
    fn names_in(&self, source: &Source) -> Vec<(String, String)> {
        let renamed = self.rename(&source.text);
        let names = self.mask.tokens(&renamed, &read(&source.name, &renamed));
        names.into_iter().map(|(range, token)| (renamed[range].to_owned(), token)).collect()
    }

    fn hide_source(&self, source: &Source) -> String {
        self.hide(&source.text, |text| read(&source.name, text))
    }

    fn hide(&self, text: &str, read: impl Fn(&str) -> Vec<Token<'_>>) -> String {
        let text = self.rename(text);
        self.mask.hide(&text, &read(&text))
    }

    /// In one pass, so that a file that is really called `file2.c` is not renamed twice.
    fn rename(&self, text: &str) -> String {
        let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let (mut renamed, mut rest) = (String::new(), text);
        while let Some(letter) = rest.chars().next() {
            let mut files = self.files.iter().filter(|_| !renamed.ends_with(is_in_name));
            let found = files.find_map(|(real, shown)| {
                Some((shown, rest.strip_prefix(real).filter(|it| !it.starts_with(is_in_name))?))
            });
            let (piece, after) =
                found.map_or(rest.split_at(letter.len_utf8()), |(shown, after)| (shown, after));
            (renamed, rest) = (renamed + piece, after);
        }
        renamed
    }
}

fn unhidden(text: &str, hidden: &[(String, String)]) -> String {
    hidden.iter().fold(text.to_owned(), |text, (real, shown)| text.replace(shown, real))
}

/// The same on every TA's laptop, so that they can speak of a submission.
pub fn alias(id: &str) -> String {
    format!("student-{}", &Digest::of(&("alias", id)).short()[..8])
}

/// In a language that the grader cannot read, what looks like a comment of C's is taken for one.
fn read<'t>(file: &str, text: &'t str) -> Vec<Token<'t>> {
    tokens_of(file, text)
        .unwrap_or_else(|| tokens(text).into_iter().filter(|it| it.kind == Kind::Comment).collect())
}

/// Such as the name of a flag or of a part, or a digest.
fn is_code_word(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || matches!(byte, b'-' | b'_'))
}

fn assignments_words(value: &Value, is_assignments: bool, words: &mut HashSet<String>) {
    match value {
        Value::String(text) if is_assignments => {
            words.extend(words_of(text).into_iter().map(|(_, word)| word))
        }
        Value::Array(items) => items.iter().for_each(|item| assignments_words(item, is_assignments, words)),
        Value::Object(fields) => {
            for (key, field) in fields {
                assignments_words(field, is_assignments || ASSIGNMENTS.contains(&key.as_str()), words);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::flag::Flag;
    use crate::model::marks::Marks;

    fn max() -> Grade {
        let student = Student { id: "s123".into(), name: Some("Max Zero".into()), known_as: Vec::new() };
        let text = "#include \"mz.h\" // Max Zero\nputs(\"By Max\")\nint max;\n".into();
        let sources =
            vec![Source { name: "a.c".into(), text }, Source { name: "mz.h".into(), text: "".into() }];
        let flags = vec![Flag::Zero, Flag::PartlyRead("MaxZero.c is empty".into())];
        Grade::from(Marks { student, sources, flags, ..Marks::default() })
    }

    #[test]
    fn every_text_is_masked_and_a_code_that_is_also_a_name_is_not() {
        let marks = Disguise::default().grade(max()).unwrap().marks;
        assert_eq!(
            marks.sources[0].text,
            "#include \"file2.h\" // ‹name1›\nputs(\"By ‹name2›\")\nint max;\n"
        );
        assert_eq!(marks.flags, [Flag::Zero, Flag::PartlyRead("‹name1›.c is empty".into())]);
    }

    #[test]
    fn a_name_that_only_a_byline_gives_is_hidden_in_the_code_too() {
        let mut grade = max();
        grade.marks.sources[0].text = "// Author: Nick Name\nputs(\"Nick Name\");".into();
        let marks = Disguise::default().grade(grade).unwrap().marks;
        assert_eq!(marks.sources[0].text, "// Author: ‹name1›\nputs(\"‹name1›\");");
    }

    #[test]
    fn a_byline_is_hidden_in_a_docstring_and_in_a_language_that_the_grader_cannot_read() {
        for (name, text, shown) in [
            (
                "a.py",
                "'''Author: Nick Name\n20261234'''\nmax = 1 # Max",
                "'''Author: ‹name1›\n‹name2›'''\nmax = 1 # ‹name3›",
            ),
            ("a.py", "'''Author: Nick Name'''", "'''Author: ‹name1›'''"),
            ("A.java", "// Author: Nick Name\nclass A {}", "// Author: ‹name1›\nclass A {}"),
        ] {
            let mut grade = max();
            grade.marks.sources = vec![Source { name: name.into(), text: text.into() }];
            assert_eq!(Disguise::default().grade(grade).unwrap().marks.sources[0].text, shown);
        }
    }

    #[test]
    fn a_comment_gets_back_only_the_names_on_its_own_line() {
        let restored =
            |on| Disguise::default().restore_quotes(&max(), on, "‹name1›, ‹name2›, file1.c").unwrap();
        assert_eq!(restored(Some((0, 2))), "‹name1›, Max, a.c");
        assert_eq!(restored(None), "‹name1›, ‹name2›, a.c");
    }

    #[test]
    fn a_mend_of_disguised_lines_has_the_names_back() {
        let (disguise, grade) = (Disguise::default(), max());
        let edit = |text: &str| text.replace("\")", "\");").replace("#include", "# include");
        let shown = disguise.grade(grade.clone()).unwrap().marks.sources.remove(0);
        let source = &grade.marks.sources[0];
        assert_eq!(disguise.restore(&grade, source, &edit(&shown.text)).unwrap(), edit(&source.text));
    }
}
