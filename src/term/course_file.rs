//! Reads and checks `course.toml`, and makes each assignment's late policy from it.

use std::collections::{BTreeMap, HashSet};
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::course::{Course, Listed, Planned};
use crate::assignment::Document;
use crate::intake::identity::Person;
use crate::intake::{LatePolicy, Roster};
use crate::model::points::Points;
use crate::model::submission::{Student, Submission};
use crate::text::count;

/// It is looked for in the current folder, as `rubrics` is.
pub const COURSE_FILE: &str = "course.toml";

/// The newest format of `course.toml` that this grader reads.
const FORMAT: i64 = 1;

/// A term: who takes the course, and what each assignment counts and when it is due.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CourseFile {
    /// The version of this file's format: 1.
    #[expect(dead_code, reason = "`Document` reads it before the rest")]
    format: u32,
    /// A list of students, or the course site's gradebook export.
    roster: Option<PathBuf>,
    late: Option<LateRules>,
    /// For each group, how many of a student's lowest marks in it do not count.
    #[serde(default)]
    drop_lowest: BTreeMap<String, usize>,
    /// For a result's id that was not matched for certain: whose it is, by their id, username, email or name.
    #[serde(default)]
    same_person: BTreeMap<String, String>,
    #[serde(default, rename = "assignment")]
    assignments: Vec<AssignmentEntry>,
}

/// What lateness costs, for every assignment that has a deadline.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LateRules {
    /// Such as "America/New_York".
    time_zone: String,
    /// Of the points earned, for each day begun.
    percent_per_day: Points,
    /// The most that lateness costs.
    max_percent: Option<Points>,
    /// Such as "15 minutes". Past it, days count from the deadline.
    grace: Option<String>,
    /// For Canvas, which says "late" and gives no time.
    days_if_marked_late: Option<u16>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AssignmentEntry {
    /// As in `rubrics/NAME.toml`. Its rubric need not be written yet.
    name: String,
    /// What full marks add to the total. Give every assignment one, or none.
    weight: Option<Points>,
    /// One of the groups under `[drop_lowest]`.
    group: Option<String>,
    /// Such as "2026-10-05 23:59".
    #[schemars(with = "Option<String>")]
    deadline: Option<Value>,
    /// For a student's id, username, number, email or name: a length such as "2 days", or a later deadline.
    #[schemars(with = "Option<BTreeMap<String, String>>")]
    extensions: Option<Table>,
    /// The gradebook's column, if it is not named after the assignment.
    column: Option<String>,
}

/// All that `course.toml` says.
#[derive(Default)]
pub struct Settings {
    pub course: Course,
    pub roster: Option<PathBuf>,
    /// By assignment, for those that have a deadline.
    pub late_policies: BTreeMap<String, LatePolicy>,
}

impl Settings {
    /// `None` if the current folder has no `course.toml`.
    pub fn find() -> Result<Option<Settings>> {
        match std::fs::read(COURSE_FILE) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => Settings::parse(&bytes.with_context(|| format!("cannot read {COURSE_FILE}"))?).map(Some),
        }
    }

    /// What the instructor should know after grading one assignment by these settings.
    pub fn notices(&self, assignment: &str, submissions: &[Submission]) -> Vec<String> {
        if self.course.leaves_out(assignment) {
            return vec![format!(
                "`{assignment}` is not in {COURSE_FILE}, so it has no weight or deadline there"
            )];
        }
        self.late_policies.get(assignment).map(|policy| policy.notices(submissions)).unwrap_or_default()
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Settings> {
        let document = Document::new(COURSE_FILE.into(), bytes)?;
        let file: CourseFile = document.parse_up_to(FORMAT)?;
        file.check_assignments(&document)?;
        file.check_groups(&document)?;
        let mut late_policies = BTreeMap::new();
        for entry in &file.assignments {
            late_policies.extend(file.late_policy(entry, &document)?.map(|it| (entry.name.clone(), it)));
        }
        let roster = file.roster.as_deref().map(Roster::load).transpose().map_err(|error| {
            document.error(&["roster"], &format!("{error:#}"), "its path starts from this file's folder")
        })?;
        let planned =
            |AssignmentEntry { name, weight, group, column, .. }| Planned { name, weight, group, column };
        let course = Course {
            roster: roster.iter().flat_map(|roster| &roster.people).map(Listed::from).collect(),
            assignments: file.assignments.into_iter().map(planned).collect(),
            drop_lowest: file.drop_lowest,
            same_person: file.same_person,
        };
        for (id, who) in &course.same_person {
            let unlisted = Person { name: Some(who.clone()), ..Person::default() };
            let Person { name, keys, .. } = course.listed_as(who).unwrap_or(unlisted);
            let student = Student { id: who.clone(), name, known_as: keys };
            late_policies.values_mut().for_each(|policy| policy.pass_on_extensions(&student, id));
        }
        Ok(Settings { course, roster: file.roster, late_policies })
    }
}

impl CourseFile {
    fn check_assignments(&self, document: &Document) -> Result<()> {
        let has_weights = self.assignments.iter().any(|entry| entry.weight.is_some());
        let mut names = HashSet::new();
        for AssignmentEntry { name, weight, deadline, extensions, .. } in &self.assignments {
            let (key, message, hint) = match weight {
                _ if !names.insert(name) => (name.as_str(), "is listed twice", "keep one of the two"),
                // Its points would be added to the others' weights, which are on another scale.
                None if has_weights => ("", "has no weight, and others have", "give it one; 0 leaves it out"),
                Some(weight) if *weight < Points::ZERO => {
                    ("weight", "has a weight below 0", "0 leaves it out")
                }
                _ if extensions.is_some() && deadline.is_none() => {
                    ("extensions", "has extensions and no deadline", "add its `deadline`")
                }
                _ => continue,
            };
            return Err(document.error(&[name, key], &format!("`{name}` {message}"), hint));
        }
        Ok(())
    }

    fn check_groups(&self, document: &Document) -> Result<()> {
        for entry in &self.assignments {
            if let Some(group) = entry.group.as_ref().filter(|group| !self.drop_lowest.contains_key(*group)) {
                let message = format!("there is no group `{group}` under `[drop_lowest]`");
                let hint = Document::nearest(group, self.drop_lowest.keys().map(String::as_str));
                return Err(document.error(&[&entry.name, "group"], &message, &hint));
            }
        }
        for (group, &dropped) in &self.drop_lowest {
            let members: Vec<_> =
                self.assignments.iter().filter(|it| it.group.as_ref() == Some(group)).collect();
            if members.len() <= dropped {
                let message =
                    format!("`{group}` has {}, and drops {dropped}", count(members.len(), "assignment"));
                let hint = format!("drop fewer, or give more assignments `group = \"{group}\"`");
                return Err(document.error(&["drop_lowest", &format!("{group} =")], &message, &hint));
            }
            // Else the lowest mark may not be the best one to drop, and students' totals differ in their maximum.
            if let Some(odd) = members.iter().find(|it| it.weight.is_none() || it.weight != members[0].weight)
            {
                let message = format!("the assignments of `{group}` must all have one weight");
                let hint = "give each the same `weight`, so that any of them can be dropped";
                return Err(document.error(&[&odd.name], &message, hint));
            }
        }
        Ok(())
    }

    /// It is read as the file for `--late-policy` is, so that the two never differ in what they take.
    fn late_policy(&self, entry: &AssignmentEntry, document: &Document) -> Result<Option<LatePolicy>> {
        let Some(deadline) = &entry.deadline else { return Ok(None) };
        let Some(rules) = &self.late else {
            let hint = "add `[late]`, with a `time_zone` and a `percent_per_day`, which may be 0";
            return Err(document.error(&[&entry.name, "deadline"], "nothing says what lateness costs", hint));
        };
        let mut policy = Table::try_from(rules)?;
        policy.insert("deadline".into(), deadline.clone());
        policy.extend(entry.extensions.clone().map(|extensions| ("extensions".into(), extensions.into())));
        LatePolicy::parse(&toml::to_string(&policy)?).map(Some).map_err(|error| {
            // Its messages quote the key or the value at fault first, and give their hint last.
            let error = format!("{error:#}");
            let (message, hint) = error.rsplit_once("; ").unwrap_or((&error, "docs/term.md has an example"));
            document.error(&[&entry.name, message.split('`').nth(1).unwrap_or_default()], message, hint)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COURSE: &str = r#"format = 1
[late]
time_zone = "Europe/Lisbon"
percent_per_day = 10
[drop_lowest]
labs = 1
[[assignment]]
name = "one"
weight = 10
group = "labs"
deadline = 2026-10-05
[[assignment]]
name = "two"
weight = 10.0
group = 'labs'
deadline = "2026-10-12 17:00"
extensions = { a.quill = "2 days" }
"#;

    #[test]
    fn a_mistake_is_named_with_its_line() {
        assert_eq!(Settings::parse(COURSE.as_bytes()).unwrap().late_policies.len(), 2);
        for (from, to, line, cause) in [
            ("format = 1", "format = 2", 1, "install a newer grader"),
            ("format = 1", "format = 1\nroster = 'none.csv'", 2, "cannot read none.csv"),
            ("weight = 10.0", "wieght = 10", 14, "did you mean `weight`?"),
            ("weight = 10.0", "", 13, "`two` has no weight"),
            ("weight = 10.0", "weight = -1", 14, "below 0"),
            ("weight = 10.0", "weight = 20", 13, "must all have one weight"),
            ("\"two\"", "\"one\"", 13, "listed twice"),
            ("'labs'", "'lab'", 15, "did you mean `labs`?"),
            ("labs = 1", "labs = 2", 6, "has 2 assignments, and drops 2"),
            ("Europe/Lisbon", "Lisboa", 3, "not a time zone"),
            ("percent_per_day = 10", "percent_per_day = 110", 4, "from 0 to 100"),
            ("2026-10-12 17:00", "12/10/2026", 16, "write the year first"),
            ("deadline = \"2026-10-12 17:00\"", "", 17, "extensions and no deadline"),
            ("2 days", "soon", 17, "the extension for `a.quill`"),
            ("[late]\ntime_zone = \"Europe/Lisbon\"\npercent_per_day = 10", "\n\n", 11, "add `[late]`"),
        ] {
            let error = Settings::parse(COURSE.replace(from, to).as_bytes()).err().unwrap().to_string();
            assert!(error.contains(cause) && error.contains(&format!("course.toml:{line}:")), "{error}");
        }
    }
}
