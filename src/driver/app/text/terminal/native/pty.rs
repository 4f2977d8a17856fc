//! A pseudo-terminal that does not echo.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, OptionalActions, Winsize};

use crate::driver::app::text::terminal::screen::{COLUMNS, ROWS};

pub(super) struct Pty {
    ours: File,
    pub(super) theirs: File,
    /// The name of their end.
    pub(super) path: PathBuf,
}

impl Pty {
    pub(super) fn open() -> io::Result<Self> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY;
        #[cfg(target_os = "linux")]
        let flags = flags | OpenptFlags::CLOEXEC;
        let ours = pty::openpt(flags)?;
        rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC)?;
        pty::grantpt(&ours)?;
        pty::unlockpt(&ours)?;
        let path = PathBuf::from(OsStr::from_bytes(pty::ptsname(&ours, Vec::new())?.as_bytes()));
        let theirs = rustix::fs::open(&path, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
        rustix::io::ioctl_fionbio(&ours, true)?;

        let mut modes = termios::tcgetattr(&theirs)?;
        modes.local_modes.remove(LocalModes::ECHO | LocalModes::ECHONL);
        termios::tcsetattr(&theirs, OptionalActions::Now, &modes)?;
        termios::tcsetwinsize(
            &theirs,
            Winsize { ws_row: ROWS, ws_col: COLUMNS, ws_xpixel: 0, ws_ypixel: 0 },
        )?;
        Ok(Self { ours: ours.into(), theirs: theirs.into(), path })
    }

    /// A program that has stopped reading is found out by its silence.
    pub(super) fn type_keys(&self, keys: &str) {
        let _ = (&self.ours).write_all(keys.as_bytes());
    }

    /// Adds some of what has been printed to `output`, and says how much.
    pub(super) fn read(&self, output: &mut Vec<u8>) -> usize {
        let mut chunk = [0; 4096];
        let length = (&self.ours).read(&mut chunk).unwrap_or(0);
        output.extend_from_slice(&chunk[..length]);
        length
    }

    pub(super) fn await_output(&self, longest: Duration) -> bool {
        is_readable(&self.ours, longest)
    }

    /// On Linux, asking also delivers the keys that are still on their way.
    pub(super) fn has_unread_keys(&self) -> bool {
        is_readable(&self.theirs, Duration::ZERO)
    }

    /// Whether the program gets each key at once, and not a line at a time.
    pub(super) fn takes_single_keys(&self) -> bool {
        !self.modes().contains(LocalModes::ICANON)
    }

    /// Whether the program has turned the echo on again.
    pub(super) fn echoes(&self) -> bool {
        self.modes().contains(LocalModes::ECHO)
    }

    fn modes(&self) -> LocalModes {
        termios::tcgetattr(&self.theirs).map_or(LocalModes::ICANON, |modes| modes.local_modes)
    }
}

fn is_readable(file: &File, longest: Duration) -> bool {
    let mut files = [PollFd::new(file, PollFlags::IN)];
    let _ = poll(&mut files, Some(&Timespec::try_from(longest).unwrap_or_default()));
    files[0].revents().contains(PollFlags::IN)
}
