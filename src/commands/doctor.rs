//! `grader doctor`: what this machine offers.

use std::io::Write;

use anyhow::Result;

use super::Exit;
use crate::lang::Language;
use crate::lang::c::C;
use crate::machine::Machine;

pub fn run() -> Result<Exit> {
    let (machine, mut out) = (Machine::new()?, anstream::stdout());
    writeln!(out, "grader {}", env!("CARGO_PKG_VERSION"))?;
    let layers = machine.sandbox.layers();
    writeln!(
        out,
        "Containment: {}\n",
        if layers.is_empty() { "resource limits only".to_owned() } else { layers.join(", ") }
    )?;
    for (name, holds, meaning) in machine.sandbox.protections.all() {
        writeln!(out, "  {name:<10} {:<4} {meaning}", if holds { "yes" } else { "NO" })?;
    }
    if !machine.sandbox.protections.files {
        writeln!(
            out,
            "\n`grader run` will refuse to grade here without --no-sandbox. `grader check` still works."
        )?;
    }
    let c = C::alone(&machine);
    writeln!(out, "\nCompiler: {}", c.version()?.unwrap_or_default())?;
    if !c.fills_unset_variables()? {
        writeln!(
            out,
            "It cannot fill unset variables with a pattern, so it may miss that mistake. gcc 12 and clang can."
        )?;
    }
    Ok(Exit::Success)
}
