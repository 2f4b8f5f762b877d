//! What a number in a program's output looks like, and when two are the same.

use std::sync::LazyLock;

use regex::Regex;

/// Every pattern here is built on this one.
macro_rules! digits {
    () => {
        r"[0-9]+(?:\.[0-9]+)?"
    };
}

/// For a place where a number is known to stand.
pub const SIGNED: &str = concat!("-?", digits!());
/// For use after a greedy pattern, which would otherwise take the first digits for itself.
pub const WHOLE: &str = concat!(r"-?(?-u:\b)", digits!());
/// For running text, where the dash in `3-5` or `round-2` is no minus sign.
pub const IN_TEXT: &str = concat!(r"(?:(?-u:\B)-)?", digits!());
/// For comparing within a tolerance, where `1e-3` is one number.
pub const WITH_EXPONENT: &str = concat!("-?", digits!(), "(?:[eE][-+]?[0-9]+)?");

pub fn numbers_in(text: &str) -> regex::Matches<'static, '_> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(IN_TEXT).expect("a fixed pattern"));
    NUMBER.find_iter(text)
}

/// The same text for all the ways to write one number, such as 2.50 and 2.5. Any other text stays as it is.
pub fn canonical(value: &str) -> String {
    match (value.parse::<i128>(), value.parse::<f64>()) {
        (Ok(whole), _) => whole.to_string(),
        (_, Ok(real)) if is_number(value) => (real + 0.0).to_string(),
        _ => value.to_owned(),
    }
}

pub fn is_number(token: &str) -> bool {
    token.ends_with(|c: char| c.is_ascii_digit()) && token.parse::<f64>().is_ok()
}

pub fn is_within(one: &str, other: &str, tolerance: f64) -> bool {
    // In binary, 0.31 - 0.3 is a little more than 0.01.
    const ROUNDING: f64 = 1.0 + 1e-9;
    match (one.parse::<f64>(), other.parse::<f64>()) {
        (Ok(a), Ok(b)) => (a - b).abs() <= tolerance * ROUNDING,
        _ => false,
    }
}
