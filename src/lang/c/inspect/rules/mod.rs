//! The rules that a rubric can set for the source, and what each finds.

mod calls;
mod globals;
#[cfg(test)]
mod tests;

use super::{Definition, Fit, Outline, Prototype};
use crate::assignment::Rules;
use crate::lang::c::syntax::preprocess::header_name;
use crate::model::marks::Loss;
use crate::model::mistake::Mistake;
use crate::model::note::{Note, Place};
use calls::Calls;

impl Rules {
    /// What `outline` breaks. `prototypes` are all those of the assignment, the optional ones too.
    pub fn check(&self, outline: &Outline, prototypes: &[Prototype]) -> Vec<Loss> {
        if self.is_empty() {
            return Vec::new();
        }
        let calls = Calls::of(outline);
        let mut breaches = self.required_functions(outline, prototypes, &calls);
        if self.no_other_functions {
            breaches.extend(self.other_functions(outline, prototypes));
        }
        if self.no_globals {
            breaches.extend(globals::globals(outline).into_iter().map(|(name, place)| {
                let text =
                    format!("`{name}` is a global variable. Make it local and pass it, or make it `const`.");
                breach(Mistake::GlobalVariable, text, Some(place))
            }));
        }
        if self.no_goto {
            let text = "`goto` is not allowed. Use a loop or a function.";
            breaches.extend(calls.written("goto").map(|place| breach(Mistake::Goto, text, Some(place))));
        }
        for header in self.includes.iter().map(|header| header_name(header)) {
            if !outline.files.iter().any(|file| file.read.includes.contains(&header)) {
                let text = format!("`{header}` must be included.");
                breaches.push(breach(Mistake::IncludeMissing(header.to_owned()), text, None));
            }
        }
        for choice in self.calls.iter().filter(|choice| !alternatives(choice).any(|name| calls.has(name))) {
            let names = alternatives(choice).collect::<Vec<_>>().join("` or `");
            let text = format!("The assignment asks for a call of `{names}`, and there is none.");
            breaches.push(breach(Mistake::CallMissing(names), text, None));
        }
        for name in self.no_calls.iter().flat_map(|choice| alternatives(choice)) {
            if let Some(place) = calls.of_library(name) {
                let text = format!("`{name}` may not be used in this assignment.");
                breaches.push(breach(Mistake::CallForbidden(name.to_owned()), text, place));
            }
        }
        breaches
    }

    fn required_functions(&self, outline: &Outline, all: &[Prototype], calls: &Calls) -> Vec<Loss> {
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
                return Some(breach(
                    Mistake::FunctionMissing(name.to_string()),
                    format!("`{wanted}` is not defined."),
                    None,
                ));
            };
            let (mistake, text) = if found.name != *name {
                (
                    Mistake::FunctionMisspelt(name.to_string()),
                    format!("`{}` must be named `{name}`.", found.name),
                )
            } else if found.fit != Fit::Same {
                (Mistake::PrototypeChanged(name.to_string()), format!("The prototype must stay `{wanted}`."))
            } else if never_called.contains(name) {
                (
                    Mistake::FunctionUnused(name.to_string()),
                    format!("`{name}` must be used, but no call leads to it from `main`."),
                )
            } else {
                return None;
            };
            Some(breach(mistake, text, Some(found.place.clone())))
        };
        required.iter().filter_map(judge).collect()
    }

    fn other_functions(&self, outline: &Outline, all: &[Prototype]) -> Vec<Loss> {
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
                breach(Mistake::ExtraFunction, text, Some(other.place.clone()))
            })
            .collect()
    }
}

fn alternatives(choice: &str) -> impl Iterator<Item = &str> {
    choice.split('|').map(str::trim)
}

fn breach(mistake: Mistake, text: impl Into<String>, place: Option<Place>) -> Loss {
    Loss::new(mistake, vec![Note { text: text.into(), place }])
}
