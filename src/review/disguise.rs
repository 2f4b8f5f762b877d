//! Hides who a submission is from, for `grader review --hide-names`.
//!
//! This keeps a TA from noticing; it is no secret, since the results folder is theirs to read.

use std::collections::{HashMap, HashSet};

use crate::digest::Digest;
use crate::lang::c::syntax::tokens::{Kind, tokens};
use crate::lang::is_c_or_cpp_name;
use crate::model::flag::Flag;
use crate::model::marks::Marks;
use crate::model::submission::{Source, Student};
use crate::results::{Class, Grade, Move};

const MASK: &str = "███";

/// The words of a student's names and numbers, in lower case.
struct Names(HashSet<String>);

pub fn class(real: &Class) -> Class {
    let mut grades: Vec<_> = real.grades.iter().cloned().map(grade).collect();
    let mut moves: Vec<_> =
        real.moves.iter().map(|it| Move { student: alias(&it.student), ..it.clone() }).collect();
    // The order of the real names would give them away.
    grades.sort_by_cached_key(|it| (it.marks.assignment.clone(), it.marks.student.id.clone()));
    moves.sort_by(|a, b| a.student.cmp(&b.student));
    Class { records: real.records.clone(), grades, moves, ..Class::default() }
}

pub fn grade(mut grade: Grade) -> Grade {
    let marks = &mut grade.marks;
    let names = Names::of(&marks.student);
    marks.student = Student { id: alias(&marks.student.id), ..Student::default() };

    // Files are often named after their author.
    let files: HashMap<_, _> = (marks.sources.iter().zip(1..))
        .map(|(source, number)| {
            let extension = source.name.rsplit_once('.').map_or("txt", |(_, extension)| extension);
            (source.name.clone(), format!("file{number}.{extension}"))
        })
        .collect();
    let rename = |file: &mut String| *file = files.get(file).cloned().unwrap_or_else(|| names.mask(file));
    let mends = grade.decisions.iter_mut().filter_map(|decision| decision.mend.as_mut());
    for source in marks.sources.iter_mut().chain(mends.flat_map(|mend| &mut mend.sources)) {
        source.text = names.mask_source(source);
        rename(&mut source.name);
    }
    marks.parts.iter_mut().flat_map(|part| &mut part.files).for_each(rename);
    marks.change_with_parts(|marks| mask_findings(marks, &names, &rename));
    grade
}

fn mask_findings(marks: &mut Marks, names: &Names, rename: &dyn Fn(&mut String)) {
    let losses = marks.criteria.iter_mut().flat_map(|mark| &mut mark.losses);
    for note in losses.flat_map(|loss| &mut loss.notes).chain(&mut marks.remarks) {
        note.place.iter_mut().for_each(|place| rename(&mut place.file));
        note.text = names.mask(&note.text);
    }
    for repair in &mut marks.repairs {
        rename(&mut repair.place.file);
        (repair.before, repair.after) = (names.mask_code(&repair.before), names.mask_code(&repair.after));
    }
    marks.slips.places().for_each(|place| rename(&mut place.file));
    for line in marks.slips.found.iter_mut().flat_map(|slip| &mut slip.lines) {
        [&mut line.before].into_iter().chain(&mut line.after).for_each(|code| *code = names.mask_code(code));
    }
    let documents = marks.companions.iter_mut().filter_map(|check| check.found.as_mut());
    for flag in &mut marks.flags {
        *flag = Flag::Unclassified(names.mask(&flag.to_string()));
    }
    for text in marks.problem.iter_mut().chain(documents) {
        *text = names.mask(text);
    }
}

/// `edited`, which a TA made from the disguised `source`, with the names back in the lines left alone.
pub fn undo(student: &Student, source: &Source, edited: &str) -> String {
    let masked = Names::of(student).mask_source(source);
    let real: HashMap<_, _> = masked.split('\n').zip(source.text.split('\n')).collect();
    edited.split('\n').map(|line| real.get(line).copied().unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// The same on every TA's laptop, so that they can speak of a submission.
fn alias(id: &str) -> String {
    format!("student-{}", &Digest::of(&("alias", id)).short()[..8])
}

impl Names {
    fn of(student: &Student) -> Names {
        let names = [&student.id].into_iter().chain(&student.name).chain(&student.known_as);
        let words = names.flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
        Names(words.filter(|word| word.chars().count() > 1).map(str::to_lowercase).collect())
    }

    fn mask(&self, text: &str) -> String {
        let mut masked = String::with_capacity(text.len());
        for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            masked += if self.0.contains(&word.to_lowercase()) { MASK } else { word };
            masked += &piece[word.len()..];
        }
        masked
    }

    fn mask_source(&self, source: &Source) -> String {
        if is_c_or_cpp_name(&source.name) { self.mask_code(&source.text) } else { self.mask(&source.text) }
    }

    /// Only comments: a student called Max still has a variable `max`.
    fn mask_code(&self, code: &str) -> String {
        let (mut masked, mut done) = (String::new(), 0);
        for comment in tokens(code).iter().filter(|token| token.kind == Kind::Comment) {
            masked += &code[done..comment.start];
            masked += &self.mask(comment.text);
            done = comment.range().end;
        }
        masked + &code[done..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn max() -> (Student, Source) {
        let student = Student { id: "s123".into(), name: Some("Max Ötvös".into()), known_as: Vec::new() };
        (student, Source { name: "max.c".into(), text: "// MAX ötvös, s123. Maximum.\nint max\n".into() })
    }

    #[test]
    fn names_are_masked_in_comments_but_not_in_code() {
        let (student, source) = max();
        assert_eq!(Names::of(&student).mask_source(&source), "// ███ ███, ███. Maximum.\nint max\n");
    }

    #[test]
    fn a_mend_of_disguised_source_changes_only_what_the_ta_changed() {
        let (student, source) = max();
        let edited = Names::of(&student).mask_source(&source).replace("int max", "int max;");
        assert_eq!(undo(&student, &source, &edited), "// MAX ötvös, s123. Maximum.\nint max;\n");
    }
}
