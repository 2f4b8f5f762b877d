//! The ways in which a run can end badly.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crash {
    Division,
    NullPointer,
    BadAccess,
    StackOverflow,
    Aborted,
    Assertion,
    /// It printed an error and exited with a failure, which is how programs in many languages crash.
    Error,
    /// With the sanitizer's name for the kind of error.
    Sanitizer(String),
    /// It was ended by one of the signals that people and systems send.
    Killed,
    Spun,
    Waited,
    Flooded,
    OutOfMemory,
    LargeFile,
    /// With the type of an exception that nothing caught.
    Raised(String),
}

/// One of a rubric's limits on a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Limit {
    Time,
    Memory,
    Output,
}

impl Crash {
    /// Whether it ran out of time, so that more time might have let it finish.
    pub fn is_hang(&self) -> bool {
        matches!(self, Crash::Spun | Crash::Waited)
    }

    /// Whether a limit stopped it. The line is then some line of a loop, and not the line that is wrong.
    pub fn is_runaway(&self) -> bool {
        self.is_hang() || matches!(self, Crash::Flooded | Crash::OutOfMemory | Crash::StackOverflow)
    }
}

/// In a first-year student's words, to follow "the program".
impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Crash::Division => "divided by zero",
            Crash::NullPointer => "used a null pointer",
            Crash::BadAccess => "used memory that is not its own",
            Crash::StackOverflow => "ran out of stack (endless recursion, or a huge local array)",
            Crash::Aborted => "aborted",
            Crash::Assertion => "failed an assertion",
            Crash::Error => "stopped with an error",
            Crash::Sanitizer(kind) => return write!(f, "made a memory error ({kind})"),
            Crash::Raised(kind) => return write!(f, "stopped with an uncaught {kind}"),
            Crash::Killed => "ended itself with a signal",
            Crash::Spun => "spun for ever",
            Crash::Waited => "waited for ever",
            Crash::Flooded => "printed without end",
            Crash::OutOfMemory => "ran out of memory",
            Crash::LargeFile => "wrote too many files, or one larger than is allowed",
        })
    }
}
