//! A child's standard output, line by line and with a limit on each wait.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::process::ChildStdout;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use pipe::TimedPipe;

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 1024 * 1024;

pub(super) struct Output {
    pipe: BufReader<TimedPipe>,
    /// As much of the next line as has come.
    unfinished: Vec<u8>,
}

impl Output {
    pub(super) fn new(output: ChildStdout) -> Self {
        Self { pipe: BufReader::new(TimedPipe::new(output)), unfinished: Vec::new() }
    }

    /// The next line, trimmed. The last one needs no line break.
    pub(super) fn line_within(&mut self, wait: Duration) -> Result<String, RecvTimeoutError> {
        self.pipe.get_mut().deadline = Instant::now() + wait;
        if self.finish_line().is_err_and(|cause| cause.kind() == ErrorKind::TimedOut) {
            return Err(RecvTimeoutError::Timeout);
        }
        match std::mem::take(&mut self.unfinished) {
            line if line.is_empty() => Err(RecvTimeoutError::Disconnected),
            line => Ok(String::from_utf8_lossy(&line).trim().to_owned()),
        }
    }

    fn finish_line(&mut self) -> io::Result<()> {
        let room = MAX_LINE_BYTES - self.unfinished.len();
        self.pipe.by_ref().take(room as u64).read_until(b'\n', &mut self.unfinished)?;
        if self.unfinished.len() == MAX_LINE_BYTES && !self.unfinished.ends_with(b"\n") {
            self.pipe.skip_until(b'\n')?;
        }
        Ok(())
    }
}

/// The waiting thread reads for itself, since waking another costs more than a quick bot's answer.
#[cfg(unix)]
mod pipe {
    use std::io::{self, ErrorKind, Read};
    use std::process::ChildStdout;
    use std::time::Instant;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    pub(super) struct TimedPipe {
        output: ChildStdout,
        pub(super) deadline: Instant,
    }

    impl TimedPipe {
        pub(super) fn new(output: ChildStdout) -> Self {
            Self { output, deadline: Instant::now() }
        }
    }

    impl Read for TimedPipe {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let left = self.deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
            let left = Timespec::try_from(left).map_err(io::Error::other)?;
            match poll(&mut [PollFd::new(&self.output, PollFlags::IN)], Some(&left))? {
                0 => Err(ErrorKind::TimedOut.into()),
                _ => self.output.read(buffer),
            }
        }
    }
}

/// A pipe cannot be waited on here, so a thread of its own reads it.
#[cfg(not(unix))]
mod pipe {
    use std::io::{self, Cursor, ErrorKind, Read};
    use std::process::ChildStdout;
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
    use std::time::Instant;

    pub(super) struct TimedPipe {
        chunks: Receiver<Vec<u8>>,
        at_hand: Cursor<Vec<u8>>,
        pub(super) deadline: Instant,
    }

    impl TimedPipe {
        pub(super) fn new(mut output: ChildStdout) -> Self {
            let (sender, chunks) = mpsc::sync_channel(1);
            std::thread::spawn(move || {
                let mut chunk = [0; 8192];
                while let Ok(length @ 1..) = output.read(&mut chunk)
                    && sender.send(chunk[..length].to_vec()).is_ok()
                {}
            });
            Self { chunks, at_hand: Cursor::default(), deadline: Instant::now() }
        }
    }

    impl Read for TimedPipe {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if let length @ 1.. = self.at_hand.read(buffer)? {
                return Ok(length);
            }
            let left = self.deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
            self.at_hand = match self.chunks.recv_timeout(left) {
                Ok(chunk) => Cursor::new(chunk),
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::TimedOut.into()),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            };
            self.at_hand.read(buffer)
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    #[test]
    fn a_line_survives_a_time_out_and_is_cut_at_the_limit() {
        let script =
            "printf be; read go; echo 'gun '; head -c 3000000 /dev/zero | tr '\\0' x; printf '\\nlast'";
        let mut command = Command::new("sh");
        let mut child =
            command.args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = Output::new(child.stdout.take().unwrap());
        while output.unfinished.is_empty() {
            assert_eq!(output.line_within(Duration::from_millis(5)), Err(RecvTimeoutError::Timeout));
        }
        drop(child.stdin.take());
        assert_eq!(output.line_within(LONG).unwrap(), "begun");
        assert_eq!(output.line_within(LONG).unwrap().len(), MAX_LINE_BYTES);
        assert_eq!(output.line_within(LONG).unwrap(), "last");
        assert_eq!(output.line_within(LONG), Err(RecvTimeoutError::Disconnected));
        child.wait().unwrap();
    }
}
