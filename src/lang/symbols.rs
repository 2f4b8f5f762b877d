//! What the compiler made of a program, after macros and `#if`: its functions, its variables and what each uses.

use serde::{Deserialize, Serialize};

use crate::model::note::Place;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbols {
    pub defined: Vec<Symbol>,
    /// Where the source holds assembly of its own, which no rule can see into.
    pub inline_assembly: Option<Place>,
}

/// A function, or a variable at file scope.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    pub name: String,
    pub kind: Kind,
    /// Known for functions only.
    pub place: Option<Place>,
    /// The functions and variables that it names, the C library's among them, with the line where known.
    /// Even unoptimised, gcc turns some calls into others (`printf` into `puts`) or works them out at once.
    pub uses: Vec<(String, Option<Place>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Function,
    /// In memory that the program can write.
    Variable,
    Constant,
}
