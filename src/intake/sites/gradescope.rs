//! Gradescope: a folder `submission_ID` for each submission, and a YAML file that says whose each is.
//!
//! That file is read line by line. Real ones have stray `...` lines that stop a YAML parser, and
//! nearly all of it is old test output that is of no use here.

use std::collections::HashMap;

use jiff::Timestamp;

use super::layout::{Download, Sorted};
use crate::intake::entry::Content;
use crate::intake::handin::Upload;
use crate::intake::ids::id_from;
use crate::intake::limits;
use crate::model::flag::Flag;
use crate::model::submission::{HandedIn, Student};
use crate::text;

pub const METADATA: &str = "submission_metadata.yml";

pub fn sort(mut files: Vec<Upload>, _: &Download) -> Sorted {
    let mut sorted = Sorted::new("a Gradescope export");
    let mut records = HashMap::new();
    for file in files.extract_if(.., |file| file.name == METADATA) {
        let bytes = file.entry.read(limits::LIST).unwrap_or_default();
        records = read_metadata(&text::decode(&bytes).unwrap_or_default());
        sorted.ignore(file, "Gradescope's list of submissions");
    }
    for file in files {
        let (folder, name) = file.name.split_once('/').unwrap_or((&file.name, &file.name));
        let record = records.get(folder).filter(|record| !record.submitters.is_empty());
        let is_folder = folder != name || matches!(file.entry.content, Content::EmptyFolder);
        if let Some(record) = record {
            // Each member of a group is graded, since each has a row in the gradebook.
            for student in record.submitters.iter().map(|submitter| submitter.student(folder)) {
                let handed_in = record.created.map_or(HandedIn::Unknown, HandedIn::At);
                let handin = sorted.handin(&student.id.clone(), || student);
                handin.attempt(handed_in).add(name, file.entry.clone());
            }
        } else if is_folder && folder.starts_with("submission_") {
            let handin = sorted.handin(folder, || Student { id: folder.to_owned(), ..Student::default() });
            handin.flags = vec![Flag::UncertainOwner(format!("{METADATA} does not say whose work this is"))];
            handin.attempt(HandedIn::Unknown).add(name, file.entry);
        } else {
            sorted.leave_unplaced(file, "it is in no submission's folder");
        }
    }
    sorted
}

#[derive(Default)]
struct Record {
    submitters: Vec<Submitter>,
    created: Option<Timestamp>,
}

#[derive(Default)]
struct Submitter {
    name: Option<String>,
    number: Option<String>,
    email: Option<String>,
}

impl Submitter {
    fn student(&self, folder: &str) -> Student {
        let known_as: Vec<String> = self.email.iter().chain(&self.number).cloned().collect();
        // Students type their own number and may get it wrong, so the email makes the safer id.
        let id = match &self.email {
            Some(email) => email.to_lowercase(),
            None => {
                id_from(self.name.as_deref().unwrap_or_default(), self.number.as_deref().unwrap_or(folder))
            }
        };
        Student { id, name: self.name.clone(), known_as }
    }
}

/// Each submission's record, by the name of its folder.
fn read_metadata(text: &str) -> HashMap<String, Record> {
    let mut records: Vec<(String, Record)> = Vec::new();
    // How far a record's own keys are indented. What lies deeper is history, test output or a submitter.
    let mut own_indent = None;
    let mut in_submitters = false;
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let content = line.trim_start();
        let indent = line.len() - content.len();
        if indent == 0 {
            if let Some(folder) = line.trim_end().strip_suffix(':').and_then(scalar) {
                records.push((folder, Record::default()));
                (own_indent, in_submitters) = (None, false);
            }
            continue;
        }
        let Some((_, record)) = records.last_mut() else { continue };
        let item = content.strip_prefix("- ");
        let Some((key, value)) = item.unwrap_or(content).trim_start_matches(':').split_once(':') else {
            continue;
        };
        if item.is_none() && indent == *own_indent.get_or_insert(indent) {
            in_submitters = key == "submitters";
            if key == "created_at" {
                record.created = scalar(value).and_then(|time| timestamp(&time));
            }
        } else if in_submitters {
            record.submitters.extend(item.map(|_| Submitter::default()));
            match (record.submitters.last_mut(), key) {
                (Some(submitter), "name") => submitter.name = scalar(value),
                (Some(submitter), "sid") => submitter.number = scalar(value),
                (Some(submitter), "email") => submitter.email = scalar(value),
                _ => {}
            }
        }
    }
    records.into_iter().collect()
}

/// A value on one line, without its quotes. `None` for null, and for a tagged or block value.
fn scalar(value: &str) -> Option<String> {
    let value = value.trim();
    let text = match value.chars().next()? {
        '\'' => value[1..].strip_suffix('\'')?.replace("''", "'"),
        '"' => serde_json::from_str(value).unwrap_or_else(|_| value.trim_matches('"').to_owned()),
        '!' | '|' | '>' | '~' => return None,
        _ if value == "null" => return None,
        _ => value.to_owned(),
    };
    Some(text.replace(char::is_control, " ")).filter(|text| !text.trim().is_empty())
}

/// Ruby puts a space before the zone: `2026-10-06 01:14:07.123456000 Z`.
fn timestamp(text: &str) -> Option<Timestamp> {
    text.replace(" UTC", "Z").replacen(' ', "T", 1).replace(' ', "").parse().ok()
}
