//! One try at building a C++ program: compile, wire and link.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail};
use regex::Regex;
use serde::Serialize;

use super::wiring::{self, OWN_MAIN};
use super::{Cpp, is_cpp_file};
use crate::assignment::Unset;
use crate::lang::built::Built;
use crate::lang::c::syntax::includes_file;
use crate::lang::c::syntax::tokens::{Kind, tokens};
use crate::lang::c::{Assembly, diagnostics, unplaced_error};
use crate::lang::compile::{CompileEnding, Compiled};
use crate::model::note::Note;
use crate::model::submission::Source;
use crate::run::{Linked, Runnable};

/// These stop the program on the spot, so they need no library.
const TRAPS: [&str; 3] = [
    "-fsanitize=signed-integer-overflow,bounds,shift",
    "-fsanitize-undefined-trap-on-error",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Visual Studio's and Apple's libraries let a program use these without including them.
const OFTEN_FORGOTTEN: [&str; 12] = [
    "algorithm",
    "cctype",
    "climits",
    "cmath",
    "cstdint",
    "cstdio",
    "cstdlib",
    "cstring",
    "ctime",
    "limits",
    "stdexcept",
    "string",
];
const FOR_THE_LINKER: [&str; 3] = ["-l", "-L", "-Wl,"];

/// All of the assignment that a build depends on.
#[derive(Serialize)]
pub struct Settings {
    pub provided: Vec<Source>,
    pub flags: Vec<String>,
    pub unset: Unset,
    pub seconds: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recipe {
    Usual,
    /// So that an overflow, an index out of range or a variable that is not set shows.
    Strict,
    Probed,
}

impl Cpp<'_> {
    pub(super) fn attempt(&self, sources: &[Source], recipe: Recipe) -> Result<Built> {
        self.attempt_with(sources, recipe, false)
    }

    /// The names of our own files begin with a dot, which those of a submission never do.
    pub(super) fn attempt_with(&self, sources: &[Source], recipe: Recipe, is_lenient: bool) -> Result<Built> {
        let (compiler, runtime, settings) = (self.compiler()?, self.c.runtime()?, &self.settings);
        let scratch = self.machine.sandbox.scratch()?;
        let is_provided = |source: &Source| settings.provided.iter().any(|it| it.name == source.name);
        let all: Vec<&Source> =
            sources.iter().filter(|it| !is_provided(it)).chain(&settings.provided).collect();
        all.iter().try_for_each(|source| scratch.write(&source.name, &source.text).map(drop))?;
        let unset = if recipe == Recipe::Strict { Unset::Pattern } else { settings.unset };
        let options = self.options(recipe, unset, is_lenient)?;
        let folders: BTreeSet<String> =
            all.iter().filter_map(|it| it.name.rsplit_once('/')).map(|it| format!("-I./{}", it.0)).collect();

        let (mut built, mut units) = (Built { sources: sources.to_vec(), ..Built::default() }, Vec::new());
        let is_included =
            |file: &Source| all.iter().any(|it| it.name != file.name && includes_file(&it.text, &file.name));
        for source in
            all.iter().filter(|it| (is_cpp_file(&it.name) || it.name.ends_with(".c")) && !is_included(it))
        {
            let (mut args, mut readable) = (options.clone(), vec![runtime.headers.path().to_owned()]);
            if source.name.ends_with(".c") {
                args.retain(|it| !it.starts_with("-std="));
                args.extend(["-x", "c"].map(String::from));
            } else if is_lenient {
                args.extend(OFTEN_FORGOTTEN.iter().flat_map(|name| ["-include", name]).map(String::from));
            } else if let Some(header) = compiler.prepared(&first_includes(&source.text), &options, &readable)
            {
                args.extend(["-include".to_owned(), header.display().to_string()]);
                readable.extend(header.parent().map(Into::into));
            }
            let rest = ["-I.", "-S", "-o", ".unit.s", &format!("./{}", source.name)].map(String::from);
            args.extend(folders.iter().cloned().chain(rest));
            add_messages(
                compiler.run(&scratch, &args, &readable, settings.seconds, sources)?,
                &all,
                &mut built,
            )?;
            units.push(Assembly(
                String::from_utf8_lossy(&scratch.read(".unit.s").unwrap_or_default()).into_owned(),
            ));
        }
        if !built.errors.is_empty() {
            return Ok(built);
        }

        let wired = wiring::wire(&units, sources, &runtime.names);
        let mut args = compiler.traits.link_flags.clone();
        scratch.write(".bridge.o", &compiler.traits.bridge)?;
        args.extend(
            runtime.objects.iter().map(|it| it.display().to_string()).chain([".bridge.o".to_owned()]),
        );
        for (index, unit) in wired.units.iter().enumerate() {
            scratch.write(&format!(".unit-{index}.s"), &unit.0)?;
            args.push(format!(".unit-{index}.s"));
        }
        let is_for_both = |flag: &str| flag.starts_with("-f") || flag == "-pthread";
        args.extend(settings.flags.iter().filter(|it| is_for_linker(it) || is_for_both(it)).cloned());
        args.extend(
            wired.has_company.then_some("-pthread").into_iter().chain(["-o", ".program"]).map(String::from),
        );
        add_messages(
            compiler.run(&scratch, &args, &runtime.objects, settings.seconds, sources)?,
            &[],
            &mut built,
        )?;
        if built.errors.is_empty() {
            built.runnable = Some(Arc::new(Runnable::Linked(Arc::new(Linked {
                program: scratch.read(".program").context("the linker wrote nothing")?.into(),
                files: sources.iter().map(|it| it.name.clone()).collect(),
                unset,
                needs_descriptors: wired.needs_descriptors,
                has_company: wired.has_company,
                ..Linked::default()
            }))));
        }
        Ok(built)
    }

    fn options(&self, recipe: Recipe, unset: Unset, is_lenient: bool) -> Result<Vec<String>> {
        let compiler = self.compiler()?;
        let mut options = compiler.traits.flags.clone();
        // Only lines are wanted, and in DWARF 4: clang 14 cannot assemble its own DWARF 5 for a path with `./`.
        options.extend(["-gdwarf-4", "-g1"].map(String::from));
        options.extend(compiler.traits.fills[usize::from(unset == Unset::Zero)].clone());
        options.push(format!("-I{}", compiler.headers.path().display()));
        options.push(format!("-idirafter{}", self.c.runtime()?.headers.path().display()));
        let more: &[&str] = match recipe {
            Recipe::Usual => &[],
            Recipe::Strict => &TRAPS,
            Recipe::Probed => &["-w"],
        };
        options.extend(more.iter().copied().chain(is_lenient.then_some("-std=gnu++2a")).map(String::from));
        options.extend(self.settings.flags.iter().filter(|it| !is_for_linker(it)).cloned());
        Ok(options)
    }
}

fn is_for_linker(flag: &str) -> bool {
    FOR_THE_LINKER.iter().any(|start| flag.starts_with(start))
}

/// The standard headers that a file includes before it says anything else.
fn first_includes(text: &str) -> Vec<&str> {
    static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^#\s*include\s*<([a-z_]+|bits/stdc\+\+\.h)>\s*(//.*)?$").expect("a fixed pattern")
    });
    let (mut names, mut line) = (Vec::new(), 0);
    for token in tokens(text).into_iter().filter(|it| it.kind != Kind::Comment) {
        if std::mem::replace(&mut line, token.line) != token.line {
            let found = text[token.start..].lines().next().and_then(|it| INCLUDE.captures(it)?.get(1));
            let Some(name) = found else { break };
            names.push(name.as_str());
        }
    }
    names
}

/// `files` are those that a message can be about. An error within a library's template is laid on the line that uses it.
fn add_messages(compiled: Compiled, files: &[&Source], built: &mut Built) -> Result<()> {
    static USE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:\./)?(.+?):([0-9]+):[0-9]+: +(?:required from|note: in instantiation of)")
            .expect("a fixed pattern")
    });
    let is_known = |file: &str| files.iter().any(|it| it.name == file);
    let in_own_words =
        |text: &str| text.replace(OWN_MAIN, "main").replace("grader_own_", "").replace("__steered_", "");
    let (output, errors_before) = (in_own_words(&compiled.output), built.errors.len());
    let uses = output.lines().filter_map(|line| USE.captures(line)).filter(|it| is_known(&it[1]));
    let first_use = uses.filter_map(|it| Note::at(&it[1], it[2].parse().ok()?, "").place).next();
    for found in diagnostics::parse(&output) {
        let place = if is_known(&found.file) { found.note().place } else { first_use.clone() };
        match found.severity {
            diagnostics::Severity::Error => built.errors.push(Note { place, ..found.note() }),
            diagnostics::Severity::Warning if is_known(&found.file) => {
                built.warnings.push((None, found.note()))
            }
            _ => {}
        }
    }
    match compiled.ending {
        CompileEnding::Succeeded => built.errors.truncate(errors_before),
        CompileEnding::GaveUp(why) => built.errors = vec![Note::new(why)],
        CompileEnding::Refused if built.errors.len() > errors_before => {}
        CompileEnding::Refused => match unplaced_error(&output) {
            Some(error) => built.errors.push(error.note()),
            None => bail!("the compiler failed: {}", output.trim()),
        },
    }
    built.commands.push(compiled.command);
    Ok(())
}
