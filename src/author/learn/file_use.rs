//! How the examples use files, which the inputs that are made from them keep to.
//!
//! A file's name is no text to be varied. Mangled, it would only be refused, or name a folder, or make the program
//! write over its input, and what happens then is nothing that a handout says.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::answers::Asker;
use super::solution::{Run, Sample};
use super::vary::Plan;
use crate::assignment::{DataFile, names_in_run};
use crate::author::data::{is_named, lacking};

/// What takes the place of any name that no example reads.
const MISSING: &str = "missing";

pub struct FileUse {
    /// The examples, or with none, one that has only the data files.
    models: Vec<Sample>,
    /// `None` if there are no examples to go by.
    written: Option<BTreeSet<String>>,
    /// The examples' answers at each place where one of them names a file.
    names: BTreeMap<Place, Vec<String>>,
}

/// Who asks, and how many arguments there are, since what an argument means can turn on that.
type Place = (Asker, usize);

impl FileUse {
    pub fn of(examples: &[Rc<Run>], data: &[DataFile]) -> FileUse {
        let written: BTreeSet<String> = examples.iter().flat_map(|run| run.written.iter().cloned()).collect();
        let mut models: Vec<Sample> = examples.iter().map(|run| run.sample.clone()).collect();
        models.extend(examples.is_empty().then(|| Sample { files: data.to_vec(), ..Sample::default() }));
        let mut names: BTreeMap<Place, Vec<String>> = BTreeMap::new();
        for run in examples {
            for answer in &run.answers.given {
                let count = if answer.asker.is_argument() { run.sample.args.len() } else { 0 };
                names.entry((answer.asker, count)).or_default().push(answer.text.clone());
            }
        }
        let given = models.iter().flat_map(|it| &it.files).flat_map(|(path, _)| names_in_run(path));
        let files: Vec<&str> = given.chain(written.iter().map(String::as_str)).collect();
        let names_a_file = |text: &String| {
            let text = text.trim().trim_start_matches("./").trim_end_matches('/');
            files.iter().any(|file| {
                file.strip_prefix(text).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            })
        };
        names.retain(|_, texts| texts.iter().any(names_a_file));
        FileUse { models, written: (!examples.is_empty()).then_some(written), names }
    }

    /// Wherever the examples name a file, this leaves one of their names, or one that is plainly not there.
    pub fn settle(&self, plan: &mut Plan) {
        let count = plan.answers.iter().filter(|it| it.asker.is_argument()).count();
        for (at, answer) in plan.answers.iter_mut().enumerate() {
            let place =
                if answer.asker.is_argument() { (Asker::argument(at), count) } else { (answer.asker, 0) };
            let nearest =
                || self.names.iter().rfind(|((asker, _), _)| *asker == place.0).map(|(_, names)| names);
            let Some(names) = self.names.get(&place).or_else(nearest).filter(|it| !it.contains(&answer.text))
            else {
                continue;
            };
            let is_written = |name: &&String| self.written.iter().any(|all| all.contains(name.trim()));
            let usual =
                names.iter().find(is_written).or(names.first().filter(|_| !self.names.contains_key(&place)));
            answer.text = usual.map_or(MISSING, String::as_str).to_owned();
        }
    }

    pub fn supplied(&self, sample: Sample, model: &Sample) -> Sample {
        Sample { files: lacking(&sample, [model].into_iter().chain(&self.models)), ..sample }
    }

    /// For names within longer answers, which `settle` does not see.
    pub fn allows(&self, run: &Run) -> bool {
        let (Some(written), sample) = (&self.written, &run.sample) else { return true };
        let given = || sample.files.iter().flat_map(|(path, _)| names_in_run(path));
        let is_own_idea = |name: &str| !is_named(sample, name) && given().all(|it| it != name);
        run.written.iter().all(|name| written.contains(name) || is_own_idea(name))
    }

    /// Whether a solution that works on files gave up. One case of each way to do that is enough.
    pub fn is_refusal(&self, run: &Run) -> bool {
        let uses_files =
            self.models.iter().any(|it| !it.files.is_empty()) || self.written.iter().any(|it| !it.is_empty());
        uses_files && (run.exit_status != 0 || run.answers.given.iter().any(|it| it.text == MISSING))
    }
}
