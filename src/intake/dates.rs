//! Reads the times that course sites spell out in words.

use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;

use super::identity;

/// Each month's names in the languages of `worksheet.toml`, Danish and Norwegian, without accents.
const MONTHS: [&str; 12] = [
    "january gener januari janvier xaneiro gennaio janeiro enero",
    "february febrer februari fevrier febreiro febbraio fevereiro febrero",
    "march maart mrt mars mrz marzo marco marts",
    "april abril avril aprile",
    "may maig mei maio maggio mayo maj",
    "june juny juni juin xuno giugno junho junio",
    "july juliol juillet xullo luglio julho julio",
    "augustus augusti agosto aout",
    "september setembre septembre setembro settembre septiembre setiembre",
    "october octubre oktober octobre outubro ottobre",
    "november novembre novembro noviembre",
    "december desembre decembre decembro dezember dicembre dezembro diciembre desember",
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
    // Catalan writes "5 d’octubre".
    let words = identity::words(&parts["day"].replace(['\'', '’'], " "));
    // Only the last word can be the month. A weekday comes earlier, and "mar." is Tuesday as well as March.
    let is_name = |word: &&String| !identity::is_number(word) && !matches!(word.as_str(), "de" | "del");
    let month = month(words.iter().rfind(is_name)?)?;
    let day = words.iter().rev().find_map(|word| word.parse().ok())?;
    let number = |name| parts.name(name).map_or(Some(0), |digits| digits.as_str().parse::<i8>().ok());
    let hour = match parts.name("half").map(|half| half.as_str()) {
        Some("P" | "p") => number("hour")? % 12 + 12,
        Some(_) => number("hour")? % 12,
        None => number("hour")?,
    };
    DateTime::new(parts["year"].parse().ok()?, month, day, hour, number("minute")?, number("second")?, 0).ok()
}

/// Like `in_words`, but nothing may follow the time: it could be a zone, or another language's "PM".
pub fn without_zone(text: &str) -> Option<DateTime> {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)20[0-9]{2}[^0-9+-]+[0-9][0-9:._ h]*(?:\s*[ap]\.?\s?m\.?)?$")
            .expect("a valid pattern")
    });
    in_words(text).filter(|_| END.is_match(text))
}

/// Whether the text seems to hold a date, in any language and calendar.
pub fn has_year(text: &str) -> bool {
    text.split(|letter: char| !letter.is_numeric()).any(|digits| digits.chars().count() == 4)
}

/// The month that has this name, or the only one whose name is shortened to it. A word that merely starts
/// like a month is none: Finnish "marraskuuta" is November.
fn month(word: &str) -> Option<i8> {
    let fits = |names: &str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word));
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| fits(names));
    months.next().filter(|_| months.next().is_none()).map(|(month, _)| month)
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
            ("martedì, 6 ottobre 2026, 21:14", "2026-10-06T21:14:00"),
            ("dimarts, 6 d’octubre 2026, 21:14", "2026-10-06T21:14:00"),
            ("martes, 2 de xuño de 2026, 9:14 p. m.", "2026-06-02T21:14:00"),
            ("terça-feira, 3 de março de 2026 às 09:14", "2026-03-03T09:14:00"),
        ] {
            assert_eq!(in_words(text), time.parse().ok(), "{text}");
        }
    }

    #[test]
    fn a_date_that_could_be_read_two_ways_is_not_read() {
        for text in
            ["05/10/2026 914 PM", "5 jui 2026 21:14", "5. marraskuuta 2026 21:14", "mar 6 xyz 2026 9:14"]
        {
            assert_eq!(in_words(text), None, "{text}");
        }
        for end in ["9:14 nachmittags", "21:14 EST", "21:14 +0200", "21:14-05"] {
            assert_eq!(without_zone(&format!("5 October 2026, {end}")), None, "{end}");
        }
    }
}
