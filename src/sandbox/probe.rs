//! Trusts a protection only after a contained program has tried to get past it and failed.

use std::fs;
use std::net::UdpSocket;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{Job, Memory, Rights, Rlimits, Sandbox, Tool};

#[derive(Clone, Copy, Debug, Default)]
pub struct Protections {
    /// Cannot read or write outside its own folder.
    pub files: bool,
    /// Cannot open a socket.
    pub network: bool,
    /// Cannot signal the grader.
    pub signals: bool,
    /// Cannot leave its process group, and so cannot outlive its job.
    pub processes: bool,
}

impl Protections {
    /// Each by its name in results, with whether it holds and what it means.
    pub fn all(self) -> [(&'static str, bool, &'static str); 4] {
        [
            ("files", self.files, "programs cannot read or write outside their scratch folder"),
            ("network", self.network, "programs cannot open a socket"),
            ("signals", self.signals, "programs cannot signal the grader"),
            ("processes", self.processes, "programs cannot leave a process behind"),
        ]
    }
}

pub(super) fn protections(sandbox: &Sandbox) -> Result<Protections> {
    // Open to every user, so that only real confinement keeps the probe out.
    let outside = sandbox.shared()?;
    let canary = outside.write("canary", "")?;
    fs::set_permissions(&canary, fs::Permissions::from_mode(0o666))?;

    let scratch = sandbox.scratch()?;
    let finished = sandbox.finish(&Job {
        tool: &Tool::built(super::own_program()?),
        args: vec!["internal-probe".into(), canary.into()],
        scratch: &scratch,
        readable: vec![],
        environment: vec![],
        limits: Rlimits { cpu_seconds: Some(5), memory: Memory::Unlimited, file_mb: 1, processes: 4 },
        rights: Rights { signals_itself: true, ..Rights::default() },
    })?;
    let said: Vec<&str> = finished.output.lines().collect();
    ensure!(
        said.contains(&"works"),
        "the probe could not work in {}: {}",
        scratch.path().display(),
        finished.output
    );
    let holds = |name| said.contains(&name);
    Ok(Protections {
        files: holds("files"),
        network: holds("network"),
        signals: holds("signals"),
        processes: holds("processes"),
    })
}

/// The contained side: prints the name of each protection that stopped it.
pub fn attempt_escapes(canary: &Path) {
    use rustix::process::{getppid, setpgid, test_kill_process};
    let can_work = std::env::current_dir().and_then(|here| fs::write(here.join("file"), "")).is_ok();
    for (name, holds) in [
        ("works", can_work),
        ("files", fs::read(canary).is_err() && fs::write(canary, "").is_err()),
        ("network", UdpSocket::bind("127.0.0.1:0").is_err()),
        // Signal 0 asks for permission and sends nothing.
        ("signals", getppid().is_some_and(|grader| test_kill_process(grader).is_err())),
        ("processes", setpgid(None, None).is_err()),
    ] {
        if holds {
            println!("{name}");
        }
    }
}
