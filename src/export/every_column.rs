//! Fills every column of a gradebook that is one assignment's, and says which assignments found none.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::column::{Column, own_column};
use super::gradebook::{FillOptions, Filled, fill, fill_column, header_of};
use crate::intake::columns::Header;
use crate::intake::identity::{Site, site_key, words};
use crate::intake::table::Table;
use crate::printable::one_line;
use crate::results::{Folder, Grade};

/// One assignment's marks, on their way to a gradebook.
pub struct Sending<'a> {
    pub name: &'a str,
    pub grades: Vec<&'a Grade>,
    pub options: FillOptions<'a>,
}

pub fn fill_every_column(table: &Table, folder: &Folder, all: &[Sending]) -> Result<Filled> {
    let header = header_of(table)?;
    if header.site == Some(Site::Moodle) {
        let Sending { name, grades, options } = owner_of_worksheet(table, header, all)?;
        let filled = fill(table, folder, grades, options)?;
        return Ok(Filled { account: format!("{}: {}", one_line(name), filled.account), ..filled });
    }
    let columns: Vec<_> = all.iter().map(|sending| own_column(table, header, &sending.options)).collect();
    let (mut latest, mut accounts) = (None::<Vec<u8>>, Vec::new());
    let (mut summary, mut unfilled) = (String::new(), String::new());
    for (Sending { name, grades, options }, column) in all.iter().zip(&columns) {
        let filled = || {
            let at = *column.as_ref().map_err(|error| anyhow::anyhow!("{error}"))?;
            let heading = &header.names[at];
            let claims = columns.iter().flatten().filter(|&&other| other == at).count();
            ensure!(claims == 1, "`{heading}` fits another assignment too");
            // Marks are spelt as the site's own numbers are, and not as the last column's were.
            let column = Column::at(table, header, at, options)?;
            let scale = column.max.map_or("not scaled".into(), |max| format!("out of {max}"));
            let line = one_line(&format!("{name}: `{}`, {scale}", column.title));
            // Each column is filled in what the last one left, since filling can add cells to a short row.
            let again = latest.as_deref().map(Table::parse).transpose()?;
            fill_column(again.as_ref().unwrap_or(table), column, folder, grades, options).map(|it| (line, it))
        };
        match filled() {
            Ok((line, Filled { bytes, account })) => {
                summary += &format!("  {line}\n");
                latest = Some(bytes);
                accounts.push(format!("{}: {account}", one_line(name)));
            }
            Err(error) => unfilled += &format!("  {}\n", one_line(&format!("{name}: {error:#}"))),
        }
    }
    let advice = "give each its `column` in course.toml, or fill it with --assignment and --column";
    let Some(bytes) = latest else { bail!("no column was filled; {advice}:\n{}", unfilled.trim_end()) };
    // A term's accounts are long, so what must be checked comes last, where it stays on the screen.
    accounts.push(format!("The columns filled:\n{summary}"));
    accounts.extend((!unfilled.is_empty()).then(|| format!("Not filled ({advice}):\n{unfilled}")));
    Ok(Filled { bytes, account: accounts.join("\n") })
}

/// A Moodle worksheet is for one assignment and does not name it, but only that one has its participants' numbers.
fn owner_of_worksheet<'s, 'a>(
    table: &Table,
    header: &Header,
    all: &'s [Sending<'a>],
) -> Result<&'s Sending<'a>> {
    // The name must agree too, since a group's number can be a participant's.
    let participant = |name: &Option<String>, keys: &[String]| {
        let key = keys.iter().find(|key| matches!(site_key(key), Some((Site::Moodle, _))))?;
        Some((key.clone(), words(name.as_ref()?)))
    };
    let people = table.rows.iter().filter_map(|row| header.person(row));
    let listed: HashSet<_> = people.filter_map(|person| participant(&person.name, &person.keys)).collect();
    let is_owner = |sending: &&Sending| {
        let students =
            sending.grades.iter().filter(|it| it.marks.assignment.is_some()).map(|it| &it.marks.student);
        students.filter_map(|it| participant(&it.name, &it.known_as)).any(|it| listed.contains(&it))
    };
    match all.iter().filter(is_owner).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ => {
            let names: Vec<_> = all.iter().map(|sending| sending.name).collect();
            bail!(
                "a Moodle worksheet is for one assignment; say which with --assignment: {}",
                names.join(", ")
            )
        }
    }
}
