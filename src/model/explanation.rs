//! Why the grader chose as it did, for `grader check --explain`. It tells nothing of a hidden case.

use std::time::Duration;

use super::marks::Evidence;
use super::points::Points;

#[derive(Default)]
pub struct Explanation {
    pub language: String,
    /// The commands that built the program and those that ran it, as a shell would take them.
    pub commands: Vec<String>,
    pub time: TimeGiven,
    pub readings: Vec<Tried>,
    pub constants: Vec<Tried>,
    pub draws: Vec<DrawsTried>,
    pub ways: Vec<WayTried>,
    pub rewordings: Vec<Rewording>,
    pub stand_ins: Vec<StandIns>,
    /// The whole conversation of the case that was asked for by name.
    pub shown_case: Option<Evidence>,
    /// On a sheet, that of each part that was found, by its name.
    pub parts: Vec<(String, Explanation)>,
}

impl Explanation {
    pub fn new(language: String, commands: Vec<String>) -> Explanation {
        Explanation { language, commands, ..Explanation::default() }
    }
}

#[derive(Default)]
pub struct TimeGiven {
    pub full: Duration,
    /// The open cases that hung, each with the most time that it was given.
    pub hangs: Vec<(String, Duration)>,
}

/// One reading of the handout, or one set of numbers for the constants.
pub struct Tried {
    pub name: String,
    /// On the criteria that cases test.
    pub earned: Points,
    /// The criteria that were not wholly right under it.
    pub short: Vec<String>,
    pub has_won: bool,
}

/// One place in the output where the program's random moves were looked for.
#[derive(Clone, PartialEq)]
pub struct DrawsTried {
    pub fact: String,
    pub place: String,
    /// How far the reference's replay was from the program's games. `None` where there was no choice.
    pub misfit: Option<usize>,
    pub has_won: bool,
}

/// One way of drawing in which the program was steered through all the cases.
pub struct WayTried {
    pub way: String,
    /// How many of them it then failed.
    pub failing: usize,
    pub has_won: bool,
}

/// A line in the student's own words, and the fact that it was taken for.
#[derive(Clone, PartialEq)]
pub struct Rewording {
    pub line: String,
    pub fact: String,
    pub because: Ground,
    /// How often a line like it was seen, and in how many of those places the fact was due.
    pub seen: usize,
    pub due: usize,
}

/// The grounds on which a line can be taken for a fact, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Words,
    PatternAndValues,
    Values,
    Pattern,
    Place,
    MostPlaces,
}

/// A case that failed, and was run again with right versions of the functions that it does not test.
pub struct StandIns {
    pub case: String,
    pub replaced: Vec<String>,
    pub choice: StandInChoice,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StandInChoice {
    /// It passed with stand-ins, so the mistake is in a helper.
    HelperAtFault,
    /// It failed with stand-ins too.
    FailsAnyway,
    /// It did at least as well with the student's own helpers, and that run counts.
    OwnHelpersKinder,
    /// No function fails by itself, so the run with the student's own helpers counts.
    FailTogether,
}
