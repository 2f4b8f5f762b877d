//! One submission in the terminal, for the student and for a TA.

use super::conversation::{self, excerpt, whole};
use super::folding::repair_lines;
use super::rows::row_of;
use super::text::{BAD, BOLD, DIM, GOOD, WARN, paint, rule, wrap};
use super::words;
use crate::model::flag::Flag;
use crate::model::marks::{Loss, Mark, Marks, Status};
use crate::model::note::Note;
use crate::model::outcome::Outcome;
use crate::model::part::Part;
use crate::model::points::Points;
use crate::printable::{one_line, printable};
use crate::results::{Decision, Given, Grade};

const INDENT: &str = "    ";

/// What stands beside a mark.
#[derive(PartialEq)]
enum Aside {
    Nothing,
    /// The words in which this reader is told that a TA has yet to judge it.
    Waits(&'static str),
    SetBy(String),
}

/// What `grader check` prints. It holds no hidden evidence.
pub fn student_view(marks: &Marks, file: &str) -> String {
    let aside = |mark: &Mark| if mark.manual { Aside::Waits("a TA judges this") } else { Aside::Nothing };
    let mut view = overview(marks, file, aside);
    view += &each_program(marks, &aside, |own| {
        let mut view = student_reasons(own, Some(file));
        if view.contains('‹') {
            view += &format!("\n{}\n", paint(DIM, "What the grader typed is shown ‹like this›."));
        }
        view + &asides(own)
    });
    view += &list("A TA would look at this", marks.flags.iter().map(Flag::to_string));
    if marks.criteria.iter().any(|mark| needs_words(marks, mark)) && marks.status == Status::Graded {
        view += &format!("\n{}\n", paint(BOLD, format!("Total: {}", words::total(marks))));
    }
    view + &footer(marks)
}

/// What `grader check` prints after the marks, once the search for slips is done.
pub fn slips_view(marks: &Marks) -> String {
    let mut view = String::new();
    for (part, own) in marks.programs() {
        let why = words::giving_back(&own).map(|why| format!("\n{}", wrap("", &why)));
        let text = slips(&own) + &why.unwrap_or_default();
        view.extend(part.filter(|_| !text.is_empty()).map(|part| part_heading(part, &own)));
        view += &text;
    }
    if marks.given_back() > Points::ZERO {
        view += if marks.parts.is_empty() { "" } else { "\n" };
        view += &(paint(BOLD, format!("Total with the limit on slips: {}", words::total(marks))) + "\n");
    }
    view
}

/// One part of a sheet for a student, as plain text with no hidden evidence.
pub fn plain_part_feedback(marks: &Marks, part: &Part) -> String {
    let own = marks.of_part(part);
    let view = part_rubric(part, &own, &|_| Aside::Nothing) + &student_reasons(&own, None);
    anstream::adapter::strip_str(view.trim_start_matches('\n')).to_string()
}

/// One criterion for a student, as plain text with no hidden evidence.
pub fn plain_feedback(mark: &Mark) -> String {
    let view = wrap("", &mark.title) + &student_losses(mark, None) + &not_judged(mark);
    anstream::adapter::strip_str(&view).to_string()
}

/// What `grader show STUDENT` prints.
pub fn ta_view(grade: &Grade) -> String {
    let marks = &grade.marks;
    let name = marks.student.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let aside = |mark: &Mark| ta_aside(grade, mark);
    let mut view = overview(marks, &format!("{}{name}", marks.student.id), aside);
    let heading_of_reasons = if grade.reviewed { "Reviewed" } else { "To review" };
    view += &list(heading_of_reasons, marks.flags.iter().map(Flag::to_string));
    view += &each_program(marks, &aside, ta_reasons);
    view += &remarks(grade.given.iter());
    view += &history(grade, grade.decisions.iter());
    if let Some(mark) =
        marks.criteria.iter().find(|mark| mark.losses.iter().any(|it| !it.evidence.is_empty()))
    {
        let command = words::shell(&["grader", "show", &marks.student.id, &mark.id]);
        view += &format!("\nName a criterion to see its diffs: {}\n", one_line(&command));
    }
    view + &footer(marks)
}

/// What `grader show STUDENT PART` prints.
pub fn part_view(grade: &Grade, part: &Part) -> String {
    let own = grade.marks.of_part(part);
    let view = part_heading(part, &own) + &part_rubric(part, &own, &|mark| ta_aside(grade, mark));
    (view + &ta_reasons(&own)).trim_start_matches('\n').to_owned()
}

/// What `grader show STUDENT CRITERION` prints.
pub fn criterion_view(grade: &Grade, mark: &Mark) -> String {
    let sign = if grade.awaits_hand(mark) { paint(WARN, "?") } else { sign(mark) };
    let mut view = heading_with(&sign, mark) + &wrap("  ", &mark.title);
    for situation in &mark.situations {
        let (style, sign, aside) = match situation.outcome {
            Outcome::Right => (GOOD, "✓", ""),
            Outcome::Wrong => (BAD, "✗", ""),
            Outcome::NotJudged(_) => (WARN, "?", " (not judged)"),
        };
        view += &format!("{INDENT}{} {}{aside}\n", paint(style, sign), one_line(&situation.name));
    }
    view += &not_judged(mark);
    for loss in &mark.losses {
        view += &format!("\n{}", reason(loss));
        view.extend(loss.evidence.iter().map(|evidence| format!("\n{}", whole(evidence, INDENT))));
    }
    let decisions = grade.decisions.iter().filter(|it| it.criterion.as_ref() == Some(&mark.id));
    view + &remarks(grade.given_under(&mark.id)) + &history(grade, decisions)
}

/// The total, and the rubric or a sheet's parts.
fn overview(marks: &Marks, name: &str, aside: impl Fn(&Mark) -> Aside) -> String {
    let assignment = marks.assignment.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
    let title = one_line(&format!("{name}{assignment}: {}", words::total(marks)));
    let mut view = paint(BOLD, title) + "\n" + &problem(marks);
    if marks.status != Status::Graded {
        return view;
    }
    view += &if marks.parts.is_empty() { rubric(marks, &aside) } else { parts(marks) };
    if let Some(late) = &marks.late {
        view += &wrap("  ! ", &format!("{}: {} ({}%)", late.what, -marks.late_penalty(), late.percent));
    }
    view
}

/// What `details` says of the one program, or of each part that there is something to say of.
fn each_program(marks: &Marks, aside: &dyn Fn(&Mark) -> Aside, details: impl Fn(&Marks) -> String) -> String {
    if marks.parts.is_empty() {
        return details(marks);
    }
    let of_part = |part: &Part| {
        let own = marks.of_part(part);
        let (details, has_aside) =
            (details(&own), own.criteria.iter().any(|mark| aside(mark) != Aside::Nothing));
        let is_worth_telling = !details.is_empty() || has_aside || !own.is_full();
        is_worth_telling.then(|| part_heading(part, &own) + &part_rubric(part, &own, aside) + &details)
    };
    let parts: String = marks.parts.iter().filter_map(of_part).collect();
    let end = if parts.is_empty() { String::new() } else { rule("") };
    asides(marks) + &parts + &end
}

fn parts(marks: &Marks) -> String {
    let rows: Vec<Mark> = marks.parts.iter().map(|part| row_of(marks, part)).collect();
    let width = |text: fn(&Mark) -> String| rows.iter().map(|it| text(it).chars().count()).max().unwrap_or(0);
    let (name_width, points_width) = (width(|row| row.id.clone()), width(words::points));
    let mut view = "\n".to_owned();
    for (part, row) in marks.parts.iter().zip(&rows) {
        let (name, points) = (one_line(&row.id), words::points(row));
        let weight = words::weight(marks, part).map(|it| format!(" ({it})")).unwrap_or_default();
        let start = format!("  {} {name:name_width$}  {points:>points_width$}  ", sign(row));
        view += &wrap(&start, &format!("{}{weight}", words::files(part)));
    }
    view + &format!("{INDENT}{}\n", paint(DIM, words::joining(marks)))
}

fn part_heading(part: &Part, own: &Marks) -> String {
    rule(&format!("{}: {}", part.name, words::total(own)))
}

/// A missing part has no criterion worth showing, unless a TA has set one.
fn part_rubric(part: &Part, own: &Marks, aside: &dyn Fn(&Mark) -> Aside) -> String {
    let is_empty = part.is_missing() && own.criteria.iter().all(|mark| aside(mark) == Aside::Nothing);
    problem(own) + &if is_empty { String::new() } else { rubric(own, aside) }
}

fn problem(marks: &Marks) -> String {
    marks.problem.iter().map(|problem| format!("\n{}", wrap("  ", &words::capitalised(problem)))).collect()
}

fn rubric(marks: &Marks, aside: &dyn Fn(&Mark) -> Aside) -> String {
    let mut view = "\n".to_owned();
    let width = |text: fn(&Mark) -> String| marks.criteria.iter().map(|it| text(it).chars().count()).max();
    let id_width = width(|mark| mark.id.clone()).unwrap_or(0);
    let points_width = width(words::points).unwrap_or(0);
    for group in marks.criteria.chunk_by(|a, b| a.group == b.group) {
        for mark in group.iter().filter(|mark| words::counts(mark)) {
            let (id, points) = (one_line(&mark.id), words::points(mark));
            let (sign, aside) = match aside(mark) {
                Aside::Nothing => (sign(mark), String::new()),
                Aside::Waits(words) => (paint(WARN, "?"), format!(" ({words})")),
                Aside::SetBy(ta) => (sign(mark), format!(" (set by {ta})")),
            };
            let start = format!("  {sign} {id:id_width$}  {points:>points_width$}  ");
            view += &wrap(&start, &format!("{}{aside}", mark.title));
        }
        if let (Some(name), [_, _, ..]) = (&group[0].group, group) {
            let subtotal = format!("{}, together: {}", one_line(name), words::subtotal(group));
            view += &format!("{INDENT}{}\n", paint(DIM, subtotal));
        }
    }
    if let Some(why) = words::giving_back(marks) {
        view += &wrap("  + ", &format!("The limit on slips gives back {}. {why}", marks.given_back()));
    }
    view
}

fn ta_aside(grade: &Grade, mark: &Mark) -> Aside {
    match grade.ruling(mark) {
        Some(decision) => Aside::SetBy(decision.by.clone()),
        None if mark.manual => Aside::Waits("not judged yet"),
        None => Aside::Nothing,
    }
}

/// Why one program lost points.
fn ta_reasons(marks: &Marks) -> String {
    let mut view = String::new();
    for mark in marks.criteria.iter().filter(|mark| needs_words(marks, mark)) {
        view += &format!("\n{}", heading(mark));
        view.extend(mark.losses.iter().map(reason));
        view += &not_judged(mark);
    }
    view + &slips(marks) + &asides(marks)
}

fn student_reasons(marks: &Marks, file: Option<&str>) -> String {
    let failed = marks.criteria.iter().filter(|mark| needs_words(marks, mark));
    failed
        .map(|mark| format!("\n{}{}{}", heading(mark), student_losses(mark, file), not_judged(mark)))
        .collect()
}

fn sign(mark: &Mark) -> String {
    let style = match mark {
        _ if words::is_in_doubt(mark) => WARN,
        _ if mark.points >= mark.max => GOOD,
        Mark { bonus: true, .. } => WARN,
        _ => BAD,
    };
    paint(style, words::sign(mark))
}

fn heading(mark: &Mark) -> String {
    heading_with(&sign(mark), mark)
}

fn heading_with(sign: &str, mark: &Mark) -> String {
    format!("{sign} {}\n", paint(BOLD, format!("{}: {}", one_line(&mark.id), words::points(mark))))
}

/// Where nothing could be judged, the submission's one problem says it for all the criteria.
fn needs_words(marks: &Marks, mark: &Mark) -> bool {
    !mark.losses.is_empty() || !mark.not_judged.is_empty() && marks.problem.is_none()
}

fn not_judged(mark: &Mark) -> String {
    mark.not_judged.iter().map(|it| wrap("  ? ", &it.to_string())).collect()
}

fn reason(loss: &Loss) -> String {
    let cases = if loss.cases > 1 { format!(" ({} cases)", loss.cases) } else { String::new() };
    let notes = loss.notes.iter().map(|note| wrap(INDENT, &note.to_string()));
    wrap("  - ", &format!("{}{}{cases}", loss.reason(), words::cost(Some(loss)))) + &notes.collect::<String>()
}

/// A criterion's later losses are mostly its first again, so only that one's conversation is shown.
fn student_losses(mark: &Mark, file: Option<&str>) -> String {
    let (mut view, mut is_first) = (String::new(), true);
    for loss in &mark.losses {
        view += if is_first { "" } else { "\n" };
        view += &reason(loss);
        let Some(evidence) = loss.evidence.iter().find(|evidence| !evidence.hidden) else { continue };
        view += &if is_first { excerpt(evidence, INDENT) } else { conversation::heading(evidence, INDENT) };
        is_first = false;
        if let Some(command) = file.and_then(|file| words::replay(file, evidence)) {
            view += &format!("{INDENT}Replay it: {}\n", paint(BOLD, one_line(&command)));
        }
    }
    view
}

fn slips(marks: &Marks) -> String {
    let mut view = String::new();
    for slip in marks.slips.found.iter().filter(|slip| !slip.lines.is_empty()) {
        view += &wrap("  - ", &words::slip(slip));
        for line in &slip.lines {
            view += &format!("{INDENT}{}\n", one_line(&format!("{}:{}", line.place.file, line.place.line)));
            let shown = match &line.after {
                Some(after) => vec![(BAD, '-', &line.before), (GOOD, '+', after)],
                None => vec![(DIM, ' ', &line.before)],
            };
            for (style, sign, text) in shown {
                view +=
                    &format!("{INDENT}  {}\n", paint(style, format!("{sign} │ {}", printable(text.trim()))));
            }
        }
    }
    let heading = if marks.slips.is_rejected {
        "Slips, rejected by a TA"
    } else {
        "Slips: with these mended, the cases pass"
    };
    let first = marks
        .slips
        .first_wrong_output
        .iter()
        .map(|it| format!("{}:{} printed the first wrong output.", it.file, it.line));
    list("Where to look", first)
        + &if view.is_empty() { view } else { format!("\n{}\n{view}", paint(BOLD, heading)) }
}

/// Repairs, advice and documents.
fn asides(marks: &Marks) -> String {
    let mut view = String::new();
    if !marks.repairs.is_empty() {
        view +=
            &format!("\n{}\n", paint(BOLD, "Repaired so that it compiles (the file itself is unchanged)"));
    }
    for repair in &marks.repairs {
        view += &wrap("  - ", &format!("{}:{}: {}", repair.place.file, repair.place.line, repair.what));
        for (sign, line) in repair_lines(repair) {
            let style = match sign {
                '-' => BAD,
                '+' => GOOD,
                _ => DIM,
            };
            view += &format!("{INDENT}  {}\n", paint(style, format!("{sign} │ {}", printable(line))));
        }
    }
    let documents = marks.companions.iter().map(|check| words::document(marks, check));
    view + &list("Advice, which costs nothing", marks.advice.iter().map(Note::to_string))
        + &list("Documents", documents)
}

/// As the list words them now. The decisions keep the words and points of their own time.
fn remarks<'a>(given: impl Iterator<Item = &'a Given>) -> String {
    list("Remarks", given.map(|given| format!("{}: {}", given.criterion, given.remark)))
}

fn history<'a>(grade: &Grade, decisions: impl Iterator<Item = &'a Decision>) -> String {
    let line = |decision: &Decision| {
        let state = if grade.is_replaced(decision) { ", since replaced" } else { "" };
        let why = if decision.why.is_empty() { String::new() } else { format!(": {}", decision.why) };
        format!("{} ({}{state}){why}", words::deed(decision), words::when(decision))
    };
    list("Decisions", decisions.map(line))
}

fn footer(marks: &Marks) -> String {
    let Some(assignment) = marks.assignment.as_ref().filter(|_| !marks.fingerprint.is_empty()) else {
        return String::new();
    };
    let reading =
        marks.reading.as_ref().map(|it| format!(", under the reading \"{it}\"")).unwrap_or_default();
    let line = format!("Graded as {assignment}, fingerprint {}{reading}.", marks.fingerprint);
    format!("\n{}\n", paint(DIM, one_line(&line)))
}

fn list(heading: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| wrap("  - ", &item)).collect();
    if items.is_empty() { items } else { format!("\n{}\n{items}", paint(BOLD, heading)) }
}
