//! Picks the files of a submission that make up its program.

use crate::assignment::{Language, Rubric};
use crate::lang::c::syntax::tokens::{Kind, tokens};
use crate::model::submission::{Source, Submission};

pub struct Chosen<'a> {
    /// `None` for C.
    pub language: Option<&'a Language>,
    /// The main file comes first.
    pub sources: Vec<Source>,
    /// A program that was handed in ready to run, by name.
    pub program: Option<(&'a str, &'a [u8])>,
    /// Why a person should check the choice.
    pub doubt: Option<String>,
}

/// Gives a sentence instead where there is nothing to build.
pub fn choose<'a>(submission: &'a Submission, rubric: &'a Rubric) -> Result<Chosen<'a>, String> {
    let chosen = if submission.sources.iter().any(Source::is_c_file) {
        c_program(submission.sources.iter().filter(|source| source.is_c()).cloned().collect(), rubric)
    } else {
        let other = rubric.languages.iter().find_map(|language| other_program(submission, language));
        other.ok_or_else(|| nothing_to_build(submission))?
    };
    let (size, most) =
        (chosen.sources.iter().map(|source| source.text.len()).sum::<usize>(), rubric.limits.source_kb);
    if size > most as usize * 1024 {
        return Err(format!("the source is {} KB, and the limit is {most} KB", size / 1024));
    }
    Ok(chosen)
}

fn c_program<'a>(sources: Vec<Source>, rubric: &Rubric) -> Chosen<'a> {
    if sources.len() == 1 {
        return Chosen { language: None, sources, program: None, doubt: None };
    }
    let (mut mains, others): (Vec<_>, Vec<_>) = sources.into_iter().partition(defines_main);
    let keywords = |source: &Source| {
        let text = source.text.to_lowercase();
        rubric.keywords.iter().filter(|word| text.contains(&word.to_lowercase())).count()
    };
    mains.sort_by_cached_key(|source| std::cmp::Reverse((keywords(source), source.text.len())));
    let doubt = rivals(&mains, "have a main function");
    mains.truncate(1);
    Chosen { language: None, sources: [mains, others].concat(), program: None, doubt }
}

fn other_program<'a>(submission: &'a Submission, language: &'a Language) -> Option<Chosen<'a>> {
    let mut chosen = Chosen { language: Some(language), sources: vec![], program: None, doubt: None };
    if language.extension.is_empty() {
        let mut programs =
            submission.companions.iter().filter_map(|it| Some((it.name.as_str(), it.program.as_deref()?)));
        chosen.program = Some(programs.next()?);
        chosen.doubt = programs.next().map(|(other, _)| format!("{other} is a program too, and was not run"));
        return Some(chosen);
    }
    let ending = format!(".{}", language.extension.to_lowercase());
    chosen.sources =
        submission.sources.iter().filter(|it| it.name.to_lowercase().ends_with(&ending)).cloned().collect();
    let is_main = |source: &Source| source.name.to_lowercase() == format!("main{ending}");
    chosen.sources.sort_by_key(|source| (!is_main(source), std::cmp::Reverse(source.text.len())));
    if !is_main(chosen.sources.first()?) {
        chosen.doubt = rivals(&chosen.sources, "could be the main file");
    }
    Some(chosen)
}

fn rivals(sources: &[Source], what: &str) -> Option<String> {
    let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
    (names.len() > 1).then(|| format!("{} all {what}; {} was graded", names.join(", "), names[0]))
}

fn defines_main(source: &Source) -> bool {
    let code: Vec<_> = tokens(&source.text).into_iter().filter(|token| token.kind != Kind::Comment).collect();
    source.is_c_file() && code.windows(2).any(|pair| pair[0].text == "main" && pair[1].text == "(")
}

fn nothing_to_build(submission: &Submission) -> String {
    let is_cpp = |name: &str| {
        [".cpp", ".cc", ".cxx", ".c++"].iter().any(|ending| name.to_lowercase().ends_with(ending))
    };
    let names: Vec<&str> = submission
        .sources
        .iter()
        .map(|it| it.name.as_str())
        .chain(submission.companions.iter().map(|it| it.name.as_str()))
        .collect();
    match names.iter().find(|name| is_cpp(name)) {
        Some(name) => format!("{name} is C++, and this assignment is in C"),
        None => format!("there is no C file, only {}", names.join(", ")),
    }
}
