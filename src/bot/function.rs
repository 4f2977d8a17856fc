//! Functions in Python and JavaScript files, called through a loader.
//!
//! The loader gets the path and the expression as arguments, and requests as in the line
//! protocol. It sends [`Message`]s as JSON, each on a line that starts with [`MARKER`].

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;

use super::process::{Process, Silence};
use super::reply::{Pick, Reply, quoted};
use super::spec::Function;
use super::{Bot, BotError, loaders};
use crate::game::Position;
use crate::robot::{Cause, Fault};
use crate::text::{printable, printable_lines, suggestion};

const MARKER: &str = "@ttt-analyze ";

/// Loading may take this much longer than a move.
const LOADING_TIME: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Loaded(Loading),
    /// The file or the expression is of no use.
    Fatal(String),
    /// The expression needs a name that the file lacks; an empty one if there is no expression.
    Unknown {
        name: String,
        functions: Vec<String>,
    },
    /// One call has returned, and more branches are to come.
    Busy(()),
    Reply {
        values: Vec<Returned>,
        crash: Option<String>,
        chance: Option<String>,
    },
}

#[derive(Deserialize)]
struct Returned {
    value: Value,
    /// As the bot's own language prints it.
    text: String,
}

/// What the loader saw while it ran the file's top level.
#[derive(Clone, Default, Deserialize)]
pub(super) struct Loading {
    pub(super) interpreter: String,
    pub(super) chance: Option<String>,
    /// Whether the source uses sets or hashes, whose order differs between processes.
    pub(super) uses_hashes: bool,
    /// The parts of the top level that could not run, and why.
    pub(super) skipped: Vec<String>,
}

/// A running interpreter, with the file loaded.
pub(super) struct Loader {
    process: Process,
    pub(super) loading: Loading,
}

impl Loader {
    pub(super) fn start(bot: &Bot, function: &Function, hash_seed: u64) -> Result<Self, BotError> {
        let mut process = loaders::spawn(bot, function, hash_seed)?;
        let patience = bot.settings.timeout + LOADING_TIME;
        let trouble = match receive(&mut process, patience)? {
            Ok(Message::Loaded(mut loading)) => {
                function.interpreter.get_or_init(|| loading.interpreter.clone().into());
                loading.skipped.iter_mut().for_each(|part| *part = printable(part));
                return Ok(Self { process, loading });
            }
            Err(Silence::TimedOut) => format!(
                "it was still loading after {} s; raise --timeout, or keep its main loop from starting on import",
                patience.as_secs_f64()
            ),
            Err(Silence::Exited(status)) => format!("the interpreter ended ({status}) while loading it"),
            Ok(_) => "the loader answered out of turn".to_owned(),
        };
        Err(BotError::Load(format!("{trouble}\n{}", process.errors())))
    }

    /// The reply, and whether the interpreter can be asked again.
    pub(super) fn ask(&mut self, bot: &Bot, position: Position) -> Result<(Reply, bool), BotError> {
        let (board, mark) = bot.view(position);
        self.process.forget_errors();
        self.process.send(&format!("{board} {mark}\n"));
        loop {
            match receive(&mut self.process, bot.settings.timeout)? {
                Ok(Message::Reply { values, crash, chance }) => {
                    // A crash may have left its globals half changed.
                    let is_sound = crash.is_none();
                    let mut reply = Reply {
                        fault: crash.map(|trace| Cause::Crash.with(trace)),
                        chance,
                        ..Reply::default()
                    };
                    for Returned { value, text } in values {
                        match Pick::returned(&value, &board, mark.letter()) {
                            Some(pick) => reply.picks.push(pick),
                            None => reply.fault = reply.fault.or(unreadable(&text, &self.process)),
                        }
                    }
                    return Ok((reply.checked(position, || self.process.errors()), is_sound));
                }
                Ok(_) => {}
                Err(silence) => {
                    return Ok((Reply::missing(&silence, bot.settings.timeout, None, &self.process), false));
                }
            }
        }
    }
}

/// The next message, unless it is one that ends the run.
fn receive(process: &mut Process, patience: Duration) -> Result<Result<Message, Silence>, BotError> {
    let deadline = Instant::now() + patience;
    loop {
        let line = match process.next_line(deadline) {
            Ok(line) => line,
            Err(silence) => return Ok(Err(silence)),
        };
        let trouble = match line.strip_prefix(MARKER).map(serde_json::from_str) {
            None => continue,
            Some(Ok(Message::Fatal(cause))) => printable_lines(&cause),
            Some(Ok(Message::Unknown { name, functions })) => unknown(&name, &functions),
            Some(Ok(message)) => return Ok(Ok(message)),
            Some(Err(cause)) => format!("the loader's message could not be read: {cause}"),
        };
        return Err(BotError::Load(trouble));
    }
}

fn unknown(name: &str, functions: &[String]) -> String {
    let functions: Vec<&str> = functions.iter().map(String::as_str).collect();
    match (name, &functions[..]) {
        ("", []) => "write the function that picks a move after a colon, as in FILE:best_move".to_owned(),
        ("", _) => format!(
            "write the function that picks a move after a colon; the file has {}",
            functions.join(", ")
        ),
        (_, []) => format!("the file has no top-level name `{name}`"),
        _ => format!("the file has no top-level name `{name}`; {}", suggestion(name, &functions)),
    }
}

fn unreadable(text: &str, process: &Process) -> Option<Fault> {
    let what =
        format!("it returned {}; expected a cell, or a row and a column, counted from 0", quoted(text));
    Reply::failed(Cause::UnreadableReply, &what, &process.errors()).fault
}
