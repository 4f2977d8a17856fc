//! One run of a program on a pseudo-terminal.

use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::activity::{Activity, Watch};
use super::ending::ending;
use super::pty::Pty;
use super::recipe::{Recipe, Runtime};
use super::silences::{self, LONG_SILENCE, SHORT_SILENCE, Silences};
use crate::driver::app::text::terminal::End;
use crate::driver::app::text::terminal::screen::{KEPT_BYTES, Screen};
use crate::sandbox::Child;

/// The pauses between looks at a silent program grow from the one to the other.
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

/// Opening its terminal by name makes that the program's `/dev/tty`.
const TAKE_TERMINAL: &str = r#"exec "$@" 0<>"$0""#;

/// What a program may do before it next waits for input.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) until: Instant,
    pub(super) max_bytes: usize,
}

enum Stop {
    Waiting,
    Ended(ExitStatus),
    TimedOut,
    Flooded,
}

pub(super) struct Run<'a> {
    child: Child,
    pty: Pty,
    /// `None` where only the portable way is to be used.
    watch: Option<Watch>,
    screen: Screen,
    /// The start of paths in the scratch folder, which mean nothing to the user.
    scratch: String,
    silences: &'a Silences,
    /// How much of its busy time `silences` knows of.
    accounted: Duration,
}

impl<'a> Run<'a> {
    pub(super) fn start(
        recipe: &Recipe,
        folder: &Path,
        silences: &'a Silences,
        is_portable: bool,
    ) -> io::Result<Self> {
        let pty = Pty::open()?;
        let (child, _) = Child::spawn(command(recipe, folder, &pty)?)?;
        child.limit(matches!(recipe.runtime, Runtime::Built | Runtime::Preloaded(_)));
        let watch = (!is_portable).then(|| Watch::new(child.id(), &pty.path));
        let scratch = format!("{}/", folder.display());
        Ok(Self {
            child,
            pty,
            watch,
            screen: Screen::default(),
            scratch,
            silences,
            accounted: Duration::ZERO,
        })
    }

    pub(super) fn time_used(&mut self) -> Option<Duration> {
        self.watch.as_mut()?.time_used()
    }

    /// What it prints until it first waits.
    pub(super) fn opening(&mut self, bounds: Bounds) -> (String, End) {
        let (output, stop) = self.listen(bounds);
        self.report(&output, stop)
    }

    /// Types a line. A program that takes single keys gets Enter only if it does no more than repeat them.
    pub(super) fn answer(&mut self, line: &str, bounds: Bounds) -> (String, End) {
        let mut is_echoed = self.pty.echoes();
        if self.pty.takes_single_keys() && !line.is_empty() {
            self.pty.type_keys(line);
            let (output, stop) = self.listen(bounds);
            let text = anstream::adapter::strip_bytes(&output).into_vec();
            is_echoed = !text.contains(&b'\n') && text.ends_with(line.as_bytes());
            let wants_more = is_echoed && self.pty.takes_single_keys();
            if !wants_more || !matches!(stop, Stop::Waiting) {
                return self.report(
                    output.strip_prefix(line.as_bytes()).filter(|_| self.pty.echoes()).unwrap_or(&output),
                    stop,
                );
            }
            self.pty.type_keys("\r");
        } else {
            self.pty.type_keys(&format!("{line}\r"));
        }
        self.screen.enter();
        let (output, stop) = self.listen(bounds);
        self.report(if is_echoed { without_echo(&output, line) } else { &output }, stop)
    }

    fn report(&mut self, output: &[u8], stop: Stop) -> (String, End) {
        let text = self.screen.show(output);
        let end = match stop {
            Stop::Waiting => End::Waiting,
            Stop::Ended(status) => ending(status, &text.replace(&self.scratch, "")),
            Stop::TimedOut => End::TimedOut,
            Stop::Flooded => End::Flooded,
        };
        (text, end)
    }

    fn listen(&mut self, bounds: Bounds) -> (Vec<u8>, Stop) {
        let (started, mut output, mut printed) = (Instant::now(), Vec::new(), 0);
        let (mut last_sign, mut idle) = (started, Duration::ZERO);
        // Since when it has been in a silence that may be a wait for input.
        let mut doubt: Option<Instant> = None;
        // Known, and reported once the last of the output has been read.
        let mut stop = None;
        let stop = loop {
            let before = output.len();
            let length = self.pty.read(&mut output);
            printed += length;
            if printed > bounds.max_bytes {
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
                    stop = self.judge(activity, &mut doubt, &output);
                }
            }
            let grace = if doubt.is_some() { LONG_SILENCE } else { Duration::ZERO };
            if stop.is_none() && Instant::now() > bounds.until + grace {
                break Stop::TimedOut;
            }
        };
        self.account(idle, started.elapsed().saturating_sub(idle));
        (output, stop)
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
        match self.watch.as_mut().map_or(Activity::Unseen, Watch::activity) {
            Activity::Sleeping => Activity::Sleeping,
            _ if has_unread_keys => Activity::Working,
            activity => activity,
        }
    }

    /// Whether a silent program has stopped, and how.
    fn judge(&self, activity: Activity, doubt: &mut Option<Instant>, output: &[u8]) -> Option<Stop> {
        if activity == Activity::Reading {
            return Some(Stop::Waiting);
        }
        if let Some(status) = self.child.exit_status() {
            return Some(Stop::Ended(status));
        }
        match activity {
            Activity::Restless | Activity::Unseen => {}
            // A timer that ticks for ever wakes it for moments.
            Activity::Working if doubt.is_some() => return None,
            _ => {
                *doubt = None;
                return None;
            }
        }
        if doubt.get_or_insert_with(Instant::now).elapsed() < self.silences.telling_silence(output) {
            return None;
        }
        *doubt = None;
        if activity == Activity::Unseen && silences::is_at_work(self.child.id())
            || self.pty.await_output(Duration::ZERO)
        {
            return None;
        }
        self.silences.stayed_silent_after(output);
        Some(self.child.exit_status().map_or(Stop::Waiting, Stop::Ended))
    }
}

fn command(recipe: &Recipe, folder: &Path, pty: &Pty) -> io::Result<Command> {
    let mut command =
        Command::new(if recipe.runtime == Runtime::Built { &*recipe.command[0] } else { "/bin/sh".as_ref() });
    match &recipe.runtime {
        Runtime::Built => &mut command,
        Runtime::Preloaded(shim) => command
            .arg("-c")
            .arg(format!("export LD_PRELOAD=\"$TTT_SHIM\"; {TAKE_TERMINAL}"))
            .env("TTT_SHIM", shim),
        _ => command.args(["-c", TAKE_TERMINAL]),
    };
    if recipe.runtime != Runtime::Built {
        command.arg(&pty.path).args(&recipe.command);
    }
    command
        .current_dir(folder)
        .env("PWD", folder)
        .env("TERM", "xterm")
        .env_remove("COLUMNS")
        .env_remove("LINES");
    command.env("TTT_CLOCK", fastrand::u64(..).to_string());
    command.env("PYTHONIOENCODING", "utf-8:replace").env("PYTHONDONTWRITEBYTECODE", "1");
    command.stdin(pty.theirs.try_clone()?).stdout(pty.theirs.try_clone()?).stderr(pty.theirs.try_clone()?);
    Ok(command)
}

/// `output` without a first line that only repeats what was typed.
fn without_echo<'a>(output: &'a [u8], line: &str) -> &'a [u8] {
    let Some(end) = output.iter().position(|&byte| byte == b'\n') else { return output };
    let first = anstream::adapter::strip_bytes(&output[..end]).into_vec();
    let first = first.trim_ascii();
    if first.is_empty() || first == line.as_bytes() { &output[end + 1..] } else { output }
}
