//! Cuts an input into answers, each with the place in the solution that asked for it.

use super::solution::Sample;
use crate::lang::{Step, Survey, Trace};

/// Arguments after this many are taken to be more of the same.
const DISTINCT_ARGUMENTS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Asker {
    Argument(usize),
    /// `use_of` counts the places from which the function that reads is called.
    Read {
        site: usize,
        use_of: usize,
    },
}

#[derive(Clone)]
pub struct Answer {
    pub asker: Asker,
    pub text: String,
    /// The spacing before it.
    pub gap: String,
    /// The index of the step that read it.
    pub step: usize,
}

#[derive(Default)]
pub struct Answers {
    /// The arguments, and then what was read.
    pub given: Vec<Answer>,
    /// Where the solution first asked for more than there was.
    pub unanswered: Option<Asker>,
}

/// Numbers the callers in the order that they are met, since their addresses differ between machines.
#[derive(Default)]
pub struct Askers(Vec<i64>);

impl Asker {
    pub fn argument(at: usize) -> Asker {
        Asker::Argument(at.min(DISTINCT_ARGUMENTS))
    }

    pub fn is_argument(self) -> bool {
        matches!(self, Asker::Argument(_))
    }
}

impl Askers {
    fn of(&mut self, site: usize, caller: i64) -> Asker {
        let use_of = self.0.iter().position(|it| *it == caller).unwrap_or(self.0.len());
        self.0.extend((use_of == self.0.len()).then_some(caller));
        Asker::Read { site, use_of }
    }
}

impl Answers {
    pub fn of(sample: &Sample, trace: &Trace, survey: &Survey, askers: &mut Askers) -> Answers {
        let argument = |(at, text): (usize, &String)| Answer {
            asker: Asker::argument(at),
            text: text.clone(),
            gap: String::new(),
            step: 0,
        };
        let mut answers =
            Answers { given: sample.args.iter().enumerate().map(argument).collect(), unanswered: None };
        let text = sample.text.as_bytes();
        let mut cutter = Cutter { text, end: 0, line: None, answers: &mut answers.given };
        // A read that took nothing, as `scanf` does with letters, is the one that the next text was meant for.
        let mut failed = None;
        for Read { step, site, caller, bytes } in reads(trace, text.len()) {
            let (asker, takes_text) =
                (askers.of(site, caller), survey.reads.get(site).is_none_or(|it| it.wants.is_empty()));
            if !takes_text {
                cutter.end_line(bytes.start);
            }
            if bytes.start == text.len() || !takes_text && text[bytes.start..].trim_ascii().is_empty() {
                answers.unanswered.get_or_insert(asker);
            } else if takes_text {
                cutter.line.get_or_insert_with(|| (failed.take().unwrap_or(asker), step, bytes.start));
                text[..bytes.end]
                    .ends_with(b"\n")
                    .then(|| cutter.end_line(bytes.end.max(bytes.start + 1) - 1));
            } else if text[bytes.clone()].trim_ascii().is_empty() {
                failed = Some(asker);
            } else {
                cutter.add(failed.take().unwrap_or(asker), step, bytes, true);
            }
        }
        cutter.end_line(trace.read_to.min(text.len()));
        answers
    }
}

pub struct Read {
    pub step: usize,
    pub site: usize,
    pub caller: i64,
    pub bytes: std::ops::Range<usize>,
}

/// Each read with the bytes that it took, of an input that is this long.
pub fn reads(trace: &Trace, length: usize) -> Vec<Read> {
    let mut reads: Vec<Read> = Vec::new();
    for (step, read) in trace.steps.iter().enumerate() {
        if let Step::Read { site, caller, from } = *read {
            let from = from.min(length);
            reads.last_mut().into_iter().for_each(|last| last.bytes.end = from.max(last.bytes.start));
            reads.push(Read { step, site, caller, bytes: from..trace.read_to.clamp(from, length) });
        }
    }
    reads
}

struct Cutter<'c> {
    text: &'c [u8],
    /// Where the last answer ended.
    end: usize,
    /// The line that is being read piece by piece: who asked, in which step, and where it starts.
    line: Option<(Asker, usize, usize)>,
    answers: &'c mut Vec<Answer>,
}

impl Cutter<'_> {
    /// A whole line keeps its spaces and may be empty. The rest of one does not.
    fn end_line(&mut self, end: usize) {
        if let Some((asker, step, start)) = self.line.take() {
            let is_rest = start > 0 && self.text[start - 1] != b'\n';
            self.add(asker, step, start..end.max(start), is_rest);
        }
    }

    fn add(&mut self, asker: Asker, step: usize, mut bytes: std::ops::Range<usize>, is_trimmed: bool) {
        if is_trimmed {
            bytes.start = bytes.end - self.text[bytes.clone()].trim_ascii_start().len();
            bytes.end = bytes.start + self.text[bytes.clone()].trim_ascii_end().len();
        }
        if !is_trimmed || !bytes.is_empty() {
            let text = |bytes| String::from_utf8_lossy(self.text.get(bytes).unwrap_or_default()).into_owned();
            self.answers.push(Answer {
                asker,
                text: text(bytes.clone()),
                gap: text(self.end..bytes.start),
                step,
            });
            self.end = bytes.end;
        }
    }
}
