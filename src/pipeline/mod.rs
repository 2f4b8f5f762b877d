//! Takes submissions through the stages: choose, build, inspect, run, compare, score. Then `slips` looks for the
//! small edits that would put a wrong program right.
//!
//! `grader` is the pipeline for one program, `graders` for one hand-in, which `matching` sorts into a sheet's parts,
//! and `class` for many. Where a program gets the benefit of a doubt,
//! the loop over the possibilities is here and not in a stage: `search` for readings and constants, `mixtures`
//! for helpers, `ways` for how the program draws, `judge` for where the random moves are announced, and `plainly`
//! for whether the grader's own runtime is at fault.

mod checker;
mod class;
mod found_cases;
mod grader;
mod graders;
mod judge;
mod lines;
mod makefile;
mod matching;
mod mend;
mod mixtures;
mod other_draws;
mod plainly;
mod player;
mod recording;
mod reference;
mod sanitize;
mod search;
mod slips;
mod stand_ins;
mod unmarked;
mod ways;

pub use class::{ClassOptions, grade_class};
pub use found_cases::notices as found_case_notices;
pub use grader::{Grader, Options};
pub use graders::Graders;
pub use mend::{as_graded, follow_mend, grade_mend};
pub use recording::recording;
pub use unmarked::{failed, unassigned};
