//! Opens marks that were stored in format 1, and knows the reviews that were made then.
//!
//! That format held flags and mistakes as sentences, and a review recorded a digest of the flags' words. So the
//! sentences here are frozen. They are not shown to anybody.

use serde_json::{Value, json};

use crate::digest::Digest;
use crate::model::flag::Flag;
use crate::model::marks::{Mark, Marks};
use crate::model::outcome::Why;

/// Rewrites the JSON of one `Marks` in today's form.
pub fn upgrade_marks(marks: &mut Value) {
    let Some(marks) = marks.as_object_mut() else { return };
    let mut flags = marks.remove("review").unwrap_or_default();
    items(Some(&mut flags)).for_each(unclassified);
    marks.insert("flags".to_owned(), flags);
    for mark in items(marks.get_mut("criteria")).filter_map(Value::as_object_mut) {
        items(mark.get_mut("losses")).filter_map(|loss| loss.get_mut("mistake")).for_each(unclassified);
        for outcome in items(mark.get_mut("situations")).filter_map(|it| it.get_mut("outcome")) {
            if outcome == "not-reached" {
                *outcome = json!({ "not-judged": "not-reached" });
            }
        }
        mark.insert("not_judged".to_owned(), json!([]));
    }
}

/// Rewrites the JSON of the index in today's form.
pub fn upgrade_index(index: &mut Value) {
    for entry in items(index.get_mut("entries")).filter_map(Value::as_object_mut) {
        entry.get_mut("outline").into_iter().for_each(upgrade_marks);
        entry.get_mut("failure").filter(|it| it.is_string()).into_iter().for_each(unclassified);
        entry.insert("format".to_owned(), 1.into());
    }
}

/// What a review of these marks would have recorded in format 1.
///
/// Flags that did not exist then are left out, so a review stays finished when a newer grader gives the same
/// marks to the same work.
pub fn seen(marks: &Marks, failure: Option<&Flag>) -> String {
    let mut sentences: Vec<(Step, String)> = marks.flags.iter().filter_map(sentence).collect();
    let not_reached = |mark: &Mark| {
        let parts = mark.not_judged.iter().filter(|it| counted_as_not_reached(it.why));
        parts.fold((0, 0), |(count, _), it| (count + it.count, it.of))
    };
    let mut never_reached = Vec::new();
    for mark in &marks.criteria {
        match not_reached(mark) {
            (0, _) => {}
            (count, of) if count == of => never_reached.push(mark.id.as_str()),
            (count, of) if count * 2 > of => {
                sentences.push((
                    Step::Half,
                    format!("`{}` is marked on less than half of its situations", mark.id),
                ));
            }
            _ => {}
        }
    }
    if !never_reached.is_empty() {
        let ids = never_reached.join(", ");
        sentences.push((Step::Never, format!("0 was given where no case got far enough to test: {ids}")));
    }
    sentences.sort_by_key(|(step, _)| *step);
    let sentences: Vec<String> = sentences.into_iter().map(|(_, sentence)| sentence).collect();
    let criteria: Vec<_> = marks.criteria.iter().map(|mark| (&mark.id, mark.points, mark.max)).collect();
    Digest::of(&(&marks.digest, criteria, sentences, failure.map(Flag::to_string))).short()
}

/// The order in which the flags were listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Zero,
    HandIn,
    Half,
    Never,
    Build,
    Wording,
    Reading,
    Functions,
    Choice,
    Last,
}

fn sentence(flag: &Flag) -> Option<(Step, String)> {
    use Flag::*;
    Some(match flag {
        Zero => (Step::Zero, "the whole assignment gets 0".into()),
        Unclassified(text)
        | Unreadable(text)
        | PartlyRead(text)
        | UncertainOwner(text)
        | UncertainAttempt(text)
        | EarlierAttempt(text) => (Step::HandIn, text.clone()),
        UnknownAssignment => (Step::Build, "its assignment could not be told".into()),
        GraderFailed => (Step::Build, "the grader failed, so there is no mark".into()),
        DoesNotCompile => (Step::Build, "it does not compile, so the whole assignment gets 0".into()),
        Repaired(1) => (Step::Build, "1 compile error was repaired".into()),
        Repaired(count) => (Step::Build, format!("{count} compile errors were repaired")),
        DoubtfulRepair(text) => (Step::Build, text.clone()),
        FileLeftOut(file) => (
            Step::Build,
            format!("it compiles only without {file} and any other C files, so those were left out"),
        ),
        InlineAssembly(at) => (Step::Build, format!("{} has inline assembly on line {}", at.file, at.line)),
        UnplacedLine { line, fact } => {
            (Step::Wording, format!("the line {line} could not be placed, so {fact} counts as missing"))
        }
        GuessedMeaning { line, fact } => (Step::Wording, format!("the line {line} was taken to mean {fact}")),
        HiddenWording => (Step::Wording, "some wording in a hidden case could not be placed".into()),
        Reading(name) => (Step::Reading, format!("graded under the reading: {name}")),
        FailTogether => (
            Step::Functions,
            "each function passes alone, but they fail together; the caller was charged".into(),
        ),
        ChangedFunction(name) => (
            Step::Functions,
            format!("{name} is declared differently, so it was tested only through the whole program"),
        ),
        RivalPrograms(text) => (Step::Choice, text.clone()),
        OtherAssignment => (Step::Last, "it may be meant for another assignment".into()),
        UncertainLateness(text) => (Step::Last, text.clone()),
        _ => return None,
    })
}

fn counted_as_not_reached(why: Why) -> bool {
    use Why::*;
    matches!(why, NotReached | FollowsMistake | Crashed | ChangedFunction | TooFewDraws)
}

fn items(list: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    list.and_then(Value::as_array_mut).into_iter().flatten()
}

fn unclassified(sentence: &mut Value) {
    *sentence = json!({ "unclassified": sentence.take() });
}
