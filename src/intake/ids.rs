//! Makes the ids by which students are known in the results.

use std::collections::{HashMap, HashSet};
use std::ops::RangeFrom;

use super::identity;

/// An id such as `ada-quill-4101`. The site's number is always part of it, so that the id stays the
/// same when a second Ada Quill hands in.
pub fn id_from(name: &str, number: &str) -> String {
    let mut words = identity::words(name);
    words.extend((!number.is_empty()).then(|| number.to_owned()));
    if words.is_empty() { "unnamed".into() } else { words.join("-") }
}

#[derive(Default)]
pub struct TakenIds {
    ids: HashSet<String>,
    /// The numbers not yet tried after each id, so that namesakes do not all count up from 2.
    numbers: HashMap<String, RangeFrom<usize>>,
}

impl TakenIds {
    pub fn new(ids: impl Iterator<Item = String>) -> TakenIds {
        TakenIds { ids: ids.collect(), numbers: HashMap::new() }
    }

    /// Takes `wanted`, or failing that the first of `wanted-2`, `wanted-3` and so on that is free.
    pub fn claim(&mut self, wanted: &str) -> String {
        let wanted = if wanted.trim().is_empty() { "unnamed" } else { wanted };
        if self.ids.insert(wanted.to_owned()) {
            return wanted.to_owned();
        }
        let numbers = self.numbers.entry(wanted.to_owned()).or_insert(2..);
        numbers.map(|n| format!("{wanted}-{n}")).find(|id| self.ids.insert(id.clone())).unwrap_or_default()
    }
}
