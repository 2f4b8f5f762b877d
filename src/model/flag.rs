//! The reasons why a person should look at a submission.

use serde::{Deserialize, Serialize};

use super::crash::Limit;
use super::note::Place;
use super::outcome::Why;
use super::points::Points;
use crate::text::count;

/// A flag can reach the student, so none may tell anything of a hidden case.
///
/// The names are stored and published as codes, so they never change. The words may: a finished review
/// depends on `identity` alone.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    thiserror::Error,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Flag {
    // About the hand-in. Intake words these, since it alone knows the course sites.
    #[error("{0}")]
    Unreadable(String),
    #[error("{0}")]
    PartlyRead(String),
    #[error("{0}")]
    UncertainOwner(String),
    #[error("{0}")]
    UncertainAttempt(String),
    #[error("{0}")]
    EarlierAttempt(String),
    #[error("{0}")]
    UncertainLateness(String),
    #[error("the course site does not have it as submitted: it says \"{0}\"")]
    NotSubmitted(String),
    #[error("its assignment could not be told")]
    UnknownAssignment,
    #[error("it may be meant for another assignment")]
    OtherAssignment,

    // About the parts of a sheet.
    /// Each is a file, and the part that it was graded as.
    #[error("told by content, not by name: {}", .0.join(", "))]
    MatchedByContent(Vec<String>),
    #[error("{0}")]
    UncertainMatch(String),
    /// It has the code of the flag that it holds.
    #[error("{part}: {}", flag.words_in_part())]
    InPart { part: String, flag: Box<Flag> },

    // About building it. The language words those that hold a sentence.
    #[error("{0}")]
    RivalPrograms(String),
    #[error("it compiles only without {0} and any other C files, so those were left out")]
    FileLeftOut(String),
    #[error("{} {} repaired", count(*.0, "compile error"), if *.0 == 1 { "was" } else { "were" })]
    Repaired(usize),
    #[error("{0}")]
    DoubtfulRepair(String),
    #[error("it does not compile, so the grader gave it 0")]
    DoesNotCompile,
    #[error("{} has inline assembly on line {}", .0.file, .0.line)]
    InlineAssembly(Place),
    #[error("line {} of {} builds on `{name}` before that has a value; it started at 0 here, but may not elsewhere", place.line, place.file)]
    UnsetVariable { name: String, place: Place },

    // About judging it.
    #[error("not judged, because {why}: {}", parts.join(", "))]
    NotJudged {
        why: Why,
        /// Each criterion's id, with how much of it is meant.
        parts: Vec<String>,
    },
    #[error("it crashed or hung in {crashed} of {}, and what those would have tested cost nothing", count(*of, "case"))]
    CrashedCases { crashed: usize, of: usize },
    #[error("it hangs in many cases, so {} got less than the full time", count(*.0, "case"))]
    CutShort(usize),
    #[error("a case ended close to the limit on {0}, so that a little more or less would change the mark")]
    NearLimit(Limit),
    #[error("it failed cases, and the grader does not let a program {0}")]
    Refused(String),
    #[error("it does better when built and run plainly, so that run was marked")]
    RanPlainly,
    #[error(
        "it prints so much that lines were passed over, and a fact that counts as wrong may be among them"
    )]
    LinesPassedOver,
    #[error("the line {line} could not be placed, so {fact} counts as missing")]
    UnplacedLine { line: String, fact: String },
    #[error("the line {line} was taken to mean {fact}")]
    GuessedMeaning { line: String, fact: String },
    #[error("some wording in a hidden case could not be placed")]
    HiddenWording,
    #[error(
        "it differs in most of the random games, which may be because it draws in a way that cannot be steered"
    )]
    UnsteeredDraws,
    #[error("graded under the reading: {0}")]
    Reading(String),
    #[error("`{0}` is not declared as the rubric has it, so it could not be tested by itself")]
    ChangedFunction(String),
    #[error("each function passes alone, but they fail together; the caller was charged")]
    FailTogether,
    #[error("the grader gave it 0")]
    Zero,
    #[error("the grader failed, so there is no mark")]
    GraderFailed,

    // About the results folder and the TAs' decisions. Only TAs see these.
    #[error("the grader failed ({cause}); this is the mark of an earlier {}", if *is_same_work { "run" } else { "submission" })]
    EarlierMark { cause: String, is_same_work: bool },
    #[error("its stored marks were changed or damaged: use `grader run` again")]
    DamagedMarks,
    #[error("{0}, which is not applied: there is no such mark now")]
    DecidedMarkGone(Decided),
    #[error("{0}, which is not applied: it is now out of range")]
    DecidedOutOfRange(Decided),
    #[error("{0}, and the submission has changed since")]
    DecidedOtherWork(Decided),
    #[error("{decided} out of {then}, and it is now out of {now}")]
    DecidedOtherMaximum { decided: Decided, then: Points, now: Points },
    #[error("{0}, and a mend has changed what is graded since")]
    DecidedBeforeMend(Decided),
    #[error("{} and {} gave different remarks on {criterion} without seeing each other's, and all of them count", .tas[0], .tas[1])]
    JudgedTwice { criterion: String, tas: [String; 2] },
    #[error("TAs disagree on what a remark under {criterion} takes off: {}", opinions.join(", "))]
    DisputedRemark { criterion: String, opinions: Vec<String> },
    #[error("TAs disagree on {criterion}: {}", opinions.join(", "))]
    DisputedMark { criterion: String, opinions: Vec<String> },
    #[error("TAs disagree: {0} and {1} mended it differently")]
    DisputedMend(String, String),
    #[error("{0}'s mend is not applied: the submission has changed since")]
    MendedOtherWork(String),
    #[error("a mend was made or withdrawn, and could not be graded here: use `grader run` again")]
    MendNotGraded,
    #[error("the work or its marks changed after {0} reviewed it")]
    ReviewOutdated(String),

    /// Only the words are known, as in results of format 1.
    #[error("{0}")]
    Unclassified(String),
}

/// A mark that a TA set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{by} set {criterion} to {points}")]
pub struct Decided {
    pub by: String,
    pub criterion: String,
    pub points: Points,
}

impl Flag {
    pub fn code(&self) -> &'static str {
        if let Flag::InPart { flag, .. } = self { flag.code() } else { self.into() }
    }

    /// What a TA has seen once they have seen this flag. It holds no words, so rewording reopens no review.
    pub fn identity(&self) -> (&'static str, Option<String>) {
        let detail = match self {
            Flag::NotJudged { why, .. } => Some(<&str>::from(why).to_owned()),
            Flag::InPart { part, flag } => Some(format!("{part} {}", flag.identity().1.unwrap_or_default())),
            Flag::DecidedMarkGone(decided)
            | Flag::DecidedOutOfRange(decided)
            | Flag::DecidedOtherWork(decided)
            | Flag::DecidedOtherMaximum { decided, .. }
            | Flag::DecidedBeforeMend(decided) => Some(format!("{} {}", decided.by, decided.criterion)),
            _ => None,
        };
        (self.code(), detail)
    }

    fn words_in_part(&self) -> String {
        match self {
            Flag::DoesNotCompile => "it does not compile, so the grader gave this part 0".to_owned(),
            Flag::Zero => "the grader gave this part 0".to_owned(),
            Flag::Unreadable(cause) => format!("{cause}, so the grader gave this part 0"),
            other => other.to_string(),
        }
    }

    /// Whether it is about how the work arrived, so that it still holds after a TA has mended the source.
    pub fn is_about_hand_in(&self) -> bool {
        use Flag::*;
        match self {
            PartlyRead(_) | UncertainOwner(_) | UncertainAttempt(_) | EarlierAttempt(_)
            | UncertainLateness(_) | NotSubmitted(_) => true,
            // Format 1 kept only the words, which can no longer change. Any but these may be about the hand-in.
            Unclassified(words) => !words.ends_with("the whole assignment gets 0"),
            _ => false,
        }
    }

    /// What a TA has to do, where marking the work as reviewed would not be enough.
    pub fn how_to_settle(&self) -> Option<String> {
        Some(match self {
            Flag::DisputedMark { criterion, .. } => {
                format!("Set {criterion} again, or withdraw one of the decisions on it.")
            }
            Flag::DisputedRemark { criterion, .. } => {
                format!("Change the remark in the list for {criterion}.")
            }
            Flag::DisputedMend(..) => "Withdraw one of the mends, or mend it again.".to_owned(),
            Flag::MendNotGraded => "Use `grader run` again.".to_owned(),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantNames;

    use super::*;
    use crate::model::mistake::Mistake;

    /// The manual is the promise to scripts, so renaming a variant fails here.
    #[test]
    fn the_manual_lists_exactly_the_codes() {
        let page = include_str!("../../docs/codes.md");
        let listed = |heading: &str| {
            let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
            let cells = section.lines().filter_map(|line| line.strip_prefix("| ")?.split(" |").next());
            let mut codes: Vec<&str> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
            codes.sort_unstable();
            codes
        };
        for (heading, codes) in
            [("Flags", Flag::VARIANTS), ("Not judged", Why::VARIANTS), ("Mistakes", Mistake::VARIANTS)]
        {
            let mut codes = codes.to_vec();
            codes.retain(|code| *code != "in-part");
            codes.sort_unstable();
            assert_eq!(listed(heading), codes);
        }
    }
}
