//! The system calls that a contained program may make. Any other fails as if the kernel lacked it.
//!
//! Left out on purpose: sockets, signals to others, leaving the process group, tracing, links, and what Landlock
//! does not cover (`chmod`, `chown`, `utime`, `truncate`, extended attributes).

use std::collections::BTreeMap;
use std::io;

use anyhow::Result;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

pub struct Filters {
    pub allowed: BpfProgram,
    pub allowed_with_signals: BpfProgram,
    /// These are laid over one of those, and take something away from it.
    pub no_sleep: BpfProgram,
    own_signals: BpfProgram,
}

/// Stands in a filter for the id of a process that has not been started yet.
const OWN_ID: u32 = 0x7EED_1D00;
/// Far more instructions than the filter for signals has.
const LONGEST_SMALL_FILTER: usize = 128;

const SIGNALLING: [c_long; 3] = [SYS_kill, SYS_tgkill, SYS_rt_sigqueueinfo];

/// The `libc` crate lacks its name on ARM, where `rename` uses it.
const RENAMEAT: c_long = if cfg!(target_arch = "x86_64") { 264 } else { 38 };

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_openat, SYS_close, SYS_close_range,
    SYS_lseek, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_ftruncate, SYS_fsync,
    RENAMEAT, SYS_fdatasync, SYS_flock, SYS_umask, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstatfs, SYS_statfs,
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
    // Processes and threads. Rust starts a program with a pair of sockets, which can reach no other.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address, SYS_set_robust_list,
    SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_socketpair, SYS_recvfrom, SYS_recvmsg,
    // Its own signals, timers and waiting
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack, SYS_restart_syscall,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete,
    SYS_setitimer, SYS_getitimer, SYS_nanosleep, SYS_clock_nanosleep, SYS_ppoll, SYS_pselect6, SYS_eventfd2,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    // Questions
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getgroups,
    SYS_getrusage, SYS_times, SYS_sysinfo, SYS_uname, SYS_getrandom, SYS_clock_gettime, SYS_clock_getres,
    SYS_gettimeofday, SYS_getsid, SYS_getpriority,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl,
    SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];

#[rustfmt::skip]
const CONTROLS: [Ioctl; 15] = [
    TCGETS, TCSETS, TCSETSW, TCSETSF, TCGETS2, TCSETS2, TCSETSW2, TCSETSF2, TCFLSH, TCSBRK, TIOCGWINSZ, FIONREAD,
    FIONBIO, FIOCLEX, FIONCLEX,
];

pub fn filters() -> Result<Filters> {
    let rule = |index, test, value| -> Result<SeccompRule> {
        Ok(SeccompRule::new(vec![SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value)?])?)
    };
    let one_of = |index, values: &[c_int]| -> Result<Vec<SeccompRule>> {
        values.iter().map(|value| rule(index, SeccompCmpOp::Eq, *value as u64)).collect()
    };
    let escapes = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID | CLONE_PARENT;

    let mut allowed: BTreeMap<_, _> = ALLOWED.iter().chain(OLDER_FORMS).map(|call| (*call, vec![])).collect();
    allowed.extend([
        (SYS_clone, vec![rule(0, SeccompCmpOp::MaskedEq(escapes as u64), 0)?]),
        // Its own limits only.
        (SYS_prlimit64, one_of(0, &[0])?),
        // Not F_SETOWN, which sends signals.
        (
            SYS_fcntl,
            one_of(
                1,
                &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW],
            )?,
        ),
        // The only terminal that a job can reach is its own.
        (SYS_ioctl, one_of(1, &CONTROLS.map(|it| it as c_int))?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME])?),
    ]);
    // `make` resets its effective ids for each command. With the other two left as they are, that gains no right.
    let keeps =
        |index| SeccompCondition::new(index, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, u32::MAX.into());
    let only_effective = SeccompRule::new(vec![keeps(0)?, keeps(2)?])?;
    allowed.extend([SYS_setresuid, SYS_setresgid].map(|call| (call, vec![only_effective.clone()])));
    // 0 is its own group.
    let is_not = |id: u32| SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, id.into());
    let to_others = SeccompRule::new(vec![is_not(OWN_ID)?, is_not(0)?])?;

    let architecture = std::env::consts::ARCH.try_into()?;
    let answering = |calls: &[c_long], rules: Vec<SeccompRule>, error: c_int| -> Result<BpfProgram> {
        let calls = calls.iter().map(|call| (*call, rules.clone())).collect();
        Ok(SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Errno(error as u32), architecture)?
            .try_into()?)
    };
    let refuse = SeccompAction::Errno(ENOSYS as u32);
    let only = |calls| -> Result<BpfProgram> {
        Ok(SeccompFilter::new(calls, refuse.clone(), SeccompAction::Allow, architecture)?.try_into()?)
    };
    let with_signals = allowed.clone().into_iter().chain(SIGNALLING.map(|call| (call, vec![]))).collect();
    Ok(Filters {
        allowed: only(allowed)?,
        allowed_with_signals: only(with_signals)?,
        no_sleep: answering(&[SYS_nanosleep, SYS_clock_nanosleep], vec![], 0)?,
        own_signals: answering(&SIGNALLING, vec![to_others], EPERM)?,
    })
}

impl Filters {
    /// Lets signals go only to this process and to its whole group. It allocates nothing, so it can follow a fork.
    pub fn keep_signals_to_this_process(&self) -> io::Result<()> {
        let mut copy =
            [const { seccompiler::sock_filter { code: 0, jt: 0, jf: 0, k: 0 } }; LONGEST_SMALL_FILTER];
        let copy = copy.get_mut(..self.own_signals.len()).ok_or(io::ErrorKind::InvalidInput)?;
        copy.clone_from_slice(&self.own_signals);
        copy.iter_mut().filter(|it| it.k == OWN_ID).for_each(|it| it.k = std::process::id());
        apply(copy)
    }
}

pub fn apply(filter: &[seccompiler::sock_filter]) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())
}
