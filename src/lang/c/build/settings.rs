//! What a rubric says about building.

use serde::Serialize;

use super::support::Recipe;
use crate::assignment::{Assignment, By, Limits, Unset};
use crate::lang::c::calls;
use crate::model::submission::Source;

/// These stop the program on the spot, so they need no library.
const TRAPS: [&str; 2] =
    ["-fsanitize=signed-integer-overflow,bounds,shift", "-fsanitize-undefined-trap-on-error"];

/// All of the assignment that a build depends on. Weights and cases are no part of it.
#[derive(Clone, Serialize)]
pub struct Settings {
    /// The command that the rubric names.
    pub(super) compiler: Option<String>,
    /// A student whose machine lacks that compiler can still check with another.
    pub(super) takes_any_compiler: bool,
    pub(super) support: Recipe,
    pub(super) provided: Vec<Source>,
    flags: Vec<String>,
    pub(super) unset: Unset,
    pub(super) needs_main: bool,
    marks_memory: bool,
    pub has_written_calls: bool,
    /// The headers that give the types of the prototypes.
    pub declarations: Vec<Source>,
    prototypes: Vec<String>,
    pub(super) compile_seconds: u32,
    pub(super) repairs: u8,
}

impl Settings {
    pub fn forgiving(provided: &[Source]) -> Settings {
        Settings { unset: Unset::Zero, provided: provided.to_vec(), ..Settings::default() }
    }

    pub fn provided(&self) -> &[Source] {
        &self.provided
    }

    /// `written_calls` is the driver for those, if the assignment has any.
    pub fn of(assignment: &Assignment, written_calls: Option<Source>) -> Settings {
        let rubric = &assignment.rubric;
        Settings {
            compiler: rubric.build.compiler.clone(),
            takes_any_compiler: assignment.kit.is_some(),
            marks_memory: rubric.has(By::Memory),
            has_written_calls: written_calls.is_some(),
            declarations: if written_calls.is_some() { calls::declarations(assignment) } else { vec![] },
            support: Recipe::of(assignment, written_calls),
            provided: rubric.build.provided.iter().filter_map(|file| assignment.source(file)).collect(),
            flags: rubric.build.flags.clone(),
            unset: rubric.build.unset,
            needs_main: assignment.cases.iter().any(|case| !case.is_call()),
            prototypes: rubric.functions.prototypes.clone(),
            compile_seconds: rubric.limits.compile_seconds,
            repairs: rubric.limits.repairs,
        }
    }

    /// The default settings, but for the choice of compiler.
    pub fn compiler_alone(&self) -> Settings {
        Settings {
            compiler: self.compiler.clone(),
            takes_any_compiler: self.takes_any_compiler,
            ..Settings::default()
        }
    }

    /// So that programs crash on an overflow, and go wrong on a variable that is not set.
    pub(super) fn strict(&self) -> Settings {
        let flags = self.flags.iter().cloned().chain(TRAPS.map(String::from)).collect();
        Settings { unset: Unset::Pattern, flags, marks_memory: false, ..self.clone() }
    }

    /// Whether the runtime keeps track of every block.
    pub(super) fn watches_heap(&self) -> bool {
        self.marks_memory || self.has_written_calls
    }

    pub(super) fn with_zeros(&self) -> Settings {
        Settings { unset: Unset::Zero, ..self.clone() }
    }

    pub(super) fn compile_flags(&self) -> impl Iterator<Item = String> {
        self.flags.iter().filter(|flag| !starts_with_any(flag, &["-l", "-L", "-Wl,"])).cloned()
    }

    /// Many options are for both steps, such as `-pthread` and `-fsanitize=undefined`.
    pub(super) fn link_flags(&self) -> impl Iterator<Item = String> {
        let for_linker = ["-l", "-L", "-Wl,", "-f", "-m", "-pthread", "--coverage"];
        self.flags.iter().filter(move |flag| starts_with_any(flag, &for_linker)).cloned()
    }

    pub(super) fn asks_for_sanitizer(&self) -> bool {
        let mut named = self.flags.iter().filter_map(|flag| flag.strip_prefix("-fsanitize="));
        named.any(|kinds| kinds.split(',').any(|kind| matches!(kind, "address" | "leak")))
    }
}

impl Default for Settings {
    fn default() -> Settings {
        let Limits { compile_seconds, repairs, .. } = Limits::default();
        let (compiler, takes_any_compiler, support, provided, flags, unset, prototypes) = Default::default();
        Settings {
            compiler,
            takes_any_compiler,
            support,
            provided,
            flags,
            unset,
            needs_main: true,
            marks_memory: false,
            has_written_calls: false,
            declarations: vec![],
            prototypes,
            compile_seconds,
            repairs,
        }
    }
}

fn starts_with_any(flag: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| flag.starts_with(start))
}
