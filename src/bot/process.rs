//! A child process that cannot outlive us, stall us or fill our memory.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::text::excerpt;

/// The rest of a longer line of output is dropped.
const MAX_LINE_BYTES: u64 = 64 * 1024;
const MAX_WAITING_LINES: usize = 64;

/// How much of the end of the error output is kept, and shown.
const TAIL_BYTES: usize = 4096;
const TAIL_LINES: usize = 6;
const TAIL_COLUMNS: usize = 200;

/// How often to look for the exit of a process whose own children hold its output open.
const POLL: Duration = Duration::from_millis(50);

/// Every live child, by process id. Each leads a group of its own, which is killed as one.
static CHILDREN: Mutex<BTreeMap<u32, Box<dyn ChildWrapper>>> = Mutex::new(BTreeMap::new());

/// For a signal handler. The lock is kept, so no new child can start, and no thread
/// can go on to report a killed bot as a crash.
pub(crate) fn kill_all_and_exit(status: i32) -> ! {
    let mut children = lock(&CHILDREN);
    children.values_mut().for_each(|child| drop(child.start_kill()));
    std::process::exit(status)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Why no further line came.
pub(super) enum Silence {
    Exited(ExitStatus),
    TimedOut,
}

/// Dropping it kills the process and all that it started.
pub(super) struct Process {
    id: u32,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    errors: Arc<Mutex<Vec<u8>>>,
    error_reader: JoinHandle<()>,
}

impl Process {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut children = lock(&CHILDREN);
        let mut child = command.spawn()?;
        let (id, input) = (child.id(), child.stdin().take());
        let (output, error_output) =
            child.stdout().take().zip(child.stderr().take()).expect("both are piped");
        children.insert(id, child);
        drop(children);

        let (sender, lines) = mpsc::sync_channel(MAX_WAITING_LINES);
        thread::spawn(move || read_lines(output).try_for_each(|line| sender.send(line)));
        let errors = Arc::<Mutex<Vec<u8>>>::default();
        let tail = Arc::clone(&errors);
        let error_reader = thread::spawn(move || keep_tail(error_output, &tail));
        Ok(Self { id, input, lines, errors, error_reader })
    }

    /// A process that has stopped reading is found out by its silence.
    pub(super) fn send(&mut self, text: &str) {
        if let Some(input) = &mut self.input {
            let _ = input.write_all(text.as_bytes());
        }
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    pub(super) fn next_line(&mut self, deadline: Instant) -> Result<String, Silence> {
        let (mut exit, mut pause) = (None, Duration::from_micros(50));
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left.min(POLL)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) if exit.is_none() => thread::sleep(pause),
                // What it wrote before it exited has had time to arrive.
                Err(_) => exit.map_or(Ok(()), |status| Err(Silence::Exited(status)))?,
            }
            pause = POLL.min(pause * 2);
            exit = self.exit_status();
        }
        Err(exit.map_or(Silence::TimedOut, Silence::Exited))
    }

    /// If the process has exited, this also kills what it left running.
    fn exit_status(&self) -> Option<ExitStatus> {
        let mut children = lock(&CHILDREN);
        let child = children.get_mut(&self.id)?;
        child.try_wait().ok()?.inspect(|_| drop(child.start_kill()))
    }

    pub(super) fn forget_errors(&self) {
        lock(&self.errors).clear();
    }

    /// The last lines of its error output, after a moment for them to arrive.
    pub(super) fn errors(&self) -> String {
        let patience = if self.exit_status().is_some() { 200 } else { 2 };
        for _ in (0..patience).take_while(|_| !self.error_reader.is_finished()) {
            thread::sleep(Duration::from_millis(1));
        }
        let text = String::from_utf8_lossy(&lock(&self.errors)).replace('\t', "    ");
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = lines[lines.len().saturating_sub(TAIL_LINES)..].iter();
        last.map(|line| excerpt(line, TAIL_COLUMNS)).collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let killed = lock(&CHILDREN).remove(&self.id).map(|mut child| {
            let _ = child.start_kill();
            child
        });
        if let Some(mut child) = killed {
            let _ = child.wait();
        }
    }
}

fn read_lines(output: impl Read) -> impl Iterator<Item = String> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            output.skip_until(b'\n').ok()?;
        }
        (length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned())
    })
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
