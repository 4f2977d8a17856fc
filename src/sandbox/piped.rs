//! A child process that is talked to in lines.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::children::Child;
use super::output::Output;
use crate::text::excerpt;

/// How much of the end of the error output is kept, and shown.
const TAIL_BYTES: usize = 4096;
const TAIL_LINES: usize = 6;
const TAIL_COLUMNS: usize = 200;

/// How often to look for the exit of a process whose own children hold its output open.
const POLL: Duration = Duration::from_millis(50);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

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
}

impl Process {
    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (child, (input, output, error_output)) = Child::spawn(command)?;
        let (output, error_output) = output.zip(error_output).expect("both are piped");

        let errors = Arc::<Mutex<Vec<u8>>>::default();
        let tail = Arc::clone(&errors);
        let error_reader = thread::spawn(move || keep_tail(error_output, &tail));
        Ok(Self { child, input, output: Output::new(output), errors, error_reader })
    }

    pub(super) fn id(&self) -> u32 {
        self.child.id()
    }

    /// A process that has stopped reading is found out by its silence.
    pub(crate) fn send(&mut self, text: &str) {
        if let Some(input) = &mut self.input {
            let _ = input.write_all(text.as_bytes());
        }
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    pub(crate) fn next_line(&mut self, deadline: Instant) -> Result<String, Silence> {
        let (mut exit, mut pause) = (None, Duration::from_micros(50));
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.output.line_within(left.min(POLL)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) if exit.is_none() => thread::sleep(pause),
                // What it wrote before it exited has had time to arrive.
                Err(_) => exit.map_or(Ok(()), |status| Err(Silence::Exited(status)))?,
            }
            pause = POLL.min(pause * 2);
            exit = self.child.exit_status();
        }
        Err(exit.map_or(Silence::TimedOut, Silence::Exited))
    }

    pub(crate) fn forget_errors(&self) {
        lock(&self.errors).clear();
    }

    /// The last lines of its error output, after a moment for them to arrive.
    pub(crate) fn errors(&self) -> String {
        let patience = if self.child.exit_status().is_some() { 200 } else { 2 };
        for _ in (0..patience).take_while(|_| !self.error_reader.is_finished()) {
            thread::sleep(Duration::from_millis(1));
        }
        let text = String::from_utf8_lossy(&lock(&self.errors)).replace('\t', "    ");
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
