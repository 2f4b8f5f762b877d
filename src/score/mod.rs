//! Turns all that was found into points, reasons, remarks and review flags, criterion by criterion.

mod cases;
mod source;

use crate::assignment::{Assignment, By, Criterion};
use crate::compare::Verdict;
use crate::lang::c::build::Built;
use crate::lang::c::inspect::{self, Outline};
use crate::model::marks::{Loss, Mark, Marks, Note, Outcome};
use crate::model::points::Points;
use crate::model::submission::Submission;
pub use cases::{Tally, evidence};
pub use source::REPAIR_NOTE;
use source::plain;

const NOT_REACHED: &str = "an earlier mistake keeps every case from getting this far";

/// All that the earlier stages found out about a submission that compiles.
pub struct Findings<'a> {
    pub assignment: &'a Assignment,
    pub submission: &'a Submission,
    pub built: &'a Built,
    /// `None` for other languages than C, and where the rubric does not look at the source.
    pub outline: Option<&'a Outline<'a>>,
    pub verdicts: &'a [Verdict<'a>],
}

pub fn score(findings: &Findings, marks: &mut Marks) {
    let criteria = &findings.assignment.rubric.criteria;
    for criterion in criteria {
        let mut mark = blank(criterion);
        let kept = findings.judge(criterion, &mut mark, marks);
        mark.points = mark.min + kept.max(Points::ZERO);
        if criterion.is_remark() {
            marks.remarks.extend(
                mark.losses.into_iter().filter(|_| criterion.by != By::Documents).flat_map(as_remarks),
            );
        } else {
            marks.criteria.push(mark);
        }
    }
    let is_unreached = |mark: &&Mark| mark.losses.iter().any(|loss| loss.mistake == NOT_REACHED);
    let unreached: Vec<&str> =
        marks.criteria.iter().filter(is_unreached).map(|mark| mark.id.as_str()).collect();
    if !unreached.is_empty() {
        marks
            .review
            .push(format!("0 was given where no case got far enough to test: {}", unreached.join(", ")));
    }
    let are_warnings_scored = criteria.iter().any(|criterion| criterion.by == By::ErrorsAndWarnings);
    marks.remarks.extend(source::free_warnings(findings.built, are_warnings_scored));
    marks.remarks.extend(seeding_remark(findings.verdicts).map(Note::new));
    marks.remarks.extend(unset_remark(findings.verdicts).map(Note::new));
    marks.review.extend(findings.doubts());
}

/// With nothing to run, the whole assignment gets 0 until a person has looked.
pub fn uncompiled(assignment: &Assignment, built: &Built, marks: &mut Marks) {
    let mut errors = Some(source::errors(built));
    for criterion in assignment.rubric.criteria.iter().filter(|criterion| !criterion.is_remark()) {
        let mut mark = blank(criterion);
        if matches!(criterion.by, By::Errors | By::ErrorsAndWarnings) {
            (mark.points, mark.losses) = (mark.min, errors.take().into_iter().collect());
        }
        marks.criteria.push(mark);
    }
    marks.remarks.extend(errors.into_iter().flat_map(|errors| errors.notes));
    let most = assignment.rubric.limits.repairs;
    marks.problem =
        Some(format!("the program does not compile, and {most} small repairs or fewer do not mend it"));
    marks.review.push("it does not compile, so the whole assignment gets 0".to_owned());
}

impl Findings<'_> {
    /// Fills in the mark's reasons, and gives how much of the criterion's worth is kept.
    fn judge(&self, criterion: &Criterion, mark: &mut Mark, marks: &mut Marks) -> Points {
        let worth = criterion.worth();
        let mended = self.submission.mend.as_ref().map_or(0, |mend| mend.errors);
        mark.losses = match criterion.by {
            By::Share | By::Levels => return self.judge_by_cases(criterion, mark, marks),
            By::Style => return self.outline.map_or(worth, |outline| style(worth, outline, mark, marks)),
            By::Hand => vec![],
            By::Errors => source::repairs(self.built, mended),
            By::ErrorsAndWarnings => {
                [source::repairs(self.built, mended), source::listed_warnings(self.built)].concat()
            }
            By::Crashes => cases::crashes(self.verdicts),
            By::Rules => self
                .outline
                .map_or(vec![], |outline| source::broken_rules(self.assignment, criterion, outline)),
            By::Documents => {
                let checks = source::documents(criterion, self.submission);
                marks.companions.extend(checks.clone());
                checks
                    .iter()
                    .filter(|it| it.found.is_none())
                    .map(|it| plain(&format!("the {} is missing", it.name)))
                    .collect()
            }
        };
        let mut compared = self
            .verdicts
            .iter()
            .filter(|verdict| verdict.expected.is_some() || verdict.trial.case.expect.is_some())
            .peekable();
        if criterion.by == By::Crashes && compared.peek().is_some() && !compared.any(Verdict::has_ended_well)
        {
            mark.losses.push(plain("no run ever ends well"));
            return Points::ZERO;
        }
        worth - criterion.each.unwrap_or(worth) * mark.losses.len()
    }

    fn judge_by_cases(&self, criterion: &Criterion, mark: &mut Mark, marks: &mut Marks) -> Points {
        let tally = Tally::of(criterion, self.verdicts);
        (mark.situations, mark.losses) = (tally.situations(), tally.losses());
        let (id, reached) = (&criterion.id, tally.count(Outcome::Right) + tally.count(Outcome::Wrong));
        if self.assignment.kit.is_some()
            && !self.verdicts.iter().any(|it| it.trial.case.criteria().any(|tested| tested == id))
        {
            marks
                .remarks
                .push(Note::new(format!("This kit cannot check `{id}`, so the total leaves it out.")));
            mark.title += " (not checked by this kit)";
            marks.max = marks.max - criterion.points.unwrap_or_default();
            (mark.min, mark.max) = (Points::ZERO, Points::ZERO);
            return Points::ZERO;
        }
        if criterion.is_remark() {
            return Points::ZERO;
        }
        if reached == 0 {
            mark.losses.push(plain(NOT_REACHED));
        } else if reached < tally.count(Outcome::NotReached) {
            marks.review.push(format!("`{id}` is marked on less than half of its situations"));
        }
        tally.earned(criterion)
    }

    fn doubts(&self) -> impl Iterator<Item = String> {
        let repaired = match self.built.repairs.len() {
            0 => None,
            1 => Some("1 compile error was repaired".to_owned()),
            count => Some(format!("{count} compile errors were repaired")),
        };
        let assembly = self.built.symbols.inline_assembly.as_ref();
        let assembly =
            assembly.map(|place| format!("{} has inline assembly on line {}", place.file, place.line));
        // Review flags reach students too, so a hidden case's line stays out of them.
        let mut doubted = self.verdicts.iter().filter(|verdict| verdict.doubt.is_some());
        let wording = doubted
            .clone()
            .find(|verdict| !verdict.trial.case.hidden)
            .and_then(|verdict| verdict.doubt.clone());
        let wording = wording
            .or(doubted.next().map(|_| "some wording in a hidden case could not be placed".to_owned()));
        [repaired, self.built.doubt.clone(), assembly, wording].into_iter().flatten()
    }
}

fn blank(criterion: &Criterion) -> Mark {
    Mark {
        id: criterion.id.clone(),
        title: criterion.title.clone(),
        group: criterion.group.clone(),
        max: criterion.points.or(criterion.bonus).unwrap_or_default(),
        min: -criterion.deduct.unwrap_or_default(),
        bonus: criterion.bonus.is_some(),
        manual: criterion.by == By::Hand,
        ..Mark::default()
    }
}

fn style(worth: Points, outline: &Outline, mark: &mut Mark, marks: &mut Marks) -> Points {
    let layout = inspect::layout(outline);
    if layout.badness == 0 {
        marks.remarks.extend(layout.faults);
    } else {
        mark.losses.push(Loss { notes: layout.faults, ..plain("the layout is inconsistent") });
    }
    marks
        .remarks
        .extend(inspect::lacks_comments(outline).then(|| Note::new("The program has few comments or none.")));
    worth - worth.share(layout.badness.into(), 100.into())
}

fn seeding_remark(verdicts: &[Verdict]) -> Option<&'static str> {
    let drawing = || verdicts.iter().map(|verdict| &verdict.trial.actual).filter(|run| run.draws > 0);
    match drawing().map(|run| run.seedings).max()? {
        0 => Some("The program never calls srand, so it would draw the same numbers every time."),
        1 => None,
        _ => Some("The program calls srand more than once. Once, at the start, is enough."),
    }
}

/// The numbers are gcc's and clang's patterns as an `int`, less the last digits, which arithmetic changes.
fn unset_remark(verdicts: &[Verdict]) -> Option<&'static str> {
    let failed = verdicts.iter().filter(|verdict| verdict.has_failed());
    let mut said = failed
        .flat_map(|verdict| &verdict.trial.actual.events)
        .map(|(_, bytes)| String::from_utf8_lossy(bytes));
    let shows_pattern = said.any(|text| text.contains("-168430") || text.contains("-14316557"));
    shows_pattern.then_some(
        "A huge negative number in the output comes from a variable that is read before it is set.",
    )
}

fn as_remarks(loss: Loss) -> Vec<Note> {
    match loss.evidence.into_iter().find(|evidence| !evidence.hidden) {
        Some(evidence) => vec![Note::new(evidence.what)],
        None if loss.notes.is_empty() => vec![Note::new(loss.reason)],
        None => loss.notes,
    }
}

/// Starts with a capital, unless the first word looks like a name from the code.
fn sentence(words: &str) -> String {
    let is_plain_word = words
        .split([' ', ':', ','])
        .next()
        .is_some_and(|first| first.chars().all(|c| c.is_ascii_lowercase()));
    let mut sentence = format!("{words}.");
    if let Some(first) = sentence.get_mut(..1).filter(|_| is_plain_word) {
        first.make_ascii_uppercase();
    }
    sentence
}
