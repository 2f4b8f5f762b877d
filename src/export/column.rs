//! Chooses the gradebook's column to fill, and learns its maximum and how it spells numbers.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::FillOptions;
use crate::intake::columns::{Header, squashed};
use crate::intake::identity::{Site, words};
use crate::intake::table::Table;
use crate::model::points::Points;

pub struct Column {
    pub at: usize,
    /// The heading without what the site adds to it.
    pub title: String,
    pub max: Option<Points>,
    /// Moodle's column of feedback comments.
    pub comments: Option<usize>,
    decimal_mark: char,
    has_two_places: bool,
}

impl Column {
    pub fn choose(table: &Table, header: &Header, request: &FillOptions) -> Result<Column> {
        Column::at(table, header, find(table, header, request)?, request)
    }

    pub fn at(table: &Table, header: &Header, at: usize, request: &FillOptions) -> Result<Column> {
        let (title, stated) = (title(header, at), stated_max(table, header, at));
        let max = match (request.out_of, stated) {
            // A maximum with three decimals is refused, since `1,000` means one in some countries and a
            // thousand in others.
            (None, Some(stated)) => Some(
                number(stated)
                    .filter(|_| decimals(stated).is_none_or(|(_, places)| places != 3))
                    .with_context(|| {
                        format!("cannot tell what `{title}` is worth from `{stated}`; say it with --out-of")
                    })?,
            ),
            (out_of, _) => out_of,
        };
        ensure!(
            max.is_none_or(|max| max > Points::ZERO),
            "`{title}` is worth no points, so every mark would be 0; say what it is worth with --out-of"
        );
        let worksheet = header.worksheet.as_ref();
        ensure!(
            max.is_some() || worksheet.is_none_or(|it| it.scale.is_none()),
            "this assignment is graded on a scale of words; set it to points in Moodle and download the worksheet again"
        );
        // New marks are spelt like the numbers in this column, or failing that like any others in the file.
        let own = stated.into_iter().chain(table.rows.iter().map(|row| row.get(at)));
        let cells = table.rows.iter().flat_map(|row| row.cells.iter().zip(&header.roles));
        let others = cells.filter(|(_, role)| role.is_none()).map(|(cell, _)| cell.text.as_str());
        let sample = own.chain(others).filter(|cell| number(cell).is_some()).find_map(decimals);
        Ok(Column {
            at,
            title,
            max,
            comments: worksheet.and_then(|it| it.comments).filter(|&other| other != at),
            decimal_mark: sample.map_or(if table.separator == ';' { ',' } else { '.' }, |(mark, _)| mark),
            has_two_places: sample.is_some_and(|(_, places)| places == 2),
        })
    }

    pub fn spell(&self, points: Points) -> String {
        let text = points.to_string();
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        match self.has_two_places {
            true => format!("{whole}{}{fraction:0<2}", self.decimal_mark),
            false => text.replace('.', &self.decimal_mark.to_string()),
        }
    }
}

/// A cell as a number. Its last `.` or `,` is the decimal mark, as it is to Canvas.
pub fn number(cell: &str) -> Option<Points> {
    let cell: String = cell.nfkc().filter(|letter| !matches!(letter, ' ' | '\'' | '’')).collect();
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((&cell, "0"));
    let whole = whole.replace(if cell[whole.len()..].starts_with('.') { ',' } else { '.' }, "");
    cell.contains(|letter: char| letter.is_ascii_digit())
        .then(|| format!("{whole}.{fraction}").parse().ok())
        .flatten()
}

/// A number's decimal mark, and how many places follow it.
fn decimals(number: &str) -> Option<(char, usize)> {
    let at = number.rfind(['.', ','])?;
    Some((number[at..].chars().next()?, number.len() - at - 1))
}

/// The column that is one assignment's among several. Being the only column is not enough for that.
pub fn own_column(table: &Table, header: &Header, request: &FillOptions) -> Result<usize> {
    let choices: Vec<usize> =
        open_columns(header).filter(|&at| header.site.is_none() || takes_marks(table, header, at)).collect();
    let names = request.column.map_or(request.assignment, |column| [column; 2]);
    let [by_title, by_name] = names.map(|name| called(header, &choices, name));
    // Where the title and the name find different columns, neither is believed.
    let mut found: Vec<usize> = by_title.intersection(&by_name).copied().collect();
    if found.is_empty() {
        found.extend(by_title.union(&by_name));
    }
    match found[..] {
        [only] => Ok(only),
        [] => {
            let how = request.column.map_or("after it".into(), |column| format!("`{column}`"));
            match names.iter().map(|name| named(header, &choices, name)).find(|near| !near.is_empty()) {
                Some(near) => bail!("no column is named {how}, though it may be {}", listed(header, &near)),
                None => bail!("no column is named {how}"),
            }
        }
        ref several => bail!("it could be any of {}", listed(header, several)),
    }
}

/// The columns whose title is this name, or has it as a part, as `Lab 1: Loops` has `lab1`. Holding its words is
/// not enough, since `Pre-lab 1` and `Lab 1 quiz` are other work, whose marks would be lost.
fn called(header: &Header, choices: &[usize], name: &str) -> BTreeSet<usize> {
    let is_name = |text: &str| !words(text).is_empty() && words(text).concat() == words(name).concat();
    let those = |fits: &dyn Fn(usize) -> bool| -> BTreeSet<usize> {
        choices.iter().copied().filter(|&at| fits(at)).collect()
    };
    let whole = those(&|at| is_name(&title(header, at)) || is_name(&header.names[at]));
    if !whole.is_empty() {
        return whole;
    }
    those(&|at| title(header, at).replace(" - ", ":").split([':', '(', ')', '–', '—']).any(is_name))
}

/// The columns that say nothing of who the student is.
fn open_columns(header: &Header) -> impl Iterator<Item = usize> {
    (0..header.names.len()).filter(|&at| header.roles[at].is_none() && !header.names[at].is_empty())
}

fn listed(header: &Header, columns: &[usize]) -> String {
    columns.iter().map(|&at| format!("`{}`", header.names[at])).collect::<Vec<_>>().join(", ")
}

fn find(table: &Table, header: &Header, request: &FillOptions) -> Result<usize> {
    let open = || open_columns(header);
    let mut choices: Vec<usize> = open().filter(|&at| takes_marks(table, header, at)).collect();
    let is_certain = !choices.is_empty();
    if !is_certain {
        choices = open().collect();
    }
    ensure!(!choices.is_empty(), "it has no column for marks; export it with the assignment's column");
    let list = |columns: &[usize]| listed(header, columns);
    let Some(wanted) = request.column else {
        let mut named = request.assignment.iter().map(|name| named(header, &choices, name));
        return match (&choices[..], named.find(|found| !found.is_empty()).as_deref()) {
            ([only], _) if is_certain => Ok(*only),
            (_, Some([only])) => Ok(*only),
            _ => own_column(table, header, request)
                .map_err(|_| anyhow!("say which column to fill with --column: {}", list(&choices))),
        };
    };
    let mut found: Vec<usize> =
        open().filter(|&at| squashed(&header.names[at]) == squashed(wanted)).collect();
    if found.is_empty() {
        found = named(header, &choices, wanted);
    }
    match found[..] {
        [only] => Ok(only),
        [] => bail!("it has no column `{wanted}`; its columns for marks are {}", list(&choices)),
        _ => bail!("`{wanted}` could be any of {}; give the whole heading", list(&found)),
    }
}

/// The columns with that title, or else those whose title holds its words. Whole words are compared, so
/// that `Lab 1` does not find `Lab 10`.
fn named(header: &Header, choices: &[usize], wanted: &str) -> Vec<usize> {
    let wanted = words(wanted);
    let those = |fits: &dyn Fn(Vec<String>) -> bool| -> Vec<usize> {
        choices.iter().copied().filter(|&at| fits(words(&title(header, at)))).collect()
    };
    let exact = those(&|title| title.concat() == wanted.concat());
    if !exact.is_empty() || wanted.is_empty() {
        return exact;
    }
    those(&|title| title.windows(wanted.len()).any(|part| part == wanted))
}

/// Whether the column is one that the site takes marks from, as opposed to a total or a date.
fn takes_marks(table: &Table, header: &Header, at: usize) -> bool {
    let name = &header.names[at];
    match header.site {
        Some(Site::Canvas) => title(header, at) != *name,
        Some(Site::Blackboard) => name.contains('|') && !name.to_lowercase().contains(": up to"),
        Some(Site::Brightspace) => squashed(name).contains("pointsgrade"),
        Some(Site::Moodle) if header.names.iter().any(|name| squashed(name) == "grade") => {
            squashed(name) == "grade"
        }
        // In any language, the grade stands before the maximum, which is the same number in every row.
        Some(Site::Moodle) => {
            (0..header.names.len()).rfind(|&other| constant(table, header, other).is_some()) == Some(at + 1)
        }
        None => matches!(squashed(name).as_str(), "grade" | "mark" | "marks" | "score" | "points"),
    }
}

fn title(header: &Header, at: usize) -> String {
    static ADDED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\s*(?:\([0-9]+\)|(?:\[[^\[]*\]\s*)?\|\s*[0-9]+|Points Grade\s*(?:<.*>)?)$")
            .expect("a valid pattern")
    });
    let name = &header.names[at];
    if header.site.is_some() { ADDED.replace(name, "").into_owned() } else { name.clone() }
}

fn stated_max<'a>(table: &'a Table, header: &'a Header, at: usize) -> Option<&'a str> {
    static IN_HEADING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)Max[ _]?Points[:_ ]*([0-9.,]*[0-9])|\[[^\[:]*:\s*([0-9.,]*[0-9])[^\[]*\]\s*\|")
            .expect("a valid pattern")
    });
    match header.site? {
        // The label "Points Possible" is translated, so that row is found as the one above the students
        // that has a number.
        Site::Canvas => {
            let above = table.rows.iter().take_while(|row| header.person(row).is_none());
            above.map(|row| row.get(at)).find(|cell| cell.contains(char::is_numeric))
        }
        Site::Moodle => match header.names.iter().position(|name| squashed(name) == "maximumgrade") {
            Some(max) => table.rows.iter().find(|row| header.person(row).is_some()).map(|row| row.get(max)),
            None => constant(table, header, at + 1),
        },
        Site::Blackboard | Site::Brightspace => {
            Some(IN_HEADING.captures(&header.names[at])?.iter().skip(1).flatten().next()?.as_str())
        }
    }
}

/// The number that every student has in this column, if there is one.
fn constant<'a>(table: &'a Table, header: &Header, at: usize) -> Option<&'a str> {
    let mut cells = table.rows.iter().filter(|row| header.person(row).is_some()).map(|row| row.get(at));
    let first = cells.next()?;
    (number(first).is_some() && cells.all(|cell| number(cell) == number(first))).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_each_country_writes_them() {
        for cell in ["1000.5", "1,000.50", "1.000,50", "1\u{202f}000,50", "1'000.50", "１０００.５"] {
            assert_eq!(number(cell), "1000.5".parse().ok(), "{cell}");
        }
        assert_eq!(["", "-", "EX", "5 Oct"].map(number), [None; 4]);
    }
}
