//! A small process that outlives the grader, even after `kill -9`, to end its jobs and remove their folders.

use std::collections::HashSet;
use std::io::{self, BufRead, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process_group};

/// The reaper removes no folder whose name starts otherwise.
pub(super) const FOLDER_PREFIX: &str = "grader-";

pub(super) struct Reaper {
    /// The process, and the groups that it has been told of.
    state: Mutex<(Child, HashSet<u32>)>,
}

/// A folder for half-written files, which is removed however the grader ends.
pub struct Staging {
    folder: tempfile::TempDir,
    _reaper: Reaper,
}

impl Staging {
    pub fn within(parent: &Path) -> Result<Staging> {
        // The reaper is told the name before the folder is made, so that there is no moment when it could be missed.
        let name = format!("{FOLDER_PREFIX}{:016x}", getrandom::u64().map_err(anyhow::Error::msg)?);
        let reaper = Reaper::start(&std::path::absolute(parent)?.join(&name))?;
        let folder = tempfile::Builder::new().prefix(&name).rand_bytes(0).tempdir_in(parent)?;
        Ok(Staging { folder, _reaper: reaper })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Reaper {
    pub fn start(root: &Path) -> Result<Reaper> {
        let mut command = Command::new(super::own_program()?);
        // In a group of its own, where Ctrl-C does not reach it.
        command.arg0("grader").arg("internal-reap").process_group(0);
        let mut process = (command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn())
            .context("cannot start the process that cleans up")?;
        if let Some(pipe) = &mut process.stdin {
            writeln!(pipe, "{}", root.display())?;
        }
        Ok(Reaper { state: Mutex::new((process, HashSet::new())) })
    }

    pub fn watch(&self, group: u32) {
        self.tell(group, true);
    }

    /// False if the group had been released already.
    pub fn release(&self, group: u32) -> bool {
        self.tell(group, false)
    }

    fn tell(&self, group: u32, is_alive: bool) -> bool {
        let (process, groups) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pipe) = &mut process.stdin {
            let _ = pipe.write_all(format!("{}{group}\n", if is_alive { '+' } else { '-' }).as_bytes());
        }
        if is_alive { groups.insert(group) } else { groups.remove(&group) }
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.state.get_mut().unwrap_or_else(PoisonError::into_inner).0.wait();
    }
}

/// The reaper's side: reads the scratch folder, then process groups, until the pipe closes.
pub fn reap() {
    let mut lines = io::stdin().lock().lines().map_while(Result::ok);
    let Some(root) = lines.next() else { return };
    let mut groups = HashSet::new();
    for line in lines {
        match line.parse::<i32>() {
            Ok(group @ 2..) => groups.insert(group),
            Ok(released) => groups.remove(&released.saturating_neg()),
            Err(_) => false,
        };
    }
    for group in groups.into_iter().filter_map(Pid::from_raw) {
        let _ = kill_process_group(group, Signal::KILL);
    }
    let root = Path::new(&root);
    if root.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(FOLDER_PREFIX.as_bytes())) {
        // A dying job may still be writing there.
        for _ in 0..20 {
            if !root.exists() || super::scratch::remove_folder(root).is_ok() {
                break;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}
