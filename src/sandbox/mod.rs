//! Starts every program that a submission has a say in, the compiler included, and contains it.
//!
//! Everywhere, a job gets a scratch folder, a clean environment, resource limits and a process group that is
//! killed with it. `system` adds what the operating system offers, and `probe` finds out which of that holds.
//! `docs/security.md` has the promises and the gaps.

#![allow(unsafe_code)]

mod probe;
mod reaper;
mod scratch;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "macos.rs")]
mod system;
mod tool;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek};
use std::os::fd::OwnedFd;
use std::os::unix::fs::fchown;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{self, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::process::{Pid, Resource, Rlimit, Signal};

pub use probe::{Protections, attempt_escapes};
pub use reaper::{Staging, reap};
pub use scratch::Scratch;
pub use tool::Tool;

pub const MEGABYTE: u64 = 1 << 20;

pub struct Sandbox {
    pub protections: Protections,
    layers: system::Layers,
    root: tempfile::TempDir,
    reaper: reaper::Reaper,
}

/// One program to run, and all that it may touch.
pub struct Job<'a> {
    pub tool: &'a Tool,
    pub args: Vec<OsString>,
    /// Its working folder, and the only place where it can write.
    pub scratch: &'a Scratch,
    /// Besides the tool's own files and the system's libraries.
    pub readable: Vec<PathBuf>,
    pub environment: Vec<(String, String)>,
    pub limits: Rlimits,
    pub rights: Rights,
}

/// How a job differs from a compiler, which has none of these.
#[derive(Clone, Default)]
pub struct Rights {
    /// Makes sleeping take no time, for programs that have no runtime of ours.
    pub skips_sleep: bool,
    /// Lets it send signals to its own processes.
    pub signals_itself: bool,
    /// The terminal that it may open again, as `/dev/stdin` does.
    pub terminal: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub struct Rlimits {
    pub cpu_seconds: Option<u64>,
    pub memory: Memory,
    pub file_mb: u64,
    pub processes: u64,
}

/// A limit in megabytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Unlimited,
    /// On all its addresses.
    Reserved(u64),
    /// On those that it can write to. Many interpreters reserve gigabytes that they never use.
    Writable(u64),
}

/// A running job. Dropping it kills all of its processes.
pub struct Child<'a> {
    process: process::Child,
    reaper: &'a reaper::Reaper,
    /// Once it has been stopped: its status, and the CPU time of all its processes that had ended.
    ended: Option<(ExitStatus, Duration)>,
}

/// What a job's processes are doing, taken together.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    /// False if all of them are asleep.
    pub is_busy: bool,
    pub cpu: Duration,
    /// In bytes, of the one that holds the most.
    pub memory: u64,
}

pub struct Finished {
    /// `None` if it had to be stopped.
    pub status: Option<ExitStatus>,
    pub cpu: Duration,
    /// The start of its standard output and error.
    pub output: String,
}

impl Sandbox {
    pub fn new() -> Result<Sandbox> {
        let root = scratch::root()?;
        let reaper = reaper::Reaper::start(root.path())?;
        let mut sandbox =
            Sandbox { protections: Protections::default(), layers: system::Layers::offered(), root, reaper };
        sandbox.protections = loop {
            match probe::protections(&sandbox) {
                Ok(protections) => break protections,
                Err(_) if sandbox.layers.give_one_up() => {}
                Err(error) => return Err(error.context("cannot start a contained program")),
            }
        };
        Ok(sandbox)
    }

    pub fn scratch(&self) -> Result<Scratch> {
        Scratch::new(self.root.path(), self.layers.user())
    }

    /// A second folder for the job that works in `scratch`, for files that it may read but not change.
    pub fn scratch_beside(&self, scratch: &Scratch) -> Result<Scratch> {
        Scratch::new(self.root.path(), scratch.user)
    }

    /// A folder of files that many jobs read.
    pub fn shared(&self) -> Result<Scratch> {
        Scratch::shared(self.root.path())
    }

    /// The mechanisms in use, by name.
    pub fn layers(&self) -> Vec<&'static str> {
        self.layers.names()
    }

    /// Whether a job that `signals_itself` can also signal the processes that it starts.
    pub fn lets_children_be_signalled(&self) -> bool {
        self.layers.keeps_signals_in()
    }

    /// Whether contained programs can read `path`, because it lies among the system's files.
    pub fn exposes(&self, path: &std::path::Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| system::READABLE.iter().any(|open| path.starts_with(open)))
    }

    pub fn spawn(&self, job: &Job, [input, output, errors]: [OwnedFd; 3]) -> Result<Child<'_>> {
        let mut command = self.layers.command(job)?;
        if let (Some(user), Some(_)) = (job.scratch.user, &job.rights.terminal) {
            // Only its owner can open a stream again by name.
            [&input, &output, &errors].into_iter().try_for_each(|it| fchown(it, Some(user), Some(user)))?;
        }
        command.env_clear().envs(job.environment.iter().cloned()).env("PATH", job.tool.search_path());
        // Relative, so that a program that prints them prints the same on every run.
        command.env("HOME", ".").env("TMPDIR", ".").env("LC_ALL", "C").env("TZ", "UTC");
        command.current_dir(job.scratch.path()).process_group(0);
        command.stdin(Stdio::from(input)).stdout(Stdio::from(output)).stderr(Stdio::from(errors));
        let limits =
            Rlimits { processes: job.limits.processes + self.layers.other_processes(), ..job.limits };
        // SAFETY: the closure only makes system calls, which is safe between fork and exec.
        unsafe { command.pre_exec(move || limits.apply()) };
        self.layers.confine(&mut command, job)?;

        let mut tries = 0;
        let process = loop {
            match command.spawn() {
                // Another thread forked while the program was being written, and holds it open until it execs.
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy && tries < 1000 => {
                    tries += 1;
                    std::thread::sleep(Duration::from_millis(1));
                }
                started => {
                    break started.with_context(|| format!("cannot start {}", job.tool.path.display()))?;
                }
            }
        };
        self.reaper.watch(process.id());
        Ok(Child { process, reaper: &self.reaper, ended: None })
    }

    /// Runs a job that needs no input to its end, or until it has gone on far longer than its CPU limit allows.
    pub fn finish(&self, job: &Job) -> Result<Finished> {
        // A file cannot fill up and block the job, and the limit on file size bounds it.
        let mut log = tempfile::tempfile_in(self.root.path())?;
        let (ended, held) = io::pipe()?;
        // The job holds the pipe as its input, which it cannot read; it closes when the last process ends.
        let mut child = self.spawn(job, [held.into(), log.try_clone()?.into(), log.try_clone()?.into()])?;
        let deadline = Instant::now() + Duration::from_secs(30 + 10 * job.limits.cpu_seconds.unwrap_or(0));
        let mut has_closed = false;
        while !child.has_ended() && Instant::now() < deadline {
            if has_closed {
                std::thread::sleep(Duration::from_micros(100));
            } else {
                has_closed = is_readable(&ended, Duration::from_millis(100))?;
            }
        }
        let status = if child.has_ended() { Some(child.stop()?) } else { None };
        let cpu = child.cpu();
        let mut output = Vec::new();
        log.rewind()?;
        log.take(MEGABYTE).read_to_end(&mut output)?;
        Ok(Finished { status, cpu, output: String::from_utf8_lossy(&output).into_owned() })
    }
}

impl Finished {
    /// Whether it may be the job's limit on CPU time that killed it. That limit counts whole ticks of the system's
    /// clock, so on a busy machine it can come a third too early.
    pub fn may_be_out_of_time(&self, limits: &Rlimits) -> bool {
        limits.cpu_seconds.is_some_and(|seconds| self.cpu >= Duration::from_secs(seconds) / 2)
    }
}

impl Job<'_> {
    /// As a shell would take it.
    pub fn command_line(&self) -> String {
        let args = self.args.iter().map(|arg| arg.to_string_lossy());
        crate::text::shell(&[self.tool.path.to_string_lossy()].into_iter().chain(args).collect::<Vec<_>>())
    }
}

impl Child<'_> {
    /// Leaves the process unreaped, so that its id cannot pass to another before its group is killed.
    pub fn has_ended(&self) -> bool {
        use rustix::process::{WaitId, WaitIdOptions as With, waitid};
        !matches!(waitid(WaitId::Pid(self.pid()), With::EXITED | With::NOHANG | With::NOWAIT), Ok(None))
    }

    /// Kills whatever is left, and gives the first process's status.
    pub fn stop(&mut self) -> io::Result<ExitStatus> {
        if self.reaper.release(self.process.id()) {
            let _ = rustix::process::kill_process_group(self.pid(), Signal::KILL);
        }
        let ended = self.ended.map_or_else(|| self.reap(), Ok)?;
        Ok(self.ended.insert(ended).0)
    }

    /// The standard library's `wait` does not tell the CPU time.
    fn reap(&self) -> io::Result<(ExitStatus, Duration)> {
        // SAFETY: `rusage` is all numbers, so zeros are a valid value.
        let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
        // SAFETY: both pointers are to live variables, and this child is ours and has not been reaped.
        while unsafe { libc::wait4(self.pid().as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != ErrorKind::Interrupted {
                return Err(error);
            }
        }
        let time = |it: libc::timeval| {
            Duration::from_secs(it.tv_sec as u64) + Duration::from_micros(it.tv_usec as u64)
        };
        Ok((ExitStatus::from_raw(status), time(usage.ru_utime) + time(usage.ru_stime)))
    }

    /// The CPU time that it had used when it was stopped.
    pub fn cpu(&self) -> Duration {
        self.ended.map(|(_, cpu)| cpu).unwrap_or_default()
    }

    /// Of its living processes.
    pub fn activity(&self) -> Activity {
        system::activity(self.process.id())
    }

    /// To its first process, unless it has been stopped.
    pub fn signal(&self, signal: Signal) {
        if self.ended.is_none() {
            let _ = rustix::process::kill_process(self.pid(), signal);
        }
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }
}

impl Drop for Child<'_> {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

/// Waits until there is something to read, or the other end has closed.
pub fn is_readable(from: impl std::os::fd::AsFd, patience: Duration) -> io::Result<bool> {
    use rustix::event::{PollFd, PollFlags, poll};
    match poll(&mut [PollFd::new(&from, PollFlags::IN)], patience.try_into().ok().as_ref()) {
        Err(rustix::io::Errno::INTR) => Ok(false),
        ready => Ok(ready? > 0),
    }
}

/// Whether this is one of the signals with which a person or the system ends a process. The limit on CPU time
/// uses one of them too, so the time that was used has to be looked at as well.
pub fn is_kill_signal(signal: i32) -> bool {
    matches!(signal, libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP)
}

/// Whether a process used all the CPU time that it was allowed. Kernels count it in steps, hence the margin.
pub fn has_used_up(used: Duration, allowed: Duration) -> bool {
    used >= allowed.mul_f64(0.9)
}

pub fn nowhere() -> io::Result<OwnedFd> {
    Ok(File::options().read(true).write(true).open("/dev/null")?.into())
}

impl Rlimits {
    fn apply(&self) -> io::Result<()> {
        let memory = match self.memory {
            // macOS refuses any realistic limit on memory.
            Memory::Reserved(mb) if cfg!(target_os = "linux") => (Resource::As, Some(mb * MEGABYTE)),
            Memory::Writable(mb) if cfg!(target_os = "linux") => (Resource::Data, Some(mb * MEGABYTE)),
            _ => (Resource::As, None),
        };
        for (resource, wanted) in [
            (Resource::Cpu, self.cpu_seconds),
            memory,
            (Resource::Fsize, Some(self.file_mb * MEGABYTE)),
            (Resource::Nproc, Some(self.processes)),
            (Resource::Stack, Some(8 * MEGABYTE)),
            (Resource::Nofile, Some(256)),
            (Resource::Core, Some(0)),
        ] {
            if let Some(wanted) = wanted {
                let most = Some(
                    rustix::process::getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)),
                );
                rustix::process::setrlimit(resource, Rlimit { current: most, maximum: most })?;
            }
        }
        Ok(())
    }
}

/// `GRADER_WITHOUT=landlock,seccomp` shows what a machine without those would do. `slips` can be named too.
pub fn is_turned_off(layer: &str) -> bool {
    std::env::var("GRADER_WITHOUT").is_ok_and(|names| names.split(',').any(|name| name.trim() == layer))
}

/// This program, by a path that works even where its folder is private or it has been replaced.
fn own_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}
