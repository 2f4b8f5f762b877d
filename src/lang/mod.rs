//! The languages that submissions can be written in. `Language` is all that the rest of the code knows of them.

mod built;
pub mod c;
mod choosing;
mod command;
mod compile;
mod cpp;
mod drafts;
mod edits;
mod language;
mod programs;
mod python;
mod symbols;
mod trace;

use anyhow::Result;

use crate::assignment::{Assignment, LanguageName};
use crate::machine::Machine;
use crate::model::submission::{Source, Submission};
pub use built::{Built, Chosen, Inspection, Mutant, Obstacle};
use c::syntax::tokens::{Kind, Token, tokens};
pub use drafts::{Drafted, Drafts};
pub use edits::{Catalogue, Change, Edit, Piece};
pub use language::{Ability, BuildKey, Language, Pace, Strictness};
pub use programs::{ProgramFiles, programs};
pub use trace::{Conversion, Printed, ProbeKind, Probed, Step, Survey, Trace, Wanted};

/// Far more than any first-year program has. Past these, the compiler's command line would be too long to start.
pub const MOST_FILES: usize = 256;
const MOST_BYTES_OF_NAMES: usize = 32 * 1024;

const C_KEYWORDS: &str = "_Bool auto bool break case char const continue default do double else enum extern \
    false float for goto if inline int long register restrict return short signed sizeof static struct switch \
    true typedef union unsigned void volatile while";
const CPP_KEYWORDS: &str = "catch class delete namespace new nullptr private protected public template this throw try typename using";

/// The languages that one assignment takes, the preferred one first.
pub struct Languages<'a> {
    all: Vec<Box<dyn Language + 'a>>,
    name: LanguageName,
    source_kb: usize,
}

impl<'a> Languages<'a> {
    /// Refuses a rubric whose prototypes cannot be read. It needs no compiler yet.
    pub fn new(machine: &'a Machine, assignment: &'a Assignment) -> Result<Languages<'a>> {
        let rubric = &assignment.rubric;
        let name = rubric.build.language;
        let mut all: Vec<Box<dyn Language>> = vec![match name {
            LanguageName::C => Box::new(c::C::new(machine, assignment)?),
            LanguageName::Cpp => Box::new(cpp::Cpp::new(machine, assignment)),
            LanguageName::Python => Box::new(python::Python::new(machine, assignment)),
        }];
        for commands in &rubric.languages {
            all.push(Box::new(command::Commands { machine, commands, limits: rubric.limits }));
        }
        Ok(Languages { all, name, source_kb: rubric.limits.source_kb as usize })
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn Language> {
        self.all.iter().map(|language| &**language as &dyn Language)
    }

    /// The files that make up the submission's program, or a sentence that says why nothing can be built.
    pub fn choose(&self, submission: &Submission) -> Result<(&dyn Language, Chosen), String> {
        let found = self.all().find_map(|language| Some((language, language.choose(submission)?)));
        let (language, chosen) = found.ok_or_else(|| match self.name {
            LanguageName::C => c::why_not_c(submission),
            name => choosing::why_not(&name.to_string(), submission),
        })?;
        let total = |size: fn(&Source) -> usize| chosen.sources.iter().map(size).sum::<usize>();
        let (size, most) = (total(|source| source.text.len()), self.source_kb);
        if size > most * 1024 {
            return Err(format!("the source is {} KB, and the limit is {most} KB", size / 1024));
        }
        if chosen.sources.len() > MOST_FILES || total(|source| source.name.len()) > MOST_BYTES_OF_NAMES {
            let count = chosen.sources.len();
            return Err(format!(
                "the program has {count} files; that is too many, or their names are too long"
            ));
        }
        Ok((language, chosen))
    }
}

/// The language of a solution that has no rubric yet, with the settings that `grader new` writes, and its files.
pub fn of_solution<'a>(
    machine: &'a Machine,
    solution: &Submission,
    provided: &[Source],
) -> Option<(Box<dyn Language + 'a>, Vec<Source>)> {
    Some(match name_of(&solution.sources)? {
        LanguageName::C => (Box::new(c::C::for_new_assignment(machine, provided)), c::c_files(solution)?),
        LanguageName::Cpp => {
            let sources = choosing::own_files(solution, None, cpp::is_cpp_name);
            (Box::new(cpp::Cpp::for_new_assignment(machine, provided)), sources)
        }
        LanguageName::Python => {
            // The main file must come first, and a script that only lies beside it is no part of it.
            let python = python::Python::for_new_assignment(machine, provided);
            let sources = python.choose(solution)?.sources;
            (Box::new(python), sources)
        }
    })
}

/// The language that these files are a program in. C++ may have a library in C, and either a script beside it.
pub fn name_of(sources: &[Source]) -> Option<LanguageName> {
    let has = |is_of: fn(&str) -> bool| sources.iter().any(|it| is_of(&it.name));
    match () {
        () if has(cpp::is_cpp_file) => Some(LanguageName::Cpp),
        () if has(|name| name.ends_with(".c")) => Some(LanguageName::C),
        () => has(python::is_python_name).then_some(LanguageName::Python),
    }
}

/// The texts in a file's quotes, as they are written.
pub fn literals(source: &Source) -> Vec<String> {
    if python::is_python_name(&source.name) {
        return python::literals(&source.text);
    }
    let literals = tokens(&source.text).into_iter().filter(|it| it.kind == Kind::Literal && !it.in_directive);
    literals.map(|it| it.text.to_owned()).collect()
}

/// A file's comments, words and literals, if the grader can read its language.
pub fn tokens_of<'t>(file: &str, text: &'t str) -> Option<Vec<Token<'t>>> {
    if python::is_python_name(file) {
        return Some(python::tokens::tokens(text));
    }
    is_c_or_cpp_name(file).then(|| tokens(text))
}

pub fn is_c_or_cpp_name(file: &str) -> bool {
    c::is_c_name(file) || cpp::is_cpp_name(file)
}

/// The words that a file's language keeps for itself.
pub fn keywords(file: &str) -> impl Iterator<Item = &'static str> + use<> {
    let lists: &[&str] = match () {
        () if python::is_python_name(file) => &[python::tokens::KEYWORDS],
        () if cpp::is_cpp_file(file) => &[C_KEYWORDS, CPP_KEYWORDS],
        () => &[C_KEYWORDS],
    };
    lists.iter().flat_map(|list| list.split(' '))
}
