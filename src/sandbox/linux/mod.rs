//! Linux's layers: Landlock for files, seccomp for system calls, and an unprivileged user in place of root.

mod calls;
mod processes;
mod users;

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};

use super::{Job, Rights, is_turned_off};
use calls::apply;
pub(super) use processes::activity;

/// What any program needs in order to start, and a compiler to compile.
pub(super) const READABLE: [&str; 16] = [
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/nix/store",
    "/etc/ld.so.cache",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];

const NOBODY: u32 = 65534;

pub(super) struct Layers {
    landlock: bool,
    /// From Linux 6.12, Landlock also stops signals.
    landlock_stops_signals: bool,
    seccomp: Option<Arc<calls::Filters>>,
    user: User,
    other_processes: OnceLock<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum User {
    /// A different one for each scratch folder, which makes the limit on processes exact.
    Spare,
    /// A container may map no others.
    Nobody,
    Unchanged,
}

impl Layers {
    pub fn offered() -> Layers {
        let can_change_user = rustix::process::geteuid().is_root() && !is_turned_off("user");
        Layers {
            landlock: !is_turned_off("landlock") && matches!(ruleset(&[], &[]), Ok(Some(_))),
            landlock_stops_signals: !is_turned_off("landlock-signals")
                && Ruleset::default()
                    .set_compatibility(CompatLevel::HardRequirement)
                    .scope(Scope::Signal)
                    .is_ok(),
            seccomp: calls::filters().ok().filter(|_| !is_turned_off("seccomp")).map(Arc::new),
            user: if can_change_user { User::Spare } else { User::Unchanged },
            other_processes: OnceLock::new(),
        }
    }

    /// After the probe has failed to start. False if there is nothing left to give up.
    pub fn give_one_up(&mut self) -> bool {
        match self.user {
            User::Spare => self.user = User::Nobody,
            User::Nobody => self.user = User::Unchanged,
            User::Unchanged => return self.seccomp.take().is_some() || std::mem::take(&mut self.landlock),
        }
        true
    }

    pub fn names(&self) -> Vec<&'static str> {
        let all = [
            ("Landlock", self.landlock),
            ("seccomp", self.seccomp.is_some()),
            ("an unprivileged user", self.user != User::Unchanged),
        ];
        all.into_iter().filter_map(|(name, is_used)| is_used.then_some(name)).collect()
    }

    pub fn user(&self) -> Option<u32> {
        match self.user {
            User::Spare => Some(users::unused()),
            User::Nobody => Some(NOBODY),
            User::Unchanged => None,
        }
    }

    /// Whether no signal can leave a job, even if seccomp lets it be sent.
    pub fn keeps_signals_in(&self) -> bool {
        self.landlock && self.landlock_stops_signals || self.user == User::Spare
    }

    /// The limit on processes counts all of a user's, so leave room for those that are not the job's.
    pub fn other_processes(&self) -> u64 {
        match self.user {
            User::Spare => 0,
            _ => *self.other_processes.get_or_init(processes::threads_on_this_machine) + 256,
        }
    }

    pub fn command(&self, job: &Job) -> Result<Command> {
        let mut command = Command::new(&job.tool.path);
        command.args(&job.args);
        Ok(command)
    }

    pub fn confine(&self, command: &mut Command, job: &Job) -> Result<()> {
        let given = job.tool.files.iter().chain(&job.readable).map(|path| path.as_path());
        let readable: Vec<&Path> = READABLE.iter().map(Path::new).chain(given).collect();
        let writable: Vec<&Path> =
            [job.scratch.path()].into_iter().chain(job.rights.terminal.as_deref()).collect();
        let ruleset = if self.landlock { ruleset(&readable, &writable)? } else { None };
        let filters = self.seccomp.clone();
        let (user, keeps_signals_in) = (job.scratch.user, self.keeps_signals_in());
        let Rights { skips_sleep, signals_itself, .. } = job.rights;
        // Only where the other two layers decide what can be read may a user pass through root's folders.
        let may_pass = job.tool.is_private && ruleset.is_some() && filters.is_some();

        let enter = move || {
            // SAFETY: these calls take plain numbers. Docker refuses the first, which leaves addresses random.
            unsafe {
                libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong);
                libc::umask(0o022);
                check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0).into())?;
            }
            if let Some(user) = user {
                become_user(user, may_pass)?;
            }
            // Covers the moment before the reaper is told. It is set now because changing user clears it.
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
            if let Some(ruleset) = &ruleset {
                // SAFETY: the descriptor is open, since this closure owns it.
                check(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) })?;
            }
            if let Some(filters) = &filters {
                if skips_sleep {
                    apply(&filters.no_sleep)?;
                }
                if signals_itself && !keeps_signals_in {
                    filters.keep_signals_to_this_process()?;
                }
                apply(if signals_itself { &filters.allowed_with_signals } else { &filters.allowed })?;
            }
            Ok(())
        };
        // SAFETY: the closure only makes system calls, and neither allocates nor locks.
        unsafe { command.pre_exec(enter) };
        Ok(())
    }
}

/// `None` where the kernel has no Landlock.
fn ruleset(readable: &[&Path], writable: &[&Path]) -> Result<Option<OwnedFd>> {
    let abi = ABI::V5;
    let special = AccessFs::MakeSym
        | AccessFs::MakeFifo
        | AccessFs::MakeSock
        | AccessFs::MakeChar
        | AccessFs::MakeBlock;
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(
            writable.iter().chain(&[Path::new("/dev/null")]),
            AccessFs::from_all(abi) & !special,
        ))?;
    Ok(ruleset.into())
}

fn become_user(user: u32, may_pass: bool) -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    const DAC_READ_SEARCH: u32 = 2;
    let (header, only) = ([VERSION_3, 0], 1_u32 << DAC_READ_SEARCH);
    // SAFETY: the arrays have the layout that `capset` reads, and the other calls take plain numbers.
    unsafe {
        let keeps =
            may_pass && libc::prctl(libc::PR_SET_SECUREBITS, libc::SECBIT_NO_SETUID_FIXUP, 0, 0, 0) == 0;
        check(libc::syscall(libc::SYS_setgroups, 0, 0))?;
        check(libc::syscall(libc::SYS_setresgid, user, user, user))?;
        check(libc::syscall(libc::SYS_setresuid, user, user, user))?;
        // If this fails, exec drops every capability and then says that it cannot reach the tool.
        if keeps
            && libc::syscall(libc::SYS_capset, header.as_ptr(), [only, only, only, 0, 0, 0].as_ptr()) == 0
        {
            libc::prctl(libc::PR_CAP_AMBIENT, libc::PR_CAP_AMBIENT_RAISE, DAC_READ_SEARCH, 0, 0);
        }
    }
    Ok(())
}

fn check(result: libc::c_long) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
