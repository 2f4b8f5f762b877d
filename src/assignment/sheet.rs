//! A sheet: a rubric whose parts are ordinary assignments, which are handed in together and get one mark.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::part_names::{Closeness, closest, is_same_name, stem};
use super::{Assignment, By, Document, Origin};
use crate::digest::Digest;
use crate::model::points::Points;

/// Several assignments that are handed in together.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SheetRubric {
    /// The version of this file's format: 2.
    format: u32,
    pub title: String,
    /// The total, which the parts share by their weights.
    pub points: Points,
    #[serde(rename = "part")]
    pub parts: Vec<PartEntry>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PartEntry {
    /// The part is the assignment SHEET/NAME, whose rubric is rubrics/SHEET/NAME.toml.
    pub name: String,
    /// What students are asked to call its file, or its folder.
    pub file: String,
    /// How much it counts beside the other parts.
    pub weight: Points,
}

pub struct Sheet {
    pub origin: Origin,
    /// It changes with the rubric and with any part's fingerprint, and a kit has the same.
    pub fingerprint: String,
    pub rubric: SheetRubric,
    /// In the order of the rubric's parts.
    pub assignments: Vec<Assignment>,
}

/// What a name or a rubric's path stands for, and what one mark is given for.
pub enum Coursework {
    Single(Box<Assignment>),
    Sheet(Sheet),
}

impl SheetRubric {
    /// Gives `None` for the rubric of a single assignment.
    pub fn read(origin: &Origin) -> Result<Option<SheetRubric>> {
        if !origin.is_sheet() {
            return Ok(None);
        }
        let document = origin.rubric_document()?;
        let rubric: SheetRubric = document.parse()?;
        rubric.check(origin, &document).map(|()| Some(rubric))
    }

    /// The part that a file's stem or a folder's name stands for, if it is closer to one than to any other.
    pub fn part_named(&self, name: &str) -> Option<(usize, Closeness)> {
        closest(name, self.parts.iter().map(PartEntry::stem))
    }

    /// The parts that a file's own name and then its folders' names stand for.
    pub fn parts_in(&self, path: &str) -> impl Iterator<Item = (usize, Closeness)> {
        [stem(path)].into_iter().chain(path.rsplit('/').skip(1)).filter_map(|name| self.part_named(name))
    }

    fn check(&self, origin: &Origin, document: &Document) -> Result<()> {
        if self.parts.is_empty() || self.points <= Points::ZERO {
            let message = "a sheet needs points and at least one part";
            return Err(document.error(&["points ="], message, "give more than 0, and add a [[part]]"));
        }
        for (at, part) in self.parts.iter().enumerate() {
            let earlier = || self.parts[..at].iter();
            let rubric = origin.part(&part.name);
            let start_it = format!("start it with `grader new {} --from-solution FILE`", rubric.name);
            let faults = [
                (!is_part_name(&part.name), "this is no usable name", "use letters, digits, `-` and `_`"),
                (earlier().any(|it| it.name == part.name), "two parts have this name", "rename one"),
                (
                    earlier().any(|it| is_same_name(it.stem(), part.stem())),
                    "this part's file cannot be told from an earlier part's",
                    "give it another `file`",
                ),
                (part.weight <= Points::ZERO, "a part must count for something", "give a `weight` above 0"),
                (
                    !rubric.rubric.as_ref().is_some_and(|path| path.is_file()),
                    &format!("there is no {}", rubric.rubric_path()),
                    &start_it,
                ),
            ];
            if let Some((_, message, hint)) = faults.into_iter().find(|(is_so, ..)| *is_so) {
                return Err(document.error(&["[[part]]", &part.name], message, hint));
            }
        }
        Ok(())
    }
}

/// A dot would run into the ids of the part's criteria.
pub fn is_part_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

impl PartEntry {
    pub fn stem(&self) -> &str {
        stem(self.file.trim_end_matches('/'))
    }
}

impl Sheet {
    fn load(origin: Origin, rubric: SheetRubric) -> Result<Sheet> {
        let load = |part: &PartEntry| {
            let assignment = Assignment::load(origin.part(&part.name))?;
            let refuse = |key, message, hint| Err(assignment.rubric_error(&[key], message, hint));
            if assignment.rubric.points <= Points::ZERO {
                return refuse("points =", "a part needs points of its own", "give more than 0");
            }
            if assignment.rubric.languages.iter().any(|it| it.extension.is_empty()) {
                return refuse("extension", "a part cannot be handed in ready to run", "ask for its source");
            }
            // It would be run with only this part's files beside it.
            if assignment.rubric.has(By::Makefile) {
                return refuse("makefile", "a part cannot ask for a Makefile", "mark it `by = \"hand\"`");
            }
            Ok(assignment)
        };
        let assignments: Vec<Assignment> = rubric.parts.iter().map(load).collect::<Result<_>>()?;
        let of_parts: Vec<&String> = assignments.iter().map(|it| &it.fingerprint).collect();
        Ok(Sheet { fingerprint: Digest::of(&(&rubric, of_parts)).short(), origin, rubric, assignments })
    }

    /// The rubric as a file with no comments, which could speak of hidden cases.
    pub fn rubric_text(&self) -> Result<String> {
        toml::to_string(&self.rubric).context("cannot write the sheet's rubric")
    }
}

impl Coursework {
    pub fn find(wanted: &str) -> Result<Coursework> {
        Coursework::load(Origin::find(wanted)?)
    }

    pub fn load(origin: Origin) -> Result<Coursework> {
        Ok(match SheetRubric::read(&origin)? {
            Some(rubric) => Coursework::Sheet(Sheet::load(origin, rubric)?),
            None => Coursework::Single(Assignment::load(origin)?.into()),
        })
    }

    pub fn sheet(&self) -> Option<&Sheet> {
        if let Coursework::Sheet(sheet) = self { Some(sheet) } else { None }
    }

    /// The one assignment, or a sheet's parts.
    pub fn assignments(&self) -> &[Assignment] {
        match self {
            Coursework::Single(assignment) => std::slice::from_ref(assignment),
            Coursework::Sheet(sheet) => &sheet.assignments,
        }
    }

    pub fn origin(&self) -> &Origin {
        self.sheet().map_or_else(|| &self.assignments()[0].origin, |sheet| &sheet.origin)
    }

    pub fn name(&self) -> &str {
        &self.origin().name
    }

    pub fn title(&self) -> &str {
        self.sheet().map_or_else(|| &self.assignments()[0].rubric.title, |sheet| &sheet.rubric.title)
    }

    pub fn points(&self) -> Points {
        self.sheet().map_or_else(|| self.assignments()[0].rubric.points, |sheet| sheet.rubric.points)
    }

    pub fn fingerprint(&self) -> &str {
        self.sheet().map_or_else(|| &self.assignments()[0].fingerprint, |sheet| &sheet.fingerprint)
    }

    /// Every file by its path in a course's folder.
    pub fn laid_out(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut files: BTreeMap<_, _> =
            self.assignments().iter().flat_map(|it| it.files.laid_out(it.name())).collect();
        if let Some(sheet) = self.sheet() {
            files.insert(format!("rubrics/{}.toml", self.name()), sheet.rubric_text()?.into());
        }
        Ok(files)
    }
}
