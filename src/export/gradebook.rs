//! Fills one column of a course site's own gradebook file, and changes no other byte of it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use anyhow::{Context, Result, bail};

use super::column::{self, Column};
use super::comment::comment;
use crate::intake::columns::Header;
use crate::intake::identity::{Person, Site};
use crate::intake::matching::{self, Match};
use crate::intake::rows::Row;
use crate::intake::table::Table;
use crate::model::marks::Status;
use crate::model::points::Points;
use crate::printable::one_line;
use crate::results::{Folder, Grade};
use crate::term::SamePerson;

/// How many of the people whom a student may be are named in the account.
const CANDIDATES_SHOWN: usize = 3;

pub struct FillOptions<'a> {
    pub column: Option<&'a str>,
    /// The assignment's title and name, by which a column may be chosen.
    pub assignment: [&'a str; 2],
    /// The column's maximum, in place of the one that the file states.
    pub out_of: Option<Points>,
    pub includes_unreviewed_zeros: bool,
    pub same_person: &'a SamePerson,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    /// For the instructor: what was filled, and who was left out and why.
    pub account: String,
}

pub fn fill(table: &Table, folder: &Folder, grades: &[&Grade], request: &FillOptions) -> Result<Filled> {
    let column = Column::choose(table, header_of(table)?, request)?;
    fill_column(table, column, folder, grades, request)
}

pub fn fill_column(
    table: &Table,
    column: Column,
    folder: &Folder,
    grades: &[&Grade],
    request: &FillOptions,
) -> Result<Filled> {
    let header = header_of(table)?;
    let (people, rows) = people(table, header);
    let (grades, matches): (Vec<_>, Vec<_>) =
        matched(grades, &people, request.same_person).into_iter().unzip();
    if matches.iter().all(|found| matches!(found, Match::Uncertain(candidates) if candidates.is_empty())) {
        bail!("none of the graded students is in it; {}", hint(header, &people));
    }

    let mut sheet = Sheet { table, header, column, edits: Vec::new(), filled: 0, notes: BTreeMap::new() };
    let accounted_for = matching::accounted_for(&matches);
    for (grade, found) in grades.into_iter().zip(matches) {
        let id = &grade.marks.student.id;
        if let Match::Uncertain(candidates) = &found {
            let names: Vec<String> =
                candidates.iter().take(CANDIDATES_SHOWN).map(|&person| people[person].to_string()).collect();
            match names.is_empty() {
                true => sheet.note(Heading::NotListed, id.clone()),
                false => sheet.note(Heading::Uncertain, format!("{id} may be {}", names.join(" or "))),
            }
            continue;
        }
        match mark_of(grade, request) {
            Ok(points) => {
                for row in found.certain().iter().flat_map(|&person| &rows[person]) {
                    sheet.put(row, points, grade, folder)?;
                }
            }
            Err((note, line)) => sheet.note(note, line),
        }
    }
    for (at, person) in people.iter().enumerate() {
        if !accounted_for.contains(&at) && !person.is_preview() {
            sheet.note(Heading::NoSubmission, person.to_string());
        }
    }
    Ok(Filled { account: sheet.account(), bytes: sheet.finish() })
}

/// Whose each grade is. Work that was handed in for this assignment comes first. Then a TA's marks for missing work,
/// and last the work of no known assignment, each only for the people who are left. Absent students have no mark,
/// and would only make a namesake's match uncertain.
fn matched<'g>(grades: &[&'g Grade], people: &[Person], same_person: &SamePerson) -> Vec<(&'g Grade, Match)> {
    let turn = |grade: &Grade| (grade.marks.assignment.is_none(), !grade.was_handed_in());
    let mut grades: Vec<&Grade> =
        grades.iter().copied().filter(|it| it.marks.status != Status::Missing).collect();
    grades.sort_by_key(|grade| turn(grade));
    let (mut all, mut taken) = (Vec::new(), HashSet::new());
    for round in grades.chunk_by(|a, b| turn(a) == turn(b)) {
        let students: Vec<_> = round.iter().map(|grade| same_person.student(grade)).collect();
        let matches = matching::pair(&students, people);
        let claimed = matching::accounted_for(&matches);
        for ((grade, student), found) in round.iter().zip(students).zip(matches) {
            let is_taken = found.certain().iter().any(|person| taken.contains(person));
            let is_namesake =
                matches!(found, Match::Person(at) if same_person.may_be_namesakes(student, &people[at]));
            if is_taken && grade.marks.assignment.is_none() {
                continue;
            }
            let found = if is_taken || is_namesake {
                Match::Uncertain(found.certain().to_vec().into())
            } else {
                found
            };
            all.push((*grade, found));
        }
        taken.extend(claimed);
    }
    all
}

pub fn header_of(table: &Table) -> Result<&Header> {
    table.header.as_ref().context(
        "it has no header row that names the students, such as `Student`, `Username` or `Identifier`; \
         export the gradebook from the course site as CSV",
    )
}

/// The people in the gradebook, and the rows of each. A person in several sections has several rows.
fn people<'a>(table: &'a Table, header: &Header) -> (Vec<Person>, Vec<Vec<&'a Row>>) {
    let (mut people, mut rows) = (Vec::new(), Vec::<Vec<&Row>>::new());
    let mut seen: HashMap<_, usize> = HashMap::new();
    for (row, person) in table.rows.iter().filter_map(|row| Some((row, header.person(row)?))) {
        let who = (person.name.clone(), person.keys.clone());
        if let Some(&at) = seen.get(&who).filter(|_| !person.keys.is_empty()) {
            rows[at].push(row);
        } else {
            seen.insert(who, people.len());
            people.push(person);
            rows.push(vec![row]);
        }
    }
    (people, rows)
}

fn hint(header: &Header, people: &[Person]) -> &'static str {
    match header.site {
        _ if people.is_empty() => "it lists nobody",
        Some(Site::Moodle) => {
            "Moodle numbers students afresh for each assignment, so use this assignment's worksheet"
        }
        _ if people.iter().all(|person| person.name.is_none()) => {
            "export it with the students' names as well"
        }
        _ => "check that it is this course's, or grade with a --roster that gives each student's username",
    }
}

/// The points to send, or why none are.
fn mark_of(grade: &Grade, request: &FillOptions) -> Result<Points, (Heading, String)> {
    let marks = &grade.marks;
    let line = |why: Option<&String>| {
        format!("{}{}", marks.student.id, why.map(|why| format!(": {why}")).unwrap_or_default())
    };
    match marks.points() {
        None => Err((Heading::NoMark, line(marks.problem.as_ref()))),
        Some(_) if grade.held.is_some() => {
            Err((Heading::Held, line(grade.held.as_ref().map(ToString::to_string).as_ref())))
        }
        Some(_) if grade.is_unreviewed_zero() && !request.includes_unreviewed_zeros => {
            Err((Heading::Zero, line(marks.problem.as_ref().or(marks.late.as_ref().map(|late| &late.what)))))
        }
        Some(points) => Ok(points),
    }
}

/// The headings of the account, in the order shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Heading {
    Zero,
    Held,
    NoMark,
    Uncertain,
    NotListed,
    Locked,
    NoSubmission,
    Replaced,
    Capped,
    OnTime,
    NotSubmitted,
    Flagged,
}

impl Heading {
    fn heading(self) -> &'static str {
        match self {
            Heading::Zero => {
                "Held back, as zeros that nobody has reviewed (--include-unreviewed-zeros sends them)"
            }
            Heading::Held => "Held back until a TA settles it in `grader review`",
            Heading::NoMark => "Left as it was, since no mark could be given",
            Heading::Uncertain => "Left as it was, since the match is not certain",
            Heading::NotListed => "Not in the gradebook",
            Heading::Locked => "Left as it was, since the site has it excused or locked",
            Heading::NoSubmission => "Left as it was, since there is no submission",
            Heading::Replaced => "Replaced another mark",
            Heading::Capped => "Cut to the maximum, since Moodle refuses more",
            Heading::OnTime => {
                "Filled with a late penalty, though Moodle has it as on time (grade again with this --roster)"
            }
            Heading::NotSubmitted => "Filled, though Moodle does not have it as submitted",
            Heading::Flagged => "Filled, but still flagged for review",
        }
    }
}

struct Sheet<'a> {
    table: &'a Table,
    header: &'a Header,
    column: Column,
    /// Parts of the text, and what replaces each.
    edits: Vec<(Range<usize>, String)>,
    filled: usize,
    notes: BTreeMap<Heading, Vec<String>>,
}

impl Sheet<'_> {
    fn note(&mut self, note: Heading, line: String) {
        self.notes.entry(note).or_default().push(line);
    }

    fn put(&mut self, row: &Row, points: Points, grade: &Grade, folder: &Folder) -> Result<()> {
        let (id, old) = (&grade.marks.student.id, row.get(self.column.at));
        let worksheet = self.header.worksheet.as_ref();
        let is_locked = worksheet.is_some_and(|it| it.is_locked(row));
        if is_locked || ["ex", "excused", "exempt", "n/a"].contains(&old.to_lowercase().as_str()) {
            self.note(Heading::Locked, id.clone());
            return Ok(());
        }
        let mut points = self.column.max.map_or(points, |max| points.share(max, grade.marks.max));
        if let Some(max) =
            self.column.max.filter(|&max| points > max && self.header.site == Some(Site::Moodle))
        {
            self.note(Heading::Capped, format!("{id} earned {points}"));
            points = max;
        }
        if column::number(old).is_some_and(|old| old != points) {
            self.note(Heading::Replaced, format!("{id}: {old} is now {}", self.column.spell(points)));
        }
        // An extension may have been granted since the work was graded.
        if grade.marks.late_penalty() > Points::ZERO && worksheet.is_some_and(|it| it.is_on_time(row)) {
            self.note(Heading::OnTime, id.clone());
        }
        if let Some(status) = worksheet.and_then(|it| it.unsubmitted(row)) {
            self.note(Heading::NotSubmitted, format!("{id}: {status}"));
        }
        if grade.needs_review() {
            self.note(Heading::Flagged, id.clone());
        }
        let mut cells = BTreeMap::from([(self.column.at, self.column.spell(points))]);
        if let Some(at) = self.column.comments {
            cells.insert(at, comment(row.get(at), &folder.in_full(grade)?));
        }
        self.set(row, cells);
        self.filled += 1;
        Ok(())
    }

    fn set(&mut self, row: &Row, cells: BTreeMap<usize, String>) {
        let Table { text, separator, .. } = self.table;
        let end = row.cells.last().map_or(row.span.start, |cell| cell.span.end);
        let mut width = row.cells.len();
        for (at, value) in cells {
            let span = row.cells.get(at).map_or(end..end, |cell| cell.span.clone());
            // A spreadsheet may have left out the empty cells at the end of the row.
            let gap = separator.to_string().repeat((at + 1).saturating_sub(width));
            width = width.max(at + 1);
            let is_quoted =
                text[span.clone()].starts_with('"') || value.contains([*separator, '"', '\n', '\r', ' ']);
            let value = if is_quoted { format!("\"{}\"", value.replace('"', "\"\"")) } else { value };
            self.edits.push((span, gap + &value));
        }
    }

    fn account(&self) -> String {
        let site = self.header.site.map(|site| format!("{} ", site.name())).unwrap_or_default();
        let scale = match self.column.max {
            Some(max) => format!("scaled to its maximum of {max}"),
            None => "not scaled, since the file states no maximum (--out-of gives one)".into(),
        };
        let plural = if self.filled == 1 { "" } else { "s" };
        let title = one_line(&self.column.title);
        let mut account =
            format!("Filled {} mark{plural} in the {site}column `{title}`, {scale}.\n", self.filled);
        let gaps = self.header.worksheet.as_ref().and_then(|it| it.gaps_as_gradebook());
        account.extend(gaps.map(|gaps| format!("note: {gaps}\n")));
        for (note, lines) in &self.notes {
            account += &format!("\n{}:\n", note.heading());
            account.extend(lines.iter().map(|line| format!("  {}\n", one_line(line))));
        }
        account
    }

    fn finish(mut self) -> Vec<u8> {
        self.edits.sort_by_key(|(span, _)| span.start);
        let (mut text, mut done) = (String::new(), 0);
        for (span, new) in self.edits {
            text += &self.table.text[done..span.start];
            text += &new;
            done = span.end;
        }
        self.table.encoding.encode(&(text + &self.table.text[done..]))
    }
}
