//! The phrases that the terminal and the pages share.

use crate::model::marks::{CompanionCheck, Evidence, Loss, Mark, Marks, Repair, SpanKind, Status};
use crate::model::mistake::Mistake;
use crate::model::note::Note;
use crate::model::part::Part;
use crate::model::points::Points;
use crate::model::slip::Slip;
use crate::results::{Action, Decision, Move};

pub use crate::text::{capitalised, count, shell};

/// "20 / 21", or why there is no mark.
pub fn total(marks: &Marks) -> String {
    match (marks.status, marks.points()) {
        (_, Some(points)) => format!("{points} / {}", marks.max),
        (Status::Unreadable, _) => "unreadable".into(),
        (Status::UnknownAssignment, _) => "unknown assignment".into(),
        (Status::Missing, _) => "missing".into(),
        _ => "grader failed".into(),
    }
}

/// "2 / 3", "+2 / 5" for a bonus, "-5" for a deduction.
pub fn points(mark: &Mark) -> String {
    match mark {
        Mark { max, points, .. } if *max == Points::ZERO && *points == Points::ZERO => {
            "nothing off".to_owned()
        }
        Mark { max, points, .. } if *max == Points::ZERO => points.to_string(),
        Mark { bonus, points, max, .. } => format!("{}{points} / {max}", if *bonus { "+" } else { "" }),
    }
}

/// False for a deduction that the rubric has set to 0, which is only ever advice.
pub fn counts(mark: &Mark) -> bool {
    mark.min < mark.max
}

/// Whether part of it was not judged, and nothing was found wrong with the rest.
pub fn is_in_doubt(mark: &Mark) -> bool {
    !mark.not_judged.is_empty() && mark.losses.is_empty()
}

/// A sign that says without colour how a criterion went.
pub fn sign(mark: &Mark) -> &'static str {
    match mark {
        _ if is_in_doubt(mark) => "?",
        _ if mark.points >= mark.max => "✓",
        Mark { bonus: true, .. } => "○",
        _ => "✗",
    }
}

/// The points of a run of criteria in one group.
pub fn subtotal(marks: &[Mark]) -> String {
    let points: Points = marks.iter().map(|mark| mark.points).sum();
    let max: Points = marks.iter().filter(|mark| !mark.bonus).map(|mark| mark.max).sum();
    if max == Points::ZERO { points.to_string() } else { format!("{points} / {max}") }
}

/// What stands beside a part's mark: its files, or that it is missing.
pub fn files(part: &Part) -> String {
    if part.is_missing() { "missing".to_owned() } else { part.files.join(", ") }
}

/// Such as "weight 2", unless all parts count alike.
pub fn weight(marks: &Marks, part: &Part) -> Option<String> {
    marks.parts.iter().any(|other| other.weight != part.weight).then(|| format!("weight {}", part.weight))
}

/// How a sheet's mark comes from its parts.
pub fn joining(marks: &Marks) -> String {
    let by_weight = marks.parts.iter().any(|part| weight(marks, part).is_some());
    let is_scaled = marks.parts.iter().any(|part| part.rest.max != marks.max);
    let scaled = if is_scaled { format!(", scaled to {}", marks.max) } else { String::new() };
    format!("The mark is the {}mean of the parts{scaled}.", if by_weight { "weighted " } else { "" })
}

/// The lines that were typed, up to the difference.
pub fn typed(evidence: &Evidence) -> Vec<&str> {
    let rows = evidence.rows.iter().take(evidence.focus.saturating_add(1));
    let spans = rows.filter_map(|row| row.actual.as_ref()).flatten();
    spans.filter(|span| span.kind == SpanKind::Typed).map(|span| span.text.trim_end_matches('\n')).collect()
}

pub fn replay(file: &str, evidence: &Evidence) -> Option<String> {
    let file = if file.starts_with('-') { format!("./{file}") } else { file.to_owned() };
    (!evidence.replay.is_empty())
        .then(|| format!("grader check {} {}", shell(&[file]), shell(&evidence.replay)))
}

/// What to call the submission in a replay command, where the student's own path is not known.
pub fn own_file(marks: &Marks) -> &str {
    match &marks.sources[..] {
        [only] => &only.name,
        _ => ".",
    }
}

/// "18 → 20 (+2)".
pub fn change(moved: &Move) -> String {
    let side = |points: Option<Points>| points.map_or("no mark".into(), |points| points.to_string());
    let by = match moved.from.zip(moved.to).map(|(from, to)| to - from) {
        Some(by) if by > Points::ZERO => format!(" (+{by})"),
        Some(by) if by < Points::ZERO => format!(" ({by})"),
        _ => String::new(),
    };
    format!("{} → {}{by}", side(moved.from), side(moved.to))
}

/// "score 1 → 3; resubmitted".
pub fn causes(moved: &Move) -> String {
    let side = |points: Option<Points>| points.map_or("none".into(), |points| points.to_string());
    let shifts = moved.shifts.iter().map(|shift| {
        let aside = if shift.overruled { " (a TA's mark stands)" } else { "" };
        format!("{} {} → {}{aside}", shift.criterion, side(shift.from), side(shift.to))
    });
    shifts.chain(moved.resubmitted.then(|| "new submission".into())).collect::<Vec<_>>().join(", ")
}

/// "ann set score to 2".
pub fn deed(decision: &Decision) -> String {
    format!("{} {}", decision.by, did(decision))
}

/// "set score to 2".
pub fn did(decision: &Decision) -> String {
    let Decision { criterion, points, mend, deduct, line, .. } = decision;
    let on_line = line.as_ref().map(|line| format!(" on line {}", line.number)).unwrap_or_default();
    let about = criterion.as_ref().map(|criterion| format!(" on {criterion}")).unwrap_or_default();
    match decision.action {
        Action::Set => {
            format!("set {} to {}", criterion.as_deref().unwrap_or("a mark"), points.unwrap_or_default())
        }
        Action::Comment => format!("commented{on_line}"),
        Action::Reviewed => "marked it as reviewed".to_owned(),
        Action::Mend => format!("mended {}", count(mend.as_ref().map_or(0, |it| it.errors), "error")),
        Action::Reject => "rejected a slip".to_owned(),
        Action::List => format!("saved a remark{about}"),
        Action::Apply => {
            let criterion = criterion.as_deref().unwrap_or_default();
            format!("gave a remark{on_line} ({criterion} {})", -deduct.unwrap_or_default())
        }
        Action::Withdraw => format!("withdrew a decision{about}"),
        Action::Undo => format!("undid a decision{about}"),
    }
}

/// What to call a case's `args`.
pub fn given(evidence: &Evidence) -> &'static str {
    if evidence.is_call { "Given" } else { "Arguments" }
}

/// What to call a student: by name, if a roster or the course site gave one.
pub fn called(marks: &Marks) -> &str {
    marks.student.name.as_ref().unwrap_or(&marks.student.id)
}

/// " (-2)" where a loss has a cost of its own, and else nothing.
pub fn cost(loss: Option<&Loss>) -> String {
    match loss.and_then(|loss| loss.cost) {
        Some(cost) if cost > Points::ZERO => format!(" (-{cost})"),
        Some(_) => " (no further cost)".to_owned(),
        None => String::new(),
    }
}

pub fn cost_of_repair(marks: &Marks, repair: &Repair) -> String {
    let is_for_it =
        |note: &Note| note.place.as_ref() == Some(&repair.place) && note.text.contains(&repair.what);
    cost(losses(marks).find(|loss| loss.notes.iter().any(is_for_it)))
}

/// "report: not found (-5)".
pub fn document(marks: &Marks, check: &CompanionCheck) -> String {
    if let Some(file) = &check.found {
        return format!("{}: {file}", check.name);
    }
    let loss = losses(marks).find(|loss| loss.mistake == Mistake::DocumentMissing(check.name.clone()));
    format!(
        "{}: not found{}",
        check.name,
        if loss.is_some() { cost(loss) } else { " (costs nothing)".into() }
    )
}

fn losses(marks: &Marks) -> impl Iterator<Item = &Loss> {
    marks.criteria.iter().flat_map(|mark| &mark.losses)
}

/// Why the limit on slips gives points back, if it does.
pub fn giving_back(marks: &Marks) -> Option<String> {
    let (slips, most) = (&marks.slips, marks.slips.most?);
    let (cost, by_cases) = (slips.cost(&marks.criteria), marks.by_cases());
    let found = match slips.standing().len() {
        1 => format!("One slip costs {cost} there, and a slip may cost at most {most}"),
        several => format!("{several} slips cost {cost} there, and each may cost at most {most}"),
    };
    (marks.given_back() > Points::ZERO).then(|| format!("The mark by the cases is {by_cases}. {found}."))
}

/// A student who gets only the line is not given the slip's words.
pub fn slip(slip: &Slip) -> String {
    match (slip.what.as_str(), slip.lines.len()) {
        ("", 1) => "Read this line again: a small change to it is needed.".to_owned(),
        ("", _) => "Read these lines again: each needs the same kind of small change.".to_owned(),
        (what, _) => capitalised(what) + ".",
    }
}

pub fn when(decision: &Decision) -> String {
    decision.at.strftime("%Y-%m-%d %H:%M UTC").to_string()
}
