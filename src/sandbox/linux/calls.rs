//! The system calls that are supervised, and those that are refused outright.

use libc::*;

/// What a call does to a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    /// Opens it, with the flags in the argument after the path.
    Open,
    /// Asks whether it is there. With the argument that has the flags, if there is one.
    Look(Option<usize>),
    Run,
    /// Makes it, and fails if it is there.
    Make,
    /// Removes, moves or replaces the entry itself.
    Unlink,
    Write,
    /// Changes its mode, owner, times or attributes, which Landlock does not cover.
    Alter,
}

/// The arguments that name a file: a descriptor, a path, or a path from a descriptor.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) from: Option<usize>,
    pub(super) path: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Call {
    File(Use, Place),
    /// Acts on the process in its first argument.
    Process,
    /// Leaves its process group.
    Detach,
    Socket,
    Connect,
    Listen,
}

const fn path(how: Use, path: usize) -> Call {
    Call::File(how, Place { from: None, path: Some(path) })
}

const fn at(how: Use, from: usize) -> Call {
    Call::File(how, Place { from: Some(from), path: Some(from + 1) })
}

const ALTER_OPEN_FILE: Call = Call::File(Use::Alter, Place { from: Some(0), path: None });

/// `fchmodat2`, which has one number on every processor.
const FCHMODAT2: c_long = 452;

/// A call that names two files is listed twice.
const SUPERVISED: &[(c_long, Call)] = &[
    (SYS_openat, at(Use::Open, 0)),
    (SYS_newfstatat, at(Use::Look(Some(3)), 0)),
    (SYS_statx, at(Use::Look(Some(2)), 0)),
    (SYS_faccessat, at(Use::Look(None), 0)),
    (SYS_faccessat2, at(Use::Look(Some(3)), 0)),
    (SYS_execve, path(Use::Run, 0)),
    (SYS_mkdirat, at(Use::Make, 0)),
    (SYS_mknodat, at(Use::Make, 0)),
    (SYS_symlinkat, at(Use::Make, 1)),
    (SYS_linkat, at(Use::Make, 2)),
    (SYS_unlinkat, at(Use::Unlink, 0)),
    (SYS_renameat, at(Use::Unlink, 0)),
    (SYS_renameat, at(Use::Unlink, 2)),
    (SYS_renameat2, at(Use::Unlink, 0)),
    (SYS_renameat2, at(Use::Unlink, 2)),
    (SYS_truncate, path(Use::Write, 0)),
    (SYS_fchmodat, at(Use::Alter, 0)),
    (FCHMODAT2, at(Use::Alter, 0)),
    (SYS_fchownat, at(Use::Alter, 0)),
    (SYS_utimensat, at(Use::Alter, 0)),
    (SYS_setxattr, path(Use::Alter, 0)),
    (SYS_lsetxattr, path(Use::Alter, 0)),
    (SYS_removexattr, path(Use::Alter, 0)),
    (SYS_lremovexattr, path(Use::Alter, 0)),
    (SYS_fchmod, ALTER_OPEN_FILE),
    (SYS_fchown, ALTER_OPEN_FILE),
    (SYS_fsetxattr, ALTER_OPEN_FILE),
    (SYS_fremovexattr, ALTER_OPEN_FILE),
    (SYS_kill, Call::Process),
    (SYS_tkill, Call::Process),
    (SYS_tgkill, Call::Process),
    (SYS_rt_sigqueueinfo, Call::Process),
    (SYS_rt_tgsigqueueinfo, Call::Process),
    (SYS_prlimit64, Call::Process),
    (SYS_setsid, Call::Detach),
    (SYS_setpgid, Call::Detach),
    (SYS_socket, Call::Socket),
    (SYS_socketpair, Call::Socket),
    (SYS_connect, Call::Connect),
    (SYS_listen, Call::Listen),
];

/// The older forms, which newer processors lack.
#[cfg(target_arch = "x86_64")]
const OLDER: &[(c_long, Call)] = &[
    (SYS_open, path(Use::Open, 0)),
    (SYS_stat, path(Use::Look(None), 0)),
    (SYS_access, path(Use::Look(None), 0)),
    (SYS_creat, path(Use::Write, 0)),
    (SYS_mkdir, path(Use::Make, 0)),
    (SYS_mknod, path(Use::Make, 0)),
    (SYS_symlink, path(Use::Make, 1)),
    (SYS_link, path(Use::Make, 1)),
    (SYS_unlink, path(Use::Unlink, 0)),
    (SYS_rmdir, path(Use::Unlink, 0)),
    (SYS_rename, path(Use::Unlink, 0)),
    (SYS_rename, path(Use::Unlink, 1)),
    (SYS_chmod, path(Use::Alter, 0)),
    (SYS_chown, path(Use::Alter, 0)),
    (SYS_lchown, path(Use::Alter, 0)),
    (SYS_utime, path(Use::Alter, 0)),
    (SYS_utimes, path(Use::Alter, 0)),
    (SYS_futimesat, at(Use::Alter, 0)),
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[(c_long, Call)] = &[];

/// These lead round the supervisor, or to other processes. They fail as on a kernel that lacks them, for which
/// runtimes have another way. So do all that are newer than [`NEWEST`].
pub(super) const ABSENT: &[c_long] = &[
    SYS_io_uring_setup,
    SYS_openat2,
    SYS_open_by_handle_at,
    SYS_ptrace,
    SYS_process_vm_readv,
    SYS_process_vm_writev,
    SYS_pidfd_open,
    SYS_pidfd_getfd,
    SYS_pidfd_send_signal,
    SYS_add_key,
    SYS_keyctl,
    SYS_request_key,
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_mq_open,
];

/// `mseal`, of Linux 6.10.
pub(super) const NEWEST: c_long = 462;

/// These connect a socket if the argument with this index has `MSG_FASTOPEN`.
pub(super) const SENDS: [(c_long, usize); 3] = [(SYS_sendto, 3), (SYS_sendmsg, 2), (SYS_sendmmsg, 3)];

pub(super) fn supervised() -> impl Iterator<Item = (c_long, Call)> {
    SUPERVISED.iter().chain(OLDER).copied()
}

pub(in crate::sandbox) fn supervises(number: i64) -> bool {
    supervised().any(|(known, _)| known == number)
}
