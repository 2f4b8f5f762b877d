//! Turns all that was found into points, reasons, advice and flags, criterion by criterion.

mod cases;
mod flags;
mod memory;
mod source;

use crate::assignment::{Assignment, By, Criterion, Rubric, Unset};
use crate::compare::Verdict;
use crate::lang::{Ability, Built, Inspection, Language};
use crate::model::flag::Flag;
use crate::model::marks::{Loss, Mark, Marks};
use crate::model::mistake::Mistake;
use crate::model::note::Note;
use crate::model::outcome::{NotJudged, Outcome, Why};
use crate::model::points::Points;
use crate::model::submission::Submission;
pub use cases::{Tally, evidence};
pub use memory::error as memory_error;

/// What is wrong with the student's Makefile, or advice on why that cannot be told.
pub type Made = Result<Vec<Loss>, Vec<Note>>;

/// All that the earlier stages found out about a program that compiles.
pub struct Findings<'a> {
    pub assignment: &'a Assignment,
    pub submission: &'a Submission,
    pub language: &'a dyn Language,
    pub built: &'a Built,
    pub inspection: &'a Inspection,
    pub verdicts: &'a [Verdict<'a>],
    pub made: &'a Made,
}

/// Adds the program's criteria to `marks`.
pub fn score(findings: &Findings, marks: &mut Marks) {
    let Findings { assignment, language, built, verdicts, .. } = *findings;
    for criterion in &assignment.rubric.criteria {
        let mut mark = blank(criterion);
        let kept = findings.judge(criterion, &mut mark, marks);
        mark.points = mark.min + kept.max(Points::ZERO);
        if criterion.is_advice() {
            marks.advice.extend(as_advice(criterion, mark));
        } else {
            marks.criteria.push(mark);
        }
    }
    credit_unjudged(&assignment.rubric, &mut marks.criteria);
    marks.advice.extend(memory::unclosed_files(verdicts));
    marks.advice.extend(built.forgiven.iter().cloned());
    if verdicts.iter().any(Verdict::has_failed) {
        let refusals = language.refusals(built);
        marks.flags.extend(refusals.first().map(|it| Flag::Refused(it.text.clone())));
        let told = |it: Note| Note { text: format!("The grader does not let a program {}.", it.text), ..it };
        marks.advice.extend(refusals.into_iter().map(told));
    }
    marks.advice.extend(source::free_warnings(built, assignment.rubric.has(By::ErrorsAndWarnings)));
    let runs = |only_failed: bool| -> Vec<_> {
        verdicts.iter().filter(|it| !only_failed || it.has_failed()).map(|it| &*it.trial.actual).collect()
    };
    // Where the seeding has cost points, it is no mere advice.
    let mut steered = verdicts.iter().filter(|it| it.trial.case.is_steered()).flat_map(Verdict::faults);
    let is_charged =
        steered.any(|(_, it)| matches!(it.mistake, Mistake::SameFirstDraw | Mistake::DrawReused));
    marks.advice.extend(language.advice(&if is_charged { vec![] } else { runs(false) }, &runs(true)));
    marks.flags.extend(built.flags.iter().cloned());
    if assignment.rubric.build.unset == Unset::Zero {
        marks
            .flags
            .extend(language.unset_sum(built).map(|(name, place)| Flag::UnsetVariable { name, place }));
    }
    marks.flags.extend(flags::of_criteria(&marks.criteria, verdicts));
    marks.flags.extend(flags::of_runs(&assignment.rubric, verdicts));
}

/// With nothing to run, the whole assignment gets 0 until a person has looked.
pub fn uncompiled(assignment: &Assignment, language: &dyn Language, built: &Built, marks: &mut Marks) {
    let mut errors = Some(source::errors(built));
    for criterion in assignment.rubric.criteria.iter().filter(|criterion| !criterion.is_advice()) {
        let mut mark = blank(criterion);
        match criterion.by {
            By::Errors | By::ErrorsAndWarnings => {
                (mark.points, mark.losses) = (mark.min, Vec::from_iter(errors.take()))
            }
            By::Hand => {}
            _ => mark.not_judged.push(NotJudged::whole(Why::NotCompiled)),
        }
        marks.criteria.push(mark);
    }
    marks.advice.extend(errors.into_iter().flat_map(|errors| errors.notes));
    let most = assignment.rubric.limits.repairs;
    let tried =
        language.can(Ability::Repair).then(|| format!(", and {most} small repairs or fewer do not fix it"));
    marks.problem = Some(format!("the program does not compile{}", tried.unwrap_or_default()));
    marks.flags.push(Flag::DoesNotCompile);
}

impl Findings<'_> {
    /// Fills in the mark's reasons, and gives how much of the criterion's worth is kept.
    fn judge(&self, criterion: &Criterion, mark: &mut Mark, marks: &mut Marks) -> Points {
        let worth = criterion.worth();
        let mended = self.submission.mend.as_ref().map_or(0, |mend| mend.errors);
        mark.losses = match criterion.by {
            By::Share | By::Cases | By::Levels => return self.judge_by_cases(criterion, mark, marks),
            By::Rules | By::Style if !self.language.can(Ability::Inspect) => {
                mark.not_judged.push(NotJudged::whole(Why::Language));
                vec![]
            }
            By::Style => return self.judge_style(worth, mark, marks),
            By::Rules => self.inspection.breaches.get(&criterion.id).cloned().unwrap_or_default(),
            By::Makefile => self.made.clone().unwrap_or_else(|advice| {
                mark.not_judged.push(NotJudged::whole(Why::MakeCannotRun));
                marks.advice.extend(advice);
                vec![]
            }),
            By::Hand => vec![],
            By::Errors => source::repairs(self.built, mended),
            By::ErrorsAndWarnings => {
                mark.not_judged.extend(
                    self.built.has_unknown_warnings.then_some(NotJudged::whole(Why::UnknownWarnings)),
                );
                [source::repairs(self.built, mended), source::listed_warnings(self.built)].concat()
            }
            By::Crashes => cases::crashes(self.verdicts),
            By::Memory => match memory::why_not_judged(self) {
                Some(why) => {
                    mark.not_judged.push(NotJudged::whole(why));
                    marks.advice.extend(memory::losses(self).into_iter().flat_map(|loss| loss.notes));
                    vec![]
                }
                None => memory::losses(self),
            },
            By::Documents => {
                let checks = source::documents(criterion, self.submission);
                marks.companions.extend(checks.clone());
                let missing = checks.into_iter().filter(|check| check.found.is_none());
                missing.map(|check| Loss::new(Mistake::DocumentMissing(check.name), vec![])).collect()
            }
        };
        if criterion.by == By::Crashes && self.never_ends_well() {
            mark.losses.push(Loss::new(Mistake::NeverEndsWell, vec![]));
            return Points::ZERO;
        }
        let mut kept = worth;
        for loss in &mut mark.losses {
            kept = kept - *loss.cost.insert(criterion.each.unwrap_or(worth).min(kept));
        }
        kept
    }

    fn judge_by_cases(&self, criterion: &Criterion, mark: &mut Mark, marks: &mut Marks) -> Points {
        let (id, tally) = (&criterion.id, Tally::of(criterion, self.verdicts));
        if !self.assignment.cases.iter().any(|case| case.criteria().any(|tested| tested == id)) {
            // Only a kit can have such a criterion, when all its cases are hidden.
            marks
                .advice
                .push(Note::new(format!("This kit cannot check `{id}`, so the total leaves it out.")));
            marks.max = marks.max - criterion.points.unwrap_or_default();
            (mark.min, mark.max, mark.not_judged) =
                (Points::ZERO, Points::ZERO, vec![NotJudged::whole(Why::NotInKit)]);
            return Points::ZERO;
        }
        (mark.situations, mark.losses, mark.not_judged) =
            (tally.situations(), tally.losses(), tally.not_judged());
        if mark.situations.is_empty() {
            let has_always_crashed =
                self.verdicts.iter().all(|verdict| verdict.trial.actual.crash().is_some());
            mark.not_judged.push(NotJudged::whole(if has_always_crashed {
                Why::Crashed
            } else {
                Why::NotReached
            }));
        }
        tally.earned(criterion)
    }

    fn judge_style(&self, worth: Points, mark: &mut Mark, marks: &mut Marks) -> Points {
        let Inspection { layout, lacks_comments, .. } = self.inspection;
        if layout.badness == 0 {
            marks.advice.extend(layout.faults.iter().cloned());
        } else {
            mark.losses.push(Loss::new(Mistake::Layout, layout.faults.clone()));
        }
        marks.advice.extend(lacks_comments.then(|| Note::new("The program has few comments or none.")));
        worth - worth.share(layout.badness.into(), 100.into())
    }

    /// A program that does nothing never crashes, and must not earn the marks for that.
    fn never_ends_well(&self) -> bool {
        let is_compared =
            |verdict: &&Verdict| verdict.trial.expected.is_some() || verdict.trial.case.stated().is_some();
        let mut compared = self.verdicts.iter().filter(is_compared).peekable();
        compared.peek().is_some() && !compared.any(Verdict::has_ended_well)
    }
}

/// A criterion of which nothing could be judged is no 0. Until a TA decides, it gets the share that the program has
/// earned of all that cases test, so that a program which has shown nothing gets nothing. A bonus has to be earned.
fn credit_unjudged(rubric: &Rubric, criteria: &mut [Mark]) {
    let is_tested = |mark: &&mut Mark| {
        !mark.bonus && rubric.criterion(&mark.id).is_some_and(Criterion::is_tested_by_cases)
    };
    let tested: Vec<&mut Mark> = criteria.iter_mut().filter(is_tested).collect();
    let earned: Points = tested.iter().map(|mark| mark.points - mark.min).sum();
    let worth: Points = tested.iter().map(|mark| mark.max - mark.min).sum();
    for mark in tested {
        if mark.situations.iter().all(|it| matches!(it.outcome, Outcome::NotJudged(_))) {
            // What only follows from a mistake that is charged elsewhere has been paid for.
            let is_paid_for = mark.not_judged.iter().all(|part| part.why == Why::FollowsMistake);
            mark.points =
                if is_paid_for { mark.max } else { mark.min + (mark.max - mark.min).share(earned, worth) };
        }
    }
}

pub fn blank(criterion: &Criterion) -> Mark {
    Mark {
        id: criterion.id.clone(),
        title: criterion.title.clone(),
        group: criterion.group.clone(),
        max: criterion.points.or(criterion.bonus).unwrap_or_default(),
        min: -criterion.deduct.unwrap_or_default(),
        bonus: criterion.bonus.is_some(),
        manual: criterion.by == By::Hand,
        offered: criterion.remarks.clone(),
        ..Mark::default()
    }
}

/// For a criterion that costs nothing. Reports list documents by themselves.
fn as_advice(criterion: &Criterion, mark: Mark) -> Vec<Note> {
    let of_loss = |loss: Loss| match loss.evidence.iter().find(|evidence| !evidence.hidden) {
        _ if criterion.by == By::Memory => loss.notes,
        Some(evidence) => vec![Note::new(&evidence.what)],
        None if loss.notes.is_empty() => vec![Note::new(loss.reason())],
        None => loss.notes,
    };
    let unchecked = mark.not_judged.iter().filter(|part| part.why == Why::Language);
    let unchecked = unchecked.map(|part| Note::new(format!("{}: {part}", criterion.title)));
    mark.losses
        .into_iter()
        .filter(|_| criterion.by != By::Documents)
        .flat_map(of_loss)
        .chain(unchecked)
        .collect()
}
