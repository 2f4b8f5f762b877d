//! The one layer that macOS has: `sandbox-exec`. Other systems come here too, and find that they lack it.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::{Activity, Job, is_turned_off};

const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";

pub(super) const READABLE: [&str; 13] = [
    "/bin",
    "/usr/bin",
    "/usr/lib",
    "/usr/libexec",
    "/usr/share",
    "/System/Library",
    "/System/Cryptexes",
    "/System/Volumes/Preboot/Cryptexes",
    "/Library/Developer",
    "/Applications/Xcode.app",
    "/opt/homebrew/Cellar",
    "/private/var/db/dyld",
    "/private/var/select",
];

const RULES: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read-metadata file-map-executable)
(allow process-info* (target self))
(allow signal (target same-sandbox))
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write* (literal "/dev/null") (subpath (param "SCRATCH")))
"#;

pub(super) struct Layers {
    sandbox_exec: bool,
}

impl Layers {
    pub fn offered() -> Layers {
        Layers { sandbox_exec: Path::new(SANDBOX_EXEC).exists() && !is_turned_off("sandbox-exec") }
    }

    pub fn give_one_up(&mut self) -> bool {
        std::mem::take(&mut self.sandbox_exec)
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.sandbox_exec.then_some("sandbox-exec").into_iter().collect()
    }

    pub fn user(&self) -> Option<u32> {
        None
    }

    pub fn keeps_signals_in(&self) -> bool {
        true
    }

    pub fn other_processes(&self) -> u64 {
        2048
    }

    pub fn command(&self, job: &Job) -> Result<Command> {
        let mut command =
            Command::new(if self.sandbox_exec { Path::new(SANDBOX_EXEC) } else { &job.tool.path });
        if self.sandbox_exec {
            // Paths go in as parameters, so none needs quoting. They must be resolved, since /tmp is a link.
            let given = job.tool.files.iter().chain(&job.readable).map(|path| path.as_path());
            let readable =
                READABLE.iter().map(Path::new).chain(given).filter_map(|path| fs::canonicalize(path).ok());
            let mut profile = RULES.to_owned();
            for (index, path) in readable.enumerate() {
                profile += &format!("(allow file-read* (subpath (param \"READ{index}\")))\n");
                command.arg(format!("-DREAD{index}={}", path.display()));
            }
            if let Some(terminal) = &job.rights.terminal {
                profile += "(allow file-read* file-write* file-ioctl (literal (param \"TERMINAL\")) (subpath \"/dev/fd\"))\n";
                command.arg(format!("-DTERMINAL={}", terminal.display()));
            }
            command.arg(format!("-DSCRATCH={}", job.scratch.path().display())).args(["-p", &profile]);
            command.arg(&job.tool.path);
        }
        command.args(&job.args);
        Ok(command)
    }

    /// `command` has done all that can be done. Nothing here can change user or skip a sleep.
    pub fn confine(&self, _: &mut Command, job: &Job) -> Result<()> {
        let _ = (job.scratch.user, job.rights.skips_sleep, job.rights.signals_itself, job.tool.is_private);
        Ok(())
    }
}

pub(super) fn activity(group: u32) -> Activity {
    let Ok(listed) =
        Command::new("/bin/ps").args(["-o", "state=,time=,rss=", "-g", &group.to_string()]).output()
    else {
        return Activity { is_busy: true, ..Activity::default() };
    };
    let mut activity = Activity::default();
    for line in String::from_utf8_lossy(&listed.stdout).lines() {
        let [state, time, kilobytes] = line.split_whitespace().collect::<Vec<_>>()[..] else { continue };
        let seconds = time.split(':').fold(0.0, |sum, part| sum * 60.0 + part.parse().unwrap_or(0.0));
        activity.is_busy |= state.starts_with(['R', 'U']);
        activity.cpu += Duration::try_from_secs_f64(seconds).unwrap_or_default();
        activity.memory = activity.memory.max(kilobytes.parse().unwrap_or(0) * 1024);
    }
    activity
}
