//! A child's standard output, line by line and with a limit on each wait.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::process::ChildStdout;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 1024 * 1024;

pub(super) struct Output {
    pipe: BufReader<TimedPipe>,
    /// As much of the next line as has come.
    unfinished: Vec<u8>,
}

impl Output {
    pub(super) fn new(output: ChildStdout) -> Self {
        Self { pipe: BufReader::new(TimedPipe { output, deadline: Instant::now() }), unfinished: Vec::new() }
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
struct TimedPipe {
    output: ChildStdout,
    deadline: Instant,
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

#[cfg(test)]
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
