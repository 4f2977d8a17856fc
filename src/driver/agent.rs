//! The one protocol of every agent, which is our code inside a bot's process.
//!
//! An agent gets its orders as an argument, and each request as a line, both in JSON. It answers with
//! [`Message`]s.
//!
//! It keeps a stack of *moments*, of which the first is the fresh start. A request names the moment to play
//! `from`, which drops those above it, and lists `dice`. The agent plays a turn with each in order, and stops
//! after one that changes the bot's state, since that state is the next moment. It also stops where the rest
//! would be of no use: after a roll that drew nothing, or a script whose draws had other `options` than were
//! foreseen or showed a state. How a script is followed is told at [`Dice`](crate::explore::Dice), and what is reported of it in
//! `explore/draws.rs`.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value, json};

use super::protocol::with_shape;
use crate::explore::Draws;
use crate::game::Shape;
use crate::lang::{Program, Runnable};
use crate::refusal::Refusal;
use crate::sandbox::{Process, Silence, Stopwatch, Wait};
use crate::sync::lock;
use crate::text::{printable, printable_lines, shown, suggestion};

/// Starts each line that is a message.
const MARKER: &str = "@ttt-analyze ";

/// Loading a file may take this much longer than a move.
const LOADING_TIME: std::time::Duration = std::time::Duration::from_secs(5);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Message {
    /// It has read this file of the bot's.
    Loaded(String),
    /// The file's functions can be called.
    Ready(Ready),
    /// What the file holds, for the search for its call.
    Inventory(Value),
    Printed(String),
    /// The game has taken the next line.
    Typed(()),
    /// One turn is over, and more are to come.
    Busy(()),
    /// The answer to a request: at least one turn.
    Played(Vec<Played>),
    /// The file or the call is of no use.
    Failed(String),
    /// The game does this, which only a real terminal allows.
    NeedsTerminal(String),
    /// The call needs a name that the file lacks; an empty one if there is no call.
    Unknown {
        name: String,
        functions: Vec<String>,
    },
}

/// What an agent saw while it ran a file's top level.
#[derive(Deserialize)]
pub(super) struct Ready {
    pub(super) chance: Option<String>,
    /// The parts of the top level that could not run, and why.
    pub(super) skipped: Vec<String>,
    pub(super) state: Option<String>,
    pub(super) rewinds: Rewinds,
}

/// One turn.
#[derive(Deserialize)]
pub(super) struct Played {
    pub(super) end: End,
    /// A digest of all that the bot could remember, unless that cannot be seen.
    pub(super) state: Option<String>,
    #[serde(default)]
    pub(super) draws: Draws,
    pub(super) seconds: Option<f64>,
    /// Whether it could hang on the order of a set, which differs between processes.
    #[serde(default)]
    pub(super) hash_order: bool,
    /// Where that changes in the course of a game.
    pub(super) rewinds: Option<Rewinds>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum End {
    /// A call has. `text` is its value as the bot's own language prints it.
    Returned {
        #[serde(default)]
        value: Value,
        text: Option<String>,
    },
    /// For the user's next line.
    Waiting,
    Exited,
    Crashed(String),
    TimedOut,
    Flooded,
}

/// The earlier moments that a request may name.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Rewinds {
    Anywhere,
    ToStart,
    Never,
}

/// Starts any number of agents for one program.
pub(super) struct Agents {
    pub(super) program: Program,
    pub(super) runnable: Runnable,
    shape: Shape,
    /// Whether they play its windows, and not its console.
    at_windows: bool,
    loaded: Mutex<BTreeSet<String>>,
}

/// One agent, in a workspace of its own.
pub(super) struct Agent {
    pub(super) process: Process,
    agents: Arc<Agents>,
}

impl Agents {
    pub(super) fn new(program: Program, runnable: Runnable, shape: Shape) -> Arc<Self> {
        let built_in = runnable.sources.iter().filter(|_| runnable.has_agent);
        let loaded = Mutex::new(built_in.map(|file| shown(program.inner(file))).collect());
        Arc::new(Self { program, runnable, shape, at_windows: false, loaded })
    }

    pub(super) fn at_windows(&self) -> Arc<Self> {
        let (program, runnable) = (self.program.clone(), self.runnable.clone());
        let loaded = Mutex::new(lock(&self.loaded).clone());
        Arc::new(Self { program, runnable, shape: self.shape, at_windows: true, loaded })
    }

    /// `edition` decides the seed of its hashes, and the dice that fall while it loads.
    pub(super) fn start(self: &Arc<Self>, mut orders: Value, edition: u32) -> Result<Agent, Refusal> {
        let (workspace, Program { main, root, .. }) = (self.runnable.blueprint.workspace()?, &self.program);
        let paths = [
            ("path", workspace.copy_of(main)),
            ("folder", workspace.copy_of(root)),
            ("origin", root.clone()),
            ("scratch", workspace.path().to_owned()),
        ];
        for (name, path) in paths {
            orders[name] = json!(path.to_string_lossy());
        }
        (orders["width"], orders["height"]) = (json!(self.shape.width()), json!(self.shape.height()));
        (orders["seed"], orders["windows"]) = (json!(edition), json!(self.at_windows));

        let launch = with_shape(self.runnable.launch.clone(), self.shape).args([orders.to_string()]);
        let launch = launch.env("PYTHONHASHSEED", (edition + 1).to_string());
        Ok(Agent { process: Process::start(Arc::new(workspace), &launch)?, agents: Arc::clone(self) })
    }

    /// The bot's files that any of them has read.
    pub(super) fn files(&self) -> Vec<String> {
        lock(&self.loaded).iter().cloned().collect()
    }
}

impl Agent {
    pub(super) fn request(&mut self, request: &Value) {
        self.process.forget_errors();
        self.process.send(&format!("{request}\n"));
    }

    /// The first message after a file has loaded.
    pub(super) fn await_loading(&mut self, wait: Wait) -> Result<Message, Refusal> {
        let wait = wait.longer(LOADING_TIME);
        let mut stopwatch = Stopwatch::start(wait);
        loop {
            return match self.receive(&mut stopwatch)? {
                Ok(Message::Busy(())) => continue,
                Ok(message) => Ok(message),
                Err(Silence::TimedOut) => Err(Refusal::TooSlow(format!(
                    "it was still loading after {} s; keep its main loop from starting on import\n{}",
                    wait.seconds(),
                    self.process.errors()
                ))),
                Err(Silence::Exited(status)) => Err(Refusal::Unloaded(format!(
                    "the interpreter ended ({status}) while loading it\n{}",
                    self.process.errors()
                ))),
            };
        }
    }

    /// The turns of the latest request. Each gets a wait of its own.
    pub(super) fn await_turns(&mut self, wait: Wait) -> Result<Result<Vec<Played>, Silence>, Refusal> {
        loop {
            match self.receive(&mut Stopwatch::start(wait))? {
                Ok(Message::Played(turns)) if !turns.is_empty() => return Ok(Ok(turns)),
                Ok(_) => {}
                Err(silence) => return Ok(Err(silence)),
            }
        }
    }

    /// The next message that is of concern to a driver.
    pub(super) fn receive(&mut self, stopwatch: &mut Stopwatch) -> Result<Result<Message, Silence>, Refusal> {
        loop {
            let line = match self.process.next_line(stopwatch)? {
                Ok(line) => line,
                Err(silence) => return Ok(Err(silence)),
            };
            let Some(message) = line.strip_prefix(MARKER) else { continue };
            let unread = |cause| Refusal::Agent(format!("our agent's message could not be read: {cause}"));
            match serde_json::from_str(message).map_err(unread)? {
                Message::Loaded(file) => drop(lock(&self.agents.loaded).insert(self.shown(&file))),
                Message::Failed(cause) => return Err(Refusal::Unloaded(self.shown(&cause))),
                Message::NeedsTerminal(cause) => return Err(Refusal::NeedsTerminal(self.shown(&cause))),
                Message::Unknown { name, functions } => {
                    return Err(Refusal::Unloaded(unknown(&name, &functions)));
                }
                message => return Ok(Ok(message)),
            }
        }
    }

    /// Its `text`, fit for the user.
    pub(super) fn shown(&self, text: &str) -> String {
        printable_lines(&self.process.workspace().as_at_home(text))
    }
}

pub(super) fn out_of_turn() -> Refusal {
    Refusal::Agent("our agent answered out of turn".to_owned())
}

fn unknown(name: &str, functions: &[String]) -> String {
    let functions: Vec<&str> = functions.iter().map(String::as_str).collect();
    printable(&match (name, &functions[..]) {
        ("", []) => "write the function that picks a move after a colon, as in FILE:best_move".to_owned(),
        ("", _) => format!(
            "write the function that picks a move after a colon; the file has {}",
            functions.join(", ")
        ),
        (_, []) => format!("the file has no top-level name `{name}`"),
        _ => format!("the file has no top-level name `{name}`; {}", suggestion(name, &functions)),
    })
}
