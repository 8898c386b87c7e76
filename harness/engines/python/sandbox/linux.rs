//! The sandbox itself. Landlock says which files can be read, and seccomp which system calls exist.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::ffi::{CString, OsString, c_long};
use std::hash::{BuildHasher, RandomState};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{env, io, ptr};

use anyhow::{Context as _, Result, ensure};
use landlock::{ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// A worker's own limit on memory leaves out shared mappings.
const ADDRESS_SPACE_BYTES: u64 = 1 << 30;

/// These reach nothing beyond the process, but for the names and sizes of files.
#[rustfmt::skip]
const ALLOWED_CALLS: &[c_long] = &[
    libc::SYS_read, libc::SYS_readv, libc::SYS_pread64, libc::SYS_write, libc::SYS_writev,
    libc::SYS_lseek, libc::SYS_close, libc::SYS_dup, libc::SYS_dup3, libc::SYS_getdents64,
    libc::SYS_fstat, libc::SYS_newfstatat, libc::SYS_statx, libc::SYS_readlinkat, libc::SYS_getcwd,
    libc::SYS_brk, libc::SYS_mmap, libc::SYS_mprotect, libc::SYS_mremap, libc::SYS_munmap,
    libc::SYS_rt_sigaction, libc::SYS_rt_sigprocmask, libc::SYS_rt_sigreturn, libc::SYS_setitimer,
    libc::SYS_futex, libc::SYS_set_tid_address, libc::SYS_set_robust_list, libc::SYS_rseq,
    libc::SYS_getpid, libc::SYS_gettid, libc::SYS_getuid, libc::SYS_geteuid, libc::SYS_getgid,
    libc::SYS_getegid, libc::SYS_getrandom, libc::SYS_exit, libc::SYS_exit_group,
    #[cfg(target_arch = "x86_64")] libc::SYS_arch_prctl,
    #[cfg(target_arch = "x86_64")] libc::SYS_dup2,
    #[cfg(target_arch = "x86_64")] libc::SYS_readlink,
    #[cfg(target_arch = "x86_64")] libc::SYS_stat,
    #[cfg(target_arch = "x86_64")] libc::SYS_lstat,
];

/// Becomes the program of `arguments`, which can read only the paths in `readable`.
pub fn enter(readable: &[OsString], arguments: &[OsString]) -> Result<Infallible> {
    let arguments = arguments.iter().map(|argument| CString::new(argument.as_bytes()));
    let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
    let mut pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
    pointers.push(ptr::null());
    let password = RandomState::new().hash_one(());

    // The system's index of libraries cannot be read, so the program is told where its own are.
    let files = readable.iter().map(Path::new).filter(|path| path.is_file());
    let folders: BTreeSet<_> = files.filter_map(Path::parent).collect();
    // SAFETY: no other thread runs.
    unsafe { env::set_var("LD_LIBRARY_PATH", env::join_paths(folders)?) };

    confine_files(readable).context("Landlock")?;
    let most = libc::rlimit { rlim_cur: ADDRESS_SPACE_BYTES, rlim_max: ADDRESS_SPACE_BYTES };
    // SAFETY: `most` is valid for the call, which fails only where the limit is lower already.
    unsafe { libc::setrlimit(libc::RLIMIT_AS, &most) };
    // SAFETY: no descriptor above the standard three is in use. Whoever started caddie may have left some.
    let closed = unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) };
    ensure!(closed == 0, "close_range: {}", io::Error::last_os_error());
    seccompiler::apply_filter(&filter(password)?).context("seccomp")?;

    unsafe extern "C" {
        static environ: *const *const libc::c_char;
    }
    // SAFETY: both lists end in a null pointer, and no other thread runs.
    unsafe { libc::syscall(libc::SYS_execve, pointers[0], pointers.as_ptr(), environ, password) };
    Err(io::Error::last_os_error().into())
}

fn confine_files(readable: &[OsString]) -> Result<()> {
    // What later versions add, seccomp has already forbidden.
    let abi = ABI::V1;
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .create()?
        .add_rules(landlock::path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .restrict_self()?;
    ensure!(status.ruleset == RulesetStatus::FullyEnforced, "the system does not offer it");
    Ok(())
}

/// Every other call fails, as if for want of permission.
fn filter(password: u64) -> Result<BpfProgram> {
    use SeccompCmpArgLen::{Dword, Qword};
    use SeccompCmpOp::{Eq, Le, MaskedEq};

    let only_if = |argument, size, comparison, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, size, comparison, value)?])
    };
    let beyond_reading =
        libc::O_WRONLY | libc::O_RDWR | libc::O_CREAT | libc::O_TRUNC | libc::O_PATH;
    let only_reads = |flags| only_if(flags, Dword, MaskedEq(beyond_reading as u64), 0);
    // Other commands can lock a file, or have a signal sent.
    let harmless = [libc::F_GETFD, libc::F_SETFD, libc::F_GETFL, libc::F_DUPFD_CLOEXEC];
    let harmless = harmless.iter().map(|&command| only_if(1, Dword, Eq, command as u64));
    let reads_own_limit =
        [SeccompCondition::new(0, Dword, Eq, 0)?, SeccompCondition::new(2, Qword, Eq, 0)?];

    let mut rules: BTreeMap<_, _> = ALLOWED_CALLS.iter().map(|&call| (call, Vec::new())).collect();
    rules.extend([
        (libc::SYS_openat, vec![only_reads(2)?]),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, vec![only_reads(1)?]),
        (libc::SYS_fcntl, harmless.collect::<Result<_, _>>()?),
        (libc::SYS_prlimit64, vec![SeccompRule::new(reads_own_limit.into())?]),
        // The clocks of other processes have higher numbers.
        (libc::SYS_clock_gettime, vec![only_if(0, Dword, Le, libc::CLOCK_BOOTTIME as u64)?]),
        // `execve` ignores a fourth argument. The program that it starts cannot know the password.
        (libc::SYS_execve, vec![only_if(3, Qword, Eq, password)?]),
    ]);
    let denied = SeccompAction::Errno(libc::EACCES as u32);
    Ok(SeccompFilter::new(rules, denied, SeccompAction::Allow, env::consts::ARCH.try_into()?)?
        .try_into()?)
}
