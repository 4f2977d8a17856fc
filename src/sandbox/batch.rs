//! A child process that gets no input and runs to its end, as a compiler does.

use std::io::Read;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use super::child::in_a_session;
use super::deadline::Wait;
use super::launch::Launch;
use super::stopwatch::Stopwatch;
use super::workspace::Workspace;
use crate::refusal::Refusal;
use crate::trace::{Event, trace};

const MAX_LOG_BYTES: u64 = 1 << 20;

impl Workspace {
    /// Runs a tool to its end, and gives all that it printed: as an error if it fails.
    pub(crate) fn run(&self, launch: &Launch, wait: Wait) -> Result<Result<String, String>, Refusal> {
        let log = tempfile::NamedTempFile::new_in(self.path()).map_err(Refusal::Scratch)?;
        let (child, _) = self.spawn(launch, None, |mut command| {
            command
                .stdin(Stdio::null())
                .stdout(log.as_file().try_clone()?)
                .stderr(log.as_file().try_clone()?);
            in_a_session(command).spawn()
        })?;

        let mut stopwatch = Stopwatch::start(wait);
        let status = loop {
            match child.exit_status()? {
                Some(status) => break status,
                None if stopwatch.has_run_out(child.id())? => {
                    return Ok(Err(format!("{launch} was still at work after {} s", wait.seconds())));
                }
                None => thread::sleep(Duration::from_millis(2)),
            }
        };
        let mut printed = Vec::new();
        log.reopen()
            .and_then(|log| log.take(MAX_LOG_BYTES).read_to_end(&mut printed))
            .map_err(Refusal::Scratch)?;
        let printed = self.as_at_home(&String::from_utf8_lossy(&printed));
        trace(Event::Seen(child.id()), format_args!("{status}: {printed}"));
        Ok(if status.success() { Ok(printed) } else { Err(printed) })
    }
}
