//! One run of a program on a pseudo-terminal.

use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ending::ending;
use super::silences::{LONG_SILENCE, SHORT_SILENCE, Silences};
use crate::driver::app::text::terminal::screen::{COLUMNS, KEPT_BYTES, ROWS, Screen};
use crate::driver::app::text::terminal::{End, Patience};
use crate::refusal::Refusal;
use crate::sandbox::{Activity, Launch, Pty, Stopwatch, Workspace};

/// The pauses between looks at a silent program grow from the one to the other.
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

enum Stop {
    Waiting,
    Ended(ExitStatus),
    TimedOut,
    Flooded,
}

pub(super) struct Run<'a> {
    pty: Pty,
    workspace: Arc<Workspace>,
    /// Whether only its silences tell that it waits.
    is_portable: bool,
    screen: Screen,
    silences: &'a Silences,
    /// How much of its busy time `silences` knows of.
    accounted: Duration,
}

impl<'a> Run<'a> {
    pub(super) fn start(
        workspace: Arc<Workspace>,
        launch: &Launch,
        silences: &'a Silences,
        is_portable: bool,
    ) -> Result<Self, Refusal> {
        let pty = Pty::start(&workspace, launch, ROWS, COLUMNS)?;
        Ok(Self {
            pty,
            workspace,
            is_portable,
            screen: Screen::default(),
            silences,
            accounted: Duration::ZERO,
        })
    }

    pub(super) fn time_used(&mut self) -> Option<Duration> {
        if self.is_portable { None } else { self.pty.time_used() }
    }

    /// What it prints until it first waits.
    pub(super) fn opening(&mut self, patience: Patience) -> Result<(String, End), Refusal> {
        let (output, stop) = self.listen(patience)?;
        Ok(self.report(&output, stop))
    }

    /// Types a line. A program that takes single keys gets Enter only if it does no more than repeat them.
    pub(super) fn answer(&mut self, line: &str, patience: Patience) -> Result<(String, End), Refusal> {
        let mut is_echoed = self.pty.echoes();
        if self.pty.takes_single_keys() && !line.is_empty() {
            self.pty.type_keys(line);
            let (output, stop) = self.listen(patience)?;
            let text = anstream::adapter::strip_bytes(&output).into_vec();
            is_echoed = !text.contains(&b'\n') && text.ends_with(line.as_bytes());
            let wants_more = is_echoed && self.pty.takes_single_keys();
            if !wants_more || !matches!(stop, Stop::Waiting) {
                let unechoed = output.strip_prefix(line.as_bytes()).filter(|_| self.pty.echoes());
                return Ok(self.report(unechoed.unwrap_or(&output), stop));
            }
            self.pty.type_keys("\r");
        } else {
            self.pty.type_keys(&format!("{line}\r"));
        }
        self.screen.enter();
        let (output, stop) = self.listen(patience)?;
        Ok(self.report(if is_echoed { without_echo(&output, line) } else { &output }, stop))
    }

    fn report(&mut self, output: &[u8], stop: Stop) -> (String, End) {
        let text = self.screen.show(output);
        let end = match stop {
            Stop::Waiting => End::Waiting,
            Stop::Ended(status) => ending(status, &self.workspace.as_at_home(&text)),
            Stop::TimedOut => End::TimedOut,
            Stop::Flooded => End::Flooded,
        };
        self.pty.trace(format_args!("{end:?}: {text}"));
        (text, end)
    }

    fn listen(&mut self, patience: Patience) -> Result<(Vec<u8>, Stop), Refusal> {
        let (started, mut output, mut printed) = (Instant::now(), Vec::new(), 0);
        let (mut last_sign, mut idle) = (started, Duration::ZERO);
        // Since when it has been in a silence that may be a wait for input.
        let mut doubt: Option<Instant> = None;
        // Known, and reported once the last of the output has been read.
        let mut stop = None;
        let mut stopwatch = Stopwatch::start(patience.wait);
        let stop = loop {
            let before = output.len();
            let length = self.pty.read(&mut output);
            printed += length;
            if printed > patience.max_bytes {
                break Stop::Flooded;
            } else if length > 0 {
                if doubt.take().is_some_and(|since| since.elapsed() > SHORT_SILENCE / 2) {
                    self.silences.went_on_after(&output[..before]);
                }
                if output.len() > 2 * KEPT_BYTES {
                    output.drain(..output.len() - KEPT_BYTES);
                }
                last_sign = Instant::now();
            } else if let Some(stop) = stop.take() {
                break stop;
            } else {
                let paused = Instant::now();
                if !self.pty.await_output((last_sign.elapsed() / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)) {
                    let activity = self.activity();
                    idle += if matches!(activity, Activity::Working | Activity::Reading) {
                        Duration::ZERO
                    } else {
                        paused.elapsed()
                    };
                    stop = self.judge(activity, &mut doubt, &output)?;
                }
            }
            let may_be_waiting = doubt.is_some() && started.elapsed() < patience.wait.timeout + LONG_SILENCE;
            if stop.is_none() && self.pty.has_run_out(&mut stopwatch)? && !may_be_waiting {
                break Stop::TimedOut;
            }
        };
        self.account(idle, started.elapsed().saturating_sub(idle));
        Ok((output, stop))
    }

    /// Time awake includes waits for a processor, so the time on one is better where it is known.
    fn account(&mut self, idle: Duration, awake: Duration) {
        let used = self.silences.sleeps().then(|| self.time_used()).flatten();
        let busy = used.map_or(awake, |used| used.saturating_sub(self.accounted));
        self.accounted += busy;
        self.silences.spent(idle, busy);
    }

    fn activity(&mut self) -> Activity {
        let has_unread_keys = self.pty.has_unread_keys();
        match if self.is_portable { Activity::Unseen } else { self.pty.activity() } {
            Activity::Sleeping => Activity::Sleeping,
            _ if has_unread_keys => Activity::Working,
            activity => activity,
        }
    }

    /// Whether a silent program has stopped, and how.
    fn judge(
        &self,
        activity: Activity,
        doubt: &mut Option<Instant>,
        output: &[u8],
    ) -> Result<Option<Stop>, Refusal> {
        if activity == Activity::Reading {
            return Ok(Some(Stop::Waiting));
        }
        let status = self.pty.exit_status()?;
        Ok(status
            .map(Stop::Ended)
            .or_else(|| self.is_done_with(activity, doubt, output).then_some(Stop::Waiting)))
    }

    /// Whether its silence has lasted long enough to be a wait for input.
    fn is_done_with(&self, activity: Activity, doubt: &mut Option<Instant>, output: &[u8]) -> bool {
        match activity {
            Activity::Restless | Activity::Unseen => {}
            // A timer that ticks for ever wakes it for moments.
            Activity::Working if doubt.is_some() => return false,
            _ => {
                *doubt = None;
                return false;
            }
        }
        if doubt.get_or_insert_with(Instant::now).elapsed() < self.silences.telling_silence(output) {
            return false;
        }

        *doubt = None;
        let goes_on =
            activity == Activity::Unseen && self.pty.is_at_work() || self.pty.await_output(Duration::ZERO);
        if !goes_on {
            self.silences.stayed_silent_after(output);
        }
        !goes_on
    }
}

/// `output` without a first line that only repeats what was typed.
fn without_echo<'a>(output: &'a [u8], line: &str) -> &'a [u8] {
    let Some(end) = output.iter().position(|&byte| byte == b'\n') else { return output };
    let first = anstream::adapter::strip_bytes(&output[..end]).into_vec();
    let first = first.trim_ascii();
    if first.is_empty() || first == line.as_bytes() { &output[end + 1..] } else { output }
}
