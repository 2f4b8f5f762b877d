//! What TAs said on lines of the source, and finding those lines again in work that was handed in anew.

use serde::{Deserialize, Serialize};

use super::decisions::{Action, Decision};
use super::grade::Grade;
use crate::model::note::Place;
use crate::model::submission::Source;

/// A line with fewer letters and digits, such as `}`, could be any of many in other work.
const FEWEST_TELLING: usize = 5;

/// A line as it was when a TA wrote on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SourceLine {
    pub file: String,
    pub number: usize,
    pub code: String,
    /// For a line that could be any of many: the nearest one above it that could not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub below: Option<Box<SourceLine>>,
}

/// A comment, or a remark that was given on a line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pinned {
    /// Of its decision.
    pub id: String,
    pub by: String,
    pub text: String,
    /// What a remark counts under.
    pub criterion: Option<String>,
    pub line: Option<SourceLine>,
    /// Where that line is now. It is `None` if the line is gone, and in a grade that has no sources.
    pub place: Option<Place>,
}

impl SourceLine {
    pub fn of(source: &Source, number: usize) -> Option<SourceLine> {
        let line = |(code, number): (&str, usize)| SourceLine {
            file: source.name.clone(),
            number,
            code: code.trim().to_owned(),
            below: None,
        };
        let lines = || source.text.lines().zip(1..=number).map(line);
        let own = lines().find(|it| it.number == number)?;
        let below =
            if own.is_telling() { None } else { lines().filter(SourceLine::is_telling).last().map(Box::new) };
        Some(SourceLine { below, ..own })
    }

    fn is_telling(&self) -> bool {
        self.code.chars().filter(|it| it.is_alphanumeric()).count() >= FEWEST_TELLING
    }

    /// The nearest line with the same code, in a file of the same name if there is one.
    fn find(&self, sources: &[Source], is_same_work: bool) -> Option<Place> {
        if !is_same_work && !self.is_telling() {
            return self.find_below(self.below.as_deref()?, sources);
        }
        let lines =
            sources.iter().flat_map(|source| source.text.lines().zip(1..).map(move |it| (source, it)));
        let alike = lines.filter(|(_, (code, _))| code.trim() == self.code);
        let (source, (_, line)) = alike
            .min_by_key(|(source, (_, number))| (source.name != self.file, self.number.abs_diff(*number)))?;
        Some(Place { file: source.name.clone(), line })
    }

    /// It must still be as far below the other line as it was.
    fn find_below(&self, other: &SourceLine, sources: &[Source]) -> Option<Place> {
        let Place { file, line } = other.find(sources, false)?;
        let line = line.checked_add(self.number.checked_sub(other.number)?)?;
        let now = SourceLine::of(sources.iter().find(|it| it.name == file)?, line)?;
        (now.code == self.code).then_some(Place { file, line })
    }
}

impl Pinned {
    /// With its file and line, for where the source is not shown.
    pub fn in_words(&self) -> String {
        match (&self.place, &self.line) {
            (Some(Place { file, line }), _) | (_, Some(SourceLine { file, number: line, .. })) => {
                format!("{file}:{line}: {}", self.text)
            }
            _ => self.text.clone(),
        }
    }
}

/// The remarks must have been applied first, since their words may have changed since they were given.
pub(super) fn of(grade: &Grade) -> Vec<Pinned> {
    let pinned = |decision: &Decision, text: String| {
        let is_same_work = decision.work == grade.marks.digest;
        Pinned {
            id: decision.id.clone(),
            by: decision.by.clone(),
            text,
            criterion: decision.criterion.clone(),
            line: decision.line.clone(),
            place: decision.line.as_ref().and_then(|line| line.find(&grade.marks.sources, is_same_work)),
        }
    };
    let remarks = grade.standing(Action::Apply).filter(|it| it.line.is_some()).filter_map(|decision| {
        let given = grade.given.iter().find(|given| given.decisions.contains(&decision.id))?;
        Some(pinned(decision, given.remark.text.clone()))
    });
    grade.standing(Action::Comment).map(|it| pinned(it, it.why.clone())).chain(remarks).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_found_again_in_new_work_unless_it_could_be_any() {
        let source = |name: &str, text: &str| [Source { name: name.into(), text: text.into() }];
        let (before, after) = (source("a.c", "total++;\n}\n"), source("b.c", "// new\n}\n  total++;\n"));
        let found = |number, work: &[Source], is_same| {
            SourceLine::of(&before[0], number).unwrap().find(work, is_same).map(|place| place.line)
        };
        assert_eq!([found(1, &before, true), found(2, &before, true)], [Some(1), Some(2)]);
        assert_eq!([found(1, &after, false), found(2, &after, false)], [Some(3), None]);
        assert_eq!(found(2, &source("a.c", "}\n}\ntotal++;\n}\n"), false), Some(4));
        assert_eq!([0, 3].map(|number| SourceLine::of(&before[0], number)), [None, None]);
    }
}
