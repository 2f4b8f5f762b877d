//! What this machine offers, found out once: its sandbox, its tools and the user's cache.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::cache::Cache;
use crate::sandbox::{Sandbox, Tool};

pub struct Machine {
    pub sandbox: Sandbox,
    pub cache: Cache,
    tools: Mutex<HashMap<String, Option<Tool>>>,
}

impl Machine {
    pub fn new() -> Result<Machine> {
        Ok(Machine { sandbox: Sandbox::new()?, cache: Cache::of_this_user(), tools: Mutex::default() })
    }

    pub fn tool(&self, name: &str) -> Result<Tool> {
        let mut tools = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        let tool = tools.entry(name.to_owned()).or_insert_with(|| Tool::find(name));
        tool.clone().with_context(|| {
            format!("the assignment needs `{name}`, which is not installed or not on the PATH")
        })
    }

    /// Fails unless contained programs are kept from the user's files, and from `private` among them.
    pub fn require_confinement(&self, private: &[&Path]) -> Result<()> {
        const WAY_OUT: &str = "or pass --no-sandbox if you trust these programs";
        ensure!(
            self.sandbox.protections.files,
            "this machine cannot keep students' programs away from your files (see `grader doctor`). \
             Grade on Linux 5.13 or later with Landlock, in WSL 2 or on a Mac, {WAY_OUT}"
        );
        match private.iter().find(|path| self.sandbox.exposes(path)) {
            Some(path) => bail!(
                "{} is among the system's files, which every program can read. Move it, {WAY_OUT}",
                path.display()
            ),
            None => Ok(()),
        }
    }

    /// The protections that hold, by name.
    pub fn protections(&self) -> Vec<String> {
        self.sandbox
            .protections
            .all()
            .iter()
            .filter(|(_, holds, _)| *holds)
            .map(|(name, ..)| name.to_string())
            .collect()
    }
}

/// Does `work` for the first caller only, and gives every caller its outcome.
pub fn once<T>(cell: &OnceLock<Result<T>>, work: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(work).as_ref().map_err(|error| anyhow!("{error:#}"))
}

/// Does two things at once. Unlike rayon's `join` it takes on no other work while it waits, so it is safe within `once`.
pub fn both<A, B: Send>(here: impl FnOnce() -> A, beside: impl Fn() -> B + Sync) -> (A, B) {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, &beside);
        let first = here();
        (first, thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(&beside))
    })
}
