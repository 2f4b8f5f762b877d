//! Puts a program's symbols under the runtime's control, between compiling and linking.

use std::collections::HashSet;

use super::assembly::{Assembly, Role, Swappable};
use super::support::Support;
use crate::lang::c::inspect::{Fit, Outline, Prototype};
use crate::lang::symbols::Symbols;
use crate::model::submission::Source;

/// Renames the student's symbols so that the runtime is in charge, and adds its tables.
pub fn wire(
    sources: &[Source],
    symbols: &Symbols,
    units: &[Assembly],
    support: &Support,
    prototypes: &[Prototype],
    needs_main: bool,
) -> Vec<Assembly> {
    let defined: HashSet<String> = units.iter().flat_map(Assembly::defined).collect();
    let outline = (!prototypes.is_empty()).then(|| Outline::of(sources, symbols));
    // The student's name for each required function that can be called as the rubric declares it.
    let callable = |wanted: &Prototype| {
        let definition = outline.as_ref()?.definition(wanted, prototypes)?;
        (!matches!(definition.fit, Fit::Changed) && defined.contains(&definition.name))
            .then_some(definition.name)
    };
    let required: Vec<(&str, Option<String>)> =
        prototypes.iter().map(|it| (it.name.as_str(), callable(it))).collect();
    let rename = |name: &str, role: Role| {
        let wanted = required.iter().find(|(_, own)| own.as_deref() == Some(name));
        match (wanted, role) {
            (Some((wanted, _)), Role::Use) => Some(format!("grader_call_{wanted}")),
            (Some(_), Role::Definition) => Some(format!("grader_own_{name}")),
            // This also keeps a program from reaching the stand-ins by name.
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
        if !needs_main && !defined.contains("main") {
            first.add_placeholder("grader_own_main");
        }
    }
    wired
}
