//! The safety net: a program that does badly is also run as its author would run it, in case the fault is ours.

use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use super::player::{Helpers, Player};
use super::search;
use super::stand_ins::Played;
use crate::assignment::Unset;
use crate::cache::{Cache, Key};
use crate::compare::Verdict;
use crate::digest::Digest;
use crate::lang::{Built, Strictness};
use crate::model::crash::Crash;
use crate::model::explanation::Explanation;
use crate::model::flag::Flag;
use crate::run::{Linked, Program, Request, Runnable};

/// This many failing cases are tried, and all the cases only if one of these goes differently.
const SAMPLES: usize = 3;
/// A case that spun gets this fraction of the time, since nearly all of them really do spin.
const FOR_A_SPIN: u32 = 10;

/// Another build of the program that `build` stands for.
#[derive(Serialize)]
struct OtherBuildKey {
    build: Digest,
    strictness: Strictness,
    /// It is the same build, on real descriptors.
    is_same: bool,
}

impl Key for OtherBuildKey {
    type Value = Option<Arc<Runnable>>;
}

/// What it takes to build a program in other ways, and to remember those.
pub struct Net<'n> {
    pub built: &'n Built,
    pub build: Digest,
    pub cache: &'n Cache,
}

impl Net<'_> {
    /// Gives the plain program's play if that earns more than `played`.
    pub fn better_than<'a>(
        &self,
        played: &Played<'a>,
        player: &mut Player<'_, 'a>,
        explanation: &mut Explanation,
    ) -> Result<Option<Played<'a>>> {
        let (assignment, verdicts) = (player.assignment, &played.judged.verdicts);
        let has_spun = |verdict: &&Verdict| verdict.trial.actual.crash() == Some(&Crash::Spun);
        let (earned, worth) = search::earned(assignment, played);
        let spun = verdicts.iter().find(has_spun);
        // A plain program would get what a rubric's limit on processes refuses.
        if earned * 2 >= worth && spun.is_none() || !player.language.refusals(self.built).is_empty() {
            return Ok(None);
        }
        let draws = verdicts.iter().any(|verdict| verdict.trial.actual.draws > 0);
        let Some(mut plain) = self.plain(player, draws, spun.is_some())? else { return Ok(None) };

        let failed: Vec<&Verdict> = verdicts.iter().filter(|it| it.has_failed() && !has_spun(it)).collect();
        let samples = failed.iter().copied().step_by(failed.len().div_ceil(SAMPLES).max(1));
        let mut is_ours = false;
        for verdict in spun.into_iter().chain(samples) {
            let request = player.request(verdict.trial.case, &played.view, Helpers::Own);
            is_ours = is_ours || self.is_ours(&request, player, &mut plain)?;
        }
        let mut better = None;
        if is_ours {
            let (mut again, mut explained) = (player.with(plain), Explanation::default());
            let mut replayed = search::best(&mut again, &mut explained)?;
            if search::earned(assignment, &replayed).0 > earned {
                replayed.flags.push(Flag::RanPlainly);
                let Explanation { language, commands, .. } = std::mem::take(explanation);
                (*explanation, better) = (Explanation { language, commands, ..explained }, Some(replayed));
            }
            plain = again.program;
        }
        plain.save(self.cache);
        Ok(better)
    }

    /// A program that draws needs the runtime for its numbers. Then only a spin is worth another build.
    fn plain<'a>(&self, player: &Player<'_, 'a>, draws: bool, has_spun: bool) -> Result<Option<Program<'a>>> {
        let Runnable::Linked(linked) = &*player.program.runnable else { return Ok(None) };
        let key =
            OtherBuildKey { build: self.build, strictness: Strictness::Plain, is_same: draws && !has_spun };
        let runnable = match key.is_same {
            true => Some(Arc::new(Runnable::Linked(Arc::new(Linked {
                needs_descriptors: true,
                ..(**linked).clone()
            })))),
            false => self.other_build(player, &key)?,
        };
        Ok(runnable.map(|it| player.program.variant(it).recalled(self.cache, key.digest())))
    }

    /// Whether the plain program gets through the case in another way, and not by luck with an unset variable.
    fn is_ours(&self, request: &Request, player: &mut Player, plain: &mut Program) -> Result<bool> {
        let rubric = &player.assignment.rubric;
        let Some(usual) = player.budget.run_all(&mut player.program, std::slice::from_ref(request))?.pop()
        else {
            return Ok(false);
        };
        let has_hung = usual.conversation.crash().is_some_and(Crash::is_hang);
        let time = if has_hung { rubric.limits.cpu() / FOR_A_SPIN } else { usual.allowed };
        let run = plain.run_for(request, time)?;
        if run.crash().is_some() || run.is_like(&usual.conversation) {
            return Ok(false);
        } else if rubric.build.unset == Unset::Zero {
            return Ok(true);
        }
        let key = OtherBuildKey { build: self.build, strictness: Strictness::Forgiving, is_same: false };
        let Some(runnable) = self.other_build(player, &key)? else { return Ok(false) };
        let mut with_zeros = player.program.variant(runnable).recalled(self.cache, key.digest());
        let run = with_zeros.run_for(request, usual.allowed)?;
        with_zeros.save(self.cache);
        Ok(run.is_like(&usual.conversation))
    }

    fn other_build(&self, player: &Player, key: &OtherBuildKey) -> Result<Option<Arc<Runnable>>> {
        self.cache.remember(key, || player.language.build_as_it_is(&self.built.sources, key.strictness))
    }
}
