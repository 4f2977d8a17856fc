//! One interpreter with a game in it. `ttt_console.py` describes what passes between us.

use std::process::ExitStatus;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;

use super::PythonGame;
use crate::driver::app::text::terminal::screen::Screen;
use crate::driver::app::text::terminal::{Draws, End, Exchange, Patience};
use crate::driver::scratch::Scratch;
use crate::driver::settings::Wait;
use crate::explore::{Dice, DriverError, StateId};
use crate::game::Fraction;
use crate::lang::agent::{WireDice, next_message};
use crate::sandbox::{Process, Silence};
use crate::text::printable_lines;

/// The loader keeps the time itself, and so outlives a time-out. It is killed if it is this much later.
const GRACE: Duration = Duration::from_secs(if cfg!(unix) { 3 } else { 1 });

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Fatal(String),
    Printed(String),
    /// The game has taken the next line.
    Typed(()),
    Reply(Reply),
}

#[derive(Deserialize)]
struct Reply {
    end: WireEnd,
    state: String,
    /// Whether a later request may come back to this moment.
    is_kept: bool,
    /// Whether a later request may come back to the start.
    restarts: bool,
    hash_order: bool,
    interpreter: String,
    seconds: Option<f64>,
    draws: WireDraws,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum WireEnd {
    Waiting,
    Exited,
    Crashed(String),
    TimedOut,
    Flooded,
}

#[derive(Deserialize)]
struct WireDraws {
    dice: WireDice,
    weight: (u64, u64),
    next: Option<WireDice>,
    count: u64,
    chance: Option<String>,
}

/// The end of an exchange.
struct Moment {
    /// `None` if the game had ended.
    memory: Option<StateId>,
    is_kept: bool,
    /// How many outputs there had been.
    outputs: usize,
}

pub(super) struct Run<'a> {
    game: &'a PythonGame,
    process: Process,
    _scratch: Scratch,
    is_alive: bool,
    restarts: bool,
    /// Those of the present line of play. The loader counts them from 1.
    moments: Vec<Moment>,
    /// All that was printed in it, escape codes and all, from one wait to the next.
    outputs: Vec<String>,
    screen: Screen,
}

impl<'a> Run<'a> {
    pub(super) fn start(game: &'a PythonGame, edition: u32, patience: Patience) -> Result<Self, DriverError> {
        let scratch = Scratch::copy_of(&game.folder, &game.file)?;
        let inside = game.file.strip_prefix(&game.folder).unwrap_or(&game.file);
        let config = json!({
            "path": scratch.path().join(inside).to_string_lossy(),
            "folder": scratch.path().to_string_lossy(),
            "origin": game.folder.to_string_lossy(),
            "seconds": patience.wait.timeout.as_secs_f64(),
            "max_bytes": patience.max_bytes,
        });
        Ok(Self {
            game,
            process: game.interpreter.spawn(&config, edition + 1)?,
            _scratch: scratch,
            is_alive: true,
            restarts: true,
            moments: Vec::new(),
            outputs: Vec::new(),
            screen: Screen::default(),
        })
    }

    pub(super) fn is_alive(&self) -> bool {
        self.is_alive
    }

    pub(super) fn has_ended(&self) -> bool {
        self.moments.last().is_some_and(|moment| moment.memory.is_none())
    }

    pub(super) fn restarted(mut self) -> Option<Self> {
        self.keep_moments(0);
        self.restarts.then_some(self)
    }

    pub(super) fn resume(&mut self, memory: StateId) -> bool {
        let latest = self.moments.len();
        let mut numbered = self.moments.iter().zip(1..latest + 1);
        let found = numbered
            .rfind(|&(moment, number)| moment.memory == Some(memory) && (moment.is_kept || number == latest));
        found.map(|(_, number)| number).inspect(|&number| self.keep_moments(number)).is_some()
    }

    fn keep_moments(&mut self, count: usize) {
        if count < self.moments.len() {
            self.moments.truncate(count);
            self.outputs.truncate(self.moments.last().map_or(0, |moment| moment.outputs));
            self.screen = Screen::default();
            self.show_from(0);
        }
    }

    /// Puts the outputs from `first` on the screen, and gives the text of each.
    fn show_from(&mut self, first: usize) -> Vec<String> {
        let mut texts = Vec::new();
        for (index, output) in self.outputs.iter().enumerate().skip(first) {
            if index > 0 {
                self.screen.enter();
            }
            texts.push(self.screen.show(output.as_bytes()));
        }
        texts
    }

    pub(super) fn type_lines(
        &mut self,
        lines: &[String],
        dice: &Dice,
        patience: Patience,
    ) -> Result<Exchange, DriverError> {
        let request = json!({
            "from": self.moments.len(),
            "lines": lines,
            "dice": WireDice::from(dice),
            "seconds": patience.wait.timeout.as_secs_f64(),
            "max_bytes": patience.max_bytes,
        });
        self.process.send(&format!("{request}\n"));
        let first = self.outputs.len();
        if first == 0 {
            self.outputs.push(String::new());
        }
        let answer = self.listen(patience.wait)?;
        let outputs = self.show_from(first);
        Ok(match answer {
            Ok(reply) => self.read(reply, outputs),
            Err(silence) => self.lost(&silence, outputs, dice),
        })
    }

    fn listen(&mut self, wait: Wait) -> Result<Result<Reply, Silence>, DriverError> {
        loop {
            let until = if wait.is_cut_short { wait.until } else { Instant::now() + wait.timeout + GRACE };
            match next_message(&mut self.process, until)? {
                Ok(Message::Fatal(cause)) => return Err(DriverError(printable_lines(&cause))),
                Ok(Message::Printed(text)) => self.outputs.last_mut().into_iter().for_each(|it| *it += &text),
                Ok(Message::Typed(())) => self.outputs.push(String::new()),
                Ok(Message::Reply(reply)) => return Ok(Ok(reply)),
                Err(silence) => return Ok(Err(silence)),
            }
        }
    }

    fn read(&mut self, reply: Reply, outputs: Vec<String>) -> Exchange {
        let Reply { end, state, is_kept, restarts, hash_order, interpreter, seconds, draws } = reply;
        let (end, memory) = (End::from(end), StateId::of(state));
        self.game.interpreter.is_at(&interpreter);
        self.game.has_editions.fetch_or(hash_order, Relaxed);
        self.game.rewinds.fetch_and(is_kept, Relaxed);

        // The start is kept as it went, so one that was cut off would be cut off again, however patient we are.
        let was_cut_off = matches!(end, End::TimedOut | End::Flooded) && self.outputs.len() == 1;
        self.restarts = restarts && !was_cut_off;
        let waiting = (end == End::Waiting).then_some(memory);
        self.moments.push(Moment { memory: waiting, is_kept, outputs: self.outputs.len() });
        let thinking = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Exchange { outputs, end, memory: Some(memory), draws: Some(draws.into()), thinking }
    }

    /// The interpreter has died or hangs, and what it drew is not known.
    fn lost(&mut self, silence: &Silence, outputs: Vec<String>, dice: &Dice) -> Exchange {
        self.is_alive = false;
        let end = match *silence {
            Silence::TimedOut => End::TimedOut,
            Silence::Exited(status) => self.death(status),
        };
        let chance = Some("it stopped before its dice could be read".to_owned());
        let draws =
            Draws { dice: dice.clone(), weight: Fraction::ONE, next: dice.next_roll(), drew: false, chance };
        Exchange { outputs, end, memory: None, draws: Some(draws), thinking: None }
    }

    fn death(&self, status: ExitStatus) -> End {
        let cause = format!("the interpreter ended ({status})\n{}", self.process.errors());
        if status.success() { End::Exited } else { End::Crashed(cause.trim_end().to_owned()) }
    }
}

impl From<WireEnd> for End {
    fn from(end: WireEnd) -> Self {
        match end {
            WireEnd::Waiting => Self::Waiting,
            WireEnd::Exited => Self::Exited,
            WireEnd::Crashed(cause) => Self::Crashed(printable_lines(&cause)),
            WireEnd::TimedOut => Self::TimedOut,
            WireEnd::Flooded => Self::Flooded,
        }
    }
}

impl From<WireDraws> for Draws {
    fn from(WireDraws { dice, weight: (part, whole), next, count, chance }: WireDraws) -> Self {
        let weight = Fraction::new(part.into(), whole.max(1).into());
        Self { dice: dice.into(), weight, next: next.map(Dice::from), drew: count > 0, chance }
    }
}
