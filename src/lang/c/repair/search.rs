//! Has the compiler try the best fixes for the first error, and goes on from the one that it likes best.

use std::collections::HashSet;

use anyhow::Result;

use super::draft::{Draft, Fix};
use super::rank::{self, Candidate};
use super::scene::Scene;
use super::step::{Detection, Step, TIE, first_error};
use super::{Compile, Depth, Repaired, directives, pasted};
use crate::lang::c::diagnostics::{Diagnostic, Severity};
use crate::model::submission::Source;

/// How many fixes are compiled for one error. The whole search may compile this many for each fix allowed.
const TRIES: usize = 5;
/// From how many of the best fixes for one error the search goes on to the next error.
const FOLLOWED: usize = 2;

pub fn run(
    sources: &[Source],
    diagnostics: &[Diagnostic],
    most: usize,
    compile: &mut Compile,
) -> Result<Option<Repaired>> {
    let mut search = Search { compile, compiles_left: most.saturating_mul(TRIES), last_linked: Vec::new() };
    let Some((draft, doubts)) = search.fix_all(&Draft::new(sources), diagnostics, most)? else {
        return Ok(None);
    };
    if search.last_linked != draft.sources
        && first_error(&(search.compile)(&draft.sources, Depth::Link)?).is_some()
    {
        return Ok(None);
    }
    let Draft { sources, mut repairs, .. } = draft;
    repairs.sort_by(|a, b| a.place.cmp(&b.place));
    Ok(Some(Repaired { sources, repairs, doubt: (!doubts.is_empty()).then(|| doubts.join(" ")) }))
}

struct Search<'a, 'b> {
    compile: &'a mut Compile<'b>,
    compiles_left: usize,
    last_linked: Vec<Source>,
}

impl Search<'_, '_> {
    /// Makes at most `left` more fixes, and gives the draft with no errors left and the doubts about it.
    fn fix_all(
        &mut self,
        draft: &Draft,
        diagnostics: &[Diagnostic],
        left: usize,
    ) -> Result<Option<(Draft, Vec<String>)>> {
        let Some(error) = first_trouble(diagnostics).filter(|_| left > 0) else { return Ok(None) };
        let plain: Vec<Fix> = match first_error(diagnostics).and_then(|it| pasted::fix(&draft.sources, it)) {
            Some(fix) => vec![fix],
            None => directives::fixes(&draft.sources, &error),
        };
        if !plain.is_empty() {
            let steps = self.try_out(
                draft,
                diagnostics,
                plain.into_iter().map(Candidate::unranked),
                Detection::Certain,
            )?;
            return self.go_on(&steps, left);
        }
        for scene in Scene::all(&draft.sources, &error) {
            let candidates = rank::candidates(&scene).into_iter();
            let detection = match scene.stop {
                Some(_) if scene.has_open_block() => Detection::Certain,
                Some(_) => Detection::Grammar,
                None => Detection::Compiler,
            };
            let steps = self.try_out(draft, diagnostics, candidates, detection)?;
            if let Some(found) = self.go_on(&steps, left)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Compiles candidates until the rest can neither beat the best nor tie. Gives the good ones, best first.
    fn try_out(
        &mut self,
        draft: &Draft,
        before: &[Diagnostic],
        candidates: impl Iterator<Item = Candidate>,
        detection: Detection,
    ) -> Result<Vec<Step>> {
        let mut steps: Vec<Step> = Vec::new();
        let spare = self.compiles_left.saturating_sub(TRIES);
        for candidate in candidates {
            let could_matter = match steps.as_slice() {
                [] => true,
                // One rival already raises a doubt, so only a better fix can still matter.
                [best, rival, ..] if rival.ties_with(best) => candidate.score < best.candidate.score,
                [best, ..] => candidate.score <= best.candidate.score + TIE,
            };
            if self.compiles_left == spare || !could_matter {
                break;
            }
            let is_alike =
                |step: &Step| candidate.meaning.is_some() && step.candidate.meaning == candidate.meaning;
            if steps.iter().any(|step| is_alike(step) && step.candidate.score <= candidate.score) {
                continue;
            }

            let next = draft.with(&candidate.fix);
            // Once the best fix builds, a worse one can only raise a doubt, so it need not be linked.
            let is_finished = |best: &Step| best.is_minor() && first_error(&best.diagnostics).is_none();
            let is_rival = steps
                .first()
                .is_some_and(|best| is_finished(best) && best.candidate.score <= candidate.score);
            let diagnostics =
                self.build(&next.sources, if is_rival { Depth::Syntax } else { Depth::Link })?;
            let step = Step { diagnostics, draft: next, candidate };
            steps.extend(step.judged(draft, before, detection));
            steps.sort_by_key(|step| step.candidate.score);
            let mut meanings = HashSet::new();
            steps.retain(|step| step.candidate.meaning.is_none_or(|meaning| meanings.insert(meaning)));
        }
        Ok(steps)
    }

    /// Repairs what is left after the best step, or else after the next best.
    fn go_on(&mut self, steps: &[Step], left: usize) -> Result<Option<(Draft, Vec<String>)>> {
        for (index, step) in steps.iter().enumerate().take(FOLLOWED).filter(|(_, step)| step.is_minor()) {
            let found = match first_error(&step.diagnostics) {
                None => Some((step.draft.clone(), Vec::new())),
                Some(_) => self.fix_all(&step.draft, &step.diagnostics, left - 1)?,
            };
            if let Some((draft, mut doubts)) = found {
                doubts.splice(0..0, step.doubt(steps.get(index + 1)));
                doubts.dedup();
                return Ok(Some((draft, doubts)));
            }
        }
        Ok(None)
    }

    fn build(&mut self, sources: &[Source], depth: Depth) -> Result<Vec<Diagnostic>> {
        self.compiles_left -= 1;
        if depth == Depth::Link {
            self.last_linked = sources.to_vec();
        }
        (self.compile)(sources, depth)
    }
}

/// The first error, completed with what other messages tell of it.
fn first_trouble(diagnostics: &[Diagnostic]) -> Option<Diagnostic> {
    let first = diagnostics.iter().position(Diagnostic::is_error)?;
    let mut error = diagnostics[first].clone();
    // Gcc blames a macro's definition for a mistake next to its use.
    let notes = diagnostics[first + 1..].iter().take_while(|it| it.severity == Severity::Note);
    if let Some(used) = notes.filter(|note| note.message.starts_with("in expansion of macro")).last() {
        (error.file, error.line, error.column) = (used.file.clone(), used.line, used.column);
    }
    // The linker suggests no names, but the compiler may have, in its warning about the same call.
    if let Some(quoted) = error.undefined_name().map(|name| format!("'{name}'")) {
        let warnings = diagnostics.iter().filter(|it| it.message.contains(&quoted));
        error.fixits = warnings.flat_map(|it| it.fixits.clone()).collect();
    }
    Some(error)
}
