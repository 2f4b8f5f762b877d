//! Every check ends as right, wrong or not judged, and the last always has a reason.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Right,
    Wrong,
    NotJudged(Why),
}

/// Why something was not judged. The names are stored and published as codes, so they never change.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Why {
    NotReached,
    FollowsMistake,
    Crashed,
    ChangedFunction,
    TooFewDraws,
    NoFacts,
    Language,
    UnknownWarnings,
    NotCompiled,
    NotInKit,
    NoSanitizer,
    MakeCannotRun,
    OtherDraws,
}

/// The part of one criterion that was not judged for one reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NotJudged {
    pub why: Why,
    /// How many of the criterion's situations this is, and how many it has. One with no situations is 1 of 1.
    pub count: usize,
    pub of: usize,
}

impl NotJudged {
    pub fn whole(why: Why) -> NotJudged {
        NotJudged { why, count: 1, of: 1 }
    }
}

/// To follow "because".
impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Why::NotReached => "an earlier mistake kept the cases from getting that far",
            Why::FollowsMistake => "the difference there follows from a mistake that is charged elsewhere",
            Why::Crashed => "the program crashed or hung first",
            Why::ChangedFunction => "the function is declared differently and cannot be called by itself",
            Why::TooFewDraws => "the cases show too few random moves to tell",
            Why::NoFacts => "the reference says none of the assignment's facts",
            Why::Language => "the grader cannot check this in the program's language",
            Why::UnknownWarnings => "the compiler said something that the grader cannot weigh",
            Why::NotCompiled => "the program does not compile",
            Why::OtherDraws => "the program draws its random numbers in a way that cannot be steered",
            Why::NotInKit => "this kit has no case for it",
            Why::NoSanitizer => "the sanitizer, which finds memory errors, could not be run",
            Why::MakeCannotRun => {
                "this machine lacks `make`, or lacks or refuses something that the Makefile needs"
            }
        })
    }
}

impl fmt::Display for NotJudged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            NotJudged { why, count, of } if count == of => write!(f, "Not judged, because {why}."),
            NotJudged { why, count, of } => {
                write!(f, "Not judged in {count} of {of} situations, because {why}.")
            }
        }
    }
}
