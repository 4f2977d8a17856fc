//! Deciding on the calls that the filter passes up, and noting what the bot wanted in vain.
//!
//! A thread could change a path after we have read it. So wherever Landlock has a rule, that is the
//! guard, and this only explains it.

use std::fs;
use std::net::Ipv4Addr;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use libc::{AF_INET, AF_INET6, AF_UNIX, AT_FDCWD, O_CREAT, O_PATH, O_RDWR, O_TRUNC, O_WRONLY};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};
use seccompy::{continue_syscall, fail_syscall, receive_notification, return_syscall, send_response};

use super::calls::{self, Call, Place, Use};
use super::reach::Reach;
use super::request::Request;
use crate::sandbox::launch::Network;
use crate::sandbox::monitor::Sandbox;
use crate::sandbox::original::{MIRROR, is_hidden};
use crate::text::shown;
use crate::trace::{Event, trace};

const NETWORK: &str = "the network";

enum Ruling {
    Allow,
    /// Returns success, and does nothing.
    Feign,
    /// With what it wanted, unless runtimes ask for that in passing.
    Deny(Option<String>),
    /// It goes on, and will not find this file, which its user has.
    Miss(String),
}

pub(super) struct Supervisor {
    pub(super) reach: Reach,
    /// Where denials are noted, if they are.
    sandbox: Option<Sandbox>,
    pub(super) has_written: AtomicBool,
}

impl Supervisor {
    pub(super) fn new(reach: Reach, sandbox: Option<Sandbox>) -> Self {
        Self { reach, sandbox, has_written: AtomicBool::new(false) }
    }

    /// Serves one launch, until the last of its processes has ended.
    pub(super) fn serve(&self, listener: &OwnedFd) {
        let mut group = None;
        while has_a_call(listener) {
            let Ok(notice) = receive_notification(listener.as_raw_fd()) else { continue };
            let request = Request { thread: notice.pid, arguments: notice.data.args };
            let calls = calls::supervised().filter(|&(number, _)| number == i64::from(notice.data.nr));
            let mut rulings = calls.map(|(_, call)| self.rule(call, &request, &mut group));

            let (response, wanted) = match rulings.find(|ruling| !matches!(ruling, Ruling::Allow)) {
                None | Some(Ruling::Allow) => (continue_syscall(notice), None),
                Some(Ruling::Feign) => (return_syscall(notice, 0), None),
                Some(Ruling::Deny(wanted)) => (fail_syscall(notice, libc::EACCES as u16), wanted),
                Some(Ruling::Miss(wanted)) => (continue_syscall(notice), Some(wanted)),
            };
            if let Some((sandbox, wanted)) = self.sandbox.as_ref().zip(wanted) {
                trace(Event::Denied(group.unwrap_or(0)), format_args!("{wanted}"));
                sandbox.deny(wanted);
            }
            let _ = send_response(listener.as_raw_fd(), response);
        }
    }

    fn rule(&self, call: Call, request: &Request, group: &mut Option<u32>) -> Ruling {
        let number = |index: usize| request.arguments[index] as i32;
        match call {
            Call::File(how, place) => self.on_file(how, place, request).unwrap_or(Ruling::Allow),
            // The first is our own, between the fork and the bot. No later one may escape the group that we kill.
            Call::Detach if group.is_some() => Ruling::Feign,
            Call::Detach => {
                *group = Some(request.thread);
                Ruling::Allow
            }
            Call::Process => match group_of(number(0)) {
                Some(other) if Some(other) != *group => Ruling::Deny(Some("another process".to_owned())),
                _ => Ruling::Allow,
            },
            _ if self.reach.network == Network::Any && request.socket_address().is_none() => Ruling::Allow,
            // A stream reaches nobody until it connects or listens, and runtimes make one to see if they can.
            Call::Socket => match (number(0), number(1) & 0xf, number(2)) {
                (AF_UNIX, libc::SOCK_STREAM | libc::SOCK_SEQPACKET, _) => Ruling::Allow,
                (AF_INET | AF_INET6, libc::SOCK_STREAM, 0 | libc::IPPROTO_TCP) => Ruling::Allow,
                (family, ..) => {
                    Ruling::Deny(matches!(family, AF_INET | AF_INET6).then(|| NETWORK.to_owned()))
                }
            },
            Call::Listen if request.is_local_socket() => Ruling::Allow,
            Call::Listen => Ruling::Deny(Some(NETWORK.to_owned())),
            Call::Connect => self.on_connect(request),
        }
    }

    fn on_file(&self, how: Use, place: Place, request: &Request) -> Option<Ruling> {
        let flags = place.path.map_or(0, |path| request.arguments[path + 1] as i32);
        let how = match how {
            Use::Open if flags & O_PATH != 0 => Use::Look(None),
            Use::Open if flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC) != 0 => Use::Write,
            how => how,
        };
        let only_reads = matches!(how, Use::Open | Use::Run | Use::Look(_));
        let Some(named) = request.path(place) else {
            return (how == Use::Alter).then_some(Ruling::Deny(None));
        };
        if named.starts_with(format!("/proc/{}", std::process::id())) {
            return Some(Ruling::Deny(Some("another process".to_owned())));
        }
        let is_plain = || named.components().all(|part| part != Component::ParentDir);
        if only_reads && self.reach.is_installed(&named) && is_plain() {
            return None;
        }

        let named = request.as_its_own(named);
        let follows = !matches!(how, Use::Make | Use::Unlink);
        let Some(real) = follows.then(|| target_of(&named)).flatten() else {
            return if only_reads { self.on_missing(how, &named) } else { self.on_entry(how, &named) };
        };
        let is_allowed = if only_reads { self.reach.can_read(&real) } else { self.may_change(&real) };
        // It may open its terminal or a pipe again. Landlock knows which terminal is its own.
        let is_open = how != Use::Alter && real.starts_with("/dev/pts");
        let is_harmless = matches!(how, Use::Look(_)) || is_open || !real.is_absolute();
        (!is_allowed && !is_harmless).then(|| self.denial(only_reads, &real))
    }

    /// For a change to an entry of a folder, and not to what it leads to.
    fn on_entry(&self, how: Use, named: &Path) -> Option<Ruling> {
        let entry = target_of(named.parent()?)?.join(named.file_name()?);
        let fails_anyway = match how {
            Use::Make => entry.symlink_metadata().is_ok(),
            Use::Alter => entry.symlink_metadata().is_err(),
            _ => false,
        };
        (!fails_anyway && !self.may_change(&entry)).then(|| self.denial(false, &entry))
    }

    /// Nothing is missing in silence: a file that is not in the copy may be one that its user has.
    fn on_missing(&self, how: Use, named: &Path) -> Option<Ruling> {
        let mut wanted = PathBuf::from("/");
        for part in named.strip_prefix(self.reach.workspace.join(MIRROR)).ok()?.components() {
            match part {
                Component::ParentDir => wanted = wanted.parent()?.to_owned(),
                name => wanted.push(name),
            }
        }
        // Runtimes look for their settings in hidden files, and for the roots of projects.
        let is_a_setting =
            wanted.ancestors().take_while(|above| !self.reach.root.starts_with(above)).any(is_hidden)
                && (how != Use::Open || !wanted.starts_with(&self.reach.root));
        // Or it was given, and the bot has removed it.
        let is_withheld = || target_of(&wanted).is_some_and(|real| !self.reach.can_read(&real));
        (!is_a_setting && is_withheld()).then(|| Ruling::Miss(format!("the file {}", self.name_of(&wanted))))
    }

    fn on_connect(&self, request: &Request) -> Ruling {
        let ours = |port: u16| {
            [&(AF_INET as u16).to_ne_bytes()[..], &port.to_be_bytes(), &Ipv4Addr::LOCALHOST.octets()].concat()
        };
        match (request.socket_address(), self.reach.network) {
            (Some(socket), _) => match request.path_from(AT_FDCWD, &socket).as_deref().and_then(target_of) {
                Some(real) if self.reach.can_write(&real) => Ruling::Allow,
                // The C library asks the system's services for the names of users and hosts, and does without.
                Some(real) if !real.starts_with("/run") => {
                    Ruling::Deny(Some(format!("the socket {}", shown(&real))))
                }
                _ => Ruling::Deny(None),
            },
            (None, Network::Port(port)) if request.bytes(request.arguments[1], 8) == Some(ours(port)) => {
                Ruling::Allow
            }
            (None, _) => Ruling::Deny(Some(NETWORK.to_owned())),
        }
    }

    fn may_change(&self, path: &Path) -> bool {
        self.has_written.fetch_or(path.starts_with(&self.reach.workspace), Relaxed);
        self.reach.can_write(path)
    }

    fn denial(&self, only_reads: bool, path: &Path) -> Ruling {
        let what = if only_reads { "the file" } else { "a change to" };
        // Runtimes try to tune the kernel for themselves, and do without.
        let is_a_setting = path.starts_with("/proc") || path.starts_with("/sys");
        Ruling::Deny((!is_a_setting).then(|| format!("{what} {}", self.name_of(path))))
    }

    fn name_of(&self, path: &Path) -> String {
        shown(
            path.strip_prefix(&self.reach.root).ok().filter(|inner| *inner != Path::new("")).unwrap_or(path),
        )
    }
}

/// Waits for a call. False once nobody is left to make one.
fn has_a_call(listener: &OwnedFd) -> bool {
    let mut files = [PollFd::new(listener, PollFlags::IN)];
    rustix::io::retry_on_intr(|| poll(&mut files, None)).is_ok() && files[0].revents().contains(PollFlags::IN)
}

/// Where a path leads, if anywhere.
fn target_of(path: &Path) -> Option<PathBuf> {
    let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?;
    fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd())).ok()
}

/// That of the process, or the group, which `kill` takes this number for. `None` if there is no such process.
fn group_of(target: i32) -> Option<u32> {
    if target < 0 {
        return Some(target.unsigned_abs());
    }
    Some(procfs::process::Process::new(target).ok()?.stat().ok()?.pgrp.cast_unsigned())
}
