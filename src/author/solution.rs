//! Reads what a lecturer starts an assignment from: their solution, and the course's own files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::in_language::in_language;
use super::{Package, toml_list};
use crate::lang::{self, Built, Chosen, Language};
use crate::machine::Machine;
use crate::model::submission::Source;
use crate::text::base_name;

pub struct Solution<'a> {
    /// With the settings that `new` writes.
    pub language: Box<dyn Language + 'a>,
    /// The file or folder that it was read from.
    pub path: PathBuf,
    pub sources: Vec<Source>,
    /// The course's own files, which are built with every program and are no part of the solution.
    pub provided: Vec<Source>,
}

/// A source file brings the headers that it includes, and a folder all that is in it.
pub fn read_provided(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let mut provided: Vec<Source> = Vec::new();
    for path in paths {
        let mut sources = crate::intake::single(path)?.sources;
        // A header by itself is no hand-in, so intake leaves it out.
        if sources.is_empty() && path.extension().is_some_and(|it| it.as_encoded_bytes().starts_with(b"h")) {
            let text = std::fs::read(path).ok().and_then(|bytes| crate::text::decode(&bytes));
            sources.extend(text.map(|text| Source { name: path.display().to_string(), text }));
        }
        ensure!(
            !sources.is_empty(),
            "{} is no source file or header, so it cannot be provided",
            path.display()
        );
        for source in sources {
            let source = Source { name: base_name(&source.name).to_owned(), ..source };
            let known = provided.iter().find(|it| it.name == source.name);
            ensure!(known.is_none_or(|it| *it == source), "two provided files are named {}", source.name);
            provided.extend(known.is_none().then_some(source));
        }
    }
    Ok(provided)
}

impl<'a> Solution<'a> {
    pub fn read(machine: &'a Machine, path: &Path, provided: &[Source]) -> Result<Solution<'a>> {
        let mut given = crate::intake::single(path)?;
        given.sources.retain(|source| provided.iter().all(|it| it.name != base_name(&source.name)));
        let found = lang::of_solution(machine, &given, provided);
        let (language, sources) =
            found.with_context(|| format!("{} holds no C, C++ or Python source", path.display()))?;
        Ok(Solution { language, path: path.to_owned(), sources, provided: provided.to_vec() })
    }

    /// As a whole program, which has to compile with no repair.
    pub fn build(&self) -> Result<Built> {
        let built = self.language.build(&Chosen { sources: self.sources.clone(), ..Chosen::default() })?;
        built.as_written().map_err(with_hint)?;
        ensure!(
            built.sources == self.sources,
            "the solution's {} files do not compile together",
            self.language.name()
        );
        Ok(built)
    }

    /// Its files and the provided ones, in their places.
    pub fn package(&self, name: &str) -> Package {
        let mut package = Package::default();
        add_solution(&mut package, name, &self.sources);
        self.provided.iter().for_each(|it| package.add(format!("cases/{name}/{}", it.name), &it.text));
        package
    }

    /// `rubric` with the language and the provided files named in its `[build]`.
    pub fn with_provided(&self, rubric: &str) -> String {
        let rubric = in_language(rubric, lang::name_of(&self.sources).unwrap_or_default());
        if self.provided.is_empty() {
            return rubric;
        }
        let names = toml_list(self.provided.iter().map(|it| it.name.as_str()));
        let build = format!(
            "[build]\n# Built with every submission, in place of any copy that it has.\nprovided = {names}\n"
        );
        match rubric.contains("[build]\n") {
            true => rubric.replacen("[build]\n", &build, 1),
            false => rubric.replacen("[compare]\n", &format!("{build}\n[compare]\n"), 1),
        }
    }

    /// A library that lies beside a solution cannot be told from a part of it, so the lecturer is asked.
    pub fn doubt(&self) -> Option<String> {
        let names: Vec<&str> = self.sources.iter().map(|source| source.name.as_str()).collect();
        (names.len() > 1 && self.provided.is_empty()).then(|| {
            format!(
                "students have to hand in all that {} do; if the course gives them one of those, start again with --provide",
                names.join(", ")
            )
        })
    }
}

/// For the error of a solution that does not compile.
pub fn with_hint(error: anyhow::Error) -> anyhow::Error {
    let text = error.to_string();
    let lacks_file =
        ["undefined", "No such file", "not found", "never defined"].iter().any(|it| text.contains(it));
    let hint = if lacks_file { " (a course's own library is given with --provide)" } else { "" };
    error.context(format!("the solution does not compile{hint}"))
}

pub fn add_solution(package: &mut Package, name: &str, sources: &[Source]) {
    for source in sources {
        let path = match source.name.rsplit_once('.') {
            Some((_, extension)) if sources.len() == 1 => format!(".{extension}"),
            _ => format!("/{}", source.name),
        };
        package.add(format!("reference/{name}/solution{path}"), &source.text);
    }
}
