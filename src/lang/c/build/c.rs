//! Compiles a C submission and links it with the support code.

use std::collections::HashSet;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use super::assembly::{Assembly, Role, Swappable};
use super::compiler::Bench;
use super::support::{Recipe, Support};
use super::{Built, Runnable, windows};
use crate::assignment::{Assignment, Limits, Unset};
use crate::lang::c::diagnostics::Diagnostic;
use crate::lang::c::inspect::{Fit, Outline, Prototype};
use crate::lang::c::repair::{self, Depth};
use crate::lang::c::symbols::Symbols;
use crate::lang::c::syntax::tokens::tokens;
use crate::machine::{Machine, once};
use crate::model::submission::Source;

const SANITIZE: &str = "-fsanitize=address";

pub struct CBuilder<'a> {
    machine: &'a Machine,
    pub(super) recipe: Recipe,
    pub(super) provided: Vec<Source>,
    pub(super) flags: Vec<String>,
    pub(super) unset: Unset,
    pub(super) needs_main: bool,
    prototypes: &'a [Prototype],
    limits: Limits,
    /// Without and with the sanitizer.
    support: [OnceLock<Result<Support>>; 2],
}

impl<'a> CBuilder<'a> {
    pub fn new(machine: &'a Machine, assignment: Option<&'a Assignment>) -> CBuilder<'a> {
        let build = assignment.map(|assignment| &assignment.rubric.build);
        CBuilder {
            machine,
            recipe: assignment.map(Recipe::of).unwrap_or_default(),
            provided: build
                .iter()
                .flat_map(|it| &it.provided)
                .filter_map(|file| assignment?.source(file))
                .collect(),
            flags: build.map(|build| build.flags.clone()).unwrap_or_default(),
            unset: build.map(|build| build.unset).unwrap_or_default(),
            needs_main: assignment.is_none_or(|it| it.cases.iter().any(|case| case.call.is_none())),
            prototypes: assignment.map_or(&[], |assignment| &assignment.prototypes),
            limits: assignment.map(|assignment| assignment.rubric.limits).unwrap_or_default(),
            support: Default::default(),
        }
    }

    /// Builds the sources, repairing minor errors if there are any.
    pub fn build(&self, sources: &[Source]) -> Result<Built> {
        let first = self.attempt(sources, Depth::Link, false)?;
        if first.runnable.is_some() {
            return Ok(first);
        }
        if let Some(built) = self.main_file_alone(sources)? {
            return Ok(built);
        }
        let mut last = None;
        let repaired = repair::repair(
            sources,
            &first.diagnostics,
            self.limits.repairs.into(),
            &mut |sources, depth| {
                let built = self.attempt(sources, depth, false)?;
                let diagnostics = built.diagnostics.clone();
                last = built.runnable.is_some().then_some(built).or(last.take());
                Ok(diagnostics)
            },
        )?;
        // A required name is no misspelling, however much it looks like one.
        let has = |sources: &[Source], name: &str| {
            sources.iter().any(|it| tokens(&it.text).iter().any(|token| token.text == name))
        };
        let keeps_names = |repaired: &repair::Repaired| {
            self.prototypes.iter().all(|it| has(&repaired.sources, &it.name) || !has(sources, &it.name))
        };
        let Some(repaired) = repaired.filter(keeps_names) else { return Ok(first) };
        let built = match last.filter(|built| built.sources == repaired.sources) {
            Some(built) => built,
            None => self.attempt(&repaired.sources, Depth::Link, false)?,
        };
        Ok(Built { repairs: repaired.repairs, doubt: repaired.doubt, ..built })
    }

    /// An old draft beside a finished program is no part of it.
    fn main_file_alone(&self, sources: &[Source]) -> Result<Option<Built>> {
        let is_other = |source: &&Source| source.is_c_file() && Some(*source) != sources.first();
        let (others, kept): (Vec<&Source>, Vec<&Source>) = sources.iter().partition(is_other);
        let Some(other) = others.first().filter(|_| self.needs_main && kept[0].is_c_file()) else {
            return Ok(None);
        };
        let doubt = Some(format!(
            "it compiles only without {} and any other C files, so those were left out",
            other.name
        ));
        let built = self.attempt(&kept.into_iter().cloned().collect::<Vec<_>>(), Depth::Link, false)?;
        Ok(built.runnable.is_some().then_some(Built { doubt, ..built }))
    }

    /// One compile, with no repair. Our own files begin with a dot, which a submission's never do.
    pub fn attempt(&self, sources: &[Source], depth: Depth, sanitize: bool) -> Result<Built> {
        let (compiler, support) = (self.machine.compiler()?, self.support(sanitize)?);
        let scratch = self.machine.sandbox.scratch()?;
        let is_provided = |source: &Source| self.provided.iter().any(|provided| provided.name == source.name);
        let all: Vec<Source> =
            sources.iter().filter(|it| !is_provided(it)).chain(&self.provided).cloned().collect();
        for source in &all {
            scratch.write(&source.name, &source.text)?;
        }
        let mut options = compiler.traits.flags.clone();
        options.extend(compiler.traits.zero_flags.iter().filter(|_| self.unset == Unset::Zero).cloned());
        options.extend(windows::options(&all, &scratch, &support.headers)?);
        let folders = all
            .iter()
            .filter_map(|source| source.name.rsplit_once('/'))
            .map(|(folder, _)| format!("-I./{folder}"));
        options.extend(folders.collect::<std::collections::BTreeSet<_>>());
        options.extend(self.flags.iter().filter(|flag| !is_for_linker(flag)).cloned());
        // Inlining would defeat the stand-ins, and silently.
        options.extend((!self.prototypes.is_empty()).then(|| "-O0".to_owned()));
        options.extend(sanitize.then(|| SANITIZE.to_owned()));

        let readable = vec![support.headers.path().to_owned()];
        let mut bench = Bench {
            sandbox: &self.machine.sandbox,
            scratch: &scratch,
            readable,
            seconds: self.limits.compile_seconds,
        };
        let mut built = Built {
            sources: sources.to_vec(),
            is_sanitized: sanitize,
            unset: self.unset,
            ..Built::default()
        };
        let mut units = Vec::new();
        for source in all.iter().filter(|source| source.is_c_file() && !is_included(source, &all)) {
            // Lines only, in DWARF 4: clang 14 cannot assemble its own DWARF 5 for a path that starts with `./`.
            let goal = if matches!(depth, Depth::Link) {
                &["-gdwarf-4", "-g1", "-S", "-o", ".unit.s"][..]
            } else {
                &["-fsyntax-only"]
            };
            let path = format!("./{}", source.name);
            let args = options.iter().map(String::as_str).chain(goal.iter().copied()).chain([path.as_str()]);
            built.diagnostics.extend(compiler.run(&bench, args)?);
            let assembly = scratch.read(".unit.s").unwrap_or_default();
            units.push((Assembly(String::from_utf8_lossy(&assembly).into_owned()), is_provided(source)));
        }
        if matches!(depth, Depth::Syntax) || built.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(built);
        }

        let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
        for (unit, _) in units.iter().filter(|(_, is_provided)| !is_provided) {
            unit.add_symbols(&names, &mut built.symbols);
        }
        let units: Vec<Assembly> = units.into_iter().map(|(unit, _)| unit).collect();
        let mut args = compiler.traits.link_flags.clone();
        for (index, unit) in self.wire(sources, &built.symbols, &units, support).iter().enumerate() {
            scratch.write(&format!(".unit-{index}.s"), &unit.0)?;
            args.push(format!(".unit-{index}.s"));
        }
        args.extend(support.objects.iter().map(|object| object.display().to_string()));
        args.extend(self.flags.iter().filter(|flag| is_for_linker(flag)).cloned());
        args.extend(
            ["-o", ".program", "-lm"].into_iter().chain(sanitize.then_some(SANITIZE)).map(String::from),
        );
        bench.readable.clone_from(&support.objects);
        let linked = compiler.run(&bench, args)?.into_iter().filter(Diagnostic::is_error);
        built.diagnostics.extend(linked.map(|it| Diagnostic::general(it.message.replace("grader_own_", ""))));
        if !built.diagnostics.iter().any(Diagnostic::is_error) {
            built.runnable =
                Some(Runnable::Linked(scratch.read(".program").context("the linker wrote nothing")?.into()));
        }
        Ok(built)
    }

    /// The functions that cases can `call`.
    pub fn entries(&self) -> Result<Vec<&str>> {
        Ok(self.support(false)?.names.entries.iter().map(|(name, _)| name.as_str()).collect())
    }

    pub fn check_stand_ins(&self, wanted: &[String]) -> Result<()> {
        let names = &self.support(false)?.names;
        wanted.iter().try_for_each(|name| {
            ensure!(
                names.stand_ins.contains(name),
                "the assignment has no stand-in for the function `{name}`"
            );
            Ok(())
        })
    }

    fn support(&self, sanitize: bool) -> Result<&Support> {
        once(&self.support[usize::from(sanitize)], || Support::new(self.machine, &self.recipe, sanitize))
    }

    /// Renames the student's symbols so that the runtime is in charge, and adds its tables.
    fn wire(
        &self,
        sources: &[Source],
        symbols: &Symbols,
        units: &[Assembly],
        support: &Support,
    ) -> Vec<Assembly> {
        let defined: HashSet<String> = units.iter().flat_map(Assembly::defined).collect();
        let outline = (!self.prototypes.is_empty()).then(|| Outline::of(sources, symbols));
        // The student's name for each required function that can be called as the rubric declares it.
        let callable = |wanted: &Prototype| {
            let definition = outline.as_ref()?.definition(wanted, self.prototypes)?;
            (!matches!(definition.fit, Fit::Changed) && defined.contains(&definition.name))
                .then_some(definition.name)
        };
        let required: Vec<(&str, Option<String>)> =
            self.prototypes.iter().map(|it| (it.name.as_str(), callable(it))).collect();
        let rename = |name: &str, role: Role| {
            let wanted = required.iter().find(|(_, own)| own.as_deref() == Some(name));
            match (wanted, role) {
                (Some((wanted, _)), Role::Use) => Some(format!("grader_call_{wanted}")),
                (Some(_), Role::Definition) => Some(format!("grader_own_{name}")),
                // Also keeps a program from reaching the stand-ins by name.
                _ if name.starts_with("grader_") => Some(format!("grader_own_{name}")),
                _ if defined.contains(name) => {
                    support.names.taken.contains(name).then(|| format!("grader_own_{name}"))
                }
                _ => support.names.hook(name),
            }
        };

        let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
        let mut wired = Vec::new();
        for (index, unit) in units.iter().enumerate() {
            let mut assembly = unit.renamed(rename).with_lines(index, &names);
            let is_needed =
                |name: &String| name == "main" || required.iter().any(|(_, own)| own.as_ref() == Some(name));
            unit.defined()
                .iter()
                .filter(|name| is_needed(name))
                .for_each(|name| assembly.export(&format!("grader_own_{name}")));
            wired.push(assembly);
        }
        let swappable = |(name, own): &(&str, Option<String>)| Swappable {
            name: name.to_string(),
            own: own.as_ref().map(|own| format!("grader_own_{own}")),
            stand_in: support.names.stand_ins.contains(*name).then(|| format!("grader_stand_in_{name}")),
        };
        let functions: Vec<Swappable> = required.iter().map(swappable).collect();
        if let Some(first) = wired.first_mut() {
            first.add_tables(units.len(), &functions, &support.names.entries);
            if !self.needs_main && !defined.contains("main") {
                first.add_placeholder("grader_own_main");
            }
        }
        wired
    }
}

fn is_for_linker(flag: &str) -> bool {
    ["-l", "-L", "-Wl,"].iter().any(|start| flag.starts_with(start))
}

/// A `.c` file that another one includes is not compiled a second time.
fn is_included(source: &Source, all: &[Source]) -> bool {
    let quoted = format!("\"{}\"", crate::assignment::base_name(&source.name));
    let includes = |other: &Source| {
        tokens(&other.text).windows(2).any(|pair| pair[0].text == "include" && pair[1].text == quoted)
    };
    all.iter().any(|other| other.name != source.name && other.text.contains(&quoted) && includes(other))
}
