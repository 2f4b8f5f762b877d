//! A sentence about the source, and the line that it is about.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

impl Note {
    pub fn new(text: impl Into<String>) -> Note {
        Note { text: text.into(), place: None }
    }

    pub fn at(file: &str, line: usize, text: impl Into<String>) -> Note {
        Note { text: text.into(), place: Some(Place { file: file.to_owned(), line }) }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{}:{}: {}", place.file, place.line, self.text),
            None => f.write_str(&self.text),
        }
    }
}
