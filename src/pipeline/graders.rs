//! Grades a hand-in for one assignment or for a sheet. Each part of a sheet is graded alone, by a `Grader` of its own.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::grader::{Grader, GradingKey, Options, Tell};
use super::matching::{Matched, Matching, in_order, match_parts, with_copies};
use super::unmarked;
use crate::assignment::{Assignment, Coursework, Sheet};
use crate::digest::Digest;
use crate::lang::{Language, MOST_FILES};
use crate::machine::Machine;
use crate::model::explanation::Explanation;
use crate::model::flag::Flag;
use crate::model::marks::{Mark, Marks, Status};
use crate::model::note::Note;
use crate::model::points::Points;
use crate::model::submission::{Mend, Source, Submission};
use crate::score;

pub struct Graders<'a> {
    pub coursework: &'a Coursework,
    /// One for each of its assignments.
    pub all: Vec<Grader<'a>>,
}

/// All that `Graders::grade` depends on, apart from the student's name and the flags that it passes through.
#[derive(Serialize)]
pub struct GradersKey<'s> {
    each: Vec<GradingKey<'s>>,
    sheet: Option<SheetKey<'s>>,
}

#[derive(Serialize)]
struct SheetKey<'s> {
    fingerprint: &'s str,
    /// The setup of every language that a part may be built in.
    languages: Vec<Digest>,
    /// The digest of the work leaves these out.
    copies: &'s [Source],
}

impl<'a> Graders<'a> {
    pub fn new(machine: &'a Machine, coursework: &'a Coursework, options: Options) -> Result<Graders<'a>> {
        let grader = |assignment: &'a Assignment| {
            // On a sheet a case is called PART/CASE.
            let own = |case: &String| {
                let Some(sheet) = coursework.sheet() else { return Some(case.clone()) };
                let whole = format!("{}/{case}", sheet.origin.name);
                Some(whole.strip_prefix(assignment.name())?.strip_prefix('/')?.to_owned())
            };
            let shown_case = options.shown_case.as_ref().and_then(own);
            Grader::new(machine, assignment, Options { shown_case, ..options.clone() })
        };
        Ok(Graders { coursework, all: coursework.assignments().iter().map(grader).collect::<Result<_>>()? })
    }

    /// An `Err` is the machine's or the assignment's fault, never the student's.
    pub fn grade(&self, submission: &Submission) -> Result<(Marks, Explanation)> {
        self.grade_and_tell(submission, &mut |_| Ok(()))
    }

    /// `tell` gets the marks by the cases before any search for slips begins.
    pub fn grade_and_tell(&self, submission: &Submission, tell: &mut Tell) -> Result<(Marks, Explanation)> {
        let Some(sheet) = self.coursework.sheet() else {
            return self.all[0].grade_and_tell(submission, tell);
        };
        let blank =
            Marks { repairs: Vec::new(), ..unmarked::blank(submission, Some(self.coursework.into())) };
        let submission = &with_copies(sheet, submission);
        let blank = Marks { sources: submission.sources.clone(), ..blank };
        let too_many = (submission.sources.len() > MOST_FILES)
            .then(|| format!("the hand-in has {} source files, which is too many", submission.sources.len()));
        if let Some(cause) = submission.unreadable.clone().or(too_many) {
            return Ok((unmarked::unreadable(blank, cause), Explanation::default()));
        }
        let quick: Vec<Grader> = self.all.iter().map(Grader::without_slips).collect();
        let mut matching = match_parts(sheet, &quick, submission)?;

        // Which file is which part is settled on the student's own work, so that no mend can move it.
        for (entry, matched) in sheet.rubric.parts.iter().zip(&mut matching.parts) {
            let Some((Matched { work, .. }, mend)) = matched.as_mut().zip(submission.mend.as_ref()) else {
                continue;
            };
            work.mend = mend_of(mend, &entry.name, &in_order(work).sources);
        }
        regrade(&quick, &mut matching, |_, it| it.work.mend.is_some())?;
        let may_have_slips = |grader: &Grader, it: &Matched| {
            let has_lost = it.marks.criteria.iter().any(|mark| !mark.losses.is_empty());
            grader.finds_slips() && has_lost && it.marks.problem.is_none()
        };
        let mut parts = self.all.iter().zip(&matching.parts);
        if parts.any(|(grader, matched)| matched.as_ref().is_some_and(|it| may_have_slips(grader, it))) {
            // Whether anything gets 0 is not known until the limit on slips has been applied.
            let mut so_far = joined(sheet, blank.clone(), &matching);
            so_far.flags.retain(|flag| flag.code() != Flag::Zero.code());
            tell(&so_far)?;
            regrade(&self.all, &mut matching, may_have_slips)?;
        }

        let (marks, mut explanation) = (joined(sheet, blank, &matching), Explanation::default());
        for (entry, matched) in sheet.rubric.parts.iter().zip(matching.parts) {
            let Some(Matched { explanation: mut own, .. }) = matched else { continue };
            explanation.shown_case = explanation.shown_case.or(own.shown_case.take());
            explanation.parts.push((entry.name.clone(), own));
        }
        Ok((marks, explanation))
    }

    pub fn key<'s>(&'s self, submission: &'s Submission) -> Result<GradersKey<'s>> {
        let setups =
            || self.languages_of([submission]).into_iter().map(|(_, it)| it.setup()).collect::<Result<_>>();
        let sheet = self.coursework.sheet().map(|sheet| {
            setups().map(|languages| SheetKey {
                fingerprint: &sheet.fingerprint,
                languages,
                copies: &submission.copies,
            })
        });
        let each = self.all.iter().map(|grader| grader.key(submission)).collect::<Result<_>>()?;
        Ok(GradersKey { each, sheet: sheet.transpose()? })
    }

    /// The languages that these submissions are written in, each once for each assignment, with its name.
    pub fn languages_of<'s>(
        &self,
        submissions: impl IntoIterator<Item = &'s Submission>,
    ) -> Vec<(String, &dyn Language)> {
        let mut used = BTreeMap::new();
        for submission in submissions {
            // Any file of a sheet may turn out to be any part, and one of each kind shows what that takes.
            let of_sheet = submission.sources.iter().filter(|_| self.coursework.sheet().is_some());
            let kinds: BTreeMap<_, _> = of_sheet.map(|it| (it.name.rsplit('.').next(), &it.name)).collect();
            let alone = |name: &String| Submission {
                sources: vec![Source { name: name.clone(), text: String::new() }],
                ..Submission::default()
            };
            let files: Vec<Submission> = kinds.into_values().map(alone).collect();
            for (at, grader) in self.all.iter().enumerate() {
                let chosen = files.iter().chain([submission]).filter_map(|work| grader.choose(work).ok());
                used.extend(chosen.map(|(language, _)| ((language.name(), at), language)));
            }
        }
        used.into_iter().map(|((name, _), language)| (name, language)).collect()
    }
}

fn regrade(
    graders: &[Grader],
    matching: &mut Matching,
    is_due: impl Fn(&Grader, &Matched) -> bool + Sync,
) -> Result<()> {
    graders.par_iter().zip(&mut matching.parts).with_max_len(1).try_for_each(|(grader, matched)| {
        if let Some(matched) = matched.as_mut().filter(|it| is_due(grader, it)) {
            (matched.marks, matched.explanation) = grader.grade(&in_order(&matched.work))?;
        }
        Ok(())
    })
}

/// What a mend of the whole hand-in does to one part's sources, if anything.
fn mend_of(mend: &Mend, part: &str, own: &[Source]) -> Option<Mend> {
    let mended =
        |source: &Source| mend.sources.iter().find(|it| it.name == source.name).unwrap_or(source).clone();
    let sources: Vec<Source> = own.iter().map(mended).collect();
    let errors = mend.errors_by_part.get(part).copied().unwrap_or(0);
    (sources != own).then(|| Mend { sources, errors, errors_by_part: BTreeMap::new() })
}

fn joined(sheet: &Sheet, mut marks: Marks, matching: &Matching) -> Marks {
    marks.flags.extend(matching.flags.iter().cloned());
    for ((entry, assignment), matched) in
        sheet.rubric.parts.iter().zip(&sheet.assignments).zip(&matching.parts)
    {
        let files = matched.iter().flat_map(|it| &it.work.sources).map(|it| it.name.clone()).collect();
        let alone = match matched {
            Some(Matched { marks, .. }) if marks.status == Status::Graded => marks.clone(),
            Some(Matched { marks, .. }) => unearned(assignment, marks.clone()),
            None => {
                let problem = Some(format!("it is missing: there is no {}", entry.file));
                let blank = unmarked::blank(&Submission::default(), Some(assignment.into()));
                unearned(assignment, Marks { problem, ..blank })
            }
        };
        marks.add_part(&entry.name, entry.weight, files, alone);
    }
    let note = |file: &String| Note::new(format!("{file} was taken for no part, so it was not graded."));
    marks.advice.extend(matching.left_over.iter().map(note));
    if marks.points() == Some(Points::ZERO) {
        marks.flags.insert(0, Flag::Zero);
    }
    marks
}

/// A part with nothing to grade gets 0. It still lists its criteria, so that a TA can set them.
fn unearned(assignment: &Assignment, marks: Marks) -> Marks {
    let counted = assignment.rubric.criteria.iter().filter(|criterion| !criterion.is_advice());
    let criteria = counted.map(|criterion| Mark { manual: false, ..score::blank(criterion) }).collect();
    Marks { status: Status::Graded, criteria, ..marks }
}
