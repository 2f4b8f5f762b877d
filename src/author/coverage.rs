//! How much of the solution some runs reach.

use crate::lang::{ProbeKind, Survey, Trace};
use crate::text::count;

/// How many of the branches that are never taken are named.
const NAMED: usize = 6;

pub struct Coverage {
    /// How many statements are run, and how many there are.
    pub statements: (usize, usize),
    /// Such as "line 12: `n < 0` is never true".
    unreached: Vec<String>,
    /// The places that try to open a file and never succeed, such as "line 12: `fopen(name, "r")`".
    unopened: Vec<String>,
    /// Whether each run that opens any file comes to one of those.
    pub always_lacks_a_file: bool,
}

impl Coverage {
    pub fn of<'t>(survey: &Survey, traces: impl Iterator<Item = &'t Trace>) -> Coverage {
        let traces: Vec<&Trace> = traces.collect();
        let mut reached = vec![[false; 2]; survey.probes.len()];
        for (seen, counts) in traces.iter().flat_map(|trace| trace.counts.iter().enumerate()) {
            reached
                .get_mut(seen)
                .into_iter()
                .for_each(|it| *it = [it[0] || counts[0] > 0, it[1] || counts[1] > 0]);
        }
        let has_one_file = survey.probes.windows(2).all(|pair| pair[0].place.file == pair[1].place.file);
        let openings =
            || (0..reached.len()).filter(|at| matches!(survey.probes[*at].kind, ProbeKind::Opening(_)));
        let comes_to = |trace: &Trace, at: usize| trace.counts.get(at).is_some_and(|it| *it != [0, 0]);
        let always_lacks_a_file = (traces.iter().filter(|trace| openings().any(|at| comes_to(trace, at))))
            .all(|trace| openings().any(|at| comes_to(trace, at) && !reached[at][1]));
        let mut coverage =
            Coverage { statements: (0, 0), unreached: vec![], unopened: vec![], always_lacks_a_file };
        for (probe, seen) in survey.probes.iter().zip(reached) {
            let file = if has_one_file { String::new() } else { format!("{}, ", probe.place.file) };
            let place = format!("{file}line {}", probe.place.line);
            let what = match (&probe.kind, seen) {
                (ProbeKind::Statement, [_, is_run]) => {
                    coverage.statements =
                        (coverage.statements.0 + usize::from(is_run), coverage.statements.1 + 1);
                    continue;
                }
                (ProbeKind::Opening(code), [true, false]) => {
                    coverage.unopened.push(format!("{place}: `{code}`"));
                    continue;
                }
                (ProbeKind::Condition(code), [true, false]) => format!("`{code}` is never true"),
                (ProbeKind::Condition(code), [false, true]) => format!("`{code}` is never false"),
                (ProbeKind::Label(code), [_, false]) => format!("`{code}` is never reached"),
                _ => continue,
            };
            coverage.unreached.push(format!("{place}: {what}"));
        }
        coverage
    }

    pub fn is_mostly_unrun(&self) -> bool {
        self.statements.0 * 2 < self.statements.1
    }

    /// A sentence, if the solution never gets one of the files that it tries to open.
    pub fn unopened(&self) -> Option<String> {
        self.unopened.first().map(|opening| format!("the solution never gets to open a file ({opening})"))
    }

    pub fn summary(&self) -> String {
        format!(
            "the cases run {} of the solution's {}",
            self.statements.0,
            count(self.statements.1, "statement")
        )
    }

    /// One line for each branch that no run takes, leaving out those that lie within another such.
    pub fn unreached(&self) -> Vec<String> {
        let more = self.unreached.len().saturating_sub(NAMED);
        self.unreached
            .iter()
            .take(NAMED)
            .cloned()
            .chain((more > 0).then(|| format!("and {more} more")))
            .collect()
    }
}
