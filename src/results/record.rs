//! What the results say about an assignment as a whole.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// How an assignment was last graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub name: String,
    pub title: String,
    /// Where the rubric was at the time, or `None` for a built-in. The folder keeps its own copy to grade mends with.
    pub rubric: Option<PathBuf>,
    pub fingerprint: String,
    pub compiler: Option<String>,
    pub protections: Vec<String>,
}
