//! A child process on a pseudo-terminal that does not echo.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use pty_process::blocking;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{self, LocalModes, OptionalActions};

use super::activity::{Activity, Watch};
use super::child::{Child, between_spawns};
use super::launch::Launch;
use super::stopwatch::Stopwatch;
use super::workspace::Workspace;
use crate::refusal::Refusal;
use crate::trace::{Event, trace};

/// Dropping it kills the process and all that it started.
pub(crate) struct Pty {
    child: Child,
    ours: blocking::Pty,
    theirs: OwnedFd,
    watch: Watch,
}

impl Pty {
    pub(crate) fn start(
        workspace: &Workspace,
        launch: &Launch,
        rows: u16,
        columns: u16,
    ) -> Result<Self, Refusal> {
        let open = || -> io::Result<_> {
            let (ours, theirs) = between_spawns(blocking::open).map_err(io::Error::other)?;
            ours.resize(pty_process::Size::new(rows, columns)).map_err(io::Error::other)?;
            rustix::io::ioctl_fionbio(&ours, true)?;
            let mut modes = termios::tcgetattr(&theirs)?;
            modes.local_modes.remove(LocalModes::ECHO | LocalModes::ECHONL);
            termios::tcsetattr(&theirs, OptionalActions::Now, &modes)?;
            let name = termios::ttyname(&theirs, Vec::new())?.to_string_lossy().into_owned();
            Ok((ours, theirs.as_fd().try_clone_to_owned()?, theirs, name))
        };
        let advice = "close some terminals";
        let unopened = |cause| Refusal::Unstartable { program: "a terminal".to_owned(), cause, advice };
        let (ours, kept, given, name) = open().map_err(unopened)?;

        let (child, _) = workspace.spawn(launch, Some(name.as_ref()), |mut command| {
            command.env("TERM", "xterm").env_remove("COLUMNS").env_remove("LINES");
            match blocking::Command::from(command).spawn(given) {
                Ok(child) => Ok(Box::new(child)),
                Err(pty_process::Error::Io(cause)) => Err(cause),
                Err(other) => Err(io::Error::other(other)),
            }
        })?;
        Ok(Self { watch: Watch::new(child.id(), name.as_ref()), child, ours, theirs: kept })
    }

    pub(crate) fn exit_status(&self) -> Result<Option<ExitStatus>, Refusal> {
        self.child.exit_status()
    }

    pub(crate) fn has_run_out(&self, stopwatch: &mut Stopwatch) -> Result<bool, Refusal> {
        stopwatch.has_run_out(self.child.id())
    }

    pub(crate) fn activity(&mut self) -> Activity {
        self.watch.activity()
    }

    /// The processor time of its threads that are alive.
    pub(crate) fn time_used(&mut self) -> Option<Duration> {
        self.watch.time_used()
    }

    /// Where its activity is unseen: whether `ps` shows any of its processes running, or in line to.
    pub(crate) fn is_at_work(&self) -> bool {
        let Ok(listing) = Command::new("ps").args(["-A", "-o", "pgid=", "-o", "stat="]).output() else {
            return false;
        };
        let is_working = |line: &str| {
            let mut words = line.split_whitespace();
            words.next() == Some(&self.child.id().to_string())
                && words.next().is_some_and(|state| state.starts_with(['R', 'D', 'U']))
        };
        String::from_utf8_lossy(&listing.stdout).lines().any(is_working)
    }

    /// Puts what was made of its output in the trace.
    pub(crate) fn trace(&self, text: std::fmt::Arguments) {
        trace(Event::Seen(self.child.id()), text);
    }

    /// A program that has stopped reading is found out by its silence.
    pub(crate) fn type_keys(&self, keys: &str) {
        trace(Event::Typed(self.child.id()), format_args!("{keys}"));
        let _ = (&self.ours).write_all(keys.as_bytes());
    }

    /// Adds some of what has been printed to `output`, and says how much.
    pub(crate) fn read(&self, output: &mut Vec<u8>) -> usize {
        let mut chunk = [0; 4096];
        let length = (&self.ours).read(&mut chunk).unwrap_or(0);
        output.extend_from_slice(&chunk[..length]);
        length
    }

    pub(crate) fn await_output(&self, longest: Duration) -> bool {
        is_readable(&self.ours, longest)
    }

    /// On Linux, asking also delivers the keys that are still on their way.
    pub(crate) fn has_unread_keys(&self) -> bool {
        is_readable(&self.theirs, Duration::ZERO)
    }

    /// Whether the program gets each key at once, and not a line at a time.
    pub(crate) fn takes_single_keys(&self) -> bool {
        !self.modes().contains(LocalModes::ICANON)
    }

    /// Whether the program has turned the echo on again.
    pub(crate) fn echoes(&self) -> bool {
        self.modes().contains(LocalModes::ECHO)
    }

    fn modes(&self) -> LocalModes {
        termios::tcgetattr(&self.theirs).map_or(LocalModes::ICANON, |modes| modes.local_modes)
    }
}

fn is_readable(file: &impl AsFd, longest: Duration) -> bool {
    let mut files = [PollFd::new(file, PollFlags::IN)];
    let _ = poll(&mut files, Some(&Timespec::try_from(longest).unwrap_or_default()));
    files[0].revents().contains(PollFlags::IN)
}
