//! A draft that is built with edits behind switches, and what it shows of where each case goes and who prints what.

use std::collections::BTreeSet;

use anyhow::Result;

use super::super::player::{Helpers, Player};
use super::cost;
use super::draft::{Draft, Goal};
use crate::compare::{Verdict, readable, without_colours};
use crate::lang::{Catalogue, Edit};
use crate::model::crash::Crash;
use crate::model::note::Place;
use crate::run::{Conversation, Program, Request, Switches, Voice};

/// An edited program may take the first of these that is at least `SLACK` times what the draft takes.
const STEPS: [u64; 3] = [100_000, 1_000_000, 10_000_000];
const SLACK: u64 = 5;
/// For each time that it has the fewest of those, it may take this many brief times.
const BRIEFS_FOR_STEPS: u32 = 4;
/// It may print this many times what is expected, and a little more.
const OUTPUT_SLACK: u64 = 4;
const SPARE_OUTPUT: u64 = 2048;

pub struct Traced<'a> {
    pub program: Program<'a>,
    /// The edits that it holds, each with the versions that switch it on.
    pub switches: Vec<(usize, Vec<(usize, usize)>)>,
    pub most_steps: u64,
    /// One for each of the draft's verdicts.
    pub traces: Vec<Trace>,
}

#[derive(Default)]
pub struct Trace {
    pub sites: BTreeSet<usize>,
    /// All that was printed, with the turn and the site that printed each part.
    pub printed: Vec<(usize, Option<usize>, String)>,
}

impl<'a> Traced<'a> {
    /// Gives `None` if the draft cannot be built so, or takes too many steps.
    pub fn new(
        player: &Player<'_, 'a>,
        draft: &Draft<'a>,
        all: &Catalogue,
        wanted: &[usize],
        spent: &mut usize,
    ) -> Result<Option<Traced<'a>>> {
        let Some(built) = player.language.build_switched(&draft.sources, all, wanted)? else {
            return Ok(None);
        };
        *spent += built.switches.len();
        let program = player.program.variant(built.runnable);
        let mut traced = Traced { program, switches: built.switches, most_steps: STEPS[0], traces: vec![] };
        for verdict in &draft.verdicts {
            let has_spun = |run: &Conversation| run.crash() == Some(&Crash::Spun);
            let run = loop {
                let switches =
                    Switches { most_steps: traced.most_steps / SLACK, is_traced: true, ..switches(verdict) };
                let run = run(&mut traced.program, player, draft, verdict, Some(switches), spent)?;
                match STEPS.iter().find(|steps| **steps > traced.most_steps) {
                    _ if !has_spun(&run) || verdict.trial.actual.crash().is_some_and(Crash::is_runaway) => {
                        break run;
                    }
                    Some(more) => traced.most_steps = *more,
                    None => return Ok(None),
                }
            };
            traced.traces.push(Trace::of(&run, all));
        }
        Ok(Some(traced))
    }

    /// From 0 to 1: how much more the failing cases run an edit's sites than the passing ones do (Ochiai's measure).
    pub fn suspicion(&self, edit: &Edit, fails: &[bool]) -> f64 {
        let of_site = |site: &usize| {
            let running = || self.traces.iter().zip(fails).filter(|(trace, _)| trace.sites.contains(site));
            let failing = fails.iter().filter(|it| **it).count();
            running().filter(|(_, fails)| **fails).count() as f64
                / ((running().count() * failing).max(1) as f64).sqrt()
        };
        edit.sites.iter().map(of_site).reduce(f64::max).unwrap_or(0.5)
    }

    /// In the shortest case that has a wrong line, the site that printed the last of that line.
    pub fn first_wrong_output(
        &self,
        player: &Player,
        draft: &Draft,
        all: &Catalogue,
        goal: Goal,
    ) -> Option<Place> {
        let is_failing =
            |(verdict, _): &(&Verdict, &Trace)| goal.faults(&player.assignment.rubric, verdict) > 0;
        let mut failing: Vec<_> = draft.verdicts.iter().zip(&self.traces).filter(is_failing).collect();
        failing.sort_by_key(|(verdict, _)| (verdict.trial.case.hidden, size(verdict)));
        failing.into_iter().find_map(|(verdict, trace)| {
            let counted = verdict
                .faults()
                .map(|(_, it)| it)
                .filter(|it| goal == Goal::Everything || !it.mistake.is_wording());
            let sites =
                counted.filter_map(|fault| trace.printer_of(fault.line.as_deref()?.trim(), fault.turn));
            Some(all.sites.get(sites.min()?.1)?.place.clone())
        })
    }
}

impl Trace {
    fn of(run: &Conversation, all: &Catalogue) -> Trace {
        let (mut trace, mut turn, mut printer) = (Trace::default(), 0, None::<usize>);
        for (voice, bytes) in &run.events {
            match voice {
                Voice::Typed => turn += 1,
                Voice::Printed => trace.printed.push((turn, printer, without_colours(readable(bytes)))),
                Voice::Proposed => {
                    let site = str::from_utf8(bytes)
                        .ok()
                        .and_then(|it| it.parse::<usize>().ok())
                        .filter(|it| *it < all.sites.len());
                    trace.sites.extend(site);
                    printer = site.filter(|it| all.sites[*it].prints).or(printer);
                }
                Voice::Stderr | Voice::Reported => {}
            }
        }
        trace
    }

    /// Where `line` ends in the output from `turn` on, and the site that printed that end.
    fn printer_of(&self, line: &str, turn: usize) -> Option<(usize, usize)> {
        let skipped: usize = self.printed.iter().filter(|it| it.0 < turn).map(|it| it.2.len()).sum();
        let all: String = self.printed.iter().map(|(.., text)| text.as_str()).collect();
        let ends_a_line = |end: &usize| all[*end..].lines().next().is_none_or(|rest| rest.trim().is_empty());
        let ends = || {
            all.match_indices(line)
                .map(|(at, _)| at + line.len())
                .filter(|end| *end > skipped && !line.is_empty())
        };
        let (end, mut so_far) = (ends().find(ends_a_line).or(ends().next())?, 0);
        let (_, site, _) = self.printed.iter().find(|(.., text)| {
            so_far += text.len();
            so_far >= end
        })?;
        Some((end, (*site)?))
    }
}

/// With nothing switched on.
pub fn switches(verdict: &Verdict) -> Switches {
    let trial = &verdict.trial;
    let own = Some(&trial.actual).filter(|it| it.crash().is_none()).map(|it| cost::size(it));
    let usual = [trial.expected.as_deref().map(cost::size), trial.case.stated().map(<[u8]>::len), own]
        .into_iter()
        .flatten()
        .max();
    Switches { most_output: usual.unwrap_or(0) as u64 * OUTPUT_SLACK + SPARE_OUTPUT, ..Switches::default() }
}

/// Runs the case of `verdict` once more, on another build.
pub fn run(
    program: &mut Program,
    player: &Player,
    draft: &Draft,
    verdict: &Verdict,
    switches: Option<Switches>,
    spent: &mut usize,
) -> Result<Conversation> {
    let (steps, brief) = (switches.as_ref().map_or(0, |it| it.most_steps), player.budget.brief());
    // Steps stop a switched build first, so for that the time is only a backstop.
    let briefs = if switches.is_some() { BRIEFS_FOR_STEPS * steps.div_ceil(STEPS[0]) as u32 } else { 1 };
    let time = (brief * briefs).min(player.assignment.rubric.limits.cpu());
    let request = Request { switches, ..player.request(verdict.trial.case, &draft.view, Helpers::Own) };
    let run = program.run_once(&request, Some(time))?;
    *spent += cost::of_run(program, &run, time, steps);
    Ok(run)
}

/// How much is to be typed and printed in a case.
pub fn size(verdict: &Verdict) -> usize {
    cost::size(verdict.trial.expected.as_ref().unwrap_or(&verdict.trial.actual))
}
