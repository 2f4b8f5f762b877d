//! The report as web pages. The files that `grader run` writes and the pages that `grader review` serves
//! are the same, except that a `Desk` adds the forms.

mod charts;
mod class;
mod diff;
mod hand;
mod mistakes;
mod program;
pub mod similar;
mod source;
mod student;
mod term;

use std::fmt;

use anyhow::Result;
use askama::filters::{Escaper, Html};

use crate::digest::Digest;
use crate::model::marks::{Mark, Marks, Status};
use crate::printable::printable;
use crate::results::{Class, Grade, assignment_slug, slug};
use crate::term::{Row, Term};

const STYLE: &str = concat!(include_str!("base.css"), include_str!("student.css"));
const CLASS_STYLE: &str =
    concat!(include_str!("class.css"), include_str!("term.css"), include_str!("review.css"));
const SCRIPT: &str = concat!(include_str!("report.js"), include_str!("review.js"));

const STAMP: &str = "<!-- grader";

pub struct Site<'a> {
    pub class: &'a Class,
    pub term: Option<&'a Term<'a>>,
    pub desk: Option<&'a Desk>,
    /// Fetches a grade's sources and evidence, which are held for one student at a time.
    pub in_full: &'a (dyn Fn(&Grade) -> Result<Grade> + Sync),
}

/// The TA who is reviewing.
pub struct Desk {
    pub ta: String,
    pub hides_names: bool,
    pub share: Share,
}

/// One TA's share of the queue: the `number`th of `of`.
#[derive(Clone, Copy)]
pub struct Share {
    pub number: u64,
    pub of: u64,
}

#[derive(Clone, Copy)]
pub enum Page<'a> {
    Home,
    Class(&'a [Grade]),
    /// One assignment's grades, and the student's place among them.
    Student(&'a [Grade], usize),
    Feedback(&'a Grade),
    /// The same, for marking one criterion by hand. Only `grader review` has these.
    Hand(&'a [Grade], usize, &'a Mark),
    Person(&'a Term<'a>, &'a Row<'a>),
    Style,
    Script,
}

/// The student's self-contained feedback page.
pub fn feedback_html(marks: &Marks) -> Result<String> {
    feedback_page(&Grade::from(marks.clone()))
}

pub fn feedback_page(grade: &Grade) -> Result<String> {
    student::feedback(grade)
}

impl<'a> Site<'a> {
    pub fn pages(&self) -> Vec<Page<'a>> {
        let mut pages = vec![Page::Home, Page::Style, Page::Script];
        for grades in self.class.by_assignment() {
            pages.push(Page::Class(grades));
            for at in (0..grades.len()).filter(|at| has_page(self.desk, &grades[*at])) {
                pages.extend([Page::Student(grades, at), Page::Feedback(&grades[at])]);
            }
        }
        if let Some(term) = self.shown_term() {
            pages.extend(term.rows.iter().map(|row| Page::Person(term, row)));
        }
        pages
    }

    pub fn page_at(&self, path: &str) -> Option<Page<'a>> {
        if !path.starts_with("hand/") {
            return self.pages().into_iter().find(|page| page.path() == path);
        }
        let students =
            self.class.by_assignment().flat_map(|grades| (0..grades.len()).map(move |at| (grades, at)));
        let mut pages = students.flat_map(|(grades, at)| {
            grades[at]
                .marks
                .criteria
                .iter()
                .filter(|mark| mark.manual)
                .map(move |mark| Page::Hand(grades, at, mark))
        });
        pages.find(|page| page.path() == path)
    }

    pub fn render(&self, page: Page) -> Result<String> {
        match page {
            Page::Home => class::home(self),
            Page::Class(grades) => class::page(self, grades, "../"),
            Page::Student(grades, at) => student::page(self, grades, at),
            Page::Feedback(grade) => feedback_page(&self.in_full_or_outline(grade)),
            Page::Hand(grades, at, mark) => hand::page(self, grades, at, mark),
            Page::Person(term, row) => term::PersonPage::new(self, term, row).html(),
            Page::Style => Ok([STYLE, CLASS_STYLE].concat()),
            Page::Script => Ok(SCRIPT.to_owned()),
        }
    }

    /// A last line for the page, which changes with anything that it shows. A file that ends with it is
    /// whole and up to date, and need not be drawn again.
    pub fn stamp(&self, page: Page) -> String {
        let Class { records, grades, moves, strays, .. } = self.class;
        let shown = match page {
            Page::Style | Page::Script => {
                return format!("/* {} */\n", Digest::of(&(STYLE, CLASS_STYLE, SCRIPT)));
            }
            Page::Home | Page::Class(_) | Page::Hand(..) => {
                let versions: Vec<_> = grades.iter().map(|grade| &grade.version).collect();
                Digest::of(&(
                    versions,
                    format!("{records:?}"),
                    moves,
                    strays,
                    self.term.map(|term| &term.course),
                ))
            }
            Page::Student(grades, at) => Digest::of(&(
                &grades[at].version,
                self.title(&grades[at]),
                student::Steps::new(self, grades, at),
            )),
            Page::Feedback(grade) => Digest::of(&grade.version),
            Page::Person(term, row) => term::PersonPage::new(self, term, row).digest(),
        };
        format!("\n{STAMP} {} {} -->\n", env!("CARGO_PKG_VERSION"), shown.short())
    }

    pub fn is_stamped(page: &str) -> bool {
        page.lines().next_back().is_some_and(|line| line.starts_with(STAMP))
    }

    /// Whether the page at this path is drawn from the term, which takes work to make.
    pub fn needs_term(path: &str) -> bool {
        path == Page::Home.path() || path.starts_with(term::PEOPLE)
    }

    /// A person's other marks would tell who they are, so hidden names hide the term.
    fn shown_term(&self) -> Option<&'a Term<'a>> {
        self.term.filter(|_| !self.desk.is_some_and(|desk| desk.hides_names))
    }

    /// One damaged file must not keep the class from its report.
    fn in_full_or_outline(&self, grade: &Grade) -> Grade {
        (self.in_full)(grade).unwrap_or_else(|_| {
            let mut outline = grade.clone();
            outline.marks.problem =
                Some("The reasons for these marks were lost. Grade again to see them.".into());
            outline
        })
    }

    fn title<'g>(&'g self, grade: &'g Grade) -> &'g str {
        let assignment = grade.marks.assignment.as_deref();
        let title = self.class.record(assignment).map(|record| record.title.as_str());
        title.or(assignment).unwrap_or("Assignment unknown")
    }

    fn is_in_queue(&self, grade: &Grade) -> bool {
        grade.needs_review() && self.is_in_share(grade)
    }

    fn is_in_share(&self, grade: &Grade) -> bool {
        self.desk.is_none_or(|desk| desk.share.holds(grade))
    }
}

impl Page<'_> {
    /// From the results folder, and in the address alike.
    pub fn path(self) -> String {
        match self {
            Page::Home => "index.html".into(),
            Page::Class(grades) => {
                format!("report/{}.html", assignment_slug(grades[0].marks.assignment.as_deref()))
            }
            Page::Student(grades, at) => student_path(&grades[at]),
            Page::Feedback(grade) => format!("feedback/{}.html", grade.slug()),
            Page::Hand(grades, at, mark) => hand_path(&grades[at], mark),
            Page::Person(_, row) => term::person_path(row),
            Page::Style => "report/style.css".into(),
            Page::Script => "report/report.js".into(),
        }
    }
}

impl Share {
    pub const WHOLE: Share = Share { number: 1, of: 1 };

    fn holds(self, grade: &Grade) -> bool {
        grade.lot % self.of == self.number - 1
    }
}

/// A roster can list thousands who handed in nothing, and a file for each of them would say nothing more.
fn has_page(desk: Option<&Desk>, grade: &Grade) -> bool {
    desk.is_some() || grade.marks.status != Status::Missing || !grade.decisions.is_empty()
}

fn student_path(grade: &Grade) -> String {
    format!("report/{}.html", grade.slug())
}

fn hand_path(grade: &Grade, mark: &Mark) -> String {
    format!("hand/{}/{}.html", grade.slug(), slug(&mark.id))
}

/// One of the grader's sentences as HTML, with what it puts in backticks set as code. Within double quotes
/// stands what a program printed, whose backticks are its own.
fn prose(text: impl AsRef<str>) -> Result<String, fmt::Error> {
    let (mut html, mut rest) = (String::new(), text.as_ref());
    while let Some(at) = rest.find(['`', '"']) {
        let (sign, after) = rest[at..].split_at(1);
        match after.split_once(sign) {
            Some((code, after)) if sign == "`" => {
                Visible.write_escaped_str(&mut html, &rest[..at])?;
                html += "<code class=\"word\">";
                Visible.write_escaped_str(&mut html, code)?;
                html += "</code>";
                rest = after;
            }
            closed => {
                let after = closed.map_or(after, |(_, after)| after);
                Visible.write_escaped_str(&mut html, &rest[..rest.len() - after.len()])?;
                rest = after;
            }
        }
    }
    Visible.write_escaped_str(&mut html, rest).map(|()| html)
}

/// How the templates write every value: as text and never markup, with invisible characters drawn.
#[derive(Clone, Copy)]
pub struct Visible;

impl Escaper for Visible {
    fn write_escaped_str<W: fmt::Write>(&self, out: W, text: &str) -> fmt::Result {
        if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return Html.write_escaped_str(out, text);
        }
        Html.write_escaped_str(out, &printable(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_sets_quoted_code_and_lets_no_markup_through() {
        let html = prose("<b> `<i>\r` and `").unwrap();
        assert_eq!(html, "&#60;b&#62; <code class=\"word\">&#60;i&#62;&#60;CR&#62;</code> and `");
    }

    #[test]
    fn a_quoted_line_keeps_its_backticks() {
        let html = prose("got \"type `q` to quit\" in `f`").unwrap();
        assert_eq!(html, "got &#34;type `q` to quit&#34; in <code class=\"word\">f</code>");
    }
}
