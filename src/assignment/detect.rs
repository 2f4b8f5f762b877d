//! Tells which assignment a submission is for, from the rubrics' keywords.

use anyhow::Result;

use super::{Origin, Rubric};
use crate::model::submission::Submission;

/// The share of an assignment's keywords that a submission must have.
const LEAST: f64 = 0.3;
/// Below this share, the match may be chance.
const SURE: f64 = 0.6;
/// How far the best must lead the next.
const LEAD: f64 = 0.2;

pub struct Detector {
    known: Vec<(Origin, Vec<String>)>,
}

pub struct Detected<'a> {
    pub origin: &'a Origin,
    pub is_sure: bool,
}

impl Detector {
    pub fn new(origins: Vec<Origin>) -> Result<Detector> {
        let with_keywords = |origin: Origin| {
            let rubric: Rubric = origin.rubric_document()?.parse()?;
            Ok((origin, rubric.keywords.iter().map(|word| squeezed(word)).collect()))
        };
        Ok(Detector { known: origins.into_iter().map(with_keywords).collect::<Result<_>>()? })
    }

    pub fn detect(&self, submission: &Submission) -> Option<Detected<'_>> {
        let text: String = submission.sources.iter().map(|source| squeezed(&source.text)).collect();
        let share = |words: &[String]| {
            let found = words.iter().filter(|word| text.contains(word.as_str())).count();
            if found < words.len().min(2) { 0.0 } else { found as f64 / words.len().max(1) as f64 }
        };
        let mut ranked: Vec<_> = self.known.iter().map(|(origin, words)| (share(words), origin)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (best, origin) = *ranked.first()?;
        let next = ranked.get(1).map_or(0.0, |next| next.0);
        // A course that has one assignment of its own most likely means that one.
        let mut own = ranked.iter().filter(|(_, origin)| origin.rubric.is_some());
        match own.next().filter(|_| own.next().is_none()) {
            Some((share, origin)) if best < SURE || *share == best => {
                Some(Detected { origin, is_sure: *share >= SURE })
            }
            _ => (best >= LEAST && best - next >= LEAD).then_some(Detected { origin, is_sure: best >= SURE }),
        }
    }
}

/// So that `read_file`, `readFile` and "read file" are one word.
fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
