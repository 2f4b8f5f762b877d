//! Runs the solution on one input: with probes to see what it does, and as it is to see what it prints.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::Subject;
use super::answers::{Answers, Askers};
use crate::assignment::{ANY_FILE, Assignment, Case, DataFile, Input, Rolls};
use crate::compare::without_colours;
use crate::lang::{Conversion, Pace, Probed, Step, Strictness, Survey, Trace};
use crate::model::crash::Crash;
use crate::run::{Conversation, Ending, Program, Request, Voice, Way};

/// How many seeds are tried to find one with which an example is a whole game.
const SEEDS_TRIED: u64 = 400;
/// No less than `STEPS_OF_A_PRINT` in `probes.c`, so that the probes stop no run that is within its work.
const WORK_OF_A_PIECE: u64 = 100;
/// So many bytes of a file take about as long to put in place as a probe does to pass.
const BYTES_OF_A_STEP: usize = 16;
/// More draws than this are left to the seed, and not listed in a case.
const MOST_LISTED_DRAWS: usize = 60;
/// How far apart two right programs' real numbers can be, as a share: if one uses `float`, and if both use `double`.
const ROUNDING: [f64; 2] = [2e-6, 1e-11];

/// All that the solution is given in one run.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Sample {
    pub args: Vec<String>,
    pub text: String,
    pub rolls: Rolls,
    /// Each with its path in the cases folder.
    pub files: Vec<DataFile>,
}

/// A run with probes.
pub struct Run {
    /// With the draws that were made.
    pub sample: Sample,
    pub trace: Trace,
    pub answers: Answers,
    pub exit_status: i32,
    /// The files that it wrote, changed or removed.
    pub written: Vec<String>,
    /// Whether it took all its time, in a loop with no probe.
    pub has_hung: bool,
}

pub struct Solution<'a> {
    pub survey: Survey,
    pub notes: Vec<String>,
    pub pace: Pace,
    /// A run is given up when it has done more than this.
    pub most_work: Option<u64>,
    probed: Program<'a>,
    plain: Program<'a>,
    /// Crashes on a memory error or an overflow. It is `None` if the examples have such errors too.
    strict: Option<Program<'a>>,
    askers: Askers,
    /// How many values a draw has, where the solution does not take a remainder.
    scaled_sides: Option<i32>,
    /// The widest of `ROUNDING` that changes no example's output.
    rounding: f64,
    played: Vec<(Sample, Sample)>,
}

impl Sample {
    pub fn of(assignment: &Assignment, case: &Case) -> Sample {
        let text = match &case.setup.input {
            Input::Typed(lines) => lines.iter().map(|line| format!("{line}\n")).collect(),
            Input::AllAtOnce(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        };
        let files = assignment.case_files(case, &assignment.rubric.readings[0]);
        Sample { args: case.setup.args.clone(), text, rolls: case.setup.rolls.clone(), files }
    }

    pub fn request(&self) -> Request {
        Request {
            args: self.args.clone(),
            wanted_files: vec![ANY_FILE.to_owned()],
            seed: self.rolls.seed,
            fixed: Way::default().numbers(&self.rolls),
            ..Request::new(Input::AllAtOnce(self.text.clone().into_bytes())).with_data(&self.files)
        }
    }

    pub fn size(&self) -> usize {
        self.text.len() + self.args.iter().map(|arg| arg.len() + 1).sum::<usize>()
    }
}

impl Run {
    /// Whether it came to its end by itself.
    pub fn has_ended(&self) -> bool {
        !self.trace.counts.is_empty()
    }

    /// How many probes it passed. Each piece that it printed or read counts for many, as it costs far more.
    pub fn work(&self) -> u64 {
        let probes: u64 = self.trace.counts.iter().flatten().map(|count| u64::from(*count)).sum();
        let data: usize = self.sample.files.iter().map(|(_, bytes)| bytes.len()).sum();
        probes + self.trace.steps.len() as u64 * WORK_OF_A_PIECE + (data / BYTES_OF_A_STEP) as u64
    }

    /// How many different probes it passed.
    pub fn reach(&self) -> usize {
        self.trace.counts.iter().filter(|it| **it != [0, 0]).count()
    }

    /// Whether a right program whose real numbers are off by this share prints the same.
    fn is_steady(&self, rounding: f64) -> bool {
        self.trace.printed().all(|printed| {
            let Some(Conversion::Real(value)) = printed.conversion else { return true };
            let text = printed.text.trim();
            let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
            let rounded = |value: f64| format!("{value:.places$}");
            let is_short = text.parse() == Ok(value) && rounded(f64::from(value as f32)) == rounded(value);
            let is_minus_zero = text.starts_with('-') && text.parse() == Ok(0.0);
            let is_clear = rounded(value * (1.0 - rounding)) == rounded(value * (1.0 + rounding));
            value.is_finite() && !is_minus_zero && (is_short || is_clear)
        })
    }
}

impl<'a> Solution<'a> {
    pub fn new(subject: &Subject<'a>) -> Result<Solution<'a>> {
        let Subject { machine, language, sources, limits, .. } = *subject;
        let (probed, (plain, strict)) = rayon::join(
            || language.build_probed(sources),
            || {
                (
                    language.build_as_it_is(sources, Strictness::Usual),
                    language.build_as_it_is(sources, Strictness::Strict),
                )
            },
        );
        let Probed { runnable, survey } = probed?.context(
            "the solution cannot be studied, since it does not compile with probes in it; use --plain",
        )?;
        let plain = plain?.context("the solution does not compile")?;
        Ok(Solution {
            survey,
            notes: vec![],
            pace: language.pace(),
            most_work: None,
            probed: Program::new(machine, Probed::limits(limits), runnable),
            plain: Program::new(machine, limits, plain),
            strict: strict?.map(|runnable| Program::new(machine, limits, runnable)),
            askers: Askers::default(),
            scaled_sides: None,
            rounding: ROUNDING[0],
            played: vec![],
        })
    }

    /// Runs the lecturer's inputs, and learns from them how strict to be with the others.
    pub fn examples(&mut self, samples: &[Sample]) -> Result<Vec<Rc<Run>>> {
        self.find_scaled_sides(samples)?;
        let mut runs = Vec::new();
        for (at, sample) in samples.iter().enumerate() {
            let mut run = self.run(sample)?;
            if !run.trace.draws.is_empty() && sample.rolls.sides.is_empty() {
                run = self.whole_game(sample, at as u64 * SEEDS_TRIED)?;
                self.played.push((sample.clone(), run.sample.clone()));
            }
            runs.extend(run.has_ended().then(|| Rc::new(run)));
        }
        if !runs.iter().all(|run| run.is_steady(ROUNDING[0])) {
            self.rounding = ROUNDING[1];
        }
        for run in &runs {
            if !self.is_clean(run)? {
                self.strict = None;
                let note = "on one of your tests the solution has a memory error or an overflow, or uses a variable that it has not set";
                self.notes.push(note.to_owned());
            }
        }
        Ok(runs)
    }

    /// The example with the draws that were chosen for it.
    pub fn as_played(&self, example: &Sample) -> Sample {
        self.played.iter().find(|(given, _)| given == example).map_or(example, |(_, played)| played).clone()
    }

    pub fn runs(&mut self, samples: &[Sample]) -> Result<Vec<Rc<Run>>> {
        let runs = samples.iter().map(|sample| self.run(sample)).collect::<Result<Vec<_>>>()?;
        Ok(runs.into_iter().filter(Run::has_ended).map(Rc::new).collect())
    }

    pub fn run(&mut self, sample: &Sample) -> Result<Run> {
        let mut sample = Sample { text: sample.text.replace("\r\n", "\n"), ..sample.clone() };
        sample.text.extend((!sample.text.is_empty() && !sample.text.ends_with('\n')).then_some('\n'));
        let environment =
            self.most_work.iter().map(|it| ("GRADER_STEPS".to_owned(), it.to_string())).collect();
        let run = self.probed.run_once(&Request { environment, ..sample.request() }, None)?;
        let (mut trace, exit_status) =
            (Trace::of(&run), if let Ending::Exited(it) = run.ending { it } else { 0 });
        for step in &mut trace.steps {
            if let Step::Printed(printed) = step
                && printed.text.contains('\x1b')
            {
                printed.text = without_colours(std::mem::take(&mut printed.text));
                printed.conversion.take_if(|_| printed.text.is_empty());
            }
        }
        if run.crash().is_some() {
            trace.counts.clear();
        }
        sample.rolls = self.rolls_made(&trace, sample.rolls.seed);
        let answers = Answers::of(&sample, &trace, &self.survey, &mut self.askers);
        let written = run.files.iter().map(|(name, _)| name.clone()).collect();
        Ok(Run {
            sample,
            trace,
            answers,
            exit_status,
            written,
            has_hung: run.crash().is_some_and(Crash::is_runaway),
        })
    }

    /// What it prints with no probes in it.
    pub fn plainly(&mut self, sample: &Sample) -> Result<Arc<Conversation>> {
        self.plain.run(&sample.request())
    }

    /// Whether every right program can be expected to print the same, as far as the numbers show.
    pub fn is_steady(&self, run: &Run) -> bool {
        run.is_steady(self.rounding)
    }

    /// Whether the solution gets through without a memory error, an overflow or a variable that is not set.
    pub fn is_clean(&mut self, run: &Run) -> Result<bool> {
        let plain = self.plainly(&run.sample)?;
        let Some(strict) = &mut self.strict else { return Ok(plain.crash().is_none()) };
        let strict = strict.run(&run.sample.request())?;
        Ok(plain.crash().is_none() && strict.is_like(&plain))
    }

    fn rolls_made(&self, trace: &Trace, seed: u64) -> Rolls {
        let made = |&(drawn, sides): &(i32, Option<i32>)| match sides {
            Some(sides) => Some((drawn % sides + 1, sides)),
            None => self
                .scaled_sides
                .map(|sides| (((i64::from(drawn) * i64::from(sides)) >> 31) as i32 + 1, sides)),
        };
        let (mut draws, mut sides): (Vec<i32>, Vec<i32>) =
            trace.draws.iter().map(made).collect::<Option<Vec<_>>>().unwrap_or_default().into_iter().unzip();
        let repeats = |period: &usize| sides.iter().zip(&sides[*period..]).all(|(one, other)| one == other);
        sides.truncate((1..sides.len()).find(repeats).unwrap_or(sides.len()));
        if draws.len() > MOST_LISTED_DRAWS {
            draws.clear();
        }
        Rolls { seed: if trace.draws.is_empty() { 0 } else { seed }, draws, sides }
    }

    /// An example was typed for some game or other, so this looks for draws with which it fits from end to end.
    fn whole_game(&mut self, sample: &Sample, first_seed: u64) -> Result<Run> {
        let with_seed = |seed| Sample { rolls: Rolls { seed, ..Rolls::default() }, ..sample.clone() };
        let fits = |run: &Run| run.has_ended() && run.answers.unanswered.is_none();
        let first = self.run(&with_seed(first_seed))?;
        for seed in (first_seed + 1..first_seed + SEEDS_TRIED).filter(|_| !fits(&first)) {
            let run = self.run(&with_seed(seed))?;
            if fits(&run) {
                return self.run(&run.sample);
            }
        }
        self.run(&first.sample)
    }

    /// A solution that scales `rand()` prints the same for all the numbers of one side. The fewest sides for which
    /// that holds are its own.
    fn find_scaled_sides(&mut self, samples: &[Sample]) -> Result<()> {
        let mut is_scaled = false;
        for sample in samples {
            is_scaled |= self.run(sample)?.trace.draws.iter().any(|(_, sides)| sides.is_none());
        }
        let named = || self.survey.numbers.iter().map(|it| *it as i32).chain([0]);
        let spans = named()
            .flat_map(|high| named().flat_map(move |low| [high - low, (high - low).saturating_add(1)]));
        let candidates: BTreeSet<i32> =
            spans.filter(|sides| is_scaled && (2..=10_000).contains(sides)).collect();
        for sides in candidates {
            let width = (1_i64 << 31) / i64::from(sides);
            let mut is_alike = true;
            for (sample, side) in
                samples.iter().flat_map(|it| [0, sides / 3, sides / 2, sides - 1].map(|side| (it, side)))
            {
                let mut printed = |tenths: i64| {
                    let fixed =
                        vec![(i64::from(side) * width + width * tenths / 10) as i32; MOST_LISTED_DRAWS];
                    anyhow::Ok(
                        self.plain
                            .run_once(&Request { fixed, ..sample.request() }, None)?
                            .all(Voice::Printed),
                    )
                };
                is_alike = is_alike && printed(1)? == printed(9)?;
            }
            if is_alike {
                self.scaled_sides = Some(sides);
                break;
            }
        }
        Ok(())
    }
}
