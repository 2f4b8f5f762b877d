//! The pipeline for one submission.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use serde::Serialize;

use super::plainly::Net;
use super::player::Player;
use super::reference::Reference;
use super::{found_cases, lines, makefile, sanitize, search, slips, unmarked};
use crate::assignment::Assignment;
use crate::cache::{Cache, Key};
use crate::digest::Digest;
use crate::lang::{BuildKey, Built, Chosen, Language, Languages};
use crate::machine::Machine;
use crate::model::explanation::Explanation;
use crate::model::flag::Flag;
use crate::model::marks::Marks;
use crate::model::points::Points;
use crate::model::submission::{Mend, Submission};
use crate::run::{Program, Runnable};
use crate::sandbox::is_turned_off;
use crate::score::{self, Findings};

/// Grades submissions to one assignment, on any number of threads.
#[derive(Clone)]
pub struct Grader<'a> {
    pub assignment: &'a Assignment,
    pub languages: Arc<Languages<'a>>,
    pub reference: Arc<Reference<'a>>,
    /// How many programs were compiled, and how many runs made, rather than remembered.
    pub compiled: Arc<AtomicUsize>,
    pub runs: Arc<AtomicUsize>,
    pub machine: &'a Machine,
    options: Options,
    /// Stands for every byte of the assignment, and for the tools that its reference and checkers need.
    setup: Digest,
}

#[derive(Clone, Default)]
pub struct Options {
    /// For the submissions' programs and runs.
    pub cache: Cache,
    pub sanitize: bool,
    pub finds_slips: bool,
    /// A case whose diff is wanted even if it passes.
    pub shown_case: Option<String>,
}

pub type Tell<'t> = dyn FnMut(&Marks) -> Result<()> + 't;

/// All that `Grader::grade` depends on, apart from the student's name and the flags that it passes through.
#[derive(Serialize)]
pub struct GradingKey<'s> {
    assignment: Digest,
    language: Option<Digest>,
    containment: Vec<&'static str>,
    sanitize: bool,
    finds_slips: bool,
    work: String,
    makefile: Option<makefile::Setup<'s>>,
    unreadable: &'s Option<String>,
    mend: &'s Option<Mend>,
}

impl<'a> Grader<'a> {
    /// Runs the reference first, so that a broken assignment stops here and costs nobody a mark.
    pub fn new(machine: &'a Machine, assignment: &'a Assignment, options: Options) -> Result<Grader<'a>> {
        let options = Options { finds_slips: options.finds_slips && !is_turned_off("slips"), ..options };
        let languages = Arc::new(Languages::new(machine, assignment)?);
        languages.all().try_for_each(Language::check_assignment)?;
        let reference = Arc::new(Reference::start(machine, assignment, languages.clone())?);
        let setup = Digest::of(&(assignment.name(), assignment.files.digest(), reference.setup()));
        let (compiled, runs) = Default::default();
        Ok(Grader { assignment, languages, reference, compiled, runs, machine, options, setup })
    }

    /// It shares this one's reference and counts.
    pub(super) fn without_slips(&self) -> Grader<'a> {
        Grader { options: Options { finds_slips: false, ..self.options.clone() }, ..self.clone() }
    }

    pub(super) fn finds_slips(&self) -> bool {
        self.options.finds_slips
    }

    /// An `Err` is the machine's or the assignment's fault, never the student's.
    pub fn grade(&self, submission: &Submission) -> Result<(Marks, Explanation)> {
        self.grade_and_tell(submission, &mut |_| Ok(()))
    }

    /// `tell` gets the marks by the cases before a search for slips begins, if one does, since that takes a while.
    pub fn grade_and_tell(&self, submission: &Submission, tell: &mut Tell) -> Result<(Marks, Explanation)> {
        let mut marks = unmarked::blank(submission, Some(self.assignment.into()));
        let (language, chosen) = match self.choose(submission) {
            Ok(found) => found,
            Err(cause) => return Ok((unmarked::unreadable(marks, cause), Explanation::default())),
        };
        let explanation = self.grade_program(submission, language, &chosen, &mut marks, tell)?;
        if marks.points() == Some(Points::ZERO) && marks.problem.is_none() {
            marks.flags.insert(0, Flag::Zero);
        }
        Ok((marks, explanation))
    }

    /// Adds one program's criteria, advice and flags to `marks`.
    fn grade_program(
        &self,
        submission: &Submission,
        language: &dyn Language,
        chosen: &Chosen,
        marks: &mut Marks,
        tell: &mut Tell,
    ) -> Result<Explanation> {
        let (assignment, key) = (self.assignment, BuildKey::new(self.machine, language, chosen)?);
        let built = self.build(language, &key)?;
        let mut explanation = Explanation::new(language.name(), built.commands.clone());
        let Some(runnable) = &built.runnable else {
            score::uncompiled(assignment, language, &built, marks);
            finish(marks, chosen, &built);
            return Ok(explanation);
        };
        let (inspection, cache) = (language.inspect(&built), &self.options.cache);
        let mut player = Player::new(&self.reference, language, &inspection, self.program(runnable, &key));
        let played = search::best(&mut player, &mut explanation)?;
        let net = Net { built: &built, build: key.digest(), cache };
        let mut played = net.better_than(&played, &mut player, &mut explanation)?.unwrap_or(played);
        played.report(assignment, self.options.shown_case.as_deref(), &mut explanation);

        let verdicts = &played.judged.verdicts;
        let made = &makefile::try_out(self.machine, assignment, submission, &built, cache)?;
        let findings = Findings {
            assignment,
            submission,
            language,
            built: &built,
            inspection: &inspection,
            verdicts,
            made,
        };
        score::score(&findings, marks);
        marks.failed_found_cases = found_cases::failed_by(verdicts);
        marks.advice.extend(sanitize::advice(&mut player, &built, &played, self.options.sanitize));
        played.add_view_to(assignment, marks);
        finish(marks, chosen, &built);
        if self.options.finds_slips && slips::may_have(&player, &played) {
            tell(marks)?;
            slips::add(&mut player, &played, &findings, (cache, key.digest()), marks)?;
        }
        explanation.commands.extend(player.program.command_line());
        player.program.save(cache);
        self.runs.fetch_add(player.program.fresh_runs, Ordering::Relaxed);
        Ok(explanation)
    }

    /// The program that is graded: a TA's mend if there is one, and else the student's own.
    pub fn choose(&self, submission: &Submission) -> Result<(&dyn Language, Chosen), String> {
        let graded = match &submission.mend {
            Some(mend) => Cow::Owned(Submission { sources: mend.sources.clone(), ..submission.clone() }),
            None => Cow::Borrowed(submission),
        };
        submission.unreadable.clone().map_or_else(|| self.languages.choose(&graded), Err)
    }

    pub fn key<'s>(&self, submission: &'s Submission) -> Result<GradingKey<'s>> {
        Ok(GradingKey {
            assignment: self.setup,
            language: self.choose(submission).ok().map(|(language, _)| language.setup()).transpose()?,
            containment: self.machine.sandbox.layers(),
            sanitize: self.options.sanitize,
            finds_slips: self.options.finds_slips,
            work: submission.digest(),
            makefile: makefile::setup(self.machine, self.assignment, submission),
            unreadable: &submission.unreadable,
            mend: &submission.mend,
        })
    }

    fn build(&self, language: &dyn Language, key: &BuildKey) -> Result<Built> {
        self.options.cache.remember(key, || {
            self.compiled.fetch_add(1, Ordering::Relaxed);
            language.build(key.chosen)
        })
    }

    fn program(&self, runnable: &Arc<Runnable>, key: &BuildKey) -> Program<'a> {
        Program::new(self.machine, self.assignment.rubric.limits, runnable.clone())
            .recalled(&self.options.cache, key.digest())
    }
}

/// Adds what was found in choosing and building the program.
fn finish(marks: &mut Marks, chosen: &Chosen, built: &Built) {
    marks.flags.extend(chosen.flag.clone());
    marks.repairs.extend(built.repairs.iter().cloned());
    lines::point_at_originals(marks, &built.sources);
}
