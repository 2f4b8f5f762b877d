//! The rules that a rubric can set for the source, and what each finds.

mod calls;
mod globals;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Definition, Fit, Outline, Prototype};
use crate::lang::c::syntax::preprocess::header_name;
use crate::model::marks::{Note, Place};
use calls::Calls;

/// Rules for the source code. Each one that is broken is a finding.
#[derive(Deserialize, JsonSchema, Default, Clone, Debug, PartialEq, Eq)]
#[serde(deny_unknown_fields, default)]
pub struct Rules {
    /// Names of required functions that must be defined, unchanged, and used by `main` or what it calls.
    pub prototypes: Vec<String>,
    /// Allows no function but `main` and those that the assignment has prototypes for.
    pub no_other_functions: bool,
    /// Allows no variable at file scope that is not `const`. A table of constant strings is fine.
    pub no_globals: bool,
    /// Allows no `goto`, also through a macro.
    pub no_goto: bool,
    /// Headers that must be included, such as "string.h".
    pub includes: Vec<String>,
    /// Functions that must be called. "fgets|getline" asks for either.
    pub calls: Vec<String>,
    /// Library functions that may not be called. The student's own function of that name is fine.
    pub no_calls: Vec<String>,
}

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The same words for every student with this mistake.
    pub mistake: String,
    pub note: Note,
}

impl Rules {
    pub fn is_empty(&self) -> bool {
        *self == Rules::default()
    }

    /// What `outline` breaks. `prototypes` are all those of the assignment, the optional ones too.
    pub fn check(&self, outline: &Outline, prototypes: &[Prototype]) -> Vec<Finding> {
        if self.is_empty() {
            return Vec::new();
        }
        let calls = Calls::of(outline);
        let mut findings = self.required_functions(outline, prototypes, &calls);
        if self.no_other_functions {
            findings.extend(self.other_functions(outline, prototypes));
        }
        if self.no_globals {
            findings.extend(globals::globals(outline).into_iter().map(|(name, place)| {
                let text =
                    format!("`{name}` is a global variable. Make it local and pass it, or make it `const`.");
                finding("uses a global variable", text, Some(place))
            }));
        }
        if self.no_goto {
            let text = "`goto` is not allowed. Use a loop or a function.";
            findings.extend(calls.written("goto").map(|place| finding("uses `goto`", text, Some(place))));
        }
        for header in self.includes.iter().map(|header| header_name(header)) {
            if !outline.files.iter().any(|file| file.read.includes.contains(&header)) {
                let text = format!("`{header}` must be included.");
                findings.push(finding(format!("`{header}` is not included"), text, None));
            }
        }
        for choice in self.calls.iter().filter(|choice| !alternatives(choice).any(|name| calls.has(name))) {
            let names = alternatives(choice).collect::<Vec<_>>().join("` or `");
            let text = format!("The assignment asks for a call of `{names}`, and there is none.");
            findings.push(finding(format!("does not call `{names}`"), text, None));
        }
        for name in self.no_calls.iter().flat_map(|choice| alternatives(choice)) {
            if let Some(place) = calls.of_library(name) {
                let text = format!("`{name}` may not be used in this assignment.");
                findings.push(finding(format!("calls `{name}`"), text, place));
            }
        }
        findings
    }

    fn required_functions(&self, outline: &Outline, all: &[Prototype], calls: &Calls) -> Vec<Finding> {
        let required: Vec<(&str, Option<&Prototype>, Option<Definition>)> = (self.prototypes.iter())
            .map(|name| match all.iter().find(|prototype| prototype.name == *name) {
                Some(wanted) => (name.as_str(), Some(wanted), outline.definition(wanted, all)),
                None => (name.as_str(), None, outline.definition_by_name(name)),
            })
            .collect();
        let defined = required.iter().filter_map(|(_, _, found)| Some(found.as_ref()?.name.as_str()));
        let never_called = calls.never_called(defined.collect());
        let judge = |(name, wanted, found): &(&str, Option<&Prototype>, Option<Definition>)| {
            let wanted = wanted.map_or(*name, |wanted| &wanted.text);
            let Some(found) = found else {
                return Some(finding(
                    format!("`{name}` is missing"),
                    format!("`{wanted}` is not defined."),
                    None,
                ));
            };
            let (mistake, text) = if found.name != *name {
                ("is misspelt", format!("`{}` must be named `{name}`.", found.name))
            } else if found.fit != Fit::Same {
                ("has a changed prototype", format!("The prototype must stay `{wanted}`."))
            } else if never_called.contains(name) {
                ("is never called", format!("`{name}` must be used, but no call leads to it from `main`."))
            } else {
                return None;
            };
            Some(finding(format!("`{name}` {mistake}"), text, Some(found.place.clone())))
        };
        required.iter().filter_map(judge).collect()
    }

    fn other_functions(&self, outline: &Outline, all: &[Prototype]) -> Vec<Finding> {
        let mut others: Vec<_> = outline.functions.iter().collect();
        others.retain(|other| other.name != "main" && !self.prototypes.iter().any(|name| name == other.name));
        let mut missing = Vec::new();
        for wanted in all {
            match outline.definition(wanted, all) {
                Some(found) => others.retain(|other| other.name != found.name),
                None => missing.push(wanted),
            }
        }
        // A required function under another name is one mistake, and is already charged as missing.
        for wanted in missing {
            if let Some(renamed) = others.iter().position(|other| outline.fit(wanted, other) == Fit::Same) {
                others.remove(renamed);
            }
        }
        (others.into_iter())
            .map(|other| {
                let text =
                    format!("`{}` is not one of the functions that the assignment allows.", other.name);
                finding("defines an extra function", text, Some(other.place.clone()))
            })
            .collect()
    }
}

fn alternatives(choice: &str) -> impl Iterator<Item = &str> {
    choice.split('|').map(str::trim)
}

fn finding(mistake: impl Into<String>, text: impl Into<String>, place: Option<Place>) -> Finding {
    Finding { mistake: mistake.into(), note: Note { text: text.into(), place } }
}
