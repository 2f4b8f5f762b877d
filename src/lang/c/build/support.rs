//! What is linked with every C submission, compiled once: the runtime, the driver and the stand-ins.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::assembly::{Assembly, Role};
use super::compiler::{Bench, Compiler, Messages};
use crate::assignment::Assignment;
use crate::cache::Key;
use crate::digest::Digest;
use crate::lang::c::refusals::SCREEN_COMMANDS;
use crate::machine::{Machine, both};
use crate::model::submission::Source;
use crate::sandbox::Scratch;

static RUNTIME: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lang/c/runtime");

/// Windows compilers have these. All that programs want from them is in `dialect.h`.
const EMPTY_HEADERS: [&str; 9] =
    ["conio.h", "crtdbg.h", "direct.h", "dos.h", "io.h", "pch.h", "process.h", "stdafx.h", "tchar.h"];

/// The sources that the support code is made from.
#[derive(Clone, Default, Serialize)]
pub struct Recipe {
    headers: Vec<Source>,
    driver: Vec<Source>,
    stand_ins: Vec<Source>,
    required: Vec<String>,
    /// Those of the required functions that have a stand-in.
    replaceable: Vec<String>,
    flags: Vec<String>,
}

pub struct Support {
    /// The compiler may read this, but not `objects`, which only the linker needs.
    pub headers: Scratch,
    pub objects: Vec<PathBuf>,
    pub names: Names,
    _objects_folder: Scratch,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Names {
    /// Library functions that the runtime has its own version of.
    pub hooks: BTreeSet<String>,
    /// Every name that the runtime defines or uses, which a student's own must be kept apart from.
    pub taken: BTreeSet<String>,
    /// What the driver and the stand-ins take from elsewhere.
    pub wanted: BTreeSet<String>,
    /// The driver's functions, each with its symbol.
    pub entries: Vec<(String, String)>,
    pub stand_ins: BTreeSet<String>,
}

/// The runtime's own source is part of the grader, which every key holds.
#[derive(Serialize)]
struct RuntimeKey {
    compiler: Digest,
    sanitize: bool,
}

impl Key for RuntimeKey {
    type Value = (Vec<ByteBuf>, Names);
}

#[derive(Serialize)]
struct FunctionsKey<'a> {
    compiler: Digest,
    sanitize: bool,
    recipe: &'a Recipe,
}

impl Key for FunctionsKey<'_> {
    type Value = (Vec<ByteBuf>, Names);
}

impl Recipe {
    pub fn of(assignment: &Assignment, written_calls: Option<Source>) -> Recipe {
        let functions = &assignment.rubric.functions;
        let required: Vec<String> = assignment.functions.clone();
        let (program, replaceable) = match (&assignment.kit, &functions.stand_ins) {
            _ if required.is_empty() => (None, vec![]),
            (Some(_), _) => (assignment.starter(), functions.given.clone()),
            (None, Some(file)) => (assignment.source(file).map(|source| vec![source]), required.clone()),
            (None, None) => (assignment.solution(), required.clone()),
        };
        let (stand_ins, own_headers): (Vec<_>, Vec<_>) =
            program.into_iter().flatten().filter(Source::is_c).partition(Source::is_c_file);
        let headers = assignment.files.cases.keys().filter(|name| name.ends_with(".h"));
        Recipe {
            headers: headers.filter_map(|name| assignment.source(name)).chain(own_headers).collect(),
            driver: functions
                .driver
                .iter()
                .filter_map(|name| assignment.source(name))
                .chain(written_calls)
                .collect(),
            stand_ins: if replaceable.is_empty() { vec![] } else { stand_ins },
            required,
            replaceable,
            flags: assignment
                .rubric
                .build
                .flags
                .iter()
                .filter(|flag| flag.starts_with("-D"))
                .cloned()
                .collect(),
        }
    }
}

impl Support {
    pub fn new(machine: &Machine, compiler: &Compiler, recipe: &Recipe, sanitize: bool) -> Result<Support> {
        let headers = machine.sandbox.shared()?;
        headers.write("windows.h", runtime_file("include/windows.h"))?;
        EMPTY_HEADERS.iter().try_for_each(|name| headers.write(name, "").map(drop))?;

        let workshop = || Workshop::new(machine, compiler, &headers);
        let (runtime, names) =
            machine.cache.remember(&RuntimeKey { compiler: compiler.stamp, sanitize }, || {
                // No student can be linked before this is done, so two cores share it.
                let (first, second) =
                    both(|| workshop()?.runtime(0, sanitize), || workshop()?.runtime(1, sanitize));
                let ((first, mut names), (second, more)) = (first?, second?);
                names.hooks.extend(more.hooks);
                names.taken.extend(more.taken);
                Ok((vec![first, second], names))
            })?;
        let (others, names) =
            machine.cache.remember(&FunctionsKey { compiler: compiler.stamp, sanitize, recipe }, || {
                workshop()?.functions(recipe, names)
            })?;

        let folder = machine.sandbox.shared()?;
        let write = |(index, object): (usize, &ByteBuf)| folder.write(&format!("{index}.o"), object);
        let objects = runtime.iter().chain(&others).enumerate().map(write).collect::<Result<_>>()?;
        Ok(Support { headers, objects, names, _objects_folder: folder })
    }
}

impl Names {
    pub fn hook(&self, name: &str) -> Option<String> {
        self.hooks.contains(name).then(|| format!("grader_hook_{name}"))
    }
}

pub fn runtime_file(name: &str) -> &'static str {
    RUNTIME.get_file(name).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

struct Workshop<'a> {
    machine: &'a Machine,
    compiler: &'a Compiler,
    scratch: Scratch,
    headers: &'a Scratch,
}

impl<'a> Workshop<'a> {
    fn new(machine: &'a Machine, compiler: &'a Compiler, headers: &'a Scratch) -> Result<Workshop<'a>> {
        Ok(Workshop { machine, compiler, scratch: machine.sandbox.scratch()?, headers })
    }

    /// Compiles every other one of the runtime's files, starting with the `half`th.
    fn runtime(&self, half: usize, sanitize: bool) -> Result<(ByteBuf, Names)> {
        let mut includes = Vec::new();
        for file in RUNTIME.files() {
            let name = file.path().to_string_lossy();
            self.scratch.write(&name, file.contents())?;
            includes.extend(name.ends_with(".c").then(|| format!("#include \"{name}\"\n")));
        }
        let text = includes.into_iter().skip(half).step_by(2).collect();
        let screen =
            format!("-DGRADER_SCREEN_COMMANDS={}", SCREEN_COMMANDS.map(|it| format!("{it:?}")).join(","));
        let flags = ["-O1", &screen].into_iter().chain(sanitize.then_some("-DGRADER_SANITIZE"));
        let assembly = self.compile(
            &Source { name: "runtime.c".into(), text },
            &flags.map(String::from).collect::<Vec<_>>(),
        )?;
        let hooks = assembly
            .defined()
            .iter()
            .filter_map(|name| name.strip_prefix("grader_hook_"))
            .map(String::from)
            .collect();
        let taken = assembly.mentioned().map(String::from).collect();
        Ok((self.assemble(&assembly)?, Names { hooks, taken, ..Names::default() }))
    }

    /// Compiles the driver and the stand-ins so that every call to a required function goes through its jump.
    fn functions(&self, recipe: &Recipe, mut names: Names) -> Result<(Vec<ByteBuf>, Names)> {
        for header in &recipe.headers {
            self.scratch.write(&header.name, &header.text)?;
        }
        let mut objects = Vec::new();
        for (sources, owner) in [(&recipe.driver, "driver"), (&recipe.stand_ins, "stand_in")] {
            let units = sources
                .iter()
                .map(|source| self.compile(source, &recipe.flags))
                .collect::<Result<Vec<_>>>()?;
            // A variable that the driver uses is one for all: the student's, or failing that the stand-ins'.
            let mut defined: BTreeSet<String> = units.iter().flat_map(Assembly::defined).collect();
            let variables: BTreeSet<String> = units.iter().flat_map(Assembly::exported_variables).collect();
            let shared = &names.wanted & &variables;
            defined.retain(|name| !shared.contains(name));
            for unit in units {
                let mut renamed = unit.renamed(|name, role| match role {
                    Role::Use if recipe.required.iter().any(|it| it == name) => {
                        Some(format!("grader_call_{name}"))
                    }
                    _ if defined.contains(name) => Some(format!("grader_{owner}_{name}")),
                    _ => names.hook(name),
                });
                shared.iter().for_each(|name| renamed.give_way(name));
                let exported = unit.exported();
                for name in unit.defined() {
                    let symbol = format!("grader_{owner}_{name}");
                    if owner == "stand_in" && recipe.replaceable.contains(&name) {
                        renamed.export(&symbol);
                        names.stand_ins.insert(name);
                    } else if owner == "driver" && exported.contains(&name) {
                        names.entries.push((name, symbol));
                    }
                }
                let is_wanted =
                    |name: &&str| !defined.contains(*name) && !recipe.required.iter().any(|it| it == name);
                names.wanted.extend(unit.used().filter(is_wanted).map(String::from));
                objects.push(self.assemble(&renamed)?);
            }
        }
        Ok((objects, names))
    }

    fn compile(&self, source: &Source, flags: &[String]) -> Result<Assembly> {
        self.scratch.write("grader.h", runtime_file("include/grader.h"))?;
        self.scratch.write("grader_calls.h", runtime_file("include/grader_calls.h"))?;
        self.scratch.write(&source.name, &source.text)?;
        let dialect = super::windows::options(std::slice::from_ref(source), &self.scratch, self.headers)?;
        let rest = ["-S", "-o", "out.s", &source.name].map(String::from);
        let traits = &self.compiler.traits;
        let args = traits.flags.iter().chain(&traits.pattern_flags).chain(&dialect).chain(flags).chain(&rest);
        self.run(args)?;
        Ok(Assembly(String::from_utf8_lossy(&self.scratch.read("out.s").unwrap_or_default()).into_owned()))
    }

    fn assemble(&self, assembly: &Assembly) -> Result<ByteBuf> {
        self.scratch.write("in.s", &assembly.0)?;
        self.run(["-c", "in.s", "-o", "out.o"])?;
        Ok(self.scratch.read("out.o").unwrap_or_default().into())
    }

    fn run(&self, args: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let mut messages = Messages::default();
        let (sandbox, readable) = (&self.machine.sandbox, vec![self.headers.path().into()]);
        let bench = Bench { sandbox, scratch: &self.scratch, sources: &[], readable, seconds: 60 };
        self.compiler.run(&bench, args, &mut messages)?;
        match messages.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            Some(error) => bail!("the assignment's own code does not compile: {}", error.note()),
            None => Ok(()),
        }
    }
}
