//! A child process that is talked to in lines.

use std::io::{Read, Write};
use std::process::{ChildStdin, ExitStatus, Stdio};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rustix::process::Signal;

use super::child::{Child, in_a_session};
use super::guard::signal_group;
use super::launch::Launch;
use super::output::Output;
use super::stopwatch::Stopwatch;
use super::workspace::Workspace;
use crate::refusal::Refusal;
use crate::sync::lock;
use crate::text::excerpt;
use crate::trace::{Event, trace};

/// How much of the end of the error output is kept, and shown.
const TAIL_BYTES: usize = 4096;
const TAIL_LINES: usize = 6;
const TAIL_COLUMNS: usize = 200;

/// How often to look for the exit of a process whose own children hold its output open.
const POLL: Duration = Duration::from_millis(50);

/// Why no further line came.
pub(crate) enum Silence {
    Exited(ExitStatus),
    TimedOut,
}

/// Dropping it kills the process and all that it started.
pub(crate) struct Process {
    child: Child,
    input: Option<ChildStdin>,
    output: Output,
    errors: Arc<Mutex<Vec<u8>>>,
    error_reader: JoinHandle<()>,
    workspace: Arc<Workspace>,
}

impl Process {
    pub(crate) fn start(workspace: Arc<Workspace>, launch: &Launch) -> Result<Self, Refusal> {
        let (child, (input, output, error_output)) = workspace.spawn(launch, None, |mut command| {
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            in_a_session(command).spawn()
        })?;
        let (output, error_output) = output.zip(error_output).expect("both are piped");

        let errors = Arc::<Mutex<Vec<u8>>>::default();
        let tail = Arc::clone(&errors);
        let error_reader = thread::spawn(move || keep_tail(error_output, &tail));
        Ok(Self { child, input, output: Output::new(output), errors, error_reader, workspace })
    }

    pub(crate) fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// A process that has stopped reading is found out by its silence.
    pub(crate) fn send(&mut self, text: &str) {
        trace(Event::Typed(self.child.id()), format_args!("{}", text.trim_end()));
        if let Some(input) = &mut self.input {
            let _ = input.write_all(text.as_bytes());
        }
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line of its output, or why none came.
    pub(crate) fn next_line(
        &mut self,
        stopwatch: &mut Stopwatch,
    ) -> Result<Result<String, Silence>, Refusal> {
        let (mut exit, mut pause) = (None, Duration::from_micros(50));
        while !self.has_run_out(stopwatch)? {
            match (self.output.line_within(POLL), exit) {
                (Ok(line), _) => {
                    trace(Event::Seen(self.child.id()), format_args!("{line}"));
                    return Ok(Ok(line));
                }
                // What it wrote before it exited has had time to arrive.
                (Err(_), Some(_)) => break,
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(pause),
                (Err(RecvTimeoutError::Timeout), None) => {}
            }
            pause = POLL.min(pause * 2);
            exit = self.exit_status()?;
        }
        let end = exit.map_or("a time-out".to_owned(), |status| status.to_string());
        trace(Event::Seen(self.child.id()), format_args!("{end}"));
        Ok(Err(exit.map_or(Silence::TimedOut, Silence::Exited)))
    }

    pub(crate) fn has_run_out(&self, stopwatch: &mut Stopwatch) -> Result<bool, Refusal> {
        stopwatch.has_run_out(self.child.id())
    }

    pub(crate) fn exit_status(&self) -> Result<Option<ExitStatus>, Refusal> {
        self.child.exit_status()
    }

    /// For a process that is talked to by other means than its pipes.
    pub(crate) fn trace(&self, event: fn(u32) -> Event, text: &[u8]) {
        trace(event(self.child.id()), format_args!("{}", text.escape_ascii()));
    }

    /// Sends its whole group SIGURG, which only a process that asks for it takes notice of.
    pub(crate) fn interrupt(&self) {
        signal_group(self.child.id(), Signal::URG);
    }

    pub(crate) fn forget_errors(&self) {
        lock(&self.errors).clear();
    }

    /// The last lines of its error output, after a moment for them to arrive.
    pub(crate) fn errors(&self) -> String {
        let patience = if matches!(self.exit_status(), Ok(Some(_))) { 200 } else { 2 };
        for _ in (0..patience).take_while(|_| !self.error_reader.is_finished()) {
            thread::sleep(Duration::from_millis(1));
        }
        let text = String::from_utf8_lossy(&lock(&self.errors)).replace('\t', "    ");
        let text = self.workspace.as_at_home(&text);
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = lines[lines.len().saturating_sub(TAIL_LINES)..].iter();
        last.map(|line| excerpt(line, TAIL_COLUMNS)).collect::<Vec<_>>().join("\n")
    }
}

fn keep_tail(mut output: impl Read, tail: &Mutex<Vec<u8>>) {
    let mut chunk = [0; TAIL_BYTES];
    while let Ok(length @ 1..) = output.read(&mut chunk) {
        let mut tail = lock(tail);
        tail.extend(&chunk[..length]);
        let excess = tail.len().saturating_sub(TAIL_BYTES);
        tail.drain(..excess);
    }
}
