//! Reads the times that course sites spell out in words.

use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;

use super::identity;

/// How each month's name starts in English, French, Spanish, Portuguese, German and Dutch.
const MONTHS: [&[&str]; 12] = [
    &["jan", "ene"],
    &["feb", "fev"],
    &["mar", "mrt", "maa"],
    &["apr", "avr", "abr"],
    &["may", "mai", "mei"],
    &["jun", "juin"],
    &["jul", "juil"],
    &["aug", "aou", "ago"],
    &["sep", "set"],
    &["oct", "okt", "out"],
    &["nov"],
    &["dec", "dic", "dez"],
];

/// Reads a time such as `Oct 5, 2026 914 PM` or `Monday, 5 October 2026 21:14:07 o'clock BST`, and
/// ignores its time zone.
pub fn in_words(text: &str) -> Option<DateTime> {
    static PARTS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(concat!(
            r"^(?<day>.*?)(?<year>20[0-9]{2})[^0-9]+(?<hour>[0-9]{1,2}?)(?:[:._]| ?h ?)?(?<minute>[0-9]{2})",
            r"(?:[:.](?<second>[0-9]{2}))?(?:\s*(?<half>[AaPp])\.?\s?[Mm](?:[^A-Za-z]|$)|[^0-9]|$)"
        ))
        .expect("a valid pattern")
    });
    let parts = PARTS.captures(text)?;
    let words = identity::words(&parts["day"]);
    let month_of =
        |word: &String| MONTHS.iter().position(|starts| starts.iter().any(|start| word.starts_with(start)));
    // The month is sought from the end, because the weekday comes first and French "mardi" (Tuesday)
    // would be taken for March.
    let month = words.iter().rev().find_map(month_of)? + 1;
    let day = words.iter().find_map(|word| word.parse().ok())?;
    let number = |name| parts.name(name).map_or(Some(0), |digits| digits.as_str().parse::<i8>().ok());
    let hour = match parts.name("half").map(|half| half.as_str()) {
        Some("P" | "p") => number("hour")? % 12 + 12,
        Some(_) => number("hour")? % 12,
        None => number("hour")?,
    };
    DateTime::new(
        parts["year"].parse().ok()?,
        month as i8,
        day,
        hour,
        number("minute")?,
        number("second")?,
        0,
    )
    .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_each_site_and_country_spells_them() {
        for (text, time) in [
            ("Oct 5, 2026 914 PM", "2026-10-05T21:14:00"),
            ("Oct 5, 2026 1114 PM", "2026-10-05T23:14:00"),
            ("Oct 5, 2026 1205 AM", "2026-10-05T00:05:00"),
            ("Sept. 30, 2026 12:05\u{202f}PM", "2026-09-30T12:05:00"),
            ("Monday, October 5, 2026 9:14:07 PM EDT", "2026-10-05T21:14:07"),
            ("Monday, 5 October 2026 21:14:07 o'clock BST", "2026-10-05T21:14:07"),
            ("Monday, 5 October 2026 21:14:07 AMT", "2026-10-05T21:14:07"),
            ("mardi 1 décembre 2026 21 h 14", "2026-12-01T21:14:00"),
        ] {
            assert_eq!(in_words(text), time.parse().ok(), "{text}");
        }
    }

    #[test]
    fn a_date_that_could_be_read_two_ways_is_not_read() {
        assert_eq!(in_words("05/10/2026 914 PM"), None);
    }
}
