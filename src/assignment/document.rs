//! Reads one TOML file, and shows a mistake in it with its line and a hint.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Error, Result, anyhow};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The newest format of rubric, case and facts files that this grader reads. Format 2 only adds keys to format 1.
const FORMAT: i64 = 2;

pub struct Document {
    path: String,
    text: String,
}

impl Document {
    pub fn new(path: String, bytes: &[u8]) -> Result<Document> {
        let text = crate::text::decode(bytes).ok_or_else(|| anyhow!("{path} is not a text file"))?;
        Ok(Document { path, text })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.parse_up_to(FORMAT)
    }

    /// For a kind of file whose formats are numbered apart from a rubric's.
    pub fn parse_up_to<T: DeserializeOwned>(&self, newest: i64) -> Result<T> {
        #[derive(Deserialize)]
        struct Versioned {
            format: Option<i64>,
        }
        // The version comes first, since a newer file's keys would only give puzzling errors.
        match self.deserialize::<Versioned>()?.format {
            Some(format) if (1..=newest).contains(&format) => self.deserialize(),
            Some(other) => Err(self.error(
                &["format"],
                &format!("this file has format {other}, and the newest that this grader reads is {newest}"),
                if other > newest { "install a newer grader" } else { "write `format = 1`" },
            )),
            None => Err(self.error(&[], "this file does not state its format", "begin it with `format = 1`")),
        }
    }

    /// `trail` leads to the place: each part is looked for after the one before, or else anywhere.
    pub fn error(&self, trail: &[&str], message: &str, hint: &str) -> Error {
        let mut place = 0..0;
        for part in trail.iter().filter(|part| !part.is_empty()) {
            place = self.find(part, place.end).or_else(|| self.find(part, 0)).unwrap_or(place);
        }
        self.show(place, message, hint)
    }

    /// A hint for a name that is not among `known`.
    pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
        let known: Vec<&str> = known.into_iter().collect();
        let distance =
            |other: &&&str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
        match known.iter().min_by_key(distance) {
            Some(nearest) if distance(&nearest) <= 1 + name.len() / 3 => format!("did you mean `{nearest}`?"),
            Some(_) => format!("the choices are: {}", known.join(", ")),
            None => "there are none to choose from".to_owned(),
        }
    }

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let place = error.span().unwrap_or(0..0);
            let line =
                self.text.lines().nth(self.text.get(..place.start).map_or(0, |it| it.matches('\n').count()));
            let mut quoted = error.message().split('`').skip(1).step_by(2);
            match (error.message().split_once(", expected "), quoted.next()) {
                (Some((unknown, _)), Some(name)) if unknown.starts_with("unknown ") => {
                    let message = unknown.replace("field", "key").replace("variant", "choice");
                    self.show(place, &message, &Document::nearest(name, quoted))
                }
                _ => self.show(
                    place,
                    &error.message().replace("field", "key"),
                    syntax_hint(line.unwrap_or_default()),
                ),
            }
        })
    }

    /// Prefers a whole string, and passes over comments.
    fn find(&self, part: &str, from: usize) -> Option<Range<usize>> {
        [format!("\"{part}\""), format!("'{part}'"), part.to_owned()].iter().find_map(|needle| {
            let is_in_comment =
                |at: usize| self.text[..at].rsplit('\n').next().is_some_and(|it| it.starts_with('#'));
            let mut places = self.text.match_indices(needle).map(|(at, _)| at);
            places.find(|at| *at >= from && !is_in_comment(*at)).map(|at| at..at + needle.len())
        })
    }

    fn show(&self, place: Range<usize>, message: &str, hint: &str) -> Error {
        let place = if self.text.get(place.clone()).is_some() { place } else { 0..0 };
        let snippet =
            Snippet::source(&self.text).path(&self.path).annotation(AnnotationKind::Primary.span(place));
        let report = Level::ERROR.primary_title(message).element(snippet).element(Level::HELP.message(hint));
        let shown = Renderer::plain().render(&[report]);
        anyhow!("{}", shown.trim_start_matches("error: "))
    }
}

fn syntax_hint(line: &str) -> &'static str {
    let has_decimal_comma = line
        .as_bytes()
        .windows(3)
        .any(|it| it[0].is_ascii_digit() && it[1] == b',' && it[2].is_ascii_digit());
    if line.contains(['“', '”', '‘', '’']) {
        "this line has curly quotes; use straight ones"
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}']) {
        "this line has a non-breaking or invisible space; type it again"
    } else if has_decimal_comma && !line.contains('[') {
        "write numbers with a decimal point, not a comma"
    } else {
        "text goes in quotes, lists in [ ], and numbers bare; `grader schema` lists every key"
    }
}
