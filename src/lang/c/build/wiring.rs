//! Puts a program's symbols under the runtime's control, between compiling and linking.

use std::collections::BTreeSet;

use super::assembly::{Assembly, Role, Swappable};
use super::needs::{brings_company, is_in_the_c_library, needs_descriptors, varies_by_run};
use super::settings::Settings;
use super::support::Support;
use crate::lang::c::inspect::{Fit, Outline, Prototype};
use crate::lang::symbols::{Kind, Symbols};
use crate::model::submission::Source;

/// One compiled file.
pub struct Unit {
    pub assembly: Assembly,
    /// It is the course's, and not the student's.
    pub is_provided: bool,
}

pub struct Wired {
    pub units: Vec<Assembly>,
    pub needs_descriptors: bool,
    pub has_company: bool,
    pub needs_fixed_world: bool,
    pub needs_mathematics: bool,
    pub own_functions: Vec<String>,
}

/// Renames the student's symbols so that the runtime is in charge, and adds its tables.
pub fn wire(
    sources: &[Source],
    symbols: &Symbols,
    units: &[Unit],
    support: &Support,
    prototypes: &[Prototype],
    settings: &Settings,
) -> Wired {
    let of_each: Vec<BTreeSet<String>> =
        units.iter().map(|it| it.assembly.defined().into_iter().collect()).collect();
    let is_defined = |name: &str| of_each.iter().any(|defined| defined.contains(name));
    let exported: BTreeSet<String> = units.iter().flat_map(|it| it.assembly.exported()).collect();
    // The driver and the stand-ins may use the course's own files and the program's variables. Any other name
    // that they use is the library's, whatever the student has given that name to.
    let is_shared = |name: &str| {
        let is_provided =
            units.iter().zip(&of_each).any(|(unit, defined)| unit.is_provided && defined.contains(name));
        is_provided || symbols.defined.iter().any(|it| it.name == name && it.kind != Kind::Function)
    };
    let is_taken = |name: &str| {
        support.names.taken.contains(name) || support.names.wanted.contains(name) && !is_shared(name)
    };
    let declared = [&settings.declarations, sources].concat();
    let outline = (!prototypes.is_empty()).then(|| Outline::of(&declared, symbols));
    // The student's name for each required function that can be called as the rubric declares it.
    let mut widened = Vec::new();
    let mut callable = |wanted: &Prototype| {
        let (outline, name) = (outline.as_ref()?, wanted.name.clone());
        let definition = outline.definition(wanted, prototypes).filter(|it| is_defined(&it.name))?;
        if definition.fit == Fit::Changed {
            widened.extend(
                outline.adapted(wanted, &definition).filter(|_| settings.has_written_calls)?.then_some(name),
            );
        }
        Some(definition.name)
    };
    let required: Vec<(&str, Option<String>)> =
        prototypes.iter().map(|it| (it.name.as_str(), callable(it))).collect();
    // A `static` name means something else in another file.
    let is_own = |name: &str, unit: usize| exported.contains(name) || of_each[unit].contains(name);
    let rename = |name: &str, role: Role, unit: usize| {
        let wanted = required.iter().find(|(_, own)| own.as_deref() == Some(name));
        match (wanted, role) {
            (Some((wanted, _)), Role::Use) => Some(format!("grader_call_{wanted}")),
            (Some(_), Role::Definition) => Some(format!("grader_own_{name}")),
            // This also keeps a program from reaching the stand-ins by name.
            _ if name.starts_with("grader_") => Some(format!("grader_own_{name}")),
            _ if is_own(name, unit) => is_taken(name).then(|| format!("grader_own_{name}")),
            // A `main` that tries the functions out may call one that was never written.
            _ if !settings.needs_main && required.iter().any(|it| it.0 == name) => {
                Some(format!("grader_call_{name}"))
            }
            _ => support.names.hook(name),
        }
    };

    let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
    let globals = Outline::of(&settings.declarations, symbols).externs();
    let (mut wired, mut of_library) =
        (Vec::new(), Vec::from_iter(support.names.wanted.iter().map(String::as_str)));
    of_library.retain(|name| !is_shared(name) && !globals.contains(name));
    for (index, Unit { assembly: unit, .. }) in units.iter().enumerate() {
        of_library.extend(
            unit.used().filter(|name| !is_own(name, index) && required.iter().all(|it| it.0 != *name)),
        );
        let mut assembly = unit.renamed(|name, role| rename(name, role, index)).with_lines(index, &names);
        let is_needed =
            |name: &String| name == "main" || required.iter().any(|(_, own)| own.as_ref() == Some(name));
        of_each[index]
            .iter()
            .filter(|name| is_needed(name))
            .for_each(|name| assembly.export(&format!("grader_own_{name}")));
        globals.iter().filter(|name| of_each[index].contains(**name)).for_each(|name| assembly.export(name));
        wired.push(assembly);
    }
    let swappable = |(name, own): &(&str, Option<String>)| Swappable {
        name: name.to_string(),
        own: own.as_ref().map(|own| format!("grader_own_{own}")),
        gives_bool: widened.iter().any(|it| it == name),
        stand_in: support.names.stand_ins.contains(*name).then(|| format!("grader_stand_in_{name}")),
    };
    let functions: Vec<Swappable> = required.iter().map(swappable).collect();
    if let Some(first) = wired.first_mut() {
        first.add_tables(units.len(), &functions, &support.names.entries);
        if !settings.needs_main && !is_defined("main") {
            first.add_placeholder("grader_own_main");
        }
        // No case that names a missing global is run. With stand-ins, the program links with theirs.
        let is_missing = |name: &&&str| !is_defined(name) && support.names.stand_ins.is_empty();
        globals.iter().filter(is_missing).for_each(|name| first.add_placeholder(name));
    }
    let has_company = of_library.iter().any(|name| brings_company(name));
    let has_constructors = units.iter().any(|it| it.assembly.has_constructors());
    let is_ours = |name: &str| name.starts_with("grader_") || support.names.hooks.contains(name);
    let is_unusual = |name: &&str| !is_ours(name) && needs_descriptors(name);
    let needs_descriptors = has_company || has_constructors || of_library.iter().any(is_unusual);
    let needs_fixed_world = of_library.iter().any(|name| varies_by_run(name));
    let needs_mathematics = of_library.iter().any(|name| !is_ours(name) && !is_in_the_c_library(name));
    let own_functions = functions.into_iter().filter(|it| it.own.is_some()).map(|it| it.name).collect();
    Wired {
        units: wired,
        needs_descriptors,
        has_company,
        needs_fixed_world,
        needs_mathematics,
        own_functions,
    }
}
