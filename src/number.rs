//! What a number in a program's output looks like, and when two are the same.

use std::sync::LazyLock;

use regex::Regex;
use rust_decimal::Decimal;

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
/// For comparing within a tolerance, where `1e-3` is one number, and so are `.5` and `+2`.
pub const WITH_EXPONENT: &str =
    concat!(r"(?:-|(?-u:\B)\+)?(?:", digits!(), r"|(?-u:\B)\.[0-9]+)(?:[eE][-+]?[0-9]+)?");

pub fn numbers_in(text: &str) -> regex::Matches<'static, '_> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(IN_TEXT).expect("a fixed pattern"));
    NUMBER.find_iter(text)
}

/// The same text for all the ways to write one number, such as 2.50 and 2.5. Any other text stays as it is.
pub fn canonical(value: &str) -> String {
    match (whole(value), value.parse::<f64>()) {
        (Some(whole), _) => whole,
        (_, Ok(real)) if is_number(value) => (real + 0.0).to_string(),
        _ => value.to_owned(),
    }
}

pub fn is_number(token: &str) -> bool {
    token.ends_with(|c: char| c.is_ascii_digit()) && token.parse::<f64>().is_ok()
}

/// Floating point is the last resort, since it cannot tell large whole numbers apart.
pub fn is_within(one: &str, other: &str, tolerance: f64) -> bool {
    // In binary, 0.31 - 0.3 is a little more than 0.01.
    const ROUNDING: f64 = 1.0 + 1e-9;
    let exact = |text: &str| Decimal::from_str_exact(text).ok().filter(|_| is_number(text));
    let apart = match (exact(one), exact(other), whole(one).zip(whole(other))) {
        (Some(a), Some(b), _) => a.checked_sub(b).and_then(|it| f64::try_from(it).ok()),
        (_, _, Some((a, b))) => return a == b,
        _ => one.parse::<f64>().ok().zip(other.parse::<f64>().ok()).map(|(a, b)| a - b),
    };
    apart.is_some_and(|apart| apart.abs() <= tolerance * ROUNDING)
}

/// A whole number of any size, with no `+` and no zeros in front.
fn whole(text: &str) -> Option<String> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    (!digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit())).then(|| {
        match digits.trim_start_matches('0') {
            "" => "0".to_owned(),
            digits => format!("{}{digits}", if text.starts_with('-') { "-" } else { "" }),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_of_any_size_are_compared_exactly() {
        let huge = "9".repeat(60);
        assert!(!is_within("2880067194370816120", "2880067194370816000", 0.001));
        assert!(!is_within("2880067194370816120", "2880067194370816000.00", 0.001));
        assert!(!is_within(&format!("{huge}1"), &format!("{huge}2"), 0.5));
        assert!(is_within(&format!("+0{huge}"), &huge, 0.0) && is_within("7", "9", 2.0));
        assert_ne!(canonical(&format!("{huge}1")), canonical(&format!("{huge}2")));
    }

    #[test]
    fn one_number_has_many_spellings() {
        for other in [".10", "+0.1", "1e-1", "0.100000000000000000000000000000000000"] {
            assert!(is_within("0.10", other, 0.0), "{other}");
        }
    }
}
