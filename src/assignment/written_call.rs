//! Fills in what a case need not say when its call is written out: its name, its function and its criterion.

use std::sync::LazyLock;

use regex::Regex;

use super::case::is_written;
use super::case_file::{Calls, Entry};
use super::rubric::Rubric;

/// One entry for each of its calls. `functions` are the names of the required ones.
pub fn one_by_one(entry: Entry, rubric: &Rubric, functions: &[String]) -> Vec<Entry> {
    let Some(Calls(calls)) = &entry.call else { return vec![entry] };
    let of_call = |call: &String| {
        let mut one = Entry { call: Some(Calls(vec![call.clone()])), ..entry.clone() };
        if !is_written(call) {
            return one;
        }
        let called = called_in(call, functions);
        let tested = called.iter().find(|it| entry.criterion.as_ref() == Some(it)).or(called.last());
        if calls.len() > 1 || one.name.is_none() {
            one.name = Some(call.lines().map(str::trim).collect::<Vec<_>>().join(" "));
        }
        one.tests = one.tests.or(tested.map(|it| vec![it.clone()]));
        let tested = one.tests.iter().flatten().next();
        one.criterion = one.criterion.or(tested.filter(|it| rubric.criterion(it).is_some()).cloned());
        // However many calls show it, a function that is wrong is one mistake.
        one.situation = one.situation.or(one.tests.as_ref().map(|all| format!("`{}`", all.join("`, `"))));
        one
    };
    calls.iter().map(of_call).collect()
}

/// The required functions that it calls, in the order in which they return.
pub fn called_in(call: &str, functions: &[String]) -> Vec<String> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(\w*)\s*\(|\)"#).expect("a fixed pattern")
    });
    let (mut open, mut returned) = (Vec::new(), Vec::new());
    for piece in PIECE.captures_iter(call) {
        match piece.get(1) {
            Some(name) => open.push(name.as_str()),
            None if &piece[0] == ")" => returned.extend(open.pop().map(String::from)),
            None => {}
        }
    }
    returned.retain(|name| functions.contains(name));
    returned
}
