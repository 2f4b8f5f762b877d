//! Moodle's grading worksheet: finds its columns in the teacher's language, and reads what a row says of
//! a student's work. The words are in `worksheet.toml`.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::DateTime;
use serde::Deserialize;

use super::dates;
use super::identity::squashed;
use super::rows::Row;
use crate::model::submission::HandedIn;

/// Where its columns are. Which of them it has depends on the assignment's settings.
pub struct Worksheet {
    pub comments: Option<usize>,
    /// It stands in place of the maximum where marks are words.
    pub scale: Option<usize>,
    status: Option<usize>,
    /// It is there once any student or group has an override, and is then filled for everyone.
    due: Option<usize>,
    changeable: Option<usize>,
    handed_in: Option<usize>,
}

/// When one student handed in, and when they had to.
#[derive(Default, PartialEq)]
pub struct Times {
    pub handed_in: HandedIn,
    pub due: Option<DateTime>,
}

impl Worksheet {
    pub fn new(headings: &[String]) -> Worksheet {
        // The first is taken, since the cut-off comes later and some languages give it the due date's name.
        let find = |known: &[String]| headings.iter().position(|heading| is_one_of(heading, known));
        let is_comments =
            |heading: &String| WORDS.comments.iter().any(|word| squashed(heading).contains(&squashed(word)));
        let (changeable, handed_in) = (find(&WORDS.changeable), find(&WORDS.handed_in));
        Worksheet {
            comments: headings.iter().rposition(is_comments),
            scale: find(&WORDS.scale),
            // Many languages have the heading "Status", so it alone does not show that its cells can be read.
            status: find(&WORDS.status).filter(|_| changeable.or(handed_in).is_some()),
            due: find(&WORDS.due),
            changeable,
            handed_in,
        }
    }

    /// Whether Moodle would skip a mark in this row.
    pub fn is_locked(&self, row: &Row) -> bool {
        self.changeable.map(|at| row.get(at)).is_some_and(|it| !it.is_empty() && !is_one_of(it, &WORDS.yes))
    }

    /// What Moodle calls the work, if that is not "Submitted for grading": a draft, for example.
    pub fn unsubmitted<'r>(&self, row: &'r Row) -> Option<&'r str> {
        self.statuses(row).next().filter(|status| !is_one_of(status, &WORDS.submitted))
    }

    /// If any date cannot be read, the time of handing in is `Unclear`, so that no penalty rests on the rest.
    pub fn times(&self, row: &Row) -> Times {
        self.read_times(row).unwrap_or_else(|why| Times { handed_in: HandedIn::Unclear(why), due: None })
    }

    /// Whether the row gives the student a deadline, and they met it.
    pub fn is_on_time(&self, row: &Row) -> bool {
        matches!(self.times(row), Times { handed_in: HandedIn::AtLocal(time), due: Some(due) } if time <= due)
    }

    /// A notice of what `grader run` cannot learn from this worksheet, if anything.
    pub fn gaps_as_roster(&self) -> Option<String> {
        gaps(&[(self.handed_in, "times of handing in"), (self.status, "extensions and drafts")])
    }

    /// Likewise for `grader export`.
    pub fn gaps_as_gradebook(&self) -> Option<String> {
        gaps(&[(self.changeable, "locked marks"), (self.status, "drafts"), (self.comments, "feedback")])
    }

    fn read_times(&self, row: &Row) -> Result<Times, String> {
        let time = |text: &str| match text {
            "" | "-" => Ok(None),
            _ => dates::without_zone(text)
                .map(Some)
                .ok_or_else(|| format!("the date in the worksheet's `{text}` cannot be read")),
        };
        let Some(handed_in) = time(self.handed_in.map_or("", |at| row.get(at)))? else {
            return Ok(Times::default());
        };
        // An extension is the only part of a status that has a date, whatever its words. It beats an override.
        let extension = self.statuses(row).find(|part| dates::has_year(part));
        let due = extension.or(self.due.map(|at| row.get(at)));
        // A site can rename a heading, and then nothing says which of the dates is the deadline.
        if due.is_none() && self.date_columns().any(|at| dates::has_year(row.get(at))) {
            return Err("the worksheet has dates for this student, but no heading `Due date`".into());
        }
        Ok(Times { handed_in: HandedIn::AtLocal(handed_in), due: time(due.unwrap_or_default())? })
    }

    /// Where the opening date and the due date are, if there are overrides: straight after the status.
    fn date_columns(&self) -> Range<usize> {
        self.status.zip(self.handed_in).map_or(0..0, |(status, end)| status + 1..end.min(status + 3))
    }

    /// The parts of a status such as "Submitted for grading - Graded - Extension granted until: ...".
    fn statuses<'r>(&self, row: &'r Row) -> impl Iterator<Item = &'r str> + use<'r> {
        let parts = self.status.map_or("", |at| row.get(at)).split(" - ");
        parts.map(|part| part.trim_matches([' ', '-'])).filter(|part| !part.is_empty())
    }
}

#[derive(Deserialize)]
struct Words {
    status: Vec<String>,
    submitted: Vec<String>,
    due: Vec<String>,
    handed_in: Vec<String>,
    changeable: Vec<String>,
    yes: Vec<String>,
    scale: Vec<String>,
    comments: Vec<String>,
}

static WORDS: LazyLock<Words> =
    LazyLock::new(|| toml::from_str(include_str!("worksheet.toml")).expect("a valid list of words"));

fn is_one_of(text: &str, known: &[String]) -> bool {
    let text = squashed(text);
    known.iter().any(|known| squashed(known) == text)
}

fn gaps(columns: &[(Option<usize>, &str)]) -> Option<String> {
    let missing: Vec<&str> = columns.iter().filter(|(at, _)| at.is_none()).map(|(_, what)| *what).collect();
    (!missing.is_empty()).then(|| {
        format!(
            "no column of the worksheet could be read for: {}; if it has one, set your language in Moodle \
             to English and download it again",
            missing.join(", ")
        )
    })
}
