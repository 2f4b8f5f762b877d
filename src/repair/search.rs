//! Has the compiler try the best fixes for the first error, and goes on from the one that it likes best.

use anyhow::Result;

use super::draft::{Draft, Fix};
use super::rank::{self, Candidate, DEAREST};
use super::scene::{Scene, file_of};
use super::{Compile, Depth, Repaired, directives, pasted};
use crate::c::diagnostics::{Diagnostic, Severity};
use crate::marks::Place;
use crate::submission::Source;

/// How many fixes are compiled for one error. The whole search may compile this many for each fix allowed.
const TRIES: usize = 5;
/// Fixes whose scores are this close cannot be told apart.
const TIE: u32 = 2;
/// A fix under more strain than this is made, but doubted.
const SURE: u32 = 11;
/// For each error that a fix leaves behind and the grammar did not foresee.
const NEW_ERROR: u32 = 10;
/// For a warning on the mended line that suggests that it is still not what was meant.
const WARNING: u32 = 7;
const TELLING_WARNINGS: [&str; 10] = [
    "format",
    "format-extra-args",
    "format-insufficient-args",
    "int-conversion",
    "incompatible-pointer-types",
    "unused-value",
    "unused-comparison",
    "implicit-int",
    "multichar",
    "excess-initializers",
];

pub fn run(
    sources: &[Source],
    diagnostics: &[Diagnostic],
    most: usize,
    compile: &mut Compile,
) -> Result<Option<Repaired>> {
    let mut search = Search { compile, compiles_left: most.saturating_mul(TRIES), last_built: Vec::new() };
    let Some((draft, doubts)) = search.mend(&Draft::new(sources), diagnostics, most)? else {
        return Ok(None);
    };
    if search.last_built != draft.sources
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
    /// The sources of the latest compile, if that was a link.
    last_built: Vec<Source>,
}

/// A fix that the compiler agrees has mended the error.
struct Step {
    draft: Draft,
    diagnostics: Vec<Diagnostic>,
    score: u32,
    strain: u32,
}

impl Search<'_, '_> {
    /// The draft with no errors left, and the doubts about it.
    fn mend(
        &mut self,
        draft: &Draft,
        diagnostics: &[Diagnostic],
        left: usize,
    ) -> Result<Option<(Draft, Vec<String>)>> {
        let Some(error) = first_error(diagnostics).filter(|_| left > 0) else { return Ok(None) };
        let plain: Vec<Fix> = match pasted::fix(&draft.sources, error) {
            Some(fix) => vec![fix],
            None => directives::fixes(&draft.sources, error),
        };
        if !plain.is_empty() {
            let unranked = |fix: Fix| Candidate {
                strain: fix.cost,
                score: fix.cost,
                meaning: None,
                more_to_come: true,
                fix,
            };
            let steps = self.try_out(draft, diagnostics, plain.into_iter().map(unranked), true)?;
            return self.go_on(&steps, left);
        }
        for scene in Scene::all(&draft.sources, error) {
            let candidates = rank::candidates(&scene)
                .into_iter()
                .filter(|it| left > 1 || !it.more_to_come || it.score < DEAREST);
            let steps = self.try_out(
                draft,
                diagnostics,
                candidates,
                scene.stop.is_some_and(|it| scene.is_brace_trouble(it)),
            )?;
            if let Some(found) = self.go_on(&steps, left)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Compiles candidates until the rest can neither beat nor tie with the best. Gives the good ones, best first.
    fn try_out(
        &mut self,
        draft: &Draft,
        before: &[Diagnostic],
        candidates: impl Iterator<Item = Candidate>,
        may_linger: bool,
    ) -> Result<Vec<Step>> {
        let mut steps: Vec<Step> = Vec::new();
        for candidate in candidates.take(TRIES) {
            let best = steps.first().map(|step| step.score);
            // One rival is enough for a doubt.
            let margin = if steps.get(1).is_some_and(|rival| Some(rival.score) <= best.map(|it| it + TIE)) {
                0
            } else {
                TIE + 1
            };
            if self.compiles_left == 0 || best.is_some_and(|best| candidate.score >= best + margin) {
                break;
            }
            let next = draft.with(&candidate.fix);
            let diagnostics = self.build(&next.sources)?;
            if let Some(penalty) = judge(&candidate, (draft, before), (&next, &diagnostics), may_linger) {
                let (score, strain) =
                    (candidate.score + penalty.errors + penalty.warning, candidate.strain + penalty.warning);
                steps.push(Step { draft: next, diagnostics, score, strain });
                steps.sort_by_key(|step| step.score);
            }
        }
        Ok(steps)
    }

    fn go_on(&mut self, steps: &[Step], left: usize) -> Result<Option<(Draft, Vec<String>)>> {
        for (index, step) in steps.iter().enumerate().take(2).filter(|(_, step)| step.strain <= DEAREST) {
            let found = match first_error(&step.diagnostics) {
                None => Some((step.draft.clone(), Vec::new())),
                Some(_) => self.mend(&step.draft, &step.diagnostics, left - 1)?,
            };
            if let Some((draft, mut doubts)) = found {
                doubts.splice(0..0, doubt(step, steps.get(index + 1)));
                return Ok(Some((draft, doubts)));
            }
        }
        Ok(None)
    }

    /// A link costs no more than a syntax check unless the syntax is right, and then it is needed.
    fn build(&mut self, sources: &[Source]) -> Result<Vec<Diagnostic>> {
        self.compiles_left -= 1;
        self.last_built = sources.to_vec();
        (self.compile)(sources, Depth::Link)
    }
}

struct Penalty {
    errors: u32,
    warning: u32,
}

/// What the compiler's answer adds to a candidate's score, or `None` if it has not mended the error.
/// With `may_linger`, the fix is known to be needed even if the first error stays as it was.
fn judge(
    candidate: &Candidate,
    (old_draft, before): (&Draft, &[Diagnostic]),
    (draft, after): (&Draft, &[Diagnostic]),
    may_linger: bool,
) -> Option<Penalty> {
    let mended = &draft.repairs.last()?.place;
    let is_telling = |it: &&Diagnostic| {
        it.severity == Severity::Warning
            && it.flag.as_deref().is_some_and(|flag| TELLING_WARNINGS.contains(&flag))
    };
    let is_warned = after.iter().filter(is_telling).any(|it| place(draft, it).as_ref() == Some(mended));
    let warning = if is_warned { WARNING } else { 0 };
    let Some(error) = first_error(after) else { return Some(Penalty { errors: 0, warning }) };
    let old = first_error(before)?;
    let is_same =
        |other: &Diagnostic| other.message == error.message && place(old_draft, other) == place(draft, error);
    let is_stuck = is_same(old) && old.column == error.column;
    if is_stuck && !(may_linger && (candidate.more_to_come || place(draft, error).as_ref() != Some(mended))) {
        return None;
    }
    let is_foreseen = candidate.more_to_come
        || error
            .undefined_name()
            .is_some_and(|name| before.iter().any(|it| it.message.contains(&format!("'{name}'"))))
        || before.iter().any(|it| it.is_error() && is_same(it));
    Some(Penalty { errors: if is_foreseen { 0 } else { NEW_ERROR }, warning })
}

fn doubt(step: &Step, rival: Option<&Step>) -> Option<String> {
    let (repair, earlier) = step.draft.repairs.split_last()?;
    let Place { file, line } = &repair.place;
    let rival =
        rival.filter(|rival| rival.score <= step.score + TIE).and_then(|rival| rival.draft.repairs.last());
    if let Some(rival) = rival {
        let code: Vec<&str> = rival.after.split_whitespace().take(20).collect();
        return Some(format!(
            "The repair on line {line} of {file} is one of several that differ in meaning: line {} could be `{}`.",
            rival.place.line,
            code.join(" ")
        ));
    }
    let is_crowded = earlier.iter().any(|other| other.place == repair.place);
    (step.strain > SURE || is_crowded)
        .then(|| format!("The repair on line {line} of {file} compiles, but may not be what was meant."))
}

fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|diagnostic| diagnostic.is_error())
}

fn place(draft: &Draft, diagnostic: &Diagnostic) -> Option<Place> {
    file_of(&draft.sources, diagnostic).map(|file| draft.place(file, diagnostic.line))
}
