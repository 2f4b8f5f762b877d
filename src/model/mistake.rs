//! The kinds of mistake that cost points.

use serde::{Deserialize, Serialize};

use super::crash::Crash;

/// Equal for all students who made the same mistake, and it tells nothing of the case that showed it.
///
/// The names are stored and published as codes, so they never change. The words may.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    thiserror::Error,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    // Found by the cases. Reports put the name of the situation before most of these.
    #[error("the output differs")]
    OutputDiffers,
    #[error("wrong only in spacing")]
    OnlySpacing,
    #[error("wrong only in letter case")]
    OnlyLetterCase,
    #[error("something is missing from the output")]
    PatternMissing,
    #[error("the output is not as the case asks")]
    PatternFound,
    #[error("the output is not accepted")]
    CheckerRefused,
    #[error("the exit status is wrong")]
    ExitStatus,
    #[error("standard error differs")]
    StandardError,
    #[error("a written file differs")]
    WrittenFile,
    #[error("the result is wrong")]
    WrongResult,
    #[error("the function does not return")]
    NoReturn,
    #[error("the value is wrong")]
    WrongValue,
    #[error("the wrong message is shown")]
    WrongMessage,
    #[error("the message is missing")]
    MissingMessage,
    #[error("it is said when it should not be")]
    StrayMessage,
    #[error("the wording differs")]
    Reworded,
    #[error("the text differs")]
    OtherText,
    #[error("the input is not refused")]
    InputNotRefused,
    #[error("there is no new prompt")]
    NoNewPrompt,
    #[error("it is refused")]
    InputRefused,
    #[error("the program ends too early")]
    EndsEarly,
    #[error("the program asks for more input when it should end")]
    GoesOn,
    #[error("it is not a legal one")]
    IllegalDraw,
    #[error("only part of the range is used")]
    PartOfRange,
    #[error("one never does")]
    NeverDrawn,
    #[error("every game has the same")]
    SameFirstDraw,
    #[error("one move is used again and again")]
    DrawReused,
    #[error("a new one is drawn where the first should be kept")]
    DrawnAgain,
    #[error("the program {0}")]
    Crashed(Crash),
    #[error("no run ever ends well")]
    NeverEndsWell,
    #[error("`{0}` is not there")]
    FunctionAbsent(String),
    #[error("`{0}` does nothing yet")]
    FunctionEmpty(String),
    #[error("more situations are wrong")]
    ManyMore,

    // Found by watching the program's memory.
    #[error("memory is never freed")]
    Leak,
    #[error("memory is used after it was freed")]
    UseAfterFree,
    #[error("memory is freed twice")]
    DoubleFree,
    #[error("`free` is given something that was not allocated")]
    BadFree,
    #[error("the program goes outside an array or a block")]
    Overflow,

    // Found by the compiler.
    #[error("the program does not compile")]
    DoesNotCompile,
    #[error("a minor compile error")]
    RepairedError,
    #[error("a compile error, which a TA mended")]
    MendedError,
    #[error("a compiler warning ({0})")]
    Warning(String),

    // Found in the source and the other files.
    #[error("`{0}` is missing")]
    FunctionMissing(String),
    #[error("`{0}` is misspelt")]
    FunctionMisspelt(String),
    #[error("`{0}` has a changed prototype")]
    PrototypeChanged(String),
    #[error("`{0}` is never called")]
    FunctionUnused(String),
    #[error("defines an extra function")]
    ExtraFunction,
    #[error("uses a global variable")]
    GlobalVariable,
    #[error("uses `goto`")]
    Goto,
    #[error("`{0}` is not included")]
    IncludeMissing(String),
    #[error("does not call `{0}`")]
    CallMissing(String),
    #[error("calls `{0}`")]
    CallForbidden(String),
    #[error("the layout is inconsistent")]
    Layout,
    #[error("the {0} is missing")]
    DocumentMissing(String),
    #[error("there is no Makefile")]
    NoMakefile,
    #[error("`make` fails")]
    MakeFails,
    #[error("`make` builds no program")]
    MakeBuildsNothing,

    /// Results of format 1 hold only the words.
    #[error("{0}")]
    Unclassified(String),
}

impl Mistake {
    pub fn code(&self) -> &'static str {
        self.into()
    }

    /// Whether the right things were said, only not in the right words or spacing.
    pub fn is_wording(&self) -> bool {
        matches!(self, Mistake::Reworded | Mistake::OtherText | Mistake::OnlySpacing)
    }
}
