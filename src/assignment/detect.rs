//! Tells which assignment a submission is for, from the rubrics' keywords, and for a sheet also from its files' names.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Origin, Rubric, SheetRubric};
use crate::model::submission::{Source, Submission};

/// The share of an assignment's keywords that a submission must have.
const LEAST: f64 = 0.3;
/// Below this share, the match may be chance.
const SURE: f64 = 0.6;
/// How far the best must lead the next.
const LEAD: f64 = 0.2;
/// What the name of its file counts for in telling a part of a sheet. Its keywords make up the rest.
const NAMED: f64 = 0.5;

pub struct Detector {
    known: Vec<(Origin, Signs)>,
}

/// What a submission is known by.
enum Signs {
    Keywords(Vec<String>),
    /// With the keywords of each part.
    Sheet(SheetRubric, Vec<Vec<String>>),
}

pub struct Detected<'a> {
    pub origin: &'a Origin,
    pub is_sure: bool,
}

impl Detector {
    pub fn new(origins: Vec<Origin>) -> Result<Detector> {
        let keywords = |origin: &Origin| anyhow::Ok(keywords(&origin.rubric_document()?.parse()?));
        let with_signs = |origin: Origin| {
            let signs = match SheetRubric::read(&origin)? {
                Some(sheet) => {
                    let parts = sheet.parts.iter().map(|part| keywords(&origin.part(&part.name)));
                    let parts = parts.collect::<Result<_>>()?;
                    Signs::Sheet(sheet, parts)
                }
                None => Signs::Keywords(keywords(&origin)?),
            };
            Ok((origin, signs))
        };
        Ok(Detector { known: origins.into_iter().map(with_signs).collect::<Result<_>>()? })
    }

    pub fn detect(&self, submission: &Submission) -> Option<Detected<'_>> {
        let texts: Vec<String> = submission.sources.iter().map(|source| squeezed(&source.text)).collect();
        let text = texts.concat();
        // Every sheet is measured against the most parts that the files' names show of any.
        let sheets = self.known.iter().filter_map(|(_, signs)| match signs {
            Signs::Sheet(sheet, _) => Some(named_parts(sheet, &submission.sources).len()),
            Signs::Keywords(_) => None,
        });
        let most_named = sheets.max().filter(|most| *most > 0);
        let share = |signs: &Signs| match signs {
            Signs::Keywords(words) => share(words, &text),
            Signs::Sheet(sheet, parts) => {
                let there = most_named.unwrap_or(texts.len().clamp(1, parts.len()));
                share_of_sheet(parts, &named_parts(sheet, &submission.sources), &texts, there)
            }
        };
        let mut ranked: Vec<_> = self.known.iter().map(|(origin, signs)| (share(signs), origin)).collect();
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

/// Whether the sources have so many of the rubric's keywords that it is no chance. One word is too few to tell.
pub fn has_keywords<'s>(rubric: &Rubric, sources: impl Iterator<Item = &'s Source>) -> bool {
    let text: String = sources.map(|source| squeezed(&source.text)).collect();
    rubric.keywords.len() > 1 && share(&keywords(rubric), &text) >= SURE
}

fn keywords(rubric: &Rubric) -> Vec<String> {
    rubric.keywords.iter().map(|word| squeezed(word)).collect()
}

fn share(words: &[String], text: &str) -> f64 {
    let found = words.iter().filter(|word| text.contains(word.as_str())).count();
    if found < words.len().min(2) { 0.0 } else { found as f64 / words.len().max(1) as f64 }
}

fn named_parts(sheet: &SheetRubric, sources: &[Source]) -> BTreeSet<usize> {
    sources.iter().flat_map(|it| sheet.parts_in(&it.name)).map(|(part, _)| part).collect()
}

/// The mean over as many parts as seem to be `there`, so that one part alone is told too. The keywords decide
/// between sheets that all have an `ex1.c`.
fn share_of_sheet(parts: &[Vec<String>], named: &BTreeSet<usize>, texts: &[String], there: usize) -> f64 {
    let of_part = |(part, words): (usize, &Vec<String>)| {
        let found = texts.iter().map(|text| share(words, text)).fold(0.0, f64::max);
        match named.contains(&part) {
            true if words.is_empty() => (NAMED + 1.0) / 2.0,
            true => NAMED + (1.0 - NAMED) * found,
            false if words.len() > 1 => found,
            false => 0.0,
        }
    };
    let mut shares: Vec<f64> = parts.iter().enumerate().map(of_part).collect();
    shares.sort_by(|one, other| other.total_cmp(one));
    shares.iter().take(there).sum::<f64>() / there as f64
}

/// So that `read_file`, `readFile` and "read file" are one word.
fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
