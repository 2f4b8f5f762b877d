//! The file that stands in for the solution in a student's copy of an assignment.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::files::{FileSet, Origin};
use crate::files::check_format;

#[derive(Serialize, Deserialize)]
pub struct Kit {
    pub format: u32,
    /// That of the whole assignment, so that students can compare it with their instructor's.
    pub fingerprint: String,
    /// What a check with this kit cannot tell, in sentences.
    pub unchecked: Vec<String>,
    /// What the reference did, by reading and then by case.
    pub recordings: BTreeMap<String, BTreeMap<String, Recording>>,
}

/// In its texts each character stands for one byte, since output need not be UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Recording {
    /// Each is `printed`, `stderr`, `typed` or `reported`, with its text.
    pub events: Vec<(String, String)>,
    /// `None` if it asked for more input.
    pub exit_status: Option<i32>,
    pub files: BTreeMap<String, String>,
    /// The data files that it removed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<String>,
    /// How often it called `srand`.
    #[serde(default)]
    pub seedings: u32,
    /// Whether it gave `srand` the time, before any draw. Only then must students do so.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_well_seeded: bool,
    /// How many blocks it left, of each kind that it left any of. Students are not asked to free those.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub left: BTreeMap<String, usize>,
}

impl Kit {
    pub const FILE: &str = "kit.json";
    pub const FORMAT: u32 = 1;

    pub(super) fn load(origin: &Origin, cases: &FileSet) -> Result<Option<Kit>> {
        let Some(bytes) = cases.get(Kit::FILE) else { return Ok(None) };
        let path = origin.case_path(Kit::FILE);
        let damaged = || format!("{path} is damaged; unpack the kit again");
        let kit: serde_json::Value = serde_json::from_slice(bytes).with_context(damaged)?;
        let format = kit["format"].as_u64().and_then(|it| it.try_into().ok()).with_context(damaged)?;
        check_format(path.as_ref(), format, Kit::FORMAT)?;
        serde_json::from_value(kit).with_context(damaged)
    }
}
