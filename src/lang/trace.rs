//! What a solution tells about itself when it is built with probes: where it prints, reads, branches and draws.
//!
//! The probes write among the program's own output, each note between the bytes 1 and 2. The other ends are
//! `c/probes/probes.c`, `cpp/runtime/probes.hpp` and `python/runtime/grader_probes.py`.

use std::sync::Arc;

use serde::Deserialize;

use crate::assignment::Limits;
use crate::model::note::Place;
use crate::run::{Conversation, Runnable, Voice};

/// A solution with probes in it, and what its source shows.
pub struct Probed {
    pub runnable: Arc<Runnable>,
    pub survey: Survey,
}

#[derive(Default, Deserialize)]
pub struct Survey {
    pub probes: Vec<Probe>,
    /// By the number that the trace gives to each.
    pub reads: Vec<ReadSite>,
    pub numbers: Vec<f64>,
    pub characters: Vec<char>,
    /// Every string, and those that are neither printed nor read by, so that they may be compared with the input.
    pub strings: Vec<String>,
    pub compared: Vec<String>,
    pub takes_arguments: bool,
    /// Whether it turns text into numbers with a library function.
    pub parses_numbers: bool,
    pub minds_letter_case: bool,
    pub minds_digits: bool,
    pub minds_signs: bool,
    /// Whether it seems to go through a text character by character.
    pub looks_into_text: bool,
}

#[derive(Deserialize)]
pub struct Probe {
    pub place: Place,
    pub kind: ProbeKind,
}

#[derive(Deserialize)]
pub enum ProbeKind {
    Statement,
    /// Each of these two holds its source.
    Condition(String),
    Label(String),
    /// A condition that cannot vary. It is there only to stop an endless loop.
    Constant,
    /// Whether a number is negative, where the solution checks that it is within bounds.
    Sign,
    Division,
    /// Whether a file could be opened, with the call's source.
    Opening(String),
}

#[derive(Deserialize)]
pub struct ReadSite {
    /// What it reads, in order. It is empty where it takes text as it comes, by the line or by the character.
    pub wants: Vec<Wanted>,
    /// Whether the program looks at the result, and so can tell that the input has ended.
    pub is_checked: bool,
}

#[derive(Clone, PartialEq, Eq, Deserialize)]
pub enum Wanted {
    Whole,
    Real,
    Word,
    Char,
    Exactly(char),
}

#[derive(Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// For each probe, how often it was false and how often true. It is empty if the run did not end by itself.
    pub counts: Vec<[u32; 2]>,
    /// Each number that `rand()` gave, with the number that it was divided by for its remainder.
    pub draws: Vec<(i32, Option<i32>)>,
    /// The probe, dividend and divisor of each division of whole numbers that came out even, or one short of that.
    pub divisions: Vec<[i64; 3]>,
    /// How many bytes of the input were read.
    pub read_to: usize,
    pub uses_stderr: bool,
}

pub enum Step {
    Printed(Printed),
    /// `caller` tells apart the uses of one function that reads. `from` is how much had been read before.
    Read {
        site: usize,
        caller: i64,
        from: usize,
    },
}

/// Part of what one call printed: text of the format, or one value.
#[derive(Clone)]
pub struct Printed {
    /// `None` where no probe saw the call.
    pub site: Option<usize>,
    /// Counts the calls, so that the parts of one have the same number.
    pub call: usize,
    pub conversion: Option<Conversion>,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Conversion {
    Whole,
    /// With its value before it was rounded.
    Real(f64),
    Char,
    Text,
}

impl Probed {
    /// The probes' notes take far more room than the output itself.
    pub fn limits(limits: Limits) -> Limits {
        Limits { output_kb: limits.output_kb.max(8192), ..limits }
    }
}

impl Trace {
    pub fn of(run: &Conversation) -> Trace {
        let output = run.all(Voice::Printed);
        let (mut trace, mut reals) = (Trace::default(), Vec::new());
        let mut now = Printed { site: None, call: 0, conversion: None, text: String::new() };
        for chunk in String::from_utf8_lossy(&output).split('\u{1}') {
            let (note, text) = chunk.split_once('\u{2}').unwrap_or(("", chunk));
            let words = || note.split(' ').skip(1);
            let numbers: Vec<i64> = words().filter_map(|word| word.parse().ok()).collect();
            now.conversion = None;
            match (note.chars().next(), &numbers[..]) {
                (Some('p'), [site]) => (now.site, now.call) = (Some(*site as usize), now.call + 1),
                (Some('q'), _) => (now.site, now.call) = (None, now.call + 1),
                (Some('x'), _) => {
                    reals = note.rsplit(' ').filter_map(|it| it.strip_prefix('=')?.parse().ok()).collect()
                }
                (Some('i'), _) => now.conversion = Some(Conversion::Whole),
                (Some('f'), _) => now.conversion = Some(Conversion::Real(reals.pop().unwrap_or(f64::NAN))),
                (Some('c'), _) => now.conversion = Some(Conversion::Char),
                (Some('s'), _) => now.conversion = Some(Conversion::Text),
                (Some('E'), _) => trace.uses_stderr = true,
                (Some('r'), &[site, caller, from]) => {
                    trace.steps.push(Step::Read { site: site as usize, caller, from: from as usize })
                }
                (Some('d'), &[drawn, sides]) => {
                    trace.draws.push((drawn as i32, (sides > 0).then_some(sides as i32)))
                }
                (Some('v'), &[probe, dividend, divisor]) => trace.divisions.push([probe, dividend, divisor]),
                (Some('z'), [read_to, counts @ ..]) => {
                    trace.read_to = *read_to as usize;
                    trace.counts = counts.chunks_exact(2).map(|it| [it[0] as u32, it[1] as u32]).collect();
                }
                _ => {}
            }
            if !text.is_empty() || now.conversion.is_some() {
                trace.steps.push(Step::Printed(Printed { text: text.to_owned(), ..now.clone() }));
            }
        }
        trace
    }

    pub fn printed(&self) -> impl Iterator<Item = &Printed> {
        self.steps.iter().filter_map(|step| if let Step::Printed(it) = step { Some(it) } else { None })
    }
}
