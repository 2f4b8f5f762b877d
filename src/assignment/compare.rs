//! The `compare` table, which a rubric, a criterion and a case can each have.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

pub const WORDING_WITHOUT_FACTS: &str = "ignoring the wording leaves only the facts, and there are none";

/// How output is compared. A case's keys win over its criterion's, and those over the rubric's.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Compare {
    /// Differences that cost nothing. The default is `["trailing-spaces"]`; `[]` is exact.
    ignore: Option<Vec<Ignore>>,
    /// How far a number may be from the expected one.
    #[serde(default, deserialize_with = "tolerance")]
    pub tolerance: Option<f64>,
    /// Compare the exit status too.
    exit_status: Option<bool>,
    /// The default is `with-output`, but `ignored` where input is given all at once.
    pub stderr: Option<Stderr>,
    /// Files that the program writes, which are compared with the reference's: paths, or patterns such as `*.jpg`.
    files: Option<Vec<String>>,
    /// A command that judges the output: exit status 0 if right, 1 if wrong. `{folder}` is the cases folder.
    pub checker: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Ignore {
    /// At the end of a line, and line ends at the end of the output.
    TrailingSpaces,
    /// All spaces and tabs, save that two numbers must stay apart.
    Spacing,
    EmptyLines,
    LineBreaks,
    LetterCase,
    /// Everything but the facts.
    Wording,
    /// All that is printed.
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stderr {
    Ignored,
    /// Mixed with the output, as at a terminal.
    WithOutput,
    /// By itself, with the reference's.
    Compared,
}

impl Compare {
    pub fn ignoring(ignore: &[Ignore]) -> Compare {
        Compare { ignore: Some(ignore.to_vec()), ..Compare::default() }
    }

    /// The same settings for a new case, which writes these files and is compared with the reference.
    pub fn for_files(&self, files: Vec<String>) -> Compare {
        Compare { files: Some(files).filter(|files| !files.is_empty()), checker: None, ..self.clone() }
    }

    /// The same settings, for something that counts even where what is printed does not.
    pub fn heeding_output(&self) -> Compare {
        let heeded =
            |ignore: &Vec<Ignore>| ignore.iter().copied().filter(|it| *it != Ignore::Output).collect();
        Compare { ignore: self.ignore.as_ref().map(heeded), ..self.clone() }
    }

    pub fn ignores(&self, what: Ignore) -> bool {
        self.ignore.as_deref().unwrap_or(&[Ignore::TrailingSpaces]).contains(&what)
    }

    pub fn exit_status(&self) -> bool {
        self.exit_status.unwrap_or(false)
    }

    pub fn files(&self) -> &[String] {
        self.files.as_deref().unwrap_or_default()
    }

    /// These settings, with `wider` filling in what they leave out.
    pub fn over(&self, wider: &Compare) -> Compare {
        let (this, wider) = (self.clone(), wider.clone());
        Compare {
            ignore: this.ignore.or(wider.ignore),
            tolerance: this.tolerance.or(wider.tolerance),
            exit_status: this.exit_status.or(wider.exit_status),
            stderr: this.stderr.or(wider.stderr),
            files: this.files.or(wider.files),
            checker: this.checker.or(wider.checker),
        }
    }
}

fn tolerance<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    match f64::deserialize(deserializer)? {
        tolerance @ 0.0..f64::INFINITY => Ok(Some(tolerance)),
        _ => Err(de::Error::custom("a tolerance is a number of 0 or more")),
    }
}
